//! What a role is told, and all that it knows.

use std::sync::Arc;

use bluffkit_core::Action;
use serde::{Deserialize, Serialize};

use crate::machine::Move;
use crate::reasoner::Stage;
use crate::{Gdl, State};

/// What a seat is told.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Percept {
    /// Its own choice, which may have to wait for the others'.
    Chose(Action),
    /// In GDL, every role's move.
    Stepped(Vec<Action>),
    /// In GDL-II, a step as far as the sheet shows it.
    Saw {
        /// Its own move.
        did: String,
        /// What it sees.
        sees: Vec<String>,
        /// Its moves now, which in a well-formed sheet follow from what it has seen.
        legal: Vec<String>,
    },
}

/// All that one role knows.
#[derive(Clone, Debug, PartialEq)]
pub struct View {
    pub(crate) role: usize,
    /// In GDL, the position and the moves that led there.
    pub(crate) stage: Option<(Arc<Stage>, Vec<Move>)>,
    /// In GDL-II, its move and what it saw in each step.
    pub(crate) seen: Vec<(String, Vec<String>)>,
    pub(crate) steps: u32,
    /// Its moves, if it is asked for one.
    asked: Vec<Action>,
    chosen: Option<Action>,
}

impl View {
    pub(crate) fn new(game: &Gdl, role: usize) -> View {
        let mut view =
            View { role, stage: None, seen: Vec::new(), steps: 0, asked: Vec::new(), chosen: None };
        view.ask(game, &game.first);
        view.stage = (!game.hides).then(|| (game.first.clone(), Vec::new()));
        view
    }

    /// The actions open to it now.
    pub(crate) fn open(&self) -> &[Action] {
        if self.chosen.is_none() { &self.asked } else { &[] }
    }

    pub(crate) fn observe(&mut self, game: &Gdl, percept: &Percept) {
        let moves = &game.reasoner.moves;
        match percept {
            Percept::Chose(action) => {
                self.chosen = Some(*action);
                return;
            }
            Percept::Stepped(actions) => {
                let Some((stage, _)) = &self.stage else { return };
                let find = |(role, legal): (usize, &Vec<Move>)| {
                    moves.find(role, *actions.get(role)?).filter(|choice| legal.contains(choice))
                };
                let Some(joint) =
                    stage.legal.iter().enumerate().map(find).collect::<Option<Vec<_>>>()
                else {
                    return;
                };
                let (next, _) = game.reasoner.after(stage, &joint, &[], game.most_steps);
                self.ask(game, &next);
                self.stage = Some((Arc::new(next), joint));
            }
            Percept::Saw { did, sees, legal } => {
                let is_asked = legal.len() > 1 || legal.iter().any(|text| text.starts_with('('));
                self.asked =
                    legal.iter().filter(|_| is_asked).map(|text| moves.name(text)).collect();
                self.seen.push((did.clone(), sees.clone()));
            }
        }
        (self.steps, self.chosen) = (self.steps + 1, None);
    }

    fn ask(&mut self, game: &Gdl, stage: &Stage) {
        self.asked.clear();
        if game.is_asked(&stage.legal[self.role]) {
            game.reasoner.moves.actions(&stage.legal[self.role], &mut self.asked);
        }
    }

    /// In GDL, the state, before any other role has chosen.
    pub(crate) fn state(&self, game: &Gdl) -> Option<State> {
        let (stage, last) = self.stage.clone()?;
        let mut state = game.state(stage, last);
        let our_move = self.chosen.and_then(|action| game.reasoner.moves.find(self.role, action));
        state.chosen[self.role] = our_move.or(state.chosen[self.role]);
        Some(state)
    }
}
