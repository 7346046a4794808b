//! The maze as a scene, with its outer wall.

use bluffkit_core::scene::{Button, Mark, Place, Scene, Spot, Token};
use bluffkit_core::text::counted;

use super::art;
use crate::Maze;
use crate::chasers::NAMES;
use crate::position::{Location, Position};
use crate::tile::{Direction, HEIGHT, TILES, Tile, WIDTH};

/// Edible chasers look different for this many ticks before they are dangerous again.
const WARNING: u8 = 12;
/// The first token id of each kind. A pill's is its tile's index.
const CHASERS: u32 = 1000;
const PLAYERS: u32 = 1010;
const SPARES: u32 = 1020;

pub(super) fn draw(game: &Maze, position: &Position) -> Scene {
    let (plan, mut scene) = (game.plan, Scene::default());
    scene.walled = true;
    scene.columns = vec![String::new(); usize::from(WIDTH) + 2];
    scene.rows = vec![String::new(); usize::from(HEIGHT) + 2];

    let (mut places, sight) = ([0; TILES], game.sight(position.player.tile));
    for tile in plan.floor.iter().chain(plan.den.iter()) {
        places[tile.index()] = scene.places.len() as u16;
        let mut place = Place::new("", tile.x() + 1, tile.y() + 1);
        place.dark = game.is_dark && !sight.has(tile);
        let catch = position.catch.filter(|&(_, at)| at == tile).map(|_| Mark::Capture);
        place.mark = catch.or((tile == position.player.tile).then_some(Mark::To));
        scene.places.push(place);
    }
    for mouth in plan.open[Direction::Left.index()].iter().filter(|tile| tile.x() == 0) {
        for x in [0, WIDTH + 1] {
            let mut gap = Place::new("", x, mouth.y() + 1);
            gap.dark = game.is_dark;
            scene.places.push(gap);
        }
    }

    let mut put = |id, tile: Tile, art: &str| {
        scene.tokens.push(Token::new(id, Spot::Place(places[tile.index()]), art));
    };
    for tile in position.pills.iter() {
        let art = if plan.powers.contains(&tile) { art::POWER_PILL } else { art::PILL };
        put(tile.index() as u32, tile, art);
    }
    // Each life is a new token, so that it does not slide back to the start.
    let player = position.player;
    put(PLAYERS + u32::from(position.lives), player.tile, art::SPARKS[player.heading.index()]);
    for (index, chaser) in position.chasers.iter().enumerate() {
        let tile = match chaser.place {
            Location::Den(_) => plan.beds[index],
            Location::At(pose) => pose.tile,
            Location::Unseen => continue,
        };
        let art = match chaser.is_edible {
            true if position.fright <= WARNING => art::RECOVERING,
            true => art::EDIBLE,
            false => NAMES[index],
        };
        put(CHASERS + index as u32, tile, art);
    }
    scene.trays = vec!["Lives".into()];
    let life = |life| Token::new(SPARES + u32::from(life), Spot::Tray(0), art::SPARKS[1]);
    scene.tokens.extend((0..position.lives).map(life));

    scene.status = format!("Score {}", position.score);
    if position.is_over() {
        scene.verdict = verdict(position);
        return scene;
    }
    scene.waits = position.age == 0;
    scene.tip = Some((position.fright > 0).into());
    scene.reminder = format!("{} left", counted(position.pills_left.into(), "pill"));
    scene.buttons = Vec::from_iter((0..).zip(Direction::ALL).map(|(id, way)| {
        let mut button = Button::new(id, way.name());
        button.key = way.name().into();
        button
    }));
    scene
}

fn verdict(position: &Position) -> String {
    let (score, left) = (position.score, counted(position.pills_left.into(), "pill"));
    match (position.pills_left, position.lives) {
        (0, _) => format!("You cleared the maze, and scored {score}."),
        (_, 0) => format!("You scored {score}, and were caught with {left} left."),
        _ => format!("You scored {score}, and ran out of time with {left} left."),
    }
}
