//! A candidate as diagrams, the same for all that differ by symmetry or by the pieces' names.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::cast::{Aim, Cast};
use super::shapes::{Arena, is_contiguous};
use crate::board::{Board, Square};
use crate::number::{fit, ones};
use crate::puzzle::{Piece, Spec};

/// A puzzle in the arena's numbering of squares.
#[derive(Clone)]
pub(super) struct Candidate {
    pub shape: u64,
    /// The square of each piece of the cast, and then any target of a hero.
    pub places: Vec<usize>,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Drawing {
    pub start: String,
    /// None for a swap.
    pub goal: Option<String>,
}

/// A shape in one of the places where its moves are the same.
struct Placing<'a> {
    squares: &'a [Square],
    files: usize,
    ranks: usize,
}

impl Drawing {
    pub fn new(arena: &Arena<'_>, cast: &Cast, Candidate { shape, places }: &Candidate) -> Self {
        let board = arena.board;
        let in_shape = |&place: &usize| ones(*shape).take_while(|&other| other < place).count();
        let mut variants = vec![places.iter().map(in_shape).collect_vec()];
        if cast.has_mirror_image() && cast.rules.first.is_none() {
            let partner = |index: usize| if index < 2 * cast.pairs { index ^ 1 } else { index };
            variants.push((0..places.len()).map(|index| variants[0][partner(index)]).collect());
        }
        let placings = arena.placings(*shape);
        let draw = |(squares, places): (&Vec<Square>, &Vec<usize>)| {
            let extent = |coordinate: fn(&Square) -> i64| {
                fit(squares.iter().map(coordinate).fold(1, i64::max))
            };
            let placing = if arena.shifts_shapes() {
                Placing { squares, files: extent(|at| at.file), ranks: extent(|at| at.rank) }
            } else {
                Placing { squares, files: board.files(), ranks: board.ranks() }
            };
            let fits = placing.files <= board.files() && placing.ranks <= board.ranks();
            // Rolling a wrapped board can part its squares.
            let is_whole = board.is_wrapped() && is_contiguous(squares);
            let places = places.iter().map(|&place| squares[place]).collect();
            (fits, is_whole, placing.files, placing.draw(cast, &renumbered(cast, places)))
        };
        let best = placings.iter().cartesian_product(&variants).map(draw).max();
        best.map_or_else(|| unreachable!("a shape can stay where it is"), |(.., drawing)| drawing)
    }

    pub fn spec(&self, cast: &Cast) -> Spec {
        let rows = cells(&self.start, cast);
        let Ok(frame) = Board::rectangle(rows[0].len(), rows.len()) else {
            unreachable!("it is a board's diagram")
        };
        let start = frame.squares().zip(rows.concat()).collect_vec();
        let with = |symbol: &str| {
            start.iter().filter(|&&(_, cell)| cell == symbol).map(|&(at, _)| at).collect_vec()
        };
        let mut spec = Spec::new(frame.without(with("#")).wrapped(cast.wrap));
        for piece in cast.pieces.iter().unique_by(|piece| &piece.symbol) {
            spec.place(piece.clone(), with(&piece.symbol));
        }
        spec.goal = self.goal.as_ref().map(|goal| {
            let wanted = frame.squares().zip(cells(goal, cast).concat());
            let wanted = wanted.filter(|&(_, cell)| cell != "?" && cell != "#");
            wanted.map(|(square, cell)| (square, (cell != ".").then(|| cell.into()))).collect()
        });
        spec.rules = cast.rules;
        spec
    }
}

impl Placing<'_> {
    fn draw(&self, cast: &Cast, places: &[Square]) -> Drawing {
        let standing = places.iter().zip(&cast.pieces);
        let start = self.diagram(cast, ".", standing.map(|(&at, piece)| (at, &*piece.symbol)));
        let goal = match &cast.aim {
            Aim::Swap => None,
            Aim::Hero => {
                let target = (places[cast.pieces.len()], &*cast.pieces[0].symbol);
                Some(self.diagram(cast, "?", [target]))
            }
            Aim::Exchange { .. } => {
                let wanted = |index: usize| Some((places[index], &*cast.successor(index)?.symbol));
                let wanted = (0..places.len()).filter_map(wanted).collect_vec();
                Some(self.diagram(
                    cast,
                    if wanted.len() == places.len() { "." } else { "?" },
                    wanted,
                ))
            }
            Aim::Drawn(wanted) => {
                let wanted = wanted.iter().filter(|(square, _)| self.squares.contains(square));
                let wanted = wanted.map(|(&square, want)| (square, want.as_deref().unwrap_or(".")));
                Some(self.diagram(cast, "?", wanted))
            }
        };
        Drawing { start, goal }
    }

    fn diagram<'s>(
        &self,
        cast: &Cast,
        otherwise: &'s str,
        symbols: impl IntoIterator<Item = (Square, &'s str)>,
    ) -> String {
        let mut cells = vec!["#"; self.files * self.ranks];
        for (square, symbol) in self.squares.iter().map(|&at| (at, otherwise)).chain(symbols) {
            let row = self.ranks - fit::<usize, _>(square.rank);
            cells[row * self.files + fit::<usize, _>(square.file) - 1] = symbol;
        }
        let gap = Piece::cell_gap(&cast.pieces);
        cells.chunks(self.files).map(|row| row.join(gap)).join("/")
    }
}

fn cells<'d>(diagram: &'d str, cast: &Cast) -> Vec<Vec<&'d str>> {
    let gap = Piece::cell_gap(&cast.pieces);
    let cells = |row: &'d str| row.split(gap).filter(|cell| !cell.is_empty()).collect();
    diagram.split('/').map(cells).collect()
}

/// Pairs that only their symbols tell apart take those symbols in reading order.
fn renumbered(cast: &Cast, mut places: Vec<Square>) -> Vec<Square> {
    if !matches!(cast.aim, Aim::Exchange { .. }) {
        return places;
    }
    let mut groups = BTreeMap::<_, Vec<usize>>::new();
    for first in (0..cast.pairs).map(|pair| 2 * pair) {
        let pair = &cast.pieces[first..first + 2];
        if cast.pieces.iter().filter(|piece| pair.contains(piece)).count() == 2 {
            groups.entry([pair[0].nature(), pair[1].nature()]).or_default().push(first);
        }
    }
    let reading_order = |square: &Square| (-square.rank, square.file);
    for ([(movement, color), (other_movement, other_color)], firsts) in groups {
        let mut pairs =
            firsts.iter().map(|&first| [places[first], places[first + 1]]).collect_vec();
        if movement == other_movement && (color == other_color || !cast.rules.heeds_colors()) {
            for pair in &mut pairs {
                pair.sort_by_key(reading_order);
            }
        }
        pairs.sort_by_key(|pair| reading_order(&pair[0]));
        for (first, pair) in firsts.into_iter().zip(pairs) {
            places[first..first + 2].copy_from_slice(&pair);
        }
    }
    places
}
