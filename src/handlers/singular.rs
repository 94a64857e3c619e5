//! `@Singular` lets a builder collect a collection one element at a time.
//!
//! ```text
//! @Singular List<String> tags;        public PostBuilder tag(String tag) { ... }
//!                                     public PostBuilder tags(Collection<? extends String> tags) { ... }
//!                                     public PostBuilder clearTags() { ... }
//! ```
//!
//! `build` makes an immutable copy. A JDK map is collected as a list of keys and a list of values.

use std::sync::Arc;

use super::shared::added_annotations;
use super::shared::arguments::{Handled, misuse, require_identifier};
use super::shared::builders::collections::{Collection, Filling, GUAVA, Shape};
use super::shared::builders::english;
use super::shared::context::Context;
use crate::base::diagnostic::Diagnostic;
use crate::base::identifiers::fresh_name;
use crate::java::model::code::{COLLECTIONS, INTEGER, OBJECT};
use crate::java::model::{
    Annotation, Class, Code, Field, Flags, MemberName, NullCheck, Parameter, Step, ToCode, TypeArgument, TypeName,
    TypeRef, angle_list, code, comma_list,
};
use crate::lombok::{Quirk, keys};

const ARRAY_LIST: TypeName = TypeName::of("java.util.ArrayList");
const MAP: TypeName = TypeName::of("java.util.Map");

pub struct Singular {
    annotation: Arc<Annotation>,
    pub plural: String,
    pub singular: String,
    collection: Collection,
    /// The types of an entry's parts; `None` where anything goes.
    parts: Vec<Option<TypeRef>>,
}

impl Singular {
    pub fn new(
        context: &Context,
        plural: &str,
        ty: &TypeRef,
        annotation: &Arc<Annotation>,
    ) -> Result<Singular, Diagnostic> {
        let may_guess = context.config.flag(keys::SINGULAR_AUTO) != Some(false);
        let guessed = || if may_guess { english::singular(plural) } else { None };
        let Some(singular) = annotation.nonempty("value").map(str::to_owned).or_else(guessed) else {
            return Err(misuse(
                annotation,
                &format!("doesn't know the singular of `{plural}`"),
                "give it, as in `@Singular(\"item\")`",
            ));
        };
        require_identifier(annotation, &singular)?;
        let collection = if ty.is_array() { None } else { Collection::named(&ty.name) };
        let Some(mut collection) = collection else {
            return Err(misuse(
                annotation,
                "doesn't work with this type",
                "use an interface such as `List`, `Set` or `Map`, or an immutable collection of Guava",
            ));
        };
        if context.config.is_set(keys::SINGULAR_USES_GUAVA) {
            collection.filling = Filling::Guava;
        }
        let part = |index: usize| match ty.arguments.get(index)? {
            TypeArgument::Exact(ty) | TypeArgument::Extends(ty) => Some(ty.clone()),
            TypeArgument::Super(_) | TypeArgument::Wildcard => None,
        };
        let parts = (0..collection.shape.arity()).map(part).collect();
        Ok(Singular { annotation: Arc::clone(annotation), plural: plural.to_owned(), singular, collection, parts })
    }

    pub fn check_written_class(&self, builder: &Class) -> Handled {
        let has_field = |name: &String| builder.fields.named(name).any(|field| field.site.is_some());
        let has_method = |name: &&String| builder.methods.named(name).any(|method| method.site.is_some());
        match self
            .field_names()
            .into_iter()
            .find(has_field)
            .or([&self.plural, &self.singular].into_iter().find(has_method).cloned())
        {
            Some(name) => Err(misuse(
                &self.annotation,
                &format!("makes `{name}`, which the builder class has already"),
                "remove the written member or `@Singular`",
            )),
            None => Ok(()),
        }
    }

    fn is_guava(&self) -> bool {
        self.collection.filling == Filling::Guava
    }

    fn is_jdk_map(&self) -> bool {
        self.collection.shape == Shape::Map && !self.is_guava()
    }

    fn guava_class(&self) -> TypeName {
        TypeName::new([GUAVA, ".", self.collection.guava].concat())
    }

    fn part_types(&self) -> Vec<TypeRef> {
        self.parts.iter().map(|part| part.clone().unwrap_or_else(|| TypeRef::named(OBJECT))).collect()
    }

    fn type_arguments(&self) -> Code {
        angle_list(self.part_types())
    }

    /// For `new`. Written-out arguments matter only where they carry annotations.
    fn diamond(parts: &[TypeRef]) -> Code {
        let is_annotated = parts.iter().any(|ty| ty.code.has_source());
        if is_annotated { angle_list(parts.iter().map(|ty| &ty.code)) } else { "<>".into() }
    }

    fn wildcards(&self) -> Vec<TypeArgument> {
        self.parts.iter().map(|part| part.clone().map_or(TypeArgument::Wildcard, TypeArgument::Extends)).collect()
    }

    fn field_names(&self) -> Vec<String> {
        let suffixes: &[&str] = if self.is_jdk_map() { &["$key", "$value"] } else { &[""] };
        suffixes.iter().map(|suffix| format!("{}{suffix}", self.plural)).collect()
    }

