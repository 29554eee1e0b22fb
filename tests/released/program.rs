//! A program that uses the first release's whole public API.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use kgraph::{
    Analysis, AnalyzeOptions, BigUint, Board, Census, Centrality, Color, Design, DesignOptions,
    Designs, DistanceMethod, Error, ErrorKind, Expectation, Export, ExportFormat, Extremal, Labels,
    Layout, Limits, MAX_FILE_BYTES, Method, Metric, Move, MoveGraph, Movement, Navigator, Notation,
    Outcome, Picture, PictureFormat, PictureOptions, Piece, Problem, Progress, Puzzle, ReadError,
    Route, Setup, Solution, SolveOptions, Square, Stop, Terrain, TourOptions, TourOutcome, Verdict,
    View, Want, analyze, count_tours, design, explore, find_tour, json_schema, petgraph,
    read_moves, solve,
};

const GUARINI: &str = "title = 'T'\ndescription = 'D'\nsource = 'S'\nstart = 'B.B/.../W.W'\n\
                       expect.length = 16";

fn square(name: &str) -> Square {
    name.parse().unwrap()
}

/// Fails to compile unless each type has the traits.
macro_rules! offers {
    ($($traits:path),+ => $($types:ty),+) => {{
        fn check<T: $($traits +)+ Debug + Send + Sync + Unpin>() {}
        $(check::<$types>();)+
    }};
}

