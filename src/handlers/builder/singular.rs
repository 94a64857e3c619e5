//! `@Singular` lets a builder collect a collection one element at a time.
//!
//! ```text
//! @Singular List<String> tags;        public PostBuilder tag(String tag) { ... }
//!                                     public PostBuilder tags(Collection<? extends String> tags) { ... }
//!                                     public PostBuilder clearTags() { ... }
//! ```
//!
//! `build` makes an immutable copy. A JDK map is collected as a list of keys and a list of values.

use std::rc::Rc;

use super::collections::{Collection, Filling, GUAVA, Shape};
use super::english;
use super::properties::Property;
use super::setters::Setters;
use crate::config::keys;
use crate::diagnostic::Diagnostic;
use crate::handlers::accessor_names::prefixed;
use crate::handlers::context::{misuse, require_identifier};
use crate::handlers::known_annotations::List;
use crate::handlers::{Context, Handled, added_annotations, copied_annotations, null_checks};
use crate::model::code::{self, FILL, INTEGER, OBJECT};
use crate::model::{Annotation, Class, Code, Field, Flags, Method, Parameter, Type, TypeArgument, TypeName};

const ARRAY_LIST: TypeName = TypeName("java.util.ArrayList");
const COLLECTIONS: TypeName = TypeName("java.util.Collections");
const MAP: TypeName = TypeName("java.util.Map");

pub struct Singular {
    annotation: Rc<Annotation>,
    plural: String,
    singular: String,
    collection: Collection,
    /// The types of an entry's parts; `None` where anything goes.
    parts: Vec<Option<Type>>,
}

impl Singular {
    pub fn new(
        context: &Context,
        plural: &str,
        ty: &Type,
        annotation: &Rc<Annotation>,
    ) -> Result<Singular, Diagnostic> {
        let guessed = || english::singular(plural).filter(|_| context.config.flag(keys::SINGULAR_AUTO) != Some(false));
        let Some(singular) = annotation.nonempty("value").map(str::to_owned).or_else(guessed) else {
            return Err(misuse(
                annotation,
                &format!("doesn't know the singular of `{plural}`"),
                "give it, as in `@Singular(\"item\")`",
            ));
        };
        require_identifier(annotation, &singular)?;
        let Some(mut collection) = Collection::named(&ty.name).filter(|_| !ty.is_array()) else {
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
            TypeArgument::Unknown => None,
        };
        let parts = (0..collection.shape.arity()).map(part).collect();
        Ok(Singular { annotation: Rc::clone(annotation), plural: plural.to_owned(), singular, collection, parts })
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

    fn guava_class(&self) -> Code {
        TypeName(&format!("{GUAVA}.{}", self.collection.guava)).to_string()
    }

    fn part_types(&self) -> Vec<Type> {
        self.parts.iter().map(|part| part.clone().unwrap_or_else(|| Type::named(OBJECT))).collect()
    }

    fn type_arguments(&self) -> Code {
        code::angle_list(self.part_types().into_iter().map(|ty| ty.code))
    }

    /// For `new`. Written-out arguments matter only where they carry annotations.
    fn diamond(parts: &[Type]) -> Code {
        let is_annotated = parts.iter().any(|ty| ty.code.contains(code::COPIED));
        if is_annotated { code::angle_list(parts.iter().map(|ty| &ty.code)) } else { "<>".to_owned() }
    }

    fn wildcards(&self) -> Code {
        code::angle_list(
            self.parts.iter().map(|part| part.as_ref().map_or("?".to_owned(), |ty| format!("? extends {}", ty.code))),
        )
    }

    fn field_names(&self) -> Vec<String> {
        let suffixes: &[&str] = if self.is_jdk_map() { &["$key", "$value"] } else { &[""] };
        suffixes.iter().map(|suffix| format!("{}{suffix}", self.plural)).collect()
    }

    pub fn fields(&self) -> Vec<Field> {
        let types = match self.is_guava() {
            true => vec![format!("{}.Builder{}", self.guava_class(), self.type_arguments())],
            false => self.part_types().iter().map(|ty| format!("{ARRAY_LIST}<{}>", ty.code)).collect(),
        };
        self.field_names()
            .into_iter()
            .zip(types)
            .map(|(name, ty)| Field::new(Flags::PRIVATE, Type::of(ty), name))
            .collect()
    }

    /// The methods that add one entry, add many, and clear.
    pub fn methods(&self, context: &Context, setters: &Setters, property: &Property) -> [Method; 3] {
        let method = |prefix: &str, name: &str, copied: Option<List>, parameters: Vec<Parameter>, body: Code| {
            let method = Method::new(
                setters.access,
                added_annotations::this(context, setters.chain.ty.clone()),
                prefixed(context, prefix, name),
            )
            .annotated(copied_annotations::deprecation(property.is_deprecated))
            .annotated(
                copied.into_iter().flat_map(|list| copied_annotations::listed(context, &property.modifiers, list)),
            )
            .with_parameters(parameters)
            .with_body(format!("{body}return {};", setters.chain.expression));
            added_annotations::non_null_result(context, method)
        };
        let (parts, add_one) = self.add_one();
        let (many, add_many) = self.add_many(context);
        [
            method(setters.prefix, &self.singular, Some(List::SingularAdder), parts, add_one),
            method(setters.prefix, &self.plural, Some(List::Setter), vec![many], add_many),
            method("clear", &self.plural, None, Vec::new(), self.clear()),
        ]
    }

    /// One statement for each field and the type in it, the whole under a test of the first field.
    fn for_each_field(&self, operator: &str, statement: impl Fn(&str, Type) -> Code) -> Code {
        let names = self.field_names();
        let fields = names.iter().zip(self.part_types());
        let statements: Code = fields.map(|(name, ty)| statement(&format!("this.{name}"), ty)).collect();
        format!("if (this.{} {operator} null) {{\n{statements}}}\n", names[0])
    }

    fn create_if_missing(&self) -> Code {
        self.for_each_field("==", |field, ty| match self.collection.guava {
            _ if !self.is_guava() => format!("{field} = new {ARRAY_LIST}{}();\n", Self::diamond(&[ty])),
            "ImmutableSortedSet" | "ImmutableSortedMap" => {
                format!("{field} = {}.naturalOrder();\n", self.guava_class())
            }
            _ => format!("{field} = {}.builder();\n", self.guava_class()),
        })
    }

    fn verb(&self) -> &'static str {
        if self.collection.shape == Shape::Elements { "add" } else { "put" }
    }

