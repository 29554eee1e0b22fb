//! Bidirectional heuristic search, which is the main way to prove a solution shortest.
//!
//! This engine takes each length in turn, from the lower bound up. A [`LengthSearch`] either finds
//! the solutions of that length, or rules it out. `proof.rs` says why that search is right.
//!
//! An engine's *share* of the work decides how often it has a turn (`engine/interface.rs`).

mod canonical;
mod proof;

use proof::{Attempt, LengthSearch};

use crate::limits::Stop;
use crate::number::float;
use crate::search::engine::{Engine, Finding, Known, NewEngine, Report, Task, Trend};
use crate::search::model::{Direction, Key, Property};
use crate::search::solvability::Reason;

/// One length is not expected to take more than this many times the work of the one before.
const MAX_GROWTH: f64 = 5.0;

pub(crate) struct Bidirectional<'a, K> {
    task: Task<'a>,
    /// The search of the current length, if it has begun.
    proof: Option<LengthSearch<'a, K>>,
    /// The positions expanded for each earlier length.
    earlier: Vec<u64>,
}

impl<'a, K: Key> NewEngine<'a> for Bidirectional<'a, K> {
    const REQUIRES: &'static [Property] = &[Property::PebbleMoves, Property::KnownPredecessors];

    fn new(task: Task<'a>) -> Result<Option<Self>, Stop> {
        Ok(task.model.has_room_for_layers().then_some(Self {
            task,
            proof: None,
            earlier: Vec::new(),
        }))
    }
}

impl<K: Key> Engine for Bidirectional<'_, K> {
    /// Its share is always 1. The other engines' shares are measured against it.
    fn due(&self, known: &Known) -> Option<f64> {
        let current =
            self.proof.as_ref().map_or(1, |proof| proof.expanded + proof.frontier() as u64);
        let positions = self.earlier.iter().sum::<u64>() + current;
        known.guide.as_ref().map(|guide| float(positions) * guide.to_goal.cost(self.task.model))
    }

    fn advance(&mut self, known: &Known) -> Result<Vec<Report>, Stop> {
        let Some(guide) = &known.guide else { return Ok(Vec::new()) };
        let mut proof = match self.proof.take() {
            Some(proof) if proof.length == known.lower_bound => proof,
            // Another engine may have raised the lower bound in the meantime.
            outdated => {
                self.earlier.extend(outdated.map(|proof| proof.expanded));
                LengthSearch::new(self.task, guide.clone(), known.lower_bound)?
            }
        };
        let attempt = proof.advance()?;
        self.task.budget.report_visits("looking for a proof", proof.expanded);
        Ok(match attempt {
            Attempt::Unfinished => {
                self.proof = Some(proof);
                Vec::new()
            }
            Attempt::Found(finding) => vec![Report::Settled(finding)],
            Attempt::Refuted => {
                // The first length has nothing to compare with, and gets a growth of 1.
                let before = self.earlier.last().map_or(f64::INFINITY, |&before| float(before + 1));
                self.earlier.push(proof.expanded);
                let work = float(proof.expanded) * self.task.model.guided_cost();
                let growth = (float(proof.expanded) / before).clamp(1.0, MAX_GROWTH);
                vec![
                    Report::Bound(proof.length + 1, proof.evidence()),
                    Report::Trend(Trend { work, growth }),
                ]
            }
            Attempt::Exhausted => {
                let reason = Reason::Exhausted {
                    evidence: proof.evidence(),
                    positions: None,
                    from: Direction::Forward,
                };
                vec![Report::Settled(Finding::Impossible(reason))]
            }
        })
    }
}
