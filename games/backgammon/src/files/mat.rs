//! Reading JellyFish's `.mat`, which nearly every program and site writes, each a little differently.
//!
//! ```text
//! ; [EventDate "2024.03.30"]
//!  3 point match
//!
//!  Game 1
//!  ann : 0                        bob : 0
//!   1) 31: 8/5 6/5                 64: 24/18 18/14
//!   2)  Doubles => 2                Drops
//!       Wins 1 point
//! ```

use bluffkit_core::Seat;
use bluffkit_core::text::{Fault, excerpt};

use super::log::{Act, Award, Entry, GameLog, ID, Log};
use crate::dice::Dice;
use crate::state::other;

/// An entry that begins here or later is in the right column.
const RIGHT_COLUMN: usize = 18;
const TAB: usize = 8;

/// A line with its number.
type Line<'a> = (usize, &'a str);

/// Each match in a file, which has none if no line says how long one is or begins a game.
pub(super) fn read(text: &str) -> Vec<Result<Log, Fault>> {
    let lines =
        Vec::from_iter((1..).zip(text.lines()).filter(|(_, line)| !trimmed(line).is_empty()));
    let (mut matches, mut start, mut has_begun, mut has_length) = (Vec::new(), 0, false, false);
    for (at, &(_, line)) in lines.iter().enumerate() {
        let is_length = length(line).is_some();
        if has_begun && (is_length || tag(line).is_some()) || has_length && is_length {
            matches.push(&lines[start..at]);
            (start, has_begun, has_length) = (at, false, false);
        }
        has_begun |= is_game_heading(line);
        has_length |= is_length;
    }
    matches.extend((has_begun || has_length).then_some(&lines[start..]));
    matches.into_iter().map(read_match).collect()
}

/// Files that were joined end to end have their byte-order and end-of-file marks within.
fn trimmed(line: &str) -> &str {
    line.trim_matches(|c: char| c.is_whitespace() || ['\u{feff}', '\u{1a}'].contains(&c))
}

fn comment(line: &str) -> Option<&str> {
    trimmed(line).strip_prefix([';', '#']).map(str::trim)
}

fn tag(line: &str) -> Option<(String, String)> {
    let inside = comment(line).unwrap_or(trimmed(line)).strip_prefix('[')?.strip_suffix(']')?;
    let (name, value) = inside.trim_end().strip_suffix('"')?.split_once('"')?;
    Some((name.trim().into(), value.into()))
}

/// The number in `7 point match`, which is 0 in a session for money.
fn length(line: &str) -> Option<u16> {
    let line = trimmed(line).to_ascii_lowercase();
    match Vec::from_iter(line.split([' ', '\t', '-']).filter(|word| !word.is_empty()).take(4))[..] {
        [number, "point" | "points", "match"] => {
            Some(number.parse::<u32>().ok()?.try_into().unwrap_or(u16::MAX))
        }
        ["money" | "unlimited", "game" | "session" | "match"] => Some(0),
        _ => None,
    }
}

fn is_game_heading(line: &str) -> bool {
    let words = Vec::from_iter(trimmed(line).split_whitespace().take(3));
    matches!(words[..], [game, number] if game.eq_ignore_ascii_case("game") && number.parse::<u32>().is_ok())
}

fn read_match(lines: &[Line]) -> Result<Log, Fault> {
    let mut parts = lines.chunk_by(|_, &(_, next)| !is_game_heading(next)).peekable();
    let heading = parts.next_if(|part| !is_game_heading(part[0].1)).unwrap_or_default();
    let mut log = Log { line: lines[0].0, ..Log::default() };
    log.tags = heading.iter().filter_map(|&(_, line)| tag(line)).collect();
    let length = heading.iter().find_map(|&(_, line)| length(line));
    let missing =
        || Fault::on_line(log.line, "a line such as `7 point match` must come before the games");
    log.length = Some(length.ok_or_else(missing)?).filter(|&length| length > 0);

    let mut names = None;
    for part in parts {
        log.games.push(read_game(part, &mut names)?);
    }
    if let Some(first) = log.games.first_mut() {
        let prose = heading.iter().filter(|(_, line)| tag(line).is_none());
        let comments = prose
            .filter_map(|&(number, line)| Some((number, Entry::Comment(comment(line)?.into()))));
        first.entries.splice(..0, comments);
    }
    // Some programs' tags name the columns the other way round, and our own columns are shortened.
    let tagged = ["Player 1", "Player 2"].map(|name| log.tag(name).unwrap_or_default().to_owned());
    log.names =
        names.filter(|_| log.tag(ID).is_none()).map_or(tagged, |names| names.map(String::from));
    Ok(log)
}

