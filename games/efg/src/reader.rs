//! From a file's text to a tree that has perfect recall.
//!
//! A file lists its nodes depth first. The path to the node being read is kept in a vector, and not
//! on the call stack, so any depth can be read.

use std::borrow::Cow;
use std::collections::HashMap;

use bluffkit_core::text::{Fault, counted, excerpt};
use bluffkit_core::{Mover, Seat};

use crate::number::{self, Number};
use crate::tokens::{Token, Tokens};
use crate::tree::{Choice, ChoiceId, InfoSet, Kind, Node, NodeId, SetId, Tree};
use crate::{MOST_NODES, names, weights};

pub(crate) const TOO_LARGE: &str = "make the game smaller, or write its rules as a plugin";
/// With payoffs up to this, even their sum along the longest path fits in an `f32`.
const LARGEST_PAYOFF: f64 = 1e30;
/// The row of payoffs that are all 0.
const NO_OUTCOME: u32 = 0;

/// A value, or what is wrong with the node being read.
type Read<T> = Result<T, String>;

struct Reader<'a> {
    tokens: Tokens<'a>,
    tree: Tree,
    /// Where the node being read begins, and its name.
    offset: usize,
    name: Cow<'a, str>,
    /// That node's ancestors.
    path: Vec<Ancestor<'a>>,
    /// Each player's latest action on that path.
    last_choices: Vec<Option<ChoiceId>>,
    /// Information sets by their numbers in the file, and how each first appeared.
    set_ids: HashMap<(Mover, u64), SetId>,
    declarations: Vec<Declaration>,
    /// Each action's name as the file spells it, since two may differ only in what tidying removes.
    spellings: Vec<Cow<'a, str>>,
    /// Outcomes by their numbers in the file.
    outcomes: HashMap<u64, Outcome>,
}

struct Ancestor<'a> {
    node: NodeId,
    set: SetId,
    offset: usize,
    name: Cow<'a, str>,
    first_child: u32,
    /// How many of its children have been begun.
    begun: u32,
    /// The sum of the outcomes down to here.
    row: u32,
}

struct Declaration {
    offset: usize,
    /// What the player had last done on coming to the set.
    last_choice: Option<ChoiceId>,
}

#[derive(Clone, Copy)]
struct Outcome {
    offset: usize,
    row: u32,
}

pub(crate) fn read(file: &str) -> Result<Tree, Fault> {
    let mut tokens = Tokens::new(file);
    let tree =
        header(&mut tokens).map_err(|cause| Fault::on_line(tokens.line(tokens.offset()), cause))?;
    let reader = Reader {
        last_choices: vec![None; tree.players.len()],
        tokens,
        tree,
        offset: 0,
        name: "".into(),
        path: Vec::new(),
        set_ids: HashMap::new(),
        declarations: Vec::new(),
        spellings: Vec::new(),
        outcomes: HashMap::new(),
    };
    reader.nodes()
}

/// A tree with no nodes yet.
fn header(tokens: &mut Tokens<'_>) -> Read<Tree> {
    if tokens.skip(&Token::Word("NFG")) {
        return Err("this is a game in strategic form; give one in extensive form (.efg)".into());
    }
    let is_efg = tokens.skip(&Token::Word("EFG"))
        && tokens.skip(&Token::Word("2"))
        && (tokens.skip(&Token::Word("R")) || tokens.skip(&Token::Word("D")));
    if !is_efg {
        return Err("it does not begin with `EFG 2 R`; give a Gambit extensive-form file".into());
    }
    let title = tokens.text().ok_or_else(|| tokens.expected("the game's title in quotes"))?;
    if !tokens.skip(&Token::Open) {
        return Err(tokens.expected("the players, as in { \"Ann\" \"Bob\" }"));
    }
    let players = Vec::from_iter(std::iter::from_fn(|| tokens.text()).take(Seat::LIMIT + 1));
    if players.len() > Seat::LIMIT || players.is_empty() && *tokens.peek() == Token::Close {
        return Err(format!("name from 1 to {} players", Seat::LIMIT));
    }
    if !tokens.skip(&Token::Close) {
        return Err(tokens.expected("a player's name in quotes, or `}`"));
    }
    let comment = tokens.text().unwrap_or_default();
    let paragraphs = comment.split("\n\n").map(names::tidy).filter(|text| !text.is_empty());
    Ok(Tree {
        title: names::tidy(&title),
        comment: Vec::from_iter(paragraphs).join("\n\n"),
        payoffs: vec![0.0; players.len()],
        players: names::distinct(&players, "Player "),
        ..Tree::default()
    })
}

