//! Match files. Each format is read into a [`log::Log`], which [`replay`] checks against the rules.

mod log;
mod mat;
mod page;
mod replay;
mod sgf;

use bluffkit_core::game::{Capabilities, Export, Transcript};
use bluffkit_core::records::Ending;
use bluffkit_core::text::Fault;

use crate::terms::Terms;
use crate::{Backgammon, xgid};

pub(crate) fn install(can: &mut Capabilities<Backgammon>) {
    can.import = Some(|_, text| read(text));
    can.export = Some(Export { format: "mat", write: page::write });
}

/// A match is one transcript. So is each game of a session for money, and each XGID.
fn read(text: &str) -> Vec<Result<Transcript, Fault>> {
    let logs = if text.trim_start().starts_with('(') { sgf::read(text) } else { mat::read(text) };
    if logs.is_empty() {
        return positions(text);
    }
    logs.into_iter()
        .flat_map(|log| log.map_or_else(|fault| vec![Err(fault)], |log| replay::all(&log)))
        .collect()
}

fn positions(text: &str) -> Vec<Result<Transcript, Fault>> {
    let position = |(number, line): (usize, &str)| {
        let game = xgid::read(line, Terms::PLAIN).map_err(|why| Fault::on_line(number, why))?;
        let mut transcript = Transcript::default();
        (transcript.options, transcript.ending) = (game.options(), Ending::Adjourned);
        transcript.occasion = Some(xgid::write(&game));
        Ok(transcript)
    };
    let lines = (1..).zip(text.lines()).filter(|(_, line)| xgid::find(line).is_some());
    let found = Vec::from_iter(lines.map(position));
    if found.is_empty() {
        let cause = "it has no line such as `7 point match`, no SGF tree and no XGID; \
                     export the match as .mat or .sgf";
        return vec![Err(Fault::on_line(1, cause))];
    }
    found
}
