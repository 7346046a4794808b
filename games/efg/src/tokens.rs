//! The words, quoted texts and braces of a file.

use std::borrow::Cow;

use bluffkit_core::text::excerpt;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Token<'a> {
    Word(&'a str),
    Text(Cow<'a, str>),
    Open,
    Close,
    /// A quote that nothing closes.
    Unclosed,
    End,
}

/// A file, read one token ahead.
pub(crate) struct Tokens<'a> {
    file: &'a str,
    next: Token<'a>,
    /// Where the next token begins and ends.
    start: usize,
    end: usize,
}

impl<'a> Tokens<'a> {
    pub(crate) fn new(file: &'a str) -> Tokens<'a> {
        let mut tokens = Tokens { file, next: Token::End, start: 0, end: 0 };
        tokens.take();
        tokens
    }

    pub(crate) fn peek(&self) -> &Token<'a> {
        &self.next
    }

    /// Where the next token begins.
    pub(crate) fn offset(&self) -> usize {
        self.start
    }

    /// The line of an offset. Only messages need one, so lines are not counted on the way.
    pub(crate) fn line(&self, offset: usize) -> usize {
        let before = &self.file[..offset.min(self.file.trim_end().len())];
        1 + before.matches(['\n', '\r']).count() - before.matches("\r\n").count()
    }

    /// Takes the next token if it is this one.
    pub(crate) fn skip(&mut self, token: &Token<'_>) -> bool {
        let is_next = self.next == *token;
        if is_next {
            self.take();
        }
        is_next
    }

    /// Takes the next token if it is a quoted text.
    pub(crate) fn text(&mut self) -> Option<Cow<'a, str>> {
        let Token::Text(text) = &mut self.next else { return None };
        let text = std::mem::take(text);
        self.take();
        Some(text)
    }

    /// Takes the next token if it is a word that `read` understands.
    pub(crate) fn word<T>(&mut self, read: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        let Token::Word(word) = self.next else { return None };
        read(word).inspect(|_| self.take())
    }

    /// The complaint that the next token is not what is wanted.
    pub(crate) fn expected(&self, wanted: &str) -> String {
        let found = match &self.next {
            Token::Word(word) => format!("`{}`", excerpt(word)),
            Token::Text(text) => format!("\"{}\"", excerpt(text)),
            Token::Open => "`{`".into(),
            Token::Close => "`}`".into(),
            Token::Unclosed => {
                return "a quote is never closed; close it, or restore the rest of the file".into();
            }
            Token::End => {
                return format!("the file ends where it needs {wanted}; restore the rest of it");
            }
        };
        format!("found {found}; write {wanted} there")
    }

    fn take(&mut self) {
        let rest = self.file[self.end..].trim_start_matches(is_separator);
        self.start = self.file.len() - rest.len();
        let (token, length) = match rest.as_bytes().first() {
            None => (Token::End, 0),
            Some(b'{') => (Token::Open, 1),
            Some(b'}') => (Token::Close, 1),
            Some(b'"') => quoted(rest),
            Some(_) => {
                let ends_word = |letter| is_separator(letter) || matches!(letter, '{' | '}' | '"');
                let length = rest.find(ends_word).unwrap_or(rest.len());
                (Token::Word(&rest[..length]), length)
            }
        };
        (self.next, self.end) = (token, self.start + length);
    }
}

/// Gambit puts commas between payoffs, and OpenSpiel does not.
fn is_separator(letter: char) -> bool {
    letter.is_whitespace() || letter == ',' || letter == '\u{feff}'
}

/// The text that `rest` opens with, and its length with the quotes. A backslash escapes a quote or
/// another backslash, and otherwise stands for itself.
fn quoted(rest: &str) -> (Token<'_>, usize) {
    let (bytes, mut unescaped, mut from, mut at) = (rest.as_bytes(), String::new(), 1, 1);
    loop {
        match bytes[at..] {
            [] => return (Token::Unclosed, at),
            [b'"', ..] if from == 1 => return (Token::Text(rest[1..at].into()), at + 1),
            [b'"', ..] => return (Token::Text((unescaped + &rest[from..at]).into()), at + 1),
            [b'\\', b'"' | b'\\', ..] => {
                unescaped += &rest[from..at];
                (from, at) = (at + 1, at + 2);
            }
            _ => at += 1,
        }
    }
}
