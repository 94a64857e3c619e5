//! The ways in which versions of Lombok differ, each with a name and the versions that have it.
//!
//! Each names a fixture that the tests compare with real Lombok on both sides of its boundaries.

use super::version::{VersionRange, before, between, since};

macro_rules! quirks {
    ($($(#[$doc:meta])* $name:ident = $versions:expr, $fixture:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Quirk {
            $($(#[$doc])* $name,)*
        }

        /// Every quirk is here, with its fixture.
        pub const QUIRKS: &[(Quirk, &str)] = &[$((Quirk::$name, $fixture)),*];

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
    /// Constructors get `@ConstructorProperties` unless the config says no.
    ConstructorPropertiesByDefault = before(16, 20), "quirks-constructors";
    /// A constructor checks the field for null, and not the parameter, where a prefix makes their names differ.
    ConstructorChecksField = before(16, 20), "quirks-constructors";
    /// `hashCode` adds the hash of the superclass like that of a field, and doesn't start from it.
    SuperHashIsATerm = before(16, 20), "quirks-object-methods";
    /// `build` picks a default in its call, and the method that gives the default has no type parameters.
    PicksDefaultsInCall = before(16, 20), "quirks-builders";
    /// For a method that returns a parameterized type, `build` returns the raw type.
    BuildsRawType = before(16, 20), "quirks-builders";
    /// `@Data` and `@Value` bring a private constructor unless the config says no, even in a subclass.
    ExtraPrivateByDefault = between((16, 22), (18, 0)), "quirks-constructors";
    /// `equals` and `hashCode` look at transient fields.
    ComparesTransientFields = between((16, 22), (18, 2)), "quirks-object-methods";
    /// The message of a null check is little more than the variable's name.
    NullMessageIsName = before(18, 0), "quirks-null-checks";
    /// The names of `@FieldNameConstants` start with `FIELD_` unless something else is asked for.
    PrefixesFieldNames = between((18, 0), (18, 4)), "quirks-field-name-constants";
    /// The message of a null check says `@NonNull`.
    NullMessageNamesAnnotation = between((18, 0), (18, 8)), "quirks-null-checks";
    /// A constructor gives no value to the `@Builder.Default` fields that it doesn't take.
    ConstructorsIgnoreDefaults = before(18, 2), "quirks-constructors";
    /// `@FieldNameConstants` puts its constants into the class itself, and may stand on a field.
    FieldNamesInOwnClass = before(18, 4), "quirks-field-name-constants";
    /// Any annotation named like `NonNull`, `Nullable` or `CheckForNull` counts as one, and no other is copied.
    NullityBySimpleName = before(18, 4), "quirks-null-checks";
    /// A builder's setters get no annotations on their parameters, and so no null checks.
    BareBuilderParameters = before(18, 4), "quirks-builders";
    /// `toBuilder` passes on a `@Singular` collection even if it is null.
    ToBuilderTrustsCollections = before(18, 4), "quirks-builders";
    /// `@SuperBuilder` has other code for defaults, null checks and type parameters.
    FirstSuperBuilder = before(18, 4), "quirks-first-super-builder";
    /// No member gets a usable copy of a field's type annotations.
    LosesAllTypeAnnotations = before(18, 4), "quirks-type-annotations";
    /// `@NonNull` on the type of a parameter adds a check.
    ChecksParameterTypes = since(18, 6), "quirks-null-checks-on-types";
    /// `toString` of an enum has the name of the constant.
    ShowsEnumConstant = since(18, 6), "quirks-object-methods";
    /// A `hashCode` of no members returns a constant, and not a variable.
    EmptyHashIsConstant = since(18, 6), "quirks-object-methods";
    /// A builder gets no `build` method if a setter has that name.
    SetterPreventsBuild = before(18, 6), "quirks-builders";
    /// A builder gets no `build` method if it has a written one named `builder`.
    MistakesBuilderForBuild = between((18, 6), (18, 8)), "quirks-builders";
    /// A written `assert` counts as a null check.
    AssertIsNullCheck = since(18, 8), "quirks-null-checks";
    /// `toBuilder` of `@SuperBuilder` passes an empty list for any collection that is null.
    FillsWithEmptyList = before(18, 8), "quirks-super-builders";
    /// A written `requireNonNull` or `checkNotNull` counts as a null check.
    CallIsNullCheck = since(18, 10), "quirks-null-checks";
    /// A builder's field for a `@Builder.Default` value ends in `$value`.
    SuffixesDefaultedFields = since(18, 10), "quirks-builders";
    /// `staticConstructor` gives a factory even if a constructor is written.
    FactoryBesideWrittenConstructor = since(18, 10), "quirks-constructors";
    /// `equals` and `hashCode` see an array under a type-use annotation.
    ComparesAnnotatedArrays = since(18, 10), "quirks-object-methods";
    /// Getters, setters and constructors get no usable copy of a field's type annotations.
    AccessorsLoseTypeAnnotations = before(18, 10), "quirks-type-annotations";
    /// `val` gives an intersection its interface if it has just one, and else its class.
    ValPrefersOnlyInterface = before(18, 10), "typed-quirks-val";
    /// `val` gives an intersection its class, and for want of one its first interface.
    ValPrefersFirstInterface = between((18, 10), (18, 14)), "typed-quirks-val";
    /// `@Builder` adds the setter of a default even beside a written method of that name.
    BuilderOverlooksWrittenSetter = between((18, 10), (18, 12)), "quirks-builders";
    /// `@SuperBuilder` adds the setter of a default even beside a written method of that name.
    SuperBuilderOverlooksWrittenSetter = between((18, 10), (18, 14)), "quirks-super-builders";
    /// The key `checkerframework` gives annotations that the Checker Framework has since dropped.
    FirstCheckerSupport = between((18, 10), (18, 14)), "quirks-checker-framework";
    /// `lombok.config` can import other files.
    ConfigImports = since(18, 12), "quirks-config";
    /// The method that adds a whole `@Singular` collection checks it for null.
    ChecksAddedCollections = since(18, 12), "quirks-builders";
    /// `toBuilder` calls each `@ObtainVia` method once, before it makes the builder.
    ObtainsValuesFirst = since(18, 12), "quirks-builders";
    /// `equals` and `hashCode` take primitives first, then their wrappers, then the rest.
    PrimitivesHashFirst = since(18, 14), "quirks-object-methods";
    /// The method that adds a whole `@Singular` collection gets Jackson's annotations.
    CopiesJacksonToCollections = since(18, 14), "quirks-builders";
    /// `@With` gets no usable copy of a field's type annotations.
    WithersLoseTypeAnnotations = before(18, 14), "quirks-type-annotations";
    /// A static factory has the simple name of its class, even if an inherited member type hides that.
    FactoryUsesSimpleName = before(18, 14), "quirks-constructors";
    /// An instance method reaches a static lock through `this`.
    LocksThroughThis = before(18, 14), "quirks-config";
    /// A logger's topic can be any constant, and not only a literal.
    TakesConstantTopics = since(18, 14), "quirks-logger-topic";
    /// `@Delegate` may miss the methods that a generic type inherits.
    MissesInheritedDelegates = before(18, 14), "typed-quirks-delegate";
    /// `@ExtensionMethod` also redirects calls on `this`.
    ExtendsThis = before(18, 14), "typed-quirks-extension-on-this";
    /// `lombok.builder.className` doesn't name the builder of the superclass.
    IgnoresSuperBuilderName = between((18, 14), (18, 20)), "quirks-super-builder-name";
    /// `@NonNull` on a record component adds a check.
    ChecksRecordComponents = since(18, 20), "quirks-records";
    /// The `builder` method of `@SuperBuilder` returns a `@Unique` type.
    SuperBuilderIsUnique = since(18, 20), "checker-framework";
    /// `@ExtensionMethod` redirects the calls in a call's arguments before it looks at that call.
    ExtendsArgumentsFirst = between((18, 20), (18, 30)), "typed-quirks-extension-order";
    /// `toString` writes a dot before the name of a member of an anonymous class.
    DotsAnonymousOuter = before(18, 22), "quirks-inner-classes";
    /// An annotation that adds a static member to an inner class is an error.
    RejectsStaticMembersInInnerClasses = since(18, 22), "quirks-static-members";
    /// `val` becomes Java's own `var` from release 10 on.
    ValIsNativeVar = since(18, 22), "quirks-native-var";
    /// Each argument of `@Accessors` comes from the nearest annotation that has it, and not all from the nearest.
    MergesAccessors = since(18, 24), "quirks-accessors";
    /// Receivers get annotations from Checker Framework 3.100 on, and not only from 4.0.
    AnnotatesReceiversEarly = since(18, 24), "checker-framework";
    /// `@ExtensionMethod` takes methods that aren't public.
    ExtendsWithHiddenMethods = before(18, 26), "typed-quirks-extensions";
    /// The type variables of `@SuperBuilder` avoid the names of the supertypes.
    AvoidsSupertypeNames = since(18, 26), "quirks-type-variables";
    /// `@NonNull` on the type of a record component adds a check.
    ChecksRecordComponentTypes = since(18, 28), "quirks-records";
    /// A static factory checks for null itself, and doesn't leave that to the constructor.
    FactoryChecksForNull = since(18, 28), "non-null-older";
    /// A non-null annotation in `onParam` adds a check.
    ChecksOnParam = since(18, 28), "non-null-older";
    /// `toString` sees an array under a type-use annotation.
    SeesAnnotatedArrays = since(18, 30), "builder-corners";
    /// `@StandardException` casts the nulls that it passes on.
    CastsMissingArguments = since(18, 34), "standard-exception";
    /// `lombok.onX.flagUsage` is enforced.
    FlagsOnX = since(18, 34), "quirks-on-x-usage";
    /// Members get `@lombok.Generated` unless the config says no.
    MarksGeneratedByDefault = since(18, 34), "quirks-accessors";
    /// Getters and setters get Jackson's annotations on request. Before, setters always did and getters never.
    CopiesJacksonOnRequest = since(18, 40), "jackson-accessors";
    /// `@Jacksonized` names the fields of a class with fluent accessors.
    JacksonizesFluentFields = since(18, 40), "quirks-jacksonized";
    /// `@Jacksonized` passes over ignored fields, and ignores transient ones.
    JacksonizedHonoursIgnore = since(18, 44), "quirks-jacksonized";
    /// `val` gives an intersection the first of its interfaces in the alphabet.
    ValSortsInterfaces = since(18, 44), "typed-quirks-val";
    /// `@Jacksonized` stops at the first field that is named or ignored already.
    JacksonizedStopsEarly = between((18, 44), (18, 46)), "quirks-jacksonized";
    /// Every `build` method is `@SideEffectFree`, even for a method that has effects.
    EveryBuildIsSideEffectFree = before(18, 48), "checker-framework";
    /// Constructors and factories are `@SideEffectFree`.
    ConstructorsAreSideEffectFree = since(18, 48), "checker-framework";
    /// Getters overlook `makeFinal`.
    GetterOverlooksMakeFinal = since(18, 48), "accessors";
    /// A builder class can't have the simple name of its annotation.
    RejectsBuilderNamedAsAnnotation = since(18, 48), "quirks-builder-name";
    /// `lombok.config` can set a list with `=`.
    ConfigAssignsLists = since(18, 48), "quirks-config-lists";
}
