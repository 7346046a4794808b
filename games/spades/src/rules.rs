//! The rules.

use bluffkit_core::cards::{
    self, Card, CardGame, CardSet, Deck, News, Pile, Sight, Suit, Trick, WithDeck,
};
use bluffkit_core::game::{Capabilities, Info, Numbering, Structure};
use bluffkit_core::scene::Scene;
use bluffkit_core::{Rng, Seat};
use serde::{Deserialize, Serialize};

use crate::table::{BAG_LIMIT, BAG_PENALTY, TRICKS, TRUMPS, Table, partner, team};
use crate::{bidding, encoding, playing, scene, words};

pub(crate) const NAMES: [&str; 4] = ["South", "West", "North", "East"];
/// Where the cards go that have been played.
pub(crate) const PLAYED: Pile = Pile::FaceUp(0);
/// A team that sinks to this has lost.
pub(crate) const LOWEST_SCORE: i16 = -200;
/// After so many hands the team that is ahead wins.
pub(crate) const MOST_HANDS: u8 = 40;
/// One hand can give a team 230 points and cost the other 290.
const WIDEST_MARGIN: f32 = 520.0;
/// How often a player is taken to depart from the rule of thumb.
const DOUBT: f32 = 0.4;

/// The game.
#[derive(Clone, Debug)]
pub struct Spades {
    /// The score that wins. With none, one hand is played.
    pub target: Option<i16>,
}

/// What a seat does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Move {
    /// So many tricks; 0 is nil.
    Bid(u8),
    /// A card.
    Play(Card),
}

/// The most that a seat may bid: partners cannot promise more tricks than there are.
#[inline]
pub(crate) fn highest_bid(table: &Table, seat: Seat) -> u8 {
    TRICKS.saturating_sub(table.bid(partner(seat)).unwrap_or(0))
}

#[inline]
pub(crate) fn playable(table: &Table, hand: CardSet) -> CardSet {
    let others = hand - hand.of_suit(Suit::Spades);
    let is_barred = table.trick.is_empty() && !table.spades_broken && !others.is_empty();
    if is_barred { others } else { table.trick.playable(hand) }
}

fn deal(deck: &mut Deck<Card>) {
    (0..4).for_each(|seat| deck.deal(Pile::Hand(Seat(seat)), TRICKS.into()));
}

impl Spades {
    fn end_hand(&self, table: &mut Table, deck: &mut Deck<Card>) {
        table.score_hand();
        table.is_over = self.target.is_none_or(|target| {
            let decides =
                table.scores.iter().any(|s| s.points >= target || s.points <= LOWEST_SCORE);
            decides && table.lead(0) != 0 || table.hands == MOST_HANDS
        });
        if !table.is_over {
            *table = Table::new(table.hands, table.scores, table.last_trick);
            deck.gather();
            deal(deck);
        }
    }
}

impl CardGame for Spades {
    type Card = Card;
    type Table = Table;
    type Move = Move;

    fn info(&self) -> Info {
        let mut info = Info::new("Spades", &NAMES);
        let structure = Structure::zero_sum().with_teams([[0, 2], [1, 3]]);
        info.structure = Some(match self.target {
            Some(_) => structure,
            None => structure.with_stakes(-WIDEST_MARGIN..=WIDEST_MARGIN, "points"),
        });
        (info.rules_text, info.guide) = (words::rules(self.target), words::guide());
        info.initials = "bnajkqt".into();
        info.art = cards::art();
        info.emblem = ["QS", "KS", "AS"].map(String::from).into();
        info
    }

    fn deck(&self) -> impl IntoIterator<Item = Card> {
        CardSet::DECK
    }

    fn start(&self, deck: &mut Deck<Card>) -> Table {
        deal(deck);
        Table::new(0, Default::default(), Trick::new(Seat(0), 4))
    }

    #[inline]
    fn turn(&self, table: &Table) -> Option<Seat> {
        (!table.is_over).then(|| table.bidder().unwrap_or_else(|| table.trick.to_play()))
    }

    fn moves(&self, table: &Table, sight: &Sight<Card>) -> impl IntoIterator<Item = Move> {
        let (bids, cards) = match table.bidder() {
            Some(seat) => (highest_bid(table, seat) + 1, CardSet::default()),
            None => (0, playable(table, sight.hand())),
        };
        (0..bids).map(Move::Bid).chain(cards.into_iter().map(Move::Play))
    }

    #[inline]
    fn random_move(&self, table: &Table, sight: &Sight<Card>, rng: &mut Rng) -> Move {
        match table.bidder() {
            Some(seat) => Move::Bid(rng.below(usize::from(highest_bid(table, seat)) + 1) as u8),
            None => Move::Play(playable(table, sight.hand()).pick(rng).expect("it has a card")),
        }
    }

