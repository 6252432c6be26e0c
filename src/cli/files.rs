//! Reading and writing whole files. The path `-` is standard input.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use super::console::{self, reason};
use super::status::Done;
use super::timed_read::TimedRead;
use crate::budget::Budget;
use crate::diagnostic::{Diagnostic, Origin};
use crate::input::{self, ReadFault, Text};
use crate::render::diagnostic::{Source, Sources};
use crate::render::escape::escape;

/// A text, and what messages call it.
pub struct Document {
    pub name: String,
    text: Text,
}

impl Document {
    pub fn new(name: impl Into<String>, text: impl Into<Text>) -> Self {
        Self {
            name: name.into(),
            text: text.into(),
        }
    }

    pub fn read(path: &Path, origin: Origin, budget: &Budget) -> Done<Self> {
        let name = if is_stdin(path) {
            "standard input".into()
        } else {
            name_of(path)
        };
        let most = match origin {
            Origin::Puzzle => crate::syntax::MOST_BYTES,
            Origin::Input | Origin::Moves => input::MOST_BYTES,
        };
        let text = read_text(path, most, budget).map_err(|fault| {
            let cause = match fault {
                ReadFault::Exhausted(limit) => {
                    let subject = format!("reading {name}");
                    return console::fail(limit.into(), Some(&subject), &Sources::default());
                }
                ReadFault::TooLarge => format!("it is larger than {} MB", most >> 20),
                ReadFault::Io(error) => reason(&error),
            };
            console::refuse(Diagnostic::error(format!("cannot read {name}: {cause}")))
        })?;
        let document = Self::new(name, text);
        match document.text.fault(Origin::Input) {
            None => Ok(document),
            Some(fault) => {
                let sources = Sources {
                    input: Some(document.source()),
                    ..Sources::default()
                };
                Err(console::fail(fault.into(), None, &sources))
            }
        }
    }

    pub fn text(&self) -> &str {
        self.text.as_str()
    }

    pub fn source(&self) -> Source<'_> {
        Source {
            name: &self.name,
            text: self.text(),
        }
    }
}

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

fn read_text(path: &Path, most: usize, budget: &Budget) -> Result<Text, ReadFault> {
    let size = regular_size(path);
    if size.is_none() && budget.time_limit().is_some() {
        let path = path.to_owned();
        return Text::read(TimedRead::new(move || open(&path)), 0, most, budget);
    }
    let stream = open(path).map_err(ReadFault::Io)?;
    Text::read(stream, size.unwrap_or(0), most, budget)
}

fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    if is_stdin(path) {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path)?))
}

/// The size of a regular file, even one that is standard input.
fn regular_size(path: &Path) -> Option<usize> {
    let metadata = if is_stdin(path) {
        #[cfg(unix)]
        let handle = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
        #[cfg(windows)]
        let handle = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
        File::from(handle.ok()?).metadata()
    } else {
        fs::metadata(path)
    };
    let size = metadata.ok().filter(fs::Metadata::is_file)?.len();
    Some(size.try_into().unwrap_or(usize::MAX))
}

/// Safe to print.
pub fn name_of(path: &Path) -> String {
    escape(&path.to_string_lossy()).into_owned()
}

/// What to do about a file that is already there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Existing {
    Replace,
    Keep,
}

/// Writes all of `contents` or, on failure, leaves what was there.
pub fn write(path: &Path, contents: &str, existing: Existing) -> Done {
    write_whole(path, contents, existing).map_err(|error| {
        let message = format!("cannot write {}: {}", name_of(path), reason(&error));
        console::refuse(Diagnostic::error(message))
    })
}

fn write_whole(path: &Path, contents: &str, existing: Existing) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    match &old {
        // A device or a pipe cannot be replaced, and has nothing to lose.
        Some(old) if !old.is_file() => return fs::write(path, contents),
        Some(_) if existing == Existing::Keep => return Err(io::Error::other("it already exists")),
        Some(old) if old.permissions().readonly() => {
            return Err(io::Error::other("it is read-only"));
        }
        _ => {}
    }
    // Through a link, to the file that it names.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().unwrap_or(Path::new(""));
    let _no_draft_is_left = super::watchdog::postpone();
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    draft.as_file_mut().write_all(contents.as_bytes())?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    match existing {
        Existing::Replace => draft.persist(path)?,
        Existing::Keep => draft.persist_noclobber(path)?,
    };
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_replaced_only_when_asked_and_no_draft_is_left() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("kept.txt");
        write_whole(&path, "first", Existing::Keep).unwrap();
        write_whole(&path, "second", Existing::Keep).unwrap_err();
        assert_eq!(fs::read_to_string(&path).unwrap(), "first");
        write_whole(&path, "third", Existing::Replace).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "third");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
