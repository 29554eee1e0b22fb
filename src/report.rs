//! Results as JSON. The command line prints these as they are, so every front end has one contract.
//!
//! The JSON of `solve` and `explore` is defined in `search/`, beside the types of their results.

use num_bigint::BigUint;
use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::{Map, Value, json};

use crate::board::{Labels, Naming, Notation, Square, label_in_force};
use crate::design::{Design, Designs};
use crate::error::Error;
use crate::graph::{
    Analysis, DistanceMap, Journey, Meeting, Route, TourCheck, TourCount, TourOutcome, WalkCount,
};
use crate::json::Listed;
use crate::limits::Stop;
use crate::puzzle::Verdict;
use crate::read::{Problem, ReadError};

/// Serialises a type as the value that a function makes of it.
macro_rules! serialise_as {
    ($(#[$doc:meta])* $type:ty, $to_value:expr) => {
        $(#[$doc])*
        impl Serialize for $type {
            fn serialize<Out: Serializer>(&self, output: Out) -> Result<Out::Ok, Out::Error> {
                $to_value(self).serialize(output)
            }
        }
    };
}

serialise_as!(
    /// As the JSON of `kgraph verify`.
    Verdict, verdict);
serialise_as!(
    /// As the JSON of `kgraph analyze`.
    Analysis, analysis);
serialise_as!(Journey, journey);
serialise_as!(WalkCount, walk_count);
serialise_as!(TourCheck, tour_check);
serialise_as!(TourCount, tour_count);
serialise_as!(
    /// As what a command prints under `error`: its `message`, and its one problem.
    Error, error);
serialise_as!(
    /// As what a command prints under `error`: its `message` and its `problems`.
    ReadError, read_error);

fn verdict(verdict: &Verdict) -> Value {
    match verdict {
        Verdict::Valid(solution) => json!({"valid": true, "length": solution.length()}),
        Verdict::Illegal { number, line, reason } => {
            json!({"valid": false, "move": number, "line": line, "reason": reason})
        }
        Verdict::Unfinished { reason } => json!({"valid": false, "move": null, "reason": reason}),
    }
}

fn analysis(analysis: &Analysis) -> Value {
    let centrality = analysis.centrality.as_ref().ok();
    let dead_ends = analysis.degrees.iter().filter(|(_, degree)| **degree == 1);
    let mut object = json!({
        "squares": analysis.degrees.len(),
        "edges": analysis.edges,
        "components": analysis.components.len(),
        "tree": analysis.is_tree,
        "bipartite": analysis.is_bipartite,
        "girth": analysis.girth,
        "diameter": centrality.and_then(|centrality| centrality.diameter),
        "radius": centrality.and_then(|centrality| centrality.radius),
        "wiener_index": centrality.and_then(|centrality| centrality.wiener_index),
        "centre": centrality.and_then(|centrality| centrality.centre.as_ref()),
        "cut_squares": analysis.cut_squares,
        "bridges": analysis.bridges,
        "dead_ends": dead_ends.map(|(square, _)| square).collect::<Vec<_>>(),
        "symmetries": analysis.symmetries,
        "degrees": analysis.degrees,
        "betweenness": centrality.map(|centrality| &centrality.betweenness),
    });
    for (set_key, quantity, set) in [
        ("independent_set", "independence", Some(&analysis.independent_set)),
        ("dominating_set", "domination", analysis.dominating_set.as_ref()),
    ] {
        if let Some(set) = set {
            object[format!("{quantity}_number")] = set.is_proved().then_some(set.bound).into();
            object[format!("{quantity}_bound")] = set.bound.into();
            object[set_key] = json!(set.squares);
        }
    }
    with_stop(object, analysis.centrality.as_ref().err().copied())
}

/// Adds the key `stopped` to `object`, if a limit ended the work.
fn with_stop(mut object: Value, stop: Option<Stop>) -> Value {
    if let Some(stop) = stop {
        object["stopped"] = json!(stop);
    }
    object
}

fn design(design: &Design) -> Value {
    let mut object = json!({"start": design.start, "length": design.length});
    if let Some(goal) = &design.goal {
        object["goal"] = json!(goal);
    }
    if let Some(level) = &design.level {
        object["level"] = level.number.into();
        object["away"] = level.away.into();
        object["spare_squares"] = json!(level.spare_squares);
        object["spare_pieces"] = json!(level.spare_pieces);
        object["contiguous"] = level.contiguous.into();
        if let Some(distinct) = &level.distinct {
            object["distinct"] = distinct.to_string().into();
        }
    }
    object
}

impl Serialize for Designs {
    fn serialize<Output: Serializer>(&self, output: Output) -> Result<Output::Ok, Output::Error> {
        let mut object = output.serialize_map(None)?;
        object.serialize_entry("puzzles", &Listed(|| self.puzzles.iter().map(design)))?;
        object.serialize_entry("exhaustive", &self.stopped.is_none())?;
        object.serialize_entry("metric", &self.metric)?;
        object.serialize_entry("shard", &format!("{}/{}", self.shard.0, self.shard.1))?;
        object.serialize_entry("searched", &self.searched)?;
        if self.is_truncated {
            object.serialize_entry("truncated", &true)?;
        }
        if let Some(stop) = self.stopped {
            object.serialize_entry("stopped", &stop)?;
        }
        object.end()
    }
}

/// What is known of the way between two squares. It serialises to the JSON of `kgraph distance`.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct RouteReport {
    /// `None` if there is no way.
    pub route: Option<Route>,
    /// Every shortest path, if they were asked for.
    pub all_paths: Option<Vec<Vec<Square>>>,
    /// How squares are written.
    pub notation: Notation,
}

impl RouteReport {
    /// The report of a route, without all its paths.
    #[must_use]
    pub fn new(route: Option<Route>, notation: Notation) -> Self {
        Self { route, all_paths: None, notation }
    }

    /// What the route leaves out, if anything.
    #[doc(hidden)]
    #[must_use]
    pub fn note(&self) -> Option<&'static str> {
        match self.route.as_ref()? {
            Route { path: None, .. } => {
                Some("The path and the number of paths are left out: they are too large to print.")
            }
            Route { count: None, .. } => {
                Some("The number of paths is left out: there are too many to count quickly.")
            }
            Route { .. } => None,
        }
    }
}

