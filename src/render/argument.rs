//! The story of an argument: what to mark, and what to say about the marks.

use itertools::Itertools;

use super::marks::{Band, Marks};
use super::story::Story;
use super::{PictureFormat, PictureOptions, View};
use crate::board::Square;
use crate::error::Error;
use crate::markup::Theme;
use crate::number::{counted, float, whole};
use crate::puzzle::Color;
use crate::search::{Argument, Explanation};

/// With more edges to a square than this, a graph hides what is drawn on it; the board is clearer.
const DENSEST: f64 = 1.7;
/// More counts than this are not spelled out as a sum.
const MOST_TERMS: usize = 16;

pub(super) fn story(
    explanation: &Explanation,
    format: PictureFormat,
) -> Result<(Story, PictureOptions), Error> {
    let (puzzle, setup) = (&explanation.puzzle, &explanation.puzzle.setup);
    let most_edges = whole(DENSEST * float(setup.board.square_count()));
    let is_dense = setup.board.joint_edges(&setup.movements()).nth(most_edges).is_some();
    let has_counts = matches!(explanation.argument, Argument::Crossings { .. });
    let view = if is_dense && !has_counts { View::Board } else { View::Both };
    let options = PictureOptions { labels: setup.labels, ..PictureOptions::new(format, view) };
    options.check(&setup.board)?;
    let mut story = Story::of_puzzle(puzzle, Some(&explanation.answer.outcome), None, options)?;
    let (marks, mut notes) = marks(explanation, &story.edges);
    notes.extend(explanation.parity());
    notes.push(explanation.conclusion());
    story.notes = story.rules().into_iter().chain(notes).collect();
    story.marks = Some(marks);
    Ok((story, options))
}

fn sum(terms: &[usize]) -> String {
    let total: usize = terms.iter().sum();
    if (2..=MOST_TERMS).contains(&terms.len()) {
        format!("{} = {total} moves.", terms.iter().join(" + "))
    } else {
        format!("{} in all.", counted(total, "move"))
    }
}

fn marks(explanation: &Explanation, edges: &[(usize, usize)]) -> (Marks, Vec<String>) {
    let (puzzle, setup) = (&explanation.puzzle, &explanation.puzzle.setup);
    let indices = |squares: &[Square]| {
        squares.iter().filter_map(|&square| setup.board.index_of(square)).collect_vec()
    };
    let mut marks = Marks::default();
    let notes = match &explanation.argument {
        Argument::Crossings { groups, .. } => {
            let mut inks = Theme::SERIES[1..].iter().copied().cycle();
            for group in groups {
                let ink = if group.edges.len() == 1 { None } else { inks.next() };
                let edges = group
                    .edges
                    .iter()
                    .filter_map(|edge| indices(edge).into_iter().collect_tuple())
                    .collect();
                marks.bands.push(Band {
                    edges,
                    ink: ink.unwrap_or(Theme::ACCENT),
                    count: Some(group.times),
                });
            }
            let shared = if groups.iter().all(|group| group.edges.len() == 1) {
                ""
            } else {
                " (edges of one colour, orange aside, count together)"
            };
            let terms = groups.iter().map(|group| group.times).collect_vec();
            let counts =
                format!("Every solution crosses the marked edges at least so often{shared}:");
            explanation.sidings().into_iter().chain([counts, sum(&terms)]).collect()
        }
        Argument::Distances { routes, .. } if !routes.is_empty() => {
            for route in routes {
                let ink = if route.piece.color == Some(Color::Black) {
                    Theme::SERIES[1]
                } else {
                    Theme::ACCENT
                };
                marks.routes.push((indices(&route.squares), ink));
            }
            let terms = routes.iter().map(|route| route.squares.len() - 1).collect_vec();
            let opening = "Even if pieces could pass through one another, no way to their targets \
                           would be shorter than these arrows. The numbers are each piece's moves:";
            vec![opening.into(), sum(&terms)]
        }
        Argument::Reason => {
            let own = &explanation.answer.proof.squares;
            let others = explanation
                .zones
                .iter()
                .filter(|zone| zone.pieces.len() > 1 && zone.squares != *own);
            let inks = Theme::SERIES[1..].iter().copied().cycle();
            marks.shades = others.map(|zone| indices(&zone.squares)).zip(inks).collect();
            let key = if marks.shades.is_empty() { "" } else { " Each other colour is a zone." };
            let own = indices(own).into_iter().sorted().collect_vec();
            let is_within = |&(a, b): &(usize, usize)| {
                own.binary_search(&a).is_ok() && own.binary_search(&b).is_ok()
            };
            marks.bands.push(Band {
                edges: edges.iter().copied().filter(is_within).collect(),
                ink: Theme::ACCENT,
                count: None,
            });
            marks.shades.push((own, Theme::ACCENT));
            [explanation.argument(), vec![format!("The squares in question are orange.{key}")]]
                .concat()
        }
        Argument::Misplaced { .. } => {
            marks
                .shades
                .push((indices(&puzzle.goal.unmet(&setup.start).collect_vec()), Theme::ACCENT));
            explanation.argument().into_iter().take(1).collect()
        }
        Argument::Distances { .. } | Argument::Search => explanation.argument(),
    };
    (marks, notes)
}
