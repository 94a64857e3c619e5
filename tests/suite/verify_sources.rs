//! `unlombok verify [PATH]...` compiles both sides itself.

use std::env;

use crate::support::differential::verify;
use crate::support::jdk::{self, Javac};
use crate::support::maven::{aggregator, dependency_on, module};
use crate::support::project::{Files, Project, Run, UNLOMBOK};

const ORDER: &str = "package shop; @lombok.Data public class Order { private final long id; }";
const CART: &str = "package cart; class Cart { @lombok.Getter shop.Order last; long id() { return last.getId(); } }";

/// `cart` needs `shop`, which sorts after it.
fn two_modules() -> Project {
    Project::new([
        ("pom.xml", aggregator(&["cart", "shop"]).as_str()),
        ("shop/pom.xml", &module("shop", "")),
        ("shop/src/main/java/shop/Order.java", ORDER),
        ("cart/pom.xml", &module("cart", &dependency_on("shop"))),
        ("cart/src/main/java/cart/Cart.java", CART),
        ("cart/src/test/java/cart/CartTest.java", "package cart; class CartTest { @lombok.Setter Cart cart; }"),
    ])
}

#[test]
fn proves_a_migration_and_leaves_the_tree_alone() {
    let project = Project::new([
        ("my \"src\" #1/shop/Order.java".replace('"', if cfg!(windows) { "'" } else { "\"" }), ORDER),
        ("lombok.config".to_owned(), "lombok.accessors.fluent = true"),
    ]);
    let files = project.files();
    let run = verify(&project, &[]).exits(0);
    assert_eq!((run.text().as_str(), run.stderr.as_str()), ("1 class, 6 methods: identical\n", ""));
    assert_eq!(project.files(), files);
}

#[test]
fn compiles_in_the_encoding_of_the_settings() {
    let latin = b"@lombok.Getter class A { int gr\xf6\xdfe; }".as_slice();
    let project = Project::new([("A.java", latin), ("unlombok.toml", b"encoding = 'ISO-8859-1'")]);
    assert_eq!(verify(&project, &[]).exits(0).text(), "1 class, 2 methods: identical\n");
}

#[test]
fn a_partial_migration_keeps_lombok_and_its_configuration() {
    let project = Project::new([
        ("lombok.config", "lombok.accessors.chain = true"),
        ("src/lombok.config", "import ../shared.config"),
        ("shared.config", "config.stopBubbling = true\nlombok.log.fieldName = LOG"),
        ("src/A.java", "@lombok.Getter @lombok.Setter @lombok.extern.java.Log class A { int i; }"),
    ]);
    assert_eq!(verify(&project, &["--only", "Getter"]).exits(0).text(), "1 class, 4 methods: identical\n");
}

#[test]
fn modules_see_each_other_without_a_build() {
    assert_eq!(verify(&two_modules(), &[]).exits(0).text(), "3 classes, 11 methods: identical\n");
}

#[test]
fn one_file_sees_the_rest_of_its_source_root() {
    let project = Project::new([("src/shop/Order.java", ORDER), ("src/cart/Cart.java", CART)]);
    assert_eq!(verify(&project, &["src/cart/Cart.java"]).exits(0).text(), "1 class, 3 methods: identical\n");
}

#[test]
fn a_missing_library_fails_its_module_until_it_is_on_the_class_path() {
    let project = Project::new([("a/cart/Cart.java", CART), ("b/Plain.java", "@lombok.Getter class Plain { int i; }")]);
    let run = verify(&project, &[]).exits(2);
    assert!(run.stderr.contains("package shop does not exist") && run.stderr.contains("--classpath"), "{run}");
    assert_eq!(run.text(), "1 class, 2 methods: identical, but 1 source root not verified\n");

    let javac = Javac::new(8, Some(jdk::lomboks()[0]));
    let library = javac.compile(&Files::from([("shop/Order.java".to_owned(), ORDER.into())])).unwrap();
    let class_path = env::join_paths([project.path("b/*"), library.path("")]).unwrap();
    verify(&project, &["--classpath", class_path.to_str().unwrap()]).exits(0);
}

