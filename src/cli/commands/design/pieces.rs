//! The flags that say which pieces to place, and by which rules they move. An *army* is all the
//! pieces of one colour. A *hero* is one extra piece that must reach a square.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use itertools::Itertools;
use kgraph::front_end::Keywords;
use kgraph::{Board, Color, DesignGoal, DesignOptions, Metric, Movement, Rules, Square, Turns};

use crate::cli::arguments::{BoardArgs, InputBoard, Uses, keyword, piece};
use crate::cli::failure::Failure;

/// The value of `--white` or `--black`. It has either a number of the usual piece, or a list.
#[derive(Clone, Default)]
struct Army {
    count: usize,
    pieces: Vec<Movement>,
}

impl FromStr for Army {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if let Ok(count) = text.trim().parse() {
            return Ok(Self { count, pieces: Vec::new() });
        }
        if text.contains(|letter: char| letter.is_ascii_digit()) {
            return Err("give one number, as in `2`, or a name for each piece, as in \
                        `knight,knight,bishop`"
                .into());
        }
        Ok(Self { count: 0, pieces: text.split(',').map(piece).try_collect()? })
    }
}

impl fmt::Display for Army {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.pieces.is_empty() {
            return write!(formatter, "{}", self.count);
        }
        write!(formatter, "{}", self.pieces.iter().map(|piece| piece.written()).join(","))
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Pieces and rules")]
pub struct PieceArgs {
    /// The white pieces: a number of knights, or a list such as knight,bishop [default: the same as
    /// black, or none beside a hero]
    #[arg(long, value_name = "N|LIST")]
    white: Option<Army>,
    /// The black pieces, given in the same way
    #[arg(long, value_name = "N|LIST")]
    black: Option<Army>,
    /// Number the knights: W1 must change places with B1, and so on
    #[arg(long, alias = "labeled", conflicts_with = "hero")]
    labelled: bool,
    /// Instead of a swap, one more white knight H must reach this square, or any that is hard
    #[arg(long, value_name = "SQUARE")]
    #[expect(clippy::option_option, reason = "it is how clap makes a value optional")]
    hero: Option<Option<String>>,
    /// What the length counts [default: moves]
    #[arg(long, ignore_case = true, value_parser = keyword::<Metric>())]
    metric: Option<Metric>,
    /// Who may move next; alone, it means alternate [default: any]
    #[arg(long, ignore_case = true, value_parser = keyword::<Turns>())]
    #[arg(num_args = 0..=1, default_missing_value = "alternate")]
    turns: Option<Turns>,
    /// Who starts when turns alternate [default: the better of the two]
    #[arg(long, value_name = "COLOUR", ignore_case = true, value_parser = keyword::<Color>())]
    first: Option<Color>,
    /// No piece may ever attack one of the other colour
    #[arg(long)]
    no_attack: bool,
}

impl PieceArgs {
    /// The board, and the options that these flags or the board's own pieces give.
    pub fn read(
        &self,
        args: &BoardArgs,
        board: &Path,
    ) -> Result<(InputBoard, DesignOptions), Failure> {
        let has_armies = self.white.is_some() || self.black.is_some() || self.hero.is_some();
        let source = args.board(board, if has_armies { Uses::Rules } else { Uses::Pieces })?;
        let spec = source.setup.to_spec();
        let refusal = |message: &str| {
            let help =
                "say how many, as in `--white 2 --black 2`; or give a puzzle to take them from";
            Err(Failure::new(message, help))
        };
        let mut options = if has_armies {
            self.armies(
                args,
                &spec.board,
                if spec.start.is_empty() { spec.rules } else { Rules::default() },
            )?
        } else if spec.start.is_empty() {
            return refusal("there are no pieces to place");
        } else if self.labelled {
            return refusal("`--labelled` needs the size of the armies");
        } else {
            DesignOptions::like(&source.puzzle.clone()?)
        };
        options.override_rules(self.metric, self.turns, self.first, self.no_attack.then_some(true));
        Ok((source, options))
    }

    /// The options for the pieces that `--white`, `--black` and `--hero` give.
    fn armies(
        &self,
        args: &BoardArgs,
        board: &Board,
        rules: Rules,
    ) -> Result<DesignOptions, Failure> {
        // A colour that is not given gets the same army as the other, or none beside a hero.
        let army = |own: &Option<Army>, other: &Option<Army>| {
            own.clone().or(other.clone().filter(|_| self.hero.is_none())).unwrap_or_default()
        };
        let (white, black) = (army(&self.white, &self.black), army(&self.black, &self.white));
        let uses_piece = self.hero.is_some() || white.count > 0 || black.count > 0;
        if args.piece.is_some() && !uses_piece {
            return Err(Failure::new("the armies name their own pieces", "leave out `--piece`"));
        }
        let mut options = DesignOptions::new(white.count, black.count);
        options.white_pieces = white.pieces;
        options.black_pieces = black.pieces;
        options.movement = args.movement();
        options.set_rules(rules);
        options.goal = match &self.hero {
            Some(Some(target)) if board.is_graph() => DesignGoal::Hero(Some(board.square(target)?)),
            Some(Some(target)) => DesignGoal::Hero(Some(Square::read(target, args.zero_based)?.0)),
            Some(None) => DesignGoal::Hero(None),
            None if self.labelled => DesignGoal::LabelledSwap,
            None => DesignGoal::Swap,
        };
        Ok(options)
    }

    /// These flags, as they would be typed again.
    pub fn as_typed(&self) -> Vec<String> {
        let words = [
            self.white.as_ref().map(|army| format!("--white {army}")),
            self.black.as_ref().map(|army| format!("--black {army}")),
            self.labelled.then(|| "--labelled".into()),
            self.hero.as_ref().map(|_| "--hero".into()),
            self.hero.clone().flatten(),
            self.metric.map(|metric| format!("--metric {metric}")),
            self.turns.map(|given| format!("--turns {}", given.keyword())),
            self.first.map(|color| format!("--first {color}")),
            self.no_attack.then(|| "--no-attack".into()),
        ];
        words.into_iter().flatten().collect()
    }
}
