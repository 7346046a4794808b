//! A run of games between the same devices, as a function of its journal.

use bluffkit_core::records::{Ending, Header, RecordId};
use bluffkit_core::{Ruleset, Seat, Seed, Wire};

use crate::channel::ticket;
use crate::journal::{Entry, Journal, Loss};
use crate::message::{Message, Receipt, Terms, introduced, tidy};
use crate::play::{Fault, Refereed, Round, RoundOutput, Sealed, Umpire, convict};
use crate::seating::{Place, usual_places};
use crate::secrets::{hash, short};
use crate::substitutes::credit;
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
    /// On a host, who has each seat of the first game.
    pub(crate) places: Vec<Place>,
    /// On a guest, the host's seat in the first game.
    hosts_place: Option<usize>,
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
    /// The seats that agents have taken over.
    pub(crate) substitutes: Vec<Seat>,
    /// The date at which a pause ends, and whether there has been one.
    pub(crate) paused_until: Option<i64>,
    pub(crate) was_paused: bool,
    has_forgery: bool,
    is_done: bool,
}

impl Series {
    pub(crate) fn new(game: Ruleset, mut journal: Journal) -> Series {
        let (entries, mailboxes) =
            (std::mem::take(&mut journal.entries), vec![Mailbox::default(); journal.ties.len()]);
        let guests = if journal.is_host { journal.ties.len() } else { 0 };
        let mut series = Series {
            places: usual_places(journal.offer.trust, guests),
            hosts_place: None,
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
        if let Some(CurrentGame { header, output, substitutes, has_forgery, is_done, .. }) =
            &mut self.current
        {
            if let Some(record) = output.record.as_mut().filter(|_| !*is_done) {
                credit(record, &header.players, substitutes, &self.game.info().seats);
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
                && self.mailboxes.iter().enumerate().all(|(tie, mailbox)| {
                    mailbox.wants_again && !mailbox.is_gone || self.seat_of_tie(tie).is_none()
                })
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
            Entry::Seating(ref places) => {
                self.journal.entries.is_empty().then(|| self.places.clone_from(places))?
            }
            Entry::PlayFor(seat, ref action, ms) => {
                let CurrentGame { round, output, .. } = self.running()?;
                round.umpire_mut()?.step(seat, action, ms, output).ok()?;
            }
            Entry::Substitute(tie, loss, ref agent) => self.substitute(tie.into(), loss, agent)?,
            Entry::Substituted(seat, ref agent) => self.note_substitute(seat, agent)?,
            Entry::Pause(until) => {
                let current = self.running()?;
                (current.paused_until, current.was_paused) = (until, true);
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
                let is_fair = current.output.was_away
                    && !current.round.is_owed()
                    && current.paused_until.is_none();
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

    /// Seats move on by one from game to game. This is a place's seat in the next.
    fn seat_of(&self, place: usize) -> Seat {
        Seat(((place + self.games as usize) % self.game.seats()) as u8)
    }

    /// On a host, who has a seat in the latest game.
    pub(crate) fn place_at(&self, seat: Seat) -> &Place {
        let (seats, moves) = (self.places.len(), self.games.saturating_sub(1) as usize);
        &self.places[(seat.index() + seats - moves % seats) % seats]
    }

    /// On a host, a guest's seat in the latest game, unless an agent has taken it over.
    pub(crate) fn seat_of_tie(&self, tie: usize) -> Option<Seat> {
        let is_its = |&seat: &Seat| *self.place_at(seat) == Place::Guest(tie as u8);
        self.game.info().all_seats().filter(|_| self.journal.is_host).find(is_its)
    }

    fn begin(&mut self, started: i64) {
        let Journal { player, ties, .. } = &self.journal;
        let mut players = Vec::from_iter(self.places.iter().map(|place| match place {
            Place::Host => player.clone(),
            Place::Guest(tie) => ties[usize::from(*tie)].player.clone(),
            Place::Computer(agent) => introduced(agent),
        }));
        players.rotate_right(self.seat_of(0).index());
        let tickets = ties.iter().map(|tie| ticket(&tie.key)).collect();
        let seat_of = |wanted: Place| {
            self.places.iter().position(|place| *place == wanted).map(|at| self.seat_of(at))
        };
        let guests = Vec::from_iter((0..ties.len()).map(|tie| seat_of(Place::Guest(tie as u8))));
        let (terms, seat) =
            (Terms { tickets, started, players, seat: Seat(0) }, seat_of(Place::Host));
        for (mailbox, &seat) in self.mailboxes.iter_mut().zip(&guests) {
            let told = seat.map(|seat| Message::Terms(Terms { seat, ..terms.clone() }));
            mailbox.sent.extend(told.map(|terms| terms.to_wire()));
        }
        self.sit(terms, seat, &guests);
    }

    /// Takes the host's terms, if they seat this device's player, and the host's as the protocol does:
    /// anywhere in the first game, and then one seat on each time.
    fn agree(&mut self, mut terms: Terms) -> Option<()> {
        let Journal { player, offer, ties, .. } = &self.journal;
        terms.players = terms.players.iter().map(tidy).collect();
        let is_hosts = |&place: &usize| {
            let seat = self.seat_of(place);
            self.hosts_place.is_none_or(|known| known == place)
                && seat != terms.seat
                && terms.players.get(seat.index()) == Some(&ties[0].player)
        };
        let plays = offer.trust != Trust::Referee;
        let hosts_place = (0..self.game.seats()).find(is_hosts).filter(|_| plays);
        let is_sound = terms.players.len() == self.game.seats()
            && terms.players.get(terms.seat.index()) == Some(player)
            && terms.tickets.contains(&ticket(&ties[0].key))
            && hosts_place.is_some() == plays;
        is_sound.then(|| {
            let seat = terms.seat;
            self.hosts_place = hosts_place;
            self.sit(terms, Some(seat), &[]);
        })
    }

    fn sit(&mut self, terms: Terms, seat: Option<Seat>, guests: &[Option<Seat>]) {
        let (game, mut output) = (&self.game, RoundOutput::default());
        let id = hash("id", &[terms.tickets.as_flattened(), &self.games.to_be_bytes()]);
        let mut header = Header::new(RecordId::from_bytes(&id), game, terms.players);
        header.started = Some(terms.started);
        let secret = hash("game", &[&self.journal.secret, &self.games.to_be_bytes()]);
        let round: Box<dyn Round> = match (self.journal.offer.trust, seat) {
            (Trust::Sealed, Some(seat)) => {
                Box::new(Sealed::new(game, header.clone(), seat, secret, &mut output))
            }
            (_, Some(seat)) if !self.journal.is_host => {
                let host = self.hosts_place.map(|place| self.seat_of(place));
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
            substitutes: Vec::new(),
            paused_until: None,
            was_paused: false,
            has_forgery,
            is_done,
        });
        self.games += 1;
    }
}
