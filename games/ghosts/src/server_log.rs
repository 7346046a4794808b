//! The logs of the Geister competition's server.
//!
//! ```text
//! player=0,SET:ABDF     the four bad ghosts
//! player=0,MOV:A,N      a ghost and a compass direction, from that player's own side
//! winner=0              0 or 1; 2 is a draw
//! ```

use bluffkit_core::game::Transcript;
use bluffkit_core::records::Ending;
use bluffkit_core::text::{Fault, excerpt};
use bluffkit_core::{Game, Seat};

use crate::board::Direction;
use crate::ghost::Ghost;
use crate::moves::Move;
use crate::{Ghosts, Setup, State, View, notation};

impl Ghosts {
    /// Reads each game in a log. A game ends at its `winner=` line.
    pub(crate) fn read_logs(&self, text: &str) -> Vec<Result<Transcript, Fault>> {
        let mut games = Vec::new();
        let mut open: Option<Result<Replay, Fault>> = None;
        let mut last_line = 1;
        for (number, raw) in (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()) {
            last_line = number;
            let line: String = raw.split_whitespace().collect::<String>().to_ascii_lowercase();
            let fault = |cause: String| {
                Fault::on_line(number, format!("`{}`: {cause}", excerpt(raw.trim())))
            };
            let game = open.take().unwrap_or_else(|| Ok(Replay::new(*self)));
            match line.strip_prefix("winner=") {
                Some(winner) => {
                    games.push(game.and_then(|game| game.finish(winner).map_err(fault)))
                }
                None => open = Some(game.and_then(|game| game.take(&line).map_err(fault))),
            }
        }
        let cut_short = Fault::on_line(last_line, "the log ends without a `winner=` line");
        games.extend(open.map(|game| game.and(Err(cut_short))));
        games
    }
}

struct Replay {
    game: Ghosts,
    state: State,
    views: [View; 2],
    transcript: Transcript,
}

impl Replay {
    fn new(game: Ghosts) -> Replay {
        let views = [Seat(0), Seat(1)].map(View::new);
        Replay { game, state: game.start(), views, transcript: Transcript::default() }
    }

    fn take(mut self, line: &str) -> Result<Replay, String> {
        const FORM: &str = "expected `player=0,SET:ABCD`, `player=0,MOV:A,N` or `winner=0`";
        let (player, command) =
            line.strip_prefix("player=").and_then(|l| l.split_once(',')).ok_or(FORM)?;
        let seat =
            player.parse().ok().filter(|&seat| seat < 2).map(Seat).ok_or("the player is 0 or 1")?;
        let view = &self.views[seat.index()];
        let play = match command.split_once(':') {
            Some(("set", _)) if !view.must_set_up() => Err("this player has set up already".into()),
            Some(("set", ghosts)) => read_setup(ghosts),
            Some(("mov", _)) if !view.has_begun => Err("both players must set up first".into()),
            Some(("mov", step)) => read_move(view, step),
            _ => Err(FORM.into()),
        }?;
        self.game.apply(&mut self.state, seat.into(), play.into(), &mut |to, percept| {
            self.game.observe(&mut self.views[to.index()], &percept);
        });
        self.transcript.history.push((seat.into(), play.into()));
        Ok(self)
    }

    fn finish(mut self, winner: &str) -> Result<Transcript, String> {
        let logged = match winner {
            "0" => Some(Seat(0)),
            "1" => Some(Seat(1)),
            "2" => None,
            _ => return Err("the winner is 0 or 1, or 2 for a draw".into()),
        };
        match (self.state.outcome.map(|outcome| outcome.winner()), logged) {
            (Some(real), _) if real == logged => {}
            (Some(Some(real)), _) => {
                return Err(format!("the moves give the game to player {}", real.0));
            }
            (Some(None), _) => return Err("the moves end in a draw".into()),
            // The server also awards a game for an illegal or late setup or move, which it does not log.
            (None, Some(winner)) => self.transcript.ending = Ending::Forfeited(winner.next(2)),
            (None, None) => {
                let (plies, limit) = (self.state.plies, self.game.max_plies);
                return Err(format!("a draw after {plies} plies, but `max_plies` is {limit}"));
            }
        }
        Ok(self.transcript)
    }
}

fn read_ghost(letter: char) -> Result<Ghost, String> {
    let index = "abcdefgh".find(letter).ok_or("the ghosts are A to H")?;
    Ok(Ghost(index as u8))
}

fn read_setup(letters: &str) -> Result<Move, String> {
    let bad: Vec<Ghost> = letters.chars().map(read_ghost).collect::<Result<_, _>>()?;
    let setup = Setup::with_bad(bad).filter(|_| letters.len() == 4);
    Ok(Move::Setup(setup.ok_or("a setup names four different ghosts")?))
}

fn read_move(view: &View, step: &str) -> Result<Move, String> {
    let mut letters = step.chars();
    let ghost = read_ghost(letters.next().unwrap_or_default())?;
    let direction = match letters.as_str() {
        ",n" | ",north" => Direction::Forward,
        ",s" | ",south" => Direction::Back,
        ",w" | ",west" => Direction::Left,
        ",e" | ",east" => Direction::Right,
        _ => return Err("the direction is N, E, S or W".into()),
    };
    notation::check_turn(view)?;
    let from = view.square(view.seat, ghost).ok_or("that ghost has been captured")?;
    notation::toward(view, from, direction)
}
