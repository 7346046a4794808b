//! `bluffkit coach`

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context as _, Result, bail};
use bluffkit_core::game::{History, Perspective, World, random_history};
use bluffkit_core::parts::{Training, Verdict};
use bluffkit_core::playing::Bot;
use bluffkit_core::scene::Scene;
use bluffkit_core::{Action, Mover, Rng, Ruleset, Seat, Seed, Spec};
use bluffkit_lab::NativeHost;
use bluffkit_table::Input;

use crate::commands::play::seat_named;
use crate::context::Context;
use crate::keyboard::read_line;
use crate::lines::{self, Typed};
use crate::output::say;
use crate::{Usage, files};

const HELP: &str = "Type a move, or `random` for any legal one, `rules`, or `quit`.\n\
    After a move that the computer chose, type `y` to approve, `n` to reject, or nothing to pass.";

#[derive(clap::Args)]
pub(crate) struct Coach {
    /// The game
    game: Spec,
    /// The agent to coach, with its trainer's options
    #[arg(long, default_value = "id3")]
    agent: Spec,
    /// Your seat, by name or from 0 [default: the first]
    #[arg(long)]
    seat: Option<String>,
    /// The agent's file, which is written after each verdict; it goes on from one that is there
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

impl Coach {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let (game, seed) = (context.game(Some(&self.game))?, context.seed_or_any()?);
        if context.json {
            bail!(Usage("`coach` talks with a person, and has no --json".into()));
        } else if game.seats() < 2 {
            bail!("`{}` has one seat, so there is no opponent to coach", game.id());
        }
        let seat = self.seat.as_deref().map_or(Ok(Seat(0)), |name| seat_named(&game, name))?;
        let mut learner = Learner::new(context, &game, self, seed)?;
        let (info, name) = (game.info(), learner.agent.name());
        say!("{}: you ({}) coach {name}.\n{HELP}", info.title, info.seat_name(seat))?;
        CoachedGame::new(&game, seat, seed).run(&mut learner)?;
        match learner.verdicts {
            [0, 0] => say!("You gave no verdict, so nothing was written.")?,
            [no, yes] => say!(
                "You approved {yes} and rejected {no}. To play it: bluffkit play {} --vs '{}'",
                game.id(),
                learner.player()
            )?,
        }
        Ok(())
    }
}

/// The agent that is being coached, and its file.
struct Learner<'a> {
    context: &'a Context,
    game: &'a Ruleset,
    agent: Spec,
    path: PathBuf,
    weights: Option<Arc<[u8]>>,
    seed: Seed,
    /// How many moves have been rejected, and how many approved.
    verdicts: [u64; 2],
}

impl<'a> Learner<'a> {
    fn new(
        context: &'a Context,
        game: &'a Ruleset,
        flags: Coach,
        seed: Seed,
    ) -> Result<Learner<'a>> {
        let Coach { agent, out: path, .. } = flags;
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        if path.is_dir() {
            bail!("{} is a folder; name a file", path.display());
        } else if let Some(missing) = folder.filter(|folder| !folder.is_dir()) {
            bail!("there is no folder {}", missing.display());
        }
        let weights = path.exists().then(|| files::read(&path)).transpose();
        let weights = weights.with_context(|| path.display().to_string())?.map(Arc::from);
        let learner = Learner { context, game, agent, path, weights, seed, verdicts: [0; 2] };

        // A trial that is thrown away, so that a wrong option or file is refused before any play.
        let mut history = random_history(&**game, 1000, &mut seed.rng());
        history
            .truncate(history.iter().position(|(by, _)| *by != Mover::Chance).map_or(0, |n| n + 1));
        learner.train(Verdict { history, is_approved: true })?;
        Ok(learner)
    }

    fn train(&self, verdict: Verdict) -> Result<Vec<u8>> {
        let mut training = Training::new(self.seed, Arc::new(NativeHost::default()));
        (training.verdicts, training.start) = ([verdict].into(), self.weights.clone());
        let trained = self.context.registry.train(self.game, &self.agent, training);
        trained.with_context(|| format!("cannot coach into {}", self.path.display()))
    }

    fn learn(&mut self, verdict: Verdict) -> Result<()> {
        let kind = usize::from(verdict.is_approved);
        let weights = self.train(verdict)?;
        files::write_whole(&self.path, |out| out.write_all(&weights))?;
        self.weights = Some(weights.into());
        self.verdicts[kind] += 1;
        Ok(())
    }

    /// The agent that plays by the file.
    fn player(&self) -> Spec {
        let bare = Spec::named(self.agent.name());
        match self.weights {
            Some(_) => bare.with("weights", format!("{:?}", self.path.to_string_lossy())),
            None => bare,
        }
    }

    /// Seats it afresh, so that it plays by all that it has been taught.
    fn seat_bot(&self, seat: Seat, percepts: &[Vec<u8>]) -> Result<Bot> {
        let plan = self.context.registry.agent(self.game, &self.player())?;
        let mut bot = plan.seat(seat, self.seed.derive("move", percepts.len() as u64))?;
        percepts.iter().try_for_each(|percept| bot.observe(percept))?;
        Ok(bot)
    }
}

