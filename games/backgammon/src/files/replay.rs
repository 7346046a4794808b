//! From what a file says to steps that the rules allow.
//!
//! Files seldom state all their rules. Those that show in the play, such as beavers or a gammon
//! that counted as 1, are found by replaying under each likely set in turn.

use bluffkit_core::game::Transcript;
use bluffkit_core::records::{Comment, Ending};
use bluffkit_core::text::{Fault, counted, excerpt};
use bluffkit_core::{Mover, Seat};

use super::log::{Act, Award, Entry, GameLog, ID, Log, XGID};
use crate::dice::Dice;
use crate::event::{Event, NAMES};
use crate::play::Play;
use crate::state::{Phase, other};
use crate::terms::{HIGHEST_CUBE, LONGEST_MATCH, Terms};
use crate::{Backgammon, State, notation, xgid};

/// The match, or each game of the session.
pub(super) fn all(log: &Log) -> Vec<Result<Transcript, Fault>> {
    let refusal = match log.tag("Variation") {
        Some(name) if !["backgammon", "standard"].contains(&&*name.to_ascii_lowercase()) => Some(
            format!("`{}` is a variant, and only standard backgammon can be read", excerpt(name)),
        ),
        _ if log.length > Some(LONGEST_MATCH) => {
            Some(format!("a match has at most {LONGEST_MATCH} points"))
        }
        _ => log.games.is_empty().then(|| "the match has no `Game 1`".into()),
    };
    if let Some(cause) = refusal {
        return vec![Err(Fault::on_line(log.line, cause))];
    }
    let games_each = if log.length.is_some() { log.games.len() } else { 1 };
    let under = |terms| {
        let records = (0..log.games.len()).step_by(games_each);
        Vec::from_iter(records.map(|first| transcribe(log, first..first + games_each, terms)))
    };
    let faults =
        |read: &[Result<Transcript, Fault>]| read.iter().filter(|one| one.is_err()).count();
    let mut readings = likely_terms(log).map(under);
    let mut best = readings.next().unwrap_or_default();
    while faults(&best) > 0
        && let Some(next) = readings.next()
    {
        best = if faults(&next) < faults(&best) { next } else { best };
    }
    best
}

/// The terms that the tags give, and then those with each set of rules that they may have left out.
/// Some sites write a game for money as a match, so a match too may have the rules of one.
fn likely_terms(log: &Log) -> impl Iterator<Item = Terms> {
    let (has_cube, is_match) = (log.tag("CubeLimit") != Some("1"), log.length.is_some());
    // Programs also state these in a match, where they do not apply them.
    let is_stated =
        |rule| has_cube && (!is_match || log.tag(ID).is_some()) && log.rule(rule) == Some(true);
    let stated = Terms {
        highest_cube: if has_cube { HIGHEST_CUBE } else { 1 },
        length: log.length,
        jacoby: is_stated("Jacoby"),
        beavers: is_stated("Beaver"),
        no_crawford: is_match && log.rule("Crawford") == Some(false),
        ..Terms::PLAIN
    };
    let sets = if !has_cube {
        1
    } else if is_match {
        16
    } else {
        4
    };
    (0..sets).map(move |set| Terms {
        jacoby: stated.jacoby || set & 1 != 0,
        beavers: stated.beavers || set & 2 != 0,
        dead_cube: set & 4 != 0,
        no_crawford: stated.no_crawford || set & 8 != 0,
        ..stated
    })
}

