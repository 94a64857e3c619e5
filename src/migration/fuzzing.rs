//! What the targets in `fuzz/` run. Each function panics when its input breaks a promise.

use std::fs;
use std::io::ErrorKind;
use std::path::{Component, Path};

use super::removal::{Needs, remove_lombok};
use crate::base::diagnostic::{Diagnostic, Problem};
use crate::base::text::{Edit, Span, diff, lines, splice};
use crate::config::{CodeStyle, Options, Rule, Settings, Wrapping};
use crate::expand;
use crate::java;
use crate::java::Environment;
use crate::java::model::RecordChanges;
use crate::lombok::{ConfigFile, LombokVersion};
use crate::workspace::{BuildFile, FileMentions, UnlombokToml, Workspace, is_build_file};

/// Reads most keys of `lombok.config`.
const CONFIGURED_SOURCE: &str = "import lombok.*;
@Data @Builder @lombok.experimental.FieldNameConstants @lombok.extern.jackson.Jacksonized @CustomLog
class Order {
    @With @NonNull @Deprecated String mName;
    @Singular java.util.List<String> items;
    boolean isPaid;
}
";

/// Three bytes that choose the settings, then the source. Tells whether the source was rewritten.
pub fn java(input: &[u8]) -> bool {
    let Some((&[version, flags, selection], source)) = input.split_first_chunk() else { return false };
    let features = ["Getter", "Setter", "Data", "Builder", "NonNull", "AllArgsConstructor", "SneakyThrows", "val"];
    let feature = vec![features[usize::from(selection) % features.len()].to_owned()];
    let options = Options {
        style: (flags & 1 != 0).then_some(if flags & 32 == 0 { CodeStyle::Clean } else { CodeStyle::Idiomatic }),
        tidy: (flags & 64 != 0).then(|| Rule::ALL.to_vec()),
        only: (flags & 6 == 2).then(|| feature.clone()),
        keep: (flags & 6 == 4).then_some(feature),
        ..Options::default()
    };
    let lombok_version = Some(LombokVersion::new(18, 48 - u16::from(version % 17) * 2));
    let release = (flags & 8 != 0).then_some(if selection & 64 == 0 { 8 } else { 17 });
    let source = String::from_utf8_lossy(source);
    java::package_of(&source);
    expand::summarize(&source, &Settings::default(), None);
    java::possible_type_names(&source);
    java::parse_alone(&source).map(|file| java::member_texts(&file));
    java::import_order(&source);
    FileMentions::of(Path::new("Main.java"), &source);
    let width = (selection & 128 != 0).then_some(40);
    let wrapping = Wrapping { width, keeps_lines: flags & 128 != 0, ..Wrapping::default() };
    let settings = Settings { options, lombok_version, release, ..Settings::default() };
    if flags & 16 == 0 {
        let draft = expand::draft(&source, Environment::alone(&settings), None);
        java::signatures(&draft, &Default::default());
    }
    check_expansion(&source, Environment { wrapping, ..Environment::alone(&settings) })
}

/// The text is tried both as `lombok.config` and as `unlombok.toml`.
pub fn config(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    let mut settings = Settings::default();
    let (file, warnings) = ConfigFile::parse(&text);
    check_spans(&text, &warnings);
    file.stops_bubbling();
    let version = settings.version();
    std::sync::Arc::make_mut(&mut settings.lombok).apply(&file, version);
    match UnlombokToml::parse(&text, Path::new("/shop"), &|_| Err(ErrorKind::NotFound.into())) {
        Ok(toml) => {
            toml.excludes(Path::new("/shop/src/Order.java"));
            expand::unknown_feature(&toml.options, toml.custom_features());
            (settings.lombok_version, settings.release) = (toml.options.lombok_version, toml.options.release);
            settings.options = toml.options;
        }
        Err(mistake) => {
            check_spans(&text, &[mistake]);
            // Expanding is the slow part, and a line that is skipped adds nothing to it.
            if !warnings.is_empty() {
                return;
            }
        }
    }
    let wrapping = Wrapping { width: settings.options.line_width, ..Wrapping::default() };
    check_expansion(CONFIGURED_SOURCE, Environment { wrapping, ..Environment::alone(&settings) });
}

/// Files parted by form feeds, each with its path on its first line.
pub fn build_files(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    check_build(text.split('\x0c').filter_map(|file| file.split_once('\n')).filter(|(name, _)| {
        let is_inside = Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
        is_inside && is_build_file(Path::new(name))
    }));
}

/// The texts of these files, parted by form feeds.
pub fn files_named(names: &[&str], input: &[u8]) {
    check_build(names.iter().copied().zip(String::from_utf8_lossy(input).split('\x0c')));
}

