//! What a picture shows, before anything has a place or a look.
//!
//! [`PictureContent`] holds what all pictures have in common: a board, a title and notes. Its
//! [`Subject`] holds the rest, and each subject that needs some working out has a file here.
//!
//! Squares are named by their index in reading order, which is also their node in the move graph.

mod argument;
mod edges;
mod key;
mod node_pair;
mod positions;
mod puzzle;
mod search;
mod task;

use itertools::{Itertools, chain};

pub(crate) use argument::{Annotations, MarkedEdges};
pub(crate) use edges::{EdgeGroup, LineStyle, line_styles};
pub(crate) use key::how_pieces_move;
use key::key_to_tokens;
pub(crate) use node_pair::NodePair;
pub(crate) use positions::ReachablePositions;
pub(crate) use puzzle::{ShownPuzzle, answer_in_words, target_in_words};
pub(crate) use search::SearchLevels;

use super::options::{PictureFormat, PictureOptions, View};
use crate::board::{Board, Movement, Notation, Square};
use crate::error::Error;
use crate::graph::{Navigator, TourOptions};
use crate::limits::Budget;
use crate::number::counted;
use crate::puzzle::{Goal, GoalSquares, Kind, Puzzle, Setup, Solution};
use crate::remedy::Remedy;
use crate::search::{Explanation, Outcome};

const MAX_EDGES: usize = 200_000;

/// The piece on each square, by the square's index.
pub(crate) type PiecesBySquare = Vec<Option<Kind>>;

/// Everything that a picture shows.
#[derive(Debug)]
pub(crate) struct PictureContent {
    pub options: PictureOptions,
    /// The board and its pieces. A title, description or source that the options hide is removed.
    pub setup: Setup,
    /// The board's squares, in reading order.
    pub squares: Vec<Square>,
    /// The text on each square. That is the square's name, or in a tour the number of its step.
    pub labels: Vec<String>,
    /// The number of characters in the longest name of a square.
    pub longest_name: usize,
    /// The edges of the move graph if the view draws them, or the moves of a tour in order.
    pub edges: Vec<NodePair>,
    /// The ways of moving that the edges belong to.
    pub movements: Vec<Movement>,
    /// The heading. It is empty if the options hide it.
    pub title: String,
    /// The paragraphs under the heading, on the rules, the pieces and the answer.
    pub notes: Vec<String>,
    pub subject: Subject,
}

/// What a picture is of.
#[derive(Debug)]
pub(crate) enum Subject {
    /// A board with any pieces on it, but no goal.
    Board,
    /// A puzzle, with as much of its answer as is shown.
    Puzzle(ShownPuzzle),
    /// Every reachable position of a puzzle, in a chart that takes the place of the board.
    Positions(ReachablePositions),
    /// A puzzle, annotated with the reason for its answer.
    Argument { goal: Goal, annotations: Annotations },
    /// A tour. Its `given_squares` are highlighted: the first square, and any that the user fixed.
    Tour { given_squares: Vec<Square> },
    /// The levels of a breadth-first search on the board.
    Search(SearchLevels),
}

impl PictureContent {
    /// The part that all subjects share. The subject is [`Subject::Board`] until the caller sets
    /// another.
    fn new(setup: &Setup, options: PictureOptions) -> Result<Self, Error> {
        let options = options.adapted_to(&setup.board);
        let edges = if options.view.draws_edges() { move_graph_edges(setup)? } else { Vec::new() };
        let squares = setup.board.squares().collect_vec();
        let labels =
            squares.iter().map(|&at| setup.board.bare_label(at, options.labels)).collect_vec();
        let mut setup = setup.clone();
        if options.hidden.title {
            setup.title = None;
        }
        if options.hidden.description {
            setup.description = None;
        }
        if options.hidden.source {
            setup.source = None;
        }
        let key = if options.view == View::States { Vec::new() } else { key_to_tokens(&setup) };
        let title = match &setup.title {
            Some(title) => title.clone(),
            None if options.hidden.title => String::new(),
            None if setup.board.is_graph() => {
                format!("A graph of {}", setup.board.terms().count(squares.len()))
            }
            None => format!("The {}x{} board", setup.board.files(), setup.board.ranks()),
        };
        Ok(Self {
            options,
            longest_name: labels.iter().map(|label| label.chars().count()).max().unwrap_or(0),
            labels,
            squares,
            edges,
            movements: setup.movements(),
            title,
            notes: setup.description.clone().into_iter().chain(key).collect(),
            setup,
            subject: Subject::Board,
        })
    }

