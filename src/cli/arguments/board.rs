//! The `PUZZLE` or `BOARD` argument, and the flags that say how to read it.

use std::path::Path;

use itertools::Itertools;
use kgraph::{
    Board, Content, Movement, Puzzle, ReadOptions, Reading, Setup, Square, Terrain, Wrap,
};

use super::as_read::as_read;
use super::ignored::{Uses, warn_of_ignored};
use super::values::{keyword, piece};
use crate::cli::failure::Failure;
use crate::cli::input;
use crate::cli::messages::{warn, warn_about_file};

#[derive(clap::Args)]
#[command(next_help_heading = "Reading the board")]
pub struct BoardArgs {
    /// Put pieces on a board or graph that has none, as in 'W=a1,c1 B=a3,c3'
    #[arg(long, value_name = "PLACEMENT")]
    start: Option<String>,
    /// Use this goal: swap, a placement as for --start, a diagram or a FEN
    #[arg(long, value_name = "GOAL")]
    goal: Option<String>,
    /// More symbols for an empty square; ' ' stands for a blank cell
    #[arg(long, value_name = "SYMBOLS", allow_hyphen_values = true)]
    empty: Vec<String>,
    /// More symbols for a hole, which is a cell with no square
    #[arg(long, value_name = "SYMBOLS", allow_hyphen_values = true)]
    hole: Vec<String>,
    /// Remove these squares: names such as 'b2 c3', or pairs such as '2,2 3,3'
    #[arg(long, value_name = "SQUARES")]
    holes: Vec<String>,
    /// Join opposite sides of the board
    #[arg(long, value_name = "SIDES", ignore_case = true, value_parser = keyword::<Wrap>())]
    wrap: Option<Wrap>,
    /// Use another piece than the knight: a name such as rook, or a leap such as 1,3 or 1,2+0,3
    #[arg(long, value_name = "NAME|A,B", value_parser = piece)]
    pub piece: Option<Movement>,
    /// Count files and ranks from 0 in pairs such as 3,4
    #[arg(long)]
    pub zero_based: bool,
}

/// What has been read from the argument.
pub struct InputBoard {
    pub setup: Setup,
    /// The puzzle, or why it poses none.
    pub puzzle: Result<Puzzle, Failure>,
    /// Its numbered squares, if it was read as a tour.
    pub numbers: Vec<(Square, usize)>,
    /// The diagram that it was read as, if it was pasted.
    pub diagram: Option<String>,
    /// Whether it was pasted, or changed by flags, so that a user may want to see the result.
    is_interpreted: bool,
}

impl InputBoard {
    /// The board as it was read, if that is worth showing, with a blank line after it.
    pub fn as_read(&self) -> Vec<String> {
        if self.is_interpreted && !self.setup.board().is_graph() {
            as_read(&self.setup, &self.numbers)
        } else {
            Vec::new()
        }
    }
}

impl BoardArgs {
    /// How the one piece moves that a command is about.
    pub fn movement(&self) -> Movement {
        self.piece.unwrap_or_default()
    }

    /// Refuses `--start` and `--goal`, for a command that is about one piece. `help` names the
    /// arguments that the user may have meant.
    pub fn refuse_puzzle_flags(&self, help: &str) -> Result<(), Failure> {
        if self.start.is_none() && self.goal.is_none() {
            return Ok(());
        }
        Err(Failure::new(
            "`--start` and `--goal` pose a puzzle, and this command solves none",
            help,
        ))
    }

    fn options(&self, content: Content) -> Result<ReadOptions, Failure> {
        let mut options = ReadOptions::default();
        options.empty.clone_from(&self.empty);
        options.hole.clone_from(&self.hole);
        for list in &self.holes {
            let holes = Square::read_list(list, self.zero_based)
                .map_err(|error| error.placed("in `--holes`, which needs a grid"))?;
            options.holes.extend(holes.into_iter().map(|(square, _)| square));
        }
        options.wrap = self.wrap;
        if content == Content::Pieces {
            options.knights = self.piece;
        }
        options.content = content;
        options.start.clone_from(&self.start);
        options.goal.clone_from(&self.goal);
        options.zero_based = self.zero_based;
        Ok(options)
    }

    fn changes_board(&self) -> bool {
        self.wrap.is_some()
            || [&self.empty, &self.hole, &self.holes].iter().any(|flag| !flag.is_empty())
    }

