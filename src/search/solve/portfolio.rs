//! Shares the work between the engines until one of them has a proof.
//!
//! The search goes in rounds. Each engine says when its next piece of work is due, on a clock that
//! counts estimated work and never real time. The clock moves on to the earliest of those times,
//! and the engines that are then due run side by side. All of them see what was known before the
//! round, and their reports are taken in the roster's order. So every run takes the same course,
//! however fast the machine is and however many threads it has.
//!
//! The *guide* gives a lower bound on the steps left from any position.

use std::collections::VecDeque;

use super::roster::{Role, RosterEntry};
use crate::limits::Stop;
use crate::search::engine::{Engine, Finding, Known, Question, Report, Task};

/// An engine that has been started.
struct Member<'a> {
    engine: Box<dyn Engine + 'a>,
    entry: RosterEntry<'a>,
    /// Whether it started with no other prover at work, so that a second try would fare no better.
    had_all_memory: bool,
}

pub(crate) struct Portfolio<'a> {
    task: Task<'a>,
    pub known: Known,
    members: Vec<Member<'a>>,
    /// The engines to start, one at a time, whenever no prover is at work.
    reserve: VecDeque<RosterEntry<'a>>,
    /// The reason to give if no engine is left: lack of memory, or else the size of the puzzle.
    reason_to_give_up: Stop,
}

impl<'a> Portfolio<'a> {
    pub fn new(task: Task<'a>, known: Known) -> Self {
        Self {
            task,
            known,
            members: Vec::new(),
            reserve: VecDeque::new(),
            reason_to_give_up: Stop::Size,
        }
    }

    /// Runs the engines to a proof. If it is stopped first, `self.known` has the bounds so far.
    pub fn run(&mut self, roster: Vec<RosterEntry<'a>>) -> Result<Finding, Stop> {
        for entry in roster {
            match entry.role {
                Role::LastResort => self.reserve.push_back(entry),
                Role::Prover | Role::Helper => {
                    let member = self.start(entry)?;
                    self.members.extend(member);
                }
            }
        }
        loop {
            if let Some(finding) = self.finding_from_bounds() {
                return Ok(finding);
            }
            if self.task.question == Question::AnySolution && self.known.best.is_some() {
                return Err(Stop::Found);
            }
            let due_times = self.members.iter().filter_map(|member| member.engine.due(&self.known));
            let earliest = due_times.min_by(f64::total_cmp);
            // A guided prover is not due until the guide is ready, but it has not given up.
            let may_get_guide = self.known.guide.is_none() && earliest.is_some();
            if !may_get_guide
                && !self.is_any_prover_at_work()
                && let Some(entry) = self.reserve.pop_front()
            {
                let member = self.start(entry)?;
                self.members.extend(member.map(|member| Member { had_all_memory: true, ..member }));
                continue;
            }
            // If no engine is due, the search gives up. Otherwise the clock goes a little past the
            // earliest time, so that other engines can join the round.
            let earliest = earliest.ok_or(self.reason_to_give_up)?;
            if earliest > self.known.clock {
                self.known.clock = earliest * (1.0 + self.task.model.tuning.overlap);
            }
            let turns = self.round();
            if let Some(finding) = self.take_reports(turns)? {
                return Ok(finding);
            }
        }
    }

