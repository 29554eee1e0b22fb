//! The moves of one sort of piece on one board, compiled to numbers.
//!
//! Every search and command, and the playable web page, take their moves from this table. A
//! *leaper*, such as the knight, jumps straight to its square. A *sliding* piece, such as the rook,
//! moves along a *ray* until something blocks it. A sliding piece's rays are stored a step at a
//! time, so a table's size is always in proportion to the board's, though a queen's graph grows far
//! faster.

use itertools::{Either, Itertools};

use super::{Adjacency, Board, Movement, Node, UNREACHED};
use crate::limits::{Budget, Lease, Stop};
use crate::number::{fit, ones};

/// A square is known by its index on the board, as a node of the type `N`. A *bitboard* is a set of
/// squares as the bits of a `u64`.
#[derive(Debug, Clone)]
pub(crate) struct MoveTable<N = usize> {
    /// The moves that pass over nothing: all of a leaper's, and a sliding piece's shortest.
    pub steps: Adjacency<N>,
    /// If the graph of all moves is bipartite, each square's colour in a two-colouring of it.
    pub sides: Option<Vec<bool>>,
    /// Each square's moves on the empty board as a bitboard, if the board has up to 64 squares.
    pub masks: Vec<u64>,
    /// `onward[direction][square]` is the next square of a ray. A leaper has no such directions.
    pub onward: Vec<Vec<Option<N>>>,
    /// Whether rays can run round the board, and so share squares.
    pub rays_wrap: bool,
    /// The number of moves from each square on the empty board.
    degrees: Vec<u32>,
}

impl<N: Node> MoveTable<N> {
    /// The most memory that the table of `movement` on `board` takes.
    pub fn bytes(board: &Board, movement: Movement) -> usize {
        let onward = if movement.slides() { size_of::<Option<N>>() } else { 0 };
        let per_direction = size_of::<u32>() + onward;
        // This covers a square's degree, its side, and where its list of steps starts.
        let per_square = 12;
        board.square_count() * (board.degree_bound(movement) * per_direction + per_square)
    }

    pub fn new(board: &Board, movement: Movement) -> Self {
        let directions = movement.directions();
        let count = board.square_count();
        let step = |from, direction| {
            board.index_of(movement.ray(board, from, direction).next()?).map(N::new)
        };
        let mut steps = Adjacency::with_capacity(count, count * board.degree_bound(movement));
        for from in board.squares() {
            if board.is_graph() {
                let neighbours = board.along_edges(movement, from);
                steps.push(neighbours.filter_map(|to| board.index_of(to).map(N::new)));
            } else {
                steps.push(directions.iter().filter_map(|&direction| step(from, direction)));
            }
        }
        let sliding = if movement.slides() { &directions[..] } else { &[] };
        let onward = sliding
            .iter()
            .map(|&direction| board.squares().map(|from| step(from, direction)).collect())
            .collect();
        let rays_wrap = movement.slides() && board.is_wrapped();
        let mut table =
            Self { steps, sides: None, masks: Vec::new(), onward, rays_wrap, degrees: Vec::new() };
        debug_assert!(table.is_undirected(), "a piece must be able to go back the way it came");
        table.degrees = table.count_moves();
        // Any move that is not a single step closes a triangle, so the graph is then not bipartite.
        if table.edge_count() == table.steps.edge_count() {
            table.sides = table.steps.sides();
        }
        if count <= 64 {
            let mask = |from: N| table.moves(from).map(|to| 1 << to.index()).sum();
            table.masks = table.steps.nodes().map(mask).collect();
        }
        table
    }

    /// Whether a piece that can go from one square to another can always go back. Every user of a
    /// table relies on this, so a piece such as a pawn cannot be added as a mere [`Movement`].
    pub fn is_undirected(&self) -> bool {
        let undoes = |forth: &[Option<N>], back: &[Option<N>]| {
            let returns = |from: N, to: N| back[to.index()] == Some(from);
            self.steps.nodes().all(|from| forth[from.index()].is_none_or(|to| returns(from, to)))
        };
        let has_way_back =
            |from: N| self.steps.neighbours(from).all(|to| self.steps.has_edge(to, from));
        self.steps.nodes().all(has_way_back)
            && self.onward.iter().all(|forth| self.onward.iter().any(|back| undoes(forth, back)))
    }

