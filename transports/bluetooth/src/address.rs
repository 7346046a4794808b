//! The text that names a host.

use btleplug::api::Peripheral as _;
use btleplug::platform::Peripheral;

use crate::error::BluetoothError;

/// Apple's systems hide addresses, and give each device a UUID of their own making.
const IS_HIDDEN: bool = cfg!(target_vendor = "apple");

/// A typed address, spelt as [`of`] spells it.
pub(crate) fn parse(text: &str) -> Result<String, BluetoothError> {
    let is_byte = |part: &str| part.len() == 2 && part.bytes().all(|b| b.is_ascii_hexdigit());
    let is_address = if IS_HIDDEN {
        text.len() == 36 && uuid::Uuid::try_parse(text).is_ok()
    } else {
        text.split(':').count() == 6 && text.split(':').all(is_byte)
    };
    if is_address {
        Ok(text.to_ascii_uppercase())
    } else {
        Err(BluetoothError::NotAnAddress(text.into()))
    }
}

pub(crate) fn of(device: &Peripheral) -> String {
    let text = if IS_HIDDEN { device.id().to_string() } else { device.address().to_string() };
    text.to_ascii_uppercase()
}
