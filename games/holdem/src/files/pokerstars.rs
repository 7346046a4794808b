//! PokerStars' hand histories, in English.

use bluffkit_core::text::{Fault, excerpt};
use jiff::civil::DateTime;

use super::amount::Amount;
use super::log::{Claim, Deed, Entry, Log, Player, cards, in_utc};

/// What follows a player's name and a colon, and changes nothing.
const ASIDES: [&str; 5] =
    ["doesn't show", "sits out", "is sitting out", "is disconnected", "is connected"];

pub(super) fn read(text: &str) -> Vec<Result<Log, Fault>> {
    let tidy = |line: &str| Vec::from_iter(line.split_whitespace()).join(" ");
    let lines = (1..).zip(text.lines().map(tidy)).filter(|(_, line)| !line.is_empty());
    let lines = Vec::from_iter(lines);
    // A hand whose first line is damaged still has the line for its table.
    let starts = Vec::from_iter((0..lines.len()).filter(|&at| {
        let is_table = |at: usize| lines.get(at).is_some_and(|line| is_table(&line.1));
        let follows_heading = at > 0 && is_heading(&lines[at - 1].1);
        is_heading(&lines[at].1) || is_table(at) && !follows_heading
    }));
    let ends = starts.iter().skip(1).copied().chain([lines.len()]);
    starts.iter().zip(ends).map(|(&start, end)| hand(&lines[start..end])).collect()
}

fn is_heading(line: &str) -> bool {
    line.starts_with("PokerStars ") && (line.contains(" Hand #") || line.contains(" Game #"))
}

fn is_table(line: &str) -> bool {
    line.starts_with("Table ") && line.ends_with(" is the button")
}

fn hand(lines: &[(usize, String)]) -> Result<Log, Fault> {
    let mut reader = Reader::default();
    reader.log.line = lines[0].0;
    reader.heading(&lines[0].1).map_err(|cause| Fault::on_line(lines[0].0, cause))?;
    for (number, line) in &lines[1..] {
        reader.line = *number;
        reader.take(line).map_err(|cause| Fault::on_line(*number, cause))?;
    }
    reader.finish()
}

#[derive(Default)]
struct Reader {
    log: Log,
    line: usize,
    /// As they are listed. The log's entries name them by their places here until the end.
    seats: Vec<Sitter>,
    button: Option<u32>,
    has_small_blind: bool,
    last_post: Option<usize>,
    is_dealt: bool,
    is_summary: bool,
    board: usize,
    collected_on: Option<usize>,
    rake: Amount,
    /// Whether someone sold a share of the pot to the house, so that no line says who won it.
    is_cashed_out: bool,
}

#[derive(Default)]
struct Sitter {
    number: u32,
    player: Player,
    /// In a tournament a player who sits out is dealt in all the same, and is then seen to act.
    is_away: bool,
    collected: Amount,
}

impl Reader {
    fn heading(&mut self, line: &str) -> Result<(), String> {
        if !is_heading(line) {
            return Err("the line `PokerStars Hand #...` should come before this one".into());
        }
        let line = line.replace('’', "'");
        let game = line.split_once("Hold'em ").filter(|(before, _)| !before.ends_with("6+ "));
        let (_, game) = game.ok_or("this is not a hand of Texas hold'em")?;
        self.log.is_limit = game.starts_with("Limit");
        if !self.log.is_limit && !game.starts_with("No Limit") {
            return Err("only limit and no-limit hold'em can be read".into());
        }
        let stakes =
            game.split('(').skip(1).find_map(|rest| rest.split_once(')')?.0.split_once('/'));
        let (low, high) = stakes.ok_or("the stakes, such as `(50/100)`, are missing")?;
        let (low, high) = (Amount::read(low)?, Amount::read(first_word(high.trim()))?);
        // A limit game is named by its two bets.
        (self.log.small_blind, self.log.big_blind) =
            if self.log.is_limit { (Amount(0), low) } else { (low, high) };
        self.log.full_calls = true;
        let number = between(&line, "#", ":").unwrap_or_default();
        self.log.occasion = Some(format!("PokerStars {number}"));
        self.log.tags.push(("hand".into(), number.into()));
        self.log.date = date(game);
        Ok(())
    }

