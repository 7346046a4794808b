//! A client's side of the Geister competition's protocol, with no socket in it.
//!
//! ```text
//! server: SET?
//! client: SET:BCDE      its bad ghosts
//! server: OK
//! server: MOV?14B24R34R44R15R25B35B45B41u31u21u11u40u30u20u10u
//! client: MOV:H,E
//! server: OK            or OKR or OKB, after a capture
//! server: WON:<board>   or LST: or DRW:, with every colour shown
//! ```
//!
//! A board is a column, a row and a colour for the client's ghosts A to H and then the enemy's,
//! with the client at the bottom. The enemy's move is never sent, and acknowledgements can be late
//! or stale, so everything that happened is worked out from the boards alone.

use bluffkit_core::game::Transcript;
use bluffkit_core::records::Ending;
use bluffkit_core::text::excerpt;
use bluffkit_core::{Action, Seat, Wire};

use crate::board::Direction;
use crate::ghost::Ghost;
use crate::moves::Move;
use crate::{Ghosts, Nature, Percept, Setup, Square, View, notation};

/// What a line from the server asks of the client.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Request {
    /// Nothing.
    Wait,
    /// A setup. Any seat's will do, since the seat is not known yet.
    SetUp,
    /// A move by this seat, whose percepts since the last such request are these.
    Move(Seat, Vec<Vec<u8>>),
    /// The game is over.
    End {
        /// The client's score: 1, 0.5 or 0.
        score: f32,
        /// The client's seat and the game, or why the game cannot be recorded.
        game: Result<(Seat, Box<Transcript>), String>,
    },
}

/// One game on a server.
pub struct Client {
    game: Ghosts,
    setup: Option<Setup>,
    /// From the first board, which shows who moves first.
    view: Option<View>,
    /// The move sent, until a board shows it.
    sent: Option<Move>,
    moves: Vec<Move>,
    /// After an end or an error, the caller's percepts can no longer be kept in step.
    has_ended: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Spot {
    /// A square, as the client would name it if it were South.
    On(Square),
    Captured,
    Escaped,
}

/// The client's ghosts, and then the enemy's.
struct Board([[(Spot, Option<Nature>); 8]; 2]);

impl Board {
    fn read(text: &str) -> Option<Board> {
        let (triples, []) = text.as_bytes().as_chunks::<3>() else { return None };
        let mut board = Board([[(Spot::Captured, None); 8]; 2]);
        let triples: &[[u8; 3]; 16] = triples.try_into().ok()?;
        for (ghost, &[x, y, colour]) in board.0.as_flattened_mut().iter_mut().zip(triples) {
            ghost.0 = match (x, y) {
                (b'9', b'9') => Spot::Captured,
                (b'8', b'8') => Spot::Escaped,
                (b'0'..=b'5', b'0'..=b'5') => Spot::On(Square::at(x - b'0', b'5' - y)),
                _ => return None,
            };
            ghost.1 = match colour.to_ascii_lowercase() {
                b'b' => Some(Nature::Good),
                b'r' => Some(Nature::Bad),
                b'u' => None,
                _ => return None,
            };
        }
        Some(board)
    }

    fn of(&self, view: &View, owner: Seat, ghost: Ghost) -> (Spot, Option<Nature>) {
        self.0[usize::from(owner != view.seat)][ghost.index()]
    }

    /// Whether it has a ghost where a view has it.
    fn agrees(&self, view: &View, owner: Seat, ghost: Ghost) -> bool {
        match (self.of(view, owner, ghost).0, view.square(owner, ghost)) {
            (Spot::On(there), Some(here)) => there == here.seen_by(view.seat),
            (spot, here) => here.is_none() && !matches!(spot, Spot::On(_)),
        }
    }

    /// The enemy's move, if one of its ghosts is not where the view has it.
    fn enemys_move(&self, view: &View) -> Option<Move> {
        let (enemy, mut ghosts) = (view.enemy(), Ghost::all());
        let ghost = ghosts.find(|&ghost| !self.agrees(view, enemy, ghost))?;
        let from = view.square(enemy, ghost)?;
        match self.of(view, enemy, ghost).0 {
            Spot::On(to) => {
                notation::step(&view.turned(Setup::ALL[0]), from, to.seen_by(view.seat)).ok()
            }
            Spot::Escaped => from.is_exit(enemy).then_some(Move::Escape { from }),
            Spot::Captured => None,
        }
    }
}

impl Client {
    /// A client that has heard nothing yet.
    pub fn new(game: Ghosts) -> Client {
        Client { game, setup: None, view: None, sent: None, moves: Vec::new(), has_ended: false }
    }

    /// Takes one of the server's lines, or says what is wrong with it. An error ends the game.
    pub fn hear(&mut self, line: &str) -> Result<Request, String> {
        let line = line.trim();
        let (word, rest) = line.split_at_checked(4).unwrap_or((line, ""));
        let board = || Board::read(rest).ok_or_else(|| "that is not a board".to_owned());
        let request = match word {
            "" | "OK" | "OKR" | "OKB" => Ok(Request::Wait),
            _ if self.has_ended => Err("the game has ended".into()),
            "NG" => Err("it refused what was sent".into()),
            "SET?" if self.setup.is_none() => Ok(Request::SetUp),
            "MOV?" => board().and_then(|board| self.ask(&board)),
            "WON:" => board().map(|board| self.end(&board, 1.0)),
            "DRW:" => board().map(|board| self.end(&board, 0.5)),
            "LST:" => board().map(|board| self.end(&board, 0.0)),
            _ => Err("that is not what a Geister server says here".into()),
        };
        self.has_ended |= matches!(request, Ok(Request::End { .. }) | Err(_));
        request.map_err(|cause| format!("the server said {:?}: {cause}", excerpt(line)))
    }

