//! What each line of a listing's code means.
//!
//! The stack is counted in slots, as the JVM counts it: a `long` or a `double` takes two.

use crate::verify::listing::Line;

const OBJECT: &str = "java.lang.Object";
const INT: &str = "int";
const VOID: &str = "void";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Instruction<'a> {
    Constant(Constant<'a>),
    Load {
        slot: u16,
        is_wide: bool,
    },
    Store {
        slot: u16,
        is_wide: bool,
    },
    Increment {
        slot: u16,
        amount: i32,
    },
    /// It takes so many slots off the stack, and puts back those with these numbers. The deepest is 0.
    Shuffle {
        takes: usize,
        gives: &'static [usize],
    },
    /// The result depends on the operands alone, and nothing else happens.
    Compute(Operation<'a>),
    /// It may throw, or read or change what others can see.
    Effect(Operation<'a>),
    /// It jumps if the test gives `when`.
    Branch {
        test: Test,
        when: bool,
        target: usize,
    },
    Goto(usize),
    Switch {
        default: usize,
        cases: Vec<(&'a str, usize)>,
    },
    InstanceOf(&'a str),
    Cast(&'a str),
    New(&'a str),
    Member(Access, MemberRef<'a>),
    /// This has the type that is returned.
    Return(&'a str),
    Throw,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Constant<'a> {
    Null,
    Int(i32),
    Long(i64),
    /// A floating-point number is never computed with, so its spelling will do.
    Float(&'a str),
    Double(&'a str),
    /// This has its quotes.
    String(&'a str),
    Class(&'a str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    GetField,
    PutField,
    GetStatic,
    PutStatic,
    InvokeStatic,
    InvokeSpecial,
    InvokeVirtual,
    InvokeInterface,
}

/// The ones with a constant take one operand, and the others two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Test {
    IsNull,
    IsZero,
    IsNegative,
    IsPositive,
    Equal,
    Less,
    Greater,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Operation<'a> {
    pub name: &'a str,
    pub operands: Vec<&'a str>,
    pub result: &'a str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MemberRef<'a> {
    /// This is all of it, such as `shop.Order#total(int): long`.
    pub text: &'a str,
    pub owner: &'a str,
    pub name: &'a str,
    parameters: &'a str,
    /// This is the type of a field, or the result of a method.
    pub ty: &'a str,
}

impl<'a> MemberRef<'a> {
    pub fn parse(text: &'a str) -> Option<MemberRef<'a>> {
        let (owner, member) = text.split_once('#')?;
        let (name, parameters, ty) = split_signature(member)?;
        Some(MemberRef { text, owner, name, parameters, ty })
    }

    pub fn parameters(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.parameters.split_terminator(", ")
    }

    pub fn is_method(&self) -> bool {
        self.text.contains('(')
    }

    /// Gives the primitive type if this is the method that javac calls to box it.
    pub fn boxed_type(&self) -> Option<&'a str> {
        let wrapper = match self.parameters {
            "int" => "Integer",
            "char" => "Character",
            other => other,
        };
        let is_wrapper = self.owner.strip_prefix("java.lang.").is_some_and(|name| name.eq_ignore_ascii_case(wrapper));
        (is_wrapper && self.name == "valueOf").then_some(self.parameters)
    }

    pub fn operation(&self, access: Access) -> Operation<'a> {
        let has_receiver = !matches!(access, Access::GetStatic | Access::PutStatic | Access::InvokeStatic);
        let mut operands = Vec::from_iter(has_receiver.then_some(self.owner).into_iter().chain(self.parameters()));
        let is_store = matches!(access, Access::PutField | Access::PutStatic);
        operands.extend(is_store.then_some(self.ty));
        Operation { name: self.text, operands, result: if is_store { VOID } else { self.ty } }
    }
}

/// Gives the name, the parameters and the type of `total(int): long` or of `size: int`.
fn split_signature(signature: &str) -> Option<(&str, &str, &str)> {
    let (head, ty) = signature.split_once(": ")?;
    let (name, parameters) = head.strip_suffix(')').map_or(Some((head, "")), |head| head.split_once('('))?;
    Some((name, parameters, ty))
}

pub fn slots(ty: &str) -> usize {
    match ty {
        VOID => 0,
        "long" | "double" => 2,
        _ => 1,
    }
}

impl Constant<'_> {
    pub fn is_wide(self) -> bool {
        matches!(self, Constant::Long(_) | Constant::Double(_))
    }
}

impl<'a> Instruction<'a> {
    pub const NOTHING: Instruction<'static> = Instruction::Shuffle { takes: 0, gives: &[] };

    /// Decodes the first of the lines. `position` finds the instruction at an offset.
    pub fn decode(lines: &'a [Line], position: &dyn Fn(u32) -> usize) -> Option<Instruction<'a>> {
        let line = lines.first()?;
        let (mnemonic, operand) = line.text.split_once(' ').unwrap_or((&line.text, ""));
        let target = |line: &Line| line.targets.first().map(|&offset| position(offset));
        let member = |access: Access| Some(Instruction::Member(access, MemberRef::parse(operand)?));
        let shuffle = |takes: usize, gives: &'static [usize]| Some(Instruction::Shuffle { takes, gives });
        let effect = |operands: Vec<&'a str>, result: &'a str| {
            Some(Instruction::Effect(Operation { name: &line.text, operands, result }))
        };
        match mnemonic {
            // A case is a part of its switch.
            "nop" | "case" => Some(Instruction::NOTHING),
            "aconstnull" => Some(Instruction::Constant(Constant::Null)),
            "bipush" | "sipush" | "ldc" => constant(operand).map(Instruction::Constant),
            "iinc" | "iincw" => {
                let (slot, amount) = operand.split_once(' ')?;
                Some(Instruction::Increment { slot: slot.parse().ok()?, amount: amount.parse().ok()? })
            }
            "pop" => shuffle(1, &[]),
            "pop2" => shuffle(2, &[]),
            "dup" => shuffle(1, &[0, 0]),
            "dupx1" => shuffle(2, &[1, 0, 1]),
            "dupx2" => shuffle(3, &[2, 0, 1, 2]),
            "dup2" => shuffle(2, &[0, 1, 0, 1]),
            "dup2x1" => shuffle(3, &[1, 2, 0, 1, 2]),
            "dup2x2" => shuffle(4, &[2, 3, 0, 1, 2, 3]),
            "swap" => shuffle(2, &[1, 0]),
            "goto" | "gotow" => target(line).map(Instruction::Goto),
            "switch," => {
                let cases = lines[1..].iter().take_while(|case| case.text.starts_with("case "));
                let cases = cases.map(|case| Some((case.text.as_str(), target(case)?))).collect::<Option<_>>()?;
                Some(Instruction::Switch { default: target(line)?, cases })
            }
            "instanceof" => Some(Instruction::InstanceOf(operand)),
            "checkcast" => Some(Instruction::Cast(operand)),
            "new" => Some(Instruction::New(operand)),
            "getfield" => member(Access::GetField),
            "putfield" => member(Access::PutField),
            "getstatic" => member(Access::GetStatic),
            "putstatic" => member(Access::PutStatic),
            "invokestatic" => member(Access::InvokeStatic),
            "invokespecial" => member(Access::InvokeSpecial),
            "invokevirtual" => member(Access::InvokeVirtual),
            "invokeinterface" => member(Access::InvokeInterface),
            "invokedynamic" => {
                let (_, parameters, result) = split_signature(operand.split_once(" [")?.0)?;
                effect(parameters.split_terminator(", ").collect(), result)
            }
            "newarray" | "anewarray" => effect(vec![INT], OBJECT),
            "multianewarray" => effect(vec![INT; operand.rsplit_once(' ')?.1.parse::<u8>().ok()?.into()], OBJECT),
            "arraylength" => effect(vec![OBJECT], INT),
            "monitorenter" | "monitorexit" => effect(vec![OBJECT], VOID),
            "return" => Some(Instruction::Return(VOID)),
            "athrow" => Some(Instruction::Throw),
            _ => match mnemonic.strip_prefix("if") {
                Some(condition) => {
                    let (test, when) = test(condition)?;
                    Some(Instruction::Branch { test, when, target: target(line)? })
                }
                None => with_type_letter(mnemonic, operand),
            },
        }
    }

    /// Gives the slots that it takes off the stack and those that it puts there, unless it may go on elsewhere.
    pub fn stack_effect(&self) -> Option<(usize, usize)> {
        let of = |it: &Operation| (it.operands.iter().map(|ty| slots(ty)).sum(), slots(it.result));
        Some(match self {
            Instruction::Constant(constant) => (0, 1 + usize::from(constant.is_wide())),
            Instruction::Load { is_wide, .. } => (0, 1 + usize::from(*is_wide)),
            Instruction::Store { is_wide, .. } => (1 + usize::from(*is_wide), 0),
            Instruction::Increment { .. } => (0, 0),
            Instruction::Shuffle { takes, gives } => (*takes, gives.len()),
            Instruction::Compute(operation) | Instruction::Effect(operation) => of(operation),
            Instruction::InstanceOf(_) | Instruction::Cast(_) => (1, 1),
            Instruction::New(_) => (0, 1),
            Instruction::Member(access, member) => of(&member.operation(*access)),
            _ => return None,
        })
    }

    pub fn member(&self) -> Option<MemberRef<'a>> {
        if let Instruction::Member(_, member) = self { Some(*member) } else { None }
    }
}

fn constant(text: &str) -> Option<Constant<'_>> {
    if text.starts_with('"') {
        return Some(Constant::String(text));
    }
    if let Some(class) = text.strip_prefix("class ") {
        return Some(Constant::Class(class));
    }
    let is_fraction = |suffix: char| text.strip_suffix(suffix).is_some_and(|number| number.parse::<f64>().is_ok());
    match text.strip_suffix('L') {
        Some(number) => number.parse().ok().map(Constant::Long),
        None if is_fraction('F') => Some(Constant::Float(text)),
        None if is_fraction('D') => Some(Constant::Double(text)),
        None => text.parse().ok().map(Constant::Int),
    }
}

fn test(condition: &str) -> Option<(Test, bool)> {
    Some(match condition {
        "null" => (Test::IsNull, true),
        "nonnull" => (Test::IsNull, false),
        "eq" => (Test::IsZero, true),
        "ne" => (Test::IsZero, false),
        "lt" => (Test::IsNegative, true),
        "ge" => (Test::IsNegative, false),
        "gt" => (Test::IsPositive, true),
        "le" => (Test::IsPositive, false),
        "icmpeq" | "acmpeq" => (Test::Equal, true),
        "icmpne" | "acmpne" => (Test::Equal, false),
        "icmplt" => (Test::Less, true),
        "icmpge" => (Test::Less, false),
        "icmpgt" => (Test::Greater, true),
        "icmple" => (Test::Greater, false),
        _ => return None,
    })
}

fn type_of(letter: &str) -> Option<&'static str> {
    Some(match letter {
        "i" | "b" | "c" | "s" => INT,
        "l" => "long",
        "f" => "float",
        "d" => "double",
        "a" => OBJECT,
        _ => return None,
    })
}

/// Decodes the instructions whose first letter gives their type, such as `iload1` and `lxor`.
fn with_type_letter<'a>(mnemonic: &'a str, operand: &'a str) -> Option<Instruction<'a>> {
    let (letter, verb) = mnemonic.split_at_checked(1)?;
    let ty = type_of(letter)?;
    let operation = |operands: &[&'a str], result| Operation { name: mnemonic, operands: operands.to_vec(), result };
    let slot = |suffix: &str| if operand.is_empty() { suffix.parse().ok() } else { operand.parse().ok() };
    let is_wide = slots(ty) == 2;
    Some(match verb {
        "return" => Instruction::Return(ty),
        "aload" => Instruction::Effect(operation(&[OBJECT, INT], ty)),
        "astore" => Instruction::Effect(operation(&[OBJECT, INT, ty], VOID)),
        "div" | "rem" if matches!(letter, "i" | "l") => Instruction::Effect(operation(&[ty, ty], ty)),
        "add" | "sub" | "mul" | "div" | "rem" | "and" | "or" | "xor" => Instruction::Compute(operation(&[ty, ty], ty)),
        "shl" | "shr" | "ushr" => Instruction::Compute(operation(&[ty, INT], ty)),
        "neg" => Instruction::Compute(operation(&[ty], ty)),
        "cmp" | "cmpl" | "cmpg" => Instruction::Compute(operation(&[ty, ty], INT)),
        _ if let Some(target) = verb.strip_prefix('2') => Instruction::Compute(operation(&[ty], type_of(target)?)),
        _ if let Some(suffix) = verb.strip_prefix("load") => Instruction::Load { slot: slot(suffix)?, is_wide },
        _ if let Some(suffix) = verb.strip_prefix("store") => Instruction::Store { slot: slot(suffix)?, is_wide },
        _ => Instruction::Constant(match (letter, verb.strip_prefix("const")?) {
            ("i", "m1") => Constant::Int(-1),
            ("i", number) => Constant::Int(number.parse().ok()?),
            ("l", number) => Constant::Long(number.parse().ok()?),
            ("f", _) => Constant::Float(mnemonic),
            _ => Constant::Double(mnemonic),
        }),
    })
}
