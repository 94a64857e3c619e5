use super::*;

#[test]
fn groovy_spells_a_version_and_a_release_in_many_ways() {
    for script in [
        "sourceCompatibility = 1.8\ndependencies { annotationProcessor 'org.projectlombok:lombok:1.18.30' }",
        "def v = '1.18.30'; sourceCompatibility '8'\ndependencies { compileOnly \"org.projectlombok:lombok:$v\" }",
        "ext { v = '1.18.30' }\njava.sourceCompatibility = JavaVersion.VERSION_1_8\n\
         dependencies {\n compileOnly group: 'org.projectlombok',\n name: 'lombok', version: project.v\n}",
        "ext.versions = [\n java: 8,\n lombok: '1.18.30',\n]\ncompileJava.options.release = versions.java\n\
         dependencies { compileOnly 'a:b:1', 'org.projectlombok:lombok:' + versions['lombok'] }",
        "plugins { id 'io.freefair.lombok' version '8.4' }\ndef quote = ~/['{]/\n\
         java { toolchain { languageVersion = JavaLanguageVersion.of(17) } }\n\
         tasks.withType(JavaCompile).configureEach { options.release.set(8) }\ncompileTestJava { options.release = 17 }",
        "plugins { id 'org.springframework.boot' version '2.7.18' }\nsourceCompatibility = targetCompatibility = 1.8\n\
         // lombok { version = '1.18.20' }\ndependencies { annotationProcessor 'org.projectlombok:lombok' }",
        "apply plugin: 'io.spring.dependency-management'\next['lombok.version'] = '1.18.30'\nsourceCompatibility = 8",
    ] {
        assert_eq!(read(&[("build.gradle", script)]), both("1.18.30", 8), "{script}");
    }
}

#[test]
fn kotlin_spells_a_version_and_a_release_in_many_ways() {
    let catalog = "[versions]\njava = \"17\"\ncode-gen = \"1.18.34\"\n[libraries]\n\
                   lombok-core = { module = \"org.projectlombok:lombok\", version.ref = \"code-gen\" }\n\
                   [plugins]\nlombok = { id = \"io.freefair.lombok\", version = \"8.10\" }";
    for script in [
        "val fromFile: String by project\nkotlin { jvmToolchain(17) }\n\
         dependencies { annotationProcessor(\"org.projectlombok:lombok:$fromFile\") }",
        "extra[\"v\"] = \"1.18.34\"\njava.toolchain.languageVersion.set(JavaLanguageVersion.of(17))\n\
         dependencies { \"compileOnly\"(\"org.projectlombok\", \"lombok\", \"${property(\"v\")}\") }",
        "/* a /* nested */ ' */ dependencies { annotationProcessor(libs.lombok.core) }\n\
         tasks.withType<JavaCompile> { options.release = libs.versions.java.get().toInt() }",
        "plugins { alias(libs.plugins.lombok) }\njava { sourceCompatibility = JavaVersion.VERSION_17 }",
        "plugins { id(\"io.freefair.lombok\") version \"8.4\" }\nval v by extra(\"1.18.34\")\nlombok { version.set(v) }\n\
         tasks.compileJava { options.release.set(17) }",
    ] {
        let files = [
            ("build.gradle.kts", script),
            ("gradle.properties", "fromFile = 1.18.34\r\n"),
            ("gradle/libs.versions.toml", catalog),
        ];
        assert_eq!(read(&files), both("1.18.34", 17), "{script}");
    }
}

#[test]
fn a_subproject_takes_what_the_root_gives_it_and_no_more() {
    let root = "ext.v = '1.18.24'\nsourceCompatibility = 21\nsubprojects { apply from: \"$rootDir/gradle/shared.gradle\" }\n\
                project(':app') { sourceCompatibility = 11 }\nproject(':other') { sourceCompatibility = 17 }";
    let shared = "dependencies { annotationProcessor \"org.projectlombok:lombok:${rootProject.ext.v}\" }";
    let files =
        [("settings.gradle", ""), ("build.gradle", root), ("gradle/shared.gradle", shared), ("app/src/A.java", "")];
    assert_eq!(read(&files), both("1.18.24", 11));
}

