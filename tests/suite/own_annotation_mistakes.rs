//! A wrong or runaway template is named, and changes nothing. `tests/messages` has the whole messages.

use crate::own_annotations::project;
use crate::support::project::{Project, UNLOMBOK};

const SOURCE: &str = "class A {\n    @lombok.Getter int a;\n    @X void f() {}\n}\n";

#[track_caller]
fn assert_refused(project: &Project, code: i32, words: &[&str]) {
    let before = project.files();
    project.unlombok(&["apply"]).exits(code).says(words);
    assert_eq!(project.files(), before);
}

fn with_x(keys: &str) -> Project {
    project(&format!("[annotations.X]\n{keys}\n"), SOURCE)
}

#[test]
fn a_mistake_in_generated_annotations_is_traced_to_the_template() {
    assert_refused(&with_x("members = '@lombok.Getter(lazy = 1) int b;'"), 1, &["\"X\".members", "A.java:3:5"]);
    let file = "file = { name = 'B', template = '@lombok.Geter class B {}' }";
    assert_refused(&with_x(file), 1, &["\"X\".file.template", "A.java:3:5", "B.java"]);
}

#[test]
fn an_annotation_in_the_wrong_place_is_refused() {
    for source in ["class A { @X int a; }", "interface A { @X void f(); }", "class A { void f() { @X int a; } }"] {
        assert_refused(&project("[annotations.X]\nbody = 'a();'", source), 1, &["@X"]);
    }
}

#[test]
fn templates_are_read_only_below_the_config() {
    let project = Project::new([("outside.j2", "int b;"), ("in/inside.j2", "int b;"), ("in/A.java", SOURCE)]);
    #[cfg(unix)]
    std::os::unix::fs::symlink("..", project.path("in/link")).unwrap();
    let mut paths = vec!["../outside.j2".to_owned(), project.path("outside.j2").display().to_string()];
    paths.extend(cfg!(unix).then(|| "link/outside.j2".to_owned()));
    let forms = |path: &str| [format!("{{ path = '{path}' }}"), format!("'{{% include {path:?} %}}'")];
    for template in paths.iter().flat_map(|path| forms(path)) {
        project.write("in/unlombok.toml", format!("[annotations.X]\nmembers = {template}"));
        assert_refused(&project, 2, &["below the folder"]);
    }
    for template in forms("inside.j2") {
        project.write("in/unlombok.toml", format!("[annotations.X]\nmembers = {template}"));
        assert!(project.unlombok(&["diff"]).exits(0).text().contains("+    int b;"));
    }
}

#[test]
fn a_new_file_has_an_identifier_for_a_name_and_stays_in_the_package() {
    for name in ["../B", "sub/B", "B.java", "class"] {
        assert_refused(
            &with_x(&format!("file = {{ name = '{name}', template = 'class B {{}}' }}")),
            2,
            &["identifier"],
        );
    }
    assert_refused(&with_x("file = { name = 'B', template = 'package b; class B {}' }"), 2, &["package `b`"]);
}

#[test]
fn a_different_file_is_never_overwritten() {
    let project = with_x("file = { name = 'B', template = 'class B {}' }");
    project.write("B.java", "class B { int mine; }\n");
    assert_refused(&project, 2, &["B.java exists already", "A.java:3:5"]);
    project.write("B.java", "class B {\n}\n");
    assert_eq!(project.unlombok(&["diff"]).exits(0).diffed_files(), ["A.java"]);
}

#[test]
fn two_classes_may_share_a_new_file_only_if_they_agree() {
    let project = with_x("file = { name = 'B', template = 'class B { int {{ method.name }}; }' }");
    project.write("C.java", "class C {\n    @X void f() {}\n}\n");
    assert_eq!(project.unlombok(&["diff"]).exits(0).diffed_files(), ["A.java", "B.java", "C.java"]);
    project.write("C.java", "class C {\n    @X void g() {}\n}\n");
    project.unlombok(&["diff"]).exits(2).says(&["for another class too"]);
}

#[test]
fn a_filter_passes_a_file_through_that_asks_for_a_new_one() {
    let project = with_x("file = { name = 'B', template = 'class B {}' }");
    assert_eq!(project.feed(UNLOMBOK, &["apply", "-"], SOURCE).exits(2).says(&["B.java"]).text(), SOURCE);
}
