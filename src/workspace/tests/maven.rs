use super::*;

#[test]
fn a_child_overrides_the_nested_properties_of_its_parent() {
    let root = managed("org.projectlombok:lombok:${lombok}", "")
        + &properties(&[("lombok", "1.18.${patch}"), ("patch", "20"), ("maven.compiler.source", "1.8")]);
    let app = parent("org.shop:root:1") + &properties(&[("patch", "30")]) + &dependency("org.projectlombok:lombok", "");
    assert_eq!(read(&[("pom.xml", &pom("root", &root)), ("app/pom.xml", &pom("app", &app))]), both("1.18.30", 8));
}

#[test]
fn a_pom_at_the_relative_path_is_no_parent_unless_its_coordinates_match() {
    let root = pom("root", &dependency("org.projectlombok:lombok:1.18.30", ""));
    for other in ["org.shop:other:1", "org.shop:root:2"] {
        assert_eq!(read(&[("pom.xml", &root), ("app/pom.xml", &pom("app", &parent(other)))]), (None, None));
    }
}

#[test]
fn parents_and_boms_are_found_among_the_modules() {
    let base =
        managed("${project.groupId}:bom:${project.version}", IMPORT) + &properties(&[("maven.compiler.release", "11")]);
    let files = [
        ("pom.xml", &*pom("root", "<modules><module>base</module><module>bom</module><module>app</module></modules>")),
        ("base/pom.xml", &pom("base", &base)),
        ("bom/pom.xml", &pom("bom", &managed("org.projectlombok:lombok:1.18.26", ""))),
        ("app/pom.xml", &pom("app", &parent("org.shop:base:1"))),
    ];
    assert_eq!(read(&files), both("1.18.26", 11));
}

#[test]
fn the_compiler_plugin_wins_over_dependency_and_properties() {
    let body = format!(
        "{}{}<build><plugins><plugin><artifactId>maven-compiler-plugin</artifactId><configuration><release>21</release>\
         <annotationProcessorPaths><path>{}</path></annotationProcessorPaths></configuration></plugin></plugins></build>",
        properties(&[("maven.compiler.release", "17")]),
        dependency("org.projectlombok:lombok:1.18.20", ""),
        coordinates("org.projectlombok:lombok:1.18.34"),
    );
    let saved = format!("\u{feff}<!DOCTYPE project>\r\n{}", pom("caf&eacute;", &body));
    assert_eq!(read(&[("pom.xml", &saved)]), both("1.18.34", 21));
}

#[test]
fn spring_boot_brings_a_version_that_only_its_children_can_override() {
    let boot = |version| parent(&format!("org.springframework.boot:spring-boot-starter-parent:{version}"));
    let overriding = properties(&[("lombok.version", "1.18.42"), ("java.version", "21")]);
    let bom = managed("org.springframework.boot:spring-boot-dependencies:3.3.5", IMPORT);
    for (body, expected) in [
        (boot("2.3.5.RELEASE"), both("1.18.16", 8)),
        (boot("3.2.5"), both("1.18.32", 17)),
        (boot("3.2.5") + &overriding, both("1.18.42", 21)),
        (boot("9.0.0") + &overriding.replace("lombok", "other"), (None, Some(21))),
        // Without Spring Boot as its parent, Maven ignores `java.version`.
        (bom + &overriding, both("1.18.34", 8)),
        (boot("3.5.6"), both("1.18.40", 17)),
        (boot("2.2.6.RELEASE"), both("1.18.12", 8)),
        (boot("1.5.22.RELEASE"), both("1.16.22", 6)),
    ] {
        assert_eq!(read(&[("pom.xml", &pom("app", &body))]), expected, "{body}");
    }
}

#[test]
fn a_pom_that_cannot_be_understood_names_no_version() {
    let lombok = |version| dependency(&format!("org.projectlombok:lombok:{version}"), "");
    let entities: String = (1..30).map(|n| format!("<!ENTITY e{n} \"&e{0};&e{0};&e{0};\">", n - 1)).collect();
    let own_parent = format!("<parent>{}<relativePath>.</relativePath></parent>", coordinates("org.shop:app:1"));
    for text in [
        pom("app", &(lombok("${a}") + &properties(&[("a", "${b}${b}"), ("b", "${a}${a}")]))),
        pom("app", &lombok("[1.18,)")),
        pom("app", &(own_parent + &lombok("1.18.30"))),
        pom("app", &("<a>".repeat(100_000) + &"</a>".repeat(100_000))),
        format!("<!DOCTYPE project [<!ENTITY e0 \"1\">{entities}]>{}", pom("app", &lombok("&e29;"))),
        "<project><dependencies>".to_owned(),
    ] {
        assert_eq!(read(&[("pom.xml", &text)]).0, None);
    }
}

