//! Infix GDL, also called HRF: `legal(P,noop) :- role(P) & ~true(control(P))`.
//!
//! It is put into KIF statement by statement, so both forms are checked by the same code. Prolog's
//! spellings, which many papers and courses use, are read too.

use std::collections::HashMap;

use bluffkit_core::text::{Fault, excerpt};

use crate::kif::DEEPEST;

/// A fact or a rule.
pub(crate) struct Statement<'a> {
    pub(crate) kif: String,
    /// As it was written, and the line that it begins on.
    pub(crate) text: &'a str,
    pub(crate) line: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Word,
    Open,
    Close,
    Comma,
    FullStop,
    If,
    And,
    Or,
    Not,
    Differs,
    Equals,
}

/// A sign comes before any that it begins with.
const SIGNS: [(&str, Kind); 22] = [
    ("(", Kind::Open),
    (")", Kind::Close),
    (",", Kind::Comma),
    (".", Kind::FullStop),
    (":-", Kind::If),
    ("<=", Kind::If),
    ("⇐", Kind::If),
    ("&", Kind::And),
    ("∧", Kind::And),
    ("|", Kind::Or),
    (";", Kind::Or),
    ("∨", Kind::Or),
    ("~", Kind::Not),
    ("\\+", Kind::Not),
    ("¬", Kind::Not),
    ("\\==", Kind::Differs),
    ("\\=", Kind::Differs),
    ("!=", Kind::Differs),
    ("#", Kind::Differs),
    ("≠", Kind::Differs),
    ("==", Kind::Equals),
    ("=", Kind::Equals),
];

#[derive(Clone, Copy)]
struct Token<'a> {
    kind: Kind,
    text: &'a str,
    /// Where it begins in the sheet.
    offset: usize,
    line: usize,
}

/// Each line up to any comment of either form.
fn code(sheet: &str) -> impl Iterator<Item = &str> {
    sheet.lines().map(|line| line.split(['%', ';']).next().unwrap_or_default().trim())
}

/// Whether a sheet is infix. Every sheet in KIF has a fact such as `(role white)`.
pub(crate) fn is_infix(sheet: &str) -> bool {
    let code = Vec::from_iter(code(sheet)).join(" ").to_ascii_lowercase();
    let states_role = |list: &str| {
        let mut words = list.split(')').next().unwrap_or_default().split_whitespace();
        words.next() == Some("role") && words.next().is_some()
    };
    let is_kif = code.trim_start().starts_with('(') || code.split('(').skip(1).any(states_role);
    !is_kif && (code.contains(":-") || code.contains("role("))
}

/// Reads all the statements of a sheet.
pub(crate) fn read(sheet: &str) -> Result<Vec<Statement<'_>>, Fault> {
    let tokens = tokens(sheet)?;
    let mut parser = Parser { tokens: &tokens, next: 0, depth: 0, variables: HashMap::new() };
    let mut statements = Vec::new();
    while let Some(first) = tokens.get(parser.next) {
        let kif = parser.statement()?;
        let last = tokens[parser.next - 1];
        let text = &sheet[first.offset..last.offset + last.text.len()];
        statements.push(Statement { kif, text, line: first.line });
    }
    Ok(statements)
}

fn tokens(sheet: &str) -> Result<Vec<Token<'_>>, Fault> {
    // `;` is Prolog's `or`. Where no full stops end the rules, it is KIF's comment.
    let is_prolog = code(sheet).any(|line| line.ends_with(")."));
    let is_letter = |c: char| c.is_alphanumeric() || "_-+?".contains(c);
    let (mut tokens, mut offset, mut line) = (Vec::<Token>::new(), 0, 1);
    while let Some(first) = sheet[offset..].chars().next() {
        let rest = &sheet[offset..];
        let is_in_rule = tokens.last().is_some_and(|last| last.kind != Kind::FullStop);
        let (kind, length) = if first.is_whitespace() {
            (None, first.len_utf8())
        } else if first == '%' || first == ';' && !(is_prolog && is_in_rule) {
            (None, rest.find('\n').unwrap_or(rest.len()))
        } else if let Some(comment) = rest.strip_prefix("/*") {
            let unclosed = || Fault::on_line(line, "a `/*` is never closed");
            (None, comment.find("*/").ok_or_else(unclosed)? + 4)
        } else if is_letter(first) {
            (Some(Kind::Word), rest.find(|c| !is_letter(c)).unwrap_or(rest.len()))
        } else if rest.starts_with("::") || rest.starts_with("==>") {
            let cause = "`::` and `==>` are Epilog's operations, which are not GDL; \
                give the next state by rules for `next`";
            return Err(Fault::on_line(line, cause));
        } else if let Some((sign, kind)) = SIGNS.iter().find(|(sign, _)| rest.starts_with(sign)) {
            (Some(*kind), sign.len())
        } else {
            let sign = excerpt(&first.to_string());
            return Err(Fault::on_line(line, format!("`{sign}` has no meaning in infix GDL")));
        };
        let text = &rest[..length];
        tokens.extend(kind.map(|kind| Token { kind, text, offset, line }));
        (offset, line) = (offset + length, line + text.matches('\n').count());
    }
    Ok(tokens)
}

