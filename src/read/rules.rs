//! The `[rules]` and `[expect]` tables.

use super::keys;
use super::problem::Problems;
use super::toml_tree::Value;
use crate::keyword::{Keyword, Keywords};
use crate::puzzle::{Color, Expectation, Metric, Rules, Turns};

impl Keywords for Metric {
    const KEYWORDS: &'static [Keyword<Self>] = &[
        Keyword::new("moves", Self::Moves, "Every move"),
        Keyword::new(
            "plays",
            Self::Plays,
            "Consecutive moves of one piece count once, as one play",
        ),
    ];
}

impl Keywords for Turns {
    const KEYWORDS: &'static [Keyword<Self>] = &[
        Keyword::new("any", Self::Any, "Any piece at any time"),
        Keyword::new("alternate", Self::Alternate, "The colours take turns"),
    ];
}

impl Keywords for Color {
    const KEYWORDS: &'static [Keyword<Self>] =
        &[Keyword::new("white", Self::White, "White"), Keyword::new("black", Self::Black, "Black")];
}

/// Reads `[rules]`. A value with a mistake is noted in `problems`, and replaced by its default.
pub(super) fn rules(problems: &mut Problems<'_>, value: &Value<'_>) -> Rules {
    let fields = problems.fields(value, keys::RULES);
    let metric = fields.get("metric").and_then(|metric| problems.keyword(metric));
    let turns = fields.get("turns").and_then(|turns| problems.keyword(turns));
    let first = fields.get("first").and_then(|first| problems.keyword(first));
    let no_attack = fields.get("no_attack").and_then(|flag| problems.boolean(flag));
    // A `first` without `turns` is an error, because `turns` was probably forgotten. Beside
    // `turns = "any"` it gets only a warning, because turns were switched off on purpose.
    if let Some(first) = fields.get("first") {
        if fields.get("turns").is_none() {
            problems.add(
                &first.span(),
                "`first` means nothing unless the colours take turns",
                "add `turns = \"alternate\"`, or remove `first`",
            );
        } else if turns == Some(Turns::Any) {
            problems.warn(
                &first.span(),
                "`first` has no effect unless the colours take turns",
                "remove it, or set `turns = \"alternate\"`",
            );
        }
    }
    let turns = turns.unwrap_or(Turns::Any);
    Rules {
        metric: metric.unwrap_or_default(),
        turns,
        first,
        no_attack: no_attack.unwrap_or(false),
    }
}

/// Reads `[expect]`, which is the answer that the file's author claims.
pub(super) fn expectation(problems: &mut Problems<'_>, value: &Value<'_>) -> Option<Expectation> {
    let fields = problems.fields(value, keys::EXPECT);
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
