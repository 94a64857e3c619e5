//! The type annotations that a generated signature takes over from a field, as in `List<@Valid Item>`.
//!
//! An older Lombok writes them into the class file as if they stood on a field, so reflection doesn't find them there.
//! Copying them would make a validator check the value twice.

use super::context::Context;
use crate::java::model::code::Piece;
use crate::java::model::{Code, TypeRef};
use crate::lombok::Quirk;

/// Gives the type for a signature, without its annotations if Lombok has the quirk of losing them.
pub fn unless_lost(context: &Context, ty: &TypeRef, quirk: Quirk) -> TypeRef {
    if !ty.code.has_source() || !context.has(quirk) {
        return ty.clone();
    }
    let mut code = Code::new();
    let mut follows_annotation = false;
    for piece in ty.code.pieces() {
        match piece {
            Piece::Copied(_) => {}
            Piece::Text(text) if follows_annotation => {
                let text = text.trim_start();
                if text.starts_with('[') {
                    code.remove_suffix(" ");
                }
                code += text;
            }
            _ => code += piece,
        }
        follows_annotation = matches!(piece, Piece::Copied(_));
    }
    ty.clone().with_code(code)
}
