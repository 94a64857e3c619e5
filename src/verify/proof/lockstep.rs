//! Follows every path through two methods at once.
//!
//! Each side runs until it would do something that others can see. Both have to do the same, and get the same unknown
//! result, or the same unknown exception. At an open question the path forks. After each step that both sides have
//! taken together, it joins the others that have come to that place.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

use super::assumption::{Assumption, Assumptions};
use super::body::Body;
use super::definitions::definition_of;
use super::facts::{Condition, Facts};
use super::instruction::{Access, Instruction, MemberRef, slots};
use super::machine::{Action, Followed, Machine, Stop, World};
use super::merge::{Path, Place};
use super::terms::{Kind, Term, Terms, Value};
use crate::verify::listing::Listing;

/// The largest method that javac can write takes a small part of this, unless it loops without an action.
const MAX_STEPS: usize = 3_000_000;
pub const ADD_SUPPRESSED: &str = "java.lang.Throwable#addSuppressed(java.lang.Throwable): void";
/// These constructors neither read a field of `this` nor hand it on.
const BLIND_CONSTRUCTORS: [&str; 2] = ["java.lang.Object", "java.lang.NullPointerException"];

/// What a proof starts from.
pub struct Premises<'a> {
    pub method: MemberRef<'a>,
    pub is_static: bool,
    /// A call of one of these methods, by its reference, counts as its code.
    pub helpers: &'a HashMap<String, Listing>,
    /// It makes no difference when these classes are initialized.
    pub inert_classes: &'a BTreeSet<String>,
    pub may_assume: Assumptions,
    /// If `close()` throws while an exception is on its way, the result may add the new one to the old one, and go on
    /// with that where the original goes on with the new one.
    pub may_suppress: bool,
}

pub struct Proof {
    pub assumptions: Assumptions,
    /// This counts the instructions that were run, and the facts that were copied.
    pub steps: usize,
}

/// The error says in a few words where the two sides part.
pub fn prove<'a>(original: Body<'a>, result: Body<'a>, premises: &Premises<'a>) -> Result<Proof, String> {
    prove_for(original, result, premises, |terms, ty| terms.unknown_of_type(ty))
}

/// Does the same for calls in which no argument is `null`.
pub fn prove_for_non_null<'a>(original: Body<'a>, result: Body<'a>, premises: &Premises<'a>) -> Result<Proof, String> {
    prove_for(original, result, premises, |terms, _| terms.unknown(Kind::NonNull))
}

fn prove_for<'a>(
    original: Body<'a>,
    result: Body<'a>,
    premises: &Premises<'a>,
    argument: fn(&mut Terms, &str) -> Value,
) -> Result<Proof, String> {
    let mut terms = Terms::default();
    let this = (!premises.is_static).then(|| terms.unknown(Kind::NonNull));
    let mut arguments = Vec::from_iter(this);
    for ty in premises.method.parameters() {
        arguments.push(argument(&mut terms, ty));
        arguments.extend((slots(ty) == 2).then(|| terms.of(Term::Filler)));
    }
    let named = original.members().chain(result.members()).map(|(_, member)| member.owner);
    let inert = named.filter(|class| premises.inert_classes.contains(*class));
    let facts = Facts {
        outcomes: BTreeMap::new(),
        initialized: inert.chain([premises.method.owner]).collect(),
        has_escaped: false,
        own_fields: terms.unknown(Kind::Any),
    };
    let has_steady_fields = premises.may_assume.contains(&Assumption::DefaultsLeaveBuilder);
    let assumptions = Assumptions::from_iter(has_steady_fields.then_some(Assumption::DefaultsLeaveBuilder));
    let start = Path { sides: [original, result].map(|body| Machine::new(Rc::new(body), &arguments)), facts };
    let mut search = Lockstep {
        premises,
        world: World { terms, method: premises.method, this, has_steady_fields },
        forks: vec![start],
        joined: BTreeMap::new(),
        waiting: BTreeSet::new(),
        proof: Proof { assumptions, steps: 0 },
    };
    while let Some(path) = search.next_path() {
        search.follow(path)?;
    }
    Ok(search.proof)
}

struct Lockstep<'p, 'a> {
    premises: &'p Premises<'a>,
    world: World<'a>,
    /// These have yet to come to a place where paths join.
    forks: Vec<Path<'a>>,
    joined: BTreeMap<Place, Path<'a>>,
    /// The joined paths at these places have yet to be followed.
    waiting: BTreeSet<Place>,
    proof: Proof,
}

