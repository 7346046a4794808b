//! The default agent. It infers each seat's dice and style from its calls, deals worlds by that, and in
//! each world plays the round out after every sensible call. A node of its budget is one world.

use bluffkit_core::parts::AgentPart;
use bluffkit_core::playing::{AgentError, Candidate, Policy, Progress};
use bluffkit_core::profiling::{Belief, Label};
use bluffkit_core::{Action, Agent, Game, Rng, Seat, Seed, Wire};

use super::Inference;
use super::style::rule_of_thumb;
use super::world::{Dealer, Tilt};
use crate::dice::{FACES, Face};
use crate::interface::{spell, wild_aside};
use crate::moves::Move;
use crate::options;
use crate::percept::Percept;
use crate::rules::LiarsDice;
use crate::view::View;

/// More worlds than this change little.
const MOST_WORLDS: u32 = 1000;
/// A call that is worth this much less than the best is made 1/e as often. Always to make the best
/// would give its dice away.
const TEMPERATURE: f64 = 0.02;
/// A call that is worth this share of the best, or less, is a blunder that even a beginner avoids.
const BLUNDER: f64 = 0.1;

pub(crate) fn part() -> AgentPart {
    let about = "Reads the others' bids, and plays the round out after each call";
    AgentPart::new("bidder", about, |_, setup| {
        let game = options::read(setup.game.options())?;
        let view = game.view(setup.seat);
        let others = game.all_seats().filter(|&seat| seat != setup.seat);
        let opponent =
            |seat| Opponent { seat, inference: Inference::new(seat, &view.table), tilt: None };
        let opponents = others.map(opponent).collect();
        Ok(Box::new(Bidder { game, view, opponents, search: None, rng: setup.seed.rng() }) as _)
    })
    .thinking()
}

struct Bidder {
    game: LiarsDice,
    view: View,
    opponents: Vec<Opponent>,
    /// Made at the first thought after each percept.
    search: Option<Search>,
    rng: Rng,
}

struct Opponent {
    seat: Seat,
    inference: Inference,
    /// What a profiler adds in this round.
    tilt: Option<Tilt>,
}

struct Search {
    dealer: Dealer,
    worlds: u32,
    trials: Vec<Trial>,
}

/// One call's sums over the worlds.
struct Trial {
    call: Move,
    worth: f64,
    /// The worlds in which the bid that it makes or challenges is true.
    truths: u32,
}

impl Search {
    fn new(view: &View, opponents: &[Opponent]) -> Search {
        let mut dealer = Dealer::new(view);
        for Opponent { seat, inference, tilt } in opponents {
            dealer.add(*seat, inference, tilt.as_ref());
        }
        let calls = rule_of_thumb(&view.table, view.cup());
        let trials = calls.iter().map(|&(call, _)| Trial { call, worth: 0.0, truths: 0 }).collect();
        Search { dealer, worlds: 0, trials }
    }

    /// Tries every call in the same world and with the same luck, so that they are compared fairly.
    fn try_each_call(&mut self, game: &LiarsDice, view: &View, rng: &mut Rng) {
        let (world, luck) = (self.dealer.deal(rng), Seed(rng.bits()).rng());
        for trial in &mut self.trials {
            let mut table = view.table;
            let worth = match trial.call {
                Move::Bid(bid) => {
                    table.bid(bid);
                    world.play_out(game, table, view.seat, &mut luck.clone())
                }
                _ => world.worth_of_challenge(game, &table, view.seat),
            };
            trial.worth += f64::from(worth);
            trial.truths += u32::from(world.bears_out(&table));
        }
        self.worlds += 1;
    }
}

