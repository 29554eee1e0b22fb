//! Writes single SVG elements.

use crate::graph::Point;

/// Writes an SVG element as a `String`.
///
/// `element!(circle, r = 2, stroke_width = 0.5)` is `<circle r="2" stroke-width="0.5"/>`. Content
/// may follow a `;`, as in `element!(g, fill = color; children)`. Values are written as they are,
/// so users' text must be escaped first.
macro_rules! element {
    ($name:ident $(, $key:ident = $value:expr)* $(,)?) => {
        format!("<{}{}/>", stringify!($name), element!(@attributes $($key = $value),*))
    };
    ($name:ident $(, $key:ident = $value:expr)*; $content:expr) => {{
        let attributes = element!(@attributes $($key = $value),*);
        format!("<{0}{attributes}>{1}</{0}>", stringify!($name), $content)
    }};
    (@attributes $($key:ident = $value:expr),*) => {
        [$(format!(" {}=\"{}\"", stringify!($key).replace('_', "-"), $value)),*].concat()
    };
}
pub(super) use element;

/// A length in tiles, to a thousandth. That is much finer than a pixel, and keeps the file short.
pub(super) fn rounded(length: f64) -> String {
    format!("{length:.3}")
}

/// Moves SVG that is drawn around the origin to `place`.
pub(super) fn translated(place: Point, svg: &str) -> String {
    format!(r#"<g transform="translate({:.3} {:.3})">{svg}</g>"#, place.x, place.y)
}

/// The commands that draw a straight line, for the `d` of a path.
pub(super) fn line_commands(start: Point, end: Point) -> String {
    format!("M{:.3} {:.3}L{:.3} {:.3}", start.x, start.y, end.x, end.y)
}
