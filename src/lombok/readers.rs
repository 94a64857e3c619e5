//! The other tools that read Lombok's annotations, or that never saw what Lombok generates.
//!
//! `handlers::readers` carries their effect over, or leaves the file. docs/readers.md has a row for each.

use super::version::{VersionRange, before};

/// Kotlin shows by its sources, and Javadoc may run on any project, so they need no signs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reader {
    ErrorProne,
    NullAway,
    Micronaut,
    MapStruct,
    /// This is a jar with handlers of its own.
    Extension,
    /// This is anything that names one of the annotations in a string, such as a pointcut of AspectJ.
    Text,
}

/// How a build shows that it has a reader.
#[derive(Default)]
pub struct Signs {
    /// Each is `group:artifact`, and may end in `*`.
    pub libraries: &'static [&'static str],
    /// One of javac's arguments starts like this.
    pub arguments: &'static [&'static str],
    /// One of its jars has such a file.
    pub files: &'static [&'static str],
}

pub const SUPPRESS_FINDBUGS: &str = "edu.umd.cs.findbugs.annotations.SuppressFBWarnings";
/// Each is a library, and an annotation of it that every Kotlin takes for a non-null type. The first that a module has
/// takes the place of `@NonNull`. Those that frameworks can see at run time come last.
pub const KOTLIN_NON_NULL: [(&str, &str); 7] = [
    ("org.jetbrains.kotlin:kotlin-stdlib*", "org.jetbrains.annotations.NotNull"),
    ("org.jetbrains:annotations*", "org.jetbrains.annotations.NotNull"),
    ("androidx.annotation:annotation", "androidx.annotation.NonNull"),
    ("com.github.spotbugs:spotbugs-annotations", "edu.umd.cs.findbugs.annotations.NonNull"),
    ("com.google.code.findbugs:annotations", "edu.umd.cs.findbugs.annotations.NonNull"),
    ("com.google.code.findbugs:jsr305", "javax.annotation.Nonnull"),
    ("org.checkerframework:checker-qual", "org.checkerframework.checker.nullness.qual.NonNull"),
];

/// Behind one of these on the processor path, MapStruct overlooks a builder.
pub const HIDES_BUILDERS_FROM_MAPSTRUCT: VersionRange = before(18, 22);
pub const FIRST_MAPSTRUCT_WITH_BUILDERS: [u32; 3] = [1, 3, 0];
/// Micronaut's core reads `@Builder` from this version on.
pub const FIRST_MICRONAUT_WITH_BUILDERS: [u32; 3] = [4, 7, 6];
/// This declares a builder to Micronaut.
pub const INTROSPECTED: &str = "io.micronaut.core.annotation.Introspected";
/// These make a class introspected, and give `@Introspected` no argument that a second one would override.
pub const PLAINLY_INTROSPECTING: [&str; 4] = [
    INTROSPECTED,
    "io.micronaut.serde.annotation.Serdeable",
    "io.micronaut.serde.annotation.Serdeable.Deserializable",
    "io.micronaut.serde.annotation.Serdeable.Serializable",
];
/// These give it arguments of their own.
pub const MICRONAUT_ENTITIES: [&str; 2] =
    ["io.micronaut.data.annotation.MappedEntity", "io.micronaut.data.annotation.Embeddable"];

impl Reader {
    pub fn signs(self) -> Signs {
        let none = Signs::default();
        match self {
            Reader::ErrorProne => Signs {
                libraries: &["com.google.errorprone:error_prone_core"],
                arguments: &["-Xplugin:ErrorProne"],
                ..none
            },
            Reader::NullAway => Signs {
                libraries: &["com.uber.nullaway:nullaway"],
                arguments: &["-Xep:NullAway", "-XepOpt:NullAway:"],
                ..none
            },
            Reader::Micronaut => {
                Signs { libraries: &["io.micronaut:micronaut-*", "io.micronaut.platform:micronaut-*"], ..none }
            }
            Reader::MapStruct => Signs { libraries: &["org.mapstruct:mapstruct-processor"], ..none },
            Reader::Extension => Signs {
                files: &[
                    "META-INF/services/lombok.javac.JavacAnnotationHandler",
                    "META-INF/services/lombok.javac.JavacASTVisitor",
                ],
                ..none
            },
            Reader::Text => Signs {
                libraries: &[
                    "org.aspectj:*",
                    "org.springframework:spring-aspects",
                    "org.springframework.boot:spring-boot-starter-aop",
                    "org.springframework.boot:spring-boot-starter-aspectj",
                ],
                ..none
            },
        }
    }
}
