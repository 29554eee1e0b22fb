//! Reads the moves of a puzzle on a graph.
//!
//! The name of a vertex can be any text, so the notations of chess cannot be told from it. A line
//! here has only these parts, and names are recognised by looking them up in the graph:
//!
//! | Part | Example |
//! |---|---|
//! | a walk | `a-b-c`, `a -> b`, `"New York" to Boston` |
//! | vertices with only spaces or commas between them | `a b`, `(a, b)` |
//! | the number of a move, and a piece's symbol or colour, before either of those | `3. W  a-b` |
//! | symbols alone, where each piece has only one move | `4 5 6` |

use itertools::Itertools;

use super::context::Context;
use super::printout::Opening;
use super::written::{MoveForm, WrittenMove};
use crate::board::{Board, Square};
use crate::error::{Error, quoted};
use crate::puzzle::{Move, Puzzle, Setup};
use crate::read::{Problems, Span, is_number};

/// What may stand between two vertices of a walk. A sign comes before those that it begins with.
const JOINS: [&str; 10] = ["-->", "->", "=>", "--", "-", "–", "—", "→", "−", ">"];

/// One or more words of a line that belong together.
enum Phrase<'t> {
    /// A vertex, or the vertices of a walk.
    Vertices(Vec<(Square, Span)>),
    /// A word that names a piece, and is no vertex.
    Piece(&'t str),
}

/// Separates words, without joining them into a walk.
fn is_space(letter: char) -> bool {
    letter.is_whitespace() || ",;:()[]".contains(letter)
}

fn ends_name(letter: char) -> bool {
    is_space(letter) || letter == '#' || JOINS.iter().any(|join| join.starts_with(letter))
}

/// The moves in the text of `problems`, and whether it is a printout, which may rightly have none.
pub(super) fn parse<'t>(
    problems: &mut Problems<'t>,
    setup: &Setup,
) -> (Vec<WrittenMove<'t>>, bool) {
    let lines = problems.text.lines().map(str::trim).filter(|line| !line.is_empty()).collect_vec();
    let begins_with = |line: &str, openings: &[Opening]| openings.iter().any(|it| it.begins(line));
    let verdict = lines.iter().rposition(|line| begins_with(line, Opening::VERDICTS));
    let is_title = |line: &str| {
        setup.title().is_some_and(|title| title.split_whitespace().eq(line.split_whitespace()))
    };
    let mut written = Vec::new();
    for (index, &line) in lines.iter().enumerate() {
        let is_in_heading = verdict.is_some_and(|verdict| index < verdict);
        // A first line that cannot be read as moves is a title that has since been changed.
        let is_old_title =
            || index == 0 && phrases(&mut Problems::new(line), line, setup).is_none();
        let has_no_moves = Some(index) == verdict
            || begins_with(line, Opening::REMARKS)
            || begins_with(line, Opening::OF_GRAPH)
            || is_in_heading && (is_title(line) || Opening::Source.begins(line) || is_old_title())
            || index == 0 && is_distance_heading(line);
        if has_no_moves {
            continue;
        }
        if is_in_heading {
            problems.add(
                &problems.span_of(line),
                "this line stands before the verdict of `solve`",
                "put all moves after the verdict, or leave out everything but the moves",
            );
        } else if let Some(phrases) = phrases(problems, line, setup) {
            add_moves(problems, &phrases, setup, &mut written);
        }
        if problems.is_full() || written.len() > Puzzle::MAX_MOVES {
            break;
        }
    }
    (written, verdict.is_some())
}

/// Whether `line` has the name of a vertex, or an arrow that may join two mistyped ones.
pub(super) fn mentions_vertex(line: &str, board: &Board) -> bool {
    let ends_word = |letter: char| ends_name(letter) || letter == '.';
    let after_gaps = line.match_indices(ends_word).map(|(offset, gap)| offset + gap.len());
    let mut word_starts = std::iter::once(0).chain(after_gaps);
    let is_hyphenated = |word: &str| {
        word.split_once('-').is_some_and(|(first, _)| (1..=2).contains(&first.chars().count()))
    };
    line.contains(['>', '→'])
        || line.split_whitespace().any(is_hyphenated)
        || word_starts.any(|start| board.find_leading_vertex(&line[start..], ends_word).is_some())
}

/// Whether `line` is like `a to g: 6 moves, by 1 shortest path.`, which `kgraph distance` prints.
fn is_distance_heading(line: &str) -> bool {
    let length = line.rsplit_once(": ").and_then(|(_, length)| length.split_once(" move"));
    line.contains(" to ") && length.is_some_and(|(moves, _)| is_number(&moves.replace(',', "")))
}

