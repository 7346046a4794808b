//! Chance picks four secret bytes, and the seat is told a hash of them and guesses whether the first
//! is odd. No sampler that works from the rules alone can find a world that fits.

use bluffkit_core::game::Info;
use bluffkit_core::{Action, Game, Mover, Seat, Seed, Turn};

const BYTES: usize = 4;

pub(crate) struct Vault {
    /// Whether the bytes are below 8, and are told unhashed, all at once like a hand of cards.
    pub(crate) is_open: bool,
}

impl Game for Vault {
    /// Every action so far.
    type State = Vec<u64>;
    /// The hash, or the guess.
    type Percept = u64;
    type View = ();

    fn info(&self) -> Info {
        Info::new("Vault", &["Cracker"])
    }

    fn start(&self) -> Vec<u64> {
        Vec::new()
    }

    fn turn(&self, steps: &Vec<u64>) -> Turn {
        match steps.len() {
            ..BYTES => Turn::Chance,
            BYTES => Turn::of(Seat(0)),
            _ => Turn::Over,
        }
    }

    fn actions(&self, _: &Vec<u64>, by: Mover, out: &mut Vec<Action>) {
        let values = if self.is_open { 8 } else { 256 };
        out.extend((0..if by == Mover::Chance { values } else { 2 }).map(Action));
    }

    fn apply(
        &self,
        steps: &mut Vec<u64>,
        by: Mover,
        action: Action,
        tell: &mut impl FnMut(Seat, u64),
    ) {
        steps.push(action.0);
        if let Mover::Seat(seat) = by {
            tell(seat, action.0);
        } else if steps.len() == BYTES {
            let all = steps.iter().fold(1, |all, byte| all << 8 | byte);
            tell(Seat(0), if self.is_open { all } else { Seed(all).rng().bits() });
        }
    }

    fn payoff(&self, steps: &Vec<u64>, _: Seat) -> f32 {
        f32::from(steps[0] % 2 == steps[BYTES])
    }

    fn view(&self, _: Seat) {}

    fn observe(&self, (): &mut (), _: &u64) {}

    fn legal(&self, (): &(), out: &mut Vec<Action>) {
        out.extend([Action(0), Action(1)]);
    }

    fn notation(&self, _: Mover, action: Action, out: &mut String) {
        out.push_str(&action.0.to_string());
    }
}
