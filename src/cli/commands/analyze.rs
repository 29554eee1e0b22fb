//! `kgraph analyze`.

use std::path::PathBuf;

use itertools::Itertools;
use kgraph::front_end::{SetupAnalysis, amount, printout};
use kgraph::petgraph::graph::NodeIndex;
use kgraph::petgraph::visit::{Dfs, Walker};
use kgraph::{Analysis, AnalyzeOptions, Board, Centrality, Extremal, Movement, Square, grouped};

use crate::cli::arguments::{BoardArgs, LabelArgs, LimitArgs, Uses};
use crate::cli::failure::Failure;
use crate::cli::output::{Stdout, zone_remarks};
use crate::cli::remedy::stop_notice;
use crate::cli::status::Status;
use kgraph::front_end::words::{SquareNamer, listed, named};

/// Describe the structure of a board's move graph, or of any graph
#[derive(clap::Args)]
#[command(mut_arg("goal", |flag| flag.hide(true)))]
#[command(after_help = "Example:\n  kgraph analyze 8x8 --domination")]
pub struct AnalyzeArgs {
    /// A file, a built-in puzzle's name, a diagram, a FEN, - for standard input, or a size such as
    /// 8x8 or 8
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
    reader: BoardArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

impl AnalyzeArgs {
    pub fn run(self, out: &mut Stdout) -> Result<Status, Failure> {
        let source = self.reader.board(&self.board, Uses::MoveGraph)?;
        out.as_read.clone_from(&source.diagram);
        let mut options = AnalyzeOptions::default();
        options.movement = self.reader.movement();
        options.domination = self.domination;
        let analysis = self.limits.watch(|limits| {
            options.limits = limits;
            SetupAnalysis::of(&source.setup, &options)
        })?;
        let SetupAnalysis { setup, graph, zones } = &analysis;
        if self.json {
            self.labels.print_json(out, setup.board(), &analysis)?;
        } else {
            let name = |square: Square| setup.board().label(square, self.labels.labels);
            out.lines(printout::heading(setup))?;
            out.lines(source.as_read())?;
            out.lines(remarks(graph, setup.board(), options.movement, &name))?;
            out.lines(zones.iter().flat_map(|zones| zone_remarks(zones, &name)))?;
            out.lines([""])?;
            let figures = figures(graph, setup.board(), &name);
            out.lines(figures.iter().map(|(label, value)| format!("{label:14} {value}")))?;
        }
        Ok(if analysis.is_complete() { Status::Answered } else { Status::Stopped })
    }
}

fn with_degree(analysis: &Analysis, wanted: usize) -> Vec<Square> {
    analysis
        .degrees
        .iter()
        .filter(|(_, degree)| **degree == wanted)
        .map(|(&square, _)| square)
        .collect()
}

/// Sentences about the features of the graph that matter to a puzzle on it.
fn remarks(
    analysis: &Analysis,
    board: &Board,
    piece: Movement,
    name: SquareNamer<'_>,
) -> Vec<String> {
    let terms = board.terms();
    let plural = terms.squares;
    let owner = if board.is_graph() { String::new() } else { format!("{piece}'s ") };
    let mut remarks = vec![format!(
        "The {owner}graph has {} and {}.",
        terms.count(analysis.degrees.len()),
        amount(&analysis.edges, "edges")
    )];
    if analysis.is_tree {
        remarks.push(format!(
            "This graph is a tree: there is just one path between any two {plural}."
        ));
    }
    if analysis.components.len() > 1 {
        let sizes = analysis.components.iter().map(Vec::len).sorted_unstable().rev().collect_vec();
        remarks.push(format!(
            "It falls into {} parts that no piece can leave. The largest has {}, and the \
             smallest {}.",
            grouped(&sizes.len()),
            terms.count(sizes[0]),
            grouped(&sizes[sizes.len() - 1])
        ));
    }
    // A component in which no square has more than two neighbours is a path or a cycle.
    let chains = analysis.components.iter().filter(|squares| {
        squares.len() > 2 && squares.iter().all(|square| analysis.degrees[square] <= 2)
    });
    for squares in chains.take(4) {
        let shape = if squares.iter().all(|square| analysis.degrees[square] == 2) {
            "ring"
        } else {
            "path"
        };
        remarks.push(format!(
            "Pieces can never pass each other on the {shape} {}.",
            named(&in_chain_order(squares, board, piece), name)
        ));
    }
    let junctions = analysis
        .degrees
        .iter()
        .filter(|(_, degree)| **degree > 2)
        .map(|(&square, _)| square)
        .collect_vec();
    let cuts = format!("Cut {plural}, which split the graph while a piece stands on them:");
    let notable = [
        ("No move reaches", with_degree(analysis, 0)),
        ("Dead ends, with one way in and out:", with_degree(analysis, 1)),
        (
            "Pieces can get past each other only by stepping aside at",
            if analysis.girth.is_none() { junctions } else { Vec::new() },
        ),
        (&cuts, analysis.cut_squares.clone()),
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
                "The graph comes apart at {square}: every path between its branches passes \
                 {square}."
            )
        }));
        remarks.push(format!(
            "The busiest: {}. Of the shortest paths between other {plural}, {:.1}% pass {}.",
            named(&squares, name),
            100.0 * share,
            if squares.len() == 1 { "it" } else { "each of these" }
        ));
    }
    remarks.extend(analysis.centrality.as_ref().err().map(|&stop| stop_notice(stop)));
    remarks
}

