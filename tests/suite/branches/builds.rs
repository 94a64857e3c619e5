//! Lombok that a branch adds to the build goes too.

use super::{COUPON, assert_carries};
use crate::support::project::{Files, Project, files_of};
use crate::support::team::{diverged, migrate};

const DECLARED: &str = "    compileOnly libs.lombok\n    annotationProcessor libs.lombok\n";
const WEB: &str = "plugins {\n    id 'java'\n}\n\ndependencies {\n    implementation project(':core')\n}\n";

fn files() -> Files {
    files_of([
        ("settings.gradle", "include 'core', 'web', 'app'\n"),
        (
            "gradle/libs.versions.toml",
            "[libraries]\nlombok = 'org.projectlombok:lombok:1.18.48'\nguava = 'com.google.guava:guava:33.0.0-jre'\n",
        ),
        ("core/build.gradle", &WEB.replace("    implementation project(':core')\n", DECLARED)),
        ("core/src/main/java/shop/Coupon.java", COUPON),
        ("web/build.gradle", WEB),
        ("app/README", ""),
    ])
}

fn add_lombok(project: &Project, module: &str, declaration: &str) {
    project.write(format!("{module}/build.gradle"), WEB.replace("':core')\n", &format!("':core')\n{declaration}")));
    project.write(format!("{module}/src/main/java/shop/Form.java"), COUPON.replace("Coupon", "Form"));
}

#[test]
fn an_old_and_a_new_module_lose_what_the_branch_has_declared() {
    let use_guava = |project: &Project| {
        project.edit("web/build.gradle", "    compileOnly", "    implementation libs.guava\n    compileOnly")
    };
    assert_carries(
        &files(),
        &migrate,
        &[&|it| add_lombok(it, "web", DECLARED), &use_guava, &|it| add_lombok(it, "app", DECLARED)],
    );
}

#[test]
fn the_build_stays_where_the_migration_has_left_it() {
    let apply = |project: &Project| drop(project.unlombok(&["apply"]).exits(0));
    assert_carries(&files(), &apply, &[&|it| add_lombok(it, "web", DECLARED)]);
}

#[test]
fn a_declaration_that_cannot_be_taken_out_is_refused() {
    let declaration = format!("{DECLARED}    println(libs.lombok.get().version)\n");
    let project = diverged(&files(), &[&migrate], &[&|it| add_lombok(it, "web", &declaration)]);
    project.unlombok(&["merge", "main"]).exits(2).says(&["web/build.gradle", "nothing was changed"]);
}
