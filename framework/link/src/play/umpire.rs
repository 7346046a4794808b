//! A game that this device referees.

use bluffkit_core::playing::Refusal;
use bluffkit_core::records::{Ending, Header};
use bluffkit_core::{Match, Ruleset, Seat, Seed};

use super::{OUT_OF_PLACE, OUT_OF_TURN, Round, RoundOutput, Verdict, cheat, illegal};
use crate::message::Message;

pub(crate) struct Umpire {
    /// Every seat is remote to it: this device's own is played at a table.
    game: Match,
    header: Header,
    seed: Seed,
    /// This device's, if it plays too.
    seat: Option<Seat>,
    /// By tie, each guest's seat and the turn that it was last given, while it has a seat.
    guests: Vec<Option<(Seat, Option<u32>)>>,
    /// By seat, all that it has been told, since an agent may take it over.
    told: Vec<Vec<Vec<u8>>>,
}

impl Umpire {
    pub(crate) fn new(
        game: &Ruleset,
        mut header: Header,
        seed: Seed,
        (seat, guests): (Option<Seat>, &[Option<Seat>]),
        output: &mut RoundOutput,
    ) -> Umpire {
        header.seed = Some(seed);
        let guests = guests.iter().map(|&seat| Some((seat?, None))).collect();
        let told = vec![Vec::new(); game.seats()];
        let mut umpire =
            Umpire { game: Match::remote(game, seed), header, seed, seat, guests, told };
        umpire.tell(output);
        umpire
    }

    pub(crate) fn told(&self, seat: Seat) -> &[Vec<u8>] {
        &self.told[seat.index()]
    }

    pub(crate) fn awaits(&self, seat: Seat) -> bool {
        self.game.turn().awaits(seat.into())
    }

    /// Stops sending to a guest, whose seat an agent takes over.
    pub(crate) fn release(&mut self, tie: usize) {
        self.guests[tie] = None;
    }

    /// A guest is sent nothing for a step that tells it nothing, since that would be a tell.
    fn tell(&mut self, output: &mut RoundOutput) {
        let game = &mut self.game;
        let news =
            Vec::from_iter((0..self.told.len()).map(|at| game.news(Seat(at as u8)).to_vec()));
        self.told.iter_mut().zip(&news).for_each(|(told, news)| told.extend_from_slice(news));
        if let Some(seat) = self.seat {
            output.percepts.extend_from_slice(&news[seat.index()]);
        }
        output.record = game.referee().record(self.header.clone());
        for (tie, guest) in self.guests.iter_mut().enumerate() {
            let Some((seat, given)) = guest else { continue };
            let taken = game.referee().turns_taken(*seat).len() as u32;
            let turn = game.turn().awaits((*seat).into()).then_some(taken);
            let percepts = &news[seat.index()][..];
            if !percepts.is_empty() || turn.is_some() && turn != *given {
                output.outbox.push((tie, Message::Told(percepts.into(), turn)));
                *given = turn;
            }
            if let Some(record) = &output.record {
                let end = Message::Finished(record.steps.clone(), record.ending, self.seed);
                output.outbox.push((tie, end));
            }
        }
    }

    pub(crate) fn step(
        &mut self,
        seat: Seat,
        action: &str,
        ms: u32,
        output: &mut RoundOutput,
    ) -> Result<(), Refusal> {
        self.awaits(seat).then_some(()).ok_or(Refusal::OutOfTurn)?;
        self.game.play_named(seat, action, ms).map_err(|_| Refusal::Illegal)?;
        self.tell(output);
        Ok(())
    }
}

impl Round for Umpire {
    fn has_turn(&self) -> bool {
        self.seat.is_some_and(|seat| self.awaits(seat))
    }

    fn play(&mut self, action: &str, ms: u32, output: &mut RoundOutput) -> Option<()> {
        self.step(self.seat?, action, ms, output).ok()
    }

    fn resign(&mut self, output: &mut RoundOutput) {
        self.seat.into_iter().for_each(|seat| self.forfeit(Ending::Resigned(seat), output));
    }

    fn receive(&mut self, tie: usize, message: Message, output: &mut RoundOutput) -> Verdict {
        let seat = self.seat_of(tie).ok_or_else(|| cheat(OUT_OF_PLACE))?;
        match message {
            Message::Step(action, ms, _) => {
                self.step(seat, &action, ms, output).map_err(|refusal| {
                    if refusal == Refusal::OutOfTurn {
                        cheat(OUT_OF_TURN)
                    } else {
                        illegal(&action)
                    }
                })
            }
            Message::Resign => {
                self.forfeit(Ending::Resigned(seat), output);
                Ok(())
            }
            _ => Err(cheat(OUT_OF_PLACE)),
        }
    }

    fn is_owed(&self) -> bool {
        false
    }

    fn awaited(&self) -> Option<usize> {
        self.guests.iter().position(|guest| guest.is_some_and(|(seat, _)| self.awaits(seat)))
    }

    fn seat_of(&self, tie: usize) -> Option<Seat> {
        self.guests[tie].map(|(seat, _)| seat)
    }

    fn forfeit(&mut self, ending: Ending, output: &mut RoundOutput) {
        // Only a view or an agent can fail, and it has neither.
        self.game.stop(ending).ok();
        self.tell(output);
    }

    fn umpire(&self) -> Option<&Umpire> {
        Some(self)
    }

    fn umpire_mut(&mut self) -> Option<&mut Umpire> {
        Some(self)
    }
}
