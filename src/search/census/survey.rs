//! The entry points [`explore`] and [`survey`], and their result.

use itertools::Itertools;
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::depths::DepthCounts;
use super::diameter::{Diameter, diameter};
use crate::error::Error;
use crate::limits::{Budget, Limits, Stop};
use crate::puzzle::Setup;
use crate::search::model::Model;
use crate::search::tuning::Tuning;

/// No more of the deepest layer's positions than this are listed.
const MOST_FARTHEST: usize = 100;

/// The reachable positions, by their distance from the start.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// The number of positions at each distance, in the puzzle's metric.
    pub depths: Vec<usize>,
    /// Why the count ended early, if it did. The depths that it finished are exact all the same.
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
/// When turns alternate, a position counts once, at its least distance, whoever is to move. To get
/// the farthest positions or the diameter as well, use [`survey`].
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

/// Does what [`explore`] does, and also finds the farthest positions or the diameter.
///
/// # Errors
/// As for [`explore`].
pub fn survey(setup: &Setup, options: &SurveyOptions) -> Result<Census, Error> {
    survey_with(setup, options, &Tuning::USUAL)
}

/// [`survey`] under any tuning, which the tests draw at random.
pub(crate) fn survey_with(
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
    // The search for the diameter sets out from one of the farthest positions.
    let most_farthest = if options.farthest { MOST_FARTHEST } else { options.diameter.into() };
    let mut counts = DepthCounts::new(&budget, most_farthest);
    let model = Model::new(setup, None, tuning, &budget);
    let stopped = match &model {
        Ok(model) => counts.count(model).err(),
        Err(stop) => Some(*stop),
    };
    let DepthCounts { depths, farthest, .. } = counts;
    let diagrams = match &model {
        Ok(model) if depths.len() > 1 => farthest
            .iter()
            .map(|placement| setup.diagram(&model.occupancy(setup, placement)))
            .sorted_unstable()
            .collect(),
        _ => vec![setup.diagram(&setup.start)],
    };
    let diameter = options.diameter.then(|| match (&model, stopped) {
        (Ok(model), None) => diameter(model, budget, &depths, farthest.into_iter().next()),
        _ => Diameter { at_least: depths.len() - 1, at_most: None, stopped },
    });
    Ok(Census { depths, stopped, farthest: options.farthest.then_some(diagrams), diameter })
}
