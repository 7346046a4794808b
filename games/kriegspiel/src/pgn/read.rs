//! Import.

use bluffkit_core::game::{History, Transcript};
use bluffkit_core::records::Ending;
use bluffkit_core::text::{Fault, counted, excerpt};
use bluffkit_core::{Action, Game, Mover};
use bluffkit_pgn::{Item, Score, Sheet};

use super::note::Note;
use super::tags::{self, HIDDEN_KING};
use crate::chess::{Move, Moves, Role, Side, Square, squares};
use crate::notation::is_question;
use crate::notation::san::{self, Written};
use crate::prompt::ASK;
use crate::umpire::Outcome;
use crate::{Kriegspiel, State};

pub(super) const FILTERED: &str =
    "a filtered game hides one side's moves, and a record needs both; import the umpire's copy";
/// The most that the option `max_moves` allows.
const MOST_MOVES: u32 = 10_000;

/// Reads each game in a file.
pub(super) fn games(usual: &Kriegspiel, text: &str) -> Vec<Result<Transcript, Fault>> {
    super::DIALECT.read(text, |sheet| game(usual, sheet))
}

fn game(usual: &Kriegspiel, sheet: &Sheet) -> Result<Transcript, Fault> {
    let (mut game, mut transcript) = (tags::game(usual, sheet)?, sheet.heading());
    let (turns, score) = (turns(sheet), sheet.result()?);
    let ending = sheet.ending(score.unwrap_or(Score::Open));
    let overturns = matches!(ending, Ending::Cheated(_) | Ending::Abandoned(_));
    let is_won = ending.loser().is_some() && !overturns;

    // Players have to claim the draws that this umpire declares, so a game may go on past them.
    let (replay, unplayed) = loop {
        let mut replay = Replay::new(game, sheet)?;
        let unplayed = replay.run(&turns)?;
        match replay.state.outcome.filter(|_| unplayed > 0 || is_won) {
            Some(Outcome::Repetition) => game.repetitions = None,
            Some(Outcome::Quiet) => game.quiet_moves = None,
            Some(Outcome::Limit) if game.max_moves < MOST_MOVES => game.max_moves = MOST_MOVES,
            _ => break (replay, unplayed),
        }
    };
    if let Some((line, cause)) = &sheet.flaw {
        return Err(replay.fault(*line, cause));
    }
    let wrong = |cause: &str| replay.fault(sheet.last_line(), cause);
    let stated = score.filter(|&score| score != Score::Open);
    transcript.ending = match (replay.state.outcome, stated) {
        (None, Some(_)) if sheet.score.is_none() => {
            return Err(wrong("the moves do not end with the result; is the game cut short?"));
        }
        (None, _) => ending,
        _ if overturns => ending,
        (Some(Outcome::Insufficient | Outcome::Limit), _) if unplayed > 0 || is_won => {
            let last = game.move_number(replay.state.plies - 1);
            let remark = format!("the rules make it a draw at move {last}, so it is kept to there");
            transcript.remarks.push(remark);
            Ending::Rules
        }
        (Some(outcome), Some(stated)) if stated != super::score(outcome) => {
            let [stated, real] = [stated, super::score(outcome)].map(Score::name);
            return Err(wrong(&format!(
                "the result is given as {stated}, but the moves make it {real}"
            )));
        }
        _ => Ending::Rules,
    };
    if replay.skipped > 0 {
        let count = counted(replay.skipped, "attempt");
        transcript.remarks.push(format!("left out {count} that the player knew to be illegal"));
    }
    (transcript.options, transcript.history) = (tags::options(&game), replay.history);
    // A turn that came after the end has no entry, and `annotate` takes that for the end.
    let steps = (0..sheet.items.len()).map_while(|item| {
        replay.steps_after.get(turns.partition_point(|turn| turn.item <= item)).copied()
    });
    sheet.annotate(&mut transcript, &Vec::from_iter(steps), Note::prose);
    Ok(transcript)
}

/// One side's turn.
struct Turn<'a> {
    /// Its place among the sheet's items.
    item: usize,
    line: usize,
    /// The move, unless the game stopped before it.
    word: Option<&'a str>,
    note: Option<Note<'a>>,
}

fn turns<'a>(sheet: &Sheet<'a>) -> Vec<Turn<'a>> {
    let (mut turns, mut is_numbered) = (Vec::<Turn>::new(), false);
    for (index, &(line, item)) in sheet.items.iter().enumerate() {
        let has_note = || match sheet.items.get(index + 1) {
            Some(&(_, Item::Comment(text))) => Note::all(text).next().is_some(),
            _ => false,
        };
        match item {
            Item::Number(_) => {}
            // In plain chess it marks a blunder, where a filtered game has it for a hidden move.
            Item::Word("??") if !is_numbered && !has_note() => {}
            Item::Word(word) => {
                turns.push(Turn { item: index, line, word: Some(word), note: None })
            }
            Item::Comment(text) => Note::all(text).for_each(|note| match turns.last_mut() {
                _ if note.is_unplayed() => {
                    turns.push(Turn { item: index, line, word: None, note: Some(note) })
                }
                Some(turn) => turn.note = turn.note.or(Some(note)),
                None => {}
            }),
        }
        is_numbered = matches!(item, Item::Number(_));
    }
    turns
}

struct Replay {
    game: Kriegspiel,
    state: State,
    history: History,
    /// The history's length before the first turn, and after each.
    steps_after: Vec<usize>,
    /// The tries that would never have reached this umpire.
    skipped: usize,
}

