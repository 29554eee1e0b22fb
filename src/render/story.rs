//! What a picture is about, before anything has a place: squares, edges, pieces, moves and words.

use std::sync::OnceLock;

use itertools::Itertools;

use super::edges::Group;
use super::levels::Levels;
use super::marks::Marks;
use super::states::States;
use super::{PictureOptions, View};
use crate::board::{Board, Movement, Square};
use crate::error::Error;
use crate::graph::TourOptions;
use crate::limits::Budget;
use crate::number::counted;
use crate::puzzle::{Goal, Kind, Metric, Move, Puzzle, Setup, Solution, Verdict};
use crate::search::Outcome;

const MAX_EDGES: usize = 200_000;

/// The piece on each square, by index in reading order.
pub(super) type Occupants = Vec<Option<Kind>>;

#[derive(Debug)]
pub(super) struct Story {
    pub options: PictureOptions,
    pub setup: Setup,
    pub goal: Option<Goal>,
    pub squares: Vec<Square>,
    pub labels: Vec<String>,
    pub edges: Vec<(usize, usize)>,
    /// The same by sort of piece, once they are needed: over the board, and on the graph.
    pub edge_groups: [OnceLock<Vec<Group>>; 2],
    /// Whose moves the edges are.
    pub movements: Vec<Movement>,
    /// Whether the edges are a tour, in order.
    pub is_tour: bool,
    /// The squares of a tour that stand out: its first, and those that were given.
    pub given: Vec<Square>,
    /// The solution that is shown.
    pub moves: Vec<(usize, usize)>,
    /// The length of a shortest solution, if that is proved.
    pub optimum: Option<usize>,
    /// Why there is no solution, if that is proved.
    pub refutation: Option<String>,
    pub title: String,
    /// Sentences on the rules and the answer.
    pub notes: Vec<String>,
    /// What an argument draws on the squares and edges.
    pub marks: Option<Marks>,
    /// A search that is drawn on the board, instead of its usual tiles.
    pub levels: Option<Levels>,
    /// The graph of positions, which is drawn instead of the board.
    pub states: Option<States>,
}

impl Story {
    /// The board and its pieces, with the edges only if the view draws them.
    pub fn new(setup: &Setup, options: PictureOptions) -> Result<Self, Error> {
        let mut edges = Vec::new();
        if options.view.has_moves() {
            edges.extend(setup.board.joint_edges(&setup.movements()).take(MAX_EDGES + 1));
        }
        if edges.len() > MAX_EDGES {
            return Err(Error::too_large(
                "there are more than 200,000 moves between the squares, which is too many to draw",
                "draw the board alone, or export the graph",
            ));
        }
        let squares = setup.board.squares().collect_vec();
        let label = |(index, &square): (usize, &Square)| options.labels.of(index, square);
        let size = format!("The {}x{} board", setup.board.files(), setup.board.ranks());
        let hidden = options.hidden;
        let mut setup = setup.clone();
        setup.title.take_if(|_| hidden.title);
        setup.description.take_if(|_| hidden.description);
        setup.source.take_if(|_| hidden.source);
        Ok(Self {
            options,
            labels: squares.iter().enumerate().map(label).collect(),
            title: setup.title.clone().or((!hidden.title).then_some(size)).unwrap_or_default(),
            notes: setup.description.clone().into_iter().collect(),
            goal: None,
            refutation: None,
            states: None,
            movements: setup.movements(),
            edge_groups: Default::default(),
            is_tour: false,
            given: Vec::new(),
            levels: None,
            moves: Vec::new(),
            optimum: None,
            marks: None,
            edges,
            squares,
            setup,
        })
    }

    pub fn of_setup(setup: &Setup, options: PictureOptions) -> Result<Self, Error> {
        if options.view == View::States || options.at.is_some() {
            return Err(Error::invalid(
                "this picture needs a puzzle, with pieces and a goal",
                "give one, or draw the board or its graph as it stands",
            ));
        }
        let mut story = Self::new(setup, options)?;
        let squares = counted(story.squares.len(), "square");
        story.notes.extend((!options.hidden.description).then(|| match story.edges.len() {
            _ if !options.view.has_moves() => format!("{squares}."),
            edges => format!("{squares} and {} between them.", counted(edges, "move")),
        }));
        story.notes.extend(story.joins());
        Ok(story)
    }

    /// A sentence on the sides that are joined, if any are.
    pub fn joins(&self) -> Option<String> {
        self.setup.board.wrap().in_words().map(|words| format!("Here {words}."))
    }

    /// The same with any special rules.
    pub fn rules(&self) -> Option<String> {
        let rules = self.setup.special_rules();
        (!rules.is_empty()).then(|| format!("Rules: {}.", rules.join("; ")))
    }