impl<'a> Reader<'a> {
    fn nodes(mut self) -> Result<Tree, Fault> {
        let mut from = None;
        loop {
            if let (Token::End, Some(parent)) = (self.tokens.peek(), self.path.last()) {
                let actions = counted(self.tree.set(parent.set).choices.len(), "action");
                let cause = format!(
                    "it has {actions}, but the file ends after {}; restore the rest of the file",
                    counted(parent.begun as usize - 1, "subtree")
                );
                return Err(self.fault(parent.offset, &parent.name, &cause));
            }
            self.node(from).map_err(|cause| self.fault(self.offset, &self.name, &cause))?;
            from = self.next_branch();
            if from.is_none() {
                break;
            }
        }
        if *self.tokens.peek() == Token::End {
            return Ok(self.tree);
        }
        let cause = format!(
            "the tree is complete with {} on line {}, but more follows; remove that, or add the action that leads to it",
            node_called(&self.name),
            self.tokens.line(self.offset)
        );
        Err(Fault::on_line(self.tokens.line(self.tokens.offset()), cause))
    }

    fn fault(&self, offset: usize, name: &str, cause: &str) -> Fault {
        Fault::on_line(self.tokens.line(offset), format!("at {}, {cause}", node_called(name)))
    }

    /// Moves on to the next action that has no subtree yet, and returns it with its node.
    fn next_branch(&mut self) -> Option<(NodeId, ChoiceId)> {
        loop {
            let parent = self.path.last_mut()?;
            let set = &self.tree.sets[parent.set as usize];
            let choice = set.choices.clone().nth(parent.begun as usize);
            if let Mover::Seat(seat) = set.mover {
                let before = self.declarations[parent.set as usize].last_choice;
                self.last_choices[seat.index()] = choice.or(before);
            }
            if let Some(choice) = choice {
                let slot = (parent.first_child + parent.begun) as usize;
                self.tree.children[slot] = self.tree.nodes.len() as NodeId;
                parent.begun += 1;
                return Some((parent.node, choice));
            }
            self.path.pop();
        }
    }

    fn node(&mut self, from: Option<(NodeId, ChoiceId)>) -> Read<()> {
        (self.offset, self.name) = (self.tokens.offset(), "".into());
        let letter = self.tokens.word(|word| matches!(word, "c" | "p" | "t").then_some(word));
        let letter = letter.ok_or_else(|| self.tokens.expected("a kind of node (c, p or t)"))?;
        let name = self.tokens.text();
        self.name = name.ok_or_else(|| self.tokens.expected("its name in quotes, or \"\""))?;
        let set = match letter {
            "c" => Some(self.information_set(Mover::Chance)?),
            "p" => Some(self.player().and_then(|seat| self.information_set(seat.into()))?),
            _ => None,
        };
        let above = self.path.last().map_or(NO_OUTCOME, |parent| parent.row);
        let row = self.outcome().map(|own| self.sum(above, own))?;
        let Some(set) = set else {
            self.tree.nodes.push(Node { from, kind: Kind::Terminal { row } });
            return Ok(());
        };

        let (node, first_child) =
            (self.tree.nodes.len() as NodeId, self.tree.children.len() as u32);
        // Nodes are counted as soon as they are promised. Every one but the root is a child.
        let children = self.tree.children.len() + self.tree.set(set).choices.len();
        if children >= MOST_NODES {
            return Err(too_many_nodes());
        }
        self.tree.children.resize(children, 0);
        self.tree.nodes.push(Node { from, kind: Kind::Inner { set, first_child } });
        let (offset, name) = (self.offset, self.name.clone());
        self.path.push(Ancestor { node, set, offset, name, first_child, begun: 0, row });
        Ok(())
    }

    fn whole_number(&mut self, wanted: &str) -> Read<u64> {
        self.tokens.word(|word| word.parse().ok()).ok_or_else(|| self.tokens.expected(wanted))
    }

