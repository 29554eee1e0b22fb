//! The user's own symbols, which must be known before a grid can be cut into cells.
//!
//! They come from `[symbols]`, from `[pieces]` and from the reader's options. For example, `|` is
//! usually a line between cells, but with `hole = "|"` it is a cell.

use itertools::Itertools;
use toml::de::DeValue;

use super::built_in::is_built_in;
use super::keys;
use super::options::ReadOptions;
use super::problem::Problems;
use super::toml_tree::Value;
use crate::error::{Error, quoted};

/// A cell with nothing in it.
pub(super) const BLANK: &str = "";

/// A grid may use this many symbols for empty squares and holes.
const MOST_SYMBOLS: usize = 100;

/// The user's symbols, and what sort of text the grid is in.
#[derive(Debug, Clone, Default)]
pub(super) struct Legend {
    /// Each word that the user gave, with `.` if it is for empty squares or `#` if for holes. A
    /// word such as `xo` may be one symbol or two, which only the grid can show.
    words: Vec<(String, &'static str)>,
    /// The symbols under `[pieces]`.
    pub declared: Vec<String>,
    /// Whether the grid was pasted on its own, and is not a string in a TOML file.
    pub is_pasted: bool,
    /// Whether its numbers are the steps of a tour.
    pub is_numbered: bool,
    /// Whether the pairs of a placement count files and ranks from 0.
    pub counts_from_zero: bool,
}

impl Legend {
    pub fn new(options: &ReadOptions) -> Self {
        let mut legend = Self { is_numbered: options.content.is_numbered(), ..Self::default() };
        options.empty.iter().for_each(|text| legend.add(text, "."));
        options.hole.iter().for_each(|text| legend.add(text, "#"));
        legend
    }

    /// Adds a `[symbols]` table.
    pub fn read(&mut self, problems: &mut Problems<'_>, value: &Value<'_>) {
        let fields = problems.fields(value, keys::SYMBOLS);
        for (key, meaning) in [("empty", "."), ("hole", "#")] {
            let texts = fields.get(key).map_or(&[][..], |value| match value.get_ref() {
                DeValue::Array(texts) => texts,
                _ => std::slice::from_ref(value),
            });
            for text in texts.iter().filter_map(|text| problems.string(text)) {
                self.add(text, meaning);
            }
        }
    }

    /// Adds the words of `text`, which are separated by spaces or commas. A space at either end of
    /// the text, or an empty text, stands for a blank cell.
    fn add(&mut self, text: &str, meaning: &'static str) {
        let is_comma_the_symbol = text.trim() == ",";
        let is_gap =
            |letter: char| letter.is_whitespace() || (letter == ',' && !is_comma_the_symbol);
        let words = text.split(is_gap).filter(|word| !word.is_empty());
        let blank = (text.is_empty() || text.trim() != text).then_some(BLANK);
        self.words.extend(words.chain(blank).map(|word| (word.into(), meaning)));
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// Whether the user has said what a blank cell means.
    pub fn has_blank(&self) -> bool {
        self.words.iter().any(|(word, _)| word == BLANK)
    }

    /// Whether `text` is, or is part of, a symbol that the user has named.
    pub fn mentions(&self, text: &str) -> bool {
        let words = self.words.iter().map(|(word, _)| word);
        words.chain(&self.declared).any(|word| word.contains(text))
    }

    /// Whether `text` is one cell, and not a run of them such as `B.B`.
    pub fn is_cell(&self, text: &str) -> bool {
        let is_named =
            self.words.iter().map(|(word, _)| word).chain(&self.declared).any(|word| word == text);
        // `WN` and `101` are built-in symbols: a white knight, and a knight with that label. But if
        // the user has made `0` and `1` symbols, `101` is three cells.
        let is_made_of_user_symbols =
            || text.chars().all(|letter| self.words.iter().any(|(word, _)| word.contains(letter)));
        text.chars().count() == 1 || is_named || is_built_in(text) && !is_made_of_user_symbols()
    }

    /// Whether `letter` is, or is part of, a symbol that the user has named.
    pub fn has_letter(&self, letter: char) -> bool {
        self.mentions(letter.encode_utf8(&mut [0; 4]))
    }

    /// Each symbol with its meaning, `.` or `#`. A word of several characters is one symbol if
    /// it occurs as a cell of the grid, and otherwise each character is a symbol.
    pub fn meanings(
        &self,
        occurs_in_grid: impl Fn(&str) -> bool,
    ) -> Result<Vec<(&str, &'static str)>, Error> {
        let mut meanings = Vec::new();
        for (word, meaning) in &self.words {
            if word.chars().count() <= 1 || occurs_in_grid(word) {
                meanings.push((word.as_str(), *meaning));
            } else {
                let characters = word.split_inclusive(|_| true);
                meanings.extend(characters.map(|symbol| (symbol, *meaning)));
            }
        }
        let meanings = meanings.into_iter().unique().collect_vec();
        if meanings.len() > MOST_SYMBOLS {
            return Err(Error::too_large(
                format!("{} symbols for empty squares and holes are too many", meanings.len()),
                format!("name {MOST_SYMBOLS} at most"),
            ));
        }
        let symbols = meanings.iter().map(|&(symbol, _)| symbol);
        let twice = symbols.chain(self.declared.iter().map(String::as_str)).duplicates().next();
        if let Some(symbol) = twice {
            return Err(Error::invalid(
                format!(
                    "{} is given two meanings",
                    quoted(if symbol == BLANK { " " } else { symbol })
                ),
                "make it an empty square, a hole or a piece, and only one of those",
            ));
        }
        Ok(meanings)
    }
}
