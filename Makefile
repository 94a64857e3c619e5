.PHONY: test test-installs test-recipes dist lint snapshots bench fuzz

# The first run fetches Lombok and the other jars through Maven, and pre-commit through pip, into target/tmp.
test:
	cargo test --locked --no-fail-fast
	tests/recipes.sh maven
	$(MAKE) test-installs

# Compiles the program five times, which is why `cargo test` leaves it out.
test-installs:
	tests/installs.sh

# The Javadoc recipes of docs/delombok.md. Needs Gradle on the PATH, so `make test` runs only Maven's.
test-recipes:
	tests/recipes.sh maven gradle

# The crate, the wheel and the archive for this system, in dist/.
dist:
	packaging/dist.sh

lint:
	cargo fmt --check
	cargo clippy --locked --all-targets -- -D warnings
	cargo check --locked
	cargo rustc --locked --lib --profile check -- --cfg fuzzing -D warnings
	javac --release 11 -Xlint:all -Werror -d target/inspector src/javac/inspector/*.java

# Rewrites tests/snapshots. Read the changes with `git diff` before you commit them.
snapshots:
	INSTA_UPDATE=always cargo test --test suite results_match_their_snapshots

DELOMBOK = 1.18.48

# FOLDER is a repository to measure in place of generated code, and MODULE the part of it that delombok gets.
bench:
	mvn --batch-mode --quiet --file tests/java/pom.xml dependency:copy@lombok -Dlombok=$(DELOMBOK) -Djars="$(CURDIR)/target/bench"
	cargo bench --locked --bench speed -- --lombok target/bench/lombok-$(DELOMBOK).jar \
		$(if $(FOLDER),"$(FOLDER)") $(if $(MODULE),--module "$(MODULE)")

FUZZ_SECONDS ?= 600

# Needs a C++ compiler. See docs/robustness.md.
fuzz:
	for target in java config build_files; do fuzz/run $$target -max_total_time=$(FUZZ_SECONDS) || exit; done
