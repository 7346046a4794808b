//! A game that another device referees. Its record must explain all that this seat was told.

use bluffkit_core::game::Perspective;
use bluffkit_core::records::{Ending, Header, Record, Step};
use bluffkit_core::text::harmless;
use bluffkit_core::{Action, Broken, Referee, Ruleset, Seat, Seed};

use super::retrace::{Retraced, retrace};
use super::{OUT_OF_PLACE, Round, RoundOutput, Verdict, cheat, named};
use crate::message::Message;

pub(crate) struct Refereed {
    game: Ruleset,
    header: Header,
    seat: Seat,
    /// The referee's seat, if it plays too.
    host: Option<Seat>,
    view: Box<dyn Perspective>,
    sent: Vec<Step>,
    played: Vec<Action>,
    /// How many of them the referee had when it last asked for another.
    turn: Option<u32>,
    has_resigned: bool,
}

impl Refereed {
    pub(crate) fn new(game: &Ruleset, header: Header, seat: Seat, host: Option<Seat>) -> Refereed {
        let (game, view) = (game.clone(), game.view(seat));
        Refereed {
            game,
            header,
            seat,
            host,
            view,
            sent: Vec::new(),
            played: Vec::new(),
            turn: None,
            has_resigned: false,
        }
    }

    /// The record of these steps, if they fit what this seat did and saw, and the dice fit the seed.
    fn confirm(
        &self,
        steps: &[Step],
        ending: Ending,
        seed: Seed,
        output: &RoundOutput,
    ) -> Option<Record> {
        let mut referee = Referee::new(&self.game, seed);
        referee.roll();
        for step in steps.iter().filter(|step| step.seat.is_some()) {
            referee.replay(step).ok()?;
            referee.roll();
        }
        let may_blame = |seat: Seat| match ending {
            Ending::Resigned(_) if seat == self.seat => self.has_resigned,
            Ending::Cheated(_) if seat == self.seat => false,
            Ending::Resigned(_) | Ending::Cheated(_) | Ending::Abandoned(_) => true,
            _ => false,
        };
        let is_open = referee.ending().is_none();
        let is_fair = |seat: Seat| is_open && seat.index() < self.game.seats() && may_blame(seat);
        ending.loser().map_or(ending == Ending::Rules, is_fair).then(|| referee.stop(ending))?;
        let mut header = self.header.clone();
        header.seed = Some(seed);
        let record = referee.record(header)?;
        let our_steps = steps.iter().filter(|step| step.seat == Some(self.seat)).cloned();
        let is_true = (&record.steps[..], record.ending) == (steps, ending)
            && self.sent.starts_with(&Vec::from_iter(our_steps))
            && referee.news(self.seat) == output.percepts;
        is_true.then_some(record)
    }

    /// A record of all that this seat did and was told, made without the referee.
    fn salvage(&self, ending: Ending, percepts: &[Vec<u8>]) -> Option<Record> {
        let Retraced { steps, explained, has_placeholders } =
            retrace(&self.game, self.seat, (percepts, &self.played), Seed(0).rng());
        let (mut referee, mut sent) = (Referee::new(&self.game, Seed(0)), self.sent.iter());
        for (by, action) in steps {
            let ms =
                (by == self.seat.into()).then(|| sent.next()).flatten().map_or(0, |step| step.ms);
            referee.play(by, action, ms).ok()?;
        }
        referee.stop(ending);
        let mut record = referee.record(self.header.clone())?;
        if has_placeholders {
            record.unopened.extend(self.game.info().all_seats().filter(|&seat| seat != self.seat));
            let name = self.game.info().seat_name(self.seat);
            record.remarks.push(format!(
                "What {name} never saw stayed with the referee, and has placeholders here."
            ));
        }
        if explained < percepts.len() {
            let told = self.narrate(percepts, explained);
            record.remarks.push(format!("No steps were found to fit the rest of the game. {told}"));
        }
        if sent.len() > 0 {
            let actions = Vec::from_iter(sent.map(|step| step.action.as_str())).join(", ");
            let name = self.game.info().seat_name(self.seat);
            record.remarks.push(format!("After these steps {name} sent: {actions}."));
        }
        Some(record)
    }

    /// The percepts from `first` on, in words.
    fn narrate(&self, percepts: &[Vec<u8>], first: usize) -> String {
        let (mut view, mut told) = (self.game.view(self.seat), Vec::new());
        for (index, percept) in percepts.iter().enumerate() {
            told.extend(view.narrate(percept).filter(|_| index >= first));
            // Each was observed once before, when it came.
            view.observe(percept).ok();
        }
        Vec::from_iter(told.iter().map(|words| harmless(words, 400))).join("; ")
    }
}

impl Round for Refereed {
    fn has_turn(&self) -> bool {
        self.turn == Some(self.sent.len() as u32) && !self.has_resigned
    }

    fn play(&mut self, action: &str, ms: u32, output: &mut RoundOutput) -> Option<()> {
        let mut actions = Vec::new();
        self.view.legal(&mut actions);
        let unlisted =
            || self.view.interpret(action).ok().filter(|&a| self.view.allows_unlisted(a));
        self.played.push(named(&self.game, self.seat.into(), &actions, action).or_else(unlisted)?);
        self.sent.push(Step { seat: Some(self.seat), action: action.into(), ms });
        output.outbox.push((0, Message::Step(action.into(), ms, Vec::new())));
        Some(())
    }

    fn resign(&mut self, output: &mut RoundOutput) {
        if !std::mem::replace(&mut self.has_resigned, true) {
            output.outbox.push((0, Message::Resign));
        }
    }

    fn receive(&mut self, _: usize, message: Message, output: &mut RoundOutput) -> Verdict {
        match message {
            Message::Told(percepts, turn) if !percepts.is_empty() || turn != self.turn => {
                // A game's views need not expect percepts that its rules never give.
                let observe = || percepts.iter().try_for_each(|percept| self.view.observe(percept));
                if Broken::catch_all(observe) != Ok(Ok(())) {
                    return Err(cheat("told of something that cannot happen"));
                }
                output.percepts.extend(percepts);
                self.turn = turn;
            }
            // The claim that follows is what ends it.
            Message::Finished(_, Ending::Abandoned(seat), _)
                if seat == self.seat && !output.was_away => {}
            Message::Finished(steps, ending, seed) => {
                let record = self.confirm(&steps, ending, seed, output);
                let offence = "gave a record that does not fit the game as it was played";
                output.record = Some(record.ok_or_else(|| cheat(offence))?);
            }
            _ => return Err(cheat(OUT_OF_PLACE)),
        }
        Ok(())
    }

    fn is_owed(&self) -> bool {
        self.has_resigned
    }

    fn awaited(&self) -> Option<usize> {
        (self.host.is_some() && self.game.seats() == 2 && !self.has_turn()).then_some(0)
    }

    fn seat_of(&self, _: usize) -> Option<Seat> {
        self.host
    }

    fn forfeit(&mut self, ending: Ending, output: &mut RoundOutput) {
        output.record = self.salvage(ending, &output.percepts);
    }
}