    fn player(&mut self) -> Read<Seat> {
        let (number, players) = (self.whole_number("a player's number")?, self.tree.players.len());
        if !(1..=players as u64).contains(&number) {
            return Err(format!("there is no player {number}; give a number from 1 to {players}"));
        }
        Ok(Seat(number as u8 - 1))
    }

    fn information_set(&mut self, mover: Mover) -> Read<SetId> {
        let number = self.whole_number("an information set's number")?;
        let name = self.tokens.text().unwrap_or_default();
        let actions = self.tokens.skip(&Token::Open).then(|| self.actions(mover)).transpose()?;
        let Some(&set) = self.set_ids.get(&(mover, number)) else {
            let actions = actions.ok_or_else(|| {
                let wanted = format!("the actions of the new information set {number}, in braces");
                self.tokens.expected(&wanted)
            })?;
            return Ok(self.declare(mover, number, &name, actions));
        };
        if let Some(actions) = actions {
            self.check_same_actions(set, &actions)?;
        }
        self.check_recall(set)?;
        Ok(set)
    }

    /// The names and weights of a list of actions whose brace has been opened.
    fn actions(&mut self, mover: Mover) -> Read<Vec<(Cow<'a, str>, u32)>> {
        let (mut actions, mut probabilities) = (Vec::new(), Vec::new());
        while let Some(name) = self.tokens.text() {
            if mover == Mover::Chance {
                probabilities.push(self.tokens.word(Number::parse).ok_or_else(|| {
                    self.tokens.expected(&format!("the probability of \"{}\"", excerpt(&name)))
                })?);
            }
            actions.push((name, 1));
            if actions.len() >= MOST_NODES {
                return Err(too_many_nodes());
            }
        }
        if !self.tokens.skip(&Token::Close) {
            return Err(self.tokens.expected("an action's name in quotes, or `}`"));
        }
        if actions.is_empty() {
            return Err("there are no actions; list some, or make it a terminal node".into());
        }
        if mover == Mover::Chance {
            for (action, weight) in actions.iter_mut().zip(weights::weights(&probabilities)?) {
                action.1 = weight;
            }
        }
        Ok(actions)
    }

