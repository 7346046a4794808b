use bluffkit_core::game::{Guess, random_history};
use bluffkit_core::{Game, Registry, Seat, Seed};

use crate::chess::{Role, Side, Square, squares};
use crate::{Kriegspiel, State, View};

const VARIANTS: [&str; 11] = [
    "rules: wild16",
    "rules: berkeley",
    "rules: berkeley_any",
    "rules: cincinnati",
    "rules: rand",
    "hidden: \"KQ\"",
    "hidden: \"RBP\", rules: rand",
    "hidden: \"KP\", rules: berkeley_any",
    "position: \"r3k2r/1P4P1/8/3pP3/8/8/1p4p1/R3K2R w KQkq d6\", max_moves: 6",
    "position: \"r3k2r/pp4pp/8/1P4P1/1p4p1/8/PP4PP/R3K2R w KQkq\", hidden: \"KN\", max_moves: 12",
    "position: \"r3k2r/pp4pp/8/1P4P1/1p4p1/8/PP4PP/R3K2R w KQkq\", hidden: \"RP\", max_moves: 12",
];

/// Shows `look` the truth and each side's view after every step of some random games.
fn follow(options: &str, steps: usize, mut look: impl FnMut(&Kriegspiel, &State, &View)) {
    let spec = format!("kriegspiel({options})").parse().unwrap();
    let rules = Registry::with(&[crate::register]).unwrap().game(&spec).unwrap();
    let (game, mut rng) = (Kriegspiel::read(rules.options()).unwrap(), Seed(1).rng());
    let mut taken = 0;
    while taken < steps {
        let (mut state, mut views) = (game.start(), [0, 1].map(|seat| game.view(Seat(seat))));
        for (by, action) in random_history(&*rules, 1000, &mut rng) {
            game.apply(&mut state, by, action, &mut |seat, told| {
                game.observe(&mut views[seat.index()], &told)
            });
            views.iter().for_each(|view| look(&game, &state, view));
            taken += 1;
        }
    }
}

#[test]
fn the_truth_is_never_ruled_out() {
    for options in VARIANTS {
        follow(options, 12_000, |game, state, view| {
            let hidden = state.board.occupied() & !view.board.occupied();
            let fail = |what: &str| {
                panic!(
                    "{options}: {what} after {:?}",
                    &view.told[view.told.len().saturating_sub(3)..]
                )
            };
            if view.board != state.board.seen_by(view.side, game.hidden) {
                fail("the view has another board");
            }
            for square in Square::all() {
                let role = state.board.role_at(square).filter(|_| square.is_in(hidden));
                if role.map_or(view.belief_map.vacancy(square), |role| {
                    view.belief_map.of(role, square)
                }) <= 0.0
                {
                    fail(&format!("{role:?} on {square} is ruled out"));
                }
            }
            let [least, most] = view.belief_map.pawns.map(u32::from);
            let pawns = (hidden & state.board.role(Role::Pawn)).count_ones();
            if hidden.count_ones() != view.belief_map.men.into() || !(least..=most).contains(&pawns)
            {
                fail("the counts are wrong");
            }
        });
    }
}

#[test]
fn a_king_is_found_about_as_often_as_the_belief_map_says() {
    // For chances below 1%, below 10% and above: their sum, and how often the king was there.
    let mut bins = [[0.0; 2]; 3];
    follow("", 30_000, |_, state, view| {
        for square in squares(view.belief_map.places(Role::King)) {
            let chance = f64::from(view.belief_map.of(Role::King, square));
            let [said, found] = &mut bins[usize::from(chance > 0.01) + usize::from(chance > 0.1)];
            (*said, *found) =
                (*said + chance, *found + f64::from(state.board.king(!view.side) == square));
        }
    });
    // Squares are taken to be independent, which makes the smallest chances about half too small.
    let [rare, rest @ ..] = bins.map(|[said, found]| found / said);
    assert!(rare < 2.5 && rest.iter().all(|ratio| (0.85..1.15).contains(ratio)), "{bins:?}");
}

#[test]
fn most_draws_give_a_board_on_which_the_umpire_would_say_the_same() {
    for options in VARIANTS {
        let (mut rng, mut drawn, mut found) = (Seed(2).rng(), 0, 0);
        follow(options, 2000, |game, truth, view| {
            if !view.has_turn() || view.side == Side::Black {
                return;
            }
            drawn += 1;
            let Some(state) = game.sample(view, &Guess::default(), &mut rng) else { return };
            found += 1;
            let [said, true_word] = [&state, truth].map(|position| {
                let said = position.clone().open(game);
                (
                    said.checks,
                    game.umpire.pawn_tries(&position.board),
                    position.board.side(Side::Black).count_ones(),
                )
            });
            assert_eq!(said, true_word, "{options}");
            assert!(view.prompt.refused.iter().all(|&play| !state.board.allows(play)), "{options}");
        });
        assert!(found * 100 > drawn * 90, "{options}: {found} of {drawn}");
    }
}
