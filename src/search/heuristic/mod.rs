//! Searches guided by lower bounds: a beam for good solutions, and two ways to prove them shortest.

mod beam;
mod bidirectional;
mod canonical;
mod deepening;
mod novelty;
mod proof;
mod tie_break;

pub(super) use beam::Beam;
pub(super) use bidirectional::Bidirectional;
pub(super) use deepening::Deepening;
pub(super) use novelty::Novelty;
