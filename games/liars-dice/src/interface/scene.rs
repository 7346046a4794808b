//! The table as zones: each seat's dice, the standing bid in the middle, and the faces to bid on.

use bluffkit_core::Seat;
use bluffkit_core::scene::{Amounts, Arrangement, Button, Item, Mark, Scene, Zone};

use super::art::{HIDDEN, bid_art, die_art};
use super::words::{Voice, dice, spell_bid};
use crate::dice::Face;
use crate::moves::{Bid, Move};
use crate::rules::LiarsDice;
use crate::state::{Phase, State};
use crate::table::{Cups, Table};
use crate::view::View;

/// Any other button's id is the count that it bids.
pub(super) const LIAR_BUTTON: u16 = 100;
pub(super) const ROLL_BUTTON: u16 = 101;

/// Whether a player's scene has the faces to bid on. They are then its first six places.
pub(super) fn offers_faces(view: &View) -> bool {
    view.table.challenge.is_none() && view.table.dice_of(view.seat) > 0
}

/// What a seat sees, with the face that it has picked for its bid.
pub(super) fn for_player(game: &LiarsDice, view: &View, chosen: Option<Face>) -> Scene {
    let (voice, table) = (Voice { game, viewer: view.seat }, &view.table);
    let mut scene = Scene::default();
    if offers_faces(view) {
        add_faces(&mut scene, view, chosen);
    }
    add_table(&mut scene, &voice, table, &view.cups);
    if table.challenge.is_none() {
        ask_for_call(&mut scene, table, chosen);
        scene.tip = Some(match table.standing {
            Some((_, bid)) if 2 * bid.count > table.all_dice() => 2,
            _ if table.round == 1 && table.latest_bid(view.seat).is_none() => 0,
            Some(_) => 1,
            None => 3,
        });
    } else if game.round_after(table).is_some() {
        scene.buttons.push(Button::new(ROLL_BUTTON, "Next round"));
        (scene.typing, scene.tip) = (Move::Roll.to_string(), Some(4));
    }
    scene
}

pub(crate) fn reveal(game: &LiarsDice, state: &State, view: &View) -> Scene {
    let (voice, mut scene) = (Voice { game, viewer: view.seat }, Scene::default());
    add_table(&mut scene, &voice, &state.table, &state.cups);
    scene.reminder = unseen_step(&voice, state).unwrap_or_default();
    scene
}

/// The step that led to a state, if it is of a kind that a seat is not told of in words.
fn unseen_step(voice: &Voice<'_>, State { table, cups, phase }: &State) -> Option<String> {
    if let Phase::Showing(looking) = *phase {
        let ready = table.players().filter(|&seat| !looking.contains(seat));
        let names = Vec::from_iter(ready.map(|seat| voice.game.seat_names()[seat.index()]));
        return (!names.is_empty()).then(|| format!("Ready to roll: {}.", names.join(", ")));
    }
    let last_die = |seat: Seat| Some((seat, *cups[seat.index()].faces().last()?));
    match table.players().filter_map(last_die).last() {
        _ if table.standing.is_some() => None,
        Some((seat, face)) => Some(format!("{} a {face}.", voice.does(seat, "roll"))),
        None => Some(format!("Round {}, with {}.", table.round, dice(table.all_dice()))),
    }
}

fn add_faces(scene: &mut Scene, view: &View, chosen: Option<Face>) {
    let items = Face::ALL.map(|face| Item::new(&format!("{face}s"), &bid_art(face)));
    scene.add_zone(Zone::new("Bid on", Arrangement::Row).of(view.seat), items);
    for (place, face) in scene.places.iter_mut().zip(Face::ALL) {
        place.open = view.table.least_count(face) <= view.table.all_dice();
        place.mark = (chosen == Some(face)).then_some(Mark::Selected);
    }
}

fn add_table(scene: &mut Scene, voice: &Voice<'_>, table: &Table, cups: &Cups) {
    scene.viewer = Some(voice.viewer);
    for seat in voice.game.all_seats() {
        add_cup(scene, voice, table, cups, seat);
    }
    // The dice that are shown get the middle's room.
    if let Some(challenge) = table.challenge {
        scene.status = voice.account(table, challenge);
        if voice.game.round_after(table).is_none() {
            scene.verdict = voice.verdict(challenge);
        }
        return;
    }
    let (title, tokens) =
        table.standing.map_or(("No bid yet".into(), Vec::new()), |(seat, bid)| {
            let title = format!("{} {}", voice.does(seat, "bid"), spell_bid(bid));
            (title, vec![Item::new("", &bid_art(bid.face)); bid.count.into()])
        });
    let zone = scene.add_zone(Zone::new(&title, Arrangement::Row), tokens);
    zone.note = format!("{} in play", dice(table.all_dice()));
}

/// Adds a seat's dice, sorted. After a challenge those that counted are marked.
fn add_cup(scene: &mut Scene, voice: &Voice<'_>, table: &Table, cups: &Cups, seat: Seat) {
    let cup = cups[seat.index()];
    let mut shown = Vec::from_iter(
        (0..table.dice_of(seat)).map(|die| (cup.faces().get(usize::from(die)).copied(), die)),
    );
    shown.sort_by_key(|&(face, _)| (face.is_none(), face));
    let item =
        |&(face, _): &(Option<Face>, u8)| Item::new("", &face.map_or(HIDDEN.into(), die_art));

    let title = if seat == voice.viewer { "Your dice" } else { voice.name(seat) };
    let first = scene.places.len();
    let zone = scene.add_zone(Zone::new(title, Arrangement::Row).of(seat), shown.iter().map(item));
    zone.note = match table.challenge {
        _ if shown.is_empty() => "out".into(),
        Some(challenge) if challenge.challenger == seat => {
            if seat == voice.viewer { "you called liar" } else { "called liar" }.into()
        }
        _ => table.latest_bid(seat).map(spell_bid).unwrap_or_default(),
    };
    for (at, (face, die)) in (first..).zip(shown) {
        let counted = table.challenge.zip(face);
        let counts = counted.is_some_and(|(last, face)| face.counts_as(last.bid.face, table.wild));
        scene.places[at].mark = counts.then_some(Mark::To);
        scene.tokens[at].object = Some((seat, die.into()));
    }
}

fn ask_for_call(scene: &mut Scene, table: &Table, chosen: Option<Face>) {
    let wild = table.wild.map_or(String::new(), |wild| format!(" {wild}s are wild."));
    let lowest = table.open_ranks().next().map(|rank| Move::Bid(Bid::with_rank(rank)));
    let examples = lowest.into_iter().chain(table.standing.map(|_| Move::Liar));
    scene.typing = Vec::from_iter(examples.map(|call| call.to_string())).join(", ");

    if let Some(face) = chosen {
        let least = table.least_count(face);
        let count = (least..=table.all_dice()).len() as u16;
        let amounts = Amounts { least: least.into(), step: 1, count };
        scene.buttons.push(Button::amount(least.into(), format!("Bid {face}s ×"), amounts));
        scene.status = format!("How many {face}s?{wild}");
    } else if table.standing.is_none() {
        scene.status = format!("Pick a face to bid on.{wild}");
    } else if lowest.is_some() {
        scene.buttons.push(Button::aside(LIAR_BUTTON, "Liar!"));
        scene.status = format!("Pick a face to raise.{wild}");
    } else {
        scene.buttons.push(Button::new(LIAR_BUTTON, "Liar!"));
        scene.status = "No bid is higher.".into();
    }
}
