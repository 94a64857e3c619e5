//! Remembers from round to round where each class and member comes from.

use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::base::identifiers;
use crate::base::text::{Span, lines};
use crate::handlers::Context;
use crate::handlers::accessor_names::{Accessor, Accessors};
use crate::java::model::{Changes, Classes, FieldId, MemberId, Method, Modifiers};

#[derive(Clone, Default, Serialize)]
pub struct Origin {
    /// The line counts in the file as it is written.
    pub line: Option<usize>,
    pub generated_by: Option<String>,
    /// These are simple names, and include those that an earlier round expanded.
    pub annotations: Vec<String>,
}

/// These are Lombok's names for a field's accessors. It has no name for a field that lacks the configured prefix.
#[derive(Clone, Serialize)]
pub struct AccessorNames {
    getter: Option<String>,
    setter: Option<String>,
    wither: Option<String>,
}

/// This pairs a generated member with the annotation that generated it.
pub struct Generated {
    key: String,
    generator: String,
}

/// Each round parses anew, so members are told apart by their class, name and parameters.
#[derive(Default)]
pub struct Origins {
    written: FxHashMap<String, Origin>,
    accessors: FxHashMap<String, AccessorNames>,
    generators: FxHashMap<String, String>,
}

/// This gives each member of a file a key that outlasts a round.
pub struct Keys<'a> {
    classes: &'a Classes,
    paths: Vec<String>,
}

impl<'a> Keys<'a> {
    pub fn of(classes: &'a Classes) -> Keys<'a> {
        let mut paths: Vec<String> = Vec::new();
        // Local classes can share a name.
        let mut counts: FxHashMap<String, usize> = FxHashMap::default();
        for class in classes.iter() {
            let path = format!("{} class {}", class.parent.map_or("", |parent| &paths[parent.0]), class.name);
            let count = counts.entry(path.clone()).or_default();
            paths.push(if *count == 0 { path } else { format!("{path}#{count}") });
            *count += 1;
        }
        Keys { classes, paths }
    }

    fn exact(&self, member: MemberId) -> String {
        match member {
            MemberId::Method(id) => format!("{} {}", self.paths[id.class.0], signature(&self.classes[id])),
            _ => self.rough(member),
        }
    }

    /// This key lacks the parameters' types, which generated code has yet to spell out.
    fn rough(&self, member: MemberId) -> String {
        match member {
            MemberId::Class(id) => self.paths[id.0].clone(),
            MemberId::Field(id) => format!("{} {}", self.paths[id.class.0], self.classes[id].name),
            MemberId::Method(id) => {
                format!("{} {}/{}", self.paths[id.class.0], self.classes[id].name, self.classes[id].parameters.len())
            }
        }
    }

    /// `member` belongs to the first class of `fragment`, and goes into `class`.
    pub fn generated_in(&self, class: MemberId, fragment: &Keys, member: MemberId, generator: &str) -> Generated {
        let key = fragment.rough(member).replacen(&fragment.paths[0], &self.rough(class), 1);
        Generated { key, generator: generator.to_owned() }
    }
}

/// Two methods with the same signature can't stand in one class.
pub fn signature(method: &Method) -> String {
    let types = method.parameters.iter().map(|it| it.ty.simple_name().to_owned() + &"[]".repeat(it.ty.dimensions));
    format!("{}({})", method.name, types.collect::<Vec<_>>().join(","))
}

/// Gives the members that Lombok's annotations added to the file.
pub fn generated_by_lombok(changes: &Changes) -> Vec<Generated> {
    let (keys, source) = (Keys::of(changes), &changes.file.source);
    changes
        .origins()
        .iter()
        .map(|&(member, span)| Generated { key: keys.rough(member), generator: label(span, source) })
        .collect()
}

/// Gives an annotation as it is written, without its package and arguments.
pub fn label(annotation: Span, source: &str) -> String {
    let written = annotation.of(source).split('(').next().unwrap_or("").replace(char::is_whitespace, "");
    match written.strip_prefix('@') {
        Some(name) => format!("@{}", identifiers::split_package(name).1),
        None => written,
    }
}

impl Origins {
    /// Takes note of the file as it is written.
    pub fn written(context: &Context) -> Origins {
        let (classes, source) = (&context.changes, context.file.source.as_str());
        let starts: Vec<usize> = lines::within(source, Span::new(0, source.len())).map(|line| line.start).collect();
        let (keys, mut origins) = (Keys::of(classes), Origins::default());
        for member in classes.ids().flat_map(|class| classes.members(class).chain([MemberId::Class(class)])) {
            let (modifiers, offset) = classes.declaration(member);
            let line = offset.map(|offset| starts.partition_point(|&start| start <= offset));
            let origin = Origin { line, generated_by: None, annotations: annotation_names(modifiers, source) };
            origins.written.insert(keys.exact(member), origin);
            if let MemberId::Field(field) = member {
                origins.accessors.insert(keys.exact(member), accessor_names(context, field));
            }
        }
        origins
    }

    pub fn add(&mut self, generated: impl IntoIterator<Item = Generated>) {
        for Generated { key, generator } in generated {
            self.generators.entry(key).or_insert(generator);
        }
    }

    pub fn of(&self, member: MemberId, keys: &Keys, source: &str) -> Origin {
        self.written.get(&keys.exact(member)).cloned().unwrap_or_else(|| {
            let outers = keys.classes.outwards(member.class()).map(MemberId::Class);
            let generator =
                std::iter::once(member).chain(outers).find_map(|part| self.generators.get(&keys.rough(part)));
            let annotations = annotation_names(keys.classes.declaration(member).0, source);
            Origin { line: None, generated_by: generator.cloned(), annotations }
        })
    }

    /// The names outlast the `@Accessors` that decided them.
    pub fn accessors(&self, context: &Context, field: FieldId, keys: &Keys) -> AccessorNames {
        let written = self.accessors.get(&keys.exact(MemberId::Field(field)));
        written.cloned().unwrap_or_else(|| accessor_names(context, field))
    }
}

pub fn annotation_names(modifiers: &Modifiers, source: &str) -> Vec<String> {
    modifiers.annotations.iter().map(|annotation| label(annotation.span, source).replace('@', "")).collect()
}

fn accessor_names(context: &Context, field: FieldId) -> AccessorNames {
    let accessors = Accessors::of(context, field);
    let [getter, setter, wither] = [Accessor::Getter, Accessor::Setter, Accessor::With].map(|it| accessors.name(it));
    AccessorNames { getter, setter, wither }
}
