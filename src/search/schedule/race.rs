//! Gives the beam, the flows, the proof and plain search their turns, and falls back when memory runs short.

use std::sync::Arc;

use super::{BITS_PER_EXPANSION, Schedule};
use crate::limits::Stop;
use crate::search::bound::Crowding;
use crate::search::breadth::BreadthFirst;
use crate::search::dense::Ranking;
use crate::search::flow::{Flows, Ruling};
use crate::search::heuristic::{Attempt, Guide, Proof, deepen, improve};
use crate::search::model::Key;
use crate::search::paths::{Finding, spelled_out};

/// Without a time limit, iterative deepening gives up after this many positions.
const DEEPENING_ALLOWANCE: usize = 1_000_000;

/// The guided methods and the work that each has had.
struct Race<'a, K> {
    guide: &'a Guide<'a>,
    proof: Option<Proof<'a, K>>,
    /// At work on the lower bound, while that is near the assignment bound.
    flows: Option<Flows<'a>>,
    crowding: Option<Arc<Crowding>>,
    crowding_entries: usize,
    /// The work of each length that has been ruled out.
    refutations: Vec<usize>,
    beam_width: Option<usize>,
    beam_round: usize,
    /// The last round that shortened the best solution.
    last_gain: usize,
    beam_work: usize,
    last_beam_work: usize,
}

impl<K: Key> Race<'_, K> {
    /// The beam has a head start, and a share that shrinks while it finds nothing better.
    fn beam_is_due(&self) -> bool {
        let handicap = 1 + (self.beam_round - self.last_gain).min(12) / 3;
        (self.beam_work + self.last_beam_work) * handicap <= self.proof_work() + 2000
    }

    fn proof_work(&self) -> usize {
        self.refutations.iter().sum::<usize>()
            + self.proof.as_ref().map_or(0, |proof| proof.expanded + proof.frontier())
    }
}

