//! Gives everything in a picture its place.
//!
//! The result is a [`Scene`]: lines of text, and [`Panel`]s that each hold one view of the board or
//! the graph. [`page`] lays out a picture that stands alone, and [`card`] one cell of a booklet.
//!
//! There are two units of length. The page is measured in *pixels*, from its top left corner. A
//! panel is measured in *tiles*, from its own top left corner; a tile is the square that is drawn
//! for one square of the board, or for one node of the graph. In both, `y` grows downwards.

mod card;
mod chart;
mod font;
mod page;
mod panel;
mod scene;
mod segments;
mod text;

pub(crate) use card::{card, graph_figure};
pub(crate) use chart::chart_spacing;
pub(crate) use font::{Font, Glyph};
pub(crate) use page::page;
pub(crate) use panel::{Panel, PanelKind, VERTEX_NAME_WIDTH};
pub(crate) use scene::Scene;
pub(crate) use segments::{Segment, segments_of_move};
pub(crate) use text::{TextLine, wrap_text};