/// One game. It keeps its own history, since a referee shows none until the end.
struct CoachedGame<'a> {
    game: &'a Ruleset,
    seat: Seat,
    world: Box<dyn World>,
    view: Box<dyn Perspective>,
    history: History,
    /// What each seat has been told.
    percepts: Vec<Vec<Vec<u8>>>,
    rng: Rng,
}

impl<'a> CoachedGame<'a> {
    fn new(game: &'a Ruleset, seat: Seat, seed: Seed) -> CoachedGame<'a> {
        CoachedGame {
            game,
            seat,
            world: game.start(),
            view: game.view(seat),
            history: History::new(),
            percepts: vec![Vec::new(); game.seats()],
            rng: seed.derive("lesson", 0).rng(),
        }
    }

    /// Plays until the game or the input ends.
    fn run(&mut self, learner: &mut Learner) -> Result<()> {
        let mut open = Vec::new();
        while let Some(by) = self.world.turn().mover() {
            let action = match by {
                Mover::Chance => self.world.random_action(by, &mut self.rng),
                Mover::Seat(seat) if seat == self.seat => match self.ask_move()? {
                    Some(action) => action,
                    None => return Ok(()),
                },
                Mover::Seat(seat) => learner
                    .seat_bot(seat, &self.percepts[seat.index()])?
                    .decide(&NativeHost::default())?,
            };
            self.world.actions(by, &mut open);
            let is_unlisted = by == self.seat.into() && self.view.allows_unlisted(action);
            if !open.contains(&action) && !is_unlisted {
                bail!("`{}` chose an action that the rules do not allow", learner.agent.name());
            }
            self.play(by, action)?;
            let was_its_choice = by.seat().is_some_and(|seat| seat != self.seat) && open.len() > 1;
            if was_its_choice && !self.ask_verdict(&self.game.name(by, action), learner)? {
                return Ok(());
            }
        }
        let scene = self.scene();
        lines::board(self.game.info(), &scene, &[])?;
        Ok(match scene.verdict.as_str() {
            "" => say!("The game is over, and you score {}.", self.world.payoff(self.seat)),
            verdict => say!("{verdict}"),
        }?)
    }

    fn scene(&self) -> Scene {
        self.view.scene(&[]).into_scene().unwrap_or_default()
    }

    fn play(&mut self, by: Mover, action: Action) -> Result<()> {
        let seen = self.percepts[self.seat.index()].len();
        self.world.apply(by, action, &mut |to, told| self.percepts[to.index()].push(told.to_vec()));
        self.history.push((by, action));
        for percept in &self.percepts[self.seat.index()][seen..] {
            self.view.narrate(percept).into_iter().try_for_each(|line| say!("{line}"))?;
            self.view.observe(percept)?;
        }
        Ok(())
    }

    /// The person's action, unless they leave.
    fn ask_move(&mut self) -> Result<Option<Action>> {
        let info = self.game.info();
        lines::prompt(info, &self.scene(), &[])?;
        loop {
            match read_line()?.map(|line| Typed::read(&line, info)) {
                None | Some(Typed::Quit | Typed::Input(Input::Resign)) => return Ok(None),
                Some(Typed::Input(Input::Random)) => {
                    return Ok(Some(self.world.random_action(self.seat.into(), &mut self.rng)));
                }
                Some(Typed::Input(Input::Text(text))) if text.is_empty() => {}
                Some(Typed::Input(Input::Text(text))) => match self.view.interpret(&text) {
                    Ok(action) => return Ok(Some(action)),
                    Err(why) => say!("{why}")?,
                },
                Some(Typed::Help) => say!("{}\n{HELP}", textwrap::fill(&info.rules_text, 80))?,
                Some(_) => say!("{HELP}")?,
            }
        }
    }

    /// Hands the person's verdict on the last step to the learner, and returns whether they stay.
    fn ask_verdict(&self, name: &str, learner: &mut Learner) -> Result<bool> {
        lines::board(self.game.info(), &self.scene(), &[])?;
        let is_approved = loop {
            say!("Was {name} a good move? Type y, n, or nothing to pass.")?;
            let Some(line) = read_line()?.filter(|line| !Typed::quits(line)) else {
                return Ok(false);
            };
            match line.to_lowercase().as_str() {
                "y" | "yes" => break true,
                "n" | "no" => break false,
                "" | "pass" => return Ok(true),
                _ => {}
            }
        };
        learner.learn(Verdict { history: self.history.clone(), is_approved })?;
        Ok(true)
    }
}
