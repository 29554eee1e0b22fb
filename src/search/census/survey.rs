//! The entry points [`explore`] and [`survey`], which count the positions that can be reached from
//! the start, and their result, a [`Census`].

use itertools::Itertools;
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::depths::DepthCounts;
use super::diameter::{Diameter, diameter};
use crate::error::Error;
use crate::limits::{Budget, Limits, Stop};
use crate::puzzle::Setup;
use crate::remedy::Remedy;
use crate::search::model::Model;
use crate::search::tuning::Tuning;

/// The most diagrams in [`Census::farthest`].
const MAX_DIAGRAMS: usize = 100;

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
    /// Whether to find [`Census::diameter`]. If `limits` sets no time limit, the search for the
    /// diameter stops after a minute.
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
            format!("this {} has no pieces to move", setup.board.terms().board),
            Remedy::PlacePieces(setup.example_of_placement()),
        ));
    }
    let budget = Budget::new(&options.limits);
    let model = match Model::new(setup, None, tuning, &budget) {
        Ok(model) => model,
        Err(stop) => return Ok(census_of_start_alone(setup, options, stop)),
    };

    let positions_to_keep = if options.farthest {
        MAX_DIAGRAMS
    } else {
        // The search for the diameter needs one of the farthest positions to set out from.
        usize::from(options.diameter)
    };
    let mut counts = DepthCounts::new(&budget, positions_to_keep);
    let stopped = counts.count(&model).err();
    let DepthCounts { depths, farthest, .. } = counts;
    // `depths` is never empty, because it begins with the start at depth 0.
    let greatest_depth = depths.len() - 1;

    let diagrams = if greatest_depth == 0 {
        vec![setup.diagram(&setup.start)]
    } else {
        let diagram = |placement| setup.diagram(&model.occupancy(setup, placement));
        farthest.iter().map(diagram).sorted_unstable().collect()
    };
    let diameter = options.diameter.then(|| match stopped {
        None => diameter(&model, budget, &depths, farthest.into_iter().next()),
        Some(_) => Diameter { at_least: greatest_depth, at_most: None, stopped },
    });
    Ok(Census { depths, stopped, farthest: options.farthest.then_some(diagrams), diameter })
}

/// The result if a limit was reached before the count could begin.
fn census_of_start_alone(setup: &Setup, options: &SurveyOptions, stop: Stop) -> Census {
    let stopped = Some(stop);
    Census {
        depths: vec![1],
        stopped,
        farthest: options.farthest.then(|| vec![setup.diagram(&setup.start)]),
        diameter: options.diameter.then_some(Diameter { at_least: 0, at_most: None, stopped }),
    }
}
