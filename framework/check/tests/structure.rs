//! Declared structures are verified, and undeclared ones inferred.

use bluffkit_check::GameCheck;
use bluffkit_core::game::{Info, Interests, Outcome, Structure};
use bluffkit_core::parts::GamePart;
use bluffkit_core::playing::Seating;
use bluffkit_core::records::{Ending, Header, Player, RecordId};
use bluffkit_core::{Match, Mover, PartError, Registry, Ruleset, Seat, Seed, SimpleGame, Turn};

type Payoffs = fn(u8) -> [f32; 4];

/// A die is cast, the first seat nods, and the die decides.
#[derive(Clone)]
struct Cast(Option<Structure>, Payoffs);

const PAIRS: Payoffs = |die| if die % 2 == 0 { [1.0, 0.0, 1.0, 0.0] } else { [0.0, 1.0, 0.0, 1.0] };
const EACH_ALONE: Payoffs = |die| std::array::from_fn(|seat| f32::from(seat == usize::from(die)));
const FIRST_TWO_ONLY: Payoffs = |die| EACH_ALONE(die % 2);
const TOGETHER: Payoffs = |die| [f32::from(die) / 3.0; 4];
const MIXED: Payoffs = |die| [f32::from(die) / 3.0, 0.1, 0.2, 0.3];

impl SimpleGame for Cast {
    type State = Vec<u8>;
    type Move = u8;
    type View = usize;

    fn info(&self) -> Info {
        let mut info = Info::new("Cast", &["North", "East", "South", "West"]);
        info.structure = self.0.clone();
        info
    }
    fn start(&self) -> Vec<u8> {
        Vec::new()
    }
    fn turn(&self, steps: &Vec<u8>) -> Turn {
        [Turn::Chance, Turn::of(Seat(0)), Turn::Over][steps.len()]
    }
    fn view(&self, steps: &Vec<u8>, _: Seat) -> usize {
        steps.len()
    }
    fn moves(&self, _: &usize) -> impl IntoIterator<Item = u8> {
        [0]
    }
    fn outcomes(&self, _: &Vec<u8>) -> impl IntoIterator<Item = u8> {
        0..4
    }
    fn apply(&self, steps: &mut Vec<u8>, _: Mover, step: u8) {
        steps.push(step);
    }
    fn payoff(&self, steps: &Vec<u8>, seat: Seat) -> f32 {
        self.1(steps[0])[seat.index()]
    }
}

fn registry(cast: Cast) -> Registry {
    let mut registry = Registry::default();
    registry.add_game(GamePart::simple("cast", "", move |_| Ok(cast.clone()))).unwrap();
    registry
}

fn game(cast: Cast) -> Result<Ruleset, PartError> {
    registry(cast).game(&"cast".parse()?)
}

fn pairs() -> Structure {
    Structure::zero_sum().with_teams([[0, 2], [1, 3]]).with_chance()
}

#[test]
fn teams_and_interests_are_inferred_from_random_games() {
    let inferred = |payoffs| game(Cast(None, payoffs)).unwrap().structure().clone();
    assert_eq!(inferred(PAIRS), pairs());
    assert_eq!(inferred(EACH_ALONE), Structure::zero_sum().with_chance());
    assert!(inferred(FIRST_TWO_ONLY).teams.is_empty(), "seats that only lose are not partners");
    assert_eq!(inferred(TOGETHER).interests, Interests::Cooperative);
    assert_eq!(inferred(MIXED), Structure::general().with_chance());
}

#[test]
fn a_false_declaration_fails_the_check() {
    let check = |structure, payoffs| {
        let check = GameCheck::new(
            &registry(Cast(Some(structure), payoffs)),
            &"cast".parse().unwrap(),
            Seed(1),
        );
        check.unwrap().run(30).map(drop).map_err(|failure| failure.to_string())
    };
    assert_eq!(check(pairs(), PAIRS), Ok(()));
    assert_eq!(check(pairs().with_hands_dealt_from(4), PAIRS), Ok(()));
    for (structure, payoffs, cause) in [
        (pairs(), EACH_ALONE, "declares that they play together, but"),
        (Structure::cooperative().with_chance(), PAIRS, "declares that they play together, but"),
        (Structure::zero_sum().with_chance(), MIXED, "declares that it is zero-sum"),
        (Structure::zero_sum().with_chance(), PAIRS, "North and South always score alike"),
        (Structure::general().with_chance(), TOGETHER, "declare it `cooperative`"),
        (Structure::general(), MIXED, "lacks `with_chance`"),
        (pairs().with_hands_dealt_from(52), PAIRS, "no chance step had 52 outcomes"),
    ] {
        let said = check(structure, payoffs).unwrap_err();
        assert!(said.contains(cause), "{said}");
    }
    for structure in [
        pairs().with_teams([[0, 4]]),
        pairs().with_teams([[0, 1], [1, 2]]),
        pairs().with_stakes(1.0..=1.0, ""),
    ] {
        assert!(game(Cast(Some(structure), PAIRS)).is_err());
    }
}

#[test]
fn a_resignation_loses_for_the_whole_team_even_in_an_old_record() {
    let game = game(Cast(None, PAIRS)).unwrap();
    let mut played = Match::new(&game, Seed(0), [(); 4].map(|()| Seating::Person)).unwrap();
    played.stop(Ending::Resigned(Seat(0))).unwrap();
    let header = Header::new(RecordId::from_bytes(b""), &game, vec![Player::named("a"); 4]);
    let mut record = played.referee().record(header).unwrap();
    assert_eq!(record.scores, [0.0, 1.0, 0.0, 1.0]);

    record.scores = vec![0.0, 1.0, 1.0, 1.0];
    assert!(record.verify(&game).is_ok());
    let outcomes = [0, 1, 2, 3].map(|seat| record.outcome(game.structure(), Seat(seat)).unwrap());
    assert_eq!(outcomes, [Outcome::Loss, Outcome::Win, Outcome::Loss, Outcome::Win]);
    record.scores = vec![1.0; 4];
    assert!(record.verify(&game).is_err());
}

#[test]
fn a_shared_first_place_is_a_draw_unless_it_is_a_full_win() {
    let outcome = |scores: [f32; 3]| Structure::general().outcome(&scores, Seat(0));
    let outcomes = [[0.5, 0.5, 0.0], [1.0, 1.0, 0.0], [0.4, 0.6, 0.0]].map(outcome);
    assert_eq!(outcomes, [Outcome::Draw, Outcome::Win, Outcome::Loss]);
}
