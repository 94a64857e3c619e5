//! Writes projects of data classes and services. The same size always gives the same files.

use std::fs;
use std::path::{Path, PathBuf};

use fastrand::Rng;

const FILES_PER_MODULE: usize = 500;
const FILES_PER_BUILT_MODULE: usize = 40;
const FILES_PER_PACKAGE: usize = 20;

const NOUNS: &[&str] = &[
    "account",
    "address",
    "amount",
    "batch",
    "carrier",
    "channel",
    "coupon",
    "customer",
    "invoice",
    "ledger",
    "order",
    "parcel",
    "payment",
    "price",
    "refund",
    "region",
    "route",
    "session",
    "stock",
    "supplier",
    "ticket",
    "warehouse",
];
const TYPES: &[&str] = &[
    "String",
    "String",
    "String",
    "String",
    "int",
    "long",
    "boolean",
    "double",
    "Integer",
    "BigDecimal",
    "Instant",
    "List<String>",
    "Map<String, Integer>",
    "byte[]",
];
const DATA_ANNOTATIONS: &[&[&str]] = &[
    &["Data"],
    &["Data"],
    &["Data", "NoArgsConstructor", "AllArgsConstructor"],
    &["Data", "Builder", "NoArgsConstructor", "AllArgsConstructor"],
    &["Getter", "Setter", "ToString"],
    &["Value", "Builder"],
];
const JDK_IMPORTS: &str = "import java.math.BigDecimal;\nimport java.time.Instant;\nimport java.util.*;\n";

pub fn write(root: &Path, files: usize) {
    write_modules(root, files, FILES_PER_MODULE, "");
}

/// Real Maven builds this one. Each module depends on the one before it, has tests, and has a file that needs types.
pub fn write_buildable(root: &Path, modules: usize) {
    let compiler = "<build><plugins><plugin><artifactId>maven-compiler-plugin</artifactId><version>3.13.0</version>\
                    </plugin></plugins></build>";
    write_modules(root, modules * FILES_PER_BUILT_MODULE, FILES_PER_BUILT_MODULE, compiler);
    for number in 0..modules {
        let (folder, name) = (root.join(format!("module{number}")), format!("Front{number}"));
        let target = number.checked_sub(1).map_or("Runnable".to_owned(), |before| format!("Front{before}"));
        let front = format!(
            "package shop;\n\npublic class {name} {{\n    @lombok.experimental.Delegate {target} target;\n}}\n"
        );
        create(&folder.join(format!("src/main/java/shop/{name}.java")), &front);
        let test = format!("package shop;\n\n@lombok.Data\nclass {name}Test {{\n    private {name} front;\n}}\n");
        create(&folder.join(format!("src/test/java/shop/{name}Test.java")), &test);
    }
}

/// The POMs are as long as those of real projects. Each module has ten libraries, and needs the first five modules.
/// Gives the folder of the last one.
pub fn write_large_reactor(root: &Path, modules: usize) -> PathBuf {
    write_modules(root, modules * FILES_PER_PACKAGE, FILES_PER_PACKAGE, "");
    let dependency = |group: &str, artifact: String| {
        format!(
            "        <dependency>\n            <groupId>{group}</groupId>\n            <artifactId>{artifact}</artifactId>\n            \
             <version>1</version>\n        </dependency>\n"
        )
    };
    let licence =
        "  ~ This line stands for one of the licence that many projects put on top of each file.\n".repeat(14);
    for number in 0..modules {
        let siblings = (0..number.min(5)).map(|other| dependency("shop", format!("module{other}")));
        let libraries = (0..10).map(|library| dependency("org.library", format!("library{library}")));
        let dependencies = String::from_iter(siblings.chain(libraries));
        let pom = format!(
            "<!--\n{licence}-->\n<project>\n    <modelVersion>4.0.0</modelVersion>\n    <parent>\n        \
             <groupId>shop</groupId>\n        <artifactId>shop</artifactId>\n        <version>1</version>\n    </parent>\n    \
             <artifactId>module{number}</artifactId>\n    <dependencies>\n{dependencies}    </dependencies>\n</project>\n"
        );
        create(&root.join(format!("module{number}/pom.xml")), &pom);
    }
    format!("module{}", modules - 1).into()
}

