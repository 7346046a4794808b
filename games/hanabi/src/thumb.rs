//! The rule of thumb. It gives each move a merit, by the [conventions](crate::conventions), and takes
//! the best: rescue a last copy that is about to be discarded, play, hint a card that can be played,
//! or else discard.

use arrayvec::ArrayVec;
use bluffkit_core::Seat;
use bluffkit_core::cards::{Pile, Sight};

use crate::card::{Card, Clue, Copies, Faces};
use crate::conventions::{self, Needs, Reading, next_discard};
use crate::hand::{Hand, LARGEST_HAND};
use crate::rules::{Hanabi, Move};
use crate::table::{HINTS, MOST_SEATS, Table};

// The merit of each kind of move. Moves of one kind differ by less than kinds do.
const RESCUE: i32 = 900;
const PLAY: i32 = 800;
const LAST_CHANCE: i32 = 650;
const HINT_TO_PLAY: i32 = 500;
const HINT_TO_KEEP: i32 = 400;
const DISCARD: i32 = 300;
const IDLE_HINT: i32 = 200;
const RISKY_DISCARD: i32 = 100;
/// A move with less is made only for want of another, and search does not try it.
const SENSIBLE: i32 = 0;
const MISLEADING_HINT: i32 = -200;
const BLIND_PLAY: i32 = -400;
/// The most that a hint gains or loses by the cards that it touches.
const MOST_WORTH: i32 = 45;

/// How often a partner is taken to make the rule's move, another sensible one, or any at all.
const HABITS: [f32; 3] = [0.8, 0.19, 0.01];

/// Each legal move, with its merit.
type Merits = ArrayVec<(Move, i32), { 2 * LARGEST_HAND + Clue::ALL.len() * (MOST_SEATS - 1) }>;

/// The best move with a weight of 1, and with 0 the others that are worth a search. A seat that has
/// a card to play or to rescue does not discard or idle: its partner would not know why.
#[inline]
pub(crate) fn considered(
    game: &Hanabi,
    table: &Table,
    sight: &Sight<Card>,
) -> impl Iterator<Item = (Move, f32)> + use<> {
    let merits = merits(game, table, sight);
    let best = best(&merits);
    let is_busy = merits.iter().any(|&(_, merit)| merit >= PLAY);
    let least = if is_busy { HINT_TO_KEEP - MOST_WORTH } else { SENSIBLE };
    merits.into_iter().filter_map(move |(open, merit)| match Some(open) == best {
        true => Some((open, 1.0)),
        false => (merit >= least).then_some((open, 0.0)),
    })
}

pub(crate) fn likelihood(game: &Hanabi, table: &Table, sight: &Sight<Card>, chosen: Move) -> f32 {
    let merits = merits(game, table, sight);
    let Some(&(_, merit)) = merits.iter().find(|&&(open, _)| open == chosen) else { return 0.0 };
    let sensible = merits.iter().filter(|&&(_, merit)| merit >= SENSIBLE).count();
    HABITS[0] * f32::from(best(&merits) == Some(chosen))
        + HABITS[1] * f32::from(merit >= SENSIBLE) / sensible.max(1) as f32
        + HABITS[2] / merits.len() as f32
}

/// The first of the best.
fn best(merits: &Merits) -> Option<Move> {
    merits.iter().rev().max_by_key(|&&(_, merit)| merit).map(|&(open, _)| open)
}

fn merits(game: &Hanabi, table: &Table, sight: &Sight<Card>) -> Merits {
    let (outlook, mut merits) = (Outlook::new(game, table, sight), Merits::new());
    outlook.weigh_own_cards(table.hand(sight.seat()), &mut merits);
    for (place, partner) in outlook.partners.iter().enumerate().filter(|_| table.hints > 0) {
        for clue in Clue::ALL.into_iter().filter(|clue| partner.faces.meets(clue.faces())) {
            let merit = outlook.weigh_hint(partner, clue, place == 0);
            merits.push((Move::Hint(partner.seat, clue), merit));
        }
    }
    merits
}

/// What the seat to move has to go on.
struct Outlook<'a> {
    table: &'a Table,
    needs: Needs,
    /// From the next to move.
    partners: ArrayVec<Partner, { MOST_SEATS - 1 }>,
    /// The cards that may be in its own hand.
    unseen: Copies,
    /// The cards that partners mean to play.
    coming: Faces,
    /// The cards that are hinted in some hand, as far as it knows.
    hinted: Faces,
}

struct Partner {
    seat: Seat,
    cards: ArrayVec<Card, LARGEST_HAND>,
    faces: Faces,
    /// What its cards can be, by all that both it and the seat to move see.
    unseen: Faces,
    plan: Plan,
}

/// What a partner will do with its hand, if it is told no more.
#[derive(Clone, Copy, Default)]
struct Plan {
    /// The cards that it will play, and that fit.
    plays: Faces,
    /// How many it will play that do not.
    misplays: i32,
    /// The card that it will discard when it has nothing to play.
    discard: Faces,
}

impl Plan {
    fn of(hand: &Hand, cards: &[Card], unseen: Faces, needs: &Needs) -> Plan {
        let (mut plan, mut useless) = (Plan::default(), None);
        for (&note, &card) in hand.notes().iter().zip(cards) {
            let fits = needs.playable.has(card) && !plan.plays.has(card);
            match needs.read(note, unseen) {
                Reading::Fits | Reading::ShouldFit if fits => {
                    plan.plays = plan.plays | Faces::of(card);
                }
                // It will see that the second of two copies is useless, if it knows what they are.
                Reading::Fits if note.possible.len() == 1 => {}
                Reading::Fits | Reading::ShouldFit => plan.misplays += 1,
                Reading::Useless => useless = useless.or(Some(card)),
                Reading::Unclear => {}
            }
        }
        let discard = useless.or_else(|| cards.get(next_discard(hand)?).copied());
        Plan { discard: discard.map_or(Faces::NONE, Faces::of), ..plan }
    }