#[test]
fn convention_plugins_are_followed() {
    let files = [
        ("settings.gradle.kts", "pluginManagement { includeBuild(\"build-logic\") }"),
        ("build-logic/build.gradle.kts", "dependencies { implementation(\"io.freefair.gradle:lombok-plugin:8.11\") }"),
        (
            "build-logic/src/main/kotlin/shop.java.gradle.kts",
            "plugins { id(\"io.freefair.lombok\") }\njava { toolchain { languageVersion = JavaLanguageVersion.of(21) } }",
        ),
        ("app/build.gradle.kts", "plugins { id(\"shop.java\") }"),
    ];
    assert_eq!(read(&files), both("1.18.36", 21));
}

#[test]
fn a_script_that_cannot_be_understood_says_nothing() {
    let doubling: String = (1..200).map(|n| format!("def v{n} = \"$v{0}$v{0}\"\n", n - 1)).collect();
    for script in [
        "dependencies { annotationProcessor 'org.projectlombok:lombok:1.18.+' }",
        "dependencies { annotationProcessor \"org.projectlombok:lombok:${pick()}\" }\nsourceCompatibility = ci ? 8 : 17",
        "if (ci) { sourceCompatibility = 8 } else { sourceCompatibility = 17 }",
        "sourceCompatibility = 17\ndef open = 'string",
        "apply from: 'build.gradle'\nx.set()\n[] = \ndef = =",
        &format!("def v0 = '1'\n{doubling}sourceCompatibility = v199"),
        &"a {".repeat(100_000),
        &"\"${".repeat(100_000),
    ] {
        assert_eq!(read(&[("build.gradle", script)]), (None, None));
    }
}

#[test]
fn each_compile_task_has_its_own_release() {
    for (script, main, test) in [
        ("compileJava.options.compilerArgs.addAll(['--release', '8'])", 8, 17),
        ("tasks.withType(JavaCompile) { options.compilerArgs << '-Xlint' << '--release' << '11' }", 11, 11),
        ("def level = 9\ncompileJava { options.compilerArgs += ['--release', level] }", 9, 17),
        ("tasks.withType(JavaCompile).configureEach { options.compilerArgs.add('--release=8') }", 8, 8),
        ("compileJava.options.compilerArgs.add('--release')\ncompileJava.options.compilerArgs.add('8')", 8, 17),
        ("tasks.withType(JavaCompile).configureEach { task -> task.options.release = 8 }", 8, 8),
        ("compileJava { options.with { release.convention(8) } }", 8, 17),
        ("java.setSourceCompatibility(JavaVersion.VERSION_11)", 11, 11),
        ("tasks.named(sourceSets.test.compileJavaTaskName) { options.release = 21 }", 17, 21),
        ("afterEvaluate { sourceCompatibility = 8 }\nsourceCompatibility = 11", 8, 8),
        ("sourceCompatibility = 8\ntasks.named('compileTestJava') { options.release = 21 }", 8, 21),
        ("compileTestJava { sourceCompatibility = 21 }\nsourceCompatibility = 8", 8, 21),
        (
            "sourceCompatibility = 8\nif (JavaVersion.current().java9Compatible) { compileJava.options.release = 8 }",
            8,
            8,
        ),
    ] {
        let script = format!("java.toolchain.languageVersion = JavaLanguageVersion.of(17)\n{script}");
        let releases = ["main", "test"].map(|set| read_with(&[("app/build.gradle", &script)], set, &[]).1);
        assert_eq!(releases, [Some(main), Some(test)], "{script}");
    }
}

#[test]
fn a_condition_that_matters_leaves_the_release_open() {
    for script in [
        "sourceCompatibility = 8\nif (ci) { compileJava.options.release = 17 }",
        "sourceCompatibility = 17\nif (old) sourceCompatibility = 8",
        "if (ci) { sourceCompatibility = 17 }",
        "sourceCompatibility = 8\ntasks.withType(JavaCompile).matching { it.name != 'a' }.all { options.release = 17 }",
    ] {
        assert_eq!(source_set_with(&[("app/build.gradle", script)], "main", &[]).release, Setting::Open, "{script}");
    }
}

