//! Leaves out a builder that no file of the workspace can be using.

use rustc_hash::FxHashMap;

use super::definition::{Definition, Doc, Guarantee};
use super::state::{LaterPass, Noun, Tidy};
use crate::base::text::Span;
use crate::config::Rule;
use crate::java;
use crate::java::model::{Annotation, BuilderNames, ClassId, ClassKind, MemberId, MethodId, Modifiers};
use crate::lombok::Lombok;
use crate::lombok::readers::INTROSPECTED;

pub const RULE: Definition = Definition {
    rule: Rule::UnusedBuilders,
    guarantee: Guarantee::Changes("A library's API loses the builder"),
    doc: Doc {
        result: "No builder that no file can be using",
        example: "
-@Builder
 class User {
     String name;
+
+    User(String name) {
+        this.name = name;
+    }
 }",
        details: "The builder goes with its `builder()` and `toBuilder()`. Constructors and defaults behave as before. \
            The rule goes by the names in all files of the workspace, so it may keep a builder that is not used \
            after all.",
        holds_back: &[
            "if a source may call the builder, on its class, on a subclass or on any object, or may delegate to its class;",
            "if a string or a resource may name it, or a generated method calls it;",
            "if its `toBuilder()` overrides or implements a method, or a subclass inherits that;",
            "if it is partly written, is `@Jacksonized`, or has a subclass with a builder of its own;",
            "if a MapStruct mapper can reach its class;",
            "if a default `serialVersionUID` may depend on it;",
            "if nothing else can make an object of its class.",
        ],
    },
    untyped: Some(Noun { one: "unused builder", many: "unused builders" }),
    explains: Some(("left out", Noun { one: "builder", many: "builders" })),
    apply,
};

/// What one annotation has made.
struct Builder {
    owner: ClassId,
    /// The start of the annotation.
    place: usize,
    is_super_builder: bool,
    classes: Vec<ClassId>,
    /// These are the owner's `builder` and `toBuilder`, and its constructor that takes a builder.
    entry_points: Vec<MethodId>,
    /// Nothing but the builder calls these.
    defaults: Vec<MethodId>,
    obstacle: Option<String>,
}

fn apply(tidy: &mut Tidy) {
    let mut builders = builders(tidy);
    if !tidy.is_draft() {
        ask_workspace(tidy, &mut builders);
    }
    let (mut dropped_code, mut ids_at_stake) = (Vec::new(), FxHashMap::default());
    for mut builder in builders {
        let obstacle = builder.obstacle.take().or_else(|| inherited_obstacle(tidy, &builder, &mut ids_at_stake));
        // Other drafts may need the builder.
        if obstacle.is_none() && !tidy.is_draft() {
            dropped_code.extend(builder.defaults.iter().filter_map(|&it| default_value(tidy, it)));
            let methods = builder.entry_points.iter().chain(&builder.defaults).map(|&it| MemberId::Method(it));
            let members = methods.chain(builder.classes.iter().copied().map(MemberId::Class));
            members.for_each(|member| tidy.context.changes.omit(member));
        }
        tidy.decide(builder.owner, builder.place, obstacle);
    }
    tidy.drop_imports_of(&dropped_code);
}

fn builder_annotation(modifiers: &Modifiers) -> Option<&Annotation> {
    modifiers.annotation(Lombok::Builder).or(modifiers.annotation(Lombok::SuperBuilder)).map(|it| &**it)
}

fn default_value(tidy: &Tidy, method: MethodId) -> Option<Span> {
    tidy.context[method].body.as_ref()?.moved_code()
}

fn builders(tidy: &Tidy) -> Vec<Builder> {
    let (file, changes) = (tidy.context.file, &tidy.context.changes);
    let mut by_origin: FxHashMap<Span, Vec<MemberId>> = FxHashMap::default();
    changes.origins().iter().for_each(|&(member, origin)| by_origin.entry(origin).or_default().push(member));
    let mut builders = Vec::new();
    for owner in file.classes.ids() {
        for modifiers in file.classes[owner].declared_modifiers() {
            let Some(annotation) = builder_annotation(modifiers).filter(|it| changes.expands(it)) else { continue };
            let members = by_origin.remove(&annotation.span).unwrap_or_default();
            let mut builder = Builder::of(tidy, owner, annotation, &members);
            builder.obstacle = own_obstacle(tidy, &builder, modifiers, &members).map(str::to_owned);
            builders.push(builder);
        }
    }
    builders
}

impl Builder {
    fn of(tidy: &Tidy, owner: ClassId, annotation: &Annotation, members: &[MemberId]) -> Builder {
        let changes = &tidy.context.changes;
        let is_super_builder = annotation.is(Lombok::SuperBuilder);
        let (mut classes, mut entry_points, mut defaults) = (Vec::new(), Vec::new(), Vec::new());
        for &member in members {
            match member {
                MemberId::Class(class) => classes.push(class),
                MemberId::Method(method) if method.class != owner => {}
                MemberId::Method(method) if default_value(tidy, method).is_some() => defaults.push(method),
                MemberId::Method(method) if is_super_builder || !changes[method].is_constructor() => {
                    entry_points.push(method)
                }
                _ => {}
            }
        }
        let constructors =
            changes.method_ids(owner).filter(|it| changes[*it].is_constructor() && !entry_points.contains(it));
        let bodies = Vec::from_iter(constructors.filter_map(|it| changes[it].body.as_ref()));
        let is_called = |name: &str| {
            tidy.written().has(name) || bodies.iter().any(|body| body.calls(name)) || tidy.may_be_looked_up(owner, name)
        };
        defaults.retain(|&method| !is_called(&changes[method].name));
        Builder {
            owner,
            place: annotation.span.start,
            is_super_builder,
            classes,
            entry_points,
            defaults,
            obstacle: None,
        }
    }

