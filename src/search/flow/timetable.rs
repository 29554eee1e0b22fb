//! A solution as a timetable, in clauses: in each tick, any lanes that share no square may be taken.
//!
//! Put each move of a solution one tick after the last move that touched one of its squares. All
//! orders of moves that commute then give one timetable, and it has no more ticks than moves.

use batsat::Lit;
use itertools::Itertools;

use super::lanes::Lanes;
use super::sat::Sat;
use crate::limits::Stop;
use crate::search::model::{Model, Placement, Step};

/// A number in unary: the literal at `i` is forced to hold if the number is more than `i`.
type Tally = Vec<Lit>;

/// Which timetables to consider.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub ticks: usize,
    /// Whether a move may come later than it could. Forbidding that loses no solution.
    pub may_wait: bool,
}

pub(super) struct Timetable<'a> {
    model: &'a Model,
    lanes: &'a Lanes,
    /// By tick and lane: whether it is taken.
    taken: Vec<Vec<Lit>>,
    /// By army and square: the lanes that leave it, and those that enter it.
    ways: Vec<[Vec<usize>; 2]>,
}

impl<'a> Timetable<'a> {
    /// Gives `sat` the clauses for getting to `goal` within the span.
    pub fn new(
        sat: &mut Sat<'_>,
        model: &'a Model,
        goal: &Placement,
        lanes: &'a Lanes,
        Span { ticks, may_wait }: Span,
    ) -> Result<Self, Stop> {
        let places = model.armies.len() * model.squares.len();
        let mut timetable =
            Self { model, lanes, taken: Vec::new(), ways: vec![Default::default(); places] };
        for (index, lane) in lanes.all.iter().enumerate() {
            for (side, square) in [lane.step.from, lane.step.to].into_iter().enumerate() {
                let place = timetable.place(lane.step.army, square);
                timetable.ways[place][side].push(index);
            }
        }
        let mut before = timetable.fixed(sat, &model.start);
        for tick in 1..=ticks {
            sat.check()?;
            let after =
                if tick == ticks { timetable.fixed(sat, goal) } else { sat.variables(places) };
            let taken = sat.variables(lanes.all.len());
            timetable.obey_rules(sat, &before, &taken, &after);
            if !may_wait {
                timetable.forbid_waiting(sat, &taken);
            }
            timetable.taken.push(taken);
            before = after;
        }
        timetable.limit_tolls(sat)?;
        Ok(timetable)
    }

    /// The moves of the solution that `sat` has found.
    pub fn steps(&self, sat: &Sat<'_>) -> Vec<Step> {
        let all = self.taken.iter().flat_map(|taken| taken.iter().zip(&self.lanes.all));
        all.filter(|&(&taken, _)| sat.holds(taken)).map(|(_, lane)| lane.step).collect()
    }

    fn place(&self, army: usize, square: usize) -> usize {
        army * self.model.squares.len() + square
    }

    /// The places of all armies on one square.
    fn places(&self, square: usize) -> impl Iterator<Item = usize> + Clone + '_ {
        (0..self.model.armies.len()).map(move |army| self.place(army, square))
    }

    fn fixed(&self, sat: &Sat<'_>, placement: &Placement) -> Vec<Lit> {
        (0..self.model.armies.len())
            .cartesian_product(0..self.model.squares.len())
            .map(
                |(army, square)| if placement.holds(army, square) { sat.truth } else { !sat.truth },
            )
            .collect()
    }

    /// `before` and `after` say by place whether a piece is there.
    fn obey_rules(&self, sat: &mut Sat<'_>, before: &[Lit], taken: &[Lit], after: &[Lit]) {
        for (lane, &taken) in self.lanes.all.iter().zip(taken) {
            let Step { army, from, to } = lane.step;
            let needs = [
                before[self.place(army, from)],
                !after[self.place(army, from)],
                after[self.place(army, to)],
            ];
            for need in needs.into_iter().chain(self.places(to).map(|place| !before[place])) {
                sat.any([!taken, need]);
            }
        }
        for (place, [leaving, entering]) in self.ways.iter().enumerate() {
            for (lanes, unchanged) in [
                (leaving, [!before[place], after[place]]),
                (entering, [before[place], !after[place]]),
            ] {
                let lanes = lanes.iter().map(|&lane| taken[lane]);
                sat.any(lanes.clone().chain(unchanged));
                sat.at_most_one(lanes);
            }
        }
        for square in 0..self.model.squares.len() {
            sat.at_most_one(self.places(square).map(|place| after[place]));
        }
    }

    /// No move could have been made a tick earlier.
    fn forbid_waiting(&self, sat: &mut Sat<'_>, taken: &[Lit]) {
        let Some(earlier) = self.taken.last() else { return };
        let touched = sat.variables(self.model.squares.len());
        for (square, &touched) in touched.iter().enumerate() {
            let lanes = self.places(square).flat_map(|place| self.ways[place].iter().flatten());
            sat.any(lanes.map(|&lane| earlier[lane]).chain([!touched]));
        }
        for (lane, &taken) in self.lanes.all.iter().zip(taken) {
            sat.any([!taken, touched[lane.step.from], touched[lane.step.to]]);
        }
    }

    fn limit_tolls(&self, sat: &mut Sat<'_>) -> Result<(), Stop> {
        if self.lanes.slack == 0 {
            return Ok(());
        }
        let used = sat.variables(self.lanes.all.len());
        for taken in &self.taken {
            taken.iter().zip(&used).for_each(|(&taken, &used)| sat.any([!taken, used]));
        }
        for &(one, other) in &self.lanes.rivals {
            sat.any([!used[one], !used[other]]);
        }
        let zero: Tally = vec![!sat.truth; self.lanes.slack];
        let mut total = zero.clone();
        for (_, lanes) in &self.lanes.all.iter().enumerate().chunk_by(|(_, lane)| lane.step.army) {
            let (before_army, lanes) = (total.clone(), lanes.collect_vec());
            for &(index, lane) in lanes.iter().filter(|(_, lane)| lane.toll > 0) {
                sat.check()?;
                let paid = self.taken.iter().fold(zero.clone(), |paid, taken| {
                    plus(sat, &paid, [(taken[index], lane.toll)])
                });
                total = plus(sat, &total, paid.into_iter().zip(1..));
            }
            for (index, lane) in lanes.into_iter().filter(|(_, lane)| lane.detour > 0) {
                at_least(sat, &total, &before_army, used[index], lane.detour);
            }
        }
        Ok(())
    }
}

/// `tally` plus the largest of those `amounts` whose literal holds. It must not overflow.
fn plus(
    sat: &mut Sat<'_>,
    tally: &[Lit],
    amounts: impl IntoIterator<Item = (Lit, usize)>,
) -> Tally {
    let sum = sat.variables(tally.len());
    at_least(sat, &sum, tally, sat.truth, 0);
    for (condition, amount) in amounts {
        at_least(sat, &sum, tally, condition, amount);
    }
    sum
}

/// Under `condition`, `sum` is at least `tally` plus `amount`, and that does not overflow.
fn at_least(sat: &mut Sat<'_>, sum: &[Lit], tally: &[Lit], condition: Lit, amount: usize) {
    let reached = std::iter::repeat_n(sat.truth, amount).chain(tally.iter().copied());
    for (index, reached) in reached.enumerate() {
        sat.any([!condition, !reached].into_iter().chain(sum.get(index).copied()));
    }
}
