//! `bluffkit connect`

mod line;

use std::net::{SocketAddr, ToSocketAddrs};
use std::time::{Duration, Instant};

use anyhow::{Context as _, Result, anyhow, bail};
use bluffkit_core::game::Transcript;
use bluffkit_core::records::{Header, Player, Record};
use bluffkit_core::{Ruleset, Seat, Seed, Spec};
use bluffkit_ghosts::Ghosts;
use bluffkit_ghosts::server::{Client, Request};
use bluffkit_lab::stats::{self, Estimate};
use bluffkit_lab::{Entrant, NativeHost};
use clap::value_parser;
use serde_json::json;

use super::seconds;
use crate::Usage;
use crate::context::{Context, Reading, fresh_id};
use crate::output::{self, note, say};
use line::Line;

/// The least time before an answer: the agent's budget, within these bounds. The server fails to stop
/// its clock for an answer that comes at once, and gives away a later game when that clock runs out.
const PAUSE: [Duration; 2] = [Duration::from_millis(2), Duration::from_millis(20)];

#[derive(clap::Args)]
pub(crate) struct Connect {
    /// The server's protocol
    #[arg(value_parser = ["geister"])]
    protocol: String,
    /// Where it listens; its port 10000 moves first, and 10001 second
    #[arg(value_name = "HOST:PORT")]
    address: String,
    /// The agent that plays [default: the strongest]
    #[arg(long)]
    agent: Option<Spec>,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
    games: u32,
    /// Change to the other port of the pair after each game
    #[arg(long)]
    alternate: bool,
    /// Store the opponent's games under this name, and start from what is stored of them
    #[arg(long, value_name = "NAME")]
    opponent: Option<String>,
    /// The server's limit of moves, both sides' together
    #[arg(long, value_name = "N")]
    max_plies: Option<u32>,
    /// How long to keep trying to connect for each game
    #[arg(long, value_name = "S", default_value = "5", value_parser = seconds)]
    wait: Duration,
    /// How long the server and the opponent may take over a move
    #[arg(long, value_name = "S", default_value = "620", value_parser = seconds)]
    timeout: Duration,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Default)]
struct Tally {
    scores: Vec<f64>,
    /// The games that were lost, and those that were won, before the rules ended them.
    forfeits: [u32; 2],
    slowest: Duration,
}

/// A game's score, and the game itself with this side's seat, or why it cannot be recorded.
type Finished = (f32, Result<(Seat, Transcript), String>);

impl Connect {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let limit = self.max_plies.iter();
        let game = limit.fold(Spec::named("ghosts"), |game, limit| game.with("max_plies", limit));
        let (game, seed) = (context.game(Some(&game))?, context.seed_or_any()?);
        let plan = context.agent(&game, self.agent.as_ref(), &self.reading)?;
        let addresses = self.address.to_socket_addrs();
        let addresses = addresses
            .map_err(|error| Usage(format!("`{}` is no HOST:PORT: {error}", self.address)));
        let mut addresses: Vec<SocketAddr> = addresses?.collect();

        let (store, name) = (context.store()?, plan.spec().name().to_owned());
        let opponent = context.player(Some(self.opponent.as_deref().unwrap_or("opponent")))?;
        if opponent == name {
            bail!(Usage(format!("`{name}` is the agent's name; give --opponent another")));
        }
        let mut entrant = Entrant::new(&name, &plan, &game)?;
        if let Some(method) = plan.method().filter(|_| self.opponent.is_some()) {
            entrant.recall(vec![store.profile(&context.registry, method, &opponent)?]);
        }

