//! A play that a person makes checker by checker, and the rule that a wrong move breaks.

use arrayvec::ArrayVec;
use bluffkit_core::text::counted;

use crate::board::Board;
use crate::dice::Dice;
use crate::play::{Play, Step, point_name};
use crate::point::{BAR, OFF};

/// The steps so far.
#[derive(Clone)]
pub(crate) struct Draft {
    pub(crate) board: Board,
    /// The numbers that are yet to be played, the lowest first.
    pub(crate) left: ArrayVec<u8, 4>,
    pub(crate) steps: ArrayVec<Step, 4>,
}

impl Draft {
    fn step(&self, from: u8, die: u8) -> Draft {
        let mut next = self.clone();
        next.steps.push(next.board.step(from, die));
        next.left.remove(self.left.iter().take_while(|&&unused| unused != die).count());
        next
    }

    /// The numbers left, each once.
    fn dice(&self) -> impl Iterator<Item = u8> {
        self.left.chunk_by(u8::eq).map(|alike| alike[0])
    }

    /// Whether no number that is left can be played.
    pub(crate) fn is_spent(&self) -> bool {
        self.dice().all(|die| self.board.sources(die) == 0)
    }

    /// Every way for the checker on a point to go on, with where it ends. The shortest come first.
    fn routes(&self, from: u8) -> Vec<(u8, Draft)> {
        let (mut routes, mut next) = (vec![(from, self.clone())], 0);
        while let Some((at, draft)) = routes.get(next).cloned() {
            let dice = draft.dice().filter(|&die| draft.board.sources(die) >> at & 1 == 1);
            routes.extend(dice.map(|die| (at.saturating_sub(die), draft.step(at, die))));
            next += 1;
        }
        routes.split_off(1)
    }
}

/// A turn's legal plays, against which a [`Draft`] is judged.
pub(crate) struct Umpire {
    pub(crate) start: Draft,
    dice: Dice,
    /// Each with the board that it leaves.
    pub(crate) plays: Vec<(Play, Board)>,
}

impl Umpire {
    pub(crate) fn new(board: Board, dice: Dice) -> Umpire {
        let (mut plays, left) = (Vec::new(), dice.sorted().numbers().into_iter().rev().collect());
        board.for_each_play(dice, &mut |play| plays.push((play, board.after(play))));
        Umpire { start: Draft { board, left, steps: ArrayVec::new() }, dice, plays }
    }

    /// The play that a draft comes to, or why it is not finished.
    pub(crate) fn finish(&self, draft: &Draft) -> Result<Play, String> {
        let found = self.plays.iter().find(|(_, board)| *board == draft.board);
        found.map(|&(play, _)| play).ok_or_else(|| match draft.left[..] {
            [die] => format!("You must play every die that you can, and the {die} is left."),
            _ if draft.steps.is_empty() => "You can move, so you must.".into(),
            _ => format!(
                "A double is played four times if it can be, and you have {} left.",
                counted(draft.left.len(), "move")
            ),
        })
    }

    /// Whether a draft can be finished. A double's always can.
    fn is_sound(&self, draft: &Draft) -> bool {
        self.dice.is_double() || !draft.is_spent() || self.finish(draft).is_ok()
    }

    /// Where the checker on a point may go.
    pub(crate) fn targets(&self, draft: &Draft, from: u8) -> u32 {
        let sound = draft.routes(from).into_iter().filter(|(_, next)| self.is_sound(next));
        sound.fold(0, |set, (to, _)| set | 1 << to)
    }

    /// Why the checker on a point may not move, unless it may.
    pub(crate) fn check_source(&self, draft: &Draft, from: u8) -> Result<(), String> {
        self.check_checker(draft, from)?;
        match draft.routes(from).first() {
            _ if self.targets(draft, from) != 0 => Ok(()),
            Some(_) => Err(self.waste()),
            None => Err(format!(
                "The checker on {} cannot move by {}.",
                point_name(from),
                numbers(draft)
            )),
        }
    }

    fn check_checker(&self, draft: &Draft, from: u8) -> Result<(), String> {
        let ours = &draft.board.ours;
        Err(match from {
            _ if draft.left.is_empty() => "You have played all your dice.".into(),
            OFF => "A checker that is off stays off.".into(),
            BAR if ours.count(BAR) == 0 => "You have no checker on the bar.".into(),
            BAR => return Ok(()),
            _ if ours.count(from) == 0 => format!("You have no checker on point {from}."),
            _ if ours.count(BAR) > 0 => {
                "A checker on the bar must enter before any other moves.".into()
            }
            _ => return Ok(()),
        })
    }

    /// Moves a checker by as few dice as will do.
    pub(crate) fn go(&self, draft: &Draft, from: u8, to: u8) -> Result<Draft, String> {
        self.check_checker(draft, from)?;
        let mut routes = draft.routes(from);
        routes.retain(|(end, _)| *end == to);
        if routes.is_empty() {
            return Err(objection(draft, from, to));
        }
        let mut sound = routes.into_iter().map(|route| route.1).filter(|next| self.is_sound(next));
        let first = sound.next().ok_or_else(|| self.waste())?;
        match sound
            .any(|other| other.steps.len() == first.steps.len() && other.board != first.board)
        {
            true => Err("The two ways there hit differently, so go one die at a time.".into()),
            false => Ok(first),
        }
    }

    /// Why a step that is possible by itself is not allowed.
    fn waste(&self) -> String {
        match self.plays[0].0.steps().count() {
            2 => "You must play both dice if you can, and that would leave one unplayable.".into(),
            _ => format!(
                "Only one die can be played, so it must be the larger, the {}.",
                self.dice.0
            ),
        }
    }
}

fn numbers(draft: &Draft) -> String {
    Vec::from_iter(draft.dice().map(|die| die.to_string())).join(" or ")
}

/// Why no route takes a checker that is free to move from one point to another.
fn objection(draft: &Draft, from: u8, to: u8) -> String {
    let (ours, distance) = (&draft.board.ours, from.saturating_sub(to));
    let mut sums = draft.left.iter().scan(0, |sum, die| {
        *sum += die;
        Some(*sum)
    });
    let mut others = *ours;
    others.shift(from, OFF);
    if distance == 0 {
        "Checkers move from higher points to lower ones.".into()
    } else if to == OFF && others.rear() > 6 {
        "You may bear off only when all your checkers are on points 1 to 6.".into()
    } else if to == OFF && ours.rear() > from && draft.dice().any(|die| die > from) {
        format!("A larger number bears off only from your highest point, which is {}.", ours.rear())
    } else if to != OFF && draft.board.open() >> to & 1 == 0 {
        format!("Point {to} is blocked.")
    } else if !sums.any(|sum| sum == distance) {
        let names = [from, to].map(point_name);
        format!(
            "From {} to {} is {distance}, and you have {} to play.",
            names[0],
            names[1],
            numbers(draft).replace("or", "and")
        )
    } else if ours.count(BAR) > 1 {
        "Every checker on the bar must enter before one goes on.".into()
    } else {
        "Each die is played by itself, and a point on the way is blocked.".into()
    }
}
