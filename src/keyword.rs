//! The words that stand for the values of an option, such as `plays` for `Metric::Plays`.
//!
//! Puzzle files, the command line and Python all take their words from the same tables. Those of a
//! file's `[rules]` are in `read/rules.rs`, and the others in `front_end/keywords.rs`.

/// One value of an option.
#[derive(Debug, Clone, Copy)]
pub struct Keyword<T> {
    /// What the user types.
    pub word: &'static str,
    /// What it stands for.
    pub value: T,
    /// A line that explains it, for `--help`.
    pub meaning: &'static str,
    /// Another word that is accepted, but not shown.
    pub alias: Option<&'static str>,
}

impl<T> Keyword<T> {
    /// One row of a table of keywords.
    pub const fn new(word: &'static str, value: T, meaning: &'static str) -> Self {
        Self { word, value, meaning, alias: None }
    }

    /// The same row, with another word for its value.
    #[must_use]
    pub const fn or(mut self, alias: &'static str) -> Self {
        self.alias = Some(alias);
        self
    }
}

/// A type whose values are chosen by a word.
pub trait Keywords: Copy + 'static {
    /// Every value, in the order in which a user is shown them.
    const KEYWORDS: &'static [Keyword<Self>];

    /// The value that `word` stands for, in either letter case.
    #[must_use]
    fn from_keyword(word: &str) -> Option<Self> {
        let is_word = |known: &str| known.eq_ignore_ascii_case(word);
        let mut keywords = Self::KEYWORDS.iter();
        let keyword =
            keywords.find(|known| is_word(known.word) || known.alias.is_some_and(is_word));
        keyword.map(|keyword| keyword.value)
    }

    /// All the words.
    #[must_use]
    fn words() -> Vec<&'static str> {
        Self::KEYWORDS.iter().map(|keyword| keyword.word).collect()
    }

    /// The word for this value.
    fn keyword(self) -> &'static str
    where
        Self: PartialEq,
    {
        let keyword = Self::KEYWORDS.iter().find(|known| known.value == self);
        keyword.map_or("", |keyword| keyword.word)
    }
}