#[test]
fn the_reactor_is_the_outermost_pom_that_lists_the_module() {
    let outer = pom("all", "<name>S&oslash;ren</name><modules><module>./shop/pom.xml</module></modules>");
    let inner = pom("shop", "<modules><module> app </module></modules>");
    let root = tree(&[
        ("pom.xml", &format!("<!DOCTYPE project>{outer}")),
        ("shop/pom.xml", &inner),
        ("shop/app/pom.xml", &pom("app", "")),
        ("shop/alone/pom.xml", &pom("alone", "")),
    ]);
    let reactor = |module| Workspace::default().maven.reactor(&root.path().join(module));
    assert_eq!(reactor("shop/app"), root.path());
    assert_eq!(reactor("shop/alone"), root.path().join("shop/alone"));
}

fn compiler(configuration: &str) -> String {
    format!(
        "<build><plugins><plugin><artifactId>maven-compiler-plugin</artifactId>{configuration}</plugin></plugins></build>"
    )
}

fn profile(id: &str, activation: &str, version: &str) -> String {
    format!("<profile><id>{id}</id><activation>{activation}</activation>{}</profile>", properties(&[("v", version)]))
}

fn with_profiles(profiles: &str) -> String {
    let lombok = dependency("org.projectlombok:lombok:${v}", "");
    pom("app", &format!("{lombok}{}<profiles>{profiles}</profiles>", properties(&[("v", "1.18.20")])))
}

#[test]
fn main_and_test_sources_have_their_own_release() {
    let execution = "<executions><execution><id>default-testCompile</id>\
                     <configuration><release>21</release></configuration></execution></executions>";
    for (body, main, test) in [
        (String::new(), 8, 8),
        (properties(&[("maven.compiler.release", "11"), ("maven.compiler.testRelease", "17")]), 11, 17),
        (properties(&[("maven.compiler.source", "11"), ("maven.compiler.testSource", "17")]), 11, 17),
        (properties(&[("maven.compiler.release", "11"), ("maven.compiler.testSource", "17")]), 11, 11),
        (compiler(&format!("<configuration><release>11</release></configuration>{execution}")), 11, 21),
        (
            compiler(
                "<configuration><source>17</source><compilerArgs><a>--release</a><a>9</a></compilerArgs></configuration>",
            ),
            9,
            9,
        ),
        (compiler("<configuration><compilerArgs><arg>--release=11</arg></compilerArgs></configuration>"), 11, 11),
    ] {
        let files = [("app/pom.xml", &*pom("app", &body))];
        assert_eq!(["main", "test"].map(|set| read_with(&files, set, &[]).1), [Some(main), Some(test)], "{body}");
    }
}

#[test]
fn the_compiler_plugin_wins_over_the_encoding_of_the_project() {
    let of_project = properties(&[("project.build.sourceEncoding", "${charset}"), ("charset", "MS936")]);
    let of_plugin = compiler("<configuration><encoding>ISO-8859-1</encoding></configuration>");
    let of = |body: &str| encoding(&[("app/pom.xml", &pom("app", body))], "test");
    assert_eq!(
        [of(""), of(&of_project), of(&(of_project.clone() + &of_plugin))],
        [None, Some("MS936".into()), Some("ISO-8859-1".into())]
    );
}