const _: fn() = || {
    offers!(Copy, Ord, Hash, Display => Square, Movement, Color);
    offers!(Copy, Eq, Hash, Display => Move);
    offers!(Copy, Eq => Notation, ErrorKind, Expectation, Want<'static>);
    offers!(Copy, Eq, Default => Labels, Metric, Method, DistanceMethod, ExportFormat, Layout);
    offers!(Copy, Eq, Default => PictureFormat, View, Movement);
    offers!(Copy, Default => PictureOptions);
    offers!(Copy, Eq, std::error::Error => Stop);
    offers!(Clone, Eq, std::error::Error => Error, ReadError);
    offers!(Clone, Eq => Board, Census, Design, Designs, Extremal, Outcome, Piece, Problem, Route);
    offers!(Clone, Eq => Solution, TourOutcome, Verdict);
    offers!(Clone, PartialEq => Analysis, Centrality);
    offers!(Clone, Default => AnalyzeOptions, Limits, Progress, SolveOptions, TourOptions);
    offers!(Clone => DesignOptions, Puzzle, Setup, Terrain);
    offers!(Sized => Export, Navigator, Picture);
    offers!(Display => Metric, Piece);
    offers!(serde::Serialize, schemars::JsonSchema => Color, Metric);
    offers!(FromStr<Err = Error> => Board, Movement, Square, Terrain);
    offers!(FromStr<Err = ReadError> => Puzzle);
    offers!(From<Board> => Setup, Terrain);
    offers!(From<Error> => ReadError);
    offers!(std::panic::RefUnwindSafe => Board, Outcome, Puzzle, Setup, Picture, Export);
};

#[test]
fn boards() -> Result<(), Error> {
    const CORNER: Square = Square::new(1, 1);
    let board: Board = Board::rectangle(3, 3)?.without([Square { file: 2, rank: 2 }]);
    assert_eq!((board.files(), board.ranks(), board.square_count()), (3_usize, 3_usize, 8_usize));
    assert!(board.contains(CORNER) && board.index_of(CORNER) == Some(5));
    assert_eq!(board.squares().clone().next(), Some(square("a3")));
    let grid: Vec<String> = board.grid(|square| square.file.to_string());
    assert_eq!(grid[0], "3  1 2 3");
    let graph: MoveGraph = board.move_graph(Movement::KNIGHT)?;
    let graph: petgraph::graph::UnGraph<Square, ()> = graph;
    assert_eq!(petgraph::algo::connected_components(&graph), 1);
    assert_eq!(Movement::leaper(2_u32, 1)?, Movement::default());
    assert_eq!(Square::read("0,0", true)?, (CORNER, Notation::FromZero));
    assert_eq!([Notation::Name, Notation::FromOne].map(|way| CORNER.written(way)), ["a1", "1,1"]);

    let error: Error = Board::rectangle(0, 1).unwrap_err();
    assert!(error.kind() == ErrorKind::Invalid && error.message() != error.help());
    assert_eq!(Board::rectangle(1 << 20, 1 << 20).unwrap_err().kind(), ErrorKind::TooLarge);
    Ok(())
}

#[test]
fn reading() -> Result<(), ReadError> {
    let puzzle = Puzzle::read(GUARINI.as_bytes())?;
    let setup: &Setup = puzzle.setup();
    assert_eq!([setup.title(), setup.description(), setup.source()], ["T", "D", "S"].map(Some));
    assert_eq!((setup.metric(), setup.special_rules()), (Metric::Moves, Vec::<String>::new()));
    assert_eq!((setup.board().files(), setup.move_graph()?.edge_count()), (3, 8));
    let Piece { symbol, movement, color, .. } = setup.piece_at(square("a1")).unwrap().clone();
    assert_eq!((symbol, movement, color), ("W".to_owned(), Movement::KNIGHT, Some(Color::White)));
    let Want::Piece(wanted) = puzzle.want(square("a1")) else { panic!() };
    assert!(match wanted.color.unwrap() {
        Color::White => false,
        Color::Black => true,
    });
    assert_eq!(
        [square("b1"), square("z9")].map(|at| puzzle.want(at)),
        [Want::Empty, Want::Anything]
    );
    assert_eq!(puzzle.expectation(), Some(Expectation::Length(16)));
    assert_ne!(puzzle.expectation(), Some(Expectation::Impossible));

    let error = Setup::read(b"start = 'W.x'").unwrap_err();
    let Problem { error: cause, place, .. } = &error.problems()[0];
    assert_eq!((cause.kind(), *place), (ErrorKind::Invalid, Some((1_usize, 12_usize))));
    assert!(error.report("my.toml", false).contains("my.toml"));
    assert!(Setup::read(&vec![b' '; MAX_FILE_BYTES + 1]).is_err());
    assert!(json_schema().contains("start"));
    Ok(())
}

#[test]
fn solving() -> Result<(), Box<dyn std::error::Error>> {
    let puzzle: Puzzle = GUARINI.parse()?;
    let reports = Arc::new(AtomicUsize::new(0));
    let counter = reports.clone();
    let listener = move |progress: &Progress| {
        let Progress { activity, visited, at_least, at_most, .. } = *progress;
        let _: (&'static str, usize, [Option<usize>; 2]) = (activity, visited, [at_least, at_most]);
        counter.fetch_add(1, Relaxed);
    };
    let mut options = SolveOptions::default();
    options.count = true;
    options.limits = Limits::default()
        .threads(1)
        .timeout(Duration::from_mins(10))
        .max_memory(64 << 20)
        .interrupt(Arc::new(AtomicBool::new(false)))
        .on_progress(listener);
    for method in [Method::Auto, Method::Bfs, Method::Heuristic] {
        options.method = method;
        let outcome = solve(&puzzle, &options)?;
        let solution: Solution = match outcome.clone() {
            Outcome::Optimal { solution, count, .. } => {
                assert_eq!(count, Some(Ok::<BigUint, Stop>(4_726_784_u32.into())));
                solution
            }
            Outcome::Impossible { reason, .. } => panic!("{}", reason.as_str()),
            Outcome::Stopped { by, lower_bound, best, .. } => {
                panic!("{:?}", (by == Stop::Timeout, lower_bound + 1, best.map(|it| it.length())))
            }
        };
        assert_eq!((outcome.solution(), solution.length()), (Some(&solution), 16));
        let (piece, walk): (&Piece, &[Move]) = solution.walks().next().unwrap();
        assert_eq!(puzzle.setup().piece_at(walk[0].from), Some(piece));
        assert_eq!(puzzle.verify(solution.moves()), Verdict::Valid(solution));
    }
    assert!(reports.load(Relaxed) > 0);

    let moves: Vec<Move> = read_moves(b"a1-b3-a3")?;
    let Move { from, to } = moves[0];
    assert_eq!(Move { from: to, to: from }.to_string(), "b3-a1");
    let numbers = [1, 2].map(|count| match puzzle.verify(&moves[..count]) {
        Verdict::Valid(_) => panic!(),
        Verdict::Illegal { number, reason, .. } => (number, String::is_empty(&reason)),
        Verdict::Unfinished { reason, .. } => (0_usize, String::is_empty(&reason)),
    });
    assert_eq!(numbers, [(0, false), (2, false)]);

    let census: Census = explore(puzzle.setup(), &Limits::default())?;
    assert_eq!((census.positions(), census.depths[1], census.stopped), (280_usize, 8_usize, None));
    let raised = Limits::default().interrupt(Arc::new(AtomicBool::new(true)));
    assert_eq!(explore(puzzle.setup(), &raised)?.stopped, Some(Stop::Interrupt));
    assert_ne!(Stop::Memory.to_string(), Stop::Timeout.to_string());
    Ok(())
}

#[test]
fn distances() -> Result<(), Error> {
    for method in [DistanceMethod::Auto, DistanceMethod::Bfs, DistanceMethod::Dfs] {
        let mut knight = Navigator::new("8x8".parse::<Terrain>()?, Movement::KNIGHT, method);
        let (from, _) = knight.terrain().read_square("a1", false)?;
        assert_eq!(knight.terrain().board().map(Board::files), Some(8));
        assert_eq!(knight.distance(from, square("h8"))?, Some(6_u64));
        let Route { distance, path, count, .. } = knight.route(from, square("h8"))?.unwrap();
        assert_eq!((distance, path.unwrap().len(), count), (6, 7, Some(108_u8.into())));
        let paths: Vec<Vec<Square>> = knight.all_paths(from, square("h8"))?;
        assert_eq!((paths.len(), knight.distances(from)?.max()), (108, Some(Some(6_u64))));
    }
    Ok(())
}

#[test]
fn structure_and_tours() -> Result<(), Error> {
    let board: Board = "5x5".parse()?;
    let mut options = AnalyzeOptions::default();
    (options.movement, options.domination) = (Movement::KNIGHT, true);
    options.limits = Limits::default();
    let analysis: Analysis = analyze(&board, &options)?;
    assert_eq!((analysis.edges, analysis.components[0].len(), analysis.girth), (48, 25, Some(4)));
    assert!(analysis.is_bipartite && !analysis.is_tree);
    assert_eq!((analysis.degrees[&square("a1")], analysis.symmetries[0]), (2, "identity"));
    assert_eq!(analysis.cut_squares, Vec::<Square>::new());
    assert_eq!(analysis.bridges, Vec::<(Square, Square)>::new());
    let Centrality { diameter, radius, wiener_index, centre, betweenness, .. } =
        analysis.centrality.unwrap();
    assert_eq!((diameter, radius, wiener_index), (Some(4), Some(4), Some(708_u64)));
    assert!(betweenness[&centre.unwrap()[0]] > 0.0_f64);
    let Extremal { squares, bound, .. } = analysis.independent_set;
    assert!((squares.len(), bound) == (13, 13) && analysis.dominating_set.unwrap().is_proved());

    let mut options = TourOptions::default();
    (options.from, options.limits) = (Some(square("a1")), Limits::default());
    assert_eq!(count_tours(&board, &options)?, Ok::<BigUint, Stop>(304_u16.into()));
    let lengths = [false, true].map(|closed| {
        options.closed = closed;
        match find_tour(&board, &options).unwrap() {
            TourOutcome::Found(tour) => Some(tour.len()),
            TourOutcome::Impossible(reason) => reason.find('\0'),
            TourOutcome::Stopped(stop) => panic!("{stop}"),
        }
    });
    assert_eq!(lengths, [Some(25), None]);
    Ok(())
}

#[test]
fn designing() -> Result<(), Box<dyn std::error::Error>> {
    let mut options = DesignOptions::new(1, 1);
    (options.white, options.black, options.top, options.unique) = (3, 3, 1, false);
    (options.squares, options.length) = (None::<usize>, None::<usize>);
    (options.metric, options.seed, options.shard) = (Metric::Moves, 7_u64, (1_usize, 1_usize));
    options.limits = Limits::default();
    let Designs { puzzles, stopped, .. } = design(&"3x4".parse()?, &options)?;
    let Design { start, length, metric, .. } = puzzles[0].clone();
    assert_eq!((start.len(), length, stopped), (15, 26, None));
    assert_ne!(metric, Metric::Plays);
    let written: Puzzle = puzzles[0].to_toml("me").parse()?;
    assert_eq!(written.expectation(), Some(Expectation::Length(26)));
    Ok(())
}

#[test]
fn exports_and_pictures() -> Result<(), Box<dyn std::error::Error>> {
    use ExportFormat::{Dot, Edges, GraphMl, Json, Pajek};
    use PictureFormat::{Gif, Html, Png, Svg};
    let puzzle: Puzzle = "start = 'W../.../...'\ngoal = '.../..W/...'".parse()?;
    let (setup, mut written) = (puzzle.setup(), std::collections::HashSet::new());
    for export in [
        Export::moves(setup, Layout::Board, Labels::Names)?,
        Export::moves(setup, Layout::Untangled, Labels::Numbers)?,
        Export::states(&puzzle, Labels::Names)?,
    ] {
        for format in [Dot, GraphMl, Pajek, Json, Edges] {
            let mut bytes = Vec::new();
            export.write(format, &mut bytes)?;
            assert!(written.insert(bytes));
        }
    }
    let outcome = solve(&puzzle, &SolveOptions::default())?;
    let tour = [square("a1"), square("b3")];
    let mut pictures = vec![Picture::of_tour(setup.board(), &tour, false, Svg)?];
    let views = [View::Both, View::Board, View::Graph, View::Overlay, View::Strip];
    for (format, view) in [Svg, Png, Gif, Html, Svg].into_iter().zip(views) {
        let mut options = PictureOptions::default();
        (options.format, options.view, options.labels) = (format, view, Labels::Numbers);
        options.check(setup.board())?;
        pictures.push(Picture::of_setup(setup, options)?);
        pictures.push(Picture::of_puzzle(&puzzle, &outcome, outcome.solution(), options)?);
    }
    for picture in pictures {
        let mut bytes = Vec::new();
        picture.write(&mut bytes)?;
        assert!(written.insert(bytes));
    }
    Ok(())
}
