//! `bluffkit serve`

mod http;
mod lobby;
mod relay;
mod researcher;
mod shared_host;
mod study;
mod tokens;

use std::net::{IpAddr, SocketAddr, TcpListener, UdpSocket};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context as _, Result, bail};
use axum::http::Uri;
use bluffkit_device::Skin;
use bluffkit_session::Limits;
use bluffkit_store::{Credential, SharedStore};
use bluffkit_websocket::relay::Relay;
use qrcode::render::unicode::Dense1x2;
use serde_json::json;

use super::site::{self, Files};
use crate::context::Context;
use crate::output::{self, row, say};
use crate::{Usage, files, language};
use lobby::Lobby;
use shared_host::SharedHost;
use study::Study;
use tokens::Tokens;

/// Many games share the machine.
const LIMITS: Limits = Limits::new(1, 500, 2);

#[derive(clap::Args)]
pub(crate) struct Serve {
    /// A phone build to serve as it is, in place of playing here
    #[arg(conflicts_with_all = ["study", "player"])]
    dir: Option<PathBuf>,
    /// The address to listen on; 0.0.0.0 lets in the whole network
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    bind: IpAddr,
    /// The port; 0 takes any that is free
    #[arg(long, default_value_t = 8370)]
    port: u16,
    /// The name that browsers reach it by, or a proxy's whole URL, if that is not its address
    #[arg(long, value_name = "NAME")]
    host: Option<Uri>,
    /// Whose games and profile your own link opens [default: your login]
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Run the study in this RON file, and let in only its participants
    #[arg(long, value_name = "FILE", conflicts_with = "player")]
    study: Option<PathBuf>,
    /// How many games may be open at once; past that, the longest idle is closed until it is wanted
    #[arg(long, value_name = "N", default_value_t = 256)]
    max_games: usize,
}

impl Serve {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        // A study's server is for its participants alone.
        let relay = self.study.is_none().then(Relay::default);
        let (files, lobby) = match &self.dir {
            Some(folder) => (read_build(folder)?, None),
            None => self.open(context, relay.clone()).map(|(files, lobby)| (files, Some(lobby)))?,
        };
        let wanted = SocketAddr::new(self.bind, self.port);
        let listener = TcpListener::bind(wanted)
            .with_context(|| format!("cannot listen on {wanted}; --port gives another"))?;
        let here = SocketAddr::new(reachable(self.bind), listener.local_addr()?.port());
        let name = self.host.as_ref().and_then(Uri::host);
        let url = match (&self.host, name) {
            (None, _) => format!("http://{here}/"),
            (Some(_), None) => bail!(Usage("--host takes a name or a whole URL".into())),
            (Some(url), _) if url.scheme().is_some() => {
                format!("{}/", url.to_string().trim_end_matches('/'))
            }
            (Some(url), Some(name)) => {
                format!("http://{name}:{}/", url.port_u16().unwrap_or(here.port()))
            }
        };
        self.announce(context, &url, lobby.as_ref())?;
        http::run(listener, files, (lobby, relay), name.map(String::from))
    }

    fn open(&self, context: &Context, relay: Option<Relay>) -> Result<(Files, Lobby)> {
        let (config, registry, folder) = (&context.config, &context.registry, context.data_dir()?);
        let (shared_host, build) = (Arc::new(SharedHost::new()), config.build.as_deref());
        let store = SharedStore::new(context.store()?);
        let services = context.services_on(shared_host.clone(), &store);
        let (tokens, limits) = (Tokens::open(&folder)?, config.limits.unwrap_or(LIMITS));
        let study = self
            .study
            .as_deref()
            .map(|path| Study::read(path, registry, limits, &tokens, &context.consents()?))
            .transpose()?;
        let mut edition = match &study {
            Some(study) => study.edition.clone(),
            None => context.edition(LIMITS)?,
        };
        edition.seed = context.seed.map(|seed| seed.0);
        let games = site::games(&edition, registry)?;
        let title = match &games[..] {
            [only] => only.info().title.clone(),
            _ => "bluffkit".into(),
        };
        let named = study
            .as_ref()
            .map(|study| &study.title)
            .or(build.and_then(|build| build.title.as_ref()));
        let skins = build.map_or_else(Skin::shipped, |build| Ok(build.skins.clone()))?;
        let mut files = site::page_files(
            named.unwrap_or(&title),
            build.map(|build| &build.class),
            &skins,
            &context.keys()?,
            (None, &language::catalog(&games, Some(&folder))?),
        );
        if study.is_some() {
            site::add_study(&mut files);
        }
        site::add_remote(&mut files, &[]);
        site::add_live(&mut files);
        let mut lobby =
            Lobby::new(services, store, shared_host, edition, tokens, study, self.max_games);
        lobby.relay = relay;
        Ok((files, lobby))
    }

    fn announce(&self, context: &Context, url: &str, lobby: Option<&Lobby>) -> Result<()> {
        if let Some((lobby, study)) = lobby.and_then(|lobby| Some((lobby, lobby.study.as_ref()?))) {
            return announce_study(context, url, lobby, study);
        }
        let player = context.person(self.player.as_deref())?;
        let token = lobby.map(|lobby| lobby.token_for(&player)).transpose()?;
        let link = token.map(|token| format!("{url}#{token}"));
        if context.json {
            return Ok(say!("{}", json!({"url": url, "link": link}))?);
        }
        match link {
            Some(link) => say!("To play as {player}, open {link}\nAnyone else is a guest at {url}"),
            None => say!("Open {url}"),
        }?;
        if !self.bind.is_loopback() {
            let code = qrcode::QrCode::new(url)?;
            say!(
                "{}",
                code.render().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build()
            )?;
        }
        Ok(say!("Press Ctrl-C to stop. Games are saved at every move.")?)
    }
}

