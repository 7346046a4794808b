//! A turn as numbers, for learners that know no game.

use bluffkit_core::Action;
use bluffkit_core::game::{Encoder, Encoding, Layout, Numbering, ONE};

use crate::board::{Board, HOME, points};
use crate::evaluation::shots::shots;
use crate::event::Event;
use crate::play::point_name;
use crate::point::{BAR, OFF};
use crate::state::Phase;
use crate::{Backgammon, View};

pub(crate) const ENCODERS: &[Encoder<Backgammon>] = &[Encoder { layout, encode }];
pub(crate) const NUMBERING: Numbering<Backgammon> = Numbering { count: |_| CUBE + 4, number };

/// The numbers of plays of two different dice come first, then those of doubles, then the cube's.
const DOUBLES: u32 = 2 * 26 * 26;
const CUBE: u32 = DOUBLES + 23_751;
const PLACES: u16 = BAR as u16 + 1;
/// The keys beside those for each point.
const FACTS: [&str; 9] =
    ["roll", "double", "take", "drop", "hits", "blots", "points", "home points", "shots"];

fn layout(_: &Backgammon) -> Layout {
    let each = |what: &'static str| (OFF..=BAR).map(move |at| format!("{what} {}", point_name(at)));
    let dice = (1..=6).map(|die| format!("die {die}"));
    let inputs = each("own").chain(each("enemy")).chain(dice).chain(["cube".into()]);
    let keys = each("from").chain(each("to")).chain(each("makes")).chain(FACTS.map(String::from));
    let about = "the checkers and the dice; and a play's steps, and what it leaves";
    Layout::new("board", about, inputs.collect(), keys.collect())
}

fn encode(_: &Backgammon, view: &View, actions: &[Action], out: &mut Encoding) {
    let board = view.state.board_of(view.seat);
    for (first, side) in [(0, board.ours), (PLACES, board.enemy)] {
        (OFF..=BAR).for_each(|at| out.input(first + u16::from(at), 4 * side.count(at) as i8));
    }
    if let Phase::Moving(dice) = view.state.phase {
        [dice.0, dice.1].iter().for_each(|&die| out.input(2 * PLACES + u16::from(die) - 1, ONE));
    }
    out.input(2 * PLACES + 6, ONE * view.state.cube.ilog2() as i8);
    for &action in actions {
        let mut decision = |which: u16| out.key(3 * PLACES + which, ONE);
        match action.into() {
            Event::Roll => decision(0),
            Event::Double | Event::Beaver => decision(1),
            Event::Take => decision(2),
            Event::Drop | Event::Dice(_) | Event::Concede { .. } => decision(3),
            Event::Play(play) => {
                for step in play.steps() {
                    out.key(step.from.into(), ONE);
                    out.key(PLACES + u16::from(step.to), ONE);
                }
                describe(&board, &board.after(play), out);
            }
        }
        out.action(&[]);
    }
}

fn describe(before: &Board, after: &Board, out: &mut Encoding) {
    for point in points(before.ours.made ^ after.ours.made) {
        out.key(
            2 * PLACES + u16::from(point),
            if after.ours.count(point) > 1 { ONE } else { -ONE },
        );
    }
    let facts = [
        8 * u32::from(after.enemy.count(BAR) - before.enemy.count(BAR)),
        8 * after.ours.blots().count_ones(),
        8 * after.ours.made.count_ones(),
        8 * (after.ours.made & HOME).count_ones(),
        shots(&after.turned()).into(),
    ];
    (3 * PLACES + 4..).zip(facts).for_each(|(key, value)| out.key(key, value as i8));
}

/// The dice are known, so a play is told by where its steps begin, with 0 for a step not made.
fn number(_: &Backgammon, view: &View, action: Action) -> u32 {
    let (play, dice) = match (action.into(), view.state.phase) {
        (Event::Play(play), Phase::Moving(dice)) => (play, dice),
        (Event::Double | Event::Beaver, _) => return CUBE + 1,
        (Event::Take, _) => return CUBE + 2,
        (Event::Drop, _) => return CUBE + 3,
        _ => return CUBE,
    };
    let mut from = [0; 4];
    from.iter_mut().zip(play.steps()).for_each(|(from, step)| *from = u32::from(step.from));
    if dice.0 != dice.1 {
        let high_first =
            play.steps().next().is_some_and(|step| step.from - step.to > dice.sorted().1);
        return (26 * u32::from(high_first) + from[0]) * 26 + from[1];
    }
    // The rank of a multiset, in the combinatorial number system.
    from.sort_unstable();
    let choose = |n: u32, k: u32| (0..k).fold(1, |ways, i| ways * n.saturating_sub(i) / (i + 1));
    DOUBLES + (0..).zip(from).map(|(i, point)| choose(point + i, i + 1)).sum::<u32>()
}
