//! Each setting and hook of Git gives what it gives with Git's own command, or a refusal that names it.

use std::collections::HashMap;
use std::fs;
use std::os::unix::fs::PermissionsExt;

use super::{COUPON, NEW, ORDER, add_field, files};
use crate::support::batch::check_each;
use crate::support::project::{Project, Run, UNLOMBOK};
use crate::support::team::{diverge, diverged, migrate};

#[rustfmt::skip]
const HOOKS: [&str; 9] = [
    "pre-merge-commit", "prepare-commit-msg", "commit-msg", "pre-commit", "post-commit", "post-merge", "pre-rebase",
    "post-checkout", "post-rewrite",
];
/// It signs anything, and takes each signature for good.
const SIGNER: &str = r#"cat >/dev/null
case "$*" in
*--verify*) printf '\n[GNUPG:] GOODSIG 0123456789ABCDEF test\n[GNUPG:] TRUST_MARGINAL 0 pgp\n' ;;
*) printf '\n[GNUPG:] SIG_CREATED \n' >&2; printf -- '-----BEGIN PGP SIGNATURE-----\n\nx\n-----END PGP SIGNATURE-----\n' ;;
esac"#;

fn write_script(project: &Project, name: &str, script: &str) {
    // A file that this process had open for writing may still be open in another test's child, and can't be run.
    project.write(".git/script", format!("#!/bin/sh\n{script}\n"));
    fs::create_dir_all(project.path(name).with_file_name("")).unwrap();
    Run::of(&mut project.command("cp", &[".git/script", name])).exits(0);
    fs::set_permissions(project.path(name), fs::Permissions::from_mode(0o755)).unwrap();
}

/// `work` has three commits, a note on the first, and the branch `lower` there. The tip of `main` is signed.
fn stack() -> Project {
    let project = diverged(&files(), &[&migrate], &[&add_field, &|it| it.write(NEW, COUPON)]);
    project.write("notes.txt", "more");
    project.commit("fixup! Step 0 of work");
    project.git(&["branch", "lower", "work~2"]);
    project.git(&["notes", "add", "--message", "Reviewed", "lower"]);
    write_script(&project, ".git/signer", SIGNER);
    project.git(&["config", "gpg.program", project.path(".git/signer").to_str().unwrap()]);
    let signed = project.git(&["commit-tree", "-S", "-p", "main", "-m", "Signed", "main^{tree}"]).text();
    project.git(&["branch", "signed", signed.trim()]);
    for hook in HOOKS {
        let input = if hook == "post-rewrite" { "$(cat)" } else { "" };
        write_script(&project, &format!(".git/hooks/{hook}"), &format!("echo {hook} \"$@\" {input} >>.git/heard"));
    }
    project.write(".git/heard", "");
    project
}

/// Gives all that can be seen afterwards but the files. A commit goes by its subject, and by whether it was there before.
fn outcome(project: &Project, program: &str, arguments: &[&str]) -> String {
    let subjects = || project.git(&["log", "--all", "--reflog", "--format=%H %s"]).text();
    let before = subjects();
    let run = Run::of(&mut project.command(program, arguments));
    let ask = |arguments: &[&str]| Run::of(&mut project.command("git", arguments)).text();
    let history = ask(&["log", "--format=%H %P %an %ad %G? %B %N", "--date=raw", "--no-merges", "main..HEAD"]);
    let mut seen = [
        format!("succeeds: {}", run.code == Some(0)),
        history.lines().filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n"),
        ask(&["log", "-1", "--format=%P %G? %B"]),
        ask(&["for-each-ref", "--format=%(refname) %(objectname)", "refs/heads"]),
        ask(&["rev-parse", "--verify", "--quiet", "ORIG_HEAD"]),
        ask(&["rev-parse", "--verify", "--quiet", "MERGE_HEAD"]),
        ask(&["branch", "--show-current"]),
        project.text(".git/heard").replace(project.root().to_str().unwrap(), ""),
    ]
    .join("\n--\n");
    let after = subjects();
    for (hash, subject) in HashMap::<_, _>::from_iter(after.lines().filter_map(|line| line.split_once(' '))) {
        seen = seen.replace(hash, &format!("<{} {subject}>", if before.contains(hash) { "old" } else { "new" }));
    }
    seen
}

