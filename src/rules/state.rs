//! What every rule works with.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::base::text::Span;
use crate::config::Rule;
use crate::handlers::Context;
use crate::handlers::blueprints::Blueprints;
use crate::java::Environment;
use crate::java::model::facts::{Answer, SERIALIZABLE_MARKER, Types};
use crate::java::model::{
    Changes, Class, ClassId, ClassKind, Code, Flags, MemberId, Method, MethodId, RecordCandidate, Statements, TypeRef,
};
use crate::java::{self, Kind, Tokens};

/// What works on the file after this pass.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Followers {
    Nothing,
    /// A template may use a member that nothing uses yet, and an outline shows it.
    Templates,
}

/// What the rules did to a file.
#[derive(Clone, Default)]
pub struct Tidied {
    /// Each rule has the number of places that it changed.
    pub applied: BTreeMap<Rule, usize>,
    /// Each rule has the number of places that it left for want of types.
    pub untyped: BTreeMap<Rule, usize>,
    pub decisions: Vec<Decision>,
    /// These classes are rendered as records, by their names within the file.
    pub records: Vec<String>,
    /// The whole run has yet to decide on these.
    pub record_candidates: Vec<RecordCandidate>,
}

/// What a rule that explains itself has made of one candidate.
#[derive(Clone)]
pub struct Decision {
    pub rule: Rule,
    pub name: String,
    /// This is an offset in the file.
    pub place: usize,
    /// This says why the rule has passed it over, if it has.
    pub obstacle: Option<String>,
}

pub struct Tidy<'a, 'b> {
    pub context: Context<'a>,
    pub blueprints: &'b Blueprints,
    pub followers: Followers,
    pub tidied: Tidied,
    written: OnceCell<WrittenWords<'a>>,
}

/// The written code, for the rules that look for a name in it.
pub struct WrittenWords<'a> {
    pub tokens: Tokens<'a>,
    places: OnceCell<FxHashMap<String, Vec<usize>>>,
}

impl Tidied {
    pub fn add(&mut self, other: &Tidied) {
        for (sums, counts) in [(&mut self.applied, &other.applied), (&mut self.untyped, &other.untyped)] {
            counts.iter().for_each(|(&rule, count)| *sums.entry(rule).or_default() += count);
        }
        self.decisions.extend_from_slice(&other.decisions);
    }
}

impl<'a> WrittenWords<'a> {
    fn of(source: &'a str) -> WrittenWords<'a> {
        let no_tokens = |_| Tokens::new("", "".into(), Default::default(), Vec::new(), Vec::new());
        WrittenWords { tokens: java::tokenize(source).unwrap_or_else(no_tokens), places: OnceCell::new() }
    }

    fn all_places(&self) -> FxHashMap<String, Vec<usize>> {
        let tokens = &self.tokens;
        let mut places: FxHashMap<String, Vec<usize>> = FxHashMap::default();
        for index in 0..tokens.len() {
            let word = match tokens.kind(index) {
                Some(Kind::Word) => tokens.significant_text(index),
                Some(Kind::Literal) => tokens.text(index).trim_matches('"').into(),
                _ => continue,
            };
            match places.get_mut(&*word) {
                Some(known) => known.push(index),
                None => drop(places.insert(word.into_owned(), vec![index])),
            }
        }
        places
    }

    /// Gives the tokens that are this name, or a string literal of just this name.
    pub fn places(&self, name: &str) -> &[usize] {
        self.places.get_or_init(|| self.all_places()).get(name).map_or(&[], Vec::as_slice)
    }
}

impl<'a, 'b> Tidy<'a, 'b> {
    pub fn new(
        changes: Changes<'a>,
        environment: Environment<'a>,
        blueprints: &'b Blueprints,
        followers: Followers,
    ) -> Tidy<'a, 'b> {
        let context = Context::new(changes, environment);
        Tidy { context, blueprints, followers, tidied: Tidied::default(), written: OnceCell::new() }
    }