impl Serialize for RouteReport {
    fn serialize<Output: Serializer>(&self, output: Output) -> Result<Output::Ok, Output::Error> {
        let names = |path: &Vec<Square>| written(path, self.notation);
        let route = self.route.as_ref();
        let count = route.map_or(Some(BigUint::ZERO), |route| route.count.clone());
        let mut object = output.serialize_map(None)?;
        object.serialize_entry("distance", &route.map(|route| route.distance))?;
        object.serialize_entry("path", &route.and_then(|route| route.path.as_ref().map(names)))?;
        object.serialize_entry("paths", &count.as_ref().map(BigUint::to_string))?;
        if let Some(note) = self.note() {
            object.serialize_entry("note", note)?;
        }
        if let Some(paths) = &self.all_paths {
            object.serialize_entry("all_paths", &Listed(|| paths.iter().map(names)))?;
        }
        object.end()
    }
}

/// The square in `notation`, unless the result is serialised with a board's own labels.
fn label(square: Square, notation: Notation) -> String {
    label_in_force(square).unwrap_or_else(|| square.written(notation))
}

fn written(squares: &[Square], notation: Notation) -> Value {
    squares.iter().map(|&square| label(square, notation)).collect()
}

fn journey(journey: &Journey) -> Value {
    let status = match (journey.unreachable, journey.stopped) {
        (Some(_), _) => "impossible",
        (None, Some(_)) => "bounded",
        (None, None) => "optimal",
    };
    let mut object = json!({
        "status": status,
        "distance": journey.distance,
        "lower_bound": journey.unreachable.is_none().then_some(journey.lower_bound),
        "order": journey.distance.map(|_| written(&journey.order, journey.notation)),
        "path": journey.path.as_ref().map(|path| written(path, journey.notation)),
    });
    if let Some(square) = journey.unreachable {
        object["unreachable"] = label(square, journey.notation).into();
    }
    with_stop(object, journey.stopped)
}

