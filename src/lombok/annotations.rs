//! Every annotation of Lombok's: its names, its arguments, and how it relates to the others.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::version::{LombokVersion, VersionRange, before, between, since};
use crate::base::identifiers;

/// The type of an annotation's argument.
#[derive(Clone, Copy)]
pub enum ArgumentType {
    Boolean,
    Integer,
    String,
    Strings,
    /// Any constant expression of type `String` will do.
    Expression,
    Enum(&'static [&'static str]),
    Classes,
    /// `onMethod` and its kin take annotations.
    Annotations,
    /// Only these versions have the argument.
    In(VersionRange, &'static ArgumentType),
}

#[derive(Clone, Copy)]
pub struct Definition {
    /// Only these versions have it under these names, which may include its own.
    pub names: &'static [(&'static str, VersionRange)],
    pub versions: VersionRange,
    /// Each of these can forbid it, as `lombok.<key>.flagUsage`.
    pub usage_keys: &'static [&'static str],
    pub arguments: &'static [(&'static str, ArgumentType)],
    /// It stands for these, each unless the class has that one itself.
    pub implies: &'static [Lombok],
    /// It is a part of the first of these that its class has, or else of the first.
    pub part_of: &'static [Lombok],
    /// It rules out the constructor that `@Data`, `@Value` or `@Builder` would bring.
    pub is_constructor: bool,
    pub is_forbidden_on_builders: bool,
    /// It can be kept or expanded whatever becomes of the others.
    pub is_independent: bool,
}

const PLAIN: Definition = Definition {
    names: &[],
    versions: VersionRange::ALL,
    usage_keys: &[],
    arguments: &[],
    implies: &[],
    part_of: &[],
    is_constructor: false,
    is_forbidden_on_builders: false,
    is_independent: false,
};

const BOOLEAN: ArgumentType = ArgumentType::Boolean;
const STRING: ArgumentType = ArgumentType::String;
const STRINGS: ArgumentType = ArgumentType::Strings;
const CLASSES: ArgumentType = ArgumentType::Classes;
const ACCESS: ArgumentType = ArgumentType::Enum(&["PUBLIC", "MODULE", "PROTECTED", "PACKAGE", "PRIVATE", "NONE"]);
const ONLY_EXPLICIT: (&str, ArgumentType) = ("onlyExplicitlyIncluded", ArgumentType::In(since(16, 22), &BOOLEAN));
const ON_METHOD: (&str, ArgumentType) = ("onMethod", ArgumentType::Annotations);
const ON_PARAM: (&str, ArgumentType) = ("onParam", ArgumentType::Annotations);
const ON_CONSTRUCTOR: (&str, ArgumentType) = ("onConstructor", ArgumentType::Annotations);
const LOG_ACCESS: (&str, ArgumentType) = ("access", ArgumentType::In(since(18, 42), &ACCESS));

const NOT_ON_BUILDERS: Definition = Definition { is_forbidden_on_builders: true, ..PLAIN };
const CONSTRUCTOR: Definition = Definition {
    arguments: &[("staticName", STRING), ("access", ACCESS), ON_CONSTRUCTOR],
    is_constructor: true,
    ..NOT_ON_BUILDERS
};
const LOGGER: Definition = Definition { arguments: &[("topic", ArgumentType::Expression), LOG_ACCESS], ..PLAIN };
const LOCK: Definition =
    Definition { versions: since(18, 32), usage_keys: &["locked"], arguments: &[("value", STRING)], ..PLAIN };
const MEMBER_CHOICE: Definition = Definition { versions: since(16, 22), ..PLAIN };
const OF_FIELD_NAMES: Definition =
    Definition { versions: since(18, 4), part_of: &[Lombok::FieldNameConstants], ..PLAIN };
const AFFIX: ArgumentType = ArgumentType::In(between((18, 0), (18, 4)), &STRING);
const OF_BUILDER: Definition = Definition { part_of: &[Lombok::Builder, Lombok::SuperBuilder], ..PLAIN };