    fn count_moves(&self) -> Vec<u32> {
        if !self.slides() {
            return self.steps.nodes().map(|square| fit(self.steps.degree(square))).collect();
        }
        if self.rays_wrap {
            return self.steps.nodes().map(|square| fit(self.moves(square).count())).collect();
        }
        let mut degrees = vec![0; self.len()];
        for onward in &self.onward {
            let mut lengths = vec![0; self.len()];
            // The length of a ray follows from that of the next square's ray. The next square is
            // either always earlier or always later, so one of these two passes gets it right.
            for square in (0..self.len()).chain((0..self.len()).rev()) {
                lengths[square] = onward[square].map_or(0, |next| 1 + lengths[next.index()]);
            }
            for (degree, length) in degrees.iter_mut().zip(lengths) {
                *degree += length;
            }
        }
        degrees
    }

    pub fn len(&self) -> usize {
        self.steps.len()
    }

    #[inline]
    pub fn slides(&self) -> bool {
        !self.onward.is_empty()
    }

    /// The number of moves from `square` on the empty board.
    pub fn degree(&self, square: N) -> usize {
        self.degrees[square.index()] as usize
    }

    pub fn max_degree(&self) -> usize {
        self.degrees.iter().max().map_or(0, |&degree| degree as usize)
    }

    pub fn edge_count(&self) -> usize {
        self.degrees.iter().map(|&degree| degree as usize).sum::<usize>() / 2
    }

    /// Whether the permutation that takes each square to its `image` is a symmetry of the moves: it
    /// must take every step to a step, and every ray to a ray.
    pub fn has_symmetry(&self, image: &[usize]) -> bool {
        let rename = |square: N| N::new(image[square.index()]);
        let is_image_of = |old: &[Option<N>], new: &[Option<N>]| {
            old.iter().zip(image).all(|(next, &square)| next.map(rename) == new[square])
        };
        self.steps.edges().all(|(from, to)| self.steps.has_edge(rename(from), rename(to)))
            && self.onward.iter().all(|old| self.onward.iter().any(|new| is_image_of(old, new)))
    }

    /// A sliding piece's rays from `from`, nearest square first.
    #[inline]
    pub fn rays(&self, from: N) -> impl Iterator<Item = impl Iterator<Item = N>> {
        self.onward.iter().map(move |onward| {
            let mut square = from;
            std::iter::from_fn(move || {
                square = onward[square.index()].filter(|&next| next != from)?;
                Some(square)
            })
        })
    }

    /// The lines of two squares or more that a piece slides along, each from end to end. Its rays
    /// must not wrap.
    pub fn lines(&self) -> Vec<Vec<N>> {
        let mut lines = Vec::new();
        for onward in &self.onward {
            let mut is_first = vec![true; self.len()];
            for next in onward.iter().flatten() {
                is_first[next.index()] = false;
            }
            // A line has two directions. It is listed only for the one that follows the reading
            // order.
            let runs_forward =
                |first: &N| onward[first.index()].is_some_and(|next| next.index() > first.index());
            for first in
                self.steps.nodes().filter(|first| is_first[first.index()]).filter(runs_forward)
            {
                lines.push(
                    std::iter::successors(Some(first), |square| onward[square.index()]).collect(),
                );
            }
        }
        lines
    }

    /// The moves from `from` on the empty board.
    pub fn moves(&self, from: N) -> impl Iterator<Item = N> {
        if self.rays_wrap {
            return Either::Right(self.rays(from).flatten().sorted_unstable().dedup());
        }
        let slides = self.rays(from).flat_map(|ray| ray.skip(1));
        Either::Left(self.steps.neighbours(from).chain(slides))
    }

    /// The moves from `from`, without slides of more than two squares. Their graph is small, but
    /// has the same components, cut squares, bridges and girth as the graph of all moves. That is
    /// because a longer slide passes squares that these moves already join in triangles.
    pub fn short_moves(&self, from: N) -> impl Iterator<Item = N> {
        let slides = self.rays(from).filter_map(|mut ray| ray.nth(1));
        self.steps.neighbours(from).chain(slides)
    }

    /// The graph of all moves on the empty board.
    pub fn graph(&self, budget: &Budget) -> Result<(Adjacency<N>, Lease), Stop> {
        let arcs = 2 * self.edge_count();
        let lease = budget.lease(Adjacency::bytes(self.len(), arcs))?;
        let mut graph = Adjacency::with_capacity(self.len(), arcs);
        for from in self.steps.nodes() {
            if self.slides() {
                budget.check()?;
            }
            graph.push(self.moves(from));
        }
        Ok((graph, lease))
    }

