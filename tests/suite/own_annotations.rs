//! A team's own annotations: the worked example, and what each kind of template does.

use crate::support::jdk::{self, Javac};
use crate::support::project::{Files, Project, UNLOMBOK, read_files};
use crate::support::tools;

fn example() -> Files {
    read_files(&tools::repository("fixtures/own-annotations"))
}

/// `A.java` in the unnamed package, where an annotation needs no import.
pub fn project(toml: &str, source: &str) -> Project {
    Project::new([("unlombok.toml", toml), ("A.java", source)])
}

/// `A.java` after a run, to which a second run has nothing to add.
#[track_caller]
fn expanded(project: &Project) -> String {
    project.unlombok(&["apply"]).exits(0);
    assert_eq!(project.unlombok(&["diff"]).exits(0).text(), "", "a second run has more to change");
    project.text("A.java")
}

#[track_caller]
fn output_of_main(project: &Project) -> String {
    let javac = Javac::new(17, None);
    let classes = javac.compile(&project.files()).unwrap_or_else(|errors| panic!("{errors}"));
    jdk::run_main(&classes).unwrap_or_else(|trace| panic!("{trace}"))
}

const BENCHMARK: &str = r#"
[annotations.Timed]
body = 'long start = 1; try { {{ body }} } finally { System.out.println({{ method.name | literal }} + start); }'
"#;

#[test]
fn the_example_compiles_and_runs() {
    let project = Project::new(example());
    assert_eq!(project.unlombok(&["diff"]).exits(0).text(), project.text("expected.diff"));
    let notes = ["Till.java:25:5", "look at LogName", "`LogName` in line 26 should start with a small letter"];
    let run = project.unlombok(&["apply"]).exits(0).says(&notes);
    assert_eq!(run.stderr.matches("warning[").count(), 2, "{run}");
    assert_eq!(output_of_main(&project), project.text("expected.txt"));
    assert_eq!(project.unlombok(&["diff"]).exits(0).text(), "");
    project.unlombok(&["check"]).exits(0).says(&["should start with a small letter"]);
}

#[test]
fn the_diff_and_the_copy_have_the_new_files_too() {
    let [applied, patched, copied] = [(); 3].map(|()| Project::new(example()));
    applied.unlombok(&["apply"]).exits(0);
    patched.feed("git", &["apply"], patched.unlombok(&["diff"]).stdout).exits(0);
    assert_eq!(patched.files(), applied.files());
    copied.unlombok(&["apply", "src", "--out", "out"]).exits(0);
    assert_eq!(read_files(&copied.path("out")), read_files(&applied.path("src")));
    assert!(!copied.path("src/shop/CustomerGreeting.java").exists());
}

#[test]
fn files_as_editors_save_them_give_the_same_code() {
    let saved = |text: &[u8]| format!("\u{feff}{}", str::from_utf8(text).unwrap().replace('\n', "\r\n"));
    let windows = Project::new(example().into_iter().map(|(name, text)| (name, saved(&text))));
    let clean = Project::new(example());
    for project in [&windows, &clean] {
        project.unlombok(&["apply"]).exits(0);
    }
    for (name, text) in clean.files() {
        assert_eq!(windows.text(&name).replace('\u{feff}', ""), saved(&text).replace('\u{feff}', ""), "{name}");
    }
}

#[test]
fn reports_tell_them_from_lombok_and_a_warning_from_a_failure() {
    let log = Project::new(example()).unlombok(&["check", "--output-format", "sarif"]).exits(1).text();
    let run = &serde_json::from_str::<serde_json::Value>(&log).unwrap()["runs"][0];
    let level =
        |code| &run["results"].as_array().unwrap().iter().find(|found| found["ruleId"] == code).unwrap()["level"];
    assert_eq!(["lombok/Getter", "own/Logger", "own-warning"].map(level), ["error", "error", "warning"]);
    assert_eq!(run["invocations"][0]["executionSuccessful"], true);
}

#[test]
fn check_lists_them_and_selection_takes_their_names() {
    let project = Project::new(example());
    let listed = project.unlombok(&["check", "--only", "Logger,Setter"]).exits(1).text();
    assert_eq!(listed, "src/shop/Customer.java:10:1: @Setter\nsrc/shop/Till.java:9:1: @Logger\n");
    project.unlombok(&["apply", "--keep", "Benchmark,Greeting,Setter"]).exits(0);
    let left = project.unlombok(&["check"]).exits(1).text();
    let left: Vec<_> = left.lines().filter_map(|line| line.rsplit(' ').next()).collect();
    assert_eq!(left, ["@Setter", "@Greeting", "@Benchmark"]);
    project.unlombok(&["apply"]).exits(0);
    assert_eq!(output_of_main(&project), project.text("expected.txt"));
}