#[test]
fn profiles_are_activated_as_maven_does() {
    let by_default = profile("usual", "<activeByDefault>true</activeByDefault>", "1.18.22");
    let text = with_profiles(
        &[
            by_default,
            profile("ci", "", "1.18.24"),
            profile("flag", "<property><name>fast</name></property>", "1.18.26"),
            profile("value", "<property><name>mode</name><value>new</value></property>", "1.18.28"),
            profile("file", "<file><exists>${basedir}/marker</exists></file>", "1.18.30"),
            profile("never", "<jdk>1.4</jdk>", "1.18.32"),
        ]
        .concat(),
    );
    let settings = "<settings><activeProfiles><activeProfile>ci</activeProfile></activeProfiles></settings>";
    for (file, arguments, patch) in [
        (("unused", ""), &[][..], 22),
        (("unused", ""), &["-P!usual"], 20),
        (("unused", ""), &["-P", "other,ci"], 24),
        (("unused", ""), &["-Dfast"], 26),
        (("unused", ""), &["-Dmode=old"], 22),
        (("unused", ""), &["--define=mode=new"], 28),
        (("app/marker", ""), &[], 30),
        (("settings.xml", settings), &[], 24),
        ((".mvn/maven.config", "\u{feff}# -Dfast\r\n-Pci\r\n"), &[], 24),
        ((".mvn/maven.config", "-B -Dv=1.18.40"), &["-Pci"], 40),
    ] {
        let version = read_with(&[("app/pom.xml", &text), file], "main", arguments).0;
        assert_eq!(version, Some(format!("1.18.{patch}")), "{file:?} {arguments:?}");
    }
}

#[test]
fn a_profile_that_cannot_be_decided_opens_only_what_it_changes() {
    let text =
        with_profiles(&profile("other", "<property><name>java.vendor</name><value>IBM</value></property>", "1.18.30"));
    let set = source_set_with(&[("app/pom.xml", &text)], "main", &[]);
    assert_eq!((&set.lombok_version, &set.release), (&Setting::Open, &Setting::Known(8)));
}

#[test]
fn parents_and_boms_are_read_from_the_local_repository_and_are_no_build_files() {
    let base = pom("base", &(managed("org.shop:bom:1", IMPORT) + &properties(&[("maven.compiler.release", "11")])));
    let app = pom("app", &(parent("org.shop:base:1") + &dependency("org.projectlombok:lombok", "")));
    let files = [
        ("app/pom.xml", &*app),
        ("repository/org/shop/base/1/base-1.pom", &base),
        ("repository/org/shop/bom/1/bom-1.pom", &pom("bom", &managed("org.projectlombok:lombok:1.18.26", ""))),
    ];
    assert_eq!(read(&files), both("1.18.26", 11));
    assert_eq!(source_set_with(&files, "main", &[]).module.build_files.len(), 1);
    assert_eq!(source_set_with(&files[..1], "main", &[]).release, Setting::Open);
}

#[test]
fn a_source_set_sees_its_dependencies_by_their_scope_and_transitively() {
    let on = |dependencies: &[(&str, &str)]| {
        let each =
            dependencies.iter().map(|(gav, more)| format!("<dependency>{}{more}</dependency>", coordinates(gav)));
        format!("<dependencies>{}</dependencies>", each.collect::<String>())
    };
    let names = ["app", "api", "core", "hidden", "testing", "released"];
    let modules: String = names.map(|name| format!("<module>{name}</module>")).concat();
    let app = on(&[
        ("${project.groupId}:api:${project.version}", ""),
        ("org.shop:released:0.9", ""),
        ("org.shop:testing:1", "<scope>test</scope>"),
        ("org.shop:core:1", "<type>test-jar</type><scope>test</scope>"),
    ]);
    let api = on(&[
        ("org.shop:hidden:1", "<optional>true</optional>"),
        ("org.shop:core:1", ""),
        ("org.shop:testing:1", "<scope>test</scope>"),
    ]);
    let poms = names.map(|name| {
        (
            format!("{name}/pom.xml"),
            pom(
                name,
                match name {
                    "app" => &app,
                    "api" => &api,
                    _ => "",
                },
            ),
        )
    });
    let root = pom("root", &format!("<modules>{modules}</modules>"));
    let files: Vec<_> = poms.iter().map(|(path, text)| (&**path, &**text)).chain([("pom.xml", &*root)]).collect();
    assert_eq!(seen(&files, "app/src/main/java"), "api:main core:main hidden:main?");
    assert_eq!(seen(&files, "app/src/test/java"), "app:main api:main core:main testing:main core:test hidden:main?");
}

#[test]
fn maven_4_finds_its_subprojects_and_declares_its_sources() {
    let root = pom("root", "<modelVersion>4.1.0</modelVersion><packaging>pom</packaging>");
    let sources = "<build><sources><source><directory>code</directory><targetVersion>11</targetVersion></source>\
                   <source><directory>newer</directory><targetVersion>21</targetVersion></source>\
                   <source><module>shop</module><scope>test</scope></source></sources></build>";
    let app =
        format!("<project><parent/><artifactId>app</artifactId>{}{sources}</project>", dependency("org.shop:core", ""));
    let files = [("pom.xml", &*root), ("app/pom.xml", &app), ("core/pom.xml", &pom("core", ""))];
    assert_eq!(seen(&files, "app/src/shop/test/java"), "app:main core:main");
    let root = tree(&files);
    let release = |folder| Workspace::default().source_set_of(&root.path().join(folder)).unwrap().release.clone();
    assert_eq!(["app/code", "app/newer"].map(release), [11, 21].map(Setting::Known));
}