    fn add_one(&self) -> (Vec<Parameter>, Code) {
        let singular = &self.singular;
        let names: Vec<String> = match self.collection.shape {
            Shape::Elements => vec![singular.clone()],
            Shape::Map if self.is_jdk_map() => vec![format!("{singular}Key"), format!("{singular}Value")],
            Shape::Map => vec!["key".into(), "value".into()],
            Shape::Table => vec!["rowKey".into(), "columnKey".into(), "value".into()],
        };
        let additions: Code = match self.is_guava() {
            true => format!("this.{}.{}({});\n", self.plural, self.verb(), names.join(", ")),
            false => self
                .field_names()
                .iter()
                .zip(&names)
                .map(|(field, name)| format!("this.{field}.add({name});\n"))
                .collect(),
        };
        let parameters = self.part_types().into_iter().zip(names).map(|(ty, name)| Parameter::new(ty, name));
        (parameters.collect(), self.create_if_missing() + &additions)
    }

    fn add_many(&self, context: &Context) -> (Parameter, Code) {
        let (plural, wildcards) = (&self.plural, self.wildcards());
        let source = match self.collection.shape {
            Shape::Elements if self.is_guava() => "java.lang.Iterable",
            Shape::Elements => "java.util.Collection",
            Shape::Map => MAP.0,
            Shape::Table => "com.google.common.collect.Table",
        };
        let entry = code::fresh_name("entry", |name| name == plural);
        let additions = self.create_if_missing()
            + &match self.is_jdk_map() {
                true => format!(
                    "for ({MAP}.Entry{wildcards} {entry} :{FILL}{plural}.entrySet()) {{\n\
                     this.{plural}$key.add({entry}.getKey());\nthis.{plural}$value.add({entry}.getValue());\n}}\n"
                ),
                false => format!("this.{plural}.{}All({plural});\n", self.verb()),
            };
        let ignores_null = self.annotation.is_set("ignoreNullCollections");
        let body = match ignores_null {
            true => format!("if ({plural} != null) {{\n{additions}}}\n"),
            false => null_checks::with_message(context, plural, &format!("{plural} cannot be null")) + &additions,
        };
        let parameter = Parameter::new(Type::of(format!("{}{wildcards}", TypeName(source))), plural);
        (added_annotations::parameter_nullity(context, parameter, ignores_null), body)
    }

