//! Shares the work between the engines until one of them has a proof.
//!
//! Each engine says when its next piece of work is due, on a clock that counts estimated work and
//! never real time. Those that are due run side by side on what was known before the round, and
//! their reports are taken in the roster's order. So every run takes the same course.

use std::collections::VecDeque;

use super::roster::{Entry, Role};
use crate::limits::Stop;
use crate::search::engine::{Engine, Finding, Known, Report, Task};

struct Member<'a> {
    engine: Box<dyn Engine + 'a>,
    entry: Entry<'a>,
    /// Whether it started with no other prover at work, so that a second try would fare no better.
    had_all_memory: bool,
}

pub(crate) struct Portfolio<'a> {
    task: Task<'a>,
    pub known: Known,
    members: Vec<Member<'a>>,
    /// Those to start, one at a time, when no prover is at work.
    reserve: VecDeque<Entry<'a>>,
    /// Why the search ends if the engines run out.
    shortage: Stop,
}

impl<'a> Portfolio<'a> {
    pub fn new(task: Task<'a>, known: Known) -> Self {
        Self { task, known, members: Vec::new(), reserve: VecDeque::new(), shortage: Stop::Size }
    }

    pub fn run(&mut self, roster: Vec<Entry<'a>>) -> Result<Finding, Stop> {
        for entry in roster {
            match entry.role {
                Role::LastResort => self.reserve.push_back(entry),
                Role::Prover | Role::Helper => self.enlist(entry, false)?,
            }
        }
        loop {
            if let Some(finding) = self.settled() {
                return Ok(finding);
            }
            if self.task.any && self.known.best.is_some() {
                return Err(Stop::Found);
            }
            let is_proving = |member: &Member<'_>| {
                member.entry.role != Role::Helper && member.engine.due(&self.known).is_some()
            };
            let due = self.members.iter().filter_map(|member| member.engine.due(&self.known));
            let next = due.min_by(f64::total_cmp);
            let is_preparing = self.known.guide.is_none() && next.is_some();
            if !is_preparing
                && !self.members.iter().any(is_proving)
                && let Some(entry) = self.reserve.pop_front()
            {
                self.enlist(entry, true)?;
                continue;
            }
            let next = next.ok_or(self.shortage)?;
            if next > self.known.clock {
                self.known.clock = next * (1.0 + self.task.model.tuning.overlap);
            }
            if let Some(finding) = self.round()? {
                return Ok(finding);
            }
        }
    }

    fn enlist(&mut self, entry: Entry<'a>, had_all_memory: bool) -> Result<(), Stop> {
        match (entry.start)(self.task) {
            Ok(engine) => {
                self.members.extend(engine.map(|engine| Member { engine, entry, had_all_memory }));
            }
            Err(Stop::Memory) => self.shortage = Stop::Memory,
            Err(stop) => return Err(stop),
        }
        Ok(())
    }

    /// The best solution, once the lower bound has come up to it.
    fn settled(&self) -> Option<Finding> {
        let best =
            self.known.best.as_ref().filter(|_| !self.known.is_open() && !self.task.count)?;
        let moves = self.task.model.spelled_out(best);
        Some(Finding::Shortest {
            moves,
            count: None,
            distinct: None,
            evidence: self.known.evidence.clone(),
        })
    }

    /// Lets each engine that is due work until it has news or is due no more.
    fn round(&mut self) -> Result<Option<Finding>, Stop> {
        let (known, budget) = (&self.known, self.task.budget);
        let is_due =
            |member: &Member<'_>| member.engine.due(known).is_some_and(|due| due <= known.clock);
        let turn = |(index, member): (usize, &mut Member<'a>)| loop {
            match budget.check().and_then(|()| member.engine.advance(known)) {
                Ok(reports) if reports.is_empty() && is_due(member) => {}
                result => return (index, result),
            }
        };
        let due: Vec<_> =
            self.members.iter_mut().enumerate().filter(|(_, member)| is_due(member)).collect();
        let results = if known.clock > self.task.model.tuning.parallel_after {
            budget.side_by_side(due, turn)
        } else {
            due.into_iter().map(turn).collect()
        };
        let mut ending = Ok(None);
        let mut leaving = Vec::new();
        for (index, result) in results {
            match result {
                Ok(reports) => {
                    for report in reports {
                        match report {
                            Report::Settled(finding) if !matches!(ending, Ok(Some(_))) => {
                                ending = Ok(Some(finding));
                            }
                            Report::Retired => leaving.push(index),
                            report => self.learn(report),
                        }
                    }
                }
                Err(Stop::Memory) => {
                    self.stand_down(index);
                    leaving.push(index);
                }
                Err(stop) if matches!(ending, Ok(None)) => ending = Err(stop),
                Err(_) => {}
            }
        }
        for index in leaving.into_iter().rev() {
            self.members.remove(index);
        }
        ending
    }

    /// A prover that ran out of memory beside others gets it all, once they have run out too.
    fn stand_down(&mut self, index: usize) {
        self.shortage = Stop::Memory;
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
            Report::Crowding(table) => known.crowding = Some(table),
            Report::Trend(work, growth) => known.trend = Some((work, growth)),
            Report::Narrow => known.is_narrow = true,
            Report::Solution(_) | Report::Bound(..) | Report::Settled(_) | Report::Retired => {}
        }
        self.task.budget.report(|progress| {
            progress.at_least = Some(known.lower_bound);
            progress.at_most = known.upper_bound();
        });
    }
}
