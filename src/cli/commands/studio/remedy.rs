//! The studio's words for the library's remedies.

use kgraph::front_end::Remedy;

/// The remedy for someone who has the studio's controls, and no puzzle file to edit.
pub fn with_control(remedy: &Remedy) -> String {
    match remedy {
        Remedy::NameEmptySymbol(symbol) => naming_symbol(symbol, "empty squares"),
        Remedy::NameHoleSymbol(symbol) => naming_symbol(symbol, "holes"),
        Remedy::RaiseLimits | Remedy::RaiseMemoryLimit(_) => {
            format!("{remedy} when you start the studio")
        }
        _ => remedy.to_string(),
    }
}

fn naming_symbol(symbol: &str, meaning: &str) -> String {
    let symbol = if symbol == " " { "a space".into() } else { format!("“{symbol}”") };
    format!("in the Paste dialog, add {symbol} to the symbols for {meaning}")
}