    fn clear(&self) -> Code {
        match self.is_guava() {
            true => format!("this.{} = null;\n", self.plural),
            false => self.for_each_field("!=", |field, _| format!("{field}.clear();\n")),
        }
    }

    /// `List`, `Set`, `SortedMap` and so on, as in `Collections.emptyList`.
    fn jdk_kind(&self) -> &'static str {
        if self.collection.filling == Filling::List { "List" } else { self.collection.name }
    }

    pub fn empty_collection(&self) -> Code {
        match self.is_guava() {
            true => format!("{}.{}of()", self.guava_class(), self.type_arguments()),
            false => format!("{COLLECTIONS}.{}empty{}()", self.type_arguments(), self.jdk_kind()),
        }
    }

    /// Declares a variable named like the property, and fills it from the fields of `builder`.
    pub fn build_statements(&self, builder: &str, properties: &[Property]) -> Code {
        let (plural, kind) = (&self.plural, self.jdk_kind());
        let declaration = format!("{}{} {plural}", TypeName(&self.collection.qualified_name()), self.type_arguments());
        let fields: Vec<String> = self.field_names().iter().map(|name| format!("{builder}.{name}")).collect();
        let (first, diamond) = (&fields[0], Self::diamond(&self.part_types()));
        let size_or_zero = format!("{first} == null ? 0 : {first}.size()");
        let copy_up_to = |size: &str| match (fields.get(1), self.part_types().get(1)) {
            (Some(values), Some(value_type)) => {
                let index = code::fresh_name("i", |name| properties.iter().any(|property| property.name == name));
                // A cast that changes no type still adds the `checkcast` that Lombok's code has.
                let cast =
                    if value_type.is_java_lang("Object") { String::new() } else { format!("({}) ", value_type.code) };
                let put = format!("{plural}.put({first}.get({index}),{FILL}{cast}{values}.get({index}));");
                format!("for (int {index} = 0; {index} < {size}; {index}++) {{\n{put}\n}}\n")
            }
            _ => format!("{plural}.addAll({first});\n"),
        };
        let implementation = |prefix: &str| {
            TypeName(&format!("java.util.{prefix}{}", if self.is_jdk_map() { "Map" } else { "Set" })).to_string()
        };
        let seal = |value: &str| format!("{plural} = {COLLECTIONS}.unmodifiable{kind}({value});\n");
        let many = match self.collection.filling {
            Filling::Guava => {
                return format!(
                    "{declaration} = {first} == null{FILL}? {}{FILL}: {first}.build();\n",
                    self.empty_collection()
                );
            }
            Filling::Sorted => {
                let copy = copy_up_to(&format!("({size_or_zero})"));
                return format!(
                    "{declaration} = new {}{diamond}();\nif ({first} != null) {{\n{copy}}}\n{}",
                    implementation("Tree"),
                    seal(plural)
                );
            }
            Filling::List => seal(&format!("new {ARRAY_LIST}{diamond}({first})")),
            Filling::Hashed => {
                let size = format!("{first}.size()");
                let capacity =
                    format!("{size} < 1 << 30{FILL}? 1 + {size} + ({size} - 3) / 3{FILL}: {INTEGER}.MAX_VALUE");
                format!(
                    "{plural} = new {}{diamond}({capacity});\n{}{}",
                    implementation("LinkedHash"),
                    copy_up_to(&size),
                    seal(plural)
                )
            }
        };
        let singleton = if kind == "Set" { "singleton".to_owned() } else { format!("singleton{kind}") };
        let only_entry = code::comma_list(fields.iter().map(|field| format!("{field}.get(0)")));
        format!(
            "{declaration};\n\
             switch ({size_or_zero}) {{\n\
             case 0:\n{plural} = {COLLECTIONS}.empty{kind}();\nbreak;\n\
             case 1:\n{plural} = {COLLECTIONS}.{singleton}({only_entry});\nbreak;\n\
             default:\n{many}\
             }}\n"
        )
    }
}
