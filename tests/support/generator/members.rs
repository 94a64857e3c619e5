//! Fields, record components and methods.

use super::dice::Dice;
use super::tables::{
    Annotation, BUILDER, COLLECTIONS, FIELD_NAMES, FIELD_TYPES, ON_BODY, ON_FIELD, PLURAL_NAMES, STATEMENTS,
};

/// What a type allows in its fields.
#[derive(Default)]
pub struct Owner {
    pub is_generic: bool,
    pub is_value: bool,
    pub has_builder: bool,
    pub allows_blank_finals: bool,
}

/// Their names, and their declarations.
pub fn fields(dice: &mut Dice, owner: &Owner) -> (Vec<&'static str>, String) {
    let names = field_names(dice);
    let mut text: String = names.iter().map(|name| field(dice, owner, name)).collect();
    if owner.has_builder && dice.chance(40) {
        text += &format!("{};\n", singular(dice));
    }
    (names, text)
}

pub fn components(dice: &mut Dice, has_builder: bool) -> String {
    let mut components = Vec::new();
    for name in field_names(dice) {
        let annotation = dice.pick(&["", "", "@lombok.NonNull ", "@javax.annotation.Nullable ", "@Copied "]);
        // javac can give a compact constructor the type annotations of a field, with or without Lombok.
        let java_type = Some(dice.pick(FIELD_TYPES).0).filter(|name| !name.contains('@')).unwrap_or("String");
        components.push(format!("{annotation}{java_type} {name}"));
    }
    if has_builder && dice.chance(40) {
        components.push(singular(dice));
    }
    components.join(", ")
}

fn field_names(dice: &mut Dice) -> Vec<&'static str> {
    let mut names = FIELD_NAMES.to_vec();
    dice.shuffle(&mut names);
    names.truncate(dice.pick(&[0, 1, 2, 2, 3, 3, 4, 6]));
    names
}

fn field(dice: &mut Dice, owner: &Owner, name: &str) -> String {
    let is_generic = owner.is_generic && dice.chance(30);
    let (java_type, value) =
        if is_generic { (dice.pick(&["T", "T[]", "List<T>"]), "null") } else { dice.pick(FIELD_TYPES) };
    let javadoc = dice.pick(&["/**\n * Some text.\n *\n * @return a value\n */\n", "/** @deprecated old */\n"]);
    let javadoc = dice.maybe(12, javadoc);
    if dice.chance(4) {
        let modifiers = if owner.is_value { "" } else { "private final " };
        return format!("{javadoc}@lombok.Getter(lazy = true) {modifiers}{java_type} {name} = {value};\n");
    }

    let mut annotations = dice.annotations(ON_FIELD);
    let access = dice.pick(&["", "private ", "private ", "protected ", "public "]);
    let kind =
        dice.pick(&["", "", "", "", "", "final ", "final ", "transient ", if is_generic { "" } else { "static " }]);
    let has_value = dice.chance(25) || kind == "final " && !owner.allows_blank_finals;
    if has_value && owner.has_builder && dice.chance(60) {
        annotations.push("@lombok.Builder.Default".to_owned());
    }
    if owner.has_builder && dice.chance(5) {
        annotations.push(format!("@lombok.Builder.ObtainVia(field = \"{name}\")"));
    }
    let mut declarators = if has_value { format!("{name} = {value}") } else { name.to_owned() };
    // javac takes only one field to a declaration at the top level of a compact source file.
    if dice.chance(8) && !dice.is_compact {
        let rest = if has_value { format!(" = {value}") } else { String::new() };
        declarators += &format!(", {name}Too{}", dice.pick(&[&rest, &rest, "[]", "[] = null"]));
    }
    let annotations = written_out(dice, &annotations);
    format!("{javadoc}{annotations}{access}{kind}{java_type} {declarators};{}\n", dice.comment())
}

fn singular(dice: &mut Dice) -> String {
    let annotation =
        dice.annotations(&[(100, "lombok.Singular", &[r#"value = "one""#, "ignoreNullCollections = true"])]);
    let non_null = dice.maybe(15, " @lombok.NonNull");
    format!("{}{non_null} {} {}", annotation[0], dice.pick(COLLECTIONS), dice.pick(PLURAL_NAMES))
}

/// A constructor or a method with `@Builder`.
pub fn built_by_parameters(dice: &mut Dice, class: &str, type_parameters: &str) -> String {
    let annotations = [dice.annotations(&[BUILDER]), dice.annotations(&ON_BODY[..1])].concat();
    let arguments = ["", "<T>", "<T, B>"][type_parameters.matches(['T', 'B']).count().min(2)];
    let head = match dice.pick(&["constructor", "factory", "method"]) {
        "constructor" => class.to_owned(),
        "factory" => format!("static {type_parameters} {class}{arguments} create"),
        _ => format!("{} create", dice.pick(&["void", "long", "static List<String>"])),
    };
    let (parameters, throws) = (components(dice, true), dice.maybe(20, " throws Exception"));
    format!("\n{}{head}({parameters}){throws} {{\nthrow new Error();\n}}\n", written_out(dice, &annotations))
}

pub fn method(dice: &mut Dice, name: &str, modifiers: &[&str], annotations: &[Annotation]) -> String {
    let annotations = dice.annotations(annotations);
    let mut body = String::new();
    for index in 0..dice.pick(&[0, 1, 2, 3, 4]) {
        let statement = dice.pick(STATEMENTS).replace("N =", &format!("{index} ="));
        // Below Java 10, `val` needs types.
        if dice.setup.release >= 10 || !statement.contains("lombok.val") {
            body += &format!("{statement}{}\n", dice.comment());
        }
    }
    let [first, second] = [40, 20].map(|percent| dice.maybe(percent, "@lombok.NonNull "));
    let array = dice.pick(&["int[] second", "final int second[]", "int... second"]);
    let head = format!("{}void {name}({first}String first, {second}{array})", dice.pick(modifiers));
    format!("\n{}{head} {{\n{body}}}\n", written_out(dice, &annotations))
}

/// Annotations as they stand before a declaration: on its line, or on their own.
pub fn written_out(dice: &mut Dice, annotations: &[String]) -> String {
    let ends_line = dice.chance(60);
    let mut separator = || if ends_line { dice.comment() + "\n" } else { " ".to_owned() };
    annotations.iter().map(|annotation| format!("{annotation}{}", separator())).collect()
}