/// Its methods each read one form, and return it in KIF.
struct Parser<'a> {
    tokens: &'a [Token<'a>],
    next: usize,
    depth: usize,
    /// KIF's name for each variable of the statement, by its name here.
    variables: HashMap<&'a str, String>,
}

impl<'a> Parser<'a> {
    fn take(&mut self, kind: Kind) -> Option<Token<'a>> {
        let token = self.tokens.get(self.next).filter(|token| token.kind == kind)?;
        self.next += 1;
        Some(*token)
    }

    fn expected(&self, wanted: &str) -> Fault {
        let before = self.next.checked_sub(1).map(|index| self.tokens[index]);
        let found = self.tokens.get(self.next);
        let place = before.map_or(String::new(), |last| format!(" after `{}`", excerpt(last.text)));
        let instead =
            found.map_or("the sheet ends".into(), |next| format!("found `{}`", excerpt(next.text)));
        let line = before.or(found.copied()).map_or(1, |token| token.line);
        Fault::on_line(line, format!("expected {wanted}{place}, but {instead}"))
    }

    /// It ends at a full stop, or else where no sign joins more to it.
    fn statement(&mut self) -> Result<String, Fault> {
        self.variables.clear();
        let mut kif = self.term()?;
        if self.take(Kind::If).is_some() {
            kif = format!("(<= {kif} {})", self.alternatives(true)?);
        }
        let is_followed = self.tokens.get(self.next).is_some_and(|next| next.kind != Kind::Word);
        if self.take(Kind::FullStop).is_none() && is_followed {
            return Err(self.expected("the next fact or rule"));
        }
        Ok(kif)
    }

    /// A comma joins conditions, except between a relation's arguments.
    fn alternatives(&mut self, commas_join: bool) -> Result<String, Fault> {
        let mut alternatives = Vec::new();
        loop {
            let mut conditions = vec![self.condition()?];
            while self.take(Kind::And).is_some() || commas_join && self.take(Kind::Comma).is_some()
            {
                conditions.push(self.condition()?);
            }
            alternatives.push(joined("and", conditions));
            if self.take(Kind::Or).is_none() {
                return Ok(joined("or", alternatives));
            }
        }
    }

    fn condition(&mut self) -> Result<String, Fault> {
        if self.depth > DEEPEST {
            let line = self.tokens[self.next - 1].line;
            return Err(Fault::on_line(line, format!("brackets nest over {DEEPEST} deep")));
        }
        self.depth += 1;
        let is_not = matches!(self.tokens[self.next..], [word, next, ..]
            if word.text == "not" && matches!(next.kind, Kind::Word | Kind::Open | Kind::Not));
        self.next += usize::from(is_not);
        let kif = if is_not || self.take(Kind::Not).is_some() {
            format!("(not {})", self.condition()?)
        } else if self.take(Kind::Open).is_some() {
            let inner = self.alternatives(true)?;
            self.take(Kind::Close).ok_or_else(|| self.expected("`)`"))?;
            inner
        } else {
            self.comparison()?
        };
        self.depth -= 1;
        Ok(kif)
    }

    fn comparison(&mut self) -> Result<String, Fault> {
        let left = self.term()?;
        Ok(if self.take(Kind::Differs).is_some() {
            format!("(distinct {left} {})", self.term()?)
        } else if self.take(Kind::Equals).is_some() {
            format!("(not (distinct {left} {}))", self.term()?)
        } else {
            left
        })
    }

    fn term(&mut self) -> Result<String, Fault> {
        let word = self.take(Kind::Word).ok_or_else(|| self.expected("a name"))?;
        let has_arguments = self.take(Kind::Open).is_some();
        if !has_arguments {
            return Ok(self.name(word));
        }
        let mut items = vec![word.text.to_owned()];
        while self.take(Kind::Close).is_none() {
            if items.len() > 1 {
                self.take(Kind::Comma).ok_or_else(|| self.expected("`,` or `)`"))?;
            }
            items.push(self.alternatives(false)?);
        }
        Ok(format!("({})", items.join(" ")))
    }

    /// A variable begins with a capital or `_`. KIF ignores case, so names that differ in nothing
    /// else are told apart by their place in the sheet, as is each `_`.
    fn name(&mut self, word: Token<'a>) -> String {
        let Token { text, offset, .. } = word;
        if text == "_" {
            return format!("?_#{offset}");
        } else if !text.starts_with(|c: char| c.is_uppercase() || c == '_') {
            return text.into();
        }
        let has_capitals_within = text.chars().skip(1).any(char::is_uppercase);
        let fresh = || match has_capitals_within {
            true => format!("?{text}#{offset}"),
            false => format!("?{text}"),
        };
        self.variables.entry(text).or_insert_with(fresh).clone()
    }
}

fn joined(connective: &str, mut parts: Vec<String>) -> String {
    if parts.len() == 1 { parts.remove(0) } else { format!("({connective} {})", parts.join(" ")) }
}

/// A variable as an infix sheet wrote it.
pub(crate) fn variable_name(kif: &str) -> &str {
    kif.trim_start_matches('?').split('#').next().unwrap_or_default()
}
