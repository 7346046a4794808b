//! Hidden roles: a crew of five goes on missions, and two of them want those to fail.

use bluffkit_core::game::{Info, Structure};
use bluffkit_core::{Mover, Seat, Seats, SimpleGame, Turn};
use serde::{Deserialize, Serialize};

const SEATS: usize = 5;
/// How many go on each mission.
const SIZES: [usize; 5] = [2, 3, 2, 3, 3];
/// After so many refusals, the next party goes with no vote.
const REFUSALS: u8 = 2;
const RULES: &str = "Two of the five are moles, and only they know who. The leader picks a party, and all \
    vote on it; after two refusals there is no vote. A mole in the party may wreck the mission in \
    secret. Three wrecks win for the moles, and three successes for the others.";

pub(crate) struct Moles;

/// Something that is so of some of the seats.
type Marked = [bool; SEATS];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Mission {
    party: Marked,
    wrecks: u8,
}

/// What everyone sees.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Table {
    phase: Phase,
    leader: Seat,
    party: Marked,
    last_votes: Marked,
    refusals: u8,
    missions: Vec<Mission>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Phase {
    Picking,
    Voting,
    Mission,
}

#[derive(Clone)]
pub(crate) struct State {
    moles: Marked,
    table: Table,
    /// Each seat's vote, or whether it wrecks, until all have chosen.
    choices: [Option<bool>; SEATS],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct View {
    /// None are marked, unless the viewer is one.
    moles: Marked,
    table: Table,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Move {
    Recruit(u8),
    Pick(u8),
    Approve,
    Refuse,
    Help,
    Wreck,
}

fn count(marked: Marked) -> usize {
    marked.into_iter().filter(|&is_marked| is_marked).count()
}

fn unmarked(marked: Marked) -> impl Iterator<Item = u8> {
    (0..SEATS as u8).filter(move |&seat| !marked[usize::from(seat)])
}

impl Table {
    fn wrecked(&self) -> usize {
        self.missions.iter().filter(|mission| mission.wrecks > 0).count()
    }

    fn pass_the_lead(&mut self) {
        (self.phase, self.leader, self.party) =
            (Phase::Picking, self.leader.next(SEATS), [false; SEATS]);
    }

    fn count_votes(&mut self, votes: Marked) {
        self.last_votes = votes;
        if 2 * count(votes) > SEATS {
            self.phase = Phase::Mission;
        } else {
            self.refusals += 1;
            self.pass_the_lead();
        }
    }

    fn end_mission(&mut self, wrecks: Marked) {
        self.missions.push(Mission { party: self.party, wrecks: count(wrecks) as u8 });
        self.refusals = 0;
        self.pass_the_lead();
    }
}

impl State {
    /// The seats that have yet to vote, or to act on the mission.
    fn awaited(&self) -> Seats {
        let takes_part =
            |seat: &Seat| self.table.phase == Phase::Voting || self.table.party[seat.index()];
        Seats::all(SEATS)
            .filter(takes_part)
            .filter(|seat| self.choices[seat.index()].is_none())
            .collect()
    }
}

impl SimpleGame for Moles {
    type State = State;
    type Move = Move;
    type View = View;

    fn info(&self) -> Info {
        let mut info = Info::new("Moles", &["Seat 0", "Seat 1", "Seat 2", "Seat 3", "Seat 4"]);
        info.rules_text = RULES.into();
        info.structure = Some(Structure::general().with_chance().simultaneous());
        info
    }

    fn start(&self) -> State {
        let none = [false; SEATS];
        let table = Table {
            phase: Phase::Picking,
            leader: Seat(0),
            party: none,
            last_votes: none,
            refusals: 0,
            missions: Vec::new(),
        };
        State { moles: none, table, choices: [None; SEATS] }
    }

    fn turn(&self, state: &State) -> Turn {
        let table = &state.table;
        if count(state.moles) < 2 {
            Turn::Chance
        } else if table.wrecked() == 3 || table.missions.len() - table.wrecked() == 3 {
            Turn::Over
        } else if table.phase == Phase::Picking {
            Turn::of(table.leader)
        } else {
            Turn::Seats(state.awaited())
        }
    }

    fn outcomes(&self, state: &State) -> impl IntoIterator<Item = Move> {
        unmarked(state.moles).map(Move::Recruit)
    }

    fn view(&self, state: &State, seat: Seat) -> View {
        let knows = state.moles[seat.index()] && count(state.moles) == 2;
        View { moles: if knows { state.moles } else { [false; SEATS] }, table: state.table.clone() }
    }

    fn moves(&self, view: &View) -> impl IntoIterator<Item = Move> {
        match view.table.phase {
            Phase::Picking => unmarked(view.table.party).map(Move::Pick).collect(),
            Phase::Voting => vec![Move::Approve, Move::Refuse],
            Phase::Mission if count(view.moles) > 0 => vec![Move::Help, Move::Wreck],
            Phase::Mission => vec![Move::Help],
        }
    }

    fn apply(&self, state: &mut State, by: Mover, chosen: Move) {
        match chosen {
            Move::Recruit(seat) => state.moles[usize::from(seat)] = true,
            Move::Pick(seat) => {
                let table = &mut state.table;
                table.party[usize::from(seat)] = true;
                if count(table.party) == SIZES[table.missions.len()] {
                    table.phase =
                        if table.refusals < REFUSALS { Phase::Voting } else { Phase::Mission };
                }
            }
            Move::Approve | Move::Refuse | Move::Help | Move::Wreck => {
                state.choices[by.index()] = Some(matches!(chosen, Move::Approve | Move::Wreck));
                if state.awaited().first().is_none() {
                    let choices =
                        std::mem::take(&mut state.choices).map(|choice| choice == Some(true));
                    match state.table.phase {
                        Phase::Voting => state.table.count_votes(choices),
                        _ => state.table.end_mission(choices),
                    }
                }
            }
        }
    }

    fn payoff(&self, state: &State, seat: Seat) -> f32 {
        f32::from(state.moles[seat.index()] == (state.table.wrecked() == 3))
    }
}
