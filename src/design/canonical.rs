//! Candidates, and the one way of writing down all candidates that are the same puzzle.
//!
//! A *candidate* is a puzzle that the search tries. A *shape* is the set of squares that a puzzle
//! is played on. The *template* has what all the puzzles of a search share: the pieces, the kind of
//! goal and the rules.
//!
//! Two candidates are the same puzzle if they differ only by a symmetry of the shape, by an
//! exchange of the colours, or by the numbers of the pairs. To find the *canonical form*, every
//! such variant is written out as diagrams, and the greatest in a fixed order is taken. Equal
//! puzzles have the same variants, so they get the same form, and a set of forms has no repeats.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::shapes::{Shape, ShapeImage, ShapeSpace, is_contiguous};
use super::template::{GoalKind, PuzzleTemplate};
use crate::board::{Board, Square};
use crate::number::{fit, low_bits};
use crate::puzzle::{Piece, Spec};

/// A puzzle in the compact form that the searches work with.
#[derive(Clone)]
pub(super) struct Candidate {
    pub shape: Shape,
    /// The number of the square on which each piece of the template starts. Under
    /// [`GoalKind::Hero`] one more entry follows, for the hero's target.
    pub placement: Vec<usize>,
}

/// A puzzle as diagrams with `/` between the rows, such as `W.B/.../B.W`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct CanonicalForm {
    pub start: String,
    /// `None` for a swap.
    pub goal: Option<String>,
}

/// One way to write a candidate down. The greatest is canonical, so the fields are the preferences,
/// with the strongest first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct WrittenVariant {
    /// A cropped shape may no longer fit the board's frame after a quarter turn.
    fits_board: bool,
    /// Rolling a wrapped board can split a shape across the join, which is harder to read.
    is_unsplit: bool,
    /// A wide diagram is preferred to a tall one.
    files: usize,
    form: CanonicalForm,
}

/// One image of a shape, and the size of the frame in which it is drawn.
struct FramedImage<'a> {
    squares: &'a [Square],
    files: usize,
    ranks: usize,
}

impl CanonicalForm {
    pub fn new(space: &ShapeSpace, template: &PuzzleTemplate, candidate: &Candidate) -> Self {
        let board = &space.board;
        let colorings = colorings(template, candidate);
        let variant = |(image, indices): (&ShapeImage, &Vec<usize>)| {
            let framed = FramedImage::new(space, image);
            let placement = indices.iter().map(|&index| image[index]).collect();
            WrittenVariant {
                fits_board: framed.files <= board.files() && framed.ranks <= board.ranks(),
                is_unsplit: board.is_wrapped() && is_contiguous(image),
                files: framed.files,
                form: framed.draw(template, &with_pairs_renumbered(template, placement)),
            }
        };
        let images = space.images(candidate.shape);
        let Some(best) = images.iter().cartesian_product(&colorings).map(variant).max() else {
            unreachable!("a shape is always one of its own images")
        };
        best.form
    }

    /// Reads the diagrams back as a puzzle with the template's pieces and rules.
    pub fn to_spec(&self, template: &PuzzleTemplate) -> Spec {
        let rows = rows_of_cells(&self.start, template);
        let Ok(frame) = Board::rectangle(rows[0].len(), rows.len()) else {
            unreachable!("the diagram was drawn from a board")
        };
        let start = frame.squares().zip(rows.concat()).collect_vec();
        let squares_with = |symbol: &str| {
            start.iter().filter(|&&(_, cell)| cell == symbol).map(|&(at, _)| at).collect_vec()
        };
        let whole = template.graph.as_ref().unwrap_or(&frame);
        let mut spec = Spec::new(whole.without(squares_with("#")).wrapped(template.wrap));
        for piece in template.pieces.iter().unique_by(|piece| &piece.symbol) {
            spec.place(piece.clone(), squares_with(&piece.symbol));
        }
        spec.goal = self.goal.as_ref().map(|goal| {
            let cells = frame.squares().zip(rows_of_cells(goal, template).concat());
            let wanted = cells.filter(|&(_, cell)| cell != "?" && cell != "#");
            wanted.map(|(square, cell)| (square, (cell != ".").then(|| cell.into()))).collect()
        });
        spec.rules = template.rules;
        spec
    }
}

/// The candidate's placement, and the same with the colours exchanged if that is the same puzzle.
/// Each square is given by its index among the shape's own squares, as a [`ShapeImage`] needs.
fn colorings(template: &PuzzleTemplate, candidate: &Candidate) -> Vec<Vec<usize>> {
    let index_in_shape =
        |&square: &usize| (candidate.shape & low_bits(square)).count_ones() as usize;
    let own = candidate.placement.iter().map(index_in_shape).collect_vec();
    if template.has_color_symmetry() && template.rules.first.is_none() {
        let exchanged = (0..own.len()).map(|piece| own[template.partner(piece)]).collect();
        vec![own, exchanged]
    } else {
        vec![own]
    }
}

