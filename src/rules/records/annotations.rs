//! The annotations that are known to do on a record what they did on the class.
//!
//! They are listed by name, since under a wildcard import any name could be of any package.

use crate::base::identifiers::split_package;
use crate::java::model::Annotation;

/// Each group of packages has the annotations in it.
const KNOWN: [(&[&str], &str); 9] = [
    (&["java.lang"], "SuppressWarnings"),
    (
        &[
            "org.jspecify.annotations",
            "javax.annotation",
            "jakarta.annotation",
            "org.jetbrains.annotations",
            "org.springframework.lang",
            "org.checkerframework.checker.nullness.qual",
            "edu.umd.cs.findbugs.annotations",
        ],
        "Nullable NonNull Nonnull NotNull CheckForNull NullMarked",
    ),
    (
        &["com.fasterxml.jackson.annotation"],
        "JsonAlias JsonClassDescription JsonCreator JsonFormat JsonIgnore JsonIgnoreProperties JsonInclude JsonProperty \
         JsonPropertyDescription JsonPropertyOrder JsonRootName JsonTypeName JsonView",
    ),
    (
        &["com.fasterxml.jackson.databind.annotation", "tools.jackson.databind.annotation"],
        "JsonDeserialize JsonNaming JsonSerialize",
    ),
    (&["javax.validation", "jakarta.validation"], "Valid"),
    (
        &["javax.validation.constraints", "jakarta.validation.constraints"],
        "AssertFalse AssertTrue DecimalMax DecimalMin Digits Email Future FutureOrPresent Max Min Negative NegativeOrZero \
         NotBlank NotEmpty NotNull Null Past PastOrPresent Pattern Positive PositiveOrZero Size",
    ),
    (&["org.hibernate.validator.constraints"], "Length Range URL"),
    (
        &["io.swagger.v3.oas.annotations.media", "org.eclipse.microprofile.openapi.annotations.media"],
        "Schema ArraySchema",
    ),
    (&["io.swagger.v3.oas.annotations"], "Hidden Parameter"),
];

pub fn works_on_records(annotation: &Annotation) -> bool {
    annotation.names.iter().map(|name| split_package(name)).any(|(package, name)| {
        KNOWN.iter().any(|(packages, names)| packages.contains(&package) && names.split(' ').any(|it| it == name))
    })
}

/// The other annotations of a generated constructor only mark it as generated.
pub fn matters_on_constructor(annotation: &Annotation) -> bool {
    annotation.is_written() || annotation.is_named("java.beans.ConstructorProperties")
}