#[test]
fn a_root_outside_its_module_is_found_through_the_aggregator() {
    let build = pom("app", "<build><sourceDirectory>../code</sourceDirectory></build>");
    let root = tree(&[("pom.xml", &pom("root", "<modules><module>app</module></modules>")), ("app/pom.xml", &build)]);
    let set = Workspace::default().source_set_of(&root.path().join("code/shop")).unwrap();
    assert_eq!(set.module.root, root.path().join("app"));
}

#[test]
fn a_declared_module_that_is_not_on_disk_is_known() {
    let root = pom("root", "<modules><module>app</module><module>gone</module></modules>");
    let app = pom("app", "<subprojects><subproject>deep</subproject></subprojects>");
    assert_eq!(absent(&[("pom.xml", &root), ("app/pom.xml", &app)]), ["deep", "gone"]);
}

#[test]
fn a_module_is_absent_without_its_pom_whatever_else_is_left() {
    let root =
        pom("root", &(properties(&[("m", "named")]) + "<modules><module>old</module><module>${m}</module></modules>"));
    assert_eq!(absent(&[("pom.xml", &root), ("old/target/A.class", "")]), ["named", "old"]);
}

#[test]
fn an_excluded_module_is_doubtful_and_another_version_is_a_library() {
    let root = properties(&[("revision", "1")])
        + &managed("org.shop:old:0.9", "")
        + "<modules><module>app</module><module>api</module><module>core</module><module>old</module></modules>";
    let app = format!(
        "{}<dependencies><dependency>{}<exclusions><exclusion>{}</exclusion></exclusions></dependency>\
         <dependency>{}</dependency></dependencies>",
        parent("org.shop:root:1"),
        coordinates("org.shop:api:1"),
        coordinates("org.shop:core"),
        coordinates("${project.groupId}:old"),
    );
    let files = [
        ("pom.xml", &*pom("root", &root)),
        ("app/pom.xml", &pom("app", &app)),
        ("api/pom.xml", &pom("api", &dependency("org.shop:core:1", ""))),
        ("core/pom.xml", &pom("core", "")),
        ("old/pom.xml", &pom("old", &parent("org.shop:root:1")).replacen(">1<", ">${revision}<", 1)),
    ];
    assert_eq!(seen(&files, "app/src/main/java"), "api:main core:main?");
}

#[test]
fn the_lowest_execution_counts_and_only_what_is_inherited() {
    let release = |level: u8| format!("<configuration><release>{level}</release></configuration>");
    let executions = |default: &str, level: u8| {
        compiler(&format!(
            "<executions><execution><id>default-compile</id>{default}</execution>\
             <execution><id>base</id><goals><goal>compile</goal></goals>{}</execution></executions>",
            release(level)
        ))
    };
    for (of_parent, own, jvm_config, expected) in [
        (String::new(), executions(&release(17), 9), "", 9),
        (String::new(), executions("<phase>none</phase>", 21), "", 21),
        (compiler(&(release(17) + "<inherited>false</inherited>")), String::new(), "", 8),
        (compiler(&release(17)), compiler("<configuration combine.self=\"override\"/>"), "", 8),
        (properties(&[("maven.compiler.release", "17")]), String::new(), "-Xmx1g -Dmaven.compiler.release=11", 11),
        (
            compiler("<configuration><compilerArgs><arg>--release=11</arg></compilerArgs></configuration>"),
            compiler(
                "<configuration><compilerArgs combine.children=\"append\"><arg>-g</arg></compilerArgs></configuration>",
            ),
            "",
            11,
        ),
    ] {
        let (root, app) = (pom("root", &of_parent), pom("app", &(parent("org.shop:root:1") + &own)));
        assert_eq!(
            read(&[("pom.xml", &root), ("app/pom.xml", &app), (".mvn/jvm.config", jvm_config)]).1,
            Some(expected),
            "{root}{app}"
        );
    }
}
