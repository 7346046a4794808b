//! The options that a player had at one turn, and their features.
//!
//! They use only what both seats could see before the move, since the player did not know the
//! observer's colours. Squares are from the player's own side, as if they were South.

use bluffkit_core::Seat;
use bluffkit_core::profiling::{Decision, LabelSet, Term};
use ndarray::Array2;

use crate::board::{BOARD, exits, neighbours, squares};
use crate::ghost::Ghost;
use crate::{Nature, Square, View};

/// The public position, from one player's side.
pub(super) struct Position {
    pub(super) squares: [Option<Square>; 8],
    pub(super) ours: u64,
    pub(super) enemy: u64,
    own_good: usize,
    own_bad: usize,
    enemy_good: usize,
    enemy_bad: usize,
}

impl Position {
    pub(super) fn of(view: &View, player: Seat) -> Position {
        let other = player.next(2);
        let at = |owner, ghost| view.square(owner, ghost).map(|square| square.seen_by(player));
        let board =
            |owner| Ghost::all().filter_map(|ghost| at(owner, ghost)).map(Square::bit).sum();
        let left = |owner, nature| 4usize.saturating_sub(view.gone(owner, nature));
        Position {
            squares: std::array::from_fn(|ghost| at(player, Ghost(ghost as u8))),
            ours: board(player),
            enemy: board(other),
            own_good: left(player, Nature::Good),
            own_bad: left(player, Nature::Bad),
            enemy_good: left(other, Nature::Good),
            enemy_bad: left(other, Nature::Bad),
        }
    }
}

/// What the player has moved so far.
#[derive(Default)]
pub(super) struct Habits {
    moves: [u16; 8],
    came_from: [Option<Square>; 8],
    last: Option<Ghost>,
}

impl Habits {
    pub(super) fn add(&mut self, ghost: Ghost, from: Square) {
        self.moves[ghost.index()] += 1;
        (self.came_from[ghost.index()], self.last) = (Some(from), Some(ghost));
    }

    fn turns(&self) -> u16 {
        self.moves.iter().sum()
    }

    pub(super) fn share(&self, ghost: Ghost) -> f32 {
        f32::from(self.moves[ghost.index()]) / f32::from(self.turns().max(1))
    }
}

/// One step that the player could make.
struct Step<'a> {
    position: &'a Position,
    habits: &'a Habits,
    ghost: Ghost,
    from: Square,
    to: Square,
    /// The player's other ghosts, and the enemies that the step leaves on the board.
    friends: u64,
    enemies: u64,
    captures: bool,
    was_exposed: bool,
    is_exposed: bool,
    /// 1 for a step forward, -1 for one back.
    advance: f32,
}

impl Step<'_> {
    /// How much nearer the step comes to the nearest of some squares.
    fn nearer(&self, board: u64) -> f32 {
        f32::from(self.from.distance_to(board)) - f32::from(self.to.distance_to(board))
    }

    /// How much more exposed the ghost is afterwards: 1, 0 or -1.
    fn exposure(&self) -> f32 {
        f32::from(self.is_exposed) - f32::from(self.was_exposed)
    }

    fn friends_beside(&self, square: Square) -> f32 {
        (neighbours(square.bit()) & self.friends).count_ones() as f32
    }

    fn approaches(&self, enemies: u64) -> bool {
        !self.captures && neighbours(self.to.bit()) & enemies != 0
    }

    /// Whether a ghost there is nearer to an exit than every enemy.
    fn leads_race(&self, square: Square) -> bool {
        squares(exits(Seat(0))).any(|exit| square.distance(exit) < exit.distance_to(self.enemies))
    }

    fn is_endgame(&self) -> f32 {
        ((self.position.ours | self.position.enemy).count_ones() <= 9).into()
    }
}

