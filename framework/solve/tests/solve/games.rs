//! Games that are made to try the solver.

use std::sync::Arc;

use bluffkit_core::game::{Capabilities, Info, Structure};
use bluffkit_core::parts::GamePart;
use bluffkit_core::simple::Simple;
use bluffkit_core::{Action, Game, Mover, Registry, Ruleset, Seat, SimpleGame, Turn};

fn made(part: GamePart) -> Ruleset {
    let mut registry = Registry::default();
    registry.add_game(part).unwrap();
    registry.game(&registry.first_game()).unwrap()
}

/// Two seats claim cells of a ring unseen, and try again where one is taken. Two neighbours win.
#[derive(Clone, Copy)]
pub(crate) struct Ring {
    pub(crate) cells: u8,
    pub(crate) merges: bool,
    pub(crate) is_open: bool,
}

#[derive(Clone, Default, Hash)]
pub(crate) struct Claims {
    owned: [u16; 2],
    tried: [u16; 2],
}

impl Ring {
    pub(crate) fn game(self) -> Ruleset {
        made(GamePart::simple("ring", "", move |_| Ok(self)))
    }

    fn has_won(&self, owned: u16) -> bool {
        owned & (owned << 1 | owned >> (self.cells - 1)) != 0
    }
}

impl SimpleGame for Ring {
    type State = Claims;
    type Move = u8;
    /// The seat's own cells, those that it knows to be taken, and how many are.
    type View = (u16, u16, u32);

    fn info(&self) -> Info {
        let mut info = Info::new("Ring", &["A", "B"]);
        info.structure = Some(Structure::zero_sum());
        info
    }

    fn start(&self) -> Claims {
        Claims::default()
    }

    fn turn(&self, claims: &Claims) -> Turn {
        let taken = (claims.owned[0] | claims.owned[1]).count_ones() as u8;
        let is_over = taken == self.cells || claims.owned.iter().any(|&owned| self.has_won(owned));
        if is_over { Turn::Over } else { Turn::of(Seat(taken % 2)) }
    }

    fn view(&self, claims: &Claims, seat: Seat) -> Self::View {
        let taken = claims.owned[0] | claims.owned[1];
        let known = if self.is_open { taken } else { claims.tried[seat.index()] };
        (claims.owned[seat.index()], known, taken.count_ones())
    }

    fn moves(&self, &(_, known, _): &Self::View) -> impl IntoIterator<Item = u8> {
        (0..self.cells).filter(move |cell| known >> cell & 1 == 0)
    }

    fn apply(&self, claims: &mut Claims, by: Mover, cell: u8) {
        claims.tried[by.index()] |= 1 << cell;
        claims.owned[by.index()] |= 1 << cell & !claims.owned[1 - by.index()];
    }

    fn payoff(&self, claims: &Claims, seat: Seat) -> f32 {
        let wins = |seat: Seat| f32::from(self.has_won(claims.owned[seat.index()]));
        0.5 + (wins(seat) - wins(seat.next(2))) / 2.0
    }

    fn capabilities(&self, can: &mut Capabilities<Simple<Self>>) {
        if self.merges {
            can.merge_equal_states();
        }
    }
}

/// One seat takes some steps and is told only how many it has taken.
pub(crate) struct Sleepwalker {
    /// How many actions there are after some.
    pub(crate) actions: fn(&[u64]) -> Option<u64>,
}

impl Sleepwalker {
    pub(crate) fn game(self) -> Ruleset {
        let rules = bluffkit_core::game::erase(self);
        made(GamePart::new("sleepwalker", "", move |_, ()| Ok(Arc::clone(&rules))))
    }
}

impl Game for Sleepwalker {
    type State = Vec<u64>;
    type Percept = ();
    type View = ();

    fn info(&self) -> Info {
        Info::new("Sleepwalker", &["Walker"])
    }

    fn start(&self) -> Vec<u64> {
        Vec::new()
    }

    fn turn(&self, steps: &Vec<u64>) -> Turn {
        (self.actions)(steps).map_or(Turn::Over, |_| Turn::of(Seat(0)))
    }

    fn actions(&self, steps: &Vec<u64>, _: Mover, out: &mut Vec<Action>) {
        out.extend((0..(self.actions)(steps).unwrap()).map(Action));
    }

    fn apply(
        &self,
        steps: &mut Vec<u64>,
        _: Mover,
        action: Action,
        tell: &mut impl FnMut(Seat, ()),
    ) {
        steps.push(action.0);
        tell(Seat(0), ());
    }

    fn payoff(&self, _: &Vec<u64>, _: Seat) -> f32 {
        0.0
    }

    fn view(&self, _: Seat) {}

    fn observe(&self, (): &mut (), (): &()) {}

    fn legal(&self, (): &(), _: &mut Vec<Action>) {}

    fn notation(&self, _: Mover, action: Action, out: &mut String) {
        out.push_str(["left", "right", "back"][action.0 as usize]);
    }
}