/// The names and scores in `ann : 0    bob : 3`.
fn players(line: &str) -> Option<([&str; 2], [u16; 2])> {
    let (rest, right_score) = trimmed(line).rsplit_once(':')?;
    rest.match_indices(':').find_map(|(colon, _)| {
        let (left_score, right) = rest[colon + 1..].trim_start().split_once(char::is_whitespace)?;
        let scores = [left_score.parse().ok()?, right_score.trim().parse().ok()?];
        Some(([&rest[..colon], right].map(without_rating), scores))
    })
}

/// Some servers write a player as `ann,1520`.
fn without_rating(player: &str) -> &str {
    let rated = player.rsplit_once(',').filter(|(_, rating)| {
        rating.trim().starts_with(char::is_numeric) && rating.trim().parse::<f32>().is_ok()
    });
    rated.map_or(player, |(name, _)| name).trim()
}

/// `names` are those of the first game, in the order of its columns.
fn read_game<'a>(lines: &[Line<'a>], names: &mut Option<[&'a str; 2]>) -> Result<GameLog, Fault> {
    let mut game = GameLog { line: lines[0].0, ..GameLog::default() };
    let (mut rows, mut is_swapped) = (Vec::new(), false);
    for &(number, line) in &lines[1..] {
        match (comment(line), players(line).filter(|_| game.score.is_none())) {
            (Some(text), _) => rows.push((number, Row::Comment(text))),
            (None, Some(([left, right], [first, second]))) => {
                is_swapped = left != right && *names.get_or_insert([left, right]) == [right, left];
                names.get_or_insert([left, right]);
                game.score = Some(if is_swapped { [second, first] } else { [first, second] });
            }
            (None, None) => {
                for row in rows_of(line) {
                    let cells = cells(row).map_err(|why| Fault::on_line(number, why))?;
                    rows.push((number, Row::Cells(cells)));
                }
            }
        }
    }
    let has_columns = lines[1..]
        .iter()
        .any(|(_, line)| trimmed(line).contains("  ") || trimmed(line).contains('\t'));
    let last_act = rows
        .iter()
        .rposition(|(_, row)| matches!(row, Row::Cells(cells) if cells.iter().any(Cell::is_act)));
    let mut has_acted = false;
    for (at, (line, row)) in rows.into_iter().enumerate() {
        let cells = match row {
            Row::Comment(text) => {
                game.entries.push((line, Entry::Comment(text.into())));
                continue;
            }
            Row::Cells(cells) => cells,
        };
        let is_pair = cells.len() == 2;
        for (index, cell) in cells.into_iter().enumerate() {
            // Where the spaces are lost, a first row of one play can only be the right column's.
            let opens_alone = !has_acted && cell.is_act() && last_act.is_some_and(|last| last > at);
            let is_right =
                if is_pair { index == 1 } else { opens_alone || cell.column >= RIGHT_COLUMN };
            let seat = Seat((is_right != is_swapped).into());
            let is_placed = is_pair || has_columns && cell.column > 0;
            has_acted |= cell.is_act();
            match cell.content {
                Content::Act(act) => game.entries.push((line, Entry::Act(seat, act))),
                Content::Points { is_won, points, is_final } => {
                    let winner = is_placed.then_some(if is_won { seat } else { other(seat) });
                    let earlier = game.result.and_then(|award| award.winner);
                    game.result =
                        Some(Award { line, winner: winner.or(earlier), points, is_final });
                }
                Content::Resigns => {}
            }
        }
    }
    Ok(game)
}