#[test]
fn a_name_means_what_it_means_in_java() {
    let toml = "[annotations.'a.Mark']\nmembers = 'int mark;'\n[annotations.'a.Outer.In']\nmembers = 'int mark;'";
    let cases = [
        ("import a.Mark; @Mark class A {}", true),
        ("import a.*; @Mark class A {}", true),
        ("@a.Mark class A {}", true),
        ("package a; @Mark class A {}", true),
        ("import a.Outer; @Outer.In class A {}", true),
        ("package a; class Outer { @interface In {} @In class A {} }", true),
        ("import a.\\u004dark; @\\u004dark class A {}", true),
        ("import b.Mark; import a.*; @Mark class A {}", false),
        ("import a.*; @Mark class A {} @interface Mark {}", false),
        ("@Mark class A {}", false),
    ];
    for (source, is_meant) in cases {
        assert_eq!(expanded(&project(toml, source)).contains("int mark;"), is_meant, "{source}");
    }
}

#[test]
fn an_import_stays_while_code_needs_it() {
    let toml = "[annotations.'a.Mark']\nwarn = ''\n[annotations.'a.Get']\nalias = 'lombok.Getter'";
    let source = "import a.Mark;\n\n@Mark\nclass A { Object type = Mark.class; }\n";
    assert_eq!(expanded(&project(toml, source)), source.replace("@Mark\n", ""));
    let source = "import a.Get;\nimport a.Mark;\n\n@Mark(Mark.ALL)\nclass A { @Get(Get.Level.NONE) int a; }\n";
    assert_eq!(expanded(&project(toml, source)), "class A { int a; }\n");
}

#[test]
fn members_that_exist_are_skipped() {
    let toml = "[annotations.M]\nmembers = 'int a; int b; void f(int i) {} void f(java.lang.String s) {} class C {}'";
    let source = "@M\nclass A {\n    long a;\n\n    @M void f(String t) {}\n\n    enum C {}\n}\n";
    let expected = "class A {\n    int b;\n\n    long a;\n\n    void f(String t) {}\n\n    void f(int i) {\n    }\n\n    enum C {}\n}\n";
    assert_eq!(expanded(&project(toml, source)), expected);
}

#[test]
fn what_every_class_gets_is_added_once() {
    let toml = r#"
        [annotations."*"]
        members = 'static final String NAME = {{ class.name | literal }}; static { {{ "java.util.List" | import }}.of(); }'
    "#;
    let result = expanded(&project(toml, "@lombok.Builder\nclass A {\n    int a;\n}\n"));
    assert_eq!(result.matches("List.of();").count(), 2, "{result}");
    assert!(result.contains("NAME = \"ABuilder\";"), "{result}");
}

#[test]
fn one_line_of_output_is_laid_out_and_keeps_its_meaning() {
    let toml = r#"
[annotations.M]
members = '''
static int late = written + 1; /** Ends in { */ @Deprecated static String f(int n) { int[][] a = { {1}, {2} }; // so:
do { n--; } while (n > 5); switch (n) { case 1: case 2: n++; break; default: n = n > 1 ? 3 : 4; }
Runnable r = () -> { late++; }; try{r.run();}finally{late++;} return "a;  {b} // c" + '{' + n + """
        one {
          two:

        }"""; }'''
"#;
    let project = project(toml, "@M\nclass A\n{\n\tstatic int written = 1;\n}\n");
    let expected = r#"class A
{
	static int written = 1;

	static int late = written + 1;

	/** Ends in { */
	@Deprecated
	static String f(int n)
	{
		int[][] a = { {1}, {2} }; // so:
		do
		{
			n--;
		} while (n > 5);
		switch (n)
		{
			case 1:
			case 2:
				n++;
				break;
			default:
				n = n > 1 ? 3 : 4;
		}
		Runnable r = () ->
		{
			late++;
		};
		try
		{
			r.run();
		}
		finally
		{
			late++;
		}
		return "a;  {b} // c" + '{' + n + """
		one {
		  two:

		}""";
	}
}
"#;
    assert_eq!(expanded(&project), expected);
    project.write(
        "Main.java",
        "public class Main { public static void main(String[] a) { System.out.print(A.f(2) + A.late); } }",
    );
    assert_eq!(output_of_main(&project), "a;  {b} // c{2one {\n  two:\n\n}4");
}

#[test]
fn enum_constants_with_bodies_get_a_line_each() {
    let result = expanded(&project("[annotations.M]\nmembers = 'enum E { B { }, C { }; }'", "@M\nclass A {\n}\n"));
    assert_eq!(result, "class A {\n    enum E {\n        B {\n        },\n\n        C {\n        };\n    }\n}\n");
}

