//! The rules, and what each seat is told.

use bluffkit_core::game::{Capabilities, Info, Structure};
use bluffkit_core::profiling::Label;
use bluffkit_core::{Action, Game, Mover, Seat, Seats, Turn};
use serde::{Deserialize, Serialize};

use crate::table;

pub(crate) const FACES: usize = 6;
const WILD: Label = Label(5);
/// The action that is not a bid.
pub(crate) const LIAR: Action = Action(u64::MAX);
const RULES: &str = "Everyone rolls their dice in secret. In turn, bid that at least so many of all \
    the dice show a face: 3x5 is three fives. Sixes are wild: they count as any face.\n\
    A bid must beat the last, by more dice, or by as many of a higher face. Or call \"liar\": if the \
    last bid is false its bidder loses and you win, and if it is true it is the other way round. \
    Anyone else scores a half.";

#[derive(Clone, Copy)]
pub(crate) struct LiarsDice {
    pub(crate) seats: usize,
    pub(crate) dice: usize,
}

/// That at least so many dice show a face. As actions, bids are numbered from the lowest.
#[derive(Clone, Copy)]
pub(crate) struct Bid {
    pub(crate) count: usize,
    pub(crate) face: Label,
}

impl Bid {
    pub(crate) fn of(action: Action) -> Option<Bid> {
        let number = (action != LIAR).then_some(action.0 as usize)?;
        Some(Bid { count: number / FACES + 1, face: Label((number % FACES) as u8) })
    }

    /// How many of some dice count towards it.
    pub(crate) fn met_by(self, dice: &[Label]) -> usize {
        dice.iter().filter(|&&die| die == self.face || die == WILD).count()
    }
}

/// The referee has every die, seat by seat. A view has its seat's, and all of them in the end.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Round {
    pub(crate) dice: Vec<Label>,
    pub(crate) calls: Vec<Action>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Percept {
    Rolled(Label),
    Called(Seat, Action),
    Shown(Vec<Label>),
}

impl LiarsDice {
    /// What may follow a call.
    pub(crate) fn answers(self, last: Option<Action>) -> impl Iterator<Item = Action> {
        let lowest = last.map_or(0, |last| last.0.saturating_add(1));
        let bids = (lowest..(self.seats * self.dice * FACES) as u64).map(Action);
        bids.chain(last.map(|_| LIAR))
    }

    pub(crate) fn cup(self, seat: Seat) -> std::ops::Range<usize> {
        seat.index() * self.dice..(seat.index() + 1) * self.dice
    }
}

impl Game for LiarsDice {
    type State = Round;
    type Percept = Percept;
    type View = (Seat, Round);

    fn info(&self) -> Info {
        let mut info = Info::new("Liar's Dice", &["North", "East", "South", "West"][..self.seats]);
        info.structure = Some(Structure::zero_sum().with_chance());
        (info.rules_text, info.art) = (RULES.into(), table::art());
        info.default_extractor = Some("bids".into());
        info
    }

    fn start(&self) -> Round {
        Round::default()
    }

    fn turn(&self, round: &Round) -> Turn {
        match round.calls.last() {
            _ if round.dice.len() < self.seats * self.dice => Turn::Chance,
            Some(&LIAR) => Turn::Over,
            _ => Turn::of(Seat((round.calls.len() % self.seats) as u8)),
        }
    }

    fn actions(&self, round: &Round, by: Mover, out: &mut Vec<Action>) {
        match by {
            Mover::Chance => out.extend((0..FACES as u64).map(Action)),
            Mover::Seat(_) => out.extend(self.answers(round.calls.last().copied())),
        }
    }

    fn apply(
        &self,
        round: &mut Round,
        by: Mover,
        action: Action,
        tell: &mut impl FnMut(Seat, Percept),
    ) {
        let Mover::Seat(caller) = by else {
            let (owner, face) = (Seat((round.dice.len() / self.dice) as u8), Label(action.0 as u8));
            round.dice.push(face);
            return tell(owner, Percept::Rolled(face));
        };
        round.calls.push(action);
        for seat in Seats::all(self.seats) {
            tell(seat, Percept::Called(caller, action));
            if action == LIAR {
                tell(seat, Percept::Shown(round.dice.clone()));
            }
        }
    }

    fn payoff(&self, round: &Round, seat: Seat) -> f32 {
        let last = round.calls.len() - 2;
        let is_true =
            Bid::of(round.calls[last]).is_some_and(|bid| bid.met_by(&round.dice) >= bid.count);
        let bidder = Seat((last % self.seats) as u8);
        match seat {
            _ if seat == bidder => f32::from(is_true),
            _ if seat == bidder.next(self.seats) => f32::from(!is_true),
            _ => 0.5,
        }
    }

    fn view(&self, seat: Seat) -> (Seat, Round) {
        (seat, Round::default())
    }

    fn observe(&self, (_, known): &mut (Seat, Round), percept: &Percept) {
        match percept {
            Percept::Rolled(face) => known.dice.push(*face),
            Percept::Shown(dice) => known.dice.clone_from(dice),
            Percept::Called(_, call) => known.calls.push(*call),
        }
    }

    fn legal(&self, (_, known): &(Seat, Round), out: &mut Vec<Action>) {
        out.extend(self.answers(known.calls.last().copied()));
    }

    fn notation(&self, by: Mover, action: Action, out: &mut String) {
        out.push_str(&match Bid::of(action) {
            _ if by == Mover::Chance => (action.0 + 1).to_string(),
            Some(Bid { count, face }) => format!("{count}x{}", face.0 + 1),
            None => "liar".into(),
        });
    }

    fn capabilities(&self, can: &mut Capabilities<Self>) {
        can.labels = Some(|game, round, owner, out| {
            out.extend(round.dice.get(game.cup(owner)).unwrap_or_default())
        });
        can.relabel =
            Some(|game, round, owner, faces| round.dice[game.cup(owner)].copy_from_slice(faces));
        // Until they are shown, the others' dice might be any.
        can.twin = Some(|game, history, seat, rng| {
            let mut twin = history.to_vec();
            for (die, step) in twin.iter_mut().enumerate().take(game.seats * game.dice) {
                if !game.cup(seat).contains(&die) {
                    step.1 = Action(rng.below(FACES) as u64);
                }
            }
            (history.last()?.1 != LIAR).then_some(twin)
        });
        can.scene = Some(table::scene);
        can.reveal = Some(|game, round, &(seat, _)| table::show(game, seat, round));
        can.narrate = Some(table::narrate);
    }
}
