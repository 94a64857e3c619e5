//! Leaves out an empty constructor that javac would supply.
//!
//! ```text
//! public class Order {            public class Order {
//!     public Order() {            }
//!     }
//! }
//! ```

use crate::java::model::{Body, Changes, ClassId, ClassKind, Flags, MemberId, Method, MethodId, Nesting};
use crate::rules::state::{LaterPass, Tidy};

pub fn apply(tidy: &mut Tidy) {
    if tidy.later == LaterPass::Templates {
        return;
    }
    let changes = &mut tidy.context.changes;
    for class in changes.ids() {
        let Some(index) = changes[class].methods.position(Method::CONSTRUCTOR) else { continue };
        let member = MemberId::Method(MethodId { class, index });
        let is_needed = changes[class].constructors().count() > 1
            || !is_default(changes, class, &changes[class].methods[index])
            // Lombok gives a class without any constructor one of its own.
            || changes.outwards(class).take(2).any(|class| changes.keeps_any_in(class))
            || changes.last_members(class).contains(&member);
        if !is_needed {
            changes.omit(member);
        }
    }
}

fn is_default(changes: &Changes, class: ClassId, constructor: &Method) -> bool {
    let is_in_interface = changes[class].nesting == Nesting::Member
        && changes[class].parent.is_some_and(|parent| changes[parent].is_interface());
    let access = match changes[class].kind {
        ClassKind::Enum => Flags::empty(),
        ClassKind::Class if is_in_interface => Flags::PUBLIC,
        ClassKind::Class => changes[class].modifiers.flags & Flags::ACCESS,
        _ => return false,
    };
    constructor.site.is_none()
        && constructor.parameters.is_empty()
        && constructor.modifiers.flags == access
        && constructor.modifiers.annotations.is_empty()
        && constructor.body.as_deref().is_some_and(Body::is_empty)
}
