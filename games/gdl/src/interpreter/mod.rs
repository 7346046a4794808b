//! The reasoner for any sheet: the rules applied afresh to each state, through hash indexes.

mod solving;

use std::sync::Arc;

use bluffkit_core::Broken;
use nohash_hasher::IntMap;

use crate::logic::{Database, Query, Tables, Term, split};
use crate::machine::{Fact, Lanes, Lists, Machine, Move, Position};
use crate::moves::{self, Moves};
use crate::rows::{Rows, hash};
use crate::sheet::{DOES, Dependency, GOAL, INIT, LEGAL, NEXT, Relation, SEES, TERMINAL, TRUE};
use crate::statics::Statics;

/// The words of terms that may pile up before they are dropped.
const LITTER: usize = 4 << 20;
/// The most facts that get a number of their own. The rest share 0.
const NUMBERED: usize = 1 << 16;
/// The most symbols in a state.
const LARGEST: usize = 200_000;

/// The first position.
pub(crate) fn start(statics: &Statics) -> Position {
    position(&statics.database, INIT)
}

/// The flat terms that a relation of one argument holds of, in order and end to end.
fn position(database: &Database, relation: Relation) -> Position {
    let terms = &database.facts.terms;
    let (mut all, mut size) = (Vec::new(), 0);
    for &atom in database.facts.of(relation) {
        all.push(terms.flat(terms.arguments(atom)[0]));
        size += all[all.len() - 1].len() / 2;
        if size > LARGEST {
            broken(format!("a state has over {LARGEST} symbols"));
        }
    }
    all.sort_unstable();
    all.concat()
}

fn broken(cause: String) -> ! {
    Broken { part: "gdl".into(), cause }.raise()
}

/// A machine with one lane.
pub(crate) struct Interpreter {
    statics: Arc<Statics>,
    moves: Arc<Moves>,
    database: Database,
    queries: Vec<Query>,
    is_solved: Vec<bool>,
    /// By relation, whether the prover answers for it, and what that has proved.
    is_on_demand: Vec<bool>,
    tables: Tables,
    /// For each of GDL's own relations, whether proving its helpers may yet be quicker than listing them.
    may_try_proving: [bool; SEES + 1],
    /// Whether the database has `now` as its state.
    is_loaded: bool,
    now: Position,
    next: Position,
    stashed: Position,
    chosen: Vec<Move>,
    /// The moves of the last step.
    done: Vec<Move>,
    /// The move and its action for each `legal` atom that has been met.
    met: IntMap<Term, (u64, Move)>,
    numbered: Rows,
}

impl Interpreter {
    pub(crate) fn new(statics: &Arc<Statics>, moves: &Arc<Moves>) -> Interpreter {
        let mut numbered = Rows::default();
        numbered.add(&[statics.sheet.names[TRUE], 0]);
        Interpreter {
            statics: statics.clone(),
            moves: moves.clone(),
            database: statics.database.clone(),
            queries: statics.queries.clone(),
            is_solved: vec![false; statics.sheet.strata.len()],
            is_on_demand: statics.on_demand(),
            tables: Tables::default(),
            may_try_proving: [true; _],
            is_loaded: false,
            now: Position::new(),
            next: Position::new(),
            stashed: Position::new(),
            chosen: Vec::new(),
            done: Vec::new(),
            met: IntMap::default(),
            numbered,
        }
    }

    /// Drops all but the static facts.
    fn reset(&mut self) {
        self.database = self.statics.database.clone();
        self.queries.clone_from(&self.statics.queries);
        (self.met, self.tables) = Default::default();
    }

    fn load(&mut self) {
        if self.database.facts.terms.size() > self.statics.database.facts.terms.size() + LITTER {
            self.reset();
        }
        let (sheet, facts) = (&self.statics.sheet, &mut self.database.facts);
        facts.clear(TRUE);
        for flat in split(&self.now) {
            let fact = facts.terms.read(flat);
            let atom = facts.terms.apply(sheet.names[TRUE], &[fact]);
            facts.assert(TRUE, atom);
        }
        self.is_solved.fill(false);
        self.tables.forget(Dependency::State);
        self.is_loaded = true;
    }

    fn load_moves(&mut self) {
        let (sheet, facts) = (&self.statics.sheet, &mut self.database.facts);
        facts.clear(DOES);
        for entry in self.done.iter().map(|&done| self.moves.get(done)) {
            let arguments =
                [facts.terms.apply(sheet.roles[entry.role], &[]), facts.terms.read(&entry.flat)];
            let atom = facts.terms.apply(sheet.names[DOES], &arguments);
            facts.assert(DOES, atom);
        }
        for (stratum, is_solved) in self.is_solved.iter_mut().enumerate() {
            *is_solved &= sheet.dependency_of(stratum) != Dependency::Moves;
        }
        self.tables.forget(Dependency::Moves);
    }

    /// The atoms of a relation whose first argument is a role, each with its second.
    fn about(&self, relation: Relation, role: usize) -> Vec<(Term, Term)> {
        let (facts, role) = (&self.database.facts, self.statics.sheet.roles[role]);
        let (role, arguments) = (facts.terms.find(role, &[]), |atom| facts.terms.arguments(atom));
        let about_role =
            facts.of(relation).iter().filter(|&&atom| Some(arguments(atom)[0]) == role);
        about_role.map(|&atom| (atom, arguments(atom)[1])).collect()
    }

