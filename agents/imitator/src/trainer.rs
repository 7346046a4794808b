//! The trainer's options, and what they choose.

use bluffkit_core::parts::{Example, Options, TrainerPart, Training};
use bluffkit_core::text::counted;
use bluffkit_core::{PartError, Ruleset, WireError};
use bluffkit_learn::coder::Coder;

use crate::backprop::{self, Hyperparameters};
use crate::dataset::Dataset;
use crate::evolution::Evolution;
use crate::fitness::{Fitness, Trials};
use crate::genetic::Genetic;
use crate::layered::{Layered, MOST_WEIGHTS, weight_count};
use crate::model::{Model, Weights};
use crate::neat::{self, Neat};

/// The fewest decisions that it will learn from.
const LEAST: u64 = 50;
/// The most weights in a whole population.
const MOST_GENES: usize = 200_000_000;

#[derive(Clone, Copy, PartialEq)]
enum Method {
    Backprop,
    Genetic,
    Neat,
}

pub(crate) fn part() -> TrainerPart {
    let about = "Learns to play like the player whose games it is given";
    TrainerPart::new("imitator", about, |options, (game, training)| {
        let provenance = Model::provenance(training.start.as_deref()).after(training);
        Ok(fit(options, game, training)?.save(&provenance))
    })
    .option("method", "backprop", "`backprop`, `genetic` or `neat`")
    .option("encoding", "None", Coder::ABOUT)
    .option("masking", "true", "whether impossible actions are kept from it")
    .option("hidden", "None", "the units of each hidden layer, if not [49]; not for `neat`")
    .option("validation", "10", "one game in this many only checks the training; or `None`")
    .option("epochs", "100", "for `backprop`: passes over the decisions")
    .option("rate", "0.003", "for `backprop`: the first step size")
    .option("decay", "0.3", "for `backprop`: how fast weights shrink, for each unit of the rate")
    .option("population", "200", "for evolution: the individuals")
    .option("generations", "500", "for evolution: the generations")
    .option("fitness", "agreement", "for evolution: `agreement`, `style` or `mix`")
    .option("mix", "0.5", "the weight of style in `mix`")
    .option("games", "50", "the games that each individual plays to show its style")
    .option("tournament", "10", "for `genetic`: how many compete to be a parent")
    .option("mutation", "0.01", "for `genetic`: the share of genes that swap values")
}

fn fit(options: &Options, game: &Ruleset, training: &Training) -> Result<Model, PartError> {
    if training.opponent.is_some() || !training.verdicts.is_empty() {
        return Err(options.unfit("it learns from a player's games alone"));
    }
    let methods =
        [("backprop", Method::Backprop), ("genetic", Method::Genetic), ("neat", Method::Neat)];
    let (method, masks) = (options.choice("method", &methods)?, options.get("masking")?);
    let mixes = [("agreement", 0.0), ("style", 1.0), ("mix", options.within("mix", 0.0..=1.0)?)];
    let mix = options.choice("fitness", &mixes)?;
    if method == Method::Backprop && mix > 0.0 {
        return Err(options.refuse("fitness", "give `method: genetic` or `method: neat` with it"));
    }
    let (mut coder, start) = beginning(options, game, training, method)?;
    let [dataset, validation] = dataset(options, &training.examples, &mut coder, masks)?;
    training.monitor.fact("decisions", dataset.decisions);
    training.monitor.fact("distinct states, as it sees them", dataset.states.len() as u64);

    let (rng, ends) =
        (&mut training.seed.derive("weights", 0).rng(), [coder.inputs(), coder.keys()]);
    let sizes = sizes(options, ends, start.as_ref())?;
    let trials = (mix > 0.0).then(|| {
        let games = options.within("games", 1..=10_000)?;
        let trials = Trials::new(&training.examples, (&coder, masks), games, training.seed);
        trials.map_err(|cause| options.refuse("fitness", cause))
    });
    let evolution = Evolution {
        fitness: Fitness { dataset: &dataset, mix, trials: trials.transpose()? },
        validation: &validation,
        generations: options.within("generations", 1..=1_000_000)?,
        training,
    };
    let population =
        0..options.within("population", 2..=(MOST_GENES / weight_count(&sizes)).min(10_000))?;
    let weights = match method {
        Method::Backprop => {
            let hyperparameters = Hyperparameters {
                epochs: options.within("epochs", 1..=1_000_000)?,
                rate: options.within("rate", 1e-6..=0.1)?,
                decay: options.within("decay", 0.0..=5.0)?,
            };
            let network = start.unwrap_or_else(|| Layered::zeros(&sizes).shaken(0.1, rng));
            backprop::train(network, [&dataset, &validation], &hyperparameters, training)
                .map(Weights::Layered)
        }
        Method::Genetic => {
            let breeder = Genetic {
                tournament: options.within("tournament", 1..=1000)?,
                mutation: options.within("mutation", 0.0..=1.0)?,
            };
            let founder = |index| match &start {
                Some(network) => network.clone().shaken(if index == 0 { 0.0 } else { 0.05 }, rng),
                None => Layered::zeros(&sizes).shaken(1.0, rng),
            };
            evolution.run(breeder, population.map(founder).collect()).map(Weights::Layered)
        }
        Method::Neat => {
            let founders = population.map(|_| neat::founder(ends, rng)).collect();
            evolution.run(Neat::default(), founders).map(Weights::Graph)
        }
    };
    let weights =
        weights.map_err(|error: WireError| options.unfit(format!("its checkpoint is {error}")))?;
    let [units, links] = match &weights {
        Weights::Layered(_) => [sizes[1..sizes.len() - 1].iter().sum(), weight_count(&sizes)],
        Weights::Graph(genome) => genome.census(),
    };
    training.monitor.fact("hidden units", units as u64);
    training.monitor.fact("weights", links as u64);
    Ok(Model {
        signature: coder.signature(),
        masks,
        is_calibrated: method == Method::Backprop,
        weights,
    })
}

