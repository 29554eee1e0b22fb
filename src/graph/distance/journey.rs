//! The shortest way that visits given squares.
//!
//! The *points* of a journey are its first square, its stops, and its last square if that is given.
//! Unless their order is fixed, the distance between every two points is measured, and
//! `ordering.rs` finds the best order. Consecutive points are then joined by shortest paths.

use itertools::Itertools;

use super::navigator::Navigator;
use super::ordering::{self, DistanceMatrix};
use super::paths::MAX_PATH_MOVES;
use crate::board::{Notation, Square};
use crate::error::{Error, ErrorKind};
use crate::limits::{Budget, Limits, Stop};
use crate::number::fit;

const MAX_STOPS: usize = 200;
const MAX_STOPS_IN_ORDER: usize = 10_000;
/// The greatest distance between two points. No distance on a stored board is greater, and the
/// length of any order of [`MAX_STOPS`] stops then fits 32 bits.
const MAX_DISTANCE: u64 = 1 << 24;

/// What [`Navigator::via`] looks for.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct JourneyOptions {
    /// The square to end on. With `None`, the journey ends on whichever stop it visits last.
    pub to: Option<Square>,
    /// Visit the stops in the order given, and not in the best order.
    pub in_order: bool,
    /// How the JSON writes squares.
    pub notation: Notation,
    /// When to give up.
    pub limits: Limits,
}

impl Default for JourneyOptions {
    fn default() -> Self {
        Self { to: None, in_order: false, notation: Notation::Name, limits: Limits::default() }
    }
}

/// A way that visits given squares. It serialises to the JSON of `kgraph distance`.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Journey {
    /// The number of moves of the shortest way that was found, or `None` if none was.
    pub distance: Option<u64>,
    /// No way is shorter than this.
    pub lower_bound: u64,
    /// The first square, the stops in the order visited, and the last square.
    pub order: Vec<Square>,
    /// Every square of the way. It is `None` beyond 100,000 moves.
    pub path: Option<Vec<Square>>,
    /// A square that has to be visited and cannot be, if that is why there is no way.
    pub unreachable: Option<Square>,
    /// Why the way is not proved to be the shortest. It is `None` if the answer is proved.
    pub stopped: Option<Stop>,
    pub(crate) notation: Notation,
}

/// Why no journey was found. Only the first kind is an error for the caller.
enum JourneyFailure {
    Refused(Error),
    Unreachable(Square),
    Stopped(Stop),
}

impl From<Error> for JourneyFailure {
    fn from(error: Error) -> Self {
        match error.kind() {
            ErrorKind::Stopped(stop) => Self::Stopped(stop),
            _ => Self::Refused(error),
        }
    }
}

impl Navigator {
    /// Finds the shortest way from `from` that visits all `stops`.
    ///
    /// With up to 20 stops the best order is proved. With more, the order comes from a local
    /// search, and is proved only if [`Journey::lower_bound`] reaches its length.
    ///
    /// ```
    /// use kgraph::{DistanceMethod, JourneyOptions, Movement, Navigator};
    /// let mut knight = Navigator::new("8x8".parse()?, Movement::KNIGHT, DistanceMethod::Auto);
    /// let stops = ["h8".parse()?, "a8".parse()?, "h1".parse()?, "d4".parse()?];
    /// let journey = knight.via("a1".parse()?, &stops, &JourneyOptions::default())?;
    /// assert_eq!(journey.distance, Some(15));
    /// # Ok::<(), kgraph::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Self::distance`], or if there are more than 200 stops to put in order, or more than
    /// 10,000 in a fixed order.
    pub fn via(
        &mut self,
        from: Square,
        stops: &[Square],
        options: &JourneyOptions,
    ) -> Result<Journey, Error> {
        let given = [from].into_iter().chain(stops.iter().copied()).chain(options.to);
        given.clone().try_for_each(|square| self.mover.terrain.require([square]))?;
        let most_stops = if options.in_order { MAX_STOPS_IN_ORDER } else { MAX_STOPS };
        if stops.len() > most_stops {
            return Err(Error::too_large(
                format!("{} stops are too many", stops.len()),
                "give up to 200, or up to 10,000 in a fixed order",
            ));
        }
        let points = if options.in_order {
            given.dedup().collect()
        } else {
            let is_no_end = |&stop: &Square| stop != from && Some(stop) != options.to;
            let between = stops.iter().copied().filter(is_no_end).unique();
            [from].into_iter().chain(between).chain(options.to).collect()
        };
        let mut journey = Journey {
            distance: None,
            lower_bound: 0,
            order: Vec::new(),
            path: None,
            unreachable: None,
            stopped: None,
            notation: options.notation,
        };
        match self.fill_in_journey(points, options, &mut journey) {
            Ok(()) => {}
            Err(JourneyFailure::Refused(error)) => return Err(error),
            Err(JourneyFailure::Unreachable(square)) => journey.unreachable = Some(square),
            Err(JourneyFailure::Stopped(stop)) => journey.stopped = Some(stop),
        }
        Ok(journey)
    }

