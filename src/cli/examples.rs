//! What `--help` and the man pages show below the options.

pub const OVERVIEW: &str = "\
Examples:
  unlombok migrate              # take Lombok out of this project, and check the result
  unlombok check --statistics   # see how much Lombok there is
  unlombok diff src             # read what would change
  unlombok apply src            # change it

Exit codes:
  0  done
  1  Lombok was found (check) or had to be left, a gate fails (migrate), class files differ (verify),
     or a conflict is left (merge, rebase)
  2  bad usage, or a file that can't be read, parsed or written";

pub const MIGRATE: &str = "\
Examples:
  unlombok migrate
  unlombok migrate --tests --report pull-request.md
  unlombok migrate --steps 500   # commits that each add at most 500 lines
  unlombok migrate --dry-run --output-format json";

pub const DIFF: &str = "\
Examples:
  unlombok diff src/main/java
  unlombok diff > plain.patch   # for `git apply` or `patch -p1`";

pub const APPLY: &str = "\
Examples:
  unlombok apply
  unlombok apply --style clean --remove-dependency --report pull-request.md
  unlombok apply src --out plain   # leave the sources as they are
  unlombok apply - < Order.java    # standard input to standard output";

pub const CHECK: &str = "\
Examples:
  unlombok check --statistics
  unlombok check --since origin/main   # only what this branch has brought
  unlombok check src --output-format github
  unlombok check --output-format sarif > lombok.sarif";

pub const VERIFY: &str = "\
Examples:
  unlombok verify
  unlombok verify --classpath auto   # ask Maven or Gradle for the libraries
  unlombok verify --base main        # after apply: build both sides, and compare them
  unlombok verify --before old/classes --after new/classes";

pub const MERGE: &str = "\
Examples:
  unlombok merge origin/main
  unlombok merge main --style clean   # if main has no unlombok.toml that says so";

pub const REBASE: &str = "\
Examples:
  unlombok rebase origin/main";

pub const OUTLINE: &str = "\
Examples:
  unlombok outline src/main/java/shop/Order.java
  unlombok outline Order.java --output-format json";

pub const DELOMBOK: &str = "\
Examples:
  unlombok delombok src/main/java -d target/delombok
  unlombok delombok -p Order.java -f indent:2 -f finalParams:generate
  unlombok delombok @delombok.args";

pub const COMPLETIONS: &str = "\
Examples:
  unlombok completions bash > ~/.local/share/bash-completion/completions/unlombok
  unlombok completions fish > ~/.config/fish/completions/unlombok.fish";

pub const MAN: &str = "\
Examples:
  unlombok man ~/.local/share/man/man1";