    /// Reads what the argument stands for, and passes on the warnings.
    fn reading(&self, argument: &Path, content: Content) -> Result<Reading, Failure> {
        let mut options = self.options(content)?;
        let name = self.name(argument);
        let in_argument = |error| Failure::File(name.clone(), error);
        let reading = if let Some(size) = size(argument).filter(|_| !argument.exists()) {
            self.refuse_symbols(size)?;
            Reading::of_board(size.parse()?, &options).map_err(in_argument)?
        } else if let Some(text) = input::built_in(argument).or_else(|| self.drawing(argument)) {
            Reading::new(text.as_bytes(), &options).map_err(in_argument)?
        } else {
            options.file_name = Some(name.clone());
            input::read(argument, |bytes| Reading::new(bytes, &options))?
        };
        let board = reading.setup.board();
        if self.zero_based {
            board
                .require_grid("`--zero-based`", "leave it out, and call each vertex by its name")?;
        }
        self.piece.map_or(Ok(()), |piece| board.check_named_movement(piece))?;
        for warning in &reading.warnings {
            warn_about_file(&name, warning);
        }
        if self.zero_based && reading.has_pairs {
            warn(&format!(
                "the pairs in {name} count from 1; `--zero-based` is for the arguments and the \
                 answer"
            ));
        }
        Ok(reading)
    }

    fn name(&self, argument: &Path) -> String {
        self.drawing(argument).map_or_else(|| input::name(argument), |_| "the argument".into())
    }

