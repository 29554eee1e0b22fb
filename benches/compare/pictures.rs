//! Measures how the time to lay out a graph grows with the board, and how the time to write a GIF
//! grows with the solution.

use kgraph::{
    Board, Export, Labels, Layout, Picture, PictureFormat, PictureOptions, SolveOptions, Verdict,
    read_moves, solve,
};

use crate::measure::Bench;
use crate::search::swap;

pub fn scaling(bench: &mut Bench) {
    bench.header("Work | Time | Memory | Result");
    let row = |bench: &mut Bench, name: String, work: &dyn Fn() -> String| {
        let sample = bench.measure(work);
        bench.print(&format!(
            "| {name} | {sample} | {:.0} MiB | {} |",
            sample.mebibytes, sample.answer
        ));
    };
    let four_knights = swap(".W.W/.B.#/#..#/##B#");
    let rectangles =
        [5, 10, 32, 100].map(|side| Board::rectangle(side, side).expect("it is small"));
    for board in [four_knights.setup().board().clone()].into_iter().chain(rectangles) {
        let untangle = || {
            Export::moves(&board.clone().into(), Layout::Untangled, Labels::Names)
                .map(|_| String::new())
                .expect("it is within the limit")
        };
        row(bench, format!("Layout of {} squares", board.square_count()), &untangle);
    }
    for length in [40, 120, 400] {
        row(bench, format!("GIF of {length} moves"), &|| {
            let outcome =
                solve(&four_knights, &SolveOptions::default()).expect("no count is asked for");
            // The solution has 40 moves. Going back and forth before it makes it any even length.
            let detour = read_moves(b"d4-c2-d4").expect("they are moves");
            let mut moves = detour.repeat((length - 40) / 2);
            moves.extend(outcome.solution().expect("it has one").moves());
            let Verdict::Valid(solution) = four_knights.verify(&moves) else {
                panic!("the detour is legal")
            };
            let mut options = PictureOptions::default();
            options.format = PictureFormat::Gif;
            let file = tempfile::tempfile().expect("there is a folder for temporary files");
            Picture::of_puzzle(&four_knights, &outcome, Some(&solution), options)
                .expect("it is small")
                .write(std::io::BufWriter::new(&file))
                .expect("it can be written");
            format!("{} kB", file.metadata().map_or(0, |metadata| metadata.len() / 1000))
        });
    }
}
