//! The keys of `lombok.config`.

use super::version::{VersionRange, between, since};
use super::{LogDeclaration, NullAnnotations, checker_framework_version};
use crate::base::identifiers::{is_identifier, is_qualified_name};

#[derive(Clone, Copy, Debug)]
pub struct Key {
    pub name: &'static str,
    pub values: Values,
    pub is_list: bool,
    /// These versions read it.
    pub versions: VersionRange,
    /// Fewer versions take these values.
    pub newer_values: &'static [(&'static str, VersionRange)],
}

#[derive(Clone, Copy, Debug)]
pub enum Values {
    Boolean,
    /// An enum's constants, which Lombok also takes in camel case.
    OneOf(&'static [&'static str]),
    /// What passes the test, described for a message.
    Text(fn(&str) -> bool, &'static str),
}

const ANY_TEXT: Values = Values::Text(|_| true, "text");
const IDENTIFIER: Values = Values::Text(is_identifier, "a Java identifier");
const CALL_SUPER: Values = Values::OneOf(&["CALL", "SKIP", "WARN"]);

const fn key(name: &'static str, values: Values) -> Key {
    Key { name, values, is_list: false, versions: VersionRange::ALL, newer_values: &[] }
}

const fn flag(name: &'static str) -> Key {
    key(name, Values::Boolean)
}

impl Key {
    const fn since(self, minor: u16, patch: u16) -> Key {
        self.within(since(minor, patch))
    }

    const fn within(self, versions: VersionRange) -> Key {
        Key { versions, ..self }
    }

    const fn with_newer(self, newer_values: &'static [(&'static str, VersionRange)]) -> Key {
        Key { newer_values, ..self }
    }

    /// Gives the versions that read the key with this value.
    pub fn versions_with(self, value: &str) -> VersionRange {
        let newer = self.newer_values.iter().find(|&&(newer, _)| newer == value);
        newer.map_or(self.versions, |&(_, versions)| versions)
    }

    const fn list(self) -> Key {
        Key { is_list: true, ..self }
    }
}

macro_rules! keys {
    ($($constant:ident = $key:expr;)*) => {
        $(pub const $constant: Key = $key;)*
        const READ: &[Key] = &[$($constant),*];
    };
}

