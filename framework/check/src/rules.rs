//! What the rules must get right in every history.

use bluffkit_core::game::{Perspective, World};
use bluffkit_core::records::{Header, Player, RecordId, archive};
use bluffkit_core::{Action, Mover, Referee, Rng, Ruleset, Seat, Seed, Turn};

use crate::{Checked, ensure};

/// Each seat's percepts.
type Told = Vec<Vec<Vec<u8>>>;

/// A mover's actions, sorted.
pub(crate) fn actions(world: &dyn World, by: Mover) -> Vec<Action> {
    let mut actions = Vec::new();
    world.actions(by, &mut actions);
    actions.sort_unstable();
    actions
}

/// A view's actions, sorted.
pub(crate) fn legal(view: &dyn Perspective) -> Vec<Action> {
    let mut legal = Vec::new();
    view.legal(&mut legal);
    legal.sort_unstable();
    legal
}

/// Applies steps, and returns what each seat is told.
pub(crate) fn apply(
    game: &Ruleset,
    world: &mut dyn World,
    steps: &[(Mover, Action)],
) -> Checked<Told> {
    let (mut told, mut strays) = (vec![Vec::new(); game.seats()], false);
    for &(by, action) in steps {
        world.apply(by, action, &mut |seat, percept| match told.get_mut(seat.index()) {
            Some(percepts) => percepts.push(percept.to_vec()),
            None => strays = true,
        });
    }
    ensure(!strays, "a percept is for a seat that is not there").map(|()| told)
}

/// `look` is given each view whenever it has changed, and whether it is that seat's turn.
pub(crate) fn check(
    game: &Ruleset,
    history: &[(Mover, Action)],
    seed: Seed,
    look: &mut dyn FnMut(&dyn Perspective, bool) -> Checked,
) -> Checked {
    let (seats, rng) = (game.info().all_seats(), &mut seed.derive("rules", 0).rng());
    // The same steps are taken in a second world, with no one listening.
    let (mut world, mut silent) = (game.start(), game.start());
    let mut views: Vec<_> = seats.map(|seat| game.view(seat)).collect();
    let mut told: Told = vec![Vec::new(); game.seats()];
    for index in 0..=history.len() {
        check_turn(game, &mut *world, &views, rng)?;
        ensure(look_alike(game, &*world, &*silent), "the same steps lead to different positions")?;
        for (seat, view) in
            seats.zip(&views).filter(|(s, _)| index == 0 || !told[s.index()].is_empty())
        {
            look(&**view, world.turn().awaits(seat.into()))?;
        }
        let Some(&(by, action)) = history.get(index) else { break };
        let open = actions(&*world, by);
        ensure(
            world.turn().awaits(by) && open.contains(&action),
            "the same steps do not play twice",
        )?;
        check_order(game, &*world, &history[index..])?;
        let again = apply(game, &mut *world.fork(), &[(by, action)])?;
        told = apply(game, &mut *world, &[(by, action)])?;
        ensure(told == again, "the same step tells different things")?;
        silent.advance(by, action);
        if let Mover::Seat(seat) = by {
            let typed = views[seat.index()].interpret(&game.name(by, action));
            ensure(typed == Ok(action), "typing an action's notation does not give that action")?;
            let remembers = open.len() == 1 || !told[seat.index()].is_empty();
            ensure(
                remembers,
                "a seat is told nothing of its own action, so it cannot remember it",
            )?;
        }
        for (view, news) in views.iter_mut().zip(&told) {
            for percept in news {
                view.narrate(percept);
                view.observe(percept)
                    .map_err(|error| format!("a percept cannot be read back: {error}"))?;
            }
        }
    }
    if world.turn() == Turn::Over { check_record(game, history) } else { Ok(()) }
}

