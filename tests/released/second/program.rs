//! A program that uses what the second release added to the public API.

use kgraph::{
    Answer, Avoid, BigUint, Board, Booklet, Color, Content, DesignGoal, DesignOptions, Diameter,
    DistanceMethod, Evidence, Expectation, ExplainOptions, Freedom, Hidden, Journey,
    JourneyOptions, Labels, Level, Limits, Meeting, MeetingOptions, Meta, Metric, Movement,
    Navigator, Notation, Picture, PictureFormat, PictureOptions, Piece, Puzzle, ReadOptions,
    Reading, RouteReport, Rules, Setup, SolveOptions, Spec, Square, SurveyOptions, Terrain,
    TourCheck, TourCount, TourOptions, Turns, Verdict, View, Wrap, Zone, answer, check_tour,
    design, explain, survey, zones,
};

fn square(name: &str) -> Square {
    name.parse().unwrap()
}

fn guarini() -> Puzzle {
    "B.B/.../W.W".parse().unwrap()
}

#[test]
fn puzzles_are_built_and_played() {
    let mut spec = Spec::new(Board::rectangle(3, 3).unwrap().wrapped(Wrap::None));
    spec.place(Piece::new("W", Movement::KNIGHT, Some(Color::White)), [square("a1")]);
    spec.goal = Some([(square("b3"), Some("W".to_owned()))].into());
    spec.expect = Some(Expectation::Length(1));
    let Spec { title: None, description: None, source: None, meta: None, .. } = &spec else {
        panic!("a new spec has no words")
    };
    let puzzle = Puzzle::new(&spec).unwrap().with_labels(Labels::Numbers);
    let Rules { metric, turns, first, no_attack, .. } = Setup::new(&spec).unwrap().rules();
    assert_eq!((metric, turns, first, no_attack), (Metric::Moves, Turns::Any, None, false));
    assert_eq!((puzzle.setup().meta(), puzzle.setup().board().wrap()), (None::<&Meta>, Wrap::None));
    assert_eq!(spec.to_toml().parse::<Puzzle>().unwrap().to_spec(), puzzle.to_spec());
    assert_eq!(puzzle.setup().to_spec().start, spec.start);

    let mut position = puzzle.start();
    assert_eq!((position.legal_moves().len(), position.turn()), (2, None));
    position.play("a1-b3".parse().unwrap()).unwrap();
    assert_eq!(position.piece_at(square("b3")).unwrap().symbol, "W");
    assert!(position.is_goal() && position.length() == 1 && position.to_puzzle().start().is_goal());
    assert!(matches!(puzzle.verify_text(b"1. Nb3", false), Ok(Verdict::Valid(_))));
}

#[test]
fn grids_are_read_with_options() {
    let mut options = ReadOptions::default();
    options.empty.push("o".into());
    options.hole.push("X".into());
    options.holes.push(square("a1"));
    options.wrap = Some(Wrap::Files);
    options.knights = None;
    options.content = Content::Pieces;
    let Reading { setup, puzzle, warnings, numbers, .. } =
        Reading::new(b"o o X o\no o o o", &options).unwrap();
    assert_eq!(setup.board().square_count(), 6);
    assert!(puzzle.is_err() && warnings.is_empty() && numbers.is_empty());
    assert!("4x4".parse::<Terrain>().unwrap().amended(&options).is_ok());
}

#[test]
fn answers_are_explained_and_surveyed() {
    let mut options = SolveOptions::default();
    (options.count, options.distinct, options.any) = (true, true, false);
    let Answer { outcome, proof, is_solvable, distinct, .. } =
        answer(&guarini(), &options).unwrap();
    let Evidence { method, figures, squares, .. } = proof;
    let _: (&'static str, Vec<(&'static str, u64)>, Vec<Square>) = (method, figures, squares);
    assert_eq!((outcome.solution().unwrap().length(), is_solvable), (16, true));
    assert_eq!(distinct, Some(BigUint::from(2_u8)));

    let mut options = ExplainOptions::default();
    (options.certificate, options.limits) = (true, Limits::default());
    let explanation = explain(&guarini(), &options).unwrap();
    assert!(!explanation.argument().is_empty() && explanation.conclusion().contains("16"));
    assert!(Picture::of_explanation(&explanation, PictureFormat::Svg).is_ok());
    assert_eq!((explanation.covered, explanation.answer.is_solvable), (Some(16), true));
    assert!(serde_json::to_string(&explanation.certificate.unwrap().unwrap()).is_ok());

    let mut options = SurveyOptions::default();
    (options.farthest, options.diameter) = (true, true);
    let census = survey(guarini().setup(), &options).unwrap();
    let diameter: Diameter = census.diameter.unwrap();
    assert_eq!((diameter.exact(), diameter.at_least, diameter.at_most), (Some(16), 16, Some(16)));
    assert_eq!(census.farthest.unwrap().len(), 9);
    let Zone { pieces, squares, freedom, .. } =
        &zones(guarini().setup(), &options.limits).unwrap()[0];
    assert_eq!((pieces.len(), squares.len(), *freedom), (4, 8, Freedom::Rotation));
}