    pub fn of_setup(setup: &Setup, options: PictureOptions) -> Result<Self, Error> {
        if options.view == View::States || options.at.is_some() {
            return Err(Error::invalid(
                "this picture needs a puzzle, with pieces and a goal",
                "give one, or draw the board or its graph as it stands",
            ));
        }
        let mut content = Self::new(setup, options)?;
        if !options.hidden.description {
            let squares = setup.board.terms().count(content.squares.len());
            content.notes.push(if setup.board.is_graph() {
                format!("{squares} and {}.", counted(content.edges.len(), "edge"))
            } else if options.view.draws_edges() {
                format!("{squares} and {} between them.", counted(content.edges.len(), "move"))
            } else {
                format!("{squares}.")
            });
        }
        content.notes.extend(note_on_joined_sides(&setup.board));
        Ok(content)
    }

    /// `outcome` is what a search found, if one was run. A `brought` solution is the caller's own,
    /// and is shown in place of the outcome's.
    pub fn of_puzzle(
        puzzle: &Puzzle,
        outcome: Option<&Outcome>,
        brought: Option<&Solution>,
        options: PictureOptions,
    ) -> Result<Self, Error> {
        let shown = ShownPuzzle::new(puzzle, outcome, brought, options)?;
        let mut setup = Setup::clone(&puzzle.setup);
        // A picture that hides the answer poses the puzzle, so it must say what the goal is.
        let lacks_task = options.hidden.answer && setup.description.is_none();
        if !options.hidden.goal && (lacks_task || task::has_stock_description(&setup, &puzzle.goal))
        {
            setup.description = Some(puzzle.goal.in_words(&setup, GoalSquares::Pictured));
        }
        let mut content = Self::new(&setup, options)?;
        // The command that designed the puzzle could give the answer away, as `--length 40` does.
        if options.hidden.answer {
            content.omit_command();
        }
        if options.hidden.answer && !options.hidden.description {
            content.notes.extend(task::note_on_free_turns(&setup).map(String::from));
        }
        content.notes.extend(note_on_rules(&puzzle.setup));
        if let Some(outcome) = outcome
            && !options.hidden.answer
        {
            content.notes.push(puzzle::note_on_answer(outcome, brought, puzzle.setup.rules.metric));
        }
        if let Some(played) = options.at {
            content.notes.push(shown.note_on_position_after(played, &content.labels)?);
        }
        Ok(Self { subject: Subject::Puzzle(shown), ..content })
    }

    /// Turns the content of a puzzle into a chart of its positions, under the same title and notes.
    pub fn into_positions(
        mut self,
        puzzle: &Puzzle,
        outcome: Option<&Outcome>,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let mut positions = ReachablePositions::new(puzzle, budget)?;
        if outcome.is_none() || self.options.hidden.answer {
            positions.hide_answer();
        }
        self.notes.push(positions.note(puzzle.setup.rules.metric));
        Ok(Self { subject: Subject::Positions(positions), ..self })
    }

    /// The argument chooses its own view, so this checks the options too.
    pub fn of_explanation(explanation: &Explanation, format: PictureFormat) -> Result<Self, Error> {
        let Puzzle { setup, goal, .. } = &explanation.puzzle;
        let view = argument::clearest_view(explanation);
        let options = PictureOptions { labels: setup.labels, ..PictureOptions::new(format, view) };
        options.check(&setup.board)?;
        let content = Self::new(setup, options)?;
        let annotations = Annotations::new(explanation, &content.edges);
        let notes = key_to_tokens(setup)
            .into_iter()
            .chain(note_on_rules(setup))
            .chain(argument::notes(explanation));
        let subject = Subject::Argument { goal: Goal::clone(goal), annotations };
        Ok(Self { notes: notes.collect(), subject, ..content })
    }

    pub fn of_tour(
        board: &Board,
        tour: &[Square],
        wanted: &TourOptions,
        options: PictureOptions,
    ) -> Result<Self, Error> {
        let TourOptions { closed, movement, .. } = *wanted;
        let mut visits: Vec<usize> =
            tour.iter().map(|&square| board.require(square)).try_collect()?;
        let mut labels = vec![String::new(); board.square_count()];
        for (step, &square) in (1_usize..).zip(&visits) {
            labels[square] = step.to_string();
        }
        if closed {
            visits.extend(visits.first().copied());
        }
        let first = tour.first().copied();
        let extent = board.terms().count(tour.len());
        let summary = first.map(|first| format!("{extent}, from {}.", board.written(first)));
        let article = if closed { "A closed" } else { "A" };
        let title = if board.is_graph() {
            format!("{article} tour of the graph")
        } else {
            format!("{article} {movement}'s tour")
        };
        let clues = wanted.clues.iter().map(|&(square, _)| square);
        let given_squares = first.into_iter().chain(wanted.to).chain(clues).collect();
        Ok(Self {
            labels,
            edges: visits.into_iter().tuple_windows().collect(),
            movements: vec![movement],
            title,
            notes: summary.into_iter().chain(note_on_joined_sides(board)).collect(),
            subject: Subject::Tour { given_squares },
            ..Self::new(&board.clone().into(), options)?
        })
    }

