//! Duplicate deals, results in a game's stakes, and shared scores.

use bluffkit_core::game::{Info, Structure};
use bluffkit_core::parts::{AgentPart, GamePart};
use bluffkit_core::playing::AgentError;
use bluffkit_core::records::Record;
use bluffkit_core::{Action, Agent, Mover, Registry, Seat, Seed, SimpleGame, Turn};
use bluffkit_lab::arena::{Outcome, Sprt, Tournament};
use bluffkit_lab::shard::{self, Merged, Piece, Shard};
use serde_json::json;

const DECK: u8 = 20;
const HANDS: u8 = 4;
const POT: i8 = 5;
const MOST: f32 = (HANDS as i8 * (2 * POT + 1)) as f32;

/// In each hand every seat gets a card, and the highest takes a pot from each of the others. Before
/// that the first seat may pay the second a chip to burn a card. The top card ends the game early.
struct HighCard {
    seats: usize,
    declares_hands: bool,
}

#[derive(Clone, Default)]
struct Table {
    hands: u8,
    cards: Vec<u8>,
    is_burning: bool,
    chips: [i8; 3],
}

impl HighCard {
    fn settle(&self, table: &mut Table) {
        let best = (0..self.seats).max_by_key(|&seat| table.cards[seat]).unwrap();
        table.chips[..self.seats].iter_mut().for_each(|chips| *chips -= POT);
        table.chips[best] += POT * self.seats as i8;
        let hands = if table.cards[best] == DECK - 1 { HANDS } else { table.hands + 1 };
        *table = Table { hands, chips: table.chips, ..Table::default() };
    }
}

impl SimpleGame for HighCard {
    type State = Table;
    type Move = u8;
    type View = u8;

    fn info(&self) -> Info {
        let mut info = Info::new("High card", &["A", "B", "C"][..self.seats]);
        let one_hand =
            Structure::zero_sum().with_chance().with_stakes_per_100_hands(-MOST..=MOST, "chips");
        info.structure = Some(match self.declares_hands {
            true => one_hand.with_hands_dealt_from(DECK.into()),
            false => one_hand,
        });
        info
    }
    fn start(&self) -> Table {
        Table::default()
    }
    fn turn(&self, table: &Table) -> Turn {
        match table.hands {
            HANDS => Turn::Over,
            _ if table.cards.len() < self.seats || table.is_burning => Turn::Chance,
            _ => Turn::of(Seat(0)),
        }
    }
    fn view(&self, table: &Table, _: Seat) -> u8 {
        table.hands
    }
    fn moves(&self, _: &u8) -> impl IntoIterator<Item = u8> {
        [0, 1]
    }
    fn outcomes(&self, table: &Table) -> impl IntoIterator<Item = u8> {
        (0..DECK).filter(|card| !table.cards.contains(card))
    }
    fn apply(&self, table: &mut Table, by: Mover, chosen: u8) {
        match by {
            Mover::Chance if !table.is_burning => table.cards.push(chosen),
            Mover::Seat(_) if chosen == 1 => {
                table.is_burning = true;
                table.chips[0] -= 1;
                table.chips[1] += 1;
            }
            _ => self.settle(table),
        }
    }
    fn payoff(&self, table: &Table, seat: Seat) -> f32 {
        (f32::from(table.chips[seat.index()]) + MOST) / (2.0 * MOST)
    }
}

/// Chance and then each seat add 0 or 1 to a shared score.
struct Potluck(usize);

impl SimpleGame for Potluck {
    type State = Vec<u8>;
    type Move = u8;
    type View = usize;

