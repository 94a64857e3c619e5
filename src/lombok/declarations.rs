//! The values of `lombok.config` that have a syntax of their own.

use super::annotations::Lombok;
use super::version::{VersionRange, since};
use crate::base::identifiers::{is_identifier, is_qualified_name};

/// These are Lombok's own loggers, in the syntax of `lombok.log.custom.declaration`.
pub const LOGGERS: [(Lombok, &str); 8] = [
    (Lombok::Slf4j, "org.slf4j.Logger org.slf4j.LoggerFactory.getLogger(TYPE)(TOPIC)"),
    (Lombok::XSlf4j, "org.slf4j.ext.XLogger org.slf4j.ext.XLoggerFactory.getXLogger(TYPE)(TOPIC)"),
    (Lombok::Log, "java.util.logging.Logger.getLogger(NAME)(TOPIC)"),
    (Lombok::Log4j, "org.apache.log4j.Logger.getLogger(TYPE)(TOPIC)"),
    (Lombok::Log4j2, "org.apache.logging.log4j.Logger org.apache.logging.log4j.LogManager.getLogger(TYPE)(TOPIC)"),
    (Lombok::CommonsLog, "org.apache.commons.logging.Log org.apache.commons.logging.LogFactory.getLog(TYPE)(TOPIC)"),
    (Lombok::JBossLog, "org.jboss.logging.Logger.getLogger(TYPE)(TOPIC)"),
    (Lombok::Flogger, "com.google.common.flogger.FluentLogger.forEnclosingClass()"),
];

/// How to get a logger: `[type] factory.method(arguments)[(arguments)]`.
pub struct LogDeclaration<'a> {
    pub logger_type: &'a str,
    pub factory_type: &'a str,
    pub method: &'a str,
    overloads: Vec<Vec<LogArgument>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LogArgument {
    Type,
    Name,
    Topic,
    Null,
}

impl LogDeclaration<'_> {
    pub fn parse(text: &str) -> Option<LogDeclaration<'_>> {
        let (names, overloads) = text.strip_suffix(')')?.split_once('(')?;
        let (types, method) = names.rsplit_once('.')?;
        let (logger_type, factory_type) = types.split_once(' ').unwrap_or((types, types));
        let argument = |name: &str| match name {
            "TYPE" => Some(LogArgument::Type),
            "NAME" => Some(LogArgument::Name),
            "TOPIC" => Some(LogArgument::Topic),
            "NULL" => Some(LogArgument::Null),
            _ => None,
        };
        let overloads = overloads.split(")(").map(|list| list.split_terminator(',').map(argument).collect());
        let declaration =
            LogDeclaration { logger_type, factory_type, method, overloads: overloads.collect::<Option<_>>()? };
        let distinct = [false, true].iter().filter(|&&has_topic| declaration.arguments(has_topic).is_some()).count();
        let has_valid_names =
            is_qualified_name(logger_type) && is_qualified_name(factory_type) && is_identifier(method);
        (has_valid_names && distinct == declaration.overloads.len()).then_some(declaration)
    }

    pub fn arguments(&self, has_topic: bool) -> Option<&[LogArgument]> {
        self.overloads.iter().map(Vec::as_slice).find(|list| list.contains(&LogArgument::Topic) == has_topic)
    }
}

/// The annotations of `lombok.addNullAnnotations`.
#[derive(Clone, Copy)]
pub struct NullAnnotations<'a> {
    pub non_null: Option<&'a str>,
    pub nullable: Option<&'a str>,
    pub is_type_use: bool,
    /// These versions of Lombok know the library.
    pub versions: VersionRange,
}

const NULLITY_LIBRARIES: [(&str, &str, &str, bool, VersionRange); 12] = [
    ("javax", "javax.annotation.Nonnull", "javax.annotation.Nullable", false, VersionRange::ALL),
    ("jakarta", "jakarta.annotation.Nonnull", "jakarta.annotation.Nullable", false, since(18, 28)),
    ("eclipse", "org.eclipse.jdt.annotation.NonNull", "org.eclipse.jdt.annotation.Nullable", true, VersionRange::ALL),
    ("jetbrains", "org.jetbrains.annotations.NotNull", "org.jetbrains.annotations.Nullable", false, VersionRange::ALL),
    (
        "netbeans",
        "org.netbeans.api.annotations.common.NonNull",
        "org.netbeans.api.annotations.common.NullAllowed",
        false,
        VersionRange::ALL,
    ),
    ("androidx", "androidx.annotation.NonNull", "androidx.annotation.Nullable", false, VersionRange::ALL),
    (
        "android.support",
        "android.support.annotation.NonNull",
        "android.support.annotation.Nullable",
        false,
        VersionRange::ALL,
    ),
    (
        "checkerframework",
        "org.checkerframework.checker.nullness.qual.NonNull",
        "org.checkerframework.checker.nullness.qual.Nullable",
        true,
        VersionRange::ALL,
    ),
    (
        "findbugs",
        "edu.umd.cs.findbugs.annotations.NonNull",
        "edu.umd.cs.findbugs.annotations.Nullable",
        false,
        VersionRange::ALL,
    ),
    ("spring", "org.springframework.lang.NonNull", "org.springframework.lang.Nullable", false, VersionRange::ALL),
    ("jml", "org.jmlspecs.annotation.NonNull", "org.jmlspecs.annotation.Nullable", false, VersionRange::ALL),
    ("jspecify", "org.jspecify.annotations.NonNull", "org.jspecify.annotations.Nullable", true, since(18, 38)),
];

impl NullAnnotations<'_> {
    /// Whether a known library's non-null annotation stands only on types (`true`) or only on declarations.
    pub fn is_type_use(name: &str) -> Option<bool> {
        // JetBrains' may stand on both.
        let library = NULLITY_LIBRARIES.iter().find(|it| [it.1, it.2].contains(&name) && it.0 != "jetbrains")?;
        Some(library.3)
    }

    pub fn parse(text: &str) -> Option<NullAnnotations<'_>> {
        if text.is_empty() || text.eq_ignore_ascii_case("none") {
            return Some(NullAnnotations {
                non_null: None,
                nullable: None,
                is_type_use: false,
                versions: VersionRange::ALL,
            });
        }
        if let Some(&(_, non_null, nullable, is_type_use, versions)) =
            NULLITY_LIBRARIES.iter().find(|library| library.0.eq_ignore_ascii_case(text))
        {
            return Some(NullAnnotations { non_null: Some(non_null), nullable: Some(nullable), is_type_use, versions });
        }
        let mut parts = text.split(':').peekable();
        parts.next_if(|part| part.eq_ignore_ascii_case("custom"))?;
        let is_type_use = parts.next_if(|part| part.eq_ignore_ascii_case("type_use")).is_some();
        let (non_null, nullable) = (Some(parts.next()?), parts.next());
        let is_valid = parts.next().is_none() && non_null.into_iter().chain(nullable).all(is_qualified_name);
        is_valid.then_some(NullAnnotations { non_null, nullable, is_type_use, versions: VersionRange::ALL })
    }
}

/// The value of `checkerframework` as major and minor version; `(0, 0)` switches it off.
pub fn checker_framework_version(text: &str) -> Option<(u32, u32)> {
    match text.to_ascii_lowercase().as_str() {
        "false" => Some((0, 0)),
        "true" => Some((3, 200)),
        version => {
            let parts: Vec<u32> = version.split('.').map(|part| part.parse().ok()).collect::<Option<_>>()?;
            Some((*parts.first()?, parts.get(1).copied().unwrap_or(0))).filter(|&version| version <= (4, 0))
        }
    }
}
