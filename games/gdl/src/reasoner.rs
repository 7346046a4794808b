//! A sheet made ready, and single steps of its game.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use bluffkit_core::game::Batch;
use bluffkit_core::{Broken, Rng};

use crate::interpreter::{self, Interpreter};
use crate::machine::{Lists, Machine, Move, Position, each};
use crate::moves::Moves;
use crate::net::{Grounding, Net, NetMachine};
use crate::scene::Layout;
use crate::sheet::Sheet;
use crate::statics::Statics;

/// The steps of work that take about a second. Counting them, and not the time, gives the same
/// reasoner on every machine.
const WORK_A_SECOND: f64 = 100e6;
/// A sheet whose grounding takes longer has its strata checked state by state.
const SECONDS_TO_CHECK: f64 = 0.1;

/// A sheet with the reasoner that fits it.
pub(crate) struct Reasoner {
    pub(crate) statics: Arc<Statics>,
    pub(crate) net: Option<Arc<Net>>,
    pub(crate) moves: Arc<Moves>,
    pub(crate) layout: OnceLock<Layout>,
    /// Those that are not in use.
    workspaces: Mutex<Vec<Workspace>>,
}

/// A machine, and the position that its first lane has looked at.
struct Workspace {
    machine: Box<dyn Machine>,
    lists: Lists,
    looked: Option<(Position, bool)>,
}

/// A position, with what the rules say of it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Stage {
    pub(crate) position: Position,
    /// The steps taken.
    pub(crate) steps: u32,
    /// By role; none once the game is over.
    pub(crate) legal: Vec<Vec<Move>>,
    /// Why it is over, and each role's goal.
    pub(crate) end: Option<(End, Vec<u8>)>,
}

/// Why a game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Terminal,
    /// The sheet gives a role no move.
    Stuck(usize),
    /// The steps ran out.
    Cut,
}

impl Reasoner {
    /// Each agent and each record makes its game anew, so the last few sheets are kept.
    pub(crate) fn shared(text: &str, seconds: f64) -> Result<Arc<Reasoner>, String> {
        const KEPT: usize = 4;
        static LATEST: Mutex<Vec<(String, f64, Arc<Reasoner>)>> = Mutex::new(Vec::new());
        let latest = || LATEST.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((.., known)) =
            latest().iter().find(|entry| entry.0 == text && entry.1 == seconds)
        {
            return Ok(known.clone());
        }
        let made = Arc::new(
            Broken::catch(|| Reasoner::new(text, seconds)).map_err(|broken| broken.cause)??,
        );
        let mut latest = latest();
        latest.insert(0, (text.into(), seconds, made.clone()));
        latest.truncate(KEPT);
        Ok(made)
    }

    fn new(text: &str, seconds: f64) -> Result<Reasoner, String> {
        let statics =
            Sheet::read(text).and_then(Statics::new).map_err(|fault| fault.to_string())?;
        let sheet = &statics.sheet;
        // Only a grounding can tell beforehand whether such a sheet is stratified.
        let least = if sheet.self_negating().next().is_some() { SECONDS_TO_CHECK } else { 0.0 };
        let ground = || {
            let mut database = statics.database.clone();
            database.work = (seconds.max(least) * WORK_A_SECOND) as i64;
            Grounding::new(sheet, database)
        };
        let grounding =
            (!statics.unlisted.contains(&true) && seconds.max(least) > 0.0).then(ground).flatten();
        let checked = grounding.iter().try_for_each(Grounding::check_strata);
        checked.map_err(|reason| reason.fault(sheet).to_string())?;
        let grounding = grounding.filter(|_| seconds > 0.0);
        let (net, moves) = grounding.and_then(|grounding| Net::new(sheet, &grounding)).unzip();
        let reasoner = Reasoner {
            statics: Arc::new(statics),
            net: net.map(Arc::new),
            moves: Arc::new(moves.unwrap_or_default()),
            layout: OnceLock::new(),
            workspaces: Mutex::default(),
        };
        match reasoner.start(1).end {
            None => Ok(reasoner),
            Some((End::Stuck(role), _)) => {
                let (role, hints) = (reasoner.role_name(role), reasoner.sheet().undefined());
                Err(format!("`{role}` has no legal move at the start{hints}"))
            }
            Some(_) => Err("`terminal` holds at the start".into()),
        }
    }

    pub(crate) fn sheet(&self) -> &Sheet {
        &self.statics.sheet
    }

    pub(crate) fn roles(&self) -> usize {
        self.sheet().roles.len()
    }

    pub(crate) fn role_name(&self, role: usize) -> &str {
        self.sheet().symbols.name(self.sheet().roles[role])
    }

    pub(crate) fn start(&self, most_steps: u32) -> Stage {
        let position = self
            .net
            .as_ref()
            .map_or_else(|| interpreter::start(&self.statics), |net| net.start.clone());
        self.with_workspace(|workspace| self.stage(workspace, position, 0, most_steps))
    }

