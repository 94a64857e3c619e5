//! A build hides its Lombok version or its Java release in each way that `docs/builds.md` lists. The result has to
//! be the same program or an error, and with `--classpath auto` the same program.

use std::{env, fs};

use fastrand::Rng;

use crate::support::jdk::{self, Javac};
use crate::support::maven::pom;
use crate::support::project::{Files, Project};
use crate::support::samples::seeds;
use crate::support::tools::{LOMBOKS, Lombok};

/// What becomes of each depends on the version, on the release, or on neither.
const SOURCES: [(&str, &str); 4] = [
    ("Plain", "@lombok.Getter class Plain { int size; }"),
    ("Sealed", "@lombok.Getter @lombok.experimental.Accessors(makeFinal = true) class Sealed { int size; }"),
    ("Trimmed", "class Trimmed { int run(String text) { lombok.val it = text.trim(); return it.length(); } }"),
    ("Joined", "class Joined { String run() { lombok.val it = new Object() { int size; }; return it.toString(); } }"),
];
const PARENT_GROUP: &str = "example.unlombok";

#[derive(Clone, Copy, Debug, PartialEq)]
enum Way {
    AbsentParent,
    AbsentBom,
    Range,
    Computed,
    PluginClass,
    Condition,
    Unparsed,
    TooLarge,
}

const IN_MAVEN: [Way; 6] =
    [Way::AbsentParent, Way::AbsentBom, Way::Range, Way::Computed, Way::Condition, Way::TooLarge];
const IN_GRADLE: [Way; 6] = [Way::Range, Way::Computed, Way::PluginClass, Way::Condition, Way::Unparsed, Way::TooLarge];

struct Case {
    way: Way,
    lombok: Lombok,
    release: u32,
    hides_version: bool,
    project: Project,
}

impl Case {
    fn draw(ways: &[Way], seed: u64) -> Case {
        let (mut rng, way) = (Rng::with_seed(seed), ways[seed as usize % ways.len()]);
        let usable = Vec::from_iter(LOMBOKS.into_iter().filter(|lombok| lombok.runs_on(jdk::version())));
        let hides_version = match way {
            Way::AbsentBom | Way::Range => true,
            Way::PluginClass => false,
            _ => rng.bool(),
        };
        let (lombok, release) = (rng.choice(usable).unwrap(), rng.choice([8, 11, 17]).unwrap());
        let project = Project::new(SOURCES.map(|(name, text)| (format!("src/main/java/{name}.java"), text)));
        Case { way, lombok, release, hides_version, project }
    }

    /// Gives the hidden value and a wrong one, and then what the build writes out for the version and for the release.
    fn values(&self, reference: &str) -> [String; 4] {
        let (version, release) = (self.lombok.version.to_owned(), self.release.to_string());
        match self.hides_version {
            true => [version, "1.18.22".into(), reference.into(), release],
            false => [release, "10".into(), version, reference.into()],
        }
    }

    fn range(&self) -> String {
        format!("[{0},{0}]", self.lombok.version)
    }

    fn unique_name(&self) -> String {
        self.project.root().file_name().unwrap().to_str().unwrap().to_lowercase()
    }

    fn write_maven(&self) {
        let [hidden, wrong, mut version, release] = self.values("${hidden}");
        let property = |value: &str| format!("<properties><hidden>{value}</hidden></properties>");
        let published = format!(
            "<groupId>{PARENT_GROUP}</groupId><artifactId>{}</artifactId><version>1</version>",
            self.unique_name()
        );
        let publish = |body: &str| {
            let text = format!(
                "<project><modelVersion>4.0.0</modelVersion>{published}<packaging>pom</packaging>{body}</project>"
            );
            let folder = format!("repository/{}/{}/1", PARENT_GROUP.replace('.', "/"), self.unique_name());
            self.project.write(format!("{folder}/{}-1.pom", self.unique_name()), text);
            format!(
                "<repositories><repository><id>own</id><url>file://{}</url></repository></repositories>",
                self.project.path("repository").display()
            )
        };
        let lombok = |version: &str| {
            format!(
                "<dependency><groupId>org.projectlombok</groupId><artifactId>lombok</artifactId>{version}</dependency>"
            )
        };
        let managed =
            |entry: &str| format!("<dependencyManagement><dependencies>{entry}</dependencies></dependencyManagement>");
        let hiding = match self.way {
            Way::AbsentParent => publish(&property(&hidden)) + &format!("<parent>{published}<relativePath/></parent>"),
            Way::AbsentBom => {
                version.clear();
                let import = format!("<dependency>{published}<type>pom</type><scope>import</scope></dependency>");
                publish(&managed(&lombok(&format!("<version>{hidden}</version>")))) + &managed(&import)
            }
            Way::Range => property(&self.range()),
            Way::Computed => property("${env.HIDDEN}"),
            Way::Condition => {
                let activation = "<activation><property><name>java.vendor</name></property></activation>";
                format!("{}<profiles><profile>{activation}{}</profile></profiles>", property(&wrong), property(&hidden))
            }
            _ => property(&hidden) + &format!("<!--{}-->", " ".repeat(5 << 20)),
        };
        let version = if version.is_empty() { version } else { format!("<version>{version}</version>") };
        let body = format!(
            "{hiding}<dependencies>{}</dependencies><build><plugins><plugin><artifactId>maven-compiler-plugin</artifactId>\
             <version>3.13.0</version><configuration><release>{release}</release><proc>full</proc></configuration></plugin></plugins></build>",
            lombok(&version)
        );
        self.project.write("pom.xml", pom("shop", &body));
    }

