//! A tree as a [`Game`].

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use bluffkit_core::game::{Capabilities, Info, Structure};
use bluffkit_core::{Action, Game, Mover, Seat, Turn};
use serde::{Deserialize, Serialize};

use crate::secrets::{self, Members};
use crate::tree::{ChoiceId, Kind, NodeId, ROOT, SetId, Tree};
use crate::{presentation, structure};

const RULES: &str = "On your turn you are told your information set, which stands for all that \
    you know, and you choose one of its actions. You learn nothing else until the end, when you are \
    told your payoff.";

pub(crate) struct Efg {
    pub(crate) tree: Tree,
    pub(crate) members: Members,
    structure: Structure,
    stakes: RangeInclusive<f32>,
}

/// What a seat is told. It is told nothing of others' steps, not even how many there were.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Percept {
    ToMove(SetId),
    Chose(ChoiceId),
    /// The game is over, with this payoff in the file's units.
    Paid(f64),
}

/// With perfect recall, a seat's latest percept implies all the earlier ones.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct View {
    pub(crate) seat: Seat,
    pub(crate) latest: Option<Percept>,
}

impl Efg {
    pub(crate) fn new(tree: Tree) -> Efg {
        let (structure, stakes) = structure::structure(&tree);
        Efg { members: Members::new(&tree), tree, structure, stakes }
    }

    /// What a seat is told when the game comes to a node.
    pub(crate) fn news(&self, node: NodeId, seat: Seat) -> Option<Percept> {
        match self.tree.node(node).kind {
            Kind::Terminal { row } => Some(Percept::Paid(self.tree.row(row)[seat.index()])),
            Kind::Inner { set, .. } => {
                (self.tree.set(set).mover == seat.into()).then_some(Percept::ToMove(set))
            }
        }
    }

    /// The information set at which a seat is to move. A percept may come from another device, so
    /// its number is not trusted.
    pub(crate) fn current_set(&self, view: &View) -> Option<SetId> {
        let Some(Percept::ToMove(set)) = view.latest else { return None };
        (self.tree.sets.get(set as usize)?.mover == view.seat.into()).then_some(set)
    }

    fn list(&self, set: SetId, out: &mut Vec<Action>) {
        out.extend(self.tree.possible(set).map(|choice| Action(choice.into())));
    }
}

impl Game for Efg {
    type State = NodeId;
    type Percept = Percept;
    type View = View;

    fn info(&self) -> Info {
        let tree = &self.tree;
        let mut info = Info::new(&tree.title, &[]);
        info.seats.clone_from(&tree.players);
        info.rules_text = format!("{}\n\n{RULES}", tree.comment).trim_start().into();
        info.structure = Some(self.structure.clone());
        let initials = tree.choices.iter().filter_map(|choice| choice.name.chars().next());
        let initials = BTreeSet::from_iter(initials.map(|letter| letter.to_ascii_lowercase()));
        info.initials = initials.into_iter().collect();
        info
    }

    fn start(&self) -> NodeId {
        ROOT
    }

    fn turn(&self, &node: &NodeId) -> Turn {
        match self.tree.node(node).kind {
            Kind::Inner { set, .. } => {
                self.tree.set(set).mover.seat().map_or(Turn::Chance, Turn::of)
            }
            Kind::Terminal { .. } => Turn::Over,
        }
    }

    fn actions(&self, &node: &NodeId, _: Mover, out: &mut Vec<Action>) {
        if let Kind::Inner { set, .. } = self.tree.node(node).kind {
            self.list(set, out);
        }
    }

    fn apply(
        &self,
        node: &mut NodeId,
        by: Mover,
        action: Action,
        tell: &mut impl FnMut(Seat, Percept),
    ) {
        self.advance(node, by, action);
        if let Mover::Seat(seat) = by {
            tell(seat, Percept::Chose(action.0 as ChoiceId));
        }
        for seat in (0..self.tree.players.len() as u8).map(Seat) {
            if let Some(percept) = self.news(*node, seat) {
                tell(seat, percept);
            }
        }
    }

    fn advance(&self, node: &mut NodeId, _: Mover, action: Action) {
        *node = self.tree.child(*node, action).expect("only a listed action is applied");
    }

    fn payoff(&self, &node: &NodeId, seat: Seat) -> f32 {
        let Some(Percept::Paid(payoff)) = self.news(node, seat) else { return 0.5 };
        // This undoes `Stakes::of`, with the same ends, so that only the last step rounds.
        let (least, most) = (*self.stakes.start(), *self.stakes.end());
        (((payoff - f64::from(least)) / f64::from(most - least)) as f32).clamp(0.0, 1.0)
    }

    fn view(&self, seat: Seat) -> View {
        View { seat, latest: self.news(ROOT, seat) }
    }

    fn observe(&self, view: &mut View, percept: &Percept) {
        view.latest = Some(*percept);
    }

    fn legal(&self, view: &View, out: &mut Vec<Action>) {
        if let Some(set) = self.current_set(view) {
            self.list(set, out);
        }
    }

    fn notation(&self, _: Mover, action: Action, out: &mut String) {
        let choice = usize::try_from(action.0).ok().and_then(|index| self.tree.choices.get(index));
        out.push_str(choice.map_or("?", |choice| &choice.name));
    }

    fn capabilities(&self, can: &mut Capabilities<Self>) {
        can.chance_weight = Some(|game, _, outcome| game.tree.choice(outcome.0 as ChoiceId).weight);
        can.sample = Some(|game, view, _, rng| game.members.draw(game.current_set(view)?, rng));
        can.knowledge = Some(secrets::knowledge);
        can.twin = Some(secrets::twin);
        can.scene = Some(presentation::scene);
        can.reveal = Some(presentation::reveal);
        can.narrate = Some(|game, _, &percept| presentation::narrate(game, percept));
    }
}
