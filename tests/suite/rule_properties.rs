//! Random classes in which a rule's names, reads or omissions could show. Both sides have to print the same.

use std::sync::atomic::{AtomicUsize, Ordering};

use fastrand::Rng;

use crate::support::batch::check_each;
use crate::support::differential::Setup;
use crate::support::jdk;
use crate::support::project::Files;
use crate::support::samples::seeds;

const CLASSES: [&str; 5] = ["First", "Second", "Third", "Fourth", "Fifth"];
const FIELDS: [&str; 4] = ["title", "size", "random", "tags"];
/// The rules write these names, or leave out members that have them.
const FIELD_NAMES: [&str; 7] = ["log", "LOCK", "METHOD_LOCK", "title", "titleSet", "titleValue", "size"];
const METHOD_NAMES: [&str; 7] = ["defaultTitle", "defaultSize", "defaultTags", "title", "size", "random", "tags"];
const JDK_SUPERTYPES: [&str; 6] = [
    "extends Thread",
    "extends java.util.Random",
    "extends java.util.logging.ErrorManager",
    "extends java.util.BitSet",
    "implements java.io.Serializable",
    "implements java.io.ObjectStreamConstants",
];
const MAIN: &str = r#"import app.*;
public class Main {
    static void print(Object value) { System.out.println(value); }

    static void look(Class<?> type, String name) {
        try { print(type.getDeclaredField(name).getName()); } catch (NoSuchFieldException e) { print("no field"); }
        try { print(type.getDeclaredMethod(name).getName()); } catch (NoSuchMethodException e) { print("no method"); }
    }

