//! Has a record print what Lombok's `toString` printed. `records` leaves that method in for it.

use super::definition::{Definition, Doc, Guarantee};
use super::state::Tidy;
use crate::config::Rule;
use crate::handlers::to_string;

pub const RULE: Definition = Definition {
    rule: Rule::KeepToString,
    guarantee: Guarantee::Changes("Nothing by itself: it takes one change out of `records`"),
    doc: Doc {
        result: "Lombok's `toString` in a record",
        example: r#"
 public record Money(long amount) {
+    @Override
+    public String toString() {
+        return "Money(amount=" + amount + ")";
+    }
 }"#,
        details: "Without it, a record prints `Money[amount=1]`. It works only together with `records`.",
        holds_back: &[],
    },
    untyped: None,
    explains: None,
    apply,
};

fn apply(tidy: &mut Tidy) {
    for (method, printout) in &tidy.blueprints.printouts {
        if tidy.tidied.records.contains(&method.class) {
            // The getters are gone, and each value is that of a component.
            let body = to_string::body(printout, |member| member.name.as_str().into());
            tidy.context.changes.set_statements(*method, body);
            tidy.count();
        }
    }
}
