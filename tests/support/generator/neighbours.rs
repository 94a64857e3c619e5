//! Other files, whose names clash with those that generated code uses.

use std::collections::BTreeSet;

use super::dice::Dice;
use crate::support::project::Files;

/// Generated code names these types. The sample itself may name those that have a package here.
#[rustfmt::skip]
const TYPES: &[&str] = &[
    "java.lang.Object", "java.lang.Object", "java.lang.String", "java.lang.String", "java.lang.Boolean",
    "java.lang.Integer", "java.lang.Long", "java.lang.Deprecated", "java.lang.RuntimeException",
    "java.util.ArrayList", "java.util.Collection", "java.util.Map", "java.util.Objects", "Double", "Float", "Arrays",
    "Arrays", "Override", "Override", "SuppressWarnings", "Throwable", "NullPointerException", "IllegalArgumentException",
    "UnsupportedOperationException", "Collections", "LinkedHashMap", "LinkedHashSet", "Iterable", "Logger", "Logger",
    "LoggerFactory", "LogManager", "AtomicReference", "ReentrantLock", "Lock", "ConstructorProperties", "Function",
    "UnaryOperator", "Preconditions", "ImmutableList", "JsonDeserialize", "SneakyThrower", "SampleBuilder", "PartBuilder",
];

/// In an expression, a field obscures the type or package of its name.
#[rustfmt::skip]
const FIELDS: &[&str] = &[
    "Double", "Float", "Long", "Arrays", "Objects", "Collections", "Logger", "LoggerFactory", "LogManager",
    "Preconditions", "ImmutableList", "SneakyThrower", "log", "e", "result", "$lock",
];

const METHODS: &[&str] = &[
    "void sneakyThrow(java.lang.Throwable thrown)",
    "void sneakyThrow(java.lang.Throwable thrown)",
    "Error sneakyThrow(Error thrown)",
    "void sneakyThrow2(java.lang.Throwable thrown)",
    "void requireNonNull(int first, int second)",
    "void checkNotNull(int first, int second)",
];

/// How the sample comes to see a name.
#[derive(Clone, Copy, PartialEq)]
enum Route {
    Sibling,
    SecondTopLevelType,
    PackageWildcard,
    MemberWildcard,
    StaticImport,
    StaticWildcard,
    Interface,
    Superclass,
}

#[derive(Default)]
pub struct Neighbours {
    pub files: Files,
    /// The sample has to import these.
    pub imports: BTreeSet<String>,
    /// The sample says `IMPLEMENTS` and `EXTENDS` where it can take these clauses.
    implements: &'static str,
    extends: &'static str,
    /// The sample has to spell out these types to mean the JDK's.
    hidden: Vec<&'static str>,
    /// These classes use the imported names, which therefore have to keep their meaning.
    users: String,
    imports_sneaky_throw: bool,
}

impl Neighbours {
    /// `package` is the sample's, and is empty for a compact source file.
    pub fn draw(dice: &mut Dice, package: &str) -> Neighbours {
        use Route::*;
        let mut neighbours = Neighbours::default();
        let mut routes = [
            Sibling,
            SecondTopLevelType,
            PackageWildcard,
            MemberWildcard,
            StaticImport,
            StaticWildcard,
            Interface,
            Superclass,
        ];
        dice.shuffle(&mut routes);
        let mut types = TYPES.to_vec();
        dice.shuffle(&mut types);
        let mut met = BTreeSet::new();
        types.retain(|name| met.insert(*name));
        for (&route, types) in routes.iter().zip(types.chunks(12)).take(dice.pick(&[0, 0, 1, 1, 2, 3])) {
            let count = dice.pick(&[1, 4, types.len()]);
            neighbours.add(dice, route, package, &types[..count]);
        }
        if !neighbours.files.is_empty() && dice.chance(50) {
            let pom = "<project><groupId>sample</groupId><artifactId>sample</artifactId><version>1</version></project>";
            neighbours.files.insert("pom.xml".to_owned(), pom.into());
        }
        neighbours
    }

    /// Fits the sample's declarations to these neighbours.
    pub fn fit(&self, dice: &mut Dice, declarations: &str) -> String {
        let mut text = declarations.replace(" EXTENDS", self.extends).replace(" IMPLEMENTS", self.implements);
        for qualified in &self.hidden {
            // Otherwise a field has the neighbour's type, which Lombok may take for the JDK's.
            if dice.chance(95) {
                text = spelled_out(&text, qualified);
            }
        }
        if self.imports_sneaky_throw {
            text = text.replace("System.gc();", "sneakyThrow(new Error());");
        }
        text + &self.users
    }

