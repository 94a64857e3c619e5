//! Nests of classes whose serialized form depends on the numbers that javac gives out: they reach each other's private
//! members, and hold anonymous classes and serializable lambdas in initializers that Lombok moves.

use super::dice::Dice;
use super::layout;

/// These are the classes that a nest may have, the top-level one first. Each has the private members of `secrets`.
const CLASSES: [&str; 3] = ["Sample", "First", "Second"];

const SUPERTYPES: &[&str] = &[
    "",
    "",
    " implements java.io.Serializable",
    " implements java.io.Serializable",
    " implements Stored",
    " implements Cloneable",
];

/// Each is an `Object`. `CLASS` is a class of the nest, and `VALUE` another such expression.
const VALUES: &[&str] = &[
    "\"text\"",
    "new ArrayList<String>()",
    "CLASS.count",
    "CLASS.count++",
    "CLASS.next()",
    "new CLASS(Thread.currentThread())",
    "new Object() {\nObject held = VALUE;\n}",
    "new HashMap<String, Object>() {\n{\nput(\"key\", VALUE);\n}\n}",
    "new Stored() {\nprivate int own;\nObject reader = new Object() {\nint seen = own;\n};\n}",
    "new Runnable() {\n@lombok.SneakyThrows\npublic void run() {\nThread.sleep(CLASS.count);\n}\n}",
    "(Source) () -> VALUE",
    "(Source) CLASS::next",
    "(java.util.function.Supplier<Object>) () -> VALUE",
];

/// `NAME` is a fresh name.
const MEMBERS: &[&str] = &[
    "private String NAME;",
    "private Object NAME = VALUE;",
    "@lombok.Getter(lazy = true)\nprivate final Object NAME = VALUE;",
    "@lombok.Getter(lazy = true)\nprivate final Object NAME = VALUE;",
    "@lombok.Getter(lazy = true)\nprivate final Source NAME = () -> VALUE;",
    "@lombok.Getter(lazy = true)\nprivate final java.util.function.Supplier<Object> NAME = () -> VALUE;",
    "Object NAME() {\nreturn VALUE;\n}",
    "Object NAME() {\ntry {\nreturn VALUE;\n} catch (Error e) {\nthrow lombok.Lombok.sneakyThrow(e);\n}\n}",
    "@lombok.SneakyThrows\nObject NAME() {\nwait();\nreturn VALUE;\n}",
    "@lombok.Synchronized\nObject NAME(@lombok.NonNull String given) {\nreturn VALUE;\n}",
    "Object NAME() {\nclass Local implements Stored {\nObject held = VALUE;\n}\nreturn new Local();\n}",
    "Object NAME() {\n@lombok.Cleanup Scanner in = new Scanner(\"\");\nreturn (Source) () -> in.next() + (VALUE);\n}",
    "Object NAME() {\n@lombok.experimental.Helper class Steps {\nObject step() {\nreturn VALUE;\n}\n}\n\
     return (Source) () -> step();\n}",
    "Object NAME() {\n@lombok.experimental.Helper class Steps {\nObject step() {\nreturn null;\n}\n}\n\
     Source source = () -> step();\nreturn source;\n}",
    "class NAME implements Stored {\n@lombok.Getter(lazy = true)\nprivate final Object held = VALUE;\n}",
    "class NAME {\n@lombok.SneakyThrows\nObject get() {\nreturn VALUE;\n}\n}",
    // A protected member from another package needs a bridge in any release.
    "class NAME extends ArrayList<String> {\n@lombok.Getter(lazy = true)\n\
     private final Object held = new Object() {\nint seen = modCount;\n};\n\
     class Cutter {\nvoid cut() {\nremoveRange(0, 1);\n}\n}\n}",
    "class NAME extends ArrayList<String> {\nclass Reader {\n@lombok.Getter(lazy = true)\n\
     private final Object held = modCount;\nclass Cutter {\nvoid cut() {\nremoveRange(0, 1);\n}\n}\n}\n}",
    "interface NAME {\n@lombok.SneakyThrows\ndefault Object get() {\nreturn VALUE;\n}\n}",
    "enum NAME {\nONE(VALUE);\nNAME(Object held) {}\n}",
    "@lombok.Builder(builderClassName = \"NAMEBuilder\", builderMethodName = \"NAMEBuilder\")\n\
     private static Object NAME(int size) {\nreturn VALUE;\n}",
];

