//! The keeper of a game's secrets.

use crate::game::{History, Perspective, World};
use crate::label::Label;
use crate::records::{Ending, Header, Record, RecordError, Step, Unfinished};
use crate::text::{excerpt, suggest};
use crate::{Action, Mover, Ruleset, Seat, Seed, Turn, WireError};

/// Runs one game: checks each action, rolls the dice, and hands each seat its own percepts.
///
/// Only the host holds one. It offers no way to read the state, and the steps once the game is over.
pub struct Referee {
    game: Ruleset,
    world: Box<dyn World>,
    seed: Seed,
    dealt: Dealt,
    history: History,
    think_ms: Vec<u32>,
    mail: Vec<Mailbox>,
    ending: Option<Ending>,
    actions: Vec<Action>,
}

/// How far chance has got.
#[derive(Clone, Copy, Default)]
struct Dealt {
    /// The hands begun, in a game that declares them.
    hands: u32,
    /// The chance steps since the last of those began, or else since the start.
    rolls: u32,
}

#[derive(Clone, Default)]
struct Mailbox {
    percepts: Vec<Vec<u8>>,
    delivered: usize,
    /// How many percepts had come at each of the seat's actions.
    turns: Vec<usize>,
}

/// Why an action was not taken. The game is unchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The game has ended.
    #[error("the game is over")]
    Over,
    /// The game is not waiting for this seat.
    #[error("it is not that seat's turn")]
    OutOfTurn,
    /// The rules do not allow the action.
    #[error("the rules do not allow that action")]
    Illegal,
}

impl Referee {
    /// A game before its first step.
    pub fn new(game: &Ruleset, seed: Seed) -> Referee {
        Referee {
            game: game.clone(),
            world: game.start(),
            seed,
            dealt: Dealt::default(),
            history: Vec::new(),
            think_ms: Vec::new(),
            mail: vec![Mailbox::default(); game.seats()],
            ending: None,
            actions: Vec::new(),
        }
    }

    /// Who acts next.
    pub fn turn(&self) -> Turn {
        if self.ending.is_some() { Turn::Over } else { self.world.turn() }
    }

    /// How the game ended, if it has.
    pub fn ending(&self) -> Option<Ending> {
        self.ending.or((self.world.turn() == Turn::Over).then_some(Ending::Rules))
    }

    /// Takes an action, after `think_ms` of thought.
    pub fn play(&mut self, by: Mover, action: Action, think_ms: u32) -> Result<(), Refusal> {
        self.list_actions(by)?;
        let is_unlisted = |seat| self.view_of(seat).is_ok_and(|view| view.allows_unlisted(action));
        if !self.actions.contains(&action) && !by.seat().is_some_and(is_unlisted) {
            return Err(Refusal::Illegal);
        }
        self.apply(by, action, think_ms);
        Ok(())
    }

    /// Draws chance outcomes for as long as the game waits for them. Each depends on the seed, the
    /// hand, and how many came before in that hand, so a resumed game has the same luck.
    pub fn roll(&mut self) {
        while self.turn() == Turn::Chance {
            let Dealt { hands, rolls } = self.before_roll();
            let mut rng =
                self.seed.derive("chance", u64::from(hands) << 32 | u64::from(rolls)).rng();
            let outcome = self.world.random_action(Mover::Chance, &mut rng);
            self.apply(Mover::Chance, outcome, 0);
        }
    }

    /// Takes a step from a record, and returns what it stood for.
    pub fn replay(&mut self, step: &Step) -> Result<(Mover, Action), RecordError> {
        let by = step.seat.map_or(Mover::Chance, Mover::Seat);
        let found = self.list_actions(by).map_err(|refusal| refusal.to_string());
        let action = found.and_then(|()| self.find(by, &step.action)).map_err(|cause| {
            RecordError::Step { index: self.history.len(), action: excerpt(&step.action), cause }
        })?;
        self.apply(by, action, step.ms);
        Ok((by, action))
    }

    /// Ends the game before the rules do, unless it is over already. Cheating and abandonment also
    /// overturn the rules' result, since a sealed game is checked after it has been played out.
    pub fn stop(&mut self, ending: Ending) {
        let overturns = matches!(ending, Ending::Cheated(_) | Ending::Abandoned(_));
        let is_open = self.ending.is_none() && (overturns || self.world.turn() != Turn::Over);
        if is_open && ending != Ending::Rules {
            self.ending = Some(ending);
        }
    }

    /// The percepts that a seat has not collected yet.
    pub fn news(&mut self, seat: Seat) -> &[Vec<u8>] {
        let Some(mail) = self.mail.get_mut(seat.index()) else { return &[] };
        &mail.percepts[std::mem::replace(&mut mail.delivered, mail.percepts.len())..]
    }

