//! The census of all reachable positions.

use itertools::Itertools;
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::dense::{BitSearch, Cpu, Ranking};
use super::diameter::{Diameter, diameter};
use super::layers::Layers;
use super::model::{Cursor, Direction, Key, Model, Placement, with_key};
use super::symbolic::by_diagrams;
use super::tuning::Tuning;
use crate::error::Error;
use crate::limits::{Budget, Limits, Stop};
use crate::puzzle::Setup;

/// No more of the deepest layer's positions than this are listed.
const MOST_FARTHEST: usize = 100;

/// The reachable positions, by their distance from the start.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// The number of positions at each distance, in the puzzle's metric.
    pub depths: Vec<usize>,
    /// Why it ended early, if it did. The depths that are there are exact all the same.
    pub stopped: Option<Stop>,
    /// If asked for: the diagrams of up to 100 positions at the last of the depths.
    pub farthest: Option<Vec<String>>,
    /// If asked for: the greatest distance from one reachable position to another.
    pub diameter: Option<Diameter>,
}

impl Census {
    /// The number of positions at all depths.
    #[must_use]
    pub fn positions(&self) -> usize {
        self.depths.iter().sum()
    }
}

impl Serialize for Census {
    /// As the JSON of `kgraph explore`.
    fn serialize<Output: Serializer>(&self, output: Output) -> Result<Output::Ok, Output::Error> {
        let mut object = output.serialize_map(None)?;
        object.serialize_entry("positions", &self.positions())?;
        object.serialize_entry("depths", &self.depths)?;
        object.serialize_entry("complete", &self.stopped.is_none())?;
        if let Some(farthest) = &self.farthest {
            object.serialize_entry("farthest", farthest)?;
        }
        if let Some(diameter) = &self.diameter {
            object.serialize_entry("diameter", &diameter.exact())?;
            object.serialize_entry("diameter_bounds", &(diameter.at_least, diameter.at_most))?;
        }
        if let Some(stop) = self.stopped.or(self.diameter.and_then(|diameter| diameter.stopped)) {
            object.serialize_entry("stopped", &stop)?;
        }
        object.end()
    }
}

/// What [`survey`] should find besides the census.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct SurveyOptions {
    /// Whether to find [`Census::farthest`].
    pub farthest: bool,
    /// Whether to find [`Census::diameter`]. With no time limit, that gets a minute.
    pub diameter: bool,
    /// When to give up.
    pub limits: Limits,
}

/// Counts the positions that can be reached from the start, by distance.
///
/// When turns alternate, a position counts once, at its least distance, whoever is to move.
///
/// ```
/// let setup = kgraph::Setup::read(br#"start = "B.B/.../W.W""#)?;
/// assert_eq!(kgraph::explore(&setup, &kgraph::Limits::default())?.positions(), 280);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the setup has no pieces.
pub fn explore(setup: &Setup, limits: &Limits) -> Result<Census, Error> {
    survey(setup, &SurveyOptions { limits: limits.clone(), ..SurveyOptions::default() })
}

/// The same as [`explore`], with the farthest positions or the diameter.
///
/// # Errors
/// As for [`explore`].
pub fn survey(setup: &Setup, options: &SurveyOptions) -> Result<Census, Error> {
    survey_with(setup, options, &Tuning::USUAL)
}

pub(super) fn survey_with(
    setup: &Setup,
    options: &SurveyOptions,
    tuning: &Tuning,
) -> Result<Census, Error> {
    if setup.start.is_empty() {
        return Err(Error::invalid(
            "this board has no pieces to move",
            "put some in `start`, as in start = \"B.B/.../W.W\"",
        ));
    }
    let budget = Budget::new(&options.limits);
    let most = if options.farthest { MOST_FARTHEST } else { options.diameter.into() };
    let mut tally = Tally::new(&budget, most);
    let model = Model::new(setup, None, tuning, &budget);
    let stopped =
        model.as_ref().map_err(|&stop| stop).and_then(|model| census(model, &mut tally)).err();
    let Tally { depths, farthest, .. } = tally;
    let diagrams = match &model {
        Ok(model) if depths.len() > 1 => farthest
            .iter()
            .map(|placement| setup.diagram(&model.occupancy(setup, placement)))
            .sorted()
            .collect(),
        _ => vec![setup.diagram(&setup.start)],
    };
    let diameter = options.diameter.then(|| match (&model, stopped) {
        (Ok(model), None) => diameter(model, budget, &depths, farthest.into_iter().next()),
        _ => Diameter { at_least: depths.len() - 1, at_most: None, stopped },
    });
    Ok(Census { depths, stopped, farthest: options.farthest.then_some(diagrams), diameter })
}

