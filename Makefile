.PHONY: test lint snapshots fuzz

# The first run fetches Lombok and the other jars through Maven, and pre-commit through pip, into target/tmp.
test:
	cargo test --locked --no-fail-fast

lint:
	cargo fmt --check
	cargo clippy --locked --all-targets -- -D warnings
	cargo check --locked

# Rewrites tests/snapshots. Read the changes with `git diff` before you commit them.
snapshots:
	INSTA_UPDATE=always cargo test --test suite results_match_their_snapshots

FUZZ_SECONDS ?= 600

# Needs a C++ compiler. See docs/robustness.md.
fuzz:
	for target in java config build_files; do fuzz/run $$target -max_total_time=$(FUZZ_SECONDS) || exit; done
