//! Names the flag that mends an error, or that lets a stopped search go further.

use kgraph::Stop;
use kgraph::front_end::{Remedy, printout};

/// What to change so that work which ended for this reason goes further.
pub fn stop_advice(stop: Stop) -> Option<&'static str> {
    match stop {
        Stop::Timeout => Some("raise --timeout"),
        Stop::Memory => Some("raise --max-memory"),
        Stop::Found => Some("leave out --any"),
        _ => None,
    }
}

/// A sentence that says what stopped the work, and how to let it go further.
pub fn stop_notice(stop: Stop) -> String {
    printout::stop_notice(stop, stop_advice)
}

/// The remedy, with the flag that carries it out.
pub fn with_flag(remedy: &Remedy) -> String {
    let flag = match remedy {
        Remedy::NameEmptySymbol(symbol) => return naming_symbol("empty", symbol),
        Remedy::NameHoleSymbol(symbol) => return naming_symbol("hole", symbol),
        Remedy::RaiseMemoryLimit(_) => "with `--max-memory`",
        Remedy::RaiseLimits => "`--timeout`, `--max-memory`",
        Remedy::NumberSquares => "add `--labels numbers`",
        Remedy::CountFromZero => "add `--zero-based`",
        Remedy::NameSymbols => "as in `--empty 0 --hole 1`",
        Remedy::ReadAsTour => "`tour --check` or `tour --clues`",
        Remedy::KeepSquare => "see `--holes`",
        Remedy::KeepKnights | Remedy::MoveAlongEdges => "leave out `--piece`",
        Remedy::PlacePieces(example) => {
            return format!(
                "put some on it, as in `--start '{example}'`, or in the file's `start`"
            );
        }
        Remedy::OmitStart => "leave out `--start`",
        Remedy::GiveGoal => "in the file, or with `--goal`",
        Remedy::OmitWrap => "leave out `--wrap`",
        Remedy::OmitHoles => "leave out `--holes`",
        Remedy::OmitSymbols => "leave out `--empty` and `--hole`",
        Remedy::OmitSquares => "leave out `--squares` and `--contiguous`",
        Remedy::DrawGraphAlone => "`--view graph`",
        Remedy::NamePiece => "with `--piece`",
        Remedy::UseDefaultMethod => "leave out `--method`",
        Remedy::OmitAllPaths => "leave out `--all`",
        Remedy::OmitCount => "leave out `--count`",
        Remedy::OmitCertificate => "leave out `--certificate`",
        Remedy::OmitUnique => "leave out `--unique`",
        Remedy::OmitDistinct => "leave out `--distinct`",
        Remedy::ChooseSquares => "with `--squares`",
        Remedy::AlternateTurns => "add `--turns`",
        Remedy::DrawBoardAlone => "`--view board`",
        Remedy::KeepBoardLayout => "`export --layout board`, or `render --view overlay`",
        Remedy::ExportGraph => "`kgraph export`",
        Remedy::BalanceArmies
        | Remedy::AddArmies
        | Remedy::LeaveSquaresOpen
        | Remedy::AddToStart
        | Remedy::AllowAttacks
        | Remedy::GiveColor(_)
        | Remedy::DropTurns => return remedy.to_string(),
    };
    format!("{remedy} ({flag})")
}

/// The flag comes before the line for a file, because a pasted grid has no `[symbols]` table.
fn naming_symbol(key: &str, symbol: &str) -> String {
    let needs_quotes = !symbol.chars().all(char::is_alphanumeric);
    let argument =
        if needs_quotes { format!("'{}'", symbol.replace('\'', r"'\''")) } else { symbol.into() };
    format!("add `--{key} {argument}` (`{key} = \"{symbol}\"` under `[symbols]`)")
}
