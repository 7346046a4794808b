//! The enemy's move, as a flow of probability from square to square.

use super::{BeliefMap, FLOOR, SOFT, VACANT};
use crate::chess::{Board, LAST_RANKS, Move, Role, Square, attacks, squares};
use crate::prompt::Prompt;
use crate::umpire::{Announcement, Checks, Sighting, Umpire};

/// How readily a move of each role is chosen, against the others.
const PROPENSITIES: [f32; 6] = [0.7, 1.5, 1.0, 0.9, 0.8, 0.8];
const CASTLING: f32 = 8.0;
/// What a pawn becomes, in the order of [`Role::PIECES`].
const PROMOTIONS: [f32; 4] = [4.0, 0.6, 0.6, 0.6];
/// The share of other men's moves that answer a check.
const PARRIES: f32 = 0.05;
/// How much likelier a capture is for a pawn, once the umpire has said that there is one.
const PROMPTED: f32 = 6.0;

/// One move that the enemy may have made.
struct Flow {
    role: Role,
    play: Move,
    /// Its weight if the man is there.
    weight: f32,
}

impl BeliefMap {
    /// Notes the enemy's move. `before` is our board before it, and `prompt` what they were told.
    pub(crate) fn heard(
        &mut self,
        umpire: Umpire,
        before: &Board,
        prompt: &Prompt,
        said: &Announcement,
    ) {
        if said.seen == [None; 2] {
            let mut flows = self.flows(before, prompt, said.capture.map(|(square, _)| square));
            if umpire == Umpire::Rand {
                flows.retain(|flow| flow.play.promotion().is_some() == said.promoted);
            }
            self.drift(&flows, prompt.checks != Checks::NONE, said.capture.is_some());
        }
        said.seen.iter().flatten().for_each(|&sighting| self.follow(before, sighting, said));
        self.passant = 0;
        self.balance();
    }

    /// Every hidden move that captures there, or captures nothing.
    fn flows(&self, board: &Board, prompt: &Prompt, capture: Option<Square>) -> Vec<Flow> {
        let (side, blocked) = (self.owner, board.occupied() | self.certain());
        let guarded = board.attacked(!side, board.occupied() | self.screens());
        let mut flows = Vec::with_capacity(1024);
        let mut add = |role, from, targets: u64, propensity: f32| {
            for play in squares(targets).map(|to| Move::new(from, to)) {
                let weight = propensity * self.clearance(play.path() | play.to().bit()).max(FLOOR);
                if role != Role::Pawn || !play.to().is_in(LAST_RANKS) {
                    flows.push(Flow { role, play, weight });
                    continue;
                }
                for (piece, share) in Role::PIECES.into_iter().zip(PROMOTIONS) {
                    let flow = Flow { role, play: play.promoting(piece), weight: weight * share };
                    flows.extend(self.hidden.has(piece).then_some(flow));
                }
            }
        };
        for role in self.hidden.iter() {
            let propensity = PROPENSITIES[role as usize];
            for from in squares(self.places(role)) {
                let reach = attacks::of(side, role, from, blocked)
                    & if role == Role::King { !guarded } else { !0 };
                match (role, capture.map(Square::bit)) {
                    (Role::Pawn, Some(victims)) if from.is_in(prompt.pawn_tries.takers()) => {
                        let behind = side.forward(victims) & self.passant;
                        let is_prompted = prompt.pawn_tries != Default::default();
                        add(
                            role,
                            from,
                            reach & (victims | behind),
                            if is_prompted { PROMPTED } else { propensity },
                        );
                    }
                    (Role::Pawn, Some(_)) => {}
                    _ if prompt.must_take() => {}
                    (Role::Pawn, None) => {
                        let step = side.forward(from.bit()) & !blocked;
                        add(
                            role,
                            from,
                            step | side.forward(step & side.rank(2)) & !blocked,
                            propensity,
                        );
                    }
                    (_, victims) => {
                        add(role, from, reach & victims.unwrap_or(!blocked), propensity)
                    }
                }
            }
        }
        let home = Square::at(4, 0).seen_by(side);
        for [corner, to] in [[7, 6], [0, 2]].map(|files| files.map(|f| Square::at(f, home.rank())))
        {
            let (passed, odds) = (attacks::between(home, corner), self.of(Role::Rook, corner));
            if capture.is_none() && odds * self.of(Role::King, home) > 0.0 && passed & blocked == 0
            {
                let weight = (CASTLING * odds * self.clearance(passed)).max(FLOOR);
                flows.push(Flow { role: Role::King, play: Move::new(home, to), weight });
            }
        }
        flows
    }

