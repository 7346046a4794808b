//! `bluffkit new`

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, bail};
use bluffkit_core::parts::Kind;
use serde_json::json;

use super::source::SourceFlag;
use crate::Usage;
use crate::context::Context;
use crate::output::say;

/// Names that are taken by Rust, by Cargo, or by the templates themselves.
const RESERVED: &str = "default none test core std alloc proc-macro build deps examples incremental self super crate serde \
    abstract as async await become box break const continue do dyn else enum extern false final fn for gen if impl \
    in let loop macro match mod move mut override priv pub ref return static struct trait true try type typeof \
    unsafe unsized use virtual where while yield";

#[derive(clap::Args)]
pub(crate) struct New {
    /// What the plugin is to hold
    kind: Template,
    /// Its name, in small letters, digits and hyphens
    name: String,
    /// Start from a game with a deck of cards, hands and tricks
    #[arg(long)]
    cards: bool,
    /// The folder to make [default: NAME]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    source: SourceFlag,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Template {
    Game,
    Profiler,
}

impl New {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let name = &self.name;
        let (kind, code, next) = match self.kind {
            Template::Game if self.cards => {
                (Kind::Game, include_str!("../../../templates/cards.rs"), format!("play {name}"))
            }
            Template::Profiler if self.cards => bail!(Usage("--cards is for a game".into())),
            Template::Game => {
                (Kind::Game, include_str!("../../../templates/game.rs"), format!("play {name}"))
            }
            Template::Profiler => (
                Kind::Profiler,
                include_str!("../../../templates/profiler.rs"),
                format!("evaluate ghosts --profiler {name} prototype"),
            ),
        };
        self.check_name(context, kind)?;
        let library = format!("target/release/{DLL_PREFIX}{}{DLL_SUFFIX}", name.replace('-', "_"));
        let commands = format!(
            "cargo test\ncargo build --release\nbluffkit check {name} --plugin {library}\nbluffkit {next} --plugin {library}"
        );
        let source = self.source.find()?;
        let from = |folder| source.of(&format!("framework/{folder}"));
        let manifest = format!(
            include_str!("../../../templates/manifest.toml"),
            name = name,
            core = from("core"),
            plugin = from("plugin"),
            check = from("check"),
        ) + &source.patches()?;
        let files = [
            ("Cargo.toml", manifest),
            ("src/lib.rs", code.replace("PART_NAME", name)),
            (
                "README.md",
                format!("# {name}\n\nA {kind} for bluffkit.\n\n```sh\n{commands}\n```\n"),
            ),
            (".gitignore", "/target\n".into()),
        ];
        let folder = self.out.clone().unwrap_or_else(|| name.into());
        write(&folder, &files).with_context(|| format!("cannot make {}", folder.display()))?;
        Ok(match context.json {
            true => say!("{}", json!({"folder": folder.to_string_lossy(), "library": library})),
            false => say!(
                "The {kind} is in {}. In that folder, run:\n\n{commands}",
                folder.join("src/lib.rs").display()
            ),
        }?)
    }

    fn check_name(&self, context: &Context, kind: Kind) -> Result<()> {
        let name = &self.name;
        let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || "-_".contains(c);
        if !name.starts_with(|c: char| c.is_ascii_lowercase())
            || !name.chars().all(is_plain)
            || name.len() > 64
        {
            bail!(Usage(
                "a name is a small letter and then up to 63 small letters, digits and hyphens"
                    .into()
            ));
        }
        let is_listed = context.registry.list(kind).iter().any(|part| part.name == *name);
        if is_listed || name.starts_with("bluffkit") || RESERVED.split(' ').any(|word| word == name)
        {
            bail!(Usage(format!("the name `{name}` is taken")));
        }
        Ok(())
    }
}

fn write(folder: &Path, files: &[(&str, String)]) -> Result<()> {
    if folder.read_dir().is_ok_and(|mut entries| entries.next().is_some()) {
        bail!("it is there already, and is not empty");
    }
    std::fs::create_dir_all(folder.join("src"))?;
    Ok(files.iter().try_for_each(|(name, content)| std::fs::write(folder.join(name), content))?)
}
