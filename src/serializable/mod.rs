//! Knows which of the JDK's types are `Serializable`, so that no JDK has to be asked.

/// These are the serializable types under `java.` that a class can extend or implement, exceptions and errors aside.
const JDK_TYPES: &str = include_str!("jdk_types.txt");

/// Much of what these packages hold is serializable, and the list leaves them out.
const UNLISTED_PACKAGES: [&str; 2] = ["java.applet.", "java.awt."];

/// Takes a qualified or a binary name, and gives `None` for a type that only its class file can tell about.
pub fn is_serializable_jdk_type(name: &str) -> Option<bool> {
    if !name.starts_with("java.") || UNLISTED_PACKAGES.iter().any(|package| name.starts_with(package)) {
        return None;
    }
    let name = name.replace('$', ".");
    Some(name.ends_with("Exception") || name.ends_with("Error") || JDK_TYPES.lines().any(|listed| listed == name))
}
