//! The nodes that a seat cannot tell apart, for search and for the leak check.

use bluffkit_core::game::History;
use bluffkit_core::{Action, Mover, Rng, Seat, Wire};

use crate::rules::Efg;
use crate::tree::{Kind, NodeId, ROOT, SetId, Tree};

/// How many random plays are searched for a twin.
const ATTEMPTS: usize = 32;

/// For each information set, the nodes that can be reached.
pub(crate) struct Members(Vec<Vec<Member>>);

struct Member {
    node: NodeId,
    /// The likelihood of this node and of the set's earlier ones, if everyone plays at random.
    running_total: f64,
}

impl Members {
    pub(crate) fn new(tree: &Tree) -> Members {
        let total_weight =
            |set| tree.possible(set).map(|id| f64::from(tree.choice(id).weight)).sum();
        let totals: Vec<f64> = (0..tree.sets.len() as SetId).map(total_weight).collect();
        let mut members: Vec<Vec<Member>> = tree.sets.iter().map(|_| Vec::new()).collect();
        let mut likelihoods = Vec::<f64>::with_capacity(tree.nodes.len());
        for (id, node) in (0..).zip(&tree.nodes) {
            let likelihood = node.from.map_or(1.0, |(parent, choice)| {
                let (above, choice) = (likelihoods[parent as usize], tree.choice(choice));
                let share = f64::from(choice.weight) / totals[choice.set as usize];
                // Depth alone must not make a node impossible.
                if above > 0.0 && share > 0.0 { (above * share).max(1e-290) } else { 0.0 }
            });
            likelihoods.push(likelihood);
            if let Kind::Inner { set, .. } = node.kind
                && likelihood > 0.0
            {
                let members = &mut members[set as usize];
                let earlier = members.last().map_or(0.0, |member| member.running_total);
                members.push(Member { node: id, running_total: earlier + likelihood });
            }
        }
        Members(members)
    }

    /// A node of a set, drawn by its likelihood.
    pub(crate) fn draw(&self, set: SetId, rng: &mut Rng) -> Option<NodeId> {
        let members = &self.0[set as usize];
        let drawn = rng.unit() * members.last()?.running_total;
        let index = members.partition_point(|member| member.running_total <= drawn);
        Some(members[index.min(members.len() - 1)].node)
    }
}

pub(crate) fn knowledge(game: &Efg, &node: &NodeId, seat: Seat, out: &mut Vec<u8>) {
    (game.tree.last_choice(node, seat), game.news(node, seat)).encode(out);
}

/// The way to another node, at any depth, at which a seat has been told the same.
pub(crate) fn twin(
    game: &Efg,
    history: &[(Mover, Action)],
    seat: Seat,
    rng: &mut Rng,
) -> Option<History> {
    let tree = &game.tree;
    let real = history.iter().try_fold(ROOT, |node, &(_, action)| tree.child(node, action))?;
    let last_choice = tree.last_choice(real, seat);
    let found = (0..ATTEMPTS).find_map(|_| {
        let mut node = match last_choice {
            Some(choice) => {
                tree.child(game.members.draw(tree.choice(choice).set, rng)?, Action(choice.into()))?
            }
            None => ROOT,
        };
        // The others play on at random, until the seat would be told something.
        let mut alike = Vec::new();
        loop {
            let news = game.news(node, seat);
            if node != real && news == game.news(real, seat) {
                alike.push(node);
            }
            let (None, Kind::Inner { set, .. }) = (news, tree.node(node).kind) else { break };
            let choice = rng.pick(&Vec::from_iter(tree.possible(set)))?;
            node = tree.child(node, Action(choice.into()))?;
        }
        rng.pick(&alike)
    })?;
    let step = |choice| (tree.chooser(choice), Action(u64::from(choice)));
    let mut twin = History::from_iter(tree.path_back(found).map(step));
    twin.reverse();
    Some(twin)
}
