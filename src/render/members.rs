//! Prints generated fields, methods and classes.

use super::printer::Printer;
use crate::model::{
    Changes, Class, ClassId, ClassKind, Code, Field, FieldKind, Flags, Initializer, MemberId, MemberKind, Method,
    MethodId, MethodKind, Modifiers, Snippet, Statements, TypeParameter, code, comma_list,
};

#[derive(Clone, Copy)]
pub enum Member<'a> {
    Field(&'a Field),
    Method(MethodId, &'a Method),
    Class(ClassId),
    Snippet(&'a Snippet),
}

impl Member<'_> {
    /// Only methods and classes are ever asked for by their id.
    pub fn id(self) -> Option<MemberId> {
        match self {
            Member::Method(id, _) => Some(MemberId::Method(id)),
            Member::Class(id) => Some(MemberId::Class(id)),
            Member::Field(_) | Member::Snippet(_) => None,
        }
    }
}

/// A class's generated members in the order in which they are printed, enum constants aside.
pub fn generated<'a>(id: ClassId, class: &'a Class, is_generated: impl Fn(ClassId) -> bool) -> Vec<Member<'a>> {
    let fields = class.fields.iter().filter(|field| field.site.is_none() && field.kind != FieldKind::EnumConstant);
    let mut methods = Vec::from_iter(class.methods.iter().enumerate().filter(|(_, method)| method.site.is_none()));
    let rank = |method: &Method| match method.name.as_str() {
        Method::CONSTRUCTOR => 0,
        _ if method.modifiers.flags.contains(Flags::PRIVATE | Flags::STATIC) => 4,
        "equals" | "canEqual" | "hashCode" => 2,
        "toString" => 3,
        _ => 1,
    };
    // A field's accessors stand together, the getter first.
    methods.sort_by_key(|(_, method)| (rank(method), method.accessor_of.map(|field| (field, method.parameters.len()))));
    let classes = class.member_classes.iter().copied().filter(|&member| is_generated(member));
    let mut snippets: Vec<&Snippet> = class.snippets.iter().collect();
    snippets.sort_by_key(|snippet| snippet.kind as u8);
    let methods = methods.into_iter().map(|(index, method)| Member::Method(MethodId { class: id, index }, method));
    let members = fields.map(Member::Field).chain(methods);
    members.chain(classes.map(Member::Class)).chain(snippets.into_iter().map(Member::Snippet)).collect()
}

pub fn generated_constants(class: &Class) -> impl Iterator<Item = &str> {
    let constants = class.fields.iter().filter(|field| field.site.is_none() && field.kind == FieldKind::EnumConstant);
    constants.map(|constant| constant.name.as_str())
}

impl Printer<'_, '_> {
    pub fn members(&mut self, class: &Class, members: &[Member]) {
        let is_bare_field = |member: &Member| match member {
            Member::Field(field) => field.modifiers.annotations.is_empty(),
            Member::Snippet(snippet) => snippet.kind == MemberKind::State && !snippet.code.has_line_end(),
            _ => false,
        };
        for (index, member) in members.iter().enumerate() {
            if index > 0 && !(is_bare_field(member) && is_bare_field(&members[index - 1])) {
                self.blank_line();
            }
            match *member {
                Member::Field(field) => self.field(field),
                Member::Method(_, method) => self.method(class, method),
                Member::Class(id) => self.class(id),
                Member::Snippet(snippet) => self.statements(&snippet.code),
            }
        }
    }

    fn annotations(&mut self, modifiers: &Modifiers) {
        for annotation in &modifiers.annotations {
            if self.renderer.changes.stays(annotation) {
                self.line(&annotation.code);
            }
        }
    }

    fn field(&mut self, field: &Field) {
        self.annotations(&field.modifiers);
        let (keywords, ty, name) = (field.modifiers.flags.keywords(), &field.ty, &field.name);
        match &field.initializer {
            Some(Initializer::Generated(value)) => {
                self.line(&code!("{keywords}{ty} {name} ={FILL}{value};", keywords, ty, name, value))
            }
            _ => self.line(&code!("{keywords}{ty} {name};", keywords, ty, name)),
        }
    }

    fn method(&mut self, class: &Class, method: &Method) {
        method.doc.iter().for_each(|line| self.line(&line.as_str().into()));
        self.annotations(&method.modifiers);
        let header =
            header(self.renderer.changes, class, method, Flags::FINAL.when(self.renderer.format.final_parameters));
        let Some(body) = &method.body else { return self.line(&code!("{header};", header)) };
        self.open(&header, self.renderer.file.style.method_braces);
        body.wrappers.iter().rev().for_each(|wrapper| self.statements(&wrapper.open));
        self.statements(&body.prologue);
        if let Statements::Generated(statements) = &body.statements {
            self.statements(statements);
        }
        body.wrappers.iter().for_each(|wrapper| self.statements(&wrapper.close));
        self.close();
    }

    fn class(&mut self, id: ClassId) {
        let (file, class) = (self.renderer.file, &self.renderer.changes[id]);
        self.annotations(&class.modifiers);
        let keyword = if class.kind == ClassKind::Enum { "enum" } else { "class" };
        let type_parameters = TypeParameter::declare(&class.type_parameters);
        let (keywords, name) = (class.modifiers.flags.keywords(), &class.name);
        let mut header = code!("{keywords}{keyword} {name}{type_parameters}", keywords, keyword, name, type_parameters);
        header += class.extends.as_ref().map(|superclass| code!("{FILL}extends {superclass}", superclass));
        self.open(&header, file.style.type_braces);
        let members = generated(id, class, |_| true);
        let constants: Vec<&str> = generated_constants(class).collect();
        if !constants.is_empty() {
            self.statements(&(constants.join(",\n") + if members.is_empty() { "" } else { ";" }).into());
            if !members.is_empty() {
                self.blank_line();
            }
        }
        self.members(class, &members);
        self.close();
    }
}

fn header(changes: &Changes, class: &Class, method: &Method, parameter_flags: Flags) -> Code {
    let mut header = Code::from(method.modifiers.flags.keywords());
    if !method.type_parameters.is_empty() {
        header += TypeParameter::declare(&method.type_parameters);
        header += " ";
    }
    if method.is_constructor() {
        header += &class.name;
    } else {
        header += code!("{ty} {name}", ty = method.return_type, name = method.name);
    }
    if method.kind == MethodKind::CompactConstructor {
        return header;
    }
    let parameters = method.parameters.iter().map(|parameter| {
        let mut code = changes.modifier_code(&Modifiers { flags: parameter_flags, ..parameter.modifiers.clone() });
        code += &parameter.ty;
        let has_ellipsis = parameter.is_varargs && code.remove_suffix("[]");
        code += if has_ellipsis { "... " } else { " " };
        code += &parameter.name;
        code
    });
    let receiver = method.receiver.iter().map(|receiver| code!("{receiver} this", receiver));
    header += code!("({parameters})", parameters = comma_list(receiver.chain(parameters)));
    if !method.throws.is_empty() {
        header += code!("{FILL}throws {exceptions}", exceptions = comma_list(&method.throws));
    }
    header
}
