//! Groups the tokens of a solution into written moves.
//!
//! A *walk* is a run of moves by one piece, such as `d4-c2-a3`, and its dashes or arrows are
//! *joints*. A *short move* names only the piece and its destination, such as `Nc2`.

use itertools::Itertools;

use super::context::Context;
use super::lexer::{Lexeme, MOVE_HELP, Token};
use super::written::{MoveForm, WrittenMove};
use crate::board::Square;
use crate::error::quoted;
use crate::number::counted;
use crate::puzzle::{Color, Move, Puzzle};
use crate::read::{Problems, Span, is_number};
use crate::remedy::{Help, Remedy};

struct Parser<'a, 't> {
    problems: &'a mut Problems<'t>,
    context: Context<'a>,
    /// The tokens that are still to be read.
    rest: &'a [Lexeme<'t>],
    /// Whether brackets may hold variations. If all moves are in brackets, as in `(a1-b3) (c1-a2)`,
    /// the brackets are only punctuation.
    has_variations: bool,
    moves: Vec<WrittenMove<'t>>,
    /// The last move number that the text gave.
    number: Option<usize>,
    /// How many more moves there have been than `moves` has entries, as one entry may hold several.
    /// This tells a move's number from a piece's.
    extra_moves: isize,
    /// The side that makes the next move, if the text is a game.
    side: Option<Color>,
}

fn is_move(lexeme: &Lexeme<'_>) -> bool {
    matches!(lexeme.0, Token::Square(..) | Token::Short)
}

/// The moves that `lexemes` spell out. Whatever belongs to no move is noted in `problems`.
pub(super) fn parse<'t>(
    problems: &mut Problems<'t>,
    lexemes: &[Lexeme<'t>],
    context: Context<'_>,
) -> Vec<WrittenMove<'t>> {
    if !lexemes.iter().any(is_move) {
        return pieces_alone(problems, lexemes, context);
    }
    let mut depth = 0_usize;
    let has_variations = lexemes.iter().any(|lexeme| {
        match lexeme.0 {
            Token::Open => depth += 1,
            Token::Close => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth == 0 && is_move(lexeme)
    });
    let mut moves = Parser::new(problems, context, lexemes, has_variations).run();
    // In a game each number covers a white and a black move. A list that numbers every move is no
    // game, and says nothing about the colours.
    let played = moves
        .iter()
        .filter(|written| !matches!(written.form, MoveForm::Bracketed(_) | MoveForm::Onward(_)));
    if played.tuple_windows().any(|(one, next)| one.side == next.side) {
        for written in &mut moves {
            written.side = None;
        }
    }
    moves
}

/// Reads a solution that only says which piece moves each time, such as `3 8 4`.
fn pieces_alone<'t>(
    problems: &mut Problems<'t>,
    lexemes: &[Lexeme<'t>],
    context: Context<'_>,
) -> Vec<WrittenMove<'t>> {
    let words = lexemes
        .iter()
        .filter(|(token, _)| matches!(token, Token::Word | Token::Numbering | Token::Steps(_)));
    let words = words.collect_vec();
    let mut written = Vec::new();
    let is_number_word = |(token, word): &Lexeme<'_>| *token == Token::Word && is_number(word);
    let joined_numbers = lexemes
        .iter()
        .dedup_by(|one, next| one.0 == Token::Joint && next.0 == one.0)
        .tuple_windows()
        .find(|(from, joint, to)| {
            is_number_word(from)
                && joint.0 == Token::Joint
                && is_number_word(to)
                && !context.has_symbol(from.1)
        });
    if let Some(((_, from), _, (_, to))) = joined_numbers {
        problems.add(
            &(problems.span_of(from).start..problems.span_of(to).end),
            "this move gives its squares as numbers, but they have names here",
            Help::from("write names, as in `d4-c2`, or ").then(Remedy::NumberSquares),
        );
        return written;
    }
    for (index, &&(token, word)) in words.iter().enumerate() {
        // `4.` is a move's number if a piece follows it. Otherwise it is the piece 4 at the end of
        // a sentence.
        if token == Token::Numbering
            && words.get(index + 1).is_some_and(|next| next.0 == Token::Word)
        {
            continue;
        }
        let span = problems.span_of(word);
        if context.has_symbol(word) {
            written.push(WrittenMove::new(span, Some(word), MoveForm::PieceAlone));
        } else {
            problems.add(
                &span,
                format!("{} is neither a move nor a piece's symbol", quoted(word)),
                MOVE_HELP,
            );
        }
    }
    written
}

