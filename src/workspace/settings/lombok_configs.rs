//! Finds the `lombok.config` files that hold for a folder, with the files that they import.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use crate::base::diagnostic::{Diagnostic, FileDiagnostics, Problem};
use crate::base::paths::{Cache, normalize};
use crate::lombok::{ConfigFile, LombokConfig, LombokVersion, Quirk};
use crate::workspace::boundary::Boundary;

pub const LOMBOK_CONFIG: &str = "lombok.config";
const MAX_BYTES: u64 = 1 << 20;

pub struct Loaded {
    /// `archive.jar!/name` for a file inside an archive.
    pub path: PathBuf,
    pub statements: ConfigFile,
    imports: Vec<PathBuf>,
}

/// Nearest first, so that the first to set a key wins.
type Chain = Arc<Vec<Arc<Loaded>>>;

pub struct LombokConfigs {
    boundary: Arc<Boundary>,
    files: Cache<Result<Option<Arc<Loaded>>, Diagnostic>>,
    chains: Cache<Result<Chain, Diagnostic>>,
    /// By the nearest config file and the version, so the folders below that file share one.
    values: Cache<Arc<LombokConfig>>,
    warnings: Mutex<Vec<FileDiagnostics>>,
}

impl LombokConfigs {
    pub fn new(boundary: Arc<Boundary>) -> LombokConfigs {
        LombokConfigs {
            boundary,
            files: Cache::default(),
            chains: Cache::default(),
            values: Cache::default(),
            warnings: Mutex::default(),
        }
    }

    pub fn for_folder(&self, folder: &Path) -> Result<Chain, Diagnostic> {
        self.chains.get(folder, || {
            let mut chain: Vec<Arc<Loaded>> = Vec::new();
            let mut pending = vec![folder.join(LOMBOK_CONFIG)];
            while let Some(path) = pending.pop() {
                if let Some(file) = self.file(&path)?
                    && chain.iter().all(|seen| seen.path != path)
                {
                    pending.extend(file.imports.iter().cloned());
                    chain.push(file);
                }
            }
            if chain.iter().any(|file| file.statements.stops_bubbling()) {
                return Ok(Arc::new(chain));
            }
            let Some(parent) = folder.parent() else {
                return Ok(Arc::new(chain));
            };
            let inherited = self.for_folder(parent)?;
            if chain.is_empty() {
                return Ok(inherited);
            }
            let unseen: Vec<_> =
                inherited.iter().filter(|file| chain.iter().all(|seen| seen.path != file.path)).cloned().collect();
            Ok(Arc::new([chain, unseen].concat()))
        })
    }

    /// Gives the values that hold in a folder, for that version of Lombok or else the newest.
    pub fn values(&self, folder: &Path, version: Option<LombokVersion>) -> Result<Arc<LombokConfig>, Diagnostic> {
        let version = version.unwrap_or(LombokVersion::NEWEST);
        let follows_imports = Quirk::ConfigImports.versions().contains(version);
        let chain = if follows_imports { self.for_folder(folder)? } else { self.without_imports(folder)? };
        let Some(nearest) = chain.first() else { return Ok(Arc::default()) };
        Ok(self.values.get(&nearest.path.join(version.to_string()), || {
            let mut config = LombokConfig::default();
            for file in chain.iter().rev() {
                config.apply(&file.statements, version);
                if !folder.ancestors().any(|above| above.join(LOMBOK_CONFIG) == file.path) {
                    config.note_imported(&file.statements);
                }
            }
            Arc::new(config)
        }))
    }

    /// Gives the config files that Lombok reads at a path, imported ones too. It may be a source or a folder of them.
    pub fn chain_at(&self, path: &Path) -> Chain {
        self.for_folder(if path.is_dir() { path } else { path.parent().unwrap_or(path) }).unwrap_or_default()
    }

    pub fn paths(&self, path: &Path) -> Vec<PathBuf> {
        self.chain_at(path).iter().map(|config| config.path.clone()).collect()
    }

    /// Gives the files that hold for a Lombok that knows no imports.
    fn without_imports(&self, folder: &Path) -> Result<Chain, Diagnostic> {
        let mut chain = Vec::new();
        for folder in folder.ancestors() {
            chain.extend(self.file(&folder.join(LOMBOK_CONFIG))?);
            if chain.last().is_some_and(|file| file.statements.stops_bubbling()) {
                break;
            }
        }
        Ok(Arc::new(chain))
    }

