//! Wrapped boards and pieces with several leaps, through the commands.

use std::process::Command;

use itertools::Itertools;
use kgraph::{Board, DesignOptions, Outcome, Puzzle, SolveOptions, Square};

use crate::{kgraph, random_board, random_wrap, run};

#[test]
fn known_answers() {
    for (arguments, answer) in [
        ("8 a1 h8 --wrap both", "2"),
        ("4096 a1 4096,4096 --wrap both", "2"),
        ("5 a1 e1 --wrap files", "2"),
        ("5 a1 a2 --wrap files", "3"),
        ("8 a1 h8 --piece 1,2+1,3", "4"),
        ("8 a1 a2 --piece knight+camel", "2"),
    ] {
        assert_eq!(
            kgraph(&format!("distance {arguments} -q"), "").out.trim(),
            answer,
            "{arguments}"
        );
    }
    let cylinder = kgraph("analyze - --json", "[board]\nsize = '5x5'\nwrap = 'files'").json();
    assert_eq!((&cylinder["edges"], &cylinder["bipartite"]), (&70.into(), &false.into()));
    assert_eq!(kgraph("export 5 --wrap files --format ncol", "").out.lines().count(), 70);
    assert_eq!(kgraph("tour 4 --wrap both --closed", "").code, 0);
    assert_eq!(kgraph("tour 5 --wrap files --closed", "").code, 0);
    assert_eq!(kgraph("tour 600 --wrap both --closed", "").code, 0);
    assert!(kgraph("distance 51 a1 --wrap both --piece rook", "").err.contains("2500"));
}

#[test]
fn a_file_and_the_flags_pose_the_same_puzzle_and_the_referee_accepts_its_proof() {
    let file = "start = 'W.W../...../B.B..'\nboard.wrap = 'files'\n[pieces]\n\
                W = { moves = [[1, 2], [0, 2]], color = 'white' }\n\
                B = { moves = '1,2+0,2', color = 'black' }";
    let by_flags = "W.W../...../B.B.. --wrap files --piece 1,2+0,2";
    let census = kgraph("explore - --json", file).json();
    assert_eq!(
        census["depths"],
        kgraph(&format!("explore {by_flags} --json"), "").json()["depths"]
    );
    assert_ne!(census, kgraph("explore - --json --wrap none", file).json());
    let rewritten = file.parse::<Puzzle>().unwrap().to_toml();
    assert_eq!(census, kgraph("explore - --json", rewritten).json());

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof.json");
    assert_eq!(kgraph(&format!("explain {by_flags} --certificate {}", path.display()), "").code, 0);
    let judged = run(
        Command::new(env!("CARGO_BIN_EXE_kgraph-referee"))
            .arg(&path)
            .stdin(std::process::Stdio::piped())
            .stdout(std::process::Stdio::piped()),
        "",
    );
    assert!(judged.code == 0 && judged.out.contains("after file 5"), "{}", judged.out);
}

#[test]
fn the_hardest_design_is_that_of_solving_every_placement() {
    let mut rng = fastrand::Rng::with_seed(1);
    let length = |puzzle: &Puzzle| match kgraph::solve(puzzle, &SolveOptions::default()).unwrap() {
        Outcome::Optimal { solution, .. } => Some(solution.length()),
        _ => None,
    };
    for piece in
        ["knight", "1,2+0,2", "wazir", "king", "camel", "ferz"].into_iter().cycle().take(36)
    {
        let files = rng.usize(3..5);
        let board: Board = random_board(&mut rng, files, 3, 3).wrapped(random_wrap(&mut rng));
        let army = if board.square_count() < 8 { 2 } else { 1 };
        if board.square_count() <= 2 * army {
            continue;
        }
        let mut options = DesignOptions::new(army, army);
        options.movement = piece.parse().unwrap();
        let solved = |(white, black): (Vec<Square>, Vec<Square>)| {
            let mut spec = kgraph::Spec::new(board.clone());
            for (symbol, color, squares) in
                [("W", kgraph::Color::White, white), ("B", kgraph::Color::Black, black)]
            {
                spec.place(kgraph::Piece::new(symbol, options.movement, Some(color)), squares);
            }
            length(&Puzzle::new(&spec).unwrap())
        };
        let armies = board.squares().combinations(army).collect_vec();
        let pairs = armies.iter().cloned().cartesian_product(armies.iter().cloned());
        let hardest = pairs
            .filter(|(white, black)| white < black && white.iter().chain(black).all_unique())
            .filter_map(solved)
            .max();
        let designs = kgraph::design(&board, &options).unwrap();
        assert_eq!(
            designs.puzzles.first().map(|design| design.length),
            hardest,
            "{piece} {board:?}"
        );
        for design in &designs.puzzles {
            assert_eq!(length(&design.to_toml("a test").parse().unwrap()), Some(design.length));
        }
    }
}