    pub fn written(&self) -> &WrittenWords<'a> {
        self.written.get_or_init(|| WrittenWords::of(&self.context.file.source))
    }

    pub fn count(&mut self, rule: Rule) {
        *self.tidied.applied.entry(rule).or_default() += 1;
    }

    pub fn decide(&mut self, rule: Rule, class: ClassId, place: usize, obstacle: Option<String>) {
        if obstacle.is_none() {
            self.count(rule);
        }
        let name = self.context.changes.qualified_name("", class);
        self.tidied.decisions.push(Decision { rule, name, place, obstacle });
    }

    pub fn set_statements(&mut self, generated: MethodId, statements: Code) {
        if let Some(body) = self.context.changes.body_mut(generated) {
            body.statements = Statements::Generated(statements);
        }
    }

    /// Gives the span of a written class's body, and an empty one for a generated class.
    pub fn body_of(&self, class: ClassId) -> Span {
        self.context[class].site.as_ref().map_or_else(Span::default, |site| site.body)
    }

    /// Tells whether code can name this class of the JDK. If its simple name is taken, a variable `java` prevents that.
    pub fn can_name(&self, simple_name: &str) -> bool {
        let Context { changes, hierarchy, .. } = &self.context;
        let declares_java = |class: &Class| {
            class.fields.position("java").is_some()
                || class.methods.iter().flat_map(|method| &method.parameters).any(|parameter| parameter.name == "java")
        };
        let may_be_hidden = || {
            changes.uses_name(simple_name)
                || hierarchy.has_sibling(simple_name)
                || hierarchy.has_member_in_scope(simple_name)
        };
        !(changes.uses_name("java") && changes.iter().any(declares_java) && may_be_hidden())
    }

    /// A rule leaves its markers in a draft, and asks nothing.
    pub fn is_draft(&self) -> bool {
        matches!(self.context.environment.types, Types::Wanted)
    }

    /// Gives javac's answer to the question at an offset, or else counts the place as one that lacks types.
    pub fn ask(&mut self, rule: Rule, question: usize) -> Option<&'a Answer> {
        let answer = match self.context.environment.types {
            Types::Known(facts) if facts.refusal.is_none() => facts.answers.get(&question),
            _ => None,
        };
        if answer.is_none() {
            *self.tidied.untyped.entry(rule).or_default() += 1;
        }
        answer
    }

    pub fn omits(&self, method: MethodId) -> bool {
        self.context.changes.omits(MemberId::Method(method))
    }

    /// Tells whether a stream holds the fields and the ID of the class. Gives `None` where that can't be known.
    pub fn is_serializable(&mut self, rule: Rule, class: ClassId) -> Option<bool> {
        if self.context[class].kind == ClassKind::Enum {
            return Some(false);
        }
        if self.context[class].site.is_none() {
            // Only the builder of `@SuperBuilder` has a supertype, and that one may be written.
            return Some(self.inherits_written_builder(class));
        }
        if let Some(known) = self.context.hierarchy.is_serializable(class) {
            return Some(known);
        }
        let question = self.body_of(class).start;
        let marker = format!("{SERIALIZABLE_MARKER}{question}");
        if self.is_draft() && self.context[class].methods.position(&marker).is_none() {
            let method = Method::new(Flags::PRIVATE, TypeRef::simple("void"), marker).with_body("");
            self.context.changes.add_method(class, method, Span::default());
        }
        self.ask(rule, question).map(|answer| answer.is_so)
    }

    fn inherits_written_builder(&self, builder: ClassId) -> bool {
        let Context { hierarchy, file, .. } = &self.context;
        let owner = self.context[builder].parent.filter(|&owner| file.classes.contains(owner));
        self.context[builder].extends.is_some() && owner.is_some_and(|it| hierarchy.inherits_builder_with_supertype(it))
    }
}
