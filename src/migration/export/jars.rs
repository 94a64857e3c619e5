//! A sources jar as the argument, and a jar as the target. The run itself works on temporary folders.

use std::fs::{self, File};
use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};

use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipWriter};

use crate::base::diagnostic::Diagnostic;
use crate::base::paths::portable;
use crate::base::process::ScratchFolder;
use crate::base::{archive, write};
use crate::workspace::{CommandLine, LOMBOK_CONFIG, Paths, Scope, Sources, is_java, walk};

pub struct Unpacked {
    pub jar: PathBuf,
    scratch: ScratchFolder,
}

pub fn is_jar(path: &Path) -> bool {
    !path.is_dir()
        && path.extension().is_some_and(|it| it.eq_ignore_ascii_case("jar") || it.eq_ignore_ascii_case("zip"))
}

impl Unpacked {
    /// Puts the jar's content in its place on the command line. The settings around the jar hold for its sources.
    pub fn new(jar: &Path, command_line: &mut CommandLine) -> Result<Unpacked, Diagnostic> {
        let unpacked = Unpacked { jar: jar.to_owned(), scratch: ScratchFolder::new()? };
        unpack(jar, &unpacked.sources()).map_err(|error| {
            let is_too_large = error.kind() == io::ErrorKind::FileTooLarge;
            let remedy =
                if is_too_large { "unpack it yourself, and name the folder" } else { "name a jar of Java sources" };
            Diagnostic::new(format!("can't unpack {}: {error}", jar.display()), remedy)
        })?;
        let Sources { configuration, current_dir, .. } = &Sources::new(command_line.clone())?;
        let folder = current_dir.absolute(jar).with_file_name("");
        let config = configuration.lombok_configs.merged_text(&folder)?;
        fs::write(unpacked.scratch.path().join(LOMBOK_CONFIG), config).map_err(Diagnostic::no_scratch_space)?;
        let (settings, flags) = (configuration.settings(&folder)?, &mut command_line.options.flags);
        flags.lombok_version = settings.lombok_version;
        flags.release = settings.release;
        flags.encoding = Some(configuration.encoding_in(&folder));
        command_line.paths = Paths::Named(vec![unpacked.sources()]);
        Ok(unpacked)
    }

    pub fn sources(&self) -> PathBuf {
        self.scratch.path().join("sources")
    }

    /// Gives the name of an unpacked file for a message. The path is absolute.
    pub fn shown(&self, file: &Path) -> Option<PathBuf> {
        Some(format!("{}!/{}", self.jar.display(), portable(file.strip_prefix(self.sources()).ok()?)).into())
    }
}

fn unpack(jar: &Path, folder: &Path) -> io::Result<()> {
    fs::create_dir(folder)?;
    archive::each_file(jar, |entry| {
        let file = folder.join(entry.path.ok_or_else(|| io::Error::other("an entry's name leads out of it"))?);
        fs::create_dir_all(file.with_file_name(""))?;
        io::copy(entry.content, &mut File::create_new(file)?).map(drop)
    })
}

/// Writes the results in `folder` as a jar. Where they come from one, it keeps the order and all other entries.
pub fn pack(folder: &Path, source: Option<&Unpacked>, copies_resources: bool, jar: &Path) -> Result<(), Diagnostic> {
    let bytes = packed(folder, source.map(|it| it.jar.as_path()), copies_resources)
        .map_err(|error| Diagnostic::new(format!("can't write {}: {error}", jar.display()), "name a folder instead"))?;
    write::overwrite(jar, &bytes)
}

fn packed(folder: &Path, source: Option<&Path>, copies_resources: bool) -> ZipResult<Vec<u8>> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    let add = |writer: &mut ZipWriter<_>, name: &Path| -> ZipResult<()> {
        // A fixed time keeps a build reproducible.
        writer.start_file(portable(name), SimpleFileOptions::default().last_modified_time(DateTime::default()))?;
        Ok(writer.write_all(&fs::read(folder.join(name))?)?)
    };
    if let Some(source) = source {
        let mut archive = archive::open(source)?;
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
