//! Games as rows of a spreadsheet.

use anyhow::Result;
use bluffkit_core::Spec;
use bluffkit_core::records::{Ending, Record};
use bluffkit_core::text::inert;
use jiff::Timestamp;

pub(super) fn heading(delimiter: u8, seats: usize) -> Result<String> {
    let first = ["number", "id", "started", "game"].map(String::from);
    let by_seat = (0..seats)
        .flat_map(|seat| ["player", "agent", "score"].map(|name| format!("{name}_{seat}")));
    let last = ["ending", "unopened", "remarks", "steps", "actions"].map(String::from);
    line(delimiter, first.into_iter().chain(by_seat).chain(last))
}

pub(super) fn row(delimiter: u8, seats: usize, record: &Record) -> Result<String> {
    let header = &record.header;
    let first = [record.order.to_string(), header.id.to_string(), started(record), game(record)];
    let by_seat = (0..seats).flat_map(|seat| {
        let player = header.players.get(seat);
        [
            cell(player.map(|player| &player.name)),
            cell(player.and_then(|player| player.agent.as_ref())),
            cell(record.result().and_then(|scores| scores.get(seat))),
        ]
    });
    let last = [
        ending(record),
        Vec::from_iter(record.unopened.iter().map(|seat| format!("player_{}", seat.0))).join(" "),
        record.remarks.join(" "),
        record.steps.len().to_string(),
        Vec::from_iter(record.steps.iter().map(|step| step.action.as_str())).join(" | "),
    ];
    line(delimiter, first.into_iter().chain(by_seat).chain(last))
}

pub(super) fn started(record: &Record) -> String {
    cell(record.header.started.and_then(|second| Timestamp::from_second(second).ok()))
}

pub(super) fn game(record: &Record) -> String {
    let game = &record.header.game;
    game.parse().map_or(game.clone(), |game: Spec| game.brief().to_string())
}

pub(super) fn ending(record: &Record) -> String {
    match (record.ending, record.ending.blame()) {
        (_, Some((seat, deed))) => format!("player_{} {deed}", seat.0),
        (Ending::Agreed, _) => "agreed draw".into(),
        (Ending::Adjourned, _) => "no result".into(),
        _ => "played out".into(),
    }
}

pub(super) fn cell(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

pub(super) fn line(delimiter: u8, cells: impl Iterator<Item = String>) -> Result<String> {
    let mut writer = csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new());
    writer.write_record(cells.map(|cell| inert(&cell)))?;
    Ok(String::from_utf8(writer.into_inner()?)?)
}
