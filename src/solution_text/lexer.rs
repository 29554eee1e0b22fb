//! Cuts a written solution into tokens: squares, the dashes or arrows that join them, move numbers
//! and the names of pieces.
//!
//! Comments, PGN's tags and variations, and punctuation are passed over here. Any other word that
//! cannot be part of a move is refused.
//!
//! A *walk* is a run of moves by one piece, such as `d4-c2-a3`. A *short move* names only the piece
//! and its destination, such as `Nc2`. A *printout* is the text that `kgraph solve` prints.

use itertools::Itertools;

use super::context::Context;
use super::written::too_long;
use super::{naming, pgn};
use crate::board::Square;
use crate::error::quoted;
use crate::puzzle::{Color, Puzzle};
use crate::read::{Problems, is_number};

const DASHES: [char; 9] = ['-', '‐', '‑', '–', '—', '−', '→', '>', '='];
const SEPARATORS: &str = ",;\"|";
const BRACKETS: [(char, char); 3] = [('(', ')'), ('[', ']'), ('{', '}')];
/// How a game of PGN ends.
const RESULTS: [&str; 3] = ["1-0", "0-1", "1/2-1/2"];
/// No notation takes this many tokens for the longest solution that is allowed.
const MAX_TOKENS: usize = 9 * Puzzle::MAX_MOVES;

/// To tell whether a text holds moves, only this many of its words are looked at.
const SAMPLE_WORDS: usize = 100;

/// A part of the text that is to be cut into tokens.
pub(super) enum Passage<'t> {
    /// Text that holds moves.
    Moves(&'t str),
    /// The piece's symbol in a line of a printout. It is one token, whatever it looks like.
    Symbol(&'t str),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Token {
    /// A square, and the number of bytes before it that name a piece: 1 in `Nd4`, and 0 in `d4`.
    Square(Square, usize),
    /// A short move that cannot be read as a square, such as `N1d2`.
    Short,
    /// What joins two squares of a move: a dash, an arrow or `to`.
    Joint,
    /// A move's number, such as `12.` or `3)`.
    Numbering,
    /// The name of a piece, or a bare number.
    Word,
    /// The side that moves next, if the text is a game: White after `12.` and Black after `12...`.
    ToMove(Color),
    /// The length of the walk before it, such as `(4 steps)`.
    Steps(usize),
    /// A round bracket that opens.
    Open,
    /// A round bracket that closes.
    Close,
    LineEnd,
}

/// A token with its text.
pub(super) type Lexeme<'t> = (Token, &'t str);

struct Lexer<'a, 't> {
    problems: &'a mut Problems<'t>,
    context: Context<'a>,
    lexemes: Vec<Lexeme<'t>>,
    /// In a text with a tag of PGN, `;` starts a comment. Elsewhere it stands between moves.
    is_pgn: bool,
    /// Whether this line is from a printout, where no square has a piece's letter before it.
    is_printout_line: bool,
    open_brackets: usize,
    /// Whether there has been a move outside any brackets.
    has_played: bool,
}

/// The tokens of `parts`, which are slices of the text that `problems` is about.
pub(super) fn read<'t>(
    problems: &mut Problems<'t>,
    parts: &[Passage<'t>],
    context: Context<'_>,
) -> Vec<Lexeme<'t>> {
    let mut lexer = Lexer {
        is_pgn: pgn::has_tag(problems.text),
        problems,
        context,
        lexemes: Vec::new(),
        is_printout_line: false,
        open_brackets: 0,
        has_played: false,
    };
    for part in parts {
        match *part {
            Passage::Symbol(symbol) => {
                lexer.lexemes.extend([(Token::Numbering, &symbol[..0]), (Token::Word, symbol)]);
                lexer.is_printout_line = true;
            }
            Passage::Moves(mut rest) => {
                while !rest.is_empty() && !lexer.problems.is_full() {
                    if lexer.lexemes.len() > MAX_TOKENS {
                        lexer.problems.push(&lexer.problems.span_of(rest), too_long());
                        return Vec::new();
                    }
                    rest = &rest[lexer.next(rest)..];
                }
                lexer.is_printout_line = false;
            }
        }
    }
    lexer.lexemes
}

/// Whether some word of `text` is a move with both of its squares.
pub(super) fn holds_move(text: &str) -> bool {
    let context = Context::NO_PUZZLE;
    let words = text.split_whitespace().take(SAMPLE_WORDS);
    let tokens =
        words.flat_map(|word| read(&mut Problems::new(word), &[Passage::Moves(word)], context));
    let tokens = tokens.map(|(token, _)| token).dedup_by(|a, b| *a == Token::Joint && a == b);
    tokens
        .tuple_windows()
        .any(|run| matches!(run, (Token::Square(..), Token::Joint, Token::Square(..))))
}

