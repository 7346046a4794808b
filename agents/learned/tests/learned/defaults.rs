//! Which weights are used, and which are refused.

use bluffkit_core::{Ruleset, Spec};

use crate::{REGISTRY, agent, game, train};

fn refusal(game: &Ruleset) -> String {
    REGISTRY.agent(game, &Spec::named("learned")).err().unwrap().to_string()
}

#[test]
fn trained_weights_become_the_default_and_damaged_ones_do_not() {
    let (plain, name) = (game("lockers"), |game| agent(game, "default").spec().name().to_owned());
    let weights = train(&plain, 1);
    let [trained, damaged] =
        [&weights[..], &weights[..99]].map(|file| plain.with_trained_weights(file));
    assert_eq!([&plain, &trained, &damaged].map(name), ["ismcts", "learned", "ismcts"]);
    assert!(refusal(&plain).contains("bluffkit train lockers --agent learned"));
    assert!(refusal(&damaged).contains("damaged"));
}

#[test]
fn weights_for_another_game_or_other_options_or_other_rules_are_refused_by_name() {
    let weights = train(&game("kuhn"), 1);
    let refusal_in = |spec| refusal(&game(spec).with_trained_weights(&weights));
    assert!(refusal_in("pig").contains("trained for `kuhn`, not `pig`"));
    assert!(refusal_in("kuhn(seats: 3)").contains("with `seats: 2`, and here that is 3"));

    let sheet = |prize: u8| {
        let text = format!(
            "(role a) (init start) (legal a (pick 1)) (legal a (pick 2)) (<= (next (has ?n)) (does a (pick ?n)))
            (<= terminal (true (has ?n))) (<= (goal a {prize}) (true (has 1))) (<= (goal a 0) (not (true (has 1))))"
        );
        REGISTRY.game(&Spec::named("gdl").with("text", format!("{text:?}"))).unwrap()
    };
    let changed = sheet(50).with_trained_weights(&train(&sheet(100), 1));
    assert!(refusal(&changed).contains("other rules of `gdl`"));
}
