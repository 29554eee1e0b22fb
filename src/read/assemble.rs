//! Puts the parts of a file together, and checks them as a puzzle.
//!
//! The checks belong to [`Spec`], which knows nothing of files. When it finds a flaw, this module
//! looks up the place in the text that the flaw comes from.

use std::collections::BTreeMap;

use super::marking::{Mark, Marking};
use super::parts::{FileParts, WrittenGoal};
use super::problem::{Problems, ReadError};
use super::reading::{Reading, Stated};
use super::symbols::Symbols;
use super::toml_tree::{Fields, Value};
use super::warnings;
use crate::board::{Board, Square};
use crate::puzzle::{Flaw, Part, Piece, Rules, Setup, Spec};

/// Checks the board and the pieces first, and then the goal. `fields` are the file's top-level
/// entries, of which a pasted grid has none.
pub(super) fn assemble(
    mut problems: Problems<'_>,
    fields: &Fields<'_, '_>,
    mut parts: FileParts<'_>,
) -> Result<Reading, ReadError> {
    let Some(mut spec) = parts.spec_without_goal(&mut problems, fields) else {
        return Err(problems.into_error());
    };
    let is_draft = parts.options.is_draft;
    let written_rules = spec.rules.normalised();
    if is_draft && spec.setup().is_err() {
        spec.rules = Rules::default();
    }
    let Some(setup) = checked_setup(&mut problems, fields, &parts, &spec) else {
        return Err(problems.into_error());
    };
    let has_mistakes = problems.count() > 0;
    let has_pieces = !setup.start.is_empty();
    // After a mistake the goal is still checked, to report all mistakes at once. But a pasted grid,
    // a tour and a bare board have no goal of their own.
    let has_no_goal = parts.legend.is_pasted || parts.options.content.is_numbered() || !has_pieces;
    if has_mistakes && has_no_goal {
        return Err(problems.into_error());
    }
    let mut pieces = setup.pieces.clone();
    if (has_pieces || is_draft) && !matches!(parts.goal, WrittenGoal::Swap) {
        spec.goal = parts.goal.marking().and_then(|goal| {
            if is_draft {
                pieces.extend(pieces_only_in_goal(&mut problems, &setup, &parts.symbols, goal)?);
            }
            wanted(&mut problems, &setup.board, &pieces, &parts.symbols, goal)
        });
        if spec.goal.is_none() {
            return Err(problems.into_error());
        }
    }
    let stated = Stated {
        start: has_pieces,
        goal: fields.get("goal").is_some() || parts.options.goal.is_some(),
        pieces: fields.get("pieces").is_some(),
        rules: fields.get("rules").is_some(),
    };
    let puzzle = spec.puzzle(setup.clone());
    let puzzle = puzzle.map_err(|flaw| note_flaw(&mut problems, fields, &parts, flaw));
    // A file whose pieces do not suit the default goal is still a good board, for the commands that
    // need no goal. A goal that the file states for its pieces must be right.
    if has_mistakes || puzzle.is_err() && stated.goal && has_pieces && !is_draft {
        return Err(problems.into_error());
    }
    Ok(Reading {
        draft: is_draft.then_some(Spec { pieces, rules: written_rules, ..spec }),
        setup,
        stated,
        is_pasted: parts.legend.is_pasted,
        numbers: parts.tour_steps,
        warnings: std::mem::take(&mut problems.warnings),
        has_pairs: problems.has_pairs,
        puzzle: puzzle.map_err(|()| problems.into_error()),
    })
}