/// Each project has one file, a block in the root script, an entry in the catalog, and a dependency on another.
pub fn write_gradle(root: &Path, projects: usize) {
    let lines = |line: fn(usize) -> String| (0..projects).map(line).collect::<String>();
    create(&root.join("settings.gradle"), &lines(|n| format!("include 'project{n}'\n")));
    let libraries = lines(|n| format!("library{n} = 'org.shop:library{n}:1'\n"));
    let catalog = format!("[libraries]\nlombok = 'org.projectlombok:lombok:1.18.48'\n{libraries}");
    create(&root.join("gradle/libs.versions.toml"), &catalog);
    let shared = "subprojects {\n    apply plugin: 'java'\n    sourceCompatibility = 17\n    \
                  dependencies {\n        annotationProcessor libs.lombok\n    }\n}\n";
    let blocks = lines(|n| format!("project(':project{n}') {{\n    version = '{n}'\n}}\n"));
    create(&root.join("build.gradle"), &(shared.to_owned() + &blocks));
    let mut random = Rng::with_seed(1);
    for number in 0..projects {
        let folder = root.join(format!("project{number}"));
        let script = format!("dependencies {{\n    api project(':project{}'), libs.library{number}\n}}\n", number / 2);
        create(&folder.join("build.gradle"), &script);
        create(&folder.join("src/main/java/Item.java"), &data_class(&mut random, "Item", &["Data"], 4));
    }
}

#[derive(Clone, Copy, Debug)]
pub enum BuildTool {
    Maven,
    Gradle,
}

/// Each module depends on the one before it. Its Lombok class extends a class of that module, and names one of the first.
pub fn write_chain(root: &Path, modules: usize, tool: BuildTool) {
    match tool {
        BuildTool::Maven => write_poms(root, modules, ""),
        BuildTool::Gradle => {
            create(
                &root.join("settings.gradle"),
                &String::from_iter((0..modules).map(|n| format!("include 'module{n}'\n"))),
            );
            let shared = "subprojects {\n    apply plugin: 'java-library'\n    sourceCompatibility = 17\n    dependencies {\n        \
                          annotationProcessor 'org.projectlombok:lombok:1.18.48'\n    }\n}\n";
            create(&root.join("build.gradle"), shared);
            for number in 1..modules {
                let script = format!("dependencies {{\n    api project(':module{}')\n}}\n", number - 1);
                create(&root.join(format!("module{number}/build.gradle")), &script);
            }
        }
    }
    for number in 0..modules {
        let before = number.saturating_sub(1);
        let text = format!(
            "package shop.part{number};\n\nimport java.util.*;\nimport lombok.*;\nimport shop.part0.*;\n\n@Data\n\
             public class Row{number} extends shop.part{before}.Base{before} {{\n    private List<Row0> cells;\n}}\n"
        );
        let package = root.join(format!("module{number}/src/main/java/shop/part{number}"));
        create(&package.join(format!("Row{number}.java")), &text);
        let base = format!("package shop.part{number};\n\npublic class Base{number} {{\n}}\n");
        create(&package.join(format!("Base{number}.java")), &base);
    }
}

fn write_poms(root: &Path, count: usize, build: &str) {
    let modules: String = (0..count).map(|n| format!("<module>module{n}</module>")).collect();
    let lombok = "<groupId>org.projectlombok</groupId><artifactId>lombok</artifactId><version>1.18.48</version>";
    let coordinates =
        |name: &str| format!("<groupId>shop</groupId><artifactId>{name}</artifactId><version>1</version>");
    let (model, parent) = ("<modelVersion>4.0.0</modelVersion>", coordinates("shop"));
    let pom = format!(
        "<project>{model}{parent}<packaging>pom</packaging><modules>{modules}</modules>\
         <properties><maven.compiler.release>17</maven.compiler.release></properties>\
         <dependencies><dependency>{lombok}</dependency></dependencies>{build}</project>\n"
    );
    create(&root.join("pom.xml"), &pom);
    create(&root.join("lombok.config"), "config.stopBubbling = true\nlombok.log.fieldName = log\n");
    for index in 0..count {
        let module = format!("module{index}");
        let before = index.checked_sub(1).map(|before| coordinates(&format!("module{before}")));
        let needs = before.map(|it| format!("<dependencies><dependency>{it}</dependency></dependencies>"));
        let (name, needs) = (format!("<artifactId>{module}</artifactId>"), needs.unwrap_or_default());
        let pom = format!("<project>{model}<parent>{parent}</parent>{name}{needs}</project>\n");
        create(&root.join(&module).join("pom.xml"), &pom);
    }
}

