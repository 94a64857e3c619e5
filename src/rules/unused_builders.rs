//! `unused-builders` leaves out a builder that no file of the workspace can be using. **A library's API loses it.**
//!
//! The constructors stay as they are, and so does each default that one of them uses.
//!
//! ```text
//! @Builder class User {           class User {
//!     String name;                    String name;
//! }
//!                                     User(String name) { ... }
//!                                 }
//! ```

use super::state::{Followers, Tidy};
use crate::base::identifiers::words;
use crate::base::text::Span;
use crate::config::Rule;
use crate::java;
use crate::java::model::{Annotation, BuilderNames, ClassId, ClassKind, MemberId, MethodId, Statements};
use crate::lombok::Lombok;

/// What one annotation has made.
struct Builder {
    owner: ClassId,
    is_super_builder: bool,
    classes: Vec<ClassId>,
    /// These are the owner's `builder` and `toBuilder`, and its constructor that takes a builder.
    entry_points: Vec<MethodId>,
    /// Nothing but the builder calls these.
    defaults: Vec<MethodId>,
    is_partly_written: bool,
}

pub fn apply(tidy: &mut Tidy) {
    let file = tidy.context.file;
    let mut dropped_code = Vec::new();
    for owner in file.classes.ids() {
        for modifiers in file.classes[owner].declared_modifiers() {
            let annotation = modifiers.annotation(Lombok::Builder).or(modifiers.annotation(Lombok::SuperBuilder));
            let Some(annotation) = annotation.filter(|it| tidy.context.changes.expands(it)) else { continue };
            let builder = Builder::of(tidy, owner, annotation);
            let obstacle = if modifiers.has(Lombok::Jacksonized) {
                Some("Jackson uses it".to_owned())
            } else {
                own_obstacle(tidy, &builder).map(str::to_owned).or_else(|| outer_obstacle(tidy, &builder))
            };
            if obstacle.is_none() {
                dropped_code
                    .extend(builder.defaults.iter().filter_map(|&it| tidy.context[it].body.as_ref()?.moved_code()));
                let methods = builder.entry_points.iter().chain(&builder.defaults).map(|&it| MemberId::Method(it));
                let members = methods.chain(builder.classes.iter().copied().map(MemberId::Class));
                members.for_each(|member| tidy.context.changes.omit(member));
            }
            tidy.decide(Rule::UnusedBuilders, owner, annotation.span.start, obstacle);
        }
    }
    drop_imports_of(tidy, &dropped_code);
}

impl Builder {
    fn of(tidy: &Tidy, owner: ClassId, annotation: &Annotation) -> Builder {
        let changes = &tidy.context.changes;
        let (mut classes, mut methods, mut is_partly_written) = (Vec::new(), Vec::new(), false);
        for &(member, _) in changes.origins().iter().filter(|(_, origin)| *origin == annotation.span) {
            match member {
                MemberId::Class(class) => classes.push(class),
                MemberId::Method(method) if method.class == owner => methods.push(method),
                _ => is_partly_written |= member.class() != owner && changes[member.class()].site.is_some(),
            }
        }
        let is_super_builder = annotation.is(Lombok::SuperBuilder);
        let (mut defaults, mut entry_points): (Vec<MethodId>, Vec<MethodId>) =
            methods.into_iter().partition(|&method| changes[method].name.starts_with("$default$"));
        entry_points.retain(|&method| is_super_builder || !changes[method].is_constructor());
        let is_called = |name: &str| {
            let others = (0..changes[owner].methods.len()).map(|index| MethodId { class: owner, index });
            let mut bodies = others.filter(|it| !entry_points.contains(it)).filter_map(|it| changes[it].body.as_ref());
            !tidy.written().places(name).is_empty()
                || bodies.any(|body| matches!(&body.statements, Statements::Generated(code) if words(&code.to_text(&changes.file.source)).any(|it| it == name)))
        };
        defaults.retain(|&method| !is_called(&changes[method].name));
        Builder {
            owner,
            is_super_builder,
            is_partly_written: is_partly_written || classes.is_empty(),
            classes,
            entry_points,
            defaults,
        }
    }
}

