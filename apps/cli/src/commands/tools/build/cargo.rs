//! Writing a crate that holds only a build's parts, and compiling it.

use std::collections::BTreeSet;
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs::File;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, bail};
use bluffkit_core::records::RecordId;
use bluffkit_device::Build;
use serde_json::json;

use super::super::source::{Source, SourceFlag};
use super::carried::Carried;
use bluffkit_parts::Provider;

/// Small code, except where search spends its time.
const WEB_PROFILE: &str =
    "opt-level = \"z\"\nlto = true\ncodegen-units = 1\npanic = \"abort\"\nstrip = true\n";
/// The same. Only the link-time optimiser runs at the top level, which search needs.
const NATIVE_PROFILE: &str = "lto = true\ncodegen-units = 1\nstrip = true\n[profile.release.package.\"*\"]\nopt-level = \"z\"\n";

pub(super) struct Cargo<'a> {
    build: &'a Build,
    source: Source,
    /// Where crates are written and compiled. It is kept, so that the next build is quick.
    folder: PathBuf,
    _lock: File,
}

impl<'a> Cargo<'a> {
    pub(super) fn new(source: &SourceFlag, build: &'a Build) -> Result<Cargo<'a>> {
        let source = source.find()?;
        build.class.target.iter().try_for_each(|target| check_target(target))?;
        let folder = std::env::var_os("BLUFFKIT_BUILD_DIR").map(PathBuf::from);
        let folder = folder.or_else(|| Some(dirs::cache_dir()?.join("bluffkit")));
        let folder = std::path::absolute(
            folder.context("you have no cache folder; set BLUFFKIT_BUILD_DIR")?,
        )?;
        std::fs::create_dir_all(&folder).with_context(|| folder.display().to_string())?;
        let lock = File::create(folder.join("lock"))?;
        lock.lock()?;
        Ok(Cargo { build, source, folder, _lock: lock })
    }

    /// The outside crates as a plugin for this machine.
    pub(super) fn probe(&self) -> Result<PathBuf> {
        let code = format!(
            "bluffkit_plugin::export!(|registry| [{}].iter().try_for_each(|add: &bluffkit_core::parts::Register| add(registry)));",
            self.registers(&[]).join(" as bluffkit_core::parts::Register, ")
                + " as bluffkit_core::parts::Register"
        );
        let needs = [("bluffkit-core", "framework/core"), ("bluffkit-plugin", "framework/plugin")];
        let (name, folder) =
            self.compile(self.dependencies(&needs, &[]), "lib.rs", &code, "opt-level = 0\n", None)?;
        Ok(folder.join(format!("{DLL_PREFIX}{name}{DLL_SUFFIX}")))
    }

    pub(super) fn web(&self, providers: &[&Provider], carried: &Carried) -> Result<Vec<u8>> {
        let (carrier, mut registers) = (carried.code("bluffkit_core"), self.registers(providers));
        registers.extend(carrier.as_ref().map(|_| Carried::REGISTER.into()));
        let links =
            self.build.transports.iter().map(|transport| format!("{:?}", transport.value.name()));
        let lists = [registers, links.collect()].map(|list| list.join(", "));
        let code = format!("bluffkit_web::back_end!({});", lists.join("; ").trim_end_matches("; "))
            + &carrier.unwrap_or_default();
        let games = providers
            .iter()
            .filter(|provider| provider.folder.starts_with("games/"))
            .map(|provider| package(provider));
        let outside = self.build.crates.iter().map(|given| given.value.name.clone());
        let profile = WEB_PROFILE.to_owned()
            + &overrides(games.chain(outside).collect(), r#""s""#)
            + &overrides(["bluffkit-learn".into()].into(), "3");
        // Cargo warns of a profile for a package that is not there. An unused one is not linked.
        let base = [
            ("bluffkit-core", "framework/core"),
            ("bluffkit-web", "apps/web"),
            ("bluffkit-learn", "framework/learn"),
        ];
        let needs = self.dependencies(&base, providers);
        let (name, folder) =
            self.compile(needs, "lib.rs", &code, &profile, self.build.class.target.as_deref())?;
        Ok(std::fs::read(folder.join(name + ".wasm"))?)
    }

    /// The program's name and content.
    pub(super) fn native(
        &self,
        providers: &[&Provider],
        preset: &str,
        carried: &Carried,
    ) -> Result<(String, Vec<u8>)> {
        let (carrier, mut registers) = (carried.code("bluffkit"), self.registers(providers));
        registers.extend(carrier.as_ref().map(|_| Carried::REGISTER.into()));
        let registers = registers.join(", ");
        let code = format!(
            "fn main() -> std::process::ExitCode {{ bluffkit::run(&[{registers}], Some({preset:?})) }}"
        ) + &carrier.unwrap_or_default();
        let (needs, target) = (
            self.dependencies(&[("bluffkit", "apps/cli")], providers),
            self.build.class.target.as_deref(),
        );
        let playing =
            providers.iter().filter(|provider| !provider.folder.starts_with("transports/"));
        let outside = self.build.crates.iter().map(|given| given.value.name.clone());
        let shared = ["bluffkit-core", "bluffkit-learn", "bluffkit-search"].map(String::from);
        let fast = BTreeSet::from_iter(
            playing.map(|provider| package(provider)).chain(outside).chain(shared),
        );
        let profile = NATIVE_PROFILE.to_owned() + &overrides(fast, "3");
        let (name, folder) = self.compile(needs, "main.rs", &code, &profile, target)?;
        let suffix = if target.map_or(cfg!(windows), |triple| triple.contains("windows")) {
            ".exe"
        } else {
            ""
        };
        Ok((format!("bluffkit{suffix}"), std::fs::read(folder.join(name + suffix))?))
    }

    fn registers(&self, providers: &[&Provider]) -> Vec<String> {
        let outside =
            self.build.crates.iter().map(|given| given.value.name.replace('-', "_") + "::register");
        providers.iter().map(|provider| provider.path.to_owned()).chain(outside).collect()
    }

    fn dependencies(&self, base: &[(&str, &str)], providers: &[&Provider]) -> String {
        let base = base.iter().map(|&(name, folder)| (name.to_owned(), self.source.of(folder)));
        let parts =
            providers.iter().map(|provider| (package(provider), self.source.of(provider.folder)));
        let outside = self.build.crates.iter().map(|listed| {
            let dependency = &listed.value;
            let path = dependency
                .path
                .as_ref()
                .map(|path| path.canonicalize().unwrap_or_default().to_string_lossy().into());
            let fields = [("path", &path), ("git", &dependency.git), ("rev", &dependency.rev)];
            let given = fields
                .into_iter()
                .filter_map(|(field, value)| Some(format!("{field} = {}", json!(value.as_ref()?))));
            (dependency.name.clone(), Vec::from_iter(given).join(", "))
        });
        let line = |(name, place): (String, String)| {
            let features = json!(Vec::from_iter((name == "bluffkit").then_some("program")));
            format!(
                "{} = {{ {place}, default-features = false, features = {features} }}\n",
                json!(name)
            )
        };
        BTreeSet::from_iter(base.chain(parts).chain(outside).map(line)).into_iter().collect()
    }

    /// Returns the crate's name, and the folder of what was compiled.
    fn compile(
        &self,
        dependencies: String,
        file: &str,
        code: &str,
        profile: &str,
        target: Option<&str>,
    ) -> Result<(String, PathBuf)> {
        let name = format!(
            "build_{}",
            RecordId::from_bytes([&dependencies, code, profile].concat().as_bytes())
        );
        let (folder, kind) = (
            self.folder.join(&name),
            if file == "lib.rs" { "[lib]\ncrate-type = [\"cdylib\"]\n" } else { "" },
        );
        std::fs::create_dir_all(folder.join("src"))?;
        let manifest = format!(
            "[package]\nname = \"{name}\"\nedition = \"2024\"\n{kind}[workspace]\n[dependencies]\n{dependencies}[profile.release]\n{profile}"
        ) + &self.source.patches()?;
        for (path, text) in [("Cargo.toml".into(), &*manifest), (format!("src/{file}"), code)] {
            if !std::fs::read(folder.join(&path)).is_ok_and(|old| old == text.as_bytes()) {
                std::fs::write(folder.join(path), text)?;
            }
        }
        match self.source.lock_file() {
            Some(lock) => std::fs::copy(lock, folder.join("Cargo.lock")).map(drop),
            None => std::fs::remove_file(folder.join("Cargo.lock")),
        }
        .ok();
        let (mut cargo, compiled) = (Command::new("cargo"), self.folder.join("target"));
        cargo
            .args(["rustc", "--release", "--target-dir"])
            .arg(&compiled)
            .current_dir(&folder)
            .stdout(std::io::stderr());
        if let Some(target) = target {
            cargo.args(["--target", target]).envs(linker(target)?);
        }
        if target.is_some_and(|triple| triple.starts_with("wasm")) {
            // The linker otherwise leaves five bytes for each call's target and each address.
            cargo.args(["--", "-Clink-arg=--compress-relocations"]);
        }
        if !cargo.status().context("cannot run `cargo`; a build needs Rust")?.success() {
            bail!("the build did not compile; its crate is in {}", folder.display());
        }
        Ok((name, compiled.join(target.unwrap_or_default()).join("release")))
    }
}

/// The lines of a profile that give some packages another level of optimisation.
fn overrides(packages: BTreeSet<String>, level: &str) -> String {
    let lines = |name| format!("[profile.release.package.{}]\nopt-level = {level}\n", json!(name));
    packages.into_iter().map(lines).collect()
}

fn package(provider: &Provider) -> String {
    provider.path.split("::").next().unwrap_or_default().replace('_', "-")
}

fn check_target(target: &str) -> Result<()> {
    let asked =
        Command::new("rustc").args(["--print", "target-libdir", "--target", target]).output();
    let asked = asked.context("cannot run `rustc`; a build needs Rust")?;
    if !asked.status.success() {
        bail!("Rust has no target `{target}`; `rustc --print target-list` lists them");
    } else if !PathBuf::from(String::from_utf8_lossy(&asked.stdout).trim()).is_dir() {
        bail!("the Rust target {target} is not installed; run: rustup target add {target}");
    }
    Ok(())
}

/// The variable that names the usual cross compiler for another processor's Linux, unless it is set.
fn linker(target: &str) -> Result<Option<(String, String)>> {
    let variable = format!("CARGO_TARGET_{}_LINKER", target.to_uppercase().replace('-', "_"));
    let foreign =
        target.strip_suffix("-unknown-linux-gnu").filter(|&arch| arch != std::env::consts::ARCH);
    let Some(processor) = foreign.filter(|_| std::env::var_os(&variable).is_none()) else {
        return Ok(None);
    };
    let gcc = format!("{processor}-linux-gnu-gcc");
    if Command::new(&gcc).arg("--version").output().is_err() {
        bail!(
            "{target} needs a C compiler, `{gcc}`; on Debian run: apt install gcc-{processor}-linux-gnu"
        );
    }
    Ok(Some((variable, gcc)))
}
