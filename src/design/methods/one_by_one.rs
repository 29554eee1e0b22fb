//! The exhaustive method for puzzles that cannot be swept: it lists every placement on every shape,
//! and gives each to the general solver.
//!
//! A *candidate* is a puzzle that the search tries. A *shape* is the set of squares that a puzzle
//! is played on. A *sweep* solves all placements of a swap on one shape together
//! (`methods/sweep/`).
//!
//! Placements with the same canonical form are solved only once. A hash of that form decides which
//! shard solves it, so the shards share no puzzle and miss none.

use std::hash::BuildHasher;

use foldhash::{HashSet, quality::FixedState};

use super::size_search::{Coverage, SizeSearch};
use crate::design::canonical::{Candidate, CanonicalForm};
use crate::design::job::DesignJob;
use crate::design::shapes::Shape;
use crate::design::template::{GoalKind, PuzzleTemplate};
use crate::limits::Stop;
use crate::number::{float, low_bits, ones};

// Rough costs, which only serve to choose between this method and a local search.
const SECONDS_PER_CANONICAL_FORM: f64 = 1e-5;
const SECONDS_PER_SOLVE: f64 = 2e-4;
/// Added to each solve, for each position of the pieces.
const SECONDS_PER_POSITION: f64 = 2e-8;

/// This many candidates are gathered, and then solved on all threads.
const BATCH_SIZE: usize = 512;
/// The memory for remembering one canonical form, besides its two diagrams.
const BYTES_PER_FORM: usize = 128;

pub(super) fn run(search: &SizeSearch<'_>) -> Result<Coverage, Stop> {
    let per_shape = seconds_per_shape(search);
    let allowed = search.seconds_allowed();
    if per_shape > allowed {
        return Ok(Coverage::Declined);
    }
    match search.list_shapes()? {
        Some(shapes) if per_shape * float(shapes.len()) <= allowed => {
            shapes.into_iter().try_for_each(|shape| solve_placements(search, shape))?;
            Ok(Coverage::Complete)
        }
        _ => Ok(Coverage::Declined),
    }
}

fn seconds_per_shape(search: &SizeSearch<'_>) -> f64 {
    let DesignJob { space, template, .. } = search.job;
    let positions = float(search.position_count());
    let targets = if template.goal == GoalKind::Hero { float(search.size) } else { 1.0 };
    // Most chosen shapes have no symmetry.
    let symmetries = if space.chooses_shapes { 1 } else { space.images(space.whole_board()).len() };
    let copies = float(symmetries) * if template.has_color_symmetry() { 2.0 } else { 1.0 };
    let solving = (SECONDS_PER_SOLVE + SECONDS_PER_POSITION * positions) / copies;
    positions * targets * (SECONDS_PER_CANONICAL_FORM + solving)
}

fn solve_placements(search: &SizeSearch<'_>, shape: Shape) -> Result<(), Stop> {
    search.candidates.count_boards(1);
    let shard = search.job.options.own_shard();
    let mut seen = HashSet::default();
    let mut lease = search.budget.lease(0)?;
    let mut batch = Vec::new();
    for_each_placement(&search.job.template, shape, &mut Vec::new(), &mut |placement| {
        search.budget.check()?;
        let candidate = Candidate { shape, placement: placement.to_vec() };
        let form = search.job.canonical_form(&candidate);
        if shard.owns(FixedState::default().hash_one(&form)) && seen.insert(form.clone()) {
            lease.grow(BYTES_PER_FORM + 2 * form.start.len())?;
            batch.push((candidate, form));
        }
        if batch.len() == BATCH_SIZE {
            solve_batch(search, std::mem::take(&mut batch))?;
        }
        Ok(())
    })?;
    solve_batch(search, batch)
}

fn solve_batch(
    search: &SizeSearch<'_>,
    batch: Vec<(Candidate, CanonicalForm)>,
) -> Result<(), Stop> {
    let lengths =
        search.budget.each(batch, |(candidate, form)| search.solve_and_store(candidate, form))?;
    let longest = lengths.iter().copied().max().unwrap_or(0);
    search.candidates.report(&search.budget, "trying placements", lengths.len(), longest);
    Ok(())
}

/// Visits each way to complete `placement`, which has the squares of the first few pieces.
fn for_each_placement(
    template: &PuzzleTemplate,
    shape: Shape,
    placement: &mut Vec<usize>,
    visit: &mut dyn FnMut(&[usize]) -> Result<(), Stop>,
) -> Result<(), Stop> {
    let piece = placement.len();
    let excluded = if piece < template.pieces.len() {
        // Pieces with the same role are interchangeable, so only their ascending order is listed.
        let twin = (0..piece).rfind(|&earlier| template.role(earlier) == template.role(piece));
        let below_twin = twin.map_or(0, |twin| low_bits(placement[twin]));
        let occupied = placement.iter().fold(0, |occupied, square| occupied | 1 << square);
        below_twin | occupied
    } else if piece == template.pieces.len() && template.goal == GoalKind::Hero {
        // This entry is the hero's target, which may be any square but the hero's own.
        1 << placement[0]
    } else {
        return visit(placement);
    };
    for square in ones(shape & !excluded) {
        placement.push(square);
        for_each_placement(template, shape, placement, visit)?;
        placement.pop();
    }
    Ok(())
}