impl Schedule<'_> {
    /// The best solution, once the lower bound has come up to it.
    fn settled(&self) -> Option<Finding> {
        let best = self
            .bounds
            .best
            .as_ref()
            .filter(|best| best.len() <= self.bounds.at_least && !self.count)?;
        Some(Finding::Shortest { moves: spelled_out(self.model, best), count: None })
    }

    fn is_open(&self) -> bool {
        self.bounds.best.as_ref().is_none_or(|best| best.len() > self.bounds.at_least)
    }

    pub(super) fn race<'g, K: Key>(
        &mut self,
        guide: &'g Guide<'g>,
        mut breadth: Option<BreadthFirst<'_, K>>,
        mut may_rank: bool,
    ) -> Result<Finding, Stop> {
        let mut race = Race::<K> {
            guide,
            proof: None,
            flows: Flows::new(guide.model, guide.budget, self.bounds.at_least),
            crowding: None,
            crowding_entries: 1 << 14,
            refutations: Vec::new(),
            beam_width: Some(4),
            beam_round: 0,
            last_gain: 0,
            beam_work: 0,
            last_beam_work: 0,
        };
        loop {
            if let Some(finding) = self.settled() {
                return Ok(finding);
            }
            let (proof_work, beam_work) = (race.proof_work(), race.beam_work);
            let bits_are_due = may_rank
                && Ranking::size(self.model).is_some_and(|positions| {
                    self.expected_work(&race) >= positions / BITS_PER_EXPANSION
                });
            if bits_are_due && self.rankable().is_some() {
                (race.proof, breadth) = (None, None);
                match self.by_bits::<K>() {
                    Err(Stop::Memory) => may_rank = false,
                    result => return result,
                }
            } else if let Some(search) =
                breadth.as_mut().filter(|search| self.breadth_is_due(search, proof_work))
            {
                match search.advance(self.count) {
                    Ok(Some(finding)) => return Ok(finding),
                    Ok(None) => self.raise(search.next_length),
                    Err(Stop::Memory) => breadth = None,
                    Err(stop) => return Err(stop),
                }
            } else if self
                .flows(&mut race)
                .is_some_and(|flows| flows.is_due(proof_work + beam_work))
            {
                self.try_flows(&mut race)?;
            } else if race.beam_width.is_some() && self.is_open() && race.beam_is_due() {
                self.widen_beam(&mut race)?;
            } else {
                match self.prove(&mut race) {
                    Ok(Attempt::Found(finding)) => return Ok(finding),
                    Ok(Attempt::Hopeless) => {
                        drop((race, breadth));
                        return self.breadth_first::<K>();
                    }
                    Ok(_) => {}
                    Err(Stop::Memory) if breadth.is_some() => (race.proof, breadth) = (None, None),
                    Err(Stop::Memory) => return self.in_little_memory(race, may_rank),
                    Err(stop) => return Err(stop),
                }
            }
        }
    }

    /// Where the bounds say little, plain search keeps up with the proof, and then it gets most of the work.
    fn breadth_is_due<K: Key>(&self, search: &BreadthFirst<'_, K>, proof_work: usize) -> bool {
        let work = search.stored() + search.frontier() * self.model.max_steps.min(24) / 8;
        let lag = self.bounds.at_least.saturating_sub(search.next_length);
        work.saturating_mul(1 << (lag / 3).min(6)) <= 4 * proof_work
    }

    /// The guided work done, and as much as the proof looks like needing beyond that.
    fn expected_work<K: Key>(&self, race: &Race<'_, K>) -> usize {
        let done = race.proof_work() + race.beam_work;
        let (Some(best), [.., before, last]) = (&self.bounds.best, &race.refutations[..]) else {
            return 2 * done;
        };
        let stride = self.model.feasible_length(self.bounds.at_least + 1) - self.bounds.at_least;
        // The best solution so far may be too long, so count on half of the gap.
        let lengths = (best.len() - self.bounds.at_least).div_ceil(2 * stride);
        (0..lengths)
            .fold(*last, |work, _| work.saturating_mul((last / (before + 1)).clamp(1, 4)))
            .max(2 * done)
    }

    fn widen_beam<K: Key>(&mut self, race: &mut Race<'_, K>) -> Result<(), Stop> {
        let Some(width) = race.beam_width else { return Ok(()) };
        self.budget.report_visits("looking for a short solution", race.beam_work);
        let (before, longer) = (race.beam_work, self.bounds.best.as_ref().map(Vec::len));
        let result = improve::<K>(
            race.guide,
            &mut self.bounds.best,
            self.bounds.at_least,
            (race.beam_round, width),
            &mut race.beam_work,
        );
        race.last_beam_work = race.beam_work - before;

        // A beam that was never full would do the same at any width.
        let may_gain = result.is_ok()
            && (race.last_beam_work >= width || self.bounds.best.is_none() && width < 1 << 20);
        race.beam_width = may_gain.then_some(width + width / 2);
        race.beam_round += 1;
        if self.bounds.best.as_ref().map(Vec::len) != longer {
            race.last_gain = race.beam_round;
        }
        self.raise(0);
        result.or_else(|stop| if stop == Stop::Memory { Ok(()) } else { Err(stop) })
    }

    /// The flows, moved on to the lower bound, if that is still in question.
    fn flows<'r, K: Key>(&self, race: &'r mut Race<'_, K>) -> Option<&'r Flows<'r>> {
        if race.flows.as_ref().is_some_and(|flows| flows.length < self.bounds.at_least) {
            race.flows = Flows::new(race.guide.model, race.guide.budget, self.bounds.at_least);
        }
        race.flows.as_ref().filter(|_| self.is_open())
    }

    fn try_flows<K: Key>(&mut self, race: &mut Race<'_, K>) -> Result<(), Stop> {
        let Some(flows) = &mut race.flows else { return Ok(()) };
        self.budget.report_visits("proving", flows.work);
        match flows.advance() {
            Ok(Ruling::Found(steps)) => self.bounds.best = Some(steps),
            Ok(Ruling::Refuted) => self.raise(flows.length + 1),
            Ok(Ruling::Open) => {}
            Err(Stop::Memory) => race.flows = None,
            Err(stop) => return Err(stop),
        }
        Ok(())
    }

    fn prove<K: Key>(&mut self, race: &mut Race<'_, K>) -> Result<Attempt, Stop> {
        if Crowding::suits(self.model)
            && race.proof.is_none()
            && race.proof_work() >= 2 * race.crowding_entries
        {
            let entries = (race.proof_work() / 2).min(1 << 23);
            race.crowding_entries = 4 * entries;
            match race.guide.crowding(entries) {
                Ok(Some((table, bound))) => {
                    race.crowding = Some(Arc::new(table));
                    self.raise(bound);
                    return Ok(Attempt::Going);
                }
                Ok(None) | Err(Stop::Memory) => {}
                Err(stop) => return Err(stop),
            }
        }
        let mut proof = match race.proof.take() {
            Some(proof) if proof.length == self.bounds.at_least => proof,
            outdated => {
                race.refutations.extend(outdated.map(|proof| proof.expanded));
                Proof::new(race.guide, race.crowding.clone(), self.bounds.at_least)?
            }
        };
        let attempt = proof.advance(self.count)?;
        self.budget.report_visits("proving", proof.expanded);
        if matches!(attempt, Attempt::Refuted) {
            race.refutations.push(proof.expanded);
            self.raise(proof.length + 1);
        } else {
            race.proof = Some(proof);
        }
        Ok(attempt)
    }

    /// The proof's layers do not fit: try the bit arrays, the flows, the widest beam, and then iterative deepening.
    fn in_little_memory<K: Key>(
        &mut self,
        mut race: Race<'_, K>,
        may_rank: bool,
    ) -> Result<Finding, Stop> {
        (race.proof, race.crowding) = (None, None);
        if may_rank && self.rankable().is_some() {
            match self.by_bits::<K>() {
                Err(Stop::Memory) => {}
                result => return result,
            }
        }
        while self.flows(&mut race).is_some_and(|flows| flows.is_due(DEEPENING_ALLOWANCE)) {
            self.try_flows(&mut race)?;
        }
        while race.beam_width.is_some() && self.is_open() {
            self.widen_beam(&mut race)?;
        }
        let mut allowance =
            if self.budget.time_left().is_some() { usize::MAX } else { DEEPENING_ALLOWANCE };
        while self.is_open() {
            self.budget.report_visits("proving in little memory", 0);
            match deepen::<K>(race.guide, self.bounds.at_least, &mut allowance)? {
                Some(steps) => self.bounds.best = Some(steps),
                None => self.raise(self.bounds.at_least + 1),
            }
        }
        self.settled().ok_or(Stop::Memory)
    }
}
