//! `bluffkit build`

mod cargo;
mod carried;
mod needs;
mod out;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context as _, Result};
use bluffkit_core::Registry;
use bluffkit_core::parts::Kind;
use bluffkit_device::{Build, Interface};
use bluffkit_session::{Edition, steered};
use serde_json::json;

use super::site::{self, Files};
use super::source::SourceFlag;
use crate::config::Preset;
use crate::context::Context;
use crate::language;
use crate::output::{note, say};
use bluffkit_files::{WeightFolder, plugins};
use cargo::Cargo;
use carried::Carried;

#[derive(clap::Args)]
pub(crate) struct Assemble {
    /// The build file
    file: PathBuf,
    /// The folder to make, or one that an earlier build made
    #[arg(long, value_name = "DIR", required_unless_present = "check")]
    out: Option<PathBuf>,
    /// Only check the file, and list the parts that would go in
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    source: SourceFlag,
}

impl Assemble {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let build = Build::read(&self.file)?;
        let (class, cargo) = (&build.class, || Cargo::new(&self.source, &build));
        self.out.iter().try_for_each(|folder| out::check(folder))?;
        let mut libraries: Vec<PathBuf> =
            build.plugins.iter().map(|plugin| plugin.value.clone()).collect();
        if !build.crates.is_empty() {
            note("Compiling the outside crates, to see what parts they have.");
            libraries.push(cargo()?.probe()?);
        }
        let mut outside = Registry::default();
        plugins::load_named(&mut outside, &libraries)?;
        let trained = context.data_dir().ok().map(|folder| WeightFolder::new(&folder));
        let carried = Arc::new(Carried::new(trained));
        let (providers, registry) = needs::providers_for(&build, &outside, &carried)?;
        let names = |kind| match kind {
            Kind::Transport if class.interface == Interface::Browser => {
                Vec::from_iter(build.transports.iter().map(|transport| transport.value.name()))
            }
            _ => Vec::from_iter(registry.list(kind).into_iter().map(|part| part.name.as_str())),
        };
        let parts: serde_json::Map<_, _> =
            Kind::ALL.iter().map(|&kind| (format!("{kind}s"), json!(names(kind)))).collect();
        let listed = format!(
            "Parts: {}.",
            Vec::from_iter(Kind::ALL.iter().copied().flat_map(names)).join(", ")
        );
        let Some(folder) = self.out.as_ref().filter(|_| !self.check) else {
            return Ok(if context.json {
                say!("{}", json!({"parts": parts}))
            } else {
                say!("{listed}")
            }?);
        };

        let is_web = class.interface == Interface::Browser;
        let files = match is_web {
            true => {
                let mut solving = registry.clone();
                solving.use_cache(carried.clone());
                web_files(&build, &solving, context.data_dir().ok().as_deref(), || {
                    cargo()?.web(&providers, &carried)
                })?
            }
            false => {
                let preset = serde_json::to_string(&Preset::new(&build, &registry)?)?;
                let mut files = Files::from([cargo()?.native(&providers, &preset, &carried)?]);
                for path in &libraries[..build.plugins.len()] {
                    files.insert(
                        path.file_name().unwrap_or_default().to_string_lossy().into(),
                        std::fs::read(path)?,
                    );
                }
                files
            }
        };
        out::write(folder, &files, !is_web)
            .with_context(|| format!("cannot write {}", folder.display()))?;
        let size = |content: &Vec<u8>| if is_web { gzipped(content) } else { Ok(content.len()) };
        let (bytes, limit) = (
            files.values().map(size).sum::<Result<usize>>()? as u64,
            class.size_kb.saturating_mul(1000),
        );
        let measure = format!(
            "{} KB{}, of {} KB allowed",
            bytes.div_ceil(1000),
            if is_web { " gzipped" } else { "" },
            class.size_kb
        );
        match context.json {
            true => say!(
                "{}",
                json!({"bytes": bytes, "limit": limit, "fits": bytes <= limit, "gzipped": is_web, "parts": parts})
            ),
            false => say!("{listed}\nBuilt {}: {measure}.", folder.display()),
        }?;
        if bytes > limit {
            note(format_args!("warning: the build is too large for its class: {measure}"));
        }
        Ok(())
    }
}

fn web_files(
    build: &Build,
    registry: &Registry,
    data_dir: Option<&Path>,
    compile: impl FnOnce() -> Result<Vec<u8>>,
) -> Result<Files> {
    // Making each opponent solves the games that are small enough.
    let mut edition = Edition::new(build.choices.offers(registry, build.class.limits)?);
    edition.is_private = true;
    let games = site::games(&edition, registry)?;
    let title = build.title.as_ref().unwrap_or(&games[0].info().title);
    let content = (Some(&edition), &language::catalog(&games, data_dir)?);
    let mut files = site::page_files(title, Some(&build.class), &build.skins, &build.keys, content);
    if !build.transports.is_empty() {
        site::add_remote(
            &mut files,
            &Vec::from_iter(build.transports.iter().map(|transport| transport.value.name())),
        );
    }
    if games.iter().any(|game| steered(game).is_some()) {
        site::add_live(&mut files);
    }
    site::make_offline(&mut files, compile()?);
    Ok(files)
}

fn gzipped(content: &[u8]) -> Result<usize> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(content)?;
    Ok(encoder.finish()?.len())
}
