//! `kgraph analyze`.

use std::path::PathBuf;

use itertools::Itertools;
use kgraph::{Analysis, AnalyzeOptions, Centrality, Extremal, Movement, Rules, Setup, Square};

use super::boards::heading;
use super::ending::{Failure, Status};
use super::labels::LabelArgs;
use super::limits::{LimitArgs, stop_notice};
use super::output::Stdout;
use super::source::SourceArgs;
use super::text::{Name, amount, grouped, listed, named};
use super::unused::Takes;
use super::zones::zone_remarks;

/// Describe the structure of a board's move graph
#[derive(clap::Args)]
#[command(after_help = "Example:\n  kgraph analyze 8x8 --domination")]
pub struct Args {
    /// A board or puzzle file, a diagram or FEN, -, or a size such as 8x8 or 8
    board: PathBuf,
    /// Also find the fewest pieces that stand on or attack every square
    #[arg(long)]
    domination: bool,
    #[command(flatten)]
    labels: LabelArgs,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    source: SourceArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

impl Args {
    pub fn run(self, out: &mut Stdout) -> Result<Status, Failure> {
        let source = self.source.board(&self.board, Takes::Graph)?;
        out.as_read.clone_from(&source.diagram);
        // The rules have no bearing on the graph, and a warning has said so.
        let mut spec = source.setup.to_spec();
        spec.rules = Rules::default();
        let setup = &Setup::new(&spec)?;
        let mut options = AnalyzeOptions::default();
        options.movement = self.source.movement();
        options.domination = self.domination;
        let pieces = pieces_on_graph(setup, options.movement)?;
        let (zones, analysis) = self.limits.watch(|limits| {
            let zones = pieces.map_or(Ok(Vec::new()), |pieces| kgraph::zones(&pieces, &limits));
            options.limits = limits;
            (zones, kgraph::analyze(setup.board(), &options))
        });
        let analysis = analysis?;
        if self.json {
            let mut object = serde_json::json!(analysis);
            object["zones"] = serde_json::json!(zones.as_ref().ok());
            self.labels.print_json(out, setup.board(), &object)?;
        } else {
            let name = |square: Square| setup.board().label(square, self.labels.labels);
            out.lines(heading(setup))?;
            out.lines(source.as_read())?;
            out.lines(remarks(&analysis, self.source.movement(), &name))?;
            out.lines(zones.iter().flat_map(|zones| zone_remarks(zones, &name)))?;
            out.lines([String::new()].into_iter().chain(
                figures(&analysis, &name).iter().map(|(name, value)| format!("{name:14} {value}")),
            ))?;
        }
        let is_proved = zones.is_ok()
            && analysis.centrality.is_ok()
            && analysis
                .dominating_set
                .iter()
                .chain([&analysis.independent_set])
                .all(Extremal::is_proved);
        Ok(if is_proved { Status::Answered } else { Status::Stopped })
    }
}

/// The board's pieces, if the graph of `movement` is theirs. Otherwise they have no zones on it.
/// As in every command, `--piece` takes the place of the knight.
fn pieces_on_graph(setup: &Setup, movement: Movement) -> Result<Option<Setup>, Failure> {
    let mut spec = setup.to_spec();
    for piece in spec.pieces.iter_mut().filter(|piece| piece.movement == Movement::KNIGHT) {
        piece.movement = movement;
    }
    let is_theirs = spec.pieces.iter().all(|piece| piece.movement == movement);
    Ok(is_theirs.then(|| Setup::new(&spec)).transpose()?)
}

fn with_degree(analysis: &Analysis, wanted: usize) -> Vec<Square> {
    analysis
        .degrees
        .iter()
        .filter(|(_, degree)| **degree == wanted)
        .map(|(&square, _)| square)
        .collect()
}

/// What matters to a puzzle on this graph.
fn remarks(analysis: &Analysis, piece: Movement, name: Name<'_>) -> Vec<String> {
    let mut remarks = vec![format!(
        "The {piece}'s graph has {} and {}.",
        amount(&analysis.degrees.len(), "squares"),
        amount(&analysis.edges, "edges")
    )];
    if analysis.is_tree {
        remarks
            .push("This graph is a tree: there is just one route between any two squares.".into());
    }
    if analysis.components.len() > 1 {
        let sizes = analysis.components.iter().map(Vec::len).sorted().rev().collect_vec();
        remarks.push(format!(
            "It falls into {} parts that no piece can leave, of sizes {}.",
            grouped(&sizes.len()),
            listed(&sizes)
        ));
    }
    let chains = analysis.components.iter().filter(|squares| {
        squares.len() > 2 && squares.iter().all(|square| analysis.degrees[square] <= 2)
    });
    for squares in chains.take(4) {
        let shape = if squares.iter().all(|square| analysis.degrees[square] == 2) {
            "cycle"
        } else {
            "path"
        };
        remarks.push(format!(
            "Pieces can never pass each other on the {shape} of {}.",
            named(squares, name)
        ));
    }
    let junctions = analysis
        .degrees
        .iter()
        .filter(|(_, degree)| **degree > 2)
        .map(|(&square, _)| square)
        .collect_vec();
    let notable = [
        ("No move reaches", with_degree(analysis, 0)),
        ("Dead ends, with one way in and out:", with_degree(analysis, 1)),
        (
            "Pieces can get past each other only by turning off at",
            if analysis.girth.is_none() { junctions } else { Vec::new() },
        ),
        ("Cut squares, where one piece blocks the way for all:", analysis.cut_squares.clone()),
    ];
    remarks.extend(
        notable
            .iter()
            .filter(|(_, squares)| !squares.is_empty())
            .map(|(words, squares)| format!("{words} {}.", named(squares, name))),
    );
    if let Some((squares, share)) = analysis.centrality.as_ref().ok().and_then(busiest) {
        let cut = squares.iter().find(|square| analysis.cut_squares.contains(square));
        remarks.extend(cut.map(|&square| name(square)).map(|square| {
            format!(
                "The graph comes apart at {square}: every route between its branches passes \
                 {square}."
            )
        }));
        remarks.push(format!(
            "The busiest, with {:.1}% of the shortest routes between other squares: {}.",
            100.0 * share,
            named(&squares, name)
        ));
    }
    remarks.extend(analysis.centrality.as_ref().err().map(|&stop| stop_notice(stop)));
    remarks
}

fn busiest(centrality: &Centrality) -> Option<(Vec<Square>, f64)> {
    let most = centrality.betweenness.values().copied().fold(0.0, f64::max);
    (most > 0.0).then(|| {
        (
            centrality
                .betweenness
                .iter()
                .filter(|(_, share)| **share > most * (1.0 - 1e-9))
                .map(|(&square, _)| square)
                .collect(),
            most,
        )
    })
}

fn figures(analysis: &Analysis, name: Name<'_>) -> Vec<(&'static str, String)> {
    let or_none =
        |value: Option<String>| value.filter(|value| !value.is_empty()).unwrap_or("none".into());
    let degrees = analysis
        .degrees
        .values()
        .counts()
        .into_iter()
        .sorted()
        .map(|(degree, count)| format!("{degree} ({})", amount(&count, "squares")))
        .join(", ");
    let set = |set: &Extremal, relation: &str| {
        let bound = if set.is_proved() {
            String::new()
        } else {
            format!(
                " found, and not proved best: no set has {relation} than {}",
                grouped(&set.bound)
            )
        };
        format!("{}{bound}: {}", amount(&set.squares.len(), "pieces"), named(&set.squares, name))
    };
    let mut figures = vec![
        ("Components", grouped(&analysis.components.len())),
        ("Bipartite", if analysis.is_bipartite { "yes" } else { "no" }.into()),
        ("Girth", or_none(analysis.girth.as_ref().map(grouped))),
        ("Degrees", degrees),
        (
            "Bridges",
            or_none(Some(listed(
                &analysis
                    .bridges
                    .iter()
                    .map(|(from, to)| format!("{}-{}", name(*from), name(*to)))
                    .collect_vec(),
            ))),
        ),
        ("Symmetries", or_none(Some(analysis.symmetries[1..].join(", ")))),
    ];
    if let Ok(centrality) = &analysis.centrality {
        figures.extend([
            ("Diameter", or_none(centrality.diameter.as_ref().map(grouped))),
            ("Radius", or_none(centrality.radius.as_ref().map(grouped))),
            ("Centre", or_none(centrality.centre.as_deref().map(|squares| named(squares, name)))),
            ("Wiener index", or_none(centrality.wiener_index.as_ref().map(grouped))),
        ]);
    }
    figures.push(("Non-attacking", set(&analysis.independent_set, "more")));
    figures.extend(
        analysis.dominating_set.iter().map(|dominating| ("Dominating", set(dominating, "fewer"))),
    );
    figures
}