#[test]
fn routes_and_tours() {
    let setup = Setup::read(b"8/8/8/3q4/8/8/8/8").unwrap();
    let from = square("h8");
    let knight = Some(Movement::KNIGHT);
    let mut navigator =
        Navigator::among(&setup, from, Avoid::Pieces, knight, DistanceMethod::Auto).unwrap();
    let mut options = JourneyOptions::default();
    (options.to, options.in_order, options.notation) = (Some(from), true, Notation::Name);
    let Journey { distance, lower_bound, order, unreachable, stopped, .. } =
        navigator.via(from, &[square("g6")], &options).unwrap();
    assert_eq!((distance, lower_bound, unreachable, stopped), (Some(2), 2, None, None));
    assert!(order.contains(&square("g6")));
    let mut options = MeetingOptions::default();
    options.soonest = true;
    let Meeting { square: place, distances, paths, .. } =
        navigator.meet(&[from, square("f8")], &options).unwrap();
    assert_eq!((place, distances, paths.len()), (Some(square("g6")), vec![1, 1], 2));
    let ends = (from, Some(square("f8")));
    assert!(
        Picture::of_search(&setup, &mut navigator, ends, Notation::Name, PictureFormat::Svg)
            .is_ok()
    );
    assert_eq!(RouteReport::new(None, Notation::Name).all_paths, None);

    let board: Board = "5x5".parse().unwrap();
    let mut options = TourOptions::default();
    (options.to, options.clues) = (Some(square("e5")), vec![(square("a1"), 1)]);
    let TourCount { tours, memory_needed, .. } = TourCount::of(&board, &options).unwrap();
    assert_eq!((tours, memory_needed), (Ok(BigUint::from(56_u8)), None));
    let TourCheck { fault, is_closed, tour, .. } =
        check_tour(&board, &[(square("a1"), 1)], &TourOptions::default()).unwrap();
    assert!(fault.is_some() && !is_closed);
    assert!(Picture::of_tour_with(&board, &tour, &options, PictureFormat::Svg).is_ok());
}

#[test]
fn levels_are_designed_and_printed() {
    let mut options = DesignOptions::like(&guarini());
    assert!(matches!(options.goal, DesignGoal::Like(_)));
    (options.turns, options.first, options.no_attack) = (Turns::Any, None, false);
    (options.most_squares, options.contiguous, options.distinct) = (None, false, None);
    (options.levels, options.lengths) = (Some(1), 16..=16);
    let designs = design(guarini().setup().board(), &options).unwrap();
    let Level { number, away, spare_squares, spare_pieces, contiguous, distinct, .. } =
        designs.puzzles[0].level.clone().unwrap();
    assert_eq!((number, spare_squares, contiguous), (1, vec![square("b2")], true));
    assert!(away < 8 && spare_pieces.is_empty() && distinct.is_none());

    let puzzle = Puzzle::new(&designs.puzzles[0].to_spec()).unwrap();
    let mut hidden = Hidden::default();
    (hidden.answer, hidden.title, hidden.description) = (true, true, true);
    (hidden.source, hidden.goal, hidden.names) = (true, false, false);
    let mut options = PictureOptions::default();
    (options.format, options.view, options.hidden) = (PictureFormat::Pdf, View::Board, hidden);
    (options.at, options.speed, options.width) = (None, None, None);
    let (mut single, mut several) = (Vec::new(), Vec::new());
    let picture = Picture::of_problem(&puzzle, options).unwrap();
    picture.write_within(&mut single, &Limits::default()).unwrap();
    let booklet = Booklet::new(&[(puzzle, None)], options).unwrap();
    booklet.write_within(&mut several, &Limits::default()).unwrap();
    assert!(single.starts_with(b"%PDF") && several.starts_with(b"%PDF"));
    assert!(picture.missing_characters().is_empty() && booklet.missing_characters().is_empty());
}