    fn write_gradle(&self) {
        let [hidden, wrong, version, release] = self.values("${hidden}");
        let mut level = format!("compileJava.options.release = \"{release}\" as int");
        let hiding = match self.way {
            Way::Range => format!("def hidden = '{}'", self.range()),
            Way::Computed => format!("def hidden = '{}'.reverse()", String::from_iter(hidden.chars().rev())),
            Way::PluginClass => {
                let class = format!(
                    "public class Level implements org.gradle.api.Plugin<org.gradle.api.Project> {{ public void apply(org.gradle.api.Project project) {{ \
                     project.getTasks().withType(org.gradle.api.tasks.compile.JavaCompile.class, it -> it.getOptions().getRelease().set({hidden})); }} }}"
                );
                self.project.write("buildSrc/src/main/java/Level.java", class);
                level = format!("java.toolchain.languageVersion = JavaLanguageVersion.of({})", jdk::version());
                "apply plugin: Level".to_owned()
            }
            Way::Condition => {
                format!("ext.hidden = '{wrong}'\nif (System.getenv('HIDDEN')) {{\n    ext.hidden = '{hidden}'\n}}")
            }
            Way::Unparsed => format!("def hidden = '{hidden}'\n{}{}", "if (true) {\n".repeat(60), "}\n".repeat(60)),
            _ => format!("def hidden = '{hidden}'\n/*{}*/", " ".repeat(5 << 20)),
        };
        let lombok = format!("\"org.projectlombok:lombok:{version}\"");
        let script = format!(
            "plugins {{ id 'java' }}\nrepositories {{ mavenCentral() }}\n{hiding}\n{level}\n\
             dependencies {{\n    compileOnly {lombok}\n    annotationProcessor {lombok}\n}}\n"
        );
        self.project.write("build.gradle", script);
        self.project.write("settings.gradle", "");
    }

    fn sources(&self) -> Files {
        self.project.files().into_iter().filter(|(name, _)| name.starts_with("src/")).collect()
    }

    fn check(&self) {
        let original = self.sources();
        let before = Javac::new(self.release, Some(self.lombok)).compile(&original).unwrap();
        for flags in [&[][..], &["--classpath", "auto"]] {
            original.iter().for_each(|(name, text)| self.project.write(name, text));
            let mut command = self.project.command(crate::support::project::UNLOMBOK, &[&["apply"], flags].concat());
            let run = crate::support::project::Run::of(command.env("HIDDEN", &self.values("")[0]));
            let result = self.sources();
            let story = format!("{:?}, Lombok {}, Java {}: {run}", self.way, self.lombok.version, self.release);
            let is_left = result.iter().any(|(name, text)| original[name] == *text);
            assert!(run.code == Some(i32::from(is_left)), "{story}");
            // Each way has to hide something, or the test shows nothing.
            assert_eq!(run.stderr.contains("error[unknown]"), flags.is_empty(), "{story}");
            let after = Javac::new(self.release, is_left.then_some(self.lombok)).compile(&result);
            let after = after.unwrap_or_else(|errors| panic!("{errors}\n{story}"));
            let [before, after] = [&before, &after].map(|classes| classes.root().to_str().unwrap());
            let verdict = self.project.unlombok(&["verify", "--before", before, "--after", after]);
            assert!(verdict.code == Some(0), "{verdict}\n{story}");
        }
    }
}

impl Drop for Case {
    /// Maven has fetched the parent or the BOM into the user's repository.
    fn drop(&mut self) {
        let repository = env::home_dir().unwrap().join(".m2/repository").join(PARENT_GROUP.replace('.', "/"));
        let _ = fs::remove_dir_all(repository.join(self.unique_name()));
    }
}

mod slow {
    use super::*;

    #[test]
    fn maven_hides_nothing_that_changes_the_program() {
        for case in seeds(12).map(|seed| Case::draw(&IN_MAVEN, seed)) {
            case.write_maven();
            case.check();
        }
    }
}

mod gradle {
    use super::*;

    #[test]
    #[ignore = "needs Gradle; `make test-gradle` runs it"]
    fn gradle_hides_nothing_that_changes_the_program() {
        for case in seeds(6).map(|seed| Case::draw(&IN_GRADLE, seed)) {
            case.write_gradle();
            case.check();
        }
    }
}
