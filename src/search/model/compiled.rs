//! A puzzle compiled for search: numbered squares, armies, move tables and compact keys.

use std::sync::Arc;

use itertools::Itertools;

use super::army::{Army, Demand, Table};
use super::codec::Codec;
use super::ids::{ArmyId, SquareId};
use super::key::Key;
use super::placement::Placement;
use super::properties::{Properties, Property};
use super::step::{Direction, Step};
use crate::board::{Adjacency, Board, Movement, Node, Square};
use crate::limits::{Budget, Lease, Stop};
use crate::puzzle::{Color, Goal, Kind, Occupancy, Setup};
use crate::search::tuning::Tuning;

#[derive(Debug, Clone)]
pub(crate) struct Model {
    /// The puzzle's board, less the squares of pieces that only ever stand in the way.
    pub board: Board,
    pub squares: Vec<Square>,
    pub armies: Vec<Army>,
    pub tables: Arc<[Table]>,
    pub properties: Properties,
    pub start: Placement,
    pub demands: Vec<Demand>,
    /// The goal, if it is a single position.
    pub goal: Option<Placement>,
    pub codec: Codec,
    /// No position has more steps than this.
    pub max_steps: usize,
    /// About how many a position has.
    pub usual_steps: usize,
    pub tuning: Tuning,
    _lease: Arc<Lease>,
}

/// The table of each of `movements`, and their memory.
fn compile(
    board: &Board,
    movements: &[Movement],
    budget: &Budget,
) -> Result<(Vec<Table>, Lease), Stop> {
    let mut lease = budget.lease(0)?;
    let mut tables = Vec::new();
    for &movement in movements {
        // A small puzzle gets its reasons even with no time at all.
        if tables.len() * board.square_count() > 10_000 {
            budget.check()?;
        }
        lease.grow(Table::bytes(board, movement))?;
        tables.push(Table::new(board, movement));
    }
    Ok((tables, lease))
}

impl Model {
    /// With a `goal`, pieces that it cannot tell apart form one army.
    pub fn new(
        setup: &Setup,
        goal: Option<&Goal>,
        tuning: &Tuning,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let is_wall = |kind: Kind| setup.rules.is_wall(setup.piece(kind));
        let walls = setup.start.iter().filter(|&(_, &kind)| is_wall(kind));
        let board = setup.board.without(walls.map(|(&square, _)| square));
        let squares: Vec<Square> = board.squares().collect();
        let class = |kind: Kind| goal.map_or(kind, |goal| goal.alike[kind.0]);
        let leaders =
            setup.kinds().filter(|&kind| !is_wall(kind) && class(kind) == kind).collect_vec();
        let army_of = |kind: Kind| leaders.binary_search(&class(kind)).ok().map(ArmyId::new);

        let movements =
            leaders.iter().map(|&kind| setup.piece(kind).movement).unique().collect_vec();
        let (tables, mut lease) = compile(&board, &movements, budget)?;
        let army = |&leader: &Kind| {
            let piece = setup.piece(leader).clone();
            let count = setup.start.values().filter(|&&kind| class(kind) == leader).count();
            let table = movements.iter().take_while(|&&other| other != piece.movement).count();
            Army { piece, kind: leader, count, table }
        };
        let armies: Vec<Army> = leaders.iter().map(army).collect();

        let place = |pieces: &Occupancy| {
            let mut placement = Placement::new(armies.len(), squares.len());
            for (&square, &kind) in pieces {
                if let Some((army, square)) = army_of(kind).zip(board.index_of(square)) {
                    placement.toggle(army, SquareId::new(square));
                }
            }
            placement
        };
        let demand = |square: &Square| match goal.and_then(|goal| goal.wanted.get(square)) {
            None => Demand::Anything,
            Some(wanted) => Demand::exactly(wanted.and_then(army_of)),
        };
        let demands: Vec<Demand> = squares.iter().map(demand).collect();
        let pieces: usize = armies.iter().map(|army| army.count).sum();
        let places_all = demands.iter().filter_map(|demand| demand.army()).count() == pieces;
        let goal = goal.filter(|_| places_all).map(|goal| place(&goal.placed()));
        let properties = Properties::of(setup.rules, &tables, goal.is_some());

        let (max_steps, usual_steps) = count_steps(&armies, &tables, properties, squares.len());
        // Each thread lists the steps of one position at a time.
        let list_bytes = 2 * max_steps * size_of::<Step>();
        if list_bytes > 1 << 20 {
            lease.grow(list_bytes.saturating_mul(budget.threads() + 1))?;
        }
        let mut model = Self {
            start: place(&setup.start),
            codec: Codec::new(&armies, squares.len(), properties.alternates),
            tables: tables.into(),
            goal: None,
            board,
            squares,
            armies,
            properties,
            demands,
            max_steps,
            usual_steps,
            tuning: *tuning,
            _lease: Arc::new(lease),
        };
        if let Some(goal) = goal {
            model.aim_at(goal);
        }
        Ok(model)
    }

    fn aim_at(&mut self, goal: Placement) {
        self.demands = goal.contents(self.squares.len()).into_iter().map(Demand::exactly).collect();
        self.goal = Some(goal);
    }

    /// The puzzle of getting from one position to another, with the same board, armies and rules.
    pub fn between(&self, start: Placement, goal: Placement) -> Self {
        let mut part = Self { start, properties: self.properties.with_one_goal(), ..self.clone() };
        part.aim_at(goal);
        part
    }