    pub fn of_search(
        setup: &Setup,
        navigator: &mut Navigator,
        from: Square,
        to: Option<Square>,
        notation: Notation,
        options: PictureOptions,
    ) -> Result<Self, Error> {
        let levels = SearchLevels::new(setup, navigator, from, to, options.format)?;
        let movement = navigator.movement();
        let name = |square: Square| {
            if setup.board.is_graph() { setup.board.name(square) } else { square.written(notation) }
        };
        let mut notes = key_to_tokens(setup);
        notes.extend(levels.notes_on_method(movement));
        notes.extend(note_on_joined_sides(&setup.board));
        notes.extend(to.map(|to| levels.note_on_result(&name(to))));
        Ok(Self {
            labels: setup.board.squares().map(name).collect(),
            movements: vec![movement],
            title: format!("Breadth-first search from {}", name(from)),
            notes,
            subject: Subject::Search(levels),
            ..Self::new(setup, options)?
        })
    }

    /// The goal, if the picture is of a puzzle on its board.
    pub fn goal(&self) -> Option<&Goal> {
        match &self.subject {
            Subject::Puzzle(ShownPuzzle { goal, .. }) | Subject::Argument { goal, .. } => {
                Some(goal)
            }
            Subject::Board | Subject::Positions(_) | Subject::Tour { .. } | Subject::Search(_) => {
                None
            }
        }
    }

    /// The goal, unless the options hide its marks.
    pub fn marked_goal(&self) -> Option<&Goal> {
        if self.options.hidden.goal { None } else { self.goal() }
    }

    /// What a player must do, and under which rules, in sentences. It is empty without a goal.
    pub fn task(&self) -> Vec<String> {
        let setup = &self.setup;
        if self.goal().is_none() {
            return Vec::new();
        }
        let goal = self.marked_goal().map(|goal| goal.in_words(setup, GoalSquares::Pictured));
        let basic_rules = task::basic_rules(setup).to_owned();
        let turns = task::note_on_free_turns(setup).map(String::from);
        chain!(goal, [basic_rules], turns, key_to_tokens(setup), note_on_rules(setup)).collect()
    }

    /// Leaves out a source that is only the command that designed the puzzle.
    pub fn omit_command(&mut self) {
        self.setup.source.take_if(|source| task::is_command(source));
    }

    /// What a booklet prints above this puzzle: its description or else its goal, and its special
    /// rules. The booklet explains the pieces once, on its first page.
    pub fn notes_for_booklet(&self) -> Vec<String> {
        let setup = &self.setup;
        let goal = self.marked_goal().map(|goal| goal.in_words(setup, GoalSquares::Pictured));
        chain!(setup.description.clone().or(goal), note_on_rules(setup)).collect()
    }

    /// The moves of the solution that is shown. There are none unless the subject is a puzzle.
    pub fn moves(&self) -> &[NodePair] {
        match &self.subject {
            Subject::Puzzle(puzzle) => &puzzle.moves,
            _ => &[],
        }
    }

    /// Those moves in walks: runs of consecutive moves by one piece.
    pub fn walks(&self) -> impl Iterator<Item = &[NodePair]> {
        self.moves().chunk_by(|(_, landing), (next_start, _)| landing == next_start)
    }

    /// The moves that lead to [`Self::first_position`]. There are none unless the options ask for
    /// the position after some move.
    pub fn moves_already_played(&self) -> &[NodePair] {
        &self.moves()[..self.options.at.unwrap_or(0)]
    }

    /// The position that a still picture shows, or that a strip or an animation begins with.
    pub fn first_position(&self) -> PiecesBySquare {
        let mut pieces: PiecesBySquare =
            self.squares.iter().map(|square| self.setup.start.get(square).copied()).collect();
        for &(from, to) in self.moves_already_played() {
            pieces.swap(from, to);
        }
        pieces
    }
}

fn move_graph_edges(setup: &Setup) -> Result<Vec<NodePair>, Error> {
    let edges = setup.board.joint_edges(&setup.movements()).take(MAX_EDGES + 1).collect_vec();
    if edges.len() > MAX_EDGES {
        return Err(Error::too_large(
            "the graph has more than 200,000 edges, which is too many to draw",
            if setup.board.is_graph() {
                Remedy::ExportGraph.then(" instead")
            } else {
                Remedy::DrawBoardAlone.then(", or ").then(Remedy::ExportGraph)
            },
        ));
    }
    Ok(edges)
}

fn note_on_joined_sides(board: &Board) -> Option<String> {
    board.wrap().in_words().map(|words| format!("Here {words}."))
}

/// A sentence on any special rules. Joined sides count among those.
fn note_on_rules(setup: &Setup) -> Option<String> {
    let rules = setup.special_rules();
    (!rules.is_empty()).then(|| format!("Rules: {}.", rules.join("; ")))
}