fn transcribe(log: &Log, games: std::ops::Range<usize>, terms: Terms) -> Result<Transcript, Fault> {
    let game = first_position(log, games.start, terms)?;
    let mut replay = Replay { log, game, state: game.start, transcript: log.heading(games.start) };
    let mut given_up = None;
    for index in games.clone() {
        let next = log.games.get(index + 1).and_then(|next| next.score);
        let (is_first, is_last) = (index == games.start, index + 1 == games.end);
        given_up = replay.game(&log.games[index], next, is_first, is_last).map_err(|fault| {
            Fault { cause: format!("game {}: {}", index + 1, fault.cause), ..fault }
        })?;
    }
    let Replay { game, state, mut transcript, .. } = replay;
    let by_rules = if state.phase == Phase::Over { Ending::Rules } else { Ending::Adjourned };
    transcript.ending = log.ending().or(given_up.map(Ending::Resigned)).unwrap_or(by_rules);
    transcript.options = game.options();
    Ok(transcript)
}

fn first_position(log: &Log, index: usize, terms: Terms) -> Result<Backgammon, Fault> {
    if let Some(id) = log.tag(XGID).filter(|_| index == 0) {
        return xgid::read(id, terms)
            .map_err(|why| Fault::on_line(log.line, format!("its XGID: {why}")));
    }
    let first = &log.games[index];
    let mut start = first.start.unwrap_or(State::START);
    if let Some((length, score)) = terms.length.zip(first.score) {
        if score.iter().any(|&points| points >= length) {
            return Err(Fault::on_line(
                first.line,
                "the first game begins after the match was won",
            ));
        }
        let is_leading = score[0] != score[1] && terms.is_at_match_point(score);
        (start.score, start.is_crawford) = (score, is_leading && !terms.no_crawford);
    }
    if start.phase == Phase::Rolling {
        start.begin_turn(terms);
    }
    Ok(Backgammon { terms, start })
}

struct Replay<'a> {
    log: &'a Log,
    game: Backgammon,
    state: State,
    transcript: Transcript,
}

