//! Puts the parts of a file together as a spec, and gives its flaws their places.

use std::collections::{BTreeMap, HashSet};

use super::board::BoardTable;
use super::decode::{decode, plain_lines};
use super::legend::Legend;
use super::marking::Marking;
use super::problem::{Problems, ReadError};
use super::symbols::Symbols;
use super::tree::{self, Fields, Located, Value};
use super::{
    Content, ReadOptions, Reading, board, diagram, doubts, fen, format, forms, numbers, pasted,
    rules,
};
use crate::board::{Board, Square};
use crate::error::{quoted, suggestion};
use crate::puzzle::{Flaw, Meta, Part, Setup, Spec};
use crate::remedy::Remedy;

pub(super) fn read(bytes: &[u8], options: &ReadOptions) -> Result<Reading, ReadError> {
    let text = decode(bytes)?;
    let usual = plain_lines(&text);
    if fen::is_wrapped(&usual) {
        return read_grid(&fen::without_escapes(&usual), options);
    }
    if pasted::is_bare(&usual) {
        return read_grid(&usual, options);
    }
    read_toml(&usual, options).or_else(|error| {
        // Word processors curl the quotes; inside valid TOML they are the user's own text.
        let straight = |text: &str| text.replace(['“', '”', '„'], "\"").replace(['‘', '’'], "'");
        let is_toml = |text: &str| tree::parse(&mut Problems::new(text)).is_some();
        if text.is_ascii() || is_toml(&usual) {
            return Err(error);
        }
        let others = [straight(&usual), text.clone(), straight(&text)];
        others.iter().find(|text| is_toml(text)).map_or(Err(error), |text| read_toml(text, options))
    })
}

fn read_toml(text: &str, options: &ReadOptions) -> Result<Reading, ReadError> {
    let mut problems = Problems::new(text);
    let Some(root) = tree::parse(&mut problems) else { return Err(problems.into_error()) };
    let fields = problems.fields(&root, format::FILE);
    let parts = Parts::read(&mut problems, &fields, options);
    finish(problems, &fields, parts)
}

fn read_grid(text: &str, options: &ReadOptions) -> Result<Reading, ReadError> {
    let mut problems = Problems::new(text);
    let mut parts = Parts::new(Symbols::default(), options);
    parts.legend.is_pasted = true;
    let grid = Located::within(&problems, text);
    parts.start = diagram::read(&mut problems, &grid, &parts.legend);
    if let Some(start) = &mut parts.start {
        start.span = problems.span_of(text.trim());
        parts.symbols.settle_letters(&mut problems, start);
        if start.sound && !options.content.is_numbered() {
            doubts::pasted_digits(&mut problems, start);
        }
    }
    finish(problems, &Fields::default(), parts)
}

fn finish(
    mut problems: Problems<'_>,
    fields: &Fields<'_, '_>,
    mut parts: Parts<'_>,
) -> Result<Reading, ReadError> {
    let Some(mut spec) = parts.spec(&mut problems, fields) else {
        return Err(problems.into_error());
    };
    let mut setup = match spec.setup() {
        Ok(setup) => setup,
        Err(flaws) => {
            for flaw in flaws {
                parts.locate(&mut problems, fields, flaw);
            }
            return Err(problems.into_error());
        }
    };
    setup.bare_movement = parts.options.knights.unwrap_or_default();
    if let Some(start) = &parts.start {
        let pawns = start
            .marks
            .iter()
            .filter(|mark| parts.symbols.pawn(mark.symbol, start.chess_letters).is_some());
        setup.pawns = pawns.map(|mark| mark.square).collect();
        doubts::digits(&mut problems, &setup, start, &parts.symbols);
        doubts::stones(&mut problems, &setup, start, &parts.symbols);
        doubts::side_to_move(&mut problems, &setup, start);
    }

    let is_sound = problems.count() == 0;
    if !is_sound && (parts.legend.is_pasted || parts.options.content.is_numbered()) {
        // Such a text has no goal to find more mistakes in.
        return Err(problems.into_error());
    }
    if let Some(goal) = parts.goal.as_ref().filter(|_| !setup.start.is_empty()) {
        spec.goal =
            goal.as_ref().and_then(|goal| wanted(&mut problems, &setup, &parts.symbols, goal));
        if spec.goal.is_none() {
            return Err(problems.into_error());
        }
    }
    let puzzle =
        spec.puzzle(setup.clone()).map_err(|flaw| parts.locate(&mut problems, fields, flaw));
    let warnings = std::mem::take(&mut problems.warnings);
    let has_pairs = problems.has_pairs;
    let puzzle = match puzzle {
        Ok(puzzle) if is_sound => Ok(puzzle),
        // Commands that need no goal should not trip over one that the file never stated.
        _ if is_sound && (fields.get("goal").is_none() || setup.start.is_empty()) => {
            Err(problems.into_error())
        }
        _ => return Err(problems.into_error()),
    };
    let is_stated = |&part: &&str| match part {
        "start" => !setup.start.is_empty(),
        _ => fields.get(part).is_some(),
    };
    Ok(Reading {
        parts: ["start", "goal", "pieces", "rules"].into_iter().filter(is_stated).collect(),
        is_pasted: parts.legend.is_pasted,
        numbers: parts.numbers,
        setup,
        puzzle,
        warnings,
        has_pairs,
    })
}

