//! A puzzle compiled for search: numbered squares, armies, move tables and compact keys.

mod codec;
mod key;
mod placement;
mod steps;
mod symmetry;

use std::sync::Arc;

use itertools::Itertools;

pub(super) use codec::{Codec, with_key};
pub(super) use key::Key;
pub(super) use placement::Placement;
pub(super) use steps::{Direction, Step};
pub(super) use symmetry::Relabelling;

use crate::board::{Board, MoveTable, Movement, Square};
use crate::limits::{Budget, Lease, Stop};
use crate::puzzle::{Color, Goal, Kind, Occupancy, Piece, Rules, Setup};

/// Pieces that the search does not tell apart.
#[derive(Debug, Clone)]
pub(super) struct Army {
    pub piece: Piece,
    pub count: usize,
    /// The index of its [`MoveTable`].
    pub table: usize,
}

/// What the goal asks of a square.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Demand {
    Anything,
    Empty,
    Army(usize),
}

impl Demand {
    pub fn accepts(self, army: usize) -> bool {
        self == Self::Anything || self == Self::Army(army)
    }
}

#[derive(Debug, Clone)]
pub(super) struct Model {
    /// The puzzle's board, less the squares of pieces that only ever stand in the way.
    pub board: Board,
    pub squares: Vec<Square>,
    pub armies: Vec<Army>,
    pub tables: Arc<[MoveTable]>,
    pub rules: Rules,
    pub start: Placement,
    pub demands: Vec<Demand>,
    /// The goal, if it is a single position.
    pub goal: Option<Placement>,
    pub codec: Codec,
    /// No position has more steps than this.
    pub max_steps: usize,
    lease: Option<Arc<Lease>>,
}

impl Model {
    /// With a `goal`, pieces that it cannot tell apart form one army.
    pub fn new(setup: &Setup, goal: Option<&Goal>, budget: &Budget) -> Result<Self, Stop> {
        let is_wall = |kind: Kind| {
            let piece = setup.piece(kind);
            piece.movement == Movement::FIXED && !(setup.rules.no_attack && piece.color.is_some())
        };
        let board = setup.board.without(
            setup.start.iter().filter(|&(_, &kind)| is_wall(kind)).map(|(&square, _)| square),
        );
        let squares: Vec<Square> = board.squares().collect();
        let class = |kind: Kind| goal.map_or(kind, |goal| goal.alike[kind.0]);
        let leaders: Vec<Kind> =
            setup.kinds().filter(|&kind| !is_wall(kind) && class(kind) == kind).collect();
        let army_of = |kind: Kind| leaders.binary_search(&class(kind)).ok();

        let movements: Vec<Movement> =
            leaders.iter().map(|&kind| setup.piece(kind).movement).unique().collect();
        let mut lease = budget.lease(0)?;
        let mut tables = Vec::new();
        for &movement in &movements {
            if !tables.is_empty() && squares.len() > 1000 {
                budget.check()?;
            }
            lease.grow(MoveTable::bytes(&board, movement))?;
            tables.push(MoveTable::new(&board, movement));
        }
        let army = |&leader: &Kind| {
            let piece = setup.piece(leader).clone();
            let count = setup.start.values().filter(|&&kind| class(kind) == leader).count();
            Army {
                count,
                table: movements.iter().take_while(|&&movement| movement != piece.movement).count(),
                piece,
            }
        };
        let armies: Vec<Army> = leaders.iter().map(army).collect();

        let place = |position: &Occupancy| {
            let mut placement = Placement::new(armies.len(), squares.len());
            for (army, square) in position
                .iter()
                .filter_map(|(&square, &kind)| army_of(kind).zip(board.index_of(square)))
            {
                placement.toggle(army, square);
            }
            placement
        };
        let demand = |square: &Square| match goal.and_then(|goal| goal.wanted.get(square)) {
            None => Demand::Anything,
            Some(wanted) => wanted.and_then(army_of).map_or(Demand::Empty, Demand::Army),
        };
        let demands: Vec<Demand> = squares.iter().map(demand).collect();
        let pieces: usize = armies.iter().map(|army| army.count).sum();
        let is_exact =
            demands.iter().filter(|demand| matches!(demand, Demand::Army(_))).count() == pieces;
        let (start, goal) =
            (place(&setup.start), goal.filter(|_| is_exact).map(|goal| place(&goal.placed())));
        let codec = Codec::new(&armies, squares.len(), setup.rules.alternate());
        let mut model = Self {
            board,
            squares,
            armies,
            tables: tables.into(),
            max_steps: 0,
            lease: None,
            rules: setup.rules,
            start,
            demands,
            goal: None,
            codec,
        };
        model.max_steps = model.count_max_steps();
        // Each thread lists the steps of one position at a time.
        let list_bytes = 2 * model.max_steps * size_of::<Step>();
        if list_bytes > 1 << 20 {
            lease.grow(list_bytes.saturating_mul(budget.threads() + 1))?;
        }
        model.lease = Some(Arc::new(lease));
        if let Some(goal) = goal {
            model.aim_at(goal);
        }
        Ok(model)
    }

