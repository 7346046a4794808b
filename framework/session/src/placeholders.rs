//! Keeping placeholders out of a review. A record has them in place of the cards or dice of its
//! unopened seats, so that it can be played through, and they must not be taken for real.

use bluffkit_core::cards::BACK;
use bluffkit_core::game::History;
use bluffkit_core::scene::{Scene, Spot};
use bluffkit_core::{Action, Mover, Referee, Ruleset, Seat, Seed};

use crate::Result;
use crate::review::told;

/// Turns the zones of unopened seats face down in a revealed scene, but for what an opened seat saw
/// of them, such as dice that were shown.
pub(crate) fn conceal(
    game: &Ruleset,
    history: &[(Mover, Action)],
    viewer: Seat,
    unopened: &[Seat],
    scene: &mut Scene,
) {
    let witness =
        [viewer].into_iter().chain(game.info().all_seats()).find(|seat| !unopened.contains(seat));
    let seen = witness.and_then(|seat| seen_by(game, history, seat)).unwrap_or_default();
    for &seat in unopened {
        let seen_zones = zones_of(&seen, seat);
        for (nth, places) in zones_of(scene, seat).into_iter().enumerate() {
            let seen_places = seen_zones.get(nth).filter(|seen| seen.len() == places.len());
            for (at, place) in places.into_iter().enumerate() {
                copy_look(&seen, seen_places.map(|places| places[at]), scene, place);
            }
        }
    }
    // Words may name a placeholder too, as in "East rolls a 2" or "Your turn, with a pair".
    if witness == Some(viewer) {
        scene.reminder = seen.reminder;
    } else {
        scene.reminder.clear();
        scene.status.clear();
    }
}

/// Of what an unopened seat was told of chance, keeps the sentences that another seat heard too.
pub(crate) fn forget_private_deals(
    game: &Ruleset,
    history: &History,
    seat: Seat,
    its_words: &mut [Vec<String>],
) -> Result<()> {
    let others = game.info().all_seats().filter(|&other| other != seat);
    let others = others.map(|other| told(game, history, other)).collect::<Result<Vec<_>>>()?;
    for step in (0..history.len()).filter(|&step| history[step].0 == Mover::Chance) {
        let heard = Vec::from_iter(others.iter().map(|other| other[step].join(" ")));
        let sentences = its_words[step].iter().flat_map(|words| words.split_inclusive(". "));
        let public = sentences
            .map(str::trim_end)
            .filter(|sentence| heard.iter().any(|words| words.contains(sentence)));
        its_words[step] = public.map(String::from).collect();
    }
    Ok(())
}

/// A seat's own scene after a history.
fn seen_by(game: &Ruleset, history: &[(Mover, Action)], seat: Seat) -> Option<Scene> {
    let (mut referee, mut view) = (Referee::new(game, Seed(0)), game.view(seat));
    for &(by, action) in history {
        referee.play(by, action, 0).ok()?;
        for percept in referee.news(seat) {
            view.observe(percept).ok()?;
        }
    }
    view.scene(&[]).into_scene()
}

/// The places of each zone in front of a seat.
fn zones_of(scene: &Scene, seat: Seat) -> Vec<Vec<u16>> {
    let zones = (0..).zip(&scene.zones).filter(|(_, zone)| zone.seat == Some(seat));
    zones.map(|(index, _)| scene.places_in(index).map(|(place, _)| place).collect()).collect()
}

/// Makes a place look like one of another scene, or with none, like a face-down card.
fn copy_look(source: &Scene, from: Option<u16>, scene: &mut Scene, to: u16) {
    let model = from.map(|from| &source.places[usize::from(from)]);
    let place = &mut scene.places[usize::from(to)];
    (place.name, place.caption, place.mark) = model
        .map(|model| (model.name.clone(), model.caption.clone(), model.mark))
        .unwrap_or_default();
    let seen = from.and_then(|from| source.tokens_at(Spot::Place(from)).next_back());
    for token in scene.tokens.iter_mut().filter(|token| token.spot == Spot::Place(to)) {
        token.art = seen.map_or(BACK, |seen| &seen.art).into();
    }
}
