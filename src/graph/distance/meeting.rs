//! The best square for several pieces to meet on.
//!
//! The whole board is searched once from each piece. Each square adds up its distances as they
//! come, so only one grid is held at a time.

use super::navigator::{Navigator, Route};
use crate::board::{Notation, Square};
use crate::error::{Error, ErrorKind};
use crate::limits::{Budget, Limits, Stop};

const MAX_PIECES: usize = 10_000;
/// The memory of one grid of distances for each square, with some room to spare.
const GRID_BYTES_PER_SQUARE: usize = 6;

/// What [`Navigator::meet`] looks for.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct MeetingOptions {
    /// Minimise the longest of the pieces' distances, and break ties by their sum. By default the
    /// sum is minimised, and ties are broken by the longest.
    pub soonest: bool,
    /// How the JSON writes squares.
    pub notation: Notation,
    /// When to give up.
    pub limits: Limits,
}

impl Default for MeetingOptions {
    fn default() -> Self {
        Self { soonest: false, notation: Notation::Name, limits: Limits::default() }
    }
}

/// Where pieces meet. It serialises to the JSON of `kgraph distance`.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Meeting {
    /// The best square, or the first in reading order of several. It is `None` if the pieces cannot
    /// meet, or the search was stopped.
    pub square: Option<Square>,
    /// Each piece's distance from that square, in the order of the starts.
    pub distances: Vec<u64>,
    /// A shortest path there for each piece, or `None` for one of more than 100,000 moves.
    pub paths: Vec<Option<Vec<Square>>>,
    /// The limit that stopped the search, if one did.
    pub stopped: Option<Stop>,
    pub(crate) notation: Notation,
}

/// What it takes for the pieces to meet on one square.
#[derive(Clone, Copy, Default)]
struct MeetingCost {
    total: u64,
    /// The greatest distance, or `u64::MAX` if some piece cannot get there.
    longest: u64,
}

impl Navigator {
    /// Finds the best square for pieces on `starts` to meet on. They do not block each other.
    ///
    /// # Errors
    /// If a square is not on the board, there are no starts or more than 10,000, or the terrain has
    /// no [`Terrain::board`](crate::Terrain::board).
    pub fn meet(&mut self, starts: &[Square], options: &MeetingOptions) -> Result<Meeting, Error> {
        if !(1..=MAX_PIECES).contains(&starts.len()) {
            return Err(Error::invalid(
                format!("{} pieces cannot be brought together", starts.len()),
                "give from 1 to 10,000 squares",
            ));
        }
        starts.iter().try_for_each(|&start| self.mover.terrain.require([start]))?;
        let mut meeting = Meeting {
            square: None,
            distances: Vec::new(),
            paths: Vec::new(),
            stopped: None,
            notation: options.notation,
        };
        if let Err(error) = self.fill_in_meeting(starts, options, &mut meeting) {
            let ErrorKind::Stopped(stop) = error.kind() else { return Err(error) };
            meeting.stopped = Some(stop);
        }
        Ok(meeting)
    }

    /// Leaves `meeting` as it is if the pieces cannot meet, or on an error.
    fn fill_in_meeting(
        &mut self,
        starts: &[Square],
        options: &MeetingOptions,
        meeting: &mut Meeting,
    ) -> Result<(), Error> {
        let budget = Budget::new(&options.limits);
        if let Some(square) = self.best_meeting_square(starts, options, &budget)? {
            for route in self.routes_to(square, starts, &budget)? {
                meeting.distances.push(route.distance);
                meeting.paths.push(route.path);
            }
            meeting.square = Some(square);
        }
        Ok(())
    }

    fn best_meeting_square(
        &mut self,
        starts: &[Square],
        options: &MeetingOptions,
        budget: &Budget,
    ) -> Result<Option<Square>, Error> {
        let squares = self.whole_board()?.square_count();
        // Room for the costs and for one grid is asked for together, so that a refusal names the
        // whole need. The grid's part is then given back, because each grid leases its own.
        let bytes_per_square = size_of::<MeetingCost>() + GRID_BYTES_PER_SQUARE;
        let mut lease =
            budget.require(bytes_per_square * squares, "finding a square to meet on")?;
        lease.resize(size_of::<MeetingCost>() * squares)?;
        let mut costs = vec![MeetingCost::default(); squares];
        for &start in starts {
            let grid = self.whole_grid(start, budget)?;
            let distances = self.whole_board()?.squares().map(|square| grid.at(square));
            for (cost, distance) in costs.iter_mut().zip(distances) {
                cost.total += distance.unwrap_or(0);
                cost.longest = cost.longest.max(distance.unwrap_or(u64::MAX));
            }
        }
        let rank = |MeetingCost { total, longest }| {
            if options.soonest { (longest, total) } else { (total, longest) }
        };
        let best = std::iter::zip(self.whole_board()?.squares(), costs)
            .filter(|(_, cost)| cost.longest != u64::MAX)
            .min_by_key(|&(_, cost)| rank(cost));
        Ok(best.map(|(square, _)| square))
    }

    /// A route from each of `starts` to a `square` that they can all reach.
    fn routes_to(
        &mut self,
        square: Square,
        starts: &[Square],
        budget: &Budget,
    ) -> Result<Vec<Route>, Error> {
        let mut lease = budget.lease(0)?;
        let mut routes = Vec::new();
        for &start in starts {
            budget.check()?;
            let route = self.uncounted_route(start, square, budget)?;
            let route = route.ok_or_else(|| Error::internal("a way to the meeting is lost"))?;
            lease.grow(route.path.as_ref().map_or(0, Vec::capacity) * size_of::<Square>())?;
            routes.push(route);
        }
        Ok(routes)
    }
}
