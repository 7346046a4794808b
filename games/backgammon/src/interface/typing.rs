//! Reading a typed action, and saying which rule it breaks.

use bluffkit_core::text::excerpt;

use crate::View;
use crate::board::{BAR, Board, OFF};
use crate::draft::Umpire;
use crate::event::Event;
use crate::play::{Play, point_name};
use crate::state::Phase;

/// One checker's move between two points that were named.
type Leg = (u8, u8);

pub(super) fn read(view: &View, text: &str) -> Result<Event, String> {
    let text = text.trim().to_ascii_lowercase();
    match (view.state.phase, text.as_str()) {
        _ if !view.has_turn() => Err("It is not your turn.".into()),
        (Phase::Deciding, "roll" | "r") => Ok(Event::Roll),
        (Phase::Deciding, "double" | "redouble" | "d") => Ok(Event::Double),
        (Phase::Offered, "take" | "accept" | "t") => Ok(Event::Take),
        (Phase::Offered, "drop" | "pass" | "p") => Ok(Event::Drop),
        (Phase::Moving(_), "double") => Err(
            "A double comes before the roll, and only with a cube that is not the other side's."
                .into(),
        ),
        (Phase::Moving(dice), "roll" | "undo") => {
            Err(format!("You have rolled {dice}, and a typed play is made all at once."))
        }
        (Phase::Moving(dice), _) => {
            let legs =
                if matches!(text.as_str(), "pass" | "p") { Vec::new() } else { legs(&text)? };
            find(&Umpire::new(view.state.board, dice), &legs).map(Event::Play)
        }
        (Phase::Deciding, _) => Err("You have not rolled yet. Type roll or double.".into()),
        _ => Err("You have been doubled. Type take or drop.".into()),
    }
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
        Some(legs.repeat(times.parse().ok().filter(|own| (1..=4).contains(own))?))
            .filter(|own| !own.is_empty())
    };
    let (text, mut legs) = (text.replace(" (", "("), Vec::new());
    for word in text.split(|c: char| c.is_whitespace() || c == ',').filter(|own| !own.is_empty()) {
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
        (to < from && board.own.count(from) > 0 && is_open).then(|| board.step(from, from - to))?;
    }
    Some(board)
}

fn find(umpire: &Umpire, legs: &[Leg]) -> Result<Play, String> {
    if let Some(meant) = carried(umpire.start.board, legs) {
        // It may also hit in passing.
        let fits =
            |board: &Board| board.own == meant.own && board.enemy.blots() & !meant.enemy.held == 0;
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