fn own_obstacle(tidy: &Tidy, builder: &Builder) -> Option<&'static str> {
    let (changes, owner) = (&tidy.context.changes, &tidy.context[builder.owner]);
    let builders = owner.declared_modifiers().filter(|it| it.has(Lombok::Builder) || it.has(Lombok::SuperBuilder));
    let has_code_of_its_own = |method: &MethodId| {
        let code = changes[*method].body.as_ref().and_then(|body| body.moved_code());
        code.is_some_and(|code| {
            let text = code.of(&changes.file.source);
            java::mentions(text).functions > 0 || !java::class_bodies(text).is_empty()
        })
    };
    let has_to_builder = builder.entry_points.iter().any(|&method| changes[method].name == "toBuilder");
    let mut checks = [
        (builder.is_partly_written, "it is partly written"),
        (tidy.followers == Followers::Templates, "a template may use it"),
        (changes.keeps_any_in(builder.owner), "its class keeps some Lombok"),
        (builders.count() > 1, "its class has several builders"),
        (
            builder.defaults.iter().any(has_code_of_its_own),
            "a default has a lambda or a class, whose number would change",
        ),
        (
            builder.is_super_builder && owner.constructors().count() == 1,
            "it is the only way to make an object of its class",
        ),
        (
            builder.is_super_builder && has_to_builder && owner.extends.is_some(),
            "its `toBuilder` overrides that of the superclass",
        ),
    ]
    .into_iter();
    checks.find_map(|(holds, obstacle)| holds.then_some(obstacle))
}

fn outer_obstacle(tidy: &mut Tidy, builder: &Builder) -> Option<String> {
    let top_level = tidy.context.changes.outwards(builder.owner).last().unwrap_or(builder.owner);
    if !tidy.is_draft() {
        let changes = &tidy.context.changes;
        let methods = builder.entry_points.iter().map(|&method| &changes[method]).filter(|it| !it.is_constructor());
        let (statics, others): (Vec<_>, Vec<_>) = methods.partition(|method| method.modifiers.is_static());
        let names = BuilderNames {
            top_level_class: &changes[top_level].name,
            owner: &changes[builder.owner].name,
            classes: builder.classes.iter().map(|&class| changes[class].name.as_str()).collect(),
            static_methods: statics.iter().map(|method| method.name.as_str()).collect(),
            instance_methods: others.iter().map(|method| method.name.as_str()).collect(),
            is_inherited: builder.is_super_builder,
        };
        let found = tidy.context.environment.index.possible_use(&changes.file.package, &changes.file.source, &names);
        if found.is_some() {
            return found;
        }
    }
    // A default ID counts the class's methods, and before Java 11 the bridges that are numbered across its whole nest.
    let is_numbered_along = |class: ClassId| {
        tidy.context.changes.outwards(class).last() == Some(top_level)
            && tidy.context.settings.release.is_none_or(|it| it < 11)
    };
    let mut affected =
        Vec::from_iter(tidy.context.file.classes.ids().filter(|&it| it == builder.owner || is_numbered_along(it)));
    affected.retain(|&class| tidy.context[class].kind == ClassKind::Class && !tidy.context[class].declares_serial_id());
    let answers = Vec::from_iter(affected.into_iter().map(|class| tidy.is_serializable(Rule::UnusedBuilders, class)));
    if answers.iter().any(|answer| *answer != Some(false)) {
        return Some("a default `serialVersionUID` may depend on it".to_owned());
    }
    tidy.is_draft().then(|| "a draft keeps all builders".to_owned())
}

/// Drops the imports whose names stand nowhere but in this code.
fn drop_imports_of(tidy: &mut Tidy, dropped: &[Span]) {
    let file = tidy.context.file;
    for import in file.imports.iter().filter(|import| !import.is_wildcard && !dropped.is_empty()) {
        let count = |text: &str| words(text).filter(|word| *word == import.simple_name()).count();
        let in_dropped: usize = dropped.iter().map(|code| count(code.of(&file.source))).sum();
        if in_dropped > 0 && count(&file.source) == in_dropped + count(import.span.of(&file.source)) {
            tidy.context.changes.drop_import(import);
        }
    }
}
