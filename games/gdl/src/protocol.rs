//! The general game playing competition's messages, and a match as its player knows it.
//!
//! ```
//! use bluffkit_gdl::protocol::Request;
//!
//! let request = Request::read("( PLAY match.1 ( ( mark 1 1 ) noop ) )")?;
//! assert!(matches!(request, Request::Play { id, .. } if id == "match.1"));
//! # Ok::<(), bluffkit_gdl::protocol::ProtocolError>(())
//! ```

use std::time::Duration;

use bluffkit_core::text::{Fault, counted, excerpt};
use bluffkit_core::{Action, PartError, Rng, Ruleset, Seat, Seed, Wire};

use crate::kif::{self, Sexp};
use crate::reasoner::Stage;
use crate::trail::Trail;
use crate::{Gdl, Percept, moves};

/// Why a request cannot be obeyed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ProtocolError {
    /// Its brackets do not match.
    #[error(transparent)]
    Syntax(#[from] Fault),
    /// Its rules are not valid.
    #[error(transparent)]
    Rules(#[from] PartError),
    /// Anything else.
    #[error("{0}")]
    Other(String),
}

/// What a server asks of a player.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Request {
    /// Whether it is there.
    Info,
    /// A look at some rules, with no match.
    Preview,
    /// A match begins.
    Start {
        /// The match.
        id: String,
        /// The player's role.
        role: String,
        /// The rulesheet, a rule on each line.
        rules: String,
        /// The time for this request.
        start_clock: Duration,
        /// The time for each move.
        play_clock: Duration,
    },
    /// A move is due.
    Play {
        /// The match.
        id: String,
        /// What happened in the last step.
        news: News,
    },
    /// The match is over.
    Stop {
        /// The match.
        id: String,
        /// What happened in its last step.
        news: News,
    },
    /// The match is called off.
    Abort {
        /// The match.
        id: String,
    },
}

/// What a server says of a step.
#[derive(Clone, Debug, PartialEq)]
pub struct News {
    /// In GDL-II's newer form, the turn's number and the player's own last move.
    last_turn: Option<(u32, String)>,
    /// The joint move, or the percepts.
    terms: Vec<String>,
}

fn wrong<T>(cause: impl Into<String>) -> Result<T, ProtocolError> {
    Err(ProtocolError::Other(cause.into()))
}

impl Request {
    /// Reads a request's body.
    pub fn read(text: &str) -> Result<Request, ProtocolError> {
        let all = kif::read(text)?;
        let [Sexp::List(items, _)] = &all[..] else {
            return wrong("a request is one list, such as (INFO)");
        };
        let kind = items.first().and_then(Sexp::word).unwrap_or_default().to_ascii_uppercase();
        Ok(match (kind.as_str(), items.get(1..).unwrap_or_default()) {
            ("INFO" | "PING", []) => Request::Info,
            ("PREVIEW", [_, _]) => Request::Preview,
            ("ABORT", [Sexp::Word(id, _)]) => Request::Abort { id: id.to_string() },
            (
                "START",
                [Sexp::Word(id, _), Sexp::Word(role, _), Sexp::List(rules, _), start, play],
            ) => Request::Start {
                id: id.to_string(),
                role: role.to_string(),
                rules: rules.iter().map(|rule| format!("{rule}\n")).collect(),
                start_clock: clock(start)?,
                play_clock: clock(play)?,
            },
            ("PLAY", [Sexp::Word(id, _), rest @ ..]) => {
                Request::Play { id: id.to_string(), news: News::read(rest)? }
            }
            ("STOP", [Sexp::Word(id, _), rest @ ..]) => {
                Request::Stop { id: id.to_string(), news: News::read(rest)? }
            }
            ("START", _) => {
                return wrong("START takes a match, a role, a list of rules and two clocks");
            }
            ("INFO" | "PREVIEW" | "ABORT" | "PLAY" | "STOP", _) => {
                return wrong(format!("{kind} has the wrong arguments"));
            }
            _ => {
                return wrong(format!(
                    "`{}` is not INFO, START, PLAY, STOP, ABORT or PREVIEW",
                    excerpt(&kind)
                ));
            }
        })
    }
}

fn clock(seconds: &Sexp) -> Result<Duration, ProtocolError> {
    let number = seconds
        .word()
        .and_then(|word| word.parse().ok())
        .filter(|seconds| (0.0..=1e6).contains(seconds));
    number.map_or_else(
        || wrong(format!("`{}` is no number of seconds", excerpt(&seconds.to_string()))),
        |seconds| Ok(Duration::from_secs_f64(seconds)),
    )
}

impl News {
    fn read(items: &[Sexp]) -> Result<News, ProtocolError> {
        let (last_turn, terms) = match items {
            [terms] => (None, terms),
            [turn, did, terms] => match turn.word().and_then(|word| word.parse().ok()) {
                Some(turn) => (Some((turn, did.to_string())), terms),
                None => return wrong("the turn is not a number"),
            },
            _ => {
                return wrong(
                    "give the last moves; or in GDL-II the turn, the last move and the percepts",
                );
            }
        };
        let terms = if terms.is("nil") { &[] } else { terms.items() };
        Ok(News { last_turn, terms: terms.iter().map(Sexp::to_string).collect() })
    }
}

/// Turns a server's news into the percepts of one seat.
pub struct Follower {
    game: Gdl,
    seat: Seat,
    /// The position, or in GDL-II one that fits.
    stage: Stage,
    trail: Option<Trail>,
    /// Its last reply.
    did: Option<String>,
    rng: Rng,
}