    fn methods(&self, tidy: &Tidy, is_static: bool) -> Vec<MethodId> {
        let is_such =
            |&id: &MethodId| !tidy.context[id].is_constructor() && tidy.context[id].modifiers.is_static() == is_static;
        self.entry_points.iter().copied().filter(is_such).collect()
    }
}

/// `modifiers` hold the builder's annotation, which has made these members.
fn own_obstacle(tidy: &Tidy, builder: &Builder, modifiers: &Modifiers, members: &[MemberId]) -> Option<&'static str> {
    let (changes, owner) = (&tidy.context.changes, &tidy.context[builder.owner]);
    let is_in_written_builder =
        |member: &MemberId| member.class() != builder.owner && changes[member.class()].site.is_some();
    let has_code_of_its_own = |code: Span| {
        let mentions = java::mentions(code.of(&changes.file.source));
        mentions.functions > 0 || mentions.has_class
    };
    // Lombok takes `builder()` for the fluent getter of a field of that name.
    let is_read = |&method: &MethodId| {
        let mut reads = tidy.blueprints.reads().filter(|(class, read)| *class == builder.owner && read.is_call);
        reads.any(|(_, read)| read.member == changes[method].name)
    };
    let checks = [
        (builder.entry_points.iter().any(is_read), "a generated method calls it"),
        (modifiers.has(Lombok::Jacksonized), "Jackson uses it"),
        (owner.modifiers.has_named(INTROSPECTED), "Micronaut uses it"),
        (builder.classes.is_empty() || members.iter().any(is_in_written_builder), "it is partly written"),
        (tidy.later == LaterPass::Templates, "a template may use it"),
        (changes.keeps_any_in(builder.owner), "its class keeps some Lombok"),
        (owner.declared_modifiers().filter_map(builder_annotation).count() > 1, "its class has several builders"),
        (
            builder.defaults.iter().filter_map(|&it| default_value(tidy, it)).any(has_code_of_its_own),
            "a default has a lambda or a class, whose number would change",
        ),
        (
            builder.is_super_builder && owner.constructors().count() == 1,
            "it is the only way to make an object of its class",
        ),
    ];
    checks.into_iter().find_map(|(holds, obstacle)| holds.then_some(obstacle))
}

fn ask_workspace(tidy: &Tidy, builders: &mut [Builder]) {
    let changes = &tidy.context.changes;
    let open = Vec::from_iter(builders.iter_mut().filter(|builder| builder.obstacle.is_none()));
    if open.is_empty() {
        return;
    }
    let method_names =
        |methods: Vec<MethodId>| methods.into_iter().map(|method| changes[method].name.as_str()).collect();
    let names = Vec::from_iter(open.iter().map(|builder| BuilderNames {
        top_level_class: &changes[changes.top_level_of(builder.owner)].name,
        owner: &changes[builder.owner].name,
        classes: builder.classes.iter().map(|&class| changes[class].name.as_str()).collect(),
        static_methods: method_names(builder.methods(tidy, true)),
        instance_methods: method_names(builder.methods(tidy, false)),
        is_inherited: builder.is_super_builder,
    }));
    let uses = tidy.context.environment.index.possible_uses(changes.file, &names);
    open.into_iter().zip(uses).for_each(|(builder, found)| builder.obstacle = found);
}

/// `ids_at_stake` keeps the answer for each top-level class.
fn inherited_obstacle(
    tidy: &mut Tidy,
    builder: &Builder,
    ids_at_stake: &mut FxHashMap<ClassId, bool>,
) -> Option<String> {
    for method in builder.methods(tidy, false) {
        let name = tidy.context[method].name.clone();
        match tidy.inherits_method(builder.owner, &name) {
            Some(false) => {}
            Some(true) => return Some(format!("its `{name}` overrides or implements a method")),
            None => return Some(format!("its `{name}` may override a method of a supertype that can't be found")),
        }
    }
    // A default ID counts the class's methods, and before Java 11 the bridges that are numbered across its whole nest.
    let is_at_stake = if tidy.context.settings.release.is_none_or(|release| release < 11) {
        let top_level = tidy.context.changes.top_level_of(builder.owner);
        *ids_at_stake.entry(top_level).or_insert_with(|| nest_may_have_default_id(tidy, top_level))
    } else {
        may_have_default_id(tidy, builder.owner)
    };
    is_at_stake.then(|| "a default `serialVersionUID` may depend on it".to_owned())
}

fn nest_may_have_default_id(tidy: &mut Tidy, top_level: ClassId) -> bool {
    let classes = &tidy.context.file.classes;
    // The classes within a top-level one follow it in the list.
    let later = classes.ids().skip(top_level.0 + 1).take_while(|&class| classes[class].parent.is_some());
    later.chain([top_level]).any(|class| may_have_default_id(tidy, class))
}

fn may_have_default_id(tidy: &mut Tidy, class: ClassId) -> bool {
    tidy.context[class].kind == ClassKind::Class
        && !tidy.context[class].declares_serial_id()
        && tidy.is_serializable(class) != Some(false)
}