impl Bidder {
    fn policy_over(&self, candidates: &[Candidate]) -> Result<Policy, AgentError> {
        let policy = match candidates.iter().map(|candidate| candidate.value).reduce(f64::max) {
            Some(best) => Policy::from_weights(candidates.iter().map(|candidate| {
                (candidate.action, libm::exp((candidate.value - best) / TEMPERATURE))
            })),
            None => {
                let weights = rule_of_thumb(&self.view.table, self.view.cup()).into_iter();
                Policy::from_weights(weights.map(|(call, weight)| (call.into(), weight.into())))
            }
        };
        policy.ok_or(AgentError::NoAction)
    }
}

impl Agent for Bidder {
    fn observe(&mut self, percept: &[u8]) -> Result<(), AgentError> {
        let percept = Percept::decode(percept)?;
        self.view.clear_table();
        for opponent in &mut self.opponents {
            opponent.inference.observe(&self.view, &percept);
            opponent.tilt.take_if(|_| matches!(percept, Percept::Shown(_)));
        }
        self.view.observe(&percept);
        self.search = None;
        Ok(())
    }

    /// The extractor's chances are this agent's own inference, so the profiler's part is their ratio.
    fn believe(&mut self, subject: Seat, belief: &Belief) {
        let dice = usize::from(self.view.table.dice_of(subject));
        let fits = self.view.table.challenge.is_none() && belief.marginals().dim() == (dice, FACES);
        let opponent = self.opponents.iter_mut().find(|opponent| opponent.seat == subject);
        let Some(opponent) = opponent.filter(|_| fits && dice > 0) else { return };
        let inferred = opponent.inference.face_chances();
        opponent.tilt = Some(Face::ALL.map(|face| {
            let believed = belief.marginal(0, Label(face.index() as u8)) as f32;
            believed.max(1e-3) / inferred[face.index()].max(1e-3)
        }));
        self.search = None;
    }

    fn think(&mut self, nodes: u64) -> Progress {
        if self.view.table.challenge.is_some() {
            return Progress::Done;
        }
        let search = self.search.get_or_insert_with(|| Search::new(&self.view, &self.opponents));
        for _ in 0..nodes.min((MOST_WORLDS - search.worlds).into()) {
            search.try_each_call(&self.game, &self.view, &mut self.rng);
        }
        if search.worlds == MOST_WORLDS { Progress::Done } else { Progress::More }
    }

    fn best(&mut self) -> Result<Action, AgentError> {
        self.choose(&self.candidates())
    }

    fn policy(&mut self) -> Result<Policy, AgentError> {
        self.policy_over(&self.candidates())
    }

    fn candidates(&self) -> Vec<Candidate> {
        let Some(search) = self.search.as_ref().filter(|search| search.worlds > 0) else {
            return Vec::new();
        };
        let worlds = f64::from(search.worlds);
        let best = search.trials.iter().map(|trial| trial.worth).fold(0.0, f64::max);
        let sensible = search.trials.iter().filter(|trial| trial.worth >= BLUNDER * best);
        let candidate = |trial: &Trial| Candidate {
            action: trial.call.into(),
            support: worlds,
            value: trial.worth / worlds,
        };
        sensible.map(candidate).collect()
    }

    fn choose(&mut self, pooled: &[Candidate]) -> Result<Action, AgentError> {
        Ok(self.policy_over(pooled)?.sample(&mut self.rng))
    }

    fn explain(&self, action: Action) -> Option<String> {
        let (search, table) = (self.search.as_ref()?, &self.view.table);
        let trial = search.trials.iter().find(|trial| trial.call == action.into())?;
        let (bid, claim) = match trial.call {
            Move::Bid(bid) => (bid, format!("{} is true", trial.call)),
            _ => (table.standing?.1, "calling liar is right".into()),
        };
        let truths = (100 * trial.truths).checked_div(search.worlds)?;
        let percent = if trial.call == Move::Liar { 100 - truths } else { truths };
        let cup = self.view.cup();
        let held = spell(cup.count(bid.face, table.wild), bid.face);
        let aside = wild_aside(table, bid.face, &[cup]);
        Some(format!("You hold {held}{aside}, and {claim} about {percent}% of the time."))
    }
}
