//! Every annotation of Lombok's: where it may stand, what it takes and which handler expands it.

use super::builder::{plain as builder, superclass_aware as super_builder};
use super::row::{Phase, Row, Takes, marker};
use super::{
    cleanup, constructors, data, delegate, equals_and_hash_code, extension_method, field_defaults,
    field_name_constants, getter, helper, jacksonized, locks, log, non_null, setter, sneaky_throws, standard_exception,
    to_string, utility_class, with,
};
use crate::config::LombokVersion;

const ACCESS: Takes = Takes::Enum(&["PUBLIC", "MODULE", "PROTECTED", "PACKAGE", "PRIVATE", "NONE"]);
const ON_METHOD: (&str, Takes) = ("onMethod", Takes::Annotations);
const ON_PARAM: (&str, Takes) = ("onParam", Takes::Annotations);
const ON_CONSTRUCTOR: (&str, Takes) = ("onConstructor", Takes::Annotations);
const LOG_ACCESS: (&str, Takes) = ("access", Takes::Since(42, &ACCESS));

const FIELD_MARKER: Row = Row { field: Some(marker), ..Row::NEW };
const MEMBER_MARKER: Row = Row { class: Some(marker), method: Some(marker), constructor: Some(marker), ..FIELD_MARKER };
const CONSTRUCTOR: Row =
    Row { arguments: &[("staticName", Takes::String), ("access", ACCESS), ON_CONSTRUCTOR], ..Row::NEW };
const LOGGER: Row =
    Row { arguments: &[("topic", Takes::Expression), LOG_ACCESS], class: Some(log::on_class), ..Row::NEW };
const LOCK: Row = Row {
    phase: Phase::Wrappers,
    since: 32,
    features: &["locked"],
    arguments: &[("value", Takes::String)],
    ..Row::NEW
};

