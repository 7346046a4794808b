//! `bluffkit play`

use anyhow::{Result, bail};
use bluffkit_core::text::suggest;
use bluffkit_core::{Ruleset, Seat, Spec};
use bluffkit_session::{Other, Session};
use bluffkit_store::SharedStore;

use crate::context::{Context, Reading};
use crate::language::translated;
use crate::resuming::Request;
use crate::seats::{self, Seated};
use crate::specs::{Specs, specs};
use crate::terminal::{self, After, Screen};
use crate::{Usage, lines, output};

#[derive(Default, clap::Args)]
pub(crate) struct Play {
    /// The game [default: ghosts]
    game: Option<Spec>,
    /// The agent to play against: `level(n: 1)` to `level(n: 5)`, or any other [default: adaptive]
    #[arg(long, value_name = "AGENT")]
    vs: Option<Spec>,
    /// Your name, which your games and profile are kept under [default: your login]
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Your seat, by name or from 0 [default: each in turn]
    #[arg(long)]
    seat: Option<String>,
    /// Who has each seat, such as `me,level(n: 2),friend,computer`; a friend shares this terminal
    #[arg(long, value_name = "LIST", value_parser = specs, conflicts_with_all = ["seat", "vs"])]
    seats: Option<Specs>,
    /// Start a new game even if you left one unfinished
    #[arg(long)]
    new: bool,
    /// Throw away the games that you left unfinished, and start a new one
    #[arg(long)]
    discard: bool,
    /// Play by plain lines even in a terminal
    #[arg(long)]
    lines: bool,
    #[command(flatten)]
    reading: Reading,
}

impl Play {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let request = self.request(context)?;
        let store = context.store()?;
        if self.discard {
            let all = store.unfinished(&request.player)?.into_iter().flatten();
            for saved in all.filter(|saved| saved.journal().is_none()) {
                store.discard(store.resume(saved.id())?.0)?;
            }
        }
        let services = context.services(&SharedStore::new(store));
        let resumed = if self.new { None } else { request.resume(&services)? };
        let session = resumed.map_or_else(|| request.begin(&services, 0), Ok)?;
        let without = if self.new || self.discard { ", without --new or --discard," } else { "" };
        let saved = format!("The game is saved. Run the same command{without} to go on.");
        if self.lines || context.json || !terminal::is_available() {
            if !lines::play(context, session)? {
                output::note(saved);
            }
            return Ok(());
        }

        let screen = Screen::open(context.keys()?)?;
        let farewell =
            play_on_screen(context, screen, session, |round| request.begin(&services, round))?;
        output::note(farewell.unwrap_or(saved));
        Ok(())
    }

    fn request(&self, context: &Context) -> Result<Request> {
        let (config, Reading { profiler, extractor }) = (&context.config, &self.reading);
        let game = context.game(self.game.as_ref())?;
        let player = context.person(self.player.as_deref())?;
        let usual = Spec::named("adaptive");
        let named = self.vs.as_ref().or(config.agent.as_ref()).unwrap_or(&usual);
        let agent = context.agent(&game, Some(named), &self.reading)?;
        if agent.method().is_none() && profiler.iter().chain(extractor).any(|part| !part.is_none())
        {
            bail!(Usage(format!("`{}` uses no profiler", agent.spec().name())));
        }
        let agent_choices =
            [&self.vs, profiler, extractor, &config.agent, &config.profiler, &config.extractor];
        let mut seat = self.seat.as_deref().map(|seat| seat_named(&game, seat)).transpose()?;
        let seated =
            self.seats.as_ref().map(|words| seats::read(context, &game, words, &self.reading));
        let mut others = Vec::new();
        for (at, seated) in game.info().all_seats().zip(seated.transpose()?.unwrap_or_default()) {
            match seated {
                Seated::Me => seat = Some(at),
                Seated::Friend => others.push((at, Other::Friend(None))),
                Seated::Computer(agent) => others.push((at, Other::Computer(agent))),
            }
        }
        if self.seats.is_some() && others.len() + 1 != game.seats() {
            bail!(Usage("--seats must have `me` just once".into()));
        }
        Ok(Request {
            seat,
            others,
            game_is_chosen: self
                .game
                .iter()
                .chain(&config.game)
                .any(|g| g.options().next().is_some()),
            agent_is_chosen: agent_choices.iter().any(|choice| choice.is_some()),
            seed: context.seed,
            game,
            agent,
            player,
        })
    }
}

/// Plays a game, and then as many more as the person asks for. It returns what to say of the last,
/// if that was finished. `next` is told how many have been played.
pub(super) fn play_on_screen(
    context: &Context,
    mut screen: Screen,
    mut session: Session,
    next: impl Fn(u64) -> Result<Session>,
) -> Result<Option<String>> {
    let mut played = 0;
    while let Some(review) = terminal::play(context, &mut screen, &mut session)? {
        if terminal::review(&mut screen, &review, true, None)? == After::Quit {
            let (verdict, number) = (review.verdict(), review.record.order);
            let farewell = format!("{verdict} See it again with `bluffkit replay {number}`.");
            return Ok(Some(translated(&farewell)));
        }
        played += 1;
        session = next(played)?;
    }
    Ok(None)
}

pub(super) fn seat_named(game: &Ruleset, name: &str) -> Result<Seat> {
    let info = game.info();
    let is_it = |seat: &Seat| {
        info.seat_name(*seat).eq_ignore_ascii_case(name) || seat.0.to_string() == name
    };
    let hint = || suggest(name, info.seats.iter().map(String::as_str));
    Ok(info
        .all_seats()
        .find(is_it)
        .ok_or_else(|| Usage(format!("there is no seat `{name}`; {}", hint())))?)
}