enum Row<'a> {
    Comment(&'a str),
    Cells(Vec<Cell>),
}

struct Cell {
    column: usize,
    content: Content,
}

enum Content {
    Act(Act),
    Points {
        is_won: bool,
        points: u16,
        is_final: bool,
    },
    /// The points follow in a cell of their own.
    Resigns,
}

impl Cell {
    fn is_act(&self) -> bool {
        matches!(self.content, Content::Act(_))
    }
}

/// The rows on a line. Backgammon Galaxy sometimes begins the last one without ending the one before.
fn rows_of(line: &str) -> impl Iterator<Item = &str> {
    let is_number = |word: &&str| word.strip_suffix(')').is_some_and(|n| n.parse::<u32>().is_ok());
    let second = line.split_whitespace().skip(1).find(is_number);
    let at = second.map_or(line.len(), |word| word.as_ptr().addr() - line.as_ptr().addr());
    [&line[..at], &line[at..]].into_iter().filter(|row| !row.is_empty())
}

/// The one or two entries of a row. They are told by how they begin, since a long one runs over
/// into the other's column.
fn cells(line: &str) -> Result<Vec<Cell>, String> {
    let line =
        line.trim_end_matches(['\u{1a}']).to_ascii_lowercase().replace('\t', &" ".repeat(TAB));
    if line.contains("illegal") {
        return Err(
            "an illegal play was allowed to stand here, and a record holds only legal ones".into(),
        );
    }
    let number = line.find(')').filter(|&end| line[..end].trim().parse::<u32>().is_ok());
    let row = &line[number.map_or(0, |end| end + 1)..];
    let column_of = |word: &str| word.as_ptr().addr() - line.as_ptr().addr();
    let words = Vec::from_iter(row.split_whitespace());
    let cell = |words: &[&str]| {
        let text = words.join(" ");
        let unknown = || {
            format!("`{}` is no roll such as `31: 8/5 6/5`, cube action or result", excerpt(&text))
        };
        Ok(Cell { column: column_of(words[0]), content: content(&text).ok_or_else(unknown)? })
    };
    let cells = words
        .chunk_by(|_, next| !begins_cell(next))
        .map(cell)
        .collect::<Result<Vec<_>, String>>()?;
    if cells.len() > 2 { Err("a row has more than two entries".into()) } else { Ok(cells) }
}

const KEYWORDS: [&str; 11] = [
    "double", "beaver", "raccoon", "take", "accept", "drop", "passes", "reject", "win", "los",
    "resign",
];

fn begins_cell(word: &str) -> bool {
    roll(word).is_some() || KEYWORDS.iter().any(|keyword| word.starts_with(keyword))
}

/// The dice that a text begins with, and what follows their colon.
fn roll(text: &str) -> Option<(Dice, &str)> {
    let (dice, play) = text.split_once(':')?;
    let (&[first @ b'1'..=b'6', second @ b'1'..=b'6']
    | &[first @ b'1'..=b'6', b'-', second @ b'1'..=b'6']) = dice.as_bytes()
    else {
        return None;
    };
    Some((Dice(first - b'0', second - b'0').sorted(), play.trim()))
}

fn content(text: &str) -> Option<Content> {
    if let Some((dice, play)) = roll(text) {
        let is_pass = ["can", "no ", "("].iter().any(|start| play.starts_with(start))
            || ["-", "pass"].contains(&play);
        let play = if is_pass { "" } else { play };
        return Some(Content::Act(Act::Turn(dice, (!play.contains('?')).then(|| play.into()))));
    }
    Some(match *KEYWORDS.iter().find(|keyword| text.starts_with(*keyword))? {
        "double" | "beaver" | "raccoon" => Content::Act(Act::Double),
        "take" | "accept" => Content::Act(Act::Take),
        "drop" | "passes" | "reject" => Content::Act(Act::Drop),
        "resign" => Content::Resigns,
        verb => {
            let is_final = text.contains("match");
            let points =
                text.split(' ').find_map(|word| word.parse().ok()).or(is_final.then_some(1))?;
            Content::Points { is_won: verb == "win", points, is_final }
        }
    })
}
