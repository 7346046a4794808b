//! How fast a game plays itself, a profile reads and an agent thinks.

use std::hint::black_box;
use std::time::{Duration, Instant};

use bluffkit_core::game::{Batch, World, random_history};
use bluffkit_core::playing::{AgentPlan, Host};
use bluffkit_core::profiling::{Episode, Method};
use bluffkit_core::records::{Header, Player, RecordId};
use bluffkit_core::{Referee, Rng, Ruleset, Seat, Seed};
use cpu_time::ThreadTime;
use serde::Serialize;

use crate::play::begin;
use crate::{Entrant, LabError, NativeHost};

/// The speed of uniformly random games from the start.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Speed {
    /// Steps a second.
    pub plies_per_s: f64,
    /// Games a second.
    pub playouts_per_s: f64,
}

/// The speed of the erased whole-playout call.
pub fn playouts(game: &Ruleset, time: Duration, threads: usize, seed: Seed) -> Speed {
    measure(game, time, threads, seed, |world, rng, _| Batch {
        games: 1,
        plies: world.playout(rng),
    })
}

/// The speed of the call that plays a batch of playouts.
pub fn batches(game: &Ruleset, time: Duration, threads: usize, seed: Seed) -> Speed {
    let seats = game.seats();
    measure(game, time, threads, seed, |world, rng, _| {
        world.playouts(rng, &mut [0.0; Seat::LIMIT][..seats])
    })
}

/// The speed of listing, drawing and applying each action through the erased calls.
pub fn steps(game: &Ruleset, time: Duration, threads: usize, seed: Seed) -> Speed {
    measure(game, time, threads, seed, |world, rng, actions| {
        let mut plies = 0;
        while let Some(by) = world.turn().mover() {
            let listed = by.seat().and_then(|_| {
                world.actions(by, actions);
                rng.pick(actions)
            });
            let action = listed.unwrap_or_else(|| world.random_action(by, rng));
            world.advance(by, action);
            plies += 1;
        }
        Batch { games: 1, plies }
    })
}

/// One thread is timed by the CPU time that it got, and several by the clock.
fn measure(
    game: &Ruleset,
    time: Duration,
    threads: usize,
    seed: Seed,
    play: impl Fn(&mut dyn World, &mut Rng, &mut Vec<bluffkit_core::Action>) -> Batch + Sync,
) -> Speed {
    let run = |thread: usize| {
        let (mut world, mut rng) = (game.start(), seed.derive("thread", thread as u64).rng());
        let (mut plies, mut games, mut actions) = (0, 0, Vec::new());
        let (wall, cpu) = (Instant::now(), ThreadTime::now());
        while games == 0 || wall.elapsed() < time {
            for _ in 0..(1 + games / 16).min(256) {
                world.restart();
                let batch = play(&mut *world, &mut rng, &mut actions);
                (plies, games) = (plies + batch.plies, games + batch.games);
            }
        }
        let seconds = if threads == 1 { cpu.elapsed() } else { wall.elapsed() };
        [plies, games].map(|count| count as f64 / seconds.as_secs_f64().max(1e-9))
    };
    std::thread::scope(|scope| {
        let workers: Vec<_> = (0..threads).map(|thread| scope.spawn(move || run(thread))).collect();
        workers.into_iter().fold(Speed::default(), |sum, worker| {
            let [plies, games] =
                worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            Speed {
                plies_per_s: sum.plies_per_s + plies,
                playouts_per_s: sum.playouts_per_s + games,
            }
        })
    })
}

/// What a profiler costs, after it has learnt [`Cost::GAMES`] random games.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Cost {
    /// Microseconds of CPU time to score a position.
    pub score_us: f64,
    /// The same, with the calibrated belief that follows from the scores.
    pub belief_us: f64,
    /// The size of the saved profile.
    pub profile_bytes: usize,
}

impl Cost {
    /// How many games the profile has learnt.
    pub const GAMES: u64 = 100;
}

