//! The [`Model`]: everything that a search needs to know about one puzzle, in numbers.
//!
//! An *army* is a set of pieces that the search does not tell apart. A *key* is a position packed
//! into bits.

use std::sync::Arc;

use itertools::Itertools;

use super::army::{Army, ArmyTable, Demand};
use super::codec::Codec;
use super::ids::{ArmyId, SquareId};
use super::key::Key;
use super::placement::Placement;
use super::properties::{Properties, Property};
use super::step::{Direction, Step, StepCounts};
use crate::board::{Adjacency, Board, Movement, Node, Square};
use crate::limits::{Budget, Lease, Stop};
use crate::number::arrangements;
use crate::puzzle::{Color, Goal, Kind, Occupancy, Setup};
use crate::search::tuning::Tuning;

/// Tables of this many squares in all are built even if time has run out. A small puzzle then still
/// gets the reasons that need no search.
const SQUARES_WITHOUT_A_CHECK: usize = 10_000;

/// A list of one position's steps is counted against the memory limit only if it can be larger.
const UNCOUNTED_LIST_BYTES: usize = 1 << 20;

/// A puzzle with its squares and armies numbered from 0.
#[derive(Debug, Clone)]
pub(crate) struct Model {
    /// The puzzle's board. A piece that never moves, and only stands in the way, has become a hole.
    pub board: Board,
    /// The square that each [`SquareId`] stands for.
    pub squares: Vec<Square>,
    pub armies: Vec<Army>,
    /// One table for each way of moving.
    pub tables: Arc<[ArmyTable]>,
    pub properties: Properties,
    pub start: Placement,
    /// What the goal asks of each square.
    pub demands: Vec<Demand>,
    /// The goal, if it is a single position.
    pub goal: Option<Placement>,
    pub codec: Codec,
    pub steps_per_position: StepCounts,
    pub tuning: Tuning,
    /// Keeps the memory of the other fields counted against the memory limit.
    _lease: Arc<Lease>,
}

/// Builds the table of each of `movements`, and adds their memory to `lease`.
fn move_tables(
    board: &Board,
    movements: &[Movement],
    budget: &Budget,
    lease: &mut Lease,
) -> Result<Vec<ArmyTable>, Stop> {
    let mut tables = Vec::new();
    for &movement in movements {
        if tables.len() * board.square_count() > SQUARES_WITHOUT_A_CHECK {
            budget.check()?;
        }
        lease.grow(ArmyTable::bytes(board, movement))?;
        tables.push(ArmyTable::new(board, movement));
    }
    Ok(tables)
}

impl Model {
    /// Pieces that `goal` does not tell apart form one army. Without a goal, each kind of piece is
    /// an army.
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

        // An army is known by the first of its kinds.
        let first_alike = |kind: Kind| goal.map_or(kind, |goal| goal.alike[kind.0]);
        let army_kinds =
            setup.kinds().filter(|&kind| !is_wall(kind) && first_alike(kind) == kind).collect_vec();
        let army_of =
            |kind: Kind| army_kinds.binary_search(&first_alike(kind)).ok().map(ArmyId::new);

        let movements =
            army_kinds.iter().map(|&kind| setup.piece(kind).movement).unique().collect_vec();
        let mut lease = budget.lease(0)?;
        let tables = move_tables(&board, &movements, budget, &mut lease)?;
        let army = |&kind: &Kind| {
            let piece = setup.piece(kind).clone();
            let count = setup.start.values().filter(|&&other| first_alike(other) == kind).count();
            let table = movements.iter().take_while(|&&other| other != piece.movement).count();
            Army { piece, kind, count, table }
        };
        let armies: Vec<Army> = army_kinds.iter().map(army).collect();