    fn info(&self) -> Info {
        let mut info = Info::new("Potluck", &["A", "B", "C"][..self.0]);
        let together = Structure::cooperative().with_chance();
        info.structure = Some(together.with_stakes(0.0..=self.0 as f32 + 1.0, "points"));
        info
    }
    fn start(&self) -> Vec<u8> {
        Vec::new()
    }
    fn turn(&self, dishes: &Vec<u8>) -> Turn {
        match dishes.len() {
            0 => Turn::Chance,
            count if count > self.0 => Turn::Over,
            count => Turn::of(Seat(count as u8 - 1)),
        }
    }
    fn view(&self, dishes: &Vec<u8>, _: Seat) -> usize {
        dishes.len()
    }
    fn moves(&self, _: &usize) -> impl IntoIterator<Item = u8> {
        [0, 1]
    }
    fn outcomes(&self, _: &Vec<u8>) -> impl IntoIterator<Item = u8> {
        [0, 1]
    }
    fn apply(&self, dishes: &mut Vec<u8>, _: Mover, dish: u8) {
        dishes.push(dish);
    }
    fn payoff(&self, dishes: &Vec<u8>, _: Seat) -> f32 {
        f32::from(dishes.iter().sum::<u8>()) / dishes.len() as f32
    }
}

/// Plays one action whenever it is asked.
struct Always(Action);

impl Agent for Always {
    fn observe(&mut self, _: &[u8]) -> Result<(), AgentError> {
        Ok(())
    }

    fn best(&mut self) -> Result<Action, AgentError> {
        Ok(self.0)
    }
}

fn tournament(game: &str, agents: &[&str], games: usize) -> Tournament {
    let mut registry = Registry::default();
    let high_card = GamePart::simple("high", "", |options| {
        Ok(HighCard { seats: options.get("seats")?, declares_hands: options.get("hands")? })
    });
    registry.add_game(high_card.option("seats", "2", "").option("hands", "true", "")).unwrap();
    let potluck = GamePart::simple("potluck", "", |options| Ok(Potluck(options.get("seats")?)));
    registry.add_game(potluck.option("seats", "2", "")).unwrap();
    for (name, action) in [("no", 0), ("yes", 1), ("learner", 1)] {
        let part = AgentPart::new(name, "", move |_, _| Ok(Box::new(Always(Action(action))) as _));
        registry.add_agent(part.keeping_state(name == "learner")).unwrap();
    }
    let game = registry.game(&game.parse().unwrap()).unwrap();
    let plan = |&name: &&str| (name.into(), registry.agent(&game, &name.parse().unwrap()).unwrap());
    let mut tournament = Tournament::new(&game, agents.iter().map(plan).collect(), games, Seed(1));
    tournament.keeps_records = true;
    tournament
}

fn run(tournament: &Tournament) -> Outcome {
    tournament.run(Vec::new(), &|_| Ok(())).unwrap()
}

/// The cards that the seats held in each hand: those dealt just before the first seat's choice.
fn hands(record: &Record) -> Vec<Vec<&str>> {
    let dealt = record.steps.windows(record.scores.len() + 1).filter_map(|steps| {
        let (choice, cards) = steps.split_last()?;
        choice.seat.map(|_| cards.iter().map(|card| card.action.as_str()).collect())
    });
    dealt.collect()
}

/// In how many of 40 rounds every game had the same cards in every hand.
fn duplicated(game: &str, agents: &[&str]) -> usize {
    let records = run(&tournament(game, agents, 40 * agents.len())).records;
    let is_alike = |round: &&[(Record, Seat)]| {
        round.iter().all(|(record, _)| hands(record) == hands(&round[0].0))
    };
    records.chunks(agents.len()).filter(is_alike).count()
}

#[test]
fn every_hand_is_duplicated_however_many_cards_the_last_one_used() {
    assert_eq!(duplicated("high", &["yes", "no"]), 40);
    assert!(duplicated("high(hands: false)", &["yes", "no"]) < 15, "a burnt card shifts the rest");

    let records = run(&tournament("high", &["yes", "no"], 40)).records;
    let repeats =
        records.iter().filter(|(record, _)| hands(record).get(1) == hands(record).first());
    assert!(repeats.count() < 5, "each hand has cards of its own");
}

