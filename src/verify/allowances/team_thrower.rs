//! `--sneaky-throw` has a method of the team's do what Lombok's `sneakyThrow` does.

use std::collections::{BTreeSet, HashMap};

use noak::AccessFlags;

use crate::config::StaticMethod;
use crate::verify::listing::{Class, Classes, Listing, Member};
use crate::verify::normalize::{HELPER_DESCRIPTOR, OWN_HELPER};
use crate::verify::proof::{self, Assumptions, Body, MemberRef, Premises};

const PARAMETERS: &str = "(java.lang.Throwable): ";

/// Tells whether the method is proved to throw its argument. Gives `None` if its class is not among these.
pub fn rethrows(method: &StaticMethod, result: &Classes) -> Option<bool> {
    let class = result.values().find(|class| is_named(&class.name, method))?;
    let is_it = |member: &&Member| member.name == method.name && member.descriptor.starts_with(PARAMETERS);
    let member = class.members.iter().find(is_it)?;
    let is_static = |member: &&Member| member.flags.contains(AccessFlags::STATIC);
    let siblings = class.members.iter().filter(is_static).map(|it| (class.reference(it), it.listing.clone()));
    let (helpers, reference) = (&HashMap::from_iter(siblings), class.reference(member));
    let expected = Listing::assemble(["aload0", "athrow"]);
    let premises = Premises {
        method: MemberRef::parse(&reference)?,
        is_static: true,
        helpers,
        inert_classes: &BTreeSet::new(),
        may_assume: Assumptions::new(),
        may_suppress: false,
    };
    let proof = Body::of(&expected).and_then(|it| proof::prove_for_non_null(it, Body::of(&member.listing)?, &premises));
    Some(proof.is_ok())
}

pub(super) fn is_named(class: &str, method: &StaticMethod) -> bool {
    class.len() == method.class.len() && class.replace('$', ".") == method.class
}

/// Takes the class that `--create-missing` has written out of the result, and tells whether there was one.
pub fn remove_new_class(method: &StaticMethod, before: &Classes, after: &mut Classes) -> bool {
    let has_nothing_else = |class: &Class| {
        class.members.len() == 2 && class.members.iter().all(|it| it.name == method.name || it.name == "<init>")
    };
    !before.contains_key(&method.class)
        && after.get(&method.class).is_some_and(has_nothing_else)
        && after.remove(&method.class).is_some()
}

/// Gives calls to the team's method the name under which they count as Lombok's. Counts the methods that gain one.
pub fn call_lombok_instead(helper: &StaticMethod, before: &mut Classes, after: &mut Classes) -> usize {
    let member = format!("#{}{PARAMETERS}", helper.name);
    let [old, new] = [before, after].map(|classes| {
        let mut count = 0_usize;
        for method in classes.values_mut().flat_map(|class| &mut class.members) {
            let mut has_call = false;
            for line in &mut method.listing.code {
                let Some((head, rest)) = line.text.split_once(&member) else { continue };
                let Some((start, _)) = head.rsplit_once(' ').filter(|(_, class)| is_named(class, helper)) else {
                    continue;
                };
                let after_result = rest.trim_start_matches(|it: char| it.is_alphanumeric() || ".$_".contains(it));
                line.text = format!("{start} {OWN_HELPER}{HELPER_DESCRIPTOR}{after_result}");
                has_call = true;
            }
            count += usize::from(has_call);
        }
        count
    });
    new.saturating_sub(old)
}