#[test]
fn a_body_composes_with_lomboks_and_captures_no_variable() {
    let toml = format!("{BENCHMARK}[annotations.Twice]\nbody = 'for (int start : new int[2]) {{ {{{{ body }}}} }}'");
    let main = r#"import lombok.*;
        public class Main {
            static String start = "field";
            @Timed @Twice @SneakyThrows
            static void run(@NonNull String text) {
                @Cleanup java.io.Closeable resource = () -> System.out.println("closed");
                val both = start + text;
                System.out.println(both);
            }
            public static void main(String[] args) {
                run("!");
                try { run(null); } catch (NullPointerException e) { System.out.println(e.getMessage()); }
            }
        }"#;
    let project = Project::new([("unlombok.toml", toml.as_str()), ("Main.java", main)]);
    project.unlombok(&["apply"]).exits(0);
    assert_eq!(output_of_main(&project), "field!\nclosed\nfield!\nclosed\nrun1\ntext is marked non-null but is null\n");
}

#[test]
fn a_replaced_body_keeps_the_constructor_call_and_the_wrappers() {
    let toml = "[annotations.R]\nbody = 'b();'\n[annotations.W]\nbody = 'a(); {{ body }} c();'";
    let source = "class A {\n    @R @W A() {\n        super();\n        old();\n    }\n}\n";
    let expected = "class A {\n    A() {\n        super();\n        a();\n        b();\n        c();\n    }\n}\n";
    assert_eq!(expanded(&project(toml, source)), expected);
}

#[test]
fn the_priority_decides_what_sees_what() {
    let toml = r#"
        [annotations.Id]
        members = "long id;"
        [annotations.Names]
        priority = 1
        members = '''String names = "{{ class.methods | map(attribute='generated_by') | join }} {{ class.annotations | join }}";'''
    "#;
    let result = expanded(&project(toml, "@Names @lombok.Getter @Id\nclass A {\n}\n"));
    assert!(result.contains("getId()") && !result.contains("getNames()"), "{result}");
    assert!(result.contains("names = \"@Getter NamesGetterId\";"), "{result}");
}

#[test]
fn annotations_in_generated_code_and_new_files_are_expanded() {
    let toml = r#"
        [annotations."p.First"]
        members = '@Second static class Inner { }'
        [annotations."p.Second"]
        file = { name = "Dto", template = '@lombok.Value @Third public class Dto { Kind kind; Set<String> tags; }' }
        [annotations."p.Third"]
        file = { name = "{{ class.name }}s", template = '// Ours.{{ "\n" }}package p; class {{ class.name }}s {}' }
    "#;
    let source = "package p;\n\nimport java.util.Map;\nimport java.util.Set;\n\n@First\npublic class A {\n  public enum Kind { ONE }\n}\n";
    let main = "public class Main { public static void main(String[] a) { System.out.print(new p.Dto(p.A.Kind.ONE, null)); } }";
    let project = project(toml, source);
    project.write("Main.java", main);
    assert!(!expanded(&project).contains('@'));
    assert!(
        project
            .text("Dto.java")
            .starts_with("package p;\n\nimport java.util.Set;\nimport p.A.Kind;\n\npublic final class")
    );
    assert_eq!(project.text("Dtos.java"), "// Ours.\n\npackage p;\n\nclass Dtos {\n}\n");
    assert_eq!(output_of_main(&project), "Dto(kind=ONE, tags=null)");
}

#[test]
fn javac_sees_what_templates_wrote() {
    let toml = "release = 8\n[annotations.Log]\nmembers = 'static StringBuilder log;'";
    let result =
        expanded(&project(toml, "@Log\nclass A {\n    void f() {\n        lombok.val copy = log;\n    }\n}\n"));
    assert!(result.contains("final StringBuilder copy = log;"), "{result}");
}

#[test]
fn templates_get_arguments_options_and_accessor_names() {
    let toml = r#"
        options = { a = "file", b = 2 }
        [annotations.Say]
        warn = """{{ element.kind }} {{ element.type }} {{ args.n }} {{ args.s }} {{ args.none | default("-") }}
            {{ options.a }} {{ options.b }} {{ options.c }}
            {{ class.fields[0] | getter }} {{ "mOpen" | setter }} {{ "other" | wither }}"""
    "#;
    let source = "@lombok.experimental.Accessors(prefix = \"m\")\nclass A { boolean mOpen; void f(@Say(n = 0x10, s = \"\\t\") int... all) {} }";
    let said = ["parameter int... 0x10 \"\\t\" -", "flag=1 2 true", "isOpen setOpen withOther"];
    project(toml, source).unlombok(&["diff", "-A", "a=flag=1", "-Ac"]).exits(0).says(&said);
}

