//! Checks that a numbered board or a list of squares is a tour, and names its first bad step.

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::options::TourOptions;
use crate::board::{Board, Movement, Square};
use crate::error::Error;

/// What a numbered board turns out to be. It serialises to the JSON of `kgraph tour`.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct TourCheck {
    /// The squares in order, up to the first bad step.
    pub tour: Vec<Square>,
    /// Whether it is a tour that ends one move from its first square.
    pub is_closed: bool,
    /// The first bad step, in the board's own numbers, and what is wrong with it.
    pub fault: Option<(usize, String)>,
}

/// Checks that `numbers` are the steps of a tour that meets `options`. They may count from 0 or
/// from 1.
///
/// # Errors
/// If there are no numbers, a square is not on the board, or the options do not suit it.
pub fn check_tour(
    board: &Board,
    numbers: &[(Square, usize)],
    options: &TourOptions,
) -> Result<TourCheck, Error> {
    let options = options.normalised(board)?;
    numbers.iter().try_for_each(|&(square, _)| board.require(square).map(drop))?;
    let numbers = numbers.iter().copied().sorted_by_key(|&(_, number)| number).collect_vec();
    let &(_, lowest) = numbers.first().ok_or_else(|| {
        Error::invalid(
            format!("the {} has no numbers to check", board.terms().board),
            format!("write its step on each {}, from 0 or from 1", board.terms().square),
        )
    })?;
    let base = lowest.min(1);
    let mut tour = Vec::new();
    let mut numbered = numbers.chunk_by(|one, other| one.1 == other.1);
    let mut misnumbered = None;
    for step in base..base + board.square_count() {
        let words = match numbered.next() {
            Some(&[(square, number)]) if number == step => {
                tour.push(square);
                continue;
            }
            Some(&[(one, number), (other, _), ..]) if number == step => {
                format!("it is on both {} and {}", board.written(one), board.written(other))
            }
            _ => format!("no {} has that number", board.terms().square),
        };
        misnumbered = Some((tour.len(), words));
        break;
    }
    let fault = first_fault(board, &tour, &options).or(misnumbered);
    let is_closed = fault.is_none() && closes(board, options.movement, &tour);
    tour.truncate(fault.as_ref().map_or(usize::MAX, |&(index, _)| index));
    Ok(TourCheck { tour, is_closed, fault: fault.map(|(index, words)| (base + index, words)) })
}

fn closes(board: &Board, movement: Movement, tour: &[Square]) -> bool {
    tour.len() > 2 && board.move_test(movement)(tour[tour.len() - 1], tour[0])
}

/// The index of the first bad step, and what is wrong with it. `tour` may be unfinished.
pub(super) fn first_fault(
    board: &Board,
    tour: &[Square],
    options: &TourOptions,
) -> Option<(usize, String)> {
    let is_move = board.move_test(options.movement);
    let name = |square: Square| board.written(square);
    let mut seen = FixedBitSet::with_capacity(board.square_count());
    let bad_move = tour.iter().enumerate().find_map(|(index, &square)| {
        if board.index_of(square).is_none_or(|square| seen.put(square)) {
            return Some((index, format!("{} is not still to be visited", name(square))));
        }
        let before = tour[index.checked_sub(1)?];
        let words = || {
            let (piece, from, to) = (options.movement, name(before), name(square));
            format!("a {piece} cannot go from {from} to {to} in one move")
        };
        (!is_move(before, square)).then(|| (index, words()))
    });
    let missed_clue = options.fixed_steps(board).find_map(|(wanted, step)| {
        let &square = tour.get(step - 1).filter(|&&square| square != wanted)?;
        Some((step - 1, format!("it is on {}, and has to be on {}", name(square), name(wanted))))
    });
    let is_open = options.closed
        && !tour.is_empty()
        && tour.len() == board.square_count()
        && !closes(board, options.movement, tour);
    let not_closed = is_open.then(|| {
        let (first, last) = (name(tour[0]), name(tour[tour.len() - 1]));
        (tour.len() - 1, format!("it is on {last}, which does not close the tour at {first}"))
    });
    [bad_move, missed_clue, not_closed].into_iter().flatten().min_by_key(|&(index, _)| index)
}
