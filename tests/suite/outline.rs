//! `unlombok outline`.

use serde_json::{Value, json};

use crate::own_annotations::project;
use crate::support::project::{Project, UNLOMBOK};

const SOURCE: &str = "\
package p;

@Log
@lombok.Builder
@lombok.experimental.FieldDefaults(makeFinal = true)
public class A<T> {
    @lombok.Getter int size;

    @lombok.SneakyThrows
    void run(String... names) {
        names.clone();
    }
}
";
const TOML: &str = "keep = ['Builder']\n[annotations.'p.Log']\nmembers = 'static String log; void run(int n) {}'";

#[test]
fn each_member_has_its_line_or_its_annotation() {
    let project = project(TOML, SOURCE);
    let expected = "\
public class p.A<T> (line 6)
  @Log           static String log
  line 7         final int size
  @Builder       A(int size)
  line 10        void run(String... names)
  @Log           void run(int n)
  @Builder       public static <T> ABuilder<T> builder()
  @Getter        public int getSize()
  @SneakyThrows  private static <T extends Throwable> RuntimeException sneakyThrow(Throwable t) throws T

public static class p.A.ABuilder<T> (@Builder)
  @Builder  private int size
  @Builder  ABuilder()
  @Builder  public ABuilder<T> size(int size)
  @Builder  public A<T> build()
  @Builder  public String toString()
";
    assert_eq!(project.unlombok(&["outline", "A.java"]).exits(0).text(), expected);
    assert_eq!(project.text("A.java"), SOURCE);
}

#[test]
fn json_is_what_templates_see() {
    let toml = "[annotations.'*']\nwarn = '{% for key in class.fields[0] %}{{ key }},{% endfor %}'";
    let run = project(toml, "class A {\n    @Deprecated boolean isOpen = true;\n}\n")
        .unlombok(&["outline", "A.java", "--output-format", "json"])
        .exits(0);
    let report: Value = serde_json::from_slice(&run.stdout).unwrap();
    let field = json!({
        "kind": "field", "name": "isOpen", "modifiers": [], "static": false, "final": false, "line": 2,
        "generated_by": null, "annotations": ["Deprecated"], "type": "boolean", "primitive": true,
        "initializer": "true", "accessors": { "getter": "isOpen", "setter": "setOpen", "wither": "withOpen" },
    });
    assert_eq!(report["classes"][0]["fields"], json!([field]));
    run.says(&field.as_object().unwrap().keys().map(String::as_str).collect::<Vec<_>>());
}

#[test]
fn a_file_without_annotations_has_an_outline_too() {
    let source = "\u{feff}enum E {\r\n  ONE;\r\n  void f() { class L {} }\r\n  void g() { class L {} }\r\n}";
    let text = Project::empty().feed(UNLOMBOK, &["outline", "-"], source).exits(0).text();
    let members = "  line 2  public static final E ONE\n  line 3  void f()\n  line 4  void g()\n";
    assert_eq!(text, format!("enum E (line 1)\n{members}\nclass E.L (line 3)\n\nclass E.L (line 4)\n"));
}

#[test]
fn a_file_that_cannot_be_expanded_is_shown_as_written() {
    let project = Project::new([("A.java", "@lombok.Data interface A { void f(); }")]);
    let run = project.unlombok(&["outline", "A.java"]).exits(1).says(&["@Data", "as written"]);
    assert_eq!(run.text(), "interface A (line 1)\n  line 1  void f()\n");
    project.unlombok(&["outline", "."]).exits(2).says(&["one file"]);
    project.unlombok(&["outline", "Gone.java"]).exits(2).says(&["Gone.java"]);
}
