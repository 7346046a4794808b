//! The optional parts of a game.

use std::hash::{Hash, Hasher};

use super::{
    Batch, Encoder, Export, Facts, Guess, History, Metric, Numbering, Sampler, Sealed,
    ShippedWeights, Transcript,
};
use crate::label::Label;
use crate::scene::{Answer, Pick, Scene};
use crate::text::Fault;
use crate::{Action, Game, Mover, Rng, Seat};

/// The optional parts of a [`Game`]. Each is a plain function that takes the game first, so a
/// method fits: `can.sample = Some(Self::sample)`.
#[non_exhaustive]
#[expect(clippy::type_complexity, reason = "each signature is its capability's documentation")]
pub struct Capabilities<G: Game> {
    // The rules, and faster ways to play them.
    /// The relative likelihood of a chance outcome. Without it all are equally likely.
    pub chance_weight: Option<fn(&G, &G::State, Action) -> u32>,
    /// Whether a seat may take an action that is not listed, such as a bet of any size. Agents keep to
    /// the list. It is asked only on the seat's turn, but of any bits at all. `interpret` must read
    /// such an action's notation.
    pub unlisted: Option<fn(&G, &G::View, Action) -> bool>,
    /// Draws uniformly from a seat's actions, faster than listing them.
    pub random_action: Option<fn(&G, &G::State, Seat, &mut Rng) -> Action>,
    /// Plays uniformly random actions to the end, and returns how many.
    pub playout: Option<fn(&G, &mut G::State, &mut Rng) -> u64>,
    /// Plays several such games from one state, side by side, and writes each seat's mean payoff.
    pub playouts: Option<fn(&G, &G::State, &mut Rng, &mut [f32]) -> Batch>,

    // Secrets.
    /// Invents a state that fits a view and, as far as it can, a guess at the hidden labels.
    /// Without it, search finds states by replaying the seat's percepts, which is slower and can fail.
    pub sample: Option<fn(&G, &G::View, &Guess, &mut Rng) -> Option<G::State>>,
    /// Takes the place of `sample` where work can be shared between the states that fit one view.
    pub sampler: Option<fn(&G, &G::View) -> Box<dyn Sampler<G>>>,
    /// Invents up to so many runs of steps from a state, each of which would tell a seat just these
    /// percepts. `learned` searches from them. Without it they are found by trial and error.
    pub retrace: Option<fn(&G, &G::State, Seat, &[G::Percept], usize, &mut Rng) -> Vec<History>>,
    /// Appends what one seat knows of a state that others may not, such as its hand, in any encoding.
    /// A search gives that to the seats that it simulates in a sampled state. Without it they know
    /// their `labels`, or else only their legal actions.
    pub knowledge: Option<fn(&G, &G::State, Seat, &mut Vec<u8>)>,
    /// Appends the true label of each of a seat's hidden objects, by object id, or nothing while
    /// they have none. Profiling needs it.
    pub labels: Option<fn(&G, &G::State, Seat, &mut Vec<Label>)>,
    /// Gives all of a seat's hidden objects, in play or not, these labels. With this and an extractor,
    /// a game whose only secrets are labels is sampled exactly from the belief, with no `sample`.
    pub relabel: Option<fn(&G, &mut G::State, Seat, &[Label])>,
    /// Invents another history that differs only in what is hidden from a seat, if there is one.
    /// The leak check needs it.
    pub twin: Option<fn(&G, &[(Mover, Action)], Seat, &mut Rng) -> Option<History>>,
    /// Appends the whole state, in any encoding. A solver runs the rules once for all the histories
    /// that lead to the same bytes. [`Capabilities::merge_equal_states`] writes it for you.
    pub identity: Option<fn(&G, &G::State, &mut Vec<u8>)>,

