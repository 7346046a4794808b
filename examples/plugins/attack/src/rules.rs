//! The course of a game, and what each seat is told.

use bluffkit_core::game::{Capabilities, History, Info, Structure, replay};
use bluffkit_core::profiling::Label;
use bluffkit_core::{Action, Game, Mover, Rng, Seat, Seats, Turn};
use serde::{Deserialize, Serialize};

use crate::field::{Field, Move, square_name};
use crate::rank::{self, RANKS, Rank};
use crate::{map, sealed};

/// In the setup, an action below this is a rank for the next piece.
pub(crate) const SHUFFLE: Action = Action(RANKS.len() as u64);
/// Chance adds this to a rank that is for the second seat.
const SECOND: u64 = 16;
/// A lead of this much worth scores 1.
const FULL_LEAD: f32 = 120.0;

/// A tip for the setup, and one for the battle.
const GUIDE: [&str; 2] = [
    "Hide your flag at the back, behind mines.",
    "Move onto an enemy to attack it: the higher rank wins. Find their flag, and beware of mines.",
];
const RULES: &str = "Capture the enemy flag, or leave the enemy with no move. You see where the enemy's \
    pieces are, but not their ranks.\n\
    Set up your 36 pieces as you like, from the back row. At any point, `shuffle` sets up the rest at random.\n\
    Move one piece one square, not diagonally and not into a lake. A scout (2) goes any distance in a \
    straight line. The flag (F) and mines (M) never move.\n\
    Move onto an enemy to fight it. Both ranks are shown, and the lower falls; if they are equal, both \
    do. From the lowest: spy S, scout 2, sapper 3, sergeant 4, lieutenant 5, captain 6, commandant 7, \
    colonel 8, brigadier 9, chief X. A mine destroys any attacker but a sapper, who clears it. The spy \
    beats the chief by attacking first. Enemies that you have seen have their sign in a ring.\n\
    When the moves run out, whoever has lost less is ahead, and scores more the greater the lead.";

pub(crate) struct Attack {
    pub(crate) max_plies: u32,
}

#[derive(Clone)]
pub(crate) struct State {
    pub(crate) field: Field,
    /// Whether each seat has left the rest of its setup to chance.
    shuffles: [bool; 2],
    pub(crate) winner: Option<Seat>,
}

