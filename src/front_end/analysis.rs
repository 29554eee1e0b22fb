//! The analysis of a board's move graph, together with the zones of the pieces that stand on it.
//! A *zone* is a group of pieces that can change places only with one another.

use serde::{Serialize, Serializer};
use serde_json::json;

use crate::board::Movement;
use crate::error::Error;
use crate::graph::{Analysis, AnalyzeOptions, Extremal, analyze};
use crate::limits::Stop;
use crate::puzzle::{Rules, Setup};
use crate::search::{Zone, zones};

/// All that `kgraph analyze` reports. It serialises to that command's JSON.
#[derive(Debug, Clone)]
pub struct SetupAnalysis {
    /// What was analysed: the board and its pieces, without the rules, which do not change the
    /// graph.
    pub setup: Setup,
    /// The structure of the move graph.
    pub graph: Analysis,
    /// The zones of the pieces, or the limit that was reached first. There are none unless every
    /// piece moves along the graph that was analysed.
    pub zones: Result<Vec<Zone>, Stop>,
}

impl SetupAnalysis {
    /// Analyses the graph of `options.movement` on the board of `setup`. For the zones, that
    /// movement takes the place of the knight's.
    ///
    /// # Errors
    /// As for [`analyze`].
    pub fn of(setup: &Setup, options: &AnalyzeOptions) -> Result<Self, Error> {
        let mut spec = setup.to_spec();
        spec.rules = Rules::default();
        let setup = Setup::new(&spec)?;
        for piece in spec.pieces.iter_mut().filter(|piece| piece.movement == Movement::KNIGHT) {
            piece.movement = options.movement;
        }
        let movement = setup.board.meaning_of(options.movement);
        let zones = if spec.pieces.iter().all(|piece| piece.movement == movement) {
            zones(&Setup::new(&spec)?, &options.limits)
        } else {
            Ok(Vec::new())
        };
        Ok(Self { graph: analyze(setup.board(), options)?, setup, zones })
    }

    /// Whether every figure is exact, because no limit was reached.
    #[must_use]
    pub fn is_complete(&self) -> bool {
        self.zones.is_ok()
            && self.graph.centrality.is_ok()
            && self.graph.independent_set.is_proved()
            && self.graph.dominating_set.iter().all(Extremal::is_proved)
    }
}

impl Serialize for SetupAnalysis {
    fn serialize<Output: Serializer>(&self, output: Output) -> Result<Output::Ok, Output::Error> {
        let mut object = json!(self.graph);
        object["zones"] = json!(self.zones.as_ref().ok());
        object.serialize(output)
    }
}
