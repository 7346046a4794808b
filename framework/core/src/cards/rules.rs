//! A [`CardGame`] as a [`Game`].

use smallvec::SmallVec;

use super::event::{Operation, witness};
use super::game::distinct;
use super::pack::{MOST_CARDS, Pack, ids};
use super::pile::{Pending, Piles};
use super::view::{CardPercept, CardView};
use super::{CardGame, Deck, Pile, Sight, extractor, facts, presentation, retrace, twin};
use crate::game::facets::learning::LONGEST_ROLLOUT;
use crate::game::{Capabilities, Info};
use crate::parts::{GamePart, Options};
use crate::simple::{moves, words};
use crate::{Action, Game, Mover, PartError, Registry, Rng, Seat, Seats, Seed, Turn, Wire};

/// The [`Game`] that a [`CardGame`] stands for. It dereferences to that. Each card that is dealt is
/// one step of chance, whose notation is the card's name.
pub struct WithDeck<G: CardGame> {
    pub(super) game: G,
    pub(super) pack: Pack<G::Card>,
    pub(super) names: Vec<String>,
    has_policy: bool,
}

/// The whole truth of a [`CardGame`].
#[derive(Clone, Debug, PartialEq)]
pub struct CardState<Table> {
    /// What everyone sees.
    pub table: Table,
    pub(super) piles: Piles,
}

impl Registry {
    /// Adds a card game with no options, and its extractor.
    pub fn add_card_game<G: CardGame + Clone>(
        &mut self,
        name: &str,
        about: &str,
        game: G,
    ) -> Result<(), PartError> {
        self.add_card_game_with(name, about, move |_| Ok(game.clone()), |part| part)
    }

    /// The same for a game that is made from its options, which `declare` adds to its part.
    pub fn add_card_game_with<G: CardGame>(
        &mut self,
        name: &str,
        about: &str,
        make: impl Fn(&Options) -> Result<G, PartError> + Clone + Send + Sync + 'static,
        declare: impl FnOnce(GamePart) -> GamePart,
    ) -> Result<(), PartError> {
        let make = move |options: &Options| {
            let too_many = || options.unfit("a deck has from 1 to 128 cards, and at most 10 seats");
            WithDeck::new(make(options)?).ok_or_else(too_many)
        };
        self.add_game(declare(GamePart::game(name, about, make.clone())))?;
        self.add_extractor(extractor::part(make).only_for(name))
    }
}

impl<G: CardGame> WithDeck<G> {
    /// Wraps a game, unless it has no cards, more than 128, or more than 10 seats.
    pub fn new(game: G) -> Option<WithDeck<G>> {
        let (pack, names) = (Pack::new(game.deck())?, game.info().seats);
        (names.len() <= 10).then_some(())?;
        let mut rules = WithDeck { game, pack, names, has_policy: false };
        let mut state = rules.start();
        rules.deal_all(&mut state, &mut Seed(0).rng());
        // A rule of thumb may have nothing to say of the first move, but only the default has no room for one.
        rules.has_policy = rules.game.turn(&state.table).is_some_and(|seat| {
            size_of_val(&rules.game.policy(&state.table, &rules.sight(&state, seat))) > 0
        });
        Some(rules)
    }

    /// The action that stands for a move.
    ///
    /// # Panics
    /// If the move takes more than 8 bytes.
    pub fn action(chosen: G::Move) -> Action {
        moves::action(&chosen)
    }

    /// The move that a seat's action stands for, if any does.
    pub fn move_of(action: Action) -> Option<G::Move> {
        moves::move_of(action)
    }

    /// The outcome of chance that deals a card, if the deck has it.
    pub fn outcome(&self, card: G::Card) -> Option<Action> {
        self.pack.find(card, self.pack.kinds.all).map(|id| Action(id.into()))
    }

    /// The weight of such an outcome: the copies of its card in the pile that is being dealt from.
    pub fn copies_to_deal(&self, state: &CardState<G::Table>, outcome: Action) -> u32 {
        let there = state.piles.pending.first().map_or(0, |order| state.piles.ids(order.from));
        (there & self.pack.kinds.copies(outcome.0 as u8)).count_ones()
    }

    /// What a seat sees of a state.
    #[inline]
    pub fn sight<'a>(&'a self, state: &'a CardState<G::Table>, seat: Seat) -> Sight<'a, G::Card> {
        self.sight_of(&state.piles, seat)
    }