/// Whether some word of `text` is a move in short algebraic notation, such as `Nc2`.
pub(super) fn holds_short_move(text: &str) -> bool {
    text.split(|letter: char| letter.is_whitespace() || letter == '.')
        .take(SAMPLE_WORDS)
        .any(is_short_move)
}

fn is_short_move(word: &str) -> bool {
    let (piece, rest) = word.split_at(word.ceil_char_boundary(1));
    let rest = rest.trim_end_matches(['!', '?', '+', '#', ',']);
    (naming::is_glyph(piece) || ["K", "Q", "R", "B", "N"].contains(&piece))
        && (2..=4).contains(&rest.len())
        && rest.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
        && rest[rest.len() - 2..].parse::<Square>().is_ok()
}

/// Whether `text` begins like `(3. Nc2`.
fn is_numbered_variation(text: &str) -> bool {
    let number = text[1..].trim_start_matches(' ');
    digits(number) > 0 && number[digits(number)..].starts_with('.')
}

/// The number of digits that `text` begins with.
fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// The length of the `4,5` or `4, 5` that `text` begins with.
fn pair_length(text: &str) -> Option<usize> {
    let rank =
        text[digits(text)..].trim_start_matches(' ').strip_prefix(',')?.trim_start_matches(' ');
    (digits(text) > 0 && digits(rank) > 0).then(|| text.len() - rank.len() + digits(rank))
}