impl<'a, 't> Parser<'a, 't> {
    fn new(
        problems: &'a mut Problems<'t>,
        context: Context<'a>,
        rest: &'a [Lexeme<'t>],
        has_variations: bool,
    ) -> Self {
        Self {
            problems,
            context,
            rest,
            has_variations,
            moves: Vec::new(),
            number: None,
            extra_moves: 0,
            side: None,
        }
    }

    fn push(&mut self, span: Span, piece: Option<&'t str>, form: MoveForm<'t>) {
        self.moves.push(WrittenMove { side: self.side, ..WrittenMove::new(span, piece, form) });
        self.side = self.side.map(Color::other);
    }

    fn run(mut self) -> Vec<WrittenMove<'t>> {
        while let Some(&(token, text)) = self.rest.first()
            && self.moves.len() <= Puzzle::MAX_MOVES
        {
            match token {
                Token::Square(..) | Token::Short => self.walk(None),
                Token::Word => self.word(text),
                Token::Open if self.has_variations => self.bracketed(),
                Token::Numbering => {
                    self.number = text.parse().ok().or(self.number);
                    self.skip(1);
                }
                Token::LineEnd => self.line_end(),
                Token::ToMove(side) => {
                    self.side = Some(side);
                    self.skip(1);
                }
                Token::Steps(_) => {
                    let help =
                        "put it after the first and the last square, as in `a1-c1 (2 steps)`";
                    self.refuse(text, "follows no move", help);
                    self.skip(1);
                }
                _ => self.skip(1),
            }
        }
        self.moves
    }

    /// Passes over a line end. A long walk may be broken before an arrow, which then begins the
    /// next line.
    fn line_end(&mut self) {
        self.skip(1);
        let joints = self.rest.iter().take_while(|(token, _)| *token == Token::Joint);
        let is_arrow = joints.clone().any(|(_, text)| [">", "→"].contains(text));
        if let Some(&(Token::Square(square, 0), text)) = self.rest.get(joints.count())
            && is_arrow
        {
            self.moves.push(WrittenMove::new(
                self.problems.span_of(text),
                None,
                MoveForm::Onward(square),
            ));
            self.extra_moves -= 1;
        }
    }

    fn skip(&mut self, count: usize) {
        self.rest = &self.rest[count..];
    }

    fn refuse(&mut self, text: &str, fault: &str, help: &str) {
        self.problems.add(&self.problems.span_of(text), format!("{} {fault}", quoted(text)), help);
    }

    /// Reads a word. It is the next move's number, the name of the piece that makes the next move,
    /// or the name of the piece that made the move before it on the same line.
    fn word(&mut self, word: &'t str) {
        self.skip(1);
        let fillers =
            self.rest.iter().take_while(|(token, _)| matches!(token, Token::Joint | Token::Close));
        let next = self.rest.get(fillers.clone().count());
        let comes_before_move = next.is_some_and(is_move);
        let move_number = word.parse().ok().filter(|&number| self.could_number_next_move(number));
        let is_short = comes_before_move && self.walk_length(fillers.clone().count()) == 1;
        if move_number.is_some()
            && !(is_short && self.context.has_symbol(word))
            && (comes_before_move || next.is_some_and(|next| next.0 == Token::Word))
        {
            self.number = move_number;
        } else if is_number(word) && self.context.setup.is_some() && !self.context.has_symbol(word)
        {
            self.refuse(word, "is neither a move's number nor a piece's symbol", MOVE_HELP);
        } else if comes_before_move {
            self.skip(fillers.count());
            self.walk(Some(word));
        } else if let Some(last) = self.moves.last_mut().filter(|last| {
            (last.piece.is_none() || matches!(last.form, MoveForm::Spaced { last_piece: None, .. }))
                && !is_number(word)
                && !self.problems.text[last.span.end..self.problems.span_of(word).start]
                    .contains('\n')
        }) {
            match &mut last.form {
                MoveForm::Spaced { last_piece, .. } => *last_piece = Some(word),
                _ => last.piece = Some(word.into()),
            }
        } else {
            self.refuse(word, "belongs to no move", MOVE_HELP);
        }
    }

    /// Whether `number` follows from the count of the moves so far, or from the last number given.
    fn could_number_next_move(&self, number: usize) -> bool {
        let by_count = self.moves.len().saturating_add_signed(self.extra_moves + 1);
        let follows_last = match self.number {
            Some(last) => number.saturating_sub(1) == last,
            None => number <= 1,
        };
        number == by_count || follows_last
    }

    /// The number of tokens in the walk that begins at `self.rest[offset]`.
    fn walk_length(&self, offset: usize) -> usize {
        let walk = &self.rest[offset..];
        let Token::Square(mut last, piece) = walk[0].0 else { return 1 };
        let token = |index: usize| walk.get(index).map(|lexeme| lexeme.0);
        // Two squares side by side are a move, unless the first can be a short move of its own.
        let mut length = 1;
        if let Some(Token::Square(second, 0)) = token(1)
            && (piece == 0 || token(2) != Some(Token::Joint))
        {
            length = 2;
            last = second;
        }
        loop {
            let joints =
                walk[length..].iter().take_while(|(token, _)| *token == Token::Joint).count();
            // A walk may go on in the next line, unless that line begins with the same square.
            let wraps = usize::from(token(length + joints) == Some(Token::LineEnd));
            match token(length + joints + wraps) {
                Some(Token::Square(next, _)) if joints > 0 && (wraps == 0 || next != last) => {
                    length = length + joints + wraps + 1;
                    last = next;
                }
                _ => return length,
            }
        }
    }

    /// Reads three or more squares that have only spaces between them, and returns whether those
    /// came next. `named` is the piece that the text has named before them.
    fn spaced_squares(&mut self, named: Option<&'t str>) -> bool {
        let is_joined =
            |index: usize| self.rest.get(index + 1).is_some_and(|next| next.0 == Token::Joint);
        let mut squares = Vec::new();
        let mut piece = named;
        let mut length = 0;
        let mut on_this_line = 0;
        for (index, &(token, text)) in self.rest.iter().enumerate() {
            match token {
                Token::Square(_, prefix) if index == 0 => {
                    piece = piece.or((prefix > 0).then(|| &text[..prefix]));
                }
                // After a whole number of pairs, a square with a joint begins a move of its own.
                Token::Square(_, 0)
                    if !(is_joined(index) && (squares.len() % 2 == 0 || on_this_line == 0)) => {}
                // A walk may run on over lines. Two squares are a whole move, and so is one with
                // its piece.
                Token::LineEnd if on_this_line != 2 && (squares.len() > 1 || piece.is_none()) => {
                    on_this_line = 0;
                }
                _ => break,
            }
            if let Token::Square(square, _) = token {
                squares.push((square, self.problems.span_of(text)));
                on_this_line += 1;
                length = index + 1;
            }
        }
        let [(_, first), _, .., (_, last)] = &squares[..] else { return false };
        let span = first.start..last.end;
        // A walk with joints may go on from the last square.
        let count = squares.len();
        self.skip(if is_joined(length - 1) { length - 1 } else { length });
        if self.rest.first().is_some_and(|next| next.0 == Token::Steps(count - 1)) {
            self.skip(1);
        }
        self.extra_moves += (count / 2 - 1).cast_signed();
        self.push(span, piece, MoveForm::Spaced { squares, last_piece: None });
        true
    }

    /// Reads one walk or one short move. `named` is the piece that the text has named before it.
    fn walk(&mut self, named: Option<&'t str>) {
        if self.spaced_squares(named) {
            return;
        }
        let (walk, rest) = self.rest.split_at(self.walk_length(0));
        self.rest = rest;
        if let [(token, text)] = *walk {
            let prefix = match token {
                Token::Square(_, prefix) => prefix,
                _ => text.ceil_char_boundary(1),
            };
            match (named, &text[..prefix]) {
                (None, "") => self.refuse(
                    text,
                    "names only one square",
                    "give both squares, as in `d4-c2`, or the piece, as in `Nc2`",
                ),
                (Some(word), "") => self.short(text, word, text),
                (None, piece) => self.short(text, piece, &text[prefix..]),
                (Some(word), _) => self.refuse(word, "belongs to no move", MOVE_HELP),
            }
            return;
        }
        let squares = walk.iter().filter_map(|&(token, text)| match token {
            Token::Square(square, prefix) => Some((square, &text[..prefix], text)),
            _ => None,
        });
        let moves = squares.clone().count() - 1;
        let steps = self.steps(moves);
        let mut named = named;
        for (start, end) in squares.tuple_windows::<((Square, &str, &str), _)>() {
            let (from, from_prefix, from_text) = start;
            let (to, to_prefix, to_text) = end;
            let span = self.problems.span_of(from_text).start..self.problems.span_of(to_text).end;
            // A name before the walk goes with its first move. Otherwise a square may have the
            // piece's letter as a prefix.
            let prefix = [from_prefix, to_prefix].into_iter().find(|prefix| !prefix.is_empty());
            let piece = named.take().or(prefix);
            let ends = Move { from, to };
            self.push(
                span,
                piece,
                steps.map_or(MoveForm::Long(ends), |steps| MoveForm::Route(ends, steps)),
            );
        }
    }

    /// Reads any `(4 steps)` after a walk, of which this number of `moves` was written out. Returns
    /// the number of steps if the walk gives only its two ends.
    fn steps(&mut self, moves: usize) -> Option<usize> {
        let &(Token::Steps(steps), text) = self.rest.first()? else { return None };
        self.skip(1);
        if moves > 1 && steps != moves {
            let fault = format!("follows {}", counted(moves, "move"));
            self.refuse(
                text,
                &fault,
                "give every square on the way, or only the first and the last",
            );
        }
        (moves == 1).then_some(steps)
    }

    fn short(&mut self, text: &'t str, piece: &'t str, rest: &'t str) {
        self.push(self.problems.span_of(text), Some(piece), MoveForm::Short(rest));
    }

    /// Reads moves in brackets. In PGN they are a variation, which is not played, so they are
    /// dropped. In other notations the position decides what they are, when they are replayed.
    fn bracketed(&mut self) {
        let opening = self.rest[0].1;
        let mut depth = 0;
        let closing = self.rest.iter().position(|(token, _)| {
            match token {
                Token::Open => depth += 1,
                Token::Close => depth -= 1,
                _ => {}
            }
            depth == 0
        });
        let Some(closing) = closing else {
            self.refuse(opening, "is never closed", "end the variation with `)`");
            return self.skip(self.rest.len());
        };
        let inside = &self.rest[1..closing];
        if !inside.iter().any(is_move) {
            return self.skip(1);
        }
        let span =
            self.problems.span_of(opening).start..self.problems.span_of(self.rest[closing].1).end;
        self.skip(closing + 1);
        let moves = Parser::new(&mut *self.problems, self.context, inside, false).run();
        let is_pgn = inside[0].0 == Token::Numbering
            || moves.iter().any(|written| matches!(written.form, MoveForm::Short(_)));
        if !is_pgn || self.moves.is_empty() {
            self.moves.push(WrittenMove::new(span, None, MoveForm::Bracketed(moves)));
        }
    }
}
