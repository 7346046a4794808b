//! The guest, North, cheats, and the host's record must say so.

use bluffkit_core::records::{Ending, Record};
use bluffkit_core::{Seat, Seed, Wire};

use super::Room;
use crate::journal::Entry;
use crate::message::{Message, Opening};
use crate::series::Series;

const NORTH: Seat = Seat(1);

/// A room in which the guest's program has stopped playing, and sends whatever it is given.
struct Cheater {
    room: Room,
    labels: Vec<u8>,
}

fn series(room: &mut Room, index: usize) -> &mut Series {
    room.nodes[index].link.shared.series.as_mut().unwrap()
}

impl Cheater {
    /// It commits to these labels, and the host sets up too.
    fn new(game: &str, labels: &[u8], setup: &[&str]) -> Cheater {
        let mut room = Room::of(1, game, &[""], false);
        room.seat_all();
        // Its own rules would object to what follows.
        let guest = series(&mut room, 1);
        guest.current.as_mut().unwrap().round = Box::new(Deaf);
        let (id, mut cheater) = (
            guest.current.as_ref().unwrap().header.id.clone(),
            Cheater { room, labels: labels.into() },
        );
        if !labels.is_empty() {
            cheater.send(Message::Commit(
                cheater.all().iter().map(|opening| opening.commitment(&id, NORTH)).collect(),
                0,
            ));
        }
        setup.iter().for_each(|action| cheater.host_plays(action));
        cheater
    }

    /// Ghosts 0 to 3 are North's front row, from e5 to b5; 1 is bad.
    fn ghosts(labels: [u8; 8]) -> Cheater {
        Cheater::new("ghosts", &labels, &["bad:b1,c1,d1,e1"])
    }

    fn all(&self) -> Vec<Opening> {
        (0..)
            .zip(&self.labels)
            .map(|(object, &label)| Opening { object, label, salt: [7; 16] })
            .collect()
    }

    fn send(&mut self, message: Message) {
        self.send_bytes(message.to_wire());
    }

    fn send_bytes(&mut self, bytes: Vec<u8>) {
        series(&mut self.room, 1).mailboxes[0].sent.push(bytes);
        self.room.wait(1);
    }

    fn step(&mut self, action: &str, openings: Vec<Opening>) {
        self.send(Message::Step(action.into(), 0, openings));
    }

    fn host_plays(&mut self, action: &str) {
        series(&mut self.room, 0).enter(Entry::Play(action.into(), 0)).expect(action);
        self.room.wait(1);
    }

    /// The host's moves and the guest's, by turns.
    fn trade(&mut self, moves: &str) {
        for (index, action) in moves.split(' ').enumerate() {
            if index % 2 == 0 { self.host_plays(action) } else { self.step(action, Vec::new()) }
        }
    }

    fn verdict(mut self, ending: Ending, remark: &str) -> Record {
        assert!(self.room.record(0).is_some(), "it went unnoticed");
        let record = self.room.finish(1);
        assert_eq!(
            (record.ending, &*record.remarks[0], &record.scores[..]),
            (ending, remark, &[1.0, 0.0][..])
        );
        record
    }
}

pub(super) struct Deaf;

impl crate::play::Round for Deaf {
    fn has_turn(&self) -> bool {
        false
    }
    fn play(&mut self, _: &str, _: u32, _: &mut crate::play::RoundOutput) -> Option<()> {
        None
    }
    fn resign(&mut self, _: &mut crate::play::RoundOutput) {}
    fn receive(
        &mut self,
        _: usize,
        _: Message,
        _: &mut crate::play::RoundOutput,
    ) -> crate::play::Verdict {
        Ok(())
    }
    fn is_owed(&self) -> bool {
        false
    }
    fn awaited(&self) -> Option<usize> {
        None
    }
    fn seat_of(&self, _: usize) -> Option<Seat> {
        None
    }
    fn forfeit(&mut self, _: Ending, _: &mut crate::play::RoundOutput) {}
}

const FAIR: [u8; 8] = [0, 0, 1, 1, 0, 0, 1, 1];
/// The host then takes ghost 0.
const CAPTURE: &str = "e2-e3 e5-e4 e3-e4";
/// Ghost 0 then stands on an exit, and it is North's turn.
const RUN: &str = "b2-a2 e5-f5 a2-a3 f5-f4 a3-a2 f4-f3 a2-a3 f3-f2 a3-a2 f2-f1 a2-a3";

