use bluffkit_core::game::Guess;
use bluffkit_core::{Seat, Seed};

use crate::Play;

/// The rule's chance of each move that it would ever make.
fn choices(options: &str, steps: &str) -> Vec<(String, f32)> {
    let (play, mut weighed) = (Play::new(options, steps), Vec::new());
    let (mut worlds, seat) = (play.view().simulator(), play.actor().unwrap());
    worlds.deal(&Guess::default(), &mut Seed(1).rng()).unwrap().policy(seat, &mut weighed);
    assert!((weighed.iter().map(|(_, weight)| weight).sum::<f32>() - 1.0).abs() < 1e-5);
    weighed.retain(|&(_, weight)| weight > 0.0);
    weighed
        .into_iter()
        .map(|(action, weight)| (play.game.name(seat.into(), action), weight))
        .collect()
}

fn folds(options: &str, steps: &str) -> f32 {
    choices(options, steps).iter().find(|(name, _)| name == "fold").map_or(0.0, |choice| choice.1)
}

#[test]
fn the_rule_opens_with_more_hands_from_the_button() {
    let others = "2c 2d 3c 3d 4c 4d 5c 5d 6c 6d";
    assert_eq!(folds("", &format!("{} kh 9s {}", &others[..11], &others[12..])), 1.0);
    assert_eq!(folds("", &format!("{others} kh 9s, fold, fold, fold")), 0.0);
}

#[test]
fn the_rule_minds_the_price_of_a_bet_of_any_size() {
    let river = "2s 3d ah 9s, call, check, kc 9h 4d, check, check, 7s, check, check, jd";
    let facing = |bet| folds("seats: 2", &format!("{river}, raise {bet}"));
    assert_eq!([facing(3), facing(171)], [0.0, 1.0]);
    assert_eq!(folds("seats: 2", "as ad 7c 2d, raise 171"), 0.0);
}

#[test]
fn a_seat_that_raises_by_any_amount_is_taken_to_hold_better_cards() {
    let aces = |steps: &str| {
        let view = Play::new("seats: 2", &format!("7c 2d 9s 8s, {steps}")).view();
        let (mut worlds, mut rng, mut held) = (view.simulator(), Seed(1).rng(), Vec::new());
        let has_ace = |_: &u32| {
            worlds.deal(&Guess::default(), &mut rng).unwrap().labels(Seat(1), &mut held);
            held.iter().skip(12).step_by(13).any(|label| label.0 == 1)
        };
        (0..2000).filter(has_ace).count()
    };
    let [limp, raise, huge] = ["call", "raise 5", "raise 77"].map(aces);
    assert!(limp < raise && raise < huge, "{limp}, {raise}, {huge}");
}

#[test]
fn rollouts_expect_less_of_a_bluff_against_a_seat_that_has_never_folded() {
    let bluff = |earlier: &str| {
        let river = "2s 3d ah 9s, call, check, kc 9h 4d, check, check, 7s, check, check, jd";
        let play = Play::new("seats: 2, hands: 3", &format!("{earlier}{river}"));
        let (mut worlds, mut rng, mut payoffs) = (play.view().simulator(), Seed(1).rng(), [0.0; 2]);
        let [check, bet] = ["check", "pot"].map(|text| {
            let action = play.view().interpret(text).unwrap();
            let rollout = |_| {
                let world = worlds.deal(&Guess::default(), &mut rng).unwrap();
                world.advance(Seat(0).into(), action);
                world.rollout(&mut rng, &mut payoffs);
                payoffs[0]
            };
            (0..2000).map(rollout).sum::<f32>() / 2000.0
        });
        400.0 * (bet - check)
    };
    // The board is a straight, so these hands leave the stacks as they were.
    let called = "2s 3d 2h 3c, call, raise 4, call, as ks qd, raise 2, call, jh, raise 2, call, 10c, \
        raise 2, call, 2s 3d 2h 3c, raise 4, call, as ks qd, check, raise 2, call, jh, check, raise 2, \
        call, 10c, check, raise 2, call, ";
    let (stranger, caller) = (bluff(""), bluff(called));
    assert!(caller < -1.0 && caller < stranger - 1.0, "{stranger}, {caller}");
}