#[test]
fn twins_get_duplicate_deals_unless_a_seating_would_repeat() {
    assert_eq!(duplicated("high(seats: 3)", &["yes", "no", "no"]), 40);
    assert_eq!(duplicated("high(seats: 3)", &["no", "no", "no"]), 0);
    assert_eq!(duplicated("high(seats: 3)", &["learner", "no", "no"]), 0);
}

#[test]
fn the_rate_is_over_the_hands_played_and_duplicate_deals_narrow_its_interval() {
    let arena = tournament("high", &["yes", "no"], 400);
    let outcome = run(&arena);
    let played: usize = outcome.records.iter().map(|(record, _)| hands(record).len()).sum();
    assert!(played < 400 * usize::from(HANDS), "some games end early");

    // The pots cancel, and `yes` pays a chip in the half of the hands in which it sits first.
    let stakes = &outcome.to_json(&arena.design())["stakes"];
    assert!((stakes["mean"].as_f64().unwrap() + 50.0).abs() < 1e-2, "{stakes}");
    let rest = json!([stakes["unit"], stakes["per"], stakes["hands"]]);
    assert_eq!(rest, json!(["chips", "100 hands", played]));
    let text = outcome.to_text(&arena.design());
    assert!(
        text.contains("\nno gets 50.0 (") && text.ends_with(") chips per 100 hands.\n"),
        "{text}"
    );

    let width = |outcome: &Outcome| {
        let amount = outcome.standings[0].tally.stakes.as_ref().unwrap().amount;
        let [low, high] = amount.interval.unwrap();
        assert!(low < -50.0 && -50.0 < high, "{low} to {high}");
        high - low
    };
    let unrelated = run(&tournament("high", &["learner", "no"], 400));
    assert!(width(&outcome) < 0.6 * width(&unrelated));
}

#[test]
fn shards_keep_the_count_of_hands() {
    let arena = tournament("high", &["yes", "no"], 20);
    let piece = |number: usize| {
        let piece = arena.run_shard(Shard::new(number, 2).unwrap(), Vec::new(), &|_| Ok(()));
        (number.to_string(), Piece::read(&serde_json::to_string(&piece.unwrap()).unwrap()).unwrap())
    };
    let Ok(Merged::Arena(_, merged)) = shard::merge(vec![piece(0), piece(1)]) else { panic!() };
    assert_eq!(merged.standings, run(&arena).standings);
}

#[test]
fn a_cooperative_game_has_a_mean_score_for_each_team_and_no_winner() {
    for (game, agents, teams) in [
        ("potluck", &["yes", "no"][..], &[("yes with no", 1.5)][..]),
        ("potluck", &["yes"], &[("yes with itself", 2.5)]),
        ("potluck(seats: 3)", &["yes", "no", "yes"], &[("yes with no with yes", 2.5)]),
        ("potluck(seats: 3)", &["yes", "no"], &[("yes with itself", 3.5), ("no with itself", 0.5)]),
    ] {
        let mut arena = tournament(game, agents, 300);
        let outcome = run(&arena);
        let text = outcome.to_text(&arena.design());
        assert_eq!(outcome.pairings.len(), teams.len());
        for (pairing, (team, expected)) in outcome.pairings.iter().zip(teams) {
            let amount = pairing.tally.stakes.as_ref().unwrap().amount;
            let [low, high] = amount.interval.unwrap();
            assert!((amount.mean - expected).abs() < 0.15 && high - low < 0.25, "{text}");
            assert!(text.contains(&format!("{team} gets {} points a game", amount.show(1.0, 3))));
        }
        assert!(["won", "Elo", "against"].iter().all(|word| !text.contains(word)), "{text}");
        assert!(outcome.standings.iter().all(|standing| standing.elo.is_none()));

        arena.sprt = Some(Sprt { elo0: 0.0, elo1: 30.0 });
        assert!(arena.check().unwrap_err().to_string().contains("share one score"));
    }
}
