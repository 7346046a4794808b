//! Numbers as a file writes them: `3`, `-1/3`, `.25` or `1e-3`.

/// A number, with what its spelling says of how exact it is.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Number {
    pub(crate) value: f64,
    /// Its magnitude as a numerator and a denominator, if they fit.
    pub(crate) ratio: Option<(u64, u64)>,
    /// What its last digit is worth, if it is a decimal, which may have been rounded.
    pub(crate) last_place: Option<f64>,
}

impl Number {
    pub(crate) fn parse(word: &str) -> Option<Number> {
        let value = value(word)?;
        let word = word.trim_start_matches(['+', '-']);
        if let Some((above, below)) = word.split_once('/') {
            let ratio = above.parse().ok().zip(below.parse().ok());
            return Some(Number { value, ratio, last_place: None });
        }
        let (digits, exponent) = word.split_once(['e', 'E']).unwrap_or((word, "0"));
        let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
        let places = (fraction.len() as i64).saturating_sub(exponent.parse().ok()?);
        let numerator = format!("{whole}{fraction}").parse().ok();
        let denominator = u32::try_from(places).ok().and_then(|places| 10u64.checked_pow(places));
        // Past 19 places, rounding is too small to matter.
        let last_place = (places > 0).then(|| denominator.map_or(0.0, |ten| 1.0 / ten as f64));
        Some(Number { value, ratio: numerator.zip(denominator), last_place })
    }
}

/// The value of a word, if that is a finite number.
pub(crate) fn value(word: &str) -> Option<f64> {
    let finite = |word: &str| word.parse().ok().filter(|value: &f64| value.is_finite());
    let value = match word.split_once('/') {
        Some((above, below)) => finite(above)? / finite(below)?,
        None => finite(word)?,
    };
    // Adding 0 turns -0, which OpenSpiel writes, into 0.
    value.is_finite().then_some(value + 0.0)
}

/// The decimal with the fewest digits that is within `tolerance` of a value.
pub(crate) fn shortest(value: f64, tolerance: f64) -> f64 {
    let rounded = (0..17).filter_map(|digits| format!("{value:.digits$e}").parse().ok());
    let mut candidates = std::iter::once(0.0).chain(rounded);
    candidates.find(|near: &f64| (near - value).abs() <= tolerance).unwrap_or(value)
}

pub(crate) fn gcd(mut a: u64, mut b: u64) -> u64 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}
