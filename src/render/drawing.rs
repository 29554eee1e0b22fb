//! SVG in fragments that know where they are, so that a part of a large picture can be drawn alone.

use std::io::{self, Write};

use crate::graph::Point;

/// A rectangle on the page.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Area {
    pub low: Point,
    pub high: Point,
}

impl Area {
    /// What lies within `margin` of the rectangle between two points.
    pub fn around(one: Point, other: Point, margin: f64) -> Self {
        Self {
            low: Point::new(one.x.min(other.x) - margin, one.y.min(other.y) - margin),
            high: Point::new(one.x.max(other.x) + margin, one.y.max(other.y) + margin),
        }
    }

    pub fn meets(self, other: Self) -> bool {
        self.low.x <= other.high.x
            && other.low.x <= self.high.x
            && self.low.y <= other.high.y
            && other.low.y <= self.high.y
    }

    pub fn union(self, other: Self) -> Self {
        let low = Self::around(self.low, other.low, 0.0).low;
        Self { low, high: Self::around(self.high, other.high, 0.0).high }
    }
}

pub(super) struct Fragment {
    pub area: Area,
    pub svg: Box<str>,
}

/// Fragments that stand between one opening and one closing piece of markup.
#[derive(Default)]
pub(super) struct Layer {
    pub opening: String,
    pub fragments: Vec<Fragment>,
    pub closing: String,
}

pub(super) struct Drawing {
    pub size: Point,
    /// The title, the description and the definitions.
    pub head: String,
    pub layers: Vec<Layer>,
}

impl Drawing {
    /// Writes it as SVG: whole, or with only what shows in `window`.
    pub fn write(&self, window: Option<Area>, scale: f64, out: &mut dyn Write) -> io::Result<()> {
        let Point { x: width, y: height } = self.size;
        let [wide, high] = [width, height].map(|side| (side * scale).round());
        writeln!(
            out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" \
             xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
             width=\"{wide}\" height=\"{high}\" viewBox=\"0 0 {width} {height}\" role=\"img\">"
        )?;
        writeln!(out, "{}", self.head)?;
        for layer in &self.layers {
            let shows =
                |fragment: &&Fragment| window.is_none_or(|window| window.meets(fragment.area));
            let mut fragments = layer.fragments.iter().filter(shows).peekable();
            if fragments.peek().is_some() {
                write!(out, "{}", layer.opening)?;
                fragments.try_for_each(|fragment| out.write_all(fragment.svg.as_bytes()))?;
                writeln!(out, "{}", layer.closing)?;
            }
        }
        writeln!(out, "</svg>")
    }
}