#[test]
fn an_honest_script_is_not_accused() {
    let mut cheater = Cheater::ghosts(FAIR);
    cheater.trade(RUN);
    cheater.step("f1-out", cheater.all()[..1].into());
    cheater.send(Message::Close(false, cheater.all()));
    let record = cheater.room.finish(1);
    assert_eq!(
        (record.ending, record.scores, record.remarks.len()),
        (Ending::Rules, vec![0.0, 1.0], 0)
    );
}

#[test]
fn changing_a_colour_is_caught() {
    let mut cheater = Cheater::ghosts(FAIR);
    cheater.trade(CAPTURE);
    cheater.send(Message::Open(vec![Opening { label: 1, ..cheater.all()[0] }]));
    let remark = "North opened a secret that differs from the one it had sealed.";
    let record = cheater.verdict(Ending::Cheated(NORTH), remark);
    assert_eq!((record.steps.len(), record.unopened), (4, vec![NORTH]));
}

#[test]
fn five_bad_ghosts_are_caught_even_after_a_win() {
    let mut cheater = Cheater::ghosts([0, 1, 1, 1, 0, 0, 1, 1]);
    cheater.trade(RUN);
    cheater.step("f1-out", cheater.all()[..1].into());
    cheater.send(Message::Close(false, cheater.all()));
    let record = cheater
        .verdict(Ending::Cheated(NORTH), "North opened a setup that the rules do not allow.");
    assert_eq!(record.steps.last().unwrap().action, "f1-out");
}

#[test]
fn escaping_with_a_bad_ghost_is_caught_whatever_is_opened() {
    let cases: [(&[u8], _, _); 3] = [
        (&[1], Ending::Cheated(NORTH), "North played `f1-out`, which the rules do not allow."),
        (
            &[0],
            Ending::Cheated(NORTH),
            "North opened a secret that differs from the one it had sealed.",
        ),
        (&[], Ending::Cheated(NORTH), "North played `f1-out`, which the rules do not allow."),
    ];
    for (claims, ending, remark) in cases {
        let mut cheater = Cheater::ghosts([1, 0, 0, 1, 0, 0, 1, 1]);
        cheater.trade(RUN);
        cheater.step(
            "f1-out",
            claims.iter().map(|&label| Opening { label, ..cheater.all()[0] }).collect(),
        );
        cheater.verdict(ending, remark);
    }
}

#[test]
fn moving_out_of_turn_is_caught_sealed_or_refereed() {
    let mut cheater = Cheater::ghosts(FAIR);
    cheater.step("e5-e4", Vec::new());
    cheater.verdict(Ending::Cheated(NORTH), "North moved out of turn.");

    let mut cheater = Cheater::new("pennies(first: 0)", &[], &[]);
    cheater.step("heads", Vec::new());
    assert_eq!(cheater.room.finish(1).ending, Ending::Cheated(NORTH));
}

#[test]
fn ending_a_game_early_without_resigning_is_caught() {
    let mut cheater = Cheater::ghosts(FAIR);
    cheater.send(Message::Close(false, cheater.all()));
    let record =
        cheater.verdict(Ending::Cheated(NORTH), "North ended the game before it was over.");
    assert!(record.unopened.is_empty());
}

#[test]
fn refusing_to_open_is_abandonment() {
    let mut cheater = Cheater::ghosts(FAIR);
    cheater.trade(CAPTURE);
    cheater.room.wait(25);
    assert_eq!(cheater.room.record(0), None);
    cheater.room.wait(10);
    cheater.verdict(Ending::Abandoned(NORTH), "North would not give an answer that was due.");

    let mut cheater = Cheater::ghosts(FAIR);
    cheater.trade(RUN);
    cheater.step("f1-out", cheater.all()[..1].into());
    cheater.send(Message::Close(false, cheater.all()[..7].into()));
    cheater.verdict(Ending::Abandoned(NORTH), "North would not open a secret that was due.");
}

#[test]
fn a_mine_that_moves_is_caught_at_the_end() {
    let counts = [1, 4, 1, 8, 4, 4, 4, 4, 2, 2, 1, 1];
    let mut ranks = Vec::from_iter(
        (0..12).zip(counts).flat_map(|(rank, count)| std::iter::repeat_n(rank, count)),
    );
    // The last piece stands on a7.
    ranks.swap(1, 35);
    let mut cheater = Cheater::new("attack", &ranks, &["shuffle"]);
    cheater.room.play();
    cheater.room.wait(1);
    cheater.step("a7a6", Vec::new());
    assert_eq!(cheater.room.record(0), None);
    cheater.send(Message::Close(true, cheater.all()));
    cheater.verdict(Ending::Cheated(NORTH), "North played `a7a6`, which the rules do not allow.");
}

