//! Finds a new field that a class's `equals`, `hashCode`, `toString` or builder lacks, though it names all the others.

use std::collections::HashSet;

use crate::base::identifiers::{capitalized, words};
use crate::base::text::Span;
use crate::java::model::{Class, ClassId, Field, FieldKind, Method, ParsedFile};
use crate::java::{self, Occurrences, Receiver, Role};

const METHODS: [(&str, usize); 3] = [("equals", 1), ("hashCode", 0), ("toString", 0)];

pub struct Drift {
    pub field: String,
    pub span: Span,
    /// These are the names of the methods and the builder.
    pub lacking: Vec<String>,
}

/// A method or a builder that is to know each field.
struct FieldUser {
    name: String,
    words: HashSet<String>,
    is_builder: bool,
}

pub fn drifts(text: &str, old_text: &str) -> Vec<Drift> {
    let Some((file, old_file)) = java::parse_alone(old_text).and_then(|old| Some((java::parse_alone(text)?, old)))
    else {
        return Vec::new();
    };
    let names = Occurrences::of(&file);
    let mut found = Vec::new();
    for id in file.classes.ids().filter(|&id| !file.classes[id].name.is_empty()) {
        let (class, Some(old)) = (&file.classes[id], earlier_version(&file, id, &old_file)) else { continue };
        let (known, new): (Vec<&Field>, Vec<&Field>) = class
            .fields
            .iter()
            .filter(|field| is_state(field))
            .partition(|field| old.fields.position(&field.name).is_some());
        // Only generated code is known to name each field where there is none.
        if new.is_empty() || (known.is_empty() && class.methods.position("canEqual").is_none()) {
            continue;
        }
        let mut readers = readers(&file, id, &names);
        readers.retain(|reader| known.iter().all(|field| reader.knows(field)));
        for field in new {
            let lacking = Vec::from_iter(readers.iter().filter(|it| !it.knows(field)).map(|it| it.name.clone()));
            if let Some(site) = field.site.filter(|_| !lacking.is_empty()) {
                found.push(Drift { field: field.name.clone(), span: site.name, lacking });
            }
        }
    }
    found.sort_by_key(|drift| drift.span);
    found
}

/// The first class of a file is the same one under any name.
fn earlier_version<'a>(file: &ParsedFile, class: ClassId, old: &'a ParsedFile) -> Option<&'a Class> {
    let key = |file: &ParsedFile, class: ClassId| -> Vec<String> {
        file.classes.outwards(class).filter(|id| id.0 > 0).map(|id| file.classes[id].name.clone()).collect()
    };
    let by_name =
        old.classes.ids().find(|&it| old.classes.qualified_name("", it) == file.classes.qualified_name("", class));
    by_name.or_else(|| old.classes.ids().find(|&it| key(old, it) == key(file, class))).map(|id| &old.classes[id])
}

/// A lock is no part of an object's value.
fn is_state(field: &Field) -> bool {
    let is_lock = field.is_fixed() && (field.ty.is_java_lang("Object") || field.ty.name.ends_with("Lock"));
    field.is_property() && !field.is_transient() && field.kind != FieldKind::EnumConstant && !is_lock
}

fn readers(file: &ParsedFile, id: ClassId, names: &Occurrences) -> Vec<FieldUser> {
    let (class, mut readers) = (&file.classes[id], Vec::new());
    for (name, parameters) in METHODS {
        for method in class.methods.named(name).filter(|method| method.parameters.len() == parameters) {
            let Some(body) = body_of(method) else { continue };
            let mut words = named_in(body, file, names);
            // A getter stands for what it reads, whatever it is called.
            let getters = class.methods.iter().filter(|it| it.parameters.is_empty() && words.contains(&it.name));
            let getters = getters.filter(|it| it.name != "hashCode" && it.name != "toString").filter_map(body_of);
            let read: Vec<String> = getters.flat_map(|getter| named_in(getter, file, names)).collect();
            words.extend(read);
            readers.push(FieldUser { name: name.to_owned(), words, is_builder: false });
        }
    }
    for builder in class.member_classes.iter().map(|&member| &file.classes[member]) {
        let builds = builder.name.ends_with("Builder") || builder.methods.position("build").is_some();
        if let Some(site) = builder.site.as_ref().filter(|_| builds && builder.fields.len() > 0) {
            let words = words(site.body.of(&file.source)).map(str::to_owned).collect();
            readers.push(FieldUser { name: builder.name.clone(), words, is_builder: true });
        }
    }
    readers
}

fn body_of(method: &Method) -> Option<Span> {
    Some(method.body_site()?.braces)
}

/// Gives the names in code and in comments, and the labels such as `name=` in literals. A local variable names no field.
fn named_in(body: Span, file: &ParsedFile, names: &Occurrences) -> HashSet<String> {
    let declared = names.within(body).iter().filter(|name| name.role == Role::DeclaresVariable);
    let locals: HashSet<&str> = declared.map(|name| &*name.text).chain(["o"]).collect();
    let mut named = HashSet::new();
    for name in names.within(body) {
        if name.role == Role::String {
            named.extend(name.text.split('=').rev().skip(1).filter_map(|label| words(label).last()).map(str::to_owned));
        } else if name.receiver != Receiver::None || !locals.contains(&*name.text) {
            named.insert(name.text.to_string());
        }
    }
    let comments = body.select(&file.comments).iter();
    named.extend(comments.flat_map(|comment| words(comment.of(&file.source))).map(str::to_owned));
    named
}

impl FieldUser {
    fn knows(&self, field: &Field) -> bool {
        let (name, property) = (&field.name, capitalized(&field.name));
        let spellings = [name.clone(), format!("get{property}"), format!("is{property}"), format!("{name}$value")];
        (self.is_builder && field.is_fixed()) || spellings.iter().any(|spelling| self.words.contains(spelling))
    }
}
