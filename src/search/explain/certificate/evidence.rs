//! Chooses the simplest evidence that proves a certificate's claim, and puts it in the referee's
//! format.
//!
//! The *model* is the puzzle compiled for search. An *army* is a set of pieces that the search does
//! not tell apart. An *abstraction* is a smaller puzzle, in which squares are merged into regions
//! that only count their pieces. A *sort* is one army, or several that an abstraction treats as
//! one. The *referee* is the separate program that checks certificates.
//!
//! To prove that no solution is shorter, these are tried in order:
//!
//! 1. prices, if the pieces' distances are enough;
//! 2. the crossings of edges, counted in the puzzle itself;
//! 3. the crossings, counted in abstractions;
//! 4. the moves that groups of pieces need;
//! 5. a list of all positions that the prices and abstractions do not rule out.
//!
//! To prove that there is no solution: the parity of the permutation, then an abstraction whose
//! goal cannot be reached, and then a list of all positions that can be reached.

use itertools::Itertools;
use serde::{Serialize, Serializer};

use super::closure::{Closure, RefereeEstimates};
use super::refutation::{has_wrong_parity, unsolvable_abstraction};
use super::statement::Statement;
use crate::board::{Node, Square};
use crate::limits::{Budget, Stop};
use crate::number::fit;
use crate::puzzle::Puzzle;
use crate::search::bound::PieceGroup;
use crate::search::explain::bounds::ArguedBounds;
use crate::search::explain::crossings::{CountedSpace, GroupCount};
use crate::search::explain::groups::GroupArgument;
use crate::search::explain::prices::SquarePrices;
use crate::search::explain::space::StateSpace;
use crate::search::model::{Direction, Model, Placement, with_key};

/// The letter that stands for each army in a listed position.
const LETTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
/// The referee refuses abstractions that take more than twice this much memory.
const MAX_REFEREE_BYTES: usize = 512 << 20;

/// The `evidence` of a certificate. `docs/certificates.md` says what each key means.
#[derive(Debug, Clone, Default, Serialize)]
pub(super) struct CertificateEvidence {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    prices: Vec<Vec<i32>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    prices_back: Vec<Vec<i32>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    abstractions: Vec<StatedAbstraction>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    groups: Vec<StatedGroup>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    from_start: Vec<PositionList>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    from_goal: Vec<PositionList>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    permutation_parity: bool,
}

/// What the referee needs to build an abstraction: the edges that it keeps, and each army's sort.
#[derive(Debug, Clone, Serialize)]
struct StatedAbstraction {
    /// A move along one of these edges costs 1.
    counted: Vec<[Square; 2]>,
    /// A move along one of these edges costs nothing.
    free: Vec<[Square; 2]>,
    sorts: Vec<usize>,
}

/// Some armies of one piece each, which need this many `moves` even with the board to themselves.
#[derive(Debug, Clone, Serialize)]
struct StatedGroup {
    armies: Vec<usize>,
    moves: usize,
}

/// The positions at one depth. They serialise as a list, but are stored in one string, separated by
/// spaces, which takes a third of the memory.
#[derive(Debug, Clone, Default)]
struct PositionList(String);

impl Serialize for PositionList {
    fn serialize<Output: Serializer>(&self, output: Output) -> Result<Output::Ok, Output::Error> {
        output.collect_seq(self.0.split_whitespace())
    }
}

/// Finds evidence with the model, and translates it for the statement. The two differ in that the
/// model leaves out some fixed pieces, and their squares.
pub(super) struct EvidenceFinder<'a> {
    model: &'a Model,
    statement: &'a Statement,
    /// For each of the model's squares, its index in the statement.
    stated_index: Vec<usize>,
    budget: &'a Budget,
}

impl<'a> EvidenceFinder<'a> {
    pub fn new(
        puzzle: &Puzzle,
        model: &'a Model,
        statement: &'a Statement,
        budget: &'a Budget,
    ) -> Self {
        let board = &puzzle.setup.board;
        let stated_index = model.squares.iter().filter_map(|&square| board.index_of(square));
        Self { model, statement, stated_index: stated_index.collect(), budget }
    }