    #[inline]
    pub(super) fn sight_of<'a>(&'a self, piles: &'a Piles, seat: Seat) -> Sight<'a, G::Card> {
        Sight { piles, pack: &self.pack, names: &self.names, seat, sees_all: false }
    }

    pub(super) fn seats(&self) -> Seats {
        Seats::all(self.names.len())
    }

    pub(super) fn moves_of(
        &self,
        table: &G::Table,
        sight: &Sight<G::Card>,
    ) -> SmallVec<[G::Move; 64]> {
        distinct(self.game.moves(table, sight), self.pack.kinds.has_copies)
    }

    /// The table before the first deal, and what was done to the cards in setting it.
    pub(super) fn opening(&self, operations: Option<&mut Vec<Operation>>) -> CardState<G::Table> {
        let mut piles = Piles::new(self.pack.kinds.len(), self.pack.kinds.all);
        let table = self.game.start(&mut Deck { piles: &mut piles, pack: &self.pack, operations });
        let mut state = CardState { table, piles };
        self.settle(&mut state, None);
        state
    }

    /// Takes a step, and says whether there is anything to tell. An order is told when it is complete.
    #[inline]
    pub(super) fn step(
        &self,
        state: &mut CardState<G::Table>,
        by: Mover,
        action: Action,
        operations: Option<&mut Vec<Operation>>,
    ) -> bool {
        let Mover::Seat(seat) = by else {
            let there = state.piles.ids(state.piles.pending[0].from);
            let id = ids(there & self.pack.kinds.copies(action.0 as u8)).next();
            return self.deal_card(state, id.expect("a listed outcome is a card"), operations);
        };
        self.play(state, seat, moves::listed(action), operations);
        true
    }

    #[inline]
    fn play(
        &self,
        state: &mut CardState<G::Table>,
        seat: Seat,
        chosen: G::Move,
        mut operations: Option<&mut Vec<Operation>>,
    ) {
        let mut deck = Deck {
            piles: &mut state.piles,
            pack: &self.pack,
            operations: operations.as_deref_mut(),
        };
        self.game.apply(&mut state.table, &mut deck, seat, chosen);
        if !state.piles.pending.is_empty() {
            self.settle(state, operations);
        }
    }

    #[inline]
    fn deal_card(
        &self,
        state: &mut CardState<G::Table>,
        id: u8,
        mut operations: Option<&mut Vec<Operation>>,
    ) -> bool {
        let piles = &mut state.piles;
        let (Pending { from, to, count }, position) = (piles.pending[0], piles.position(id));
        piles.take(id, from);
        piles.put(id, to);
        piles.fresh |= 1 << id;
        piles.pending[0].count -= 1;
        // Each card that leaves an ordered pile is told by itself, with its position.
        if count > 1 && piles.len(from) > 0 && !from.is_ordered() {
            return false;
        }
        let fresh = std::mem::take(&mut piles.fresh);
        if let Some(operations) = &mut operations {
            let dealt = piles.in_order(to).filter(|id| fresh >> id & 1 == 1);
            operations.extend(dealt.map(|id| Operation::Passed {
                id,
                from,
                position,
                to,
                is_named: false,
            }));
        }
        self.settle(state, operations);
        true
    }

    /// Drops the orders that are complete or have run out of cards, and tells the game when all are.
    fn settle(&self, state: &mut CardState<G::Table>, mut operations: Option<&mut Vec<Operation>>) {
        let (CardState { table, piles }, mut calls) = (state, 0);
        while piles
            .pending
            .first()
            .is_some_and(|first| first.count == 0 || piles.len(first.from) == 0)
        {
            piles.pending.remove(0);
            if piles.pending.is_empty() {
                calls += 1;
                assert!(calls < 1000, "`dealt` keeps ordering cards from a pile that has none");
                self.game.dealt(
                    table,
                    &mut Deck { piles, pack: &self.pack, operations: operations.as_deref_mut() },
                );
            }
        }
    }

