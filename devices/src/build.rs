//! A build file, with those that it extends.

use std::path::{Path, PathBuf};

use bluffkit_core::Spec;
use bluffkit_core::text::{Source, suggest};
use ron::value::RawValue;
use serde::Deserialize;

use crate::file::File;
use crate::{Choices, Class, DeviceError, Given, Input, Interface, KeyMap, Skin};

/// Everything that goes into a build.
#[derive(Debug)]
#[non_exhaustive]
pub struct Build {
    /// The app's name; by default, its first game's.
    pub title: Option<String>,
    /// The device.
    pub class: Class,
    /// The games and what plays them.
    pub choices: Choices,
    /// The transports.
    pub transports: Vec<Given<Spec>>,
    /// The skins that a person can choose from.
    pub skins: Vec<Skin>,
    /// The keys.
    pub keys: KeyMap,
    /// Crates of parts, to be compiled in.
    pub crates: Vec<Given<Crate>>,
    /// Libraries, to be loaded at run time.
    pub plugins: Vec<Given<PathBuf>>,
}

/// A crate of parts from outside, which has a `register` function.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Crate {
    /// Its package's name.
    pub name: String,
    /// Its folder, unless it is in git.
    pub path: Option<PathBuf>,
    /// Its repository's URL, unless it is in a folder.
    pub git: Option<String>,
    /// The commit, tag or branch there.
    pub rev: Option<String>,
}

type List<'a> = Option<Vec<&'a RawValue>>;

#[derive(Deserialize)]
#[serde(rename = "Build", deny_unknown_fields)]
struct Fields<'a> {
    #[serde(rename = "format")]
    _format: Option<u32>,
    #[serde(borrow)]
    extends: Option<&'a RawValue>,
    title: Option<String>,
    class: Option<&'a RawValue>,
    #[serde(borrow)]
    games: List<'a>,
    extractor: Option<&'a RawValue>,
    profiler: Option<&'a RawValue>,
    #[serde(borrow)]
    agents: List<'a>,
    #[serde(borrow)]
    transports: List<'a>,
    #[serde(borrow)]
    skins: List<'a>,
    keys: Option<&'a RawValue>,
    #[serde(borrow)]
    crates: List<'a>,
    #[serde(borrow)]
    plugins: List<'a>,
}

/// What has been said so far. Each file replaces the fields that it gives.
#[derive(Default)]
struct Draft {
    title: Option<String>,
    class: Option<(Given<String>, Class)>,
    choices: Choices,
    transports: Vec<Given<Spec>>,
    skins: Vec<Skin>,
    /// With the folder of the file that names it.
    keys: Option<(Given<String>, PathBuf)>,
    crates: Vec<Given<Crate>>,
    plugins: Vec<Given<PathBuf>>,
}

impl Build {
    /// Whether a text is meant as a build file, rather than as a config.
    pub fn is_one(text: &str) -> bool {
        let fields = Source(text).field_names("Build");
        let mut lines = text.lines().map(str::trim_start);
        lines.any(|line| line.starts_with("Build"))
            || fields.iter().any(|field| ["class", "extends", "games"].contains(&&**field))
    }

