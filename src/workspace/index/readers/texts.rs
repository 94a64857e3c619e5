//! Finds Lombok's annotations where a program names them in text, as a pointcut or an annotation processor does.

use std::fs;
use std::ops::ControlFlow;
use std::path::PathBuf;

use memchr::memmem;

use crate::base::identifiers::is_word_part;
use crate::base::parallel::in_order;
use crate::java;
use crate::lombok::Lombok;

const PACKAGE: &str = "lombok.";
/// Only these reach a class file. An annotation processor can see the others too.
const IN_CLASS_FILES: [Lombok; 2] = [Lombok::Generated, Lombok::NonNull];
const PROCESSOR_PACKAGES: [&str; 2] = ["javax.annotation.processing", "javax.lang.model"];

pub struct Naming {
    pub file: PathBuf,
    pub text: String,
    pub annotations: Vec<Lombok>,
}

pub fn namings(files: impl Iterator<Item = PathBuf> + Send, jobs: usize) -> Vec<Naming> {
    let mut found = Vec::new();
    in_order(files, jobs, naming_in, |naming| {
        found.extend(naming);
        ControlFlow::Continue(())
    });
    found
}

fn naming_in(file: PathBuf) -> Option<Naming> {
    let has_strings = match file.extension()?.to_str()? {
        "java" | "kt" | "groovy" | "scala" => true,
        "aj" => false,
        "xml" if file.ancestors().any(|folder| folder.ends_with("resources")) => false,
        _ => return None,
    };
    let bytes = fs::read(&file).ok()?;
    memmem::find_iter(&bytes, PACKAGE).find(|&at| !bytes[..at].ends_with(b"import "))?;
    let text = String::from_utf8_lossy(&bytes).into_owned();
    let parts: Vec<&str> = match has_strings {
        true => java::comments_and_quotes(&text)
            .iter()
            .map(|span| span.of(&text))
            .filter(|it| it.starts_with('"'))
            .collect(),
        false => vec![&text],
    };
    let mut annotations = Vec::from_iter(parts.into_iter().flat_map(annotations_in));
    if !PROCESSOR_PACKAGES.iter().any(|package| text.contains(package)) {
        annotations.retain(|annotation| IN_CLASS_FILES.contains(annotation));
    }
    (!annotations.is_empty()).then_some(Naming { file, text, annotations })
}

/// An import in a string is part of a template, which reads nothing.
fn annotations_in(text: &str) -> impl Iterator<Item = Lombok> {
    let starts = text.match_indices(PACKAGE).map(|(at, _)| at);
    let starts = starts.filter(|&at| !text[..at].ends_with("import ") && !text[..at].ends_with(is_word_part));
    starts.filter_map(|at| Lombok::named(text[at..].split(|letter| !is_word_part(letter) && letter != '.').next()?))
}