    // Presentation.
    /// Answers the picks that a person has made so far. Without it each action is a button.
    pub scene: Option<fn(&G, &G::View, &[Pick]) -> Answer>,
    /// A seat's scene with nothing hidden, for going over a finished game.
    pub reveal: Option<fn(&G, &G::State, &G::View) -> Scene>,
    /// Reads a typed action, or says why it cannot be played. Without it the text must be the
    /// notation of a legal action, in either case.
    pub interpret: Option<fn(&G, &G::View, &str) -> Result<Action, String>>,
    /// Puts a percept in words for the log of the game, given the view before it.
    pub narrate: Option<fn(&G, &G::View, &G::Percept) -> Option<String>>,

    // Learning.
    /// A rule of thumb: appends legal actions, each with the weight by which a sensible player would
    /// choose it from what the seat knows. The agent `rollouts` tries just these, even those of weight 0.
    pub policy: Option<fn(&G, &G::State, Seat, &mut Vec<(Action, f32)>)>,
    /// The same rule from the view of a seat that is to act. `learned` is shown it, and so starts as
    /// well as the rule plays. Without it `learned` must imitate the rule.
    pub advice: Option<fn(&G, &G::View, &mut Vec<(Action, f32)>)>,
    /// Plays on by that rule, and writes each seat's payoff. It may stop early and estimate them.
    /// Without it the game is played to its end, a step at a time.
    pub rollout: Option<fn(&G, &mut G::State, &mut Rng, &mut [f32])>,
    /// Estimates of a seat's payoff in an unfinished game, from 0 to 1. The first is the usual one.
    pub evaluations: &'static [Metric<G>],
    /// Numbers that describe how a seat played a finished game, for an imitation to match.
    pub measures: &'static [Metric<G>],
    /// The blocks of its encoding for learners. The first, with the legal actions, should tell
    /// positions apart.
    pub encoders: &'static [Encoder<G>],
    /// Tells a learner what is in a view, where the game has no encoders. Without it that is the scene.
    pub view_facts: Option<fn(&G, &G::View, &mut Facts)>,
    /// Tells a learner what a percept says. Without it that is every field of the percept.
    pub percept_facts: Option<fn(&G, &G::Percept, &mut Facts)>,
    /// The weights that `learned` plays by until the user trains some.
    pub weights: Option<ShippedWeights>,
    /// The plainest legal action with the same effect as this one, or `None` if it does nothing, like
    /// walking into a wall. Without it each action stands for itself.
    pub effect: Option<fn(&G, &G::View, Action) -> Option<Action>>,
    /// Gives actions the fixed numbers that reinforcement learners want.
    pub numbering: Option<Numbering<G>>,

    // Formats.
    /// Reads the games in a file of the game's own format.
    pub import: Option<fn(&G, &str) -> Vec<Result<Transcript, Fault>>>,
    /// Writes games in that format.
    pub export: Option<Export<G>>,

    // Sealing.
    /// Lets two devices play with no referee that knows both sides. It needs `labels` too.
    pub sealed: Option<Sealed<G>>,
}

/// Keeps all that is hashed, so that no two states can collide.
struct Recorder<'a>(&'a mut Vec<u8>);

impl Hasher for Recorder<'_> {
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    fn finish(&self) -> u64 {
        xxhash_rust::xxh3::xxh3_64(self.0)
    }
}

impl<G: Game> Capabilities<G> {
    /// Sets [`identity`](Capabilities::identity), for a state that derives `Hash`.
    pub fn merge_equal_states(&mut self)
    where
        G::State: Hash,
    {
        self.identity = Some(|_, state, out| state.hash(&mut Recorder(out)));
    }

    pub(super) fn of(game: &G) -> Self {
        let mut can = Capabilities {
            chance_weight: None,
            unlisted: None,
            random_action: None,
            playout: None,
            playouts: None,
            sample: None,
            sampler: None,
            retrace: None,
            knowledge: None,
            labels: None,
            relabel: None,
            twin: None,
            identity: None,
            scene: None,
            reveal: None,
            interpret: None,
            narrate: None,
            policy: None,
            rollout: None,
            evaluations: &[],
            measures: &[],
            encoders: &[],
            advice: None,
            view_facts: None,
            percept_facts: None,
            weights: None,
            effect: None,
            numbering: None,
            import: None,
            export: None,
            sealed: None,
        };
        game.capabilities(&mut can);
        can
    }
}
