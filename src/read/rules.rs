//! The `[rules]` and `[expect]` tables.

use super::format;
use super::problem::Problems;
use super::tree::Value;
use crate::puzzle::{Color, Expectation, Metric, Rules, Turns};

pub(super) const COLORS: [(&str, Color); 2] = [("white", Color::White), ("black", Color::Black)];

pub(super) fn rules(problems: &mut Problems<'_>, value: &Value<'_>) -> Rules {
    let fields = problems.fields(value, format::RULES);
    let metric = fields.get("metric").and_then(|metric| {
        problems.keyword(metric, &[("moves", Metric::Moves), ("plays", Metric::Plays)])
    });
    let turns = fields.get("turns").map_or(Some(Turns::Any), |turns| {
        problems.keyword(turns, &[("any", Turns::Any), ("alternate", Turns::Alternate)])
    });
    let first = fields.get("first").and_then(|first| problems.keyword(first, &COLORS));
    let no_attack = fields.get("no_attack").and_then(|flag| problems.boolean(flag));
    // With `turns = "any"` spelled out, a `first` is plainly switched off rather than forgotten.
    if let (Some(first), None) = (fields.get("first"), fields.get("turns")) {
        problems.add(
            &first.span(),
            "`first` means nothing unless the colours take turns",
            "add `turns = \"alternate\"`, or remove `first`",
        );
    }
    if let (Some(first), Some(_), Some(Turns::Any)) =
        (fields.get("first"), fields.get("turns"), turns)
    {
        problems.warn(
            &first.span(),
            "`first` has no effect unless the colours take turns",
            "remove it, or set `turns = \"alternate\"`",
        );
    }
    let turns = turns.unwrap_or_default();
    Rules {
        metric: metric.unwrap_or_default(),
        turns,
        first,
        no_attack: no_attack.unwrap_or(false),
    }
}

pub(super) fn expectation(problems: &mut Problems<'_>, value: &Value<'_>) -> Option<Expectation> {
    let fields = problems.fields(value, format::EXPECT);
    let length = fields.get("length").and_then(|length| problems.number(length));
    let impossible = fields.get("impossible").and_then(|flag| problems.boolean(flag)) == Some(true);
    if impossible && length.is_some() {
        problems.add(
            &value.span(),
            "`[expect]` has a length, yet says the puzzle is impossible",
            "keep one of the two",
        );
    }
    length.map(Expectation::Length).or(impossible.then_some(Expectation::Impossible))
}
