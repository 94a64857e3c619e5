//! Prints generated fields, methods and classes.

use super::printer::Printer;
use crate::model::code::{self, FILL};
use crate::model::{
    Class, ClassId, ClassKind, Code, Field, FieldKind, Flags, Initializer, MemberKind, Method, MethodKind, Modifiers,
    Snippet, Statements, TypeParameter,
};

#[derive(Clone, Copy)]
pub enum Member<'a> {
    Field(&'a Field),
    Method(&'a Method),
    Class(ClassId),
    Snippet(&'a Snippet),
}

/// A class's generated members in the order in which they are printed, enum constants aside.
pub fn generated<'a>(class: &'a Class, is_generated: impl Fn(ClassId) -> bool) -> Vec<Member<'a>> {
    let fields = class.fields.iter().filter(|field| field.site.is_none() && field.kind != FieldKind::EnumConstant);
    let mut methods: Vec<&Method> = class.methods.iter().filter(|method| method.site.is_none()).collect();
    let rank = |method: &Method| match method.name.as_str() {
        Method::CONSTRUCTOR => 0,
        _ if method.modifiers.flags.contains(Flags::PRIVATE | Flags::STATIC) => 4,
        "equals" | "canEqual" | "hashCode" => 2,
        "toString" => 3,
        _ => 1,
    };
    // A field's accessors stand together, the getter first.
    methods.sort_by_key(|method| (rank(method), method.accessor_of.map(|field| (field, method.parameters.len()))));
    let classes = class.member_classes.iter().copied().filter(|&member| is_generated(member));
    let mut snippets: Vec<&Snippet> = class.snippets.iter().collect();
    snippets.sort_by_key(|snippet| snippet.kind as u8);
    let members = fields.map(Member::Field).chain(methods.into_iter().map(Member::Method));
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
            Member::Snippet(snippet) => snippet.kind == MemberKind::State && !snippet.code.contains('\n'),
            _ => false,
        };
        for (index, member) in members.iter().enumerate() {
            if index > 0 && !(is_bare_field(member) && is_bare_field(&members[index - 1])) {
                self.blank_line();
            }
            match *member {
                Member::Field(field) => self.field(field),
                Member::Method(method) => self.method(class, method),
                Member::Class(id) => self.class(id),
                Member::Snippet(snippet) => self.statements(&snippet.code),
            }
        }
    }

    fn annotations(&mut self, modifiers: &Modifiers) {
        modifiers
            .annotations
            .iter()
            .filter(|annotation| annotation.stays())
            .for_each(|annotation| self.line(&annotation.code));
    }

    fn field(&mut self, field: &Field) {
        self.annotations(&field.modifiers);
        let declaration = format!("{}{} {}", field.modifiers.flags.keywords(), field.ty.code, field.name);
        match &field.initializer {
            Some(Initializer::Generated(value)) => self.line(&format!("{declaration} ={FILL}{value};")),
            _ => self.line(&format!("{declaration};")),
        }
    }

    fn method(&mut self, class: &Class, method: &Method) {
        method.doc.iter().for_each(|line| self.line(line));
        self.annotations(&method.modifiers);
        let header = header(class, method, Flags::FINAL.when(self.renderer.format.final_parameters));
        let Some(body) = &method.body else { return self.line(&format!("{header};")) };
        self.open(&header, self.renderer.unit.style.method_braces);
        body.wrappers.iter().rev().for_each(|wrapper| self.statements(&wrapper.open));
        self.statements(&body.prologue);
        if let Statements::Generated(statements) = &body.statements {
            self.statements(statements);
        }
        body.wrappers.iter().for_each(|wrapper| self.statements(&wrapper.close));
        self.close();
    }

    fn class(&mut self, id: ClassId) {
        let unit = self.renderer.unit;
        let class = &unit[id];
        self.annotations(&class.modifiers);
        let keyword = if class.kind == ClassKind::Enum { "enum" } else { "class" };
        let type_parameters = TypeParameter::declare(&class.type_parameters);
        let mut header = format!("{}{keyword} {}{type_parameters}", class.modifiers.flags.keywords(), class.name);
        header.extend(class.extends.iter().map(|superclass| format!("{FILL}extends {}", superclass.code)));
        self.open(&header, unit.style.type_braces);
        let members = generated(class, |_| true);
        let constants: Vec<&str> = generated_constants(class).collect();
        if !constants.is_empty() {
            self.statements(&(constants.join(",\n") + if members.is_empty() { "" } else { ";" }));
            if !members.is_empty() {
                self.blank_line();
            }
        }
        self.members(class, &members);
        self.close();
    }
}

fn header(class: &Class, method: &Method, parameter_flags: Flags) -> Code {
    let mut header = method.modifiers.flags.keywords();
    if !method.type_parameters.is_empty() {
        header += &TypeParameter::declare(&method.type_parameters);
        header.push(' ');
    }
    match method.kind {
        MethodKind::CompactConstructor => return header + &class.name,
        MethodKind::Constructor => header += &class.name,
        MethodKind::Method => header.extend([&method.return_type.code, " ", &method.name]),
    }
    let parameters = method.parameters.iter().map(|parameter| {
        let (modifiers, name) = (parameter.modifiers.annotation_code() + &parameter_flags.keywords(), &parameter.name);
        match parameter.ty.code.strip_suffix("[]").filter(|_| parameter.is_varargs) {
            Some(element) => format!("{modifiers}{element}... {name}"),
            None => format!("{modifiers}{} {name}", parameter.ty.code),
        }
    });
    let receiver = method.receiver.iter().map(|receiver| format!("{receiver} this"));
    header.extend(["(", &code::comma_list(receiver.chain(parameters)), ")"]);
    if !method.throws.is_empty() {
        header += &format!("{FILL}throws {}", code::comma_list(&method.throws));
    }
    header
}
