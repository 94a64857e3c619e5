//! Runs one side for as long as nobody can tell: up to its next action, or to a question that the facts leave open.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::body::Body;
use super::definitions::REQUIRE_NON_NULL;
use super::facts::{Condition, Facts};
use super::instruction::{Access, Instruction, MemberRef, Operation, Test, slots};
use super::terms::{Function, Kind, Term, Terms, Value};

const MALFORMED: &str = "its code is malformed";
/// A helper may be reached through a bridge, and may call a method of the JDK.
const MAX_FRAMES: usize = 5;

/// The error says why the code can't be followed.
pub type Followed<T> = Result<T, String>;

/// What both sides have in common on every path.
pub struct World<'a> {
    pub terms: Terms<'a>,
    pub method: MemberRef<'a>,
    pub this: Option<Value>,
    /// A field of `this` is then a term, and reading it is no action.
    pub has_steady_fields: bool,
}

#[derive(Clone)]
pub struct Machine<'a> {
    /// The method's own comes first, and then those of the calls that count by their code.
    pub frames: Vec<Frame<'a>>,
    /// A constructor has stored these in its object since its last action.
    pub stores: Vec<(&'a str, Value)>,
    /// This is an exception on its way, and the number of the handler that is to be tried next.
    pub unwinding: Option<(Value, usize)>,
}

#[derive(Clone)]
pub struct Frame<'a> {
    pub body: Rc<Body<'a>>,
    pub position: usize,
    pub locals: BTreeMap<u16, Value>,
    pub stack: Vec<Value>,
}

