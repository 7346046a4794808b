//! Choosing an adapter.

use crate::error::BluetoothError;

pub(crate) struct Candidate<A> {
    pub(crate) name: String,
    pub(crate) is_on: bool,
    pub(crate) adapter: A,
}

/// The adapter with the wanted name, or else the first by name that is on.
pub(crate) fn choose<A>(
    mut all: Vec<Candidate<A>>,
    wanted: Option<&str>,
) -> Result<Candidate<A>, BluetoothError> {
    if all.is_empty() {
        return Err(BluetoothError::NoAdapter);
    }
    // The system's order changes between boots. Length goes first to put hci2 before hci10.
    all.sort_by_key(|one| (one.name.len(), one.name.clone()));
    if let Some(wanted) = wanted {
        let known: Vec<&str> = all.iter().map(|one| one.name.as_str()).collect();
        if !known.contains(&wanted) {
            return Err(BluetoothError::NoSuchAdapter {
                wanted: wanted.into(),
                known: known.join(", "),
            });
        }
        all.retain(|one| one.name == wanted);
    }
    all.into_iter().find(|one| one.is_on).ok_or(BluetoothError::Off)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chosen(wanted: Option<&str>) -> Result<String, BluetoothError> {
        let all = [("hci10", true), ("hci0", false), ("hci2", true)]
            .map(|(name, is_on)| Candidate { name: name.into(), is_on, adapter: () });
        choose(all.into(), wanted).map(|one| one.name)
    }

    #[test]
    fn the_default_is_the_first_by_name_that_is_on() {
        assert_eq!(chosen(None), Ok("hci2".into()));
    }

    #[test]
    fn no_other_adapter_stands_in_for_a_named_one() {
        assert_eq!(chosen(Some("hci10")), Ok("hci10".into()));
        assert_eq!(chosen(Some("hci0")), Err(BluetoothError::Off));
        assert!(chosen(Some("hci1")).unwrap_err().to_string().ends_with("hci0, hci2, hci10"));
    }
}