    /// All that the rules give as a role's goal in a position, in order.
    pub(crate) fn stated_goals(&mut self, position: &Position, role: usize) -> Vec<String> {
        self.now.clone_from(position);
        self.load();
        self.solve(GOAL);
        let (symbols, terms) = (&self.statics.sheet.symbols, &self.database.facts.terms);
        let goals =
            self.about(GOAL, role).into_iter().map(|goal| symbols.spell(&terms.flat(goal.1)));
        let mut goals = Vec::from_iter(goals);
        goals.sort_unstable();
        goals
    }

    fn legal(&mut self, role: usize) -> Vec<Move> {
        let mut all = Vec::new();
        for (atom, term) in self.about(LEGAL, role) {
            all.push(*self.met.entry(atom).or_insert_with(|| {
                let flat = self.database.facts.terms.flat(term);
                let text = self.statics.sheet.symbols.spell(&flat);
                let too_many = || broken(format!("there are over {} different moves", moves::MOST));
                (moves::action(&text).0, self.moves.add(role, text, flat).unwrap_or_else(too_many))
            }));
        }
        all.sort_unstable();
        all.into_iter().map(|(_, choice)| choice).collect()
    }
}

fn number(numbered: &mut Rows, flat: &[u32]) -> Fact {
    if numbered.len() < NUMBERED { numbered.add(flat) } else { numbered.find(flat).unwrap_or(0) }
}

impl Machine for Interpreter {
    fn lanes(&self) -> Lanes {
        1
    }

    fn set(&mut self, lanes: Lanes, position: &Position) {
        if lanes != 0 && self.now != *position {
            (self.now, self.is_loaded) = (position.clone(), false);
        }
    }

    fn get(&self, _: usize, successor: bool) -> Position {
        if successor { self.next.clone() } else { self.now.clone() }
    }

    fn look(&mut self, lanes: Lanes, lists: &mut Lists) -> Lanes {
        if !self.is_loaded {
            self.load();
        }
        self.solve(TERMINAL);
        if lanes == 0 || !self.database.facts.of(TERMINAL).is_empty() {
            lists.fill_first(self.statics.sheet.roles.iter().map(|_| Vec::new()));
            return lanes;
        }
        self.solve(LEGAL);
        lists.fill_first((0..self.statics.sheet.roles.len()).map(|role| self.legal(role)));
        0
    }

    fn goals(&mut self, _: Lanes, out: &mut [[u8; 64]]) {
        self.solve(GOAL);
        for (role, goals) in out.iter_mut().enumerate() {
            let value = |(_, term)| {
                self.statics.sheet.symbols.number(self.database.facts.terms.symbol(term))
            };
            goals[0] = self
                .about(GOAL, role)
                .into_iter()
                .filter_map(value)
                .max()
                .map_or(0, |goal| goal.min(100) as u8);
        }
    }

    fn cost_of_goals(&self) -> usize {
        0
    }

    fn choose(&mut self, _: usize, choice: Move) {
        self.chosen.push(choice);
    }

    fn step(&mut self) {
        if self.chosen.is_empty() {
            return;
        }
        self.done.clear();
        self.done.append(&mut self.chosen);
        self.load_moves();
        self.solve(NEXT);
        self.next = position(&self.database, NEXT);
    }

    fn sees(&mut self, role: usize) -> Vec<Vec<u32>> {
        self.solve(SEES);
        self.about(SEES, role)
            .into_iter()
            .map(|(_, term)| self.database.facts.terms.flat(term))
            .collect()
    }

    fn changes(&mut self, lanes: Lanes, out: &mut [Vec<(Fact, bool)>]) {
        if lanes == 0 {
            return;
        }
        let [now, next] = [&self.now, &self.next].map(|position| Vec::from_iter(split(position)));
        for (these, others, is_true) in [(&now, &next, false), (&next, &now, true)] {
            let changed = these.iter().filter(|fact| others.binary_search(fact).is_err());
            out[0].extend(changed.map(|fact| (number(&mut self.numbered, fact), is_true)));
        }
    }

    fn commit(&mut self, lanes: Lanes, keyed: Lanes, keys: &mut [u64; 64]) {
        if lanes != 0 {
            (self.now, self.is_loaded) = (std::mem::take(&mut self.next), false);
        }
        if keyed != 0 {
            keys[0] = self.key(&self.now);
        }
    }

    fn stash(&mut self, saved: Lanes, restored: Lanes) {
        if saved != 0 {
            self.stashed.clone_from(&self.now);
        } else if restored != 0 {
            self.set(1, &self.stashed.clone());
        }
    }

    fn key(&self, position: &Position) -> u64 {
        hash(position.iter().copied())
    }

    fn essence(&self, position: &Position) -> u64 {
        self.key(position)
    }

    fn facts(&mut self, position: &Position) -> Vec<Fact> {
        split(position).map(|fact| number(&mut self.numbered, fact)).collect()
    }

    fn fact_count(&self) -> usize {
        self.numbered.len()
    }

    fn fact(&self, fact: Fact) -> &[u32] {
        self.numbered.get(fact)
    }

    fn pull_of_goal(&self, _: usize, _: &Position) -> Option<Vec<f32>> {
        None
    }
}
