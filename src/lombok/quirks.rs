//! The ways in which versions of Lombok differ, each with a name and the versions that have it.

use super::version::{VersionRange, before, between, since};

macro_rules! quirks {
    ($($(#[$doc:meta])* $name:ident = $versions:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Quirk {
            $($(#[$doc])* $name,)*
        }

        impl Quirk {
            pub fn versions(self) -> VersionRange {
                match self {
                    $(Quirk::$name => $versions,)*
                }
            }
        }
    };
}

quirks! {
    /// `@NonNull` on a record component adds a check.
    ChecksRecordComponents = since(18, 20);
    /// `lombok.builder.className` also names the builder of the superclass.
    ConfiguresSuperBuilderName = since(18, 20);
    /// The `builder` method of `@SuperBuilder` returns a `@Unique` type.
    SuperBuilderIsUnique = since(18, 20);
    /// `toString` writes a dot before the name of a member of an anonymous class.
    DotsAnonymousOuter = before(18, 22);
    /// An annotation that adds a static member to an inner class is an error.
    RejectsStaticMembersInInnerClasses = since(18, 22);
    /// `val` becomes Java's own `var` from release 10 on.
    ValIsNativeVar = since(18, 22);
    /// Each argument of `@Accessors` comes from the nearest annotation that has it, and not all from the nearest.
    MergesAccessors = since(18, 24);
    /// Receivers get annotations from Checker Framework 3.100 on, and not only from 4.0.
    AnnotatesReceiversEarly = since(18, 24);
    /// The type variables of `@SuperBuilder` avoid the names of the supertypes.
    AvoidsSupertypeNames = since(18, 26);
    /// `@NonNull` on the type of a record component adds a check.
    ChecksRecordComponentTypes = since(18, 28);
    /// A static factory checks for null itself, and doesn't leave that to the constructor.
    FactoryChecksForNull = since(18, 28);
    /// A non-null annotation in `onParam` adds a check.
    ChecksOnParam = since(18, 28);
    /// `toString` sees an array under a type-use annotation.
    SeesAnnotatedArrays = since(18, 30);
    /// `@StandardException` casts the nulls that it passes on.
    CastsMissingArguments = since(18, 34);
    /// `lombok.onX.flagUsage` is enforced.
    FlagsOnX = since(18, 34);
    /// Members get `@lombok.Generated` unless the config says no.
    MarksGeneratedByDefault = since(18, 34);
    /// Getters and setters get Jackson's annotations on request. Before, setters always did and getters never.
    CopiesJacksonOnRequest = since(18, 40);
    /// `@Jacksonized` names the fields of a class with fluent accessors.
    JacksonizesFluentFields = since(18, 40);
    /// `@Jacksonized` passes over ignored fields, and ignores transient ones.
    JacksonizedHonoursIgnore = since(18, 44);
    /// `@Jacksonized` stops at the first field that is named or ignored already.
    JacksonizedStopsEarly = between((18, 44), (18, 46));
    /// Every `build` method is `@SideEffectFree`, even for a method that has effects.
    EveryBuildIsSideEffectFree = before(18, 48);
    /// Constructors and factories are `@SideEffectFree`.
    ConstructorsAreSideEffectFree = since(18, 48);
    /// Getters overlook `makeFinal`.
    GetterOverlooksMakeFinal = since(18, 48);
    /// A builder class can't have the simple name of its annotation.
    RejectsBuilderNamedAsAnnotation = since(18, 48);
    /// `lombok.config` can set a list with `=`.
    ConfigAssignsLists = since(18, 48);
}
