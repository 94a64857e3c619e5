.PHONY: test test-gradle test-older test-installs dist lint snapshots bench fuzz

# The first run fetches Lombok and the other jars through Maven, and pre-commit through pip, into target/tmp.
test:
	cargo test --locked --no-fail-fast
	tests/recipes.sh maven
	$(MAKE) test-installs

# Real Gradle builds, and Gradle's Javadoc recipe. Needs Gradle on the PATH.
test-gradle:
	cargo test --locked --test suite -- --ignored gradle
	tests/recipes.sh gradle

# The Lombok versions that run only on an older JDK. Needs JDK8_HOME and JDK11_HOME.
test-older:
	cargo test --locked --test suite -- --ignored older_lomboks::

# Compiles the program five times, which is why `cargo test` leaves it out.
test-installs:
	tests/installs.sh

# The crate, the wheel and the archive for this system, in dist/.
dist:
	packaging/dist.sh

lint:
	cargo fmt --check
	cargo clippy --locked --all-targets -- -D warnings
	cargo check --locked
	cargo rustc --locked --lib --profile check -- --cfg fuzzing -D warnings
	javac --release 11 -Xlint:all -Werror -d target/java src/javac/*.java src/javac/inspector/*.java
	javac --release 8 -Xlint:all,-options -Werror -d target/java src/javac/*.java src/javac/compiler/*.java

# Rewrites the snapshots in tests/snapshots and tests/messages. Read the changes with `git diff` before you commit them.
snapshots:
	INSTA_UPDATE=always cargo test --lib cli::tests
	INSTA_UPDATE=always cargo test --test suite match_their_snapshots

DELOMBOK = 1.18.48

# FOLDER is a repository to measure in place of generated code, and MODULE the part of it that delombok gets.
# BUILDS=1 measures only the rows on builds.
bench:
	mvn --batch-mode --quiet --file tests/java/pom.xml dependency:copy@lombok -Dlombok=$(DELOMBOK) -Djars="$(CURDIR)/target/bench"
	cargo bench --locked --bench speed -- --lombok target/bench/lombok-$(DELOMBOK).jar \
		$(if $(FOLDER),"$(FOLDER)") $(if $(MODULE),--module "$(MODULE)") $(if $(BUILDS),--builds)

FUZZ_SECONDS ?= 600

# Needs a C++ compiler. See docs/robustness.md.
fuzz:
	for target in java config build_files; do fuzz/run $$target -max_total_time=$(FUZZ_SECONDS) || exit; done