/// The parts of a file that know where their symbols stand.
struct Parts<'t> {
    options: &'t ReadOptions,
    legend: Legend,
    symbols: Symbols<'t>,
    numbers: Vec<(Square, usize)>,
    start: Option<Marking<'t>>,
    /// The outer option is empty for a swap, and the inner one after a mistake.
    #[expect(clippy::option_option, reason = "the two mean different things")]
    goal: Option<Option<Marking<'t>>>,
}

impl<'t> Parts<'t> {
    fn new(mut symbols: Symbols<'t>, options: &'t ReadOptions) -> Self {
        symbols.takes_pawns = options.content == Content::Obstacles;
        let mut legend = Legend::new(options);
        legend.declared = symbols.declared();
        Self { options, legend, symbols, numbers: Vec::new(), start: None, goal: None }
    }

    fn read(
        problems: &mut Problems<'t>,
        fields: &Fields<'t, '_>,
        options: &'t ReadOptions,
    ) -> Self {
        let symbols =
            fields.get("pieces").map(|pieces| Symbols::read(problems, pieces)).unwrap_or_default();
        let mut parts = Self::new(symbols, options);
        if let Some(table) = fields.get("symbols") {
            parts.legend.read(problems, table);
        }
        let goal = fields.get("goal").filter(|goal| !is_swap(problems, goal));
        let mut marking = |value: &'t Value<'_>| {
            let mut marking = forms::read(problems, value, &parts.legend)?;
            parts.symbols.settle_letters(problems, &mut marking);
            Some(marking)
        };
        let goal = goal.map(&mut marking);
        let start = fields.get("start").map_or(Some(Marking::new(0..0)), marking);
        Self { start, goal, ..parts }
    }

    /// All but the goal, if the board and the pieces could be read.
    fn spec(&mut self, problems: &mut Problems<'_>, fields: &Fields<'_, '_>) -> Option<Spec> {
        let [title, description, source] = ["title", "description", "source"]
            .map(|key| Some(problems.string(fields.get(key)?)?.trim().to_owned()));
        let rules =
            fields.get("rules").map(|value| rules::rules(problems, value)).unwrap_or_default();
        let expect = fields.get("expect").and_then(|expect| rules::expectation(problems, expect));
        let meta = fields.get("meta").and_then(|meta| problems.whole_table(meta)).map(Meta);
        if let Some(start) = &self.start {
            let goal = self.goal.as_ref().and_then(Option::as_ref);
            doubts::rim_numbers(problems, start, goal, &self.symbols);
        }
        let board = board_of(problems, fields, self.start.as_mut(), &self.legend);
        if let (Some(Some(goal)), Some(board)) = (&mut self.goal, &board) {
            goal.check_against(problems, board, "the start");
        }
        let board = board.and_then(|board| self.amended(problems, board));
        let mut pieces = self.symbols.pieces(problems, self.start.as_ref()?)?;
        problems.take_unplaced(self.options.replace_knights(&mut pieces))?;
        let marks = self.start.as_ref().filter(|start| start.sound)?.marks.iter();
        let start = marks
            .filter(|mark| mark.symbol != ".")
            .map(|mark| (mark.square, mark.symbol.into()))
            .collect();
        Some(Spec {
            title,
            description,
            source,
            pieces,
            start,
            rules,
            expect,
            meta,
            ..Spec::new(board?)
        })
    }