    /// Evidence that no solution is shorter than `length`.
    pub fn for_length(
        &self,
        bounds: &ArguedBounds<'_>,
        length: usize,
    ) -> Result<CertificateEvidence, Stop> {
        let has_one_goal = self.statement.has_one_goal();
        // If all solutions have the same parity, the referee rules out `length - 1` by itself.
        let stride = if has_one_goal && self.model.parity().is_some() { 2 } else { 1 };
        let is_enough = |bound: usize| bound + stride > length;
        let assignment = bounds.assignment.as_ref();
        let prices_to_goal = assignment.map(|assignment| &assignment.to_goal);
        let mut evidence = CertificateEvidence::default();

        if is_enough(bounds.distances()) {
            evidence.prices = self.stated_prices(prices_to_goal);
            return Ok(evidence);
        }

        // The referee solves the whole puzzle once for each group of edges.
        if let Some(whole) = &bounds.crossings.whole
            && is_enough(whole.total())
            && whole.groups.len() * whole.space.referee_bytes() <= MAX_REFEREE_BYTES
        {
            let counting = |group: &GroupCount| {
                self.stated_abstraction(&whole.space, |edge| group.edges.contains(&edge))
            };
            evidence.abstractions = whole.groups.iter().map(counting).collect();
            return Ok(evidence);
        }

        // There are groups only if they show more than the crossings do.
        if let Some(GroupArgument { partition, .. }) = &bounds.groups
            && is_enough(partition.moves())
        {
            let stated = |group: &PieceGroup| StatedGroup {
                armies: group.pieces.clone(),
                moves: group.moves,
            };
            evidence.groups = partition.groups.iter().map(stated).collect();
            return Ok(evidence);
        }

        let split = &bounds.crossings.split;
        let split_bound: usize = split.iter().map(CountedSpace::total).sum();
        let referee_bytes: usize = split.iter().map(|part| part.space.referee_bytes()).sum();
        let is_useful = split_bound > bounds.distances() && referee_bytes <= MAX_REFEREE_BYTES;
        let spaces =
            if is_useful { split.iter().map(|part| &part.space).collect_vec() } else { Vec::new() };
        evidence.abstractions =
            spaces.iter().map(|space| self.stated_abstraction(space, |_| true)).collect();
        if is_useful && is_enough(split_bound) {
            return Ok(evidence);
        }

        evidence.prices = self.stated_prices(prices_to_goal);
        if has_one_goal {
            evidence.prices_back =
                self.stated_prices(assignment.map(|assignment| &assignment.to_start));
        }
        let estimates = RefereeEstimates::new(assignment, &spaces);
        self.with_positions(evidence, estimates, Some(fit(length - stride)))
    }

    /// Evidence that there is no solution. `method` says how the solver proved that.
    pub fn for_impossibility(&self, method: &str) -> Result<CertificateEvidence, Stop> {
        let mut evidence = CertificateEvidence::default();
        if method == "fixed piece" {
            // No edge needs to be kept. A fixed piece's square has no edges, so it is a region of
            // its own, and the referee sees that the goal asks for something else there.
            let sorts = (0..self.statement.armies.len()).collect();
            let (counted, free) = (Vec::new(), Vec::new());
            evidence.abstractions.push(StatedAbstraction { counted, free, sorts });
        } else if self.statement.has_one_goal() && has_wrong_parity(self.model) {
            evidence.permutation_parity = true;
        } else if let Some(space) = unsolvable_abstraction(self.model, self.budget)? {
            evidence.abstractions.push(self.stated_abstraction(&space, |_| false));
        } else {
            return self.with_positions(evidence, RefereeEstimates::new(None, &[]), None);
        }
        Ok(evidence)
    }

    /// Prices for each army and square of the statement. What the model leaves out costs 0.
    fn stated_prices(&self, prices: Option<&SquarePrices>) -> Vec<Vec<i32>> {
        let Some(prices) = prices else { return Vec::new() };
        let mut stated = vec![vec![0; self.statement.squares().len()]; self.statement.armies.len()];
        for (row, prices) in stated.iter_mut().zip(&prices.by_army) {
            for (&index, &price) in self.stated_index.iter().zip(prices) {
                row[index] = price;
            }
        }
        stated
    }

    fn stated_abstraction(
        &self,
        space: &StateSpace,
        is_counted: impl Fn(usize) -> bool,
    ) -> StatedAbstraction {
        let (mut counted, mut free) = (Vec::new(), Vec::new());
        for (edge, &(square, other)) in space.kept.iter().enumerate() {
            let list = if is_counted(edge) { &mut counted } else { &mut free };
            list.push([self.model.squares[square], self.model.squares[other]]);
        }
        let mut sorts = space.sort_of.clone();
        sorts.resize(self.statement.armies.len(), 0);
        StatedAbstraction { counted, free, sorts }
    }

    /// Adds the lists of positions that rule out every solution of up to `longest` moves, or with
    /// `None` every solution.
    fn with_positions(
        &self,
        mut evidence: CertificateEvidence,
        estimates: RefereeEstimates<'_>,
        longest: Option<i64>,
    ) -> Result<CertificateEvidence, Stop> {
        let (model, statement) = (self.model, self.statement);
        if statement.armies.len() > LETTERS.len() {
            return Err(Stop::Size);
        }
        let cells = statement.squares().len();
        // Every written position has the fixed pieces that the model leaves out.
        let background_letter = |square: &Square| {
            let army = statement.armies.iter().position(|army| army.start.contains(square));
            army.filter(|&army| army >= model.armies.len()).map_or(b'.', |army| LETTERS[army])
        };
        let background = statement.squares().iter().map(background_letter).collect_vec();
        let mut lease = self.budget.lease(0)?;
        let mut write = |direction: Direction, depth: usize, placement: &Placement| {
            let layers = match direction {
                Direction::Forward => &mut evidence.from_start,
                Direction::Backward => &mut evidence.from_goal,
            };
            layers.resize_with(depth + 1, PositionList::default);
            let mut letters = background.clone();
            for army in model.army_ids() {
                for square in placement.squares(army) {
                    letters[self.stated_index[square]] = LETTERS[army.index()];
                }
            }
            lease.grow(2 * (cells + 1))?;
            layers[depth].0.extend(letters.into_iter().map(char::from).chain([' ']));
            Ok(())
        };
        let is_two_sided = longest.is_some() && statement.has_one_goal();
        let closure = Closure { model, estimates, longest, is_two_sided, cells };
        with_key!(model, K => closure.list::<K>(self.budget, &mut write))?;
        Ok(evidence)
    }
}