    #[inline]
    fn apply(&self, table: &mut Table, deck: &mut Deck<Card>, seat: Seat, chosen: Move) {
        let card = match chosen {
            Move::Bid(tricks) => return table.bids[seat.index()] = Some(tricks),
            Move::Play(card) => card,
        };
        if !table.spades_broken && card.suit() == Suit::Spades {
            table.spades_broken = true;
            if table.trick.is_empty() {
                deck.lacks(Pile::Hand(seat), |held| held.suit() != Suit::Spades);
            }
        }
        deck.play_to_trick(card, &mut table.trick);
        if table.trick.is_complete() {
            let winner = table.trick.winner(TRUMPS);
            table.won[winner.index()] += 1;
            table.last_trick = std::mem::replace(&mut table.trick, Trick::new(winner, 4));
            if deck.len(Pile::Hand(seat)) == 0 {
                self.end_hand(table, deck);
            }
        }
    }

    fn payoff(&self, table: &Table, seat: Seat) -> f32 {
        let lead = table.lead(team(seat));
        match self.target {
            Some(_) => 0.5 + 0.5 * f32::from(lead.signum()),
            None => 0.5 + 0.5 * f32::from(lead) / WIDEST_MARGIN,
        }
    }

    #[inline]
    fn policy(&self, table: &Table, sight: &Sight<Card>) -> impl IntoIterator<Item = (Move, f32)> {
        let (seat, hand) = (sight.seat(), sight.hand());
        let bids = table.bidder().map(|_| bidding::considered(table, seat, hand));
        let cards =
            bids.is_none().then(|| playing::considered(table, seat, hand, sight.set(PLAYED)));
        let bids = bids.into_iter().flatten().map(|(bid, weight)| (Move::Bid(bid), weight));
        bids.chain(cards.into_iter().flatten().map(|(card, weight)| (Move::Play(card), weight)))
    }

    fn likelihood(&self, table: &Table, sight: &Sight<Card>, chosen: Move) -> f32 {
        let (seat, hand) = (sight.seat(), sight.hand());
        match chosen {
            Move::Bid(bid) => bidding::likelihood(table, seat, hand, bid),
            Move::Play(card) => {
                let is_usual = playing::usual(table, seat, hand, sight.set(PLAYED)) == Some(card);
                (1.0 - DOUBT) * f32::from(is_usual) + DOUBT / playable(table, hand).len() as f32
            }
        }
    }

    /// The lead, with each bag at its share of the penalty, against the spread of the hands to come.
    fn estimate(&self, table: &Table, seat: Seat) -> Option<f32> {
        const POINTS_A_HAND: f32 = 55.0;
        const SPREAD_OF_A_HAND: f32 = 45.0;
        let [ours, theirs] = [team(seat), 1 - team(seat)].map(|team| table.scores[team]);
        let to_go = f32::from(self.target? - ours.points.max(theirs.points)) / POINTS_A_HAND;
        let bag = f32::from(BAG_PENALTY) / f32::from(BAG_LIMIT) * (to_go / 4.0).clamp(0.0, 1.0);
        let lead = f32::from(table.lead(team(seat)))
            - bag * (f32::from(ours.bags) - f32::from(theirs.bags));
        Some(1.0 / (1.0 + libm::expf(-lead / (SPREAD_OF_A_HAND * to_go.max(1.0).sqrt()))))
    }

    fn notation(&self, chosen: Move) -> String {
        match chosen {
            Move::Bid(0) => "nil".into(),
            Move::Bid(tricks) => format!("bid {tricks}"),
            Move::Play(card) => format!("{card:?}").to_lowercase(),
        }
    }

    fn scene(&self, table: &Table, sight: &Sight<Card>) -> Scene {
        scene::of(self, table, sight)
    }

    fn narrate(&self, news: &News<Self>) -> Option<String> {
        words::narrate(news)
    }

    fn capabilities(&self, can: &mut Capabilities<WithDeck<Self>>) {
        can.interpret = Some(words::interpret);
        can.numbering = Some(Numbering {
            count: |_| 52 + u32::from(TRICKS) + 1,
            number: |_, _, action| encoding::number(action).into(),
        });
        can.encoders = encoding::BLOCKS;
        // They are not `default`, so a phone does without them.
        #[cfg(not(target_family = "wasm"))]
        {
            let file = include_bytes!("../trained/spades.learned").into();
            can.weights = Some(bluffkit_core::game::ShippedWeights {
                file,
                are_default: false,
                suit_other_options: true,
            });
        }
    }
}
