//! A turn as numbers, for learners that know no game. The board is turned so that the mover is White.

use bluffkit_core::Action;
use bluffkit_core::game::{Encoder, Encoding, Layout, Numbering, ONE};

use crate::chess::{Move, Role, Square, squares};
use crate::prompt::tried;
use crate::umpire::{Checks, PawnTries};
use crate::{Kriegspiel, View};

pub(crate) const ENCODERS: &[Encoder<Kriegspiel>] = &[Encoder { layout, encode }];
pub(crate) const NUMBERING: Numbering<Kriegspiel> = Numbering { count: |_| ASKING + 1, number };

const ROLES: [(Role, &str); 6] = [
    (Role::Pawn, "pawn"),
    (Role::Knight, "knight"),
    (Role::Bishop, "bishop"),
    (Role::Rook, "rook"),
    (Role::Queen, "queen"),
    (Role::King, "king"),
];
/// The inputs have a plane of squares for each role of its own, the chance of each of the enemy's, and
/// the two ends of refused tries. These follow.
const PLANES: u16 = 14;
const TURN: [&str; 5] = ["in check", "pawn tries", "has asked", "enemy men", "quiet plies"];
/// The keys have a plane for where a try begins and one for where it ends, then the role that moves
/// and the one that it becomes, and then these.
const TRY: [&str; 4] = ["asks", "may capture", "way is clear", "is guarded"];
const MOVER: u16 = 2 * 64;
const ABOUT_TRY: u16 = MOVER + 12;
/// The number of "Any?". Before it come each pair of squares, and the lesser promotions.
const ASKING: u32 = 64 * 64 + 8 * 3 * 3;

fn layout(_: &Kriegspiel) -> Layout {
    let plane = |what: String| Square::all().map(move |square| format!("{what} {square}"));
    let roles = |what: &'static str| ROLES.map(|(_, role)| format!("{what} {role}"));
    let planes = roles("own").into_iter().chain(roles("enemy"));
    let planes = planes.chain(["refused from", "refused to"].map(String::from));
    let inputs = planes.flat_map(plane).chain(TURN.map(String::from));
    let keys = ["from", "to"].map(String::from).into_iter().flat_map(plane);
    let keys = keys.chain(roles("moves")).chain(roles("makes")).chain(TRY.map(String::from));
    let about = "its own men, where the enemy's may be, and what the umpire has said this turn";
    Layout::new("board", about, inputs.collect(), keys.collect())
}

fn sixteenths(share: f32) -> i8 {
    (share.min(1.0) * f32::from(ONE) + 0.5) as i8
}

fn encode(_: &Kriegspiel, view: &View, actions: &[Action], out: &mut Encoding) {
    let View { side, board, prompt, belief_map, .. } = view;
    let at = |plane: u16, square: Square| 64 * plane + square.seen_by(*side).index() as u16;
    for (plane, (role, _)) in (0..).zip(ROLES) {
        squares(board.men(*side, role)).for_each(|square| out.input(at(plane, square), ONE));
        for square in Square::all() {
            let chance =
                belief_map.of(role, square) + f32::from(square.is_in(board.men(!*side, role)));
            out.input(at(6 + plane, square), sixteenths(chance));
        }
    }
    for (plane, end) in [(12, Move::from as fn(Move) -> Square), (13, Move::to)] {
        let ends = prompt.refused.iter().fold(0, |set, &play| set | end(play).bit());
        squares(ends).for_each(|square| out.input(at(plane, square), ONE));
    }
    let pawn_tries = match prompt.pawn_tries {
        PawnTries::Untold => 0,
        PawnTries::Any(any) => any.into(),
        PawnTries::Count(count) => count.min(4),
        PawnTries::From(pawns) => pawns.count_ones().min(4) as u8,
    };
    let turn = [
        ONE * i8::from(prompt.checks != Checks::NONE),
        ONE * pawn_tries as i8,
        ONE * i8::from(prompt.has_asked),
        view.enemy_men() as i8,
        (view.quiet.min(100) / 4) as i8,
    ];
    (64 * PLANES..).zip(turn).for_each(|(input, value)| out.input(input, value));

    let number =
        |role: Option<Role>| ROLES.iter().position(|entry| Some(entry.0) == role).map(|n| n as u16);
    for &action in actions {
        let Some(play) = tried(action) else {
            out.action(&[(ABOUT_TRY, ONE)]);
            continue;
        };
        let (from, to) = (play.from(), play.to());
        let roles = [number(board.role_at(from)), number(play.promotion()).map(|role| 6 + role)];
        roles.into_iter().flatten().for_each(|role| out.key(MOVER + role, ONE));
        let victim = 1.0 - belief_map.vacancy(to) + f32::from(to.is_in(board.side(!*side)));
        out.key(ABOUT_TRY + 1, sixteenths(victim));
        out.key(
            ABOUT_TRY + 2,
            sixteenths(squares(play.path()).map(|square| belief_map.vacancy(square)).product()),
        );
        let guards = board.attackers(*side, to, board.occupied() & !from.bit()) & !from.bit();
        out.key(ABOUT_TRY + 3, ONE * i8::from(guards != 0));
        out.action(&[(at(0, from), ONE), (at(1, to), ONE)]);
    }
}

fn number(_: &Kriegspiel, view: &View, action: Action) -> u32 {
    let Some(play) = tried(action) else { return ASKING };
    let [from, to] = [play.from(), play.to()].map(|end| end.seen_by(view.side).index() as u32);
    let lesser = [Role::Knight, Role::Bishop, Role::Rook];
    match lesser.iter().position(|&role| play.promotion() == Some(role)) {
        Some(role) => 64 * 64 + 9 * (from % 8) + 3 * (to % 8 + 1 - from % 8) + role as u32,
        None => 64 * from + to,
    }
}
