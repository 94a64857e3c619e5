//! A sources jar as the argument, and a jar as the target. The run itself works on temporary folders.

use std::fs::{self, File};
use std::io::{self, Cursor, Read, Write};
use std::path::{Path, PathBuf};

use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipArchive, ZipWriter};

use crate::base::diagnostic::Diagnostic;
use crate::base::paths::portable;
use crate::base::process::ScratchFolder;
use crate::cli::inputs::Inputs;
use crate::plan::{Change, Plan};
use crate::workspace::{Scope, is_java, walk};

const MAX_UNPACKED_BYTES: u64 = 1 << 30;

pub struct Unpacked {
    pub jar: PathBuf,
    scratch: ScratchFolder,
}

pub fn is_jar(path: &Path) -> bool {
    !path.is_dir()
        && path.extension().is_some_and(|it| it.eq_ignore_ascii_case("jar") || it.eq_ignore_ascii_case("zip"))
}

impl Unpacked {
    /// Puts the jar's content in its place among the inputs. The settings around the jar hold for its sources.
    pub fn of(inputs: &mut Inputs) -> Result<Option<Unpacked>, Diagnostic> {
        let Some(jar) = inputs.paths.iter().find(|path| is_jar(path)).cloned() else { return Ok(None) };
        if inputs.paths.len() > 1 {
            return Err(Diagnostic::new("a jar can't be combined with other paths", "run once for each"));
        }
        let unpacked = Unpacked { jar, scratch: ScratchFolder::new()? };
        unpack(&unpacked.jar, &unpacked.sources()).map_err(|error| {
            Diagnostic::new(format!("can't unpack {}: {error}", unpacked.jar.display()), "name a jar of Java sources")
        })?;
        let project = inputs.project()?;
        let folder = project.absolute(&unpacked.jar).with_file_name("");
        let (settings, config) = (project.settings(&folder)?, project.merged_lombok_config(&folder)?);
        fs::write(unpacked.scratch.path().join("lombok.config"), config).map_err(Diagnostic::no_scratch_space)?;
        (inputs.lombok_version, inputs.release) = (settings.lombok_version, settings.release);
        (inputs.encoding, inputs.paths) = (Some(project.encoding_of(&folder)), vec![unpacked.sources()]);
        Ok(Some(unpacked))
    }

    fn sources(&self) -> PathBuf {
        self.scratch.path().join("sources")
    }

    /// Gives the name of an unpacked file for a message.
    pub fn shown(&self, below_root: &Path) -> PathBuf {
        format!("{}!/{}", self.jar.display(), portable(below_root)).into()
    }
}

fn unpack(jar: &Path, folder: &Path) -> io::Result<()> {
    let (mut archive, mut allowed) = (ZipArchive::new(File::open(jar)?)?, MAX_UNPACKED_BYTES);
    fs::create_dir(folder)?;
    for index in 0..archive.len() {
        let entry = archive.by_index(index)?;
        let name = entry.enclosed_name().ok_or_else(|| io::Error::other("an entry's name leads out of it"))?;
        if entry.is_dir() {
            continue;
        }
        fs::create_dir_all(folder.join(&name).with_file_name(""))?;
        allowed -= io::copy(&mut entry.take(allowed), &mut File::create_new(folder.join(name))?)?;
        if allowed == 0 {
            return Err(io::Error::other("it holds more than the limit of 1 GiB"));
        }
    }
    Ok(())
}

/// Writes the results in `folder` as a jar. Where they come from one, it keeps the order and all other entries.
pub fn pack(folder: &Path, source: Option<&Unpacked>, copies_resources: bool, jar: &Path) -> Result<(), Diagnostic> {
    let bytes = packed(folder, source.map(|it| it.jar.as_path()), copies_resources)
        .map_err(|error| Diagnostic::new(format!("can't write {}: {error}", jar.display()), "name a folder instead"))?;
    Plan::from_iter([Change::Export { path: jar.to_owned(), bytes }])
        .apply()
        .map_err(|unfinished| unfinished.diagnostic)
}

fn packed(folder: &Path, source: Option<&Path>, copies_resources: bool) -> ZipResult<Vec<u8>> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    let add = |writer: &mut ZipWriter<_>, name: &Path| -> ZipResult<()> {
        // A fixed time keeps a build reproducible.
        writer.start_file(portable(name), SimpleFileOptions::default().last_modified_time(DateTime::default()))?;
        Ok(writer.write_all(&fs::read(folder.join(name))?)?)
    };
    if let Some(source) = source {
        let mut archive = ZipArchive::new(File::open(source)?)?;
        for index in 0..archive.len() {
            let entry = archive.by_index_raw(index)?;
            match entry.enclosed_name().filter(|name| is_java(name) && entry.is_file()) {
                Some(name) if folder.join(&name).is_file() => add(&mut writer, &name)?,
                None if copies_resources => writer.raw_copy_file(entry)?,
                _ => {}
            }
        }
    } else {
        for file in walk(folder, Scope::Everything, |_| true) {
            let file = file.map_err(io::Error::from)?;
            if file.file_type().is_file() {
                add(&mut writer, file.path().strip_prefix(folder).unwrap_or(file.path()))?;
            }
        }
    }
    Ok(writer.finish()?.into_inner())
}
