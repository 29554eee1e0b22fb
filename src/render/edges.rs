//! How edges look: each sort of piece has its own line.

use itertools::Itertools;

use super::story::Story;
use crate::board::{MoveTable, Movement};
use crate::markup::Theme;

/// Told apart by their dashes too, for print and for those who do not see the colours.
#[derive(Debug, Clone, Copy)]
pub(super) struct Style {
    pub ink: Theme,
    /// In tiles.
    pub dashes: &'static str,
    /// The same as text, for a key.
    pub sample: &'static str,
}

impl Style {
    pub const fn solid(ink: Theme) -> Self {
        Self { ink, dashes: "none", sample: "———" }
    }
}

/// A GIF has room for the colours of this many. More sorts of piece take them again.
pub(super) const STYLES: [Style; 4] = [
    Style::solid(Theme::MUTED),
    Style { ink: Theme::SERIES[1], dashes: ".16 .11", sample: "– – – –" },
    Style { ink: Theme::SERIES[2], dashes: ".01 .09", sample: "• • • •" },
    Style { ink: Theme::SERIES[3], dashes: ".22 .1 .01 .1", sample: "— • —" },
];

#[derive(Debug)]
pub(super) struct Group {
    pub style: Style,
    pub edges: Vec<(usize, usize)>,
}

impl Story {
    /// The edges of each sort of piece. Over the board a slide lies along its single steps, so only
    /// those are drawn.
    pub fn edge_groups(&self, is_graph: bool) -> &[Group] {
        self.edge_groups[usize::from(is_graph)].get_or_init(|| self.grouped_edges(is_graph))
    }

    fn grouped_edges(&self, is_graph: bool) -> Vec<Group> {
        let board = &self.setup.board;
        let edges = |movement: Movement| {
            if is_graph {
                board.joint_edges(&[movement]).collect_vec()
            } else {
                MoveTable::<usize>::new(board, movement).steps.edges().collect()
            }
        };
        let mut groups = self
            .styles()
            .map(|(movement, style)| Group { style, edges: edges(movement) })
            .collect_vec();
        if is_graph {
            groups[0].style = Style::solid(Theme::EDGE);
        }
        groups
    }

    /// Knights come first, so that their line is always the plain one.
    pub fn styles(&self) -> impl Iterator<Item = (Movement, Style)> {
        let movements =
            self.movements.iter().copied().sorted_by_key(|&movement| movement != Movement::KNIGHT);
        movements.zip(STYLES.into_iter().cycle())
    }
}
