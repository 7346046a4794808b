//! Reading a play, and saying which rule it breaks.

use bluffkit_core::text::excerpt;

use crate::board::Board;
use crate::dice::Dice;
use crate::draft::Umpire;
use crate::play::{Play, point_name};
use crate::point::{BAR, OFF};

/// One checker's move between two points that were named.
type Leg = (u8, u8);

/// The play that a text in lower case stands for. An empty one is the pass.
pub(crate) fn read(board: Board, dice: Dice, text: &str) -> Result<Play, String> {
    find(&Umpire::new(board, dice), &legs(text)?)
}

/// The legs of a play such as `bar/22 13/7*/5` or `8-5(2), 6-0`, from the rear forwards.
fn legs(text: &str) -> Result<Vec<Leg>, String> {
    let point = |name: &str| match name.trim_end_matches('*') {
        "bar" | "b" => Some(BAR),
        "off" | "o" => Some(OFF),
        number => number.parse().ok().filter(|&point| point <= BAR),
    };
    let journey = |word: &str| {
        let (path, times) = match word.trim_end_matches('*').strip_suffix(')') {
            Some(rest) => rest.split_once('(')?,
            None => (word, "1"),
        };
        let path: Vec<u8> = path.split(['/', '-']).map(point).collect::<Option<_>>()?;
        let legs = Vec::from_iter(path.windows(2).map(|ends| (ends[0], ends[1])));
        Some(legs.repeat(times.parse().ok().filter(|count| (1..=4).contains(count))?))
            .filter(|legs| !legs.is_empty())
    };
    let (text, mut legs) = (text.replace(" (", "("), Vec::new());
    for word in text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty())
    {
        let wrong = || {
            format!(
                "`{}` is not a move. Write a play like 24/18 13/11, bar/22 6/off or 8/5(2).",
                excerpt(word)
            )
        };
        legs.extend(journey(word).ok_or_else(wrong)?);
    }
    legs.sort_by_key(|&leg| std::cmp::Reverse(leg));
    Ok(legs)
}

/// The board after the legs, whatever the dice, hitting only on the points that they name.
fn carried(mut board: Board, legs: &[Leg]) -> Option<Board> {
    for &(from, to) in legs {
        let is_open = to == OFF || board.open() >> to & 1 == 1;
        (to < from && board.ours.count(from) > 0 && is_open)
            .then(|| board.step(from, from - to))?;
    }
    Some(board)
}

fn find(umpire: &Umpire, legs: &[Leg]) -> Result<Play, String> {
    if let Some(meant) = carried(umpire.start.board, legs) {
        // It may also hit in passing.
        let fits = |board: &Board| {
            board.ours == meant.ours && board.enemy.blots() & !meant.enemy.held == 0
        };
        let alike = Vec::from_iter(umpire.plays.iter().filter(|(_, board)| fits(board)));
        match (alike.iter().find(|(_, board)| *board == meant), &alike[..]) {
            (Some((play, _)), _) | (None, [(play, _)]) => return Ok(*play),
            (None, [(a, _), (b, _), ..]) => {
                return Err(format!("That could be {} or {}.", a.written(false), b.written(false)));
            }
            (None, []) => {}
        }
    }
    let go = |draft, &(from, to): &Leg| {
        umpire
            .go(&draft, from, to)
            .map_err(|why| format!("{}/{}: {why}", point_name(from), point_name(to)))
    };
    umpire.finish(&legs.iter().try_fold(umpire.start.clone(), go)?)
}