    /// Gives the text of one file that says all that holds for a folder.
    pub fn merged_text(&self, folder: &Path) -> Result<String, Diagnostic> {
        let mut merged = "config.stopBubbling = true\n".to_owned();
        for file in self.for_folder(folder)?.iter().rev() {
            let text = read(&file.path).map_err(|error| Diagnostic::cannot_read(&file.path, error))?;
            let statements = text.lines().filter(|line| !line.trim_start().starts_with("import "));
            merged.extend(statements.flat_map(|line| [line, "\n"]));
        }
        Ok(merged)
    }

    pub fn take_warnings(&self) -> Vec<FileDiagnostics> {
        std::mem::take(&mut self.warnings.lock().unwrap_or_else(PoisonError::into_inner))
    }

    fn file(&self, path: &Path) -> Result<Option<Arc<Loaded>>, Diagnostic> {
        self.files.get(path, || {
            let text = match read(path) {
                Ok(text) => text,
                Err(error) if is_absent(&error) && self.boundary.is_sparse(path) => return Err(left_out(path)),
                Err(error) if is_absent(&error) => return Ok(None),
                Err(error) => {
                    return Err(Problem::Io.in_file(
                        format!("can't read {}: {error}", path.display()),
                        "mend that file, since it decides what Lombok generates here",
                    ));
                }
            };
            let (statements, mut diagnostics) = ConfigFile::parse(&text);
            let mut imports = Vec::new();
            for (written, span) in &statements.imports {
                let imported = import_path(path, written);
                if read(&imported).is_err_and(|error| is_absent(&error)) {
                    if self.boundary.is_left_out(&imported) {
                        return Err(left_out(&imported));
                    }
                    diagnostics.push(Problem::IgnoredConfig.at(
                        *span,
                        "Lombok ignores this line: there is no such file",
                        "correct the path",
                    ));
                }
                imports.push(imported);
            }
            if !diagnostics.is_empty() {
                self.warnings.lock().unwrap_or_else(PoisonError::into_inner).push(FileDiagnostics {
                    path: path.to_owned(),
                    text,
                    diagnostics,
                });
            }
            Ok(Some(Arc::new(Loaded { path: path.to_owned(), statements, imports })))
        })
    }
}

fn left_out(config: &Path) -> Diagnostic {
    let cause = format!("{} decides what Lombok generates here, and is not checked out", config.display());
    Problem::Io.in_file(cause, "add it to the sparse checkout, or check its submodule out")
}

/// An import can name any file. Only one whose name says that it is a config is ever changed or deleted.
pub fn is_lombok_config(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.contains("lombok") || name.ends_with(".config")
}

pub fn is_absent(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}

/// Expands `~` and `<VARIABLE>`. An archive without an entry's name stands for its `lombok.config`.
fn import_path(importer: &Path, written: &str) -> PathBuf {
    let mut expanded = String::new();
    let mut rest = written;
    if let (Some(below_home), Some(home)) = (written.strip_prefix('~'), std::env::home_dir()) {
        (expanded, rest) = (home.to_string_lossy().into_owned(), below_home);
    }
    while let Some((before, (name, after))) =
        rest.split_once('<').and_then(|(before, tail)| Some((before, tail.split_once('>')?)))
    {
        expanded.extend([before, &std::env::var(name).unwrap_or_else(|_| format!("<{name}>"))]);
        rest = after;
    }
    expanded.push_str(rest);
    let path = match expanded.split_once('!') {
        Some((archive, entry)) => format!("{archive}!/{entry}"),
        None if is_archive(&expanded) => format!("{expanded}!/{LOMBOK_CONFIG}"),
        None => expanded,
    };
    normalize(&importer.with_file_name("").join(path))
}

fn is_archive(name: &str) -> bool {
    name.ends_with(".jar") || name.ends_with(".zip")
}

fn read(path: &Path) -> io::Result<String> {
    let archive = path.ancestors().find_map(|ancestor| {
        let name = ancestor.to_str()?.strip_suffix('!').filter(|name| is_archive(name))?;
        Some((name, path.strip_prefix(ancestor).ok()?))
    });
    match archive {
        Some((archive, entry)) => read_text(
            zip::ZipArchive::new(open(Path::new(archive))?)?.by_name(&entry.to_string_lossy().replace('\\', "/"))?,
        ),
        None => read_text(open(path)?),
    }
}

/// Lombok takes only a regular file for a config, and anything else could block.
pub fn open(path: &Path) -> io::Result<File> {
    if path.metadata()?.is_file() { File::open(path) } else { Err(ErrorKind::NotFound.into()) }
}

pub fn read_text(input: impl Read) -> io::Result<String> {
    let mut bytes = Vec::new();
    if input.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES {
        return Err(io::Error::other(format!("it is larger than the limit of {} MiB", MAX_BYTES >> 20)));
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
