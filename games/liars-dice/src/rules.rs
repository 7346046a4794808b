//! The game, as the framework sees it.

use bluffkit_core::game::{Capabilities, Info, Structure};
use bluffkit_core::{Action, Game, Mover, Rng, Seat, Seats, Turn};

use crate::dice::{FACES, Face};
use crate::moves::{Bid, Move};
use crate::percept::Percept;
use crate::state::{Phase, State};
use crate::table::{Cups, Table};
use crate::view::View;
use crate::{agents, encoding, interface, secrets};

#[derive(Clone, Copy)]
pub(crate) struct LiarsDice {
    pub(crate) seats: usize,
    /// How many each seat starts with.
    pub(crate) dice: u8,
    /// Whether rounds go on until one seat is left. If not, the first challenge ends the game.
    pub(crate) is_knockout: bool,
    /// The face that counts as any.
    pub(crate) wild: Option<Face>,
}

impl LiarsDice {
    pub(crate) fn all_seats(&self) -> Seats {
        Seats::all(self.seats)
    }

    pub(crate) fn seat_names(&self) -> &'static [&'static str] {
        match self.seats {
            5 => &["North", "Northeast", "Southeast", "Southwest", "Northwest"],
            6 => &["North", "Northeast", "Southeast", "South", "Southwest", "Northwest"],
            seats => &["North", "East", "South", "West"][..seats],
        }
    }

    /// The round that follows a challenge, unless the challenge ends the game.
    pub(crate) fn round_after(&self, table: &Table) -> Option<Table> {
        table.next_round().filter(|_| self.is_knockout)
    }

    fn policy(&self, state: &State, seat: Seat, out: &mut Vec<(Action, f32)>) {
        let weights = agents::rule_of_thumb(&state.table, state.cups[seat.index()]);
        out.extend(weights.into_iter().map(|(made, weight)| (made.into(), weight)));
    }

    fn random_action(&self, state: &State, _: Seat, rng: &mut Rng) -> Action {
        if state.phase != Phase::Bidding {
            return Move::Roll.into();
        }
        let ranks = state.table.open_ranks();
        let rank =
            ranks.start + rng.below(ranks.len() + usize::from(state.table.standing.is_some()));
        if rank < ranks.end { Move::Bid(Bid::with_rank(rank)) } else { Move::Liar }.into()
    }
}

impl Game for LiarsDice {
    type State = State;
    type Percept = Percept;
    type View = View;

    fn info(&self) -> Info {
        let mut info = Info::new("Liar's Dice", self.seat_names());
        let structure = Structure::zero_sum().with_chance();
        let has_second_round = self.is_knockout && (self.seats > 2 || self.dice > 1);
        info.structure = Some(if has_second_round { structure.simultaneous() } else { structure });
        info.rules_text = interface::rules_text(self);
        info.guide = interface::guide(self);
        info.art = interface::art();
        info.emblem = ["5", interface::HIDDEN, "3"].map(String::from).into();
        info.default_agent = "bidder".into();
        info.default_extractor = Some("bids".into());
        info
    }

    fn start(&self) -> State {
        State::before_rolling(Table::new(self))
    }

    fn turn(&self, state: &State) -> Turn {
        state.turn()
    }

    fn actions(&self, state: &State, by: Mover, out: &mut Vec<Action>) {
        match by {
            Mover::Chance => out.extend((0..FACES as u64).map(Action)),
            Mover::Seat(_) => out.extend(state.table.moves().map(Action::from)),
        }
    }

    fn apply(
        &self,
        state: &mut State,
        by: Mover,
        action: Action,
        tell: &mut impl FnMut(Seat, Percept),
    ) {
        match by {
            Mover::Chance => state.roll_die(Face::ALL[action.0 as usize], tell),
            Mover::Seat(seat) => state.play(self, seat, action.into(), tell),
        }
    }

    fn payoff(&self, state: &State, seat: Seat) -> f32 {
        match state.table.challenge {
            Some(last) if seat == last.winner() => 1.0,
            Some(last) if seat == last.loser() || self.is_knockout => 0.0,
            _ => 0.5,
        }
    }

    fn view(&self, seat: Seat) -> View {
        View { seat, table: Table::new(self), cups: Cups::default() }
    }

    fn observe(&self, view: &mut View, percept: &Percept) {
        view.observe(percept);
    }

    fn legal(&self, view: &View, out: &mut Vec<Action>) {
        out.extend(view.table.moves().map(Action::from));
    }

    fn notation(&self, by: Mover, action: Action, out: &mut String) {
        out.push_str(&match by {
            Mover::Chance => action.0.saturating_add(1).to_string(),
            Mover::Seat(_) => Move::from(action).to_string(),
        });
    }

    fn capabilities(&self, can: &mut Capabilities<Self>) {
        can.random_action = Some(Self::random_action);
        can.sample = Some(secrets::sample);
        can.knowledge = Some(secrets::knowledge);
        can.labels = Some(secrets::labels);
        can.twin = Some(secrets::twin);
        can.scene = Some(interface::answer);
        can.reveal = Some(interface::reveal);
        can.interpret = Some(interface::interpret);
        can.narrate = Some(interface::narrate);
        can.policy = Some(Self::policy);
        can.advice = Some(|_, view, out| {
            let weights = agents::rule_of_thumb(&view.table, view.cup());
            out.extend(weights.into_iter().map(|(made, weight)| (made.into(), weight)));
        });
        can.percept_facts = Some(|_, percept, facts| match percept {
            Percept::Ready => facts.begin_round(),
            Percept::Called(..) => facts.add("call", percept),
            // The encoding has the dice.
            Percept::Rolled(_) | Percept::Shown(_) => {}
        });
        // They are not `default`, so a phone does without them.
        #[cfg(not(target_family = "wasm"))]
        if (self.seats, usize::from(self.dice), self.wild)
            == (2, crate::dice::FULL_CUP, Some(crate::dice::Face::ONE))
        {
            let file = include_bytes!("../trained/two-seats.learned").into();
            can.weights = Some(bluffkit_core::game::ShippedWeights {
                file,
                are_default: false,
                suit_other_options: true,
            });
        }
        can.encoders = encoding::BLOCKS;
        can.numbering = Some(encoding::NUMBERING);
    }
}
