//! A claim with its evidence, for a checker that trusts none of this crate.
//!
//! It takes the plainest evidence that proves the whole claim, and never a weaker claim.

use itertools::Itertools;
use serde::{Serialize, Serializer};

use super::Grounds;
use super::closure::{Closure, Estimates};
use super::crossings::total;
use super::refutation::{has_wrong_parity, refutation};
use super::space::Space;
use super::statement::Statement;
use crate::board::{Node, Square};
use crate::error::Error;
use crate::limits::{Budget, Stop};
use crate::number::fit;
use crate::puzzle::{Puzzle, Solution};
use crate::remedy::Remedy;
use crate::search::model::{Direction, Model, Placement, with_key};
use crate::search::solve::MoveEntry;
use crate::search::{Answer, Outcome};

/// What stands for each army in a listed position.
const LETTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
/// The referee refuses abstractions that take more than twice this.
const MOST_REFEREE_BYTES: usize = 512 << 20;

/// A proof that `kgraph-referee` can check. It serialises to that program's JSON.
#[derive(Debug, Clone, Serialize)]
pub struct Certificate {
    format: u32,
    puzzle: Statement,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    impossible: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Moves>,
    evidence: Support,
}

#[derive(Debug, Clone)]
struct Moves(Solution);

impl Serialize for Moves {
    fn serialize<Output: Serializer>(&self, output: Output) -> Result<Output::Ok, Output::Error> {
        output.collect_seq(MoveEntry::all(&self.0))
    }
}

#[derive(Debug, Clone, Default, Serialize)]
struct Support {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    prices: Vec<Vec<i32>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    prices_back: Vec<Vec<i32>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    abstractions: Vec<Outline>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    from_start: Vec<Layer>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    from_goal: Vec<Layer>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    permutation_parity: bool,
}

#[derive(Debug, Clone, Serialize)]
struct Outline {
    counted: Vec<[Square; 2]>,
    free: Vec<[Square; 2]>,
    sorts: Vec<usize>,
}

/// Positions apart by spaces, which take a third of the memory of a list of them.
#[derive(Debug, Clone, Default)]
struct Layer(String);

impl Serialize for Layer {
    fn serialize<Output: Serializer>(&self, output: Output) -> Result<Output::Ok, Output::Error> {
        output.collect_seq(self.0.split_whitespace())
    }
}

impl Certificate {
    pub(super) fn new(
        puzzle: &Puzzle,
        answer: &Answer,
        grounds: Result<Grounds<'_>, Stop>,
        budget: &Budget,
    ) -> Result<Self, Error> {
        if let Outcome::Stopped { by, .. } = answer.outcome {
            return Err(shortfall(by, "the answer was not proved"));
        }
        let solution = answer.outcome.solution();
        let certify = |grounds: Grounds<'_>| {
            let statement = Statement::new(puzzle, grounds.model);
            let places = grounds
                .model
                .squares
                .iter()
                .filter_map(|&square| puzzle.setup.board.index_of(square))
                .collect();
            let writer = Writer { model: grounds.model, statement: &statement, places, budget };
            let evidence = match solution {
                Some(solution) => writer.of_length(&grounds, solution.length())?,
                None => writer.of_impossibility(answer.proof.method)?,
            };
            let (length, moves) = (solution.map(Solution::length), solution.cloned().map(Moves));
            Ok(Self {
                format: 1,
                puzzle: statement,
                impossible: solution.is_none(),
                length,
                moves,
                evidence,
            })
        };
        grounds.and_then(certify).map_err(|stop| shortfall(stop, "its evidence was not finished"))
    }
}

fn shortfall(stop: Stop, what: &str) -> Error {
    match stop {
        Stop::Size => Error::too_large(
            "there is no certificate: none was found within 5,000,000 positions and 200 MB",
            "the answer stands on kgraph's own search; only a smaller puzzle can be certified",
        ),
        _ => Error::too_large(
            format!("there is no certificate: {what} before {stop}"),
            Remedy::RaiseLimits,
        ),
    }
}

struct Writer<'a> {
    model: &'a Model,
    statement: &'a Statement,
    /// For each of the model's squares, its index in the statement.
    places: Vec<usize>,
    budget: &'a Budget,
}