    /// All that a seat has been told.
    pub fn percepts(&self, seat: Seat) -> &[Vec<u8>] {
        self.mail.get(seat.index()).map_or(&[], |mail| &mail.percepts)
    }

    /// For each action that a seat has taken, how many percepts it had been given by then.
    pub fn turns_taken(&self, seat: Seat) -> &[usize] {
        self.mail.get(seat.index()).map_or(&[], |mail| &mail.turns)
    }

    /// Each seat's result, once the game is over.
    pub fn scores(&self) -> Option<Vec<f32>> {
        Some(match self.ending()? {
            Ending::Rules => {
                self.game.info().all_seats().map(|seat| self.world.payoff(seat)).collect()
            }
            stopped => self.game.structure().scores_after(stopped, self.game.seats()),
        })
    }

    /// How many hands have begun. A game that [declares](crate::game::Structure::with_hands_dealt_from)
    /// none is one hand.
    pub fn hands(&self) -> u32 {
        self.dealt.hands.max(1)
    }

    /// Every action, once the game is over.
    pub fn history(&self) -> Option<&History> {
        self.ending().map(|_| &self.history)
    }

    /// The record, once the game is over.
    pub fn record(&self, header: Header) -> Option<Record> {
        let (ending, scores) = (self.ending()?, self.scores()?);
        Some(Record::new(header, self.steps(), ending, scores))
    }

    /// The game so far, in a form that can be stored and resumed but not read.
    pub fn suspend(&self, header: Header) -> Unfinished {
        Unfinished { header, steps: self.steps(), journal: None }
    }

    pub(crate) fn labels(&self, owner: Seat) -> Vec<Label> {
        let mut labels = Vec::new();
        self.world.labels(owner, &mut labels);
        labels
    }

    fn steps(&self) -> Vec<Step> {
        let step = |(&(by, action), &ms): (&(Mover, Action), &u32)| Step {
            seat: by.seat(),
            action: self.game.name(by, action),
            ms,
        };
        self.history.iter().zip(&self.think_ms).map(step).collect()
    }

    fn list_actions(&mut self, by: Mover) -> Result<(), Refusal> {
        match self.turn() {
            Turn::Over => Err(Refusal::Over),
            turn if !turn.awaits(by) => Err(Refusal::OutOfTurn),
            _ => {
                self.world.actions(by, &mut self.actions);
                Ok(())
            }
        }
    }

    /// The listed action with this notation, or else whatever the mover could have meant by it.
    fn find(&self, by: Mover, text: &str) -> Result<Action, String> {
        let mut name = String::new();
        for &action in &self.actions {
            name.clear();
            self.game.notation(by, action, &mut name);
            if name == text {
                return Ok(action);
            }
        }
        let Mover::Seat(seat) = by else {
            let names: Vec<_> = self.actions.iter().map(|&a| self.game.name(by, a)).collect();
            let hint = suggest(text, names.iter().map(String::as_str));
            return Err(format!("chance has no such outcome; {hint}"));
        };
        let view = self.view_of(seat).map_err(|error| error.to_string())?;
        let action = view.interpret(text)?;
        let is_legal = self.actions.contains(&action) || view.allows_unlisted(action);
        if is_legal { Ok(action) } else { Err(Refusal::Illegal.to_string()) }
    }

    fn view_of(&self, seat: Seat) -> Result<Box<dyn Perspective>, WireError> {
        let mut view = self.game.view(seat);
        self.percepts(seat).iter().try_for_each(|percept| view.observe(percept))?;
        Ok(view)
    }

    /// Where the chance step that is due stands: it may begin a hand.
    fn before_roll(&mut self) -> Dealt {
        let declared = self.game.info().structure.as_ref();
        let begins_hand = declared.and_then(|structure| structure.full_deck).is_some_and(|size| {
            self.world.actions(Mover::Chance, &mut self.actions);
            self.actions.len() == size
        });
        if begins_hand { Dealt { hands: self.dealt.hands + 1, rolls: 0 } } else { self.dealt }
    }

    fn apply(&mut self, by: Mover, action: Action, think_ms: u32) {
        if by == Mover::Chance {
            self.dealt = self.before_roll();
            self.dealt.rolls += 1;
        }
        let mail = &mut self.mail;
        if let Some(mailbox) = by.seat().map(|seat| &mut mail[seat.index()]) {
            mailbox.turns.push(mailbox.percepts.len());
        }
        self.world.apply(by, action, &mut |seat, percept| {
            mail[seat.index()].percepts.push(percept.to_vec());
        });
        self.history.push((by, action));
        self.think_ms.push(think_ms);
    }
}
