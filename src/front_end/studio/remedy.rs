//! The studio's words for the library's remedies.

use crate::remedy::Remedy;

/// The remedy for someone who has the studio's controls, and no puzzle file to edit.
pub(super) fn with_control(remedy: &Remedy) -> String {
    match remedy {
        Remedy::NameEmptySymbol(symbol) => naming_symbol(symbol, "empty squares"),
        Remedy::NameHoleSymbol(symbol) => naming_symbol(symbol, "holes"),
        Remedy::RaiseLimits | Remedy::RaiseMemoryLimit(_) => {
            "use a smaller puzzle, or download this one and give it to the command line".into()
        }
        Remedy::PlacePieces(_) => "paint some".into(),
        Remedy::GiveGoal => "press Goal and paint where the pieces must end".into(),
        Remedy::BalanceArmies => "add or remove pieces".into(),
        Remedy::AddArmies => "paint white and black pieces".into(),
        Remedy::LeaveSquaresOpen => "paint Anything where any piece may stand".into(),
        Remedy::AddToStart => "paint it in the start too, or take it out of the goal".into(),
        Remedy::AllowAttacks => "set Attacks to Allowed".into(),
        Remedy::GiveColor(_) => "use a white or a black piece instead".into(),
        Remedy::DropTurns => "set Turns to None".into(),
        _ => remedy.to_string(),
    }
}

fn naming_symbol(symbol: &str, meaning: &str) -> String {
    let symbol = if symbol == " " { "a space".into() } else { format!("“{symbol}”") };
    format!("under Paste, add {symbol} to “Symbols for {meaning}”")
}
