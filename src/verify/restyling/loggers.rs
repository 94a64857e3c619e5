//! `unused-loggers` drops a private field that is only ever set, together with the call that sets it.

use noak::AccessFlags;

use super::operands::start_of;
use crate::verify::hierarchy::{Hierarchy, Serializable};
use crate::verify::listing::{Class, Classes, Member};

const STATIC_INITIALIZER: &str = "<clinit>";

/// Takes such loggers out of the original, and counts them. A use that is left shows as a difference.
pub fn remove_dropped(before: &mut Classes, after: &mut Classes, hierarchy: &mut Hierarchy) -> usize {
    let mut count = 0;
    for class in before.values_mut() {
        let Some(result) = after.get_mut(&class.name) else { continue };
        let is_dropped = |field: &&Member| {
            !field.is_method()
                && field.flags.contains(AccessFlags::PRIVATE | AccessFlags::FINAL)
                && field.signature().to_lowercase().contains("log")
                && result.members.iter().all(|member| member.name != field.name)
        };
        let dropped = class.members.iter().filter(is_dropped);
        let dropped: Vec<(String, bool)> =
            dropped.map(|field| (field.signature(), field.flags.contains(AccessFlags::STATIC))).collect();
        for (signature, is_static) in dropped {
            if is_static || !matches!(hierarchy.serializable(class), Serializable::Yes) {
                remove(class, &signature);
                count += 1;
                // The serialized form is compared as javac wrote it, with the initializer.
                for side in [&mut *class, &mut *result] {
                    side.members.retain(|member| member.name != STATIC_INITIALIZER || member.listing.code.len() > 1);
                }
            }
        }
    }
    count
}

fn remove(class: &mut Class, field: &str) {
    class.members.retain(|member| member.signature() != field);
    let stores = ["putstatic", "putfield"].map(|store| format!("{store} {}#{field}", class.name));
    for member in class.members.iter_mut().filter(|member| member.name.starts_with('<')) {
        let code = &mut member.listing.code;
        let Some(store) = code.iter().position(|line| stores.contains(&line.text)) else { continue };
        let receivers = usize::from(code[store].text == stores[1]);
        if let Some(start) = store.checked_sub(1).and_then(|value| start_of(code, value)?.checked_sub(receivers)) {
            code.drain(start..=store);
        }
    }
}
