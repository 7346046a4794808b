//! A game in sequence form: each seat's information sets, and what each ending pays.

mod explorer;
pub(crate) mod trail;
pub(crate) mod treeplex;
mod weigher;

use bluffkit_core::game::{History, Interests};
use bluffkit_core::{Ruleset, Seat};

use crate::slots::Slots;
use crate::walk::{Halt, Sharing, Walkable, explain};
use crate::{Progress, Resources, Size, SolveError, Units};
use explorer::{Explorer, Found};
use trail::{Trail, mix};
use treeplex::{InfoSet, Treeplex};
use weigher::add_ending;

/// The most histories that are walked without being kept: hours of work at the speed of the rules.
const MOST_WALKED: f64 = 2e11;
/// Each thread of such a walk has its own copy of much, so there are few.
const MOST_WALKERS: usize = 4;

/// A game, compiled into flat arrays.
pub struct Tree {
    walkable: Walkable,
    pub(crate) units: Units,
    pub(crate) seats: Vec<Treeplex>,
    trail: Trail,
    /// In the order of a walk. A game too large to keep them is walked again whenever they are needed.
    pub(crate) endings: Option<Vec<Endings>>,
}

/// Some finished games.
#[derive(Default)]
pub(crate) struct Endings {
    /// The product of chance's odds in each.
    pub(crate) chances: Vec<f64>,
    /// Each seat's last sequence in each, and its result.
    pub(crate) sequences: Vec<u32>,
    pub(crate) values: Vec<f64>,
}

impl Tree {
    /// Compiles a game, to solve it. One that is too large is refused at once.
    pub fn compile(game: &Ruleset, resources: &Resources) -> Result<Tree, SolveError> {
        let size = Size::estimate(game, Size::fitting(resources.memory));
        if size.is_cut_short || size.bytes() > resources.memory as f64 {
            return Err(refusal(game, size, resources));
        }
        Tree::explore(Walkable::new(game, size, resources)?, true, resources)
    }

    /// Whether a game seems small enough for [`Tree::for_measuring`].
    pub fn can_measure(game: &Ruleset) -> bool {
        let size = Size::estimate(game, MOST_WALKED);
        !size.is_cut_short && size.histories <= MOST_WALKED
    }

    /// Prepares a game for measuring strategies, which needs memory only for its information sets.
    pub fn for_measuring(game: &Ruleset, resources: &Resources) -> Result<Tree, SolveError> {
        let size = Size::estimate(game, MOST_WALKED);
        if size.is_cut_short || size.histories > MOST_WALKED {
            return Err(refusal(game, size, resources));
        }
        let walkable = Walkable::new(game, size, resources)?;
        // An estimate may be several times too low.
        let keeps_endings = 4.0 * walkable.size.bytes() < resources.memory as f64;
        Tree::explore(walkable, keeps_endings, resources)
    }

    fn explore(
        mut walkable: Walkable,
        keeps_endings: bool,
        resources: &Resources,
    ) -> Result<Tree, SolveError> {
        let (seats, is_merged) = (walkable.game.seats(), walkable.is_merged());
        let (walkers, sharing) = match keeps_endings {
            true => (resources.threads, Sharing::InOrder),
            false => (resources.threads.min(MOST_WALKERS), Sharing::AsTheyCome),
        };
        let explorer = |_| Explorer::new(seats, keeps_endings.then(Endings::default), is_merged);
        let (explorers, histories) = walkable.walk(
            (0..walkers).map(explorer).collect(),
            sharing,
            Progress::Exploring,
            resources,
        )?;
        if !is_merged {
            walkable.size.histories = histories as f64;
        }

        let (mut trail, mut endings) = (Trail::default(), Vec::new());
        let mut by_seat = Vec::from_iter((0..seats).map(|_| Vec::new()));
        for explorer in explorers {
            let shift = trail.append(explorer.trail);
            by_seat
                .iter_mut()
                .zip(explorer.seats)
                .for_each(|(all, found)| all.push((found, shift)));
            endings.extend(explorer.endings);
        }
        let laid_out = resources
            .map((0..).map(Seat).zip(by_seat), |(seat, found)| lay_out(seat, found, &trail));
        let laid_out = laid_out.into_iter().collect::<Result<Vec<_>, _>>();
        let (treeplexes, slots): (Vec<_>, Vec<_>) = laid_out
            .map_err(|(halt, witness)| {
                explain(
                    halt,
                    &walkable.game,
                    Some(&trail.history(witness)),
                    walkable.size,
                    resources,
                )
            })?
            .into_iter()
            .unzip();
        resources.map(endings.iter_mut().enumerate(), |(walker, endings)| {
            for sequences in endings.sequences.chunks_exact_mut(seats) {
                for (sequence, slots) in sequences.iter_mut().zip(&slots) {
                    *sequence = slots[walker][*sequence as usize];
                }
            }
        });
        let (units, endings) = (Units::of(&walkable.game), keeps_endings.then_some(endings));
        Ok(Tree { walkable, units, seats: treeplexes, trail, endings })
    }

