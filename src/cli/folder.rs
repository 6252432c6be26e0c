//! The files below a folder.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::console::{self, reason};
use super::files::name_of;
use super::status::Done;
use crate::diagnostic::Diagnostic;

/// The file itself or, for a folder, the puzzles below it.
pub fn puzzles(path: &Path) -> Done<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut found = files(path)?;
    found.retain(|file| file.extension() == Some("puzzle".as_ref()));
    if found.is_empty() {
        let message = format!("{} holds no .puzzle file", name_of(path));
        return Err(console::refuse(Diagnostic::error(message)));
    }
    Ok(found)
}

/// Every file that is not hidden, through links, in order of name.
pub fn files(folder: &Path) -> Done<Vec<PathBuf>> {
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name();
    let is_shown = |entry: &DirEntry| entry.depth() == 0 || !is_hidden(entry.path());
    let mut found = Vec::new();
    for entry in walk.into_iter().filter_entry(is_shown) {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) => found.push(entry.into_path()),
            Err(error) => found.extend(unreadable(&error, folder)?),
        }
    }
    Ok(found)
}

/// An archive made on a Mac keeps its own records in `__MACOSX`.
pub fn is_hidden(path: &Path) -> bool {
    path.file_name()
        .is_some_and(|name| name.as_encoded_bytes().starts_with(b".") || name == "__MACOSX")
}

/// A broken link is kept as a file, so that it fails if it is one that is wanted.
fn unreadable(error: &walkdir::Error, folder: &Path) -> Done<Option<PathBuf>> {
    let path = error.path().unwrap_or(folder);
    let is_below = error.depth() > 0;
    if error.loop_ancestor().is_some() || (is_below && is_hidden(path)) {
        return Ok(None);
    }
    if is_below && path.is_symlink() && !path.exists() {
        console::note(&format!("{} is a link to nothing.\n", name_of(path)));
        return Ok(Some(path.to_owned()));
    }
    let cause = error.io_error().map(reason).unwrap_or_default();
    let message = format!("cannot read {}: {cause}", name_of(path));
    Err(console::refuse(Diagnostic::error(message)))
}
