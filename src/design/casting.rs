//! Makes the [`Cast`] from the options: from the sizes of the armies, or from a puzzle.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::cast::{Aim, Cast};
use super::{DesignGoal, DesignOptions};
use crate::board::{Board, Movement, Square};
use crate::error::Error;
use crate::number::counted;
use crate::puzzle::{Color, Goal, Kind, Piece, Puzzle};

/// A piece, with any that must take its place.
type Role<'a> = (&'a Piece, Option<&'a Piece>);

impl Cast {
    pub fn new(board: &Board, options: &DesignOptions) -> Result<Self, Error> {
        let squares = options.squares.unwrap_or(board.square_count());
        let mut cast = Self {
            pieces: Vec::new(),
            pairs: 0,
            aim: Aim::Swap,
            rules: options.rules(),
            wrap: board.wrap(),
            meta: None,
        };
        match &options.goal {
            DesignGoal::Like(puzzle) => cast.copy(puzzle),
            DesignGoal::Hero(target) => cast.add_hero(options, *target, squares)?,
            DesignGoal::Swap => cast.add_armies(options, squares)?,
            DesignGoal::LabelledSwap => {
                cast.add_armies(options, squares)?;
                cast.number_pairs();
            }
        }
        cast.check(board, squares)?;
        Ok(cast)
    }

    fn add_armies(&mut self, options: &DesignOptions, squares: usize) -> Result<(), Error> {
        let DesignOptions { white, black, movement, .. } = *options;
        if white != black || white == 0 {
            return Err(Error::invalid(
                format!(
                    "a swap needs equal armies, but white has {} and black has {black}",
                    counted(white, &movement.to_string())
                ),
                "give both the same number, from 1 up",
            ));
        }
        check_room(white.saturating_mul(2), squares)?;
        self.pairs = white;
        self.pieces = (0..white).flat_map(|_| soldiers(movement)).collect();
        Ok(())
    }

    fn number_pairs(&mut self) {
        for (index, piece) in self.pieces.iter_mut().enumerate() {
            piece.symbol += &(index / 2 + 1).to_string();
        }
        self.aim = Aim::Exchange { returning: 0 };
    }

    fn add_hero(
        &mut self,
        options: &DesignOptions,
        target: Option<Square>,
        squares: usize,
    ) -> Result<(), Error> {
        check_room(options.white.saturating_add(options.black).saturating_add(1), squares)?;
        let hero = Piece::new("H", options.movement, Some(Color::White));
        let drawn = |target| Aim::Drawn([(target, Some(hero.symbol.clone()))].into());
        self.aim = target.map_or(Aim::Hero, drawn);
        let [white, black] = soldiers(options.movement);
        self.pieces = [vec![hero], vec![white; options.white], vec![black; options.black]].concat();
        Ok(())
    }

    /// Takes the pieces and the goal of `puzzle`, without what is a wall under the cast's own
    /// rules.
    fn copy(&mut self, Puzzle { setup, goal, .. }: &Puzzle) {
        let piece = |kind: &Kind| setup.piece(goal.alike[kind.0]);
        let own_rules = self.rules;
        let is_wall =
            |square: &Square| setup.piece_at(*square).is_some_and(|at| own_rules.is_wall(at));
        let wanted = goal.wanted.iter().filter(|(square, _)| !is_wall(square));
        let wanted: BTreeMap<_, _> =
            wanted.map(|(&square, kind)| (square, kind.as_ref().map(piece))).collect();
        let mut roles = setup
            .start
            .iter()
            .filter(|(square, _)| !is_wall(square))
            .map(|(square, kind)| (piece(kind), wanted.get(square).copied().flatten()))
            .sorted_by_key(|(own, successor)| {
                (own.color, &own.symbol, successor.map(|next| &next.symbol))
            })
            .collect_vec();
        let everyone = roles.iter().map(|&(own, _)| own.clone()).collect_vec();
        let is_pair = |[(_, one), (_, other)]: &[(usize, &Role<'_>); 2]| {
            one.0 != other.0 && one.1 == Some(other.0) && other.1 == Some(one.0)
        };
        while let Some([(one, _), (other, _)]) =
            roles.iter().enumerate().array_combinations().find(is_pair)
        {
            let (other, _) = roles.remove(other);
            let (one, _) = roles.remove(one);
            self.pieces.extend([one.clone(), other.clone()]);
            self.pairs += 1;
        }
        let (returning, free): (Vec<_>, Vec<_>) =
            roles.into_iter().partition(|&(own, successor)| successor == Some(own));
        self.pieces.extend(returning.iter().chain(&free).map(|&(own, _)| own.clone()));

        let demands = wanted.values().filter(|want| want.is_some() || !free.is_empty()).count();
        self.aim = if Goal::swap(setup).is_ok_and(|swap| swap == **goal) {
            Aim::Swap
        } else if self.pairs > 0 && demands == 2 * self.pairs + returning.len() {
            Aim::Exchange { returning: returning.len() }
        } else {
            self.pairs = 0;
            self.pieces = everyone;
            let symbol = |want: Option<&Piece>| want.map(|piece| piece.symbol.clone());
            Aim::Drawn(wanted.into_iter().map(|(square, want)| (square, symbol(want))).collect())
        };
        self.meta.clone_from(&setup.meta);
    }

    fn check(&self, board: &Board, squares: usize) -> Result<(), Error> {
        check_room(self.pieces.len(), squares)?;
        if self.movements().is_empty() {
            return Err(Error::invalid("none of the pieces moves", "choose another piece"));
        }
        self.movements().into_iter().try_for_each(|movement| board.check_movement(movement))?;
        self.targets().try_for_each(|target| board.require(target).map(drop))?;
        self.pieces.iter().try_for_each(|piece| self.rules.check_color(piece))
    }
}

fn soldiers(movement: Movement) -> [Piece; 2] {
    [Piece::new("W", movement, Some(Color::White)), Piece::new("B", movement, Some(Color::Black))]
}

fn check_room(pieces: usize, squares: usize) -> Result<(), Error> {
    if pieces < squares {
        return Ok(());
    }
    Err(Error::invalid(
        format!(
            "the pieces do not fit on {}: they need {}, with one left empty",
            counted(squares, "square"),
            pieces.saturating_add(1)
        ),
        "use fewer pieces or more squares",
    ))
}
