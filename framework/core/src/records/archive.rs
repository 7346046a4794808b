//! Records as readable RON files.
//!
//! ```ron
//! Records(
//!     format: 1,
//!     games: [
//!         (
//!             id: "5f1c0a",
//!             order: 1,
//!             game: "ghosts(max_plies: 300)",
//!             rules_version: 1,
//!             players: [(name: "ann"), (name: "computer", agent: "random")],
//!             ending: Resigned(1),
//!             scores: [1.0, 0.0],
//!             steps: [(seat: 0, action: "bad:b1,c1,d2,e2", ms: 5200)],
//!         ),
//!     ],
//! )
//! ```

use std::fmt::{self, Write};

use ron::value::RawValue;
use serde::Deserialize;

use super::{
    Annotations, Comment, Ending, Header, Player, Record, RecordError, RecordId, Step, player_name,
};
use crate::text::{Fault, Source};
use crate::{Seat, Seed};

/// The newest version of the format. Version 2 adds annotations to version 1.
pub const FORMAT: u32 = 2;

/// The oldest version that holds all of a record. Older programs can read a file of that version.
pub fn format_of(record: &Record) -> u32 {
    if record.annotations.is_empty() { 1 } else { 2 }
}

/// What a file of records ends with.
pub const CLOSING: &str = "    ],\n)\n";

/// What a file that may hold any record begins with. Each one's [`entry`] follows, and then
/// [`CLOSING`].
pub fn opening() -> String {
    opening_of(FORMAT)
}

/// The same, for records whose [`format_of`] is no higher than `format`.
pub fn opening_of(format: u32) -> String {
    format!("Records(\n    format: {format},\n    games: [\n")
}

/// One record's part of a file.
pub fn entry(record: &Record) -> String {
    let mut text = String::new();
    write_entry(record, &mut text).expect("writing to a string cannot fail");
    text
}

/// A whole file.
pub fn write(records: &[Record]) -> String {
    let format = records.iter().map(format_of).max().unwrap_or(1);
    opening_of(format) + &records.iter().map(entry).collect::<String>() + CLOSING
}

const FIELD: &str = "            ";

// Rust's debug form of a string, a number or a list is valid RON.
fn write_entry(record: &Record, out: &mut String) -> fmt::Result {
    let Header { id, started, game, rules_version, seed, players } = &record.header;
    writeln!(out, "        (\n{FIELD}id: \"{id}\",\n{FIELD}order: {},", record.order)?;
    if let Some(started) = started {
        writeln!(out, "{FIELD}started: {started},")?;
    }
    writeln!(out, "{FIELD}game: {game:?},\n{FIELD}rules_version: {rules_version},")?;
    if let Some(Seed(seed)) = seed {
        writeln!(out, "{FIELD}seed: {seed},")?;
    }
    writeln!(out, "{FIELD}players: [")?;
    for Player { name, agent, profile } in players {
        write!(out, "{FIELD}    (name: {name:?}")?;
        for (field, value) in [("agent", agent), ("profile", profile)] {
            value.iter().try_for_each(|value| write!(out, ", {field}: {value:?}"))?;
        }
        writeln!(out, "),")?;
    }
    let ending = ron::to_string(&record.ending).map_err(|_| fmt::Error)?;
    writeln!(out, "{FIELD}],\n{FIELD}ending: {ending},\n{FIELD}scores: {:?},", record.scores)?;
    if !record.unopened.is_empty() {
        writeln!(
            out,
            "{FIELD}unopened: {:?},",
            Vec::from_iter(record.unopened.iter().map(|s| s.0))
        )?;
    }
    if !record.remarks.is_empty() {
        writeln!(out, "{FIELD}remarks: {:?},", record.remarks)?;
    }
    if !record.annotations.is_empty() {
        write_annotations(&record.annotations, out)?;
    }
    writeln!(out, "{FIELD}steps: [")?;
    for Step { seat, action, ms } in &record.steps {
        write!(out, "{FIELD}    (")?;
        if let Some(seat) = seat {
            write!(out, "seat: {}, ", seat.0)?;
        }
        write!(out, "action: {action:?}")?;
        if *ms > 0 {
            write!(out, ", ms: {ms}")?;
        }
        writeln!(out, "),")?;
    }
    writeln!(out, "{FIELD}],\n        ),")
}

fn write_annotations(annotations: &Annotations, out: &mut String) -> fmt::Result {
    writeln!(out, "{FIELD}annotations: (\n{FIELD}    tags: {:?},", annotations.tags)?;
    for (field, list) in [("comments", &annotations.comments), ("analysis", &annotations.analysis)]
    {
        if list.is_empty() {
            continue;
        }
        writeln!(out, "{FIELD}    {field}: [")?;
        for Comment { after, text } in list {
            writeln!(out, "{FIELD}        (after: {after}, text: {text:?}),")?;
        }
        writeln!(out, "{FIELD}    ],")?;
    }
    writeln!(out, "{FIELD}),")
}

/// Whether a text is meant as a file of records, rather than as some game's own format.
pub fn is_archive(text: &str) -> bool {
    let mut lines = text.lines().map(str::trim);
    let first = lines.find(|line| !line.is_empty() && !line.starts_with("//"));
    // A tree of games in the Smart Game Format also opens with a bracket.
    let is_sgf =
        text.trim_start().strip_prefix('(').is_some_and(|rest| rest.trim_start().starts_with(';'));
    !is_sgf
        && first
            .is_some_and(|line| ["Records", "(", "#![", "/*"].iter().any(|s| line.starts_with(s)))
}