/// Times a profiler on random games.
pub fn profiler(method: &Method, time: Duration, seed: Seed) -> Result<Cost, LabError> {
    let episode = |index| random_episode(method, seed.derive("game", index));
    let episodes: Vec<Episode> = (0..Cost::GAMES).map(episode).collect::<Result<_, _>>()?;
    let mut profile = method.profile()?;
    profile.learn_all(&episodes)?;
    profile.belief_tracker(seed);

    let time_each = |read: &mut dyn FnMut(&Episode) -> Result<(), LabError>| {
        let (wall, cpu, mut moments) = (Instant::now(), ThreadTime::now(), 0);
        for episode in episodes.iter().cycle() {
            read(episode)?;
            moments += episode.moments.len();
            if wall.elapsed() >= time / 2 {
                break;
            }
        }
        Ok::<_, LabError>(cpu.elapsed().as_secs_f64() * 1e6 / moments.max(1) as f64)
    };
    let score_us = time_each(&mut |episode| {
        let mut reader = profile.reader();
        episode.moments.iter().for_each(|moment| drop(black_box(reader.read(&moment.evidence))));
        Ok(())
    })?;
    let belief_us = time_each(&mut |episode| Ok(black_box(profile.read(episode)).map(drop)?))?;
    Ok(Cost { score_us, belief_us, profile_bytes: profile.save().len() })
}

fn random_episode(method: &Method, seed: Seed) -> Result<Episode, LabError> {
    let game = method.game();
    let mut referee = Referee::new(game, seed);
    for (by, action) in random_history(&**game, 100_000, &mut seed.rng()) {
        referee.play(by, action, 0).map_err(|refusal| LabError::Design(refusal.to_string()))?;
    }
    let players = vec![Player::named("random"); game.seats()];
    let record = referee.record(Header::new(RecordId::from_bytes(&[]), game, players));
    let record = record.ok_or_else(|| LabError::Design("a random game did not end".into()))?;
    Ok(method.episode(game, &record, Seat(0))?)
}

/// How an agent keeps to its budget.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Pace {
    /// How many moves were timed.
    pub moves: usize,
    /// The nodes that all its threads think through in a second of the clock.
    pub nodes_per_s: f64,
    /// The time to choose an action and take in what follows from it: the median.
    pub median_ms: f64,
    /// The 99.9th percentile.
    pub slow_ms: f64,
    /// The longest.
    pub slowest_ms: f64,
}

/// Times an agent's moves in games against itself.
pub fn agent(
    game: &Ruleset,
    plan: &AgentPlan,
    time: Duration,
    seed: Seed,
) -> Result<Pace, LabError> {
    let (host, name) = (NativeHost::default(), plan.spec().name().to_owned());
    let entrants = game.info().all_seats().map(|_| Entrant::new(&name, plan, game));
    let mut entrants = entrants.collect::<Result<Vec<_>, _>>()?;
    let (mut times, mut nodes) = (Vec::new(), 0);
    let failed = |error| LabError::of_match(error, |_| name.clone());
    for seed in (0..).map(|game| seed.derive("game", game)).take_while(|_| host.now() < time) {
        let mut played = begin(game, &mut entrants, 0, seed)?;
        while let Some(seat) = played.awaited_agent().filter(|_| host.now() < time) {
            let began = host.now();
            let action = played.decide(seat, &host).map_err(failed)?;
            played.play(seat, action, 0).map_err(failed)?;
            times.push(1e3 * (host.now() - began).as_secs_f64());
        }
        let bots = game.info().all_seats().filter_map(|seat| played.agent(seat));
        nodes += bots.map(|bot| bot.effort().nodes).sum::<u64>();
    }
    times.sort_by(f64::total_cmp);
    let share = |share: f64| {
        times.get((share * (times.len() as f64 - 1.0)).ceil() as usize).map_or(0.0, |&ms| ms)
    };
    Ok(Pace {
        moves: times.len(),
        nodes_per_s: 1e3 * nodes as f64 / times.iter().sum::<f64>().max(1e-9),
        median_ms: share(0.5),
        slow_ms: share(0.999),
        slowest_ms: share(1.0),
    })
}
