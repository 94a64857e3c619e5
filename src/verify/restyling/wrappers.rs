//! The code around written statements: the `catch` of `@SneakyThrows`, and the `finally` of `@Cleanup`.

use std::collections::BTreeSet;

use crate::config::StaticMethod;
use crate::verify::listing::{Classes, Line, Listing};
use crate::verify::normalize::{HELPER_DESCRIPTOR, OWN_HELPER};

const TEST_ANNOTATIONS: [&str; 2] = ["@org.junit.", "@org.testng."];
/// The next instruction runs after these only if something jumps to it.
const ENDINGS: [&str; 8] = ["goto", "athrow", "return", "areturn", "ireturn", "lreturn", "freturn", "dreturn"];

/// Gives calls to the team's helper the name under which they count as Lombok's. Counts the methods that gain one.
pub fn call_lombok_instead(helper: &StaticMethod, before: &mut Classes, after: &mut Classes) -> usize {
    let reference = format!(" {}#{}(java.lang.Throwable): ", helper.class, helper.name);
    let [old, new] = [before, after].map(|classes| {
        let mut count = 0_usize;
        for member in classes.values_mut().flat_map(|class| &mut class.members) {
            let mut has_call = false;
            for line in &mut member.listing.code {
                let Some((start, rest)) = line.text.split_once(&reference) else { continue };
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

/// Takes each handler that only throws again out of both sides. Tells whether the original had more of them.
pub fn remove(before: &mut Listing, after: &mut Listing) -> bool {
    if remove_rethrowing(before) <= remove_rethrowing(after) {
        return false;
    }
    if after.facts.iter().any(|fact| TEST_ANNOTATIONS.iter().any(|package| fact.text.starts_with(package))) {
        let is_new = |fact: &Line| before.facts.iter().all(|old| old.text != fact.text);
        after.facts.retain(|fact| !(fact.text.starts_with("throws ") && is_new(fact)));
    }
    straighten(before);
    straighten(after);
    true
}

fn remove_rethrowing(listing: &mut Listing) -> usize {
    let mut count = 0;
    while let Some(start) = listing.facts.iter().filter_map(|fact| rethrowing_handler(listing, fact)).next() {
        let code = &listing.code;
        let position = |offset: u32| code.partition_point(|line| line.offset < offset);
        listing.facts.retain(|fact| !(fact.text.starts_with("catch ") && position(fact.targets[2]) == start));
        listing.code.drain(start..start + 3);
        count += 1;
    }
    count
}

/// Gives the place of the handler's first instruction.
fn rethrowing_handler(listing: &Listing, fact: &Line) -> Option<usize> {
    let start = listing.position(*fact.targets.get(2).filter(|_| fact.text.starts_with("catch "))?);
    let [store, load, throw, ..] = listing.code.get(start..)? else { return None };
    let slot = store.text.strip_prefix("astore")?;
    (load.text.strip_prefix("aload") == Some(slot) && throw.text == "athrow").then_some(start)
}

/// javac joins jumps in other ways at the end of a `try`. This leads each jump to its last target, and drops those
/// that go nowhere or that nothing reaches, and the ranges that hold no instruction any more.
fn straighten(listing: &mut Listing) {
    for index in 0..listing.code.len() {
        let Some(&first) = listing.code[index].targets.first() else { continue };
        let next = |offset: &u32| {
            let jump = listing.code.get(listing.position(*offset)).filter(|line| line.text == "goto")?;
            jump.targets.first().copied()
        };
        let last = std::iter::successors(Some(first), next).take(listing.code.len()).last();
        listing.code[index].targets[0] = last.unwrap_or(first);
    }
    let jumps = listing.code.iter().flat_map(|line| &line.targets);
    let handlers = listing.facts.iter().filter_map(|fact| fact.targets.get(2));
    let reached: BTreeSet<usize> = jumps.chain(handlers).map(|&offset| listing.position(offset)).collect();
    for index in (0..listing.code.len()).rev() {
        let Line { text, targets, .. } = &listing.code[index];
        if text != "goto" {
            continue;
        }
        let is_dead =
            index > 0 && ENDINGS.contains(&listing.code[index - 1].text.as_str()) && !reached.contains(&index);
        if is_dead || listing.position(targets[0]) == index + 1 {
            listing.code.remove(index);
        }
    }
    join_ranges(listing);
}

/// A handler that lay between them has parted the ranges of an outer one.
fn join_ranges(listing: &mut Listing) {
    let code = &listing.code;
    let position = |offset: u32| code.partition_point(|line| line.offset < offset);
    listing.facts.retain(|fact| fact.targets.len() != 3 || position(fact.targets[0]) < position(fact.targets[1]));
    listing.facts.dedup_by(|next, previous| {
        let continues = next.targets.len() == 3
            && next.text == previous.text
            && position(next.targets[0]) == position(previous.targets[1])
            && position(next.targets[2]) == position(previous.targets[2]);
        if continues {
            previous.targets[1] = next.targets[1];
        }
        continues
    });
}

/// javac writes much other code for a resource, so this compares what the two sides use, and not how.
pub fn differ_in_closing(before: &Listing, after: &Listing) -> bool {
    let suppresses = |line: &&Line| line.text.contains("java.lang.Throwable#addSuppressed(");
    let used = |listing: &Listing| -> BTreeSet<String> {
        let code = listing.code.iter().filter(|line| !suppresses(line) && !line.text.contains("#close()"));
        code.filter(|line| line.text.contains(['#', '"'])).map(|line| line.text.clone()).collect()
    };
    let declaration = |listing: &Listing| -> Vec<String> {
        listing.facts.iter().filter(|fact| fact.targets.is_empty()).map(|fact| fact.text.clone()).collect()
    };
    after.code.iter().filter(suppresses).count() > before.code.iter().filter(suppresses).count()
        && before.facts.iter().any(|fact| fact.text.starts_with("catch anything"))
        && used(before) == used(after)
        && declaration(before) == declaration(after)
}