/// One record in a file, not yet read, so that a broken one does not spoil the others.
pub struct Entry<'a> {
    text: &'a str,
    /// The line and column at which it begins.
    start: (usize, usize),
}

/// The entries for pieces of a text, which come in order.
fn entries<'a>(text: &'a str, pieces: impl Iterator<Item = &'a str>) -> Vec<Entry<'a>> {
    let (mut rest, mut start) = (text, (1, 1));
    let entry = |piece: &'a str| {
        start = after(start, Source(rest).position(piece));
        rest = &text[piece.as_ptr().addr() - text.as_ptr().addr()..];
        Entry { text: piece, start }
    };
    pieces.map(entry).collect()
}

/// The line and column in a whole text of a place in the piece that begins at `start`.
fn after(start: (usize, usize), (line, column): (usize, usize)) -> (usize, usize) {
    (start.0 + line - 1, if line == 1 { start.1 + column - 1 } else { column })
}

/// Finds the records in a file.
pub fn read(text: &str) -> Result<Vec<Entry<'_>>, Fault> {
    #[derive(Deserialize)]
    #[serde(rename = "Records", deny_unknown_fields)]
    struct File<'a> {
        format: u32,
        #[serde(borrow)]
        games: Vec<&'a RawValue>,
    }

    let source = Source(text);
    let file = source.parse::<File>(text);
    if !file.as_ref().is_ok_and(|file| (1..=FORMAT).contains(&file.format)) {
        source.check_format("Records", FORMAT)?;
    }
    match file {
        Ok(file) => Ok(entries(text, file.games.iter().map(|game| game.trim().get_ron()))),
        Err(fault) => salvage(source).ok_or(fault),
    }
}

/// Finds the records in a file whose brackets are broken, by the layout that [`entry`] gives it.
/// That is only worth having if it isolates the fault in one of them.
fn salvage(source: Source<'_>) -> Option<Vec<Entry<'_>>> {
    let text = (1..=FORMAT).find_map(|format| source.0.strip_prefix(&opening_of(format)))?;
    let starts: Vec<usize> = text.match_indices("        (\n").map(|(start, _)| start).collect();
    let ends = starts.iter().skip(1).copied().chain([text.len()]);
    let entry = |(&start, end): (&usize, usize)| {
        let piece = &text[start..end];
        let closed = piece.rfind("\n        ),").map_or(piece.len(), |at| at + "\n        )".len());
        piece[..closed].trim()
    };
    let entries = entries(source.0, starts.iter().zip(ends).map(entry));
    entries.iter().any(|entry| entry.record().is_err()).then_some(entries)
}

impl Entry<'_> {
    /// Reads the record. Its steps are not checked; see [`Record::verify`].
    pub fn record(&self) -> Result<Record, Fault> {
        #[derive(Deserialize)]
        #[serde(rename = "Record", deny_unknown_fields)]
        struct Fields {
            id: RecordId,
            #[serde(default)]
            order: u64,
            started: Option<i64>,
            game: String,
            rules_version: u32,
            seed: Option<Seed>,
            players: Vec<Player>,
            ending: Ending,
            scores: Vec<f32>,
            #[serde(default)]
            unopened: Vec<Seat>,
            #[serde(default)]
            remarks: Vec<String>,
            #[serde(default)]
            annotations: Annotations,
            steps: Vec<Step>,
        }

        let Fields {
            id,
            order,
            started,
            game,
            rules_version,
            seed,
            mut players,
            ending,
            scores,
            unopened,
            remarks,
            annotations,
            steps,
        } = Source(self.text).parse(self.text).map_err(|fault| self.place(fault))?;
        for player in &mut players {
            player.name = player_name(&player.name).map_err(|error| self.fault(error))?;
        }
        if scores.len() != players.len() || !scores.iter().all(|s| (0.0..=1.0).contains(s)) {
            return Err(self.fault("it needs one score from 0 to 1 for each player"));
        }
        if remarks.iter().any(|remark| remark.contains(char::is_control)) {
            return Err(self.fault("a remark cannot hold control codes"));
        }
        if !annotations.fits(steps.len()) {
            return Err(self.fault("its comments must be in order, and not after its last step"));
        }
        let header = Header { id, started, game, rules_version, seed, players };
        Ok(Record { header, order, steps, ending, scores, unopened, remarks, annotations })
    }

    /// A fault at the start of this record.
    pub fn fault(&self, cause: impl fmt::Display) -> Fault {
        self.place(Fault::on_line(1, cause.to_string()))
    }

    /// Turns a fault in this record's text into one in the file.
    fn place(&self, fault: Fault) -> Fault {
        let (line, column) = after(self.start, (fault.line, fault.column.unwrap_or(1)));
        Fault { line, column: Some(column), ..fault }
    }

    /// Places an error in the file: at its step if it has one.
    pub fn locate(&self, error: &RecordError) -> Fault {
        #[derive(Deserialize)]
        #[serde(rename = "Record")]
        struct Steps<'a> {
            #[serde(borrow)]
            steps: Vec<&'a RawValue>,
        }

        if let RecordError::Step { index, .. } = error
            && let Ok(Steps { steps }) = Source(self.text).parse(self.text)
            && let Some(step) = steps.get(*index)
        {
            return self.place(Source(self.text).fault(step.trim().get_ron(), error.to_string()));
        }
        self.fault(error)
    }
}
