//! A whole turn's moves, and how they are written.

use std::fmt::Write;

use crate::point::{BAR, OFF, opposite};

/// One checker's move by one die.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    pub(crate) from: u8,
    pub(crate) to: u8,
    pub(crate) hits: bool,
}

/// Up to four steps, in an order in which they can be made. The first is in the lowest bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Play(pub(crate) u64);

const STEP_BITS: u32 = 11;

/// A point as it is written.
pub(crate) fn point_name(point: u8) -> String {
    match point {
        BAR => "bar".into(),
        OFF => "off".into(),
        _ => point.to_string(),
    }
}

impl Play {
    /// What a side does when it cannot move.
    pub(crate) const PASS: Play = Play(0);

    pub(crate) fn then(self, Step { from, to, hits }: Step) -> Play {
        let bits = u64::from(from) | u64::from(to) << 5 | u64::from(hits) << 10;
        Play(self.0 | bits << (u64::BITS - self.0.leading_zeros()).next_multiple_of(STEP_BITS))
    }

    pub(crate) fn steps(self) -> impl Iterator<Item = Step> {
        let rests = std::iter::successors(Some(self.0), |bits| Some(bits >> STEP_BITS));
        rests.take_while(|&bits| bits != 0).map(|bits| Step {
            from: bits as u8 & 31,
            to: (bits >> 5) as u8 & 31,
            hits: bits >> 10 & 1 == 1,
        })
    }

    /// Each checker's moves, joined wherever it hit nothing in passing. The rearmost comes first.
    fn journeys(self) -> Vec<Vec<Step>> {
        let (mut steps, mut journeys) = (Vec::from_iter(self.steps()), Vec::<Vec<Step>>::new());
        steps.sort_by_key(|step| (opposite(step.from), opposite(step.to)));
        for step in steps {
            let goes_on = |route: &&mut Vec<Step>| route[route.len() - 1].to == step.from;
            match journeys.iter_mut().rfind(goes_on) {
                Some(route) => {
                    let from = route.pop_if(|last| !last.hits).map_or(step.from, |last| last.from);
                    route.push(Step { from, ..step });
                }
                None => journeys.push(vec![step]),
            }
        }
        journeys
    }

    /// As in `bar/22 13/7*/5`, `8/5(2) 6/off` or `pass`, in the mover's numbers or else the other side's.
    pub(crate) fn written(self, is_mirrored: bool) -> String {
        let name = |point| match point {
            1..BAR if is_mirrored => point_name(opposite(point)),
            _ => point_name(point),
        };
        let are_alike = |a: &Vec<Step>, b: &Vec<Step>| matches!((&a[..], &b[..]), ([a], [b]) if (a.from, a.to) == (b.from, b.to));
        let mut text = String::new();
        for alike in self.journeys().chunk_by(are_alike) {
            write!(text, " {}", name(alike[0][0].from)).ok();
            for (leg, step) in alike[0].iter().enumerate() {
                let hits = alike.iter().any(|route| route[leg].hits);
                write!(text, "/{}{}", name(step.to), if hits { "*" } else { "" }).ok();
            }
            if alike.len() > 1 {
                write!(text, "({})", alike.len()).ok();
            }
        }
        text.strip_prefix(' ').unwrap_or("pass").into()
    }
}
