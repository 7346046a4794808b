//! What can go wrong, in one line that says what to do.

use bluffkit_core::transport::TransportError;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum BluetoothError {
    #[error(
        "{0:?} is not a Bluetooth address; give one that a scan reports, like AA:BB:CC:DD:EE:FF"
    )]
    NotAnAddress(String),
    #[error("Bluetooth needs the system D-Bus, which is not running; start the `dbus` service")]
    NoBus,
    #[error("bluetoothd is not running; install BlueZ and run `systemctl start bluetooth`")]
    NoDaemon,
    #[error("no permission to use Bluetooth; {ASK_PERMISSION}")]
    NoPermission,
    #[error("this machine has no Bluetooth adapter; plug one in")]
    NoAdapter,
    #[error("there is no Bluetooth adapter {wanted:?}; choose from {known}")]
    NoSuchAdapter { wanted: String, known: String },
    #[error("Bluetooth is off or blocked; {SWITCH_ON}")]
    Off,
    #[cfg(not(target_os = "linux"))]
    #[error("hosting over Bluetooth needs Linux; host on a Linux machine and join from this one")]
    CannotHost,
    #[cfg(target_os = "linux")]
    #[error("another program is hosting on {0}; end it, or choose another adapter")]
    AlreadyHosting(String),
    #[cfg(target_os = "linux")]
    #[error("{0} cannot advertise ({1}); end other programs that do, or use another adapter")]
    CannotAdvertise(String, String),
    #[error("no host at {0} is in range; move closer, and check that it is hosting and has room")]
    OutOfRange(String),
    #[cfg(target_os = "linux")]
    #[error(
        "cannot reach {0}; if it is hosting and in range, unpair the two devices on both sides"
    )]
    Paired(String),
    #[error("{0} is not hosting; start hosting there")]
    NotHosting(String),
    #[error("this adapter has already joined {0}; leave that game first")]
    AlreadyJoined(String),
    #[error("too many Bluetooth connections are open or unread; close some")]
    Crowded,
    #[error("the Bluetooth link was lost; check that the other device is on and in range")]
    Lost,
    #[error("Bluetooth does not answer; switch it off and on again")]
    Stuck,
    #[error("Bluetooth failed ({0}); try again, or switch it off and on")]
    Other(String),
}

const ASK_PERMISSION: &str = if cfg!(target_os = "linux") {
    "add your user to the `bluetooth` group and log in again"
} else {
    "allow it for this program or its terminal in the system's privacy settings"
};

const SWITCH_ON: &str = if cfg!(target_os = "linux") {
    "run `rfkill unblock bluetooth` and `bluetoothctl power on`"
} else {
    "switch it on in the system's settings"
};

impl BluetoothError {
    /// Both libraries bury the D-Bus error's name, but show it in their `Debug` text.
    fn of(error: &dyn std::error::Error) -> BluetoothError {
        let details = format!("{error:?}");
        let has = |names: &[&str]| names.iter().any(|name| details.contains(name));
        if has(&["AccessDenied", "NotAuthorized", "PermissionDenied"]) {
            BluetoothError::NoPermission
        } else if has(&["Error.FileNotFound", "Error.NoServer", "Error.BadAddress"]) {
            BluetoothError::NoBus
        } else if has(&["ServiceUnknown", "NameHasNoOwner", "Error.Spawn", "systemd1."]) {
            BluetoothError::NoDaemon
        } else if has(&["NotReady", "not-powered"]) {
            BluetoothError::Off
        } else {
            BluetoothError::Other(
                error.to_string().split_whitespace().collect::<Vec<_>>().join(" "),
            )
        }
    }
}

impl From<btleplug::Error> for BluetoothError {
    fn from(error: btleplug::Error) -> BluetoothError {
        BluetoothError::of(&error)
    }
}

#[cfg(target_os = "linux")]
impl From<bluer::Error> for BluetoothError {
    fn from(error: bluer::Error) -> BluetoothError {
        BluetoothError::of(&error)
    }
}

impl From<BluetoothError> for TransportError {
    fn from(error: BluetoothError) -> TransportError {
        TransportError::Unavailable(error.to_string())
    }
}
