//! The best square for several pieces to meet on.

use super::{Navigator, Route};
use crate::board::{Notation, Square};
use crate::error::{Error, ErrorKind};
use crate::limits::{Budget, Limits, Stop};

const MOST_PIECES: usize = 10_000;

/// What [`Navigator::meet`] looks for.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct MeetingOptions {
    /// The longest way counts first, and then the moves in all; otherwise it is the reverse.
    pub soonest: bool,
    /// How the JSON writes squares.
    pub notation: Notation,
    /// Limits on the work.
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
    /// The best square, the first in reading order among equals. `None` if they cannot meet, or
    /// the search was stopped.
    pub square: Option<Square>,
    /// Each piece's distance from it.
    pub distances: Vec<u64>,
    /// Each piece's way there; left out beyond 100,000 moves.
    pub paths: Vec<Option<Vec<Square>>>,
    /// What stopped the search.
    pub stopped: Option<Stop>,
    pub(crate) notation: Notation,
}

impl Navigator {
    /// Finds the best square for pieces on `starts` to meet on. They do not block each other.
    ///
    /// # Errors
    /// If a square is not on the board, there are none or more than 10,000, or the terrain has no
    /// [`Terrain::board`](super::Terrain::board).
    pub fn meet(&mut self, starts: &[Square], options: &MeetingOptions) -> Result<Meeting, Error> {
        if !(1..=MOST_PIECES).contains(&starts.len()) {
            return Err(Error::invalid(
                format!("{} pieces cannot be brought together", starts.len()),
                "give from 1 to 10,000 squares",
            ));
        }
        starts.iter().try_for_each(|&start| self.course.terrain.require([start]))?;
        let mut meeting = Meeting {
            square: None,
            distances: Vec::new(),
            paths: Vec::new(),
            stopped: None,
            notation: options.notation,
        };
        let budget = Budget::new(&options.limits);
        match self.find_meeting(starts, options.soonest, &budget) {
            Ok(None) => {}
            Ok(Some((square, ways))) => {
                meeting.square = Some(square);
                (meeting.distances, meeting.paths) =
                    ways.into_iter().map(|way| (way.distance, way.path)).unzip();
            }
            Err(error) => match error.kind() {
                ErrorKind::Stopped(stop) => meeting.stopped = Some(stop),
                _ => return Err(error),
            },
        }
        Ok(meeting)
    }

    /// The best square and each piece's way there, if all of them can reach one.
    fn find_meeting(
        &mut self,
        starts: &[Square],
        soonest: bool,
        budget: &Budget,
    ) -> Result<Option<(Square, Vec<Route>)>, Error> {
        let squares = self.whole_board()?.square_count();
        // Room for the costs and for one field is asked for together, so that a refusal names the
        // whole need.
        let mut lease = budget.require(22 * squares, "finding a square to meet on")?;
        lease.resize(16 * squares)?;
        // The moves in all and the longest way, to each square; the latter is `MAX` if there is
        // none.
        let mut costs = vec![(0_u64, 0_u64); squares];
        for &start in starts {
            let field = self.whole_field(start, budget)?;
            let distances = self.whole_board()?.squares().map(|square| field.at(square));
            for ((total, longest), distance) in costs.iter_mut().zip(distances) {
                *total += distance.unwrap_or(0);
                *longest = distance.unwrap_or(u64::MAX).max(*longest);
            }
        }
        let best = std::iter::zip(self.whole_board()?.squares(), costs)
            .filter(|&(_, (_, longest))| longest != u64::MAX)
            .min_by_key(
                |&(_, (total, longest))| {
                    if soonest { (longest, total) } else { (total, longest) }
                },
            );
        let Some((square, _)) = best else { return Ok(None) };
        lease.resize(0)?;
        let mut ways = Vec::new();
        for &start in starts {
            budget.check()?;
            let way = self.way(start, square, budget)?;
            let way = way.ok_or_else(|| Error::internal("a way to the meeting is lost"))?;
            lease.grow(way.path.as_ref().map_or(0, Vec::capacity) * size_of::<Square>())?;
            ways.push(way);
        }
        Ok(Some((square, ways)))
    }
}