impl Follower {
    /// The start of a match of a `gdl` game.
    pub fn new(game: &Ruleset, role: &str, seed: Seed) -> Result<Follower, ProtocolError> {
        let Some(seat) = game.info().seats.iter().position(|name| name.eq_ignore_ascii_case(role))
        else {
            return wrong(format!("the rules have no player `{}`", excerpt(role)));
        };
        let game = Gdl::read(game.options())?;
        let (stage, trail) =
            (Stage::clone(&game.first), game.hides.then(|| Trail::new(&game, game.seats[seat])));
        Ok(Follower { game, seat: Seat(seat as u8), stage, trail, did: None, rng: seed.rng() })
    }

    /// Its seat.
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// Its legal moves, as they are to be sent.
    pub fn legal(&self) -> Vec<(Action, String)> {
        let entries = self.stage.legal[self.game.seats[self.seat.index()]]
            .iter()
            .map(|&choice| self.game.reasoner.moves.get(choice));
        entries.map(|entry| (entry.action, entry.text.clone())).collect()
    }

    /// The turn that some news is for, counted from 0, where it says so: always in GDL-II's newer
    /// form, and in GDL before the first move.
    pub fn turn_of(&self, news: &News) -> Option<u32> {
        match &news.last_turn {
            Some((turn, _)) if self.game.hides => Some(*turn),
            _ => (!self.game.hides && news.terms.is_empty()).then_some(0),
        }
    }

    /// Notes the move that was sent, which GDL-II's older form does not repeat.
    pub fn sent(&mut self, text: &str) {
        self.did = Some(text.into());
    }

    /// Takes in the last step, and returns its goal if the game is over and nothing in it was hidden.
    pub fn finish(&mut self, news: &News) -> Result<Option<u8>, ProtocolError> {
        if self.game.hides {
            return Ok(None);
        }
        self.hear(news, &|| false)?;
        Ok(self.stage.end.as_ref().map(|(_, goals)| goals[self.seat.index()]))
    }

    /// Takes in a step, and returns the seat's percepts; none before the first. In GDL-II it seeks a
    /// game that fits for as long as it `has_time`, and if that runs out takes its moves to be as they were.
    pub fn hear(
        &mut self,
        news: &News,
        has_time: &dyn Fn() -> bool,
    ) -> Result<Vec<Vec<u8>>, ProtocolError> {
        let symbols = &self.game.reasoner.sheet().symbols;
        let respell = |text: &String| {
            kif::read(text)
                .ok()
                .and_then(|terms| Some(symbols.respell(terms.first()?)))
                .unwrap_or_default()
        };
        let mut terms = Vec::from_iter(news.terms.iter().map(respell));
        let role = self.game.seats[self.seat.index()];
        let was_asked = self.game.is_asked(&self.stage.legal[role]);
        let chose = |did: &str| was_asked.then(|| Percept::Chose(moves::action(did)).to_wire());
        let Some(trail) = &mut self.trail else {
            let stepped = (!terms.is_empty()).then(|| self.step(&terms)).transpose()?;
            return Ok(terms
                .get(role)
                .and_then(|did| chose(did))
                .into_iter()
                .chain(stepped)
                .collect());
        };
        let did = match &news.last_turn {
            // The first request, or one that has been heard before.
            Some((turn, _)) if *turn as usize <= trail.steps() => None,
            Some((turn, did)) if *turn as usize == trail.steps() + 1 => Some(respell(did)),
            Some((turn, _)) => {
                return wrong(format!("turn {} is due, not {turn}", trail.steps() + 1));
            }
            None => self.did.clone(),
        };
        let Some(mut did) = did else { return Ok(Vec::new()) };
        terms.sort_unstable();
        terms.dedup();
        trail.see(&did, terms.clone());
        // The older form does not say when the server has replaced a move.
        let mut may_doubt = news.last_turn.is_none();
        loop {
            if let Some(stage) = trail.follow(&self.game, false, 16, &mut self.rng) {
                self.stage = stage.clone();
                let found = trail.last_move().map(|choice| self.game.reasoner.moves.get(choice));
                did = found.map_or(did, |entry| entry.text.clone());
                break;
            } else if trail.is_lost() && std::mem::take(&mut may_doubt) {
                trail.rewind(&self.game, trail.steps(), true);
            } else if trail.is_lost() {
                trail.rewind(&self.game, trail.steps() - 1, false);
                return wrong("no game that goes on fits that move and those percepts");
            } else if !has_time() {
                break;
            }
        }
        let legal = self.legal().into_iter().map(|(_, text)| text).collect();
        Ok(chose(&did)
            .into_iter()
            .chain([Percept::Saw { did, sees: terms, legal }.to_wire()])
            .collect())
    }

    fn step(&mut self, texts: &[String]) -> Result<Vec<u8>, ProtocolError> {
        let reasoner = &self.game.reasoner;
        if texts.len() != reasoner.roles() {
            return wrong(format!(
                "the game has {}, and {} came",
                counted(reasoner.roles(), "role"),
                counted(texts.len(), "move")
            ));
        }
        let (actions, mut joint) =
            (Vec::from_iter(texts.iter().map(|text| moves::action(text))), Vec::new());
        for (role, &action) in actions.iter().enumerate() {
            match reasoner
                .moves
                .find(role, action)
                .filter(|choice| self.stage.legal[role].contains(choice))
            {
                Some(choice) => joint.push(choice),
                None => {
                    return wrong(format!(
                        "`{}` is not legal for {}",
                        excerpt(&texts[role]),
                        reasoner.role_name(role)
                    ));
                }
            }
        }
        self.stage = reasoner.after(&self.stage, &joint, &[], self.game.most_steps).0;
        Ok(Percept::Stepped(actions).to_wire())
    }
}
