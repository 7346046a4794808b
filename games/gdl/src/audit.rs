//! The faults that show only in play: GDL asks that a game end, with a move for each role until
//! then and one goal for each at the end.

use std::collections::HashSet;

use bluffkit_core::text::excerpt;
use bluffkit_core::{Broken, Seed};

use crate::Gdl;
use crate::interpreter::Interpreter;
use crate::machine::Move;
use crate::perft::{joint, joints};
use crate::reasoner::{End, Stage};
use crate::rows::hash;

/// It plays so many random games, or fewer if they take this many steps.
const GAMES: usize = 200;
const STEPS: usize = 5000;
/// The sweep takes as many steps as come to this many gates, within these bounds. An interpreted
/// sheet gets the fewest.
const SWEPT_GATES: usize = 100_000_000;
const SWEPT_STEPS: [usize; 2] = [500, 20_000];
/// How many of a faulty game's last steps are quoted.
const QUOTED: usize = 12;

pub(crate) fn run(game: &Gdl) -> Result<(), String> {
    let (reasoner, mut rng, mut steps) = (&game.reasoner, Seed(0).rng(), 0);
    let mut judge = Interpreter::new(&reasoner.statics, &reasoner.moves);
    for _ in 0..GAMES {
        let (mut stage, mut joints) = (Stage::clone(&game.first), Vec::<Vec<Move>>::new());
        let played = Broken::catch(|| {
            while let Some(joint) = stage.legal.iter().map(|legal| rng.pick(legal)).collect() {
                joints.push(joint);
                stage = reasoner.after(&stage, &joints[joints.len() - 1], &[], game.most_steps).0;
            }
            fault(game, &stage, &mut judge)
        });
        if let Some(cause) = played.unwrap_or_else(|broken| Some(broken.cause)) {
            return Err(report(game, &cause, &joints));
        }
        steps += joints.len();
        if steps > STEPS {
            break;
        }
    }
    let mut path = Vec::new();
    let swept = Broken::catch(|| sweep(game, &mut judge, &mut path));
    let cause = swept.unwrap_or_else(|broken| Some(broken.cause));
    cause.map_or(Ok(()), |cause| Err(report(game, &cause, &path)))
}

/// Visits each position once, depth first, which finds the rare endings of a small game. `path` is
/// left with the moves that lead to the fault.
fn sweep(game: &Gdl, judge: &mut Interpreter, path: &mut Vec<Vec<Move>>) -> Option<String> {
    let [fewest, most] = SWEPT_STEPS;
    let steps =
        game.network_size().map_or(fewest, |gates| (SWEPT_GATES / gates).clamp(fewest, most));
    // Each stage on the path, with how many of its joint moves have been tried.
    let (mut open, mut seen) = (vec![(Stage::clone(&game.first), 0)], HashSet::new());
    for _ in 0..steps {
        while open.pop_if(|(stage, tried)| *tried == joints(&stage.legal)).is_some() {}
        path.truncate(open.len().checked_sub(1)?);
        let (stage, tried) = open.last_mut()?;
        path.push(joint(&stage.legal, *tried));
        *tried += 1;
        let (next, _) = game.reasoner.after(stage, path.last()?, &[], game.most_steps);
        // Going depth first seeks out long games, so one that is cut off proves nothing.
        let is_cut = matches!(next.end, Some((End::Cut, _)));
        if !is_cut && seen.insert(hash(next.position.iter().copied())) {
            if let Some(cause) = fault(game, &next, judge) {
                return Some(cause);
            }
            open.push((next, 0));
        }
    }
    None
}

fn report(game: &Gdl, cause: &str, joints: &[Vec<Move>]) -> String {
    format!("{cause}, in a game that {}{}", quote(game, joints), game.reasoner.sheet().undefined())
}

/// What is wrong with a game's last stage.
fn fault(game: &Gdl, stage: &Stage, judge: &mut Interpreter) -> Option<String> {
    let reasoner = &game.reasoner;
    match stage.end.as_ref()?.0 {
        End::Cut => Some(format!("`terminal` does not hold within {} steps", game.most_steps)),
        End::Stuck(role) => Some(format!(
            "`{}` has no legal move, though `terminal` does not hold",
            reasoner.role_name(role)
        )),
        End::Terminal => game.seats.iter().find_map(|&role| {
            let what = match &judge.stated_goals(&reasoner.flat(&stage.position), role)[..] {
                [] => "no goal".into(),
                [only] if only.parse::<u8>().is_ok_and(|goal| goal <= 100) => return None,
                [only] => format!("the goal `{}`, which is not from 0 to 100", excerpt(only)),
                several => format!("several goals ({})", excerpt(&several.join(", "))),
            };
            Some(format!("`{}` ends with {what}", reasoner.role_name(role)))
        }),
    }
}

fn quote(game: &Gdl, joints: &[Vec<Move>]) -> String {
    let step = |joint: &Vec<Move>| {
        let moves = joint.iter().map(|&choice| excerpt(&game.reasoner.moves.get(choice).text));
        Vec::from_iter(moves).join(" ")
    };
    let last = joints[joints.len().saturating_sub(QUOTED)..].iter().map(step);
    let verb = if joints.len() > QUOTED { "ended" } else { "went" };
    format!("{verb}: {}", Vec::from_iter(last).join(", "))
}
