//! The Poker Hand History format, which is TOML: one hand, or a table for each of several.

use bluffkit_core::text::{Fault, excerpt};
use jiff::civil::{Date, Time};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::amount::Amount;
use super::log::{Claim, Deed, Entry, Log, Player, cards, in_utc};

/// The fields that are kept as tags, and written again.
pub(super) const TAGS: [&str; 9] =
    ["hand", "table", "event", "venue", "level", "currency", "author", "url", "_match"];
/// A stack that is not known is taken to be this many big blinds, beyond the highest bet.
const UNKNOWN_STACK: u64 = 100;

type Value<'a> = Spanned<DeValue<'a>>;

pub(super) fn is_phh(text: &str) -> bool {
    text.lines().any(|line| matches!(key_of(line), Some("variant" | "starting_stacks")))
}

fn key_of(line: &str) -> Option<&str> {
    Some(line.split_once('=')?.0.trim().trim_matches(['"', '\'']))
}

fn is_heading(line: &str) -> bool {
    let line = line.split('#').next().unwrap_or_default().trim();
    line.starts_with('[') && line.ends_with(']') && !line.contains(',')
}

/// Each hand is parsed by itself, so that a broken one does not take the others with it. Files of one
/// hand each may have been joined, and then a field that comes again begins the next.
pub(super) fn read(text: &str) -> Vec<Result<Log, Fault>> {
    let (mut hands, mut keys) = (vec![(1, String::new())], Vec::new());
    for (number, line) in (1..).zip(text.lines()) {
        if is_heading(line) || key_of(line).is_some_and(|key| keys.first() == Some(&key)) {
            hands.push((number, String::new()));
            keys.clear();
        }
        keys.extend(key_of(line).filter(|_| !line.trim_start().starts_with('#')));
        if let Some((_, hand)) = hands.last_mut() {
            hand.extend([if is_heading(line) { "" } else { line }, "\n"]);
        }
    }
    hands.retain(|(_, hand)| {
        hand.lines().any(|line| !line.starts_with('#') && key_of(line).is_some())
    });
    hands.iter().map(|(first_line, text)| Hand::parse(text, *first_line)?.log()).collect()
}

struct Hand<'a> {
    text: &'a str,
    first_line: usize,
    fields: DeTable<'a>,
}