fn check_turn(
    game: &Ruleset,
    world: &mut dyn World,
    views: &[Box<dyn Perspective>],
    rng: &mut Rng,
) -> Checked {
    let movers: Vec<Mover> = match world.turn() {
        Turn::Over => return check_payoffs(game.info().all_seats().map(|seat| world.payoff(seat))),
        Turn::Chance => vec![Mover::Chance],
        Turn::Seats(seats) => seats.map(Mover::Seat).collect(),
    };
    ensure(!movers.is_empty(), "the turn belongs to no seat")?;
    for by in movers {
        let view = by
            .seat()
            .map(|seat| views.get(seat.index()).ok_or("the turn names a seat that is not there"));
        let (view, open) = (view.transpose()?, actions(world, by));
        ensure(!open.is_empty(), "the mover has no action")?;
        let mut names: Vec<_> = open.iter().map(|&action| game.name(by, action)).collect();
        names.sort_unstable();
        if let Some(pair) = names.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(format!("two actions share the notation `{}`", pair[0]));
        }
        ensure(
            open.contains(&world.random_action(by, rng)),
            "a random action is not a listed one",
        )?;
        let Some(legal) = view.map(|view| legal(&**view)) else { continue };
        let mut odd = open.iter().chain(&legal).filter(|a| !open.contains(a) || !legal.contains(a));
        if let Some(&action) = (legal != open).then(|| odd.next().unwrap_or(&open[0])) {
            return Err(format!(
                "the legal actions do not follow from the view: `actions` and `legal` disagree about `{}`",
                game.name(by, action)
            ));
        }
    }
    Ok(())
}

fn look_alike(game: &Ruleset, a: &dyn World, b: &dyn World) -> bool {
    let pays_alike = |seat: Seat| a.payoff(seat) == b.payoff(seat);
    a.turn() == b.turn()
        && match a.turn().mover() {
            Some(by) => actions(a, by) == actions(b, by),
            None => game.info().all_seats().all(pays_alike),
        }
}

/// Tries the next two steps in the other order, if their seats act at once.
fn check_order(game: &Ruleset, world: &dyn World, steps: &[(Mover, Action)]) -> Checked {
    const CAUSE: &str =
        "the order of two seats that act at once changes what is told, or what follows";
    let &[first, second, ..] = steps else { return Ok(()) };
    if first.0 == second.0 || !world.turn().awaits(second.0) {
        return Ok(());
    }
    let mut ends = Vec::new();
    for order in [[first, second], [second, first]] {
        let (mut end, mut told) = (world.fork(), vec![Vec::new(); game.seats()]);
        for (by, action) in order {
            ensure(end.turn().awaits(by) && actions(&*end, by).contains(&action), CAUSE)?;
            let news = apply(game, &mut *end, &[(by, action)])?;
            told.iter_mut().zip(news).for_each(|(percepts, news)| percepts.extend(news));
        }
        ends.push((end, told));
    }
    ensure(ends[0].1 == ends[1].1 && look_alike(game, &*ends[0].0, &*ends[1].0), CAUSE)
}

fn check_payoffs(mut payoffs: impl Iterator<Item = f32>) -> Checked {
    let odd = payoffs.find(|payoff| !(0.0..=1.0).contains(payoff));
    odd.map_or(Ok(()), |payoff| Err(format!("the payoff {payoff} is not from 0 to 1")))
}

/// Tries the game's fast playouts from the end of a history.
pub(crate) fn check_playouts(
    game: &Ruleset,
    history: &[(Mover, Action)],
    rng: &mut Rng,
) -> Checked {
    let (mut world, mut payoffs) = (game.start(), vec![f32::NAN; game.seats()]);
    history.iter().for_each(|&(by, action)| world.advance(by, action));
    world.fork().playouts(rng, &mut payoffs);
    world.playout(rng);
    ensure(world.turn() == Turn::Over, "a playout stops before the end")?;
    check_payoffs(payoffs.into_iter())
}

fn check_record(game: &Ruleset, history: &[(Mover, Action)]) -> Checked {
    let mut referee = Referee::new(game, Seed(0));
    for &(by, action) in history {
        referee.play(by, action, 1).map_err(|_| "the same steps do not play twice")?;
    }
    let players = vec![Player::named("random"); game.seats()];
    let header = Header::new(RecordId::from_bytes(&[]), game, players);
    let record = referee.record(header).ok_or("the same steps do not end the game twice")?;
    let text = archive::write(std::slice::from_ref(&record));
    let read = archive::read(&text).ok().and_then(|entries| entries.first()?.record().ok());
    ensure(read.as_ref() == Some(&record), "the record does not read back")?;
    ensure(record.verify(game).as_deref() == Ok(history), "the record does not replay")?;
    game.info()
        .all_seats()
        .try_for_each(|seat| crate::scenes::check_parts(game, &game.reveal(history, seat)))
}