#[test]
fn the_encoding_is_that_of_the_compile_task() {
    for (script, expected) in [
        ("tasks.withType(JavaCompile) { options.encoding = 'GBK' }\njavadoc.options.encoding = 'UTF-8'", Some("GBK")),
        ("[compileJava, compileTestJava]*.options*.encoding = 'GBK'", Some("GBK")),
        ("compileTestJava.options.encoding = StandardCharsets.ISO_8859_1.name()", Some("ISO-8859-1")),
        ("compileTestJava.options.compilerArgs += ['-encoding', 'GBK']", Some("GBK")),
        ("compileJava.options.encoding = 'GBK'\ntasks.withType(Javadoc) { options.encoding = 'GBK' }", None),
    ] {
        assert_eq!(encoding(&[("app/build.gradle", script)], "test").as_deref(), expected, "{script}");
    }
}

#[test]
fn platforms_and_catalog_lookups_give_the_version() {
    let bom = pom("bom", &managed("org.projectlombok:lombok:1.18.26", ""));
    let settings = "include(\"app\", \":deps:all\", \"outer\")\n\
                    dependencyResolutionManagement { versionCatalogs { create(\"more\") {\n version(\"gen\", \"1.18.24\")\n\
                    library(\"written\", \"org.projectlombok\", \"lombok\").versionRef(\"gen\") } } }";
    for (dependencies, patch) in [
        ("P(platform(project(\":deps:all\"))); P(\"L\")", 34),
        ("P(platform(projects.outer)); P(\"L\")", 34),
        ("P(platform(project(\":deps:all\"))); P(\"L:1.18.30\")", 34),
        ("P(enforcedPlatform(project(\":deps:all\"))); P(\"L:1.18.38\")", 34),
        ("implementation(platform(project(\":deps:all\"))); P(\"L:1.18.30\")", 30),
        ("P(platform(\"org.shop:bom:1\")); P(\"L\")", 26),
        ("P(versionCatalogs.named(\"libs\").findLibrary(\"code-gen\").orElseThrow())", 32),
        ("P(the<VersionCatalogsExtension>().named(\"libs\").findLibrary(\"code.gen\").get())", 32),
        ("P(more.written)", 24),
    ] {
        let dependencies =
            dependencies.replace("P(", "annotationProcessor(").replace("\"L", "\"org.projectlombok:lombok");
        let files = [
            ("settings.gradle.kts", settings),
            ("gradle/libs.versions.toml", "[libraries]\ncode-gen = 'org.projectlombok:lombok:1.18.32'"),
            (
                "deps/all/build.gradle",
                "dependencies { api platform(project(':outer'))\n constraints { api 'org.projectlombok:lombok:1.18.34' } }",
            ),
            ("outer/build.gradle", "dependencies { api platform(project(':deps:all')) }"),
            ("repository/org/shop/bom/1/bom-1.pom", &bom),
            ("app/build.gradle.kts", &format!("dependencies {{ {dependencies} }}")),
        ];
        assert_eq!(read(&files).0, Some(format!("1.18.{patch}")), "{dependencies}");
    }
}

#[test]
fn a_property_on_the_command_line_wins() {
    let files = [("app/build.gradle", "sourceCompatibility = level"), ("app/gradle.properties", "level=8")];
    assert_eq!(read_with(&files, "main", &["-Plevel=17"]).1, Some(17));
}

#[test]
fn a_source_set_sees_projects_fixtures_and_other_source_sets() {
    let settings =
        "include 'app', ':libs:web-api', 'core', 'hidden'\nproject(':core').projectDir = file('moved/kernel')";
    let app = "sourceSets {\n shared { java.srcDir 'common' }\n main { compileClasspath += shared.output }\n}\n\
               testing { suites { smoke(JvmTestSuite) { dependencies { implementation project(path: ':hidden', configuration: 'tests') } } } }\n\
               dependencies {\n implementation projects.libs.webApi\n testImplementation(testFixtures(project(':core')))\n}";
    let files = [
        ("settings.gradle", settings),
        ("app/build.gradle", app),
        ("libs/web-api/build.gradle", "dependencies {\n implementation project(':hidden')\n api project(':core')\n}"),
        ("moved/kernel/src/testFixtures/java/A.java", ""),
        ("hidden/build.gradle", ""),
    ];
    assert_eq!(seen(&files, "app/common"), "");
    assert_eq!(seen(&files, "app/src/main/java"), "web-api:main app:shared kernel:main hidden:main?");
    assert_eq!(
        seen(&files, "app/src/test/java"),
        "app:main kernel:testFixtures web-api:main app:shared kernel:main hidden:main?"
    );
    assert!(seen(&files, "app/src/smoke/java").starts_with("app:main hidden:test web-api:main "));
    assert!(seen(&files, "app/src/smoke/java").contains("app:test?"));
}

