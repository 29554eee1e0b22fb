//! Solutions: the output of `solve`, as text or JSON, or moves as people write them.

use itertools::Itertools;
use serde::Deserialize;

use super::decode::decode;
use super::problem::{Problems, ReadError};
use crate::board::Square;
use crate::error::{Error, quoted};
use crate::puzzle::Move;

const MAX_MOVES: usize = 1_000_000;
const DASHES: [char; 9] = ['-', '‐', '‑', '–', '—', '−', '→', '>', '='];

/// Reads a solution: `1. d4-c2`, `Nd4-c2`, `d4c2`, walks such as `d4-c2-a3`, or the output of
/// `kgraph solve` as text or JSON. `#` starts a comment.
///
/// # Errors
/// With every word that is not a move.
pub fn read_moves(bytes: &[u8]) -> Result<Vec<Move>, ReadError> {
    let text = decode(bytes)?;
    let mut problems = Problems::new(&text);
    let moves = if text.trim_start().starts_with(['{', '[']) {
        from_json(&mut problems)
    } else {
        from_text(&mut problems)
    };
    if problems.count() > 0 {
        return Err(problems.into_error());
    }
    if moves.len() > MAX_MOVES {
        return Err(Error::too_large(
            "the solution has more than 1,000,000 moves",
            "check that it is the right file",
        )
        .into());
    }
    Ok(moves)
}

fn from_json(problems: &mut Problems<'_>) -> Vec<Move> {
    #[derive(Deserialize)]
    struct Step {
        #[serde(deserialize_with = "square")]
        from: Square,
        #[serde(deserialize_with = "square")]
        to: Square,
    }
    #[derive(Deserialize)]
    struct Answer {
        moves: Vec<Step>,
    }
    fn square<'de, Input: serde::Deserializer<'de>>(input: Input) -> Result<Square, Input::Error> {
        String::deserialize(input)?
            .parse()
            .map_err(|error: Error| serde::de::Error::custom(error.message()))
    }
    let text = problems.text;
    let steps = if text.trim_start().starts_with('[') {
        serde_json::from_str(text)
    } else {
        serde_json::from_str(text).map(|answer: Answer| answer.moves)
    };
    let steps: Vec<Step> = steps.unwrap_or_else(|error| {
        let line_start: usize =
            text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        let place = line_start + error.column().saturating_sub(1);
        let reason: String = error.to_string().chars().take(120).collect();
        problems.add(
            &(place..place + 1),
            format!("this is not a solution in JSON: {reason}"),
            "write {\"moves\": [{\"from\": \"d4\", \"to\": \"c2\"}]}, as `solve --json` does",
        );
        Vec::new()
    });
    steps.into_iter().map(|Step { from, to }| Move { from, to }).collect()
}

/// The lines of the text that hold moves.
fn move_lines(text: &str) -> Vec<&str> {
    // In the output of `solve`, the walks are the numbered lines after the verdict. Each ends
    // with its squares, after a symbol that could look like anything.
    let is_verdict = |line: &&str| {
        ["Optimal: ", "Best found: ", "Impossible: ", "No solution found"]
            .iter()
            .any(|verdict| line.trim_start().starts_with(verdict))
    };
    let Some((after, _)) = text.lines().enumerate().filter(|(_, line)| is_verdict(line)).last()
    else {
        return text.lines().map(|line| line.split('#').next().unwrap_or(line)).collect();
    };
    let is_numbered = |line: &&str| {
        line.split_whitespace()
            .next()
            .and_then(|word| word.strip_suffix('.'))
            .is_some_and(is_number)
    };
    text.lines()
        .skip(after + 1)
        .filter(is_numbered)
        .filter_map(|line| line.split_whitespace().last())
        .collect()
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

fn from_text(problems: &mut Problems<'_>) -> Vec<Move> {
    let text = problems.text;
    let mut moves = Vec::new();
    for line in move_lines(text) {
        // Each walk, with the word that it begins at.
        let mut walks: Vec<(&str, Vec<Square>)> = Vec::new();
        let mut joined = false;
        for word in line
            .split(|letter: char| letter.is_whitespace() || ",;()\"".contains(letter))
            .filter(|word| !word.is_empty())
        {
            let body = without_number(word).trim_end_matches(['.', '!', '?', '+', ':']);
            if body.eq_ignore_ascii_case("to")
                || (!body.is_empty() && body.trim_matches(DASHES).is_empty())
            {
                joined = true;
                continue;
            }
            if is_number(body) || body.chars().count() <= 1 {
                continue;
            }
            match (squares_of(body), walks.last_mut()) {
                (Some(squares), Some((_, walk)))
                    if joined
                        || body.starts_with(DASHES)
                        || (walk.len() == 1 && squares.len() == 1) =>
                {
                    walk.extend(squares);
                }
                (Some(squares), _) => walks.push((word, squares)),
                (None, _) => problems.add(
                    &span_in(text, word),
                    format!("{} is not a move", quoted(word)),
                    "write moves such as `d4-c2` or `d4-c2-a3`, and start a comment with `#`",
                ),
            }
            joined = body.ends_with(DASHES);
            if moves.len() + walks.len() > MAX_MOVES {
                break;
            }
        }
        for (word, walk) in walks {
            if walk.len() == 1 {
                problems.add(
                    &span_in(text, word),
                    format!("{} names only one square", quoted(word)),
                    "give where the piece starts and where it lands, as in `d4-c2`",
                );
            }
            moves.extend(walk.into_iter().tuple_windows().map(|(from, to)| Move { from, to }));
        }
        if moves.len() > MAX_MOVES {
            break;
        }
    }
    moves
}

fn span_in(text: &str, word: &str) -> std::ops::Range<usize> {
    let start = word.as_ptr().addr() - text.as_ptr().addr();
    start..start + word.len()
}

/// Drops a move number such as `12.` or `3...` from the front of a word.
fn without_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|letter: char| letter.is_ascii_digit());
    if rest.starts_with(['.', ':']) { rest.trim_start_matches(['.', ':']) } else { word }
}

/// The squares of `d4-c2-a3`, `Nd4-c2` or `d4c2`.
fn squares_of(word: &str) -> Option<Vec<Square>> {
    let mut names: Vec<&str> = Vec::new();
    for mut part in word.split(DASHES).filter(|part| !part.is_empty()) {
        while !part.is_empty() {
            let letters = part.find(|letter: char| letter.is_ascii_digit())?;
            let (name, rest) = part
                .split_at(letters + part[letters..].bytes().take_while(u8::is_ascii_digit).count());
            names.push(name);
            part = rest;
        }
    }
    // A glyph, or a capital before a small letter, is a piece and not the first letter of a file.
    let square = |name: &str| {
        let mut letters = name.chars();
        let (first, second) = (letters.next()?, letters.next()?);
        let is_piece =
            !first.is_ascii() || (first.is_ascii_uppercase() && second.is_ascii_lowercase());
        name[if is_piece { first.len_utf8() } else { 0 }..].parse::<Square>().ok()
    };
    let mut squares = names.iter().map(|name| square(name)).collect::<Option<Vec<_>>>()?;
    // So is the `n` of `nd4-c2`, since no piece leaps from file `nd` back to the first few.
    if let [first, second, ..] = &mut squares[..]
        && first.file > 52
        && first.file <= 702
        && second.file <= 26
        && names[0].starts_with(['n', 'N', 'w', 'W', 'b', 'B'])
    {
        *first = names[0][1..].parse().ok()?;
    }
    (!squares.is_empty()).then_some(squares)
}
