//! The options of a game that a player may choose on the new-game screen.

use serde::{Deserialize, Serialize};

use super::{GamePart, Kind, OptionInfo, Registry, Ruleset};
use crate::Broken;
use crate::text::capital;

/// Every whole number up to this is tried for an option whose default is no larger.
const SMALL: u64 = 12;

/// An option of a game, as a player is offered it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Setting {
    /// The option's name.
    pub option: String,
    /// What the screen calls it.
    pub label: String,
    /// What it does, where the label may not say.
    #[serde(default)]
    pub help: String,
    /// What it may be set to.
    pub values: Vec<SettingValue>,
    /// The one that it has unless the player chooses, as an index.
    #[serde(default)]
    pub usual: usize,
}

/// One value of a [`Setting`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SettingValue {
    /// The option's value, as RON text.
    pub ron: String,
    /// What the screen calls it.
    pub label: String,
}

impl SettingValue {
    fn plain(ron: &str) -> SettingValue {
        let label = match ron {
            "true" => "Yes".into(),
            "false" => "No".into(),
            other => humanised(other.trim_matches('"')),
        };
        SettingValue { ron: ron.into(), label }
    }
}

impl GamePart {
    /// Offers an option to players under a label. Each value is its RON text, and its words.
    ///
    /// A game that offers nothing has all its options offered, with values that it is found to take.
    pub fn offer(self, option: &str, label: &str, values: &[(&str, &str)]) -> GamePart {
        let value =
            |&(ron, label): &(&str, &str)| SettingValue { ron: ron.into(), label: label.into() };
        self.with_setting(option, label, values.iter().map(value).collect())
    }

    /// The same for an option that is a number.
    pub fn offer_numbers(
        self,
        option: &str,
        label: &str,
        numbers: impl IntoIterator<Item = u32>,
    ) -> GamePart {
        let values = numbers.into_iter().map(|number| SettingValue::plain(&number.to_string()));
        self.with_setting(option, label, values.collect())
    }

    fn with_setting(mut self, option: &str, label: &str, values: Vec<SettingValue>) -> GamePart {
        let (option, label, help) = (option.into(), label.into(), String::new());
        self.listing.settings.push(Setting { option, label, help, values, usual: 0 });
        self
    }
}

impl Registry {
    /// What a player may change of a game. The values that it has now are the usual ones.
    pub fn settings(&self, game: &Ruleset) -> Vec<Setting> {
        let Ok(listing) = self.listing(Kind::Game, game.spec()) else { return Vec::new() };
        // A game from a file is slow to make, and its other options are about reading that.
        let mut settings = match listing.settings.is_empty() && listing.files.is_empty() {
            true => listing.options.iter().map(|option| self.find_values(game, option)).collect(),
            false => listing.settings,
        };
        settings.retain_mut(|setting| {
            let declared = listing.options.iter().find(|option| option.name == setting.option);
            let Some(declared) = declared else { return false };
            let present = game.spec().option(&setting.option).unwrap_or(&declared.default);
            let values = &mut setting.values;
            let is_present =
                |value: &SettingValue| value.ron.trim_matches('"') == present.trim_matches('"');
            setting.usual = values.iter().position(is_present).unwrap_or_else(|| {
                values.insert(0, SettingValue::plain(present));
                0
            });
            values.len() > 1
        });
        settings
    }

    /// Tries the values that an option's default and description suggest, and keeps those that the
    /// game takes.
    fn find_values(&self, game: &Ruleset, option: &OptionInfo) -> Setting {
        let is_taken = |ron: &String| {
            let spec = game.spec().clone().with(&option.name, ron);
            Broken::catch_all(|| self.game(&spec).is_ok()).unwrap_or(false)
        };
        let values = candidates(option).into_iter().filter(is_taken);
        Setting {
            option: option.name.clone(),
            label: humanised(&option.name),
            help: capital(&option.about.replace('`', "")),
            values: values.map(|ron| SettingValue::plain(&ron)).collect(),
            usual: 0,
        }
    }
}

fn candidates(OptionInfo { default, about, .. }: &OptionInfo) -> Vec<String> {
    let is_word = |text: &&str| text.starts_with(char::is_alphabetic);
    let small = (1..=SMALL).map(|number| number.to_string());
    match (default.as_str(), default.parse::<u64>()) {
        ("true" | "false", _) => ["false", "true"].map(String::from).into(),
        ("None", _) => [default.clone()].into_iter().chain(small).collect(),
        (_, Ok(0)) => [default.clone()].into_iter().chain(small).collect(),
        (_, Ok(..=SMALL)) => small.collect(),
        (_, Ok(large)) => {
            [large / 4, large / 2, large, large.saturating_mul(2)].map(|n| n.to_string()).into()
        }
        (word, _) if is_word(&word) => {
            let words = about.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
            let mut found = vec![default.clone()];
            for word in words.filter(is_word) {
                if !found.iter().any(|known| known.eq_ignore_ascii_case(word)) {
                    found.push(word.into());
                }
            }
            found
        }
        _ => Vec::new(),
    }
}

/// `max_plies` as "Max plies".
fn humanised(name: &str) -> String {
    capital(&name.replace('_', " "))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tried(default: &str, about: &str) -> Vec<String> {
        candidates(&OptionInfo { name: "n".into(), default: default.into(), about: about.into() })
    }

    #[test]
    fn candidates_follow_from_the_default_and_the_description() {
        assert_eq!(tried("600", ""), ["150", "300", "600", "1200"]);
        assert_eq!(tried("3", "").len(), 12);
        assert_eq!(tried("true", ""), ["false", "true"]);
        assert_eq!(tried("high", "`low` or `high`"), ["high", "low", "or"]);
        assert!(tried("\"a text\"", "any text").is_empty() && tried("(1, 2)", "").is_empty());
    }
}
