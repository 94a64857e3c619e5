//! What must hold for generated classes. Most faults lie where handlers meet, and no list of fixtures covers that.

use crate::support::differential::compare;
use crate::support::generator::Sample;
use crate::support::project::{Project, Run};
use crate::support::samples::check_samples;

/// Runs `apply`, which may refuse the sample, but only by leaving it whole.
fn apply(sample: &Sample, source: &str) -> (Project, Run) {
    let project = Project::new(sample.files());
    project.write(sample.path, source);
    let run = sample.setup.unlombok(&project, "apply");
    let is_refusal = run.code == Some(1) && project.text(sample.path) == source;
    assert!(run.code == Some(0) || is_refusal, "{run}\n{}", sample.describe());
    (project, run)
}

#[test]
fn the_result_is_the_program_that_lombok_makes() {
    check_samples(200, |sample, original| {
        let (project, run) = apply(sample, &sample.source);
        let compile_result = || sample.setup.without_lombok().compile(&project.files());
        match original {
            Ok(before) => {
                assert!(run.code == Some(0), "Lombok accepts this: {run}\n{}", sample.describe());
                let after = compile_result().unwrap_or_else(|errors| panic!("{errors}\n{}", sample.describe()));
                let comparison = compare(&Project::new(before), &after);
                assert!(comparison.code == Some(0), "{comparison}\n{}", sample.describe());
            }
            Err(errors) if errors.contains("compiler.err.proc.messager") && !errors.contains(" failed on ") => {
                let is_refused = run.code == Some(1) || compile_result().is_err();
                assert!(is_refused, "Lombok rejects this: {errors}\n{}", sample.describe());
            }
            // Lombok crashed, or what it generated does not compile, so there is no program to keep.
            Err(_) => {}
        }
    });
}

#[test]
fn comments_stay_and_a_second_run_changes_nothing() {
    check_samples(100, |sample, _| {
        let (project, _) = apply(sample, &sample.source);
        let result = project.text(sample.path);
        for comment in sample.source.lines().filter_map(|line| line.find("// note").map(|start| &line[start..])) {
            assert_eq!(result.matches(comment).count(), 1, "{comment}\n{}\n{result}", sample.describe());
        }
        assert_eq!(apply(sample, &result).0.text(sample.path), result, "{}", sample.describe());
    });
}

#[test]
fn crlf_and_a_byte_order_mark_come_out_as_they_went_in() {
    let as_windows_saves = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    check_samples(100, |sample, _| {
        let plain = apply(sample, &sample.source).0.text(sample.path);
        let windows = apply(sample, &as_windows_saves(&sample.source)).0.text(sample.path);
        assert_eq!(windows, as_windows_saves(&plain), "{}", sample.describe());
    });
}

#[test]
fn line_breaks_change_no_word_of_the_result() {
    let words = |text: String| {
        let mut words: Vec<_> = text.split(|c: char| !c.is_alphanumeric()).map(str::to_owned).collect();
        words.retain(|word| !word.is_empty());
        words.sort();
        words
    };
    check_samples(100, |sample, _| {
        let mut random = fastrand::Rng::with_seed(sample.seed);
        let mut source = String::new();
        for line in sample.source.split_inclusive('\n') {
            let has_comment_or_literal = line.contains(['/', '*', '"', '\'']);
            source.extend(line.chars().map(|c| match c {
                '\n' if !has_comment_or_literal && random.bool() => ' ',
                ' ' if !has_comment_or_literal && random.u8(..8) == 0 => '\n',
                _ => c,
            }));
        }
        let [expected, result] = [&sample.source, &source].map(|source| apply(sample, source).0.text(sample.path));
        assert!(words(result.clone()) == words(expected), "{source}\n{result}\n{}", sample.describe());
    });
}

#[test]
fn git_and_patch_turn_the_diff_into_what_apply_writes() {
    check_samples(50, |sample, _| {
        for source in [sample.source.clone(), sample.source.replace('\n', "\r\n")] {
            let expected = apply(sample, &source).0.text(sample.path);
            for (program, args) in [("git", &["apply"][..]), ("patch", &["-p1"])] {
                let project = Project::new(sample.files());
                project.write(sample.path, &source);
                let diff = sample.setup.unlombok(&project, "diff").stdout;
                if !diff.is_empty() {
                    project.feed(program, args, diff).exits(0);
                }
                assert_eq!(project.text(sample.path), expected, "{program}\n{}", sample.describe());
            }
        }
    });
}