fn check_build<'a>(texts: impl Iterator<Item = (&'a str, &'a str)>) {
    let root = tempfile::tempdir().expect("a temporary folder");
    let mut files: Vec<BuildFile> = Vec::new();
    for (name, text) in texts {
        let path = root.path().join(name);
        let write = || fs::create_dir_all(path.with_file_name("")).and_then(|()| fs::write(&path, text));
        if !path.exists() && write().is_ok() {
            files.push(BuildFile { path, text: text.to_owned(), is_selected: true });
        }
    }
    let builds = Workspace::default();
    files.retain(|file| is_build_file(&file.path) || builds.other_build_reading(&file.path).is_some());
    for (file, mut removal) in files.iter().zip(remove_lombok(&builds, &files, &Needs::default())) {
        if let Some(set) = builds.source_set_of(&file.path.with_file_name("src/test/java")) {
            builds.seen_from(&set);
            builds.absent_modules(&builds.outermost(&set.module));
            builds.build_root(&set.module);
            builds.wrapping_of(&set.module);
        }
        check_spans(&file.text, &removal.left);
        let result = splice(&file.text, &mut removal.edits).expect("edits that don't overlap");
        check_diff(&file.text, &result, &removal.edits);
        let is_well_formed = |text: &str| match file.path.extension().and_then(|extension| extension.to_str()) {
            Some("xml") => roxmltree::Document::parse(text).is_ok(),
            Some("toml") => toml::de::DeTable::parse(text).is_ok(),
            _ => true,
        };
        assert!(removal.edits.is_empty() || is_well_formed(&result) || !is_well_formed(&file.text), "{result}");
    }
}

fn check_expansion(source: &str, environment: Environment) -> bool {
    let mut expansion = expand::expand(source, environment, None);
    if !expansion.tidied.record_candidates.is_empty() {
        let verdicts = expansion.tidied.record_candidates.iter().map(|it| (it.body.start, Ok(Vec::new()))).collect();
        let records = RecordChanges { verdicts, renames: Vec::new() };
        expansion = expand::expand(source, Environment { records: Some(&records), ..environment }, None);
    }
    check_spans(source, &expansion.diagnostics);
    assert!(expansion.uses.iter().all(|found| source.get(found.span.range()).is_some()));
    let parses = |text: &str| java::check_syntax(text.strip_prefix('\u{feff}').unwrap_or(text)).is_ok();
    let was_valid = || parses(source) && java::fits_grammar(source);
    if let Some(fault) = expansion.diagnostics.iter().find(|found| found.problem == Problem::Internal) {
        assert!(!was_valid(), "{}", fault.cause);
    }
    if let Some(rewrite) = &expansion.rewrite {
        assert!(parses(&rewrite.text) || !was_valid(), "{}", rewrite.text);
        check_diff(source, &rewrite.text, &rewrite.edits);
        if environment.wrapping.keeps_lines {
            check_lines(source, &rewrite.edits);
        }
    }
    expansion.rewrite.is_some()
}

/// Only an edit that nothing but a brace and comments follow may add lines.
fn check_lines(source: &str, edits: &[Edit]) {
    let count = |text: &str| lines::within(text, Span::new(0, text.len())).count();
    let text = source.trim_start_matches('\u{feff}');
    let Some(mut tokens) = java::lexemes(text) else { return };
    tokens.retain(|lexeme| !lexeme.of(text).starts_with("//") && !lexeme.of(text).starts_with("/*"));
    let last_written = tokens.iter().nth_back(1).map_or(0, |token| token.start);
    for edit in edits.iter().filter(|edit| edit.span.end <= last_written) {
        assert_eq!(count(&edit.text), count(edit.span.of(source)), "{edit:?}");
    }
}

fn check_spans(text: &str, diagnostics: &[Diagnostic]) {
    for diagnostic in diagnostics {
        assert!(diagnostic.span.is_none_or(|span| text.get(span.range()).is_some()), "{diagnostic:?}");
    }
}

/// Applying the diff to the old text has to give the new one.
fn check_diff(old: &str, new: &str, edits: &[Edit]) {
    let hunks = diff::hunks(old, new, edits);
    let old_lines: Vec<&str> = old.split_inclusive('\n').collect();
    let (mut patched, mut next) = (String::new(), 0);
    let mut lines = hunks.split_inclusive('\n').peekable();
    while let Some(line) = lines.next() {
        let end = line.len() - usize::from(lines.next_if(|marker| marker.starts_with('\\')).is_some());
        let (sign, text) = line[..end].split_at(1);
        if sign == "@" {
            let numbers: Vec<usize> = text.split([' ', ',', '-']).filter_map(|number| number.parse().ok()).collect();
            let start = numbers[0] - usize::from(numbers[1] > 0);
            patched.extend(old_lines[next..start].iter().copied());
            next = start;
        }
        if matches!(sign, " " | "-") {
            assert_eq!(old_lines[next], text);
            next += 1;
        }
        if matches!(sign, " " | "+") {
            patched.push_str(text);
        }
    }
    assert_eq!(patched + &old_lines[next..].concat(), new);
}
