//! Builds a puzzle in code, plays a move, and asks for the best next one.

use kgraph::{Board, Color, Movement, Piece, Puzzle, SolveOptions, Spec, solve};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // Guarini's puzzle. With no goal given, the two colours must swap places.
    let mut spec = Spec::new(Board::rectangle(3, 3)?);
    let white = Piece::new("W", Movement::KNIGHT, Some(Color::White));
    let black = Piece::new("B", Movement::KNIGHT, Some(Color::Black));
    spec.place(white, ["a1".parse()?, "c1".parse()?]);
    spec.place(black, ["a3".parse()?, "c3".parse()?]);
    let puzzle = Puzzle::new(&spec)?;

    // An illegal move returns an error with the reason, and leaves the position unchanged.
    let mut position = puzzle.start();
    if let Err(refusal) = position.play("a1-b2".parse()?) {
        println!("Not allowed: {}.", refusal.message());
    }
    position.play("a1-b3".parse()?)?;

    // The hint is the first move of a shortest solution from the current position.
    let rest = position.to_puzzle();
    match solve(&rest, &SolveOptions::default())?.solution() {
        Some(solution) => {
            println!("From {position}, play {}: {} to go.", solution.moves()[0], solution.length());
        }
        None => println!("From {position} there is no way to the goal."),
    }
    print!("\n{}", rest.to_toml());
    Ok(())
}