impl Replay {
    fn new(game: Kriegspiel, sheet: &Sheet) -> Result<Replay, Fault> {
        let (history, steps_after, skipped) = Default::default();
        let mut replay = Replay { game, state: game.start(), history, steps_after, skipped };
        if replay.state.awaits_king() {
            let cause = "its FEN needs both kings";
            let king = sheet.tag(HIDDEN_KING).and_then(Square::named);
            let king = king.ok_or_else(|| Fault::on_line(sheet.line_of("FEN"), cause))?;
            replay.apply(Mover::Chance, Action(king.index() as u64));
        }
        replay.steps_after.push(replay.history.len());
        Ok(replay)
    }

    /// Plays turns until the rules end the game, and returns how many are left after a draw that
    /// players could have overlooked.
    fn run(&mut self, turns: &[Turn]) -> Result<usize, Fault> {
        for (index, turn) in turns.iter().enumerate() {
            let (plies, word) = (self.state.plies, turn.word.unwrap_or_default());
            match self.state.outcome {
                None => self.turn(turn),
                Some(Outcome::Mate(_)) => Err("the game has ended in mate".into()),
                Some(Outcome::Stalemate(_)) => Err("the game has ended in stalemate".into()),
                Some(_) => return Ok(turns.len() - index),
            }
            .map_err(|cause| self.fault_at(plies, turn.line, word, &cause))?;
            self.steps_after.push(self.history.len());
        }
        Ok(0)
    }

    fn turn(&mut self, turn: &Turn) -> Result<(), String> {
        if turn.word == Some("??") {
            return Err(FILTERED.into());
        }
        for text in turn.note.iter().flat_map(Note::tries) {
            self.attempt(text).map_err(|cause| format!("the try `{}`: {cause}", excerpt(text)))?;
        }
        let Some(word) = turn.word else { return Ok(()) };
        let (board, legal) = (self.state.board, self.state.board.legal());
        let written = Written::read(word, &board, &legal).map_err(clause)?;
        let play = match sole(&written, written.movers(&board, &legal))? {
            Some(play) if legal.contains(&play) => play,
            Some(play) if legal.contains(&play.promoting(Role::Queen)) => {
                return Err("it does not say what the pawn becomes".into());
            }
            _ => return Err(format!("{} has no such legal move", board.turn.name())),
        };
        if !self.open().contains(&play) {
            return Err("the answer to \"Any?\" was yes, so a pawn had to capture".into());
        }
        self.history.push((board.turn.seat().into(), play.into()));
        let said = self.state.play(&self.game, play);
        turn.note.map_or(Ok(()), |note| note.check(play, [&board, &self.state.board], &said))
    }

    fn attempt(&mut self, text: &str) -> Result<(), String> {
        let (question, answer) = text.split_once('=').unwrap_or((text, ""));
        if is_question(question) {
            return self.ask(answer);
        }
        let (board, open) = (self.state.board, self.open());
        let visible = board.seen_by(board.turn, self.game.hidden);
        let mut written =
            Written::read(text, &visible, &san::possible(&visible)).map_err(clause)?;
        let is_open = |play: Move| open.contains(&play);
        let movers = written.movers(&visible, &open);
        if movers != 0 && is_open(written.by(Square::first(movers)).promoting(Role::Queen)) {
            written.promotion.get_or_insert(Role::Queen);
        }
        let tries = squares(movers).map(|from| written.by(from)).filter(|&play| is_open(play));
        let refused = tries.clone().filter(|&play| !board.allows(play));
        match sole(&written, refused.fold(0, |set, play| set | play.from().bit()))? {
            Some(play) => self.apply(board.turn.seat().into(), play.into()),
            None if tries.count() > 0 => return Err("it is legal, so it was not refused".into()),
            None => self.skipped += 1,
        }
        Ok(())
    }

    fn ask(&mut self, answer: &str) -> Result<(), String> {
        if !self.state.prompt.may_ask(&self.game) {
            return Err("it may be asked once a turn, under [Rules \"Berkeley Any\"]".into());
        }
        self.history.push((self.state.board.turn.seat().into(), ASK));
        let truth = if self.state.ask() { "yes" } else { "no" };
        match answer.is_empty() || answer.eq_ignore_ascii_case(truth) {
            true => Ok(()),
            false => Err(format!("by the moves, the answer is {truth}")),
        }
    }

    fn open(&self) -> Moves {
        let mut open = Moves::new();
        self.state.prompt.tries(&self.game, &self.state.board, &mut open);
        open
    }

    fn apply(&mut self, by: Mover, action: Action) {
        self.game.apply(&mut self.state, by, action, &mut |_, _| {});
        self.history.push((by, action));
    }

    /// A fault at the move that is due.
    fn fault(&self, line: usize, cause: &str) -> Fault {
        self.fault_at(self.state.plies, line, "", cause)
    }

    fn fault_at(&self, plies: u32, line: usize, word: &str, cause: &str) -> Fault {
        let is_white = (self.game.start.0.turn == Side::White) == plies.is_multiple_of(2);
        let (number, dots) = (self.game.move_number(plies), if is_white { "." } else { "..." });
        let place = format!("move {number}{dots} {}", excerpt(word));
        Fault::on_line(line, format!("{}: {cause}", place.trim_end()))
    }
}

/// The move of the one man in a set, if there is any.
fn sole(written: &Written, men: u64) -> Result<Option<Move>, String> {
    let mut moves = squares(men).map(|from| written.by(from));
    if men.count_ones() > 1 { Err(clause(san::ambiguity(moves))) } else { Ok(moves.next()) }
}

/// A sentence for a player, as part of a longer message.
fn clause(mut sentence: String) -> String {
    sentence.get_mut(..1).into_iter().for_each(str::make_ascii_lowercase);
    sentence.trim_end_matches('.').into()
}
