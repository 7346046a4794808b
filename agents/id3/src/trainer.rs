//! Filling the table: from a player's games, then from a person's verdicts, then by playing.

use bluffkit_core::parts::{Example, Options, TrainerPart, Training, Verdict};
use bluffkit_core::playing::Job;
use bluffkit_core::{PartError, Ruleset};
use bluffkit_learn::coder::Coder;

use crate::classifier::{MoveClassifier, Settings};
use crate::model::Model;
use crate::row::Reader;
use crate::sparring::{PracticeGame, spar};
use crate::table::Answer;
use crate::triggers::Triggers;

const GAMES: u64 = 2000;
/// The fewest moves of a player's that are worth learning from.
const FEWEST_MOVES: usize = 20;

pub(crate) fn part() -> TrainerPart {
    let games = "games to learn in; 2000 unless it is given only a player's games or verdicts";
    let stored = "what a player's games teach: their `choices`, or their `captures` and losses";
    let yes = "the percentage of yes above which a leaf says yes; 50, or 0 from a player's choices";
    TrainerPart::new("id3", "Fills the table of the agent `id3`", |options, (game, training)| {
        train(options, game, training)
    })
    .option("encoding", "None", &format!("{}; the game's first if none", Coder::ABOUT))
    .option("games", "None", games)
    .option("batch", "50", "the games between one tree and the next")
    .option("stored", "choices", stored)
    .option("compressed", "None", "whether each side's pieces are packed into one column")
    .option("depth", "None", "the most questions on a path; 40 at first")
    .option("leaf", "None", "the fewest rows in a leaf; at first a quarter of the root of all rows")
    .option("yes", "None", yes)
}

fn train(options: &Options, game: &Ruleset, training: &Training) -> Result<Vec<u8>, PartError> {
    let is_taught = !training.examples.is_empty() || !training.verdicts.is_empty();
    let usual = if is_taught && training.opponent.is_none() { 0 } else { GAMES };
    let games = options.optional("games", 0..=10_000_000)?.unwrap_or(usual);
    let batch = options.within("batch", 1..=10_000)?;
    if games == 0 && training.opponent.is_some() {
        return Err(options.refuse("games", "it would never meet its opponent"));
    }

    let open = |file: &[u8], what: &str| {
        let opened = Model::read(file).and_then(|model| model.reader(game).map(|_| model));
        opened.map_err(|cause| options.unfit(format!("it cannot go on from {what}: {cause}")))
    };
    let mut model = match &training.start {
        Some(file) => open(file, "that file")?,
        None => Model::blank(game, options)?,
    };
    model.check_encoding(game, options)?;
    let (reader, first) = (model.reader(game).map_err(|cause| options.unfit(cause))?, model.games);
    let provenance = model.provenance.clone().after(training);
    let mut learner = Learner { game, training, reader };
    match &training.resumed {
        Some(state) => model = open(state, "its checkpoint")?,
        None => learner.study(&mut model, options)?,
    }
    model.provenance = provenance;

    let end = first.saturating_add(games);
    while (first..end).contains(&model.games) {
        let count = batch.min(end - model.games);
        let score = learner.practise(&mut model, count).map_err(|cause| options.unfit(cause))?;
        training.monitor.point("score", model.games - first, score);
        training.monitor.progress(model.games - first, games, "games");
        training.monitor.checkpoint(&|| model.write());
    }
    let yeses = model.table.rows().filter(|(_, answer)| answer.is_yes).count();
    training.monitor.fact("rows", model.table.rows().len() as u64);
    training.monitor.fact("rows with a yes", yeses as u64);
    match model.table.rows().len() {
        0 => Err(options.unfit("there is too little to learn from: no move got a yes or a no")),
        _ => Ok(model.write()),
    }
}

/// The settings that the options give, and for the rest those that were held before.
fn settings(options: &Options, held: Settings) -> Result<Settings, PartError> {
    Ok(Settings {
        is_compressed: options.get::<Option<bool>>("compressed")?.unwrap_or(held.is_compressed),
        depth: options.optional("depth", 1..=Settings::DEEPEST)?.unwrap_or(held.depth),
        leaf: options.optional("leaf", 1..=1_000_000)?.or(held.leaf),
        yes: options.optional("yes", 0..=99)?.unwrap_or(held.yes),
    })
}

