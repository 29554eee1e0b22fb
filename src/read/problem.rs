//! Problems found in a file, and their report.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use crate::error::Error;
use crate::remedy::{Help, Wording};
use crate::terminal::{harmless, is_terminal_control};

/// A range of bytes in the decoded text.
pub(crate) type Span = Range<usize>;

const MOST_PROBLEMS: usize = 20;
const LONGEST_SHOWN_LINE: usize = 1000;

/// One thing wrong with a file.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// What is wrong, and how to mend it.
    pub error: Error,
    /// Its line and column, each from 1, unless it concerns the whole file.
    pub place: Option<(usize, usize)>,
    /// The line, and the part of it to underline.
    excerpt: Option<(String, Span)>,
    /// The name of the text that the place is in, if that is not the file.
    side_text: Option<&'static str>,
}

/// Everything that is wrong with a file, up to twenty problems.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ReadError {
    problems: Vec<Problem>,
    left_out: usize,
}

impl ReadError {
    /// The problems, in the order of the file.
    #[must_use]
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// The same problems, with their remedies put into a front end's own words.
    #[doc(hidden)]
    #[must_use]
    pub fn reworded(self, wording: Wording) -> Self {
        let problems = self.problems.into_iter().map(|problem| problem.reworded(wording));
        Self { problems: problems.collect(), ..self }
    }

    /// The problems as a compiler would show them, for the file called `name`.
    #[must_use]
    pub fn report(&self, name: &str, color: bool) -> String {
        let mut reports: Vec<String> =
            self.problems.iter().map(|problem| problem.render(Level::ERROR, name, color)).collect();
        if self.left_out > 0 {
            reports.push(format!("and {} more", self.left_out));
        }
        reports.join("\n\n")
    }
}

impl Problem {
    /// The same problem, with its remedies put into a front end's own words.
    #[doc(hidden)]
    #[must_use]
    pub fn reworded(self, wording: Wording) -> Self {
        Self { error: self.error.reworded(wording), ..self }
    }

    /// The problem as a compiler would show a warning, for the file called `name`.
    #[must_use]
    pub fn warning(&self, name: &str, color: bool) -> String {
        self.render(Level::WARNING, name, color)
    }

    fn render(&self, level: Level<'_>, name: &str, color: bool) -> String {
        let name = &harmless(self.side_text.unwrap_or(name));
        let group = Group::with_title(level.primary_title(harmless(self.error.message())));
        let group = match (self.place, &self.excerpt) {
            (Some((line, _)), Some((text, span))) => group.element(
                Snippet::source(text)
                    .path(name)
                    .line_start(line)
                    .annotation(AnnotationKind::Primary.span(span.clone())),
            ),
            (Some((line, column)), None) => {
                group.element(Origin::path(name).line(line).char_column(column))
            }
            (None, _) => group.element(Origin::path(name)),
        };
        let renderer = if color { Renderer::styled() } else { Renderer::plain() };
        renderer.render(&[group.element(Level::HELP.message(harmless(self.error.help())))])
    }

    fn at(text: &str, span: &Span, error: Error) -> Self {
        let start = text.floor_char_boundary(span.start);
        let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let line_end = text[start..].find('\n').map_or(text.len(), |length| start + length);
        let end = text.floor_char_boundary(span.end).clamp(start, line_end);
        let place =
            (text[..start].matches('\n').count() + 1, text[line_start..start].chars().count() + 1);
        let excerpt = (line_end - line_start <= LONGEST_SHOWN_LINE).then(|| {
            // A character that a terminal would act on becomes one `?` for each of its bytes, so
            // that the span still fits.
            let stand_in = |letter: char| {
                if is_terminal_control(letter) && letter != '\t' {
                    "?".repeat(letter.len_utf8())
                } else {
                    letter.into()
                }
            };
            (
                text[line_start..line_end].chars().map(stand_in).collect(),
                start - line_start..end - line_start,
            )
        });
        Self { error, place: Some(place), excerpt, side_text: None }
    }

    fn unplaced(error: Error) -> Self {
        Self { error, place: None, excerpt: None, side_text: None }
    }
}

