.PHONY: test lint snapshots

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
