//! Gives a checkout what lies around the user's commit, such as a parent POM beside the clone or an ignored config.
//!
//! All of it is linked, and only read.

use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use crate::base::links::show_at;
use crate::base::paths;
use crate::workspace::{is_build_output, is_java};

/// These files lie above all else, so that nothing around the temporary folder has a say.
const STOPPERS: [(&str, &str); 3] =
    [("lombok.config", "config.stopBubbling = true\n"), ("unlombok.toml", ""), (".editorconfig", "root = true\n")];

/// Makes the folders down to `top` anew in `scratch`, each with links to all else that it has.
/// Gives the folder that stands for the root of the disk, and the empty one that stands for `top`.
pub fn mirror_folders_above(top: &Path, scratch: &Path) -> io::Result<(PathBuf, PathBuf)> {
    STOPPERS.iter().try_for_each(|(name, text)| fs::write(scratch.join(name), text))?;
    let disk = scratch.join("disk");
    fs::create_dir(&disk)?;
    let (mut original, mut mirrored) = (PathBuf::new(), disk.clone());
    for part in top.components() {
        if let Component::Normal(name) = part {
            // What lies in a folder that we may not list is hidden from a walk too.
            for entry in original.read_dir().into_iter().flatten().flatten() {
                if entry.file_name() != name && entry.file_name() != ".git" {
                    show_at(&entry.path(), &mirrored.join(entry.file_name()))?;
                }
            }
            mirrored.push(name);
            fs::create_dir(&mirrored)?;
        }
        original.push(part);
    }
    Ok((disk, mirrored))
}

/// Links what Git doesn't track in the user's working tree. Its sources and its build's output belong to one commit.
pub fn link_untracked(names: &[String], top: &Path, checkout: &Path) -> io::Result<Vec<PathBuf>> {
    let mut links = Vec::new();
    for name in names.iter().map(|name| name.trim_end_matches('/')) {
        let (original, link) = (top.join(name), checkout.join(name));
        let has_place = link.parent().is_some_and(|folder| paths::real(folder).is_ok_and(|real| real == folder));
        if has_place && link.symlink_metadata().is_err() && !is_java(&original) && !is_build_output(&original) {
            show_at(&original, &link)?;
            links.extend(link.symlink_metadata().is_ok().then_some(link));
        }
    }
    Ok(links)
}
