//! The `[board]` table, sizes and lists of squares.

use toml::de::DeValue;

use super::legend::Legend;
use super::problem::{Problems, Span};
use super::toml_tree::{Fields, Located, Value};
use super::{diagram, keys};
use crate::board::{Board, Notation, Square, Wrap};
use crate::error::{Error, quoted};

/// Reads `8x6` as files and ranks, or `8` as both.
pub(crate) fn sides(text: &str) -> Result<(u64, u64), Error> {
    let (files, ranks) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let side = |side: &str| match side.trim() {
        digits if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) => {
            Err(Error::invalid(
                format!("{} is not a board size", quoted(text)),
                "write files by ranks, such as 8x6",
            ))
        }
        digits => match digits.parse::<u64>() {
            Ok(0) => Err(Error::invalid(
                format!("a board of {} has no squares", quoted(text)),
                "make each side at least 1",
            )),
            Ok(side) if side <= Square::MAX_COORDINATE.unsigned_abs() => Ok(side),
            _ => Err(Error::too_large(
                format!("a board of {} is too large", quoted(text)),
                "keep each side within 10^18",
            )),
        },
    };
    Ok((side(files)?, side(ranks)?))
}

/// A full rectangle. A side that does not fit a `usize` is refused as too large.
fn frame<T: TryInto<usize>>(files: T, ranks: T) -> Result<Board, Error> {
    Board::rectangle(files.try_into().unwrap_or(usize::MAX), ranks.try_into().unwrap_or(usize::MAX))
}

/// Reads a size such as `8x6` or `8` as a full rectangle.
impl std::str::FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        sides(text).and_then(|(files, ranks)| frame(files, ranks))
    }
}

/// Reads a list of square names, or a single name.
pub(super) fn squares(problems: &mut Problems<'_>, value: &Value<'_>) -> Vec<(Square, Span)> {
    let names = match value.get_ref() {
        DeValue::Array(names) => &names[..],
        DeValue::String(_) => std::slice::from_ref(value),
        _ => {
            problems.wrong_type(value, "a list of squares, such as [\"a1\", \"b3\"]");
            &[]
        }
    };
    let square = |name: &Value<'_>| {
        let square = Square::read(problems.string(name)?, false);
        let (square, notation) = problems.take(&name.span(), square)?;
        problems.has_pairs |= notation != Notation::Name;
        Some((square, name.span()))
    };
    names.iter().filter_map(square).collect()
}

/// The `[board]` table.
#[derive(Default)]
pub(super) struct BoardFields<'t, 'a> {
    fields: Fields<'t, 'a>,
    span: Span,
    pub wrap: Option<Wrap>,
    /// Whether the table is meant to give the board's squares. With only `wrap`, it is not.
    pub gives_shape: bool,
    is_valid: bool,
}

impl<'t, 'a> BoardFields<'t, 'a> {
    pub fn read(problems: &mut Problems<'_>, value: &'t Value<'a>) -> Self {
        let before = problems.count();
        let fields = problems.fields(value, keys::BOARD);
        let wrap = fields.get("wrap").and_then(|wrap| {
            let text = problems.string(wrap)?;
            problems.take(&wrap.span(), text.parse())
        });
        let is_given = |&key: &&str| fields.get(key).is_some();
        let gives_shape = !keys::BOARD.iter().copied().filter(is_given).eq(["wrap"]);
        Self { fields, span: value.span(), wrap, gives_shape, is_valid: problems.count() == before }
    }
}

/// The board that the table gives. Its rectangle comes from `diagram` or `size`, or else is just
/// large enough for `squares`. Then only the listed `squares` are kept, and the `holes` removed.
pub(super) fn shape(
    problems: &mut Problems<'_>,
    table: &BoardFields<'_, '_>,
    legend: &Legend,
) -> Option<Board> {
    let before = problems.count();
    let fields = &table.fields;
    let sized = fields.get("size").and_then(|size| {
        let text = size
            .get_ref()
            .as_integer()
            .map(toml::de::DeInteger::as_str)
            .or_else(|| problems.string(size))?;
        problems.take(&size.span(), text.parse::<Board>())
    });
    let drawn =
        fields.get("diagram").and_then(|diagram| drawn(problems, diagram, sized.as_ref(), legend));
    let listed = fields.get("squares").map(|list| squares(problems, list));
    let holes = fields.get("holes").map(|list| squares(problems, list)).unwrap_or_default();
    if problems.count() > before || !table.is_valid {
        return None;
    }
    let mut board = match (drawn.or(sized), &listed) {
        (Some(board), _) => board,
        (None, Some(listed)) => {
            let extent = |coordinate: fn(&Square) -> i64| {
                listed.iter().map(|(square, _)| coordinate(square)).fold(1, i64::max)
            };
            problems.take(
                &table.span,
                frame(extent(|square| square.file), extent(|square| square.rank)),
            )?
        }
        (None, None) => {
            problems.add(
                &table.span,
                "`[board]` does not give the board's shape",
                "add `size = \"8x8\"`, `squares` or `diagram`",
            );
            return None;
        }
    };
    for (square, span) in listed.iter().flatten().chain(&holes) {
        problems.take(span, board.require(*square));
    }
    if let Some(listed) = listed {
        board = board.with_only(listed.into_iter().map(|(square, _)| square));
    }
    (problems.count() == before).then(|| board.without(holes.into_iter().map(|(square, _)| square)))
}

/// Reads the table's `diagram`. `sized` is the board that its `size` gives, which must agree.
fn drawn(
    problems: &mut Problems<'_>,
    value: &Value<'_>,
    sized: Option<&Board>,
    legend: &Legend,
) -> Option<Board> {
    let text = Located::new(problems, value)?;
    let marking = diagram::read(problems, &text, legend)?;
    if let Some(mark) = marking.marks.first() {
        problems.add(
            &mark.span,
            format!("{} cannot stand in a board's diagram", quoted(mark.symbol)),
            "draw it with `.`, `#` and those under `[symbols]`, and put the pieces in `start`",
        );
    }
    let board = marking.shape?;
    if marking.is_reliable
        && sized
            .is_some_and(|sized| (sized.files(), sized.ranks()) != (board.files(), board.ranks()))
    {
        problems.add(
            &value.span(),
            format!("this diagram is {}x{}, which is not the `size`", board.files(), board.ranks()),
            "remove `size`: a diagram needs none",
        );
    }
    Some(board)
}
