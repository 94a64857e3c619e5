//! A private method that only the result has counts by its code, wherever it is called.

use std::collections::{BTreeSet, HashMap};

use noak::AccessFlags;

use crate::verify::hierarchy::Hierarchy;
use crate::verify::listing::{self, Class, Classes, Listing, Member};
use crate::verify::proof::{Access, Body, Instruction};

/// Serialization calls a private method of one of these names.
const HOOKS: [&str; 5] = ["readObject", "readObjectNoData", "readResolve", "writeObject", "writeReplace"];

#[derive(Default)]
pub struct Helpers {
    /// The keys are references.
    pub methods: HashMap<String, Listing>,
    /// These have a helper, and it makes no difference when they are initialized.
    pub inert_classes: BTreeSet<String>,
}

impl Helpers {
    /// Takes them out of the result. Each caller then differs from the original, and has to be proved.
    pub fn take(before: &Classes, after: &mut Classes, hierarchy: &mut Hierarchy) -> Helpers {
        let mut helpers = Helpers::default();
        for (result, original) in after.values().filter_map(|class| Some((class, before.get(&class.name)?))) {
            for member in result.members_missing_in(original).filter(|member| may_be_helper(member)) {
                let reference = result.reference(member);
                // The original may call an inherited method by the same reference.
                if listing::nest_uses(after, &reference) && !listing::nest_uses(before, &reference) {
                    helpers.methods.insert(reference, member.listing.clone());
                    helpers.inert_classes.extend(is_inert(result, after, hierarchy).then(|| result.name.clone()));
                }
            }
        }
        for class in after.values_mut().filter(|_| !helpers.methods.is_empty()) {
            let name = &class.name;
            class.members.retain(|member| !helpers.methods.contains_key(&format!("{name}#{}", member.signature())));
        }
        helpers
    }
}

fn may_be_helper(member: &Member) -> bool {
    let is_private = member.flags - AccessFlags::STATIC == AccessFlags::PRIVATE;
    let is_annotated = member.listing.facts.iter().any(|it| it.text.starts_with('@') && it.text.ends_with(" visible"));
    member.is_method()
        && (is_private || member.is_access_bridge())
        && !member.name.starts_with('<')
        && !HOOKS.contains(&member.name.as_str())
        && !is_annotated
}

/// Tells whether the class and its supertypes do no more in their static initializers than to store constants.
fn is_inert(class: &Class, result: &Classes, hierarchy: &mut Hierarchy) -> bool {
    let is_inert_itself = |class: &Class| {
        let mut initializers = class.members.iter().filter(|member| member.name == "<clinit>");
        initializers.all(|initializer| only_stores_constants(initializer, &class.name))
    };
    let mut is_inert = is_inert_itself(class);
    let visited =
        hierarchy.visit_supertypes(class, result, |_, supertype| is_inert &= supertype.is_none_or(is_inert_itself));
    visited.is_some() && is_inert
}

fn only_stores_constants(initializer: &Member, class: &str) -> bool {
    let is_harmless = |instruction: &Instruction| match instruction {
        Instruction::Member(Access::GetStatic | Access::PutStatic, field) => field.owner == class,
        Instruction::Member(_, method) => method.boxed_type().is_some() || method.name == "desiredAssertionStatus",
        Instruction::New(_) | Instruction::Throw => false,
        Instruction::Effect(operation) => operation.name.contains("newarray") || operation.name.ends_with("astore"),
        _ => true,
    };
    Body::of(&initializer.listing).is_ok_and(|body| body.code.iter().all(is_harmless))
}