impl From<Error> for ReadError {
    fn from(error: Error) -> Self {
        Self { problems: vec![Problem::unplaced(error)], left_out: 0 }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.report("input", false))
    }
}

impl std::error::Error for ReadError {}

/// A text that is given beside the file, such as another goal. Its spans follow those of the file,
/// as if it stood after it.
struct SideText {
    name: &'static str,
    text: String,
    start: usize,
}

/// Collects the problems of one text, so that all are reported at once.
pub(crate) struct Problems<'a> {
    pub text: &'a str,
    side_texts: Vec<SideText>,
    found: Vec<Problem>,
    left_out: usize,
    /// What is read as the format says, but perhaps not as it was meant.
    pub warnings: Vec<Problem>,
    /// Whether some square was written as a pair of numbers.
    pub has_pairs: bool,
}

impl<'a> Problems<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            text,
            side_texts: Vec::new(),
            found: Vec::new(),
            left_out: 0,
            warnings: Vec::new(),
            has_pairs: false,
        }
    }

    /// Lets problems point into a text that is given beside the file, and returns its span.
    pub fn add_side_text(&mut self, name: &'static str, text: &str) -> Span {
        let last = self.side_texts.last();
        let start = last.map_or(self.text.len(), |last| last.start + last.text.len()) + 1;
        self.side_texts.push(SideText { name, text: text.into(), start });
        start..start + text.len()
    }

    fn problem_at(&self, span: &Span, error: Error) -> Problem {
        match self.side_texts.iter().rfind(|side| side.start <= span.start) {
            Some(SideText { name, text, start }) => {
                let problem = Problem::at(text, &(span.start - start..span.end - start), error);
                Problem { side_text: Some(name), ..problem }
            }
            None => Problem::at(self.text, span, error),
        }
    }

    /// Notes a warning about the text at `span`.
    pub fn warn(&mut self, span: &Span, message: impl Into<String>, help: impl Into<Help>) {
        self.push_warning(span, Error::invalid(message, help));
    }

    pub fn push_warning(&mut self, span: &Span, warning: Error) {
        self.warnings.push(self.problem_at(span, warning));
    }

    /// Notes a mistake in the text at `span`.
    pub fn add(&mut self, span: &Span, message: impl Into<String>, help: impl Into<Help>) {
        self.push(span, Error::invalid(message, help));
    }

    pub fn push(&mut self, span: &Span, error: Error) {
        if self.found.len() < MOST_PROBLEMS {
            self.found.push(self.problem_at(span, error));
        } else {
            self.left_out += 1;
        }
    }

    /// Returns the value of `result`. If it is an error, notes that at `span` and returns `None`.
    pub fn take<T>(&mut self, span: &Span, result: Result<T, Error>) -> Option<T> {
        result.map_err(|error| self.push(span, error)).ok()
    }

    /// Like [`Self::take`], for an error that has no place in the text.
    pub fn take_unplaced<T>(&mut self, result: Result<T, Error>) -> Option<T> {
        result.map_err(|error| self.found.push(Problem::unplaced(error))).ok()
    }

    /// Where `part`, which is a slice of the text, stands in it.
    pub fn span_of(&self, part: &str) -> Span {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        start..start + part.len()
    }

    /// The place of an error that came of reading the whole text as JSON.
    pub fn span_of_json(&self, error: &serde_json::Error) -> Span {
        let earlier_lines = self.text.split_inclusive('\n').take(error.line().saturating_sub(1));
        let start = earlier_lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        let start = start.min(self.text.len());
        start..start + 1
    }

    /// Whether no more problems would be shown.
    pub fn is_full(&self) -> bool {
        self.left_out > 0
    }

    /// The number of mistakes so far. Callers compare two counts to see whether a step added any.
    pub fn count(&self) -> usize {
        self.found.len() + self.left_out
    }

    pub fn into_error(mut self) -> ReadError {
        self.found.sort_by_key(|problem| (problem.side_text, problem.place));
        self.found.dedup();
        ReadError { problems: self.found, left_out: self.left_out }
    }
}