    pub fn fields(&self) -> Vec<Field> {
        let types = if self.is_guava() {
            vec![TypeRef::named(self.guava_class()).member("Builder").of(self.part_types())]
        } else {
            self.part_types().into_iter().map(|ty| TypeRef::named(ARRAY_LIST).of([ty])).collect()
        };
        self.field_names().into_iter().zip(types).map(|(name, ty)| Field::new(Flags::PRIVATE, ty, name)).collect()
    }

    /// One statement for each field and the type in it, the whole under a test of the first field.
    fn for_each_field(&self, operator: &str, statement: impl Fn(&Code, TypeRef) -> Code) -> Code {
        let names = self.field_names();
        let fields = names.iter().zip(self.part_types());
        let statements: Code = fields.map(|(name, ty)| statement(&field_of("this", name), ty)).collect();
        let first = field_of("this", &names[0]);
        code!("if ({first} {operator} null) {{\n{statements}}}\n", first, operator, statements)
    }

    fn create_if_missing(&self) -> Code {
        self.for_each_field("==", |field, ty| match self.collection.guava {
            _ if !self.is_guava() => {
                code!(
                    "{field} ={FILL}new {ARRAY_LIST}{diamond}();\n",
                    field,
                    ARRAY_LIST,
                    diamond = Self::diamond(&[ty])
                )
            }
            "ImmutableSortedSet" | "ImmutableSortedMap" => {
                code!("{field} ={FILL}{guava_class}.naturalOrder();\n", field, guava_class = self.guava_class())
            }
            _ => code!("{field} ={FILL}{guava_class}.builder();\n", field, guava_class = self.guava_class()),
        })
    }

