//! Situations, in the game's own words.

use bluffkit_core::game::Perspective;
use bluffkit_core::text::harmless;
use bluffkit_core::{Action, Mover, Ruleset, Seat};

/// A message quotes at most so many characters of a history.
const LONGEST: usize = 400;

/// Some steps from the start, for a message.
pub(crate) fn history(game: &Ruleset, steps: &[(Mover, Action)]) -> String {
    let step = |&(by, action): &(Mover, Action)| {
        let who = by.seat().map_or("chance".into(), |seat| game.info().seat_name(seat));
        format!("{who} {}", game.name(by, action))
    };
    match steps {
        [] => "no steps".into(),
        _ => harmless(&Vec::from_iter(steps.iter().map(step)).join(", "), LONGEST),
    }
}

/// Something that happens to one seat.
pub(crate) enum Event {
    Told(Vec<u8>),
    Acts,
}

/// All that happens to a seat in some steps from the start.
pub(crate) fn events(game: &Ruleset, steps: &[(Mover, Action)], seat: Seat) -> Vec<Event> {
    let (mut world, mut events) = (game.start(), Vec::new());
    for &(by, action) in steps {
        events.extend((by == seat.into()).then_some(Event::Acts));
        world.apply(by, action, &mut |to, percept| {
            events.extend((to == seat).then(|| Event::Told(percept.into())));
        });
    }
    events
}

/// A seat's view after some steps, and its log of them in one line.
pub(crate) fn situation(
    game: &Ruleset,
    steps: &[(Mover, Action)],
    seat: Seat,
) -> (Box<dyn Perspective>, String) {
    let (mut view, mut lines) = (game.view(seat), Vec::new());
    for event in events(game, steps, seat) {
        if let Event::Told(percept) = event {
            lines.extend(view.narrate(&percept).map(|line| sentence(&line)));
            // The game has just made this percept, and `check` sees to it that it can read its own.
            view.observe(&percept).ok();
        }
    }
    (view, if lines.is_empty() { "At the start.".into() } else { lines.join(" ") })
}

fn sentence(line: &str) -> String {
    let words = harmless(&Vec::from_iter(line.split_whitespace()).join(" "), usize::MAX);
    if words.ends_with(['.', '!', '?']) { words } else { words + "." }
}
