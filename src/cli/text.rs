//! Words and numbers for people.

/// Users' text on one line, with nothing in it that a terminal would act on.
pub fn harmless(text: &str) -> String {
    let is_command = |letter: char| {
        letter.is_control() || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    text.chars()
        .map(|letter| {
            if letter.is_whitespace() {
                ' '
            } else if is_command(letter) {
                char::REPLACEMENT_CHARACTER
            } else {
                letter
            }
        })
        .collect()
}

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
