//! Knows which of the JDK's types are `Serializable`, so that no JDK has to be asked.

use crate::base::identifiers::split_package;

/// These are the serializable types under `java.` that a class can extend or implement, exceptions and errors aside.
const JDK_TYPES: &str = include_str!("jdk_types.txt");

/// Much of what these packages hold is serializable, and the list leaves them out.
const UNLISTED_PACKAGES: [&str; 2] = ["java.applet.", "java.awt."];

/// These are the types in `java.lang` that are often extended or implemented, and are not serializable.
const PLAIN_IN_JAVA_LANG: [&str; 12] = [
    "Appendable",
    "AutoCloseable",
    "CharSequence",
    "ClassLoader",
    "Cloneable",
    "Comparable",
    "Iterable",
    "Object",
    "Runnable",
    "Thread",
    "Thread.UncaughtExceptionHandler",
    "ThreadLocal",
];

const SERIALIZABLE_IN_JAVA_LANG: [&str; 7] = [
    "Error",
    "Exception",
    "IllegalArgumentException",
    "IllegalStateException",
    "Number",
    "RuntimeException",
    "Throwable",
];

/// Fields often have these types, which nothing extends.
const VALUES_IN_JAVA_LANG: [&str; 10] =
    ["Boolean", "Byte", "Character", "Class", "Double", "Float", "Integer", "Long", "Short", "String"];

/// Tells whether `java.lang` surely has the type of this qualified name.
pub fn is_common_in_java_lang(name: &str) -> bool {
    let lists = [&PLAIN_IN_JAVA_LANG[..], &SERIALIZABLE_IN_JAVA_LANG, &VALUES_IN_JAVA_LANG];
    name.strip_prefix("java.lang.").is_some_and(|simple| lists.iter().any(|list| list.contains(&simple)))
}

/// Takes the qualified names that a type may have. Any name that no import explains may be one in `java.lang`.
pub fn may_be_serializable(candidates: &[String]) -> bool {
    let is_plain = |name: &String| name.strip_prefix("java.lang.").is_some_and(|it| PLAIN_IN_JAVA_LANG.contains(&it));
    match candidates {
        [imported] if split_package(imported).0 != "java.lang" => is_serializable_jdk_type(imported) != Some(false),
        _ => !candidates.iter().any(is_plain),
    }
}

/// Takes the qualified names that a type may have. Of several, only the common ones of `java.lang` are certain.
pub fn is_of_jdk(candidates: &[String]) -> bool {
    let is_common = |name: &str| PLAIN_IN_JAVA_LANG.contains(&name) || SERIALIZABLE_IN_JAVA_LANG.contains(&name);
    match candidates {
        [imported] if split_package(imported).0 != "java.lang" => imported.starts_with("java."),
        _ => candidates.iter().any(|name| name.strip_prefix("java.lang.").is_some_and(is_common)),
    }
}

/// Takes the qualified names that a type may have.
pub fn is_surely_serializable(candidates: &[String]) -> bool {
    let is_serializable = is_of_jdk(candidates)
        && may_be_serializable(candidates)
        && candidates.iter().any(|name| is_serializable_jdk_type(name) == Some(true));
    is_serializable || candidates.iter().any(|name| name == "java.io.Serializable")
}

/// Takes a qualified or a binary name, and gives `None` for a type that only its class file can tell about.
pub fn is_serializable_jdk_type(name: &str) -> Option<bool> {
    if !name.starts_with("java.") || UNLISTED_PACKAGES.iter().any(|package| name.starts_with(package)) {
        return None;
    }
    let name = name.replace('$', ".");
    Some(name.ends_with("Exception") || name.ends_with("Error") || JDK_TYPES.lines().any(|listed| listed == name))
}
