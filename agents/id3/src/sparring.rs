//! One game of a training.

use bluffkit_core::game::Perspective;
use bluffkit_core::parts::Training;
use bluffkit_core::playing::{AgentError, Bot};
use bluffkit_core::{Mover, Referee, Ruleset, Seat, Seed};

use crate::judge::Judge;
use crate::row::{Reader, Row};

/// The pupil's moves in a game, and its payoff.
pub(crate) struct Bout {
    pub(crate) moves: Vec<Row>,
    pub(crate) payoff: f32,
}

/// Plays the game with this number. The pupil takes each seat in turn, and the others play at random
/// unless the training has an opponent.
pub(crate) fn spar(
    game: &Ruleset,
    training: &Training,
    (judge, mut reader): (&Judge, Reader),
    number: u64,
) -> Result<Bout, String> {
    let seed = training.seed.derive("game", number);
    let pupil = Seat((number % game.seats() as u64) as u8);
    let (mut referee, mut rng) = (Referee::new(game, seed), seed.derive("moves", 0).rng());
    let sit = |seat| Sitter::new(game, training, seat, seat == pupil, seed);
    let mut table: Vec<Sitter> = game.info().all_seats().map(sit).collect::<Result<_, _>>()?;
    let (mut moves, mut legal) = (Vec::new(), Vec::new());
    loop {
        referee.roll();
        for (seat, sitter) in game.info().all_seats().zip(&mut table) {
            referee.news(seat).iter().try_for_each(|told| sitter.observe(told)).map_err(blame)?;
        }
        let Some(Mover::Seat(seat)) = referee.turn().mover() else { break };
        let action = match &mut table[seat.index()] {
            Sitter::Agent(bot) => Some(bot.decide(&*training.host).map_err(blame)?),
            Sitter::Viewer(view) if seat == pupil => {
                let (options, mut rows) = reader.rows(&**view);
                let place = judge.choose(&rows, &mut rng);
                moves.extend(place.map(|place| rows.swap_remove(place)));
                place.map(|place| options[place])
            }
            Sitter::Viewer(view) => {
                view.legal(&mut legal);
                rng.pick(&legal)
            }
        };
        referee
            .play(seat.into(), action.ok_or(AgentError::NoAction).map_err(blame)?, 0)
            .map_err(blame)?;
    }
    let scores = referee.scores().ok_or("a training game did not end")?;
    for (sitter, &payoff) in table.iter_mut().zip(&scores) {
        if let Sitter::Agent(bot) = sitter {
            bot.finish(payoff);
        }
    }
    Ok(Bout { moves, payoff: scores[pupil.index()] })
}

fn blame(cause: impl std::fmt::Display) -> String {
    format!("a training game failed: {cause}")
}

enum Sitter {
    Agent(Box<Bot>),
    Viewer(Box<dyn Perspective>),
}

impl Sitter {
    fn new(
        game: &Ruleset,
        training: &Training,
        seat: Seat,
        is_pupil: bool,
        seed: Seed,
    ) -> Result<Sitter, String> {
        Ok(match training.opponent.as_ref().filter(|_| !is_pupil) {
            Some(plan) => Sitter::Agent(plan.seat(seat, seed).map_err(blame)?.into()),
            None => Sitter::Viewer(game.view(seat)),
        })
    }

    fn observe(&mut self, percept: &[u8]) -> Result<(), AgentError> {
        match self {
            Sitter::Agent(bot) => bot.observe(percept),
            Sitter::Viewer(view) => Ok(view.observe(percept)?),
        }
    }
}