    /// The board as the options change it. Any steps of a tour are taken off it.
    fn amended(&mut self, problems: &mut Problems<'_>, board: Board) -> Option<Board> {
        let board = problems.take_unplaced(self.options.board(board))?;
        let start = self.start.as_mut()?;
        let holes: HashSet<&Square> = self.options.holes.iter().collect();
        let marks = self.goal.iter().flatten().chain([&*start]).flat_map(|marking| &marking.marks);
        let before = problems.count();
        for mark in marks.filter(|mark| holes.contains(&mark.square) && !".?".contains(mark.symbol))
        {
            let message =
                format!("{} is to be a hole, but it holds {}", mark.square, quoted(mark.symbol));
            problems.add(&mark.span, message, Remedy::KeepSquare.then(", or empty it"));
        }
        if problems.count() > before {
            start.sound = false;
        }
        if self.options.content.is_numbered() {
            self.numbers =
                numbers::take(problems, start, &self.symbols, &board, self.options.content);
        }
        Some(board)
    }

    /// Notes a flaw of the spec at the place in the file that it comes from.
    fn locate(
        &self,
        problems: &mut Problems<'_>,
        fields: &Fields<'_, '_>,
        Flaw { part, error }: Flaw,
    ) {
        let (key, marking) = match part {
            Part::Board => ("board", None),
            Part::Start => ("start", self.start.as_ref()),
            Part::Goal => ("goal", self.goal.as_ref().and_then(Option::as_ref)),
        };
        let marked = marking
            .zip(error.square())
            .map(|(marking, (file, rank))| marking.span_of(Square::new(file, rank)).clone());
        let whole = fields.get(key).or(fields.get("start")).map(Value::span);
        let whole = whole.or(self.start.as_ref().map(|start| start.span.clone()));
        problems.push(&marked.or(whole).unwrap_or(0..0), error);
    }
}

/// Whether `goal` is the word `swap`, or a slip for it.
fn is_swap(problems: &mut Problems<'_>, goal: &Value<'_>) -> bool {
    let Some(word) = goal.get_ref().as_str().map(|word| word.trim().to_lowercase()) else {
        return false;
    };
    let slip = word != "swap"
        && word.len() < 12
        && word.starts_with('s')
        && word.trim_end_matches('.').bytes().all(|byte| byte.is_ascii_alphabetic())
        && strsim::osa_distance(&word, "swap") <= 2;
    if slip {
        problems.add(&goal.span(), format!("unknown goal `{word}`"), suggestion(&word, &["swap"]));
    }
    slip || word == "swap"
}

fn board_of(
    problems: &mut Problems<'_>,
    fields: &Fields<'_, '_>,
    start: Option<&mut Marking<'_>>,
    legend: &Legend,
) -> Option<Board> {
    let table =
        fields.get("board").map(|value| BoardTable::read(problems, value)).unwrap_or_default();
    let board = if table.gives_shape {
        let board = board::shape(problems, &table, legend)?;
        if let Some(start) = start {
            start.check_against(problems, &board, "`[board]`");
        }
        board
    } else {
        let start = start?;
        if fields.get("start").is_none() && !legend.is_pasted {
            problems.add(
                &start.span,
                "the file has no `start`",
                "add a diagram, as in start = \"B.B/.../W.W\"",
            );
        } else if start.shape.is_none() {
            problems.add(
                &start.span,
                "`start` lists squares, but there is no board",
                "add `[board]` with `size = \"8x8\"`",
            );
        }
        start.shape.clone().filter(|_| start.sound)?
    };
    Some(board.wrapped(table.wrap.unwrap_or_default()))
}

/// What a drawn goal asks of each square, in the start's symbols.
fn wanted(
    problems: &mut Problems<'_>,
    setup: &Setup,
    symbols: &Symbols<'_>,
    goal: &Marking<'_>,
) -> Option<BTreeMap<Square, Option<String>>> {
    let before = problems.count();
    let drawn = goal.shape.iter().filter(|_| goal.sound).flat_map(Board::squares);
    let mut wanted: BTreeMap<_, _> = drawn.map(|square| (square, None)).collect();
    for mark in &goal.marks {
        if mark.symbol == "?" {
            wanted.remove(&mark.square);
        } else if mark.symbol == "." {
            wanted.insert(mark.square, None);
        } else if let Some(index) = symbols.find(problems, &setup.pieces, mark, goal.chess_letters)
        {
            wanted.insert(mark.square, Some(setup.pieces[index].symbol.clone()));
        }
    }
    wanted.retain(|&square, symbol| symbol.is_some() || setup.board.contains(square));
    (goal.sound && problems.count() == before).then_some(wanted)
}
