//! An OSGi manifest lists the packages that the classes use, and plain Java may use another of the JDK's.

const FILE: &str = "META-INF/MANIFEST.MF";
const IMPORTS: &str = "Import-Package: ";

/// Gives a manifest with each header on one line, and without the imports of `java.*`, which every framework supplies.
pub fn without_jdk_imports(name: &str, bytes: &[u8]) -> Option<Vec<u8>> {
    let text = str::from_utf8(bytes).ok().filter(|text| name.ends_with(FILE) && text.contains(IMPORTS))?;
    let unfolded = text.replace("\r\n", "\n").replace("\n ", "");
    let header = |line: &str| {
        let Some(imports) = line.strip_prefix(IMPORTS) else { return line.to_owned() };
        let mut is_quoted = false;
        let clauses = imports.split(|letter: char| {
            is_quoted ^= letter == '"';
            letter == ',' && !is_quoted
        });
        let is_of_jdk = |clause: &&str| clause.starts_with("java.") && !clause.contains(';');
        format!("{IMPORTS}{}", Vec::from_iter(clauses.filter(|clause| !is_of_jdk(clause))).join(","))
    };
    Some(Vec::from_iter(unfolded.split('\n').map(header)).join("\n").into_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_jdks_packages_are_left_out() {
        let read =
            |imports: &str| without_jdk_imports(FILE, format!("A: 1\r\n{IMPORTS}{imports}\r\n").as_bytes()).unwrap();
        let before = read("java.io,org.a;version=\"[1,2)\"");
        assert_eq!(before, read("java.io,java.lang.annot\r\n ation,org.a;version=\"[1,2)\""));
        assert_ne!(before, read("java.io,javax.sql,org.a;version=\"[1,2)\""));
        assert_ne!(before, read("java.io,org.a;version=\"[1,3)\""));
    }
}