/// The layers so far. A method that takes over from another repeats some of them.
pub(super) struct Tally<'a> {
    budget: &'a Budget,
    pub depths: Vec<usize>,
    /// Up to `most` positions of the last depth, unless that is the start's.
    pub farthest: Vec<Placement>,
    pub most: usize,
}

impl<'a> Tally<'a> {
    pub fn new(budget: &'a Budget, most: usize) -> Self {
        Self { budget, depths: vec![1], farthest: Vec::new(), most }
    }

    pub fn record(&mut self, depth: usize, count: usize, layer: impl Iterator<Item = Placement>) {
        // Under alternating turns a layer can hold only old positions, with the other side to move.
        if depth >= self.depths.len() && count > 0 {
            self.depths.resize(depth, 0);
            self.depths.push(count);
            self.farthest = layer.take(self.most).collect();
            self.budget.report_visits("exploring", self.depths.iter().sum::<usize>());
        }
    }
}

pub(super) fn census(model: &Model, tally: &mut Tally<'_>) -> Result<(), Stop> {
    let (budget, tuning) = (tally.budget, &model.tuning);
    let by_keys = with_key!(model, K => by_keys::<K> as ByKeys);
    if model.position_count().is_none_or(|positions| positions >= tuning.census_least_symbolic) {
        match by_diagrams(model, budget, tally) {
            Ok(true) => return Ok(()),
            Ok(false) | Err(Stop::Memory) => {}
            Err(stop) => return Err(stop),
        }
    }
    let Some(positions) =
        Ranking::size(model).filter(|&positions| budget.affords(BitSearch::bytes(positions)))
    else {
        return by_keys(model, usize::MAX, tally).map(drop);
    };
    // Keys go first, so that a few reachable positions in a vast space do not pay for its arrays.
    if by_keys(model, (positions / tuning.census_keys_one_in).max(tuning.census_least_keys), tally)
        == Ok(true)
    {
        return Ok(());
    }
    match by_bits(model, positions, tally) {
        Err(Stop::Memory) => by_keys(model, usize::MAX, tally).map(drop),
        result => result,
    }
}

type ByKeys = fn(&Model, usize, &mut Tally<'_>) -> Result<bool, Stop>;

/// Returns whether it finished within `most` positions.
fn by_keys<K: Key>(model: &Model, most: usize, tally: &mut Tally<'_>) -> Result<bool, Stop> {
    if !model.has_room_for_layers::<K>() {
        return Err(Stop::Size);
    }
    let mut layers = Layers::<K>::new(model, tally.budget, model.origins(Direction::Forward))?;
    let mut cursor = Cursor::new(model, tally.budget);
    while !layers.last().is_empty() && layers.total <= most as u64 {
        layers.grow(Direction::Forward)?;
        let fresh = layers.last().iter().filter(|key| layers.is_fresh(key));
        tally.record(
            layers.depth(),
            layers.fresh_positions()?,
            fresh.map(|key| cursor.unpack(key).clone()),
        );
        layers.forget_old()?;
    }
    Ok(layers.last().is_empty())
}

fn by_bits(model: &Model, positions: usize, tally: &mut Tally<'_>) -> Result<(), Stop> {
    let budget = tally.budget;
    let mut search =
        BitSearch::new(Ranking::new(model, positions, budget)?, budget, Cpu::detect())?;
    budget.on_pool(|| {
        while search.frontier > 0 {
            search.advance()?;
            tally.record(search.depth, search.frontier, search.layer());
        }
        Ok(())
    })
}
