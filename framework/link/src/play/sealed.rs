//! A game with no referee. Each side commits to its labels, opens those that an action shows, and
//! at the end opens the rest; the whole game is then replayed with the true labels.

use bluffkit_core::game::{Perspective, World};
use bluffkit_core::profiling::Label;
use bluffkit_core::records::{Ending, Header, Step};
use bluffkit_core::{Action, Mover, Referee, Rng, Ruleset, Seat, Seed, Turn};

use super::salvage::{self, Ply};
use super::{
    Fault, OUT_OF_PLACE, OUT_OF_TURN, Offence, Round, RoundOutput, Verdict, cheat, illegal, named,
};
use crate::message::{Message, Opening};
use crate::secrets::{Key, hash, rng, short};

/// The most steps that may cross our last message on the way.
const LATE: usize = 64;
const IMPOSSIBLE: &str = "opened a setup that the rules do not allow";

pub(crate) struct Sealed {
    game: Ruleset,
    header: Header,
    seat: Seat,
    /// Every salt comes from this.
    secret: Key,
    rng: Rng,
    view: Box<dyn Perspective>,
    /// Where this seat sets up, beside a stand-in for the other, until it has committed.
    setup: Option<Box<dyn World>>,
    /// The percepts from the end of the setup, until the other side has committed too.
    held: Vec<Vec<u8>>,
    setup_ms: [u32; 2],
    /// This seat's labels, and whether each has been opened.
    labels: Vec<Label>,
    is_open: Vec<bool>,
    /// The other seat's commitments, and the labels that it has opened.
    commitments: Vec<Key>,
    opened: Vec<Option<Label>>,
    /// Who acts next, once both have committed.
    turn: Turn,
    plies: Vec<Ply>,
    /// Our step, while it waits for the other side's labels.
    pending: Option<Ply>,
    /// Steps that came after we had closed, and so were not checked.
    late: Vec<Step>,
    /// Once we have closed, whether that was to resign.
    closed: Option<bool>,
}

impl Sealed {
    pub(crate) fn new(
        game: &Ruleset,
        header: Header,
        seat: Seat,
        secret: Key,
        output: &mut RoundOutput,
    ) -> Sealed {
        let mut rng = rng(&hash("setup", &[&secret]));
        let objects = salvage::any_labels(game, seat.next(2), &mut rng).len();
        let mut sealed = Sealed {
            game: game.clone(),
            view: game.view(seat),
            setup: Some(game.start()),
            held: Vec::new(),
            setup_ms: [0; 2],
            labels: Vec::new(),
            is_open: Vec::new(),
            commitments: Vec::new(),
            opened: vec![None; objects],
            turn: Turn::Chance,
            plies: Vec::new(),
            pending: None,
            late: Vec::new(),
            closed: None,
            header,
            seat,
            secret,
            rng,
        };
        sealed.set_up(output);
        sealed
    }

    fn rival(&self) -> Seat {
        self.seat.next(2)
    }

    fn has_begun(&self) -> bool {
        self.setup.is_none() && !self.commitments.is_empty()
    }

    /// Takes every step of the setup that is not this seat's to choose, and commits at its end.
    fn set_up(&mut self, output: &mut RoundOutput) {
        let Some(mut world) = self.setup.take() else { return };
        let (mut theirs, rival) = (Vec::new(), Mover::Seat(self.rival()));
        loop {
            world.labels(self.seat, &mut self.labels);
            world.labels(self.rival(), &mut theirs);
            self.turn = world.turn();
            if self.labels.is_empty() && self.turn.awaits(self.seat.into()) {
                self.setup = Some(world);
                return self.release(output);
            }
            let next = Some(rival).filter(|&rival| self.turn.awaits(rival)).or(self.turn.mover());
            let Some(by) = next.filter(|_| self.labels.is_empty() || theirs.is_empty()) else {
                break;
            };
            let action = world.random_action(by, &mut self.rng);
            self.apply(&mut *world, by, action);
        }
        self.is_open = vec![false; self.labels.len()];
        let commit = |object| self.opening(object).commitment(&self.header.id, self.seat);
        let commitments = (0..self.labels.len() as u16).map(commit).collect();
        output.outbox.push((0, Message::Commit(commitments, self.setup_ms[self.seat.index()])));
        if self.has_begun() {
            self.release(output);
        }
    }

    fn apply(&mut self, world: &mut dyn World, by: Mover, action: Action) {
        world.apply(by, action, &mut |to, percept| {
            self.held.extend((to == self.seat).then(|| percept.into()));
        });
        self.turn = world.turn();
    }

    fn release(&mut self, output: &mut RoundOutput) {
        for percept in self.held.drain(..) {
            // The bytes are this game's own.
            self.view.observe(&percept).ok();
            output.percepts.push(percept);
        }
    }