#[test]
fn a_processor_that_reads_lomboks_annotations_needs_the_whole_build() {
    let project = Project::new([("A.java", crate::LOMBOK)]);
    for (wanted, exit) in [("lombok.Getter", 2), ("team.Entity", 0)] {
        let source = format!("class Reader {{ String wanted = \"{wanted}\"; }}");
        let classes = Javac::new(8, None).compile(&Files::from([("Reader.java".to_owned(), source.into())])).unwrap();
        classes.write("META-INF/services/javax.annotation.processing.Processor", "Reader");
        project.write("reader.jar", crate::verify_classes::jar(classes.files()));
        let run = verify(&project, &["--classpath", "reader.jar"]).exits(exit);
        assert_eq!(run.text().contains("identical"), exit == 0, "{run}");
        assert_eq!(run.stderr.contains("reader.jar") && run.stderr.contains("--base"), exit == 2, "{run}");
    }
}

#[test]
fn a_file_that_keeps_its_lombok_is_no_pass() {
    // Lombok compiles this, and no plain Java stands for it.
    let kept = "class Kept { Class<?> type = lombok.Lombok.class; }";
    let run = verify(&Project::new([("shop/Order.java", ORDER), ("Kept.java", kept)]), &[]).exits(1);
    assert!(run.stderr.contains("Kept.java"), "{run}");
    assert_eq!(run.text(), "1 class, 6 methods: identical, but 1 file not verified\n");
}

#[test]
fn expanding_for_the_wrong_lombok_shows_as_a_difference() {
    // Lombok 1.18.16 to 1.18.38 copy this annotation onto the setter, and later versions don't.
    let code = r#"class A { @lombok.Setter @com.fasterxml.jackson.annotation.JsonProperty("n") int i; }"#;
    let lombok = jdk::lomboks()[0];
    let other = if lombok.is_at_least("1.18.40") { "1.18.38" } else { "1.18.40" };
    let (jar, libraries) = (lombok.jar(), env::join_paths(crate::support::tools::libraries()).unwrap());
    let args = ["--lombok", jar.to_str().unwrap(), "--classpath", libraries.to_str().unwrap()];
    let run = Project::new([("A.java", code)]).unlombok(&[&["verify", "--lombok-version", other], &args[..]].concat());
    let run = run.exits(1);
    assert!(run.text().starts_with("changed: A#setI(int): void"), "{run}");
    assert!(run.stderr.contains(&format!("--lombok-version {}", lombok.version)), "{run}");
}

#[test]
fn a_missing_tool_is_never_a_pass() {
    let project = Project::new([("shop/Order.java", ORDER), ("plain/Plain.java", "class Plain {}")]);
    let refused = |run: Run, cause: &str| {
        let run = run.exits(2);
        assert!(run.stderr.contains(cause) && run.stderr.contains("help: ") && run.stdout.is_empty(), "{run}");
    };
    let command = || project.command(UNLOMBOK, &["verify"]);
    refused(Run::of(command().env("JAVA_HOME", project.root())), "has no bin/javac");
    refused(Run::of(command().env_remove("JAVA_HOME").env("PATH", project.root())), "javac is not on the PATH");
    refused(project.unlombok(&["verify", "--lombok", "absent.jar"]), "cannot read absent.jar");
    refused(project.unlombok(&["verify", "--lombok", "shop/Order.java"]), "is not a Lombok jar");
    refused(verify(&project, &["plain"]), "nothing to compare");
    refused(verify(&project, &["--classpath", "auto"]), "belongs to no Maven or Gradle build");
}