    /// Lets exactly one of these moves happen.
    fn drift(&mut self, flows: &[Flow], was_check: bool, is_capture: bool) {
        let weight = |flow: &Flow| {
            flow.weight
                * if was_check && !is_capture && flow.role != Role::King { PARRIES } else { 1.0 }
        };
        let (mut mobility, mut by_role) = ([[0.0f32; 64]; 6], [0.0f32; 6]);
        for flow in flows {
            mobility[flow.role as usize][flow.play.from().index()] += weight(flow);
            by_role[flow.role as usize] += weight(flow) * self.of(flow.role, flow.play.from());
        }
        let total: f32 = by_role.iter().sum();
        // The weight of all that a man's comrades could have done instead.
        let rivals = Role::ALL.map(|role| match self.men {
            1 => 0.0,
            _ => (total - by_role[role as usize] / self.counts[role as usize].max(1.0))
                .max(SOFT * total),
        });
        // The probability that a man was there and made the move, before all are scaled to 1.
        let share = |belief_map: &BeliefMap, flow: &Flow| {
            let (role, from) = (flow.role as usize, flow.play.from());
            belief_map.of(flow.role, from) * weight(flow)
                / (mobility[role][from.index()] + rivals[role])
        };
        let old = self.clone();
        let scale =
            1.0 / flows.iter().map(|flow| share(&old, flow)).sum::<f32>().max(f32::MIN_POSITIVE);
        let (mut arrivals, mut departures) = ([[0.0f32; 64]; 6], [[0.0f32; 64]; 6]);
        let mut promoted = 0.0;
        for flow in flows {
            let amount = (scale * share(&old, flow)).max(FLOOR * FLOOR);
            let mut shift = |from: Role, to: Role, play: Move| {
                departures[from as usize][play.from().index()] += amount;
                arrivals[to as usize][play.to().index()] += amount;
            };
            shift(flow.role, flow.play.promotion().unwrap_or(flow.role), flow.play);
            if flow.role == Role::King && flow.play.path() != 0 {
                shift(Role::Rook, Role::Rook, flow.play.of_castling_rook());
            }
            if let Some(piece) = flow.play.promotion() {
                self.counts[piece as usize] += amount;
                promoted += amount;
            }
        }
        self.counts[Role::Pawn as usize] -= promoted;
        self.pawns[0] = self.pawns[0].saturating_sub((promoted > 0.0).into());
        let must_promote = flows.iter().all(|flow| flow.play.promotion().is_some());
        self.pawns[1] = self.pawns[1].saturating_sub(must_promote.into());

        let targets = flows.iter().fold(0u64, |set, flow| set | flow.play.to().bit());
        for square in Square::all() {
            let at = square.index();
            let left: f32 = departures.iter().map(|row| row[at]).sum();
            for role in 0..VACANT {
                let [there, gone] = [old.odds[role][at], departures[role][at]];
                // A capture shows that its maker was there, which leaves the others as likely as before.
                let stays = if is_capture { there * (1.0 - gone) } else { there - gone };
                let stays = if there > 0.0 && self.men > 1 { stays.max(SOFT * there) } else { 0.0 };
                self.odds[role][at] = stays + arrivals[role][at];
            }
            let taken: f32 = self.odds[..VACANT].iter().map(|row| row[at]).sum();
            let is_filled = is_capture && targets == square.bit();
            let may_be_vacant = (old.odds[VACANT][at] > 0.0 || left > 0.0) && !is_filled;
            self.odds[VACANT][at] = if may_be_vacant { (1.0 - taken).max(FLOOR) } else { 0.0 };
        }
    }

    /// Notes a move that was at least partly seen.
    fn follow(&mut self, before: &Board, sighting: Sighting, said: &Announcement) {
        let side = self.owner;
        match (sighting.from, sighting.to) {
            (Some(from), Some((to, role))) => {
                let play = Move::new(from, to);
                self.vacate(play.path() | to.bit());
                if self.hidden.has(Role::Rook)
                    && let Some(rook) = before.rook_move(play)
                {
                    self.remove(rook.from(), |role| role == Role::Rook);
                    self.add(rook.to(), &[Role::Rook]);
                }
                let home = Square::at(4, 0).seen_by(side);
                let king = Move::new(home, Square::at(if from > to { 6 } else { 2 }, home.rank()));
                let share = self.of(Role::King, home) / 2.0;
                if role == Role::Rook && king.of_castling_rook() == play && share > 0.0 {
                    self.odds[Role::King as usize][home.index()] = share;
                    self.odds[VACANT][home.index()] += share;
                    self.odds[Role::King as usize][king.to().index()] = share;
                }
            }
            (Some(from), None) => {
                let ahead = Square::first(side.forward(from.bit()));
                let roles: Vec<Role> =
                    Role::PIECES.into_iter().filter(|&r| self.hidden.has(r)).collect();
                self.add(said.capture.map_or(ahead, |(square, _)| square), &roles);
            }
            (None, Some((to, _))) => {
                let origins = match said.capture {
                    Some(_) => attacks::pawns(!side, to.bit()),
                    None => (!side).forward(to.bit()),
                };
                for at in squares(origins).map(Square::index) {
                    self.odds[VACANT][at] += self.odds[Role::Pawn as usize][at];
                    self.odds[Role::Pawn as usize][at] *= SOFT;
                }
                self.vacate(to.bit());
                self.men = self.men.saturating_sub(1);
                self.pawns = self.pawns.map(|pawns| pawns.saturating_sub(1));
                self.counts[Role::Pawn as usize] -= 1.0;
            }
            (None, None) => {}
        }
    }
}
