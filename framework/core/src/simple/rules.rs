//! A [`SimpleGame`] as a [`Game`].

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::picks::{self, Choice};
use super::state::{Round, SimpleState};
use super::{SimpleGame, moves, twin};
use crate::game::{Capabilities, Info};
use crate::parts::{GamePart, Options};
use crate::scene::Scene;
use crate::{Action, Game, Mover, PartError, Rng, Seat, Seats, Turn, Wire};

/// The [`Game`] that a [`SimpleGame`] stands for. It dereferences to that.
pub struct Simple<G> {
    game: G,
    seats: Seats,
}

/// What a seat is told of one step.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Update<Move, View> {
    /// The step, if the seat took it.
    pub own_move: Option<Move>,
    /// Its view afterwards.
    pub view: View,
}

/// A view with its seat, as [`Capabilities`] are given it.
#[derive(Clone, Debug, PartialEq)]
pub struct SeatView<View> {
    /// Whose it is.
    pub seat: Seat,
    /// What that seat sees.
    pub view: View,
}

impl GamePart {
    /// The part for a game that is written the short way.
    pub fn simple<G: SimpleGame>(
        name: &str,
        about: &str,
        make: impl Fn(&Options) -> Result<G, PartError> + Send + Sync + 'static,
    ) -> GamePart {
        GamePart::game(name, about, move |options| make(options).map(Simple::new))
    }
}

impl<G: SimpleGame> Simple<G> {
    /// Wraps a game.
    pub fn new(game: G) -> Simple<G> {
        Simple { seats: game.info().all_seats(), game }
    }

    /// The action that stands for a move: its bytes.
    ///
    /// # Panics
    /// If the move takes more than 8.
    pub fn action(chosen: &G::Move) -> Action {
        moves::action(chosen)
    }

    /// The move that an action stands for, if any does.
    pub fn move_of(action: Action) -> Option<G::Move> {
        moves::move_of(action)
    }

    fn scene_of(&self, seat: Seat, view: &G::View) -> Scene {
        let mut scene = self.game.scene(view);
        scene.viewer.get_or_insert(seat);
        scene
    }

    fn choices(&self, view: &G::View) -> Vec<Choice> {
        let choice = |open| {
            Choice::new(Self::action(&open), self.game.notation(&open), self.places(view, &open))
        };
        self.game.moves(view).into_iter().map(choice).collect()
    }

    fn views<Views: FromIterator<G::View>>(&self, state: &G::State) -> Views {
        self.seats.map(|seat| self.game.view(state, seat)).collect()
    }

    /// Notes what each seat sees, if several are about to act at once.
    fn open_round(&self, state: &mut SimpleState<G::State, G::View>) {
        if let (None, Turn::Seats(waiting)) = (&state.round, self.game.turn(state))
            && waiting.count() > 1
        {
            state.round = Some(Box::new(Round { waiting, views: self.views(state) }));
        }
    }

    /// Applies one seat's part of a simultaneous turn, and returns the round if that closes it. So
    /// does a seat that is to act again, since it must see what it can do.
    fn act_in_round(
        &self,
        state: &mut SimpleState<G::State, G::View>,
        seat: Seat,
        action: Action,
    ) -> Option<Box<Round<G::View>>> {
        self.game.apply(&mut state.state, seat.into(), moves::listed(action));
        let turn = self.game.turn(state);
        state.round.take_if(|round| {
            round.waiting = round.waiting.filter(|&other| other != seat).collect();
            round.waiting.count() == 0 || turn != Turn::Seats(round.waiting)
        })
    }

    /// Tells the seat that moved, and each whose view has changed. Any other does not even learn
    /// that a step was taken.
    fn tell_changes(
        &self,
        state: &G::State,
        before: impl IntoIterator<Item = G::View>,
        mut moved: Option<(Seat, G::Move)>,
        tell: &mut impl FnMut(Seat, Update<G::Move, G::View>),
    ) {
        for (seat, before) in self.seats.zip(before) {
            let own_move = moved.take_if(|(mover, _)| *mover == seat).map(|(_, chosen)| chosen);
            let view = self.game.view(state, seat);
            if own_move.is_some() || view != before {
                tell(seat, Update { own_move, view });
            }
        }
    }

