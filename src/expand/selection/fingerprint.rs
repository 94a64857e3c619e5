//! A file's declarations without their layout and order, to tell whether two sets of changes give the same program.

use xxhash_rust::xxh3::xxh3_64;

use crate::java::model::{
    Changes, ClassId, Code, Field, FieldId, Flags, Initializer, MemberId, Method, MethodId, Modifiers, Statements,
    TypeParameter,
};

pub struct Fingerprint<'a> {
    changes: &'a Changes<'a>,
    /// Each written class has the sorted hashes of itself, its members, and all in the classes generated for it.
    classes: Vec<Vec<(u64, MemberId)>>,
}

struct Hasher<'a> {
    changes: &'a Changes<'a>,
    /// This annotation takes the place of `@NonNull`, and makes no difference to the program.
    substitute: Option<&'a str>,
    text: String,
}

impl<'a> Fingerprint<'a> {
    pub fn of(changes: &'a Changes<'a>, substitute: Option<&'a str>) -> Fingerprint<'a> {
        let mut classes: Vec<Vec<(u64, MemberId)>> = changes.file.classes.ids().map(|_| Vec::new()).collect();
        let mut hasher = Hasher { changes, substitute, text: String::new() };
        for class in changes.ids() {
            let Some(written) = changes.outwards(class).find(|outer| outer.0 < classes.len()) else { continue };
            let members = changes.members(class).filter(|member| !matches!(member, MemberId::Class(_)));
            classes[written.0]
                .extend(members.chain([MemberId::Class(class)]).map(|member| (hasher.hash(member), member)));
        }
        classes.iter_mut().for_each(|hashes| hashes.sort_unstable_by_key(|&(hash, _)| hash));
        Fingerprint { changes, classes }
    }

    /// Gives each written class that differs, with the name of a member that shows it. A method tells the most.
    pub fn differences(&self, other: &Fingerprint) -> Vec<(ClassId, String)> {
        let mut differences = Vec::new();
        for (class, (own, others)) in self.classes.iter().zip(&other.classes).enumerate() {
            if own.iter().map(|entry| entry.0).ne(others.iter().map(|entry| entry.0)) {
                let names = self.missing_from(own, others).chain(other.missing_from(others, own));
                let name = names.min_by_key(|name| (!name.ends_with(')'), name.clone()));
                differences.push((ClassId(class), name.unwrap_or_else(|| self.name(MemberId::Class(ClassId(class))))));
            }
        }
        differences
    }

    fn missing_from(&self, own: &[(u64, MemberId)], others: &[(u64, MemberId)]) -> impl Iterator<Item = String> {
        let missing = own.iter().filter(|(hash, _)| others.binary_search_by_key(hash, |entry| entry.0).is_err());
        missing.map(|&(_, member)| self.name(member))
    }

    /// Gives a name such as `Outer.Inner.size()`.
    fn name(&self, member: MemberId) -> String {
        let changes = self.changes;
        let class = changes.qualified_name("", member.class());
        match member {
            MemberId::Class(_) => class,
            MemberId::Field(id) => format!("{class}.{}", changes[id].name),
            MemberId::Method(id) if changes[id].is_constructor() => format!("{class}.{}()", changes[id.class].name),
            MemberId::Method(id) => format!("{class}.{}()", changes[id].name),
        }
    }
}

impl Hasher<'_> {
    fn hash(&mut self, member: MemberId) -> u64 {
        let changes = self.changes;
        self.text.clear();
        self.word(&changes[member.class()].name);
        self.modifiers(changes.declaration(member).0);
        match member {
            MemberId::Class(id) => self.class(id),
            MemberId::Field(FieldId { class, index }) => self.field(&changes[class].fields[index]),
            MemberId::Method(MethodId { class, index }) => self.method(&changes[class].methods[index]),
        }
        if let Some(name) = self.substitute {
            self.text = self.text.replace(&format!("@{name} "), "").replace(' ', "");
        }
        xxh3_64(self.text.as_bytes())
    }

    fn word(&mut self, word: &str) {
        self.text.push_str(word);
        self.text.push(' ');
    }

    fn code(&mut self, code: &Code) {
        code.write_text(&self.changes.file.source, &mut self.text);
        self.text.push(' ');
    }

    fn modifiers(&mut self, modifiers: &Modifiers) {
        self.text.extend(char::from_u32(0x100 + u32::from(modifiers.flags.bits())));
        for annotation in modifiers.annotations.iter().filter(|annotation| self.changes.stays(annotation)) {
            self.code(&annotation.code);
        }
    }

    /// Initializers run in their order, and each run puts its fields before those of the earlier one.
    fn class(&mut self, id: ClassId) {
        let class = &self.changes[id];
        self.code(&TypeParameter::declare(&class.type_parameters));
        class.extends.iter().for_each(|superclass| self.code(&superclass.code));
        let is_added =
            |field: &&Field| matches!(field.initializer, Some(Initializer::Generated(_))) && !field.is_retyped;
        let mut added: Vec<&Field> = class.fields.iter().filter(is_added).collect();
        added.sort_by_key(|field| (field.modifiers.flags & Flags::STATIC, field.site.is_some()));
        added.iter().for_each(|field| self.word(&field.name));
    }

    fn field(&mut self, field: &Field) {
        self.code(&field.ty.code);
        self.word(&field.name);
        match &field.initializer {
            Some(Initializer::Generated(value)) => self.code(value),
            Some(Initializer::Written { .. }) => self.word("="),
            None => {}
        }
    }

    fn method(&mut self, method: &Method) {
        self.code(&TypeParameter::declare(&method.type_parameters));
        self.code(&method.return_type.code);
        self.word(&method.name);
        for parameter in &method.parameters {
            self.modifiers(&parameter.modifiers);
            self.code(&parameter.ty.code);
            self.word(&parameter.name);
        }
        method.receiver.iter().chain(&method.throws).for_each(|code| self.code(code));
        match method.body.as_ref().map(|body| (body, &body.statements)) {
            Some((body, _)) if body.is_changed() => self.code(&body.to_code()),
            Some((_, Statements::Generated(statements))) => self.code(statements),
            _ => {}
        }
    }
}
