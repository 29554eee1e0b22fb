//! Zones in words, for `analyze` and the studio. A zone is a group of pieces that can change places
//! only with one another.

use itertools::Itertools;
use kgraph::{Freedom, Zone, grouped};

use super::text::{SquareNamer, named};

pub fn zone_in_words(zone: &Zone, name: SquareNamer<'_>) -> String {
    let freedom = match zone.freedom {
        Freedom::Stuck => "passes no other",
        _ if zone.pieces.len() == 1 => "meets no other",
        Freedom::Rotation => "keep their order round a cycle",
        Freedom::Even => "can reach only half of their orders",
        Freedom::Exceptional => "can reach only a sixth of their orders",
        _ => "have room to change places",
    };
    let pieces = if zone.pieces.len() == 1 { "piece" } else { "pieces" };
    format!(
        "The {pieces} on {} {freedom}, within {}.",
        named(&zone.pieces, name),
        named(&zone.squares, name)
    )
}

/// Which of a puzzle's pieces can change places, the largest zones first.
pub fn zone_remarks(zones: &[Zone], name: SquareNamer<'_>) -> Vec<String> {
    const SHOWN: usize = 8;
    let (stuck, free): (Vec<&Zone>, Vec<&Zone>) =
        zones.iter().partition(|zone| zone.freedom == Freedom::Stuck);

    let mut remarks = Vec::new();
    if !zones.is_empty() {
        remarks.push("Zones (a piece can change places only with others of its own zone):".into());
    }
    remarks.extend(
        free.iter()
            .sorted_by_key(|zone| zone.pieces.len())
            .rev()
            .take(SHOWN)
            .map(|zone| format!("  {}", zone_in_words(zone, name))),
    );
    if free.len() > SHOWN {
        remarks.push(format!("  And {} more.", grouped(&(free.len() - SHOWN))));
    }
    if !stuck.is_empty() {
        let squares = stuck.iter().map(|zone| zone.pieces[0]).sorted_unstable().collect_vec();
        remarks
            .push(format!("  Stuck, never to get past another piece: {}.", named(&squares, name)));
    }
    remarks
}
