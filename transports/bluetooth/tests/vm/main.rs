//! Tests against the real bluetoothd, with virtual adapters. `.ci/bluetooth-tests` runs them.

#![cfg(target_os = "linux")]

mod common;
mod errors;
mod frames;
mod pairing;
mod reconnect;
mod strangers;
