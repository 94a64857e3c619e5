//! The values that a method works with, as terms over unknowns. Two equal terms have one number.

use rustc_hash::FxHashMap;

use super::instruction::Constant;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Value(usize);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Term<'a> {
    /// The number tells it from the others.
    Unknown(usize, Kind),
    Constant(Constant<'a>),
    /// The second slot of a `long` or a `double`.
    Filler,
    /// The `new` at this position has made it, and its constructor has yet to run.
    Uninitialized(usize),
    Applied(Function<'a>, Vec<Value>),
}

/// What is known of an unknown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Any,
    /// It is 0 or 1.
    Boolean,
    NonNull,
    /// Something has thrown it.
    Thrown,
    ThrownByClose,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Function<'a> {
    Instruction(&'a str),
    InstanceOf(&'a str),
    /// What `throw` throws: its operand, or a `NullPointerException` for `null`.
    Thrown,
    /// The field of `this`. The operand stands for the state of all its fields.
    OwnField(&'a str),
}

/// Floating-point operations are left out, since the bits of a NaN may tell their order.
const COMMUTATIVE: [&str; 10] = ["iadd", "imul", "iand", "ior", "ixor", "ladd", "lmul", "land", "lor", "lxor"];

#[derive(Default)]
pub struct Terms<'a> {
    terms: Vec<Term<'a>>,
    values: FxHashMap<Term<'a>, Value>,
}

impl<'a> Terms<'a> {
    pub fn get(&self, value: Value) -> &Term<'a> {
        &self.terms[value.0]
    }

    pub fn of(&mut self, term: Term<'a>) -> Value {
        *self.values.entry(term).or_insert_with_key(|term| {
            self.terms.push(term.clone());
            Value(self.terms.len() - 1)
        })
    }

    pub fn unknown(&mut self, kind: Kind) -> Value {
        self.of(Term::Unknown(self.terms.len(), kind))
    }

    pub fn unknown_of_type(&mut self, ty: &str) -> Value {
        self.unknown(if ty == "boolean" { Kind::Boolean } else { Kind::Any })
    }

    pub fn int(&mut self, number: i32) -> Value {
        self.of(Term::Constant(Constant::Int(number)))
    }

    pub fn null(&mut self) -> Value {
        self.of(Term::Constant(Constant::Null))
    }

    pub fn constant(&self, value: Value) -> Option<Constant<'a>> {
        if let Term::Constant(constant) = self.get(value) { Some(*constant) } else { None }
    }

    pub fn apply(&mut self, function: Function<'a>, mut operands: Vec<Value>) -> Value {
        if let Function::Instruction(name) = function {
            if let Some(constant) = self.folded(name, &operands) {
                return self.of(Term::Constant(constant));
            }
            if COMMUTATIVE.contains(&name) {
                operands.sort_by_key(|&operand| (self.constant(operand).is_some(), operand));
            }
        }
        self.of(Term::Applied(function, operands))
    }

    /// javac computes Lombok's hash of a constant `long` itself. Nothing else is folded, so that the terms of two
    /// paths keep one shape, and so that no loop is counted through.
    fn folded(&self, name: &str, operands: &[Value]) -> Option<Constant<'a>> {
        let constants = operands.iter().map(|&operand| self.constant(operand)).collect::<Option<Vec<_>>>()?;
        Some(match (name, &constants[..]) {
            ("lushr", &[Constant::Long(bits), Constant::Int(by)]) => {
                Constant::Long(bits.cast_unsigned().wrapping_shr(by.cast_unsigned()).cast_signed())
            }
            ("lxor", &[Constant::Long(left), Constant::Long(right)]) => Constant::Long(left ^ right),
            ("l2i", &[Constant::Long(number)]) => Constant::Int(number as i32),
            _ => return None,
        })
    }

    pub fn kind(&self, value: Value) -> Kind {
        match self.get(value) {
            Term::Unknown(_, kind) => *kind,
            Term::Constant(Constant::String(_) | Constant::Class(_)) => Kind::NonNull,
            Term::Applied(Function::Thrown, _) => Kind::Thrown,
            Term::Applied(Function::InstanceOf(_), _) => Kind::Boolean,
            _ => Kind::Any,
        }
    }
}

impl Kind {
    pub fn is_non_null(self) -> bool {
        self == Kind::NonNull || self.is_thrown()
    }

    pub fn is_thrown(self) -> bool {
        matches!(self, Kind::Thrown | Kind::ThrownByClose)
    }

    /// Gives what is known of a value that is of either kind.
    pub fn or(self, other: Kind) -> Kind {
        if self == other {
            self
        } else if self.is_thrown() && other.is_thrown() {
            Kind::Thrown
        } else if self.is_non_null() && other.is_non_null() {
            Kind::NonNull
        } else {
            Kind::Any
        }
    }
}
