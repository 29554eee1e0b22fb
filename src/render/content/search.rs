//! A breadth-first search on a board as the subject of a picture.
//!
//! *Level* n holds the squares that the piece first reaches in n moves. The levels come from the
//! navigator's distances, so the picture agrees with the navigator's answers.

use itertools::Itertools;

use super::node_pair::NodePair;
use crate::board::{Movement, Square, Terms};
use crate::error::Error;
use crate::graph::Navigator;
use crate::number::{counted, fit};
use crate::puzzle::Setup;
use crate::render::options::PictureFormat;

const MAX_ANIMATED_LEVELS: usize = 200;
/// The longest summary that fits on the status line of the narrowest picture.
const MAX_SUMMARY_LENGTH: usize = 52;

#[derive(Debug)]
pub(crate) struct SearchLevels {
    /// Each square's level, if the search got there.
    pub level_of: Vec<Option<usize>>,
    pub last_level: usize,
    /// For each square but the start, a move that reaches it from the level before. Only an
    /// animation shows these moves, so a still picture has none.
    discoveries: Vec<NodePair>,
    /// For each square, whether the piece must avoid it because an enemy attacks it.
    pub is_attacked: Vec<bool>,
    /// The square that the search looks for, if there is one.
    pub target: Option<usize>,
    /// The squares of a shortest path to the target, if there is a target and a way to it.
    pub path: Vec<usize>,
    terms: Terms,
}

impl SearchLevels {
    pub(super) fn new(
        setup: &Setup,
        navigator: &mut Navigator,
        from: Square,
        to: Option<Square>,
        format: PictureFormat,
    ) -> Result<Self, Error> {
        let board = &setup.board;
        if navigator.terrain().board() != Some(board) {
            return Err(Error::invalid(
                "the navigator is for another board",
                "draw the board that it searches",
            ));
        }
        let route = to.map(|to| navigator.route(from, to)).transpose()?.flatten();
        let path = route.and_then(|route| route.path).unwrap_or_default();
        let path = path.iter().filter_map(|&square| board.index_of(square)).collect_vec();
        let level_of = levels_of_squares(navigator, from, &path)?;
        let last_level = level_of.iter().flatten().copied().max().unwrap_or(0);
        if format == PictureFormat::Gif && last_level > MAX_ANIMATED_LEVELS {
            return Err(Error::too_large(
                format!(
                    "{last_level} levels are too many to animate; the limit is \
                     {MAX_ANIMATED_LEVELS}"
                ),
                "draw a still picture, as .svg or .png",
            ));
        }
        let discoveries = if format.is_still() {
            Vec::new()
        } else {
            discoveries(setup, navigator.movement(), from, &level_of)
        };
        // An obstacle is either a piece or an attack, so an empty square with one is attacked.
        let is_attacked = |square: Square| {
            square != from
                && !setup.start.contains_key(&square)
                && navigator.obstacle(square).is_some()
        };
        Ok(Self {
            level_of,
            last_level,
            discoveries,
            is_attacked: board.squares().map(is_attacked).collect(),
            target: to.and_then(|to| board.index_of(to)),
            path,
            terms: board.terms(),
        })
    }

    /// The number of squares in a level.
    fn size_of_level(&self, level: usize) -> usize {
        self.level_of.iter().filter(|&&other| other == Some(level)).count()
    }

    /// Such as "Level 2: 9 new squares".
    pub fn level_in_words(&self, level: usize) -> String {
        let size = self.size_of_level(level);
        let noun = if size == 1 { self.terms.square } else { self.terms.squares };
        format!("Level {level}: {size} new {noun}")
    }

    /// The moves that first reach the squares of a level.
    pub fn moves_into_level(&self, level: usize) -> Vec<NodePair> {
        let moves = self.discoveries.iter().copied();
        moves.filter(|&(_, to)| self.level_of[to] == Some(level)).collect()
    }

    pub fn moves_of_path(&self) -> Vec<NodePair> {
        self.path.iter().copied().tuple_windows().collect()
    }

    /// Tells the reader how to read the picture.
    pub(super) fn notes_on_method(&self, movement: Movement) -> Vec<String> {
        let squares = self.terms.squares;
        let mut notes = vec![format!(
            "Each level holds the {squares} that the {movement} first reaches in that many moves."
        )];
        if self.is_attacked.contains(&true) {
            notes.push(format!("Crossed {squares} are attacked."));
        }
        notes
    }

    /// Says whether the search found the square that is called `target`.
    pub(super) fn note_on_result(&self, target: &str) -> String {
        if self.path.is_empty() {
            format!("No level holds {target}, so there is no way there.")
        } else {
            format!("The search ends at {target}, after {}.", counted(self.last_level, "move"))
        }
    }

    /// One line with the path, or without a path the size of each level. If that would be too long,
    /// the line only gives the number of the last level.
    pub fn summary(&self, labels: &[String]) -> String {
        let summary = if self.path.is_empty() {
            // Any further levels could not fit, so they need not be counted.
            let levels = 0..=self.last_level.min(MAX_SUMMARY_LENGTH);
            format!(
                "Sizes of the levels: {}",
                levels.map(|level| self.size_of_level(level)).join(", ")
            )
        } else {
            let squares = self.path.iter().map(|&square| &labels[square]).join(" ");
            format!("A shortest path: {squares}")
        };
        if summary.len() <= MAX_SUMMARY_LENGTH {
            summary
        } else {
            format!("The last level is {}.", self.last_level)
        }
    }
}

/// Each square's level. If there is a `path`, the search ends with the level that holds its target.
fn levels_of_squares(
    navigator: &mut Navigator,
    from: Square,
    path: &[usize],
) -> Result<Vec<Option<usize>>, Error> {
    let is_searched = |level: &usize| path.is_empty() || *level < path.len();
    let distances = navigator.distances(from)?;
    let mut levels = distances.map(|distance| distance.map(fit).filter(is_searched)).collect_vec();
    // A path may end by taking a piece, on a square that the distances treat as blocked.
    for (level, &square) in path.iter().enumerate() {
        levels[square] = Some(level);
    }
    Ok(levels)
}

/// For each square that the search reached, a move to it from the level before. Every move can be
/// taken back, so the move is found by looking outwards from the square itself.
fn discoveries(
    setup: &Setup,
    movement: Movement,
    start: Square,
    level_of: &[Option<usize>],
) -> Vec<NodePair> {
    let is_occupied = |square: Square| square != start && setup.start.contains_key(&square);
    let discovery = |(index, square): (usize, Square)| {
        let level_before = level_of[index]?.checked_sub(1)?;
        let neighbours = setup.board.reach(movement, square, is_occupied).into_iter();
        let parent = neighbours
            .filter_map(|neighbour| setup.board.index_of(neighbour))
            .find(|&neighbour| level_of[neighbour] == Some(level_before))?;
        Some((parent, index))
    };
    setup.board.squares().enumerate().filter_map(discovery).collect()
}