/// A setting reads `key=value`, and a hook that says no `hook!`.
fn configured(template: &Project, settings: &str) -> Project {
    let project = Project::empty();
    Run::of(template.command("cp", &["-a", "."]).arg(project.root())).exits(0);
    for setting in settings.split(';').filter(|setting| !setting.is_empty()) {
        match setting.split_once('=') {
            Some((key, value)) => drop(project.git(&["config", key, value])),
            None => write_script(&project, &format!(".git/hooks/{}", setting.trim_end_matches('!')), "exit 1"),
        }
    }
    project
}

fn assert_as_git(template: &Project, arguments: &[&str], cases: &[&str]) {
    check_each(cases, |settings| {
        let [ours, gits] = [UNLOMBOK, "git"].map(|program| {
            let project = configured(template, settings);
            let quiet: &[&str] = if program == "git" && arguments[0] == "merge" { &["--no-edit"] } else { &[] };
            let outcome = outcome(&project, program, &[arguments, quiet].concat());
            if program == UNLOMBOK && outcome.starts_with("succeeds: true") {
                assert!(project.text(ORDER).contains("getNote()"), "with {settings}");
            }
            outcome
        });
        assert!(ours == gits, "with {settings}, unlombok gives\n{ours}\n\nand Git\n{gits}");
    });
}

#[test]
fn a_merge_is_made_as_git_makes_it() {
    let template = &stack();
    assert_as_git(
        template,
        &["merge", "signed"],
        &["merge.verifySignatures=true", "merge.verifySignatures=true;gpg.minTrustLevel=ultimate"],
    );
    assert_as_git(
        template,
        &["merge", "main"],
        &[
            "",
            "merge.ff=only",
            "merge.ff=false;merge.log=true;merge.branchdesc=true;branch.main.description=The trunk",
            "merge.suppressDest=work;commit.cleanup=verbatim;core.commentChar=%",
            "commit.gpgSign=true",
            "commit.gpgSign=true;gpg.program=false",
            "merge.verifySignatures=true",
            "branch.work.mergeOptions=--no-commit",
            "branch.work.mergeOptions=--signoff --log=1 --no-verify",
            "branch.work.mergeOptions=--ff-only",
            "merge.autoStash=true;rerere.enabled=true;submodule.recurse=true;pull.twohead=recursive",
            "core.hooksPath=elsewhere",
            "pre-merge-commit!",
            "prepare-commit-msg!",
            "commit-msg!",
            "pre-commit!;post-merge!",
        ],
    );
}

#[test]
fn a_rebase_is_made_as_git_makes_it() {
    assert_as_git(
        &stack(),
        &["rebase", "main"],
        &[
            "",
            "rebase.updateRefs=true",
            "notes.rewriteRef=refs/notes/commits",
            "notes.rewriteRef=refs/notes/commits;notes.rewrite.rebase=false",
            "rebase.autoSquash=true;rebase.autoStash=true;rebase.forkPoint=true;rebase.stat=true",
            "rebase.abbreviateCommands=true;rebase.instructionFormat=%an %s;core.abbrev=5;core.commentChar=%",
            "rebase.missingCommitsCheck=error;sequence.editor=false;rebase.rescheduleFailedExec=true",
            "rebase.rebaseMerges=true;rebase.updateRefs=true",
            "commit.gpgSign=true",
            "pre-rebase!",
            "pre-commit!;commit-msg!;post-rewrite!",
        ],
    );
}

#[test]
fn a_setting_that_cannot_be_obeyed_is_named() {
    let template = stack();
    for (command, key, value) in [
        ("merge", "pull.twohead", "resolve"),
        ("merge", "branch.work.mergeOptions", "--squash"),
        ("merge", "branch.work.mergeOptions", "--no-ff -Xours"),
        ("merge", "branch.work.mergeOptions", "--strategy=ours"),
        ("merge", "merge.verifySignatures", "true"),
        ("rebase", "rebase.backend", "apply"),
    ] {
        let project = configured(&template, &format!("{key}={value}"));
        project.unlombok(&[command, "main"]).exits(2).says(&[key]);
        assert_eq!(project.text(".git/heard"), "");
    }
    for command in ["merge", "rebase"] {
        let project = configured(&template, &format!("{command}.autoStash=true"));
        project.write("notes.txt", "not committed");
        project.unlombok(&[command, "main"]).exits(2).says(&[&format!("{command}.autoStash")]);
    }
}