    fn take(&mut self, line: &str) -> Result<(), String> {
        if let Some(marker) = line.strip_prefix("*** ") {
            return self.section(marker);
        } else if self.is_summary {
            return self.summary(line);
        } else if is_table(line) {
            self.button = line.rsplit_once('#').and_then(|(_, rest)| first_word(rest).parse().ok());
            let name = line.split_once('\'').and_then(|(_, rest)| rest.rsplit_once('\''));
            self.log.tags.extend(name.map(|(name, _)| ("table".into(), name.into())));
        } else if let Some((seat, rest)) = self.named(line, ": ") {
            self.seats[seat].is_away &= ASIDES.iter().any(|aside| rest.starts_with(aside));
            return self.deed(seat, rest);
        } else if let Some(rest) = line.strip_prefix("Seat ").filter(|_| !self.is_dealt) {
            return self.seat(rest);
        } else if let Some(rest) = line.strip_prefix("Dealt to ").filter(|rest| rest.contains(" ["))
        {
            let (seat, rest) = self.named(rest, " [").ok_or("this player has no seat")?;
            return self.seats[seat].player.holds(&cards(rest.trim_end_matches(']'))?, self.line);
        } else if let Some((seat, rest)) = self.named(line, " collected ") {
            self.seats[seat].collected += Amount::read_roughly(first_word(rest))?.0;
            self.collected_on.get_or_insert(self.line);
        } else if self.named(line, " cashed out ").is_some() {
            self.is_cashed_out = true;
        }
        // All else is chat, or comings and goings. A damaged move is missed when the hand is replayed.
        Ok(())
    }