fn announce_study(context: &Context, url: &str, lobby: &Lobby, study: &Study) -> Result<()> {
    let (mut rows, mut objects) = (vec![row!["participant", "conditions", "link"]], Vec::new());
    for (index, first_name) in study.participants.iter().enumerate() {
        let (credential, order) = (Credential::FirstName(first_name.clone()), study.order(index));
        let link = format!("{url}#{}", lobby.tokens.issue(&credential));
        let holder = lobby.holder(&credential)?;
        let (name, is_forgotten) = (holder.as_ref().unwrap_or(first_name), holder.is_none());
        rows.push(row![name, order.join(", "), if is_forgotten { "forgotten" } else { &link }]);
        objects.push(
            json!({"name": name, "conditions": order, "link": link, "forgotten": is_forgotten}),
        );
    }
    let researcher = format!("{url}#study={}", lobby.tokens.for_researcher(&study.title));
    if context.json {
        return Ok(say!(
            "{}",
            json!({"url": url, "participants": objects, "researcher": researcher})
        )?);
    }
    output::table(&rows)?;
    Ok(say!("\nTo follow the study, open this, and keep it to yourself: {researcher}")?)
}

/// The address that others reach this machine by. Connecting a UDP socket only looks up a route.
fn reachable(bound: IpAddr) -> IpAddr {
    let routed = || {
        let socket = UdpSocket::bind("0.0.0.0:0")?;
        socket.connect("192.0.2.1:9").and_then(|()| socket.local_addr())
    };
    if bound.is_unspecified() {
        routed().map_or([127, 0, 0, 1].into(), |address| address.ip())
    } else {
        bound
    }
}

/// A folder's files, but for hidden ones and links.
fn read_build(folder: &Path) -> Result<Files> {
    if !folder.join("app.wasm").is_file() {
        bail!(Usage(format!("{} is no phone build; `bluffkit build` makes one", folder.display())));
    }
    let is_shown = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
    };
    let mut found = Files::new();
    for entry in walkdir::WalkDir::new(folder).into_iter().filter_entry(is_shown) {
        let entry = entry?;
        if entry.file_type().is_file() {
            let name = entry.path().strip_prefix(folder)?.to_string_lossy().replace('\\', "/");
            found.insert(name, files::read(entry.path())?);
        }
    }
    Ok(found)
}
