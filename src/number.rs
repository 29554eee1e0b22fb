//! Number conversions and bit tricks that the whole crate shares.

/// Converts between integer types. Use it only where a limit on sizes guarantees that the value
/// fits, because it panics otherwise.
#[inline]
#[track_caller]
pub(crate) fn fit<T: TryFrom<U>, U>(value: U) -> T {
    match T::try_from(value) {
        Ok(fitted) => fitted,
        Err(_) => unreachable!("a size limit should keep this number in range"),
    }
}

/// A count as a float, for estimates and drawing.
#[inline]
#[expect(clippy::cast_precision_loss, reason = "estimates need no more than 53 bits")]
pub(crate) fn float(count: impl TryInto<u64>) -> f64 {
    count.try_into().unwrap_or_else(|_| unreachable!("a count is not negative")) as f64
}

/// The indices of the set bits of a word, lowest first.
#[inline]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        (word != 0).then(|| {
            let index = word.trailing_zeros() as usize;
            word &= word - 1;
            index
        })
    })
}

/// A word whose lowest `count` bits are set. If `count` is 64 or more, all bits are set.
#[inline]
pub(crate) fn low_bits(count: usize) -> u64 {
    if count >= 64 { u64::MAX } else { (1 << count) - 1 }
}

/// The multinomial coefficient: the number of ways to line up `counts[i]` equal items of each sort
/// `i`. Returns `None` if that overflows.
pub(crate) fn arrangements(counts: impl IntoIterator<Item = usize>) -> Option<usize> {
    let mut ways = 1_usize;
    let mut placed = 0_u128;
    for count in counts {
        for copy in 1..=count as u128 {
            placed += 1;
            ways = usize::try_from(ways as u128 * placed / copy).ok()?;
        }
    }
    Some(ways)
}

/// A whole number with commas between its thousands, as the command line prints it.
#[must_use]
pub fn grouped(number: &impl ToString) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// A number with its thousands grouped and its noun, which is given in the plural: `1 move`,
/// `1,200 moves`.
#[must_use]
pub fn amount(number: &impl ToString, plural: &str) -> String {
    let number = grouped(number);
    format!("{number} {}", if number == "1" { plural.trim_end_matches('s') } else { plural })
}

/// A count with its noun in the singular or plural: `1 knight`, `2 knights`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The whole part of an estimate, as a count.
#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "the cast saturates")]
pub(crate) fn whole(estimate: f64) -> usize {
    estimate as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arrangements_are_multinomials() {
        assert_eq!(arrangements([2, 2, 6]), Some(1260));
        assert_eq!(arrangements([12, 12, 1]), Some(67_603_900));
        assert_eq!(arrangements([16, 16, 32]), None);
    }
}
