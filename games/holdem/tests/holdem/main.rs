//! Hold'em, through the framework's public interface.

mod files;
mod interface;
mod player;
mod rules;

use bluffkit_core::game::Perspective;
use bluffkit_core::records::Step;
use bluffkit_core::{Referee, Registry, Ruleset, Seat, Seed};

fn registry() -> Registry {
    Registry::with(&[bluffkit_holdem::register]).unwrap()
}

fn game(options: &str) -> Ruleset {
    registry().game(&format!("holdem({options})").parse().unwrap()).unwrap()
}

/// A game in progress.
struct Play {
    game: Ruleset,
    referee: Referee,
}

impl Play {
    /// The game after these steps, which commas separate. Cards are separated by spaces.
    fn new(options: &str, steps: &str) -> Play {
        let game = game(options);
        let mut play = Play { referee: Referee::new(&game, Seed(0)), game };
        steps.split_terminator(", ").for_each(|step| play.take(step).unwrap());
        play
    }

    fn take(&mut self, step: &str) -> Result<(), String> {
        let seat = self.actor();
        let actions = if seat.is_some() { vec![step] } else { step.split(' ').collect() };
        actions.into_iter().try_for_each(|action| {
            let step = Step { seat, action: action.into(), ms: 0 };
            self.referee.replay(&step).map(drop).map_err(|error| error.to_string())
        })
    }

    fn actor(&self) -> Option<Seat> {
        self.referee.turn().mover()?.seat()
    }

    /// What a seat knows, and its log.
    fn seen_by(&self, seat: Seat) -> (Box<dyn Perspective>, Vec<String>) {
        let (mut view, mut log) = (self.game.view(seat), Vec::new());
        for percept in self.referee.percepts(seat) {
            log.extend(view.narrate(percept));
            view.observe(percept).unwrap();
        }
        (view, log)
    }

    fn view(&self) -> Box<dyn Perspective> {
        self.seen_by(self.actor().unwrap()).0
    }

    fn menu(&self) -> Vec<String> {
        let mut legal = Vec::new();
        self.view().legal(&mut legal);
        legal.into_iter().map(|action| self.game.name(Seat(0).into(), action)).collect()
    }

    fn chips_won(&self) -> Vec<i64> {
        chips_won(&self.game, &self.referee.scores().unwrap())
    }
}

/// What each seat won, from the payoffs and the declared stakes.
fn chips_won(game: &Ruleset, scores: &[f32]) -> Vec<i64> {
    let (_, big_blind): (u32, u32) = game.options().get("blinds").unwrap();
    let stakes = game.structure().stakes.as_ref().unwrap();
    scores
        .iter()
        .map(|&score| (stakes.of(score.into()) * f64::from(big_blind)).round() as i64)
        .collect()
}
