//! The fast reasoner: a sheet grounded to a network of gates, which plays 64 games at once.

mod circuit;
mod fuzzy;
mod ground;
mod lanes;
mod program;
mod split;
mod wiring;

use std::ops::Range;

use xxhash_rust::xxh3::xxh3_64;

use crate::logic::Term;
use crate::machine::{Move, Position};
use crate::moves::{Moves, action};
use crate::sheet::{
    DOES, Dependency, GOAL, INIT, LEGAL, NEXT, Relation, SEES, Sheet, TERMINAL, TRUE,
};
use circuit::{Circuit, Wire};
pub(crate) use ground::Grounding;
pub(crate) use lanes::NetMachine;
use program::Program;

/// The most facts and moves in a network. Each costs time in every turn.
const MOST_INPUTS: usize = 100_000;

/// A grounded sheet. Node 0 is false, and the facts and then the moves follow it.
pub(crate) struct Net {
    /// Each fact as a flat term.
    pub(crate) facts: Vec<Vec<u32>>,
    pub(crate) start: Position,
    keys: Vec<u64>,
    /// Whether any move can affect each fact.
    is_steered: Vec<bool>,
    /// Each role's moves.
    roles: Vec<Range<Move>>,
    /// Whether each move is legal, and then whether the game is over.
    looks: Vec<Wire>,
    next: Vec<Wire>,
    /// With the role and the value, from the lowest.
    goals: Vec<(usize, u8, Wire)>,
    sees: Vec<(usize, Vec<u32>, Wire)>,
    programs: [Program; 4],
    nodes: usize,
}

impl Net {
    /// The network and its moves, if it fits.
    pub(crate) fn new(sheet: &Sheet, grounding: &Grounding) -> Option<(Net, Moves)> {
        let (all, terms) = (&grounding.facts, &grounding.facts.terms);
        let last = |atom: Term| terms.arguments(atom).last().copied().unwrap_or(atom);
        let of_roles = |relation: Relation| {
            all.of(relation).iter().filter_map(|&atom| {
                let role = terms.flat(terms.arguments(atom)[0]);
                Some((sheet.roles.iter().position(|&name| role == [name, 0])?, atom))
            })
        };
        let inputs = 1 + all.of(TRUE).len() + of_roles(DOES).count();
        (inputs <= MOST_INPUTS).then_some(())?;
        let spell = |atom: Term| sheet.symbols.spell(&terms.flat(last(atom)));
        let mut deeds = Vec::from_iter(of_roles(DOES));
        deeds.sort_by_cached_key(|&(role, atom)| (role, action(&spell(atom))));
        let (moves, first_move) = (Moves::default(), 1 + all.of(TRUE).len());
        for &(role, atom) in &deeds {
            moves.add(role, spell(atom), terms.flat(last(atom)))?;
        }
        let before = |role: usize| deeds.partition_point(|deed| deed.0 < role);
        let roles =
            Vec::from_iter((0..sheet.roles.len()).map(|role| before(role)..before(role + 1)));

        let mut circuit = Circuit::new(
            inputs,
            roles.iter().map(|range| first_move + range.start..first_move + range.end).collect(),
        );
        let mut wires = vec![Wire::FALSE; terms.len()];
        let given = all.of(TRUE).iter().chain(deeds.iter().map(|(_, atom)| atom));
        (1..).zip(given).for_each(|(node, &atom)| wires[atom as usize] = Wire::of(node));
        let fixed = [LEGAL, NEXT, GOAL, TERMINAL, SEES]
            .into_iter()
            .filter(|&relation| sheet.dependencies[relation] == Dependency::Static);
        fixed
            .flat_map(|relation| all.of(relation))
            .for_each(|&atom| wires[atom as usize] = Wire::TRUE);
        wiring::connect(grounding, &mut circuit, &mut wires)?;

        let wire = |atom: Option<Term>| atom.map_or(Wire::FALSE, |atom| wires[atom as usize]);
        let twin = |relation: Relation, atom: Term| {
            terms.find(sheet.names[relation], terms.arguments(atom))
        };
        let legal = deeds.iter().map(|&(_, atom)| wire(twin(LEGAL, atom)));
        let mut looks = Vec::from_iter(legal.chain([wire(all.of(TERMINAL).first().copied())]));
        let mut next = Vec::from_iter(all.of(TRUE).iter().map(|&atom| wire(twin(NEXT, atom))));
        let is_steered = steered(&circuit, &next, first_move..inputs);
        let value = |atom: Term| {
            sheet.symbols.number(terms.symbol(last(atom))).map(|goal| goal.min(100) as u8)
        };
        let mut goals = Vec::from_iter(
            of_roles(GOAL).filter_map(|(role, atom)| Some((role, value(atom)?, atom))),
        );
        goals.sort_unstable();
        let mut goal_wires = Vec::from_iter(goals.iter().map(|goal| wire(Some(goal.2))));
        let mut sights = Vec::from_iter(of_roles(SEES).map(|(_, atom)| wire(Some(atom))));
        let (programs, nodes) = program::compile(
            &circuit,
            inputs,
            [&mut looks, &mut goal_wires, &mut next, &mut sights],
        );

        let is_first =
            |&(_, &atom): &(u32, &Term)| twin(INIT, atom).is_some_and(|initial| all.holds(initial));
        let net = Net {
            facts: all.of(TRUE).iter().map(|&atom| terms.flat(last(atom))).collect(),
            start: (0..).zip(all.of(TRUE)).filter(is_first).map(|(fact, _)| fact).collect(),
            keys: (0..all.of(TRUE).len() as u64).map(|fact| xxh3_64(&fact.to_le_bytes())).collect(),
            is_steered,
            roles: roles.iter().map(|range| range.start as Move..range.end as Move).collect(),
            looks,
            next,
            goals: goals
                .iter()
                .zip(goal_wires)
                .map(|(goal, wire)| (goal.0, goal.1, wire))
                .collect(),
            sees: of_roles(SEES)
                .zip(sights)
                .map(|((role, atom), wire)| (role, terms.flat(last(atom)), wire))
                .collect(),
            programs,
            nodes,
        };
        Some((net, moves))
    }

    /// How many facts, moves and gates it has.
    pub(crate) fn nodes(&self) -> usize {
        self.nodes
    }
}

/// Which facts depend on a move, in this turn or an earlier one.
fn steered(circuit: &Circuit, next: &[Wire], moves: Range<usize>) -> Vec<bool> {
    /// A fact that a move needs more turns than this to reach is taken to be affected, like all others.
    const TURNS: usize = 8;
    let mut is_steered = vec![false; circuit.len()];
    is_steered[moves].fill(true);
    circuit.latches.iter().for_each(|&(latch, _)| is_steered[latch] = true);
    for _ in 0..TURNS {
        for node in 0..circuit.len() {
            is_steered[node] |= circuit.inputs(node).any(|wire| is_steered[wire.node()]);
        }
        let facts = Vec::from_iter(next.iter().map(|wire| is_steered[wire.node()]));
        if facts == is_steered[1..=next.len()] {
            return facts;
        }
        is_steered[1..=next.len()].copy_from_slice(&facts);
    }
    vec![true; next.len()]
}