/// The encoding, and the network to go on from, if there is one. That then settles the encoding.
fn beginning(
    options: &Options,
    game: &Ruleset,
    training: &Training,
    method: Method,
) -> Result<(Coder, Option<Layered>), PartError> {
    let named = Coder::read(game, options)?;
    let Some(bytes) = &training.start else { return Ok((named, None)) };
    let refuse =
        |cause: &str| options.unfit(format!("it cannot go on from those weights: {cause}"));
    let (model, coder) = Model::open(game, bytes).map_err(|cause| refuse(&cause))?;
    if options.get::<Option<String>>("encoding")?.is_some() && named.signature() != model.signature
    {
        return Err(refuse("they have another encoding"));
    }
    match model.weights {
        Weights::Layered(network) if method != Method::Neat => Ok((coder, Some(network))),
        _ => Err(refuse("`neat` starts afresh, and only `backprop` and `genetic` share a network")),
    }
}

fn sizes(
    options: &Options,
    [inputs, keys]: [usize; 2],
    start: Option<&Layered>,
) -> Result<Vec<usize>, PartError> {
    let inherited = start.map(Layered::sizes).map(|sizes| sizes[1..sizes.len() - 1].to_vec());
    let hidden = match (options.get::<Option<Vec<usize>>>("hidden")?, inherited) {
        (Some(given), Some(saved)) if given != saved => {
            return Err(
                options.refuse("hidden", format!("the weights to go on from have {saved:?}"))
            );
        }
        (given, saved) => given.or(saved).unwrap_or(vec![49]),
    };
    if hidden.len() > 8 || hidden.iter().any(|units| !(1..=1024).contains(units)) {
        return Err(options.refuse("hidden", "give up to 8 layers of 1 to 1024 units, like [49]"));
    }
    let sizes = [&[inputs][..], &hidden, &[keys]].concat();
    match weight_count(&sizes) <= MOST_WEIGHTS {
        true => Ok(sizes),
        false => Err(options.refuse("hidden", format!("that is more than {MOST_WEIGHTS} weights"))),
    }
}

/// The decisions to learn from, and those of the validation games.
fn dataset(
    options: &Options,
    examples: &[Example],
    coder: &mut Coder,
    masks: bool,
) -> Result<[Dataset; 2], PartError> {
    let every = options.optional("validation", 2..=1000usize)?;
    let both = [false, true].map(|validates| {
        let is_wanted =
            |number: usize| every.is_some_and(|n| number.is_multiple_of(n)) == validates;
        let games = (1..).zip(examples).filter(|&(number, _)| is_wanted(number));
        Dataset::gather(games.map(|(_, example)| example), coder, masks)
    });
    match (examples.len(), both[0].decisions) {
        (0, _) => Err(options.unfit("it learns from a player's stored games; name one with --player")),
        (games, found @ ..LEAST) => Err(options.unfit(format!(
            "too little data: it needs {LEAST} decisions with a choice, and has {found} from {}; play or import more",
            counted(games, "game")
        ))),
        _ => Ok(both),
    }
}