#[test]
fn a_hook_that_refuses_the_ref_keeps_the_branch() {
    let template = stack();
    for command in ["merge", "rebase"] {
        let project = configured(&template, "");
        write_script(&project, ".git/hooks/reference-transaction", "! grep -q refs/heads/work");
        let tip = project.git(&["rev-parse", "work"]).text();
        project.unlombok(&[command, "main"]).exits(2);
        assert_eq!(project.git(&["rev-parse", "work"]).text(), tip);
    }
}

#[test]
fn conflicts_follow_the_users_style_drivers_and_recorded_resolutions() {
    let edit = |number: &'static str| {
        move |project: &Project| {
            project.edit(ORDER, "return 1;", number);
            project.write("list.txt", number);
        }
    };
    for command in ["merge", "rebase"] {
        let project = diverged(&files(), &[&migrate, &edit("return 8;")], &[&add_field, &edit("return 7;")]);
        project.write(".git/info/attributes", "list.txt merge=both\n");
        project.git(&["config", "merge.both.driver", "echo both >%A"]);
        project.git(&["config", "merge.conflictStyle", "diff3"]);
        project.git(&["config", "rerere.enabled", "true"]);
        project.unlombok(&[command, "main"]).exits(1).says(&["conflicts in 1 file"]);
        let text = project.text(ORDER);
        assert!(text.contains("\n||||||| ") && project.text("list.txt") == "both\n", "{text}");
        assert!(command == "rebase" || text.contains(">>>>>>> main\n"), "{text}");

        let (start, end) = (text.find("<<<<<<< ").unwrap(), text.find(">>>>>>> ").unwrap());
        project
            .write(ORDER, [&text[..start], "        return 15;\n", text[end..].split_once('\n').unwrap().1].concat());
        project.git(&["rerere"]);
        project.git(&[command, "--abort"]);
        project.unlombok(&[command, "main"]).exits(1);
        assert!(project.text(ORDER).contains("return 15;"));
    }
}

#[test]
fn the_settings_hold_across_gits_own_continue() {
    let template = stack();
    template.git(&["checkout", "--quiet", "main"]);
    template.write("notes.txt", "other");
    template.commit("Add notes too");
    template.git(&["checkout", "--quiet", "work"]);
    let [ours, gits] = [UNLOMBOK, "git"].map(|program| {
        let project = configured(&template, "rebase.updateRefs=true;notes.rewriteRef=refs/notes/commits");
        Run::of(&mut project.command(program, &["rebase", "main"])).exits(1);
        project.write("notes.txt", "both");
        project.git(&["add", "notes.txt"]);
        outcome(&project, "git", &["rebase", "--continue"])
    });
    assert!(ours == gits && ours.contains("Reviewed"), "unlombok gives\n{ours}\n\nand Git\n{gits}");
}

#[test]
fn refs_may_be_stored_in_any_way_that_this_git_has() {
    let has_reftable =
        Run::of(&mut Project::empty().command("git", &["init", "--ref-format=reftable"])).code == Some(0);
    let format = if has_reftable { "--ref-format=reftable" } else { "--object-format=sha1" };
    for (command, format) in [("merge", format), ("rebase", format), ("rebase", "--object-format=sha256")] {
        let project = Project::new(files());
        project.git(&["init", "--initial-branch", "main", format]);
        project.commit("Add all");
        diverge(&project, &[&migrate], &[&add_field]);
        let tip = project.git(&["rev-parse", "HEAD"]).text();
        project.unlombok(&[command, "main"]).exits(0);
        assert_eq!(project.git(&["rev-parse", "ORIG_HEAD"]).text(), tip);
        assert!(project.text(ORDER).contains("getNote()"));
    }
}