/// The squares of a component that is a path or a ring, in their order along it.
fn in_chain_order(squares: &[Square], board: &Board, piece: Movement) -> Vec<Square> {
    let Ok(graph) = board.move_graph(piece) else { return squares.to_vec() };
    let nodes = squares.iter().filter_map(|&square| board.index_of(square).map(NodeIndex::new));
    let end = nodes.min_by_key(|&node| graph.neighbors(node).count());
    let along = end.into_iter().flat_map(|end| Dfs::new(&graph, end).iter(&graph));
    along.map(|node| graph[node]).collect()
}

/// The squares with the highest betweenness, and that betweenness. `None` if it is zero.
fn busiest(centrality: &Centrality) -> Option<(Vec<Square>, f64)> {
    let most = centrality.betweenness.values().copied().fold(0.0, f64::max);
    // Equal shares may differ by rounding.
    let tied = centrality.betweenness.iter().filter(|(_, share)| **share > most * (1.0 - 1e-9));
    (most > 0.0).then(|| (tied.map(|(&square, _)| square).collect(), most))
}

/// The rows of the table of figures, each as a label and a value.
fn figures(
    analysis: &Analysis,
    board: &Board,
    name: SquareNamer<'_>,
) -> Vec<(&'static str, String)> {
    let or_none =
        |value: Option<String>| value.filter(|value| !value.is_empty()).unwrap_or("none".into());
    let degrees = analysis
        .degrees
        .values()
        .counts()
        .into_iter()
        .sorted_unstable()
        .map(|(degree, count)| format!("{degree} ({})", board.terms().count(count)))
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
    let bridges = analysis.bridges.iter().map(|&(from, to)| format!("{}-{}", name(from), name(to)));
    let mut figures = vec![
        ("Components", grouped(&analysis.components.len())),
        ("Bipartite", if analysis.is_bipartite { "yes" } else { "no" }.into()),
        ("Girth", or_none(analysis.girth.as_ref().map(grouped))),
        ("Degrees", degrees),
        ("Bridges", or_none(Some(listed(&bridges.collect_vec())))),
    ];
    // The first symmetry of a grid is the identity. A graph's symmetries are not looked for.
    if let Some((_, symmetries)) = analysis.symmetries.split_first() {
        figures.push(("Symmetries", or_none(Some(symmetries.join(", ")))));
    }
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
