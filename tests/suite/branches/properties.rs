//! For random edits on a branch, `merge` and `rebase` give what merging first and migrating afterwards gives.

use fastrand::Rng;

use crate::support::batch::check_each;
use crate::support::project::{Files, Project};
use crate::support::samples::seeds;
use crate::support::team::{assert_same, diverged, in_sequence};

const ANNOTATIONS: [&str; 7] = [
    "@Data",
    "@Value\n@With",
    "@Getter\n@Setter\n@ToString",
    "@Data\n@Builder\n@AllArgsConstructor",
    "@Getter\n@RequiredArgsConstructor\n@EqualsAndHashCode",
    "@lombok.extern.java.Log\n@Getter",
    "@Value\n@Builder(toBuilder = true)",
];
const TYPES: [&str; 7] = ["int", "long", "boolean", "double", "String", "@NonNull String", "int[]"];

#[derive(Clone)]
struct Class {
    name: String,
    annotations: &'static str,
    fields: Vec<String>,
    result: u32,
}

impl Class {
    fn random(random: &mut Rng) -> Class {
        let fields = (0..random.usize(1..5)).map(|_| field(random)).collect();
        Class {
            name: format!("C{}", random.u32(..)),
            annotations: random.choice(ANNOTATIONS).unwrap(),
            fields,
            result: 0,
        }
    }

    fn file(&self) -> (String, Vec<u8>) {
        let Class { name, annotations, fields, result } = self;
        let method = format!("    int result() {{\n        return {result};\n    }}\n");
        let text = format!("import lombok.*;\n\n{annotations}\nclass {name} {{\n{}\n{method}}}\n", fields.concat());
        (format!("{name}.java"), text.into())
    }
}

fn field(random: &mut Rng) -> String {
    format!("    private {} field{};\n", random.choice(TYPES).unwrap(), random.u32(..))
}

fn edit(classes: &mut Vec<Class>, random: &mut Rng) {
    let (index, count) = (random.usize(..classes.len()), classes.len());
    let class = &mut classes[index];
    let place = random.usize(..class.fields.len());
    match random.u8(..8) {
        0 if class.fields.len() > 1 => drop(class.fields.remove(place)),
        1 => class.fields[place] = field(random),
        2 => class.annotations = random.choice(ANNOTATIONS).unwrap(),
        3 => class.result += 1,
        4 => class.name += "x",
        5 if count > 1 => drop(classes.remove(index)),
        6 => classes.push(Class::random(random)),
        _ => class.fields.insert(place, field(random)),
    }
}

fn replace_sources(project: &Project, files: &Files) {
    for name in project.files().keys().filter(|name| name.ends_with(".java")) {
        std::fs::remove_file(project.path(name)).unwrap();
    }
    files.iter().for_each(|(name, content)| project.write(name, content));
}

#[test]
fn carrying_a_branch_gives_what_migrating_last_gives() {
    check_each(&Vec::from_iter(seeds(20)), |&seed| {
        let random = &mut Rng::with_seed(seed);
        let mut classes = Vec::from_iter((0..3).map(|_| Class::random(random)));
        let mut base: Files = classes.iter().map(Class::file).collect();
        base.insert("lombok.config".into(), random.choice(["", "lombok.accessors.chain = true"]).unwrap().into());
        let settings = format!("release = 17\nstyle = '{}'", random.choice(["exact", "clean", "idiomatic"]).unwrap());
        let migrate = |project: &Project| {
            project.write("unlombok.toml", &settings);
            project.unlombok(&["apply", "--remove-dependency"]).exits(0);
        };
        let commits = [(); 3].map(|()| {
            (0..random.usize(1..4)).for_each(|_| edit(&mut classes, random));
            let files: Files = classes.iter().map(Class::file).collect();
            move |project: &Project| replace_sources(project, &files)
        });
        let expected = in_sequence(&base, &[&commits[2], &migrate]);
        for command in ["merge", "rebase"] {
            let project = diverged(&base, &[&migrate], &[&commits[0], &commits[1], &commits[2]]);
            project.unlombok(&[command, "main"]).exits(0);
            assert_same(&project.files(), &expected);
        }
    });
}
