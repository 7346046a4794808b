//! The cards that a game is played with, and their numbers.

/// The largest deck.
pub(super) const MOST_CARDS: usize = 128;

/// A set of cards, by their places in the [`Pack`]. Two copies of a card have two ids.
pub(super) type Ids = u128;

/// The members of a set, from the lowest.
#[inline]
pub(super) fn ids(mut set: Ids) -> impl Iterator<Item = u8> + Clone {
    std::iter::from_fn(move || {
        let id = (set != 0).then(|| set.trailing_zeros() as u8)?;
        set &= set - 1;
        Some(id)
    })
}

/// Which ids are copies of one card. A card's *kind* is the lowest of them. Seats are told only
/// kinds, since no one can tell copies apart.
#[derive(Clone, Debug)]
pub(super) struct Kinds {
    /// By id.
    copies: Vec<Ids>,
    pub(super) all: Ids,
    pub(super) has_copies: bool,
}

impl Kinds {
    pub(super) fn len(&self) -> usize {
        self.copies.len()
    }

    /// A card and its copies; none if there is no such card.
    #[inline]
    pub(super) fn copies(&self, id: u8) -> Ids {
        self.copies.get(usize::from(id)).copied().unwrap_or(0)
    }

    #[inline]
    pub(super) fn of(&self, id: u8) -> u8 {
        self.copies(id).trailing_zeros() as u8
    }

    /// The kinds among some cards.
    pub(super) fn among(&self, set: Ids) -> impl Iterator<Item = u8> + Clone + use<'_> {
        let is_first = move |&id: &u8| ids(set & self.copies(id)).next() == Some(id);
        ids(set).filter(is_first).map(|id| self.of(id))
    }
}

/// Every card of a game, sorted.
pub(super) struct Pack<C> {
    pub(super) cards: Vec<C>,
    pub(super) kinds: Kinds,
}

impl<C: Copy + Ord> Pack<C> {
    pub(super) fn new(cards: impl IntoIterator<Item = C>) -> Option<Pack<C>> {
        let mut cards = Vec::from_iter(cards.into_iter().take(MOST_CARDS + 1));
        (1..=MOST_CARDS).contains(&cards.len()).then_some(())?;
        cards.sort();
        let copies = Vec::from_iter(cards.iter().map(|&card| passing(&cards, |c| c == card)));
        let has_copies = copies.iter().any(|copies| copies.count_ones() > 1);
        Some(Pack { kinds: Kinds { copies, all: passing(&cards, |_| true), has_copies }, cards })
    }

    #[inline]
    pub(super) fn card(&self, id: u8) -> C {
        self.cards[usize::from(id)]
    }

    /// The cards that pass a test.
    pub(super) fn passing(&self, test: impl Fn(C) -> bool) -> Ids {
        passing(&self.cards, test)
    }

    /// A copy of a card, among some.
    #[inline]
    pub(super) fn find(&self, card: C, among: Ids) -> Option<u8> {
        ids(among).find(|&id| self.card(id) == card)
    }
}

fn passing<C: Copy>(cards: &[C], test: impl Fn(C) -> bool) -> Ids {
    cards.iter().enumerate().fold(0, |set, (id, &card)| set | Ids::from(test(card)) << id)
}
