//! Makes the [`PuzzleTemplate`] from the options: from the sizes of the armies, or from a puzzle.
//!
//! A *shape* is the set of squares that a puzzle is played on. The *template* has what all the
//! puzzles of a search share: the pieces, the kind of goal and the rules.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::armies::armies;
use super::{GoalKind, PuzzleTemplate};
use crate::board::{Board, Movement, Square, Terms};
use crate::design::{DesignGoal, DesignOptions};
use crate::error::Error;
use crate::number::counted;
use crate::puzzle::{Color, Goal, Kind, Piece, Puzzle};

/// A piece of an existing puzzle, and the piece that its goal wants on that piece's start square.
struct StartingPiece<'a> {
    piece: &'a Piece,
    replacement: Option<&'a Piece>,
}

impl StartingPiece<'_> {
    fn changes_places_with(&self, other: &Self) -> bool {
        self.piece != other.piece
            && self.replacement == Some(other.piece)
            && other.replacement == Some(self.piece)
    }
}

impl PuzzleTemplate {
    /// Fails if the pieces make no puzzle on `board`, or on the smallest shape that is asked for.
    pub fn new(board: &Board, options: &DesignOptions) -> Result<Self, Error> {
        let fewest_squares = options.squares.unwrap_or(board.square_count());
        let mut template = Self {
            pieces: Vec::new(),
            pairs: 0,
            goal: GoalKind::Swap,
            rules: options.rules(),
            wrap: board.wrap(),
            graph: board.is_graph().then(|| board.clone()),
            walls: Vec::new(),
            meta: None,
        };
        match &options.goal {
            DesignGoal::Like(puzzle) => template.copy_from(puzzle),
            DesignGoal::Hero(target) => template.add_hero(options, *target, fewest_squares)?,
            DesignGoal::Swap => template.add_armies(options, fewest_squares)?,
            DesignGoal::LabelledSwap => {
                template.add_armies(options, fewest_squares)?;
                template.number_pairs();
            }
        }
        template.check(board, fewest_squares)?;
        Ok(template)
    }

    fn add_armies(&mut self, options: &DesignOptions, squares: usize) -> Result<(), Error> {
        let [white, black] = self.armies(options, 0, squares)?;
        let movements = |army: &[Piece]| army.iter().map(|piece| piece.movement).collect_vec();
        if movements(&white) != movements(&black) || white.is_empty() {
            let in_words = |army: &[Piece]| {
                let kinds = movements(army).into_iter().dedup_with_count();
                let words = kinds.map(|(count, it)| counted(count, &it.to_string())).join(" and ");
                if army.is_empty() { "none".into() } else { words }
            };
            return Err(Error::invalid(
                format!(
                    "a swap needs equal armies, but white has {} and black has {}",
                    in_words(&white),
                    in_words(&black)
                ),
                "give both the same pieces, and at least one",
            ));
        }
        self.pairs = white.len();
        self.pieces = white.into_iter().interleave(black).collect();
        Ok(())
    }

    /// The white army and the black one. They must fit on `squares` beside `others` more pieces.
    fn armies(
        &self,
        options: &DesignOptions,
        others: usize,
        squares: usize,
    ) -> Result<[Vec<Piece>; 2], Error> {
        // The counts come from the user, so they are checked before anything is allocated for them.
        let listed = options.white_pieces.len() + options.black_pieces.len() + others;
        self.check_room(
            options.white.saturating_add(options.black).saturating_add(listed),
            squares,
        )?;
        let usual = self.movement_of(options);
        let army = |count: usize, more: &[Movement]| {
            let more = more.iter().map(|&movement| self.meaning_of(movement));
            std::iter::repeat_n(usual, count).chain(more).collect_vec()
        };
        let white = army(options.white, &options.white_pieces);
        Ok(armies(&white, &army(options.black, &options.black_pieces), usual))
    }

    fn meaning_of(&self, movement: Movement) -> Movement {
        self.graph.as_ref().map_or(movement, |graph| graph.meaning_of(movement))
    }

    fn movement_of(&self, options: &DesignOptions) -> Movement {
        self.meaning_of(options.movement)
    }

    /// Turns `W B W B` into `W1 B1 W2 B2`, so that each piece has a partner of its own.
    fn number_pairs(&mut self) {
        for (index, piece) in self.pieces.iter_mut().enumerate() {
            piece.symbol += &(index / 2 + 1).to_string();
        }
        self.goal = GoalKind::Exchange { returning: 0 };
    }

    /// Adds a hero, and the armies that stand in its way.
    fn add_hero(
        &mut self,
        options: &DesignOptions,
        target: Option<Square>,
        squares: usize,
    ) -> Result<(), Error> {
        let [white, black] = self.armies(options, 1, squares)?;
        let hero = Piece::new("H", self.movement_of(options), Some(Color::White));
        self.goal = match target {
            Some(target) => GoalKind::Fixed([(target, Some(hero.symbol.clone()))].into()),
            None => GoalKind::Hero,
        };
        self.pieces = [vec![hero], white, black].concat();
        Ok(())
    }

