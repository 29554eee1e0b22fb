//! Writes the clauses for a timetable. In each tick, any arcs that share no square may be taken.
//!
//! An *army* is a set of pieces that the search does not tell apart. An *arc* is one army's move
//! between two squares, and `arcs.rs` explains its reduced cost and the slack. A *tick* is one
//! moment of the timetable.
//!
//! A *place* is an army together with a square. For each tick there is a variable for each place,
//! which says that a piece of that army stands there, and one for each arc, which says that it is
//! taken. The reduced costs of the arcs that are taken are added up in unary, and kept within the
//! slack.
//!
//! Put each move of a solution one tick after the last move that touched one of its squares. All
//! orders of moves that commute then give one timetable, and it has no more ticks than moves.

use batsat::Lit;
use itertools::Itertools;

use super::arcs::Arcs;
use crate::board::Node;
use crate::limits::Stop;
use crate::sat::Sat;
use crate::search::model::{ArmyId, Model, Placement, SquareId, Step};

/// A number in unary: the literal at `i` is forced to hold if the number is more than `i`.
type Unary = Vec<Lit>;

/// Which timetables to consider.
#[derive(Clone, Copy)]
pub(super) struct Horizon {
    pub ticks: usize,
    /// Whether a move may come later than it could. Forbidding that loses no solution.
    pub may_wait: bool,
}

/// The arcs of one army at one square, by their indices.
#[derive(Clone, Default)]
struct PlaceArcs {
    leaving: Vec<usize>,
    entering: Vec<usize>,
}

pub(super) struct Timetable<'a> {
    model: &'a Model,
    arcs: &'a Arcs,
    /// By tick and arc: whether it is taken.
    taken: Vec<Vec<Lit>>,
    arcs_by_place: Vec<PlaceArcs>,
}

impl<'a> Timetable<'a> {
    /// Gives `sat` the clauses for getting to `goal` within the horizon.
    pub fn new(
        sat: &mut Sat<'_>,
        model: &'a Model,
        goal: &Placement,
        arcs: &'a Arcs,
        Horizon { ticks, may_wait }: Horizon,
    ) -> Result<Self, Stop> {
        let places = model.armies.len() * model.squares.len();
        let mut timetable = Self {
            model,
            arcs,
            taken: Vec::new(),
            arcs_by_place: vec![PlaceArcs::default(); places],
        };
        for (index, arc) in arcs.all.iter().enumerate() {
            let Step { army, from, to } = arc.step;
            let (from, to) = (timetable.place(army, from), timetable.place(army, to));
            timetable.arcs_by_place[from].leaving.push(index);
            timetable.arcs_by_place[to].entering.push(index);
        }
        let mut before = timetable.fixed(sat, &model.start);
        for tick in 1..=ticks {
            sat.check()?;
            let after =
                if tick == ticks { timetable.fixed(sat, goal) } else { sat.variables(places) };
            let taken = sat.variables(arcs.all.len());
            timetable.obey_rules(sat, &before, &taken, &after);
            if !may_wait {
                timetable.forbid_waiting(sat, &taken);
            }
            timetable.taken.push(taken);
            before = after;
        }
        timetable.limit_reduced_costs(sat)?;
        Ok(timetable)
    }

    /// The moves of the solution that `sat` has found.
    pub fn steps(&self, sat: &Sat<'_>) -> Vec<Step> {
        let all = self.taken.iter().flat_map(|taken| taken.iter().zip(&self.arcs.all));
        all.filter(|&(&taken, _)| sat.holds(taken)).map(|(_, arc)| arc.step).collect()
    }

    fn place(&self, army: ArmyId, square: SquareId) -> usize {
        army.index() * self.model.squares.len() + square.index()
    }