impl<'a> Lockstep<'_, 'a> {
    /// The earliest place comes first, so that the later ones have got all their paths when their turn comes.
    fn next_path(&mut self) -> Option<Path<'a>> {
        self.forks.pop().or_else(|| Some(self.joined[&self.waiting.pop_first()?].clone()))
    }

    /// Takes a path as far as the next stop of both sides, and queues what comes of it.
    fn follow(&mut self, mut path: Path<'a>) -> Followed<()> {
        let original = self.run(&mut path.sides[0], &path.facts)?;
        let result = self.run(&mut path.sides[1], &path.facts)?;
        if original == result {
            return self.go_together(path, original);
        }
        if self.skip_suppression(&mut path, &result)?
            || self.enter_callee(&mut path, 1, &result)?
            || self.enter_callee(&mut path, 0, &original)?
        {
            self.forks.push(path);
            return Ok(());
        }
        let ((Stop::Question(condition), _) | (_, Stop::Question(condition))) = (&original, &result) else {
            return Err(mismatch(&original, &result));
        };
        // A loop on one side alone forks for ever, and each fork holds all its facts.
        self.proof.steps += path.facts.outcomes.len();
        self.forks.extend(outcomes(path, *condition));
        Ok(())
    }

    fn run(&mut self, side: &mut Machine<'a>, facts: &Facts<'a>) -> Followed<Stop<'a>> {
        loop {
            self.proof.steps += 1;
            if self.proof.steps > MAX_STEPS {
                return Err("it has too many paths to follow".to_owned());
            }
            if let Some(stop) = side.step(&mut self.world, facts)? {
                return Ok(stop);
            }
        }
    }

    fn go_together(&mut self, mut path: Path<'a>, stop: Stop<'a>) -> Followed<()> {
        match stop {
            Stop::Question(condition) => {
                for mut path in outcomes(path, condition) {
                    let [original, result] = &mut path.sides;
                    let stops =
                        [original.step(&mut self.world, &path.facts)?, result.step(&mut self.world, &path.facts)?];
                    // A join before both have moved could forget the answer that they wait for.
                    if stops == [None, None] { self.join(path)? } else { self.forks.push(path) }
                }
            }
            Stop::Initialize(class) => {
                self.publish_stores(&mut path)?;
                self.throw_from(&path, Kind::Thrown)?;
                path.facts.initialized.insert(class);
                self.forks.push(path);
            }
            Stop::Action(action) => self.act(path, &action)?,
            Stop::Switch(_, cases) => {
                for case in (0..cases.len()).map(Some).chain([None]) {
                    let mut path = path.clone();
                    path.sides.iter_mut().for_each(|side| side.take_case(case));
                    self.join(path)?;
                }
            }
            Stop::Return(_) => self.publish_stores(&mut path)?,
            Stop::Throw(_) => self.abandon_stores(path)?,
        }
        Ok(())
    }

    fn act(&mut self, mut path: Path<'a>, action: &Action<'a>) -> Followed<()> {
        let member = action.what.member();
        if !member.is_some_and(|it| it.name == "<init>" && BLIND_CONSTRUCTORS.contains(&it.owner)) {
            self.publish_stores(&mut path)?;
            let is_read = matches!(action.what, Instruction::Member(Access::GetField, _));
            path.facts.has_escaped |= !is_read && self.world.this.is_some_and(|this| action.operands.contains(&this));
        }
        let may_be_default =
            matches!(action.what, Instruction::Member(Access::InvokeStatic, _)) && action.operands.is_empty();
        if self.world.has_steady_fields && !may_be_default {
            path.facts.own_fields = self.world.terms.unknown(Kind::Any);
        }
        let closes = member.is_some_and(|method| method.name == "close" && action.operands.len() == 1);
        self.throw_from(&path, if closes { Kind::ThrownByClose } else { Kind::Thrown })?;

        let terms = &mut self.world.terms;
        let result = match &action.what {
            Instruction::Cast(_) => action.operands[0],
            _ if action.makes_object => terms.unknown(Kind::NonNull),
            _ => terms.unknown_of_type(member.map_or("", |member| member.ty)),
        };
        path.sides.iter_mut().try_for_each(|side| side.complete(Some(result), terms))?;
        self.join(path)
    }

    /// Follows the path on which what both sides are about to do throws. Without a handler both just pass that on.
    fn throw_from(&mut self, path: &Path<'a>, kind: Kind) -> Followed<()> {
        if !path.sides.iter().any(Machine::may_catch) {
            return Ok(());
        }
        let (mut path, exception) = (path.clone(), self.world.terms.unknown(kind));
        path.sides.iter_mut().for_each(|side| side.throw(exception));
        self.join(path)
    }

    /// From here on others may see what a constructor has stored.
    fn publish_stores(&self, path: &mut Path<'a>) -> Followed<()> {
        let [original, result] = path.sides.each_mut().map(|side| std::mem::take(&mut side.stores));
        if original != result {
            return Err("the result sets other fields than the original, or to other values".to_owned());
        }
        path.facts.has_escaped |= original.iter().any(|(_, value)| Some(*value) == self.world.this);
        Ok(())
    }

    /// A constructor throws. The sides may have got unequally far only if no other code has the object, or if one has
    /// just stored the `null` that it rejects.
    fn abandon_stores(&mut self, mut path: Path<'a>) -> Followed<()> {
        let [original, result] = path.sides.each_ref().map(|side| &side.stores);
        let shared = original.iter().zip(result).take_while(|(original, result)| original == result).count();
        let unshared = Vec::from_iter(original[shared..].iter().chain(&result[shared..]));
        let is_null = |(_, value): &&(&str, Value)| path.facts.is_null(*value, &mut self.world.terms) == Some(true);
        let is_harmless = !unshared.is_empty() && (!path.facts.has_escaped || unshared.iter().all(is_null));
        if is_harmless && self.assume(Assumption::FailedObjectIsUnused) {
            return Ok(());
        }
        self.publish_stores(&mut path)
    }

    fn assume(&mut self, assumption: Assumption) -> bool {
        let is_allowed = self.premises.may_assume.contains(&assumption);
        self.proof.assumptions.extend(is_allowed.then_some(assumption));
        is_allowed
    }

    fn join(&mut self, mut path: Path<'a>) -> Followed<()> {
        if path.sides[0].stores != path.sides[1].stores {
            self.forks.push(path);
            return Ok(());
        }
        self.publish_stores(&mut path)?;
        path.forget_the_past(&self.world.terms);
        let place = path.place();
        let has_news = match self.joined.get_mut(&place) {
            Some(known) => {
                let is_followed = !self.waiting.contains(&place);
                known.absorb(path, &mut self.world, is_followed).ok_or("its code is malformed")?
            }
            None => self.joined.insert(place.clone(), path).is_none(),
        };
        self.waiting.extend(has_news.then_some(place));
        Ok(())
    }

    /// Tells whether the side is at a call whose code is known, and has gone into that.
    fn enter_callee(&mut self, path: &mut Path<'a>, side: usize, stop: &Stop<'a>) -> Followed<bool> {
        let Stop::Action(Action { what: Instruction::Member(access, method), operands, .. }) = stop else {
            return Ok(false);
        };
        let has_receiver = *access != Access::InvokeStatic;
        let listing = match (self.premises.helpers.get(method.text), definition_of(method.text)) {
            (Some(helper), _) if !has_receiver || operands.first() == self.world.this.as_ref() => helper,
            (_, Some(known)) if known.assumption.is_none_or(|assumption| self.assume(assumption)) => &known.listing,
            _ => return Ok(false),
        };
        path.sides[side].enter(Body::of(listing)?).map(|()| true)
    }

    /// Has the result go on with the exception of `close()`, as the original does.
    fn skip_suppression(&mut self, path: &mut Path<'a>, stop: &Stop<'a>) -> Followed<bool> {
        let Stop::Action(Action { what, operands, .. }) = stop else { return Ok(false) };
        let &[first, second] = &operands[..] else { return Ok(false) };
        let terms = &mut self.world.terms;
        let is_suppression = what.member().is_some_and(|method| method.text == ADD_SUPPRESSED)
            && terms.kind(second) == Kind::ThrownByClose
            && terms.kind(first).is_thrown()
            && first != second;
        if !self.premises.may_suppress || !is_suppression {
            return Ok(false);
        }
        let result = &mut path.sides[1];
        result.complete(None, terms)?;
        // The two trade places, so that a result which throws the suppressed one is not proved.
        for value in result.frames.iter_mut().flat_map(|frame| frame.values_mut()) {
            if [first, second].contains(value) {
                *value = if *value == first { second } else { first };
            }
        }
        Ok(true)
    }
}