    /// The player whose name begins a text, and what follows the name and a separator.
    fn named<'a>(&self, text: &'a str, separator: &str) -> Option<(usize, &'a str)> {
        let rest =
            |sitter: &Sitter| text.strip_prefix(&sitter.player.name)?.strip_prefix(separator);
        let found = self.seats.iter().enumerate().filter_map(|(at, seat)| Some((at, rest(seat)?)));
        found.min_by_key(|(_, rest)| rest.len())
    }

    fn seat(&mut self, text: &str) -> Result<(), String> {
        let parts = text.split_once(": ").and_then(|(number, rest)| {
            let (before, after) = rest.rsplit_once(" in chips")?;
            Some((number.parse().ok()?, before.rsplit_once(" (")?, after))
        });
        let (number, (name, stack), after) =
            parts.ok_or("a seat is written as in `Seat 1: Ann (1500 in chips)`")?;
        if self.seats.iter().any(|seat| seat.number == number || seat.player.name == name) {
            return Err("this seat or player is listed twice".into());
        }
        let player = Player { name: name.into(), stack: Amount::read(stack)?, ..Player::default() };
        let is_away = after.contains("sitting out") || after.contains("out of hand");
        self.seats.push(Sitter { number, player, is_away, collected: Amount(0) });
        Ok(())
    }

    fn section(&mut self, marker: &str) -> Result<(), String> {
        let (name, rest) = marker.split_once(" ***").unwrap_or((marker, ""));
        match name {
            "HOLE CARDS" => self.is_dealt = true,
            "FLOP" | "TURN" | "RIVER" => {
                let board = cards(&rest.replace(['[', ']'], ""))?;
                let added = board.get(self.board..).filter(|added| !added.is_empty());
                let added = added.ok_or("this line should give the whole board so far")?;
                self.log.entries.push((self.line, Entry::Board(added.into())));
                self.board = board.len();
            }
            "SUMMARY" => self.is_summary = true,
            _ if name.starts_with("FIRST ") => {
                return Err("a hand that was run twice cannot be read".into());
            }
            _ => {}
        }
        Ok(())
    }

    fn deed(&mut self, seat: usize, text: &str) -> Result<(), String> {
        let is_all_in = text.ends_with(" and is all-in");
        let text = text.trim_end_matches(" and is all-in");
        let amount = || Amount::read(text.rsplit(' ').next().unwrap_or_default());
        let player = &mut self.seats[seat].player;
        if let Some(shown) = between(text, "[", "]") {
            player.holds(&cards(shown)?, self.line)?;
        }
        let deed = match first_word(text) {
            "folds" => Deed::Fold,
            "checks" => Deed::Check,
            "calls" => Deed::Call(amount()?),
            "bets" => Deed::RaiseTo(amount()?),
            "raises" if text.contains(" to ") => Deed::RaiseTo(amount()?),
            "posts" => return self.post(seat, text, amount()?, is_all_in),
            "shows" => return Ok(()),
            "mucks" => {
                player.mucks = true;
                return Ok(());
            }
            _ if ASIDES.iter().any(|aside| text.replace('’', "'").starts_with(aside)) => {
                return Ok(());
            }
            _ => return Err(format!("`{}` is no move", excerpt(text))),
        };
        self.log.entries.push((self.line, Entry::Act(seat, deed)));
        Ok(())
    }

    fn post(
        &mut self,
        seat: usize,
        text: &str,
        amount: Amount,
        is_all_in: bool,
    ) -> Result<(), String> {
        let player = &mut self.seats[seat].player;
        match text.rsplit_once(' ').and_then(|(kind, _)| kind.strip_prefix("posts ")) {
            Some("the ante" | "ante") => player.ante += amount,
            Some("small blind") if self.has_small_blind || self.last_post.is_some() => {
                player.dead += amount;
            }
            Some("small blind") => {
                (player.post, self.has_small_blind) = (amount, true);
                if !is_all_in {
                    self.log.small_blind = amount;
                }
            }
            Some("big blind") => {
                player.post = amount;
                self.last_post.get_or_insert(seat);
            }
            Some("straddle") => (player.post, self.last_post) = (amount, Some(seat)),
            Some("small & big blinds") => {
                player.post = amount.min(self.log.big_blind);
                player.dead += Amount(amount.0 - player.post.0);
            }
            _ => return Err(format!("`{}` is no blind or ante", excerpt(text))),
        }
        Ok(())
    }

    /// The summary has the rake, and the cards of some who did not show them.
    fn summary(&mut self, line: &str) -> Result<(), String> {
        if let Some((_, rake)) = line.split_once("| Rake ").filter(|_| line.starts_with("Total")) {
            self.rake = Amount::read(first_word(rake))?;
        }
        let number = between(line, "Seat ", ":").and_then(|number| number.parse().ok());
        let sitter = self.seats.iter_mut().find(|sitter| Some(sitter.number) == number);
        let shown = between(line, " showed [", "]").or_else(|| between(line, " mucked [", "]"));
        match sitter.zip(shown) {
            Some((sitter, shown)) => sitter.player.holds(&cards(shown)?, self.line),
            None => Ok(()),
        }
    }

    /// Puts the players in order, with the button last.
    fn finish(self) -> Result<Log, Fault> {
        let Reader { mut log, seats, .. } = self;
        let lacks = |what| Fault::on_line(log.line, format!("this hand has no line for {what}"));
        let button = self.button.ok_or_else(|| lacks("its table and button"))?;
        let last_post = self.last_post.ok_or_else(|| lacks("its big blind"))?;
        let cut_short =
            || Fault::on_line(self.line, "the hand stops before anyone collects the pot");
        let mut order = Vec::from_iter((0..seats.len()).filter(|&at| !seats[at].is_away));
        order.sort_by_key(|&at| (seats[at].number <= button, seats[at].number));
        if !self.is_cashed_out {
            let amounts = order.iter().map(|&at| seats[at].collected).collect();
            let line = self.collected_on.ok_or_else(cut_short)?;
            log.claim = Some(Claim { line, amounts, is_of_stacks: false, rake: Some(self.rake) });
        }
        let place = |seat: usize| order.iter().position(|&at| at == seat).unwrap_or(0);
        for (_, entry) in &mut log.entries {
            if let Entry::Act(seat, _) = entry {
                *seat = place(*seat);
            }
        }
        log.last_post = place(last_post);
        log.players = order.iter().map(|&at| seats[at].player.clone()).collect();
        Ok(log)
    }
}

/// The last time in a heading, which is New York's if there are two.
fn date(heading: &str) -> Option<String> {
    let words =
        Vec::from_iter(heading.split([' ', '[', ']', '(', ')']).filter(|w| !["", "-"].contains(w)));
    (0..words.len()).rev().find_map(|at| {
        let text = format!("{} {}", words[at].replace('-', "/"), words.get(at + 1)?);
        let time = DateTime::strptime("%Y/%m/%d %H:%M:%S", text).ok()?;
        Some(in_utc(time, words.get(at + 2).unwrap_or(&"")))
    })
}

fn first_word(text: &str) -> &str {
    text.split(' ').next().unwrap_or_default()
}

fn between<'a>(text: &'a str, opening: &str, closing: &str) -> Option<&'a str> {
    Some(text.split_once(opening)?.1.split_once(closing)?.0)
}
