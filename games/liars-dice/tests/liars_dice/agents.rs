use bluffkit_core::profiling::{Belief, Change, Evidence, Tracking};
use bluffkit_core::{Agent, Seat, Seed, Spec};

use crate::{EAST, NORTH, Run, game, registry};

/// The default agent, once it has been told what a seat was.
fn bidder(run: &Run, seat: Seat) -> Box<dyn Agent> {
    let plan = registry().agent(&run.game, &Spec::named("default")).unwrap();
    let mut agent = plan.agent(seat, Seed(1)).unwrap();
    run.percepts[seat.index()].iter().for_each(|percept| agent.observe(percept).unwrap());
    agent
}

/// What North makes of East's dice, and how many lessons it has had.
fn evidence(run: &Run) -> (Evidence, usize) {
    let plan = registry().extractor(&run.game, &Spec::named("default")).unwrap();
    let (mut extractor, mut lessons) = (plan.make(&run.game, NORTH, EAST).unwrap(), 0);
    for percept in &run.percepts[0] {
        let has_changed = extractor.observe(percept).unwrap() != Change::None;
        lessons += usize::from(has_changed && extractor.evidence().is_lesson);
    }
    (extractor.evidence().clone(), lessons)
}

#[test]
fn the_default_agent_beats_the_rule_of_thumb() {
    let game = game("");
    let plan = registry().agent(&game, &Spec::named("default")).unwrap();
    let has_won = |&seed: &u64| {
        let (seat, mut rng, mut weights) = (Seat(seed as u8 % 2), Seed(seed).rng(), Vec::new());
        let (mut world, mut agent) = (game.start(), plan.agent(seat, Seed(!seed)).unwrap());
        while let Some(by) = world.turn().mover() {
            let action = match by.seat() {
                None => world.random_action(by, &mut rng),
                Some(other) if other != seat => {
                    world.policy(other, &mut weights);
                    weights[rng.weighted(weights.iter().map(|&(_, weight)| weight.into()))].0
                }
                Some(_) => {
                    agent.think(100);
                    agent.best().unwrap()
                }
            };
            world.apply(by, action, &mut |to, percept| {
                if to == seat {
                    agent.observe(percept).unwrap();
                }
            });
        }
        world.payoff(seat) == 1.0
    };
    let wins = (0..200).filter(has_won).count();
    assert!(wins > 150, "{wins}");
}

#[test]
fn it_challenges_a_bid_that_cannot_be_true_and_never_one_that_it_holds() {
    for (bid, chance, why) in [
        (
            "7x6",
            1.0,
            "You hold one 6 (one wild), and calling liar is right about 100% of the time.",
        ),
        (
            "3x4",
            0.0,
            "You hold three 4s (one wild), and calling liar is right about 0% of the time.",
        ),
    ] {
        let mut run = Run::new("");
        run.roll("23356 14423").call(bid);
        let (mut agent, liar) = (bidder(&run, EAST), run.views[1].interpret("liar").unwrap());
        agent.think(200);
        assert!((agent.policy().unwrap().probability(liar) - chance).abs() < 0.01, "{bid}");
        assert_eq!(agent.explain(liar).as_deref(), Some(why));
    }
}

#[test]
fn a_seat_that_is_caught_bluffing_is_believed_less() {
    let after_showing = |cups: [&str; 2]| {
        let mut run = Run::new("");
        run.roll(&format!("22335 {}", cups[0])).call("2x2 3x6");
        run.call("9x2 liar").roll(&format!("2335 {}", cups[1])).call("2x2 3x6 9x2 liar");
        run.roll("235 22222").call("2x2 3x6");
        let (evidence, lessons) = evidence(&run);
        assert_eq!((evidence.objects(), evidence.rows.row(0).sum(), lessons), (5, 1.0, 2));
        evidence.chances.unwrap()[[0, 5]]
    };
    let (honest, bluffer) = (after_showing(["66623"; 2]), after_showing(["44423"; 2]));
    assert!(honest > 0.22 && bluffer < honest - 0.04, "{honest} and {bluffer}");
}

#[test]
fn a_profilers_belief_changes_the_call() {
    let mut run = Run::new("");
    run.roll("22334 23345").call("2x2 3x6");
    let liar = run.views[0].interpret("liar").unwrap();
    let challenges = |sixes: f64| {
        let chance = |(_, face)| if face == 5 { sixes } else { (1.0 - sixes) / 5.0 };
        let marginals = bluffkit_core::ndarray::Array2::from_shape_fn((5, 6), chance);
        let tracking = Tracking { counts: vec![None; 6], seed: Seed(1) };
        let mut agent = bidder(&run, NORTH);
        agent.believe(EAST, &Belief::tracked(marginals, tracking).unwrap());
        agent.think(500);
        agent.policy().unwrap().probability(liar)
    };
    assert!(challenges(0.02) > 0.9 && challenges(0.9) < 0.1);
}