const BUILT_MEMBERS: &[&str] = &[
    "@lombok.Builder.Default\nprivate Object NAME = VALUE;",
    "@lombok.Builder.Default\nprivate Object NAME = VALUE;",
    "@lombok.Singular(\"NAMEItem\")\nprivate List<String> NAME;",
];

const BUILDERS: &[&str] = &[
    "",
    "@lombok.Builder\n@lombok.AllArgsConstructor\n",
    "@lombok.Builder(toBuilder = true)\n@lombok.AllArgsConstructor(access = lombok.AccessLevel.PRIVATE)\n",
    "@lombok.AllArgsConstructor\n@lombok.Builder(toBuilder = true, access = lombok.AccessLevel.PRIVATE)\n",
    "@lombok.experimental.SuperBuilder\n",
    "@lombok.experimental.SuperBuilder(toBuilder = true)\n",
];

const SUBCLASS_BUILDERS: &[&str] = &["", "@lombok.AllArgsConstructor\n@lombok.Builder(builderMethodName = \"make\")\n"];

struct Nest<'a> {
    dice: &'a mut Dice,
    classes: &'static [&'static str],
    names: u32,
}

pub fn file(dice: &mut Dice) -> String {
    let classes = &CLASSES[..dice.pick(&[1, 2, 2, 3])];
    let sample = Nest { dice, classes, names: 0 }.class(0);
    let others =
        "interface Stored extends java.io.Serializable {}\n\ninterface Source extends Stored {\nObject get();\n}\n";
    layout::file(dice, "sample", &Default::default(), &format!("{sample}\n{others}"))
}

impl Nest<'_> {
    fn class(&mut self, index: usize) -> String {
        let name = self.classes[index];
        // The constructors of a subclass call a private one, and its builder must not hide the inherited methods.
        let is_subclass = index == 1 && self.dice.chance(20);
        let builder = self.dice.pick(if is_subclass { SUBCLASS_BUILDERS } else { BUILDERS });
        let mut members = vec![secrets(name), "private int size;".to_owned()];
        for _ in 0..self.dice.pick(&[1, 2, 3, 4]) {
            members.push(self.member(MEMBERS));
        }
        if !builder.is_empty() {
            for _ in 0..self.dice.pick(&[0, 1, 2]) {
                members.push(self.member(BUILT_MEMBERS));
            }
        }
        if builder.contains("lombok.Builder") && self.dice.chance(25) {
            let access = self.dice.maybe(50, "private ");
            let inside = self.member(&["", "static class NAME {\nObject held = VALUE;\n}"]);
            members.push(format!("static class {name}Builder {{\n{access}{name}Builder() {{}}\n{inside}\n}}"));
        }
        if self.dice.chance(15) {
            members.push("private static final long serialVersionUID = 1L;".to_owned());
        }
        if index == 0 {
            members.extend((1..self.classes.len()).map(|nested| self.class(nested)));
        }
        self.dice.shuffle(&mut members);
        format!(
            "{}@lombok.NoArgsConstructor(access = lombok.AccessLevel.PRIVATE)\n{builder}{}class {name}{}{} {{\n{}\n}}\n",
            self.dice.pick(&["", "@lombok.Data\n", "@lombok.Getter\n@lombok.ToString\n"]),
            if index == 0 { "" } else { "static " },
            if is_subclass { " extends Sample" } else { "" },
            self.dice.pick(SUPERTYPES),
            members.join("\n\n"),
        )
    }

    fn member(&mut self, table: &[&str]) -> String {
        self.names += 1;
        let member = self.dice.pick(table).replace("NAME", &format!("member{}", self.names));
        self.filled(member)
    }

    fn filled(&mut self, mut text: String) -> String {
        while text.contains("VALUE") {
            text = text.replacen("VALUE", self.dice.pick(VALUES), 1);
        }
        while text.contains("CLASS") {
            text = text.replacen("CLASS", self.dice.pick(self.classes), 1);
        }
        text
    }
}

fn secrets(class: &str) -> String {
    format!(
        "private static int count;\n\nprivate static Object next() {{\nreturn null;\n}}\n\n\
         private {class}(Thread unusual) {{\nthis();\n}}"
    )
}
