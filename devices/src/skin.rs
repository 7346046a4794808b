//! How the browser interface looks.

use std::collections::BTreeMap;
use std::path::Path;

use bluffkit_core::Ruleset;
use bluffkit_core::text::suggest;
use serde::{Deserialize, Serialize};

use crate::file::File;
use crate::{DeviceError, Given};

const SHIPPED: [(&str, &str); 2] =
    [("light", include_str!("../skins/light.ron")), ("dark", include_str!("../skins/dark.ron"))];
/// The parts of the screen of a game.
const AREAS: [&str; 5] = ["bar", "board", "trays", "prompt", "side"];

/// Colours, fonts, positions and images. Whatever a file leaves out is as in the shipped skin that
/// is as dark.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Skin {
    #[serde(rename = "format", skip_serializing)]
    _format: Option<u32>,
    name: String,
    #[serde(default)]
    dark: bool,
    #[serde(default)]
    colours: BTreeMap<String, String>,
    #[serde(default)]
    fonts: BTreeMap<String, String>,
    portrait: Option<Layout>,
    landscape: Option<Layout>,
    /// By `GAME/ART`: each file with the side, in pixels, that it is drawn for.
    #[serde(default)]
    images: BTreeMap<String, Vec<(u32, String)>>,
    /// The content of each image, by the name that `images` now has for it.
    #[serde(skip)]
    pub files: Vec<(String, Vec<u8>)>,
    /// Where it was named.
    #[serde(skip)]
    named: Option<Given<String>>,
}

/// A CSS grid.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Layout {
    areas: Vec<String>,
    columns: String,
    rows: String,
}

impl Skin {
    /// The shipped skins.
    pub fn shipped() -> Result<Vec<Skin>, DeviceError> {
        SHIPPED
            .iter()
            .map(|&(name, _)| Skin::find(&Given::by("skin", name.into()), Path::new("")))
            .collect()
    }

    pub(crate) fn find(named: &Given<String>, folder: &Path) -> Result<Skin, DeviceError> {
        let file = File::find(named, folder, "skin", &SHIPPED)?;
        let mut skin: Skin = file.parse("Skin")?;
        let base = named.with(SHIPPED[usize::from(skin.dark)].0.into());
        let base: Skin = File::find(&base, folder, "skin", &SHIPPED)?.parse("Skin")?;
        for (what, given, usual) in
            [("colour", &mut skin.colours, base.colours), ("font", &mut skin.fonts, base.fonts)]
        {
            if let Some(name) = given.keys().find(|name| !usual.contains_key(*name)) {
                let hint = suggest(name, usual.keys().map(String::as_str));
                return Err(file
                    .blame(&format!("{name:?}"), format!("there is no {what} `{name}`; {hint}")));
            }
            *given = usual.into_iter().chain(std::mem::take(given)).collect();
        }
        for (name, layout) in [("portrait", &skin.portrait), ("landscape", &skin.landscape)] {
            let Some(Layout { areas, .. }) = layout else { continue };
            let used: Vec<&str> = areas.iter().flat_map(|row| row.split_whitespace()).collect();
            let is_square =
                areas.iter().all(|row| row.split_whitespace().count() * areas.len() == used.len());
            if !is_square
                || !AREAS.iter().all(|area| used.contains(area))
                || !used.iter().all(|area| *area == "." || AREAS.contains(area))
            {
                return Err(file.blame(
                    name,
                    format!("`areas` must be rows of one length that place {}", AREAS.join(", ")),
                ));
            }
        }
        for (_, path) in skin.images.values_mut().flatten() {
            let content = crate::file::read(&file.folder.join(&*path))
                .map_err(|error| file.blame(path, format!("{path}: {error}")))?;
            // A name from the content cannot leave the build's folder, or clash with another.
            let id = bluffkit_core::records::RecordId::from_bytes(&content);
            *path = format!(
                "images/{id}.{}",
                Path::new(path).extension().unwrap_or_default().display()
            );
            skin.files.push((path.clone(), content));
        }
        Ok(Skin { named: Some(named.clone()), ..skin })
    }

    /// Checks that each image is for some art of one of these games.
    pub fn check_images(&self, games: &[Ruleset]) -> Result<(), DeviceError> {
        let names = |game: &Ruleset| {
            Vec::from_iter(game.info().art.iter().map(|art| format!("{}/{}", game.id(), art.name)))
        };
        let known: Vec<String> = games.iter().flat_map(names).collect();
        match self.images.keys().find(|name| !known.contains(name)).zip(self.named.as_ref()) {
            Some((name, named)) => {
                let hint = suggest(name, known.iter().map(String::as_str));
                Err(named.blame(format!(
                    "it has an image for `{name}`, which no game here draws; {hint}"
                )))
            }
            None => Ok(()),
        }
    }
}
