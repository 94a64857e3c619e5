//! `--keep-lines`, against the line tables of the original as Lombok compiles it.

use std::collections::BTreeSet;

use noak::reader::Class;
use noak::reader::attributes::{AttributeContent, Code, SourceFile};

use crate::support::batch::check_each;
use crate::support::differential::{Setup, compare};
use crate::support::fixture::Fixture;
use crate::support::jdk;
use crate::support::project::{Files, Project};
use crate::support::samples::check_samples;

const KEEP_LINES: &[&str] = &["--keep-lines"];
/// Its initializers have to change places, since a stream has the numbers of their anonymous classes.
const ORDERED: &[u8] = include_bytes!("../../fixtures/serialized-form/Settings.java");

/// Each line that has code comes with the path of its source, and the name of the method without any number.
fn line_tables(classes: &Files) -> BTreeSet<(String, usize, String)> {
    let mut lines = BTreeSet::new();
    for (path, bytes) in classes.iter().filter(|(path, _)| path.ends_with(".class")) {
        let class = Class::new(bytes).unwrap();
        let pool = class.pool();
        let source = class.attributes().find_attribute::<SourceFile>(pool).unwrap().unwrap().source_file();
        let folder = &path[..path.rfind('/').map_or(0, |slash| slash + 1)];
        let source = format!("{folder}{}", pool.retrieve(source).unwrap().display());
        for method in class.methods().into_iter().map(Result::unwrap) {
            let name = pool.retrieve(method.name()).unwrap().display().to_string().replace(char::is_numeric, "");
            let name = if name.starts_with("lambda$") { "lambda".to_owned() } else { name };
            let Some(code) = method.attributes().find_attribute::<Code>(pool).unwrap() else { continue };
            let mut contents = code.attributes().into_iter().map(|it| it.unwrap().read_content(pool));
            let is_table = |content: &_| matches!(content, Ok(AttributeContent::LineNumberTable(_)));
            let Some(Ok(AttributeContent::LineNumberTable(table))) = contents.find(is_table) else { continue };
            lines.extend(
                table.lines().into_iter().map(|it| (source.clone(), it.unwrap().line_number().into(), name.clone())),
            );
        }
    }
    lines
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty())
}

fn assert_lines_are_kept(setup: &Setup, original: &Files, before: Files) {
    let project = Project::new(original);
    setup.with_flags(KEEP_LINES).unlombok(&project, "apply").exits(0);
    let result = project.files();
    let all = String::from_iter(result.values().map(|text| String::from_utf8_lossy(text)));
    let after = setup.without_lombok().compile(&result).unwrap_or_else(|errors| panic!("{errors}\n{all}"));
    let comparison = compare(&Project::new(&before), &after);
    assert!(comparison.code == Some(0), "{comparison}\n{all}");

    let (expected, found) = (line_tables(&before), line_tables(&after.files()));
    // Without the flag, these words go or change too.
    let plain = Project::new(original);
    setup.unlombok(&plain, "apply").exits(0);
    for (path, text) in original.iter().filter(|(path, text)| path.ends_with(".java") && **text != ORDERED) {
        let lines = |text: &[u8]| {
            Vec::from_iter(String::from_utf8_lossy(text).replace("\r\n", "\n").split(['\n', '\r']).map(str::to_owned))
        };
        let (new, usual) = (lines(&result[path]), lines(&plain.files()[path]));
        for (index, line) in lines(text).iter().enumerate() {
            if !usual.iter().any(|it| it.trim() == line.trim()) {
                continue;
            }
            let kept = BTreeSet::from_iter(words(&new[index]));
            let is_lomboks = line.contains('@');
            assert!(is_lomboks || words(line).all(|word| kept.contains(word)), "{path}: `{line}` has moved\n{all}");
            for entry in expected.iter().filter(|(source, number, _)| path.ends_with(source) && *number == index + 1) {
                assert!(is_lomboks || found.contains(entry), "{entry:?} is in no line table\n{all}");
            }
        }
    }
}

#[test]
fn generated_classes_keep_their_lines_and_their_program() {
    check_samples(60, |sample, original| {
        if let Ok(before) = original {
            assert_lines_are_kept(&sample.setup, &sample.files(), before.clone());
        }
    });
}

#[test]
fn members_go_below_the_last_one_and_all_else_joins_a_line() {
    let original = r#"import java.util.List;
import lombok.*;
import lombok.extern.java.Log;

@Log
@AllArgsConstructor
class A { // The first.
    @Getter(lazy = true)
    private final int size = List.of(
            1).size();
    final int id;

    @SneakyThrows
    void run(@NonNull Object lock) {
        lock.wait();
    }

    static class B {
        /** Counts. */
        @Getter int count;
    }
    // The last.
}
"#;
    let expected = r#"import java.util.List;
import java.util.concurrent.atomic.AtomicReference; import java.util.logging.Logger;




class A { private static final Logger log = Logger.getLogger(A.class.getName()); // The first.

    private final AtomicReference<Object> size = new AtomicReference<>(); public int getSize() { Object cached = size.get(); if (cached == null) { synchronized (size) { cached = size.get(); if (cached == null) { final int computed = List.of(
            1).size(); cached = computed; size.set(cached); } } } return (Integer) cached; }
    final int id;


    void run(Object lock) { try { if (lock == null) { throw new NullPointerException("lock is marked non-null but is null"); }
        lock.wait();
    } catch (Throwable e) { throw sneakyThrow(e); } }

    static class B {
        /** Counts. */
        int count;
    public int getCount() { return count; } }
    // The last.

    public A(int id) {
        this.id = id;
    }
"#;
    for line_end in ["\n", "\r\n"] {
        let project = Project::new([("A.java", original.replace('\n', line_end))]);
        let printed = project.unlombok(&["delombok", "--keep-lines", "-p", "A.java"]).exits(0).text();
        assert!(printed.starts_with(&expected.replace('\n', line_end)), "{printed}");
        project.unlombok(&["apply", "--keep-lines"]).exits(0);
        assert_eq!(project.text("A.java"), printed);
    }
}

#[test]
fn a_compact_file_gets_its_own_members_after_its_last_class() {
    let source =
        "void main() {}\n@lombok.Getter class A {\n    int size;\n    @lombok.SneakyThrows void f() { wait(); }\n}\n";
    let project = Project::new([("Main.java", source)]);
    project.unlombok(&["apply", "--keep-lines"]).exits(0);
    let result = project.text("Main.java");
    assert!(result.lines().nth(4).is_some_and(|line| line.contains("getSize()")), "{result}");
    assert!(result.lines().skip(5).any(|line| line.contains("RuntimeException sneakyThrow(")), "{result}");
}

mod slow {
    use super::*;

    #[test]
    fn every_fixture_keeps_its_lines_and_its_program() {
        check_each(&Fixture::selected(), |fixture| {
            let setup = fixture.setups(&jdk::lomboks()[..1]).into_iter().rfind(|setup| setup.release <= jdk::version());
            if let Some(setup) = setup {
                assert_lines_are_kept(
                    &setup,
                    &fixture.files,
                    setup.with_lombok().compile(&fixture.files).unwrap().files(),
                );
            }
        });
    }
}
