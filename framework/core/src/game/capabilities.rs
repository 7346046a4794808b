//! The optional parts of a game.

use serde::{Deserialize, Serialize};

use super::{Encoder, Export, History, Layout, Transcript};
use crate::profiling::Label;
use crate::scene::{Answer, Pick, Scene};
use crate::text::Fault;
use crate::{Action, Game, Mover, Rng, Seat};

/// The optional parts of a [`Game`]. Each is a plain function that takes the game first, so a
/// method fits: `can.sample = Some(Self::sample)`.
#[non_exhaustive]
#[expect(clippy::type_complexity, reason = "each signature is its capability's documentation")]
pub struct Capabilities<G: Game> {
    /// The relative likelihood of a chance outcome. Without it all are equally likely.
    pub chance_weight: Option<fn(&G, &G::State, Action) -> u32>,
    /// Invents a state that fits a view and, as far as it can, a guess at the hidden labels.
    /// Without it, search finds states by replaying the seat's percepts, which is slower and can fail.
    pub sample: Option<fn(&G, &G::View, &Guess, &mut Rng) -> Option<G::State>>,
    /// Appends what one seat knows of a state that others may not, such as its hand, in any encoding.
    /// A search gives that to the seats that it simulates in a sampled state. Without it they know
    /// their `labels`, or else only their legal actions.
    pub knowledge: Option<fn(&G, &G::State, Seat, &mut Vec<u8>)>,
    /// Draws uniformly from a seat's actions, faster than listing them.
    pub random_action: Option<fn(&G, &G::State, Seat, &mut Rng) -> Action>,
    /// Plays uniformly random actions to the end, and returns how many.
    pub playout: Option<fn(&G, &mut G::State, &mut Rng) -> u64>,
    /// Plays several such games from one state, side by side, and writes each seat's mean payoff.
    pub playouts: Option<fn(&G, &G::State, &mut Rng, &mut [f32]) -> Batch>,
    /// Appends the true label of each of a seat's hidden objects, by object id, or nothing while
    /// they have none. Profiling needs it.
    pub labels: Option<fn(&G, &G::State, Seat, &mut Vec<Label>)>,
    /// Gives all of a seat's hidden objects, in play or not, these labels. With this and an extractor,
    /// a game whose only secrets are labels is sampled exactly from the belief, with no `sample`.
    pub relabel: Option<fn(&G, &mut G::State, Seat, &[Label])>,
    /// Invents another history that differs only in what is hidden from a seat, if there is one.
    /// The leak check needs it.
    pub twin: Option<fn(&G, &[(Mover, Action)], Seat, &mut Rng) -> Option<History>>,
    /// Answers the picks that a person has made so far. Without it each action is a button.
    pub scene: Option<fn(&G, &G::View, &[Pick]) -> Answer>,
    /// A seat's scene with nothing hidden, for going over a finished game.
    pub reveal: Option<fn(&G, &G::State, &G::View) -> Scene>,
    /// Reads a typed action, or says why it cannot be played. Without it the text must be the
    /// notation of a legal action, in either case.
    pub interpret: Option<fn(&G, &G::View, &str) -> Result<Action, String>>,
    /// Puts a percept in words for the log of the game, given the view before it.
    pub narrate: Option<fn(&G, &G::View, &G::Percept) -> Option<String>>,
    /// Reads the games in a file of the game's own format.
    pub import: Option<fn(&G, &str) -> Vec<Result<Transcript, Fault>>>,
    /// Writes games in that format.
    pub export: Option<Export<G>>,
    /// Lets two devices play with no referee that knows both sides. It needs `labels` too.
    pub sealed: Option<Sealed<G>>,
    /// Estimates of a seat's payoff in an unfinished game, from 0 to 1. The first is the usual one.
    pub evaluations: &'static [Gauge<G>],
    /// Numbers that describe how a seat played a finished game, for an imitation to match.
    pub measures: &'static [Gauge<G>],
    /// The blocks of its encoding for learners. The first, with the legal actions, should tell
    /// positions apart.
    pub encoders: &'static [Encoder<G>],
    /// The plainest legal action with the same effect as this one, or `None` if it does nothing, like
    /// walking into a wall. Without it each action stands for itself.
    pub effect: Option<fn(&G, &G::View, Action) -> Option<Action>>,
    /// Gives actions the fixed numbers that reinforcement learners want.
    pub numbering: Option<Numbering<G>>,
}

