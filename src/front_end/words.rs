//! Lists of squares, and zones, in words. A zone is a group of pieces that can change places only
//! with one another.

use itertools::Itertools;

use crate::{Freedom, Square, Zone, grouped};

/// Gives a square its label.
pub type SquareNamer<'a> = &'a dyn Fn(Square) -> String;

/// The items, separated by spaces. A long list is cut short, and ends with `and 5 more`.
pub fn listed(items: &[impl ToString]) -> String {
    const SHOWN: usize = 16;
    let shown = items.iter().take(SHOWN).map(ToString::to_string).join(" ");
    if items.len() > SHOWN {
        format!("{shown} and {} more", grouped(&(items.len() - SHOWN)))
    } else {
        shown
    }
}

/// The labels of `squares`, as [`listed`] gives them.
pub fn named(squares: &[Square], name: SquareNamer<'_>) -> String {
    listed(&squares.iter().copied().map(name).collect_vec())
}

/// A sentence on which pieces are in the zone, and how freely they can change places.
pub fn zone_in_words(zone: &Zone, name: SquareNamer<'_>) -> String {
    let freedom = match zone.freedom {
        Freedom::Stuck if zone.squares == zone.pieces => {
            return format!("The piece on {} can never move.", named(&zone.pieces, name));
        }
        Freedom::Stuck => "can never get past another",
        _ if zone.pieces.len() == 1 => "meets no other",
        Freedom::Rotation => "keep their order round a ring",
        Freedom::Even => "can be put in only half of their orders",
        Freedom::Exceptional => "can be put in only a sixth of their orders",
        _ => "have room to change places",
    };
    let (pieces, they) = if zone.pieces.len() == 1 { ("piece", "It") } else { ("pieces", "They") };
    format!(
        "The {pieces} on {} {freedom}. {they} can reach {}.",
        named(&zone.pieces, name),
        named(&zone.squares, name)
    )
}