    /// The places of all armies on one square.
    fn places(&self, square: SquareId) -> impl Iterator<Item = usize> + Clone + '_ {
        self.model.army_ids().map(move |army| self.place(army, square))
    }

    /// A constant literal for each place, which says whether `placement` has a piece there.
    fn fixed(&self, sat: &Sat<'_>, placement: &Placement) -> Vec<Lit> {
        self.model
            .army_ids()
            .cartesian_product(self.model.square_ids())
            .map(
                |(army, square)| if placement.holds(army, square) { sat.truth } else { !sat.truth },
            )
            .collect()
    }

    /// Adds the clauses for one tick. `before` and `after` have a literal for each place.
    fn obey_rules(&self, sat: &mut Sat<'_>, before: &[Lit], taken: &[Lit], after: &[Lit]) {
        for (arc, &taken) in self.arcs.all.iter().zip(taken) {
            let Step { army, from, to } = arc.step;
            let needs = [
                before[self.place(army, from)],
                !after[self.place(army, from)],
                after[self.place(army, to)],
            ];
            for need in needs.into_iter().chain(self.places(to).map(|place| !before[place])) {
                sat.any([!taken, need]);
            }
        }
        // A place changes only if an arc is taken there, and at most one arc leaves or enters it.
        for (place, PlaceArcs { leaving, entering }) in self.arcs_by_place.iter().enumerate() {
            for (arcs, unchanged) in [
                (leaving, [!before[place], after[place]]),
                (entering, [before[place], !after[place]]),
            ] {
                let arcs = arcs.iter().map(|&arc| taken[arc]);
                sat.any(arcs.clone().chain(unchanged));
                sat.at_most_one(arcs);
            }
        }
        for square in self.model.square_ids() {
            sat.at_most_one(self.places(square).map(|place| after[place]));
        }
    }

    /// Requires each move to share a square with a move of the tick before. Otherwise it could have
    /// been made a tick earlier.
    fn forbid_waiting(&self, sat: &mut Sat<'_>, taken: &[Lit]) {
        let Some(earlier) = self.taken.last() else { return };
        let touched = sat.variables(self.model.squares.len());
        for (square, &touched) in self.model.square_ids().zip(&touched) {
            let places = self.places(square).map(|place| &self.arcs_by_place[place]);
            let arcs = places.flat_map(|arcs| arcs.leaving.iter().chain(&arcs.entering));
            sat.any(arcs.map(|&arc| earlier[arc]).chain([!touched]));
        }
        for (arc, &taken) in self.arcs.all.iter().zip(taken) {
            sat.any([!taken, touched[arc.step.from], touched[arc.step.to]]);
        }
    }

    /// Keeps the timetable within the length. Without slack, every affordable arc is free, and no
    /// clauses are needed.
    fn limit_reduced_costs(&self, sat: &mut Sat<'_>) -> Result<(), Stop> {
        if self.arcs.slack == 0 {
            return Ok(());
        }
        let used = sat.variables(self.arcs.all.len());
        for taken in &self.taken {
            for (&taken, &used) in taken.iter().zip(&used) {
                sat.any([!taken, used]);
            }
        }
        for &(one, other) in &self.arcs.mutexes {
            sat.any([!used[one], !used[other]]);
        }
        // The costs are added up army by army. `paid` is what one arc costs over all the ticks.
        let zero: Unary = vec![!sat.truth; self.arcs.slack];
        let mut total = zero.clone();
        for (_, arcs) in &self.arcs.all.iter().enumerate().chunk_by(|(_, arc)| arc.step.army) {
            let before_army = total.clone();
            let arcs = arcs.collect_vec();
            for &(index, arc) in arcs.iter().filter(|(_, arc)| arc.reduced_cost > 0) {
                sat.check()?;
                let paid = self.taken.iter().fold(zero.clone(), |paid, taken| {
                    plus(sat, &paid, [(taken[index], arc.reduced_cost)])
                });
                total = plus(sat, &total, paid.into_iter().zip(1..));
            }
            // This follows from the sums, but saying it outright lets the solver see it at once.
            for (index, arc) in arcs.into_iter().filter(|(_, arc)| arc.excess > 0) {
                at_least(sat, &total, &before_army, used[index], arc.excess);
            }
        }
        Ok(())
    }
}

/// `number` plus the largest of those `amounts` whose literal holds. It must not overflow.
fn plus(
    sat: &mut Sat<'_>,
    number: &[Lit],
    amounts: impl IntoIterator<Item = (Lit, usize)>,
) -> Unary {
    let sum = sat.variables(number.len());
    at_least(sat, &sum, number, sat.truth, 0);
    for (condition, amount) in amounts {
        at_least(sat, &sum, number, condition, amount);
    }
    sum
}

/// Under `condition`, `sum` is at least `number` plus `amount`, and that does not overflow.
fn at_least(sat: &mut Sat<'_>, sum: &[Lit], number: &[Lit], condition: Lit, amount: usize) {
    let reached = std::iter::repeat_n(sat.truth, amount).chain(number.iter().copied());
    for (index, reached) in reached.enumerate() {
        sat.any([!condition, !reached].into_iter().chain(sum.get(index).copied()));
    }
}
