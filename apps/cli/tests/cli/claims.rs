//! Claiming a win from a device that has left.