    /// Each square's distance from the nearest of `sources` on the empty board.
    pub fn distances(&self, sources: impl IntoIterator<Item = N>) -> Vec<u32> {
        if !self.slides() {
            return self.steps.distances(sources);
        }
        let mut queue: Vec<N> = sources.into_iter().collect();
        let mut distances = vec![UNREACHED; self.len()];
        for source in &queue {
            distances[source.index()] = 0;
        }
        // Each square has a bit for each of the at most eight directions in which a ray has passed
        // it. A later ray in the same direction can stop there, because it would find nothing
        // nearer.
        let mut swept = vec![0_u8; self.len()];
        let mut head = 0;
        while let Some(&from) = queue.get(head) {
            head += 1;
            for (direction, ray) in self.rays(from).enumerate() {
                for to in ray {
                    if swept[to.index()] >> direction & 1 == 1 {
                        break;
                    }
                    swept[to.index()] |= 1 << direction;
                    if distances[to.index()] == UNREACHED {
                        distances[to.index()] = distances[from.index()] + 1;
                        queue.push(to);
                    }
                }
            }
        }
        distances
    }

    /// Visits the squares that a piece on `from` moves to or attacks.
    #[inline]
    pub fn reach(&self, from: N, is_occupied: impl Fn(N) -> bool, mut visit: impl FnMut(N)) {
        if !self.slides() {
            return self.steps.neighbours(from).for_each(visit);
        }
        if self.rays_wrap {
            let seen =
                self.rays(from).flat_map(|ray| ray.take_while_inclusive(|&to| !is_occupied(to)));
            return seen.sorted_unstable().dedup().for_each(visit);
        }
        for ray in self.rays(from) {
            for to in ray {
                visit(to);
                if is_occupied(to) {
                    break;
                }
            }
        }
    }

    /// The bitboard of the squares that a piece on `from` can go to in one move. The board must
    /// have at most 64 squares.
    #[inline]
    pub fn destinations(&self, from: N, occupied: u64) -> u64 {
        let mut reached = self.masks[from.index()];
        if self.slides() {
            reached = 0;
            let is_occupied = |square: N| occupied >> square.index() & 1 == 1;
            self.reach(from, is_occupied, |to| reached |= 1 << to.index());
        }
        reached & !occupied
    }

    /// Like [`Self::destinations`], but for any number of moves while the other pieces stand still.
    #[inline]
    pub fn chain_destinations(&self, from: N, occupied: u64) -> u64 {
        let others = occupied & !(1 << from.index());
        flood(from.index(), |square| self.destinations(N::new(square), others)) & !occupied
    }
}

/// A flood fill: the bitboard of `from` and all squares that can be reached from it. `moves` gives
/// the bitboard of a square's neighbours.
#[inline]
pub(crate) fn flood(from: usize, moves: impl Fn(usize) -> u64) -> u64 {
    let mut reached = 0;
    let mut fresh = 1 << from;
    while fresh != 0 {
        reached |= fresh;
        fresh = ones(fresh).fold(0, |next, square| next | moves(square)) & !reached;
    }
    reached
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Wrap;

    #[test]
    fn a_renaming_that_breaks_a_move_or_a_ray_is_no_symmetry() {
        let table = |size: &str, piece: &str| -> MoveTable {
            MoveTable::new(&size.parse().unwrap(), piece.parse().unwrap())
        };
        assert!(!table("3x1", "wazir").has_symmetry(&[1, 0, 2]));
        assert!(table("3x1", "rook").has_symmetry(&[2, 1, 0]));
        assert!(!table("3x2", "queen").has_symmetry(&[3, 1, 2, 0, 4, 5]));
    }

    #[test]
    fn a_table_agrees_with_the_move_graph_on_random_boards() {
        let mut rng = fastrand::Rng::with_seed(1);
        // `1,2+0,3` is a compound piece, which leaps like a knight or three squares straight.
        for name in Movement::names().into_iter().chain(["1,2+0,3"]).cycle().take(660) {
            let wrap =
                [Wrap::None, Wrap::None, Wrap::Files, Wrap::Ranks, Wrap::Both][rng.usize(..5)];
            let full = Board::rectangle(rng.usize(1..12), rng.usize(1..12)).unwrap().wrapped(wrap);
            let board = full.without(full.squares().skip(1).filter(|_| rng.usize(..4) == 0));
            let movement = name.parse().unwrap();
            let table: MoveTable = MoveTable::new(&board, movement);
            let graph = Adjacency::of(&board.move_graph(movement).unwrap());
            assert_eq!((table.edge_count(), &table.sides), (graph.edge_count(), &graph.sides()));
            let is_kept =
                board.symmetries().iter().all(|symmetry| table.has_symmetry(&symmetry.image));
            assert!(is_kept || board.is_wrapped());
            for square in 0..graph.len() {
                assert!(table.moves(square).sorted_unstable().eq(graph.neighbours(square)));
                assert_eq!(table.degree(square), graph.degree(square));
                assert_eq!(table.distances([0, square]), graph.distances([0, square]));
            }
        }
    }
}
