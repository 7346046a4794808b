//! What a person sees and reads.

mod art;
mod scene;

use bluffkit_core::game::{Capabilities, Info};
use bluffkit_core::scene::{Answer, Pick};
use bluffkit_core::text::counted;

use crate::chasers::NAMES;
use crate::position::{BOUNTIES, FRIGHT, LIVES, PILL, POWER_PILL, Position, TICK_LIMIT};
use crate::tile::Direction;
use crate::{Maze, Percept, View};

pub(crate) fn describe(game: &Maze, info: &mut Info) {
    let [first, .., last] = BOUNTIES;
    let sight = "\n\nYou see a chaser only along a straight corridor, or as it leaves the den.";
    info.rules_text = format!(
        "Steer the spark round the maze and eat every pill, for {PILL} points each. It keeps going \
         until it meets a wall, and a turn that you ask for early is taken as soon as it can be. A \
         tunnel leads from one side to the other.\n\n\
         Four chasers hunt you, and never turn back by choice. The Hound follows you, the Fox heads \
         you off, the Moth wanders, and the Crab loses its nerve when it comes close. A touch costs \
         one of your {LIVES} lives.\n\n\
         A power pill is worth {POWER_PILL}. It turns the chasers round, and for {FRIGHT} steps they \
         are slow and you can eat them: {first} points for the first, rising to {last} for the fourth.\n\n\
         The game ends when the pills or your lives are gone, or after {TICK_LIMIT} steps. The best \
         possible score is {}.{}",
        game.best_score(),
        if game.is_dark { sight } else { "" },
    );
    info.guide = [
        "Steer with the arrows or a swipe, and eat every pill. Keep away from the chasers.",
        "The chasers are frightened: eat them before they recover.",
    ]
    .map(String::from)
    .into();
    info.art = art::all();
    info.emblem = [art::SPARKS[1], NAMES[0], NAMES[2]].map(String::from).into();
}

pub(crate) fn install(can: &mut Capabilities<Maze>) {
    can.scene = Some(answer);
    can.reveal = Some(|game, state, _| scene::draw(game, &state.position));
    can.narrate = Some(narrate);
}

fn answer(game: &Maze, view: &View, draft: &[Pick]) -> Answer {
    match draft.last() {
        None => scene::draw(game, &view.position).into(),
        Some(&Pick::Button(id)) if let Some(&way) = Direction::ALL.get(usize::from(id)) => {
            Answer::Play(way.into())
        }
        Some(_) => Answer::Illegal("Choose a direction.".into()),
    }
}

/// Most ticks pass without a word.
fn narrate(game: &Maze, view: &View, percept: &Percept) -> Option<String> {
    let mut next = view.clone();
    next.observe(game, percept);
    let (before, after): (&Position, _) = (&view.position, &next.position);
    let mut words = Vec::new();
    if after.fright > before.fright {
        words.push("A power pill!".into());
    }
    let bounties = BOUNTIES.iter().take(after.feast.into()).rev();
    let points: u16 = bounties.take((after.eaten - before.eaten).into()).sum();
    match after.eaten - before.eaten {
        0 => {}
        1 => words.push(format!("You ate a chaser: {points}.")),
        count => words.push(format!("You ate {}: {points}.", counted(count.into(), "chaser"))),
    }
    if let Some((chaser, _)) = after.catch.filter(|_| after.lives < before.lives) {
        words.push(format!("The {} caught you.", NAMES[chaser]));
    }
    if after.pills_left == 0 && before.pills_left > 0 {
        words.push("That was the last pill.".into());
    }
    (!words.is_empty()).then(|| words.join(" "))
}
