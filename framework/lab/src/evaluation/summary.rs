//! From the scores of single games to figures with intervals.

use bluffkit_core::Seed;
use serde::{Deserialize, Serialize};

use super::score::BINS;
use super::{Design, GameScore};
use crate::report::{PlayerInfo, Report};
use crate::stats::{self, Estimate, mean};

/// One player's scores under one method.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Samples {
    pub(super) left_out: Vec<GameScore>,
    pub(super) in_order: Vec<GameScore>,
    pub(super) by_size: Vec<Vec<GameScore>>,
    pub(super) seconds: f64,
    pub(super) bytes: usize,
    /// How many games were left out as repeats.
    #[serde(default)]
    pub(super) repeats: usize,
}

/// How well one method reads one player, or all of them. Errors are fractions, and all but
/// `in_order` and `by_size` come from leaving one game out.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Reading {
    /// The player; `None` is the mean of all the players.
    pub player: Option<String>,
    /// The profiler, as it was named.
    pub profiler: String,
    /// The same with every option spelt out.
    pub settings: String,
    /// The extractor.
    pub extractor: String,
    /// How many games were tested.
    pub games: usize,
    /// The mean error of a game.
    pub error: f64,
    /// Its 95% interval.
    pub interval: Option<[f64; 2]>,
    /// The error of guessing within the known counts.
    pub chance_error: f64,
    /// The mean surprise at a true label, in nats.
    pub log_loss: Estimate,
    /// The same from the known counts alone.
    pub chance_log_loss: f64,
    /// The mean gap between a probability and how often it came true.
    pub calibration_error: f64,
    /// The same in detail.
    pub calibration: Vec<Bin>,
    /// The error when each game is read by what came before it.
    pub in_order: Option<Estimate>,
    /// The error by the number of training games: the paper's Figure 6.
    pub by_size: Vec<BySize>,
    /// The error after each move, while a tenth of the games last, and ten: its Figure 5.
    pub by_move: Vec<MoveError>,
    /// The CPU time of leaving one out, for each player.
    pub seconds: f64,
    /// The size of a saved profile of all a player's games.
    pub model_bytes: usize,
}

/// The probabilities in one range.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Bin {
    /// Their mean.
    pub predicted: f64,
    /// How often they came true.
    pub observed: f64,
    /// Their share of all probabilities.
    pub share: f64,
}

/// The error after some number of training games.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct BySize {
    /// That number.
    pub size: usize,
    /// The error.
    pub error: Estimate,
}

/// The error after one of the player's moves.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct MoveError {
    /// Which, from 1.
    pub number: usize,
    /// The mean error then.
    pub error: f64,
    /// Its 95% interval, from resampling games.
    pub interval: Option<[f64; 2]>,
    /// How many games lasted so long.
    pub games: usize,
}

/// Two methods on the same games.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// One, as an index into the report's `results`.
    pub first: usize,
    /// The other.
    pub second: usize,
    /// The first's error less the second's, paired game by game.
    pub difference: Estimate,
    /// The same when each game is read by what came before it.
    pub in_order: Option<Estimate>,
}

/// The mean of each player's values. One player's interval resamples the values; that of several
/// resamples the players, who count equally.
pub(super) fn pooled(players: Vec<Vec<f64>>, seed: Seed) -> Estimate {
    match &players[..] {
        [only] => stats::bootstrap(only, seed),
        all => stats::bootstrap(&all.iter().map(|values| mean(values)).collect::<Vec<_>>(), seed),
    }
}