/// Cuts a line into phrases. Returns `None` after a mistake.
fn phrases<'t>(
    problems: &mut Problems<'t>,
    line: &'t str,
    setup: &Setup,
) -> Option<Vec<Phrase<'t>>> {
    let context = Context { setup: Some(setup), zero_based: false };
    let mut phrases = Vec::new();
    // The sign that waits for the next vertex of a walk.
    let mut open_join: Option<&str> = None;
    let mut rest = without_punctuation(line, &setup.board);
    // After a vertex, a hyphen is a join. Anywhere else it may begin a name, such as `-1`.
    let mut follows_vertex = false;
    while let Some(first) = rest.chars().next().filter(|&first| first != '#') {
        let word = rest.split(char::is_whitespace).next().unwrap_or(rest);
        let join =
            JOINS.iter().find(|&&join| rest.starts_with(join)).map(|join| &rest[..join.len()]);
        let is_joined = follows_vertex && join.is_some();
        let can_be_name = !first.is_whitespace() && !is_joined && !is_move_number(word);
        let vertex = can_be_name.then(|| leading_vertex(&setup.board, context, rest)).flatten();
        follows_vertex = vertex.is_some();
        let symbol = word.strip_suffix(':').filter(|it| context.has_symbol(it)).unwrap_or(word);
        let is_piece = context.has_symbol(symbol)
            || ["white", "black"].iter().any(|color| symbol.eq_ignore_ascii_case(color));
        let length = if let Some((square, length)) = vertex {
            let entry = (square, problems.span_of(&rest[..length]));
            match (open_join.take(), phrases.last_mut()) {
                (Some(_), Some(Phrase::Vertices(walk))) => walk.push(entry),
                _ => phrases.push(Phrase::Vertices(vec![entry])),
            }
            length
        } else if open_join.is_none() && !is_joined && is_piece {
            phrases.push(Phrase::Piece(symbol));
            word.len()
        } else if is_space(first) {
            first.len_utf8()
        } else if open_join.is_none() && is_move_number(word) {
            word.len()
        } else if let Some(join) = join.or((word == "to").then_some(word))
            && open_join.is_none()
        {
            // A dash at the start of a line is a bullet.
            open_join = (!phrases.is_empty()).then_some(join);
            join.len()
        } else {
            let unknown = rest.split(ends_name).find(|word| !word.is_empty()).unwrap_or(word);
            let error = setup.board.leading_vertex(rest, ends_name).err();
            let span = problems.span_of(unknown);
            problems.push(&span, error.unwrap_or_else(|| not_a_move(unknown)));
            return None;
        };
        rest = &rest[length..];
    }
    if let Some(join) = open_join {
        let help = "keep the moves that are joined on one line, as in `a-b-c`";
        problems.add(&problems.span_of(join), "no vertex follows this", help);
        return None;
    }
    Some(phrases)
}

/// The line without a number such as `1)` at its start, and without a full stop at its end, unless
/// that ends the name of a vertex.
fn without_punctuation<'t>(line: &'t str, board: &Board) -> &'t str {
    let numbered = line.split_once(") ").filter(|(number, _)| is_number(number));
    let line = numbered.map_or(line, |(_, rest)| rest);
    let Some(without_stop) = line.strip_suffix('.') else { return line };
    let mut endings = line.char_indices().rev().take(64).map(|(start, _)| &line[start..]);
    let is_name = |text: &str| board.find_leading_vertex(text, |_| false).is_some();
    if endings.any(is_name) { line } else { without_stop }
}

/// Whether `word` is like `12.`.
fn is_move_number(word: &str) -> bool {
    word.strip_suffix('.').is_some_and(is_number)
}

/// The vertex that `text` begins with, and the length of its name or number.
fn leading_vertex(board: &Board, context: Context<'_>, text: &str) -> Option<(Square, usize)> {
    let word = text.split(ends_name).next().unwrap_or(text);
    if let Some(numbered) = context.numbered_square(word) {
        return Some((numbered.ok()?, word.len()));
    }
    let (square, rest) = board.find_leading_vertex(text, ends_name)?;
    Some((square, text.len() - rest.len()))
}

/// Adds the moves of one line to `written`.
fn add_moves<'t>(
    problems: &mut Problems<'t>,
    mut phrases: &[Phrase<'t>],
    setup: &Setup,
    written: &mut Vec<WrittenMove<'t>>,
) {
    let text = problems.text;
    let has_only_pieces = phrases.iter().all(|phrase| matches!(phrase, Phrase::Piece(_)));
    let is_symbol = |span: &Span| setup.pieces.iter().any(|it| it.symbol == text[span.clone()]);
    let mut piece = None;
    while let Some((first, rest)) = phrases.split_first() {
        let is_before_walk = matches!(rest.first(), Some(Phrase::Vertices(next)) if next.len() > 1);
        let mut taken = 1;
        match first {
            Phrase::Piece(word) if has_only_pieces => {
                written.push(WrittenMove::new(
                    problems.span_of(word),
                    Some(word),
                    MoveForm::PieceAlone,
                ));
            }
            Phrase::Piece(word) if matches!(rest.first(), Some(Phrase::Vertices(_))) => {
                piece = Some(*word);
            }
            Phrase::Piece(word) => return problems.push(&problems.span_of(word), not_a_move(word)),
            // A symbol can also be the name of a vertex, as the first `1` of `1  1-0` is.
            Phrase::Vertices(one) if one.len() == 1 && is_before_walk && is_symbol(&one[0].1) => {
                piece = Some(&text[one[0].1.clone()]);
            }
            Phrase::Vertices(walk) if walk.len() > 1 => {
                for ((from, start), (to, end)) in walk.iter().tuple_windows() {
                    let form = MoveForm::Long(Move { from: *from, to: *to });
                    written.push(WrittenMove::new(start.start..end.end, piece.take(), form));
                }
            }
            Phrase::Vertices(_) => {
                let alone = |phrase: &Phrase<'_>| match phrase {
                    Phrase::Vertices(one) if one.len() == 1 => Some(one[0].clone()),
                    _ => None,
                };
                let squares = phrases.iter().map_while(alone).collect_vec();
                taken = squares.len();
                let span = squares[0].1.start..squares[taken - 1].1.end;
                if taken == 1 {
                    return problems.push(&span, not_a_move(&text[span.clone()]));
                }
                let form = MoveForm::Spaced { squares, last_piece: None };
                written.push(WrittenMove::new(span, piece.take(), form));
            }
        }
        phrases = &phrases[taken..];
    }
}

fn not_a_move(word: &str) -> Error {
    Error::invalid(
        format!("{} is not part of a move", quoted(word)),
        "write the two vertices of each move, as in `a-b`, or join several moves of one piece, as \
         in `a-b-c`",
    )
}