/// Each method that takes `rest`, the text that is still to be read, returns the number of bytes
/// that it has used. Those that return an `Option` use nothing unless `rest` begins with their kind
/// of token.
impl<'t> Lexer<'_, 't> {
    fn push(&mut self, token: Token, text: &'t str) -> usize {
        self.lexemes.push((token, text));
        self.has_played |=
            self.open_brackets == 0 && matches!(token, Token::Square(..) | Token::Short);
        text.len()
    }

    fn refuse(&mut self, text: &'t str, fault: &str, help: &str) -> usize {
        self.problems.add(&self.problems.span_of(text), format!("{} {fault}", quoted(text)), help);
        text.len()
    }

    /// Reads one token, or passes over one comment or separator.
    fn next(&mut self, rest: &'t str) -> usize {
        let first = rest.chars().next().unwrap_or(' ');
        let letter = &rest[..first.len_utf8()];
        let line = || rest.find('\n').unwrap_or(rest.len());
        let length = self.steps(rest).or_else(|| self.numbered_square(rest));
        if let Some(length) = length.or_else(|| self.pair(rest)).or_else(|| self.numbering(rest)) {
            return length;
        }
        match first {
            '\n' if self.lexemes.last().is_some_and(|last| last.0 != Token::LineEnd) => {
                self.push(Token::LineEnd, letter)
            }
            '#' => line(),
            ';' if self.is_pgn => line(),
            // In PGN a line that begins with one of these is a comment. Elsewhere the mark may be a
            // bullet before a move.
            ';' | '%'
                if self.begins_line(rest)
                    && !self.context.has_symbol(letter)
                    && (self.is_pgn || !holds_move(&rest[1..line()])) =>
            {
                line()
            }
            '{' => match rest.find('}') {
                Some(end) => end + 1,
                None => self.refuse(rest, "is a comment with no end", "close it with `}`"),
            },
            '[' => self.tag(&rest[..rest.find(']').map_or_else(line, |end| end + 1)], rest),
            '(' if self.has_played && is_numbered_variation(rest) => self.variation(rest),
            '(' => {
                self.open_brackets += 1;
                self.push(Token::Open, letter)
            }
            ')' => {
                self.open_brackets = self.open_brackets.saturating_sub(1);
                self.push(Token::Close, letter)
            }
            _ if first.is_whitespace() || SEPARATORS.contains(first) => letter.len(),
            _ if DASHES.contains(&first) => self.push(Token::Joint, letter),
            _ => self.word(rest),
        }
    }

    /// Passes over a variation of PGN, which is not played and so may hold any move of chess.
    fn variation(&mut self, rest: &'t str) -> usize {
        let mut depth = 0_usize;
        let mut is_in_comment = false;
        for (offset, letter) in rest.char_indices() {
            match letter {
                '{' | '}' => is_in_comment = letter == '{',
                '(' if !is_in_comment => depth += 1,
                ')' if !is_in_comment && depth == 1 => return offset + 1,
                ')' if !is_in_comment => depth -= 1,
                _ => {}
            }
        }
        self.refuse(&rest[..1], "is never closed", "end the variation with `)`");
        rest.len()
    }

    fn begins_line(&self, rest: &str) -> bool {
        let before = &self.problems.text[..self.problems.span_of(rest).start];
        before.chars().rfind(|&letter| letter != ' ').is_none_or(|letter| letter == '\n')
    }

    /// Reads `(4 steps)` or `in 4 moves`, if it comes after a square.
    fn steps(&mut self, rest: &'t str) -> Option<usize> {
        let is_square = |&&(token, text): &&Lexeme<'_>| {
            matches!(token, Token::Square(..)) || token == Token::Word && is_number(text)
        };
        self.lexemes.last().filter(is_square)?;
        let inside = rest.strip_prefix('(');
        let number = inside.or(rest.strip_prefix("in ")).unwrap_or(rest);
        let (count, after) = number.split_at(digits(number));
        let count = count.parse().ok()?;
        let after = after.trim_start_matches(' ');
        let unit = after.split(|letter: char| !letter.is_alphabetic()).next()?;
        if !["step", "move", "jump", "hop"].contains(&unit.to_lowercase().trim_end_matches('s')) {
            return None;
        }
        let end = &after[unit.len()..];
        let end = if inside.is_some() { end.strip_prefix(')')? } else { end };
        Some(self.push(Token::Steps(count), &rest[..rest.len() - end.len()]))
    }

    /// Reads a number as a square, if the puzzle numbers its squares. The number must stand beside
    /// a dash, as in `3-8`, or in a plain list such as `3 8 4`. If some piece's symbol is a number
    /// too, a plain list is left to be read as pieces.
    fn numbered_square(&mut self, rest: &'t str) -> Option<usize> {
        let (number, after) = rest.split_at(digits(rest));
        let after = after.trim_start_matches(' ');
        // In `1 - 8-3` the spaced dash sets off the move's number.
        let sets_off_number = rest[number.len()..].strip_prefix(" - ").is_some_and(|walk| {
            digits(walk) > 0 && walk[digits(walk)..].starts_with(DASHES) && self.begins_line(rest)
        });
        let is_joined = !self.is_first_of_walk()
            || after.starts_with(DASHES) && !sets_off_number
            || after.starts_with("to ");
        if self.context.numbered_board().is_none() || number.is_empty() {
            return None;
        }
        let setup = self.context.setup?;
        let is_listed = || {
            let next = after.trim_start_matches([',', ' ']);
            let follows_square =
                self.lexemes.last().is_some_and(|last| matches!(last.0, Token::Square(..)));
            let after_next = next[digits(next)..].trim_start_matches(' ');
            let ends_list = next.is_empty() || next.starts_with(['\n', '(']);
            let goes_on = digits(next) > 0
                && !after_next.starts_with(DASHES)
                && !after_next.starts_with(['t', '.', ':', ')']);
            // A comma with no space after it makes a pair of coordinates.
            let is_pair = after.strip_prefix(',').is_some_and(|rank| digits(rank) > 0);
            (goes_on || ends_list && follows_square)
                && !is_pair
                && !setup.pieces.iter().any(|piece| is_number(&piece.symbol))
        };
        if !is_joined && !is_listed() {
            return None;
        }
        match self.context.numbered_square(number)? {
            Ok(square) => self.lexemes.push((Token::Square(square, 0), number)),
            Err(error) => self.problems.push(&self.problems.span_of(number), error),
        }
        Some(number.len())
    }

    /// Reads a square that is given by its file and rank, such as `4,5` or `(4, 5)`.
    fn pair(&mut self, rest: &'t str) -> Option<usize> {
        let bracketed = BRACKETS.iter().find_map(|&(open, close)| {
            let inside = rest.strip_prefix(open)?.trim_start_matches(' ');
            let after =
                inside[pair_length(inside)?..].trim_start_matches(' ').strip_prefix(close)?;
            Some(rest.len() - after.len())
        });
        let bare = || {
            let length = pair_length(rest)?;
            let after = rest[length..].trim_start_matches(' ');
            let is_joined = self.lexemes.last().is_some_and(|last| last.0 == Token::Joint)
                || after.starts_with(DASHES)
                || after.starts_with("to ");
            // With no dash beside it, `2, 6` may begin a list of numbered pieces.
            let is_label = self.context.has_symbol(&rest[..digits(rest)]);
            (is_joined || !is_label && !rest[..length].contains(' ')).then_some(length)
        };
        let text = &rest[..bracketed.or_else(bare)?];
        match Square::read(text, self.context.zero_based) {
            Ok((square, _))
                if self.context.numbered_board().is_some() && self.is_off_board(square) =>
            {
                let help =
                    "if these are two numbered squares, put a dash between them, as in `3-8`";
                self.refuse(text, "is off the board as a file and a rank", help);
            }
            Ok((square, _)) => self.lexemes.push((Token::Square(square, 0), text)),
            Err(error) => self.problems.push(&self.problems.span_of(text), error),
        }
        Some(text.len())
    }

    /// Reads a move's number: `12.`, `3...`, `3:`, `3)` or `(3)`. It also passes over the result of
    /// a game, such as `1-0`, which says nothing about the moves.
    fn numbering(&mut self, rest: &'t str) -> Option<usize> {
        let is_result = |result: &&&str| {
            rest.strip_prefix(**result)
                .is_some_and(|after| after.chars().next().is_none_or(char::is_whitespace))
        };
        if let Some(result) = RESULTS.iter().find(is_result) {
            return Some(result.len());
        }
        let number = rest.strip_prefix('(').unwrap_or(rest);
        let after = &number[digits(number)..];
        let is_bracketed = number.len() < rest.len();
        let end = match after.strip_prefix(')') {
            Some(end) if is_bracketed || self.open_brackets == 0 => end,
            _ if is_bracketed => after,
            _ => after.trim_start_matches(['.', ':']),
        };
        if digits(number) == 0 || end.len() == after.len() {
            return None;
        }
        self.push(Token::Numbering, &number[..digits(number)]);
        let is_black = after.trim_start_matches(['.', ' ']).starts_with('…')
            || after.starts_with("..")
            || end.trim_start_matches(' ').starts_with("..");
        self.push(Token::ToMove(if is_black { Color::Black } else { Color::White }), &end[..0]);
        Some(rest.len() - end.len())
    }

    /// Reads a tag of PGN. Only the `FEN` tag matters, and it must give the puzzle's start.
    /// `bracketed` is the text up to the first `]`, which is blamed if this is no tag.
    fn tag(&mut self, bracketed: &'t str, rest: &'t str) -> usize {
        let Some(tag) = pgn::tag(rest) else {
            return self.refuse(bracketed, "is neither a square nor a tag of PGN", MOVE_HELP);
        };
        self.is_pgn = true;
        if std::mem::take(&mut self.has_played) {
            let help = "keep one game in each file";
            self.refuse(&rest[..tag.length], "begins a second game", help);
        }
        if tag.name == "FEN"
            && let Some(setup) = self.context.setup
            && let Some(side) = pgn::check_start(self.problems, tag.value, setup)
        {
            self.push(Token::ToMove(side), &rest[..0]);
        }
        tag.length
    }

    /// Whether `after`, which follows a word, begins with the `#` of checkmate and not of a
    /// comment.
    fn is_mate_mark(&self, word: &str, after: &str) -> bool {
        let Some(after) = after.strip_prefix('#') else { return false };
        if !is_short_move(word) {
            return false;
        }
        let next = after.trim_start_matches(['!', '?', ' ']);
        let next_word = next.split_whitespace().next().unwrap_or_default();
        let is_movetext = next.starts_with(['{', '(', '$', '*'])
            || is_short_move(next_word)
            || digits(next_word) > 0 && next_word.contains(['.', '-']);
        self.is_pgn || self.open_brackets > 0 || is_movetext
    }

    /// Reads a word: one or more squares, the name of a piece, or a filler such as `from`.
    fn word(&mut self, rest: &'t str) -> usize {
        let ends_word = |letter: char| {
            letter.is_whitespace()
                || DASHES.contains(&letter)
                || SEPARATORS.contains(letter)
                || "(){#".contains(letter)
        };
        let whole = &rest[..rest.find(ends_word).unwrap_or(rest.len())];
        // An annotation such as `$1` may touch its move.
        let whole = match whole.find('$') {
            Some(end) if end > 0 && !self.context.has_symbol(whole) => &whole[..end],
            _ => whole,
        };
        let word = whole.trim_end_matches(['.', '!', '?', '+', ':']);
        let is_mark = word.chars().count() == 1 && !word.starts_with(char::is_alphanumeric);
        let is_annotation = word.strip_prefix('$').is_some_and(is_number);
        // As in `Move 1: from d4 to c2`.
        let is_filler =
            ["from", "move", "step"].iter().any(|filler| word.eq_ignore_ascii_case(filler));
        if word.eq_ignore_ascii_case("to") {
            self.push(Token::Joint, word);
        } else if self.squares(word) {
            // Its tokens have been added.
        } else if self.context.has_symbol(word) || naming::is_glyph(word) || is_number(word) {
            self.push(Token::Word, word);
        } else if let Some(length) = naming::description_length(rest) {
            return self.push(Token::Word, &rest[..length]);
        } else if word.is_empty() || is_mark || is_annotation || is_filler {
            // Bullets, arrows and marks of praise are punctuation.
        } else if word.chars().count() == 1 && word != "x" {
            self.push(Token::Word, word);
        } else if word == "x" {
            self.refuse(word, "marks a capture", CAPTURE_HELP);
        } else {
            self.refuse(word, "is not a move", MOVE_HELP);
        }
        let has_mate_mark = self.is_mate_mark(whole, &rest[whole.len()..]);
        if has_mate_mark { whole.len() + "#".len() } else { whole.len() }
    }

    /// Adds the tokens of a word such as `d4`, `Nd4`, `d4c2` or `N1d2`. Returns false, and adds
    /// nothing, for any other word.
    fn squares(&mut self, word: &'t str) -> bool {
        let mut names = Vec::new();
        let mut rest = word;
        while let Some(letters) = rest.find(|letter: char| letter.is_ascii_digit()) {
            let (name, after) = rest.split_at(letters + digits(&rest[letters..]));
            names.push(name);
            rest = after;
        }
        if !rest.is_empty() || names.is_empty() {
            return false;
        }
        if self.is_short_by_rank(&names) {
            self.push(Token::Short, word);
            return true;
        }
        let Some(tokens) = names.iter().map(|name| self.square(name)).collect::<Option<Vec<_>>>()
        else {
            return false;
        };
        for (index, (token, name)) in tokens.into_iter().zip(names).enumerate() {
            // The capture `Nxd4` reads as a square on the file `xd`, which is far off the board.
            if matches!(token, Token::Square(square, _) if self.is_off_board(square))
                && name
                    .trim_end_matches(char::is_numeric)
                    .strip_suffix(char::is_alphabetic)
                    .is_some_and(|head| head.contains('x'))
            {
                self.refuse(word, "is a capture", CAPTURE_HELP);
            }
            if index > 0 {
                self.push(Token::Joint, &name[..0]);
            }
            self.push(token, name);
        }
        true
    }

    fn is_off_board(&self, square: Square) -> bool {
        self.context.setup.is_some_and(|setup| setup.board.cell(square).is_none())
    }

    /// Whether `names` are the two parts of a move such as `N1d2`: a piece with the rank that it
    /// stands on, and its destination.
    fn is_short_by_rank(&self, names: &[&str]) -> bool {
        let [first, second] = names else { return false };
        let piece = first.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let is_capital = piece.len() == 1 && piece.starts_with(char::is_uppercase);
        self.context.setup.is_some()
            && (is_capital || naming::is_glyph(piece))
            && second.starts_with(|letter: char| letter.is_ascii_lowercase())
    }

    /// The token for `name`, which is a square with or without a piece's letter before it. Wide
    /// boards have files such as `nd`, so `nd4` can be read in both ways.
    fn square(&self, name: &str) -> Option<Token> {
        let (first, second) = name.chars().next_tuple()?;
        let whole = name.parse::<Square>().ok();
        let after_piece = name[first.len_utf8()..].parse::<Square>().ok();
        let has_piece = match (whole, after_piece, self.context.setup) {
            (None, ..) => !first.is_ascii_digit(),
            (_, None, _) => false,
            // A capital before a small letter is a piece, and not the first letter of a file.
            _ if first.is_ascii_uppercase() && second.is_ascii_lowercase() => true,
            _ if self.is_printout_line => false,
            // The board shows which of the two readings is a square.
            (Some(whole), Some(rest), Some(_)) => {
                self.is_off_board(whole) && !self.is_off_board(rest)
            }
            // Without the board, only the letters for a knight are taken for a piece, and only
            // before one of the 26 files that have a single letter.
            (_, Some(rest), None) => {
                "nwb".contains(first.to_ascii_lowercase())
                    && rest.file <= 26
                    && self.is_first_of_walk()
            }
        };
        Some(if has_piece {
            Token::Square(after_piece?, first.len_utf8())
        } else {
            Token::Square(whole?, 0)
        })
    }

    fn is_first_of_walk(&self) -> bool {
        self.lexemes.last().is_none_or(|last| last.0 != Token::Joint)
    }
}

pub(super) const MOVE_HELP: &str =
    "write moves such as `d4-c2`, `d4-c2-a3` or `Nc2`, and start a comment with `#`";
const CAPTURE_HELP: &str =
    "nothing is captured in these puzzles: write the move as `d4-c2` or `Nc2`";
