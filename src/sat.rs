//! A SAT solver that keeps to the limits.

use std::cell::Cell;

use batsat::{Callbacks, ClauseKind, Lit, SolverInterface, SolverOpts, lbool};
use itertools::Itertools;

use crate::limits::{Budget, Lease, Stop};

/// What a clause takes besides its literals: a header and two watches, with room to grow.
const CLAUSE_BYTES: usize = 64;

struct Watch<'a> {
    budget: &'a Budget,
    lease: Lease,
    conflicts_left: usize,
    decisions: Cell<usize>,
    stop: Cell<Option<Stop>>,
}

impl Watch<'_> {
    /// Forgotten clauses are not given back, which errs on the safe side.
    fn store(&mut self, clause: &[Lit]) {
        if let Err(stop) = self.lease.grow(CLAUSE_BYTES + 2 * size_of_val(clause)) {
            self.stop.set(Some(stop));
        }
    }
}

impl Callbacks for Watch<'_> {
    fn on_new_clause(&mut self, clause: &[Lit], _: ClauseKind) {
        self.conflicts_left = self.conflicts_left.saturating_sub(1);
        self.store(clause);
    }

    fn stop(&self) -> bool {
        if self.decisions.replace(self.decisions.get() + 1).is_multiple_of(64)
            && let Err(stop) = self.budget.check()
        {
            self.stop.set(Some(stop));
        }
        self.conflicts_left == 0 || self.stop.get().is_some()
    }
}

pub(crate) struct Sat<'a> {
    solver: batsat::Solver<Watch<'a>>,
    clause: Vec<Lit>,
    clauses: u64,
    /// A literal that is always true.
    pub truth: Lit,
}

impl<'a> Sat<'a> {
    /// A solver that gives up after so many `conflicts`.
    pub fn new(budget: &'a Budget, conflicts: usize) -> Result<Self, Stop> {
        let watch = Watch {
            budget,
            lease: budget.lease(0)?,
            conflicts_left: conflicts,
            decisions: Cell::new(0),
            stop: Cell::new(None),
        };
        let mut solver = batsat::Solver::new(SolverOpts::default(), watch);
        let truth = Lit::new(solver.new_var_default(), true);
        solver.add_clause_reuse(&mut vec![truth]);
        Ok(Self { solver, clause: Vec::new(), clauses: 0, truth })
    }

    pub fn variables(&mut self, count: usize) -> Vec<Lit> {
        (0..count).map(|_| Lit::new(self.solver.new_var_default(), true)).collect()
    }

    /// Demands that one of `literals` holds.
    pub fn any(&mut self, literals: impl IntoIterator<Item = Lit>) {
        self.clause.clear();
        self.clause.extend(literals);
        self.clauses += 1;
        self.solver.cb_mut().store(&self.clause);
        self.solver.add_clause_reuse(&mut self.clause);
    }

    pub fn at_most_one(&mut self, literals: impl Iterator<Item = Lit> + Clone) {
        for [one, other] in literals.array_combinations() {
            self.any([!one, !other]);
        }
    }

    /// Fails once a limit is reached.
    pub fn check(&self) -> Result<(), Stop> {
        self.solver.cb().stop.get().map_or_else(|| self.solver.cb().budget.check(), Err)
    }

    /// Whether the clauses can all hold; `None` if the conflicts ran out first.
    pub fn solve(&mut self) -> Result<Option<bool>, Stop> {
        match self.solver.solve_limited(&[]) {
            answer if answer == lbool::UNDEF => self.check().map(|()| None),
            answer => Ok(Some(answer == lbool::TRUE)),
        }
    }

    pub fn holds(&self, literal: Lit) -> bool {
        self.solver.value_lit(literal) == lbool::TRUE
    }

    /// The clauses added and the propagations made.
    pub fn work(&self) -> u64 {
        self.clauses + self.solver.num_propagations()
    }
}
