//! One game of a training.

use bluffkit_core::parts::Training;
use bluffkit_core::playing::{AgentError, Seating};
use bluffkit_core::{Match, Ruleset, Seat};

use crate::classifier::MoveClassifier;
use crate::row::{Reader, Row};

/// The learner's moves in a game, and its payoff.
pub(crate) struct PracticeGame {
    pub(crate) moves: Vec<Row>,
    pub(crate) payoff: f32,
}

/// Plays the game with this number. The learner takes each seat in turn, and the others play at random
/// unless the training has an opponent.
pub(crate) fn spar(
    game: &Ruleset,
    training: &Training,
    (classifier, mut reader): (&MoveClassifier, Reader),
    number: u64,
) -> Result<PracticeGame, String> {
    let seed = training.seed.derive("game", number);
    let learner = Seat((number % game.seats() as u64) as u8);
    let seatings = game.info().all_seats().map(|seat| {
        training
            .opponent
            .as_ref()
            .filter(|_| seat != learner)
            .map_or(Seating::Person, Seating::from)
    });
    let mut played = Match::new(game, seed, seatings).map_err(blame)?;
    let (mut moves, mut legal, mut rng) = (Vec::new(), Vec::new(), seed.derive("moves", 0).rng());
    while let Some(seat) = played.run(&*training.host).map_err(blame)? {
        let action = played.view(seat).and_then(|view| {
            if seat != learner {
                view.legal(&mut legal);
                return rng.pick(&legal);
            }
            let (options, mut rows) = reader.rows(view);
            let place = classifier.choose(&rows, &mut rng)?;
            moves.push(rows.swap_remove(place));
            Some(options[place])
        });
        played.play(seat, action.ok_or(AgentError::NoAction).map_err(blame)?, 0).map_err(blame)?;
    }
    let scores = played.referee().scores().ok_or("a training game did not end")?;
    Ok(PracticeGame { moves, payoff: scores[learner.index()] })
}

fn blame(cause: impl std::fmt::Display) -> String {
    format!("a training game failed: {cause}")
}
