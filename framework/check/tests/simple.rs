//! What the framework derives for a game that is written the short way.

use bluffkit_check::GameCheck;
use bluffkit_core::game::Info;
use bluffkit_core::parts::{AgentPart, GamePart};
use bluffkit_core::scene::{Answer, Mark, Pick, Scene};
use bluffkit_core::simple::Simple;
use bluffkit_core::{Mover, Referee, Registry, Ruleset, Seat, Seed, SimpleGame, Turn};
use serde::{Deserialize, Serialize};

/// The first seat draws a secret card and marches a man; the second may then call.
struct March {
    /// Whether the second seat's turn depends on that card.
    leaks: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Move {
    Draw(u8),
    MarchOn { from: u16, to: u16, rank: Option<u8> },
    Pass,
    Shout([u8; 9]),
}

#[derive(Clone, Default)]
struct State {
    card: Option<u8>,
    moves: Vec<Move>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct View {
    your_card: Option<u8>,
    moves: Vec<Move>,
}

fn march(to: u16, rank: Option<u8>) -> Move {
    Move::MarchOn { from: 0, to, rank }
}

impl SimpleGame for March {
    type State = State;
    type Move = Move;
    type View = View;

    fn info(&self) -> Info {
        Info::new("March", &["First", "Second"])
    }

    fn start(&self) -> State {
        State::default()
    }

    fn turn(&self, state: &State) -> Turn {
        match (state.card, state.moves.len()) {
            (None, _) => Turn::Chance,
            (_, 0) => Turn::of(Seat(0)),
            (Some(card), 1) => Turn::of(Seat(u8::from(!self.leaks || card > 1))),
            _ => Turn::Over,
        }
    }

    fn view(&self, state: &State, seat: Seat) -> View {
        View { your_card: state.card.filter(|_| seat == Seat(0)), moves: state.moves.clone() }
    }

    fn moves(&self, _: &View) -> impl IntoIterator<Item = Move> {
        [march(1, None), march(2, Some(1)), march(2, Some(2)), Move::Pass]
    }

    fn outcomes(&self, _: &State) -> impl IntoIterator<Item = Move> {
        (1..=3).map(Move::Draw)
    }

    fn weight(&self, _: &State, outcome: &Move) -> u32 {
        if *outcome == Move::Draw(3) { 8 } else { 1 }
    }

    fn apply(&self, state: &mut State, _: Mover, chosen: Move) {
        match chosen {
            Move::Draw(card) => state.card = Some(card),
            other => state.moves.push(other),
        }
    }

    fn payoff(&self, state: &State, seat: Seat) -> f32 {
        f32::from((state.card == Some(3)) == (seat == Seat(0)))
    }

    fn scene(&self, _: &View) -> Scene {
        Scene::grid(4, 1)
    }

