//! Reading GNU Backgammon's SGF: a tree for each game, as in
//! `(;GM[6]MI[length:3][game:0][ws:0][bs:0]PW[ann]PB[bob]RE[W+1];W[31hefe];B[double];W[drop])`.
//!
//! White's points 1 to 24 are the letters `a` to `x`; `y` is the bar and `z` the tray.

use bluffkit_core::Seat;
use bluffkit_core::text::{Fault, excerpt};

use super::log::{Act, Award, Entry, GameLog, Log};
use crate::board::{Board, CHECKERS, Side};
use crate::dice::Dice;
use crate::point::{BAR, OFF, opposite};
use crate::state::Phase;
use crate::terms::HIGHEST_CUBE;
use crate::{State, position_id};

/// The properties that are kept, and the tags that a `.mat` file has for them.
const TAGS: [(&str, &str); 8] = [
    ("EV", "Event"),
    ("RO", "Round"),
    ("PC", "Site"),
    ("DT", "EventDate"),
    ("WR", "Player 1 Elo"),
    ("BR", "Player 2 Elo"),
    ("AN", "Transcriber"),
    ("GC", "Comment"),
];

struct Property<'a> {
    line: usize,
    name: &'a str,
    values: Vec<String>,
}

/// The properties of a game's main line, in order.
struct Tree<'a> {
    line: usize,
    properties: Vec<Property<'a>>,
}

impl Tree<'_> {
    fn values(&self, name: &str) -> &[String] {
        self.properties.iter().find(|found| found.name == name).map_or(&[], |found| &found.values)
    }

    fn value(&self, name: &str) -> &str {
        self.values(name).first().map_or("", |value| value.trim())
    }

    /// A number of the match's information, such as `length`.
    fn number(&self, key: &str) -> u16 {
        let mut pairs = self.values("MI").iter().filter_map(|value| value.split_once(':'));
        let found = pairs.find(|(name, _)| name.trim().eq_ignore_ascii_case(key));
        found.map_or(0, |(_, number)| number.trim().parse().unwrap_or(u16::MAX))
    }
}

/// Each match in a file.
pub(super) fn read(text: &str) -> Vec<Result<Log, Fault>> {
    let trees = match trees(text) {
        Ok(trees) => trees,
        Err(fault) => return vec![Err(fault)],
    };
    let goes_on = |earlier: &Tree, later: &Tree| {
        later.number("game") > earlier.number("game")
            && later.number("length") == earlier.number("length")
            && ["PW", "PB"].iter().all(|name| earlier.value(name) == later.value(name))
    };
    trees.chunk_by(goes_on).map(read_match).collect()
}

fn trees(text: &str) -> Result<Vec<Tree<'_>>, Fault> {
    let (mut trees, mut letters) = (Vec::<Tree>::new(), text.char_indices().peekable());
    // The main line is each node's first child, so it ends where the first bracket closes.
    let (mut line, mut depth, mut is_main) = (1, 0usize, false);
    while let Some((at, letter)) = letters.next() {
        match letter {
            '\n' => line += 1,
            '(' => {
                if depth == 0 {
                    trees.push(Tree { line, properties: Vec::new() });
                    is_main = true;
                }
                depth += 1;
            }
            ')' => (depth, is_main) = (depth.saturating_sub(1), false),
            '[' if depth > 0 => {
                let (mut value, opened) = (String::new(), line);
                loop {
                    let unclosed =
                        || Fault::on_line(opened, "a `[` is never closed; is the file cut short?");
                    let letter = match letters.next().ok_or_else(unclosed)?.1 {
                        ']' => break,
                        '\\' => letters.next().ok_or_else(unclosed)?.1,
                        letter => letter,
                    };
                    line += usize::from(letter == '\n');
                    value.push(letter);
                }
                let property = trees.last_mut().and_then(|tree| tree.properties.last_mut());
                property
                    .filter(|_| is_main)
                    .into_iter()
                    .for_each(|property| property.values.push(value.clone()));
            }
            'A'..='Z' if is_main => {
                let mut end = at + 1;
                while letters.next_if(|(_, next)| next.is_ascii_uppercase()).is_some() {
                    end += 1;
                }
                let property = Property { line, name: &text[at..end], values: Vec::new() };
                trees
                    .last_mut()
                    .into_iter()
                    .zip([property])
                    .for_each(|(tree, new)| tree.properties.push(new));
            }
            _ => {}
        }
    }
    match trees.last() {
        Some(last) if depth > 0 => {
            Err(Fault::on_line(last.line, "a game's `(` is never closed; is the file cut short?"))
        }
        _ => Ok(trees),
    }
}

fn read_match(trees: &[Tree]) -> Result<Log, Fault> {
    let first = &trees[0];
    if first.value("GM") != "6" {
        return Err(Fault::on_line(first.line, "this SGF is not of backgammon, which has GM[6]"));
    }
    let mut log = Log { line: first.line, ..Log::default() };
    log.length = Some(first.number("length")).filter(|&length| length > 0);
    log.names = ["PW", "PB"].map(|name| first.value(name).into());
    for (name, tag) in TAGS.into_iter().filter(|(name, _)| !first.value(name).is_empty()) {
        let value = first.value(name);
        log.tags
            .push((tag.into(), if name == "DT" { value.replace('-', ".") } else { value.into() }));
    }
    for rule in first.value("RU").split(':').map(str::trim) {
        let tag = match rule {
            "Crawford" | "Jacoby" => (rule, "On"),
            "NoCube" => ("CubeLimit", "1"),
            _ if rule.contains("gammon") => ("Variation", rule),
            _ => continue,
        };
        log.tags.push((tag.0.into(), tag.1.into()));
    }
    log.games = trees.iter().map(read_game).collect::<Result<_, _>>()?;
    Ok(log)
}

