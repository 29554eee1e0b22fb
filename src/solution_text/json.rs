//! Solutions in JSON: the object of `solve` or of `distance`, or a list of moves.

use itertools::Itertools;
use serde::{Deserialize, Deserializer};

use super::context::Context;
use super::written::{MoveForm, WrittenMove};
use crate::board::Square;
use crate::puzzle::Move;
use crate::read::Problems;

#[derive(Deserialize)]
struct MoveObject {
    #[serde(deserialize_with = "name")]
    from: String,
    #[serde(deserialize_with = "name")]
    to: String,
    #[serde(default)]
    piece: serde_json::Value,
}

#[derive(Deserialize)]
struct AnswerObject {
    moves: Option<Vec<MoveObject>>,
    path: Option<Vec<String>>,
}

/// The name of a square or a vertex, which may be written as a number.
fn name<'de, Input: Deserializer<'de>>(input: Input) -> Result<String, Input::Error> {
    match serde_json::Value::deserialize(input)? {
        serde_json::Value::String(name) => Ok(name),
        serde_json::Value::Number(number) => Ok(number.to_string()),
        _ => Err(serde::de::Error::custom("`from` and `to` must be names")),
    }
}

/// Whether `text` is meant as JSON. It takes two characters to tell, because PGN's tags and
/// comments, and pairs of coordinates, begin with the same brackets.
pub(super) fn is_json(text: &str) -> bool {
    let mut letters = text.chars().filter(|letter| !letter.is_whitespace());
    matches!(
        (letters.next(), letters.next()),
        (Some('{'), Some('"' | '}')) | (Some('['), Some('{' | '[' | ']' | '"'))
    )
}

fn steps(text: &str) -> serde_json::Result<Vec<MoveObject>> {
    if text.trim_start().starts_with('[') {
        return serde_json::from_str(text);
    }
    let step =
        |(from, to): (String, String)| MoveObject { from, to, piece: serde_json::Value::Null };
    match serde_json::from_str(text)? {
        AnswerObject { moves: Some(moves), .. } => Ok(moves),
        AnswerObject { path: Some(path), .. } => {
            Ok(path.into_iter().tuple_windows().map(step).collect())
        }
        AnswerObject { .. } => Err(serde::de::Error::missing_field("moves")),
    }
}

pub(super) fn read<'t>(problems: &mut Problems<'t>, context: Context<'_>) -> Vec<WrittenMove<'t>> {
    let text = problems.text;
    let steps = steps(text).unwrap_or_else(|error| {
        let reason: String = error.to_string().chars().take(120).collect();
        problems.add(
            &problems.span_of_json(&error),
            format!("this is not a solution in JSON: {reason}"),
            "write {\"moves\": [{\"from\": \"d4\", \"to\": \"c2\"}]}, as `solve` does",
        );
        Vec::new()
    });
    let mut written = Vec::new();
    for MoveObject { from, to, piece } in steps {
        let [from, to] = [from, to].map(|name| {
            let named = || match context.graph() {
                Some(graph) => graph.square(&name),
                None => Square::read(&name, context.zero_based).map(|(square, _)| square),
            };
            context.numbered_square(&name).unwrap_or_else(named).map_err(|error| {
                let start = text.find(&format!("\"{name}\"")).unwrap_or(0);
                problems.push(&(start..start + name.len() + 2), error);
            })
        });
        let (Ok(from), Ok(to)) = (from, to) else { break };
        let piece = match piece {
            serde_json::Value::Null => None,
            serde_json::Value::String(symbol) => Some(symbol.into()),
            other => Some(other.to_string().into()),
        };
        written.push(WrittenMove {
            span: 0..0,
            piece,
            form: MoveForm::Long(Move { from, to }),
            side: None,
        });
    }
    written
}
