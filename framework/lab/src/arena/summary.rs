//! An outcome as JSON, and for a person to read.

use bluffkit_core::text::aligned;
use serde_json::{Value, json};

use super::{Design, Outcome, Sprt, Standing, Tally};
use crate::stats::Estimate;

impl Outcome {
    /// The first agent's standing, with the seed, every standing and pairing, and the test.
    pub fn to_json(&self, design: &Design) -> Value {
        let mut object = json!(self.standings[0]);
        object["seed"] = json!(design.seed);
        object["structure"] = json!(design.structure);
        object["standings"] = json!(self.standings);
        object["pairings"] = json!(self.pairings);
        object["sprt"] = json!(self.sprt);
        object
    }

    /// Its tables and remarks, as lines.
    pub fn to_text(&self, design: &Design) -> String {
        let Outcome { standings, pairings, sprt, .. } = self;
        let heading =
            |first| Vec::from([first, "games", "won", "drawn", "lost", "score"].map(String::from));
        let line = |name: String, t: &Tally| {
            let counts = [t.games, t.wins, t.draws, t.losses].map(|count| count.to_string());
            let score = Estimate { mean: t.score, interval: t.interval }.show(1.0, 3);
            Vec::from_iter([name].into_iter().chain(counts).chain([score]))
        };
        let mut rows = vec![[heading("agent"), vec!["Elo".into()]].concat()];
        for standing in standings {
            let elo = standing.elo.map_or("-".into(), |elo| elo.show(1.0, 0));
            rows.push([line(standing.agent.clone(), &standing.tally), vec![elo]].concat());
        }
        let (game, seed) = (design.game.brief(), design.seed.0);
        let mut text =
            format!("{game}, seed {seed}. Brackets hold 95% intervals.\n{}", aligned(&rows));
        for standing in standings.iter().filter(|standing| standing.tally.blind_moves > 0) {
            let Tally { moves, blind_moves, .. } = standing.tally;
            text += &format!(
                "{} found no world that fits all that it knew for {blind_moves} of its {moves} moves ({:.1}%).\n",
                standing.agent,
                100.0 * blind_moves as f64 / moves as f64
            );
        }
        if let Some(stakes) = &design.structure.stakes {
            for Standing { agent, tally, .. } in standings {
                let interval = tally.interval.map(|ends| ends.map(|end| stakes.of(end)));
                let mean = Estimate { mean: stakes.of(tally.score), interval }.show(1.0, 3);
                text += &format!("{agent} gets {mean} {} a game.\n", stakes.unit);
            }
        }
        if pairings.len() > 1 {
            let each = pairings
                .iter()
                .map(|pairing| line(pairing.agents.join(" against "), &pairing.tally));
            text += "\n";
            text += &aligned(&Vec::from_iter([heading("pairing")].into_iter().chain(each)));
        }
        if let Some(verdict) = sprt {
            let (Sprt { elo0, elo1 }, llr, bound) = (verdict.test, verdict.llr, verdict.bound);
            let result =
                verdict.accepted.map_or("undecided".into(), |elo| format!("{elo} accepted"));
            text += &format!(
                "Sequential test of {elo0} against {elo1} Elo: {result} (log-likelihood ratio {llr:.2}, bound {bound:.2}).\n"
            );
        }
        text
    }
}
