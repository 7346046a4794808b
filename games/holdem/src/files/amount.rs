//! Sums as hand histories write them.

use std::fmt;

use bluffkit_core::text::excerpt;

/// A sum of chips or of money, in hundredths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Amount(pub(super) u64);

/// The most digits before the point. Sums of a few such amounts cannot overflow.
const MOST_DIGITS: usize = 13;

impl Amount {
    /// Reads `250`, `250.0`, `1,250`, `$0.25` or `0,25€`.
    pub(super) fn read(text: &str) -> Result<Amount, String> {
        match Amount::read_roughly(text)? {
            (amount, true) => Ok(amount),
            _ => Err(format!("`{}` has more than two decimals", excerpt(text))),
        }
    }

    /// The same for a share of a pot, which may have any decimals. It says whether it kept them all.
    pub(super) fn read_roughly(text: &str) -> Result<(Amount, bool), String> {
        let number = text.trim_matches(|sign: char| sign.is_whitespace() || "$€£₹¥".contains(sign));
        let decimal_comma = number.rsplit_once(',').filter(|(_, last)| last.len() == 2);
        let (whole, decimals) = number.split_once('.').or(decimal_comma).unwrap_or((number, ""));
        let is_grouped = whole.split(',').skip(1).all(|group| group.len() == 3);
        let whole = whole.replace(',', "");
        let is_digits = whole.bytes().chain(decimals.bytes()).all(|byte| byte.is_ascii_digit());
        let hundredths = format!("{whole}{decimals:0<2.2}").parse().ok();
        match hundredths
            .filter(|_| is_digits && is_grouped && (1..=MOST_DIGITS).contains(&whole.len()))
        {
            Some(hundredths) => {
                Ok((Amount(hundredths), decimals.bytes().skip(2).all(|digit| digit == b'0')))
            }
            None => Err(format!("`{}` is no amount", excerpt(text))),
        }
    }

    pub(super) fn is_whole(self) -> bool {
        self.0.is_multiple_of(100)
    }
}

impl std::ops::AddAssign for Amount {
    fn add_assign(&mut self, other: Amount) {
        self.0 = self.0.saturating_add(other.0);
    }
}

/// The alternate form always has two decimals.
impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.is_whole() && !f.alternate() {
            true => write!(f, "{}", self.0 / 100),
            false => write!(f, "{}.{:02}", self.0 / 100, self.0 % 100),
        }
    }
}
