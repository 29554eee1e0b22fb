//! The studio's "Hardest placement": looks for a harder puzzle with the same board and pieces.

use itertools::Itertools;
use serde_json::{Value, json};

use super::jobs::{LimitsFor, SHORT_WAIT, check_size, lenient_setup, solve_options};
use crate::number::counted;
use crate::{Color, Design, DesignOptions, Error, Movement, Outcome, Puzzle, Setup, Spec};

/// Tries other placements of a puzzle's pieces, and compares the hardest with the puzzle itself. If
/// the spec is not yet a valid puzzle, this looks for the hardest swap instead.
pub(super) fn hardest(spec: &Spec, limits: LimitsFor<'_>) -> Result<Value, Error> {
    check_size(spec)?;
    let puzzle = Puzzle::new(spec).ok();
    let (mut options, subject) = if let Some(puzzle) = &puzzle {
        (DesignOptions::like(puzzle), "your pieces".into())
    } else {
        let options = swap_of(spec, &lenient_setup(spec)?);
        let sort =
            if spec.board.is_graph() { "piece".into() } else { options.movement.to_string() };
        let army = counted(options.white, &sort);
        (options, format!("{army} of each colour, which must swap places,"))
    };
    options.top = 1;
    options.limits = limits(SHORT_WAIT);
    let designs = crate::design(&spec.board, &options)?;
    let own = puzzle.map(|puzzle| crate::solve(&puzzle, &solve_options(limits(SHORT_WAIT))));
    let found = designs.puzzles.first();
    let (comparison, finding) = compare(found, own.transpose()?.as_ref(), spec);
    let searched = match designs.stopped {
        None => format!("Every placement of {subject} on this board was tried."),
        Some(_) => format!(
            "Time or memory ran out before every placement of {subject} on this board was tried, \
             so there may be a harder one."
        ),
    };
    Ok(json!({
        "report": designs,
        "spec": found.map(Design::to_spec),
        "comparison": comparison,
        "text": format!("{finding} {searched}"),
    }))
}

/// Says whether the `found` puzzle is "harder" than the user's own, "no harder", or "unknown", and
/// adds a sentence for the user. `own` is `None` if the user has not yet drawn a valid puzzle.
fn compare(found: Option<&Design>, own: Option<&Outcome>, spec: &Spec) -> (&'static str, String) {
    let length = |length: usize| spec.rules.metric.counted(length);
    let found = found.map(|found| found.length);
    match (found, own) {
        (_, Some(Outcome::Optimal { solution, .. })) if found <= Some(solution.length()) => {
            let own = length(solution.length());
            ("no harder", format!("Nothing harder than your placement of {own} was found."))
        }
        (None, Some(Outcome::Stopped { .. })) => {
            ("no harder", "No other placement was solved, so yours stays.".into())
        }
        (None, _) => ("no harder", "No placement with a solution was found.".into()),
        (Some(found), Some(Outcome::Stopped { best, .. }))
            if best.as_ref().is_none_or(|best| best.length() >= found) =>
        {
            let found = length(found);
            ("unknown", format!("A placement of {found} was found, but yours may be harder."))
        }
        (Some(found), _) => {
            ("harder", format!("The hardest placement that was found takes {}.", length(found)))
        }
    }
}

/// Options for a swap in which each colour has as many pieces as the more numerous colour on the
/// board, or two pieces if the board has none. They all move as the first piece does.
fn swap_of(spec: &Spec, setup: &Setup) -> DesignOptions {
    let pieces = spec.start.keys().filter_map(|&square| setup.piece_at(square));
    let coloured = pieces.filter(|piece| piece.color.is_some()).collect_vec();
    let white = coloured.iter().filter(|piece| piece.color == Some(Color::White)).count();
    let army = if coloured.is_empty() { 2 } else { white.max(coloured.len() - white) };
    let mut options = DesignOptions::new(army, army);
    options.movement = coloured.first().map_or(Movement::KNIGHT, |piece| piece.movement);
    options.set_rules(spec.rules);
    options
}
