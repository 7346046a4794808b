//! From rules without variables to gates.

use super::circuit::{Circuit, Wire};
use super::ground::Grounding;
use crate::graph::components;
use crate::logic::Term;

/// The most nodes in a network.
const MOST_NODES: usize = 3 << 20;

/// Gives every atom that has rules a wire. `wires` has those of the others.
pub(super) fn connect(
    grounding: &Grounding,
    circuit: &mut Circuit,
    wires: &mut [Wire],
) -> Option<()> {
    let mut instances = Vec::from_iter(grounding.instances());
    instances.sort_by_key(|&(head, _)| head);
    let definitions = Vec::from_iter(instances.chunk_by(|a, b| a.0 == b.0));
    let mut places = vec![None; wires.len()];
    (0u32..).zip(&definitions).for_each(|(place, rules)| places[rules[0].0 as usize] = Some(place));
    let conditions = |place: usize| {
        definitions[place].iter().flat_map(|(_, body)| *body).map(|literal| *literal as usize / 2)
    };
    let uses = |place: usize| conditions(place).filter_map(|atom| Some(places[atom]? as usize));
    let edges = (0..definitions.len()).flat_map(|place| uses(place).map(move |used| (place, used)));

    let (mut is_built, mut alternatives, mut all) =
        (vec![false; definitions.len()], Vec::new(), Vec::new());
    for group in components(definitions.len(), edges) {
        let head = |place: usize| definitions[place][0].0 as usize;
        let mut latches: Vec<(usize, Term)> = Vec::new();
        if group.len() > 1 || uses(group[0]).any(|used| used == group[0]) {
            circuit.open_loop(
                group.iter().flat_map(|&place| conditions(place)).map(|atom| wires[atom]),
            );
        }
        for &place in &group {
            for used in uses(place).filter(|&used| !is_built[used]) {
                if wires[head(used)] == Wire::FALSE {
                    let latch = circuit.latch();
                    wires[head(used)] = Wire::of(latch);
                    latches.push((latch, head(used) as Term));
                }
            }
            alternatives.clear();
            for (_, body) in definitions[place] {
                all.clear();
                all.extend(
                    body.iter()
                        .map(|&literal| wires[literal as usize / 2].negated_if(literal & 1 == 1)),
                );
                alternatives.push(circuit.and(&mut all));
            }
            (wires[head(place)], is_built[place]) = (circuit.or(&mut alternatives), true);
            (circuit.len() <= MOST_NODES).then_some(())?;
        }
        circuit.close_loop(latches.into_iter().map(|(latch, atom)| (latch, wires[atom as usize])));
    }
    Some(())
}