    /// Deals all that is ordered, and returns how many cards that was.
    #[inline]
    fn deal_all(&self, state: &mut CardState<G::Table>, rng: &mut Rng) -> u64 {
        let (mut left, mut listed, mut dealt) = ([0; MOST_CARDS], 0, 0);
        while let Some(&Pending { from, to, count }) = state.piles.pending.first() {
            let piles = &mut state.piles;
            if piles.ids(from) != listed {
                left.iter_mut().zip(ids(piles.ids(from))).for_each(|(place, id)| *place = id);
            }
            let size = piles.len(from);
            for last in (0..size).rev().take(count.into()) {
                let drawn = rng.below(last + 1);
                let id = left[drawn];
                left[drawn] = left[last];
                piles.take(id, from);
                piles.put(id, to);
                dealt += 1;
            }
            (piles.pending[0].count, piles.fresh) = (0, 0);
            // Cards that were dealt back to their own pile are no longer where the list has them.
            listed = if from == to { 0 } else { piles.ids(from) };
            self.settle(state, None);
        }
        dealt
    }

    fn playout(&self, state: &mut CardState<G::Table>, rng: &mut Rng) -> u64 {
        let mut plies = 0;
        loop {
            if !state.piles.pending.is_empty() {
                plies += self.deal_all(state, rng);
            }
            let Some(seat) = self.game.turn(&state.table) else { return plies };
            let chosen = self.game.random_move(&state.table, &self.sight(state, seat), rng);
            self.play(state, seat, chosen, None);
            plies += 1;
        }
    }

    fn rollout(&self, state: &mut CardState<G::Table>, rng: &mut Rng, payoffs: &mut [f32]) {
        // Chance has a generator of its own, so that one seed deals the same cards after any moves.
        let mut luck = Seed(rng.bits()).rng();
        for moves in 0.. {
            if !state.piles.pending.is_empty() {
                let is_gathered = state.piles.len(Pile::Stock) == self.pack.kinds.len();
                let mut estimates = self.seats().zip(&mut *payoffs).map(|(seat, payoff)| {
                    self.game.estimate(&state.table, seat).map(|estimate| *payoff = estimate)
                });
                if is_gathered && estimates.all(|estimate| estimate.is_some()) {
                    return;
                }
                self.deal_all(state, &mut luck);
            }
            let Some(seat) = self.game.turn(&state.table) else { break };
            let sight = self.sight(state, seat);
            let chosen = match moves < LONGEST_ROLLOUT {
                true => self.by_policy(&state.table, &sight, rng),
                false => self.game.random_move(&state.table, &sight, rng),
            };
            self.play(state, seat, chosen, None);
        }
        for (seat, payoff) in self.seats().zip(payoffs) {
            *payoff = self.game.payoff(&state.table, seat);
        }
    }

    #[inline]
    fn by_policy(&self, table: &G::Table, sight: &Sight<G::Card>, rng: &mut Rng) -> G::Move {
        let (mut chosen, mut total) = (None, 0.0);
        for (open, weight) in self.game.policy(table, sight) {
            total += weight;
            if weight > 0.0 && (chosen.is_none() || rng.chance((weight / total).into())) {
                chosen = Some(open);
            }
        }
        chosen.unwrap_or_else(|| self.game.random_move(table, sight, rng))
    }
}

impl<G: CardGame> std::ops::Deref for WithDeck<G> {
    type Target = G;

    fn deref(&self) -> &G {
        &self.game
    }
}

impl<G: CardGame> Game for WithDeck<G> {
    type State = CardState<G::Table>;
    type Percept = CardPercept<G::Table, G::Move>;
    type View = CardView<G::Table, G::Move>;

    fn info(&self) -> Info {
        let mut info = self.game.info();
        info.structure = info.structure.map(|structure| structure.with_chance());
        // Everyone else sees a hand that faces outwards, so there is nothing to read in its holder.
        let orders = self.start().piles.pending;
        if !orders.iter().any(|order| matches!(order.to, Pile::Outward(_))) {
            info.default_extractor.get_or_insert_with(|| extractor::NAME.into());
        }
        if self.has_policy && info.default_agent == Info::new("", &[]).default_agent {
            info.default_agent = "rollouts".into();
        }
        info
    }

    fn start(&self) -> Self::State {
        self.opening(None)
    }

    #[inline]
    fn turn(&self, state: &Self::State) -> Turn {
        match state.piles.pending.is_empty() {
            true => self.game.turn(&state.table).map_or(Turn::Over, Turn::of),
            false => Turn::Chance,
        }
    }

    fn actions(&self, state: &Self::State, by: Mover, out: &mut Vec<Action>) {
        match by {
            Mover::Seat(seat) => {
                let moves = self.moves_of(&state.table, &self.sight(state, seat));
                out.extend(moves.into_iter().map(Self::action));
            }
            Mover::Chance => {
                let there =
                    state.piles.pending.first().map_or(0, |order| state.piles.ids(order.from));
                out.extend(self.pack.kinds.among(there).map(|kind| Action(kind.into())));
            }
        }
    }