    /// The stage after a move by each role, and what each of `watchers` sees, in order.
    pub(crate) fn after(
        &self,
        stage: &Stage,
        joint: &[Move],
        watchers: &[usize],
        most_steps: u32,
    ) -> (Stage, Vec<Vec<String>>) {
        self.with_workspace(|workspace| {
            workspace.look(&stage.position);
            joint.iter().for_each(|&choice| workspace.machine.choose(0, choice));
            workspace.machine.step();
            let sights = |&role: &usize| {
                let flats = workspace.machine.sees(role);
                let mut texts =
                    Vec::from_iter(flats.iter().map(|flat| self.sheet().symbols.spell(flat)));
                texts.sort_unstable();
                texts
            };
            let (seen, next) =
                (watchers.iter().map(sights).collect(), workspace.machine.get(0, true));
            (self.stage(workspace, next, stage.steps + 1, most_steps), seen)
        })
    }

    /// A position as the interpreter holds one: its facts, end to end.
    pub(crate) fn flat(&self, position: &Position) -> Position {
        let Some(net) = &self.net else { return position.clone() };
        position.iter().flat_map(|&fact| net.facts[fact as usize].iter().copied()).collect()
    }

    /// A position's facts in KIF, in order.
    pub(crate) fn facts(&self, position: &Position) -> Vec<String> {
        let spell = |flat: &[u32]| self.sheet().symbols.spell(flat);
        let mut texts = Vec::from_iter(crate::logic::split(&self.flat(position)).map(spell));
        texts.sort_unstable();
        texts
    }

    /// Plays a random game in each lane, and sums each role's goals. `chosen` binds the first step.
    pub(crate) fn playouts(
        &self,
        stage: &Stage,
        chosen: &[Option<Move>],
        most_steps: u32,
        rng: &mut Rng,
    ) -> (Batch, Vec<u32>) {
        self.with_workspace(|Workspace { machine, lists, looked }| {
            let (all, mut plies) = (machine.lanes(), 0);
            *looked = None;
            machine.set(all, &stage.position);
            let mut running = all;
            for steps in stage.steps.. {
                running &= !machine.look(running, lists);
                running = each(running)
                    .filter(|&lane| !lists.is_stuck(lane))
                    .fold(0, |set, lane| set | 1 << lane);
                if running == 0 || steps >= most_steps {
                    break;
                }
                for lane in each(running) {
                    for (role, chosen) in chosen.iter().enumerate() {
                        let (legal, chosen) =
                            (lists.of(lane, role), chosen.filter(|_| steps == stage.steps));
                        machine
                            .choose(lane, chosen.unwrap_or_else(|| legal[rng.below(legal.len())]));
                    }
                }
                plies += u64::from(running.count_ones());
                machine.step();
                machine.commit(running, 0, &mut [0; 64]);
            }
            let mut goals = vec![[0; 64]; chosen.len()];
            machine.goals(all, &mut goals);
            let sums =
                goals.iter().map(|by_lane| each(all).map(|lane| u32::from(by_lane[lane])).sum());
            (Batch { games: all.count_ones().into(), plies }, sums.collect())
        })
    }

    fn stage(
        &self,
        workspace: &mut Workspace,
        position: Position,
        steps: u32,
        most_steps: u32,
    ) -> Stage {
        let is_over = workspace.look(&position);
        let legal =
            Vec::from_iter((0..self.roles()).map(|role| workspace.lists.of(0, role).to_vec()));
        let end = match legal.iter().position(Vec::is_empty) {
            _ if is_over => End::Terminal,
            Some(role) => End::Stuck(role),
            None if steps >= most_steps => End::Cut,
            None => return Stage { position, steps, legal, end: None },
        };
        let mut goals = vec![[0; 64]; self.roles()];
        workspace.machine.goals(1, &mut goals);
        let end = Some((end, goals.iter().map(|by_lane| by_lane[0]).collect()));
        Stage { position, steps, legal: vec![Vec::new(); self.roles()], end }
    }

    fn with_workspace<T>(&self, work: impl FnOnce(&mut Workspace) -> T) -> T {
        let workspaces = || self.workspaces.lock().unwrap_or_else(PoisonError::into_inner);
        let free = workspaces().pop();
        let mut workspace = free.unwrap_or_else(|| {
            let machine: Box<dyn Machine> = match &self.net {
                Some(net) => Box::new(NetMachine::new(net)),
                None => Box::new(Interpreter::new(&self.statics, &self.moves)),
            };
            Workspace { machine, lists: Lists::new(self.roles()), looked: None }
        });
        let result = work(&mut workspace);
        workspaces().push(workspace);
        result
    }
}

impl Workspace {
    /// Returns whether the game is over there.
    fn look(&mut self, position: &Position) -> bool {
        if let Some((_, is_over)) =
            self.looked.as_ref().filter(|(looked_at, _)| looked_at == position)
        {
            return *is_over;
        }
        self.machine.set(1, position);
        let is_over = self.machine.look(1, &mut self.lists) != 0;
        self.looked = Some((position.clone(), is_over));
        is_over
    }
}
