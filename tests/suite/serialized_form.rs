//! Objects that the original wrote must load in the result, in any style and after any partial run. `verify` compares
//! the IDs and names that this takes.

use crate::support::batch::check_each;
use crate::support::differential::{Setup, compare_restyled, verify};
use crate::support::fixture::Fixture;
use crate::support::generator::Sample;
use crate::support::jdk;
use crate::support::project::Project;

/// Gives the files after `apply` with these flags. What can't be parted from the rest may stay.
fn apply(sample: &Sample, flags: &[&str]) -> Project {
    let project = Project::new(sample.files());
    let run = sample.setup.with_flags(flags).unlombok(&project, "apply");
    let is_held =
        run.code == Some(1) && run.stderr.matches("error[").count() == run.stderr.matches("[inseparable]").count();
    assert!(run.code == Some(0) || is_held, "{run}\n{}", sample.describe());
    project
}

#[test]
fn generated_nests_keep_their_serialized_form() {
    check_each(&Sample::serializable_series(40, jdk::lomboks()), |sample| {
        let compiled =
            |result: Result<Project, String>| result.unwrap_or_else(|errors| panic!("{errors}\n{}", sample.describe()));
        let before = compiled(sample.setup.with_lombok().compile(&sample.files()));
        let features = ["Getter", "Builder", "SuperBuilder", "SneakyThrows", "NoArgsConstructor"];
        let mut random = fastrand::Rng::with_seed(sample.seed);
        let partial = [["--only", "--keep"][random.usize(..2)], features[random.usize(..features.len())]];
        for (flags, javac) in [
            (&[][..], sample.setup.without_lombok()),
            (&partial, sample.setup.with_lombok()),
            (&["--style", "idiomatic"], sample.setup.without_lombok()),
            (&["--style", "clean"], sample.setup.without_lombok()),
        ] {
            let result = apply(sample, flags);
            let style = if flags.contains(&"--style") { flags } else { &[] };
            let comparison = compare_restyled(&before, &compiled(javac.compile(&result.files())), style);
            let holds = comparison.code == Some(0);
            assert!(holds, "{flags:?}: {comparison}\n{}\n{}", sample.describe(), result.text(sample.path));
        }
    });
}

const WRITES: &str = r#"import java.io.*;
public class Main {
    public static void main(String[] args) throws Exception {
        Object[] objects = {new Job(), Customer.builder().name("Ada").build(), Settings.builder().build().values,
            new Sorter().getByLength(), Sorter.byRank(), new Supplies(null).getActualValue().get(), new Commands.Counter()};
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) { out.writeObject(objects); }
        System.out.print(java.util.Base64.getEncoder().encodeToString(bytes.toByteArray()));
    }
}"#;

const READS: &str = r#"import java.io.*;
public class Main {
    public static void main(String[] args) throws Exception {
        InputStream bytes = new ByteArrayInputStream(java.util.Base64.getDecoder().decode("STREAM"));
        Object[] objects = (Object[]) new ObjectInputStream(bytes).readObject();
        System.out.print(((Customer) objects[1]).greeting() + " " + objects[2] + " " + ((Source) objects[5]).get());
    }
}"#;

#[test]
fn the_result_reads_what_the_original_wrote() {
    for (release, style) in [(8, "exact"), (17, "exact"), (8, "clean"), (17, "clean")] {
        let setup = Setup::new(jdk::lomboks()[0], release).with_flags(&["--style", style]);
        let mut files = Fixture::read("serialized-form".to_owned()).files;
        files.insert("Main.java".to_owned(), WRITES.into());
        let stream = jdk::run_main(&setup.with_lombok().compile(&files).unwrap()).unwrap();
        files.insert("Main.java".to_owned(), READS.replace("STREAM", &stream).into());
        let result = setup.without_lombok().compile(&setup.expand(&files)).unwrap();
        assert_eq!(jdk::run_main(&result).unwrap(), "Dear Ada {mode=quick} lazy");
    }
}

#[test]
fn a_selection_that_would_renumber_classes_is_held_back() {
    let source = Fixture::read("serialized-form".to_owned()).files.remove("Settings.java").unwrap();
    let project = Project::new([("Settings.java", &source)]);
    let reason = "`@Getter` stays together with what is kept here (Builder): expanding it alone would reorder members";
    project.unlombok(&["apply", "--only", "Getter"]).exits(1).says(&[reason]);
    assert_eq!(project.text("Settings.java").as_bytes(), source);
    project.unlombok(&["apply", "--only", "Builder"]).exits(0);
    project.unlombok(&["apply", "--only", "Getter"]).exits(0);
}

#[test]
fn a_supertype_in_another_file_decides() {
    let heir = "class Heir extends Base {\n    class Inner {\n        @lombok.SneakyThrows\n        void f() {\n            \
                wait();\n        }\n    }\n}\n";
    for (base, is_serializable) in [("class Base {}", false), ("class Base extends Error {}", true)] {
        let project = Project::new([("Heir.java", heir), ("Base.java", base)]);
        let diff = project.unlombok(&["diff", "--release", "8", "Heir.java"]).exits(0).text();
        assert_eq!(diff.contains("SneakyThrower"), is_serializable, "{diff}");
        // `Base` is not compared, so verify has to find it on the class path.
        verify(&project, &["--release", "8", "Heir.java"]).exits(0);
    }
}
