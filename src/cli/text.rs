//! Words and numbers for people.

pub use kgraph::harmless;

/// A whole number with commas between its thousands.
pub fn grouped(number: &impl ToString) -> String {
    let digits = number.to_string();
    let comma =
        |index: usize| (index > 0 && (digits.len() - index).is_multiple_of(3)).then_some(',');
    digits
        .chars()
        .enumerate()
        .flat_map(|(index, digit)| comma(index).into_iter().chain([digit]))
        .collect()
}

/// `1 move`, `1,200 moves`, from the plural.
pub fn amount(number: &impl ToString, plural: &str) -> String {
    let number = grouped(number);
    format!("{number} {}", if number == "1" { plural.trim_end_matches('s') } else { plural })
}
