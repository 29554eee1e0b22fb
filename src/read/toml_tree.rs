//! Parses TOML into a tree whose values know their place in the file, and reads typed values from
//! that tree. A value of the wrong type is noted as a problem, and reading goes on.

use std::borrow::Cow;

use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, DeValue, ValueDeserializer};

use super::keys::Keys;
use super::problem::{Problems, Span};
use crate::error::{Error, quoted, suggestion};
use crate::keyword::Keywords;

pub(super) type Value<'a> = Spanned<DeValue<'a>>;

const MAX_NESTING: usize = 32;
const MAX_TOKENS: usize = 3_000_000;

/// Parses the text as TOML, unless its tree would be too deep or too large.
pub(super) fn parse<'a>(problems: &mut Problems<'a>) -> Option<Value<'a>> {
    use toml_parser::lexer::TokenKind::{
        LeftCurlyBracket, LeftSquareBracket, RightCurlyBracket, RightSquareBracket,
    };
    let mut depth = 0_usize;
    for (count, token) in toml_parser::Source::new(problems.text).lex().enumerate() {
        match token.kind() {
            LeftSquareBracket | LeftCurlyBracket => depth += 1,
            RightSquareBracket | RightCurlyBracket => depth = depth.saturating_sub(1),
            _ => {}
        }
        let error = if depth > MAX_NESTING {
            Error::too_large(
                "brackets are nested more than 32 deep",
                "a puzzle file needs three levels at most",
            )
        } else if count > MAX_TOKENS {
            Error::too_large(
                "the file has more than 3,000,000 TOML tokens",
                "draw a large board as a diagram, and give a large graph as an edge list",
            )
        } else {
            continue;
        };
        problems.push(&(token.span().start()..token.span().end()), error);
        return None;
    }
    match DeTable::parse(problems.text) {
        Ok(table) => Some(Spanned::new(0..0, DeValue::Table(table.into_inner()))),
        Err(error) => {
            // Whatever follows a syntax error is guesswork, so only the first is reported.
            let span = error.span().unwrap_or(0..0);
            problems.add(
                &span,
                format!("this is not valid TOML: {}", error.message()),
                syntax_help(problems.text, &span),
            );
            None
        }
    }
}

/// Guesses what the writer meant, from the line that has the syntax error at `span`.
fn syntax_help(text: &str, span: &Span) -> &'static str {
    let start = text.floor_char_boundary(span.start);
    let line = text[text[..start].rfind('\n').map_or(0, |newline| newline + 1)..]
        .lines()
        .next()
        .unwrap_or("");
    if line.split('=').next().is_some_and(|key| !key.is_ascii()) && line.contains('=') {
        "put a key that is not plain letters or digits in quotes, as in \"♘\" = [\"a1\"]"
    } else if !["start", "board", "graph"].iter().any(|key| text.to_lowercase().contains(key)) {
        "to paste a grid, give its rows alone, with no title or other words around them; a puzzle \
         file has lines such as start = \"B.B/.../W.W\""
    } else if text.contains("[graph]") {
        "put each name and each chain in quotes, as in edges = [\"a-b-c\", \"b-d\"], and give each \
         key once"
    } else {
        "write `key = \"text\"`, each key once; a diagram of several lines goes between `start = \
         \"\"\"` and `\"\"\"`"
    }
}

/// The entries of a table with known keys, under their proper spelling.
#[derive(Default)]
pub(super) struct Fields<'t, 'a>(Vec<(String, &'t Value<'a>)>);

impl<'t, 'a> Fields<'t, 'a> {
    pub(super) fn get(&self, key: &str) -> Option<&'t Value<'a>> {
        self.0.iter().find(|(name, _)| name == key).map(|&(_, value)| value)
    }
}

