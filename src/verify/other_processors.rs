//! Finds the annotation processors that read Lombok's annotations. Compiling with Lombok alone doesn't show what they make.

use std::path::{Path, PathBuf};

use crate::base::archive;
use crate::config::{Micronaut, Processors};
use crate::lombok::jar::is_lombok_jar;
use crate::workspace::has_file;

const SERVICE: &str = "META-INF/services/javax.annotation.processing.Processor";
/// A class names one of Lombok's annotations in a string, or by its type.
const NAMES_OF_LOMBOK: [&[u8]; 2] = [b"lombok.", b"Llombok/"];
/// These name Lombok too. MapStruct only waits for it, and Error Prone only looks. Spring's describes properties for editors.
const WITHOUT_EFFECT_ON_CLASSES: [&str; 4] =
    ["mapstruct-processor-", "lombok-mapstruct-binding-", "error_prone_", "spring-boot-configuration-processor-"];

/// Gives the name of one. javac looks for processors in `search_path`.
pub fn reader_of_annotations(known: &Processors, search_path: &[PathBuf]) -> Option<String> {
    if matches!(known.micronaut, Micronaut::ReadsBuilders | Micronaut::OfUnknownVersion) {
        return Some("Micronaut's processor".to_owned());
    }
    search_path.iter().find_map(|jar| {
        let name = jar.file_name()?.to_string_lossy();
        let is_known = is_lombok_jar(jar) || WITHOUT_EFFECT_ON_CLASSES.iter().any(|start| name.starts_with(start));
        let is_reader = !is_known && jar.is_file() && has_file(jar, &[SERVICE]) == Some(true) && may_name_lombok(jar);
        is_reader.then(|| format!("the processor in {name}"))
    })
}

fn may_name_lombok(jar: &Path) -> bool {
    let mut is_named = false;
    let read = archive::each_file(jar, |entry| {
        let mut bytes = Vec::new();
        entry.content.read_to_end(&mut bytes)?;
        // A processor that was itself built with Lombok has its mark.
        let is_no_mark = |start: usize| {
            !bytes[start..].starts_with(b"Llombok/Generated;") && !bytes[start..].starts_with(b"Llombok/NonNull;")
        };
        let is_in_class = |name: &&[u8]| memchr::memmem::find_iter(&bytes, name).any(is_no_mark);
        is_named |= entry.name.ends_with(".class") && NAMES_OF_LOMBOK.iter().any(is_in_class);
        Ok(())
    });
    is_named || read.is_err()
}
