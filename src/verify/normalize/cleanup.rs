//! `@Cleanup` writes `if (Collections.singletonList(x).get(0) != null) x.close();` where we test `x` itself.

use crate::verify::listing::{Classes, Line};

const DETOUR: [&str; 3] = [
    "invokestatic java.util.Collections#singletonList(java.lang.Object): java.util.List",
    "iconst0",
    "invokeinterface java.util.List#get(int): java.lang.Object",
];

pub fn test_null_directly(classes: &mut Classes) {
    for member in classes.values_mut().flat_map(|class| &mut class.members) {
        let code = &mut member.listing.code;
        let mut index = 0;
        while index < code.len() {
            if starts_with_detour(&code[index..]) {
                code.drain(index + 1..=index + DETOUR.len());
            }
            index += 1;
        }
    }
}

fn starts_with_detour(code: &[Line]) -> bool {
    let [load, wrap, zero, get, test, reload, ..] = code else { return false };
    [&wrap.text, &zero.text, &get.text] == DETOUR
        && load.text.starts_with("aload")
        && test.text == "ifnull"
        && reload.text == load.text
}