impl<'a> Hand<'a> {
    fn parse(text: &'a str, first_line: usize) -> Result<Hand<'a>, Fault> {
        let mut hand = Hand { text, first_line, fields: DeTable::new() };
        hand.fields = DeTable::parse(text).map(Spanned::into_inner).map_err(|error| {
            let line = hand.line_at(error.span().map_or(0, |span| span.start));
            Fault::on_line(line, format!("this is not TOML: {}", error.message()))
        })?;
        Ok(hand)
    }

    fn log(&self) -> Result<Log, Fault> {
        let mut log = Log { line: self.first_line, ..Log::default() };
        let variant = self.required("variant")?;
        log.is_limit = match variant.get_ref().as_str() {
            Some("NT") => false,
            Some("FT") => true,
            _ => return Err(self.fault(variant, "only the variants `NT` and `FT` are hold'em")),
        };
        log.big_blind =
            self.amount(self.required(if log.is_limit { "small_bet" } else { "min_bet" })?)?;
        if log.is_limit && self.amount(self.required("big_bet")?)?.0 != 2 * log.big_blind.0 {
            return Err(
                self.fault(self.required("big_bet")?, "the big bet must be twice the small")
            );
        }
        let stacks = self.list(self.required("starting_stacks")?)?;
        log.players = vec![Player::default(); stacks.len()];
        log.prefers_cents =
            stacks.iter().any(|stack| stack.get_ref().is_float() && !is_unknown(stack));
        self.forced_bets(&mut log)?;
        for action in self.list(self.required("actions")?)? {
            let text = action
                .get_ref()
                .as_str()
                .ok_or_else(|| self.fault(action, "an action is a text"))?;
            act(&mut log, text, self.line_of(action))
                .map_err(|cause| self.fault(action, &cause))?;
        }
        // Between two equal blinds, only the first move shows who opened.
        if let ([first, second], Some(opener)) = (&log.players[..], first_to_act(&log))
            && first.post == second.post
        {
            log.last_post = 1 - opener;
        }
        self.stacks(stacks, &mut log)?;
        self.circumstances(&mut log)?;
        Ok(log)
    }

    fn forced_bets(&self, log: &mut Log) -> Result<(), Fault> {
        let count = log.players.len();
        let antes = self.by_player(self.required("antes")?, count)?;
        let blinds = self.by_player(self.required("blinds_or_straddles")?, count)?;
        let mut highest = Amount(0);
        for (at, player) in log.players.iter_mut().enumerate() {
            // Two players' forced bets are listed with the button's first.
            let listed = if count == 2 { 1 - at } else { at };
            player.ante = self.amount(&antes[listed])?;
            // A newcomer's post is negative, and does not change who opens.
            let post = self.number(&blinds[listed])?;
            player.post = Amount::read(post.trim_start_matches('-'))
                .map_err(|cause| self.fault(&blinds[listed], &cause))?;
            if !post.starts_with('-') && player.post >= highest {
                (highest, log.last_post) = (player.post, at);
            }
            if listed == 0 {
                log.small_blind = player.post;
            }
        }
        let is_on =
            |key| self.fields.get(key).and_then(|value| value.get_ref().as_bool()) == Some(true);
        (log.antes_are_dead, log.full_calls) =
            (!is_on("ante_trimming_status"), is_on("_full_calls"));
        Ok(())
    }

    fn stacks(&self, stacks: &[Value], log: &mut Log) -> Result<(), Fault> {
        let raises = log.entries.iter().filter_map(|(_, entry)| match entry {
            Entry::Act(_, Deed::RaiseTo(to)) => Some(to.0),
            _ => None,
        });
        let ample = Amount(4 * raises.max().unwrap_or(0) + UNKNOWN_STACK * log.big_blind.0);
        for (player, stack) in log.players.iter_mut().zip(stacks) {
            player.stack = if is_unknown(stack) { ample } else { self.amount(stack)? };
        }
        if stacks.iter().any(is_unknown) {
            log.remarks.push(format!("a stack that is not known is taken to be {ample}"));
        } else if let Some(finishing) = self.fields.get("finishing_stacks") {
            let read = |stack| {
                let read = Amount::read_roughly(self.number(stack)?);
                read.map(|(amount, _)| amount).map_err(|cause| self.fault(stack, &cause))
            };
            let amounts = self.by_player(finishing, stacks.len())?.iter().map(read);
            let (line, amounts) = (self.line_of(finishing), amounts.collect::<Result<_, _>>()?);
            log.claim = Some(Claim { line, amounts, is_of_stacks: true, rake: None });
        }
        Ok(())
    }

    /// Who played, where and when.
    fn circumstances(&self, log: &mut Log) -> Result<(), Fault> {
        if let Some(names) = self.fields.get("players") {
            for (name, player) in
                self.by_player(names, log.players.len())?.iter().zip(&mut log.players)
            {
                player.name = plain(name).unwrap_or_default();
            }
        }
        let field = |key: &str| self.fields.get(key).and_then(plain);
        log.tags = TAGS.iter().filter_map(|&key| Some((key.into(), field(key)?))).collect();
        log.id = field("_id").and_then(|id| id.try_into().ok());
        log.date = self.date();
        log.occasion = field("hand").map(|_| format!("{:?} {:?}", log.tags, log.date));
        Ok(())
    }

    fn date(&self) -> Option<String> {
        let field = |key: &str| self.fields.get(key).and_then(plain);
        let [month, day] = ["month", "day"].map(|key| field(key)?.parse().ok());
        let date = Date::new(field("year")?.parse().ok()?, month?, day?).ok()?;
        let zone = field("time_zone").or_else(|| field("time_zone_abbreviation"));
        let time = field("time").and_then(|time| time.parse::<Time>().ok()).zip(zone);
        Some(time.map_or(date.to_string(), |(time, zone)| in_utc(date.to_datetime(time), &zone)))
    }

    fn required(&self, key: &str) -> Result<&Value<'a>, Fault> {
        let missing = || Fault::on_line(self.first_line, format!("this hand has no `{key}`"));
        self.fields.get(key).ok_or_else(missing)
    }