        let placement_of = |pieces: &Occupancy| {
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
        let places_every_piece =
            demands.iter().filter_map(|demand| demand.army()).count() == pieces;
        let single_goal = match goal {
            Some(goal) if places_every_piece => Some(placement_of(&goal.placed())),
            _ => None,
        };

        let properties = Properties::new(setup.rules, &tables);
        let steps_per_position =
            StepCounts::new(&armies, &tables, properties.chains_moves, squares.len());
        // Each thread lists the steps of one position at a time.
        let list_bytes = 2 * steps_per_position.most * size_of::<Step>();
        if list_bytes > UNCOUNTED_LIST_BYTES {
            lease.grow(list_bytes.saturating_mul(budget.threads() + 1))?;
        }
        let mut model = Self {
            start: placement_of(&setup.start),
            codec: Codec::new(&armies, squares.len(), properties.alternates),
            tables: tables.into(),
            goal: None,
            board,
            squares,
            armies,
            properties,
            demands,
            steps_per_position,
            tuning: *tuning,
            _lease: Arc::new(lease),
        };
        if let Some(goal) = single_goal {
            model.set_goal(goal);
        }
        Ok(model)
    }

    fn set_goal(&mut self, goal: Placement) {
        self.demands = self.demands_for(&goal);
        self.properties = self.properties.with_one_goal();
        self.goal = Some(goal);
    }

    /// The demands that `placement` meets, and no other position does.
    fn demands_for(&self, placement: &Placement) -> Vec<Demand> {
        placement.contents(self.squares.len()).into_iter().map(Demand::exactly).collect()
    }

    /// The puzzle of getting from one position to another, with the same board, armies and rules.
    pub fn between(&self, start: Placement, goal: Placement) -> Self {
        let mut part = self.starting_at(start);
        part.set_goal(goal);
        part
    }

    /// The same puzzle from another start.
    pub fn starting_at(&self, start: Placement) -> Self {
        Self { start, ..self.clone() }
    }

    /// What a search in `direction` must end with: the goal if it goes forward, and else the start.
    pub fn demands_of(&self, direction: Direction) -> Vec<Demand> {
        match direction {
            Direction::Forward => self.demands.clone(),
            Direction::Backward => self.demands_for(&self.start),
        }
    }

    /// Whether all of the `required` properties hold.
    #[inline]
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
    pub fn table(&self, army: ArmyId) -> &ArmyTable {
        &self.tables[self.armies[army].table]
    }

    /// The graph that has an edge wherever some army has a single step.
    pub fn joint_graph(&self) -> Adjacency<SquareId> {
        Adjacency::from_fn(self.squares.len(), |square: SquareId| {
            self.tables.iter().flat_map(move |table| table.steps.neighbours(square))
        })
    }

    /// Turns `placement` back into the puzzle's own terms, with the pieces that had become holes.
    pub fn occupancy(&self, setup: &Setup, placement: &Placement) -> Occupancy {
        let mut pieces = setup.start.clone();
        pieces.retain(|&square, _| !self.board.contains(square));
        for army in self.army_ids() {
            for square in placement.squares(army) {
                pieces.insert(self.squares[square], self.armies[army].kind);
            }
        }
        pieces
    }

    pub fn piece_count(&self) -> usize {
        self.armies.iter().map(|army| army.count).sum()
    }

    pub fn empty_count(&self) -> usize {
        self.squares.len() - self.piece_count()
    }

    /// The number of ways to place the pieces, reachable or not. `None` if that overflows.
    pub fn position_count(&self) -> Option<usize> {
        let counts = self.armies.iter().map(|army| army.count);
        arrangements([self.empty_count()].into_iter().chain(counts))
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

    /// The positions that a search in `direction` sets out from: the start or the goal, once for
    /// each colour that may be to move there. A goal that is not one position gives none.
    pub fn origin_placements(&self, direction: Direction) -> Vec<Placement> {
        let (origin, to_move) = match direction {
            Direction::Forward => (Some(&self.start), self.properties.first),
            Direction::Backward => (self.goal.as_ref(), None),
        };
        let Some(origin) = origin else { return Vec::new() };
        let turns = match to_move {
            None if self.properties.alternates => vec![Color::White, Color::Black],
            _ => vec![to_move.unwrap_or(Color::White)],
        };
        let with_turn = |turn: Color| {
            let mut origin = origin.clone();
            origin.turn = turn;
            origin
        };
        turns.into_iter().map(with_turn).collect()
    }

    /// The keys of [`Self::origin_placements`], sorted.
    pub fn origins<K: Key>(&self, direction: Direction) -> Vec<K> {
        let origins = self.origin_placements(direction);
        let mut keys: Vec<K> = origins.iter().map(|origin| self.codec.encode(origin)).collect();
        keys.sort_unstable();
        keys
    }
}