    /// Random play needs neither actions nor the views of the seats that wait.
    fn playout(&self, state: &mut G::State, rng: &mut Rng) -> u64 {
        let (game, mut moves, mut plies) = (&self.game, SmallVec::<[G::Move; 64]>::new(), 0);
        while let Some(by) = game.turn(state).mover() {
            moves.clear();
            let index = match by {
                Mover::Seat(seat) => {
                    game.moves(&game.view(state, seat))
                        .into_iter()
                        .for_each(|open| moves.push(open));
                    rng.below(moves.len())
                }
                Mover::Chance => {
                    game.outcomes(state).into_iter().for_each(|outcome| moves.push(outcome));
                    rng.weighted(moves.iter().map(|outcome| game.weight(state, outcome).into()))
                }
            };
            game.apply(state, by, moves.swap_remove(index));
            plies += 1;
        }
        plies
    }
}

impl<G> std::ops::Deref for Simple<G> {
    type Target = G;

    fn deref(&self) -> &G {
        &self.game
    }
}

impl<G: SimpleGame> Game for Simple<G> {
    type State = SimpleState<G::State, G::View>;
    type Percept = Update<G::Move, G::View>;
    type View = SeatView<G::View>;

    fn info(&self) -> Info {
        self.game.info()
    }

    fn start(&self) -> Self::State {
        self.game.start().into()
    }

    fn turn(&self, state: &Self::State) -> Turn {
        self.game.turn(state)
    }

    fn actions(&self, state: &Self::State, by: Mover, out: &mut Vec<Action>) {
        match by {
            Mover::Seat(seat) => {
                self.legal(&SeatView { seat, view: self.game.view(state, seat) }, out)
            }
            Mover::Chance => out.extend(
                self.game.outcomes(state).into_iter().map(|outcome| Self::action(&outcome)),
            ),
        }
    }

    fn apply(
        &self,
        state: &mut Self::State,
        by: Mover,
        action: Action,
        tell: &mut impl FnMut(Seat, Self::Percept),
    ) {
        self.open_round(state);
        let chosen: G::Move = moves::listed(action);
        let Some((round, seat)) = state.round.as_mut().zip(by.seat()) else {
            let before: SmallVec<[G::View; 4]> = self.views(state);
            self.game.apply(&mut state.state, by, chosen.clone());
            return self.tell_changes(state, before, by.seat().map(|seat| (seat, chosen)), tell);
        };
        // Views stand still until every seat has acted, so the order in which they did leaves no trace.
        tell(seat, Update { own_move: Some(chosen), view: round.views[seat.index()].clone() });
        if let Some(round) = self.act_in_round(state, seat, action) {
            self.tell_changes(state, round.views, None, tell);
        }
    }

    fn advance(&self, state: &mut Self::State, by: Mover, action: Action) {
        self.open_round(state);
        match by.seat().filter(|_| state.round.is_some()) {
            Some(seat) => _ = self.act_in_round(state, seat, action),
            None => self.game.apply(&mut state.state, by, moves::listed(action)),
        }
    }

    fn payoff(&self, state: &Self::State, seat: Seat) -> f32 {
        self.game.payoff(state, seat)
    }

    fn view(&self, seat: Seat) -> Self::View {
        SeatView { seat, view: self.game.view(&self.game.start(), seat) }
    }

    fn observe(&self, seen: &mut Self::View, update: &Self::Percept) {
        seen.view.clone_from(&update.view);
    }

    fn legal(&self, seen: &Self::View, out: &mut Vec<Action>) {
        out.extend(self.game.moves(&seen.view).into_iter().map(|open| Self::action(&open)));
    }

    fn notation(&self, _: Mover, action: Action, out: &mut String) {
        out.push_str(
            &Self::move_of(action).map_or("?".into(), |chosen| self.game.notation(&chosen)),
        );
    }

    fn capabilities(&self, can: &mut Capabilities<Self>) {
        can.chance_weight =
            Some(|rules, state, outcome| rules.game.weight(state, &moves::listed(outcome)));
        can.knowledge = Some(|rules, state, seat, out| rules.game.view(state, seat).encode(out));
        can.playout = Some(|rules, state, rng| rules.playout(&mut state.state, rng));
        can.twin = Some(twin::invent);
        // The latest percept has the whole view, and says more of it than the scene does.
        can.view_facts = Some(|_, _, _| {});
        can.scene = Some(|rules, seen, picks| {
            picks::answer(rules.scene_of(seen.seat, &seen.view), &rules.choices(&seen.view), picks)
        });
        can.interpret = Some(|rules, seen, text| {
            picks::interpret(&rules.choices(&seen.view), text, || rules.game.scene(&seen.view))
        });
        can.reveal =
            Some(|rules, state, seen| rules.scene_of(seen.seat, &rules.reveal(state, seen.seat)));
        can.narrate = Some(|rules, seen, update| {
            rules.narrate(&seen.view, &update.view, update.own_move.as_ref())
        });
        self.game.capabilities(can);
    }
}