    /// The game.
    pub fn game(&self) -> &Ruleset {
        &self.walkable.game
    }

    /// What its values are counted in.
    pub fn units(&self) -> &Units {
        &self.units
    }

    /// How many runs of steps it has, finished or not.
    pub fn histories(&self) -> u64 {
        self.walkable.size.histories as u64
    }

    /// How many situations its seats can tell apart on their turns.
    pub fn info_sets(&self) -> usize {
        self.seats.iter().map(|seat| seat.sets.len() + seat.forced).sum()
    }

    /// Whether it has two seats, and one gains just what the other loses.
    pub fn is_two_seat_zero_sum(&self) -> bool {
        let Some(endings) = self.endings.as_ref().filter(|_| self.seats.len() == 2) else {
            return self.seats.len() == 2
                && self.game().structure().interests == Interests::ZeroSum;
        };
        let mut sums =
            endings.iter().flat_map(|run| run.values.chunks_exact(2)).map(|pair| pair[0] + pair[1]);
        let first = sums.next().unwrap_or_default();
        sums.all(|sum| (sum - first).abs() <= 1e-6 * self.units.range)
    }

    /// A history that leads to an information set.
    pub(crate) fn witness(&self, set: &InfoSet) -> History {
        self.trail.history(set.witness)
    }

    /// Calls `visit` with each kept ending's sequences, chance and values.
    #[inline]
    pub(crate) fn for_each_ending(&self, mut visit: impl FnMut(&[u32], f64, &[f64])) {
        let seats = self.seats.len();
        for run in self.endings.iter().flatten() {
            let sides = run.sequences.chunks_exact(seats).zip(run.values.chunks_exact(seats));
            sides
                .zip(&run.chances)
                .for_each(|((sequences, values), &chance)| visit(sequences, chance, values));
        }
    }

    /// For each seat, the *utility* of each sequence: what it gets from the games that end with
    /// that sequence, each weighted by the odds of chance and of the other seats' plans.
    pub(crate) fn utilities(
        &self,
        plans: &[Slots],
        resources: &Resources,
    ) -> Result<Vec<Slots>, SolveError> {
        if self.endings.is_none() {
            let walkers = resources.threads.min(MOST_WALKERS);
            return weigher::weigh(&self.walkable, &self.seats, plans, walkers, resources);
        }
        let mut utilities = Vec::from_iter(self.seats.iter().map(Treeplex::zeros));
        self.for_each_ending(|sequences, chance, values| {
            add_ending(&mut utilities, plans, sequences, chance, |seat| values[seat.index()]);
        });
        Ok(utilities)
    }

    /// The weights of those utilities. It is only for a tree that keeps its endings.
    pub(crate) fn weights(&self, plans: &[Slots]) -> Vec<Slots> {
        let mut weights = Vec::from_iter(self.seats.iter().map(Treeplex::zeros));
        self.for_each_ending(|sequences, chance, _| {
            add_ending(&mut weights, plans, sequences, chance, |_| 1.0)
        });
        weights
    }

    /// A hash of all that a solver's state rests on.
    pub(crate) fn digest(&self) -> u64 {
        let sets = self.seats.iter().flat_map(|seat| &seat.sets);
        let mut hash = sets.fold(0, |hash, set| mix(mix(hash, set.key.0), set.first.into()));
        self.for_each_ending(|sequences, chance, values| {
            for (&sequence, value) in sequences.iter().zip(values) {
                hash = mix(mix(hash, sequence.into()), (chance * value).to_bits());
            }
        });
        hash
    }
}

/// Why a game that seems too large is refused. If it is cut short with few histories, it is too long.
fn refusal(game: &Ruleset, size: Size, resources: &Resources) -> SolveError {
    match size.is_cut_short && size.histories < Size::fitting(resources.memory) {
        true => SolveError::Endless,
        false => SolveError::TooLarge { size: size.in_full(game), limit: resources.memory },
    }
}

/// A seat's treeplex, and for each walker the slot of each sequence that it found.
type Layout = (Treeplex, Vec<Vec<u32>>);

fn lay_out(
    seat: Seat,
    found: Vec<(Found, u32)>,
    trail: &Trail,
) -> Result<Layout, (Halt, Option<u32>)> {
    let mut found = found.into_iter();
    let (mut all, _) = found.next().expect("there is a walker");
    let numbers = found.map(|(more, shift)| all.absorb(seat, more, shift));
    let mut numbers = numbers.collect::<Result<Vec<_>, _>>()?;
    if let Some(witness) = all.sometimes_forced() {
        return Err((Halt::OtherActions(seat), witness));
    }
    let (treeplex, slots) = Treeplex::new(all, trail);
    numbers.iter_mut().flatten().for_each(|number| *number = slots[*number as usize]);
    numbers.insert(0, slots);
    Ok((treeplex, numbers))
}
