//! A game tree in flat arrays, which refer to each other by index.

use std::ops::Range;

use bluffkit_core::{Action, Mover, Seat};

pub(crate) type NodeId = u32;
pub(crate) type SetId = u32;
/// One action of one information set. It is also the [`Action`] that the framework is given.
pub(crate) type ChoiceId = u32;

pub(crate) const ROOT: NodeId = 0;

#[derive(Default)]
pub(crate) struct Tree {
    pub(crate) title: String,
    pub(crate) comment: String,
    pub(crate) players: Vec<String>,
    /// In the file's order, so a parent comes before its children.
    pub(crate) nodes: Vec<Node>,
    /// Each inner node's children, side by side.
    pub(crate) children: Vec<NodeId>,
    pub(crate) sets: Vec<InfoSet>,
    pub(crate) choices: Vec<Choice>,
    /// Rows with a number for each player, in the file's units. The first is all 0.
    pub(crate) payoffs: Vec<f64>,
}

#[derive(Clone, Copy)]
pub(crate) struct Node {
    /// Its parent, and the action that leads here from it.
    pub(crate) from: Option<(NodeId, ChoiceId)>,
    pub(crate) kind: Kind,
}

#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Inner { set: SetId, first_child: u32 },
    Terminal { row: u32 },
}

/// An information set of a player, or of chance.
pub(crate) struct InfoSet {
    pub(crate) mover: Mover,
    /// Its number in the file.
    pub(crate) number: u64,
    pub(crate) name: String,
    pub(crate) choices: Range<ChoiceId>,
}

pub(crate) struct Choice {
    pub(crate) set: SetId,
    pub(crate) name: String,
    /// Its relative likelihood. For a player's action it is 1.
    pub(crate) weight: u32,
}

impl Tree {
    pub(crate) fn node(&self, node: NodeId) -> Node {
        self.nodes[node as usize]
    }

    pub(crate) fn set(&self, set: SetId) -> &InfoSet {
        &self.sets[set as usize]
    }

    pub(crate) fn choice(&self, choice: ChoiceId) -> &Choice {
        &self.choices[choice as usize]
    }

    /// Who takes an action.
    pub(crate) fn chooser(&self, choice: ChoiceId) -> Mover {
        self.set(self.choice(choice).set).mover
    }

    /// The actions of a set that can happen: all but those of probability 0.
    pub(crate) fn possible(&self, set: SetId) -> impl Iterator<Item = ChoiceId> {
        self.set(set).choices.clone().filter(|&choice| self.choice(choice).weight > 0)
    }

    /// Where an action leads from a node, if it is one of that node's.
    pub(crate) fn child(&self, node: NodeId, action: Action) -> Option<NodeId> {
        let Kind::Inner { set, first_child } = self.node(node).kind else { return None };
        let choices = &self.set(set).choices;
        let choice = ChoiceId::try_from(action.0).ok().filter(|choice| choices.contains(choice))?;
        Some(self.children[(first_child + choice - choices.start) as usize])
    }

    /// The actions that lead to a node, from the last back to the first.
    pub(crate) fn path_back(&self, node: NodeId) -> impl Iterator<Item = ChoiceId> {
        std::iter::successors(self.node(node).from, |&(parent, _)| self.node(parent).from)
            .map(|(_, choice)| choice)
    }

    /// A seat's latest action on the way to a node. With perfect recall, that says all that it has seen.
    pub(crate) fn last_choice(&self, node: NodeId, seat: Seat) -> Option<ChoiceId> {
        self.path_back(node).find(|&choice| self.chooser(choice) == seat.into())
    }

    pub(crate) fn row(&self, row: u32) -> &[f64] {
        &self.payoffs[row as usize * self.players.len()..][..self.players.len()]
    }

    /// The payoffs of each terminal node.
    pub(crate) fn results(&self) -> impl Iterator<Item = &[f64]> {
        self.nodes.iter().filter_map(|node| match node.kind {
            Kind::Terminal { row } => Some(self.row(row)),
            Kind::Inner { .. } => None,
        })
    }
}
