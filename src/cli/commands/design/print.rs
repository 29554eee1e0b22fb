//! The text that `kgraph design` prints: an entry for each puzzle, and then a summary. A *pack* is
//! the set of levels that `--levels` asks for.

use itertools::Itertools;
use kgraph::front_end::amount;
use kgraph::{Board, Design, DesignOptions, Designs, Level, Spec, Square, Stop, grouped};
use unicode_width::UnicodeWidthStr;

use crate::cli::remedy::stop_notice;

/// The lines are made as they are printed, because a list may have 100,000 puzzles.
pub fn lines(designs: &Designs, options: &DesignOptions) -> impl Iterator<Item = String> {
    let entries = (1..).zip(&designs.puzzles).flat_map(|(number, design)| entry(number, design));
    entries.chain(summary(designs, options))
}

fn entry(number: usize, design: &Design) -> Vec<String> {
    let length = amount(&design.length, &design.metric.to_string());
    let number = design.level.as_ref().map_or(number, |level| level.number);
    let away = match design.level.as_ref().map_or(0, |level| level.away) {
        0 => String::new(),
        1 => ", of which 1 takes a piece away from its target".into(),
        moves => format!(", of which {moves} take a piece away from its target"),
    };
    let mut lines = vec![format!("{number}. {length}{away}: {}", design.start)];
    let spec = design.to_spec();
    if spec.board.is_graph() {
        lines.extend(design.goal.iter().map(|goal| format!("   Goal: {goal}")));
    } else {
        lines.extend(diagrams(&spec));
    }
    lines.extend(design.level.iter().flat_map(|level| remarks(level, &spec.board)));
    lines.push(String::new());
    lines
}

fn summary(designs: &Designs, options: &DesignOptions) -> Vec<String> {
    if let Some(wanted) = options.levels {
        return about_the_pack(designs, wanted);
    }
    let mut lines = vec![about_the_search(designs, options.shard)];
    if designs.is_truncated {
        lines.push(format!(
            "Only the hardest {} fit within the memory limit; raise --max-memory to list more.",
            grouped(&designs.puzzles.len())
        ));
    }
    if options.squares.is_some() && designs.puzzles.len() > 1 {
        lines.push(
            "These may be one puzzle on several boards; --levels gives different ones.".into(),
        );
    }
    lines
}

/// The rows of the start. Unless the goal is a swap, its rows stand beside them.
fn diagrams(spec: &Spec) -> Vec<String> {
    let width = spec.start.values().map(|symbol| symbol.width()).max().unwrap_or(1);
    let row = |rank: i64, symbol: &dyn Fn(Square) -> String| {
        let squares = (1..).take(spec.board.files()).map(|file| Square::new(file, rank));
        let cells = squares.map(|at| if spec.board.contains(at) { symbol(at) } else { " ".into() });
        cells
            .map(|cell| format!("{cell}{}", " ".repeat(width.saturating_sub(cell.width()))))
            .join(" ")
    };
    let or_empty = |symbol: Option<&String>| symbol.map_or(".".into(), String::clone);
    let ranks = (1..).take(spec.board.ranks()).collect_vec();
    let line = |rank: i64| {
        let start = row(rank, &|square| or_empty(spec.start.get(&square)));
        let Some(goal) = &spec.goal else { return format!("   {start}") };
        let goal =
            row(rank, &|at| goal.get(&at).map_or("?".into(), |want| or_empty(want.as_ref())));
        let arrow = if rank == ranks[ranks.len() / 2] { "->" } else { "  " };
        format!("   {start}   {arrow}   {goal}")
    };
    ranks.iter().copied().rev().map(line).collect()
}

fn remarks(level: &Level, board: &Board) -> Vec<String> {
    let spare = |what: &str, squares: &[Square]| {
        let names = squares.iter().map(|&square| board.written(square)).join(" ");
        (!squares.is_empty()).then(|| format!("   Spare {what}: {names}"))
    };
    let distinct =
        level.distinct.as_ref().map(|count| format!("   Distinct solutions: {}", grouped(count)));
    let remarks = [
        distinct,
        spare(board.terms().squares, &level.spare_squares),
        spare("pieces", &level.spare_pieces),
    ];
    remarks.into_iter().flatten().collect()
}

fn about_the_pack(designs: &Designs, wanted: usize) -> Vec<String> {
    let found = designs.puzzles.len();
    let measure = [
        "Each length is proved. Levels rise by length, and then by the moves that lead away from",
        "the goal; that is only an estimate of how hard people find them.",
    ];
    let mut lines = Vec::new();
    if found > 0 {
        lines.extend(measure.map(String::from));
    }
    let stop = designs.stopped.filter(|&stop| stop != Stop::Size);
    if found < wanted {
        let advice = if stop.is_none() {
            ". There are no more that differ; try a larger board, more pieces, or fewer filters"
        } else {
            ""
        };
        lines.push(format!("Found {found} of the {wanted} levels{advice}."));
    }
    if let Some(stop) = stop {
        lines.push("The search was cut short, so another run may choose other levels.".into());
        lines.push(stop_notice(stop));
    }
    lines
}

fn about_the_search(designs: &Designs, (shard, shards): (usize, usize)) -> String {
    let scope = if shards > 1 { format!(" of shard {shard}/{shards}") } else { String::new() };
    match designs.stopped {
        Some(stop) if designs.puzzles.is_empty() => {
            format!("None was found, but not every placement was tried. {}", stop_notice(stop))
        }
        Some(stop) => format!(
            "Not every placement was tried, so there may be harder ones. {}",
            stop_notice(stop)
        ),
        None if designs.puzzles.is_empty() => {
            format!(
                "Every placement{scope} was tried, and none gives a puzzle that has a solution and \
                 fits your flags."
            )
        }
        None => format!("Every placement{scope} was tried."),
    }
}
