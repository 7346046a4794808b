//! The tags that hold a game's options.

use bluffkit_core::parts::Options;
use bluffkit_core::text::Fault;
use bluffkit_core::{PartError, Spec};
use bluffkit_pgn::{Page, Sheet, bare};

use super::fen;
use crate::Kriegspiel;
use crate::chess::{Board, Role, Square};
use crate::umpire::Umpire;

/// The tags that hold the options, and the options' names.
const OPTIONS: [(&str, &str); 6] = [
    ("Rules", "rules"),
    ("Hidden", "hidden"),
    ("Repetitions", "repetitions"),
    ("QuietMoves", "quiet_moves"),
    ("MaxMoves", "max_moves"),
    ("FEN", "position"),
];
const RULES: [(&str, Umpire); 5] = [
    ("Wild 16", Umpire::Wild16),
    ("Berkeley", Umpire::Berkeley),
    ("Berkeley Any", Umpire::BerkeleyAny),
    ("Cincinnati", Umpire::Cincinnati),
    ("RAND", Umpire::Rand),
];
/// The value of an option that is off, or of `Hidden` when nothing is.
const NONE: &str = "none";
/// A lone king that chance hid. The FEN has it too, since chess programs need both kings.
pub(super) const HIDDEN_KING: &str = "HiddenKing";
/// Every tag that [`write`] may add.
pub(super) const ALL: [&str; 9] = [
    "Rules",
    "Filtered",
    "Hidden",
    "Repetitions",
    "QuietMoves",
    "MaxMoves",
    "SetUp",
    "FEN",
    HIDDEN_KING,
];

/// A game's options as RON text, in the order of [`OPTIONS`].
pub(super) fn options(game: &Kriegspiel) -> Vec<(String, String)> {
    let rules = Umpire::NAMED.iter().find(|&&(_, umpire)| umpire == game.umpire);
    let limit = |limit: Option<u32>| limit.map_or("None".into(), |limit| limit.to_string());
    let position = Some(fen::write(game.start)).filter(|fen| fen != Board::START);
    let values = [
        rules.map_or("", |&(name, _)| name).into(),
        format!("{:?}", hidden(game)),
        limit(game.repetitions),
        limit(game.quiet_moves),
        game.max_moves.to_string(),
        position.map_or("None".into(), |fen| format!("{fen:?}")),
    ];
    OPTIONS.iter().map(|&(_, name)| name.into()).zip(values).collect()
}

fn hidden(game: &Kriegspiel) -> String {
    "KQRBNP".chars().filter(|&c| Role::lettered(c).is_some_and(|r| game.hidden.has(r))).collect()
}

/// The game that a sheet is of. Where its tags are silent, the options are those of `usual`.
pub(super) fn game(usual: &Kriegspiel, sheet: &Sheet) -> Result<Kriegspiel, Fault> {
    if sheet.tag("Filtered").is_some_and(|value| !["no", "false", "0"].contains(&&*bare(value))) {
        return Err(sheet.wrong("Filtered", super::read::FILTERED));
    }
    let mut usual = *usual;
    let variant = sheet.tag("Variant").map(bare).unwrap_or_default();
    let named = umpire(variant.trim_start_matches("kriegspiel"));
    let is_chess = ["", "standard", "chess", "normal", "fromposition"].contains(&&*variant);
    if !is_chess && named.is_none() && !variant.starts_with("kriegspiel") {
        return Err(sheet.wrong("Variant", "that is neither chess nor Kriegspiel"));
    }
    usual.umpire = match sheet.tag("Rules").map(|rules| umpire(&bare(rules))) {
        Some(None) => {
            let names = RULES.map(|(name, _)| name).join(", ");
            return Err(sheet.wrong("Rules", &format!("the rules that can be read are {names}")));
        }
        stated => stated.flatten().or(named).unwrap_or(usual.umpire),
    };

    let spec = Spec::named("kriegspiel");
    let spec = options(&usual).iter().fold(spec, |spec, (name, value)| spec.with(name, value));
    let mut spec = spec.with("position", "None");
    for (tag, option) in &OPTIONS[1..] {
        let Some(value) = sheet.tag(tag) else { continue };
        let text = match (*tag, value.eq_ignore_ascii_case(NONE)) {
            ("Hidden", true) => "\"\"".into(),
            ("FEN", _) => {
                format!("{:?}", position(sheet, value).map_err(|c| sheet.wrong(tag, &c))?)
            }
            ("Hidden", _) => format!("{value:?}"),
            (_, true) => "None".into(),
            _ => value.parse::<u32>().map_err(|_| sheet.wrong(tag, "give a number"))?.to_string(),
        };
        spec = spec.with(option, text);
    }
    Kriegspiel::read(&Options::resolved(spec, Vec::new())).map_err(|error| match error {
        PartError::BadValue { option, cause, .. } => sheet.wrong(
            OPTIONS.iter().find(|(_, known)| *known == option).map_or("", |names| names.0),
            &cause,
        ),
        other => Fault::on_line(sheet.line, other.to_string()),
    })
}

/// A FEN without the king that chance hid.
fn position(sheet: &Sheet, text: &str) -> Result<String, String> {
    let (mut board, quiet, number) = Board::read(text)?;
    if let Some(name) = sheet.tag(HIDDEN_KING) {
        let king = Square::named(name).filter(|king| king.bit() == board.side(!board.turn));
        board.clear(king.ok_or(format!("it has no lone king where `{HIDDEN_KING}` says"))?.bit());
    }
    Ok(fen::write((board, quiet, number)))
}

fn umpire(name: &str) -> Option<Umpire> {
    let named = RULES.iter().find(|(known, _)| bare(known) == name).map(|&(_, umpire)| umpire);
    named.or(["icc", "iccwild16", "w16"].contains(&name).then_some(Umpire::Wild16))
}

/// Adds the tags of a game that began from `start`. There is no `Variant`, since chess programs
/// refuse a game whose variant they do not know.
pub(super) fn write(game: &Kriegspiel, start: Board, page: &mut Page) {
    page.tag(
        "Rules",
        RULES.iter().find(|&&(_, umpire)| umpire == game.umpire).map_or("?", |entry| entry.0),
    );
    page.tag("Filtered", "no");
    for ((tag, _), (_, value)) in OPTIONS.iter().zip(options(game)).take(5).skip(1) {
        let value = Some(value.trim_matches('"')).filter(|value| !["", "None"].contains(value));
        page.tag(tag, value.unwrap_or(NONE));
    }
    let position = fen::write((start, game.start.1, game.start.2));
    if position != Board::START {
        page.tag("SetUp", "1");
        page.tag("FEN", &position);
    }
    if start != game.start.0 {
        page.tag(HIDDEN_KING, &start.king(!start.turn).to_string());
    }
}
