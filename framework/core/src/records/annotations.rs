//! What a file said about a game beside its moves.

use serde::{Deserialize, Serialize};

/// The tags and comments of an imported game. They are kept as they came and exported again; no
/// rule, agent or profile reads them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Annotations {
    /// Names and values in the file's order, such as `Event` or `WhiteElo`. What the record holds
    /// elsewhere, such as its players and result, is not repeated here.
    pub tags: Vec<(String, String)>,
    /// The comments, in the order of play.
    pub comments: Vec<Comment>,
    /// Judgements such as `$1` and variations such as `(1... c5)`, in the file's own notation and
    /// in the order of play.
    pub analysis: Vec<Comment>,
}

/// Words between the moves. Clock readings such as `[%clk 0:04:58]` are comments too.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Comment {
    /// How many steps come before it.
    pub after: usize,
    /// What it says, on one line.
    pub text: String,
}

impl Annotations {
    /// Whether there is nothing at all.
    pub fn is_empty(&self) -> bool {
        self.tags.is_empty() && self.comments.is_empty() && self.analysis.is_empty()
    }

    /// The value of the first tag with this name, in any case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        let found = self.tags.iter().find(|(tag, _)| tag.eq_ignore_ascii_case(name));
        found.map(|(_, value)| value.as_str())
    }

    /// The comments that follow this many steps.
    pub fn comments_after(&self, steps: usize) -> impl Iterator<Item = &str> {
        texts_after(&self.comments, steps)
    }

    /// The judgements and variations that follow this many steps.
    pub fn analysis_after(&self, steps: usize) -> impl Iterator<Item = &str> {
        texts_after(&self.analysis, steps)
    }

    /// Whether its comments are in order, and within a game of this many steps.
    pub(super) fn fits(&self, steps: usize) -> bool {
        [&self.comments, &self.analysis].iter().all(|list| {
            list.is_sorted_by_key(|comment| comment.after)
                && list.last().is_none_or(|last| last.after <= steps)
        })
    }
}

fn texts_after(comments: &[Comment], steps: usize) -> impl Iterator<Item = &str> {
    let first = comments.partition_point(|comment| comment.after < steps);
    let here = comments[first..].iter().take_while(move |comment| comment.after == steps);
    here.map(|comment| comment.text.as_str())
}
