//! One game of a training.

use bluffkit_core::parts::Training;
use bluffkit_core::playing::{AgentError, Seating};
use bluffkit_core::{Match, Ruleset, Seat};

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
    let seatings = game.info().all_seats().map(|seat| {
        training.opponent.as_ref().filter(|_| seat != pupil).map_or(Seating::Person, Seating::from)
    });
    let mut played = Match::new(game, seed, seatings).map_err(blame)?;
    let (mut moves, mut legal, mut rng) = (Vec::new(), Vec::new(), seed.derive("moves", 0).rng());
    while let Some(seat) = played.run(&*training.host).map_err(blame)? {
        let action = played.view(seat).and_then(|view| {
            if seat != pupil {
                view.legal(&mut legal);
                return rng.pick(&legal);
            }
            let (options, mut rows) = reader.rows(view);
            let place = judge.choose(&rows, &mut rng)?;
            moves.push(rows.swap_remove(place));
            Some(options[place])
        });
        played.play(seat, action.ok_or(AgentError::NoAction).map_err(blame)?, 0).map_err(blame)?;
    }
    let scores = played.referee().scores().ok_or("a training game did not end")?;
    Ok(Bout { moves, payoff: scores[pupil.index()] })
}

fn blame(cause: impl std::fmt::Display) -> String {
    format!("a training game failed: {cause}")
}