    /// Returns `None` if the engine does not apply to the puzzle, or does not fit in memory.
    fn start(&mut self, entry: RosterEntry<'a>) -> Result<Option<Member<'a>>, Stop> {
        match (entry.start)(self.task) {
            Ok(engine) => Ok(engine.map(|engine| Member { engine, entry, had_all_memory: false })),
            Err(Stop::Memory) => {
                self.reason_to_give_up = Stop::Memory;
                Ok(None)
            }
            Err(stop) => Err(stop),
        }
    }

    fn is_any_prover_at_work(&self) -> bool {
        self.members.iter().any(|member| {
            member.entry.role != Role::Helper && member.engine.due(&self.known).is_some()
        })
    }

    /// The best solution, once the lower bound has come up to it. That is not enough for a count,
    /// which needs an engine that sees all the shortest solutions.
    fn finding_from_bounds(&self) -> Option<Finding> {
        if self.known.is_open() || self.task.question.wants_count() {
            return None;
        }
        Some(Finding::Shortest {
            moves: self.task.model.spelled_out(self.known.best.as_ref()?),
            count: None,
            distinct: None,
            evidence: self.known.evidence.clone(),
        })
    }

    /// Lets each engine that is due work until it has something to report, or is due no more.
    fn round(&mut self) -> Vec<Turn> {
        let (known, budget) = (&self.known, self.task.budget);
        let is_due =
            |member: &Member<'_>| member.engine.due(known).is_some_and(|due| due <= known.clock);
        let take_turn = |(index, member): (usize, &mut Member<'a>)| loop {
            match budget.check().and_then(|()| member.engine.advance(known)) {
                Ok(reports) if reports.is_empty() && is_due(member) => {}
                result => return Turn { member: index, result },
            }
        };
        let due: Vec<_> =
            self.members.iter_mut().enumerate().filter(|(_, member)| is_due(member)).collect();
        if known.clock > self.task.model.tuning.warm_up {
            budget.side_by_side(due, take_turn)
        } else {
            due.into_iter().map(take_turn).collect()
        }
    }

    /// Learns from all the turns of a round, and drops the engines that are done. If one engine has
    /// settled the puzzle, it does not matter that another has reached a limit.
    fn take_reports(&mut self, turns: Vec<Turn>) -> Result<Option<Finding>, Stop> {
        let mut finding = None;
        let mut stopped = None;
        let mut leaving = Vec::new();
        for Turn { member, result } in turns {
            match result {
                Ok(reports) => {
                    for report in reports {
                        match report {
                            Report::Settled(settled) => finding = finding.or(Some(settled)),
                            Report::Retired => leaving.push(member),
                            report => self.learn(report),
                        }
                    }
                }
                Err(Stop::Memory) => {
                    self.note_lack_of_memory(member);
                    leaving.push(member);
                }
                Err(stop) => stopped = stopped.or(Some(stop)),
            }
        }
        for member in leaving.into_iter().rev() {
            self.members.remove(member);
        }
        match (finding, stopped) {
            (None, Some(stop)) => Err(stop),
            (finding, _) => Ok(finding),
        }
    }

    /// A prover that has run out of memory beside other provers goes into the reserve, to have all
    /// of the memory later.
    fn note_lack_of_memory(&mut self, index: usize) {
        self.reason_to_give_up = Stop::Memory;
        let member = &self.members[index];
        let provers = self.members.iter().filter(|member| member.entry.role == Role::Prover);
        if member.entry.role == Role::Prover && !member.had_all_memory && provers.count() > 1 {
            self.reserve.push_front(member.entry);
        }
    }

    fn learn(&mut self, report: Report) {
        let known = &mut self.known;
        match report {
            Report::Solution(steps)
                if known.upper_bound().is_none_or(|length| steps.len() < length) =>
            {
                known.best = Some(steps);
            }
            Report::Bound(length, evidence) if length > known.lower_bound => {
                known.lower_bound = self.task.model.feasible_length(length);
                known.evidence = evidence;
            }
            Report::Guide(guide) => known.guide = Some(guide),
            Report::Tables(tables) => known.add_to_guide(self.task.model, tables),
            Report::Trend(trend) => known.trend = Some(trend),
            Report::Narrow => known.is_narrow = true,
            Report::Solution(_) | Report::Bound(..) | Report::Settled(_) | Report::Retired => {}
        }
        self.task.budget.report(|progress| {
            progress.at_least = Some(known.lower_bound);
            progress.at_most = known.upper_bound();
        });
    }
}

/// What one engine's turn in a round has brought.
struct Turn {
    /// The engine's index among the members.
    member: usize,
    result: Result<Vec<Report>, Stop>,
}
