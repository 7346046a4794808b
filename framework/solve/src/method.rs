//! The ways to find an equilibrium.

use std::str::FromStr;

use bluffkit_core::text::{excerpt, suggest};
use serde::{Deserialize, Serialize};

use crate::cfr::Variant;

/// A kind of counterfactual regret minimisation (CFR).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Method {
    /// The next, which is the quickest on most games. If it stalls, discounted CFR is run beside
    /// it, and whichever does better gets most of the iterations.
    #[default]
    Auto,
    /// Discounted CFR with a third of predictive CFR+'s prediction.
    PredictiveDiscounted,
    /// CFR+.
    Plus,
    /// Discounted CFR.
    Discounted,
    /// Predictive CFR+.
    Predictive,
    /// Monte Carlo CFR, by external sampling. It needs memory only for the situations that it meets.
    MonteCarlo,
}

impl Method {
    /// Every method.
    pub const ALL: [Method; 6] = [
        Method::Auto,
        Method::PredictiveDiscounted,
        Method::Plus,
        Method::Discounted,
        Method::Predictive,
        Method::MonteCarlo,
    ];

    /// The word that selects it.
    pub fn name(self) -> &'static str {
        match self {
            Method::Auto => "auto",
            Method::PredictiveDiscounted => "pdcfr",
            Method::Plus => "cfr+",
            Method::Discounted => "dcfr",
            Method::Predictive => "pcfr+",
            Method::MonteCarlo => "mccfr",
        }
    }

    /// Its settings, if it goes through the whole tree.
    pub(crate) fn variant(self) -> Option<Variant> {
        let (discounting, foresight, averaging) = match self {
            Method::Auto | Method::PredictiveDiscounted => (Some(2.3), 1.0 / 3.0, 5.0),
            Method::Plus => (None, 0.0, 1.0),
            Method::Discounted => (Some(1.5), 0.0, 2.0),
            Method::Predictive => (None, 1.0, 2.0),
            Method::MonteCarlo => return None,
        };
        Some(Variant { discounting, foresight, averaging })
    }
}

impl FromStr for Method {
    type Err = String;

    fn from_str(word: &str) -> Result<Method, String> {
        let found = Method::ALL.into_iter().find(|method| method.name().eq_ignore_ascii_case(word));
        let hint = || suggest(word, Method::ALL.map(Method::name));
        found.ok_or_else(|| format!("there is no method `{}`; {}", excerpt(word), hint()))
    }
}