fn write_modules(root: &Path, files: usize, files_per_module: usize, build: &str) {
    let mut random = Rng::with_seed(1);
    write_poms(root, files.div_ceil(files_per_module), build);
    for number in 0..files {
        let index = number / files_per_module;
        let module = format!("module{index}");
        let package = format!("part{}", number / FILES_PER_PACKAGE);
        let name = format!("{}{number}", capitalized(noun(&mut random)));
        let body = match random.u8(0..10) {
            0..5 => {
                let (annotations, fields) = (*random.choice(DATA_ANNOTATIONS).unwrap(), random.usize(2..16));
                data_class(&mut random, &name, annotations, fields)
            }
            kind => service(&mut random, &name, kind < 7),
        };
        let path = root.join(format!("{module}/src/main/java/shop/{package}/{name}.java"));
        create(&path, &format!("package shop.{package};\n\n{body}"));
    }
}

pub fn write_wide_class(path: &Path, fields: usize) {
    create(path, &data_class(&mut Rng::with_seed(1), "Wide", &["Data", "Builder"], fields));
}

fn data_class(random: &mut Rng, name: &str, annotations: &[&str], fields: usize) -> String {
    let imports: String = annotations.iter().map(|name| format!("import lombok.{name};\n")).collect();
    let annotations: String = annotations.iter().map(|name| format!("@{name}\n")).collect();
    let mut text = format!("{JDK_IMPORTS}{imports}\n{}{annotations}public class {name} {{\n", javadoc(random, ""));
    for number in 0..fields {
        let comment = if random.bool() { javadoc(random, "    ") } else { String::new() };
        text += &format!("{comment}    private {} {}{number};\n\n", random.choice(TYPES).unwrap(), noun(random));
    }
    (0..random.usize(0..2)).for_each(|number| text += &method(random, number));
    text + "}\n"
}

fn service(random: &mut Rng, name: &str, uses_lombok: bool) -> String {
    let lombok =
        "import lombok.RequiredArgsConstructor;\nimport lombok.extern.java.Log;\n\n@Log\n@RequiredArgsConstructor";
    let mut text = format!("{JDK_IMPORTS}{}\npublic class {name} {{\n", if uses_lombok { lombok } else { "" });
    text += &format!("    private {}Map<String, BigDecimal> prices;\n\n", if uses_lombok { "final " } else { "" });
    (0..random.usize(2..10)).for_each(|number| text += &method(random, number));
    text + "}\n"
}

fn method(random: &mut Rng, number: usize) -> String {
    let (doc, name, limit) = (javadoc(random, "    "), noun(random), random.u16(..));
    format!(
        r#"{doc}    public List<String> {name}Report{number}(Map<String, Integer> counts, Instant since) {{
        List<String> lines = new ArrayList<>();
        for (Map.Entry<String, Integer> entry : counts.entrySet()) {{
            // Small amounts are not worth a line.
            if (entry.getValue() > {limit} && since.isBefore(Instant.now())) {{
                lines.add(String.format("{name} %s: %d", entry.getKey(), entry.getValue()));
            }}
        }}
        lines.removeIf(line -> line.isEmpty() || line.startsWith("{{"));
        return lines;
    }}

"#
    )
}

fn javadoc(random: &mut Rng, indent: &str) -> String {
    let (part, whole) = (noun(random), noun(random));
    format!("{indent}/**\n{indent} * The {part} of the {whole}, as it was last agreed.\n{indent} */\n")
}

fn noun(random: &mut Rng) -> &'static str {
    random.choice(NOUNS).unwrap()
}

fn capitalized(word: &str) -> String {
    word[..1].to_uppercase() + &word[1..]
}

fn create(path: &Path, text: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}
