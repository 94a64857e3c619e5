//! The tools that a build runs over the code, and how Maven and Gradle name each.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Compiler,
    Tests,
    Checkstyle,
    Pmd,
    SpotBugs,
    /// It runs inside the compiler.
    ErrorProne,
    Sonar,
    Revapi,
    Javadoc,
    Delombok,
    Coverage,
    Licence,
    /// It lists the packages in a manifest.
    Osgi,
    Formatter(Formatter),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Formatter {
    /// This Maven goal formats the sources.
    pub goal: &'static str,
    /// This Gradle task does. It is empty for a tool that has no plugin there.
    pub task: &'static str,
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Gate {
    pub name: &'static str,
    pub kind: Kind,
    /// These are the prefixes of its Maven plugins, as in `mvn checkstyle:check`.
    pub prefixes: &'static [&'static str],
    /// The classes of its Gradle tasks start with one of these.
    task_types: &'static [&'static str],
    /// A build file sets it up with one of these words.
    pub words: &'static [&'static str],
}

const fn gate(
    name: &'static str,
    kind: Kind,
    prefixes: &'static [&'static str],
    task_types: &'static [&'static str],
    words: &'static [&'static str],
) -> Gate {
    Gate { name, kind, prefixes, task_types, words }
}

const fn formatter(goal: &'static str, task: &'static str) -> Kind {
    Kind::Formatter(Formatter { goal, task })
}

#[rustfmt::skip]
pub const GATES: &[Gate] = &[
    gate("the compiler", Kind::Compiler, &["compiler", "kotlin", "scala", "gmavenplus", "aspectj"],
        &["org.gradle.api.tasks.compile.", "org.gradle.api.tasks.scala.ScalaCompile", "org.jetbrains.kotlin.gradle.tasks.KotlinCompile",
            "org.jetbrains.kotlin.gradle.internal.Kapt"], &[]),
    gate("the tests", Kind::Tests, &["surefire", "failsafe"], &["org.gradle.api.tasks.testing.Test"], &[]),
    gate("Checkstyle", Kind::Checkstyle, &["checkstyle"], &["org.gradle.api.plugins.quality.Checkstyle"],
        &["checkstyle", "maven-checkstyle-plugin"]),
    gate("PMD", Kind::Pmd, &["pmd"], &["org.gradle.api.plugins.quality.Pmd"], &["pmd", "maven-pmd-plugin"]),
    gate("SpotBugs", Kind::SpotBugs, &["spotbugs", "findbugs"], &["com.github.spotbugs."],
        &["com.github.spotbugs", "spotbugs-maven-plugin", "findbugs-maven-plugin"]),
    gate("Error Prone", Kind::ErrorProne, &[], &[], &["net.ltgt.errorprone", "error_prone_core"]),
    gate("Sonar", Kind::Sonar, &["sonar"], &["org.sonarqube."],
        &["org.sonarqube", "sonar-maven-plugin", "sonar.projectKey", "sonar.organization"]),
    gate("Revapi", Kind::Revapi, &["revapi"], &["com.palantir.gradle.revapi.", "org.revapi."],
        &["revapi-maven-plugin", "com.palantir.revapi", "org.revapi.revapi-gradle-plugin"]),
    gate("Javadoc", Kind::Javadoc, &["javadoc"], &["org.gradle.api.tasks.javadoc.Javadoc"], &["maven-javadoc-plugin"]),
    gate("delombok", Kind::Delombok, &["lombok"], &["io.freefair.gradle.plugins.lombok.tasks.Delombok"],
        &["lombok-maven-plugin", "delombok"]),
    gate("JaCoCo", Kind::Coverage, &["jacoco"], &["org.gradle.testing.jacoco."], &["jacoco", "jacoco-maven-plugin", "org.jacoco"]),
    gate("Kover", Kind::Coverage, &["kover"], &["kotlinx.kover."], &["org.jetbrains.kotlinx.kover", "kover-maven-plugin"]),
    gate("PIT", Kind::Coverage, &["pitest"], &["info.solidsoft.gradle.pitest."], &["pitest-maven", "info.solidsoft.pitest"]),
    gate("the licence check", Kind::Licence, &["apache-rat", "license"],
        &["org.nosphere.apache.rat.", "com.hierynomus.gradle.license."], &[]),
    gate("the OSGi manifest", Kind::Osgi, &["bundle", "bnd"], &["aQute.bnd."], &[]),
    gate("Spotless", formatter("apply", "spotlessApply"), &["spotless"], &["com.diffplug.gradle.spotless."],
        &["spotless-maven-plugin", "com.diffplug.spotless"]),
    gate("Spring Java Format", formatter("apply", "format"), &["spring-javaformat"], &["io.spring.javaformat."],
        &["spring-javaformat-maven-plugin", "io.spring.javaformat"]),
    gate("google-java-format", formatter("format", "googleJavaFormat"), &["fmt"], &["com.github.sherter.googlejavaformat"],
        &["fmt-maven-plugin", "com.github.sherter.google-java-format"]),
    gate("the Eclipse formatter", formatter("format", ""), &["formatter"], &[], &["formatter-maven-plugin"]),
    gate("ImpSort", formatter("sort", ""), &["impsort"], &[], &["impsort-maven-plugin"]),
    gate("Prettier", formatter("write", ""), &["prettier"], &[], &["prettier-maven-plugin"]),
    gate("SortPom", formatter("sort", ""), &["sortpom"], &[], &[]),
];

impl Gate {
    /// Takes a plugin's artifact, or its prefix.
    pub fn of_plugin(plugin: &str) -> Option<&'static Gate> {
        GATES.iter().find(|gate| gate.prefixes.contains(&prefix_of(plugin)))
    }

    /// Takes the class of a task, and those that it extends.
    pub fn of_task(types: &[String]) -> Option<&'static Gate> {
        GATES.iter().find(|gate| types.iter().any(|name| gate.task_types.iter().any(|start| name.starts_with(start))))
    }

    /// Gives the tools that these build files set up.
    pub fn set_up_in(files: impl IntoIterator<Item = PathBuf>) -> BTreeSet<&'static Gate> {
        let mut gates = BTreeSet::new();
        for bytes in files.into_iter().filter_map(|file| fs::read(file).ok()) {
            let text = String::from_utf8_lossy(&bytes);
            gates.extend(GATES.iter().filter(|gate| gate.line_in(&text).is_some()));
        }
        gates
    }

    /// Gives the first line of a build file that sets the tool up: no comment, and no library of annotations.
    pub fn line_in(&self, text: &str) -> Option<usize> {
        line_with(text, self.words)
    }
}

/// Maven before 3.9 logs a plugin's artifact, and later ones log its prefix.
pub fn prefix_of(plugin: &str) -> &str {
    let name = plugin.strip_suffix("-plugin").unwrap_or(plugin);
    name.strip_prefix("maven-").or(name.strip_suffix("-maven")).unwrap_or(name)
}

/// Gives the first line that has one of these words, and that is neither a comment nor a library of annotations.
pub fn line_with(text: &str, wanted: &[&str]) -> Option<usize> {
    if !wanted.iter().any(|word| text.contains(word)) {
        return None;
    }
    let has_word = |line: &str| {
        let mut words = line.split(|letter: char| !letter.is_alphanumeric() && !"._-".contains(letter));
        let is_comment = ["//", "#", "*", "/*", "<!--"].iter().any(|start| line.trim_start().starts_with(start));
        !is_comment
            && !line.contains("annotations")
            && !line.trim().ends_with("</groupId>")
            && words.any(|it| wanted.contains(&it))
    };
    Some(text.lines().position(has_word)? + 1)
}