    fn verb(&self) -> &'static str {
        if self.collection.shape == Shape::Elements { "add" } else { "put" }
    }

    pub fn add_one(&self) -> (Vec<Parameter>, Code) {
        let singular = &self.singular;
        let names: Vec<String> = match self.collection.shape {
            Shape::Elements => vec![singular.clone()],
            Shape::Map if self.is_jdk_map() => vec![format!("{singular}Key"), format!("{singular}Value")],
            Shape::Map => vec!["key".into(), "value".into()],
            Shape::Table => vec!["rowKey".into(), "columnKey".into(), "value".into()],
        };
        let additions: Code = if self.is_guava() {
            code!(
                "this.{plural}.{verb}({names});\n",
                plural = self.plural,
                verb = self.verb(),
                names = comma_list(&names)
            )
        } else {
            let fields = self.field_names().into_iter().zip(&names);
            fields
                .map(|(field, name)| code!("{field}.add({SOFT}{name});\n", field = field_of("this", &field), name))
                .collect()
        };
        let parameters = self.part_types().into_iter().zip(names).map(|(ty, name)| Parameter::new(ty, name));
        (parameters.collect(), Code::from_iter([self.create_if_missing(), additions]))
    }

    pub fn add_many(&self, context: &Context) -> (Parameter, Vec<Step>) {
        let (plural, wildcards) = (&self.plural, self.wildcards());
        let source = match self.collection.shape {
            Shape::Elements if self.is_guava() => "java.lang.Iterable",
            Shape::Elements => "java.util.Collection",
            Shape::Map => "java.util.Map",
            Shape::Table => "com.google.common.collect.Table",
        };
        let entry = fresh_name("entry", |name| name == plural);
        let mut additions = self.create_if_missing();
        if self.is_jdk_map() {
            let ty = TypeRef::named(MAP).member("Entry").with_arguments(wildcards.clone());
            additions += code!(
                "for ({ty} {entry} :{FILL}{plural}.entrySet()) {{\n\
                 {keys}.add({entry}.getKey());\n{values}.add({entry}.getValue());\n}}\n",
                ty,
                entry,
                plural,
                keys = field_of("this", &self.field_names()[0]),
                values = field_of("this", &self.field_names()[1])
            );
        } else {
            additions += code!("this.{plural}.{verb}All({SOFT}{plural});\n", plural, verb = self.verb());
        }
        let ignores_null = self.annotation.is_set("ignoreNullCollections");
        let body = if ignores_null {
            vec![Step::Other(code!("if ({plural} != null) {{\n{additions}}}\n", plural, additions))]
        } else if !context.has(Quirk::ChecksAddedCollections) {
            vec![Step::Other(additions)]
        } else {
            let check = NullCheck { variable: plural.clone(), message: format!("{plural} cannot be null") };
            vec![Step::Check(check), Step::Other(additions)]
        };
        let parameter = Parameter::new(TypeRef::named(TypeName::of(source)).with_arguments(wildcards), plural);
        (added_annotations::parameter_nullity(context, parameter, ignores_null), body)
    }

    pub fn clear(&self) -> Code {
        if self.is_guava() {
            code!("this.{plural} = null;\n", plural = self.plural)
        } else {
            self.for_each_field("!=", |field, _| code!("{field}.clear();\n", field))
        }
    }

    /// `List`, `Set`, `SortedMap` and so on, as in `Collections.emptyList`.
    fn jdk_kind(&self) -> &'static str {
        if self.collection.filling == Filling::List { "List" } else { self.collection.name }
    }

    pub fn empty_list(&self) -> Code {
        code!("{COLLECTIONS}.{type_arguments}emptyList()", COLLECTIONS, type_arguments = self.type_arguments())
    }

    pub fn empty_collection(&self) -> Code {
        if self.is_guava() {
            code!(
                "{guava_class}.{type_arguments}of()",
                guava_class = self.guava_class(),
                type_arguments = self.type_arguments()
            )
        } else {
            code!(
                "{COLLECTIONS}.{type_arguments}empty{jdk_kind}()",
                COLLECTIONS,
                type_arguments = self.type_arguments(),
                jdk_kind = self.jdk_kind()
            )
        }
    }

    /// Declares a variable named like the property, and fills it from the fields of `builder`.
    /// A loop may use the variable `index`.
    pub fn build_statements(&self, builder: &str, index: &str) -> Code {
        let (plural, kind) = (&self.plural, self.jdk_kind());
        let declaration = code!(
            "{ty} {plural}",
            ty = TypeRef::named(TypeName::new(self.collection.qualified_name())).of(self.part_types()),
            plural
        );
        let fields: Vec<Code> = self.field_names().iter().map(|name| field_of(builder, name)).collect();
        let (first, diamond) = (&fields[0], Self::diamond(&self.part_types()));
        let size_or_zero = code!("{GROUP}{first} == null ? 0{FILL}: {first}.size(){END}", first);
        let copy_up_to = |size: &Code| match (fields.get(1), self.part_types().get(1)) {
            (Some(values), Some(value_type)) => {
                // A cast that changes no type still adds the `checkcast` that Lombok's code has.
                let cast = (!value_type.is_java_lang("Object")).then(|| code!("({value_type}) ", value_type));
                let put = code!(
                    "{plural}.put({first}.get({index}),{FILL}{cast}{values}.get({index}));",
                    plural,
                    first,
                    index,
                    cast,
                    values
                );
                code!("for (int {index} = 0;{FILL}{index} < {size};{FILL}{index}++) {{\n{put}\n}}\n", index, size, put)
            }
            _ => code!("{plural}.addAll({SOFT}{first});\n", plural, first),
        };
        let implementation = |prefix: &str| {
            TypeName::new(["java.util.", prefix, if self.is_jdk_map() { "Map" } else { "Set" }].concat())
        };
        let seal = |value: &dyn ToCode| {
            code!(
                "{plural} ={FILL}{COLLECTIONS}.unmodifiable{kind}({GROUP}{SOFT}{value}{END});\n",
                plural,
                COLLECTIONS,
                kind,
                value
            )
        };
        let many = match self.collection.filling {
            Filling::Guava => {
                return code!(
                    "{declaration} ={FILL}{GROUP}{first} == null{FILL}? {empty_collection}{FILL}: {first}.build(){END};\n",
                    declaration,
                    first,
                    empty_collection = self.empty_collection()
                );
            }
            Filling::Sorted => {
                let copy = copy_up_to(&code!("({size_or_zero})", size_or_zero));
                return code!(
                    "{declaration} ={FILL}new {implementation}{diamond}();\nif ({first} != null) {{\n{copy}}}\n{seal}",
                    declaration,
                    implementation = implementation("Tree"),
                    diamond,
                    first,
                    copy,
                    seal = seal(plural)
                );
            }
            Filling::List => seal(&code!("new {ARRAY_LIST}{diamond}({first})", ARRAY_LIST, diamond, first)),
            Filling::Hashed => {
                let size = code!("{first}.size()", first);
                let capacity = code!(
                    "{size} < 1 << 30{FILL}? 1 + {size} + ({size} - 3) / 3{FILL}: {INTEGER}.MAX_VALUE",
                    size,
                    INTEGER
                );
                code!(
                    "{plural} = new {implementation}{diamond}({SOFT}{capacity});\n{copy_up_to}{seal}",
                    plural,
                    implementation = implementation("LinkedHash"),
                    diamond,
                    capacity,
                    copy_up_to = copy_up_to(&size),
                    seal = seal(plural)
                )
            }
        };
        let singleton = if kind == "Set" { "singleton".to_owned() } else { format!("singleton{kind}") };
        let only_entry = comma_list(fields.iter().map(|field| code!("{field}.get(0)", field)));
        code!(
            "{declaration};\n\
             switch ({size_or_zero}) {{\n\
             case 0:\n{plural} = {COLLECTIONS}.empty{kind}();\nbreak;\n\
             case 1:\n{plural} = {COLLECTIONS}.{singleton}({only_entry});\nbreak;\n\
             default:\n{many}\
             }}\n",
            declaration,
            size_or_zero,
            plural,
            COLLECTIONS,
            kind,
            singleton,
            only_entry,
            many
        )
    }
}

fn field_of(builder: &str, name: &str) -> Code {
    code!("{builder}.{name}", builder, name = MemberName(name))
}
