//! Where each member of a file stands, under a name that stays the same from one version of the file to the next.

use std::sync::Arc;

use crate::base::text::{Span, lines};
use crate::java::model::{Annotation, ClassId, Modifiers, ParsedFile};

pub struct MemberPlace {
    /// This reads `Order`, `Order.Line#price` or `Order#add(Item,int)`.
    pub key: String,
    /// This is the key of the class around it.
    pub owner: Option<String>,
    pub name: String,
    /// It starts at the first annotation or modifier.
    pub span: Span,
    /// Its Javadoc starts here, or else the member does.
    pub doc_start: usize,
    pub annotations: Vec<Arc<Annotation>>,
}

impl MemberPlace {
    pub fn after_annotations(&self) -> Span {
        let start = self.annotations.iter().map(|it| it.span.end).fold(self.span.start, usize::max);
        Span::new(start.min(self.span.end), self.span.end)
    }
}

/// Gives the classes, fields, constructors and methods. A class comes before its members.
pub fn member_places(file: &ParsedFile) -> Vec<MemberPlace> {
    let key_of = |class: ClassId| {
        let mut names = Vec::from_iter(file.classes.outwards(class).map(|it| file.classes[it].name.as_str()));
        names.reverse();
        names.join(".")
    };
    let span_around = |class: ClassId, offset: usize| {
        let members = &file.classes[class].site.as_ref()?.members;
        members.iter().map(|(_, span)| *span).find(|span| span.range().contains(&offset))
    };
    let mut places = Vec::new();
    for id in file.classes.ids().filter(|&id| !file.classes.is_local(id)) {
        let (class, key) = (&file.classes[id], key_of(id));
        let Some(site) = &class.site else { continue };
        let mut add =
            |key: String, owner: Option<String>, name: &str, span: Span, doc: Option<Span>, of: &Modifiers| {
                let (doc_start, annotations) = (doc.unwrap_or(span).start.min(span.start), of.annotations.to_vec());
                places.push(MemberPlace { key, owner, name: name.to_owned(), span, doc_start, annotations });
            };
        let header = lines::skip_blanks(&file.source, lines::start(&file.source, site.header));
        let start = class.modifiers.annotations.iter().map(|it| it.span.start).fold(header, usize::min);
        let span = class.parent.and_then(|parent| span_around(parent, site.body.start));
        let span = span.unwrap_or(Span::new(start, site.body.end));
        add(key.clone(), class.parent.map(key_of), &class.name, span, site.javadoc, &class.modifiers);
        for field in class.fields.iter() {
            let Some(span) = field.site.and_then(|site| span_around(id, site.name.start)) else { continue };
            let doc = field.doc.as_ref().map(|doc| doc.span);
            add(format!("{key}#{}", field.name), Some(key.clone()), &field.name, span, doc, &field.modifiers);
        }
        for method in class.methods.iter() {
            let Some(span) = method.site.and_then(|name| span_around(id, name.start)) else { continue };
            let types =
                method.parameters.iter().map(|it| it.ty.simple_name().to_owned() + &"[]".repeat(it.ty.dimensions));
            let own_key = format!("{key}#{}({})", method.name, Vec::from_iter(types).join(","));
            add(own_key, Some(key.clone()), &method.name, span, javadoc_before(file, span), &method.modifiers);
        }
    }
    places
}

/// The model has a method's Javadoc only where a handler may need it.
fn javadoc_before(file: &ParsedFile, member: Span) -> Option<Span> {
    let comment = *file.comments[..file.comments.partition_point(|it| it.start < member.start)].last()?;
    let is_adjacent = file.source.get(comment.end..member.start).is_some_and(|between| between.trim().is_empty());
    (is_adjacent && comment.of(&file.source).starts_with("/**")).then_some(comment)
}

/// Gives the part of a key that stays the same where the top-level class gets another name.
pub fn below_top_level(key: &str) -> &str {
    &key[key.find(['.', '#']).unwrap_or(key.len())..]
}
