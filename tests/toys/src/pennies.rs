//! Each seat commits to a side of a coin, unseen; the first wins if they match.

use bluffkit_core::game::{Capabilities, Info};
use bluffkit_core::{Action, Game, Mover, Seat, Seats, Turn};

pub(crate) struct Pennies {
    /// The seat that commits first, unless both do at once. The game then has no sampler.
    pub(crate) first: Option<Seat>,
}

/// Each seat's coin, as far as it is known.
type Coins = [Option<bool>; 2];

impl Game for Pennies {
    type State = Coins;
    type Percept = (Seat, bool);
    type View = (Seat, Coins);

    fn info(&self) -> Info {
        Info::new("Matching pennies", &["Even", "Odd"])
    }

    fn start(&self) -> Coins {
        [None; 2]
    }

    fn turn(&self, coins: &Coins) -> Turn {
        match (coins, self.first) {
            ([Some(_), Some(_)], _) => Turn::Over,
            ([None, None], Some(first)) => Turn::of(first),
            _ => Turn::Seats(Seats::all(2).filter(|seat| coins[seat.index()].is_none()).collect()),
        }
    }

    fn actions(&self, _: &Coins, _: Mover, out: &mut Vec<Action>) {
        out.extend([Action(0), Action(1)]);
    }

    fn apply(
        &self,
        coins: &mut Coins,
        by: Mover,
        action: Action,
        tell: &mut impl FnMut(Seat, (Seat, bool)),
    ) {
        let Mover::Seat(seat) = by else { return };
        coins[seat.index()] = Some(action.0 == 1);
        tell(seat, (seat, action.0 == 1));
        if let [Some(even), Some(odd)] = *coins {
            tell(Seat(0), (Seat(1), odd));
            tell(Seat(1), (Seat(0), even));
        }
    }

    fn payoff(&self, coins: &Coins, seat: Seat) -> f32 {
        f32::from((coins[0] == coins[1]) == (seat == Seat(0)))
    }

    fn view(&self, seat: Seat) -> (Seat, Coins) {
        (seat, [None; 2])
    }

    fn observe(&self, (_, coins): &mut (Seat, Coins), &(owner, heads): &(Seat, bool)) {
        coins[owner.index()] = Some(heads);
    }

    fn legal(&self, (seat, coins): &(Seat, Coins), out: &mut Vec<Action>) {
        if coins[seat.index()].is_none() {
            out.extend([Action(0), Action(1)]);
        }
    }

    fn notation(&self, _: Mover, action: Action, out: &mut String) {
        out.push_str(if action.0 == 1 { "heads" } else { "tails" });
    }

    fn capabilities(&self, can: &mut Capabilities<Self>) {
        if self.first.is_none() {
            can.sample = Some(|_, &(_, coins), _, _| Some(coins));
        }
        can.twin = Some(|_, history, seat, _| match *history {
            [(by, Action(coin))] if by != seat.into() => Some(vec![(by, Action(1 - coin))]),
            _ => None,
        });
    }
}
