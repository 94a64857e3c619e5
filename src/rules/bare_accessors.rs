//! Copies no Javadoc from a field, and moves none.

use super::definition::{Definition, Doc, Guarantee};
use super::state::Tidy;
use crate::config::Rule;
use crate::java::model::{MemberId, MethodId};

pub const RULE: Definition = Definition {
    rule: Rule::BareAccessors,
    guarantee: Guarantee::Changes("Accessors have no Javadoc"),
    doc: Doc {
        result: "No copies of a field's Javadoc",
        example: "
 /** In cents. */
-@Getter long price;
+long price;
+
+public long getPrice() {
+    return price;
+}",
        details: "A field's Javadoc stays whole on the field, and no accessor or builder gets a copy.",
        holds_back: &[],
    },
    untyped: None,
    explains: None,
    apply,
};

fn apply(tidy: &mut Tidy) {
    let blueprints = tidy.blueprints;
    let is_helper = |method: MethodId| blueprints.sneaky_helpers.iter().any(|helper| helper.method == method);
    for class in tidy.context.changes.ids() {
        for member in Vec::from_iter(tidy.context.changes.members(class)) {
            match member {
                MemberId::Field(field) => tidy.context.changes.restore_doc(field),
                MemberId::Method(id) if !tidy.context[id].doc.is_empty() && !is_helper(id) && !tidy.omits(id) => {
                    tidy.context.changes.remove_doc(id);
                    tidy.count();
                }
                _ => {}
            }
        }
    }
}
