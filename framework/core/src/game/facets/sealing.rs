//! Play between two devices, neither of which knows the other's secrets.

use crate::game::World;
use crate::game::adapter::{Erased, Shared, TypedView, TypedWorld};
use crate::label::Label;
use crate::{Action, Game, Seat};

/// What two devices need to play a game whose only secrets are labels.
///
/// The game has two seats. It opens with a setup, in which each seat labels its own objects, at once
/// and unseen, by actions or by chance. After that one seat acts at a time, with no chance, and both
/// see every action. An ending that depends on labels not yet shown must be known to the seat whose
/// turn it would be.
#[expect(clippy::type_complexity, reason = "each signature is its function's documentation")]
pub struct Sealed<G: Game> {
    /// The actions by which a seat would set up these labels, unless the rules forbid them.
    pub arrange: fn(&G, Seat, &[Label]) -> Option<Vec<Action>>,
    /// Appends the objects, by owner and id, whose labels a legal action shows to both seats. Either
    /// seat's view from before the action must give the same.
    pub shown: fn(&G, &G::View, Action, &mut Vec<(Seat, u16)>),
    /// The state behind a view, after the setup, given the labels that the other seat has opened.
    /// The rest get stand-ins under which that seat can do all that it truly could, and the game goes
    /// on as long as it truly could. It is `None` if no setup has the opened labels.
    pub disguise: fn(&G, &G::View, &[Option<Label>]) -> Option<G::State>,
}

/// The setups of a [`Sealed`] game.
pub trait RulesSealing {
    /// Whether the game can be played sealed.
    fn can_seal(&self) -> bool;
    /// The actions that set up these labels, if any do.
    fn arrange(&self, owner: Seat, labels: &[Label]) -> Option<Vec<Action>>;
}

/// One device's side of a [`Sealed`] game.
pub trait ViewSealing {
    /// The objects whose labels a legal action shows.
    fn shown(&self, action: Action) -> Vec<(Seat, u16)>;
    /// A world with placeholder labels for the objects that the other seat has not revealed.
    fn disguise(&self, opened: &[Option<Label>]) -> Option<Box<dyn World>>;
}

impl<G: Game> RulesSealing for Erased<G> {
    fn can_seal(&self) -> bool {
        self.0.can.sealed.is_some() && self.0.can.labels.is_some()
    }

    fn arrange(&self, owner: Seat, labels: &[Label]) -> Option<Vec<Action>> {
        (self.0.can.sealed.as_ref()?.arrange)(&self.0.game, owner, labels)
    }
}

impl<G: Game> ViewSealing for TypedView<G> {
    fn shown(&self, action: Action) -> Vec<(Seat, u16)> {
        let mut objects = Vec::new();
        if let Some(sealed) = &self.shared.can.sealed {
            (sealed.shown)(&self.shared.game, &self.view, action, &mut objects);
        }
        objects
    }

    fn disguise(&self, opened: &[Option<Label>]) -> Option<Box<dyn World>> {
        let Shared { game, can, .. } = &*self.shared;
        let state = (can.sealed.as_ref()?.disguise)(game, &self.view, opened)?;
        Some(Box::new(TypedWorld::new(&self.shared, state)))
    }
}
