//! What the generator chooses from. `FIELD` stands for the name of a field.

/// Its chance in percent, its name, and its arguments.
pub type Annotation = (u32, &'static str, &'static [&'static str]);

/// Words that need a newer Lombok than the oldest that is tested.
pub const NEWER: &[(&str, &str)] =
    &[("Locked", "1.18.32"), ("= jspecify", "1.18.38"), ("copyJackson", "1.18.40"), ("jacksonVersion", "1.18.44")];

/// For these words Lombok writes the name of the outermost class, which a compact source file doesn't have.
pub const NAMING_THE_CLASS: &[&str] =
    &["Builder", "Data", "lombok.Value", "EqualsAndHashCode", "With", "Log", "Slf4j", "staticName", "chain", "fluent"];

const VALUE: &str = "value = lombok.AccessLevel.PROTECTED | lombok.AccessLevel.PACKAGE | lombok.AccessLevel.PRIVATE \
    | lombok.AccessLevel.NONE";
const ACCESS: &str = "access = lombok.AccessLevel.PROTECTED | lombok.AccessLevel.PACKAGE | lombok.AccessLevel.PRIVATE";
const LEVEL: &str = "level = lombok.AccessLevel.PRIVATE | lombok.AccessLevel.PROTECTED | lombok.AccessLevel.PACKAGE";
const ON_METHOD: &str = "onMethod_ = @Mark | {@Mark, @Deprecated}";
const ON_CONSTRUCTOR: &str = "onConstructor = @__(@Mark) | @__({@Deprecated})";
const ACCESSORS: &[&str] =
    &["fluent = true | false", "chain = true | false", "makeFinal = true", r#"prefix = {"m", ""} | {"_", "m", ""}"#];

/// For classes and enums.
pub const ON_TYPE: &[Annotation] = &[
    (25, "lombok.Getter", &[VALUE]),
    (20, "lombok.Setter", &[VALUE]),
    (
        25,
        "lombok.ToString",
        &[
            "includeFieldNames = true | false",
            "callSuper = true | false",
            "doNotUseGetters = true | false",
            "onlyExplicitlyIncluded = true | false",
        ],
    ),
    (12, "lombok.experimental.Accessors", ACCESSORS),
    (10, "lombok.experimental.FieldDefaults", &[LEVEL, "makeFinal = true"]),
    (8, "lombok.experimental.FieldNameConstants", &["asEnum = true", r#"innerTypeName = "Names""#, LEVEL]),
    (12, "lombok.NoArgsConstructor", &["force = true", r#"staticName = "empty""#, ACCESS, ON_CONSTRUCTOR]),
    (10, "lombok.RequiredArgsConstructor", &[r#"staticName = "required""#, ACCESS]),
    (30, "lombok.AllArgsConstructor", &[r#"staticName = "all""#, ACCESS, ON_CONSTRUCTOR]),
];

pub const ON_CLASS: &[Annotation] = &[
    (30, "lombok.Data", &[r#"staticConstructor = "of""#]),
    (15, "lombok.Value", &[r#"staticConstructor = "of""#]),
    (3, "lombok.experimental.NonFinal", &[]),
    (
        20,
        "lombok.EqualsAndHashCode",
        &[
            "doNotUseGetters = true | false",
            "onlyExplicitlyIncluded = true",
            "cacheStrategy = lombok.EqualsAndHashCode.CacheStrategy.LAZY",
            "onParam_ = @Mark",
            r#"exclude = "FIELD""#,
        ],
    ),
];

/// These need a constructor that takes every field.
pub const WITHERS: &[Annotation] = &[(25, "lombok.With", &[VALUE]), (10, "lombok.experimental.WithBy", &[VALUE])];

pub const LOGGERS: &[Annotation] = &[
    (100, "lombok.extern.slf4j.Slf4j", &[r#"topic = "topic""#]),
    (100, "lombok.extern.java.Log", &[r#"topic = "a" + "b""#]),
    (100, "lombok.extern.log4j.Log4j2", &[]),
];

pub const BUILDER: Annotation = (
    100,
    "lombok.Builder",
    &[
        "toBuilder = true",
        r#"builderClassName = "Maker""#,
        r#"builderMethodName = "maker" | """#,
        r#"buildMethodName = "make""#,
        r#"setterPrefix = "set" | "with""#,
        ACCESS,
    ],
);

pub const SUPER_BUILDER: Annotation = (
    100,
    "lombok.experimental.SuperBuilder",
    &["toBuilder = true", r#"builderMethodName = "maker" | """#, r#"setterPrefix = "set""#],
);

pub const ON_FIELD: &[Annotation] = &[
    (12, "lombok.Getter", &[VALUE, ON_METHOD]),
    (10, "lombok.Setter", &[VALUE, ON_METHOD, "onParam_ = @Mark"]),
    (15, "lombok.NonNull", &[]),
    (6, "lombok.experimental.Accessors", ACCESSORS),
    (4, "lombok.ToString.Exclude", &[]),
    (7, "lombok.ToString.Include", &["rank = 1 | -1", r#"name = "shown""#]),
    (4, "lombok.EqualsAndHashCode.Exclude", &[]),
    (7, "lombok.EqualsAndHashCode.Include", &["rank = 1 | 5000"]),
    (3, "lombok.experimental.NonFinal", &[]),
    (3, "lombok.experimental.PackagePrivate", &[]),
    (3, "lombok.experimental.FieldNameConstants.Exclude", &[]),
    (4, "Deprecated", &[]),
    (4, "Copied", &[]),
    (4, "javax.annotation.Nonnull", &[]),
    (2, "org.checkerframework.checker.nullness.qual.NonNull", &[]),
    (2, "com.fasterxml.jackson.annotation.JsonIgnore", &[]),
    (4, "org.jetbrains.annotations.Nullable", &[]),
    (5, "com.fasterxml.jackson.annotation.JsonProperty", &[r#"value = "json""#]),
];

/// The first suits any body.
pub const ON_BODY: &[Annotation] = &[
    (40, "lombok.SneakyThrows", &["value = Exception.class | {java.io.IOException.class, InterruptedException.class}"]),
    (30, "lombok.Synchronized", &[]),
    (15, "lombok.Locked", &[]),
    (5, "lombok.Locked.Read", &[]),
];

/// Ordinary names, and names that generated code would like for itself. No two give the same accessor.
pub const FIELD_NAMES: &[&str] = &[
    "id",
    "name",
    "isOpen",
    "island",
    "xAxis",
    "URL",
    "mSize",
    "_count",
    "$hidden",
    "o",
    "other",
    "result",
    "value",
    "prime",
    "builder",
    "instance",
    "b",
    "größe",
    "transformer",
];

pub const PLURAL_NAMES: &[&str] = &["items", "entries", "boxes", "children", "mStatuses", "keys"];

/// A type and a value of it.
pub const FIELD_TYPES: &[(&str, &str)] = &[
    ("int", "0x10"),
    ("boolean", "true"),
    ("boolean", "1 > 2"),
    ("long", "1_000L"),
    ("double", "0.5"),
    ("float", "2f"),
    ("char", "'c'"),
    ("byte", "1"),
    ("short", "2"),
    ("String", "\"text\""),
    ("String", "String.valueOf(1)"),
    ("Boolean", "null"),
    ("Integer", "7"),
    ("Object", "new Object() {}"),
    ("Runnable", "() -> {}"),
    ("int[]", "{ 1, 2 }"),
    ("String[][]", "new String[1][]"),
    ("List<? extends Number>", "new ArrayList<>()"),
    ("Map.Entry<String, int[]>", "null"),
    ("java.lang.Long", "1L"),
    ("List<@org.jspecify.annotations.Nullable String>", "null"),
    ("long @org.jspecify.annotations.NonNull []", "{}"),
];

pub const COLLECTIONS: &[&str] = &[
    "List<String>",
    "Set<? extends Number>",
    "SortedSet<String>",
    "Collection<int[]>",
    "Map<String, ?>",
    "NavigableMap<Long, List<String>>",
    "com.google.common.collect.ImmutableList<String>",
    "com.google.common.collect.ImmutableMap<String, Long>",
];

/// Members that stand in the way of generated ones, or feed them.
pub const WRITTEN: &[&str] = &[
    "public String toString() { return \"\"; }",
    "public String toString(int radix) { return \"\"; }",
    "protected boolean canEqual(Object other) { return true; }",
    "int getFIELD() { return 0; }",
    "Object isFIELD() { return null; }",
    "void setFIELD(Thread other) {}",
    "@lombok.experimental.Tolerate void setFIELD(Void other) {}",
    "@lombok.ToString.Include long computed() { return 1; }",
    "@lombok.EqualsAndHashCode.Include(replaces = \"FIELD\") float[] normalised() { return null; }",
    "static { System.gc(); }",
    "public int hashCode() { return 1; }",
    "static long getFIELD(int... indexes) { return 0; }",
    "@lombok.ToString.Include(name = \"FIELD\", rank = 2) static char[] shared() { return null; }",
];

pub const WRITTEN_IN_BUILDER: &[&str] = &[
    "",
    "private int extra;\n",
    "void FIELD(Void other) {}\n",
    "@lombok.experimental.Tolerate void FIELD(Void other) {}\n",
    "public String toString() { return \"\"; }\n",
];

/// Members that have statements, for which `CODE` stands.
pub const AROUND_CODE: &[&str] = &[
    "void run() {\nCODE}\n",
    "void run() {\nCODE}\n",
    "static <M> void run(int result, M other) {\nCODE}\n",
    "@lombok.SneakyThrows void run(@lombok.NonNull Thread e) {\nCODE}\n",
    "Runnable task = () -> {\nCODE};\n",
    "static class Started {\nStarted() {\nCODE}\n}\n",
    "static class Loaded {\nstatic {\nCODE}\n}\n",
    "enum Kind {\nONE {\nvoid run() {\nCODE}\n}\n}\n",
];

pub const STATEMENTS: &[&str] = &[
    "System.out.println(first);",
    "if (first == null) throw new IllegalStateException();",
    "Objects.requireNonNull(second);",
    "@lombok.Cleanup Scanner inN = new Scanner(first);",
    "@lombok.Cleanup(\"cancel\") Timer timerN = new Timer();",
    "if (first.isEmpty()) {\nreturn;\n}",
    "for (int i = 0; i < 2; i++) {\n@lombok.Cleanup Formatter out = new Formatter();\nout.flush();\n}",
    "Runnable taskN = () -> System.out.println(second);",
    "try {\nSystem.gc();\n} catch (RuntimeException e) {\nthrow lombok.Lombok.sneakyThrow(e);\n}",
    "assert first != null;",
    "lombok.val lengthN = first.length();",
];

pub const CONFIG: &[&str] = &[
    "lombok.accessors.chain = true",
    "lombok.accessors.fluent = true",
    "lombok.accessors.makeFinal = true",
    "lombok.accessors.capitalization = beanspec",
    "lombok.accessors.prefix += m | _",
    "lombok.getter.noIsPrefix = true",
    "lombok.anyConstructor.addConstructorProperties = true",
    "lombok.noArgsConstructor.extraPrivate = true",
    "lombok.toString.includeFieldNames = false",
    "lombok.toString.doNotUseGetters = true",
    "lombok.toString.onlyExplicitlyIncluded = true",
    "lombok.toString.callSuper = call | skip | warn",
    "lombok.equalsAndHashCode.doNotUseGetters = true",
    "lombok.equalsAndHashCode.callSuper = call | skip",
    "lombok.nonNull.exceptionType = IllegalArgumentException | JDK | Guava | Assertion",
    "lombok.copyableAnnotations += sample.Copied",
    "lombok.copyJacksonAnnotationsToAccessors = true",
    "lombok.addNullAnnotations = jetbrains | javax | checkerframework | jspecify",
    "lombok.extern.findbugs.addSuppressFBWarnings = true",
    "lombok.addLombokGeneratedAnnotation = true | false",
    "lombok.fieldDefaults.defaultPrivate = true",
    "lombok.accessors.prefix += ",
    "lombok.fieldNameConstants.uppercase = true",
    "lombok.builder.className = *Draft | Creator",
    "lombok.singular.useGuava = true",
    "lombok.jacksonized.jacksonVersion += 2 | 3",
    "lombok.log.fieldName = LOG",
    "lombok.log.fieldIsStatic = false",
    "checkerframework = true",
];
