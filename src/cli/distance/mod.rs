//! `kgraph distance`.

mod batch;
mod questions;

use std::path::{Path, PathBuf};

use kgraph::{Avoid, DistanceMethod, Navigator, Notation, Picture, Setup, Square, Terrain};

use super::choices::{Choices, PICTURES, by_extension, one_of};
use super::ending::{Failure, Status, warn};
use super::file::OutputFile;
use super::limits::LimitArgs;
use super::output::Stdout;
use super::source::SourceArgs;
use super::unused::Takes;
use super::{input, render};
use questions::Asker;

const EXAMPLES: &str = "\
Examples:
  kgraph distance 8x8 a1 h8
  kgraph distance infinite 0,0 -7,7 --quiet
  kgraph distance 8x8 a1 --via 'h8 a8 h1 d4'
  kgraph distance 8/8/8/3q4/8/8/8/8 h8 a1 --safe -o search.gif";

/// Measure one piece's distance between squares, on any board
#[derive(clap::Args)]
#[command(
    after_help = EXAMPLES,
    group = clap::ArgGroup::new("question").args(["all", "via", "walks", "meet", "batch"])
)]
#[expect(clippy::struct_excessive_bools, reason = "they are flags")]
pub struct Args {
    /// A board or puzzle file, a diagram or FEN, -, a size such as 8x8 or 8, `infinite` or
    /// `quarter`
    board: PathBuf,
    /// A square: a name such as d5, or file and rank such as 4,5
    #[arg(required_unless_present = "batch")]
    from: Option<String>,
    /// Another square; without it, the distance to every square
    to: Option<String>,
    /// Go round the board's pieces; the one on FROM is the mover
    #[arg(long)]
    around: bool,
    /// As --around, and never land on a square that an enemy attacks; TO may hold one
    #[arg(long)]
    safe: bool,
    /// Visit these squares on the way, in the best order; without TO, end at the last
    #[arg(long, value_name = "SQUARES")]
    via: Vec<String>,
    /// Visit them in the order given
    #[arg(long, requires = "via")]
    in_order: bool,
    /// Count the walks of just N moves from FROM, and to TO if it is given
    #[arg(long, value_name = "N")]
    walks: Option<usize>,
    /// Meet pieces that start on these squares, in the fewest moves in all
    #[arg(long, value_name = "SQUARES", conflicts_with_all = ["to", "around", "safe"])]
    meet: Vec<String>,
    /// Meet so that the longest way is the shortest
    #[arg(long, requires = "meet")]
    soonest: bool,
    /// How to measure
    #[arg(long, default_value = "auto", ignore_case = true, value_parser = one_of(METHODS))]
    method: DistanceMethod,
    /// List every shortest path
    #[arg(long, requires = "to", conflicts_with = "quiet")]
    all: bool,
    /// Print the number alone, -1 if there is no way
    #[arg(long, short, conflicts_with = "json")]
    quiet: bool,
    /// Read lines of FROM TO from a file or -, and print one number for each
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to", "around", "safe"])]
    batch: Option<PathBuf>,
    /// Also draw the levels of the search and a path: still (.svg, .png, .pdf) or animated (.gif)
    #[arg(short, long, value_name = "FILE", conflicts_with_all = ["via", "walks", "meet", "batch"])]
    output: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    source: SourceArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

const METHODS: Choices<DistanceMethod> = &[
    ("auto", DistanceMethod::Auto, "A closed form where there is one, else bfs"),
    ("bfs", DistanceMethod::Bfs, "Breadth-first search"),
    ("dfs", DistanceMethod::Dfs, "Backtracking, on up to 10,000 squares"),
];

/// Keeps a square such as `-1,2` from being taken for a flag: a square may have space around it.
pub fn shielded(argument: std::ffi::OsString) -> std::ffi::OsString {
    let is_negative_pair = |text: &&str| {
        text.strip_prefix('-').is_some_and(|rest| {
            rest.starts_with(|letter: char| letter.is_ascii_digit()) && rest.contains(',')
        })
    };
    argument
        .to_str()
        .filter(is_negative_pair)
        .map(|pair| format!(" {pair}").into())
        .unwrap_or(argument)
}

/// The board argument.
struct Ground {
    terrain: Terrain,
    /// The pieces, if they are in the way.
    obstacles: Option<(Setup, Avoid)>,
    as_read: Vec<String>,
}

impl Args {
    pub fn run(self, out: &mut Stdout) -> Result<Status, Failure> {
        let Ground { terrain, obstacles, as_read } = self.ground(out)?;
        let zero_based = self.source.zero_based;
        if let Some(queries) = &self.batch {
            input::at_most_one_stdin([&*self.board, queries])?;
            let mut navigator = Navigator::new(terrain, self.source.movement(), self.method);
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
                Navigator::among(setup, from, *avoid, self.source.piece, self.method)?
            }
            None => Navigator::new(terrain, self.source.movement(), self.method),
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
        let mut asker = Asker { args: &self, navigator, from, notation, out };
        match (self.walks, to) {
            (Some(moves), _) => asker.walks(to, moves),
            _ if !stops.is_empty() => asker.via(&stops, to),
            _ if !others.is_empty() => asker.meet(&others),
            (None, Some(to)) => asker.between(to),
            (None, None) => asker.everywhere(),
        }
    }

    fn ground(&self, out: &mut Stdout) -> Result<Ground, Failure> {
        let avoid =
            if self.safe { Some(Avoid::Attacks) } else { self.around.then_some(Avoid::Pieces) };
        let mut ground = if let Some(terrain) = self.source.terrain(&self.board)? {
            Ground { as_read: self.source.terrain_as_read(&terrain), terrain, obstacles: None }
        } else {
            let takes = avoid.map_or(Takes::Nothing, |_| Takes::Obstacles);
            let source = self.source.board(&self.board, takes)?;
            out.as_read.clone_from(&source.diagram);
            let terrain = source.setup.board().clone().into();
            Ground { terrain, as_read: source.as_read(), obstacles: Some(source.setup).zip(avoid) }
        };
        ground.obstacles = ground.obstacles.filter(|(setup, _)| {
            setup.board().squares().any(|square| setup.piece_at(square).is_some())
        });
        if avoid.is_some() && ground.obstacles.is_none() {
            warn("the board has no pieces to keep off; draw them in a diagram or a FEN");
        }
        Ok(ground)
    }

    /// The squares of a flag that may be given several times.
    fn squares(
        &self,
        terrain: &Terrain,
        flag: &str,
        lists: &[String],
    ) -> Result<Vec<Square>, Failure> {
        let zero_based = self.source.zero_based;
        let located = |place: String, error: kgraph::Error| error.placed(&place);
        let mut squares = Vec::new();
        for list in lists {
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
                format!("`{flag}` has no squares"),
                "list them, as in 'b2 c3'",
            ));
        }
        Ok(squares)
    }

    fn draw(
        &self,
        path: &Path,
        navigator: &mut Navigator,
        obstacles: Option<Setup>,
        ends: (Square, Option<Square>),
        notation: Notation,
    ) -> Result<(), Failure> {
        let format = by_extension(path, &PICTURES[..4])?;
        let file = OutputFile::new(path, &[&self.board])?;
        let setup =
            obstacles.or_else(|| Some(navigator.terrain().board()?.clone().into())).ok_or_else(
                || Failure::new("this board is too large to draw", "give a size within 100x100"),
            )?;
        render::draw(
            &Picture::of_search(&setup, navigator, ends, notation, format)?,
            &file,
            &self.limits,
        )
    }
}
