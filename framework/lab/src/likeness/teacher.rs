//! Splitting a player's games into those that may be learnt from and those that test.

use bluffkit_core::parts::Example;
use bluffkit_core::records::{Origin, Record, SeenGames};
use bluffkit_core::{Registry, Ruleset};

use crate::LabError;

/// A player, with their games split into those that may be learnt from and those that test.
/// [Repeats](Origin) are in neither.
#[derive(Clone)]
pub struct Teacher {
    /// Their name.
    pub name: String,
    /// The games that may be learnt from.
    pub seen: Vec<Example>,
    /// All their games, oldest first.
    games: Vec<TeacherGame>,
    repeats: usize,
}

#[derive(Clone)]
pub(super) struct TeacherGame {
    pub(super) example: Example,
    /// The agent that played it, if one did.
    pub(super) agent: Option<String>,
    origin: Origin,
    is_tested: bool,
}

impl Teacher {
    /// Splits a player's records, oldest first: every `hold_out`th game is for testing, or none if that is 0.
    pub fn new(
        registry: &Registry,
        name: &str,
        records: &[Record],
        hold_out: usize,
    ) -> Result<Teacher, LabError> {
        let (mut games, mut repeats, mut met) = (Vec::new(), 0, SeenGames::default());
        let mut latest: Option<(&str, u32, Ruleset)> = None;
        for (number, record) in (1usize..).zip(records) {
            let header = &record.header;
            let known =
                latest.filter(|last| (last.0, last.1) == (&header.game, header.rules_version));
            let game = known.map_or_else(|| header.ruleset(registry), |(.., game)| Ok(game))?;
            let history = record.verify(&game)?;
            for seat in record.seats_of(name).filter(|seat| !record.unopened.contains(seat)) {
                let origin = Origin::new(record, seat, &[]);
                if !met.insert(origin) {
                    repeats += 1;
                    continue;
                }
                let agent = header.players[seat.index()].agent.clone();
                games.push(TeacherGame {
                    example: Example { game: game.clone(), history: history.clone(), seat },
                    origin: origin.of_agent(agent.as_deref().unwrap_or_default()),
                    agent,
                    is_tested: number.is_multiple_of(hold_out),
                });
            }
            latest = Some((&header.game, header.rules_version, game));
        }
        let mut teacher = Teacher { name: name.into(), seen: Vec::new(), games, repeats };
        teacher.seen = teacher.untested().map(|game| game.example.clone()).collect();
        Ok(teacher)
    }

    /// If any of their games has been learnt from, makes all the others the test, and only those.
    pub(super) fn test_outside(&mut self, learnt: &SeenGames) {
        if self.games.iter().any(|game| learnt.contains(game.origin)) {
            self.games.iter_mut().for_each(|game| game.is_tested = !learnt.contains(game.origin));
            self.seen = self.untested().map(|game| game.example.clone()).collect();
        }
    }

    fn untested(&self) -> impl Iterator<Item = &TeacherGame> {
        self.games.iter().filter(|game| !game.is_tested)
    }

    pub(super) fn tests(&self) -> impl Iterator<Item = &TeacherGame> {
        self.games.iter().filter(|game| game.is_tested)
    }

    pub(super) fn games(&self) -> impl Iterator<Item = &Example> {
        self.untested().chain(self.tests()).map(|game| &game.example)
    }

    pub(super) fn is_simulated(&self) -> bool {
        self.games.iter().any(|game| game.agent.is_some())
    }

    /// Which games may be learnt from, for the weights to remember.
    pub fn seen_games(&self) -> SeenGames {
        let mut seen = SeenGames::default();
        self.untested().for_each(|game| _ = seen.insert(game.origin));
        seen
    }

    /// How many games are for testing.
    pub fn tested(&self) -> usize {
        self.tests().count()
    }

    /// How many games were left out as repeats.
    pub fn repeats(&self) -> usize {
        self.repeats
    }
}
