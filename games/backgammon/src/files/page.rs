//! Writing a match or a game as `.mat`, in the columns that GNU Backgammon uses.

use std::fmt::Write;

use bluffkit_core::Seat;
use bluffkit_core::game::Transcript;
use bluffkit_core::text::counted;

use super::log::{ENDING, ID, XGID, ending_words, is_held};
use crate::dice::Dice;
use crate::event::{Event, NAMES};
use crate::state::{Phase, other};
use crate::{Backgammon, State, xgid};

/// The width of the left column, after a row's number.
const WIDTH: usize = 27;

pub(super) fn write(game: &Backgammon, transcript: &Transcript) -> String {
    let names = [0, 1].map(|seat| {
        let name = transcript.players.get(seat).map_or("", |player| &player.name);
        // A colon would be taken for the one before the score.
        if name.is_empty() { NAMES[seat].into() } else { name.replace([':', ';', '#'], " ") }
    });
    let (terms, mut state) = (game.terms, game.start);
    let mut page =
        Page { text: tags(game, transcript), names, games: 0, rows: 0, row: [None, None] };
    writeln!(page.text, "\n {} point match", terms.length.unwrap_or(0)).ok();
    page.begin_game(state.score);
    page.comments(transcript, 0);
    for (steps, &(_, action)) in (1..).zip(&transcript.history) {
        let (event, before) = (Event::from(action), state);
        if before.phase == Phase::Opening && steps > 1 {
            page.begin_game(before.score);
        }
        state.apply(terms, event);
        if let Some((seat, text)) = cell(&before, event) {
            page.put(seat, text);
        }
        if let Some(win) = state.last.filter(|_| state.score != before.score) {
            page.award(
                win.winner,
                win.points.into(),
                terms.length.is_some() && state.phase == Phase::Over,
            );
        }
        page.comments(transcript, steps);
    }
    if let Phase::Moving(Dice(high, low)) = state.phase {
        page.put(state.mover, format!("{high}{low}: ????"));
    }
    if let Some(winner) =
        transcript.ending.loser().map(other).filter(|_| state.phase != Phase::Over)
    {
        if state.phase == Phase::Opening && !transcript.history.is_empty() {
            page.begin_game(state.score);
        }
        // To resign is to give up the match, or the most that a single game can cost.
        let cube = u16::from(state.cube);
        let needed = terms.length.map(|length| length - state.score[winner.index()]);
        let multiple = needed.map_or(3, |needed| needed.div_ceil(cube).min(3));
        page.award(winner, multiple * cube, needed.is_some());
    }
    page.end_row();
    page.text + "\n"
}

fn tags(game: &Backgammon, transcript: &Transcript) -> String {
    let (mut text, kept, terms) = (String::new(), &transcript.annotations, game.terms);
    let mut tag = |name: &str, value: &str| {
        let [name, value] =
            [&name.replace('"', "'"), value].map(|part| part.replace(char::is_control, " "));
        writeln!(text, "; [{name} \"{value}\"]").ok();
    };
    for (seat, player) in (1..).zip(&transcript.players) {
        tag(&format!("Player {seat}"), &player.name);
        player.agent.iter().for_each(|agent| tag(&format!("Player {seat} Agent"), agent));
        player.profile.iter().for_each(|digest| tag(&format!("Player {seat} Profile"), digest));
    }
    kept.tags.iter().filter(|(name, _)| !is_held(name)).for_each(|(name, value)| tag(name, value));
    if let Some(date) = transcript.date.as_deref().filter(|_| kept.tag("EventDate").is_none()) {
        let parts = ["EventDate", "EventTime"].into_iter().zip(date.split('T'));
        parts.for_each(|(name, part)| tag(name, &part.replace(['-', ':'], ".")));
    }
    let mut rule = |name, is_on| tag(name, if is_on { "On" } else { "Off" });
    if terms.length.is_some() {
        rule("Crawford", !terms.no_crawford);
    }
    if terms.length.is_none() || terms.jacoby || terms.beavers {
        rule("Jacoby", terms.jacoby);
        rule("Beaver", terms.beavers);
    }
    tag("CubeLimit", &terms.highest_cube.to_string());
    if game.start != State::START {
        tag(XGID, &xgid::write(game));
    }
    ending_words(transcript.ending).iter().for_each(|words| tag(ENDING, words));
    transcript.id.iter().for_each(|id| tag(ID, id.as_str()));
    text
}

/// The seat in whose column a step is written, and how; unless the format leaves it out.
fn cell(before: &State, event: Event) -> Option<(Seat, String)> {
    let seat = before.turn().mover()?.seat()?;
    let text = match (event, before.phase) {
        (Event::Play(play), Phase::Moving(Dice(high, low))) => {
            let steps = play.steps().map(|step| {
                format!(" {}/{}{}", step.from, step.to, if step.hits { "*" } else { "" })
            });
            format!("{high}{low}:{}", String::from_iter(steps))
        }
        (Event::Double, _) => format!(" Doubles => {}", 2 * before.stake()),
        (Event::Beaver, _) if before.beavers == 1 => format!(" Raccoons => {}", 4 * before.stake()),
        (Event::Beaver, _) => format!(" Beavers => {}", 4 * before.stake()),
        (Event::Take, _) if before.beavers == 0 => " Takes".into(),
        (Event::Drop, _) => " Drops".into(),
        _ => return None,
    };
    Some((seat, text))
}

struct Page {
    text: String,
    names: [String; 2],
    games: usize,
    /// How many rows this game has had.
    rows: usize,
    row: [Option<String>; 2],
}

impl Page {
    fn begin_game(&mut self, [first, second]: [u16; 2]) {
        (self.games, self.rows) = (self.games + 1, 0);
        let left = format!("{} : {first}", self.names[0]);
        let (number, right) = (self.games, &self.names[1]);
        writeln!(self.text, "\n Game {number}\n {left:<29}  {right} : {second}").ok();
    }

    fn put(&mut self, seat: Seat, text: String) {
        if self.row[seat.index()..].iter().any(Option::is_some) {
            self.end_row();
        }
        self.row[seat.index()] = Some(text);
    }

    fn end_row(&mut self) {
        if self.row != [None, None] {
            self.rows += 1;
            let [left, right] = std::mem::take(&mut self.row).map(Option::unwrap_or_default);
            // GNU Backgammon misreads a row that stops short of the right column.
            writeln!(self.text, "{:>3}) {left:<WIDTH$} {right}", self.rows).ok();
        }
    }

    fn award(&mut self, winner: Seat, points: u16, is_final: bool) {
        self.end_row();
        let indent = 6 + (WIDTH + 1) * winner.index();
        let (points, rest) =
            (counted(points.into(), "point"), if is_final { " and the match" } else { "" });
        writeln!(self.text, "{:indent$}Wins {points}{rest}", "").ok();
    }

    /// A comment goes before the row that is being filled. A bracket would make it a tag.
    fn comments(&mut self, transcript: &Transcript, steps: usize) {
        for comment in transcript.annotations.comments_after(steps) {
            if self.row[1].is_some() {
                self.end_row();
            }
            let guard = if comment.starts_with('[') { "; " } else { "" };
            writeln!(self.text, "; {guard}{}", comment.replace(char::is_control, " ")).ok();
        }
    }
}
