//! A run of games between the same devices, as a function of its journal.

use bluffkit_core::records::{Ending, Header, RecordId};
use bluffkit_core::{Ruleset, Seat, Seed, Wire};

use crate::channel::ticket;
use crate::journal::{Entry, Journal, Loss};
use crate::message::{Message, Receipt, Terms, tidy};
use crate::play::{Fault, Refereed, Round, RoundOutput, Sealed, Umpire, convict};
use crate::secrets::{hash, short};
use crate::{LinkError, Trust};

/// The most messages that are let pass after the end of a game, having crossed it on the way.
const STRAYS: u32 = 70;
/// The most bytes that one device may send in one game. All of them go in the journal.
const BYTES: usize = 2 << 20;
const MALFORMED: &str = "sent a forged or malformed message";
const FORGERY: &str = "A forged frame came over the link, and was thrown away.";

pub(crate) struct Series {
    pub(crate) journal: Journal,
    /// Whether the journal has changed since it was stored.
    pub(crate) is_dirty: bool,
    pub(crate) game: Ruleset,
    pub(crate) mailboxes: Vec<Mailbox>,
    /// How many games have begun.
    pub(crate) games: u32,
    pub(crate) current: Option<CurrentGame>,
    pub(crate) failure: Option<LinkError>,
}

/// The messages of one tie.
#[derive(Clone, Default)]
pub(crate) struct Mailbox {
    pub(crate) sent: Vec<Vec<u8>>,
    pub(crate) receipt: Receipt,
    /// Whether the other device has left, or has been thrown out.
    pub(crate) is_gone: bool,
    /// Whether the game was claimed from it, and it has yet to be told.
    pub(crate) is_uninformed: bool,
    /// These hold for the current game.
    pub(crate) is_done: bool,
    pub(crate) wants_again: bool,
    strays: u32,
    bytes: usize,
}

pub(crate) struct CurrentGame {
    pub(crate) header: Header,
    pub(crate) seat: Option<Seat>,
    pub(crate) round: Box<dyn Round>,
    pub(crate) output: RoundOutput,
    pub(crate) wants_again: bool,
    pub(crate) has_resigned: bool,
    has_forgery: bool,
    is_done: bool,
}

impl Series {
    pub(crate) fn new(game: Ruleset, mut journal: Journal) -> Series {
        let (entries, mailboxes) =
            (std::mem::take(&mut journal.entries), vec![Mailbox::default(); journal.ties.len()]);
        let mut series = Series {
            journal,
            is_dirty: true,
            game,
            mailboxes,
            games: 0,
            current: None,
            failure: None,
        };
        entries.into_iter().for_each(|entry| _ = series.enter(entry));
        series
    }

    /// Lets something happen and writes it down, unless it cannot happen now.
    pub(crate) fn enter(&mut self, entry: Entry) -> Option<()> {
        self.apply(&entry)?;
        self.journal.entries.push(entry);
        self.is_dirty = true;
        if let Some(CurrentGame { output, has_forgery, is_done, .. }) = &mut self.current {
            if let Some(record) = output.record.as_mut().filter(|_| !*is_done) {
                record.remarks.extend(has_forgery.then(|| FORGERY.into()));
                output.outbox.extend((0..self.mailboxes.len()).map(|tie| (tie, Message::Done)));
                *is_done = true;
            }
            for (tie, message) in output.outbox.drain(..) {
                self.mailboxes[tie].sent.push(message.to_wire());
            }
        }
        self.journal.is_spent =
            self.current.as_ref().is_some_and(|current| current.is_done && !current.wants_again)
                && self.mailboxes.iter().all(|mailbox| mailbox.is_done || mailbox.is_gone);
        Some(())
    }

    /// The game in progress, if one is.
    pub(crate) fn running(&mut self) -> Option<&mut CurrentGame> {
        self.current.as_mut().filter(|current| current.output.record.is_none())
    }

    /// Whether a host has everyone's word for another game.
    pub(crate) fn may_begin(&self) -> bool {
        let is_keen = |current: &CurrentGame| {
            (current.wants_again || current.seat.is_none() && current.output.record.is_some())
                && self.mailboxes.iter().all(|mailbox| mailbox.wants_again && !mailbox.is_gone)
        };
        self.journal.is_host && self.current.as_ref().is_none_or(is_keen)
    }