    fn add(&mut self, dice: &mut Dice, route: Route, package: &str, types: &[&'static str]) {
        self.hidden.extend(types.iter().filter(|name| name.contains('.')));
        let names: Vec<&str> = types.iter().map(|name| simple_name(name)).collect();
        let root = dice.pick(&["src/test/java", "src/main/java"]);
        let mut write = |package: &str, name: &str, text: String| {
            let (folder, head) = if package.is_empty() {
                (root.to_owned(), String::new())
            } else {
                (format!("{root}/{package}"), format!("package {package};\n\n"))
            };
            self.files.insert(format!("{folder}/{name}.java"), (head + &text).into());
        };
        match route {
            Route::Sibling => names.iter().for_each(|name| write(package, name, format!("class {name} {{}}\n"))),
            Route::SecondTopLevelType => {
                let classes = ["Bundle"].iter().chain(&names).map(|name| format!("class {name} {{}}\n"));
                write(package, "Bundle", classes.collect());
            }
            Route::PackageWildcard => {
                names.iter().for_each(|name| write("wild", name, format!("public class {name} {{}}\n")));
                self.imports.insert("wild.*".to_owned());
            }
            Route::MemberWildcard => {
                write("other", "Shelf", holder("class Shelf", &Members::draw(dice, &names), "static "));
                self.imports.insert("other.Shelf.*".to_owned());
            }
            Route::StaticImport | Route::StaticWildcard => {
                let name = if route == Route::StaticImport { "Tools" } else { "Statics" };
                let members = Members::draw(dice, &names);
                // A static import brings inherited members too.
                if dice.chance(30) {
                    write("other", name, format!("public class {name} extends {name}Base {{}}\n"));
                    write("other", &format!("{name}Base"), holder(&format!("class {name}Base"), &members, "static "));
                } else {
                    write("other", name, holder(&format!("class {name}"), &members, "static "));
                }
                let imported = if route == Route::StaticImport { members.names() } else { vec!["*"] };
                self.imports.extend(imported.iter().map(|member| format!("static other.{name}.{member}")));
                self.imports_sneaky_throw |= members.method.contains("sneakyThrow(") && dice.chance(50);
            }
            Route::Interface => {
                write("other", "Role", "public interface Role extends Trait {}\n".to_owned());
                write("other", "Trait", holder("interface Trait", &Members::draw(dice, &names), "default "));
                self.implements = " implements other.Role";
            }
            Route::Superclass => {
                let modifier = dice.pick(&["", "final ", "static "]);
                write("other", "Root", holder("class Root", &Members::draw(dice, &names), modifier));
                self.extends = " extends other.Root";
            }
        }
        let is_inherited = matches!(route, Route::Interface | Route::Superclass);
        if !is_inherited && dice.chance(30) {
            let unambiguous = names.iter().filter(|name| ["Logger", "Lock", "Function", "LogManager"].contains(name));
            self.users.extend(unambiguous.map(|name| format!("\nclass Uses{name} {{\n{name} used;\n}}\n")));
        }
    }
}

struct Members<'a> {
    types: &'a [&'a str],
    fields: Vec<&'static str>,
    method: &'static str,
}

impl<'a> Members<'a> {
    fn draw(dice: &mut Dice, types: &'a [&'a str]) -> Members<'a> {
        let fields = FIELDS.iter().copied().filter(|_| dice.chance(30)).collect();
        Members { types, fields, method: dice.pick(METHODS) }
    }

    fn names(&self) -> Vec<&str> {
        let method = self.method.split([' ', '(']).nth(1).unwrap();
        [self.types, &self.fields, &[method]].concat()
    }
}

fn holder(head: &str, members: &Members, method_modifier: &str) -> String {
    let types = members.types.iter().map(|name| format!("    public static class {name} {{}}\n"));
    let fields = members.fields.iter().map(|name| format!("    public static final int {name} = 1;\n"));
    let method = format!("    public {method_modifier}{} {{ throw new Error(); }}\n", members.method);
    format!("public {head} {{\n{}{method}}}\n", types.chain(fields).collect::<String>())
}

fn simple_name(qualified: &str) -> &str {
    qualified.rsplit('.').next().unwrap()
}

/// Qualifies each simple mention of a type.
fn spelled_out(text: &str, qualified: &str) -> String {
    let simple = simple_name(qualified);
    let is_in_name = |character: char| character.is_alphanumeric() || character == '_';
    let (mut result, mut copied) = (String::new(), 0);
    for (start, _) in text.match_indices(simple) {
        let (before, after) = (&text[..start], &text[start + simple.len()..]);
        if !before.ends_with(is_in_name) && !before.ends_with('.') && !after.starts_with(is_in_name) {
            result += &text[copied..start];
            result += qualified;
            copied = start + simple.len();
        }
    }
    // A type annotation stands after the package.
    let nullable = "@org.jspecify.annotations.Nullable ";
    (result + &text[copied..]).replace(&format!("{nullable}java.lang."), &format!("java.lang.{nullable}"))
}