    /// The argument, if it is a grid or a FEN rather than a path. If a file has that name, it is
    /// always a path.
    fn drawing<'a>(&self, argument: &'a Path) -> Option<&'a str> {
        let is_file = input::is_stdin(argument) || argument.exists() && !argument.is_dir();
        if is_file || size(argument).is_some() || input::built_in(argument).is_some() {
            return None;
        }
        let text = argument.to_str()?;
        self.looks_drawn(text).then_some(text)
    }

    /// Tells a drawing such as `B.B/.../W.W` from the path of a missing file, such as
    /// `puzzles/guarini`. Both have slashes and dots, and each needs its own error messages.
    fn looks_drawn(&self, text: &str) -> bool {
        let path = Path::new(text);
        let has_extension = path.extension().is_some_and(|extension| {
            ["toml", "txt", "fen"].iter().any(|known| extension.eq_ignore_ascii_case(known))
        });
        let is_address =
            ["http://", "https://", "lichess.org/"].iter().any(|site| text.starts_with(site));
        let is_list_or_string = text.starts_with(['[', '"', '\'']) && !has_extension;
        if text.contains('\n') || is_address || is_list_or_string {
            return true;
        }
        if has_extension || text.starts_with(['/', '~']) {
            return false;
        }
        if !text.contains('/') {
            let has_cells = text.contains(['.', '#']) || self.changes_board();
            return has_cells && !self.has_word(text) && !path.is_dir();
        }
        // A word may be a run of unknown symbols, if the rows are equal and name no folder.
        let has_equal_rows = text.split('/').map(|row| row.chars().count()).all_equal();
        !self.has_word(text) || has_equal_rows && !path.parent().is_some_and(Path::is_dir)
    }

    /// Whether `text` has three or more letters in a row that are not all symbols of a grid.
    fn has_word(&self, text: &str) -> bool {
        let is_symbol = |letter: char| {
            "wbnkqrp".contains(letter.to_ascii_lowercase())
                || self.empty.iter().chain(&self.hole).any(|symbols| symbols.contains(letter))
        };
        let mut words = text.split(|letter: char| !letter.is_alphabetic());
        words.any(|word| word.chars().count() > 2 && !word.chars().all(is_symbol))
    }

    /// Reads a puzzle.
    pub fn puzzle(&self, argument: &Path) -> Result<Puzzle, Failure> {
        self.position(argument)?.puzzle
    }

    /// Reads a board with pieces, even if they do not suit the goal.
    pub fn position(&self, argument: &Path) -> Result<InputBoard, Failure> {
        if let Some(size) = size(argument)
            && !argument.exists()
            && self.start.is_none()
        {
            size.parse::<Board>()?;
            return Err(no_puzzle(size));
        }
        Ok(self.input_board(self.reading(argument, Content::Pieces)?, argument))
    }

    fn input_board(&self, reading: Reading, argument: &Path) -> InputBoard {
        InputBoard {
            diagram: reading.as_read(),
            puzzle: reading.puzzle.map_err(|error| Failure::File(self.name(argument), error)),
            is_interpreted: reading.is_pasted || self.changes_board(),
            setup: reading.setup,
            numbers: reading.numbers,
        }
    }

    /// Reads a size, a board or a puzzle, and warns of the parts that the command ignores.
    pub fn board(&self, argument: &Path, uses: Uses) -> Result<InputBoard, Failure> {
        if let Some(size) = size(argument).filter(|_| self.start.is_none() && self.goal.is_none()) {
            self.refuse_symbols(size)?;
            let setup = self.options(uses.content())?.bare(size.parse::<Board>()?)?;
            return Ok(InputBoard {
                setup,
                puzzle: Err(no_puzzle(size)),
                numbers: Vec::new(),
                diagram: None,
                is_interpreted: self.changes_board(),
            });
        }
        let reading = self.reading(argument, uses.content())?;
        let movement = reading.setup.board().meaning_of(self.movement());
        warn_of_ignored(&reading, &self.name(argument), uses, movement);
        Ok(self.input_board(reading, argument))
    }

    /// The board for `distance`, if the argument is a size or names an unbounded board. Such a
    /// board is not stored, so it can be of any size.
    pub fn terrain(&self, argument: &Path) -> Result<Option<Terrain>, Failure> {
        let is_unbounded =
            |word: &&str| ["infinite", "quarter"].contains(&word.to_lowercase().as_str());
        let Some(text) = argument.to_str().filter(is_unbounded).or(size(argument)) else {
            return Ok(None);
        };
        self.refuse_symbols(text)?;
        Ok(Some(text.parse::<Terrain>()?.amended(&self.options(Content::Obstacles)?)?))
    }

    fn refuse_symbols(&self, size: &str) -> Result<(), Failure> {
        if self.empty.is_empty() && self.hole.is_empty() {
            return Ok(());
        }
        Err(Failure::new(
            format!("`--empty` and `--hole` name the symbols of a grid, and {size} is a size"),
            "to remove squares, write `--holes`",
        ))
    }

    /// The board as it was read from a size, if flags have changed it.
    pub fn terrain_as_read(&self, terrain: &Terrain) -> Vec<String> {
        if self.changes_board()
            && let Some(board) = terrain.board()
        {
            as_read(&board.clone().into(), &[])
        } else {
            Vec::new()
        }
    }

    /// The argument and these flags, as they would be typed in a shell to get the same board.
    pub fn as_typed(&self, argument: &Path) -> Vec<String> {
        let quoted = |text: &str| {
            let one_line = text.trim_end_matches('\n').replace('\n', "/");
            format!("'{}'", one_line.replace('\'', r"'\''"))
        };
        let file_name = || {
            let name = argument.file_name().unwrap_or_default().to_string_lossy();
            let is_plain =
                name.chars().all(|letter| letter.is_alphanumeric() || "._-".contains(letter));
            if is_plain { name.into_owned() } else { quoted(&name) }
        };
        let mut words = vec![self.drawing(argument).map_or_else(file_name, quoted)];
        for (flag, values) in [("empty", &self.empty), ("hole", &self.hole), ("holes", &self.holes)]
        {
            words.extend(values.iter().map(|value| format!("--{flag} {}", quoted(value))));
        }
        for (flag, value) in [("start", &self.start), ("goal", &self.goal)] {
            words.extend(value.iter().map(|value| format!("--{flag} {}", quoted(value))));
        }
        words.extend(self.zero_based.then(|| "--zero-based".into()));
        words.extend(self.wrap.map(|wrap| format!("--wrap {wrap}")));
        words.extend(self.piece.map(|piece| format!("--piece {}", piece.written())));
        words
    }
}

fn no_puzzle(size: &str) -> Failure {
    Failure::new(
        format!("{size} is a board with no pieces, and this needs a puzzle"),
        "put pieces on it, as in `--start 'W=a1 B=c3'`; or give a puzzle file, a diagram, or a \
         name that `kgraph puzzles` lists",
    )
}

/// The argument, if it is a size such as `8x8` or `8`.
fn size(argument: &Path) -> Option<&str> {
    let is_size = |text: &&str| {
        text.starts_with(|letter: char| letter.is_ascii_digit())
            && text.chars().all(|letter| letter.is_ascii_digit() || "xX× ".contains(letter))
    };
    argument.to_str().filter(is_size)
}
