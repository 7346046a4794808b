use bluffkit_core::playing::{Bot, Progress};
use bluffkit_core::{Referee, Ruleset, Seat, Seed};
use bluffkit_lab::NativeHost;
use bluffkit_lab::analysis::{analyse, usage};

use crate::*;

fn bot(game: &Ruleset, agent: &str, seat: Seat, referee: &mut Referee) -> Bot {
    let mut bot =
        registry().agent(game, &agent.parse().unwrap()).unwrap().seat(seat, Seed(1)).unwrap();
    referee.news(seat).iter().for_each(|percept| bot.observe(percept).unwrap());
    bot
}

#[test]
fn it_beats_random_play_with_either_reasoner() {
    for game in both(FOUR) {
        assert_eq!(mean(&games(&game, &["random", "portfolio(nodes: 3000)"], 3), 1), 1.0);
    }
}

#[test]
fn each_strategy_that_has_something_to_go_on_wins_most_playouts_against_random_ones() {
    // Each role in turn takes a coin, and scores what it has. A 9 shuts its taker's 1s and 2s away.
    let mut coins = String::from(
        "(role a) (role b) (init (turn a)) (rival a b) (rival b a) (init (sum a 0)) (init (sum b 0)) (init (step 0))
        (coin 0) (coin 1) (coin 2) (coin 9)
        (<= (legal ?r (take ?c)) (true (turn ?r)) (coin ?c)) (<= (legal ?r wait) (rival ?r ?s) (true (turn ?s)))
        (<= (next (turn ?s)) (true (turn ?r)) (rival ?r ?s)) (<= (next (step ?n)) (true (step ?m)) (plus ?m 1 ?n))
        (<= (next (sum ?r ?n)) (true (sum ?r ?m)) (does ?r (take ?c)) (plus ?m ?c ?n))
        (<= (next (sum ?r ?n)) (true (sum ?r ?n)) (does ?r wait))
        (<= terminal (true (step 22))) (<= (goal ?r ?n) (true (sum ?r ?n)))",
    );
    for (sum, coin) in (0..=91).flat_map(|sum| [0, 1, 2, 9].map(|coin| (sum, coin))) {
        coins += &format!("(plus {sum} {coin} {})", sum + coin);
    }
    // The mean payoff of a strategy's simulations, less that of random ones in the same search.
    let lead = |sheet: &str, strategy: &str| {
        let (game, agent) = (
            read(sheet).unwrap(),
            format!(
                r#"portfolio(nodes: 6000, exploration: 50, strategies: ["random", "{strategy}"])"#
            ),
        );
        let mut bot = bot(&game, &agent, Seat(0), &mut after(&game, &[]));
        bot.decide(&NativeHost::default()).unwrap();
        let means = Vec::from_iter(
            bot.strategies().iter().map(|used| used.payoff / used.simulations as f64),
        );
        means[1] - means[0]
    };
    for (sheet, strategy) in [
        (FOUR, "goal"),
        (FOUR, "symbols"),
        (FOUR, "mobility"),
        (&coins, "history"),
        (&coins, "score"),
    ] {
        let lead = lead(sheet, strategy);
        assert!(lead > 0.06, "{strategy}: {lead}");
    }
}