    fn opening(&self, object: u16) -> Opening {
        let salt = short(&hash("salt", &[&self.secret, &object.to_be_bytes()]));
        Opening { object, label: self.labels[usize::from(object)].0, salt }
    }

    /// The other seat's labels with these added, if they are what it committed to.
    fn check(&self, openings: &[Opening]) -> Result<Vec<Option<Label>>, (Fault, Offence)> {
        let mut opened = self.opened.clone();
        for opening in openings {
            let object = usize::from(opening.object);
            if self.commitments.get(object)
                != Some(&opening.commitment(&self.header.id, self.rival()))
            {
                return Err(cheat("opened a secret that differs from the one it had sealed"));
            }
            opened[object] = Some(Label(opening.label));
        }
        Ok(opened)
    }

    /// Takes in some openings, and gives the world that follows from all so far.
    fn open(&mut self, openings: &[Opening]) -> Result<Box<dyn World>, (Fault, Offence)> {
        let opened = self.check(openings)?;
        let world = self.view.disguise(&opened).ok_or_else(|| cheat(IMPOSSIBLE))?;
        self.opened = opened;
        Ok(world)
    }

    /// Whether an action shows a label that the other seat has not opened.
    fn lacks_labels(&self, action: Action) -> bool {
        let is_closed = |object: u16| self.opened.get(usize::from(object)) == Some(&None);
        self.view.shown(action).iter().any(|&(owner, id)| owner != self.seat && is_closed(id))
    }

    /// Opens those of our labels that an action shows for the first time.
    fn show(&mut self, action: Action) -> Vec<Opening> {
        let mut shown = self.view.shown(action);
        shown.retain(|&(owner, object)| {
            let flag = self.is_open.get_mut(usize::from(object)).filter(|_| owner == self.seat);
            flag.is_some_and(|is_open| !std::mem::replace(is_open, true))
        });
        shown.into_iter().map(|(_, object)| self.opening(object)).collect()
    }

    fn take(&mut self, world: &mut dyn World, ply: Ply, output: &mut RoundOutput) {
        self.apply(world, ply.seat.into(), ply.action);
        self.plies.push(ply);
        self.release(output);
        if self.turn == Turn::Over {
            self.close(false, output);
        }
    }

    fn close(&mut self, resigns: bool, output: &mut RoundOutput) {
        if self.closed.is_none() {
            let all = (0..self.is_open.len() as u16).map(|object| self.opening(object)).collect();
            output.outbox.push((0, Message::Close(resigns, all)));
            self.closed = Some(resigns);
        }
    }

    fn step(
        &mut self,
        name: &str,
        ms: u32,
        openings: &[Opening],
        output: &mut RoundOutput,
    ) -> Verdict {
        let seat = self.rival();
        if !self.has_begun() || self.pending.is_some() || !self.turn.awaits(seat.into()) {
            return Err(cheat(OUT_OF_TURN));
        }
        let (mut world, mut actions) = (self.open(openings)?, Vec::new());
        world.actions(seat.into(), &mut actions);
        let action = named(&self.game, seat.into(), &actions, name).ok_or_else(|| illegal(name))?;
        if self.lacks_labels(action) {
            return Err(refusal());
        }
        let ours = self.show(action);
        output.outbox.extend((!ours.is_empty()).then_some((0, Message::Open(ours))));
        self.take(&mut *world, Ply { seat, action, ms }, output);
        Ok(())
    }

    /// Replays the whole game with the true labels.
    fn judge(&mut self, resigns: bool, openings: &[Opening], output: &mut RoundOutput) -> Verdict {
        let opened = self.check(openings)?;
        let theirs: Vec<Label> = opened.iter().flatten().copied().collect();
        if theirs.len() < self.commitments.len() {
            return Err(refusal());
        }
        let mut referee = self.start(&theirs).ok_or_else(|| cheat(IMPOSSIBLE))?;
        self.opened = opened;
        for Ply { seat, action, ms } in self.plies.iter().copied().chain(self.pending) {
            let name = || self.game.name(seat.into(), action);
            referee.play(seat.into(), action, ms).map_err(|_| illegal(&name()))?;
        }
        for step in &self.late {
            // A setup is never sent as a step, though the referee would take one.
            let replayed = referee.replay(step).ok().filter(|_| self.has_begun());
            replayed.ok_or_else(|| illegal(&step.action))?;
        }
        let has_resigned =
            |&seat: &Seat| if seat == self.seat { self.closed == Some(true) } else { resigns };
        if let Some(seat) = self.game.info().all_seats().find(has_resigned) {
            referee.stop(Ending::Resigned(seat));
        }
        let record = referee.record(self.header.clone());
        output.record = Some(record.ok_or_else(|| cheat("ended the game before it was over"))?);
        self.close(false, output);
        Ok(())
    }