#[test]
fn a_forged_message_under_the_peers_own_key_is_cheating() {
    for bytes in [
        vec![200, 1, 2],
        Message::Finished(Vec::new(), Ending::Resigned(Seat(0)), Seed(0)).to_wire(),
    ] {
        let mut cheater = Cheater::ghosts(FAIR);
        cheater.send_bytes(bytes);
        let record = cheater.room.finish(1);
        assert!(record.ending == Ending::Cheated(NORTH) && record.remarks[0].contains("message"));
    }
}

/// Anyone on the way could have made it, so it costs no one the game.
#[test]
fn a_frame_that_is_forged_without_the_key_is_thrown_away_and_noted() {
    let mut room = Room::of(1, "ghosts", &[""], false);
    room.seat_all();
    room.nodes[0].wires[0].borrow_mut().corrupts = true;
    let record = room.finish(2);
    assert_eq!(record.ending, Ending::Rules);
    assert_eq!(record.remarks, ["A forged frame came over the link, and was thrown away."]);
}

#[test]
fn a_referee_whose_record_does_not_fit_the_game_is_caught() {
    let lies: [fn(&mut Record); 3] = [
        |record| {
            record.header.seed = (0..).map(Seed).find(|&seed| Some(seed) != record.header.seed)
        },
        |record| (record.steps.truncate(2), record.ending = Ending::Resigned(NORTH)).0,
        |record| record.steps.iter_mut().for_each(|step| step.ms += 1),
    ];
    for lie in lies {
        let mut room = Room::of(3, "kuhn", &[""], false);
        let mut record = room.finish(2);
        let (game, journal) =
            (series(&mut room, 1).game.clone(), room.nodes[1].stored.clone().unwrap());
        let mut journal = crate::journal::Journal::open(&journal).unwrap();
        let is_end = |entry: &Entry| matches!(entry, Entry::Heard(_, bytes) if matches!(Message::decode(bytes), Ok(Message::Finished(..))));
        journal.entries.truncate(journal.entries.iter().position(is_end).unwrap());
        lie(&mut record);
        let end = Message::Finished(record.steps, record.ending, record.header.seed.unwrap());
        journal.entries.push(Entry::Heard(0, end.to_wire()));
        let guests = Series::new(game, journal).current.unwrap().output.record.unwrap();
        assert_eq!(guests.ending, Ending::Cheated(Seat(0)));
    }
}

#[test]
fn a_referee_cannot_declare_a_draw() {
    let [resigned, cheated] = [Ending::Resigned(Seat(0)), Ending::Cheated(Seat(0))];
    for (ending, verdict) in
        [(resigned, resigned), (Ending::Agreed, cheated), (Ending::Adjourned, cheated)]
    {
        let mut room = Room::of(3, "kuhn", &[""], false);
        let record = room.finish(2);
        let game = series(&mut room, 1).game.clone();
        let mut journal =
            crate::journal::Journal::open(room.nodes[1].stored.as_ref().unwrap()).unwrap();
        let is_news = |entry: &Entry| matches!(entry, Entry::Heard(_, bytes) if matches!(Message::decode(bytes), Ok(Message::Told(..))));
        journal.entries.truncate(journal.entries.iter().position(is_news).unwrap() + 1);
        let deal = record.steps.into_iter().take_while(|step| step.seat.is_none()).collect();
        let end = Message::Finished(deal, ending, record.header.seed.unwrap());
        journal.entries.push(Entry::Heard(0, end.to_wire()));
        let guests = Series::new(game, journal).current.unwrap().output.record.unwrap();
        assert_eq!(guests.ending, verdict);
    }
}

#[test]
fn no_message_in_any_place_can_panic_a_device_or_spoil_its_record() {
    let mut rng = Seed(1).rng();
    for (seed, game) in
        (0..60).zip(["ghosts(max_plies: 60)", "kuhn", "attack(max_plies: 20)"].iter().cycle())
    {
        let mut room = Room::of(seed, game, &[""], false);
        room.finish(2);
        for _ in 0..20 {
            let index = rng.below(2);
            let mut journal =
                crate::journal::Journal::open(room.nodes[index].stored.as_ref().unwrap()).unwrap();
            let (count, at) = (journal.entries.len(), rng.below(journal.entries.len()));
            match &mut journal.entries[at] {
                Entry::Heard(_, bytes) if rng.chance(0.7) => {
                    let at = rng.below(bytes.len());
                    bytes[at] = rng.bits() as u8 >> rng.below(8);
                }
                _ => journal.entries.swap(at, rng.below(count)),
            }
            let game = series(&mut room, index).game.clone();
            if let Some(record) =
                Series::new(game.clone(), journal).current.and_then(|current| current.output.record)
            {
                record.verify(&game).unwrap();
            }
        }
    }
}
