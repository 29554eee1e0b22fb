//! What a booklet and a page of levels have in common. A *pack* is several puzzles that are
//! published together.

use super::content::{PictureContent, target_in_words};
use super::options::PictureOptions;
use crate::error::Error;
use crate::graph::Point;
use crate::puzzle::Puzzle;
use crate::search::Outcome;

const MAX_PUZZLES: usize = 500;
/// On a card of a booklet, the squares of a larger board would be specks.
const MAX_SQUARES: usize = 900;

/// The size of a booklet's pages.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Paper {
    /// 210 by 297 millimetres.
    #[default]
    A4,
    /// 8.5 by 11 inches.
    Letter,
}

impl Paper {
    /// In pixels, at 96 to the inch.
    pub(super) fn size(self) -> Point {
        match self {
            Self::A4 => Point::new(794.0, 1123.0),
            Self::Letter => Point::new(816.0, 1056.0),
        }
    }
}

/// What a pack has besides the options of its pictures.
#[derive(Debug, Clone, Default)]
pub struct PackOptions {
    /// The heading of the whole pack.
    pub title: Option<String>,
    /// Whether each puzzle says how few moves it can take, even if the answer is hidden.
    pub targets: bool,
    /// For a booklet.
    pub paper: Paper,
}

impl PackOptions {
    pub(super) fn title(&self) -> &str {
        self.title.as_deref().unwrap_or("Puzzles")
    }

    /// The target of one puzzle as a sentence, if targets are wanted and it has one.
    pub(super) fn target(&self, puzzle: &Puzzle, outcome: Option<&Outcome>) -> Option<String> {
        target_in_words(outcome.filter(|_| self.targets)?, puzzle.setup.rules.metric)
    }
}

pub(super) fn check_count(count: usize) -> Result<(), Error> {
    if (1..=MAX_PUZZLES).contains(&count) {
        return Ok(());
    }
    Err(Error::invalid(format!("a pack cannot have {count} puzzles"), "give from 1 to 500"))
}

/// Whether the titles number the puzzles already, as "Level 1", "Level 3" and "Level 4" do.
pub(super) fn titles_have_numbers(puzzles: &[(Puzzle, Option<Outcome>)]) -> bool {
    let number = |title: &str| title.split_once(' ')?.1.parse::<usize>().ok();
    let numbers = puzzles.iter().map(|(puzzle, _)| number(puzzle.setup.title.as_deref()?));
    numbers.collect::<Option<Vec<_>>>().is_some_and(|all| all.is_sorted_by(|one, next| one < next))
}

/// The picture of the puzzle that has this `number` in a pack. The number is put before its title,
/// unless `titles_have_numbers`.
pub(super) fn numbered_content(
    puzzle: &Puzzle,
    outcome: Option<&Outcome>,
    number: usize,
    titles_have_numbers: bool,
    options: PictureOptions,
) -> Result<PictureContent, Error> {
    options.check(&puzzle.setup.board)?;
    puzzle.setup.board.check_size(MAX_SQUARES, &format!("puzzle {number} of a pack"))?;
    let mut content = PictureContent::of_puzzle(puzzle, outcome, None, options)?;
    content.omit_command();
    let title = content.setup.title.as_deref().unwrap_or("");
    content.title = if titles_have_numbers && !title.is_empty() {
        title.into()
    } else {
        format!("{number}. {title}")
    };
    Ok(content)
}
