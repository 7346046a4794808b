//! Hold'em as a card game.

use bluffkit_core::cards::{self, Card, CardGame, CardSet, Deck, News, Sight, WithDeck};
use bluffkit_core::game::{Capabilities, Info, Structure};
use bluffkit_core::parts::Options;
use bluffkit_core::scene::Scene;
use bluffkit_core::{PartError, Rng, Seat};

use crate::interface::{self, scene, words};
use crate::player::{self, Decision, Strength};
use crate::table::BOARD;
use crate::terms::{Chips, Terms};
use crate::{Move, Table, encoding};

/// The rules, with their options.
#[derive(Clone, Debug)]
pub struct Holdem {
    pub(crate) terms: Terms,
    /// The most that any seat can lose, and the most that any can win.
    extremes: (Chips, Chips),
}

impl Holdem {
    /// The game with these options.
    pub fn from_options(options: &Options) -> Result<Holdem, PartError> {
        Terms::from_options(options).map(Holdem::new)
    }

    pub(crate) fn new(terms: Terms) -> Holdem {
        Holdem { extremes: terms.extremes(), terms }
    }

    /// The payoff of a seat that ends with so many chips.
    #[inline]
    pub(crate) fn payoff_with(&self, chips: Chips, seat: Seat) -> f32 {
        let (loss, gain) = self.extremes;
        let above_worst = chips + loss - self.terms.stacks[seat.index()];
        (f64::from(above_worst) / f64::from(loss + gain)).min(1.0) as f32
    }

    #[inline]
    pub(crate) fn decision<'a>(&'a self, table: &'a Table, sight: &Sight<Card>) -> Decision<'a> {
        let strength = Strength::of(sight.hand(), sight.set(BOARD));
        Decision::new(&self.terms, &table.betting, sight.seat(), strength)
    }
}

impl CardGame for Holdem {
    type Card = Card;
    type Table = Table;
    type Move = Move;

    fn info(&self) -> Info {
        let mut info = Info::new("Texas Hold'em", &words::NAMES[..self.terms.seats]);
        let in_blinds = |chips: Chips| (f64::from(chips) / f64::from(self.terms.big_blind)) as f32;
        let stakes = -in_blinds(self.extremes.0)..=in_blinds(self.extremes.1);
        let structure = Structure::zero_sum().with_hands_dealt_from(CardSet::DECK.len());
        info.structure = Some(structure.with_stakes_per_100_hands(stakes, "big blinds"));
        info.rules_text = interface::primer::rules(&self.terms);
        info.guide = interface::primer::GUIDE.map(String::from).into();
        info.art = cards::art();
        info.emblem = ["AH", "AC", cards::CHIP].map(String::from).into();
        info.exports_unopened = true;
        info
    }

    fn deck(&self) -> impl IntoIterator<Item = Card> {
        CardSet::DECK
    }

    fn start(&self, deck: &mut Deck<Card>) -> Table {
        Table::new(&self.terms, deck)
    }

    #[inline]
    fn turn(&self, table: &Table) -> Option<Seat> {
        table.betting.actor
    }

    #[inline]
    fn moves(&self, table: &Table, sight: &Sight<Card>) -> impl IntoIterator<Item = Move> {
        table.betting.menu(&self.terms, sight.seat())
    }

    fn allows(&self, table: &Table, sight: &Sight<Card>, chosen: Move) -> bool {
        table.betting.objection(&self.terms, sight.seat(), chosen).is_none()
    }

    #[inline]
    fn apply(&self, table: &mut Table, deck: &mut Deck<Card>, seat: Seat, chosen: Move) {
        table.act(seat, chosen);
        table.proceed(&self.terms, deck);
    }

    #[inline]
    fn dealt(&self, table: &mut Table, deck: &mut Deck<Card>) {
        table.proceed(&self.terms, deck);
    }

    #[inline]
    fn payoff(&self, table: &Table, seat: Seat) -> f32 {
        self.payoff_with(table.stack(seat), seat)
    }

    #[inline]
    fn policy(&self, table: &Table, sight: &Sight<Card>) -> impl IntoIterator<Item = (Move, f32)> {
        self.decision(table, sight).weights(None)
    }

    fn likelihood(&self, table: &Table, sight: &Sight<Card>, chosen: Move) -> f32 {
        self.decision(table, sight).likelihood(table.styles[sight.seat().index()], chosen)
    }

    #[inline]
    fn random_move(&self, table: &Table, sight: &Sight<Card>, rng: &mut Rng) -> Move {
        let menu = table.betting.menu(&self.terms, sight.seat());
        menu[rng.below(menu.len())]
    }

    fn notation(&self, chosen: Move) -> String {
        chosen.to_string()
    }

    fn scene(&self, table: &Table, sight: &Sight<Card>) -> Scene {
        scene::draw(&self.terms, table, sight)
    }

    fn narrate(&self, news: &News<Self>) -> Option<String> {
        words::narrate(news)
    }

    fn capabilities(&self, can: &mut Capabilities<WithDeck<Self>>) {
        can.rollout = Some(player::rollout);
        interface::install(can);
        encoding::install(can);
        // They are not `default`, so a phone does without them.
        #[cfg(not(target_family = "wasm"))]
        if self.terms.are_usual_for_two() {
            let file = include_bytes!("../trained/heads-up.learned").into();
            can.weights = Some(bluffkit_core::game::ShippedWeights {
                file,
                are_default: false,
                suit_other_options: true,
            });
        }
        #[cfg(not(target_family = "wasm"))]
        crate::files::install(can);
    }
}
