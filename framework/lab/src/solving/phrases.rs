//! The words and numbers that the reports of `solve` and `exploit` share.

use bluffkit_core::Ruleset;
use bluffkit_core::text::harmless;
use bluffkit_solve::{Tree, Units};

/// A mix leaves out what is played less often than this.
const WORTH_A_MENTION: f64 = 0.0005;

pub(crate) fn title(game: &Ruleset) -> String {
    harmless(&game.info().title, 120)
}

pub(crate) fn size(tree: &Tree) -> String {
    let (histories, info_sets) = (grouped(tree.histories()), grouped(tree.info_sets() as u64));
    format!("{} has {histories} histories and {info_sets} information sets.", title(tree.game()))
}

/// A count with commas between its thousands.
pub(crate) fn grouped(count: u64) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

/// A value, to about a hundred-thousandth of the range of the stakes, and to three places at least.
pub(crate) fn number(value: f64, units: &Units) -> String {
    let decimals = (5.0 - libm::log10(units.range).floor()).clamp(3.0, 12.0) as usize;
    let text = format!("{value:.decimals$}");
    if text.contains(|digit| ('1'..='9').contains(&digit)) { text } else { "0".into() }
}

/// A gain with its unit. A tiny one keeps two digits.
pub(crate) fn amount(value: f64, units: &Units) -> String {
    let is_tiny = value > 1e-14 * units.range && value < (1e-5 * units.range).min(1e-3);
    let number = if is_tiny { format!("{value:.1e}") } else { number(value, units) };
    format!("{number} {}", units.name.as_deref().unwrap_or("of a win"))
}

pub(crate) fn counted_in(units: &Units) -> String {
    units
        .name
        .as_ref()
        .map_or("from 0 for a loss to 1 for a win".into(), |name| format!("in {name}"))
}

pub(crate) fn exploitability(amount: &str, figure: f64, tree: &Tree) -> String {
    match tree.game().seats() {
        1 => format!("Exploitability: {amount} a game. Perfect play would score that much more."),
        _ if tree.is_two_seat_zero_sum() => format!(
            "Exploitability: {amount} a game. An opponent who knew this strategy and took each seat in turn could gain that much from it; 0 is perfect."
        ),
        seats => format!(
            "Exploitability: {amount} a game. The average seat could gain that much by changing its own play. NashConv, the sum over the seats, is {}.",
            self::amount(figure * seats as f64, tree.units())
        ),
    }
}

pub(crate) fn caveat(tree: &Tree) -> Option<&'static str> {
    (tree.game().seats() > 1 && !tree.is_two_seat_zero_sum()).then_some(
        "This is not a zero-sum game for two, so a NashConv of 0 promises only that no seat gains by \
         changing its play alone. A seat can get less than its value if others play differently, \
         partners may gain by changing together, other equilibria may pay more, and CFR need not reach one.",
    )
}

/// Actions with their probabilities, likeliest first.
pub(crate) fn mix<'a>(choices: impl Iterator<Item = (&'a str, f64)>) -> String {
    let mut choices = Vec::from_iter(choices.filter(|&(_, odds)| odds >= WORTH_A_MENTION));
    choices.sort_by(|a, b| b.1.total_cmp(&a.1));
    match choices[..] {
        [] => "anything".into(),
        [(only, _)] => harmless(only, usize::MAX),
        _ => {
            let shares = choices.iter().map(|(name, odds)| format!("{name} {:.1}%", 100.0 * odds));
            harmless(&Vec::from_iter(shares).join(", "), usize::MAX)
        }
    }
}

pub(crate) fn share_of_games(share: f64) -> String {
    if share < 5e-5 { "<0.01%".into() } else { format!("{:.2}%", 100.0 * share) }
}
