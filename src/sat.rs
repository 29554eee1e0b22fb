//! Wraps the SAT solver batsat, so that it keeps to a [`Budget`] and to a limit on its conflicts.

use std::cell::Cell;

use batsat::{Callbacks, ClauseKind, Lit, SolverInterface, SolverOpts, lbool};
use itertools::Itertools;

use crate::limits::{Budget, Lease, Stop};

/// The memory that a clause takes besides its literals: a header, and two entries in the solver's
/// watch lists, with room for those to grow.
const CLAUSE_BYTES: usize = 64;

/// The budget is checked once in this many of the solver's decisions.
const DECISIONS_PER_CHECK: usize = 64;

/// The callbacks through which the solver reports its clauses, and asks whether it should stop.
struct LimitChecker<'a> {
    budget: &'a Budget,
    lease: Lease,
    conflicts_left: usize,
    decisions: Cell<usize>,
    /// The limit that has been reached, if any.
    stop: Cell<Option<Stop>>,
}

impl LimitChecker<'_> {
    /// Counts a clause against the memory limit. The memory is not given back if the solver later
    /// deletes the clause, which errs on the safe side.
    fn store(&mut self, clause: &[Lit]) {
        if let Err(stop) = self.lease.grow(CLAUSE_BYTES + 2 * size_of_val(clause)) {
            self.stop.set(Some(stop));
        }
    }
}

impl Callbacks for LimitChecker<'_> {
    /// The solver learns one clause from each conflict.
    fn on_new_clause(&mut self, clause: &[Lit], _: ClauseKind) {
        self.conflicts_left = self.conflicts_left.saturating_sub(1);
        self.store(clause);
    }

    fn stop(&self) -> bool {
        let earlier_decisions = self.decisions.get();
        self.decisions.set(earlier_decisions + 1);
        if earlier_decisions.is_multiple_of(DECISIONS_PER_CHECK)
            && let Err(stop) = self.budget.check()
        {
            self.stop.set(Some(stop));
        }
        self.conflicts_left == 0 || self.stop.get().is_some()
    }
}

/// A formula that is built clause by clause, and then solved.
pub(crate) struct Sat<'a> {
    solver: batsat::Solver<LimitChecker<'a>>,
    /// A buffer for the clause that is being added.
    clause: Vec<Lit>,
    /// The number of clauses that have been added.
    clauses: u64,
    /// A literal that is always true.
    pub truth: Lit,
}

impl<'a> Sat<'a> {
    /// A solver that gives up after this number of `conflicts`.
    pub fn new(budget: &'a Budget, conflicts: usize) -> Result<Self, Stop> {
        let checker = LimitChecker {
            budget,
            lease: budget.lease(0)?,
            conflicts_left: conflicts,
            decisions: Cell::new(0),
            stop: Cell::new(None),
        };
        let mut solver = batsat::Solver::new(SolverOpts::default(), checker);
        let truth = Lit::new(solver.new_var_default(), true);
        solver.add_clause_reuse(&mut vec![truth]);
        Ok(Self { solver, clause: Vec::new(), clauses: 0, truth })
    }

    /// Makes `count` new variables, and returns their positive literals.
    pub fn variables(&mut self, count: usize) -> Vec<Lit> {
        (0..count).map(|_| Lit::new(self.solver.new_var_default(), true)).collect()
    }

    /// Demands that at least one of `literals` holds.
    pub fn any(&mut self, literals: impl IntoIterator<Item = Lit>) {
        self.clause.clear();
        self.clause.extend(literals);
        self.clauses += 1;
        self.solver.cb_mut().store(&self.clause);
        self.solver.add_clause_reuse(&mut self.clause);
    }

    /// Demands that at most one of `literals` holds. This takes a clause for each pair of them.
    pub fn at_most_one(&mut self, literals: impl Iterator<Item = Lit> + Clone) {
        for [one, other] in literals.array_combinations() {
            self.any([!one, !other]);
        }
    }

    /// Fails once a limit is reached.
    pub fn check(&self) -> Result<(), Stop> {
        let checker = self.solver.cb();
        match checker.stop.get() {
            Some(stop) => Err(stop),
            None => checker.budget.check(),
        }
    }

    /// Whether the clauses can all hold; `None` if the conflicts ran out first.
    pub fn solve(&mut self) -> Result<Option<bool>, Stop> {
        match self.solver.solve_limited(&[]) {
            answer if answer == lbool::UNDEF => self.check().map(|()| None),
            answer => Ok(Some(answer == lbool::TRUE)),
        }
    }

    /// Whether `literal` is true in the solution that [`Self::solve`] has found.
    pub fn holds(&self, literal: Lit) -> bool {
        self.solver.value_lit(literal) == lbool::TRUE
    }

    /// A measure of the work so far: the number of clauses added, plus the number of propagations.
    pub fn work(&self) -> u64 {
        self.clauses + self.solver.num_propagations()
    }
}