    /// A referee after the setups of those who have committed, unless the rules forbid one.
    fn start(&self, theirs: &[Label]) -> Option<Referee> {
        let mut referee = Referee::new(&self.game, Seed(0));
        for seat in self.game.info().all_seats() {
            let labels = if seat == self.seat { &self.labels } else { theirs };
            let actions =
                if labels.is_empty() { Vec::new() } else { self.game.arrange(seat, labels)? };
            let mut ms = self.setup_ms[seat.index()];
            for action in actions {
                referee.play(seat.into(), action, std::mem::take(&mut ms)).ok()?;
            }
        }
        Some(referee)
    }
}

fn refusal() -> (Fault, Offence) {
    (Fault::Abandoned, "would not open a secret that was due".into())
}

impl Round for Sealed {
    fn has_turn(&self) -> bool {
        let is_free = self.closed.is_none() && self.pending.is_none();
        is_free && (self.setup.is_some() || self.has_begun() && self.turn.awaits(self.seat.into()))
    }

    fn play(&mut self, name: &str, ms: u32, output: &mut RoundOutput) -> Option<()> {
        let (seat, mut actions) = (self.seat, Vec::new());
        self.view.legal(&mut actions);
        let action = named(&self.game, seat.into(), &actions, name)?;
        if let Some(mut world) = self.setup.take() {
            self.setup_ms[seat.index()] = self.setup_ms[seat.index()].saturating_add(ms);
            self.apply(&mut *world, seat.into(), action);
            self.release(output);
            self.setup = Some(world);
            self.set_up(output);
            return Some(());
        }
        let (mut world, ply) = (self.open(&[]).ok()?, Ply { seat, action, ms });
        let ours = self.show(action);
        output.outbox.push((0, Message::Step(name.into(), ms, ours)));
        match self.lacks_labels(action) {
            true => self.pending = Some(ply),
            false => self.take(&mut *world, ply, output),
        }
        Some(())
    }

    fn resign(&mut self, output: &mut RoundOutput) {
        self.close(true, output);
    }

    fn receive(&mut self, _: usize, message: Message, output: &mut RoundOutput) -> Verdict {
        match (message, self.pending) {
            (Message::Commit(all, ms), _) if self.commitments.is_empty() => {
                if all.len() != self.opened.len() {
                    return Err(cheat("sealed the wrong number of secrets"));
                }
                (self.commitments, self.setup_ms[self.seat.next(2).index()]) = (all, ms);
                self.release(output);
            }
            (Message::Step(action, ms, _), _)
                if self.closed.is_some() && self.late.len() < LATE =>
            {
                self.late.push(Step { seat: Some(self.rival()), action, ms });
            }
            (Message::Step(name, ms, openings), _) if self.closed.is_none() => {
                self.step(&name, ms, &openings, output)?;
            }
            (Message::Open(openings), Some(ply)) => {
                let mut world = self.open(&openings)?;
                if self.lacks_labels(ply.action) {
                    return Err(refusal());
                }
                self.pending = None;
                self.take(&mut *world, ply, output);
            }
            (Message::Close(resigns, openings), _) => self.judge(resigns, &openings, output)?,
            _ => return Err(cheat(OUT_OF_PLACE)),
        }
        Ok(())
    }

    fn is_owed(&self) -> bool {
        self.pending.is_some() || self.closed.is_some()
    }

    fn awaited(&self) -> Option<usize> {
        (!self.has_turn()).then_some(0)
    }

    fn seat_of(&self, _: usize) -> Option<Seat> {
        Some(self.rival())
    }

    fn forfeit(&mut self, ending: Ending, output: &mut RoundOutput) {
        let (rival, mut theirs, mut rng) = (self.rival(), Vec::new(), self.rng.clone());
        if !self.commitments.is_empty() {
            let ours = (self.seat, &self.labels[..]);
            theirs = salvage::labels(&self.game, ours, &self.opened, &self.plies, &mut rng);
        }
        let mut referee = self.start(&theirs).unwrap_or_else(|| Referee::new(&self.game, Seed(0)));
        self.plies
            .iter()
            .try_for_each(|ply| referee.play(ply.seat.into(), ply.action, ply.ms))
            .ok();
        referee.stop(ending);
        output.record = referee.record(self.header.clone());
        let is_invented = !theirs.is_empty() && self.opened.contains(&None);
        if let Some(record) = output.record.as_mut().filter(|_| is_invented) {
            record.unopened.push(rival);
            let name = self.game.info().seat_name(rival);
            record
                .remarks
                .push(format!("The secrets that {name} never showed are stand-ins here."));
        }
    }
}