    /// Whether its next move costs a life or a point.
    fn is_harmful(&self, needs: &Needs) -> bool {
        self.misplays > 0 || self.plays.is_empty() && self.discard.meets(needs.critical)
    }
}

impl<'a> Outlook<'a> {
    fn new(game: &Hanabi, table: &'a Table, sight: &Sight<Card>) -> Outlook<'a> {
        let (needs, mut partners) = (Needs::of(table), ArrayVec::<Partner, _>::new());
        for seat in game.partners(sight.seat()) {
            let cards: ArrayVec<_, _> =
                sight.cards(Pile::Outward(seat)).take(LARGEST_HAND).collect();
            let faces = cards.iter().fold(Faces::NONE, |faces, &card| faces | Faces::of(card));
            partners.push(Partner {
                seat,
                cards,
                faces,
                unseen: Faces::ALL,
                plan: Plan::default(),
            });
        }
        let unseen_by = |partners: &[Partner], seat: Seat| {
            let others = partners.iter().filter(|other| other.seat != seat);
            others.flat_map(|other| &other.cards).fold(table.left, |left, &card| left.without(card))
        };
        let unseen = unseen_by(&partners, sight.seat());
        let (mut coming, mut hinted) = (Faces::NONE, Faces::NONE);
        for place in 0..partners.len() {
            let unseen = unseen_by(&partners, partners[place].seat).any();
            let partner = &mut partners[place];
            let hand = table.hand(partner.seat);
            (partner.unseen, partner.plan) =
                (unseen, Plan::of(hand, &partner.cards, unseen, &needs));
            coming = coming | partner.plan.plays;
            for (_, &card) in hand.notes().iter().zip(&partner.cards).filter(|(n, _)| n.is_hinted) {
                hinted = hinted | Faces::of(card);
            }
        }
        for note in table.hand(sight.seat()).notes() {
            let faces = if note.promised.is_empty() { note.possible } else { note.promised };
            if (faces & unseen.any()).len() == 1 {
                hinted = hinted | faces & unseen.any();
            }
        }
        Outlook { table, needs, partners, unseen, coming, hinted }
    }

    /// The chance, in hundredths, that a card of its own has one of these faces.
    fn percent(&self, possible: Faces, faces: Faces) -> i32 {
        (100 * self.unseen.count(possible & faces) / self.unseen.count(possible).max(1)) as i32
    }

    fn weigh_own_cards(&self, hand: &Hand, merits: &mut Merits) {
        let Outlook { table, needs, .. } = self;
        for (position, &note) in (0..).zip(hand.notes()) {
            let reading = needs.read(note, self.unseen.any());
            let may_fit = note.possible.meets(needs.playable & self.unseen.any());
            let chance_to_fit = || self.percent(note.possible, needs.playable);
            let play = match reading {
                Reading::Fits => PLAY + 10,
                Reading::ShouldFit => PLAY + i32::from(!note.promised.is_empty()),
                _ if !may_fit => BLIND_PLAY,
                _ if table.stock == 0 && table.lives > 1 => LAST_CHANCE + chance_to_fit(),
                _ if note.is_hinted => SENSIBLE,
                _ => BLIND_PLAY + 1,
            };
            merits.push((Move::Play(position), play));
            let discard = match reading {
                _ if table.hints >= HINTS => continue,
                Reading::Useless => DISCARD + 10,
                _ if next_discard(hand) == Some(position.into()) => DISCARD,
                _ if hand.unhinted() != 0 => SENSIBLE - 1,
                _ => RISKY_DISCARD - self.percent(note.possible, needs.critical),
            };
            merits.push((Move::Discard(position), discard));
        }
    }

    fn weigh_hint(&self, partner: &Partner, clue: Clue, is_next: bool) -> i32 {
        let (Outlook { table, needs, .. }, faces) = (self, clue.faces());
        let (mut hand, before) = (*table.hand(partner.seat), partner.plan);
        // What the cards that it touches for the first time are worth: they will be kept.
        let (mut touched, mut hinted, mut worth) = (0, self.hinted, 0);
        for (position, (note, &card)) in hand.notes().iter().zip(&partner.cards).enumerate() {
            touched |= u8::from(faces.has(card)) << position;
            if faces.has(card) && !note.is_hinted {
                worth += if (needs.needed & !hinted).has(card) { 4 } else { -10 };
                hinted = hinted | Faces::of(card);
            }
        }
        conventions::hear(&mut hand, clue, touched, needs.playable);
        let after = Plan::of(&hand, &partner.cards, partner.unseen, needs);
        let new_plays = after.plays & !before.plays;
        if after.misplays > before.misplays
            || new_plays.meets(self.coming)
            || after.is_harmful(needs) && !before.is_harmful(needs)
        {
            return MISLEADING_HINT - after.misplays;
        }
        worth += 12 * new_plays.len() as i32 + i32::from(matches!(clue, Clue::Colour(_)));
        let is_kept = |faces: Faces| before.discard.meets(faces) && !after.discard.meets(faces);
        // Near the end a discard uses up a turn that someone needs for a play.
        let is_stalling = table.stock <= 2 && !self.coming.is_empty();
        let kind = if is_next && before.is_harmful(needs) && !after.is_harmful(needs) {
            RESCUE
        } else if !new_plays.is_empty() {
            HINT_TO_PLAY
        } else if is_kept(needs.critical) || after.misplays < before.misplays || is_stalling {
            HINT_TO_KEEP
        } else {
            IDLE_HINT
        };
        kind + worth.clamp(-MOST_WORTH, MOST_WORTH)
    }
}