macro_rules! annotations {
    ($($variant:ident = $name:literal { $($key:ident: $value:expr,)* ..$base:expr })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Lombok {
            $($variant,)*
        }

        impl Lombok {
            pub const ALL: &[Lombok] = &[$(Lombok::$variant),*];

            /// Gives the qualified name that the newest version has for it.
            pub fn name(self) -> &'static str {
                match self {
                    $(Lombok::$variant => $name,)*
                }
            }

            pub fn definition(self) -> &'static Definition {
                use Lombok::*;
                match self {
                    $($variant => const { &Definition { $($key: $value,)* ..$base } },)*
                }
            }
        }
    };
}

annotations! {
    UtilityClass = "lombok.experimental.UtilityClass" { usage_keys: &["utilityClass", "experimental"], ..PLAIN }
    FieldDefaults = "lombok.experimental.FieldDefaults" {
        usage_keys: &["fieldDefaults", "experimental"],
        arguments: &[("level", ACCESS), ("makeFinal", BOOLEAN)],
        ..NOT_ON_BUILDERS
    }
    PackagePrivate = "lombok.experimental.PackagePrivate" { ..PLAIN }
    NonFinal = "lombok.experimental.NonFinal" { ..PLAIN }

    Builder = "lombok.Builder" {
        names: &[("lombok.experimental.Builder", before(16, 22))],
        usage_keys: &["builder"],
        arguments: &[
            ("builderMethodName", STRING), ("buildMethodName", STRING), ("builderClassName", STRING),
            ("toBuilder", BOOLEAN), ("access", ArgumentType::In(since(18, 8), &ACCESS)),
            ("setterPrefix", ArgumentType::In(since(18, 12), &STRING)),
            ("fluent", ArgumentType::In(before(16, 22), &BOOLEAN)), ("chain", ArgumentType::In(before(16, 22), &BOOLEAN)),
        ],
        ..PLAIN
    }
    SuperBuilder = "lombok.experimental.SuperBuilder" {
        names: &[("lombok.SuperBuilder", since(18, 48))],
        versions: since(18, 2),
        usage_keys: &["superBuilder", "experimental"],
        arguments: &[
            ("builderMethodName", STRING), ("buildMethodName", STRING),
            ("toBuilder", ArgumentType::In(since(18, 4), &BOOLEAN)),
            ("setterPrefix", ArgumentType::In(since(18, 14), &STRING)),
        ],
        ..PLAIN
    }
    BuilderDefault = "lombok.Builder.Default" { ..OF_BUILDER }
    BuilderObtainVia = "lombok.Builder.ObtainVia" {
        arguments: &[("field", STRING), ("method", STRING), ("isStatic", BOOLEAN)],
        ..OF_BUILDER
    }
    Singular = "lombok.Singular" {
        arguments: &[("value", STRING), ("ignoreNullCollections", ArgumentType::In(since(18, 12), &BOOLEAN))],
        ..OF_BUILDER
    }
    Jacksonized = "lombok.extern.jackson.Jacksonized" {
        versions: since(18, 14),
        usage_keys: &["jacksonized", "experimental"],
        ..PLAIN
    }

    Value = "lombok.Value" {
        names: &[("lombok.experimental.Value", before(16, 22))],
        usage_keys: &["value"],
        arguments: &[("staticConstructor", STRING)],
        implies: &[FieldDefaults, AllArgsConstructor, Getter, EqualsAndHashCode, ToString],
        ..NOT_ON_BUILDERS
    }
    Data = "lombok.Data" {
        usage_keys: &["data"],
        arguments: &[("staticConstructor", STRING)],
        implies: &[RequiredArgsConstructor, Getter, Setter, EqualsAndHashCode, ToString],
        ..NOT_ON_BUILDERS
    }
    Getter = "lombok.Getter" {
        usage_keys: &["getter"],
        arguments: &[("value", ACCESS), ("lazy", BOOLEAN), ON_METHOD],
        ..NOT_ON_BUILDERS
    }
    Setter = "lombok.Setter" {
        usage_keys: &["setter"],
        arguments: &[("value", ACCESS), ON_METHOD, ON_PARAM],
        ..NOT_ON_BUILDERS
    }
    With = "lombok.With" {
        names: &[("lombok.With", since(18, 10)), ("lombok.experimental.Wither", VersionRange::ALL)],
        usage_keys: &["with"],
        arguments: &[("value", ACCESS), ON_METHOD, ON_PARAM],
        ..NOT_ON_BUILDERS
    }
    WithBy = "lombok.experimental.WithBy" {
        versions: since(18, 14),
        usage_keys: &["withBy", "experimental"],
        arguments: &[("value", ACCESS), ON_METHOD],
        ..PLAIN
    }
    Accessors = "lombok.experimental.Accessors" {
        usage_keys: &["accessors", "experimental"],
        arguments: &[
            ("fluent", BOOLEAN), ("chain", BOOLEAN), ("makeFinal", ArgumentType::In(since(18, 24), &BOOLEAN)),
            ("prefix", STRINGS),
        ],
        ..PLAIN
    }

    ToString = "lombok.ToString" {
        usage_keys: &["toString"],
        arguments: &[
            ("includeFieldNames", BOOLEAN), ("exclude", STRINGS), ("of", STRINGS), ("callSuper", BOOLEAN),
            ("doNotUseGetters", BOOLEAN), ONLY_EXPLICIT,
        ],
        ..NOT_ON_BUILDERS
    }
    ToStringInclude = "lombok.ToString.Include" {
        arguments: &[("rank", ArgumentType::Integer), ("name", STRING)],
        part_of: &[ToString],
        ..MEMBER_CHOICE
    }
    ToStringExclude = "lombok.ToString.Exclude" { part_of: &[ToString], ..MEMBER_CHOICE }
    EqualsAndHashCode = "lombok.EqualsAndHashCode" {
        usage_keys: &["equalsAndHashCode"],
        arguments: &[
            ("exclude", STRINGS), ("of", STRINGS), ("callSuper", BOOLEAN), ("doNotUseGetters", BOOLEAN),
            ("cacheStrategy", ArgumentType::In(since(18, 14), &ArgumentType::Enum(&["NEVER", "LAZY"]))),
            ON_PARAM, ONLY_EXPLICIT,
        ],
        ..NOT_ON_BUILDERS
    }
    EqualsInclude = "lombok.EqualsAndHashCode.Include" {
        arguments: &[("rank", ArgumentType::In(since(18, 14), &ArgumentType::Integer)), ("replaces", STRING)],
        part_of: &[EqualsAndHashCode],
        ..MEMBER_CHOICE
    }
    EqualsExclude = "lombok.EqualsAndHashCode.Exclude" { part_of: &[EqualsAndHashCode], ..MEMBER_CHOICE }

    NoArgsConstructor = "lombok.NoArgsConstructor" {
        usage_keys: &["noArgsConstructor", "anyConstructor"],
        arguments: &[("staticName", STRING), ("access", ACCESS), ON_CONSTRUCTOR, ("force", BOOLEAN)],
        ..CONSTRUCTOR
    }
    RequiredArgsConstructor = "lombok.RequiredArgsConstructor" {
        usage_keys: &["requiredArgsConstructor", "anyConstructor"],
        ..CONSTRUCTOR
    }
    AllArgsConstructor = "lombok.AllArgsConstructor" {
        usage_keys: &["allArgsConstructor", "anyConstructor"],
        ..CONSTRUCTOR
    }
    StandardException = "lombok.experimental.StandardException" {
        versions: since(18, 22),
        usage_keys: &["standardException"],
        arguments: &[("access", ACCESS)],
        ..PLAIN
    }

    FieldNameConstants = "lombok.experimental.FieldNameConstants" {
        versions: since(16, 22),
        usage_keys: &["fieldNameConstants", "experimental"],
        arguments: &[
            ("level", ACCESS), ("asEnum", ArgumentType::In(since(18, 4), &BOOLEAN)),
            ("innerTypeName", ArgumentType::In(since(18, 4), &STRING)),
            ("onlyExplicitlyIncluded", ArgumentType::In(since(18, 4), &BOOLEAN)), ("prefix", AFFIX), ("suffix", AFFIX),
        ],
        ..PLAIN
    }
    FieldNameInclude = "lombok.experimental.FieldNameConstants.Include" { ..OF_FIELD_NAMES }
    FieldNameExclude = "lombok.experimental.FieldNameConstants.Exclude" { ..OF_FIELD_NAMES }

    Slf4j = "lombok.extern.slf4j.Slf4j" { usage_keys: &["log.slf4j", "log"], ..LOGGER }
    XSlf4j = "lombok.extern.slf4j.XSlf4j" { usage_keys: &["log.xslf4j", "log"], ..LOGGER }
    Log = "lombok.extern.java.Log" { usage_keys: &["log.javaUtilLogging", "log"], ..LOGGER }
    Log4j = "lombok.extern.log4j.Log4j" { usage_keys: &["log.log4j", "log"], ..LOGGER }
    Log4j2 = "lombok.extern.log4j.Log4j2" { usage_keys: &["log.log4j2", "log"], ..LOGGER }
    CommonsLog = "lombok.extern.apachecommons.CommonsLog" { usage_keys: &["log.apacheCommons", "log"], ..LOGGER }
    JBossLog = "lombok.extern.jbosslog.JBossLog" { usage_keys: &["log.jbosslog", "log"], ..LOGGER }
    Flogger = "lombok.extern.flogger.Flogger" {
        versions: since(18, 0),
        usage_keys: &["log.flogger", "log"],
        arguments: &[LOG_ACCESS],
        ..LOGGER
    }
    CustomLog = "lombok.CustomLog" { versions: since(18, 10), usage_keys: &["log.custom", "log"], ..LOGGER }

    Cleanup = "lombok.Cleanup" { usage_keys: &["cleanup"], arguments: &[("value", STRING)], ..PLAIN }
    Helper = "lombok.experimental.Helper" { usage_keys: &["helper", "experimental"], ..PLAIN }
    Tolerate = "lombok.experimental.Tolerate" { ..PLAIN }
    Generated = "lombok.Generated" { ..PLAIN }
    CheckReturnValue = "lombok.CheckReturnValue" { versions: since(18, 48), ..PLAIN }
    NonNull = "lombok.NonNull" { usage_keys: &["nonNull"], ..PLAIN }
    SneakyThrows = "lombok.SneakyThrows" { usage_keys: &["sneakyThrows"], arguments: &[("value", CLASSES)], ..PLAIN }
    Synchronized = "lombok.Synchronized" { usage_keys: &["synchronized"], arguments: &[("value", STRING)], ..PLAIN }
    Locked = "lombok.Locked" { ..LOCK }
    LockedRead = "lombok.Locked.Read" { part_of: &[Locked], ..LOCK }
    LockedWrite = "lombok.Locked.Write" { part_of: &[Locked], ..LOCK }

    Delegate = "lombok.experimental.Delegate" {
        names: &[("lombok.Delegate", VersionRange::ALL)],
        usage_keys: &["delegate", "experimental"],
        arguments: &[("types", CLASSES), ("excludes", CLASSES)],
        is_independent: true,
        ..PLAIN
    }
    ExtensionMethod = "lombok.experimental.ExtensionMethod" {
        usage_keys: &["extensionMethod", "experimental"],
        arguments: &[("value", CLASSES), ("suppressBaseMethods", BOOLEAN)],
        is_independent: true,
        ..PLAIN
    }
}

impl Lombok {
    /// Finds the annotation that has or had this qualified name, in any version.
    pub fn named(name: &str) -> Option<Lombok> {
        static BY_NAME: LazyLock<FxHashMap<&str, Lombok>> = LazyLock::new(|| {
            let mut by_name = FxHashMap::default();
            for &annotation in Lombok::ALL {
                by_name.insert(annotation.name(), annotation);
                by_name.extend(annotation.definition().names.iter().map(|&(name, _)| (name, annotation)));
            }
            by_name
        });
        BY_NAME.get(name).copied()
    }

    /// Tells whether a version has it under one of its qualified names.
    pub fn exists_as(self, name: &str, version: LombokVersion) -> bool {
        let Definition { names, versions, .. } = self.definition();
        versions.contains(version) && names.iter().all(|&(other, versions)| other != name || versions.contains(version))
    }

    /// Gives the name without its package, such as `Builder.Default`.
    pub fn simple_name(self) -> &'static str {
        identifiers::split_package(self.name()).1
    }

    /// Tells whether it is `other`, or stands for it.
    pub fn covers(self, other: Lombok) -> bool {
        self == other || self.definition().implies.contains(&other)
    }
}
