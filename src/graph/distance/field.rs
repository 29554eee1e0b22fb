//! Breadth-first search straight on a board's cells, with no graph built.

use fixedbitset::FixedBitSet;

use super::terrain::Frame;
use crate::board::{Board, Movement, Square};
use crate::error::Error;
use crate::number::fit;

/// On a board too large to store, other pieces than the knight have this range and these legs at
/// most.
const WINDOW_RANGE: u64 = 1000;
const WINDOW_LEG: i64 = 20;
/// With up to this many cells, a complete field is cheap and serves later queries too.
const SMALL_BOARD: usize = 1 << 14;

/// Distances from one square to the cells of a frame.
#[derive(Debug)]
pub(super) struct Field {
    frame: Frame,
    /// The cells in a row: the files, and padding that stops a move from wrapping round the edge.
    stride: usize,
    /// One more than each cell's distance, bottom row first; 0 if it was not reached.
    marks: Vec<u32>,
}

impl Field {
    pub fn new(board: &Board, padding: usize) -> Self {
        let stride = board.files() + padding;
        Self { frame: Frame::of(board), stride, marks: vec![0; stride * board.ranks()] }
    }

    #[inline]
    fn cell(&self, square: Square) -> usize {
        fit::<usize, _>(square.rank - self.frame.low.rank) * self.stride
            + fit::<usize, _>(square.file - self.frame.low.file)
    }

    #[inline]
    pub fn at(&self, square: Square) -> Option<u64> {
        self.frame
            .contains(square)
            .then(|| u64::from(self.marks[self.cell(square)]).checked_sub(1))
            .flatten()
    }

    pub fn cells(&self) -> usize {
        self.marks.len()
    }

    pub fn set(&mut self, square: Square, distance: u32) {
        let cell = self.cell(square);
        self.marks[cell] = distance + 1;
    }

    /// Searches from `source`, as far as `target` if there is one.
    pub fn search(
        board: &Board,
        movement: Movement,
        source: Square,
        target: Option<Square>,
    ) -> Self {
        let fits = |&(files, ranks): &(i64, i64)| {
            files.unsigned_abs() < board.files() as u64
                && ranks.unsigned_abs() < board.ranks() as u64
        };
        let directions: Vec<(i64, i64)> = movement.directions().into_iter().filter(fits).collect();
        let mut field = Self::new(
            board,
            directions.iter().map(|&(files, _)| fit(files.abs())).fold(1, usize::max),
        );
        let offsets: Vec<isize> = directions
            .iter()
            .map(|&(files, ranks)| fit(ranks * fit::<i64, _>(field.stride) + files))
            .collect();
        // One bit a cell keeps the search within the cache; the marks are only ever written.
        let mut open = FixedBitSet::with_capacity(field.marks.len());
        for (row, files) in board.runs() {
            let first = (board.ranks() - 1 - row) * field.stride;
            open.insert_range(first + files.start..first + files.end);
        }
        let source = field.cell(source);
        let target = target.map(|target| field.cell(target));
        let mut layer = vec![source];
        let mut next = Vec::new();
        let mut mark = 1;
        open.remove(source);
        field.marks[source] = mark;
        while !layer.is_empty() && target.is_none_or(|target| field.marks[target] == 0) {
            mark += 1;
            if movement.slides() {
                field.slide(&mut open, &offsets, &layer, &mut next, mark);
            } else {
                leap(open.as_mut_slice(), &offsets, &layer, &mut next);
                for &cell in &next {
                    field.marks[cell] = mark;
                }
            }
            std::mem::swap(&mut layer, &mut next);
            next.clear();
        }
        field
    }

    fn slide(
        &mut self,
        open: &mut FixedBitSet,
        offsets: &[isize],
        layer: &[usize],
        next: &mut Vec<usize>,
        mark: u32,
    ) {
        for &from in layer {
            for &offset in offsets {
                // A nearer square ends the ray: its own rays cover what lies behind it.
                let mut cell = from.wrapping_add_signed(offset);
                while open.contains(cell) || self.marks.get(cell) == Some(&mark) {
                    if open.contains(cell) {
                        open.remove(cell);
                        self.marks[cell] = mark;
                        next.push(cell);
                    }
                    cell = cell.wrapping_add_signed(offset);
                }
            }
        }
    }

