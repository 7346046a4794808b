//! The whole test of a game.

use bluffkit_core::game::{Aids, Capability, History, Perspective};
use bluffkit_core::parts::Kind;
use bluffkit_core::playing::AgentPlan;
use bluffkit_core::profiling::ExtractorPlan;
use bluffkit_core::{
    Action, Broken, Mover, PartError, Registry, Rng, Ruleset, Seat, Seed, Spec, Turn, Wire,
};
use serde::Serialize;

use crate::failure::{read_steps, write_steps};
use crate::sampling::{self, Sampler};
use crate::shrink::shrink;
use crate::{Checked, Failure, aids, evidence, leaks, rules, scenes, sealing, structure};

/// A game that has not ended after this many steps is taken never to.
const LONGEST: usize = 100_000;
/// The sampler is followed through one game for this many that are examined.
const SAMPLED: u64 = 5;
/// One seat that gets no world at this many turns, and at no other, is taken never to.
const BLIND_TURNS: u64 = 8;

/// Tests a game, with its extractors, on random histories.
pub struct GameCheck {
    game: Ruleset,
    aids: Aids,
    extractors: Vec<ExtractorPlan>,
    default_extractor: Option<ExtractorPlan>,
    agent: Option<AgentPlan>,
    seed: Seed,
}

/// What a game that passed was put through.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct GameReport {
    /// The random games.
    pub games: u64,
    /// Their steps.
    pub steps: u64,
    /// The twins that were compared. With none, leaks were not checked.
    pub twins: u64,
    /// How search gets its worlds.
    pub sampler: Sampler,
    /// The turns at which a world was asked for.
    pub turns_sampled: u64,
    /// Those at which none was found in [`Sampler::DEALS`] deals.
    pub turns_failed: u64,
}

impl GameCheck {
    /// The test of a game in a registry. If it has an option `strict` that `spec` leaves out, that is turned on.
    pub fn new(registry: &Registry, spec: &Spec, seed: Seed) -> Result<GameCheck, PartError> {
        let mut game = registry.game(spec)?;
        if game.spec().option("strict").is_some() && spec.option("strict").is_none() {
            game = registry.game(&spec.clone().with("strict", true))?;
        }
        let extractor = |name: &str| registry.extractor(&game, &Spec::named(name));
        let listed = registry.list(Kind::Extractor).into_iter();
        let for_game = listed.filter(|listing| listing.game.as_deref() == Some(game.id()));
        let extractors =
            for_game.map(|listing| extractor(&listing.name)).collect::<Result<_, _>>()?;
        let default_extractor =
            game.info().default_extractor.as_ref().map(|_| extractor("default"));
        let default_extractor = default_extractor.transpose()?;
        Ok(GameCheck { aids: game.aids(), game, extractors, default_extractor, agent: None, seed })
    }

    /// The game.
    pub fn game(&self) -> &Ruleset {
        &self.game
    }

    /// Also requires this agent to move alike in a history and its twin. It needs a budget of nodes.
    pub fn with_agent(self, agent: AgentPlan) -> GameCheck {
        GameCheck { agent: Some(agent), ..self }
    }

    /// How many games to try when there is no reason to choose: 200, or down to 20 if they are long.
    pub fn usual_games(&self) -> u64 {
        const STEPS: usize = 20_000;
        let (mut rng, mut steps) = (self.seed.rng(), 0);
        let is_short = |_: &u64| {
            steps += self.wander(&mut rng).0.len();
            steps < STEPS
        };
        ((0..200).take_while(is_short).count() as u64).max(20)
    }

    /// Plays this many random games. A failure comes with as few steps as could be found.
    pub fn run(&self, games: u64) -> Result<GameReport, Failure> {
        let mut report = self.blank_report();
        for index in 0..games {
            let mut rng = self.seed.derive("game", index).rng();
            let shrunk = |history: &[_], failure, rng: &mut Rng| {
                shrink(&self.game, history.to_vec(), failure, rng, |steps| {
                    self.examine(steps).err()
                })
            };
            let (history, is_endless) = self.wander(&mut rng);
            if is_endless {
                let first = write_steps(&self.game, &history[..8]).join(" ");
                return Err(format!(
                    "a random game has not ended after {LONGEST} steps; it begins {first}"
                )
                .into());
            }
            for steps in [&history[..rng.below(history.len() + 1)], &history] {
                report.twins +=
                    self.examine(steps).map_err(|failure| shrunk(steps, failure, &mut rng))?;
            }
            (report.games, report.steps) = (report.games + 1, report.steps + history.len() as u64);
        }
        structure::check_teams(&self.game)?;
        // Search's own calls come last, since rules that are wrong could make them run for ever.
        self.sample(games.div_ceil(SAMPLED), &mut report)?;
        Ok(report)
    }

