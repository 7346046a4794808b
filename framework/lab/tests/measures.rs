//! Ratings and the sequential test follow the payoff, as the score does.

use bluffkit_core::parts::AgentPart;
use bluffkit_core::playing::AgentError;
use bluffkit_core::{Action, Agent, Registry, Seed};
use bluffkit_lab::arena::{Outcome, Sprt, Tournament};

/// Plays one action whenever it is asked.
struct Always(Action);

impl Agent for Always {
    fn observe(&mut self, _: &[u8]) -> Result<(), AgentError> {
        Ok(())
    }

    fn best(&mut self) -> Result<Action, AgentError> {
        Ok(self.0)
    }
}

fn kuhn(agents: [&str; 2], games: usize, sprt: Option<Sprt>) -> Outcome {
    let mut registry =
        Registry::with(&[bluffkit_toys::register, bluffkit_random::register]).unwrap();
    let bettor = |name| AgentPart::new(name, "", |_, _| Ok(Box::new(Always(Action(1))) as _));
    registry.add_agent(bettor("bettor")).unwrap();
    registry.add_agent(bettor("learner").keeping_state(true)).unwrap();
    let game = registry.game(&"kuhn".parse().unwrap()).unwrap();
    let plan = |name: &str| (name.into(), registry.agent(&game, &name.parse().unwrap()).unwrap());
    let mut tournament = Tournament::new(&game, agents.map(plan).into(), games, Seed(1));
    (tournament.sprt, tournament.keeps_records) = (sprt, true);
    tournament.run(Vec::new(), &|_| Ok(())).unwrap()
}

#[test]
fn elo_is_the_lead_that_the_score_implies_where_wins_differ_in_size() {
    let first = &kuhn(["bettor", "random"], 2000, None).standings[0];
    let (score, won) = (first.tally.score, first.tally.wins as f64 / 2000.0);
    assert!((score - won).abs() > 0.05, "the two measures differ here: {score} and {won}");
    let (elo, implied) = (first.elo.unwrap().mean, 400.0 * (score / (1.0 - score)).log10());
    assert!((elo - implied).abs() < 0.5, "{elo} and {implied}");

    let tested = kuhn(["bettor", "random"], 20_000, Some(Sprt { elo0: elo, elo1: elo + 60.0 }));
    assert_eq!(tested.sprt.unwrap().accepted, Some(elo));
}

#[test]
fn only_an_agent_that_keeps_no_state_is_dealt_its_opponents_last_card() {
    let same_deals = |agent| {
        let records = kuhn([agent, "random"], 120, None).records;
        let deal = |game: usize| &records[game].0.steps[..2];
        (0..60).filter(|round| deal(2 * round) == deal(2 * round + 1)).count()
    };
    assert_eq!(same_deals("bettor"), 60);
    assert!(same_deals("learner") < 20, "a sixth of them are alike by chance");
}
