//! Settles a length at or just above the assignment bound, by reasoning about flows.
//!
//! So near the bound only few moves are affordable, and the question is whether the pieces can make
//! them without blocking one another. On a roomy board the positions are countless, but a SAT solver
//! soon finds a timetable, or the jam that rules all of them out.

mod lanes;
mod network;
mod sat;
mod timetable;

use lanes::Lanes;
use network::Network;
use sat::Sat;
use timetable::{Span, Timetable};

use super::model::{Model, Placement, Step};
use crate::limits::{Budget, Lease, Stop};

const MOST_SQUARES: usize = 256;
const MOST_ARMIES: usize = 8;
/// Farther above the bound than this, the solver is no match for a search of positions.
const MOST_SPARE_MOVES: usize = 4;
const FIRST_TICKS: usize = 10;
const FIRST_CONFLICTS: usize = 4000;

/// How the attempts on one length stand.
pub(super) enum Ruling {
    Found(Vec<Step>),
    Refuted,
    Open,
}

/// The attempts on one length.
pub(super) struct Flows<'a> {
    model: &'a Model,
    goal: &'a Placement,
    budget: &'a Budget,
    networks: Vec<Network<'a>>,
    lanes: Lanes,
    rivals_lease: Option<Lease>,
    pub length: usize,
    /// The length less the assignment bound.
    spare: usize,
    /// Few ticks are quick to search; it takes as many as moves to refute the length.
    few_ticks: usize,
    /// Even while it looks for a solution, odd while it looks for a refutation.
    round: usize,
    /// The work done, counted in positions.
    pub work: usize,
}

impl<'a> Flows<'a> {
    /// `None` if the puzzle or the length does not suit this method.
    pub fn new(model: &'a Model, budget: &'a Budget, length: usize) -> Option<Self> {
        let rules = model.rules;
        let suits = !(rules.alternate() || rules.chains_moves() || rules.no_attack)
            && model.tables.iter().all(|table| !table.slides())
            && model.squares.len() <= MOST_SQUARES
            && model.armies.len() <= MOST_ARMIES;
        let goal = model.goal.as_ref().filter(|_| suits)?;
        let network = |army: usize| {
            Network::new(
                &model.table(army).steps,
                model.start.squares(army),
                goal.squares(army).collect(),
            )
        };
        let networks: Vec<Network<'_>> =
            (0..model.armies.len()).map(network).collect::<Option<_>>()?;
        let spare = length
            .checked_sub(networks.iter().map(|network| network.floor).sum())
            .filter(|&spare| spare <= MOST_SPARE_MOVES)?;
        let lanes = Lanes::new(&networks, spare);
        Some(Self {
            model,
            goal,
            budget,
            networks,
            lanes,
            rivals_lease: None,
            length,
            spare,
            few_ticks: FIRST_TICKS,
            round: 0,
            work: 0,
        })
    }

    /// Whether it is owed a turn, when the searches of positions have had `other_work`.
    ///
    /// Its share grows with the number of moves that can be made at once, which is what swamps those
    /// searches, and shrinks as the length leaves the bound behind.
    pub fn is_due(&self, other_work: usize) -> bool {
        let pieces = self.model.piece_count();
        let at_once = pieces.min(self.model.squares.len() - pieces);
        let share = at_once.saturating_sub(4).min(8);
        (self.work + self.preparation()) * [2, 2, 4, 8, 16][self.spare] < share * other_work
    }

    /// Roughly what the next turn costs before the solver starts, which on a large board is most of it.
    fn preparation(&self) -> usize {
        let rivals = if self.lacks_rivals() { self.model.squares.len().pow(2) / 100 } else { 0 };
        self.lanes.all.len() * (self.spans()[0].ticks + rivals)
    }

    fn lacks_rivals(&self) -> bool {
        self.spare > 0 && self.rivals_lease.is_none()
    }

    fn is_finding(&self) -> bool {
        self.round.is_multiple_of(2) && 2 * self.few_ticks < self.length
    }

    /// Neither of a pair is the quicker on every board, so they run side by side.
    fn spans(&self) -> [Span; 2] {
        if self.is_finding() {
            [self.few_ticks, self.few_ticks * 3 / 2].map(|ticks| Span { ticks, may_wait: true })
        } else {
            [true, false].map(|may_wait| Span { ticks: self.length, may_wait })
        }
    }

    /// Looks for a solution within the length and for a refutation by turns, harder each time.
    pub fn advance(&mut self) -> Result<Ruling, Stop> {
        if self.lacks_rivals() {
            self.rivals_lease =
                Some(self.lanes.find_rivals(&self.networks, self.spare, self.budget)?);
        }
        let conflicts = FIRST_CONFLICTS << (self.round / 2).min(20);
        let (pair, is_finding) = (self.spans(), self.is_finding());
        let attempts = self.budget.each(pair.to_vec(), |span| self.attempt(span, conflicts))?;
        self.work += attempts.iter().map(|(_, work)| work).sum::<usize>() / 2;
        debug_assert!(
            !matches!(attempts[..], [(Ruling::Found(_), _), (Ruling::Refuted, _)]),
            "the second span has room for any solution of the first"
        );
        // While there are plainly too few ticks, the round goes on with more.
        if !(is_finding && matches!(attempts[1], (Ruling::Refuted, _))) {
            self.round += if is_finding { 1 } else { 2 - self.round % 2 };
        }
        for (span, (ruling, _)) in pair.into_iter().zip(attempts) {
            match ruling {
                Ruling::Open => {}
                Ruling::Refuted if is_finding => self.few_ticks = span.ticks + span.ticks / 3,
                ruling => return Ok(ruling),
            }
        }
        Ok(Ruling::Open)
    }

    /// What can be said about the timetables of `span`, and the work that it took.
    fn attempt(&self, span: Span, conflicts: usize) -> Result<(Ruling, usize), Stop> {
        let mut sat = Sat::new(self.budget, conflicts)?;
        let timetable = Timetable::new(&mut sat, self.model, self.goal, &self.lanes, span)?;
        let ruling = match sat.solve()? {
            Some(true) => Ruling::Found(timetable.steps(&sat)),
            Some(false) => Ruling::Refuted,
            None => Ruling::Open,
        };
        Ok((ruling, sat.work()))
    }
}