impl Replay<'_> {
    /// Plays one game, and returns the seat that gave up the whole match in it, if one did.
    /// `next_score` is what the following game begins with.
    fn game(
        &mut self,
        game: &GameLog,
        next_score: Option<[u16; 2]>,
        is_first: bool,
        is_last: bool,
    ) -> Result<Option<Seat>, Fault> {
        let has_acts = game.entries.iter().any(|(_, entry)| matches!(entry, Entry::Act(..)));
        let before = self.state.score;
        if self.state.phase == Phase::Over {
            return if has_acts {
                Err(Fault::on_line(game.line, "the match is over already"))
            } else {
                Ok(None)
            };
        }
        if let Some([first, second]) = game.score.filter(|&score| !is_first && score != before) {
            let cause = format!(
                "its score is {first}-{second}, but the games so far make it {}-{}",
                before[0], before[1]
            );
            return Err(Fault::on_line(game.line, cause));
        }
        if !is_first && game.start.is_some() {
            return Err(Fault::on_line(
                game.line,
                "it begins from a position that was set up by hand",
            ));
        }
        let last_act = game.entries.iter().rposition(|(_, entry)| matches!(entry, Entry::Act(..)));
        for (at, (line, entry)) in game.entries.iter().enumerate() {
            match entry {
                Entry::Comment(text) => self.comment(text),
                // GNU Backgammon repeats a dropped double when it converts some files.
                Entry::Act(_, Act::Double) if self.state.score != before => {}
                Entry::Act(..) if self.state.score != before => {
                    return Err(Fault::on_line(*line, "the game is over already"));
                }
                Entry::Act(seat, act) => self
                    .act(*seat, act, Some(at) == last_act)
                    .map_err(|why| Fault::on_line(*line, format!("{}: {why}", self.name(*seat))))?,
            }
        }
        let gained = game.score.zip(next_score).and_then(|(old, new)| {
            let seat =
                (0..2).find(|&seat| new[seat] > old[seat] && new[1 - seat] == old[1 - seat])?;
            Some(Award {
                line: game.line,
                winner: Some(Seat(seat as u8)),
                points: new[seat] - old[seat],
                is_final: false,
            })
        });
        match gained.or(game.result) {
            Some(award) if self.state.score != before => self.check(award, before).map(|()| None),
            Some(_) if is_last && self.log.ending().is_some() => Ok(None),
            Some(award) => {
                self.concede(award, is_last).map_err(|why| Fault::on_line(award.line, why))
            }
            None if is_last || self.state.score != before => Ok(None),
            None => Err(Fault::on_line(
                game.line,
                "it stops without a result, and another game follows",
            )),
        }
    }

    fn name(&self, seat: Seat) -> String {
        let name = &self.log.names[seat.index()];
        excerpt(if name.is_empty() { NAMES[seat.index()] } else { name })
    }

    fn comment(&mut self, text: &str) {
        let words = text
            .split(|c: char| c.is_whitespace() || c.is_control())
            .filter(|word| !word.is_empty());
        let (after, text) = (self.transcript.history.len(), Vec::from_iter(words).join(" "));
        self.transcript
            .annotations
            .comments
            .extend((!text.is_empty()).then_some(Comment { after, text }));
    }

    fn push(&mut self, event: Event) {
        let by = self.state.turn().mover().unwrap_or(Mover::Chance);
        self.transcript.history.push((by, event.into()));
        self.state.apply(self.game.terms, event);
    }

    fn act(&mut self, seat: Seat, act: &Act, is_last: bool) -> Result<(), String> {
        let terms = self.game.terms;
        if matches!(act, Act::Turn(..) | Act::Double) {
            self.catch_up(seat, act);
        }
        let is_due = self.state.turn().awaits(seat.into());
        let event = match (act, self.state.phase) {
            (Act::Turn(dice, play), _) => return self.turn(seat, *dice, play.as_deref(), is_last),
            (Act::Double, Phase::Deciding) if is_due => Event::Double,
            (Act::Double, Phase::Offered) if is_due && self.state.may_beaver(terms) => {
                Event::Beaver
            }
            (Act::Double, _) if 2 * self.state.stake() >= HIGHEST_CUBE => {
                return Err(format!("the cube goes no higher than {HIGHEST_CUBE}"));
            }
            (Act::Double, _) => return Err("this side may not double here".into()),
            (Act::Take, Phase::Offered) if is_due => Event::Take,
            (Act::Drop, Phase::Offered) if is_due => Event::Drop,
            (Act::Take | Act::Drop, _) => return Err("this side has not been doubled".into()),
        };
        self.push(event);
        Ok(())
    }

    /// Adds the steps that files leave out: the taking of a beaver, and a turn of a side that no
    /// roll could move.
    fn catch_up(&mut self, seat: Seat, act: &Act) {
        let State { phase, beavers, mover, board, .. } = self.state;
        if phase == Phase::Offered && beavers > 0 && matches!(act, Act::Turn(..)) {
            self.push(Event::Take);
        }
        let is_stuck = (1..=6).all(|die| board.sources(die) == 0);
        if matches!(phase, Phase::Deciding | Phase::Rolling) && seat != mover && is_stuck {
            self.decline_to_double();
            self.push(Event::Dice(Dice(2, 1)));
            self.push(Event::Play(Play::PASS));
            let remark =
                "it leaves out rolls of a side that could not move, so they are kept as 2-1";
            if self.transcript.remarks.is_empty() {
                self.transcript.remarks.push(remark.into());
            }
        }
    }

    fn decline_to_double(&mut self) {
        if self.state.phase == Phase::Deciding {
            self.push(Event::Roll);
        }
    }

    /// A game's last turn may be a roll alone, after which it was given up.
    fn turn(
        &mut self,
        seat: Seat,
        dice: Dice,
        text: Option<&str>,
        is_last: bool,
    ) -> Result<(), String> {
        match self.state.phase {
            Phase::Opening if dice.is_double() => {
                return Err(format!("a game cannot open with {dice}"));
            }
            Phase::Opening => {
                self.push(Event::Dice(if seat == Seat(0) { dice } else { Dice(dice.1, dice.0) }))
            }
            Phase::Offered => return Err("the double has not been answered".into()),
            _ if seat != self.state.mover => return Err(format!("{dice} is rolled out of turn")),
            Phase::Moving(rolled) if rolled != dice => {
                return Err(format!("the position has the roll {rolled}, not {dice}"));
            }
            Phase::Moving(_) => {}
            _ => {
                self.decline_to_double();
                self.push(Event::Dice(dice));
            }
        }
        let play = match text {
            Some(text) => notation::read(self.state.board, dice, text),
            None if is_last => return Ok(()),
            None => self.only_play(dice).ok_or("the play is not given".into()),
        };
        match play {
            Ok(play) => self.push(Event::Play(play)),
            Err(_) if is_last && text == Some("") => {}
            Err(why) => {
                return Err(format!("{dice} `{}`: {why}", excerpt(text.unwrap_or("?").trim())));
            }
        }
        Ok(())
    }

    fn only_play(&self, dice: Dice) -> Option<Play> {
        let mut plays = Vec::new();
        self.state.board.for_each_play(dice, &mut |play| plays.push(play));
        (plays.len() == 1).then(|| plays[0])
    }

    /// Compares a game that the rules ended with what the file says of it. Some files count no more
    /// points than the match needed.
    fn check(&self, award: Award, before: [u16; 2]) -> Result<(), Fault> {
        let Some(win) = self.state.last else { return Ok(()) };
        let counted_up = self.state.score[win.winner.index()] - before[win.winner.index()];
        let is_enough = self.game.terms.length.is_some()
            && self.state.phase == Phase::Over
            && award.points >= counted_up;
        if award.points == u16::from(win.points) || is_enough {
            return Ok(());
        }
        let (said, real) = (counted(award.points.into(), "point"), win.points);
        Err(Fault::on_line(
            award.line,
            format!("it is given as {said}, but the moves make it {real}"),
        ))
    }

    /// Ends a game that the rules have not, and returns the loser if that loses it the match.
    fn concede(&mut self, award: Award, is_last: bool) -> Result<Option<Seat>, String> {
        let unplaced = "the columns have lost their spaces, so the result does not say who won";
        let winner = award.winner.ok_or(unplaced)?;
        let total = self.state.score[winner.index()].saturating_add(award.points);
        if self.game.terms.length.is_some_and(|length| total >= length || award.is_final && is_last)
        {
            return if is_last {
                Ok(Some(other(winner)))
            } else {
                Err("it wins the match, and another game follows".into())
            };
        }
        if self.state.phase == Phase::Offered {
            let is_drop =
                self.state.doubled() != winner && award.points == u16::from(self.state.stake());
            if is_drop {
                self.push(Event::Drop);
                return Ok(None);
            }
            if self.state.beavers > 0 {
                self.push(Event::Take);
            }
        }
        // A game is conceded before a roll, so a roll or a double that came to nothing is left out.
        if matches!(self.state.phase, Phase::Moving(_) | Phase::Offered) {
            self.take_back().ok_or("it is given up in the position that it begins from")?;
        }
        self.decline_to_double();
        let cube = u16::from(self.state.cube);
        let multiple = (1..=3).find(|&multiple| u16::from(multiple) * cube == award.points);
        let multiple = multiple.ok_or_else(|| {
            format!(
                "it is given as {}, which no game is worth with the cube at {cube}",
                counted(award.points.into(), "point")
            )
        })?;
        self.game.terms.conceding = true;
        self.push(Event::Concede { loser: other(winner), multiple });
        Ok(None)
    }

    fn take_back(&mut self) -> Option<()> {
        let Transcript { history, annotations, .. } = &mut self.transcript;
        self.state.phase = match history.pop()?.1.into() {
            Event::Double => Phase::Deciding,
            _ => Phase::Rolling,
        };
        annotations
            .comments
            .iter_mut()
            .for_each(|comment| comment.after = comment.after.min(history.len()));
        Some(())
    }
}
