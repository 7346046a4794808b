//! Reading a RON file, shipped or not, and pointing at what is wrong in it.

use std::io::Read;
use std::path::{Path, PathBuf};

use bluffkit_core::text::{Fault, Source, decode, suggest};
use ron::value::RawValue;
use serde::Deserialize;

/// The newest version of every format here.
const FORMAT: u32 = 1;
const LARGEST: u64 = 16 << 20;

/// A file's content, if it is at most 16 MiB.
pub(crate) fn read(path: &Path) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    match std::fs::File::open(path).and_then(|file| file.take(LARGEST + 1).read_to_end(&mut bytes))
    {
        Ok(length) if length as u64 > LARGEST => Err("it is larger than 16 MiB".into()),
        Ok(_) => Ok(bytes),
        Err(error) => Err(error.to_string()),
    }
}

/// A mistake in a file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}: {cause}")]
pub struct DeviceError {
    file: String,
    cause: String,
}

/// A value, and where it was written.
#[derive(Clone, Debug)]
pub struct Given<T> {
    /// The value.
    pub value: T,
    file: String,
    at: Fault,
}

impl<T> Given<T> {
    /// A value that no file gave. `source` says where it comes from.
    pub fn by(source: &str, value: T) -> Given<T> {
        Given { value, file: source.into(), at: Fault::on_line(0, "") }
    }

    /// An error that points at it.
    pub fn blame(&self, cause: impl ToString) -> DeviceError {
        let placed = Fault { cause: cause.to_string(), ..self.at.clone() };
        DeviceError {
            file: self.file.clone(),
            cause: if placed.line == 0 { placed.cause } else { placed.to_string() },
        }
    }

    pub(crate) fn with<U>(&self, value: U) -> Given<U> {
        Given { value, file: self.file.clone(), at: self.at.clone() }
    }
}

pub(crate) struct File {
    name: String,
    /// What its paths are relative to.
    pub(crate) folder: PathBuf,
    text: String,
}

impl File {
    pub(crate) fn read(path: &Path) -> Result<File, DeviceError> {
        let name = path.display().to_string();
        match read(path).map(|bytes| decode(&bytes).text) {
            Ok(text) => {
                Ok(File { name, folder: path.parent().unwrap_or(Path::new("")).into(), text })
            }
            Err(cause) => Err(DeviceError { file: name, cause }),
        }
    }

    /// The shipped file with this name, or the one at this path if it ends in `.ron`.
    pub(crate) fn find(
        named: &Given<String>,
        folder: &Path,
        what: &str,
        shipped: &[(&str, &str)],
    ) -> Result<File, DeviceError> {
        let name = &named.value;
        if let Some((_, text)) = shipped.iter().find(|(known, _)| known == name) {
            return Ok(File {
                name: format!("{what} `{name}`"),
                folder: PathBuf::new(),
                text: (*text).into(),
            });
        } else if name.to_ascii_lowercase().ends_with(".ron") {
            return File::read(&folder.join(name)).map_err(|error| named.blame(error));
        }
        let hint = suggest(name, shipped.iter().map(|&(known, _)| known));
        Err(named.blame(format!(
            "there is no {what} `{name}`; {hint} (or give a path that ends in .ron)"
        )))
    }

    pub(crate) fn parse<'a, T: Deserialize<'a>>(
        &'a self,
        name: &'static str,
    ) -> Result<T, DeviceError> {
        let source = Source(&self.text);
        let parsed = source.check_format(name, FORMAT).and_then(|()| source.parse(&self.text));
        parsed.map_err(|fault| self.error(&fault))
    }

    /// A piece of this file, as text.
    pub(crate) fn piece<'a>(&self, raw: &'a RawValue) -> Given<&'a str> {
        let piece = raw.trim().get_ron();
        Given { value: piece, file: self.name.clone(), at: Source(&self.text).fault(piece, "") }
    }

    pub(crate) fn value<'a, T: Deserialize<'a>>(
        &'a self,
        raw: &'a RawValue,
    ) -> Result<Given<T>, DeviceError> {
        let piece = self.piece(raw);
        Ok(piece.with(Source(&self.text).parse(piece.value).map_err(|fault| self.error(&fault))?))
    }

    /// An error at the first mention of a word, or else at the start.
    pub(crate) fn blame(&self, word: &str, cause: impl Into<String>) -> DeviceError {
        let at = self.text.find(word).unwrap_or(0);
        self.error(&Source(&self.text).fault(&self.text[at..], cause))
    }

    fn error(&self, fault: &Fault) -> DeviceError {
        DeviceError { file: self.name.clone(), cause: fault.to_string() }
    }
}