impl State {
    pub(crate) fn on(field: Field) -> State {
        State { field, shuffles: [false; 2], winner: None }
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Percept {
    Enlisted(Rank),
    Shuffled,
    /// Both armies are ready.
    Begun,
    /// In a fight, it has the attacker's rank and the defender's.
    Moved(Move, Option<[Rank; 2]>),
}

fn setting_up(field: &Field) -> impl Iterator<Item = Seat> {
    Seats::all(2).filter(|&seat| field.unranked(seat).is_some())
}

/// Whose piece a step of the setup gives a rank to, and which rank.
fn enlistment(by: Mover, Action(bits): Action) -> Option<(Seat, Rank)> {
    let seat = by.seat().unwrap_or(Seat((bits / SECOND) as u8));
    (bits < 2 * SECOND && bits != SHUFFLE.0).then_some((seat, Label((bits % SECOND) as u8)))
}

fn list(field: &Field, by: Mover, out: &mut Vec<Action>) {
    let Some(seat) = by.seat().or_else(|| setting_up(field).next()) else { return };
    if field.unranked(seat).is_none() {
        return field.moves(seat).for_each(|step| out.push(step.action()));
    }
    let offset = if by == Mover::Chance { SECOND * u64::from(seat.0) } else { 0 };
    let spare = rank::all().filter(|&rank| field.spare(seat, rank) > 0);
    out.extend(
        spare.map(|rank| Action(offset + u64::from(rank.0))).chain(by.seat().map(|_| SHUFFLE)),
    );
}

impl Game for Attack {
    type State = State;
    type Percept = Percept;
    type View = (Seat, Field);

    fn info(&self) -> Info {
        let mut info = Info::new("Attack", &["South", "North"]);
        info.structure = Some(Structure::zero_sum().with_chance().simultaneous());
        (info.rules_text, info.art) = (RULES.into(), map::art());
        info.guide = GUIDE.map(String::from).into();
        info.default_extractor = Some("conduct".into());
        info
    }

    fn start(&self) -> State {
        State::on(Field::new())
    }

    fn turn(&self, State { field, shuffles, winner }: &State) -> Turn {
        let choosing: Seats = setting_up(field).filter(|seat| !shuffles[seat.index()]).collect();
        match setting_up(field).next() {
            Some(_) if choosing.first().is_some() => Turn::Seats(choosing),
            Some(_) => Turn::Chance,
            None if winner.is_some() || field.plies == self.max_plies => Turn::Over,
            None => Turn::of(Seat((field.plies % 2) as u8)),
        }
    }

    fn actions(&self, state: &State, by: Mover, out: &mut Vec<Action>) {
        list(&state.field, by, out);
    }

    fn apply(
        &self,
        state: &mut State,
        by: Mover,
        action: Action,
        tell: &mut impl FnMut(Seat, Percept),
    ) {
        let field = &mut state.field;
        if let Some((seat, rank)) = enlistment(by, action) {
            field.enlist(seat, rank);
            tell(seat, Percept::Enlisted(rank));
            if setting_up(field).next().is_none() {
                Seats::all(2).for_each(|seat| tell(seat, Percept::Begun));
            }
            return;
        }
        let Mover::Seat(seat) = by else { return };
        let Some(step) = Move::of(action) else {
            state.shuffles[seat.index()] = true;
            return tell(seat, Percept::Shuffled);
        };
        let rank_at = |square| field.rank(field.at(square)?);
        let shown = rank_at(step.from).zip(rank_at(step.to)).map(<[Rank; 2]>::from);
        field.march(step, shown);
        if shown.is_some_and(|[_, defender]| defender == rank::FLAG)
            || field.moves(seat.next(2)).next().is_none()
        {
            state.winner = Some(seat);
        }
        Seats::all(2).for_each(|seat| tell(seat, Percept::Moved(step, shown)));
    }

    fn payoff(&self, State { field, winner, .. }: &State, seat: Seat) -> f32 {
        let worth = |piece| field.rank(piece).map_or(0.0, |rank| f32::from(RANKS[rank.index()].2));
        let lost = |seat| field.fallen(seat).map(worth).sum::<f32>();
        let on_losses =
            || (0.5 + (lost(seat.next(2)) - lost(seat)) / (2.0 * FULL_LEAD)).clamp(0.0, 1.0);
        winner.map_or_else(on_losses, |winner| f32::from(winner == seat))
    }

    fn view(&self, seat: Seat) -> (Seat, Field) {
        (seat, Field::new())
    }

    fn observe(&self, (seat, field): &mut (Seat, Field), percept: &Percept) {
        match *percept {
            Percept::Enlisted(rank) => field.enlist(*seat, rank),
            Percept::Moved(step, shown) => field.march(step, shown),
            Percept::Shuffled | Percept::Begun => {}
        }
    }

    fn legal(&self, (seat, field): &(Seat, Field), out: &mut Vec<Action>) {
        list(field, (*seat).into(), out);
    }

    fn notation(&self, by: Mover, action: Action, out: &mut String) {
        match (Move::of(action), enlistment(by, action)) {
            (Some(step), _) => out.extend([step.from, step.to].map(square_name)),
            (None, Some((_, rank))) => out.push_str(rank::name(rank)),
            (None, None) => out.push_str("shuffle"),
        }
    }

    fn capabilities(&self, can: &mut Capabilities<Self>) {
        can.chance_weight = Some(|_, state, outcome| {
            enlistment(Mover::Chance, outcome)
                .map_or(0, |(seat, rank)| state.field.spare(seat, rank).into())
        });
        can.labels = Some(|_, State { field, .. }, owner, out| {
            if field.unranked(owner).is_none() {
                out.extend(field.ranks[owner.index()].iter().flatten());
            }
        });
        can.relabel = Some(|_, state, owner, ranks| {
            state.field.ranks[owner.index()] = std::array::from_fn(|id| Some(ranks[id]));
        });
        can.twin = Some(twin);
        can.sealed = Some(sealed::SEALED);
        can.scene = Some(map::scene);
        can.reveal = Some(map::reveal);
        can.narrate = Some(map::narrate);
    }
}

/// The same game with two enemies that have not fought set up the other way round.
fn twin(game: &Attack, history: &[(Mover, Action)], seat: Seat, rng: &mut Rng) -> Option<History> {
    let ((state, told), mut view, enemy) =
        (replay(game, history, seat)?, game.view(seat), seat.next(2));
    told.iter().for_each(|percept| game.observe(&mut view, percept));
    let setup =
        (0..history.len()).filter_map(|at| Some((at, enlistment(history[at].0, history[at].1)?)));
    let enemies = setup.filter(|(_, (owner, _))| *owner == enemy).zip(view.1.ranks[enemy.index()]);
    let unseen: Vec<_> =
        enemies.filter(|(_, seen)| seen.is_none()).map(|((at, (_, rank)), _)| (at, rank)).collect();
    (0..8).find_map(|_| {
        let (mut twin, a, b) = (history.to_vec(), rng.pick(&unseen)?, rng.pick(&unseen)?);
        for (at, _) in [a, b] {
            twin[at].1.0 ^= u64::from(a.1.0 ^ b.1.0);
        }
        (game.turn(&replay(game, &twin, seat)?.0) == game.turn(&state)).then_some(twin)
    })
}