keys! {
    STOP_BUBBLING = flag("config.stopBubbling");
    DISABLE = flag("dangerousconfig.lombok.disable").since(18, 2);
    ACCESSORS_CHAIN = flag("lombok.accessors.chain");
    ACCESSORS_FLUENT = flag("lombok.accessors.fluent");
    ACCESSORS_MAKE_FINAL = flag("lombok.accessors.makeFinal").since(18, 24);
    ACCESSORS_PREFIX = key("lombok.accessors.prefix", ANY_TEXT).list();
    CAPITALIZATION = key("lombok.accessors.capitalization", Values::OneOf(&["BASIC", "BEANSPEC"])).since(18, 24);
    NO_IS_PREFIX = flag("lombok.getter.noIsPrefix");
    ADD_CONSTRUCTOR_PROPERTIES = flag("lombok.anyConstructor.addConstructorProperties").since(16, 20);
    SUPPRESS_CONSTRUCTOR_PROPERTIES = flag("lombok.anyConstructor.suppressConstructorProperties");
    EXTRA_PRIVATE_CONSTRUCTOR = flag("lombok.noArgsConstructor.extraPrivate").since(16, 22);
    EQUALS_CALL_SUPER = key("lombok.equalsAndHashCode.callSuper", CALL_SUPER);
    EQUALS_AVOIDS_GETTERS = flag("lombok.equalsAndHashCode.doNotUseGetters");
    TO_STRING_CALL_SUPER = key("lombok.toString.callSuper", CALL_SUPER).since(18, 6);
    TO_STRING_AVOIDS_GETTERS = flag("lombok.toString.doNotUseGetters");
    TO_STRING_FIELD_NAMES = flag("lombok.toString.includeFieldNames");
    TO_STRING_ONLY_EXPLICIT = flag("lombok.toString.onlyExplicitlyIncluded").since(18, 24);
    NULL_CHECK = key(
        "lombok.nonNull.exceptionType",
        Values::OneOf(&["NULL_POINTER_EXCEPTION", "ILLEGAL_ARGUMENT_EXCEPTION", "ASSERTION", "JDK", "GUAVA"]),
    ).with_newer(&[("ASSERTION", since(18, 8)), ("JDK", since(18, 10)), ("GUAVA", since(18, 10))]);
    BUILDER_CLASS_NAME = key("lombok.builder.className", ANY_TEXT).since(18, 10);
    SINGULAR_AUTO = flag("lombok.singular.auto");
    SINGULAR_USES_GUAVA = flag("lombok.singular.useGuava");
    JACKSON_VERSIONS = key("lombok.jacksonized.jacksonVersion", Values::OneOf(&["2", "3"])).list().since(18, 44);
    COPY_JACKSON_ANNOTATIONS = flag("lombok.copyJacksonAnnotationsToAccessors").since(18, 40);
    COPYABLE_ANNOTATIONS = key("lombok.copyableAnnotations", Values::Text(is_qualified_name, "a type's name")).list().since(18, 4);
    LOG_FIELD_NAME = key("lombok.log.fieldName", IDENTIFIER);
    LOG_FIELD_IS_STATIC = flag("lombok.log.fieldIsStatic");
    CUSTOM_LOG = key(
        "lombok.log.custom.declaration",
        Values::Text(|text| LogDeclaration::parse(text).is_some(), "like `a.Logger a.Factory.get(TYPE)(TOPIC)`"),
    ).since(18, 10);
    DEFAULT_PRIVATE = flag("lombok.fieldDefaults.defaultPrivate");
    DEFAULT_FINAL = flag("lombok.fieldDefaults.defaultFinal");
    FIELD_CONSTANTS_TYPE = key("lombok.fieldNameConstants.innerTypeName", IDENTIFIER).since(18, 4);
    FIELD_CONSTANTS_UPPERCASE = flag("lombok.fieldNameConstants.uppercase").since(18, 8);
    FIELD_CONSTANTS_PREFIX = key("lombok.fieldNameConstants.prefix", ANY_TEXT).within(between((18, 0), (18, 4)));
    FIELD_CONSTANTS_SUFFIX = key("lombok.fieldNameConstants.suffix", ANY_TEXT).within(between((18, 0), (18, 4)));
    NULL_ANNOTATIONS = key(
        "lombok.addNullAnnotations",
        Values::Text(|text| NullAnnotations::parse(text).is_some(), "a library such as `jspecify`, or `CUSTOM:a.B:a.C`"),
    ).since(18, 12);
    ADD_GENERATED = flag("lombok.addGeneratedAnnotation");
    ADD_JAVAX_GENERATED = flag("lombok.addJavaxGeneratedAnnotation");
    ADD_JAKARTA_GENERATED = flag("lombok.addJakartaGeneratedAnnotation").since(18, 30);
    ADD_LOMBOK_GENERATED = flag("lombok.addLombokGeneratedAnnotation");
    ADD_SUPPRESS_WARNINGS = flag("lombok.addSuppressWarnings").since(18, 14);
    SUPPRESS_FINDBUGS = flag("lombok.extern.findbugs.addSuppressFBWarnings");
    CHECK_RETURN_VALUE = key(
        "lombok.checkReturnValueAnnotation",
        Values::Text(|text| matches!(text, "lombok" | "androidx"), "`lombok` or `androidx`"),
    ).list().since(18, 48);
    CHECKER_FRAMEWORK = key(
        "checkerframework",
        Values::Text(|text| checker_framework_version(text).is_some(), "true, false or a version up to 4.0"),
    ).since(18, 10);
}

/// Stands for every `lombok.<feature>.flagUsage`.
pub const FLAG_USAGE: Key = key("flagUsage", Values::OneOf(&["WARNING", "ERROR", "ALLOW"]));

pub fn all() -> impl Iterator<Item = &'static Key> {
    READ.iter()
}