    fn apply(&mut self, entry: &Entry) -> Option<()> {
        match *entry {
            Entry::Heard(tie, ref bytes) => {
                let mailbox =
                    self.mailboxes.get_mut(usize::from(tie)).filter(|mailbox| !mailbox.is_gone)?;
                (mailbox.receipt, mailbox.bytes) =
                    (mailbox.receipt.and(bytes), mailbox.bytes + bytes.len());
                match Message::decode(bytes) {
                    _ if mailbox.bytes > BYTES => {
                        self.expel(tie.into(), Fault::Cheated, "flooded the link")
                    }
                    Ok(message) => self.receive(tie.into(), message),
                    Err(_) => self.expel(tie.into(), Fault::Cheated, MALFORMED),
                }
            }
            Entry::Play(ref action, ms) => {
                let CurrentGame { round, output, .. } =
                    self.running().filter(|current| current.round.has_turn())?;
                round.play(action, ms, output)?;
            }
            Entry::Resign => {
                let current = self.running().filter(|current| !current.has_resigned)?;
                current.has_resigned = true;
                current.round.resign(&mut current.output);
            }
            Entry::Return => {
                self.running().filter(|current| !current.output.was_away)?.output.was_away = true
            }
            Entry::Quit => self.concede()?,
            Entry::Again => {
                let current = self
                    .current
                    .as_mut()
                    .filter(|current| current.is_done && !current.wants_again)?;
                current.wants_again = true;
                current
                    .output
                    .outbox
                    .extend((0..self.mailboxes.len()).map(|tie| (tie, Message::Again)));
            }
            Entry::Begin(date) => self.may_begin().then(|| self.begin(date))?,
            Entry::Lost(tie, loss) => {
                self.mailboxes.get(usize::from(tie)).filter(|mailbox| !mailbox.is_gone)?;
                let (fault, offence) = match loss {
                    Loss::Left => (Fault::Abandoned, "left before the end"),
                    Loss::Absent => (Fault::Abandoned, "did not come back after the link was lost"),
                    Loss::Stalled => (Fault::Abandoned, "took too long to move"),
                    Loss::Overdue => (Fault::Abandoned, "would not give an answer that was due"),
                    Loss::Malformed => (Fault::Cheated, MALFORMED),
                };
                if matches!(loss, Loss::Absent | Loss::Stalled) {
                    let current = self.running()?;
                    if current.has_resigned {
                        self.concede()?;
                    }
                    self.mailboxes[usize::from(tie)].is_uninformed = true;
                }
                self.expel(tie.into(), fault, offence);
                // This comes after a referee's record, which says more.
                if let Some(current) =
                    self.current.as_mut().filter(|_| self.mailboxes[usize::from(tie)].is_uninformed)
                {
                    current.output.outbox.push((tie.into(), Message::Claim));
                }
            }
            Entry::Forgery(_) => {
                self.running().filter(|current| !current.has_forgery)?.has_forgery = true
            }
        }
        Some(())
    }

    fn receive(&mut self, tie: usize, message: Message) {
        let (mailbox, is_host) = (&mut self.mailboxes[tie], self.journal.is_host);
        let verdict = match (message, &mut self.current) {
            (Message::Terms(terms), current)
                if !is_host && current.as_ref().is_none_or(|o| o.wants_again) =>
            {
                self.agree(terms).ok_or((Fault::Cheated, "gave impossible terms".into()))
            }
            (_, None) => Err((Fault::Cheated, MALFORMED.into())),
            // Otherwise a device that was losing could simply say that the other had left.
            (Message::Claim, Some(current)) if !current.is_done => {
                let is_fair = current.output.was_away && !current.round.is_owed();
                let conceded = is_fair.then(|| self.concede()).flatten();
                conceded.ok_or((
                    Fault::Abandoned,
                    "claimed the game, but this device had not left".into(),
                ))
            }
            (message, Some(current)) if !current.is_done => {
                current.round.receive(tie, message, &mut current.output)
            }
            (Message::Done, _) if !mailbox.is_done => return mailbox.is_done = true,
            (Message::Again, _) if !mailbox.wants_again => return mailbox.wants_again = true,
            _ if mailbox.strays < STRAYS => return mailbox.strays += 1,
            _ => Err((Fault::Cheated, MALFORMED.into())),
        };
        verdict.unwrap_or_else(|(fault, offence)| self.expel(tie, fault, &offence));
    }

    /// Ends the game against this device's own seat.
    fn concede(&mut self) -> Option<()> {
        let CurrentGame { seat, round, output, has_resigned, .. } = self.running()?;
        let ending = if *has_resigned { Ending::Resigned } else { Ending::Abandoned };
        round.forfeit(ending((*seat)?), output);
        Some(())
    }

