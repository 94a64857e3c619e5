//! Looks up the members of a file's classes that may be private, so that big files take linear time.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::java::model::{Changes, ClassId, FieldKind, Flags};

#[derive(Default)]
pub struct PrivateMembers<'a> {
    /// Each name of a field or a method has the classes that declare it.
    owners: FxHashMap<&'a str, Vec<ClassId>>,
    with_private_constructor: FxHashSet<&'a str>,
    /// These keep an annotation, so Lombok may give them private members that the model lacks.
    unfinished: Vec<ClassId>,
}

impl<'a> PrivateMembers<'a> {
    pub fn of(changes: &'a Changes) -> PrivateMembers<'a> {
        // A kept `@Value` or `@FieldDefaults` makes a field private that has no keyword for its access.
        let may_be_private = |flags: Flags| !flags.intersects(Flags::PUBLIC | Flags::PROTECTED);
        let mut found = PrivateMembers::default();
        for id in changes.ids() {
            let class = &changes[id];
            let fields = class.fields.iter().filter(|field| field.kind != FieldKind::EnumConstant);
            let fields = fields.map(|field| (&field.name, field.modifiers.flags));
            for (name, flags) in fields.chain(class.methods.iter().map(|method| (&method.name, method.modifiers.flags)))
            {
                if may_be_private(flags) {
                    found.owners.entry(name).or_default().push(id);
                }
            }
            let is_unfinished = changes.keeps_any_in(id);
            if is_unfinished {
                found.unfinished.push(id);
            }
            if is_unfinished || class.constructors().any(|it| it.modifiers.flags.contains(Flags::PRIVATE)) {
                found.with_private_constructor.insert(&class.name);
            }
        }
        found
    }

    /// Tells whether a class other than `user` may have a private field or method of this name.
    pub fn may_be_in_other_class(&self, name: &str, user: ClassId) -> bool {
        self.owners.get(name).into_iter().flatten().chain(&self.unfinished).any(|&owner| owner != user)
    }

    pub fn may_have_constructor(&self, simple_class_name: &str) -> bool {
        self.with_private_constructor.contains(simple_class_name)
    }
}