impl Serialize for Meeting {
    fn serialize<Output: Serializer>(&self, output: Output) -> Result<Output::Ok, Output::Error> {
        let route = |(distance, path): (&u64, &Option<Vec<Square>>)| {
            let path = path.as_ref().map(|path| written(path, self.notation));
            json!({"distance": distance, "path": path})
        };
        let routes = || self.distances.iter().zip(&self.paths).map(route);
        let mut object = output.serialize_map(None)?;
        object.serialize_entry("square", &self.square.map(|at| label(at, self.notation)))?;
        object.serialize_entry(
            "distance",
            &self.square.map(|_| self.distances.iter().sum::<u64>()),
        )?;
        object.serialize_entry("longest", &self.distances.iter().max())?;
        object.serialize_entry("routes", &Listed(routes))?;
        if let Some(stop) = self.stopped {
            object.serialize_entry("stopped", &stop)?;
        }
        object.end()
    }
}

fn walk_count(WalkCount(count): &WalkCount) -> Value {
    let object = json!({"walks": count.as_ref().ok().map(BigUint::to_string)});
    with_stop(object, count.as_ref().err().copied())
}

impl Serialize for DistanceMap {
    fn serialize<Output: Serializer>(&self, output: Output) -> Result<Output::Ok, Output::Error> {
        // Written as it goes: the board may have millions of squares.
        struct BySquare<'a>(&'a DistanceMap);
        impl Serialize for BySquare<'_> {
            fn serialize<Output: Serializer>(
                &self,
                output: Output,
            ) -> Result<Output::Ok, Output::Error> {
                let Self(map) = self;
                let entry = |square: Square| (label(square, map.notation), map.at(square));
                output.collect_map(map.board.squares().map(entry))
            }
        }
        let naming = Naming::new(&self.board, Labels::Names);
        naming.apply(|| output.collect_map([("distances", BySquare(self))]))
    }
}

/// As the JSON of `kgraph tour`.
impl Serialize for TourOutcome {
    fn serialize<Output: Serializer>(&self, output: Output) -> Result<Output::Ok, Output::Error> {
        let mut object = output.serialize_map(None)?;
        let tour = if let Self::Found(tour) = self { Some(tour) } else { None };
        object.serialize_entry("tour", &tour)?;
        match self {
            Self::Found(_) => {}
            Self::Impossible(reason) => object.serialize_entry("reason", reason)?,
            Self::Stopped(stop) => {
                let reason = format!("none was found before {stop}, though there may be one");
                object.serialize_entry("reason", &reason)?;
                object.serialize_entry("stopped", stop)?;
            }
        }
        object.end()
    }
}

fn tour_check(check: &TourCheck) -> Value {
    match &check.fault {
        None => json!({"valid": true, "closed": check.is_closed, "tour": check.tour}),
        Some((step, reason)) => json!({"valid": false, "step": step, "reason": reason}),
    }
}

fn tour_count(count: &TourCount) -> Value {
    let mut object = json!({"tours": count.tours.as_ref().ok().map(BigUint::to_string)});
    if let Some(bytes) = count.memory_needed {
        object["memory_needed"] = bytes.into();
    }
    with_stop(object, count.tours.as_ref().err().copied())
}

fn problem(error: &Error, place: Option<(usize, usize)>) -> Map<String, Value> {
    let mut object = Map::new();
    object.insert("line".into(), place.map(|(line, _)| line).into());
    object.insert("column".into(), place.map(|(_, column)| column).into());
    object.insert("message".into(), error.message().into());
    object.insert("help".into(), error.help().into());
    if let Some((file, rank)) = error.square() {
        object.insert("square".into(), json!(Square::new(file, rank)));
    }
    object
}

fn error(error: &Error) -> Value {
    json!({"message": error.message(), "problems": [problem(error, None)]})
}

fn read_error(error: &ReadError) -> Value {
    let problems = error.problems();
    let entries = problems.iter().map(|Problem { error, place, .. }| problem(error, *place));
    json!({
        "message": problems.first().map(|problem| problem.error.message()),
        "problems": entries.collect::<Value>(),
    })
}