    fn declare(
        &mut self,
        mover: Mover,
        number: u64,
        name: &str,
        actions: Vec<(Cow<'a, str>, u32)>,
    ) -> SetId {
        let (set, first) = (self.tree.sets.len() as SetId, self.tree.choices.len());
        let (spellings, weights): (Vec<_>, Vec<_>) = actions.into_iter().unzip();
        let named = names::distinct(&spellings, "").into_iter().zip(weights);
        self.tree.choices.extend(named.map(|(name, weight)| Choice { set, name, weight }));
        self.spellings.extend(spellings);
        let choices = first as ChoiceId..self.tree.choices.len() as ChoiceId;
        self.tree.sets.push(InfoSet { mover, number, name: names::tidy(name), choices });
        let last_choice = mover.seat().and_then(|seat| self.last_choices[seat.index()]);
        self.declarations.push(Declaration { offset: self.offset, last_choice });
        self.set_ids.insert((mover, number), set);
        set
    }

    fn check_same_actions(&self, set: SetId, actions: &[(Cow<'a, str>, u32)]) -> Read<()> {
        let choices = self.tree.set(set).choices.clone();
        let spellings = &self.spellings[choices.start as usize..choices.end as usize];
        let weights = choices.map(|choice| self.tree.choice(choice).weight);
        let differing = if !spellings.iter().eq(actions.iter().map(|(name, _)| name)) {
            "actions"
        } else if !weights.eq(actions.iter().map(|&(_, weight)| weight)) {
            "probabilities"
        } else {
            return Ok(());
        };
        Err(format!(
            "{} has other {differing} than on line {}; list the same in the same order, or give this node a new information set",
            self.set_called(set),
            self.first_line(set)
        ))
    }

    /// A player has perfect recall if all the nodes of each set follow the same action of theirs.
    fn check_recall(&self, set: SetId) -> Read<()> {
        let Mover::Seat(seat) = self.tree.set(set).mover else { return Ok(()) };
        let here = self.last_choices[seat.index()];
        let there = self.declarations[set as usize].last_choice;
        if here == there {
            return Ok(());
        }
        let deed = |last_choice: Option<ChoiceId>| {
            last_choice.map_or("has not moved".into(), |choice| {
                let Choice { set, name, .. } = self.tree.choice(choice);
                let number = self.tree.set(*set).number;
                format!("last chose \"{}\" in information set {number}", excerpt(name))
            })
        };
        let forgotten = match self.path.iter().find(|ancestor| ancestor.set == set) {
            Some(ancestor) => format!(
                "is met twice in one play, first on line {} (absent-mindedness)",
                self.tokens.line(ancestor.offset)
            ),
            None => format!(
                "joins this node, where the player {}, to that on line {}, where the player {}",
                deed(here),
                self.first_line(set),
                deed(there)
            ),
        };
        Err(format!(
            "the game has imperfect recall: {} {forgotten}; give this node another information set",
            self.set_called(set)
        ))
    }

    fn set_called(&self, set: SetId) -> String {
        let InfoSet { mover, number, .. } = self.tree.set(set);
        let owner = mover.seat().map(|seat| excerpt(&self.tree.players[seat.index()]));
        format!("information set {number} of {}", owner.as_deref().unwrap_or("chance"))
    }

    fn first_line(&self, set: SetId) -> usize {
        self.tokens.line(self.declarations[set as usize].offset)
    }

    /// The row of the node's own outcome.
    fn outcome(&mut self) -> Read<u32> {
        let number = self.whole_number("an outcome's number (0 for none)")?;
        // Its name is not kept, since a seat that was shown it could learn what the others did.
        self.tokens.text();
        let known = self.outcomes.get(&number).copied();
        if !self.tokens.skip(&Token::Open) {
            let row = if number == 0 { Some(NO_OUTCOME) } else { known.map(|known| known.row) };
            let wanted = || format!("the payoffs of the new outcome {number}, in braces");
            return row.ok_or_else(|| self.tokens.expected(&wanted()));
        }
        let given = self.payoffs(number)?;
        let (row, first_given) = match known {
            _ if number == 0 => (NO_OUTCOME, None),
            Some(known) => (known.row, Some(known.offset)),
            None => {
                self.outcomes.insert(number, Outcome { offset: self.offset, row: given });
                return Ok(given);
            }
        };
        if self.tree.row(row) == self.tree.row(given) {
            self.tree.payoffs.truncate(given as usize * self.tree.players.len());
            return Ok(row);
        }
        Err(match first_given {
            None => "outcome 0 stands for no payoffs; give these another number".into(),
            Some(offset) => format!(
                "outcome {number} has other payoffs than on line {}; repeat those, or give these a new number",
                self.tokens.line(offset)
            ),
        })
    }

    /// Adds a row for a list of payoffs whose brace has been opened.
    fn payoffs(&mut self, outcome: u64) -> Read<u32> {
        let (players, start) = (self.tree.players.len(), self.tree.payoffs.len());
        let mut count = 0;
        while let Some(payoff) = self.tokens.word(number::value) {
            if payoff.abs() > LARGEST_PAYOFF {
                return Err(format!("a payoff is beyond ±{LARGEST_PAYOFF:e}; scale them all down"));
            }
            self.tree.payoffs.extend((count < players).then_some(payoff));
            count += 1;
        }
        if !self.tokens.skip(&Token::Close) {
            return Err(self.tokens.expected("a payoff, such as 2, -0.5 or 1/3, or `}`"));
        }
        if count != players {
            let (given, needed) = (counted(count, "payoff"), counted(players, "player"));
            return Err(format!("outcome {outcome} has {given} for {needed}; give one for each"));
        }
        Ok((start / players) as u32)
    }

    /// The row that is the sum of two.
    fn sum(&mut self, first: u32, second: u32) -> u32 {
        if first == NO_OUTCOME || second == NO_OUTCOME {
            return first.max(second);
        }
        let (players, start) = (self.tree.players.len(), self.tree.payoffs.len());
        for player in 0..players {
            self.tree.payoffs.push(self.tree.row(first)[player] + self.tree.row(second)[player]);
        }
        (start / players) as u32
    }
}

fn node_called(name: &str) -> String {
    if name.is_empty() { "the node".into() } else { format!("node \"{}\"", excerpt(name)) }
}

fn too_many_nodes() -> String {
    format!("the tree grows past {MOST_NODES} nodes; {TOO_LARGE}")
}
