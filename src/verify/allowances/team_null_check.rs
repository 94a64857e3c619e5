//! `--null-check` puts a call of the team's method in the place of each of Lombok's checks. That method decides what
//! is thrown. So both are replaced by one made-up call here, and the proof compares where that stands and what it gets.

use std::ops::Range;

use super::team_thrower::is_named;
use crate::config::NullCheck;
use crate::java;
use crate::verify::listing::{Line, Listing};
use crate::verify::proof::{Access, Body, Constant, Instruction, REQUIRE_NON_NULL};

const STAND_IN: &str = "invokestatic java.<lombok>#checkNull(java.lang.Object): void";
const GUAVAS: &str =
    "com.google.common.base.Preconditions#checkNotNull(java.lang.Object, java.lang.Object): java.lang.Object";
const COMPLAINTS: [&str; 2] = [" is marked non-null but is null", " is marked @NonNull but is null"];
/// `@Singular` and the old Lomboks word theirs as a person might.
const PLAIN_COMPLAINTS: [&str; 3] = [" cannot be null", " is null", ""];
const EXCEPTIONS: [&str; 2] = ["java.lang.NullPointerException", "java.lang.IllegalArgumentException"];

struct LomboksCheck {
    instructions: Range<usize>,
    /// This is the code that pushes the variable.
    value: Vec<String>,
    variable: String,
    /// This has its quotes.
    message: String,
}

/// Tells whether it has found any pair. `is_of_lombok` says whether Lombok may have had a hand in the method.
pub fn replace_pairs(own: &NullCheck, before: &mut Listing, after: &mut Listing, is_of_lombok: bool) -> bool {
    let (mut pairs, mut from) = (Vec::new(), 0);
    for check in lomboks_checks(before, is_of_lombok) {
        let Some(call) = arguments(own, &check).and_then(|code| find_call(own, &code, after, from)) else { continue };
        from = call.end;
        pairs.push((check, call));
    }
    for (check, call) in pairs.iter().rev() {
        for (listing, range) in [(&mut *before, &check.instructions), (&mut *after, call)] {
            let offset = listing.code[range.start].offset;
            let texts = check.value.iter().cloned().chain([STAND_IN.to_owned()]);
            listing.code.splice(range.clone(), texts.map(|text| Line { text, offset, targets: Vec::new() }));
        }
    }
    !pairs.is_empty()
}

fn lomboks_checks(listing: &Listing, is_of_lombok: bool) -> Vec<LomboksCheck> {
    use Instruction::{Branch, Constant as Push, Load, Member, New, Shuffle, Throw};
    let Ok(Body { code, .. }) = Body::of(listing) else { return Vec::new() };
    let check_at = |start: usize| {
        let value = match code[start..] {
            [Load { slot: 0, .. }, Member(Access::GetField, _), ..] => start..start + 2,
            [Load { .. }, ..] => start..start + 1,
            _ => return None,
        };
        let (message, end) = match code[value.end..] {
            [
                Branch { target, .. },
                New(class),
                Shuffle { .. },
                Push(Constant::String(text)),
                Member(..),
                Throw,
                ..,
            ] if EXCEPTIONS.contains(&class)
                && target == value.end + 6
                && listing.code[value.end].text == "ifnonnull" =>
            {
                (text, target)
            }
            [Push(Constant::String(text)), Member(_, method), Shuffle { takes: 1, gives: [] }, ..]
                if [REQUIRE_NON_NULL, GUAVAS].contains(&method.text) =>
            {
                (text, value.end + 3)
            }
            _ => return None,
        };
        let plain = if is_of_lombok { &PLAIN_COMPLAINTS[..] } else { &[] };
        let variable = COMPLAINTS.iter().chain(plain).find_map(|it| message.trim_matches('"').strip_suffix(it))?;
        listing.excerpt(start..end)?;
        let value = listing.excerpt(value)?;
        Some(LomboksCheck {
            instructions: start..end,
            value,
            variable: variable.to_owned(),
            message: message.to_owned(),
        })
    };
    (0..code.len()).filter_map(check_at).collect()
}

/// Gives the code that javac writes for the call's arguments, as an [excerpt](Listing::excerpt) has it.
/// Gives `None` if one of them is neither the variable, nor its test for `null`, nor a plain string.
fn arguments(own: &NullCheck, check: &LomboksCheck) -> Option<Vec<String>> {
    let java = own.arguments.replace("{name}", &check.variable).replace("{message}", &check.message);
    let mut code = Vec::new();
    for argument in java::lexeme_texts(&java).split(|lexeme| *lexeme == ",") {
        match argument {
            [literal] if literal.starts_with('"') && !literal.contains('\\') => code.push(format!("ldc {literal}")),
            [name] if *name == check.variable => code.extend(check.value.clone()),
            [name, test @ ..] if *name == check.variable && test.concat() == "!=null" => {
                code.extend(check.value.clone());
                code.extend(["ifnull +3", "iconst1", "goto +2", "iconst0"].map(String::from));
            }
            _ => return None,
        }
    }
    Some(code)
}

fn find_call(own: &NullCheck, arguments: &[String], listing: &Listing, from: usize) -> Option<Range<usize>> {
    let code = Body::of(listing).ok()?.code;
    let text = |position: usize| listing.code.get(position).map_or("", |line| line.text.as_str());
    (from..code.len()).find_map(|start| {
        let mut call = start + arguments.len();
        // The method may take further values for its message.
        if text(call) == "iconst0" && text(call + 1).starts_with("anewarray ") {
            call += 2;
        }
        let Instruction::Member(Access::InvokeStatic, method) = code.get(call)? else { return None };
        let is_own = method.name == own.method.name && is_named(method.owner, &own.method);
        let end = call + 1 + usize::from(method.ty != "void");
        let is_statement = method.ty == "void" || text(call + 1) == "pop";
        (is_own && is_statement && listing.excerpt(start..end)?.starts_with(arguments)).then_some(start..end)
    })
}
