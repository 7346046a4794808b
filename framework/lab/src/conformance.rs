//! What every game must get right, tried on random games.

use bluffkit_core::game::{Capability, Guess, History, Perspective, World};
use bluffkit_core::records::{Header, Player, RecordId, archive};
use bluffkit_core::{Action, Mover, Referee, Rng, Ruleset, Seat, Seed, Turn};

/// A game that has not ended after this many steps is taken never to.
const LONGEST: usize = 100_000;

/// A rule that a game broke, and the steps that lead there.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}, after: {}", steps.join(" "))]
pub struct Violation {
    /// What went wrong.
    pub cause: String,
    /// The steps before it, in notation.
    pub steps: Vec<String>,
}

impl Violation {
    pub(crate) fn new(game: &Ruleset, history: &[(Mover, Action)], cause: String) -> Violation {
        Violation {
            cause,
            steps: history.iter().map(|&(by, action)| game.name(by, action)).collect(),
        }
    }
}

/// A uniformly random game, in which seats that act at once do so in a random order.
pub fn random_history(game: &Ruleset, rng: &mut Rng) -> History {
    let (mut world, mut history) = (game.start(), History::new());
    while let Some(by) = any_mover(world.turn(), rng).filter(|_| history.len() < LONGEST) {
        let action = world.random_action(by, rng);
        world.advance(by, action);
        history.push((by, action));
    }
    history
}

fn any_mover(turn: Turn, rng: &mut Rng) -> Option<Mover> {
    match turn {
        Turn::Seats(seats) => seats.clone().nth(rng.below(seats.count())).map(Mover::Seat),
        other => other.mover(),
    }
}

/// Plays random games and checks that they end, that legal actions follow from the view, that
/// notation and records read back, and that sampled worlds fit the view.
pub fn check_game(game: &Ruleset, games: u64, seed: Seed) -> Result<(), Violation> {
    (0..games).try_for_each(|index| {
        let (mut history, mut rng) = (History::new(), seed.derive("game", index).rng());
        let checked = check_steps(game, &mut history, &mut rng);
        let checked = checked.and_then(|()| check_record(game, &history));
        checked.map_err(|cause| Violation::new(game, &history, cause))
    })
}

fn ensure(holds: bool, cause: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(cause.into()) }
}

fn check_steps(game: &Ruleset, history: &mut History, rng: &mut Rng) -> Result<(), String> {
    let mut world = game.start();
    let mut views: Vec<_> = game.info().all_seats().map(|seat| game.view(seat)).collect();
    while let Some(by) = any_mover(world.turn(), rng) {
        ensure(history.len() < LONGEST, "the game does not end")?;
        let actions = sorted_actions(&*world, by);
        ensure(!actions.is_empty(), "the mover has no action")?;
        let mut names: Vec<_> = actions.iter().map(|&action| game.name(by, action)).collect();
        names.sort_unstable();
        ensure(names.windows(2).all(|pair| pair[0] != pair[1]), "two actions share a notation")?;
        let action = world.random_action(by, rng);
        ensure(actions.contains(&action), "a random action is not a listed one")?;
        if let Mover::Seat(seat) = by {
            let view = views.get(seat.index()).ok_or("the turn names a seat that is not there")?;
            check_view(game, &**view, seat, &actions, rng)?;
            let typed = view.interpret(&game.name(by, action));
            ensure(typed == Ok(action), "typing an action's notation does not give that action")?;
        }
        let mut told = Ok(());
        world.apply(by, action, &mut |seat, percept| {
            let observed = views.get_mut(seat.index()).map(|view| view.observe(percept));
            if observed != Some(Ok(())) {
                told = Err("a percept cannot be read back, or is for a seat that is not there");
            }
        });
        history.push((by, action));
        told?;
    }
    ensure(world.turn() == Turn::Over, "the turn belongs to no seat")?;
    let in_range = |seat| (0.0..=1.0).contains(&world.payoff(seat));
    ensure(game.info().all_seats().all(in_range), "a payoff is not between 0 and 1")
}

fn sorted_actions(world: &dyn World, by: Mover) -> Vec<Action> {
    let mut actions = Vec::new();
    world.actions(by, &mut actions);
    actions.sort_unstable();
    actions
}

fn check_view(
    game: &Ruleset,
    view: &dyn Perspective,
    seat: Seat,
    actions: &[Action],
    rng: &mut Rng,
) -> Result<(), String> {
    let mut legal = Vec::new();
    view.legal(&mut legal);
    legal.sort_unstable();
    ensure(legal == actions, "the view's legal actions are not the referee's")?;
    let scene = view.scene(&[]).into_scene().ok_or("with no picks there is no scene")?;
    let has_art = |name: &str| game.info().art.iter().any(|art| art.name == name);
    ensure(scene.tokens.iter().all(|token| has_art(&token.art)), "a token has no art")?;
    if game.can(Capability::Sample)
        && let Some(dealt) = view.simulator().deal(&Guess::default(), rng)
    {
        let fits =
            dealt.turn().awaits(seat.into()) && sorted_actions(dealt, seat.into()) == actions;
        ensure(fits, "a sampled world gives the seat other actions than it has")?;
    }
    Ok(())
}

fn check_record(game: &Ruleset, history: &History) -> Result<(), String> {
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
    ensure(record.verify(game).as_ref() == Ok(history), "the record does not replay")
}
