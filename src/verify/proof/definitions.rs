//! The JDK's methods that count by what their documentation says they do.

use std::sync::LazyLock;

use super::assumption::Assumption;
use crate::verify::listing::Listing;

pub const REQUIRE_NON_NULL: &str =
    "java.util.Objects#requireNonNull(java.lang.Object, java.lang.String): java.lang.Object";
/// No class has these methods. They give what Lombok adds to a hash for a value of the type that follows.
pub const LOMBOKS_HASH: &str = "java.<lombok>#hash";

pub struct Definition {
    reference: String,
    pub listing: Listing,
    /// The code is the method's only if this holds.
    pub assumption: Option<Assumption>,
}

pub fn definition_of(reference: &str) -> Option<&'static Definition> {
    static ALL: LazyLock<Vec<Definition>> = LazyLock::new(all);
    ALL.iter().find(|definition| definition.reference == reference)
}

fn all() -> Vec<Definition> {
    let define = |reference: &str, code: &str| Definition {
        reference: reference.to_owned(),
        listing: Listing::assemble(code.split("; ")),
        assumption: None,
    };
    let lomboks = |ty: &str, code: &str| define(&format!("{LOMBOKS_HASH}({ty}): int"), code);
    let folded = "dup2; bipush 32; lushr; lxor; l2i; ireturn";
    let of_long = format!("lload0; {folded}");
    let of_double = format!("dload0; invokestatic java.lang.Double#doubleToLongBits(double): long; {folded}");
    let of_float = "fload0; invokestatic java.lang.Float#floatToIntBits(float): int; ireturn";
    let equals = define(
        "java.util.Objects#equals(java.lang.Object, java.lang.Object): boolean",
        "aload0; ifnonnull L2; aload1; ifnonnull L1; iconst1; ireturn; L1:; iconst0; ireturn; \
         L2:; aload0; aload1; invokevirtual java.lang.Object#equals(java.lang.Object): boolean; ireturn",
    );
    vec![
        // The real one asks no value whether it equals itself.
        Definition { assumption: Some(Assumption::ValueEqualsItself), ..equals },
        define(
            REQUIRE_NON_NULL,
            "aload0; ifnonnull L1; new java.lang.NullPointerException; dup; aload1; \
             invokespecial java.lang.NullPointerException#<init>(java.lang.String): void; athrow; L1:; aload0; areturn",
        ),
        define("java.lang.Long#hashCode(long): int", &of_long),
        define("java.lang.Double#hashCode(double): int", &of_double),
        define("java.lang.Float#hashCode(float): int", of_float),
        lomboks("long", &of_long),
        lomboks("double", &of_double),
        lomboks("float", of_float),
        lomboks("boolean", "iload0; ifeq L1; bipush 79; ireturn; L1:; bipush 97; ireturn"),
        lomboks(
            "java.lang.Object",
            "aload0; ifnonnull L1; bipush 43; ireturn; L1:; aload0; invokevirtual java.lang.Object#hashCode(): int; ireturn",
        ),
    ]
}
