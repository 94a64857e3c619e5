//! Prints generated fields, methods and classes.

use super::printer::Printer;
use super::renderer::Renderer;
use crate::config::Settings;
use crate::java::model::code::COMMA;
use crate::java::model::{
    Changes, Class, ClassId, ClassKind, Code, Field, FieldKind, Flags, Initializer, MemberId, MemberKind, Method,
    MethodId, MethodKind, Modifiers, Parameter, Piece, Snippet, Statements, TypeParameter, Wrap, code, comma_list,
};

const USUAL_HEADER_BYTES: usize = 96;
const USUAL_MEMBER_BYTES: usize = 256;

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
pub fn generated<'a>(changes: &'a Changes, id: ClassId) -> Vec<Member<'a>> {
    let class = &changes[id];
    let (mut fields, mut methods, mut classes) = (Vec::new(), Vec::new(), Vec::new());
    for member in changes.members(id).filter(|&it| changes.declaration(it).1.is_none() && !changes.omits(it)) {
        match member {
            MemberId::Field(field) if changes[field].kind == FieldKind::EnumConstant => {}
            MemberId::Field(field) => fields.push(Member::Field(&changes[field])),
            MemberId::Method(method) => methods.push((method, &changes[method])),
            MemberId::Class(member) => classes.push(Member::Class(member)),
        }
    }
    let rank = |method: &Method| match method.name.as_str() {
        Method::CONSTRUCTOR => 0,
        _ if method.modifiers.flags.contains(Flags::PRIVATE | Flags::STATIC) => 4,
        "equals" | "canEqual" | "hashCode" => 2,
        "toString" => 3,
        _ => 1,
    };
    // A field's accessors stand together, the getter first.
    methods.sort_by_key(|(_, method)| (rank(method), method.accessor_of.map(|field| (field, method.parameters.len()))));
    let mut snippets: Vec<&Snippet> = class.snippets.iter().collect();
    snippets.sort_by_key(|snippet| snippet.kind as u8);
    let methods = methods.into_iter().map(|(id, method)| Member::Method(id, method));
    let (state, others) = snippets.split_at(snippets.partition_point(|snippet| snippet.kind == MemberKind::State));
    let [state, others] = [state, others].map(|snippets| snippets.iter().map(|&snippet| Member::Snippet(snippet)));
    fields.into_iter().chain(state).chain(methods).chain(classes).chain(others).collect()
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
        self.text.reserve(members.len() * USUAL_MEMBER_BYTES);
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

    /// Prints those that stand on lines of their own, and gives the others, each followed by a space.
    fn annotations(&mut self, modifiers: &Modifiers) -> Code {
        let (of_declaration, of_type) = self.renderer.parted_annotations(modifiers);
        of_declaration.into_iter().for_each(|annotation| self.line(annotation));
        of_type
    }

    fn field(&mut self, field: &Field) {
        let ty = code!("{annotations}{ty}", annotations = self.annotations(&field.modifiers), ty = field.ty);
        let (keywords, name) = (field.modifiers.flags, &field.name);
        match &field.initializer {
            Some(Initializer::Generated(value)) => {
                self.line(&code!("{GROUP}{keywords}{ty}{FILL}{name}{END} ={FILL}{value};", keywords, ty, name, value))
            }
            _ => self.line(&code!("{keywords}{ty}{FILL}{name};", keywords, ty, name)),
        }
    }

    fn method(&mut self, class: &Class, method: &Method) {
        method.doc.iter().for_each(|line| self.line_of(&[Piece::Text(line)]));
        let type_annotations = self.annotations(&method.modifiers);
        let header = header(self.renderer, class, method, &type_annotations);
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
        let annotations = self.annotations(&class.modifiers);
        let keyword = if class.kind == ClassKind::Enum { "enum" } else { "class" };
        let type_parameters = (!class.type_parameters.is_empty()).then(|| {
            code!("<{list}>", list = comma_list(class.type_parameters.iter().map(TypeParameter::declaration)))
        });
        let (keywords, name) = (class.modifiers.flags, &class.name);
        let mut header = code!(
            "{annotations}{keywords}{keyword} {name}{type_parameters}",
            annotations,
            keywords,
            keyword,
            name,
            type_parameters
        );
        header += class.extends.as_ref().map(|superclass| code!("{BREAK}extends {superclass}", superclass));
        self.open(&header, file.style.type_braces);
        let members = generated(self.renderer.changes, id);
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

impl Renderer<'_> {
    /// Gives the annotations that go before the keywords, and then those that go beside the type, with their spaces.
    /// The class file has them in their order, so none moves past a written one that may be on the type too.
    fn parted_annotations<'m>(&self, modifiers: &'m Modifiers) -> (Vec<&'m Code>, Code) {
        if modifiers.annotations.is_empty() {
            return Default::default();
        }
        let (mut of_declaration, mut of_type, mut may_move) = (Vec::new(), Vec::new(), true);
        for annotation in modifiers.annotations.iter().rev().filter(|annotation| self.changes.stays(annotation)) {
            if may_move && annotation.is_written() && self.type_names.hierarchy.is_only_for_types(annotation) {
                of_type.insert(0, code!("{annotation} ", annotation = annotation.code));
            } else {
                of_declaration.insert(0, &annotation.code);
                may_move &= !annotation.is_written();
            }
        }
        (of_declaration, Code::from_iter(of_type))
    }

    fn parameter(&self, parameter: &Parameter, is_final: bool) -> Code {
        let (of_declaration, of_type) = self.parted_annotations(&parameter.modifiers);
        let mut code = Code::from_iter([Piece::GroupStart]);
        for annotation in of_declaration {
            code += annotation;
            code += Wrap::Fill;
        }
        code += Flags::FINAL.when(is_final);
        code += of_type;
        code += &parameter.ty;
        if parameter.is_varargs && code.remove_suffix("[]") {
            code += "...";
        }
        code += [Piece::Wrap(Wrap::Fill), Piece::Text(&parameter.name), Piece::GroupEnd];
        code
    }
}

fn header(renderer: &Renderer, class: &Class, method: &Method, type_annotations: &Code) -> Code {
    let Settings { format, options, .. } = renderer.environment.settings;
    let is_final = format.final_parameters || (options.final_parameters == Some(true) && method.body.is_some());
    let mut header = Code::with_capacity(USUAL_HEADER_BYTES);
    header += Piece::GroupStart;
    header += method.modifiers.flags;
    if !method.type_parameters.is_empty() {
        header += TypeParameter::declare(&method.type_parameters);
        header += Wrap::Fill;
    }
    header += type_annotations;
    if method.is_constructor() {
        header += &class.name;
    } else {
        header += &method.return_type;
        header += Wrap::Fill;
        header += &method.name;
    }
    header += Piece::GroupEnd;
    if method.kind == MethodKind::CompactConstructor {
        return header;
    }
    let receiver = method.receiver.iter().map(|receiver| code!("{receiver} this", receiver));
    let parameters = method.parameters.iter().map(|parameter| renderer.parameter(parameter, is_final));
    header += "(";
    header += comma_list(receiver.chain(parameters));
    header += ")";
    if !method.throws.is_empty() {
        header += code!("{FILL}throws {exceptions}", exceptions = Code::join(&method.throws, COMMA));
    }
    header
}