    fn list<'v>(&self, value: &'v Value<'a>) -> Result<&'v [Value<'a>], Fault> {
        let list = value.get_ref().as_array().map(|list| &list[..]);
        list.ok_or_else(|| self.fault(value, "this should be a list"))
    }

    fn by_player<'v>(&self, value: &'v Value<'a>, count: usize) -> Result<&'v [Value<'a>], Fault> {
        let cause = format!("this should have an entry for each of the {count} starting stacks");
        Some(self.list(value)?)
            .filter(|list| list.len() == count)
            .ok_or_else(|| self.fault(value, &cause))
    }

    fn number<'v>(&self, value: &'v Value) -> Result<&'v str, Fault> {
        match value.get_ref() {
            DeValue::Integer(number) if number.radix() == 10 => Ok(number.as_str()),
            DeValue::Float(number) => Ok(number.as_str()),
            _ => Err(self.fault(value, "this should be a number")),
        }
    }

    fn amount(&self, value: &Value) -> Result<Amount, Fault> {
        Amount::read(self.number(value)?).map_err(|cause| self.fault(value, &cause))
    }

    fn fault(&self, value: &Value, cause: &str) -> Fault {
        Fault::on_line(self.line_of(value), cause)
    }

    fn line_of(&self, value: &Value) -> usize {
        self.line_at(value.span().start)
    }

    fn line_at(&self, offset: usize) -> usize {
        self.first_line + self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
    }
}

fn is_unknown(stack: &Value) -> bool {
    stack.get_ref().as_float().is_some_and(|number| number.as_str().ends_with("inf"))
}

fn plain(value: &Value) -> Option<String> {
    match value.get_ref() {
        DeValue::String(text) => Some(text.to_string()),
        DeValue::Integer(number) => Some(number.to_string()),
        DeValue::Datetime(time) => Some(time.to_string()),
        _ => None,
    }
}

fn first_to_act(log: &Log) -> Option<usize> {
    match log.entries.first()? {
        (_, Entry::Act(player, _)) => Some(*player),
        (_, Entry::Board(_)) => None,
    }
}

/// Takes in one action, such as `p2 cbr 300 # a comment`.
fn act(log: &mut Log, text: &str, line: usize) -> Result<(), String> {
    let words = Vec::from_iter(text.split('#').next().unwrap_or_default().split_whitespace());
    let count = log.players.len();
    let player = |word: &str| {
        let number = word.strip_prefix('p').and_then(|number| number.parse::<usize>().ok());
        let at = number.filter(|number| (1..=count).contains(number)).map(|number| number - 1);
        at.ok_or_else(|| format!("`{}` is none of the players p1 to p{count}", excerpt(word)))
    };
    let entry = match words[..] {
        [] | [_, "sm", "-"] => return Ok(()),
        ["d", "dh", who, hole] | [who, "sm", hole] => {
            return log.players[player(who)?].holds(&cards(hole)?, line);
        }
        [who, "sm"] => {
            log.players[player(who)?].mucks = true;
            return Ok(());
        }
        ["d", "db", board] => Entry::Board(cards(board)?),
        [who, "f"] => Entry::Act(player(who)?, Deed::Fold),
        [who, "cc"] => Entry::Act(player(who)?, Deed::CheckOrCall),
        [who, "cbr", to] => Entry::Act(player(who)?, Deed::RaiseTo(Amount::read(to)?)),
        _ => return Err(format!("`{}` is no action of hold'em", excerpt(text))),
    };
    log.entries.push((line, entry));
    Ok(())
}