#[cfg(unix)]
#[test]
fn finds_lombok_in_the_gradle_cache_and_says_when_it_is_nowhere() {
    let version = jdk::lomboks()[0].version;
    let project = Project::new([("src/shop/Order.java", ORDER)]);
    let javac = env::var_os("JAVA_HOME").map_or("javac".into(), |home| std::path::Path::new(&home).join("bin/javac"));
    let home = Project::empty();
    std::os::unix::fs::symlink(which::which(javac).unwrap(), home.path("javac")).unwrap();
    let run = || {
        let mut command = project.command(UNLOMBOK, &["verify", "--lombok-version", version]);
        command.env_remove("JAVA_HOME").env_remove("GRADLE_USER_HOME");
        Run::of(command.env("HOME", home.root()).env("PATH", home.root()))
    };
    assert!(run().exits(2).stderr.contains("pass its jar with --lombok"));

    let cached = format!(".gradle/caches/modules-2/files-2.1/org.projectlombok/lombok/{0}/1f/lombok-{0}.jar", version);
    home.write(cached, std::fs::read(jdk::lomboks()[0].jar()).unwrap());
    run().exits(0);
}

#[cfg(unix)]
#[test]
fn a_shim_for_javac_leads_to_its_jdk() {
    let project = Project::new([("src/shop/Order.java", ORDER)]);
    let javac = env::var_os("JAVA_HOME").map_or("javac".into(), |home| std::path::Path::new(&home).join("bin/javac"));
    // No `java` lies beside it.
    let script = format!("exec '{}' \"$@\"", which::which(javac).unwrap().display());
    let (shim, jar) = (crate::support::shim::Shim::new("javac", &script), jdk::lomboks()[0].jar());
    Run::of(shim.command(&project, &["verify", "--lombok", jar.to_str().unwrap()]).env_remove("JAVA_HOME")).exits(0);
    assert!(!shim.take_runs().is_empty());
}

#[test]
fn all_source_roots_are_compiled_in_one_jvm() {
    let project = two_modules();
    let jar = jdk::lomboks()[0].jar();
    let mut command = project.command(UNLOMBOK, &["verify", "--lombok", jar.to_str().unwrap()]);
    Run::of(command.env("JAVA_TOOL_OPTIONS", "-Xlog:gc:file=jvm-%p.log")).exits(0);
    assert_eq!(project.files().keys().filter(|name| name.starts_with("jvm-")).count(), 1);
}

#[test]
fn a_module_is_compiled_against_the_sibling_that_it_depends_on() {
    let project = two_modules();
    project.write("pom.xml", aggregator(&["cart", "another", "shop"]));
    project.write("another/pom.xml", module("another", ""));
    project.write("another/src/main/java/shop/Order.java", "package shop; @lombok.Data public class Order {}");
    assert_eq!(verify(&project, &["cart/src/main", "another"]).exits(0).text(), "2 classes, 8 methods: identical\n");
}

#[test]
fn a_lombok_that_is_too_old_for_the_jdk_is_named() {
    let jar = crate::support::tools::Lombok { version: "1.18.16" }.jar();
    let run = two_modules().unlombok(&["verify", "--lombok", jar.to_str().unwrap()]);
    let run = run
        .exits(2)
        .says(&[&format!("Lombok 1.18.16 can't run on JDK {}", jdk::version()), "cart/src/main/java needs"]);
    assert!(!run.stderr.contains("--classpath"), "{run}");
}

#[test]
fn options_for_javac_reach_the_compiler_and_its_jvm() {
    let project = Project::new([("shop/Order.java", ORDER)]);
    verify(&project, &["--javac-option=-J-Xmx256m", "--javac-option=-g"]).exits(0);
    verify(&project, &["--javac-option=-no-such"]).exits(2).says(&["invalid flag: -no-such"]);
}

mod slow {
    use super::*;

    #[test]
    fn maven_supplies_class_paths_and_lombok_without_touching_the_tree() {
        let project = two_modules();
        let files = project.files();
        let run = project.unlombok(&["verify", "--classpath", "auto", "cart"]).exits(0);
        assert_eq!(run.text(), "2 classes, 5 methods: identical\n");
        assert_eq!(project.files(), files);
    }
}
