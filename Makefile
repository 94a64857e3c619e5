.PHONY: test test-all test-long test-gradle test-older test-jdk25 test-gits test-installs test-windows check-macos dist lint snapshots bench fuzz

LOMBOK = 1.18.48

# A test's build is over before the JVM's optimizing compiler would pay, and that takes up to half of its CPU.
QUICK_JVM = -XX:TieredStopAtLevel=1
test test-long test-gradle: export MAVEN_OPTS += $(QUICK_JVM)
test-gradle: export GRADLE_OPTS += $(QUICK_JVM) -Dorg.gradle.jvmargs=$(QUICK_JVM)

# It skips the modules called `slow`, whose tests run real builds or older Lomboks, or take all fixtures through
# another option. The first run fetches Lombok and the other jars through Maven, into target/tmp.
test:
	LOMBOK_VERSIONS=$(LOMBOK) PROPERTY_PERCENT=20 cargo test --locked --no-fail-fast -- --skip slow::

# All that `make test` leaves out. docs/contributing.md says what it needs.
test-all: test-long test-gradle test-older test-jdk25 test-gits test-installs test-windows check-macos

# `make test` has run all of these, and neither another Lombok nor more cases would change them.
SETTLED = action architecture bad_input boundary build_files delombok_jars description interruptions other_builds own_annotations \
	paths progress reports secrets since walking writing manual outline projects removal_leftovers unlombok_toml \
	own_annotation_mistakes branches::builds branches::earlier_changes \
	branches::git_settings branches::histories branches::options branches::stops branches::trees

# The suite again, with its slow tests, every Lombok and every drawn case. The hooks need Python.
test-long:
	cargo test --locked --test suite -- $(SETTLED:%=--skip %::)
	tests/recipes.sh maven

# Real Gradle builds, and Gradle's recipes. Needs Gradle on the PATH.
test-gradle:
	cargo test --locked --test suite -- --ignored gradle::
	tests/recipes.sh gradle

# The Lombok versions that run only on an older JDK. Needs JDK8_HOME and JDK11_HOME.
test-older:
	cargo test --locked --test suite -- --ignored older_lomboks::

# The fixtures and the generated classes, now with those that need a newer Java than 17, and all that asks for types.
# The snapshots are those of JDK 17: a newer javac names some parameters and infers some types differently.
test-jdk25:
	JAVA_HOME="$${JDK25_HOME:?}" cargo test --locked --test suite -- \
		fixtures:: properties:: kept_lines:: records:: typed:: verify_sources:: --skip _properties:: --skip match_their_snapshots
	"$$JDK25_HOME/bin/javac" --release 11 -Xlint:all -Werror -d target/java src/types/*.java src/types/*/*.java

# The tests that depend on the version of Git, with other versions. GITS has the folder of each `git`.
test-gits:
	for folder in $${GITS:?}; do \
		test -x "$$folder/git" && PATH="$$folder:$$PATH" cargo test --locked --test suite -- \
			branches::git_settings:: branches::stops:: branches::trees:: since:: || exit; \
	done

# Compiles the program three times, which is why `cargo test` leaves it out.
test-installs:
	tests/installs.sh

# The script says what it needs.
test-windows:
	tests/systems/windows.sh

# Needs Rust's sources. Nothing is linked, so this machine's C compiler can stand in for Apple's.
check-macos:
	RUSTC_BOOTSTRAP=1 CARGO_TARGET_DIR=target/cross CARGO_PROFILE_DEV_DEBUG=false \
		CRATE_CC_NO_DEFAULTS=1 CC_x86_64_apple_darwin=cc AR_x86_64_apple_darwin=ar \
		cargo check --locked --all-targets -Zbuild-std --target x86_64-apple-darwin

# The crate, the wheel and the archive for this system, in dist/.
dist:
	packaging/dist.sh

lint:
	cargo fmt --check
	cargo clippy --locked --all-targets -- -D warnings
	cargo check --locked
	cargo rustc --locked --lib --profile check -- --cfg fuzzing -D warnings
	javac --release 11 -Xlint:all -Werror -d target/java src/types/*.java src/types/inspector/*.java
	javac --release 8 -Xlint:all,-options -Werror -d target/java src/types/*.java src/types/compiler/*.java

# Rewrites the snapshots in tests/snapshots and tests/messages, and docs/rules.md. Read the changes with `git diff` before you commit them.
snapshots:
	INSTA_UPDATE=always cargo test --lib -- cli::tests
	INSTA_UPDATE=always cargo test --test suite match_their_snapshots

# docs/performance.md says what FOLDER, MODULE, ONLY, BESIDE and CLONES do.
bench:
	mvn --batch-mode --quiet --file tests/java/pom.xml dependency:copy@lombok -Dlombok=$(LOMBOK) -Djars="$(CURDIR)/target/bench"
	cargo bench --locked --bench speed -- --lombok target/bench/lombok-$(LOMBOK).jar \
		$(if $(FOLDER),"$(FOLDER)") $(if $(MODULE),--module "$(MODULE)") $(if $(ONLY),--only $(ONLY)) \
		$(if $(CLONES),--clones "$(CLONES)") $(if $(BESIDE),--beside "$(BESIDE)")

FUZZ_SECONDS ?= 600

# Needs a C++ compiler. See docs/contributing.md.
fuzz:
	for target in java config class_files build_files sbt ant bazel; do fuzz/run $$target -max_total_time=$(FUZZ_SECONDS) || exit; done
