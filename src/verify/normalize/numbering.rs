//! javac numbers lambdas, local and anonymous classes and access bridges as it meets them, so moving a member changes
//! their names. Each is known here by its role instead: where it is first used.
//!
//! The result's names are then replaced one to one by those of the original. A wrong pairing can therefore show a
//! difference that is none, but it cannot hide one.

use std::collections::{BTreeMap, HashMap, VecDeque};

use super::renames::Renames;
use crate::verify::listing::{self, Class, Classes, Listing, Member};

pub fn renumber(before: &Classes, after: &mut Classes) {
    let originals: HashMap<String, String> = roles(before).into_iter().map(|(name, role)| (role, name)).collect();
    let mut renames = HashMap::new();
    for (name, role) in roles(after) {
        // The prime keeps a name without a counterpart from colliding with one that the original uses.
        let original = originals.get(&role).cloned().unwrap_or_else(|| format!("{name}'"));
        if original != name {
            renames.insert(name, original);
        }
    }
    Renames(renames).apply_in_nests(after);
}

pub fn is_numbered(class_name: &str) -> bool {
    class_name.split('$').skip(1).any(|part| part.starts_with(|c: char| c.is_ascii_digit()))
}

fn is_numbered_class(class: &Class) -> bool {
    is_numbered(&class.name) && class.declaration.facts.iter().any(|fact| fact.text.starts_with("nested "))
}

fn is_numbered_method(member: &Member) -> bool {
    member.is_access_bridge() || member.is_synthetic() && member.name.starts_with("lambda$")
}

fn without_numbers(text: &str) -> String {
    text.split('$').map(|part| part.trim_start_matches(|c: char| c.is_ascii_digit())).collect::<Vec<_>>().join("$")
}

/// A serializable lambda is called `lambda$method$hash$1`, where the hash is in hexadecimal.
fn without_hash(name: &str) -> &str {
    let is_hash = |part: &str| part.chars().all(|c| c.is_ascii_hexdigit());
    match name.rsplitn(3, '$').collect::<Vec<_>>()[..] {
        [_, hash, start] if start.contains("#lambda$") && is_hash(hash) => start,
        _ => name,
    }
}

/// The listings that belong to a class or a lambda, each with a title that holds no number.
type Parts<'a> = Vec<(String, &'a Listing)>;

/// The role of each numbered class and of each numbered `Class#method`.
fn roles(classes: &Classes) -> HashMap<String, String> {
    let mut search = RoleSearch::default();
    for class in classes.values() {
        // The deserializer uses lambdas in the order of their names, which says nothing of their roles.
        let members = class.members.iter().filter(|member| !member.is_lambda_deserializer());
        let (numbered, named): (Vec<_>, Vec<_>) = members.partition(|member| is_numbered_method(member));
        for method in numbered {
            let parts = search.unseen.entry(format!("{}#{}", class.name, method.name)).or_default();
            parts.push((String::new(), &method.listing));
        }
        let mut parts = vec![(String::new(), &class.declaration)];
        parts.extend(named.into_iter().map(|member| (without_numbers(&member.signature()), &member.listing)));
        parts.sort_by(|a, b| a.0.cmp(&b.0));
        if is_numbered_class(class) {
            search.unseen.insert(class.name.clone(), parts);
        } else {
            search.enqueue(&class.name, parts);
        }
    }
    search.follow_uses();
    // What nothing uses, such as a local class that is only declared, is known by its declaration. Lombok's
    // annotations are no part of that, since they go.
    while let Some((name, parts)) = search.unseen.first_key_value() {
        let facts = parts.iter().take(1).flat_map(|(_, listing)| &listing.facts);
        let lasting = facts.filter(|fact| !fact.text.starts_with("@lombok."));
        let declaration: String = lasting.map(|fact| without_numbers(&fact.text)).collect();
        search.discover(&name.clone(), &declaration);
        search.follow_uses();
    }
    search.roles
}

#[derive(Default)]
struct RoleSearch<'a> {
    unseen: BTreeMap<String, Parts<'a>>,
    queue: VecDeque<(String, &'a Listing)>,
    /// How many things of one kind each user has brought up so far.
    counts: HashMap<String, usize>,
    roles: HashMap<String, String>,
}

impl<'a> RoleSearch<'a> {
    fn enqueue(&mut self, role: &str, parts: Parts<'a>) {
        self.queue.extend(parts.into_iter().map(|(title, listing)| (format!("{role} {title}"), listing)));
    }

    fn follow_uses(&mut self) {
        while let Some((user, listing)) = self.queue.pop_front() {
            let lines = listing.lines().filter(|line| line.text.contains('$'));
            for name in lines.flat_map(|line| listing::names(&line.text)) {
                if let Some((class, _)) = name.split_once('#') {
                    self.discover(class, &user);
                }
                self.discover(name, &user);
            }
        }
    }

    fn discover(&mut self, name: &str, user: &str) {
        let Some(parts) = self.unseen.remove(name) else { return };
        let kind = format!("{user} {}", without_numbers(without_hash(name)));
        let count = self.counts.entry(kind.clone()).or_default();
        *count += 1;
        let role = format!("{kind} {count}");
        self.enqueue(&role, parts);
        self.roles.insert(name.to_owned(), role);
    }
}