impl<'a> FramedImage<'a> {
    fn new(space: &ShapeSpace, squares: &'a [Square]) -> Self {
        let extent =
            |coordinate: fn(&Square) -> i64| fit(squares.iter().map(coordinate).fold(1, i64::max));
        if space.crops_shapes() {
            Self { squares, files: extent(|at| at.file), ranks: extent(|at| at.rank) }
        } else {
            Self { squares, files: space.board.files(), ranks: space.board.ranks() }
        }
    }

    fn draw(&self, template: &PuzzleTemplate, placement: &[Square]) -> CanonicalForm {
        let pieces = &template.pieces;
        let standing = placement.iter().zip(pieces).map(|(&at, piece)| (at, &*piece.symbol));
        let start = self.diagram(template, standing, ".");
        let goal = match &template.goal {
            GoalKind::Swap => None,
            GoalKind::Hero => {
                let hero_on_target = (placement[pieces.len()], &*pieces[0].symbol);
                Some(self.diagram(template, [hero_on_target], "?"))
            }
            GoalKind::Exchange { .. } => {
                let wanted =
                    |piece: usize| Some((placement[piece], &*template.replacement(piece)?.symbol));
                let wanted = (0..placement.len()).filter_map(wanted).collect_vec();
                let elsewhere = if wanted.len() == placement.len() { "." } else { "?" };
                Some(self.diagram(template, wanted, elsewhere))
            }
            GoalKind::Fixed(wanted) => {
                let wanted = wanted.iter().filter(|(square, _)| self.squares.contains(square));
                let wanted = wanted.map(|(&square, want)| (square, want.as_deref().unwrap_or(".")));
                Some(self.diagram(template, wanted, "?"))
            }
        };
        CanonicalForm { start, goal }
    }

    /// A diagram with `symbols` on their squares, `elsewhere` on the shape's other squares, and `#`
    /// in the rest of the frame.
    fn diagram<'s>(
        &self,
        template: &PuzzleTemplate,
        symbols: impl IntoIterator<Item = (Square, &'s str)>,
        elsewhere: &'s str,
    ) -> String {
        let mut cells = vec!["#"; self.files * self.ranks];
        for (square, symbol) in self.squares.iter().map(|&at| (at, elsewhere)).chain(symbols) {
            let row = self.ranks - fit::<usize, _>(square.rank);
            cells[row * self.files + fit::<usize, _>(square.file) - 1] = symbol;
        }
        let gap = Piece::cell_gap(&template.pieces);
        cells.chunks(self.files).map(|row| row.join(gap)).join("/")
    }
}

/// Splits a diagram that [`FramedImage::diagram`] wrote.
fn rows_of_cells<'d>(diagram: &'d str, template: &PuzzleTemplate) -> Vec<Vec<&'d str>> {
    let gap = Piece::cell_gap(&template.pieces);
    let cells = |row: &'d str| row.split(gap).filter(|cell| !cell.is_empty()).collect();
    diagram.split('/').map(cells).collect()
}

/// Gives interchangeable pairs their symbols in reading order.
///
/// In a labelled swap it makes no difference which pair is called `W1 B1` and which `W2 B2`, so the
/// first of them on the board is always called `W1 B1`. Pairs are interchangeable if they have the
/// same movements and colours, and no other piece has their symbols.
fn with_pairs_renumbered(template: &PuzzleTemplate, mut placement: Vec<Square>) -> Vec<Square> {
    if !matches!(template.goal, GoalKind::Exchange { .. }) {
        return placement;
    }
    // Each pair is known by the index of its first piece.
    let mut interchangeable = BTreeMap::<_, Vec<usize>>::new();
    for first in (0..template.pairs).map(|pair| 2 * pair) {
        let pair = &template.pieces[first..first + 2];
        if template.pieces.iter().filter(|piece| pair.contains(piece)).count() == 2 {
            interchangeable.entry([pair[0].nature(), pair[1].nature()]).or_default().push(first);
        }
    }
    let reading_order = |square: &Square| (-square.rank, square.file);
    for ([(movement, color), (other_movement, other_color)], firsts) in interchangeable {
        let mut pairs =
            firsts.iter().map(|&first| [placement[first], placement[first + 1]]).collect_vec();
        // If the rules cannot tell the two pieces of a pair apart, their order is free as well.
        if movement == other_movement && (color == other_color || !template.rules.heeds_colors()) {
            for pair in &mut pairs {
                pair.sort_by_key(reading_order);
            }
        }
        pairs.sort_by_key(|pair| reading_order(&pair[0]));
        for (first, pair) in firsts.into_iter().zip(pairs) {
            placement[first..first + 2].copy_from_slice(&pair);
        }
    }
    placement
}
