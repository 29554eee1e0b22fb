//! Points and segments in the plane.

use std::ops::{Add, Mul, Sub};

use itertools::Itertools;

/// A point or a vector, with `y` growing downwards.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    pub fn polar(length: f64, angle: f64) -> Self {
        Self::new(angle.cos(), angle.sin()) * length
    }

    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    pub fn max(self, other: Self) -> Self {
        Self::new(self.x.max(other.x), self.y.max(other.y))
    }

    /// The distance to the segment from `a` to `b`.
    pub fn distance_to(self, a: Self, b: Self) -> f64 {
        let along = ((self - a).dot(b - a) / (b - a).dot(b - a).max(1e-18)).clamp(0.0, 1.0);
        (a + (b - a) * along - self).length()
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// Whether each segment has its ends strictly on opposite sides of the other. Segments that only
/// share an end do not cross.
pub(super) fn segments_cross([a, b]: [Point; 2], [c, d]: [Point; 2]) -> bool {
    (b - a).cross(c - a) * (b - a).cross(d - a) < 0.0
        && (d - c).cross(a - c) * (d - c).cross(b - c) < 0.0
}

/// The distance between the two points that are closest together.
pub(super) fn least_distance(points: &[Point]) -> f64 {
    let pairs = points.iter().array_combinations();
    pairs.map(|[&one, &other]| (one - other).length()).fold(f64::MAX, f64::min)
}

/// The width and height of points that [`at_origin`] has placed.
pub(crate) fn extent(points: &[Point]) -> Point {
    points.iter().fold(Point::default(), |extent, &point| extent.max(point))
}

/// The points shifted so that the top left corner of their bounding box is the origin.
pub(crate) fn at_origin(points: Vec<Point>) -> Vec<Point> {
    let shift =
        points.iter().fold(Point::new(f64::MIN, f64::MIN), |shift, &point| shift.max(point * -1.0));
    points.into_iter().map(|point| point + shift).collect()
}

/// The points turned so that they fit a small box that is wider than it is tall.
pub(super) fn levelled(points: &[Point]) -> Vec<Point> {
    let turned = |degrees: u8| {
        let axis = Point::polar(1.0, f64::from(degrees).to_radians());
        at_origin(
            points.iter().map(|&point| Point::new(axis.dot(point), axis.cross(point))).collect(),
        )
    };
    let bulk = |points: &[Point]| extent(points).x + 1.5 * extent(points).y;
    (0..180).map(turned).min_by(|a, b| bulk(a).total_cmp(&bulk(b))).unwrap_or_default()
}