        let pause = plan.budget().time.unwrap_or_default().clamp(PAUSE[0], PAUSE[1]);
        let (mut tally, bar) = (Tally::default(), output::progress("games", self.games as usize));
        let played = (0..self.games.into()).try_for_each(|number: u64| {
            let blame = || format!("game {} on {}", number + 1, self.address);
            let (seed, started) = (seed.derive("game", number), jiff::Timestamp::now().as_second());
            let line = Line::open(&addresses, self.wait, self.timeout).with_context(blame)?;
            let (score, finished) =
                play(line, &game, &mut entrant, number, seed, pause, &mut tally)
                    .with_context(blame)?;
            tally.scores.push(score.into());
            bar.inc(1);
            addresses.iter_mut().for_each(|at| at.set_port(at.port() ^ u16::from(self.alternate)));

            let recorded =
                finished.map_err(|cause| anyhow!(cause)).and_then(|(seat, transcript)| {
                    let mut players =
                        vec![Player::agent(&name, plan.spec()), Player::named(&opponent)];
                    players.rotate_left(seat.index());
                    let mut header = Header::new(fresh_id()?, &game, players);
                    header.started = Some(started);
                    Ok((seat, Record::transcribe(header, &game, &transcript)?))
                });
            match recorded {
                Ok((seat, record)) => {
                    tally.forfeits[score as usize] += u32::from(record.ending.loser().is_some());
                    store.add([&record])?;
                    entrant.learn(&record, seat)?;
                }
                Err(why) => bar.suspend(|| {
                    note(format_args!("Game {} counts, but is not stored: {why}.", number + 1))
                }),
            }
            anyhow::Ok(())
        });
        drop(bar);
        if !tally.scores.is_empty() {
            report(&tally, seed, context.json)?;
        }
        played
    }
}

fn play(
    mut line: Line,
    game: &Ruleset,
    entrant: &mut Entrant,
    met: u64,
    seed: Seed,
    pause: Duration,
    tally: &mut Tally,
) -> Result<Finished> {
    let (mut client, host) = (Client::new(Ghosts::read(game.options())?), NativeHost::default());
    let (mut bot, mut since) = (None, Instant::now());
    loop {
        let request = client.hear(&line.read(since)?).map_err(|cause| anyhow!(cause))?;
        let asked = Instant::now();
        let action = match request {
            Request::SetUp => entrant.sit(Seat(0), met, seed.derive("setup", 0))?.decide(&host)?,
            Request::Move(seat, percepts) => {
                let bot = match &mut bot {
                    Some(bot) => bot,
                    None => bot.insert(entrant.sit(seat, met, seed)?),
                };
                percepts.iter().try_for_each(|percept| bot.observe(percept))?;
                bot.decide(&host)?
            }
            Request::End { score, game } => {
                bot.iter_mut().for_each(|bot| bot.finish(score));
                return Ok((score, game.map(|(seat, transcript)| (seat, *transcript))));
            }
            _ => continue,
        };
        std::thread::sleep(pause.saturating_sub(asked.elapsed()));
        line.write(&client.answer(action).context("the agent chose an illegal action")?)?;
        (tally.slowest, since) = (tally.slowest.max(asked.elapsed()), Instant::now());
    }
}

fn report(Tally { scores, forfeits, slowest }: &Tally, seed: Seed, json: bool) -> Result<()> {
    let [wins, draws, losses] =
        [1.0, 0.5, 0.0].map(|result| scores.iter().filter(|&&s| s == result).count());
    let score =
        Estimate { mean: stats::mean(scores), interval: stats::score_interval(scores, scores) };
    if json {
        let object = json!({
            "games": scores.len(), "wins": wins, "draws": draws, "losses": losses,
            "score": score.mean, "interval": score.interval, "forfeits": forfeits[0],
            "opponent_forfeits": forfeits[1], "slowest_ms": slowest.as_millis(), "seed": seed,
        });
        return Ok(say!("{object}")?);
    }
    say!("{wins} won, {draws} drawn, {losses} lost: a score of {}.", score.show(1.0, 3))?;
    if *forfeits != [0; 2] {
        say!("Of those, {} were won and {} lost by forfeit.", forfeits[1], forfeits[0])?;
    }
    Ok(())
}