#[test]
fn projects_that_the_settings_compute_are_found_by_their_names() {
    let settings = "file('modules').eachDir { dir ->\n include \"shop-${dir.name}\"\n project(\":shop-${dir.name}\").projectDir = dir\n}\ninclude 'later'";
    let files = [
        ("settings.gradle", settings),
        ("modules/app/build.gradle", "dependencies { api project(':shop-core') }"),
        ("modules/core/build.gradle", ""),
    ];
    assert_eq!(seen(&files, "modules/app/src/main/java"), "core:main");
    assert_eq!(absent(&files), [""; 0]);
}

#[test]
fn an_included_project_that_is_not_on_disk_is_known() {
    let settings = "include 'app', 'gone'\nif (file('extra').exists()) { include 'extra' }";
    assert_eq!(absent(&[("settings.gradle", settings), ("app/build.gradle", "")]), ["gone"]);
}

#[test]
fn dependencies_are_in_gradles_order_and_conditions_and_exclusions_make_them_doubtful() {
    let app = "dependencies {\n implementation(project(':a')) { exclude module: 'c' }\n compileOnly project('testkit')\n\
               if (ci) { api project(':b') }\n bundled project(':d')\n}";
    let mut files =
        vec![("settings.gradle", "include 'app', 'a', 'b', 'c', 'd', 'app:testkit'"), ("app/build.gradle", app)];
    files.extend(
        ["b/x", "c/build.gradle", "d/build.gradle", "app/testkit/build.gradle", "b/build.gradle"].map(|it| (it, "")),
    );
    files.push(("a/build.gradle", "dependencies { api project(':c') }"));
    assert_eq!(seen(&files, "app/src/main/java"), "testkit:main a:main b:main? d:main? c:main?");
}

#[test]
fn an_assignment_replaces_the_default_root() {
    let roots = |script| source_set_with(&[("app/build.gradle", script)], "main", &[]).roots.len();
    assert_eq!(
        ["sourceSets.main.java.srcDirs = ['code']", "sourceSets.main.java.srcDirs += 'code'"].map(roots),
        [1, 2]
    );
}

#[test]
fn the_highest_lombok_wins_unless_one_is_forced() {
    for (more, patch) in [
        ("dependencies { constraints { annotationProcessor 'L:1.18.30' } }", 42),
        ("configurations.all { resolutionStrategy.force 'a:b:1', 'L:1.18.30' }", 30),
        (
            "configurations.all { resolutionStrategy.eachDependency { if (it.requested.name == 'lombok') { it.useVersion '1.18.32' } } }",
            32,
        ),
    ] {
        let script = format!("dependencies {{ annotationProcessor 'L:1.18.42' }}\n{more}")
            .replace("'L", "'org.projectlombok:lombok");
        assert_eq!(read(&[("build.gradle", &script)]).0, Some(format!("1.18.{patch}")), "{more}");
    }
}

#[test]
fn a_script_plugin_may_have_a_package_and_a_plugin_class_may_hide_the_release() {
    let release = |id: &str| {
        let files = [
            ("settings.gradle", "include 'app'"),
            ("buildSrc/build.gradle", "gradlePlugin { plugins { rules { id = 'shop.class' } } }"),
            ("buildSrc/src/main/java/Rules.java", "task.getOptions().getRelease().set(8);"),
            (
                "buildSrc/src/main/kotlin/shop/java.gradle.kts",
                "package shop\ntasks.compileJava { options.release = 11 }",
            ),
            ("app/build.gradle", &format!("plugins {{ id '{id}' }}\nsourceCompatibility = 17")),
        ];
        source_set_with(&files, "main", &[]).release.clone()
    };
    assert_eq!(
        ["shop.java", "other.java", "shop.class"].map(release),
        [Setting::Known(11), Setting::Known(17), Setting::Open]
    );
}
