//! The list of zones that `analyze` prints. A zone is a group of pieces that can change places only
//! with one another.

use itertools::Itertools;
use kgraph::front_end::words::{SquareNamer, named, zone_in_words};
use kgraph::{Freedom, Zone, grouped};

/// Which of a puzzle's pieces can change places, the largest zones first.
pub fn zone_remarks(zones: &[Zone], name: SquareNamer<'_>) -> Vec<String> {
    const SHOWN: usize = 8;
    let (stuck, free): (Vec<&Zone>, Vec<&Zone>) =
        zones.iter().partition(|zone| zone.freedom == Freedom::Stuck);

    if let [only] = zones {
        return vec![zone_in_words(only, name)];
    }
    let mut remarks = Vec::new();
    if !zones.is_empty() {
        remarks
            .push("The pieces fall into zones, and can change places only within a zone:".into());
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
        remarks.push(format!(
            "  The pieces that can never get past another are on: {}.",
            named(&squares, name)
        ));
    }
    remarks
}