fn read_game(tree: &Tree) -> Result<GameLog, Fault> {
    let score = Some([tree.number("ws"), tree.number("bs")]);
    let mut game = GameLog { line: tree.line, score, ..GameLog::default() };
    let (mut setup, mut has_moves) = (Setup::default(), false);
    for Property { line, name, values } in &tree.properties {
        let value = values.first().map_or("", |value| value.trim());
        let wrong =
            |cause: &str| Fault::on_line(*line, format!("{name}[{}]: {cause}", excerpt(value)));
        match *name {
            "W" | "B" => {
                let seat = Seat((*name == "B").into());
                let act = act(seat, &value.to_ascii_lowercase());
                let act = act.ok_or_else(|| wrong("that is no roll and play, or cube action"))?;
                game.entries.push((*line, Entry::Act(seat, act)));
                has_moves = true;
            }
            "C" => game.entries.push((*line, Entry::Comment(value.into()))),
            "RE" => game.result = award(*line, value),
            "AE" | "AW" | "AB" | "CV" | "CP" if has_moves => {
                return Err(wrong("the position was edited during the game"));
            }
            _ if !has_moves => setup.take(name, values).map_err(|why| wrong(&why))?,
            _ => {}
        }
    }
    game.start = setup.finish().map_err(|why| Fault::on_line(tree.line, why))?;
    Ok(game)
}

/// A letter as a point in a seat's own numbers.
fn point(seat: Seat, letter: u8) -> Option<u8> {
    match letter {
        b'y' => Some(BAR),
        b'z' => Some(OFF),
        b'a'..=b'x' if seat == Seat(0) => Some(letter - b'a' + 1),
        b'a'..=b'x' => Some(opposite(letter - b'a' + 1)),
        _ => None,
    }
}

fn dice(digits: &[u8]) -> Option<Dice> {
    let &[first @ b'1'..=b'6', second @ b'1'..=b'6'] = digits else { return None };
    Some(Dice(first - b'0', second - b'0').sorted())
}

fn act(seat: Seat, value: &str) -> Option<Act> {
    Some(match value {
        "double" => Act::Double,
        "take" => Act::Take,
        "drop" => Act::Drop,
        _ => {
            let (digits, letters) = value.as_bytes().split_at_checked(2)?;
            let step = |ends: &[u8]| {
                Some(format!("{}/{} ", point(seat, ends[0])?, point(seat, *ends.get(1)?)?))
            };
            Act::Turn(dice(digits)?, Some(letters.chunks(2).map(step).collect::<Option<_>>()?))
        }
    })
}

/// A result such as `W+2`, or `B+1R` after a resignation.
fn award(line: usize, value: &str) -> Option<Award> {
    let (winner, points) = value.split_once('+')?;
    let winner = ["W", "B"].iter().position(|name| *name == winner).map(|seat| Seat(seat as u8));
    let points = points.trim_end_matches(char::is_alphabetic).parse().ok()?;
    Some(Award { line, winner, points, is_final: false })
}

/// A position that is set up before the first move.
#[derive(Default)]
struct Setup {
    sides: Option<[Side; 2]>,
    mover: Option<Seat>,
    dice: Option<Dice>,
    cube: Option<u8>,
    owner: Option<Seat>,
}

impl Setup {
    fn take(&mut self, name: &str, values: &[String]) -> Result<(), String> {
        let value = values.first().map_or("", |value| value.trim());
        let seat = ["w", "b"]
            .iter()
            .position(|seat| seat.eq_ignore_ascii_case(value))
            .map(|at| Seat(at as u8));
        match name {
            "PL" => self.mover = seat,
            "CP" => self.owner = seat,
            "DI" => self.dice = dice(value.as_bytes()),
            "CV" => {
                let cube = value
                    .parse()
                    .ok()
                    .filter(|&cube: &u8| cube.is_power_of_two() && cube <= HIGHEST_CUBE);
                self.cube =
                    Some(cube.ok_or_else(|| format!("the cube goes up to {HIGHEST_CUBE}"))?);
            }
            "AE" => self.sides = Some([Side::EMPTY; 2]),
            "AW" | "AB" => {
                let seat = Seat((name == "AB").into());
                let side = &mut self.sides.get_or_insert([Side::EMPTY; 2])[seat.index()];
                for value in values {
                    let point = value.bytes().next().and_then(|letter| point(seat, letter));
                    let point = point.ok_or("a point is a letter")?;
                    if side.count(OFF) == 0 {
                        return Err(format!("a side has {CHECKERS} checkers"));
                    }
                    side.shift(OFF, point);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn finish(self) -> Result<Option<State>, String> {
        let (cube, owner) = (self.cube.unwrap_or(1), self.owner);
        let Some(sides) = self.sides else {
            return Ok((cube > 1).then_some(State { cube, owner, ..State::START }));
        };
        let mover = self.mover.unwrap_or(Seat(0));
        let board = Board { ours: sides[mover.index()], enemy: sides[1 - mover.index()] };
        let phase = self.dice.map_or(Phase::Rolling, Phase::Moving);
        Ok(Some(State {
            board: position_id::playable(board)?,
            mover,
            phase,
            cube,
            owner,
            ..State::START
        }))
    }
}
