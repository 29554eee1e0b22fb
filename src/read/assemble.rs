//! Puts the parts of a file together, and checks them against each other.

use std::collections::BTreeMap;

use super::decode::{decode, plain_lines};
use super::format::PuzzleFile;
use super::placement::Placement;
use super::problem::{Problems, ReadError, Span};
use super::symbols::Symbols;
use super::tree::{self, Fields, Value};
use super::{Reading, board, doubts, forms, rules};
use crate::board::{Board, Movement};
use crate::error::{Error, suggestion};
use crate::puzzle::{Goal, Kind, Piece, Position, Puzzle, Setup};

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
    let fields = problems.fields::<PuzzleFile>(&root);
    let symbols =
        fields.get("pieces").map(|pieces| Symbols::read(&mut problems, pieces)).unwrap_or_default();
    let expectation =
        fields.get("expect").and_then(|expect| rules::expectation(&mut problems, expect));
    let mut goal = fields
        .get("goal")
        .filter(|goal| !is_swap(&mut problems, goal))
        .map(|goal| forms::read(&mut problems, goal));
    let (board, setup) = setup(&mut problems, &fields, &symbols);
    if let (Some(Some(goal)), Some(board)) = (&mut goal, &board) {
        goal.check_against(&mut problems, board, "the start");
    }
    if let Some(Some(goal)) = &mut goal {
        symbols.settle_letters(&mut problems, goal);
    }
    let Some(setup) = setup else { return Err(problems.into_error()) };

    let sound = problems.count() == 0;
    let start_span = fields.get("start").map_or(0..0, Value::span);
    let goal =
        match goal {
            _ if setup.start.is_empty() => problems.take(
                &start_span,
                Err(Error::invalid(
                    "this board has no pieces",
                    "put some in `start`, as in start = \"B.B/.../W.W\"",
                )),
            ),
            Some(placement) => placement
                .and_then(|placement| drawn_goal(&mut problems, &setup, &symbols, &placement)),
            None => problems
                .take(&fields.get("goal").map_or(start_span, Value::span), Goal::swap(&setup)),
        };
    let warnings = std::mem::take(&mut problems.warnings);
    let has_pairs = problems.has_pairs;
    let puzzle = match goal {
        Some(goal) if problems.count() == 0 => {
            Ok(Puzzle { setup: setup.clone(), goal, expectation })
        }
        // Commands that need no goal should not trip over one that the file never stated.
        _ if sound && (fields.get("goal").is_none() || setup.start.is_empty()) => {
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

/// The board, if it is sound; and all but the goal, if the pieces are sound too.
fn setup(
    problems: &mut Problems<'_>,
    fields: &Fields<'_, '_>,
    symbols: &Symbols<'_>,
) -> (Option<Board>, Option<Setup>) {
    let [title, description, source] = ["title", "description", "source"]
        .map(|key| Some(problems.string(fields.get(key)?)?.trim().to_owned()));
    let rules = fields.get("rules").map(|value| rules::rules(problems, value)).unwrap_or_default();
    let mut start = fields
        .get("start")
        .map_or(Some(Placement::new(0..0)), |start| forms::read(problems, start));
    if let Some(start) = &mut start {
        symbols.settle_letters(problems, start);
    }
    let board = board_of(problems, fields, start.as_mut());
    let pieces = start.as_ref().and_then(|start| symbols.pieces(problems, start));
    let setup = (|| {
        let (start, board, pieces) = (start.filter(|start| start.sound)?, board.clone()?, pieces?);
        let position = position(problems, &start, &board, &pieces)?;
        let setup = Setup { title, description, source, board, pieces, start: position, rules };
        check_rules(problems, &setup, &start);
        doubts::digits(problems, &setup, &start, symbols);
        doubts::side_to_move(problems, &setup, &start);
        Some(setup)
    })();
    (board, setup)
}

fn board_of(
    problems: &mut Problems<'_>,
    fields: &Fields<'_, '_>,
    start: Option<&mut Placement<'_>>,
) -> Option<Board> {
    let (board, span): (Board, Span) = if let Some(value) = fields.get("board") {
        let board = board::read(problems, value)?;
        if let Some(start) = start {
            start.check_against(problems, &board, "`[board]`");
        }
        (board, value.span())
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
        (start.shape.clone().filter(|_| start.sound)?, start.span.clone())
    };
    if board.square_count() == 0 {
        problems.add(
            &span,
            "the board has no squares",
            "draw some with `.`; `#` is a missing square",
        );
        return None;
    }
    Some(board)
}

fn position(
    problems: &mut Problems<'_>,
    start: &Placement<'_>,
    board: &Board,
    pieces: &[Piece],
) -> Option<Position> {
    let kinds: BTreeMap<&str, Kind> = pieces
        .iter()
        .enumerate()
        .map(|(index, piece)| (piece.symbol.as_str(), Kind(index)))
        .collect();
    let position: Position = start
        .marks
        .iter()
        .filter_map(|mark| Some((mark.square, *kinds.get(mark.symbol)?)))
        .collect();
    if position.len() > Puzzle::MAX_PIECES || pieces.len() > Puzzle::MAX_KINDS {
        let message = format!("{} pieces of {} kinds are too many", position.len(), pieces.len());
        problems.push(
            &start.span,
            Error::too_large(message, "a puzzle may have 1,000 pieces of 250 kinds"),
        );
        return None;
    }
    if !position.is_empty() {
        problems.take(&start.span, board.check_size(Puzzle::MAX_SQUARES, "a board with pieces"))?;
    }
    Some(position)
}

fn check_rules(problems: &mut Problems<'_>, setup: &Setup, start: &Placement<'_>) {
    let colorless = setup.start.iter().find(|(_, kind)| {
        setup.piece(**kind).color.is_none() && setup.piece(**kind).movement != Movement::FIXED
    });
    if let Some((&square, &kind)) = colorless.filter(|_| setup.rules.alternate()) {
        let symbol = &setup.piece(kind).symbol;
        let help = format!(
            "under `[pieces]` give it one, as in `\"{symbol}\" = {{ color = \"white\" }}`; or remove `turns`"
        );
        problems.add(
            start.span_of(square),
            format!("the colours take turns, but `{symbol}` has no colour"),
            help,
        );
    }
    if let Some((square, attack)) =
        setup.rules.no_attack.then(|| setup.attack(&setup.start)).flatten()
    {
        problems.add(
            start.span_of(square),
            format!("the start breaks `no_attack`: {attack}"),
            "move one of the two, or remove `no_attack`",
        );
    }
}

fn drawn_goal(
    problems: &mut Problems<'_>,
    setup: &Setup,
    symbols: &Symbols<'_>,
    goal: &Placement<'_>,
) -> Option<Goal> {
    let before = problems.count();
    let drawn = goal.shape.iter().filter(|_| goal.sound).flat_map(Board::squares);
    let mut wanted: BTreeMap<_, _> = drawn.map(|square| (square, None)).collect();
    for mark in &goal.marks {
        match mark.symbol {
            "?" => wanted.remove(&mark.square),
            "." => wanted.insert(mark.square, None),
            _ => wanted.insert(
                mark.square,
                symbols.find(problems, &setup.pieces, mark, goal.chess_letters).map(Kind),
            ),
        };
    }
    if !goal.sound || problems.count() > before {
        return None;
    }
    problems.take(&goal.span, Goal::new(setup, wanted))
}