    fn places(&self, _: &View, chosen: &Move) -> Vec<u16> {
        if let Move::MarchOn { from, to, .. } = *chosen { vec![from, to] } else { Vec::new() }
    }
}

fn registry() -> Registry {
    let mut registry = Registry::default();
    for (name, leaks) in [("march", false), ("leaky", true)] {
        registry.add_game(GamePart::simple(name, "", move |_| Ok(March { leaks }))).unwrap();
    }
    let by_card = |view: &View, moves: &[Move], _: &mut _| match view.your_card {
        Some(1) => Move::Draw(1),
        card => moves[usize::from(card.unwrap_or(0))],
    };
    let agent = AgentPart::simple("by-card", "", |_| Ok(March { leaks: false }), by_card);
    registry.add_agent(agent).unwrap();
    registry
}

fn game() -> Ruleset {
    registry().game(&"march".parse().unwrap()).unwrap()
}

fn after_drawing(card: u8) -> Referee {
    let mut referee = Referee::new(&game(), Seed(0));
    referee.play(Mover::Chance, Simple::<March>::action(&Move::Draw(card)), 0).unwrap();
    referee
}

#[test]
fn a_seat_is_told_its_view_when_that_changes_and_nothing_else() {
    let told = |card, seat| {
        let mut referee = after_drawing(card);
        referee.play(Seat(0).into(), Simple::<March>::action(&Move::Pass), 0).unwrap();
        referee.news(Seat(seat)).to_vec()
    };
    assert_eq!([told(1, 0).len(), told(1, 1).len()], [2, 1]);
    assert_eq!(told(1, 1), told(2, 1));
    assert_ne!(told(1, 0), told(2, 0));

    let (mut view, mut log) = (game().view(Seat(0)), Vec::new());
    for percept in told(2, 0) {
        log.extend(view.narrate(&percept));
        view.observe(&percept).unwrap();
    }
    assert_eq!(log, ["Now your card: 2.", "You play pass. Now moves: Pass."]);
}

#[test]
fn the_derived_twin_finds_a_turn_that_gives_a_secret_away() {
    let check =
        |name: &str| GameCheck::new(&registry(), &name.parse().unwrap(), Seed(1)).unwrap().run(100);
    assert!(check("march").unwrap().twins > 20);
    let leak = check("leaky").unwrap_err().to_string();
    assert!(leak.contains("Second can tell") && leak.contains("whether it is its turn"), "{leak}");
}

#[test]
fn picks_lead_to_a_move_and_buttons_settle_the_rest() {
    let (game, view) = (game(), game().view(Seat(0)));
    let played = |picks: &[Pick]| match view.scene(picks) {
        Answer::Play(action) => game.name(Seat(0).into(), action),
        other => format!("{other:?}"),
    };
    let shown = |picks: &[Pick]| {
        let scene = view.scene(picks).into_scene().unwrap();
        let open = Vec::from_iter(scene.places.iter().map(|place| (place.open, place.mark)));
        (open, Vec::from_iter(scene.buttons.into_iter().map(|button| button.label)))
    };
    let [from, near, far, nowhere] = [0, 1, 2, 3].map(Pick::Place);
    let (shut, target) = ((false, None), (true, Some(Mark::Target)));
    assert_eq!(shown(&[]), (vec![(true, None), shut, shut, shut], vec!["pass".into()]));
    assert_eq!(shown(&[from]), (vec![(false, Some(Mark::Selected)), target, target, shut], vec![]));
    assert_eq!(shown(&[from, far]).1, ["march-on 0 2 1", "march-on 0 2 2"]);
    assert_eq!(played(&[from, near]), "march-on 0 1 none");
    assert_eq!(played(&[from, far, Pick::Button(1)]), "march-on 0 2 2");
    assert_eq!(played(&[Pick::Button(0)]), "pass");
    assert!(matches!(view.scene(&[from, nowhere]), Answer::Illegal(_)));
}

#[test]
fn a_playout_weighs_chance_as_the_referee_does() {
    let (mut world, mut rng, mut wins) = (game().start(), Seed(1).rng(), [0.0; 2]);
    for _ in 0..2000 {
        world.restart();
        world.playout(&mut rng);
        wins[0] += world.payoff(Seat(0));
        world.restart();
        world.playout_by_steps(&mut rng);
        wins[1] += world.payoff(Seat(0));
    }
    assert!(wins.iter().all(|wins| (1540.0..1660.0).contains(wins)), "{wins:?}");
}

#[test]
fn a_typed_agent_chooses_from_its_view_and_may_not_cheat() {
    let choice = |card| {
        let plan = registry().agent(&game(), &"by-card".parse().unwrap()).unwrap();
        let mut bot = plan.seat(Seat(0), Seed(0)).unwrap();
        after_drawing(card).news(Seat(0)).iter().for_each(|told| bot.observe(told).unwrap());
        let decided = bot.decide(&Frozen).map_err(|error| error.to_string());
        decided.map(Simple::<March>::move_of)
    };
    assert_eq!([choice(2), choice(3)], [Ok(Some(march(2, Some(2)))), Ok(Some(Move::Pass))]);
    assert_eq!(choice(1).unwrap_err(), "it chose Draw(1), which is not legal");
}

struct Frozen;

impl bluffkit_core::playing::Host for Frozen {
    fn now(&self) -> std::time::Duration {
        std::time::Duration::ZERO
    }
}

#[test]
#[should_panic(expected = "takes more than 8 bytes; make it in several steps")]
fn a_move_that_is_too_large_is_named() {
    Simple::<March>::action(&Move::Shout([1; 9]));
}

/// Three seats show a hand at once, twice over. A seat's view has its own choice as soon as it is made.
struct Hands;

impl SimpleGame for Hands {
    type State = Vec<[Option<bool>; 3]>;
    type Move = bool;
    type View = (Vec<[Option<bool>; 3]>, Option<bool>);

    fn info(&self) -> Info {
        Info::new("Hands", &["A", "B", "C"])
    }
    fn start(&self) -> Self::State {
        vec![[None; 3]; 2]
    }
    fn turn(&self, rounds: &Self::State) -> Turn {
        let waiting = |round: &[Option<bool>; 3]| {
            (0..3).filter(|&seat| round[usize::from(seat)].is_none()).map(Seat).collect()
        };
        rounds
            .iter()
            .find(|round| round.contains(&None))
            .map_or(Turn::Over, |round| Turn::Seats(waiting(round)))
    }
    fn view(&self, rounds: &Self::State, seat: Seat) -> Self::View {
        let (open, shown): (Vec<_>, _) = rounds.iter().partition(|round| round.contains(&None));
        (shown, open.first().and_then(|round| round[seat.index()]))
    }
    fn moves(&self, _: &Self::View) -> impl IntoIterator<Item = bool> {
        [false, true]
    }
    fn apply(&self, rounds: &mut Self::State, by: Mover, hand: bool) {
        rounds.iter_mut().find(|round| round.contains(&None)).unwrap()[by.index()] = Some(hand);
    }
    fn payoff(&self, rounds: &Self::State, seat: Seat) -> f32 {
        f32::from(rounds[1][seat.index()] == rounds[0][seat.next(3).index()])
    }
}

#[test]
fn seats_that_act_at_once_do_not_learn_in_which_order_they_did() {
    let mut registry = Registry::default();
    registry.add_game(GamePart::simple("hands", "", |_| Ok(Hands))).unwrap();
    let spec = "hands".parse().unwrap();
    let told = |order: [u8; 6]| {
        let mut referee = Referee::new(&registry.game(&spec).unwrap(), Seed(0));
        for seat in order.map(Seat) {
            referee.play(seat.into(), Simple::<Hands>::action(&(seat.0 == 1)), 0).unwrap();
        }
        [0, 1, 2].map(|seat| referee.news(Seat(seat)).to_vec())
    };
    assert_eq!(told([0, 1, 2, 0, 1, 2]), told([2, 0, 1, 1, 2, 0]));
    assert_eq!(told([0, 1, 2, 0, 1, 2])[0].len(), 4, "its move and the showing, twice");
    let report = GameCheck::new(&registry, &spec, Seed(1)).unwrap().run(30).unwrap();
    assert_eq!(report.turns_failed, 0);
}
