//! What we call a misuse, real Lombok rejects. The library's own tests check the messages.

use crate::support::batch::check_each;
use crate::support::cases::Case;
use crate::support::differential::Setup;
use crate::support::tools::{LOMBOKS, Lombok};

#[test]
fn lombok_rejects_each_misuse() {
    check_each(&Case::all("misuse"), |case| {
        let value = |flag: &str| case.flags.iter().skip_while(|word| *word != flag).nth(1);
        let lombok = value("--lombok-version").map_or(LOMBOKS[0], |version| Lombok { version: version.clone().leak() });
        let setup = Setup::new(lombok, value("--release").map_or(17, |release| release.parse().unwrap()));
        assert!(setup.with_lombok().compile(&case.files).is_err(), "Lombok accepts this");
    });
}
