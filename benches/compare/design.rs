//! Measures `design`: a search for the hardest puzzle, and the making of packs of levels.

use itertools::Itertools;
use kgraph::petgraph::algo::connected_components;
use kgraph::{Board, DesignGoal, DesignOptions, Movement, SolveOptions, Turns, design, solve};

use crate::measure::Bench;
use crate::search::swap;

/// The number of random candidates that are solved to estimate the time for all of them.
const SAMPLE: u32 = 2000;
/// The number of ways to place two white knights and two black ones on ten squares.
const PLACEMENTS: u32 = 1260;

/// Finds the hardest swap of two knights a side on any ten squares of 4x4. The time is compared
/// with an estimate for calling `solve` on every candidate.
pub fn sweep(bench: &mut Bench) {
    let board = Board::rectangle(4, 4).expect("it is small");
    let ours = bench.measure(|| {
        let mut options = DesignOptions::new(2, 2);
        options.squares = Some(10);
        design(&board, &options).expect("the armies fit").puzzles[0].length.to_string()
    });
    let is_connected = |shape: &Board| {
        shape.move_graph(Movement::KNIGHT).is_ok_and(|graph| connected_components(&graph) == 1)
    };
    let shapes = board
        .squares()
        .combinations(6)
        .map(|holes| board.without(holes))
        .filter(is_connected)
        .collect_vec();
    let mut rng = fastrand::Rng::with_seed(1);
    let candidate = |_| {
        let shape = &shapes[rng.usize(..shapes.len())];
        let mut contents = "WWBB......".chars().collect_vec();
        rng.shuffle(&mut contents);
        let cells = board
            .squares()
            .map(|square| shape.index_of(square).map_or('#', |index| contents[index]))
            .collect_vec();
        swap(&cells.chunks(4).map(String::from_iter).join("/"))
    };
    let candidates = (0..SAMPLE).map(candidate).collect_vec();
    let sample = bench.measure(|| {
        candidates
            .iter()
            .filter(|puzzle| {
                solve(puzzle, &SolveOptions::default())
                    .is_ok_and(|outcome| outcome.solution().is_some())
            })
            .count()
            .to_string()
    });
    let count = u32::try_from(shapes.len()).expect("they are few") * PLACEMENTS;
    let all = sample.seconds * f64::from(count) / f64::from(SAMPLE);
    bench.header("Sweep | Longest | Candidates | Solving 2,000 | So all of them | Times faster");
    bench.print(&format!(
        "| {ours}, {:.0} MiB | {} | {count} | {sample} | {all:.0} s | {:.0} |",
        ours.mebibytes,
        ours.answer,
        all / ours.seconds
    ));
}

/// Makes packs of thirty levels on boards that fit within 5x5.
pub fn packs(bench: &mut Bench) {
    type Change = fn(&mut DesignOptions);
    // Each pack has its flags on the command line, the size of each army, and its other options.
    let packs: [(&str, usize, Change); 6] = [
        ("--white 2 --squares 10", 2, |_| {}),
        ("--white 2 --squares 7..12", 2, |options| {
            options.squares = Some(7);
            options.most_squares = Some(12);
        }),
        ("--white 3 --squares 10 --distinct ..4", 3, |options| options.distinct = Some(0..=4)),
        ("--white 2 --squares 10 --turns", 2, |options| options.turns = Turns::Alternate),
        ("--white 2 --squares 10 --labelled", 2, |options| options.goal = DesignGoal::LabelledSwap),
        ("--hero --white 2 --black 2 --squares 10", 2, |options| {
            options.goal = DesignGoal::Hero(None);
        }),
    ];
    let board = Board::rectangle(5, 5).expect("it is small");
    bench.header("Flags | Time | Levels | Lengths | With nothing to spare | In one piece");
    for (flags, army, change) in packs {
        let sample = bench.measure(|| {
            let mut options = DesignOptions::new(army, army);
            options.levels = Some(30);
            options.squares = Some(10);
            change(&mut options);
            let pack = design(&board, &options).expect("the armies fit").puzzles;
            let levels = pack.iter().filter_map(|design| design.level.as_ref());
            let without_spares = levels
                .clone()
                .filter(|level| level.spare_squares.is_empty() && level.spare_pieces.is_empty());
            let (first, last) =
                pack.iter().map(|design| design.length).minmax().into_option().unwrap_or_default();
            let contiguous = levels.filter(|level| level.contiguous).count();
            format!(
                "{} | {first} to {last} | {} | {contiguous}",
                pack.len(),
                without_spares.count()
            )
        });
        bench.print(&format!("| `{flags}` | {sample} | {} |", sample.answer));
    }
}