    /// The line that answers the last request with a legal action, without its line ending.
    pub fn answer(&mut self, action: Action) -> Option<String> {
        let (play, letter) = (Move::of(action)?, |ghost: Ghost| char::from(b'A' + ghost.0));
        let (from, to) = match play {
            Move::Setup(setup) => {
                self.setup = Some(setup);
                let bad = Ghost::all().filter(|&ghost| setup.nature(ghost) == Nature::Bad);
                return Some(format!("SET:{}", bad.map(letter).collect::<String>()));
            }
            Move::Step { from, to } => (from, Some(to)),
            Move::Escape { from } => (from, None),
        };
        let view = self.view.as_ref()?;
        let ways = [
            (Direction::Forward, 'N'),
            (Direction::Back, 'S'),
            (Direction::Left, 'W'),
            (Direction::Right, 'E'),
        ];
        let (_, compass) = ways.into_iter().find(|&(way, _)| from.toward(way, view.seat) == to)?;
        self.sent = Some(play);
        Some(format!("MOV:{},{compass}", letter(view.ghost_on(from, view.seat)?)))
    }

    fn ask(&mut self, board: &Board) -> Result<Request, String> {
        let (view, percepts) = self.follow(board)?;
        match view.outcome {
            None if view.must_move() => {
                Ok(Request::Move(view.seat, percepts.iter().map(Wire::to_wire).collect()))
            }
            None => Err("it is the opponent's turn".into()),
            Some(_) => {
                Err(format!("the game is over, if it lasts {} plies at most", self.game.max_plies))
            }
        }
    }

    /// Brings the view up to a board, and returns it with the percepts that did that.
    fn follow(&mut self, board: &Board) -> Result<(View, Vec<Percept>), String> {
        let (mut percepts, limit) = (Vec::new(), self.game.max_plies);
        let mut view = match self.view.take() {
            Some(view) => view,
            None => {
                percepts = vec![
                    Percept::Placed(self.setup.ok_or("no setup was asked for")?),
                    Percept::Began,
                ];
                let is_second = board.enemys_move(&View::new(Seat(0))).is_some();
                let mut view = View::new(Seat(is_second.into()));
                percepts.iter().for_each(|&percept| view.observe(percept, limit));
                view
            }
        };
        // A move that came too late is not on the last board.
        let is_made = !Ghost::all().all(|ghost| board.agrees(&view, view.seat, ghost));
        let sent = self.sent.take().filter(|_| is_made);
        for seat in [view.seat, view.enemy()] {
            let play = if seat == view.seat { sent } else { board.enemys_move(&view) };
            let Some(play) = play.filter(|_| view.next_seat() == seat && view.outcome.is_none())
            else {
                continue;
            };
            let percept = match play {
                Move::Step { from, to } => {
                    let victim = view.ghost_on(to, seat.next(2));
                    let nature =
                        |g| view.nature(seat.next(2), g).or(board.of(&view, seat.next(2), g).1);
                    let captured =
                        victim.map(|ghost| nature(ghost).ok_or("a captured ghost has no colour"));
                    Percept::Stepped { from, to, captured: captured.transpose()? }
                }
                Move::Escape { from } => Percept::Escaped(from),
                Move::Setup(_) => continue,
            };
            view.observe(percept, limit);
            percepts.push(percept);
            self.moves.push(play);
        }
        let agrees = |seat| Ghost::all().all(|ghost| board.agrees(&view, seat, ghost));
        if !(agrees(Seat(0)) && agrees(Seat(1))) {
            return Err("no legal move leads to that board".into());
        }
        Ok((self.view.insert(view).clone(), percepts))
    }

    fn end(&mut self, board: &Board, score: f32) -> Request {
        let game = self.follow(board).and_then(|(view, _)| {
            let bad = Ghost::all().filter(|ghost| board.0[1][ghost.index()].1 == Some(Nature::Bad));
            let theirs = Setup::with_bad(bad).ok_or("the opponent's setup is not shown")?;
            let mut setups = [self.setup.unwrap_or(theirs), theirs].map(Move::Setup);
            setups.rotate_left(view.seat.index());
            let plays = (0..).zip(setups.iter().chain(&self.moves));
            let mut transcript = Transcript::default();
            transcript.history = plays
                .map(|(i, &play): (usize, _)| (Seat(i as u8 & 1).into(), play.into()))
                .collect();
            let winner = (score != 0.5).then(|| if score > 0.5 { view.seat } else { view.enemy() });
            match (view.outcome, winner) {
                (Some(outcome), _) if outcome.winner() == winner => {}
                (None, Some(winner)) => transcript.ending = Ending::Forfeited(winner.next(2)),
                (None, None) => {
                    return Err(format!("the server called a draw after {} plies", view.plies));
                }
                (Some(_), _) => {
                    return Err("the server's result is not the one that the rules give".into());
                }
            }
            Ok((view.seat, Box::new(transcript)))
        });
        Request::End { score, game }
    }
}