struct Learner<'a> {
    game: &'a Ruleset,
    training: &'a Training,
    reader: Reader,
}

impl Learner<'_> {
    /// Learns all that it is given.
    fn study(&mut self, model: &mut Model, options: &Options) -> Result<(), PartError> {
        let Training { examples, verdicts, monitor, .. } = self.training;
        let imitates = options.choice("stored", &[("choices", true), ("captures", false)])?;
        if imitates && !examples.is_empty() {
            // Most rows are then moves that were passed over, so few leaves have a majority of yes.
            model.settings.yes = 0;
        }
        model.settings = settings(options, model.settings)?;
        let mut moves = 0;
        for (done, example) in (1..).zip(examples.iter()) {
            moves +=
                if imitates { self.imitate(model, example) } else { self.relive(model, example) };
            monitor.progress(done, examples.len() as u64, "stored games");
        }
        if !examples.is_empty() && moves < FEWEST_MOVES {
            return Err(options.unfit(format!(
                "there is too little to learn from: it needs {FEWEST_MOVES} moves, and the games have {moves}"
            )));
        }
        verdicts.iter().for_each(|verdict| self.heed(model, verdict));
        Ok(())
    }

    /// Each move that the player chose is a yes, and each that they passed over a no. Returns how many
    /// choices there were.
    fn imitate(&mut self, model: &mut Model, example: &Example) -> usize {
        let mut choices = 0;
        example.for_each_turn(|view, action| {
            let taken = self.reader.taken(view, action);
            let Some((chosen, others)) = taken.filter(|rows| !rows.1.is_empty()) else { return };
            others.into_iter().for_each(|row| model.table.record(row, Answer::learnt(false)));
            model.table.record(chosen, Answer::learnt(true));
            choices += 1;
        });
        choices
    }

    /// Learns as if it had played the player's moves itself. Returns how many there were.
    fn relive(&mut self, model: &mut Model, example: &Example) -> usize {
        let (mut moves, world) = (Vec::new(), example.last_world());
        example.for_each_turn(|view, action| {
            moves.extend(self.reader.taken(view, action).map(|(row, _)| row));
        });
        // The steps do not say who won a game that was given up.
        let payoff = world.turn().mover().map_or_else(|| world.payoff(example.seat), |_| 0.5);
        let count = moves.len();
        self.reflect(model, PracticeGame { moves, payoff });
        count
    }

    fn heed(&mut self, model: &mut Model, Verdict { history, is_approved }: &Verdict) {
        let Some(seat) = history.last().and_then(|(by, _)| by.seat()) else { return };
        let example = Example { game: self.game.clone(), history: history.clone(), seat };
        let mut turns = history.iter().filter(|(by, _)| *by == seat.into()).count();
        let mut last = None;
        example.for_each_turn(|view, action| {
            turns -= 1;
            last = (turns == 0).then(|| self.reader.taken(view, action)).flatten();
        });
        if let Some((row, _)) = last {
            model.table.record(row, Answer { is_yes: *is_approved, is_coached: true });
        }
    }

    fn reflect(&self, model: &mut Model, practice_game: PracticeGame) {
        let mut triggers = Triggers::new(self.reader.counts());
        practice_game.moves.into_iter().for_each(|row| triggers.played(row, &mut model.table));
        triggers.finish(practice_game.payoff, &mut model.table);
    }

    /// Plays some games side by side with one tree, learns from them in order, and returns its score.
    fn practise(&self, model: &mut Model, games: u64) -> Result<f64, String> {
        let classifier =
            &MoveClassifier::grow(model.table.rows(), self.reader.counts(), model.settings);
        let mut practice_games = Vec::from_iter((0..games).map(|_| Err(String::new())));
        let jobs = (model.games..).zip(&mut practice_games).map(|(number, practice_game)| {
            let learner = (classifier, self.reader.clone());
            Box::new(move || *practice_game = spar(self.game, self.training, learner, number))
                as Job
        });
        self.training.host.run_all(jobs.collect());
        let mut total = 0.0;
        for practice_game in practice_games {
            let practice_game = practice_game?;
            total += f64::from(practice_game.payoff);
            self.reflect(model, practice_game);
        }
        model.games += games;
        Ok(total / games as f64)
    }
}
