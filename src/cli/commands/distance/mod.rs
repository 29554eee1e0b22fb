//! `kgraph distance`.

mod answers;
mod args;
mod batch;

use std::path::Path;

use kgraph::{Avoid, Navigator, Notation, Picture, Setup, Square, Terrain};

use crate::cli::arguments::Uses;
use crate::cli::failure::Failure;
use crate::cli::messages::warn;
use crate::cli::output::{OutputFile, Stdout};
use crate::cli::status::Status;
use crate::cli::{input, picture};
use answers::Answerer;
pub use args::{DistanceArgs, protect_negative_pair};

/// What has been read from the board argument.
struct DistanceBoard {
    terrain: Terrain,
    /// The pieces, if they are in the way.
    obstacles: Option<(Setup, Avoid)>,
    /// The lines that show how the board was understood, if those are worth printing.
    as_read: Vec<String>,
}

impl DistanceArgs {
    pub fn run(self, out: &mut Stdout) -> Result<Status, Failure> {
        self.reader.refuse_puzzle_flags("give the two ends after the board, as in `8x8 a1 h8`")?;
        let DistanceBoard { terrain, obstacles, as_read } = self.read_board(out)?;
        let zero_based = self.reader.zero_based;
        if let Some(queries) = &self.batch {
            input::at_most_one_stdin([&*self.board, queries])?;
            let mut navigator = Navigator::new(terrain, self.reader.movement(), self.method);
            return batch::run(&mut navigator, queries, &self, out);
        }
        let (from, notation) =
            terrain.read_square(self.from.as_deref().unwrap_or_default(), zero_based)?;
        let to = self.to.as_deref().map(|to| terrain.read_square(to, zero_based)).transpose()?;
        let to = to.map(|(to, _)| to);
        let stops = self.squares(&terrain, "--via", &self.via)?;
        let others = self.squares(&terrain, "--meet", &self.meet)?;
        let mut navigator = match &obstacles {
            Some((setup, avoid)) => {
                Navigator::among(setup, from, *avoid, self.reader.piece, self.method)?
            }
            None => Navigator::new(terrain, self.reader.movement(), self.method),
        };
        if let Some(path) = &self.output {
            self.draw(
                path,
                &mut navigator,
                obstacles.map(|(setup, _)| setup),
                (from, to),
                notation,
            )?;
        }
        if !self.json && !self.quiet {
            out.lines(as_read)?;
        }
        let mut answerer = Answerer { args: &self, navigator, from, notation, out };
        if let Some(moves) = self.walks {
            answerer.walks(to, moves)
        } else if !stops.is_empty() {
            answerer.via(&stops, to)
        } else if !others.is_empty() {
            answerer.meet(&others)
        } else if let Some(to) = to {
            answerer.between(to)
        } else {
            answerer.everywhere()
        }
    }

    fn read_board(&self, out: &mut Stdout) -> Result<DistanceBoard, Failure> {
        let avoid =
            if self.safe { Some(Avoid::Attacks) } else { self.around.then_some(Avoid::Pieces) };
        let mut board = if let Some(terrain) = self.reader.terrain(&self.board)? {
            DistanceBoard {
                as_read: self.reader.terrain_as_read(&terrain),
                terrain,
                obstacles: None,
            }
        } else {
            let uses = if avoid.is_some() { Uses::Obstacles } else { Uses::BareBoard };
            let source = self.reader.board(&self.board, uses)?;
            out.as_read.clone_from(&source.diagram);
            let terrain = source.setup.board().clone().into();
            DistanceBoard {
                terrain,
                as_read: source.as_read(),
                obstacles: avoid.map(|avoid| (source.setup, avoid)),
            }
        };
        board.obstacles = board.obstacles.filter(|(setup, _)| {
            setup.board().squares().any(|square| setup.piece_at(square).is_some())
        });
        if avoid.is_some() && board.obstacles.is_none() {
            warn("there are no pieces to keep off; put some in `start`, a diagram or a FEN");
        }
        Ok(board)
    }

    /// The squares of a flag that may be given several times.
    fn squares(
        &self,
        terrain: &Terrain,
        flag: &str,
        lists: &[String],
    ) -> Result<Vec<Square>, Failure> {
        let zero_based = self.reader.zero_based;
        let located = |place: String, error: kgraph::Error| error.placed(&place);
        let mut squares = Vec::new();
        for list in lists {
            if let Some(graph) = terrain.graph() {
                let vertices = graph.read_vertices(list);
                squares.extend(vertices.map_err(|error| located(format!("in `{flag}`"), error))?);
                continue;
            }
            let list = Square::read_list(list, zero_based)
                .map_err(|error| located(format!("in `{flag}`"), error))?;
            for (square, notation) in list {
                let checked = terrain.read_square(&square.written(notation), zero_based);
                checked.map_err(|error| {
                    located(format!("square {} of `{flag}`", squares.len() + 1), error)
                })?;
                squares.push(square);
            }
        }
        if squares.is_empty() && !lists.is_empty() {
            return Err(Failure::new(
                format!("the list of `{flag}` is empty"),
                "give some names, as in 'b2 c3'",
            ));
        }
        Ok(squares)
    }

    /// Draws the search between these `ends` into the file at `path`.
    fn draw(
        &self,
        path: &Path,
        navigator: &mut Navigator,
        obstacles: Option<Setup>,
        ends: (Square, Option<Square>),
        notation: Notation,
    ) -> Result<(), Failure> {
        let format = picture::format_of(path, picture::STILL_OR_ANIMATED)?;
        let file = OutputFile::new(path, &[&self.board])?;
        let setup =
            obstacles.or_else(|| Some(navigator.terrain().board()?.clone().into())).ok_or_else(
                || Failure::new("this board is too large to draw", "give a size within 100x100"),
            )?;
        picture::draw(
            &Picture::of_search(&setup, navigator, ends, notation, format)?,
            &file,
            &self.limits,
        )
    }
}