fn outcomes<'a>(path: Path<'a>, condition: Condition<'a>) -> [Path<'a>; 2] {
    let mut paths = [path.clone(), path];
    for (path, outcome) in paths.iter_mut().zip([false, true]) {
        path.facts.outcomes.insert(condition, outcome);
    }
    paths
}

fn mismatch(original: &Stop, result: &Stop) -> String {
    let [original, result] = [original, result].map(describe);
    if original == result {
        format!("where the original {original}, the result may do that with another value")
    } else {
        format!("where the original {original}, the result {result}")
    }
}

fn describe(stop: &Stop) -> String {
    match stop {
        Stop::Action(Action { what: Instruction::Member(access, member), .. }) => {
            let verb = match access {
                Access::GetField | Access::GetStatic => "reads",
                Access::PutField | Access::PutStatic => "sets",
                _ => "calls",
            };
            format!("{verb} {}#{}", member.owner, member.name)
        }
        Stop::Action(Action { what: Instruction::Cast(class), .. }) => format!("casts to {class}"),
        Stop::Action(Action { what: Instruction::Effect(operation), .. }) => format!("runs `{}`", operation.name),
        Stop::Initialize(class) => format!("uses the class {class}"),
        Stop::Return(_) => "returns".to_owned(),
        Stop::Throw(_) => "throws".to_owned(),
        Stop::Action(_) | Stop::Question(_) | Stop::Switch(..) => "branches".to_owned(),
    }
}