    /// Follows a search's sampler through some games, each for one seat in turn.
    fn sample(&self, games: u64, report: &mut GameReport) -> Checked {
        let game = &self.game;
        // Each seat's turns, and those at which it got no world.
        let mut tallies = vec![(0, 0); game.seats()];
        for index in 0..games {
            let rng = &mut self.seed.derive("search", index).rng();
            let seat = Seat((index % game.seats() as u64) as u8);
            let searched = Broken::catch_all(|| {
                let history = self.wander(rng).0;
                rules::check_playouts(game, &history[..rng.below(history.len())], rng)?;
                sampling::failures(game, self.default_extractor.as_ref(), seat, &history, rng)
            });
            let (turns, failed) =
                searched.flatten().map_err(|cause| format!("in a search, {cause}"))?;
            report.turns_sampled += turns;
            report.turns_failed += failed;
            let tally = &mut tallies[seat.index()];
            *tally = (tally.0 + turns, tally.1 + failed);
        }
        let is_blind = |seat: &Seat| {
            let (turns, failed) = tallies[seat.index()];
            failed == turns && turns >= BLIND_TURNS
        };
        let whose = match game.info().all_seats().find(is_blind) {
            _ if report.turns_failed == report.turns_sampled.max(1) => String::new(),
            Some(seat) => format!(" to {}", game.info().seat_name(seat)),
            None => return Ok(()),
        };
        Err(match report.sampler {
            Sampler::Particles => format!(
                "the particle filter never gives a world{whose}, so a search could only guess; \
                 give the game a `sample`"
            ),
            _ => format!("the game's sampler never gives a world{whose}"),
        })
    }

    /// Tests one history, such as the [`Failure::steps`] of a check with the same seed.
    pub fn replay(&self, steps: &[String]) -> Result<GameReport, Failure> {
        let history = Broken::catch_all(|| read_steps(&self.game, steps));
        let history =
            history.map_err(|cause| Failure { steps: steps.into(), ..cause.into() })??;
        let twins = self.examine(&history)?;
        Ok(GameReport { games: 1, steps: history.len() as u64, twins, ..self.blank_report() })
    }

    fn blank_report(&self) -> GameReport {
        let sampler = Sampler::of(&self.game);
        GameReport { games: 0, steps: 0, twins: 0, sampler, turns_sampled: 0, turns_failed: 0 }
    }

    /// A random game up to its end or to the first step that breaks it, and whether it has no end.
    fn wander(&self, rng: &mut Rng) -> (History, bool) {
        let mut history = History::new();
        let walked = Broken::catch_all(|| {
            let mut world = self.game.start();
            while history.len() < LONGEST {
                let mover = match world.turn() {
                    Turn::Seats(seats) => {
                        seats.clone().nth(rng.below(seats.count())).map(Mover::Seat)
                    }
                    other => other.mover(),
                };
                let Some(by) = mover.filter(|&by| !rules::actions(&*world, by).is_empty()) else {
                    return false;
                };
                // A game's own draw may be biased, and must not narrow what is tried.
                let listed = by.seat().and_then(|_| rng.pick(&rules::actions(&*world, by)));
                history.push((by, listed.unwrap_or_else(|| world.random_action(by, rng))));
                world.advance(by, history[history.len() - 1].1);
            }
            true
        });
        (history, walked == Ok(true))
    }

    /// Tests all that can be seen in a history, and returns how many twins it had. The result
    /// depends on nothing but the history and the seed.
    fn examine(&self, history: &[(Mover, Action)]) -> Result<u64, Failure> {
        let (game, bytes) = (&self.game, history.to_vec().to_wire());
        let hash = bytes.iter().fold(0u64, |hash, &byte| hash.rotate_left(7) ^ u64::from(byte));
        let (seed, mut twin) = (self.seed.derive("history", hash), History::new());
        let examined = Broken::catch_all(|| {
            let rng = &mut seed.rng();
            let mut look = |view: &dyn Perspective, has_turn| {
                scenes::check(game, view, has_turn, rng)?;
                if has_turn { aids::check_view(&self.aids, view) } else { Ok(()) }
            };
            rules::check(game, history, seed, &mut look)?;
            structure::check(game, history)?;
            let mut world = game.start();
            history.iter().for_each(|&(by, action)| world.advance(by, action));
            aids::check_world(game, &self.aids, &*world)?;
            self.extractors
                .iter()
                .try_for_each(|extractor| evidence::check(game, extractor, history))?;
            sampling::check(game, self.default_extractor.as_ref(), history, rng)?;
            if game.can_seal() {
                sealing::check(game, history)?;
            }
            let mut twins = 0;
            for seat in game.info().all_seats().filter(|_| game.can(Capability::Twin)) {
                twin = game
                    .twin(history, seat, rng)
                    .filter(|twin| twin != history)
                    .unwrap_or_default();
                if !twin.is_empty() {
                    leaks::check(game, self.agent.as_ref(), [history, &twin], seat, seed)?;
                    twins += 1;
                    twin.clear();
                }
            }
            aids::check_retrace(game, history, rng)?;
            Ok(twins)
        });
        examined.flatten().map_err(|cause| Failure {
            cause,
            steps: write_steps(game, history),
            twin: write_steps(game, &twin),
        })
    }
}
