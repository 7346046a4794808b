//! An outcome as JSON, and for a person to read.

use bluffkit_core::text::aligned;
use serde_json::{Value, json};

use super::{Design, Outcome, Pairing, Sprt, Standing, Tally, Verdict};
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
        let (game, seed) = (design.game.brief(), design.seed.0);
        let results = if design.shares_one_score() { self.of_teams() } else { self.of_rivals() };
        format!("{game}, seed {seed}. Brackets hold 95% intervals.\n{results}")
    }

    fn of_rivals(&self) -> String {
        let Outcome { standings, pairings, sprt, .. } = self;
        let heading =
            |first| Vec::from([first, "games", "won", "drawn", "lost", "score"].map(String::from));
        let line = |name: String, t: &Tally| {
            let counts = [t.games, t.wins, t.draws, t.losses].map(|count| count.to_string());
            Vec::from_iter([name].into_iter().chain(counts).chain([score(t)]))
        };
        let mut rows = vec![[heading("agent"), vec!["Elo".into()]].concat()];
        for standing in standings {
            let elo = standing.elo.map_or("-".into(), |elo| elo.show(1.0, 0));
            rows.push([line(standing.agent.clone(), &standing.tally), vec![elo]].concat());
        }
        let mut text = aligned(&rows);
        text.extend(standings.iter().filter_map(blind_moves));
        text.extend(standings.iter().filter_map(|each| winnings(&each.agent, &each.tally)));
        if pairings.len() > 1 {
            let each = pairings
                .iter()
                .map(|pairing| line(pairing.agents.join(" against "), &pairing.tally));
            text += "\n";
            text += &aligned(&Vec::from_iter([heading("pairing")].into_iter().chain(each)));
        }
        text.extend(sprt.as_ref().map(verdict));
        text
    }

    /// Where all share one score nobody wins, and the score is that of the whole table.
    fn of_teams(&self) -> String {
        let name = |team: &Pairing| match &team.agents[..] {
            [only] => format!("{only} with itself"),
            several => several.join(" with "),
        };
        let mut rows = vec![Vec::from(["team", "games", "score"].map(String::from))];
        for team in &self.pairings {
            rows.push(vec![name(team), team.tally.games.to_string(), score(&team.tally)]);
        }
        let mut text = aligned(&rows);
        text.extend(self.standings.iter().filter_map(blind_moves));
        text.extend(self.pairings.iter().filter_map(|team| winnings(&name(team), &team.tally)));
        text
    }
}

fn score(tally: &Tally) -> String {
    Estimate { mean: tally.score, interval: tally.interval }.show(1.0, 3)
}

fn winnings(name: &str, tally: &Tally) -> Option<String> {
    Some(format!("{name} gets {}.\n", tally.stakes.as_ref()?.show()))
}

fn blind_moves(Standing { agent, tally, .. }: &Standing) -> Option<String> {
    let Tally { moves, blind_moves, .. } = *tally;
    (blind_moves > 0).then(|| {
        format!(
            "{agent} found no world that fits all that it knew for {blind_moves} of its {moves} moves ({:.1}%).\n",
            100.0 * blind_moves as f64 / moves as f64
        )
    })
}

fn verdict(verdict: &Verdict) -> String {
    let (Sprt { elo0, elo1 }, llr, bound) = (verdict.test, verdict.llr, verdict.bound);
    let result = verdict.accepted.map_or("undecided".into(), |elo| format!("{elo} accepted"));
    format!(
        "Sequential test of {elo0} against {elo1} Elo: {result} (log-likelihood ratio {llr:.2}, bound {bound:.2}).\n"
    )
}
