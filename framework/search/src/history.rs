//! The history heuristic: actions that have gone with good results are likelier in playouts.

use bluffkit_core::Rng;

use crate::portfolio::KEPT;

/// Replies that share a slot share their statistics, which does little harm.
const SLOTS: usize = 1 << 15;

/// How a table turns surprises into weights.
#[derive(Clone, Copy)]
struct Trust {
    /// Each entry starts with so many results that surprised nobody.
    doubt: f32,
    /// A weight is e to the power of this times the mean surprise.
    sharpness: f32,
}

const IN_ACTIONS: Trust = Trust { doubt: 10.0, sharpness: 6.0 };
const IN_REPLIES: Trust = Trust { doubt: 20.0, sharpness: 5.0 };

/// How much better than usual the results of each action were: wherever it was taken, and in reply
/// to each action before it. The caller numbers the actions.
#[derive(Default)]
pub struct History {
    actions: Table,
    replies: Table,
    running: Vec<f32>,
}

#[derive(Default)]
struct Table {
    /// The sum of each entry's surprises, and their count.
    sums: Vec<[f32; 2]>,
    weights: Vec<f32>,
}

impl Table {
    /// Adds a surprise, and returns the entry's mean.
    #[inline]
    fn learn(&mut self, entry: usize, surprise: f32, Trust { doubt, sharpness }: Trust) -> f32 {
        if entry >= self.sums.len() {
            self.sums.resize(entry + 1, [0.0; 2]);
            self.weights.resize(entry + 1, 1.0);
        }
        let [sum, count] = &mut self.sums[entry];
        (*sum, *count) = (*sum + surprise, *count + 1.0);
        if *count > 1e5 {
            (*sum, *count) = (*sum * KEPT, *count * KEPT);
        }
        let mean = *sum / (*count + doubt);
        // Nearly the exponential, at a fraction of its cost.
        let base = (1.0 + mean * (sharpness / 16.0)).clamp(0.5, 2.0);
        self.weights[entry] = (0..4).fold(base, |power, _| power * power);
        mean
    }

    #[inline]
    fn weight(&self, entry: usize) -> f32 {
        self.weights.get(entry).copied().unwrap_or(1.0)
    }
}

/// The replies to one action lie side by side.
#[inline]
fn slot(before: usize, action: usize) -> usize {
    (((before as u32).wrapping_mul(0x9E37_79B9) >> 17) as usize + action) % SLOTS
}

impl History {
    /// Notes the [surprise](crate::portfolio::Bandit::surprise) of the seat that took an action.
    #[inline]
    pub fn learn(&mut self, before: usize, action: usize, surprise: f32) {
        let mean = self.actions.learn(action, surprise, IN_ACTIONS);
        self.replies.learn(slot(before, action), surprise - mean, IN_REPLIES);
    }

    /// Draws one of some actions, of which there must be one, and returns its place among them.
    #[inline]
    pub fn draw(
        &mut self,
        before: usize,
        actions: impl Iterator<Item = usize>,
        rng: &mut Rng,
    ) -> usize {
        let mut sum = 0.0;
        self.running.clear();
        self.running.extend(actions.map(|action| {
            sum += self.actions.weight(action) * self.replies.weight(slot(before, action));
            sum
        }));
        let drawn = sum * rng.unit() as f32;
        self.running[..self.running.len() - 1].iter().filter(|&&total| total <= drawn).count()
    }

    /// Begins a new move.
    pub fn fade(&mut self) {
        for table in [&mut self.actions, &mut self.replies] {
            table.sums.as_flattened_mut().iter_mut().for_each(|sum| {
                // Tiny floats are slow.
                *sum = if sum.abs() < 1e-3 { 0.0 } else { *sum * KEPT }
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use bluffkit_core::Seed;

    use super::*;

    /// How often in 1,000 draws after `before` it takes the second of two actions.
    fn second(history: &mut History, before: usize) -> usize {
        let mut rng = Seed(1).rng();
        (0..1000).map(|_| history.draw(before, [3, 4].into_iter(), &mut rng)).sum()
    }

    #[test]
    fn an_action_that_did_well_is_drawn_more_but_not_always() {
        let mut history = History::default();
        assert!((450..550).contains(&second(&mut history, 0)));
        (0..100).for_each(|before| history.learn(before + 1, 4, 0.4));
        assert!((800..990).contains(&second(&mut history, 0)));
    }

    #[test]
    fn an_action_may_be_a_good_reply_to_one_and_a_bad_reply_to_another() {
        let mut history = History::default();
        for _ in 0..100 {
            history.learn(1, 4, 0.5);
            history.learn(2, 4, -0.5);
        }
        assert!(second(&mut history, 1) > 800);
        assert!(second(&mut history, 2) < 200);
    }
}