#[rustfmt::skip]
static ROWS: &[Row] = &[
    Row { name: "lombok.experimental.UtilityClass", phase: Phase::UtilityClass, features: &["utilityClass", "experimental"],
        class: Some(utility_class::on_class), ..Row::NEW },

    Row { name: "lombok.experimental.FieldDefaults", phase: Phase::FieldDefaults, features: &["fieldDefaults", "experimental"],
        arguments: &[("level", ACCESS), ("makeFinal", Takes::Boolean)],
        class: Some(field_defaults::on_class), ..Row::NEW },
    Row { name: "lombok.experimental.PackagePrivate", ..MEMBER_MARKER },
    Row { name: "lombok.experimental.NonFinal",
        constructor: None, parameter: Some(marker), local: Some(marker), ..MEMBER_MARKER },

    Row { name: "lombok.Builder", phase: Phase::Builders, features: &["builder"],
        arguments: &[("builderMethodName", Takes::String), ("buildMethodName", Takes::String),
            ("builderClassName", Takes::String), ("toBuilder", Takes::Boolean), ("access", ACCESS),
            ("setterPrefix", Takes::String)],
        class: Some(builder::on_class), method: Some(builder::on_method), constructor: Some(builder::on_method),
        ..Row::NEW },
    Row { name: "lombok.experimental.SuperBuilder", aliases: &["lombok.SuperBuilder"], phase: Phase::Builders,
        arguments: &[("builderMethodName", Takes::String), ("buildMethodName", Takes::String),
            ("toBuilder", Takes::Boolean), ("setterPrefix", Takes::String)],
        class: Some(super_builder::on_class), ..Row::NEW },
    Row { name: "lombok.Builder.Default", ..FIELD_MARKER },
    Row { name: "lombok.Builder.ObtainVia",
        arguments: &[("field", Takes::String), ("method", Takes::String), ("isStatic", Takes::Boolean)],
        parameter: Some(marker), ..FIELD_MARKER },
    Row { name: "lombok.Singular", arguments: &[("value", Takes::String), ("ignoreNullCollections", Takes::Boolean)],
        parameter: Some(marker), ..FIELD_MARKER },

    Row { name: "lombok.Value", phase: Phase::Value, features: &["value"],
        arguments: &[("staticConstructor", Takes::String)], class: Some(data::value), ..Row::NEW },
    Row { name: "lombok.extern.jackson.Jacksonized", phase: Phase::Value, features: &["jacksonized", "experimental"],
        class: Some(jacksonized::on_class), method: Some(jacksonized::on_method),
        constructor: Some(jacksonized::on_method), ..Row::NEW },

    Row { name: "lombok.Data", features: &["data"], arguments: &[("staticConstructor", Takes::String)],
        class: Some(data::data), ..Row::NEW },
    Row { name: "lombok.Getter", features: &["getter"],
        arguments: &[("value", ACCESS), ("lazy", Takes::Boolean), ON_METHOD],
        class: Some(getter::on_class), field: Some(getter::on_field), ..Row::NEW },
    Row { name: "lombok.Setter", features: &["setter"], arguments: &[("value", ACCESS), ON_METHOD, ON_PARAM],
        class: Some(setter::on_class), field: Some(setter::on_field), ..Row::NEW },
    Row { name: "lombok.With", aliases: &["lombok.experimental.Wither"], features: &["with"],
        arguments: &[("value", ACCESS), ON_METHOD, ON_PARAM],
        class: Some(with::on_class), field: Some(with::on_field), ..Row::NEW },
    Row { name: "lombok.experimental.WithBy", features: &["withBy", "experimental"], arguments: &[("value", ACCESS), ON_METHOD],
        class: Some(with::on_class), field: Some(with::on_field), ..Row::NEW },
    Row { name: "lombok.experimental.Accessors", features: &["accessors", "experimental"],
        arguments: &[("fluent", Takes::Boolean), ("chain", Takes::Boolean),
            ("makeFinal", Takes::Since(24, &Takes::Boolean)), ("prefix", Takes::Strings)],
        class: Some(marker), ..FIELD_MARKER },
    Row { name: "lombok.ToString", features: &["toString"],
        arguments: &[("includeFieldNames", Takes::Boolean), ("exclude", Takes::Strings), ("of", Takes::Strings),
            ("callSuper", Takes::Boolean), ("doNotUseGetters", Takes::Boolean),
            ("onlyExplicitlyIncluded", Takes::Boolean)],
        class: Some(to_string::on_class), ..Row::NEW },
    Row { name: "lombok.ToString.Include", arguments: &[("rank", Takes::Integer), ("name", Takes::String)],
        method: Some(marker), ..FIELD_MARKER },
    Row { name: "lombok.ToString.Exclude", ..FIELD_MARKER },
    Row { name: "lombok.EqualsAndHashCode", features: &["equalsAndHashCode"],
        arguments: &[("exclude", Takes::Strings), ("of", Takes::Strings), ("callSuper", Takes::Boolean),
            ("doNotUseGetters", Takes::Boolean), ("cacheStrategy", Takes::Enum(&["NEVER", "LAZY"])), ON_PARAM,
            ("onlyExplicitlyIncluded", Takes::Boolean)],
        class: Some(equals_and_hash_code::on_class), ..Row::NEW },
    Row { name: "lombok.EqualsAndHashCode.Include", arguments: &[("rank", Takes::Integer), ("replaces", Takes::String)],
        method: Some(marker), ..FIELD_MARKER },
    Row { name: "lombok.EqualsAndHashCode.Exclude", ..FIELD_MARKER },
    Row { name: "lombok.NoArgsConstructor", features: &["noArgsConstructor", "anyConstructor"],
        arguments: &[("staticName", Takes::String), ("access", ACCESS), ON_CONSTRUCTOR, ("force", Takes::Boolean)],
        class: Some(constructors::no_args), ..Row::NEW },
    Row { name: "lombok.RequiredArgsConstructor", features: &["requiredArgsConstructor", "anyConstructor"],
        class: Some(constructors::required_args), ..CONSTRUCTOR },
    Row { name: "lombok.AllArgsConstructor", features: &["allArgsConstructor", "anyConstructor"],
        class: Some(constructors::all_args), ..CONSTRUCTOR },
    Row { name: "lombok.experimental.StandardException", since: 22, features: &["standardException"],
        arguments: &[("access", ACCESS)], class: Some(standard_exception::on_class), ..Row::NEW },
    Row { name: "lombok.experimental.FieldNameConstants", features: &["fieldNameConstants", "experimental"],
        arguments: &[("level", ACCESS), ("asEnum", Takes::Boolean), ("innerTypeName", Takes::String),
            ("onlyExplicitlyIncluded", Takes::Boolean)],
        class: Some(field_name_constants::on_class), ..Row::NEW },
    Row { name: "lombok.experimental.FieldNameConstants.Include", ..FIELD_MARKER },
    Row { name: "lombok.experimental.FieldNameConstants.Exclude", ..FIELD_MARKER },
    Row { name: "lombok.extern.slf4j.Slf4j", features: &["log.slf4j", "log"], ..LOGGER },
    Row { name: "lombok.extern.slf4j.XSlf4j", features: &["log.xslf4j", "log"], ..LOGGER },
    Row { name: "lombok.extern.java.Log", features: &["log.javaUtilLogging", "log"], ..LOGGER },
    Row { name: "lombok.extern.log4j.Log4j", features: &["log.log4j", "log"], ..LOGGER },
    Row { name: "lombok.extern.log4j.Log4j2", features: &["log.log4j2", "log"], ..LOGGER },
    Row { name: "lombok.extern.apachecommons.CommonsLog", features: &["log.apacheCommons", "log"], ..LOGGER },
    Row { name: "lombok.extern.jbosslog.JBossLog", features: &["log.jbosslog", "log"], ..LOGGER },
    Row { name: "lombok.extern.flogger.Flogger", features: &["log.flogger", "log"], arguments: &[LOG_ACCESS], ..LOGGER },
    Row { name: "lombok.CustomLog", features: &["log.custom", "log"], ..LOGGER },
    Row { name: "lombok.Cleanup", features: &["cleanup"], arguments: &[("value", Takes::String)],
        local: Some(cleanup::on_local), ..Row::NEW },
    Row { name: "lombok.experimental.Helper", features: &["helper", "experimental"], class: Some(helper::on_class), ..Row::NEW },
    Row { name: "lombok.experimental.Tolerate", method: Some(marker), constructor: Some(marker), ..Row::NEW },
    Row { name: "lombok.Generated", ..MEMBER_MARKER },
    Row { name: "lombok.CheckReturnValue", since: 48, method: Some(marker), ..Row::NEW },

    Row { name: "lombok.NonNull", phase: Phase::NullChecks, features: &["nonNull"],
        field: Some(non_null::on_field), parameter: Some(non_null::on_parameter), local: Some(marker),
        ..MEMBER_MARKER },

    Row { name: "lombok.SneakyThrows", phase: Phase::Wrappers, features: &["sneakyThrows"],
        arguments: &[("value", Takes::Classes)],
        method: Some(sneaky_throws::on_method), constructor: Some(sneaky_throws::on_method), ..Row::NEW },
    Row { name: "lombok.Synchronized", since: 0, features: &["synchronized"], method: Some(locks::synchronized), ..LOCK },
    Row { name: "lombok.Locked", method: Some(locks::locked), ..LOCK },
    Row { name: "lombok.Locked.Read", method: Some(locks::read_locked), ..LOCK },
    Row { name: "lombok.Locked.Write", method: Some(locks::write_locked), ..LOCK },

    Row { name: "lombok.experimental.Delegate", aliases: &["lombok.Delegate"], phase: Phase::Typed,
        features: &["delegate", "experimental"], arguments: &[("types", Takes::Classes), ("excludes", Takes::Classes)],
        field: Some(delegate::on_field), method: Some(delegate::on_method), ..Row::NEW },
    Row { name: "lombok.experimental.ExtensionMethod", phase: Phase::Typed, features: &["extensionMethod", "experimental"],
        arguments: &[("value", Takes::Classes), ("suppressBaseMethods", Takes::Boolean)],
        class: Some(extension_method::on_class), ..Row::NEW },
];

pub fn row(name: &str) -> Option<&'static Row> {
    ROWS.iter().find(|row| row.name == name)
}

/// The name under which the table lists an annotation that this version of Lombok has.
pub fn current_name(name: &str, version: LombokVersion) -> Option<&'static str> {
    let row = ROWS.iter().find(|row| row.name == name || row.aliases.contains(&name))?;
    (version >= LombokVersion::patch(row.since)).then_some(row.name)
}

pub fn names() -> impl Iterator<Item = &'static str> {
    ROWS.iter().map(|row| row.name)
}