#[test]
fn exploration_does_not_undo_its_last_steps() {
    // A walk along a line, on which only the far end scores.
    let mut walk = String::from(
        "(role a) (role b) (legal b wait) (init (at 0)) (<= terminal (true (at 14))) (goal b 0)
        (<= (goal a 100) (true (at 14))) (<= (next (at ?y)) (does a (go ?y)))
        (<= (legal a (go ?y)) (true (at ?x)) (or (link ?x ?y) (link ?y ?x)))",
    );
    walk.extend((0..14).map(|at| format!("(link {at} {})", at + 1)));
    let game = registry().game(&spec(&walk, 5).with("max_steps", 40)).unwrap();
    let mean = |strategy: &str| {
        let agent =
            format!(r#"portfolio(nodes: 120, exploration: 50, strategies: ["{strategy}"])"#);
        let mut bot = bot(&game, &agent, Seat(0), &mut after(&game, &["go 1"]));
        bot.decide(&NativeHost::default()).unwrap();
        bot.strategies()[0].payoff / bot.strategies()[0].simulations as f64
    };
    assert!(
        mean("exploration") > 2.0 * mean("random") + 0.1,
        "{} {}",
        mean("exploration"),
        mean("random")
    );
}

#[test]
fn it_proves_a_win_and_then_stops_thinking() {
    for game in both(FOUR) {
        // Two open discs on the floor win in three plies.
        let mut referee = after(&game, &["3 1", "3 2", "4 1", "4 2"]);
        let mut bot = bot(&game, "uct(nodes: 1000000)", Seat(0), &mut referee);
        let action = bot.decide(&NativeHost::default()).unwrap();
        assert!(["(drop 2 1)", "(drop 5 1)"].contains(&&*game.name(Seat(0).into(), action)));
        assert_eq!(bot.explain(action).unwrap(), "With best play on every side it scores 100.");
        assert!(bot.effort().nodes < 100_000);
    }
}

#[test]
fn it_proves_a_loss_and_keeps_its_tree() {
    let game = read(FOUR).unwrap();
    let mut lost =
        bot(&game, "uct", Seat(1), &mut after(&game, &["3 1", "3 2", "4 1", "4 2", "5 1"]));
    assert_eq!(
        lost.ponder(&NativeHost::default(), std::time::Duration::from_secs(60)),
        Progress::Done
    );
    assert!(
        lost.candidates().iter().all(|candidate| candidate.value == 0.0)
            && lost.candidates().len() == 7
    );

    let mut referee = after(&game, &[]);
    let mut bot = bot(&game, "uct(nodes: 3000)", Seat(0), &mut referee);
    referee.play(Seat(0).into(), bot.decide(&NativeHost::default()).unwrap(), 0).unwrap();
    referee
        .replay(&bluffkit_core::records::Step {
            seat: Some(Seat(1)),
            action: "(drop 1 1)".into(),
            ms: 0,
        })
        .unwrap();
    referee.news(Seat(0)).iter().for_each(|percept| bot.observe(percept).unwrap());
    let kept: f64 = {
        bot.conclude().unwrap();
        bot.candidates().iter().map(|candidate| candidate.support).sum()
    };
    assert!(kept > 20.0, "{kept}");
}

#[test]
fn threads_share_out_the_roots_moves_and_games_repeat() {
    let game = read(FOUR).unwrap();
    let mut bot = bot(&game, "portfolio(nodes: 1000, threads: 2)", Seat(0), &mut after(&game, &[]));
    bot.decide(&NativeHost::default()).unwrap();
    assert_eq!(bot.candidates().len(), 7);
    let actions = || {
        let record =
            games(&game, &["portfolio(nodes: 300, threads: 3)", "uct(nodes: 200)"], 1).remove(0);
        Vec::from_iter(record.steps.into_iter().map(|step| step.action))
    };
    assert_eq!(actions(), actions());
}

#[test]
fn alone_it_solves_a_puzzle() {
    let [grounded, interpreted] = both(LAMPS);
    for (game, agent) in [
        (&grounded, "default(nodes: 3000)"),
        (&grounded, "default(nodes: 9000, threads: 3)"),
        (&interpreted, "default(nodes: 30000)"),
    ] {
        assert_eq!(mean(&games(game, &[agent], 1), 0), 1.0, "{agent}");
    }
}

#[test]
fn behind_three_doors_it_switches() {
    for agent in ["default(nodes: 400)", "portfolio(nodes: 400)"] {
        let records = games(&read(DOORS).unwrap(), &[agent], 60);
        let door = |step: &bluffkit_core::records::Step| {
            step.action.split(' ').next_back().unwrap().to_owned()
        };
        let switches = records
            .iter()
            .filter(|record| door(&record.steps[0]) != door(record.steps.last().unwrap()))
            .count();
        assert!(switches >= 57, "{agent}: {switches}");
    }
}

#[test]
fn an_analysis_has_each_moves_visits_and_strategies() {
    let game = read(FOUR).unwrap();
    let plan = |name: &str| registry().agent(&game, &name.parse().unwrap()).unwrap();
    let analysis = analyse(
        &game,
        [&plan("portfolio(nodes: 2000)"), &plan("uct(nodes: 200)")],
        Seat(1),
        Seed(1),
    )
    .unwrap();
    let first = analysis.moves[0].clone();
    let (visits, used) =
        (first.candidates.iter().map(|candidate| candidate.visits).sum::<f64>(), &first.strategies);
    assert_eq!(
        (first.step, visits as u64),
        (1, used.iter().map(|strategy| strategy.simulations).sum())
    );
    assert!(
        usage(&[analysis], [0.0, 1.0]).iter().filter(|strategy| strategy.simulations > 0).count()
            == 7
    );
}