    /// Takes the pieces and the goal of a puzzle. Pieces that are mere walls under the template's
    /// rules, which may differ from the puzzle's, are left out.
    ///
    /// The goal follows the pieces about the board if it asks only that pairs change places and
    /// that other pieces return. Any other goal stays on its squares.
    fn copy_from(&mut self, Puzzle { setup, goal, .. }: &Puzzle) {
        // Kinds that the goal cannot tell apart become one kind, which leaves fewer placements.
        let piece = |kind: &Kind| setup.piece(goal.alike[kind.0]);
        let rules = self.rules;
        let is_wall = |square: &Square| setup.piece_at(*square).is_some_and(|at| rules.is_wall(at));
        let wanted: BTreeMap<Square, Option<&Piece>> = goal
            .wanted
            .iter()
            .filter(|(square, _)| !is_wall(square))
            .map(|(&square, kind)| (square, kind.as_ref().map(piece)))
            .collect();
        let mut starting = setup
            .start
            .iter()
            .filter(|(square, _)| !is_wall(square))
            .map(|(square, kind)| StartingPiece {
                piece: piece(kind),
                replacement: wanted.get(square).copied().flatten(),
            })
            .sorted_by_key(|&StartingPiece { piece, replacement }| {
                (piece.color, &piece.symbol, replacement.map(|replacement| &replacement.symbol))
            })
            .collect_vec();
        let all_pieces = starting.iter().map(|entry| entry.piece.clone()).collect();

        let paired = take_pairs(&mut starting);
        let (returning, free): (Vec<_>, Vec<_>) =
            starting.into_iter().partition(|entry| entry.replacement == Some(entry.piece));
        // That a square must end empty is a demand of its own only if some piece is free to end
        // there.
        let demands = wanted.values().filter(|want| want.is_some() || !free.is_empty()).count();
        let is_exchange = !paired.is_empty() && demands == paired.len() + returning.len();
        let is_swap = Goal::swap(setup).is_ok_and(|swap| swap == **goal);

        if is_swap || is_exchange {
            self.goal = if is_swap {
                GoalKind::Swap
            } else {
                GoalKind::Exchange { returning: returning.len() }
            };
            self.pairs = paired.len() / 2;
            let in_order = paired.iter().chain(&returning).chain(&free);
            self.pieces = in_order.map(|entry| entry.piece.clone()).collect();
        } else {
            let symbol = |want: Option<&Piece>| want.map(|piece| piece.symbol.clone());
            let symbols = wanted.into_iter().map(|(square, want)| (square, symbol(want)));
            self.goal = GoalKind::Fixed(symbols.collect());
            self.pieces = all_pieces;
        }
        if self.graph.is_some() {
            // With a colour, a wall would count as part of an army that has to swap.
            let wall = |kind: Kind| Piece { color: None, ..setup.piece(kind).clone() };
            let walls = setup.start.iter().filter(|(square, _)| is_wall(square));
            self.walls = walls.map(|(&square, &kind)| (square, wall(kind))).collect();
        }
        self.meta.clone_from(&setup.meta);
    }

    /// Fails unless the pieces leave a square empty, without which nothing can move.
    fn check_room(&self, pieces: usize, squares: usize) -> Result<(), Error> {
        if pieces < squares {
            return Ok(());
        }
        let terms = self.graph.as_ref().map_or(Terms::OF_GRID, Board::terms);
        Err(Error::invalid(
            format!(
                "the pieces do not fit on {}: they need {}, with one left empty",
                terms.count(squares),
                pieces.saturating_add(1)
            ),
            format!("use fewer pieces or more {}", terms.squares),
        ))
    }

    fn check(&self, board: &Board, squares: usize) -> Result<(), Error> {
        self.check_room(self.pieces.len(), squares)?;
        if self.movements().is_empty() {
            return Err(Error::invalid("none of the pieces moves", "choose another piece"));
        }
        self.movements().into_iter().try_for_each(|movement| board.check_movement(movement))?;
        self.goal_squares().try_for_each(|square| board.require(square).map(drop))?;
        self.pieces.iter().try_for_each(|piece| self.rules.check_color(piece))
    }
}

/// Removes the pieces that change places in pairs, and returns them one pair after another.
fn take_pairs<'a>(pieces: &mut Vec<StartingPiece<'a>>) -> Vec<StartingPiece<'a>> {
    let mut paired = Vec::new();
    while let Some([earlier, later]) = (0..pieces.len())
        .array_combinations()
        .find(|&[earlier, later]| pieces[earlier].changes_places_with(&pieces[later]))
    {
        let second = pieces.remove(later);
        let first = pieces.remove(earlier);
        paired.extend([first, second]);
    }
    paired
}
