//! The top of a booklet's first page: its title, and a box with the rules.

use super::sheet::{MARGIN, Sheets, TEXT_SIZE};
use crate::graph::Point;
use crate::render::content::how_pieces_move;
use crate::render::layout::{Font, Scene, wrap_text};
use crate::render::pack::PackOptions;
use crate::render::paint::BoundingBox;

const TITLE_SIZE: f64 = 32.0;
/// The room between the box and its text, and between the box and what follows it.
const PADDING: f64 = 14.0;
/// A box of this many lines still fits on the first page.
const MAX_LINES: usize = 40;

pub(super) fn add(sheets: &mut Sheets<'_>, pack: &PackOptions, cards: &[Scene]) {
    let width = sheets.text_width();
    for line in wrap_text(pack.title(), Font::Bold, width / TITLE_SIZE, 2) {
        sheets.add_line(&line, Font::Bold, TITLE_SIZE, 0.0);
    }
    sheets.bottom += PADDING / 2.0;
    let top_left = Point::new(MARGIN, sheets.take_room(PADDING));
    sheets.add_line("How to play", Font::Bold, TEXT_SIZE, PADDING);
    let pieces = how_pieces_move(cards.iter().map(|card| &card.content.setup));
    let paragraphs = std::iter::once(rules(pack, cards)).chain(pieces);
    let inner_width = (width - 2.0 * PADDING) / TEXT_SIZE;
    let lines = paragraphs.flat_map(|text| wrap_text(&text, Font::Regular, inner_width, 6));
    for line in lines.take(MAX_LINES) {
        sheets.add_line(&line, Font::Regular, TEXT_SIZE, PADDING);
    }
    let bottom_right = Point::new(MARGIN + width, sheets.bottom + PADDING);
    sheets.page().frames.push(BoundingBox { top_left, bottom_right });
    sheets.bottom += 3.0 * PADDING;
}

/// The rules that all the puzzles share. Each card states any others.
fn rules(pack: &PackOptions, cards: &[Scene]) -> String {
    let mut setups = cards.iter().map(|card| &card.content.setup);
    let mut text =
        "Move one piece at a time, always to an empty place. Nothing is captured. ".to_owned();
    text += if setups.any(|setup| setup.rules.alternate()) {
        "Unless a puzzle says otherwise, the colours need not take turns."
    } else {
        "The colours need not take turns."
    };
    if cards.iter().any(|card| card.content.marked_goal().is_some()) {
        text += " A small piece in a corner shows what must stand there at the end.";
    }
    text + if pack.targets {
        " A puzzle's target is the length of its shortest solution."
    } else {
        " Use as few moves as you can."
    }
}