    pub fn of_puzzle(
        puzzle: &Puzzle,
        outcome: Option<&Outcome>,
        solution: Option<&Solution>,
        options: PictureOptions,
    ) -> Result<Self, Error> {
        let setup = &puzzle.setup;
        let shown =
            solution.or(outcome.and_then(Outcome::solution)).map_or(&[][..], Solution::moves);
        if !shown.is_empty() && !matches!(puzzle.verify(shown), Verdict::Valid(_)) {
            return Err(Error::invalid(
                "the solution is not one of this puzzle",
                "solve or verify the same puzzle that is drawn",
            ));
        }
        let mut story = Self::new(setup, options)?;
        story.goal = Some(Goal::clone(&puzzle.goal));
        if !options.hidden.answer || options.shows_moves() {
            let indices =
                |step: &Move| setup.board.index_of(step.from).zip(setup.board.index_of(step.to));
            story.moves = shown.iter().filter_map(indices).collect();
        }
        story.notes.extend(story.rules());
        let outcome = outcome.filter(|_| !options.hidden.answer);
        if let Some(outcome) = outcome {
            story.tell(outcome, solution);
        }
        if let Some(played) = options.at {
            story.notes.push(story.moment(played)?);
        }
        Ok(story)
    }

    /// Adds the graph of positions, with a solution marked if it `shows_answer`.
    pub fn add_states(
        &mut self,
        puzzle: &Puzzle,
        shows_answer: bool,
        budget: &Budget,
    ) -> Result<(), Error> {
        let states = States::new(puzzle, shows_answer, budget)?;
        self.notes.push(states.caption(puzzle.setup.rules.metric));
        self.states = Some(states);
        Ok(())
    }

    fn tell(&mut self, outcome: &Outcome, brought: Option<&Solution>) {
        let metric = self.setup.rules.metric;
        match outcome {
            Outcome::Optimal { solution, .. } => self.optimum = Some(solution.length()),
            Outcome::Impossible { reason } => self.refutation = Some(reason.clone()),
            Outcome::Stopped { .. } => {}
        }
        let brought = brought
            .map(|solution| format!(" The one shown takes {}.", metric.counted(solution.length())));
        self.notes.push(answer_in_words(outcome, metric) + &brought.unwrap_or_default());
    }

    /// A sentence on the position after so many moves.
    fn moment(&self, played: usize) -> Result<String, Error> {
        let Some(index) = played.checked_sub(1) else { return Ok("The start.".into()) };
        let &(from, to) = self.moves.get(index).ok_or_else(|| {
            let known = self.moves.len();
            let why = if known == 0 {
                "no solution is known".into()
            } else {
                format!("the solution has {known}")
            };
            Error::invalid(
                format!("there is no move {played}: {why}"),
                format!("give a number from 0 to {known}"),
            )
        })?;
        Ok(format!("After move {played}, {}-{}.", self.labels[from], self.labels[to]))
    }

    pub fn of_tour(board: &Board, tour: &[Square], options: &TourOptions) -> Result<Self, Error> {
        let TourOptions { closed, movement, .. } = *options;
        let order: Vec<usize> =
            tour.iter().map(|&square| board.require(square)).collect::<Result<_, _>>()?;
        let mut labels = vec![String::new(); board.square_count()];
        for (step, &square) in order.iter().enumerate() {
            labels[square] = (step + 1).to_string();
        }
        let view = PictureOptions { view: View::Board, ..PictureOptions::default() };
        let bare = Self::new(&board.clone().into(), view)?;
        let extent =
            tour.first().map(|first| format!("{}, from {first}.", counted(tour.len(), "square")));
        let clues = options.clues.iter().map(|&(square, _)| square);
        Ok(Self {
            edges: order
                .iter()
                .chain(order.first().filter(|_| closed))
                .copied()
                .tuple_windows()
                .collect(),
            movements: vec![movement],
            is_tour: true,
            given: tour.first().copied().into_iter().chain(options.to).chain(clues).collect(),
            title: format!("{} {movement}'s tour", if closed { "A closed" } else { "A" }),
            notes: extent.into_iter().chain(bare.joins()).collect(),
            labels,
            ..bare
        })
    }

    /// The position that is drawn first.
    pub fn start(&self) -> Occupants {
        let mut occupants: Occupants =
            self.squares.iter().map(|square| self.setup.start.get(square).copied()).collect();
        for &(from, to) in self.played() {
            occupants.swap(from, to);
        }
        occupants
    }

    /// The moves that lead to it.
    pub fn played(&self) -> &[(usize, usize)] {
        &self.moves[..self.options.at.unwrap_or(0)]
    }

    /// The runs of moves by one piece.
    pub fn walks(&self) -> impl Iterator<Item = &[(usize, usize)]> {
        self.moves.chunk_by(|first, next| first.1 == next.0)
    }
}

pub(super) fn answer_in_words(outcome: &Outcome, metric: Metric) -> String {
    match outcome {
        Outcome::Optimal { solution, .. } => {
            format!("The shortest solution takes {}.", metric.counted(solution.length()))
        }
        Outcome::Impossible { reason } => format!("Impossible: {reason}."),
        Outcome::Stopped { lower_bound, best: Some(best), .. } => {
            format!(
                "The shortest solution takes between {lower_bound} and {}.",
                metric.counted(best.length())
            )
        }
        Outcome::Stopped { lower_bound: 0, .. } => "No solution has been found yet.".into(),
        Outcome::Stopped { lower_bound, .. } => {
            format!("Any solution takes at least {}.", metric.counted(*lower_bound))
        }
    }
}