    /// Makes one position the goal.
    pub fn aim_at(&mut self, goal: Placement) {
        self.demands = (0..self.squares.len())
            .map(|square| goal.army_at(square).map_or(Demand::Empty, Demand::Army))
            .collect();
        self.goal = Some(goal);
    }

    pub fn table(&self, army: usize) -> &MoveTable {
        &self.tables[self.armies[army].table]
    }

    pub fn piece_count(&self) -> usize {
        self.armies.iter().map(|army| army.count).sum()
    }

    /// The number of ways to place the pieces, unless that overflows.
    pub fn position_count(&self) -> Option<usize> {
        let empty = self.squares.len() - self.piece_count();
        crate::number::arrangements(
            [empty].into_iter().chain(self.armies.iter().map(|army| army.count)),
        )
    }

    pub fn is_goal(&self, placement: &Placement) -> bool {
        match &self.goal {
            Some(goal) => goal.same_squares(placement),
            None => self.demands.iter().enumerate().all(|(square, demand)| match *demand {
                Demand::Anything => true,
                Demand::Empty => !placement.is_occupied(square),
                Demand::Army(army) => placement.holds(army, square),
            }),
        }
    }

    /// The sorted keys that a search in `direction` sets out from: one for each colour that may be to move.
    pub fn origins<K: Key>(&self, direction: Direction) -> Vec<K> {
        let (origin, first) = match direction {
            Direction::Forward => (Some(&self.start), self.rules.first),
            Direction::Backward => (self.goal.as_ref(), None),
        };
        let with_turn = |(origin, turn): (&Placement, Color)| {
            let mut origin = origin.clone();
            origin.turn = turn;
            self.codec.encode(&origin)
        };
        let turns = [Color::White, Color::Black]
            .into_iter()
            .filter(|&turn| first.is_none_or(|first| first == turn));
        origin.into_iter().cartesian_product(turns).map(with_turn).sorted().dedup().collect()
    }

    /// A number that every step turns from 0 to 1 or back, if there is one.
    pub fn parity(&self, placement: &Placement) -> Option<usize> {
        if self.rules.chains_moves() {
            return None;
        }
        let army_parity = |army: usize| {
            Some(
                placement
                    .squares(army)
                    .filter(|&square| {
                        self.table(army).sides.as_ref().is_some_and(|sides| sides[square])
                    })
                    .count(),
            )
            .filter(|_| self.table(army).sides.is_some())
        };
        Some((0..self.armies.len()).map(army_parity).sum::<Option<usize>>()? % 2)
    }

    /// The least length from `length` up that parity allows a solution to have.
    pub fn feasible_length(&self, length: usize) -> usize {
        let parity = self
            .goal
            .as_ref()
            .and_then(|goal| Some(self.parity(goal)? ^ self.parity(&self.start)?));
        length + parity.map_or(0, |parity| (length ^ parity) & 1)
    }
}
