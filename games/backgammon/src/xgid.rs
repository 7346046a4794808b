//! eXtreme Gammon's ID of a position, as in `XGID=-b----E-C---eE---c-e----B-:0:0:1:52:0:0:3:0:10`.
//!
//! The letters are Black's bar, White's points 1 to 24, and White's bar. `A` is one of White's
//! checkers and `b` two of Black's. Then come the cube as a power of two; its owner and the side on
//! roll, as 1 for White and -1 for Black; the dice; the two scores; the Crawford game, or outside a
//! match 1 for the Jacoby rule plus 2 for beavers; the match's length; and the cube's limit.
//! A side on roll of 0 is our own way to say that the opening roll is due.

use bluffkit_core::Seat;
use bluffkit_core::text::excerpt;

use crate::board::{Board, CHECKERS, Side};
use crate::dice::Dice;
use crate::event::NAMES;
use crate::point::{BAR, OFF, opposite};
use crate::state::Phase;
use crate::terms::{HIGHEST_CUBE, LONGEST_MATCH, Terms};
use crate::{Backgammon, State, position_id};

const PREFIX: &str = "XGID=";
const LETTERS: usize = 26;

/// The first ID in a text, without its prefix.
pub(crate) fn find(text: &str) -> Option<&str> {
    let start = text.to_ascii_uppercase().find(PREFIX).map(|at| at + PREFIX.len());
    let rest = text[start.unwrap_or(0)..].trim_start();
    let id = rest.split(|c: char| !c.is_ascii_alphanumeric() && !":-".contains(c)).next()?;
    (start.is_some() || id.find(':') == Some(LETTERS)).then_some(id)
}

/// The game that goes on from an ID. What the ID does not say is as in `usual`.
pub(crate) fn read(text: &str, usual: Terms) -> Result<Backgammon, String> {
    let fields = Vec::from_iter(find(text).unwrap_or_default().split(':'));
    let &[letters, cube, owner, mover, dice, white, black, rules, length, ref limit @ ..] =
        &fields[..]
    else {
        return Err(format!("an XGID has 10 fields, and this has {}", fields.len()));
    };
    let number = |what: &str, text: &str, most: u16| {
        let number = text.parse().ok().filter(|&number| number <= most);
        number.ok_or_else(|| {
            format!("its {what} is `{}`, and must be from 0 to {most}", excerpt(text))
        })
    };
    let seat = |what: &str, text: &str| match text {
        "1" => Ok(Some(Seat(0))),
        "-1" => Ok(Some(Seat(1))),
        "0" => Ok(None),
        _ => Err(format!("its {what} is `{}`, and must be 1, 0 or -1", excerpt(text))),
    };

    let length = Some(number("match length", length, LONGEST_MATCH)?).filter(|&length| length > 0);
    let rules = number("field of rules", rules, 3)?;
    let highest_cube = if limit == ["0"] && cube == "0" { 1 } else { HIGHEST_CUBE };
    let has_rule = |bit: u16| length.is_none() && highest_cube > 1 && rules & bit != 0;
    let (jacoby, beavers) = (usual.jacoby || has_rule(1), usual.beavers || has_rule(2));
    let terms = Terms { highest_cube, length, jacoby, beavers, ..usual };

    let (mut start, mover) = (State::START, seat("side on roll", mover)?);
    start.mover = mover.unwrap_or(Seat(0));
    start.board = board(letters, start.mover)?;
    start.cube = 1 << number("cube's power of two", cube, HIGHEST_CUBE.ilog2() as u16)?;
    start.owner = seat("cube's owner", owner)?;
    if let Some(length) = length {
        start.score =
            [number("first score", white, length - 1)?, number("second score", black, length - 1)?];
        start.is_crawford = rules == 1 && terms.is_at_match_point(start.score);
    }
    match (mover, dice.to_ascii_uppercase().as_bytes()) {
        (None, _) if start.board != Board::START => {
            return Err("it does not say who is on roll".into());
        }
        (None, _) => {}
        (_, b"00") => start.begin_turn(terms),
        (_, &[first @ b'1'..=b'6', second @ b'1'..=b'6']) => {
            start.phase = Phase::Moving(Dice(first - b'0', second - b'0').sorted());
        }
        (_, &[offer @ (b'D' | b'B' | b'R')]) => {
            start.beavers = u8::from(offer != b'D') + u8::from(offer == b'R');
            start.phase = Phase::Offered;
            if u16::from(start.cube) << start.beavers >= highest_cube.into() {
                return Err(format!("its double would take the cube past {highest_cube}"));
            }
        }
        _ => return Err(format!("its dice are `{}`, and must be like 52, 00 or D", excerpt(dice))),
    }
    Ok(Backgammon { terms, start })
}

fn board(letters: &str, mover: Seat) -> Result<Board, String> {
    if letters.len() != LETTERS {
        return Err(format!("its board has {} places, and must have {LETTERS}", letters.len()));
    }
    let mut sides = [Side::EMPTY; 2];
    for (place, letter) in (0..).zip(letters.bytes()) {
        let (seat, point, count) = match letter {
            b'-' => continue,
            b'A'..=b'O' if place != 0 => (0, place, letter - b'A' + 1),
            b'a'..=b'o' if place != BAR => (1, opposite(place), letter - b'a' + 1),
            _ => {
                return Err(format!(
                    "`{}` cannot stand at place {place} of its board",
                    letter as char
                ));
            }
        };
        if count > sides[seat].count(OFF) {
            return Err(format!("{} has more than {CHECKERS} checkers", NAMES[seat]));
        }
        (0..count).for_each(|_| sides[seat].shift(OFF, point));
    }
    position_id::playable(Board { ours: sides[mover.index()], enemy: sides[1 - mover.index()] })
}

/// The ID of a game's first position.
pub(crate) fn write(&Backgammon { terms, start }: &Backgammon) -> String {
    let Board { ours: white, enemy: black } = start.board_of(Seat(0));
    let count = |side: &Side, point| if point == OFF { 0 } else { side.count(point) };
    let letter = |place| match (count(&white, place), count(&black, opposite(place))) {
        (0, 0) => '-',
        (0, black) => char::from(b'a' + black - 1),
        (white, _) => char::from(b'A' + white - 1),
    };
    let letters = String::from_iter((0..=BAR).map(letter));
    let sign = |seat: Option<Seat>| seat.map_or(0, |seat| 1 - 2 * i32::from(seat.0));
    let (owner, mover) =
        (sign(start.owner), sign(Some(start.mover).filter(|_| start.phase != Phase::Opening)));
    let dice = match start.phase {
        Phase::Moving(Dice(high, low)) => format!("{high}{low}"),
        Phase::Offered => ["D", "B", "R"][usize::from(start.beavers).min(2)].into(),
        _ => "00".into(),
    };
    let rules = match terms.length {
        Some(_) => u8::from(start.is_crawford),
        None => u8::from(terms.jacoby) + 2 * u8::from(terms.beavers),
    };
    let ([white, black], length) = (start.score, terms.length.unwrap_or(0));
    let (cube, limit) = (start.cube.ilog2(), terms.highest_cube.ilog2());
    format!(
        "{PREFIX}{letters}:{cube}:{owner}:{mover}:{dice}:{white}:{black}:{rules}:{length}:{limit}"
    )
}