    fn fill_in_journey(
        &mut self,
        points: Vec<Square>,
        options: &JourneyOptions,
        journey: &mut Journey,
    ) -> Result<(), JourneyFailure> {
        let budget = Budget::new(&options.limits);
        // Only the last square may hold a piece to take, and only if it is given as `to`.
        let ends_to_skip = usize::from(options.to.is_some());
        let mut stops = points.iter().skip(1).dropping_back(ends_to_skip);
        if let Some(&blocked) = stops.find(|&&stop| !self.mover.obstacles.is_free(stop)) {
            return Err(JourneyFailure::Unreachable(blocked));
        }
        if options.in_order {
            journey.lower_bound = self.join_points(points, &budget, journey)?;
            return Ok(());
        }
        let best = ordering::best_order(&self.distance_matrix(&points, options, &budget)?, &budget);
        journey.stopped = best.stopped;
        // This drops the dummy end that the matrix may have.
        let ordered = best.order.iter().filter_map(|&point| points.get(point).copied()).collect();
        // The time may have run out, but an order is worth the moment that its path takes.
        self.join_points(ordered, &budget.with_overtime(), journey)?;
        journey.lower_bound = best.lower_bound.into();
        Ok(())
    }

    /// Joins the points by shortest paths. It sets the journey's `order`, `path` and `distance`,
    /// and returns that distance.
    fn join_points(
        &mut self,
        points: Vec<Square>,
        budget: &Budget,
        journey: &mut Journey,
    ) -> Result<u64, JourneyFailure> {
        // Paths are found without the cache, so its memory is better freed.
        self.clear_cache();
        let mut distance = 0;
        let mut path = Some(vec![points[0]]);
        for (&from, &to) in points.iter().tuple_windows() {
            let Some(squares) = &mut path else {
                // The path has become too long to write out, and only its length is still needed.
                distance += u64::from(self.distance_between_points(from, to, budget)?);
                continue;
            };
            budget.check().map_err(JourneyFailure::Stopped)?;
            let route = self.uncounted_route(from, to, budget)?;
            let route = route.ok_or(JourneyFailure::Unreachable(to))?;
            distance += u64::from(checked_distance(from, to, route.distance)?);
            match route.path {
                Some(part) if distance <= MAX_PATH_MOVES => squares.extend(&part[1..]),
                _ => path = None,
            }
        }
        journey.distance = Some(distance);
        journey.order = points;
        journey.path = path;
        Ok(distance)
    }

    fn distance_between_points(
        &mut self,
        from: Square,
        to: Square,
        budget: &Budget,
    ) -> Result<u32, JourneyFailure> {
        budget.check().map_err(JourneyFailure::Stopped)?;
        let distance = self.distance_within(from, to, budget)?;
        checked_distance(from, to, distance.ok_or(JourneyFailure::Unreachable(to))?)
    }

    /// The distances between all the points. The ordering needs a fixed last point. If there is
    /// none, a dummy end is added at distance 0 from all others, which lets any stop come last.
    fn distance_matrix(
        &mut self,
        points: &[Square],
        options: &JourneyOptions,
        budget: &Budget,
    ) -> Result<DistanceMatrix, JourneyFailure> {
        let has_end = options.to.is_some();
        let mut matrix = DistanceMatrix::new(if has_end { points.len() } else { points.len() + 1 });
        for from in 0..points.len() {
            for to in from + 1..points.len() {
                matrix.set(
                    from,
                    to,
                    self.distance_between_points(points[from], points[to], budget)?,
                );
            }
        }
        matrix.has_fixed_parity = has_end && self.mover.changes_color();
        Ok(matrix)
    }
}

/// Refuses a distance between two points that is too great to be added up.
fn checked_distance(from: Square, to: Square, distance: u64) -> Result<u32, JourneyFailure> {
    if distance <= MAX_DISTANCE {
        return Ok(fit(distance));
    }
    Err(JourneyFailure::Refused(Error::too_large(
        format!("{from} and {to} are too far apart for a way with stops"),
        "keep the squares within 16,777,216 moves of each other",
    )))
}
