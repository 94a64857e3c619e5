//! `bare-accessors` copies no Javadoc from a field to its accessors and builders, and moves none.
//!
//! ```text
//! /** In cents. */                /** In cents. */
//! @Getter long price;             long price;
//!
//!                                 public long getPrice() { ... }
//! ```

use super::state::Tidy;
use crate::config::Rule;
use crate::java::model::{MemberId, MethodId};

pub fn apply(tidy: &mut Tidy) {
    let blueprints = tidy.blueprints;
    let is_helper = |method: MethodId| blueprints.sneaky_helpers.iter().any(|helper| helper.method == method);
    for class in tidy.context.changes.ids() {
        for member in Vec::from_iter(tidy.context.changes.members(class)) {
            match member {
                MemberId::Field(field) => tidy.context.changes.restore_doc(field),
                MemberId::Method(id) if !tidy.context[id].doc.is_empty() && !is_helper(id) && !tidy.omits(id) => {
                    tidy.context.changes.remove_doc(id);
                    tidy.count(Rule::BareAccessors);
                }
                _ => {}
            }
        }
    }
}