type Measure = fn(&Step<'_>) -> f32;

/// After these come `escape`, and then one feature for each square: 1 on arriving, -1 on leaving.
const FEATURES: &[(&str, Measure)] = &[
    ("moves", |_| 1.0),
    ("sideways", |s| (s.advance == 0.0).into()),
    ("advance", |s| s.advance),
    ("nearer_exit", |s| s.nearer(exits(Seat(0)))),
    ("row_moved_from", |s| f32::from(s.from.row()) / 2.5 - 1.0),
    ("capture", |s| s.captures.into()),
    ("capture_guarded", |s| (s.captures && s.is_exposed).into()),
    ("capture_intruder", |s| (s.captures && s.to.distance_to(exits(Seat(1))) <= 1).into()),
    ("capture_may_lose", |s| (s.captures && s.position.enemy_bad == 1).into()),
    ("capture_may_win", |s| (s.captures && s.position.enemy_good == 1).into()),
    ("flee", |s| (s.was_exposed && !s.is_exposed && !s.captures).into()),
    ("move_in_contact", |s| (s.was_exposed && s.is_exposed && !s.captures).into()),
    ("approach_guarded", |s| s.approaches(s.enemies & neighbours(s.enemies)).into()),
    ("approach_unguarded", |s| s.approaches(s.enemies & !neighbours(s.enemies)).into()),
    ("exposed_with_friend", |s| (s.is_exposed && s.friends_beside(s.to) > 0.0).into()),
    ("exposure_with_last_good", |s| s.exposure() * f32::from(s.position.own_good == 1)),
    ("exposure_with_last_bad", |s| s.exposure() * f32::from(s.position.own_bad == 1)),
    ("nearer_enemy", |s| if s.captures { 0.0 } else { s.nearer(s.enemies) }),
    ("enemies_two_away", |s| {
        let within =
            |square: Square| squares(s.enemies).filter(|&e| e.distance(square) == 2).count() as f32;
        (within(s.to) - within(s.from)) / 2.0
    }),
    ("friends_beside", |s| (s.friends_beside(s.to) - s.friends_beside(s.from)) / 2.0),
    ("guard_friend", |s| {
        let guarding = neighbours(s.friends & neighbours(s.enemies));
        f32::from(s.to.bit() & guarding != 0) - f32::from(s.from.bit() & guarding != 0)
    }),
    ("lead_race", |s| if s.leads_race(s.to) { s.nearer(exits(Seat(0))) } else { 0.0 }),
    ("same_ghost", |s| (s.habits.last == Some(s.ghost)).into()),
    ("step_back", |s| (s.habits.came_from[s.ghost.index()] == Some(s.to)).into()),
    ("first_move", |s| (s.habits.moves[s.ghost.index()] == 0).into()),
    ("opening", |s| (s.habits.turns() < 4).into()),
    ("endgame", |s| s.is_endgame()),
    ("endgame_advance", |s| s.is_endgame() * s.advance),
];
const ESCAPE: usize = FEATURES.len();
const SQUARES: usize = ESCAPE + 1;

pub(super) fn names() -> Vec<String> {
    let named = FEATURES.iter().map(|&(name, _)| name).chain(["escape"]).map(String::from);
    named.chain(squares(BOARD).map(|square| format!("square_{square}"))).collect()
}

/// The decision in which `moved` went to a square, or escaped.
pub(super) fn decision(
    position: &Position,
    habits: &Habits,
    moved: Ghost,
    went: Option<Square>,
) -> Option<Decision> {
    let mut options = Vec::new();
    for (ghost, from) in Ghost::all().filter_map(|g| Some((g, position.squares[g.index()]?))) {
        let steps = squares(neighbours(from.bit()) & !position.ours).map(Some);
        options
            .extend(steps.chain(from.is_exit(Seat(0)).then_some(None)).map(|to| (ghost, from, to)));
    }
    let taken = options.iter().position(|&(ghost, _, to)| (ghost, to) == (moved, went))? as u16;

    let (mut terms, mut rows) = (Vec::new(), Array2::zeros((options.len(), SQUARES + 36)));
    for ((option, &(ghost, from, to)), mut row) in (0..).zip(&options).zip(rows.outer_iter_mut()) {
        let needs =
            if to.is_some() { LabelSet::all(2) } else { LabelSet::only(Nature::Good.label()) };
        terms.push(Term { option, object: ghost.0.into(), needs });
        let Some(to) = to else {
            // Escaping is so much more attractive than any step that its weight is scaled up.
            row[ESCAPE] = 4.0;
            continue;
        };
        let enemies = position.enemy & !to.bit();
        let step = Step {
            position,
            habits,
            ghost,
            from,
            to,
            friends: position.ours & !from.bit(),
            enemies,
            captures: enemies != position.enemy,
            was_exposed: neighbours(from.bit()) & position.enemy != 0,
            is_exposed: neighbours(to.bit()) & enemies != 0,
            advance: f32::from(to.row()) - f32::from(from.row()),
        };
        row.iter_mut().zip(FEATURES).for_each(|(value, (_, measure))| *value = measure(&step));
        row[SQUARES + usize::from(u8::from(from))] = -1.0;
        row[SQUARES + usize::from(u8::from(to))] = 1.0;
    }
    Some(Decision { options: options.len() as u16, taken, terms, rows })
}