    /// Reads a file, and checks all that can be checked without its parts.
    pub fn read(path: &Path) -> Result<Build, DeviceError> {
        let (file, mut draft) = (File::read(path)?, Draft::default());
        draft.apply(&file, &mut vec![path.canonicalize().unwrap_or_default()])?;
        let Draft { title, class, mut choices, transports, skins, keys, crates, plugins } = draft;
        let (name, class) = class
            .ok_or_else(|| file.blame("", r#"it names no device; add `class: "phone"`, say"#))?;
        let (name, links) = (name.value, class.links.iter().map(String::as_str));
        if choices.games.is_empty() {
            return Err(file.blame("games", "it names no game; add `games: [ghosts]`, say"));
        } else if let Some(transport) = transports
            .iter()
            .find(|transport| !links.clone().any(|link| link == transport.value.name()))
        {
            let link = transport.value.name();
            return Err(
                transport.blame(format!("`{name}` has no link `{link}`; {}", suggest(link, links)))
            );
        } else if let Some(plugin) =
            plugins.first().filter(|_| class.interface == Interface::Browser)
        {
            return Err(plugin
                .blame("a browser cannot load a native library; name its source under `crates`"));
        }
        choices.has_usual = choices.agents.is_empty();
        let usual = KeyMap::usual(class.input.contains(&Input::Keypad))?;
        let keys = match keys {
            Some((named, folder)) => usual.rebound(&named, &folder)?,
            None => usual,
        };
        let skins = if skins.is_empty() { Skin::shipped()? } else { skins };
        Ok(Build { title, class, choices, transports, skins, keys, crates, plugins })
    }
}

impl Draft {
    fn apply(&mut self, file: &File, chain: &mut Vec<PathBuf>) -> Result<(), DeviceError> {
        let (fields, folder): (Fields, _) = (file.parse("Build")?, &file.folder);
        if let Some(named) = fields.extends.map(|raw| file.value::<PathBuf>(raw)).transpose()? {
            let path = folder.join(&named.value);
            let (base, real) = (
                File::read(&path).map_err(|error| named.blame(error))?,
                path.canonicalize().unwrap_or_default(),
            );
            if chain.contains(&real) {
                let names = chain
                    .iter()
                    .chain([&real])
                    .map(|link| link.file_name().unwrap_or_default().to_string_lossy());
                return Err(named.blame(format!(
                    "`extends` goes round in a circle: {}",
                    Vec::from_iter(names).join(" -> ")
                )));
            }
            chain.push(real);
            self.apply(&base, chain)?;
        }
        let spec = |raw| {
            let piece = file.piece(raw);
            Spec::from_ron(piece.value)
                .map(|spec| piece.with(spec))
                .map_err(|error| piece.blame(error))
        };
        let class = |raw| {
            file.value(raw).and_then(|name| Class::find(&name, folder).map(|class| (name, class)))
        };
        let outside = |raw| {
            let mut dependency: Given<Crate> = file.value(raw)?;
            dependency.value.path = dependency.value.path.take().map(|path| folder.join(path));
            match (&dependency.value.path, &dependency.value.git) {
                (Some(path), None) if !path.join("Cargo.toml").is_file() => {
                    Err(dependency.blame(format!("there is no Cargo.toml in {}", path.display())))
                }
                (Some(_), Some(_)) | (None, None) => {
                    Err(dependency.blame("a crate has either a `path` or a `git` URL"))
                }
                _ => Ok(dependency),
            }
        };
        self.title = fields.title.or(self.title.take());
        replace(&mut self.class, fields.class, class)?;
        replace(&mut self.choices.extractor, fields.extractor, spec)?;
        replace(&mut self.choices.profiler, fields.profiler, spec)?;
        replace(&mut self.keys, fields.keys, |raw| Ok((file.value(raw)?, folder.clone())))?;
        replace_all(&mut self.choices.games, fields.games, spec)?;
        replace_all(&mut self.choices.agents, fields.agents, spec)?;
        replace_all(&mut self.transports, fields.transports, spec)?;
        replace_all(&mut self.skins, fields.skins, |raw| Skin::find(&file.value(raw)?, folder))?;
        replace_all(&mut self.crates, fields.crates, outside)?;
        replace_all(&mut self.plugins, fields.plugins, |raw| {
            file.value::<PathBuf>(raw).map(|plugin| plugin.with(folder.join(&plugin.value)))
        })
    }
}

fn replace<'a, T>(
    old: &mut Option<T>,
    new: Option<&'a RawValue>,
    read: impl Fn(&'a RawValue) -> Result<T, DeviceError>,
) -> Result<(), DeviceError> {
    *old = new.map(read).transpose()?.or(old.take());
    Ok(())
}

fn replace_all<'a, T>(
    old: &mut Vec<T>,
    new: List<'a>,
    read: impl Fn(&'a RawValue) -> Result<T, DeviceError>,
) -> Result<(), DeviceError> {
    if let Some(new) = new {
        *old = new.into_iter().map(read).collect::<Result<_, _>>()?;
    }
    Ok(())
}