    fn expel(&mut self, tie: usize, fault: Fault, offence: &str) {
        self.mailboxes[tie].is_gone = true;
        match &mut self.current {
            None => self.failure = Some(LinkError::Gone),
            Some(CurrentGame { round, output, .. }) if output.record.is_none() => {
                convict(&self.game, &mut **round, tie, (fault, offence), output);
                self.failure = output.record.is_none().then(|| LinkError::Referee(offence.into()));
                // No seat is to blame for a third device that vanishes, but the steps are still of use.
                if self.failure.is_some() && fault == Fault::Abandoned {
                    round.forfeit(Ending::Adjourned, output);
                    let remark = format!("The referee {offence}.");
                    output
                        .record
                        .iter_mut()
                        .for_each(|kept| kept.remarks.insert(0, remark.clone()));
                }
            }
            Some(_) => {}
        }
    }

    /// Seats move on by one from game to game. A host that plays starts in the first.
    fn seat_of(&self, place: usize) -> Seat {
        Seat(((place + self.games as usize) % self.game.seats()) as u8)
    }

    fn begin(&mut self, started: i64) {
        let Journal { player, offer, ties, .. } = &self.journal;
        let playing = (offer.trust != Trust::Referee).then_some(player);
        let mut players =
            Vec::from_iter(playing.into_iter().chain(ties.iter().map(|t| &t.player)).cloned());
        players.rotate_right(self.seat_of(0).index());
        let tickets = ties.iter().map(|tie| ticket(&tie.key)).collect();
        let first = usize::from(playing.is_some());
        let guests = Vec::from_iter((0..ties.len()).map(|tie| self.seat_of(first + tie)));
        let (terms, seat) =
            (Terms { tickets, started, players, seat: Seat(0) }, playing.map(|_| self.seat_of(0)));
        for (mailbox, &seat) in self.mailboxes.iter_mut().zip(&guests) {
            mailbox.sent.push(Message::Terms(Terms { seat, ..terms.clone() }).to_wire());
        }
        self.sit(terms, seat, &guests);
    }

    /// Takes the host's terms, if they seat this device's player and the host's as the protocol does.
    fn agree(&mut self, mut terms: Terms) -> Option<()> {
        let Journal { player, offer, ties, .. } = &self.journal;
        terms.players = terms.players.iter().map(tidy).collect();
        let (seat, host) = (terms.seat, self.seat_of(0));
        let has_host = || seat != host && terms.players[host.index()] == ties[0].player;
        let is_sound = terms.players.len() == self.game.seats()
            && terms.players.get(seat.index()) == Some(player)
            && terms.tickets.contains(&ticket(&ties[0].key))
            && (offer.trust == Trust::Referee || has_host());
        is_sound.then(|| self.sit(terms, Some(seat), &[]))
    }

    fn sit(&mut self, terms: Terms, seat: Option<Seat>, guests: &[Seat]) {
        let (game, mut output) = (&self.game, RoundOutput::default());
        let id = hash("id", &[terms.tickets.as_flattened(), &self.games.to_be_bytes()]);
        let mut header = Header::new(RecordId::from_bytes(&id), game, terms.players);
        header.started = Some(terms.started);
        let secret = hash("game", &[&self.journal.secret, &self.games.to_be_bytes()]);
        let round: Box<dyn Round> = match (self.journal.offer.trust, seat) {
            (Trust::Sealed, Some(seat)) => {
                Box::new(Sealed::new(game, header.clone(), seat, secret, &mut output))
            }
            (trust, Some(seat)) if !self.journal.is_host => {
                let host = (trust == Trust::Host).then(|| self.seat_of(0));
                Box::new(Refereed::new(game, header.clone(), seat, host))
            }
            _ => {
                let seed = Seed(u64::from_le_bytes(short(&hash("dice", &[&secret]))));
                Box::new(Umpire::new(game, header.clone(), seed, (seat, guests), &mut output))
            }
        };
        for mailbox in &mut self.mailboxes {
            (mailbox.is_done, mailbox.wants_again, mailbox.strays, mailbox.bytes) =
                Default::default();
        }
        let (wants_again, has_resigned, has_forgery, is_done) = Default::default();
        self.current = Some(CurrentGame {
            header,
            seat,
            round,
            output,
            wants_again,
            has_resigned,
            has_forgery,
            is_done,
        });
        self.games += 1;
    }
}
