//! A record has an `equals`, a `hashCode` and a `toString` of all its components. They may take the place of Lombok's
//! only if those were of all components too.

use std::collections::{BTreeSet, HashMap};

use super::authorship::Authorship;
use super::objects_hash::lomboks_step;
use crate::verify::listing::{Class, Listing, Member};
use crate::verify::proof::{self, Access, Assumption, Assumptions, Body, Instruction, MemberRef, Premises};

const EQUALS: &str = "equals(java.lang.Object): boolean";
const HASH_CODE: &str = "hashCode(): int";
const TO_STRING: &str = "toString(): java.lang.String";

pub struct Component {
    pub name: String,
    pub ty: String,
    /// This is how instructions refer to its field.
    pub reference: String,
}

pub fn is_one(member: &Member) -> bool {
    [EQUALS, HASH_CODE, TO_STRING].contains(&member.signature().as_str())
}

/// Gives what it takes for the record's own method to replace this one, which reads the fields and not their getters.
pub fn gives_way(
    class: &Class,
    method: &Member,
    record: &Class,
    components: &[Component],
    authorship: Authorship,
) -> Option<Assumptions> {
    let signature = method.signature();
    let own = record.members.iter().find(|member| member.signature() == signature)?;
    // A record compares and prints an array by its identity.
    if !is_implicit(own, &record.name, components) || components.iter().any(|it| it.ty.ends_with("[]")) {
        return None;
    }
    let body = Body::of(&method.listing).ok()?;
    let first_read = |component: &Component| body.members().position(|(_, it)| it.text == component.reference);
    let mut in_order = components.iter().map(|it| Some((first_read(it)?, it))).collect::<Option<Vec<_>>>()?;
    in_order.sort_by_key(|(position, _)| *position);
    let in_order = Vec::from_iter(in_order.into_iter().map(|(_, component)| component));

    let has_form = || signature != TO_STRING || prints_plainly(class, method, &body);
    if !authorship.is_lomboks(&method.listing, has_form) {
        return None;
    }
    let expected = match signature.as_str() {
        EQUALS => equals_of(&class.name, &in_order),
        HASH_CODE => hash_of(&in_order),
        _ => return Some(Assumptions::new()),
    };
    let (expected, reference) = (Listing::assemble(expected.iter().map(String::as_str)), class.reference(method));
    let premises = Premises {
        method: MemberRef::parse(&reference)?,
        is_static: false,
        helpers: &HashMap::new(),
        inert_classes: &BTreeSet::new(),
        may_assume: [Assumption::ValueEqualsItself].into(),
        may_suppress: false,
    };
    Some(proof::prove(body, Body::of(&expected).ok()?, &premises).ok()?.assumptions)
}

/// Lombok's `toString` joins the name of its class and the values of fields, and decides nothing.
fn prints_plainly(class: &Class, method: &Member, body: &Body) -> bool {
    let start = format!("{}(", class.name.rsplit(['.', '$']).next().unwrap_or_default());
    let joins = |instruction: &Instruction| match instruction {
        Instruction::Member(Access::GetField, _) | Instruction::Return(_) => true,
        Instruction::Member(_, it) => {
            it.owner == "java.lang.StringBuilder" || (it.owner, it.name) == ("java.lang.String", "valueOf")
        }
        Instruction::Compute(_) => false,
        other => other.stack_effect().is_some(),
    };
    body.code.iter().all(joins) && method.listing.code.iter().any(|line| line.text.contains(&start))
}

/// Tells whether it is the method that javac writes, in which the JVM is handed all components.
fn is_implicit(method: &Member, record: &str, components: &[Component]) -> bool {
    let names = Vec::from_iter(components.iter().map(|it| it.name.as_str())).join(";");
    let fields = String::from_iter(components.iter().map(|it| format!(", GetField {}", it.reference)));
    let (loads, parameters, result, exit) = match method.name.as_str() {
        "equals" => (&["aload0", "aload1"][..], ", java.lang.Object", "boolean", "ireturn"),
        "hashCode" => (&["aload0"][..], "", "int", "ireturn"),
        _ => (&["aload0"][..], "", "java.lang.String", "areturn"),
    };
    let call = format!(
        "invokedynamic {}({record}{parameters}): {result} [class {record}, \"{names}\"{fields}] by runtime.ObjectMethods#bootstrap",
        method.name
    );
    method.listing.code.iter().map(|line| line.text.as_str()).eq(loads.iter().copied().chain([call.as_str(), exit]))
}

/// Gives code that compares as a record does.
fn equals_of(class: &str, components: &[&Component]) -> Vec<String> {
    let mut code = Vec::from(["aload1", "aload0", "ifacmpeq L1", "aload1"].map(String::from));
    code.extend([format!("instanceof {class}"), "ifeq L2".to_owned()]);
    for Component { ty, reference, .. } in components {
        let read = format!("getfield {reference}");
        code.extend(["aload0", &read, "aload1", &read].map(String::from));
        let test = match ty.as_str() {
            "boolean" | "byte" | "char" | "short" | "int" => "ificmpne L2",
            "long" => "lcmp; ifne L2",
            "float" => "invokestatic java.lang.Float#compare(float, float): int; ifne L2",
            "double" => "invokestatic java.lang.Double#compare(double, double): int; ifne L2",
            _ => "invokestatic java.util.Objects#equals(java.lang.Object, java.lang.Object): boolean; ifeq L2",
        };
        code.extend(test.split("; ").map(String::from));
    }
    code.extend(["L1:", "iconst1", "ireturn", "L2:", "iconst0", "ireturn"].map(String::from));
    code
}

fn hash_of(components: &[&Component]) -> Vec<String> {
    let step = |it: &&Component| lomboks_step(&["aload0".to_owned(), format!("getfield {}", it.reference)], &it.ty);
    ["iconst1".to_owned()].into_iter().chain(components.iter().flat_map(step)).chain(["ireturn".to_owned()]).collect()
}
