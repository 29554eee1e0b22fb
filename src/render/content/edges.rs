//! Which edges a panel shows, and the kind of line that stands for each way of moving.
//!
//! If a puzzle has knights and rooks, say, the knights' edges are solid and the rooks' are dashed.

use itertools::Itertools;

use super::node_pair::NodePair;
use crate::board::{Board, MoveTable, Movement};
use crate::palette::Rgb;

/// A kind of line. The kinds differ in their dashes as well as their colours, for print and for
/// readers who cannot tell the colours apart.
#[derive(Debug, Clone, Copy)]
pub(crate) struct LineStyle {
    pub color: Rgb,
    /// The value of SVG's `stroke-dasharray`, in tiles.
    pub dashes: &'static str,
    /// Characters that look like the line, for the legend.
    pub sample: &'static str,
}

impl LineStyle {
    /// The styles in the order that they are given out. A GIF's palette has no room for the colours
    /// of more, so a fifth way of moving takes the first style again.
    pub const SERIES: [Self; 4] = [
        Self::solid(Rgb::MUTED),
        Self { color: Rgb::BLUE, dashes: ".16 .11", sample: "– – – –" },
        Self { color: Rgb::GREEN, dashes: ".01 .09", sample: "• • • •" },
        Self { color: Rgb::PURPLE, dashes: ".22 .1 .01 .1", sample: "— • —" },
    ];

    pub const fn solid(color: Rgb) -> Self {
        Self { color, dashes: "none", sample: "———" }
    }
}

/// Gives each movement its style. A knight comes first, so that its line is always the solid one.
pub(crate) fn line_styles(movements: &[Movement]) -> impl Iterator<Item = (Movement, LineStyle)> {
    let in_order =
        movements.iter().copied().sorted_by_key(|&movement| movement != Movement::KNIGHT);
    in_order.zip(LineStyle::SERIES.into_iter().cycle())
}

/// The edges of one way of moving.
pub(crate) struct EdgeGroup {
    pub style: LineStyle,
    pub edges: Vec<NodePair>,
}

impl EdgeGroup {
    /// A group for each movement, with an edge for every move. The solid line is lighter than it is
    /// over the board.
    pub fn on_graph(board: &Board, movements: &[Movement]) -> Vec<Self> {
        let group =
            |(movement, style)| Self { style, edges: board.joint_edges(&[movement]).collect() };
        let mut groups = line_styles(movements).map(group).collect_vec();
        groups[0].style = LineStyle::solid(Rgb::EDGE);
        groups
    }

    /// A group for each movement, with only the single steps of a sliding piece. On the board, its
    /// longer moves would lie on top of those steps.
    pub fn over_board(board: &Board, movements: &[Movement]) -> Vec<Self> {
        let group = |(movement, style)| {
            let table: MoveTable = MoveTable::new(board, movement);
            Self { style, edges: table.steps.edges().collect() }
        };
        line_styles(movements).map(group).collect()
    }
}