#[test]
fn a_literal_keeps_any_text_as_text() {
    let toml = "[annotations.M]\nmembers = 'static String text = {{ options.text | literal }};'";
    let main = "@M public class Main { public static void main(String[] a) { System.out.print(text); } }";
    let (project, text) =
        (Project::new([("unlombok.toml", toml), ("Main.java", main)]), "\"; } \\u0022 é\n*/ {{ 1 }}\u{3}");
    project.unlombok(&["apply", "-A", &format!("text={text}")]).exits(0);
    assert_eq!(output_of_main(&project), text);
}

#[test]
fn an_error_refuses_the_file_and_fails_the_check() {
    let toml = "[annotations.'*']\nerror = '{% if class.name is lower %}no capital{% endif %}'";
    let source = "@lombok.Getter class A { class b {} }";
    let project = project(toml, source);
    project.unlombok(&["apply"]).exits(1).says(&["no capital", "A.java:1:26"]);
    assert_eq!(project.text("A.java"), source);
    project.feed(UNLOMBOK, &["check", "-"], "class c {}").exits(1).says(&["no capital"]);
    project.feed(UNLOMBOK, &["check", "-"], "class C {}").exits(0);
}

#[test]
fn a_warning_is_one_in_checks_reports() {
    let project = project("[annotations.'*']\nwarn = 'hm'", "class A {}");
    assert!(project.unlombok(&["check", "--output-format", "github"]).exits(0).text().starts_with("::warning "));
}

#[test]
fn a_mistake_in_a_later_round_points_at_the_written_line() {
    let source = "class A {\n    @Timed\n    void f() {\n        @lombok.Cleanup int a;\n    }\n}\n";
    project(BENCHMARK, source).unlombok(&["diff"]).exits(1).says(&["A.java:4:9"]);
}

#[test]
fn unquote_gives_the_value_that_javac_reads() {
    let toml = "[annotations.L]\nmembers = 'String text = {{ args.value | unquote | literal }};'";
    for (written, value) in [
        (r#""caf\u00e9""#, r#""café""#),
        (r#""\ud83d\ude00 \\u0041 \u005cn""#, r#""😀 \\u0041 \n""#),
        (r#"\u0022a\u0022"#, r#""a""#),
        (r#""a" + /* b */ "c""#, r#""ac""#),
        (r#""\1\u0002""#, r#""\u0001\u0002""#),
        ("\"\"\"\n    caf\\u00e9\"\"\"", r#""café""#),
    ] {
        // In a file that is plain ASCII, the renderer would write the escape again.
        let result = expanded(&project(toml, &format!("// ü\n@L({written})\nclass A {{\n}}\n")));
        assert!(result.contains(&format!("String text = {value};")), "{written}\n{result}");
    }
}

#[test]
fn a_file_gets_the_white_space_rules_of_the_template_that_uses_it() {
    for template in ["\"{% include 'part.j2' %}\"", "{ path = 'part.j2' }"] {
        let keys = [format!("warn = {template}"), format!("members = {template}")];
        for [first, second] in [[&keys[0], &keys[1]], [&keys[1], &keys[0]]] {
            let project = project(&format!("[annotations.X]\n{first}\n{second}"), "@X\nclass A {\n}\n");
            project.write("part.j2", "{% if true %}int one{% endif %}\n{% if true %}Two;{% endif %}\n");
            project.unlombok(&["apply"]).exits(0).says(&["[own-warning]: int one\n", "[own-warning]: Two;\n"]);
            assert_eq!(project.text("A.java"), "class A {\n    int oneTwo;\n}\n");
        }
    }
}

#[test]
fn a_template_can_compute_the_name_of_a_file() {
    let project = project("[annotations.X]\nmembers = '{% include options.part %}'", "@X class A {}\n");
    project.write("by-class.j2", "{% include class.name ~ '.j2' %}");
    project.write("A.j2", "public int ofA() { return 1; }");
    project.write("B.j2", "public int ofB() { return 2; }");
    // javac has to see the members of `B` before that file has its turn.
    project.write("A.java", "@X class A { @lombok.experimental.Delegate B b; }\n");
    project.write("B.java", "@X class B {}\n");
    project.unlombok(&["apply", "-j1", "-A", "part=by-class.j2"]).exits(0);
    let result = project.text("A.java");
    assert!(result.contains("int ofA()") && result.contains("return b.ofB();"), "{result}");
    assert!(project.text("B.java").contains("int ofB()"));
}
