//! Type declarations, one statement or member to a line and not yet indented.

use super::dice::Dice;
use super::members::{self, Owner};
use super::tables::{
    AROUND_CODE, BUILDER, LOGGERS, ON_BODY, ON_CLASS, ON_TYPE, SUPER_BUILDER, WITHERS, WRITTEN, WRITTEN_IN_BUILDER,
};

#[derive(Clone, Copy, PartialEq)]
enum Place {
    TopLevel,
    Nested,
    InInterface,
    Inner,
    Local,
}

/// The class `Sample` or a type inside it, and the types that it may name.
pub fn top_level(dice: &mut Dice) -> String {
    use Place::{InInterface, Inner, Local, Nested, TopLevel};
    let places = [TopLevel, TopLevel, TopLevel, TopLevel, Nested, Nested, InInterface, Inner, Local, Local];
    let sample = match dice.pick(&places) {
        _ if dice.is_compact => compact_members(dice),
        TopLevel => any_type(dice, "Sample", TopLevel),
        InInterface => {
            let methods = members::method(dice, "work", &["default ", "static "], &ON_BODY[..1]);
            format!("interface Sample {{\n{}{methods}}}\n", any_type(dice, "Part", InInterface))
        }
        Local => format!("class Sample EXTENDS IMPLEMENTS {{\n{}}}\n", in_code(dice)),
        place => {
            let (parameters, clauses) = (dice.maybe(30, "<O>"), dice.maybe(50, " EXTENDS IMPLEMENTS"));
            format!("class Sample{parameters}{clauses} {{\n{}}}\n", any_type(dice, "Part", place))
        }
    };
    let parent = if !sample.contains("extends Parent") {
        ""
    } else if sample.contains("SuperBuilder") {
        "\n@lombok.experimental.SuperBuilder(toBuilder = true)\n@lombok.NoArgsConstructor\nclass Parent<P> {\nP inherited;\n}\n"
    } else {
        "\nclass Parent<P> EXTENDS {}\n"
    };
    format!("{sample}{parent}\n@interface Mark {{}}\n\n@interface Copied {{}}\n")
}

/// Gives the members of a compact source file, whose class has no declaration.
fn compact_members(dice: &mut Dice) -> String {
    let mut text = members::fields(dice, &Owner::default()).1;
    text += &behaviour(dice).replace("FIELD", "id").replace("static { System.gc(); }", "");
    // Lombok reaches a static lock through the name of the class.
    text = text.replace("static void", "void");
    if dice.chance(70) {
        let place = dice.pick(&[Place::Nested, Place::Inner]);
        text += &format!("\n{}", any_type(dice, "Part", place));
    } else {
        text += &format!("\n{}", in_code(dice));
    }
    format!("{text}\n{}void main() {{\nSystem.gc();\n}}\n", dice.maybe(30, "@lombok.SneakyThrows "))
}

/// Gives a member whose code declares a local or an anonymous class.
fn in_code(dice: &mut Dice) -> String {
    let statement = if dice.chance(25) {
        let body = members::fields(dice, &Owner::default()).1 + &behaviour(dice).replace("FIELD", "id");
        format!("Object part = new Object() {{\n{body}}};\n")
    } else {
        // From Java 16 on, a class in code can have static member types too.
        let member = if dice.setup.release >= 16 { dice.pick(&[Place::Inner, Place::Nested]) } else { Place::Inner };
        match dice.pick(&["local", "local", "local", "in local", "in anonymous"]) {
            "local" => any_type(dice, "Part", Place::Local),
            "in local" => format!("class Around {{\n{}}}\n", any_type(dice, "Part", member)),
            _ => format!("Object around = new Object() {{\n{}}};\n", any_type(dice, "Part", member)),
        }
    };
    let is_field_too = statement.starts_with("Object ");
    if is_field_too && dice.chance(40) {
        return statement;
    }
    dice.pick(AROUND_CODE).replace("CODE", &statement)
}

fn any_type(dice: &mut Dice, name: &str, place: Place) -> String {
    let allows_only_classes = matches!(place, Place::Inner | Place::Local) && dice.setup.release < 16;
    if allows_only_classes || dice.chance(if place == Place::Local { 50 } else { 75 }) {
        class(dice, name, place)
    } else if dice.chance(50) && dice.setup.release >= 17 && dice.setup.lombok.is_at_least("1.18.24") {
        record(dice, name)
    } else {
        enumeration(dice, name)
    }
}

