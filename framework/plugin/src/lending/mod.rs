//! What a host lends to a plugin's parts, besides its games. Each file has both directions, and
//! relies on the contracts of [`export`](crate::export) and [`import`](crate::import).

pub(crate) mod agents;
pub(crate) mod training;
