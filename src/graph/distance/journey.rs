//! The shortest way that visits given squares.

use itertools::Itertools;

use super::Navigator;
use super::ordering::{self, Legs};
use super::routes::LONGEST_PATH;
use crate::board::{Notation, Square};
use crate::error::{Error, ErrorKind};
use crate::limits::{Budget, Limits, Stop};
use crate::number::fit;

const MOST_STOPS: usize = 200;
const MOST_STOPS_IN_ORDER: usize = 10_000;
/// No leg on a stored board is longer, and any order's length then fits 32 bits.
const LONGEST_LEG: u64 = 1 << 24;

/// What [`Navigator::via`] looks for.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct JourneyOptions {
    /// Where it ends; otherwise at its last stop.
    pub to: Option<Square>,
    /// Whether the stops come in the order given, rather than the best.
    pub in_order: bool,
    /// How the JSON writes squares.
    pub notation: Notation,
    /// Limits on the work.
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
    /// The moves of the shortest way found; `None` if there is none.
    pub distance: Option<u64>,
    /// No way is shorter than this.
    pub lower_bound: u64,
    /// The first square, the stops in their order, and the last square.
    pub order: Vec<Square>,
    /// All its squares; left out beyond 100,000 moves.
    pub path: Option<Vec<Square>>,
    /// A square that it has to visit and cannot.
    pub unreachable: Option<Square>,
    /// Why it is not proved to be the shortest.
    pub stopped: Option<Stop>,
    pub(crate) notation: Notation,
}

/// Why the legs could not all be measured.
enum Setback {
    Refused(Error),
    Unreachable(Square),
    Stopped(Stop),
}

impl From<Error> for Setback {
    fn from(error: Error) -> Self {
        match error.kind() {
            ErrorKind::Stopped(stop) => Self::Stopped(stop),
            _ => Self::Refused(error),
        }
    }
}

/// The length of one leg, if it has one that is not too long to be added up.
fn checked_leg(from: Square, to: Square, distance: Option<u64>) -> Result<u32, Setback> {
    match distance {
        None => Err(Setback::Unreachable(to)),
        Some(moves) if moves <= LONGEST_LEG => Ok(fit(moves)),
        Some(_) => Err(Setback::Refused(Error::too_large(
            format!("{from} and {to} are too far apart for a way with stops"),
            "keep the squares within 16,777,216 moves of each other",
        ))),
    }
}

impl Navigator {
    /// Finds the shortest way from `from` that visits all `stops`. The best order of up to 20 is
    /// exact; that of more comes with a lower bound, unless that proves it.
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
    /// As for [`Self::distance`], or if there are more than 200 stops to order, or 10,000 in all.
    pub fn via(
        &mut self,
        from: Square,
        stops: &[Square],
        options: &JourneyOptions,
    ) -> Result<Journey, Error> {
        let all = [from].into_iter().chain(stops.iter().copied()).chain(options.to);
        all.clone().try_for_each(|square| self.course.terrain.require([square]))?;
        let (points, most) = if options.in_order {
            (all.dedup().collect_vec(), MOST_STOPS_IN_ORDER)
        } else {
            let others =
                stops.iter().copied().filter(|&stop| stop != from && Some(stop) != options.to);
            ([from].into_iter().chain(others.unique()).chain(options.to).collect(), MOST_STOPS)
        };
        if stops.len() > most {
            return Err(Error::too_large(
                format!("{} stops are too many", stops.len()),
                "give up to 200, or up to 10,000 in a fixed order",
            ));
        }
        let mut journey = Journey {
            distance: None,
            lower_bound: 0,
            order: Vec::new(),
            path: None,
            unreachable: None,
            stopped: None,
            notation: options.notation,
        };
        match self.plan(points, options, &mut journey) {
            Ok(()) => {}
            Err(Setback::Refused(error)) => return Err(error),
            Err(Setback::Unreachable(square)) => journey.unreachable = Some(square),
            Err(Setback::Stopped(stop)) => journey.stopped = Some(stop),
        }
        Ok(journey)
    }

    fn plan(
        &mut self,
        mut points: Vec<Square>,
        options: &JourneyOptions,
        journey: &mut Journey,
    ) -> Result<(), Setback> {
        let budget = Budget::new(&options.limits);
        // Only `to` may hold a piece to take.
        let stops = points.iter().skip(1).dropping_back(usize::from(options.to.is_some()));
        if let Some(&barred) = stops.into_iter().find(|&&stop| !self.course.obstacles.is_free(stop))
        {
            return Err(Setback::Unreachable(barred));
        }
        let mut bound = None;
        if !options.in_order {
            let legs = self.legs(&points, options.to.is_some(), &budget)?;
            let best = ordering::best(&legs, &budget);
            points = best.order.iter().filter_map(|&point| points.get(point).copied()).collect();
            bound = Some(best.lower_bound.into());
            journey.stopped = best.stopped;
        }
        self.fields.clear();
        // An order that is in hand is worth the moment that its path takes.
        let budget = if options.in_order { budget } else { budget.with_overtime() };
        let mut distance = 0;
        let mut path = Some(vec![points[0]]);
        for (&from, &to) in points.iter().tuple_windows() {
            let Some(squares) = &mut path else {
                distance += u64::from(self.leg(from, to, &budget)?);
                continue;
            };
            budget.check().map_err(Setback::Stopped)?;
            let way = self.way(from, to, &budget)?;
            distance += u64::from(checked_leg(from, to, way.as_ref().map(|way| way.distance))?);
            match way.and_then(|way| way.path).filter(|_| distance <= LONGEST_PATH) {
                Some(leg) => squares.extend(&leg[1..]),
                None => path = None,
            }
        }
        journey.distance = Some(distance);
        journey.lower_bound = bound.unwrap_or(distance);
        journey.order = points;
        journey.path = path;
        Ok(())
    }

    fn leg(&mut self, from: Square, to: Square, budget: &Budget) -> Result<u32, Setback> {
        budget.check().map_err(Setback::Stopped)?;
        checked_leg(from, to, self.distance_within(from, to, budget)?)
    }

    /// Without a fixed end, the last point is one more, which is no move from any other.
    fn legs(&mut self, points: &[Square], has_end: bool, budget: &Budget) -> Result<Legs, Setback> {
        let mut legs = Legs::new(points.len() + usize::from(!has_end));
        for from in 0..points.len() {
            for to in from + 1..points.len() {
                legs.set(from, to, self.leg(points[from], points[to], budget)?);
            }
        }
        legs.keeps_parity = has_end && self.course.changes_color();
        Ok(legs)
    }
}