/// Checks the board, the pieces and the rules of `spec`, and warns of symbols that may be misread.
fn checked_setup(
    problems: &mut Problems<'_>,
    fields: &Fields<'_, '_>,
    parts: &FileParts<'_>,
    spec: &Spec,
) -> Option<Setup> {
    let mut setup = match spec.setup() {
        Ok(setup) => setup,
        Err(flaws) => {
            for flaw in flaws {
                note_flaw(problems, fields, parts, flaw);
            }
            return None;
        }
    };
    setup.bare_movement = setup.board.meaning_of(parts.options.knights.unwrap_or_default());
    if let Some(start) = parts.start.as_ref().filter(|_| !setup.board.is_graph()) {
        let symbols = &parts.symbols;
        let pawns = start
            .marks
            .iter()
            .filter(|mark| symbols.pawn(mark.symbol, start.chess_letters).is_some());
        setup.pawns = pawns.map(|mark| mark.square).collect();
        warnings::digits(problems, &setup, start, symbols);
        warnings::stones(problems, &setup, start, symbols);
        warnings::side_to_move(problems, &setup, start);
    }
    Some(setup)
}

/// Notes a flaw of the spec at the most exact place that is known for it: the symbol on the square
/// at fault, or else the value of the key at fault, or else the start.
fn note_flaw(
    problems: &mut Problems<'_>,
    fields: &Fields<'_, '_>,
    parts: &FileParts<'_>,
    Flaw { part, error }: Flaw,
) {
    let (key, marking) = match part {
        Part::Board => ("board", None),
        Part::Start => ("start", parts.start.as_ref()),
        Part::Goal => ("goal", parts.goal.marking()),
    };
    let square = error.square().map(|(file, rank)| Square::new(file, rank));
    let of_square = marking.zip(square).map(|(marking, square)| marking.span_of(square).clone());
    let of_key = marking.map(|marking| marking.span.clone()).or_else(|| {
        let is_replaced = part == Part::Goal && parts.options.goal.is_some();
        fields.get(key).filter(|_| !is_replaced).map(Value::span)
    });
    let of_start = parts.start.as_ref().map(|start| start.span.clone());
    // A report would call the vertex by its square, which means nothing to the file's author.
    let error = if parts.graph().is_some() { error.without_square() } else { error };
    problems.push(&of_square.or(of_key).or(of_start).unwrap_or(0..0), error);
}

/// The kinds of piece that a draft's `goal` asks for, but that its start lacks.
fn pieces_only_in_goal(
    problems: &mut Problems<'_>,
    setup: &Setup,
    symbols: &Symbols<'_>,
    goal: &Marking<'_>,
) -> Option<Vec<Piece>> {
    let is_lacking = |mark: &&Mark<'_>| {
        mark.symbol != "?"
            && symbols.index_of(&setup.pieces, mark.symbol, goal.chess_letters).is_none()
    };
    let mut lacking = Marking::new(goal.span.clone());
    lacking.chess_letters = goal.chess_letters;
    lacking.marks = goal.marks.iter().filter(is_lacking).cloned().collect();
    symbols.pieces(problems, &lacking)
}

/// What `goal` asks for, as [`Spec::goal`] has it: a symbol of the start for each square that must
/// hold a piece, `None` for each that must be empty, and no entry where anything will do.
fn wanted(
    problems: &mut Problems<'_>,
    board: &Board,
    pieces: &[Piece],
    symbols: &Symbols<'_>,
    goal: &Marking<'_>,
) -> Option<BTreeMap<Square, Option<String>>> {
    let problems_before = problems.count();
    // In a diagram every square without a symbol must be empty. Lists of squares leave those free.
    let shape = if goal.is_reliable { goal.shape.as_ref() } else { None };
    let drawn = shape.into_iter().flat_map(Board::squares);
    let mut wanted: BTreeMap<_, _> = drawn.map(|square| (square, None)).collect();
    for mark in &goal.marks {
        if mark.symbol == "?" {
            wanted.remove(&mark.square);
        } else if mark.symbol == "." {
            wanted.insert(mark.square, None);
        } else if let Some(index) = symbols.find(problems, pieces, mark, goal.chess_letters) {
            wanted.insert(mark.square, Some(pieces[index].symbol.clone()));
        }
    }
    // The reader's options may have made holes of squares that the goal draws empty.
    wanted.retain(|&square, symbol| symbol.is_some() || board.contains(square));
    (goal.is_reliable && problems.count() == problems_before).then_some(wanted)
}
