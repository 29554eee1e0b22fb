//! Designing puzzles.

use kgraph::{Design, DesignGoal, DesignOptions, Error};
use pyo3::prelude::*;

use crate::arguments::{keyword, square};
use crate::board::Setup;
use crate::errors::Fallible;
use crate::json_about;
use crate::puzzle::Puzzle;
use crate::work::{LimitArgs, run};

/// Both ends are included.
type Range = (usize, usize);

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
#[expect(clippy::struct_excessive_bools, reason = "they are keyword arguments")]
pub struct DesignArgs {
    white: usize,
    black: usize,
    piece: Option<String>,
    labelled: bool,
    has_hero: bool,
    target: Option<String>,
    metric: Option<String>,
    turns: Option<String>,
    first: Option<String>,
    no_attack: Option<bool>,
    squares: Option<Range>,
    contiguous: bool,
    top: usize,
    levels: Option<usize>,
    length: Option<Range>,
    distinct: Option<Range>,
    unique: bool,
    seed: u64,
}

impl DesignArgs {
    fn options(self, board: &Setup, like: Option<&Puzzle>) -> Result<DesignOptions, Error> {
        let mut options = match like {
            Some(Puzzle(puzzle)) => DesignOptions::like(puzzle),
            None => self.armies(board)?,
        };
        options.override_rules(
            self.metric.map(|metric| keyword("metric", &metric)).transpose()?,
            self.turns.map(|turns| keyword("turns", &turns)).transpose()?,
            self.first.map(|first| keyword("first", &first)).transpose()?,
            self.no_attack,
        );
        (options.squares, options.most_squares) = self.squares.unzip();
        options.contiguous = self.contiguous;
        options.top = self.top;
        options.levels = self.levels;
        if let Some((shortest, longest)) = self.length {
            options.lengths = shortest..=longest;
        }
        options.distinct = self.distinct.map(|(fewest, most)| fewest..=most);
        options.unique = self.unique;
        options.seed = self.seed;
        Ok(options)
    }

    fn armies(&self, board: &Setup) -> Result<DesignOptions, Error> {
        let mut options = DesignOptions::new(self.white, self.black);
        options.movement = board.mover(self.piece.as_deref())?;
        if self.has_hero {
            let square = |text: &str| square(board.setup.board(), text);
            options.goal = DesignGoal::Hero(self.target.as_deref().map(square).transpose()?);
        } else if self.labelled {
            options.goal = DesignGoal::LabelledSwap;
        }
        Ok(options)
    }
}

/// The report, and its puzzles.
#[pyfunction]
pub fn design(
    py: Python<'_>,
    board: Setup,
    like: Option<&Puzzle>,
    args: DesignArgs,
    limits: LimitArgs,
) -> Fallible<(String, Vec<Puzzle>)> {
    let mut options = args.options(&board, like)?;
    run(py, limits, move |limits| {
        options.limits = limits;
        let designs = kgraph::design(board.setup.board(), &options)?;
        let posed = |design: &Design| kgraph::Puzzle::new(&design.to_spec()).map(Puzzle);
        Ok((
            json_about(board.setup.board(), &designs),
            designs.puzzles.iter().map(posed).collect::<Result<_, _>>()?,
        ))
    })
}