/// A number for each action, which means much the same on every turn and for every seat.
pub struct Numbering<G: Game> {
    /// How many numbers there are.
    pub count: fn(&G) -> u32,
    /// A legal action's number. No other that is legal in this view may have it.
    pub number: fn(&G, &G::View, Action) -> u32,
}

/// A named number that is read off a state, for one seat.
pub struct Gauge<G: Game> {
    /// Its name.
    pub name: &'static str,
    /// Reads it.
    pub read: fn(&G, &G::State, Seat) -> f32,
}

/// What a game has for agents that search by evaluation or that learn. Each is asked for by its index here.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Aids {
    /// The names of its [evaluations](Capabilities::evaluations).
    pub evaluations: Vec<String>,
    /// The names of its [measures](Capabilities::measures).
    pub measures: Vec<String>,
    /// The [blocks](Capabilities::encoders) of its encoding.
    pub layouts: Vec<Layout>,
    /// How many numbers its [numbering](Capabilities::numbering) has, if it has one.
    pub numbers: Option<u32>,
}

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

impl<G: Game> Capabilities<G> {
    pub(super) fn of(game: &G) -> Self {
        let mut can = Capabilities {
            chance_weight: None,
            sample: None,
            knowledge: None,
            random_action: None,
            playout: None,
            playouts: None,
            labels: None,
            relabel: None,
            twin: None,
            scene: None,
            reveal: None,
            interpret: None,
            narrate: None,
            import: None,
            export: None,
            sealed: None,
            evaluations: &[],
            measures: &[],
            encoders: &[],
            effect: None,
            numbering: None,
        };
        game.capabilities(&mut can);
        can
    }

    pub(super) fn aids(&self, game: &G) -> Aids {
        let names = |all: &[Gauge<G>]| all.iter().map(|gauge| gauge.name.into()).collect();
        Aids {
            evaluations: names(self.evaluations),
            measures: names(self.measures),
            layouts: self.encoders.iter().map(|encoder| (encoder.layout)(game)).collect(),
            numbers: self.numbering.as_ref().map(|numbering| (numbering.count)(game)),
        }
    }

    pub(super) fn has(&self, capability: Capability) -> bool {
        match capability {
            Capability::Sample => self.sample.is_some(),
            Capability::Knowledge => self.knowledge.is_some(),
            Capability::Labels => self.labels.is_some(),
            Capability::Relabel => self.relabel.is_some(),
            Capability::Twin => self.twin.is_some(),
            Capability::Import => self.import.is_some(),
            Capability::Sealed => self.sealed.is_some() && self.labels.is_some(),
        }
    }
}

/// The [`Capabilities`] that the framework has no stand-in for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Capability {
    /// [`Capabilities::sample`]
    Sample,
    /// [`Capabilities::knowledge`]
    Knowledge,
    /// [`Capabilities::labels`]
    Labels,
    /// [`Capabilities::relabel`]
    Relabel,
    /// [`Capabilities::twin`]
    Twin,
    /// [`Capabilities::import`]
    Import,
    /// [`Capabilities::sealed`]
    Sealed,
}

/// How much a call of [`Capabilities::playouts`] played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Batch {
    /// The games.
    pub games: u64,
    /// The steps of all of them.
    pub plies: u64,
}

/// A guess at the labels of other seats' hidden objects, for a sampler to follow.
#[derive(Clone, Debug, Default)]
pub struct Guess(Vec<Vec<Label>>);

impl Guess {
    /// The labels guessed for a seat's objects, by object id, if there is a guess.
    pub fn of(&self, seat: Seat) -> Option<&[Label]> {
        self.0.get(seat.index()).map(Vec::as_slice).filter(|labels| !labels.is_empty())
    }

    /// Replaces the guess for a seat.
    pub fn set(&mut self, seat: Seat, labels: &[Label]) {
        if self.0.len() <= seat.index() {
            self.0.resize(seat.index() + 1, Vec::new());
        }
        labels.clone_into(&mut self.0[seat.index()]);
    }
}