    public static void main(String[] args) {
"#;

struct Draw {
    random: Rng,
    /// The tool sees these files.
    sources: Files,
    /// Of these it sees only the classes, and those only with a class path.
    library: Files,
    statements: String,
    may_make_records: bool,
}

impl Draw {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())]
    }

    fn one_in(&mut self, count: u8) -> bool {
        self.random.u8(..count) == 0
    }

    fn some_of(&mut self, choices: &[&'static str], one_in: u8) -> Vec<&'static str> {
        choices.iter().copied().filter(|_| self.one_in(one_in)).collect()
    }

    /// Adds a type to the library or to the sources, and gives its qualified name.
    fn add_type(&mut self, name: &str, declaration: &str) -> String {
        let (package, files) =
            if self.random.bool() { ("lib", &mut self.library) } else { ("near", &mut self.sources) };
        files.insert(format!("{package}/{name}.java"), format!("package {package};\n{declaration}\n").into());
        format!("{package}.{name}")
    }

    /// Gives members whose names may clash, and an expression for each.
    fn clashing_members(&mut self, modifiers: &str, origin: &str) -> (String, Vec<String>) {
        let (mut members, mut uses) = (String::new(), Vec::new());
        for name in self.some_of(&FIELD_NAMES, 3) {
            members += &format!("public static final String {name} = \"{origin} field\";\n");
            uses.push(name.to_owned());
        }
        for name in self.some_of(&METHOD_NAMES, 3) {
            members += &format!("{modifiers} String {name}() {{ return \"{origin} method\"; }}\n");
            uses.push(format!("{name}()"));
        }
        if self.one_in(3) {
            members += &format!("{modifiers} int hashOf(String text) {{ return 7; }}\n");
            uses.push("hashOf(\"\")".to_owned());
        }
        (members, uses)
    }

    /// Gives the clause, and expressions that use what it brings.
    fn supertype(&mut self, class: &str) -> (String, Vec<String>) {
        let name = format!("Above{class}");
        let (keyword, kind, modifiers) = match self.random.u8(..6) {
            0 | 1 => return (String::new(), Vec::new()),
            2 => return (self.pick(&JDK_SUPERTYPES).to_owned(), Vec::new()),
            3 => ("implements", "interface", "default"),
            _ => ("extends", "class", self.pick(&["public", "protected", "public static", "public final"])),
        };
        let (members, uses) = self.clashing_members(modifiers, "inherited");
        (format!("{keyword} {}", self.add_type(&name, &format!("public {kind} {name} {{\n{members}}}"))), uses)
    }

    fn static_imports(&mut self, class: &str) -> (String, Vec<String>) {
        if self.random.bool() {
            return (String::new(), Vec::new());
        }
        let (name, (members, uses)) = (format!("Beside{class}"), self.clashing_members("public static", "imported"));
        let owner = self.add_type(&name, &format!("public class {name} {{\n{members}}}"));
        if self.random.bool() {
            return (format!("import static {owner}.*;\n"), uses);
        }
        let import = |used: &String| format!("import static {owner}.{};\n", used.split('(').next().unwrap());
        (uses.iter().map(import).collect(), uses)
    }

    fn add_class(&mut self, class: &str) {
        let ((clause, inherited), (imports, imported)) = (self.supertype(class), self.static_imports(class));
        let (is_value, has_builder, has_logger) = (self.one_in(3), self.random.bool(), self.random.bool());
        let mut fields = FIELDS;
        self.random.shuffle(&mut fields);
        let fields = &fields[..self.random.usize(1..4)];

        let (mut body, mut private_names) = (String::new(), vec!["log".to_owned(), "$LOCK".to_owned()]);
        for field in fields {
            let has_default = has_builder && self.random.bool();
            let (mark, value) = if has_default { ("@Builder.Default ", " = \"usual\"") } else { ("", "") };
            body += &format!("    {mark}private String {field}{value};\n");
            private_names.push(format!("$default${field}"));
        }
        if self.one_in(3) {
            body += "    @Getter(AccessLevel.PRIVATE) private static int count;\n";
            private_names.push("getCount".to_owned());
        }
        if self.one_in(3) {
            body += "    @Synchronized public static void locked() {}\n";
        }
        let is_hidden = |used: &&String| has_logger && *used == "log";
        let uses = Vec::from_iter(inherited.iter().chain(&imported).filter(|it| !is_hidden(it) && self.random.bool()));
        let shown = String::from_iter(uses.iter().map(|used| format!(" + {used}")));
        body += &format!("    public String shown() {{ return \"\"{shown}; }}\n");
        let source = format!(
            "package app;\n{imports}import lombok.*;\n{} @AllArgsConstructor {} {} {}\npublic class {class} {clause} {{\n{body}}}\n",
            if is_value { "@Value" } else { "@Data" },
            if clause.starts_with("extends") { "@EqualsAndHashCode(callSuper = false)" } else { "" },
            if has_builder { "@Builder" } else { "" },
            if has_logger { "@lombok.extern.java.Log" } else { "" },
        );
        self.sources.insert(format!("app/{class}.java"), source.into());

        let arguments = Vec::from_iter(fields.iter().map(|_| self.pick(&["\"a\"", "\"b\"", "null"]))).join(", ");
        let made = format!("new {class}({arguments})");
        self.statements += &format!("print({made}.shown() + {made}.equals({made}));\n");
        if !(is_value && self.may_make_records) {
            self.statements += &format!("print({made}.hashCode() + \" \" + {made});\n");
        }
        if has_builder && self.random.bool() {
            self.statements +=
                &format!("print({class}.builder().build().equals({made}) + \" \" + {class}.builder());\n");
        }
        if !is_value {
            self.add_subclass(class, fields[0], &arguments, inherited.iter().any(|used| used == "log") && !has_logger);
        }
        for name in private_names.iter().map(String::as_str).chain(["builder"]) {
            if self.one_in(4) {
                self.statements += &format!("look({class}.class, \"{name}\");\n");
            }
        }
    }

    /// Its getter gives another value each time, and shows how often it was called.
    fn add_subclass(&mut self, class: &str, field: &str, arguments: &str, sees_log: bool) {
        let getter = format!("get{}{}", field[..1].to_uppercase(), &field[1..]);
        let source = format!(
            "package app;\npublic class Below{class} extends {class} {{\n    public int reads;\n    \
             public Below{class}() {{ super({arguments}); }}\n    \
             @Override public String {getter}() {{ return reads++ % 2 == {} ? null : \"read \" + reads{}; }}\n}}\n",
            self.pick(&[0, 1]),
            if sees_log { " + log" } else { "" },
        );
        self.sources.insert(format!("app/Below{class}.java"), source.into());
        self.statements += &format!(
            "{{ Below{class} one = new Below{class}(), other = new Below{class}();\n\
             print(one.hashCode() + \" \" + one.hashCode() + one.equals(other) + one + one.reads + other.reads); }}\n"
        );
    }
}

#[test]
fn no_name_read_or_omission_of_a_rule_shows() {
    let helpers = AtomicUsize::new(0);
    check_each(&Vec::from_iter(seeds(25)), |&seed| {
        let mut random = Rng::with_seed(seed);
        let (release, may_make_records) = [(8, false), (17, false), (17, true)][random.usize(..3)];
        let (sources, library, statements) = Default::default();
        let mut draw = Draw { random, sources, library, statements, may_make_records };
        CLASSES.iter().for_each(|class| draw.add_class(class));
        draw.sources.insert("Main.java".into(), format!("{MAIN}{}    }}\n}}\n", draw.statements).into());
        draw.library.insert("lib/Empty.java".into(), "package lib; class Empty {}".into());

        let rules = if may_make_records { "records,unused-builders" } else { draw.pick(&["names", "unused-builders"]) };
        let mut setup = Setup::new(jdk::lomboks()[0], release).with_flags(&["--style", "clean", "--tidy", rules]);
        let library_classes = setup.without_lombok().compile(&draw.library).unwrap();
        setup.more_libraries.extend((!draw.one_in(4)).then(|| library_classes.root().to_owned()));
        let result = setup.expand(&draw.sources);

        let with_library = |sources: &Files| Files::from_iter(sources.clone().into_iter().chain(draw.library.clone()));
        let text = String::from_iter(with_library(&result).values().map(|text| String::from_utf8_lossy(text)));
        let output = |javac: jdk::Javac, sources: &Files| {
            let printed = javac.compile(&with_library(sources)).and_then(|classes| jdk::run_main(&classes));
            printed.unwrap_or_else(|failure| panic!("{failure}\n{text}"))
        };
        let expected = output(setup.with_lombok(), &draw.sources);
        let printed = output(setup.without_lombok(), &result);
        assert_eq!(printed.lines().zip(expected.lines()).find(|(one, other)| one != other), None, "{text}");
        assert_eq!(printed.len(), expected.len());
        helpers.fetch_add(text.matches("private static int hashOf(").count(), Ordering::Relaxed);
    });
    assert!(helpers.into_inner() > 0);
}
