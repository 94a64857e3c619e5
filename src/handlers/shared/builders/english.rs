//! The singular of a name, by the same rules of English that Lombok applies.

/// Where an ending may start.
#[derive(Clone, Copy)]
enum Starts {
    Anywhere,
    /// After at least one letter.
    InsideName,
    /// At the start of the name, or at a capital.
    AtWord,
}

use Starts::{Anywhere, AtWord, InsideName};

/// Plural endings with their singular; `None` where Lombok won't guess. The first that fits decides.
#[rustfmt::skip]
const ENDINGS: &[(Starts, &str, Option<&str>)] = &[
    (Anywhere, "quizzes", Some("quiz")), (Anywhere, "matrices", Some("matrix")), (Anywhere, "indices", Some("index")),
    (Anywhere, "vertices", Some("vertex")), (Anywhere, "statuses", Some("status")), (Anywhere, "buses", Some("bus")),
    (Anywhere, "aliases", Some("alias")), (Anywhere, "alias", None), (Anywhere, "species", None),
    (Anywhere, "series", None), (AtWord, "news", None), (AtWord, "axes", None), (InsideName, "axes", Some("axe")),
    (Anywhere, "sexes", Some("sex")), (AtWord, "testes", Some("testis")), (AtWord, "crises", Some("crisis")),
    (Anywhere, "synopses", Some("synopsis")), (Anywhere, "prognoses", Some("prognosis")),
    (Anywhere, "theses", Some("thesis")), (Anywhere, "diagnoses", Some("diagnosis")),
    (Anywhere, "analyses", Some("analysis")), (Anywhere, "octopodes", Some("octopus")),
    (Anywhere, "minutiae", Some("minutia")), (Anywhere, "children", Some("child")), (AtWord, "mice", Some("mouse")),
    (AtWord, "lice", Some("louse")), (AtWord, "men", Some("man")), (AtWord, "women", Some("woman")),
    (AtWord, "leaves", Some("leaf")), (Anywhere, "movies", Some("movie")), (Anywhere, "zombies", Some("zombie")),
    (Anywhere, "shoes", Some("shoe")), (Anywhere, "bases", Some("base")), (Anywhere, "moves", Some("move")),
    (Anywhere, "saves", Some("save")), (Anywhere, "hives", Some("hive")), (InsideName, "tives", Some("tive")),
    (InsideName, "lves", Some("lf")), (InsideName, "rves", Some("rf")), (InsideName, "ves", None),
    (InsideName, "quies", Some("quy")), (InsideName, "ies", Some("y")), (InsideName, "oes", Some("o")),
    (InsideName, "sses", Some("ss")), (InsideName, "ches", Some("ch")), (InsideName, "shes", Some("sh")),
    (InsideName, "xes", Some("x")), (InsideName, "us", None), (InsideName, "is", None), (InsideName, "ss", None),
    (InsideName, "s", Some("")),
];

pub fn singular(plural: &str) -> Option<String> {
    let (stem, written, replacement) = ENDINGS.iter().find_map(|&(starts, ending, replacement)| {
        let (stem, written) = plural.split_at_checked(plural.len().checked_sub(ending.len())?)?;
        let may_start_here = match starts {
            Anywhere => true,
            InsideName => !stem.is_empty(),
            AtWord => stem.is_empty() || written.starts_with(char::is_uppercase),
        };
        (may_start_here && written.eq_ignore_ascii_case(ending)).then_some((stem, written, replacement))
    })?;
    let mut ending = replacement?.to_owned();
    if let Some(first) = ending.get_mut(..1)
        && written.starts_with(char::is_uppercase)
    {
        first.make_ascii_uppercase();
    }
    Some(format!("{stem}{ending}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plurals_become_singular() {
        let found = ["tags", "entries", "grandChildren", "topMen", "taxes", "shelves", "boxes"]
            .map(|plural| singular(plural).unwrap());
        assert_eq!(found, ["tag", "entry", "grandChild", "topMan", "taxe", "shelf", "box"]);
    }

    #[test]
    fn doubtful_names_have_none() {
        assert_eq!(["sheep", "specimen", "status", "knives", "axes", "s"].map(singular), [const { None }; 6]);
    }
}