fn class(dice: &mut Dice, name: &str, place: Place) -> String {
    let is_static = matches!(place, Place::TopLevel | Place::Nested | Place::InInterface);
    let mut annotations = [dice.annotations(ON_CLASS), dice.annotations(ON_TYPE)].concat();
    let is_value = annotations.iter().any(|text| text.contains("lombok.Value"));
    if is_value || annotations.iter().any(|text| text.contains("AllArgs")) {
        annotations.extend(dice.annotations(WITHERS));
    }
    let has_builder = is_static && dice.chance(45);
    if has_builder {
        let builder = dice.pick(&[BUILDER, BUILDER, SUPER_BUILDER]);
        annotations.extend(dice.annotations(&[builder, (15, "lombok.extern.jackson.Jacksonized", &[])]));
    } else if is_static && dice.chance(8) {
        annotations = dice.annotations(&[(100, "lombok.experimental.UtilityClass", &[]), (50, "lombok.Getter", &[])]);
    }
    if is_static && dice.chance(15) {
        let logger = dice.pick(LOGGERS);
        annotations.extend(dice.annotations(&[logger]));
    }
    dice.shuffle(&mut annotations);

    let parameters = dice.pick(&["", "", "", "<T>", "<T extends Comparable<T>, B>"]);
    let constructs_all = annotations.iter().any(|text| {
        ["AllArgs", "RequiredArgs", "Data", "lombok.Value", "Builder"].iter().any(|word| text.contains(word))
    }) && !annotations.iter().any(|text| text.contains("NoArgs") && !text.contains("force"));
    let owner =
        Owner { is_generic: !parameters.is_empty(), is_value, has_builder, allows_blank_finals: constructs_all };
    let (names, mut body) = members::fields(dice, &owner);
    if dice.chance(8) {
        let tolerate = dice.maybe(50, "@lombok.experimental.Tolerate ");
        let (sneaky, call) = (dice.maybe(30, "@lombok.SneakyThrows "), dice.maybe(30, "super();\n"));
        body +=
            &format!("\n{tolerate}{sneaky}{name}(@lombok.NonNull Thread unusual) {{\n{call}throw new Error();\n}}\n");
    }
    if has_builder && dice.chance(15) && annotations.iter().any(|text| text.contains("lombok.Builder")) {
        let member = dice.pick(WRITTEN_IN_BUILDER);
        body += &format!("\nstatic class {name}Builder{parameters} {{\n{member}}}\n");
    }
    if is_static && !has_builder && dice.chance(20) {
        body += &members::built_by_parameters(dice, name, parameters);
    }
    body += &behaviour(dice);

    let modifiers = [
        dice.maybe(if place == Place::Local { 0 } else { 50 }, "public "),
        dice.pick(&["", "", "", "", "", "final ", "abstract "]),
    ];
    let nested = if place == Place::Nested { "static " } else { "" };
    let parent = if dice.chance(25) { " extends Parent<String>" } else { dice.maybe(60, " EXTENDS") };
    let head = format!("{}{nested}{}class {name}{parameters}{parent} IMPLEMENTS", modifiers[0], modifiers[1]);
    let text = format!("{}{head} {{\n{body}}}\n", members::written_out(dice, &annotations));
    text.replace("FIELD", dice.pick(&[&names[..], &["absent"]].concat()))
}

fn enumeration(dice: &mut Dice, name: &str) -> String {
    let annotations = dice.annotations(ON_TYPE);
    let (_, fields) = members::fields(dice, &Owner::default());
    // With no constants, no constructor has to fit them.
    let constants = dice.pick(&[";", ";", "ONE, TWO;", "ONE {\n};"]);
    let body = behaviour(dice).replace("FIELD", "id");
    format!("{}enum {name} IMPLEMENTS {{\n{constants}\n\n{fields}{body}}}\n", members::written_out(dice, &annotations))
}

fn record(dice: &mut Dice, name: &str) -> String {
    let mut annotations = dice.annotations(WITHERS);
    let has_builder = dice.chance(50);
    if has_builder {
        annotations.extend(dice.annotations(&[BUILDER]));
    }
    let components = members::components(dice, has_builder);
    let mut body = String::new();
    if dice.chance(30) {
        let builder = dice.maybe(if has_builder { 0 } else { 40 }, "@lombok.Builder ");
        body += &format!("{builder}{}public {name} {{\nSystem.gc();\n}}\n", dice.maybe(20, "@lombok.SneakyThrows "));
    }
    if dice.chance(30) {
        body += &members::method(dice, "work", &["", "static "], &ON_BODY[..1]);
    }
    annotations
        .extend(dice.annotations(&[(10, LOGGERS[0].1, &[]), (10, "lombok.experimental.FieldNameConstants", &[])]));
    let parameters = dice.maybe(20, "<T>");
    format!(
        "{}record {name}{parameters}({components}) IMPLEMENTS {{\n{body}}}\n",
        members::written_out(dice, &annotations)
    )
}

fn behaviour(dice: &mut Dice) -> String {
    let mut body = String::new();
    for member in WRITTEN {
        if dice.chance(5) {
            body += &format!("\n{member}\n");
        }
    }
    for name in ["work", "rest"] {
        if dice.chance(25) {
            body += &members::method(dice, name, &["", "", "", "public ", "static "], ON_BODY);
        }
    }
    body
}