/// `samples` is by player and then by method.
pub(super) fn report(study: &Design, players: Vec<PlayerInfo>, samples: &[&[Samples]]) -> Report {
    let methods = 0..study.methods.len();
    let readings = |players: &[PlayerInfo], samples: &[&[Samples]]| -> Vec<Reading> {
        let player = (players.len() == 1).then(|| players[0].name.clone());
        let of = |method| samples.iter().map(|by_method| &by_method[method]).collect::<Vec<_>>();
        methods.clone().map(|method| reading(study, player.clone(), method, &of(method))).collect()
    };
    let compare = |(first, second): (usize, usize)| {
        let paired = |scores: fn(&Samples) -> &[GameScore]| {
            let gaps = |by_method: &&[Samples]| {
                let pairs = scores(&by_method[first]).iter().zip(scores(&by_method[second]));
                pairs.map(|(a, b)| a.error - b.error).collect()
            };
            pooled(samples.iter().map(gaps).collect(), study.seed).within(-1.0, 1.0)
        };
        let in_order = study.in_order.then(|| paired(|samples| &samples.in_order));
        Comparison { first, second, difference: paired(|samples| &samples.left_out), in_order }
    };
    let each = players.chunks(1).zip(samples.chunks(1)).filter(|_| players.len() > 1);
    let is_simulated = study.simulated().next().is_some();
    Report {
        format: crate::report::FORMAT,
        version: env!("CARGO_PKG_VERSION"),
        title: study.title.clone(),
        game: study.game.clone(),
        seed: study.seed,
        opponent: is_simulated.then(|| study.opponent.clone()),
        results: readings(&players, samples),
        by_player: each.flat_map(|(player, samples)| readings(player, samples)).collect(),
        comparisons: methods
            .clone()
            .flat_map(|a| (0..a).map(move |b| (a, b)))
            .map(compare)
            .collect(),
        sizes: study.sizes.clone(),
        match_design: None,
        matches: Vec::new(),
        players,
    }
}

fn reading(study: &Design, player: Option<String>, method: usize, all: &[&Samples]) -> Reading {
    // A figure is given only if every player has it, so that figures can be compared.
    let estimate = |scores: &dyn Fn(&Samples) -> &[GameScore], value: fn(&GameScore) -> f64| {
        let values: Vec<Vec<f64>> =
            all.iter().map(|samples| scores(samples).iter().map(value).collect()).collect();
        values.iter().all(|of_player| !of_player.is_empty()).then(|| pooled(values, study.seed))
    };
    let average = |value: &dyn Fn(&Samples) -> f64| {
        mean(&all.iter().map(|samples| value(samples)).collect::<Vec<_>>())
    };
    let left_out = |value: &dyn Fn(&GameScore) -> f64| {
        average(&|samples| mean(&samples.left_out.iter().map(value).collect::<Vec<_>>()))
    };
    let error = |scores: &dyn Fn(&Samples) -> &[GameScore]| {
        Some(estimate(scores, |s| s.error)?.within(0.0, 1.0))
    };
    let log_loss = Estimate {
        mean: left_out(&|s| s.log_loss),
        interval: estimate(&|samples| &samples.left_out, |s| s.log_loss)
            .and_then(|e| e.within(0.0, f64::MAX).interval),
    };

    let totals: Vec<[f64; 3]> =
        (0..BINS).map(|bin| [0, 1, 2].map(|i| left_out(&|s| s.bins[bin][i]))).collect();
    let all_bins: f64 = totals.iter().map(|total| total[0]).sum();
    let bin = |&[count, said, came]: &[f64; 3]| Bin {
        predicted: said / count,
        observed: came / count,
        share: count / all_bins,
    };
    let calibration: Vec<Bin> = totals.iter().filter(|total| total[0] > 0.0).map(bin).collect();

    let games: usize = all.iter().map(|samples| samples.left_out.len()).sum();
    let after_move = |index: usize| {
        let errors: Vec<f64> = all
            .iter()
            .flat_map(|samples| &samples.left_out)
            .filter_map(|s| s.by_move.get(index).copied())
            .collect();
        (errors.len() >= (games / 10).max(games.clamp(1, 10))).then(|| MoveError {
            interval: stats::bootstrap(&errors, study.seed).within(0.0, 1.0).interval,
            number: index + 1,
            error: mean(&errors),
            games: errors.len(),
        })
    };
    let by_size = |(index, &size): (usize, &usize)| {
        Some(BySize { size, error: error(&|samples| &samples.by_size[index])? })
    };
    let method = &study.methods[method];
    Reading {
        player,
        profiler: method.name.clone(),
        settings: method.profiler.to_string(),
        extractor: method.extractor.to_string(),
        games,
        error: left_out(&|s| s.error),
        interval: error(&|samples| &samples.left_out).and_then(|error| error.interval),
        chance_error: left_out(&|s| s.chance_error),
        log_loss,
        chance_log_loss: left_out(&|s| s.chance_log_loss),
        calibration_error: calibration
            .iter()
            .map(|bin| bin.share * (bin.predicted - bin.observed).abs())
            .sum(),
        calibration,
        in_order: error(&|samples| &samples.in_order),
        by_size: study.sizes.iter().enumerate().filter_map(by_size).collect(),
        by_move: (0..).map_while(after_move).collect(),
        seconds: average(&|samples| samples.seconds),
        model_bytes: average(&|samples| samples.bytes as f64) as usize,
    }
}
