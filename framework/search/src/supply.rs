//! One guess at every other seat's labels, where they come from one supply.

use bluffkit_core::game::Guess;
use bluffkit_core::profiling::{Belief, Label};
use bluffkit_core::{Rng, Seat};

/// How often each way of guessing is tried.
const TRIES: usize = 16;

/// Draws from each seat's belief until the draws fit the supply together, which has no bias. Where they
/// seldom do, as with whole hands of cards, the objects are given labels one at a time by their marginals.
pub(crate) fn guess(
    beliefs: &[(Seat, Belief)],
    supply: Option<&[u16]>,
    guess: &mut Guess,
    rng: &mut Rng,
) {
    for _ in 0..TRIES {
        for (subject, belief) in beliefs {
            guess.set(*subject, belief.sample(rng));
        }
        let Some(mut left) = supply.map(<[u16]>::to_vec) else { return };
        let mut labels = beliefs.iter().filter_map(|(subject, _)| guess.of(*subject)).flatten();
        if labels.all(|&label| take(&mut left, label)) {
            return;
        }
    }
    if let Some(all) = (0..TRIES).find_map(|_| one_at_a_time(beliefs, supply?.to_vec(), rng)) {
        beliefs.iter().zip(all).for_each(|((subject, _), labels)| guess.set(*subject, &labels));
    }
}

/// Takes a label from the supply, if one is left. A label that it does not list has no limit.
pub(crate) fn take(left: &mut [u16], label: Label) -> bool {
    left.get_mut(label.index())
        .is_none_or(|left| left.checked_sub(1).map(|less| *left = less).is_some())
}

fn one_at_a_time(
    beliefs: &[(Seat, Belief)],
    mut left: Vec<u16>,
    rng: &mut Rng,
) -> Option<Vec<Vec<Label>>> {
    let marginals = Vec::from_iter(beliefs.iter().map(|(_, belief)| belief.marginals()));
    let mut labels = Vec::from_iter(marginals.iter().map(|shares| vec![Label(0); shares.nrows()]));
    let objects =
        (0..labels.len()).flat_map(|seat| (0..labels[seat].len()).map(move |at| (seat, at)));
    let mut objects = Vec::from_iter(objects);
    // Those with the fewest labels to choose from go first, so that the rest leave them one.
    rng.shuffle(&mut objects);
    objects.sort_by_cached_key(|&(seat, at)| {
        marginals[seat].row(at).iter().filter(|&&share| share > 0.0).count()
    });
    for (seat, at) in objects {
        let shares = marginals[seat].row(at);
        let open = |(label, share): (usize, &f64)| share * f64::from(left.get(label) != Some(&0));
        let weights = shares.iter().enumerate().map(open);
        weights.clone().any(|weight| weight > 0.0).then_some(())?;
        labels[seat][at] = Label(rng.weighted(weights) as u8);
        take(&mut left, labels[seat][at]);
    }
    Some(labels)
}

#[cfg(test)]
mod tests {
    use bluffkit_core::Seed;
    use bluffkit_core::profiling::Evidence;

    use super::*;

    #[test]
    fn no_two_seats_are_guessed_the_same_card() {
        for (hand, deck) in [(1, 3), (13, 52)] {
            let (mut rng, mut drawn) = (Seed(1).rng(), Guess::default());
            let belief =
                Belief::uniform(&Evidence::blank(hand, 0, vec![None; deck]), &mut rng).unwrap();
            let beliefs = [1, 2, 3].map(|seat| (Seat(seat), belief.clone()));
            for _ in 0..50 {
                guess(&beliefs, Some(&vec![1; deck]), &mut drawn, &mut rng);
                let cards = beliefs.iter().flat_map(|(seat, _)| drawn.of(*seat).unwrap());
                assert_eq!(std::collections::BTreeSet::from_iter(cards).len(), 3 * hand);
            }
        }
    }
}
