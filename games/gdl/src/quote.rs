//! Quoting a statement in a message about it.

use bluffkit_core::text::Fault;

/// A statement as its author wrote it, and the line that it begins on.
#[derive(Clone, Debug)]
pub(crate) struct Quote {
    pub(crate) line: usize,
    text: String,
}

impl Quote {
    pub(crate) fn new(line: usize, text: &str) -> Quote {
        const QUOTED: usize = 300;
        let text = Vec::from_iter(text.split_whitespace()).join(" ");
        let more = if text.chars().nth(QUOTED).is_some() { "…" } else { "" };
        let shown = text.chars().take(QUOTED).filter(|c| !c.is_control());
        Quote { line, text: String::from_iter(shown) + more }
    }

    /// A fault in this statement.
    pub(crate) fn fault(&self, cause: &str) -> Fault {
        Fault::on_line(self.line, format!("{cause}, in the rule {}", self.text))
    }
}