    /// Searches ever larger parts of a large board, until one provably holds every shortest path.
    /// `None` if that would cost about as much as searching it all.
    pub fn nearby(
        board: &Board,
        movement: Movement,
        source: Square,
        target: Square,
    ) -> Option<Self> {
        let cells = board.files() * board.ranks();
        let leg = longest_leg(movement);
        let gap: i64 =
            fit(source.file.abs_diff(target.file).min(source.rank.abs_diff(target.rank)));
        let mut margin = 4 * leg;
        while cells > SMALL_BOARD && !movement.slides() {
            let window = Frame::of(board).around(source, target, (margin, margin));
            let (files, ranks) = window.sides();
            if fit::<usize, _>(files * ranks) > cells / 16 {
                break;
            }
            let part = board.part(window.low, fit(files), fit(ranks));
            let field = Self::search_window(window, &part, movement, source, target);
            let needed = field.at(target).map_or(2 * margin, |distance| stray(distance, leg, gap));
            if needed <= margin {
                return Some(field);
            }
            margin = needed;
        }
        None
    }

    /// Searches `part`, which stands for the squares of `window`.
    fn search_window(
        window: Frame,
        part: &Board,
        movement: Movement,
        source: Square,
        target: Square,
    ) -> Self {
        let local = |square: Square| square.offset((1 - window.low.file, 1 - window.low.rank));
        Self { frame: window, ..Self::search(part, movement, local(source), Some(local(target))) }
    }

    /// Searches a part of a vast `frame` that provably holds every shortest path.
    pub fn in_window(
        frame: Frame,
        movement: Movement,
        source: Square,
        target: Square,
    ) -> Result<Self, Error> {
        let leg = longest_leg(movement);
        let across = source.file.abs_diff(target.file);
        let up = source.rank.abs_diff(target.rank);
        if movement.slides() || leg > WINDOW_LEG || across.max(up) > WINDOW_RANGE {
            let help = "there a search takes kings and leapers with legs up to 20, between \
                        squares up to 1000 files and ranks apart; a knight has no limit with the \
                        default method";
            return Err(Error::too_large(
                "this query is out of range on a board larger than 4096x4096",
                help,
            ));
        }
        let within = |margins: (i64, i64)| {
            let window = frame.around(source, target, margins);
            Ok(Self::search_window(window, &window.board()?, movement, source, target))
        };
        // If there is any way, its leaps can be ordered to stay within four legs of the straight
        // line (Steinitz's lemma). The rest of the margin is room to get clear of an edge,
        // or to turn in a strip.
        let clearance = 12 * leg + 2 * leg * leg;
        let first = within((clearance, clearance))?;
        let Some(distance) = first.at(target) else { return Ok(first) };
        let stray = |gap: u64| stray(distance, leg, fit(gap));
        if stray(across.min(up)) <= clearance {
            Ok(first)
        } else {
            within((stray(across), stray(up)))
        }
    }
}

fn longest_leg(movement: Movement) -> i64 {
    movement.directions().iter().map(|&(files, _)| files).fold(1, i64::max)
}

/// How far outside a `gap` a path of `distance` leaps can go, and still get back in time.
fn stray(distance: u64, leg: i64, gap: i64) -> i64 {
    (fit::<i64, _>(distance) * leg - gap) / 2
}

/// Moves the open cells that are one leap from `layer` into `next`, without a branch to mispredict.
fn leap(open: &mut [usize], offsets: &[isize], layer: &[usize], next: &mut Vec<usize>) {
    const BITS: usize = usize::BITS as usize;
    let mut count = 0;
    for &offset in offsets {
        next.resize(count + layer.len(), 0);
        for &from in layer {
            let cell = from.wrapping_add_signed(offset);
            if let Some(word) = open.get_mut(cell / BITS) {
                next[count] = cell;
                count += *word >> (cell % BITS) & 1;
                *word &= !(1 << (cell % BITS));
            }
        }
    }
    next.truncate(count);
}
