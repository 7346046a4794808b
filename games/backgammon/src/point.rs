//! The numbers of the points. Each side counts for itself, and moves from 24 down to 1.

/// The "point" of the checkers that are borne off.
pub(crate) const OFF: u8 = 0;
/// The "point" of those that were hit.
pub(crate) const BAR: u8 = 25;

/// The other side's number for a point.
pub(crate) const fn opposite(point: u8) -> u8 {
    BAR - point
}
