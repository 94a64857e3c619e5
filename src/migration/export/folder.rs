//! Writes every source of a plan below a folder, where it replaces what an earlier run has left.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use crate::base::diagnostic::{Diagnostic, FileDiagnostics, Problem};
use crate::base::write;
use crate::migration::plan::{Observer, Plan, PlannedSource};
use crate::workspace::{Content, SourcePath, Sources};

struct Target<'a> {
    folder: &'a Path,
    real_folder: PathBuf,
    sources: &'a Sources,
}

/// What can't be written is taken out of the plan, and reported.
pub fn write_folder(
    plan: &mut Plan,
    folder: &Path,
    sources: &Sources,
    observer: &mut dyn Observer,
) -> Result<(), Diagnostic> {
    sources.refuse_link_out_of_repository(folder)?;
    let real_folder = sources.boundary.real_path(&sources.current_dir.absolute(folder));
    let target = Target { folder, real_folder, sources };
    let mut uncopied = Vec::new();
    plan.resources.retain(|(content, resource)| {
        let failure = target.copy(*content, resource).err();
        let is_copied = failure.is_none();
        uncopied.extend(failure.map(|failure| FileDiagnostics::of(&resource.path, failure)));
        is_copied
    });
    plan.tally.files += uncopied.len();
    plan.tally.failed += uncopied.len();
    uncopied.into_iter().for_each(|file| observer.problem(file));

    let mut taken = HashSet::new();
    let with_content = plan.sources.iter().enumerate().filter(|(_, source)| source.content.is_some());
    let claimed =
        Vec::from_iter(with_content.map(|(position, source)| (position, &**source, taken.insert(&source.below_root))));
    let write = |&(position, source, is_free): &(usize, &PlannedSource, bool)| {
        let written = if is_free { target.write(plan, source) } else { Err(target.is_taken(source)) };
        written.err().map(|failure| Box::new((position, failure)))
    };
    let failures = write::by_folder(&claimed, |(_, source, _)| &source.below_root, sources.jobs, write);
    for failure in failures.into_iter().flatten() {
        plan.leave(failure.0, failure.1, observer)?;
    }
    Ok(())
}

impl Target<'_> {
    /// New files go beside their source.
    fn write(&self, plan: &Plan, source: &PlannedSource) -> Result<(), Diagnostic> {
        let place = self.place_of(&source.below_root)?;
        for new in &source.template_files {
            let name = new.path.file_name().unwrap_or_default();
            write::overwrite(&place.with_file_name(name), &new.load(&plan.spool)?.bytes())?;
        }
        plan.content_of(source)?.map_or(Ok(()), |content| write::overwrite(&place, &content.bytes()))
    }

    fn copy(&self, content: Content, resource: &SourcePath) -> Result<(), Diagnostic> {
        let place = self.place_of(&resource.below_root)?;
        let failed = |error| {
            let cause = format!("can't copy this to {}: {error}", place.display());
            Problem::Io.in_file(cause, "check the permissions of both")
        };
        match content {
            Content::EmptyFolder => fs::create_dir_all(&place).map_err(failed),
            _ => write::overwrite(&place, &fs::read(&resource.path).map_err(failed)?),
        }
    }

    /// A link in the place of the file itself is replaced, so only its folder can lead elsewhere.
    fn place_of(&self, below_root: &Path) -> Result<PathBuf, Diagnostic> {
        let place = self.folder.join(below_root);
        let folder = self.sources.current_dir.absolute(&place).with_file_name("");
        if self.sources.boundary.real_folder(&folder).starts_with(&self.real_folder) {
            return Ok(place);
        }
        let cause = format!("a link on the way to {} leads out of {}", place.display(), self.folder.display());
        Err(Problem::Io.in_file(cause, "remove that link, or name another folder"))
    }

    fn is_taken(&self, source: &PlannedSource) -> Diagnostic {
        let cause = format!("another file goes to {} too", self.folder.join(&source.below_root).display());
        Problem::Io.in_file(cause, "name a folder that holds both, or run once for each with its own --out")
    }
}
