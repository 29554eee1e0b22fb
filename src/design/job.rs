//! One call of [`design`](crate::design): its checked input, which every later step reads.
//!
//! A *candidate* is a puzzle that the search tries.

use std::sync::Arc;

use super::DesignOptions;
use super::canonical::{Candidate, CanonicalForm};
use super::shapes::ShapeSpace;
use super::solver::{CandidateSolver, FirstInternalError};
use super::template::PuzzleTemplate;
use crate::board::Board;
use crate::error::Error;
use crate::limits::Budget;

pub(super) struct DesignJob<'a> {
    pub options: &'a DesignOptions,
    /// Each resulting [`Design`](crate::Design) keeps a share of it.
    pub template: Arc<PuzzleTemplate>,
    pub space: ShapeSpace,
    pub internal_error: FirstInternalError,
}

impl<'a> DesignJob<'a> {
    /// Fails if the options conflict with the board or with one another.
    pub fn new(board: &Board, options: &'a DesignOptions) -> Result<Self, Error> {
        let board = options.checked_board(board)?;
        let template = Arc::new(PuzzleTemplate::new(&board, options)?);
        let space = ShapeSpace::new(board, &template, options);
        Ok(Self { options, template, space, internal_error: FirstInternalError::default() })
    }

    pub fn canonical_form(&self, candidate: &Candidate) -> CanonicalForm {
        CanonicalForm::new(&self.space, &self.template, candidate)
    }

    /// A solver for this job's candidates that keeps to `budget`.
    pub fn solver<'b>(&'b self, budget: &'b Budget) -> CandidateSolver<'b> {
        CandidateSolver {
            options: self.options,
            template: &self.template,
            budget,
            internal_error: &self.internal_error,
        }
    }
}