    fn apply(
        &self,
        state: &mut Self::State,
        by: Mover,
        action: Action,
        tell: &mut impl FnMut(Seat, Self::Percept),
    ) {
        let mut operations = Vec::new();
        if !self.step(state, by, action, Some(&mut operations)) {
            return;
        }
        let (mover, is_dealing) = (by.seat(), !state.piles.pending.is_empty());
        for seat in self.seats() {
            let (events, is_open) = witness(&operations, seat, &self.pack.kinds);
            let chosen =
                mover.filter(|&mover| is_open || mover == seat).map(|_| moves::listed(action));
            tell(
                seat,
                CardPercept { mover, chosen, events, table: state.table.clone(), is_dealing },
            );
        }
    }

    fn advance(&self, state: &mut Self::State, by: Mover, action: Action) {
        self.step(state, by, action, None);
    }

    fn payoff(&self, state: &Self::State, seat: Seat) -> f32 {
        self.game.payoff(&state.table, seat)
    }

    fn view(&self, seat: Seat) -> Self::View {
        let mut operations = Vec::new();
        let CardState { table, piles } = self.opening(Some(&mut operations));
        let (events, _) = witness(&operations, seat, &self.pack.kinds);
        let mut view = CardView::new(seat, table.clone(), &self.pack.kinds);
        let is_dealing = !piles.pending.is_empty();
        self.observe(
            &mut view,
            &CardPercept { mover: None, chosen: None, events, table, is_dealing },
        );
        view
    }

    fn observe(&self, view: &mut Self::View, percept: &Self::Percept) {
        view.observe(percept, &self.pack.kinds);
    }

    fn legal(&self, view: &Self::View, out: &mut Vec<Action>) {
        out.extend(self.moves_in(view).into_iter().map(Self::action));
    }

    fn notation(&self, by: Mover, action: Action, out: &mut String) {
        let name = match by {
            Mover::Seat(_) => Self::move_of(action).map(|chosen| self.game.notation(chosen)),
            Mover::Chance => self.pack.cards.get(action.0 as usize).map(words::notation),
        };
        out.push_str(name.as_deref().unwrap_or("?"));
    }

    fn capabilities(&self, can: &mut Capabilities<Self>) {
        if self.pack.kinds.has_copies {
            can.chance_weight = Some(Self::copies_to_deal);
        }
        can.random_action = Some(|rules, state, seat, rng| {
            Self::action(rules.game.random_move(&state.table, &rules.sight(state, seat), rng))
        });
        can.unlisted = Some(|rules, view, action| {
            let chosen = Self::move_of(action).filter(|&chosen| Self::action(chosen) == action);
            let allows = |chosen| rules.game.allows(&view.table, &rules.sight_in(view), chosen);
            rules.has_turn(view) && chosen.is_some_and(allows)
        });
        can.playout = Some(Self::playout);
        can.sampler = Some(Self::sampler);
        can.knowledge = Some(|rules, state, seat, out| {
            for pile in Pile::all().filter(|pile| pile.is_seen_by(seat) && pile.holder().is_some())
            {
                out.extend(state.piles.in_order(pile).map(|id| rules.pack.kinds.of(id)));
            }
            state.table.encode(out);
        });
        can.labels = Some(extractor::labels);
        can.twin = Some(twin::invent);
        can.retrace = Some(retrace::invent);
        can.percept_facts = Some(facts::of_percept);
        if self.has_policy {
            can.policy = Some(|rules, state, seat, out| {
                let sight = rules.sight(state, seat);
                let weighed = rules.game.policy(&state.table, &sight).into_iter();
                out.extend(weighed.map(|(open, weight)| (Self::action(open), weight)));
            });
            can.advice = Some(|rules, view, out| {
                let sight = rules.sight_in(view);
                let weighed = rules.game.policy(&view.table, &sight).into_iter();
                out.extend(weighed.map(|(open, weight)| (Self::action(open), weight)));
            });
            can.rollout = Some(Self::rollout);
        }
        presentation::add(can);
        self.game.capabilities(can);
        // A game's own encoding has its table.
        can.view_facts.get_or_insert(match can.encoders {
            [] => facts::of_view,
            _ => facts::of_piles,
        });
    }
}
