//! A card game's scenes, picks and log.

use super::{CardGame, CardView, News, Sight, WithDeck};
use crate::game::Capabilities;
use crate::scene::Scene;
use crate::simple::picks::{self, Choice};

pub(super) fn add<G: CardGame>(can: &mut Capabilities<WithDeck<G>>) {
    can.scene = Some(|rules, view, picks| {
        let scene = scene(rules, &view.table, &rules.sight_in(view));
        if !rules.has_turn(view) {
            return scene.into();
        }
        let mut choices = choices(rules, view);
        choices.iter_mut().for_each(|choice| choice.label = label(&choice.name, &scene));
        picks::answer(scene, &choices, picks)
    });
    can.interpret = Some(|rules, view, text| {
        picks::interpret(&choices(rules, view), text, || {
            scene(rules, &view.table, &rules.sight_in(view))
        })
    });
    can.reveal = Some(|rules, state, view| {
        scene(rules, &state.table, &Sight { sees_all: true, ..rules.sight(state, view.seat) })
    });
    can.narrate = Some(|rules, view, percept| rules.game.narrate(&News::new(rules, view, percept)));
}

fn scene<G: CardGame>(rules: &WithDeck<G>, table: &G::Table, sight: &Sight<G::Card>) -> Scene {
    Scene { viewer: Some(sight.seat()), ..rules.game.scene(table, sight) }
}

fn choices<G: CardGame>(rules: &WithDeck<G>, view: &CardView<G::Table, G::Move>) -> Vec<Choice> {
    let sight = rules.sight_in(view);
    let choice = |open| {
        let places = rules.game.places(&view.table, &sight, open);
        Choice::new(WithDeck::<G>::action(open), rules.game.notation(open), places)
    };
    rules.moves_in(view).into_iter().map(choice).collect()
}

/// What a move's button says. The cards that it names are marked in the scene, and so are left out.
fn label(notation: &str, scene: &Scene) -> String {
    let is_card =
        |word: &&str| scene.places.iter().any(|place| place.name.eq_ignore_ascii_case(word));
    let words = Vec::from_iter(notation.split(' ').filter(|word| !is_card(word)));
    let mut label = if words.is_empty() { "play".into() } else { words.join(" ") };
    label.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    label
}
