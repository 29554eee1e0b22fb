//! Puts the parts of a file together as a spec, and gives its flaws their places.

use std::collections::BTreeMap;

use super::decode::{decode, plain_lines};
use super::format;
use super::marking::Marking;
use super::problem::{Problems, ReadError};
use super::symbols::Symbols;
use super::tree::{self, Fields, Value};
use super::{Reading, board, doubts, forms, rules};
use crate::board::{Board, Square};
use crate::error::suggestion;
use crate::puzzle::{Flaw, Part, Setup, Spec};

pub(super) fn read(bytes: &[u8]) -> Result<Reading, ReadError> {
    let text = decode(bytes)?;
    let usual = plain_lines(&text);
    read_text(&usual).or_else(|error| {
        // Word processors curl the quotes; inside valid TOML they are the user's own text.
        let straight = |text: &str| text.replace(['“', '”', '„'], "\"").replace(['‘', '’'], "'");
        let is_toml = |text: &str| tree::parse(&mut Problems::new(text)).is_some();
        if text.is_ascii() || is_toml(&usual) {
            return Err(error);
        }
        let others = [straight(&usual), text.clone(), straight(&text)];
        others.iter().find(|text| is_toml(text)).map_or(Err(error), |text| read_text(text))
    })
}

fn read_text(text: &str) -> Result<Reading, ReadError> {
    let mut problems = Problems::new(text);
    let Some(root) = tree::parse(&mut problems) else { return Err(problems.into_error()) };
    let fields = problems.fields(&root, format::FILE);
    let mut parts = Parts::read(&mut problems, &fields);
    let Some(mut spec) = parts.spec(&mut problems, &fields) else {
        return Err(problems.into_error());
    };
    let setup = match spec.setup() {
        Ok(setup) => setup,
        Err(flaws) => {
            for flaw in flaws {
                parts.locate(&mut problems, &fields, flaw);
            }
            return Err(problems.into_error());
        }
    };
    if let Some(start) = &parts.start {
        doubts::digits(&mut problems, &setup, start, &parts.symbols);
        doubts::side_to_move(&mut problems, &setup, start);
    }

    let is_sound = problems.count() == 0;
    if let Some(goal) = parts.goal.as_ref().filter(|_| !setup.start.is_empty()) {
        spec.goal =
            goal.as_ref().and_then(|goal| wanted(&mut problems, &setup, &parts.symbols, goal));
        if spec.goal.is_none() {
            return Err(problems.into_error());
        }
    }
    let puzzle =
        spec.puzzle(setup.clone()).map_err(|flaw| parts.locate(&mut problems, &fields, flaw));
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
    let parts = ["start", "goal", "pieces", "rules"].into_iter().filter(is_stated).collect();
    Ok(Reading { setup, puzzle, warnings, parts, has_pairs })
}

/// The parts of a file that know where their symbols stand.
struct Parts<'t> {
    symbols: Symbols<'t>,
    start: Option<Marking<'t>>,
    /// The outer option is empty for a swap, and the inner one after a mistake.
    #[expect(clippy::option_option, reason = "the two mean different things")]
    goal: Option<Option<Marking<'t>>>,
}

impl<'t> Parts<'t> {
    fn read(problems: &mut Problems<'_>, fields: &Fields<'t, '_>) -> Self {
        let symbols =
            fields.get("pieces").map(|pieces| Symbols::read(problems, pieces)).unwrap_or_default();
        let goal = fields.get("goal").filter(|goal| !is_swap(problems, goal));
        let mut marking = |value: &'t Value<'_>| {
            let mut marking = forms::read(problems, value)?;
            symbols.settle_letters(problems, &mut marking);
            Some(marking)
        };
        let goal = goal.map(&mut marking);
        let start = fields.get("start").map_or(Some(Marking::new(0..0)), marking);
        Self { symbols, start, goal }
    }

    /// All but the goal, if the board and the pieces could be read.
    fn spec(&mut self, problems: &mut Problems<'_>, fields: &Fields<'_, '_>) -> Option<Spec> {
        let [title, description, source] = ["title", "description", "source"]
            .map(|key| Some(problems.string(fields.get(key)?)?.trim().to_owned()));
        let rules =
            fields.get("rules").map(|value| rules::rules(problems, value)).unwrap_or_default();
        let expect = fields.get("expect").and_then(|expect| rules::expectation(problems, expect));
        let board = board_of(problems, fields, self.start.as_mut());
        if let (Some(Some(goal)), Some(board)) = (&mut self.goal, &board) {
            goal.check_against(problems, board, "the start");
        }
        let pieces = self.symbols.pieces(problems, self.start.as_ref()?)?;
        let marks = self.start.as_ref().filter(|start| start.sound)?.marks.iter();
        let start = marks
            .filter(|mark| mark.symbol != ".")
            .map(|mark| (mark.square, mark.symbol.into()))
            .collect();
        Some(Spec { title, description, source, pieces, start, rules, expect, ..Spec::new(board?) })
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
) -> Option<Board> {
    if let Some(value) = fields.get("board") {
        let board = board::read(problems, value)?;
        if let Some(start) = start {
            start.check_against(problems, &board, "`[board]`");
        }
        Some(board)
    } else {
        let start = start?;
        if fields.get("start").is_none() {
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
        start.shape.clone().filter(|_| start.sound)
    }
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
    (goal.sound && problems.count() == before).then_some(wanted)
}