impl Problems<'_> {
    pub(super) fn wrong_type(&mut self, value: &Value<'_>, expected: &str) {
        self.add(
            &value.span(),
            format!("a TOML {} does not belong here", value.get_ref().type_str()),
            format!("write {expected}"),
        );
    }

    fn expect<T>(&mut self, value: &Value<'_>, found: Option<T>, expected: &str) -> Option<T> {
        if found.is_none() {
            self.wrong_type(value, expected);
        }
        found
    }

    pub(super) fn table<'t, 'a>(
        &mut self,
        value: &'t Value<'a>,
        expected: &str,
    ) -> Option<&'t DeTable<'a>> {
        self.expect(value, value.get_ref().as_table(), expected)
    }

    /// Reads a table as it is, whatever it holds.
    pub(super) fn whole_table(&mut self, value: &Value<'_>) -> Option<toml::Table> {
        self.table(value, "a table, under a line such as `[meta]`")?;
        let table = toml::Table::deserialize(ValueDeserializer::from(value.clone()));
        let note = |error: toml::de::Error| {
            let message = format!("this is not valid TOML: {}", error.message());
            self.add(&error.span().unwrap_or(value.span()), message, "put it in quotes, as text");
        };
        table.map_err(note).ok()
    }

    /// Reads a table that may have the `known` keys.
    pub(super) fn fields<'t, 'a>(&mut self, value: &'t Value<'a>, known: Keys) -> Fields<'t, 'a> {
        let mut fields = Fields::default();
        for (key, entry) in self
            .table(value, &format!("a table with keys such as `{}`", known[0]))
            .into_iter()
            .flatten()
        {
            let name = key.get_ref().to_lowercase().replace("colour", "color").replace('-', "_");
            if !known.contains(&name.as_str()) {
                let help = super::keys::home_of(&name).unwrap_or_else(|| suggestion(&name, known));
                self.add(&key.span(), format!("unknown key {}", quoted(key.get_ref())), help);
            } else if fields.get(&name).is_some() {
                self.add(&key.span(), format!("`{name}` is given twice"), "keep one of the two");
            } else {
                fields.0.push((name, entry));
            }
        }
        fields
    }

    pub(super) fn string<'t>(&mut self, value: &'t Value<'_>) -> Option<&'t str> {
        self.expect(value, value.get_ref().as_str(), "text in double quotes")
    }

    /// Reads the name of a vertex, which is a string or a whole number.
    pub(super) fn vertex_name<'t>(&mut self, value: &'t Value<'_>) -> Option<Cow<'t, str>> {
        let name = match value.get_ref() {
            DeValue::String(name) => Some(Cow::from(&**name)),
            DeValue::Integer(number) => {
                let number = i128::from_str_radix(number.as_str(), number.radix());
                number.ok().map(|number| number.to_string().into())
            }
            _ => None,
        };
        self.expect(value, name, "the name of a vertex in double quotes, or a whole number")
    }

    pub(super) fn boolean(&mut self, value: &Value<'_>) -> Option<bool> {
        self.expect(value, value.get_ref().as_bool(), "true or false, without quotes")
    }

    pub(super) fn number<T: TryFrom<u64>>(&mut self, value: &Value<'_>) -> Option<T> {
        let integer =
            self.expect(value, value.get_ref().as_integer(), "a whole number, without quotes")?;
        let number = u64::from_str_radix(integer.as_str(), integer.radix())
            .ok()
            .and_then(|number| T::try_from(number).ok());
        if number.is_none() {
            self.add(
                &value.span(),
                "this number is out of range",
                "write a whole number from 0 to 4294967295",
            );
        }
        number
    }

    /// Reads one of a few words, in either letter case.
    pub(super) fn keyword<T: Keywords>(&mut self, value: &Value<'_>) -> Option<T> {
        let words = T::words().iter().map(|word| format!("\"{word}\"")).collect::<Vec<_>>();
        let word = self.expect(value, value.get_ref().as_str(), &words.join(" or "))?.trim();
        let choice = T::from_keyword(word);
        if choice.is_none() {
            let help = suggestion(word, &T::words());
            self.add(&value.span(), format!("unknown value {}", quoted(word)), help);
        }
        choice
    }
}

/// A string from the file, which can tell where in the file each of its slices stands.
#[derive(Clone)]
pub(super) struct Located<'t> {
    pub text: &'t str,
    /// The place of the whole string, with any quotes.
    pub whole: Span,
    /// Where the text begins in the file; unknown if it was written with escapes.
    origin: Option<usize>,
}

impl<'t> Located<'t> {
    pub(super) fn new(problems: &mut Problems<'_>, value: &'t Value<'_>) -> Option<Self> {
        let text = problems.string(value)?;
        let whole = value.span();
        let origin = problems.text[whole.clone()].rfind(text).map(|offset| whole.start + offset);
        Some(Self { text, whole, origin })
    }

    /// A slice of the file's own text.
    pub(super) fn within(problems: &Problems<'_>, text: &'t str) -> Self {
        let whole = problems.span_of(text);
        Self { text, origin: Some(whole.start), whole }
    }

    /// A text that was given beside the file. Messages call it by this `name`.
    pub(super) fn beside_file(
        problems: &mut Problems<'_>,
        name: &'static str,
        text: &'t str,
    ) -> Self {
        let whole = problems.add_side_text(name, text);
        Self { text, origin: Some(whole.start), whole }
    }

    /// A slice of this text.
    pub(super) fn part(&self, part: &'t str) -> Self {
        let whole = self.span(part);
        Self { text: part, origin: self.origin.map(|_| whole.start), whole }
    }

    /// The place in the file of `part`, which is a slice of the text.
    pub(super) fn span(&self, part: &str) -> Span {
        let offset = part.as_ptr().addr() - self.text.as_ptr().addr();
        self.origin
            .map_or(self.whole.clone(), |origin| origin + offset..origin + offset + part.len())
    }
}