impl Writer<'_> {
    fn of_length(&self, grounds: &Grounds<'_>, length: usize) -> Result<Support, Stop> {
        let has_one_goal = self.statement.has_one_goal();
        let stride = if has_one_goal && self.model.parity().is_some() { 2 } else { 1 };
        let is_enough = |bound: usize| bound + stride > length;
        let mut support = Support::default();
        let prices = |end: usize| {
            grounds
                .matching
                .as_ref()
                .map(|matching| self.prices(&matching.prices[end]))
                .unwrap_or_default()
        };
        if is_enough(grounds.distances()) {
            return Ok(Support { prices: prices(0), ..support });
        }
        if let Some((space, counts)) = &grounds.crossings.whole
            && is_enough(total(counts))
            && counts.len() * space.referee_bytes() <= MOST_REFEREE_BYTES
        {
            support.abstractions = counts
                .iter()
                .map(|(counted, _)| self.outline(space, |edge| counted.contains(&edge)))
                .collect();
            return Ok(support);
        }
        let split = &grounds.crossings.split;
        let bound: usize = split.iter().map(|(_, counts)| total(counts)).sum();
        let mut spaces = split.iter().map(|(space, _)| space).collect_vec();
        if bound <= grounds.distances()
            || spaces.iter().map(|space| space.referee_bytes()).sum::<usize>() > MOST_REFEREE_BYTES
        {
            spaces.clear();
        }
        support.abstractions = spaces.iter().map(|space| self.outline(space, |_| true)).collect();
        if is_enough(bound) && !spaces.is_empty() {
            return Ok(support);
        }
        support.prices = prices(0);
        if has_one_goal {
            support.prices_back = prices(1);
        }
        let estimates = Estimates::new(grounds.matching.as_ref(), &spaces);
        self.with_positions(support, estimates, Some(fit(length - stride)))
    }

    fn of_impossibility(&self, method: &str) -> Result<Support, Stop> {
        let model = self.model;
        let by = |space: &Space| Support {
            abstractions: vec![self.outline(space, |_| false)],
            ..Support::default()
        };
        if method == "fixed piece" {
            // The referee gives each fixed piece a region of its own, where it sees the fault.
            let sorts = (0..self.statement.armies.len()).collect();
            return Ok(Support {
                abstractions: vec![Outline { counted: Vec::new(), free: Vec::new(), sorts }],
                ..Support::default()
            });
        }
        if self.statement.has_one_goal() && has_wrong_parity(model) {
            return Ok(Support { permutation_parity: true, ..Support::default() });
        }
        match refutation(model, self.budget)? {
            Some(space) => Ok(by(&space)),
            None => self.with_positions(Support::default(), Estimates::new(None, &[]), None),
        }
    }

    fn prices(&self, prices: &[Vec<i32>]) -> Vec<Vec<i32>> {
        let mut all = vec![vec![0; self.statement.squares.len()]; self.statement.armies.len()];
        for (row, prices) in all.iter_mut().zip(prices) {
            for (&place, &price) in self.places.iter().zip(prices) {
                row[place] = price;
            }
        }
        all
    }

    fn outline(&self, space: &Space, is_counted: impl Fn(usize) -> bool) -> Outline {
        let edges = |wanted: bool| {
            let own = space.kept.iter().enumerate().filter(|(edge, _)| is_counted(*edge) == wanted);
            own.map(|(_, &(a, b))| [self.model.squares[a], self.model.squares[b]]).collect()
        };
        let sorts = space.sort_of.iter().copied().pad_using(self.statement.armies.len(), |_| 0);
        Outline { counted: edges(true), free: edges(false), sorts: sorts.collect() }
    }

    fn with_positions(
        &self,
        mut support: Support,
        estimates: Estimates<'_>,
        longest: Option<i64>,
    ) -> Result<Support, Stop> {
        let (model, statement) = (self.model, self.statement);
        if statement.armies.len() > LETTERS.len() {
            return Err(Stop::Size);
        }
        let cells = statement.squares.len();
        let holder =
            |square: &Square| statement.armies.iter().position(|army| army.start.contains(square));
        let fixed = |square: &Square| {
            holder(square)
                .filter(|&army| army >= model.armies.len())
                .map_or(b'.', |army| LETTERS[army])
        };
        let blank = statement.squares.iter().map(fixed).collect_vec();
        let mut lease = self.budget.lease(0)?;
        let mut list = |direction: Direction, depth: usize, placement: &Placement| {
            let layers = if direction == Direction::Forward {
                &mut support.from_start
            } else {
                &mut support.from_goal
            };
            layers.resize_with(depth + 1, Layer::default);
            let mut letters = blank.clone();
            for army in model.army_ids() {
                for square in placement.squares(army) {
                    letters[self.places[square]] = LETTERS[army.index()];
                }
            }
            lease.grow(2 * (cells + 1))?;
            layers[depth].0.extend(letters.into_iter().map(char::from).chain([' ']));
            Ok(())
        };
        let is_two_sided = longest.is_some() && statement.has_one_goal();
        let closure = Closure { model, estimates, longest, is_two_sided, cells };
        with_key!(model, K => closure.list::<K>(self.budget, &mut list))?;
        Ok(support)
    }
}
