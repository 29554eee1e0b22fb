//! Lists a puzzle's zones for the public API, with squares in place of the nodes of `pebbles/`.

use itertools::Itertools;

use super::pebbles::{Component, Freedom, Zoning};
use crate::board::Square;
use crate::limits::{Budget, Limits, Stop};
use crate::puzzle::Setup;
use crate::search::model::{Model, Property};
use crate::search::tuning::Tuning;

/// Pieces that can only ever change places with one another.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Zone {
    /// The squares that they stand on in the start.
    pub pieces: Vec<Square>,
    /// The squares that they can reach. Zones may share some.
    pub squares: Vec<Square>,
    /// The orders that they can be brought into.
    pub freedom: Freedom,
}

/// Sorts the pieces into zones. Pieces that never move are left out.
///
/// If all pieces have the same single steps, and no rule forbids a move, they can reach every order
/// that their zones allow. Otherwise they may reach fewer.
///
/// ```
/// let setup = kgraph::Setup::read(br#"start = "B.B/.../W.W""#)?;
/// let zones = kgraph::zones(&setup, &kgraph::Limits::default())?;
/// assert_eq!((zones.len(), zones[0].freedom), (1, kgraph::Freedom::Rotation));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If a limit is reached.
pub fn zones(setup: &Setup, limits: &Limits) -> Result<Vec<Zone>, Stop> {
    zones_within(setup, &Budget::new(limits))
}

/// [`zones`] under a budget that is already running.
pub(crate) fn zones_within(setup: &Setup, budget: &Budget) -> Result<Vec<Zone>, Stop> {
    if setup.start.is_empty() {
        return Ok(Vec::new());
    }
    let model = Model::new(setup, None, &Tuning::USUAL, budget)?;
    if !model.has(&[Property::PebbleMoves]) {
        return Ok(Vec::new());
    }
    let (components, _lease) = Component::all(&model, &model.start, budget)?;
    let mut zones = Vec::new();
    for component in &components {
        let named = |nodes: &[usize]| {
            nodes.iter().map(|&node| model.squares[component.squares[node]]).collect_vec()
        };
        let zoning = Zoning::new(&component.graph, component.empty_count());
        let members = zoning.members(&component.start.iter().map(Option::is_some).collect_vec());
        let with_pieces =
            zoning.zones.iter().zip(members).filter(|(_, members)| !members.is_empty());
        zones.extend(with_pieces.map(|(zone, members)| Zone {
            pieces: named(&members),
            squares: named(&zone.nodes),
            freedom: zone.freedom,
        }));
    }
    Ok(zones)
}