/// Why a side can't go on by itself.
#[derive(Clone, PartialEq, Eq)]
pub enum Stop<'a> {
    Question(Condition<'a>),
    /// It may start this class's static initializer.
    Initialize(&'a str),
    Action(Action<'a>),
    Switch(Value, Vec<&'a str>),
    Return(Option<Value>),
    Throw(Value),
}

/// Something that others can see, that depends on them, or that may throw.
#[derive(Clone, PartialEq, Eq)]
pub struct Action<'a> {
    pub what: Instruction<'a>,
    /// The object that a constructor is to make is not among them.
    pub operands: Vec<Value>,
    pub makes_object: bool,
}

impl<'a> Frame<'a> {
    pub fn new(body: Rc<Body<'a>>, arguments: &[Value]) -> Frame<'a> {
        Frame { body, position: 0, locals: (0..).zip(arguments.iter().copied()).collect(), stack: Vec::new() }
    }

    fn top(&self, slots: usize) -> Followed<&[Value]> {
        Ok(&self.stack[self.stack.len().checked_sub(slots).ok_or(MALFORMED)?..])
    }

    fn pop(&mut self, slots: usize) -> Followed<Vec<Value>> {
        Ok(self.stack.split_off(self.stack.len().checked_sub(slots).ok_or(MALFORMED)?))
    }

    fn push(&mut self, value: Value, slots: usize, terms: &mut Terms) {
        self.stack.extend((slots > 0).then_some(value));
        self.stack.extend((slots > 1).then(|| terms.of(Term::Filler)));
    }

    /// Gives one value for each of these types, without taking them off the stack.
    fn operands(&self, types: &[&str]) -> Followed<Vec<Value>> {
        let mut rest = self.top(types.iter().map(|ty| slots(ty)).sum())?;
        let next = |ty: &&str| Some(*rest.split_off(..slots(ty))?.first()?);
        Ok(types.iter().map(next).collect::<Option<_>>().ok_or(MALFORMED)?)
    }

    fn local(&self, slot: u16) -> Followed<Value> {
        Ok(*self.locals.get(&slot).ok_or(MALFORMED)?)
    }

    /// Gives the condition of a branch, and the outcome of it that means that the test holds.
    fn condition(&self, test: Test, terms: &mut Terms<'a>) -> Followed<(Condition<'a>, bool)> {
        let operands = self.top(operand_count(test))?;
        let (first, last) = (operands[0], operands[operands.len() - 1]);
        Ok(match test {
            Test::IsZero => Condition::is_zero(first, terms),
            Test::IsNull => (Condition::equal(first, terms.null()), true),
            Test::IsNegative => (Condition::Less(first, terms.int(0)), true),
            Test::IsPositive => (Condition::Less(terms.int(0), first), true),
            Test::Equal => (Condition::equal(first, last), true),
            Test::Less => (Condition::Less(first, last), true),
            Test::Greater => (Condition::Less(last, first), true),
        })
    }

    /// javac casts the result of `requireNonNull` to the type that the next instruction needs. If the other side runs
    /// that instruction without a cast, the JVM's verifier has shown that the value has the type.
    fn is_cast_of_checked_value(&self, class: &str) -> bool {
        let code = &self.body.code;
        let previous = self.position.checked_sub(1).and_then(|position| code[position].member());
        previous.is_some_and(|method| method.text == REQUIRE_NON_NULL)
            && matches!(code.get(self.position + 1), Some(Instruction::Member(access, member))
                if member.operation(*access).operands.last() == Some(&class))
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        self.locals.values_mut().chain(&mut self.stack)
    }
}

fn operand_count(test: Test) -> usize {
    if matches!(test, Test::Equal | Test::Less | Test::Greater) { 2 } else { 1 }
}

impl<'a> Machine<'a> {
    pub fn new(body: Rc<Body<'a>>, arguments: &[Value]) -> Machine<'a> {
        Machine { frames: vec![Frame::new(body, arguments)], stores: Vec::new(), unwinding: None }
    }

    fn frame(&mut self) -> &mut Frame<'a> {
        self.frames.last_mut().expect("the method's own frame is never left")
    }

    /// Runs one instruction, or tries one handler. If it gives a stop instead, nothing has changed.
    pub fn step(&mut self, world: &mut World<'a>, facts: &Facts<'a>) -> Followed<Option<Stop<'a>>> {
        if let Some((exception, next)) = self.unwinding {
            return Ok(self.unwind(exception, next, world, facts));
        }
        let body = Rc::clone(&self.frame().body);
        let instruction = body.code.get(self.frame().position).ok_or(MALFORMED)?;
        let (frame, terms) = (self.frame(), &mut world.terms);
        let mut next = frame.position + 1;
        match instruction {
            Instruction::Constant(constant) => {
                frame.push(terms.of(Term::Constant(*constant)), 1 + usize::from(constant.is_wide()), terms);
            }
            Instruction::Load { slot, is_wide } => frame.push(frame.local(*slot)?, 1 + usize::from(*is_wide), terms),
            Instruction::Store { slot, is_wide } => {
                let value = frame.pop(1 + usize::from(*is_wide))?[0];
                frame.locals.insert(*slot, value);
            }
            Instruction::Increment { slot, amount } => {
                let operands = vec![frame.local(*slot)?, terms.int(*amount)];
                frame.locals.insert(*slot, terms.apply(Function::Instruction("iadd"), operands));
            }
            Instruction::Shuffle { takes, gives } => {
                let taken = frame.pop(*takes)?;
                frame.stack.extend(gives.iter().map(|&index| taken[index]));
            }
            Instruction::Compute(Operation { name, operands, result }) => {
                let value = terms.apply(Function::Instruction(name), frame.operands(operands)?);
                frame.pop(operands.iter().map(|ty| slots(ty)).sum())?;
                frame.push(value, slots(result), terms);
            }
            Instruction::InstanceOf(class) => {
                let operands = frame.pop(1)?;
                frame.stack.push(terms.apply(Function::InstanceOf(class), operands));
            }
            Instruction::Branch { test, when, target } => {
                let (condition, holds) = frame.condition(*test, terms)?;
                let Some(outcome) = facts.outcome(condition, terms) else { return Ok(Some(Stop::Question(condition))) };
                frame.pop(operand_count(*test))?;
                if (outcome == holds) == *when {
                    next = *target;
                }
            }
            Instruction::Goto(target) => next = *target,
            Instruction::Switch { cases, .. } => {
                return Ok(Some(Stop::Switch(frame.top(1)?[0], cases.iter().map(|(key, _)| *key).collect())));
            }
            Instruction::Cast(class) => {
                let is_known = facts.outcome(Condition::InstanceOf(frame.top(1)?[0], class), terms) == Some(true);
                if !is_known && !frame.is_cast_of_checked_value(class) {
                    return action(instruction, frame.top(1)?.to_vec());
                }
            }
            Instruction::New(class) if needs_initializing(class, facts) => return Ok(Some(Stop::Initialize(class))),
            Instruction::New(_) => frame.stack.push(terms.of(Term::Uninitialized(frame.position))),
            Instruction::Effect(operation) => return action(instruction, frame.operands(&operation.operands)?),
            Instruction::Member(access, member) => return self.use_member(*access, *member, world, facts),
            Instruction::Return(ty) => return self.leave(ty, world, facts),
            Instruction::Throw => {
                let value = frame.top(1)?[0];
                let is_rethrown = terms.kind(value).is_thrown();
                self.throw(if is_rethrown { value } else { terms.apply(Function::Thrown, vec![value]) });
                return Ok(None);
            }
        }
        frame.position = next;
        Ok(None)
    }

    fn use_member(
        &mut self,
        access: Access,
        member: MemberRef<'a>,
        world: &mut World<'a>,
        facts: &Facts<'a>,
    ) -> Followed<Option<Stop<'a>>> {
        let mut operands = self.frame().operands(&member.operation(access).operands)?;
        let is_own = world.this.is_some() && operands.first() == world.this.as_ref();
        let stored = self.stores.iter().rev().find(|(field, _)| *field == member.text).map(|(_, value)| *value);
        match (access, stored) {
            (Access::InvokeStatic, _) if needs_initializing(member.owner, facts) => {
                return Ok(Some(Stop::Initialize(member.owner)));
            }
            (Access::PutField, _) if is_own && world.method.name == "<init>" => {
                self.stores.push((member.text, operands[1]));
                self.complete(None, &mut world.terms)?;
            }
            (Access::GetField, Some(value)) if is_own => self.complete(Some(value), &mut world.terms)?,
            (Access::GetField, None) if is_own && world.has_steady_fields => {
                let value = world.terms.apply(Function::OwnField(member.text), vec![facts.own_fields]);
                self.complete(Some(value), &mut world.terms)?;
            }
            _ => {
                let makes_object =
                    operands.first().is_some_and(|&it| matches!(world.terms.get(it), Term::Uninitialized(_)));
                operands.drain(..usize::from(makes_object));
                let what = Instruction::Member(access, member);
                return Ok(Some(Stop::Action(Action { what, operands, makes_object })));
            }
        }
        Ok(None)
    }

    fn leave(&mut self, ty: &str, world: &mut World<'a>, facts: &Facts<'a>) -> Followed<Option<Stop<'a>>> {
        let mut value = self.frame().top(slots(ty))?.first().copied();
        if self.frames.len() > 1 {
            self.frames.pop();
            return self.complete(value, &mut world.terms).map(|()| None);
        }
        // One side may return a test, and the other its outcome.
        if let Some(test) = value.filter(|&value| world.terms.kind(value) == Kind::Boolean) {
            let (condition, when_zero) = Condition::is_zero(test, &mut world.terms);
            let Some(outcome) = facts.outcome(condition, &world.terms) else {
                return Ok(Some(Stop::Question(condition)));
            };
            value = Some(world.terms.int(i32::from(outcome != when_zero)));
        }
        Ok(Some(Stop::Return(value)))
    }

    fn unwind(&mut self, exception: Value, next: usize, world: &World<'a>, facts: &Facts<'a>) -> Option<Stop<'a>> {
        let frame = self.frame();
        let mut untried = frame.body.handlers.iter().enumerate().skip(next);
        let Some((number, handler)) = untried.find(|(_, handler)| handler.range.contains(&frame.position)) else {
            if self.frames.len() == 1 {
                return Some(Stop::Throw(exception));
            }
            self.frames.pop();
            self.throw(exception);
            return None;
        };
        if let Some(condition) = handler.class.map(|class| Condition::InstanceOf(exception, class)) {
            let Some(fits) = facts.outcome(condition, &world.terms) else { return Some(Stop::Question(condition)) };
            if !fits {
                self.unwinding = Some((exception, number + 1));
                return None;
            }
        }
        frame.position = handler.target;
        frame.stack = vec![exception];
        self.unwinding = None;
        None
    }

    pub fn throw(&mut self, exception: Value) {
        self.unwinding = Some((exception, 0));
    }

    pub fn may_catch(&self) -> bool {
        self.frames.iter().any(|frame| frame.body.handlers.iter().any(|it| it.range.contains(&frame.position)))
    }

    /// Ends the instruction at which it has stopped. The result of a constructor is the object that it has made.
    pub fn complete(&mut self, result: Option<Value>, terms: &mut Terms<'a>) -> Followed<()> {
        let frame = self.frame();
        let (takes, gives) = frame.body.code[frame.position].stack_effect().ok_or(MALFORMED)?;
        let taken = frame.pop(takes)?;
        match (result, taken.first()) {
            (Some(object), Some(&blank)) if matches!(terms.get(blank), Term::Uninitialized(_)) => {
                frame.values_mut().filter(|value| **value == blank).for_each(|value| *value = object);
            }
            (Some(result), _) => frame.push(result, gives, terms),
            (None, _) => {}
        }
        frame.position += 1;
        Ok(())
    }

    /// Goes on in the code of the method that it is about to call.
    pub fn enter(&mut self, callee: Body<'a>) -> Followed<()> {
        if self.frames.len() >= MAX_FRAMES {
            return Err("its helpers call each other too deeply".to_owned());
        }
        let frame = self.frame();
        let (takes, _) = frame.body.code[frame.position].stack_effect().ok_or(MALFORMED)?;
        let frame = Frame::new(Rc::new(callee), frame.top(takes)?);
        self.frames.push(frame);
        Ok(())
    }

    /// Leaves the switch at which it has stopped by the case of this number, or by the default.
    pub fn take_case(&mut self, case: Option<usize>) {
        let frame = self.frame();
        if let Instruction::Switch { default, cases } = &frame.body.code[frame.position] {
            frame.position = case.map_or(*default, |case| cases[case].1);
            frame.stack.pop();
        }
    }
}

fn action<'a>(what: &Instruction<'a>, operands: Vec<Value>) -> Followed<Option<Stop<'a>>> {
    Ok(Some(Stop::Action(Action { what: what.clone(), operands, makes_object: false })))
}

/// No program can tell when the JDK initializes its own classes.
fn needs_initializing(class: &str, facts: &Facts) -> bool {
    !class.starts_with("java.") && !facts.initialized.contains(class)
}