    pub fn starting_at(&self, start: Placement) -> Self {
        Self { start, ..self.clone() }
    }

    /// What a search in `direction` must end with.
    pub fn demands_of(&self, direction: Direction) -> Vec<Demand> {
        match direction {
            Direction::Forward => self.demands.clone(),
            Direction::Backward => {
                self.start.contents(self.squares.len()).into_iter().map(Demand::exactly).collect()
            }
        }
    }

    pub fn has(&self, required: &[Property]) -> bool {
        self.properties.has(required)
    }

    pub fn square_ids(&self) -> impl DoubleEndedIterator<Item = SquareId> + Clone + use<> {
        (0..self.squares.len()).map(SquareId::new)
    }

    #[inline]
    pub fn army_ids(&self) -> impl Iterator<Item = ArmyId> + Clone + use<> {
        (0..self.armies.len()).map(ArmyId::new)
    }

    #[inline]
    pub fn table(&self, army: ArmyId) -> &Table {
        &self.tables[self.armies[army].table]
    }

    /// The graph of everyone's single steps.
    pub fn joint_graph(&self) -> Adjacency<SquareId> {
        Adjacency::from_fn(self.squares.len(), |square: SquareId| {
            self.tables.iter().flat_map(move |table| table.steps.neighbours(square))
        })
    }

    /// A position in the puzzle's own terms, with the pieces that only stand in the way.
    pub fn occupancy(&self, setup: &Setup, placement: &Placement) -> Occupancy {
        let mut pieces = setup.start.clone();
        pieces.retain(|&square, _| !self.board.contains(square));
        for army in self.army_ids() {
            pieces.extend(
                placement
                    .squares(army)
                    .map(|square| (self.squares[square], self.armies[army].kind)),
            );
        }
        pieces
    }

    pub fn piece_count(&self) -> usize {
        self.armies.iter().map(|army| army.count).sum()
    }

    pub fn empty_count(&self) -> usize {
        self.squares.len() - self.piece_count()
    }

    /// The number of ways to place the pieces, unless that overflows.
    pub fn position_count(&self) -> Option<usize> {
        let counts = self.armies.iter().map(|army| army.count);
        crate::number::arrangements([self.empty_count()].into_iter().chain(counts))
    }

    pub fn is_goal(&self, placement: &Placement) -> bool {
        match &self.goal {
            Some(goal) => goal.same_squares(placement),
            None => self.square_ids().all(|square| match self.demands[square] {
                Demand::Anything => true,
                Demand::Empty => !placement.is_occupied(square),
                Demand::Army(army) => placement.holds(army, square),
            }),
        }
    }

    /// The positions that a search in `direction` sets out from: one for each colour that may be to
    /// move.
    pub fn origin_placements(&self, direction: Direction) -> Vec<Placement> {
        let (origin, first) = match direction {
            Direction::Forward => (Some(&self.start), self.properties.first),
            Direction::Backward => (self.goal.as_ref(), None),
        };
        let turns = match first {
            None if self.properties.alternates => vec![Color::White, Color::Black],
            first => vec![first.unwrap_or(Color::White)],
        };
        let with_turn = |(origin, turn): (&Placement, Color)| {
            let mut origin = origin.clone();
            origin.turn = turn;
            origin
        };
        origin.into_iter().cartesian_product(turns).map(with_turn).collect()
    }

    /// Their keys, sorted.
    pub fn origins<K: Key>(&self, direction: Direction) -> Vec<K> {
        let origins = self.origin_placements(direction);
        origins.iter().map(|origin| self.codec.encode(origin)).sorted().collect()
    }

    /// The parity of every solution's length, if they all have the same: each step then changes
    /// the number of pieces on one side by one.
    pub fn parity(&self) -> Option<usize> {
        const REQUIRES: &[Property] =
            &[Property::PebbleMoves, Property::UnitMoves, Property::Bipartite];
        let goal = self.goal.as_ref().filter(|_| self.has(REQUIRES))?;
        let mut on_one_side = 0;
        for army in self.army_ids() {
            let sides = self.table(army).sides.as_ref()?;
            let squares = self.start.squares(army).chain(goal.squares(army));
            on_one_side += squares.filter(|&square| sides[square]).count();
        }
        Some(on_one_side % 2)
    }

    /// The least length from `length` up that parity allows a solution to have.
    pub fn feasible_length(&self, length: usize) -> usize {
        length + self.parity().map_or(0, |parity| (length ^ parity) & 1)
    }
}

/// The most steps that a position can have, and about how many it usually has.
fn count_steps(
    armies: &[Army],
    tables: &[Table],
    properties: Properties,
    squares: usize,
) -> (usize, usize) {
    let empty = squares - armies.iter().map(|army| army.count).sum::<usize>();
    let degrees: Vec<_> = tables
        .iter()
        .map(|table| (table.max_degree(), 2 * table.edge_count() * 16 / squares.max(1)))
        .collect();
    let mut most = 0;
    let mut usual = 0;
    for army in armies {
        let (highest, sixteenths) = degrees[army.table];
        if properties.chains_moves {
            most += army.count * empty;
            usual += 16 * army.count * (empty * empty / squares);
        } else {
            most += (army.count.min(empty) * highest).min(army.count * empty);
            usual += army.count * (sixteenths * empty / squares);
        }
    }
    (most.max(1), (usual / 16).max(1))
}
