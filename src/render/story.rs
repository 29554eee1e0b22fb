//! What a picture is about, before anything has a place: squares, edges, pieces, moves and words.

use itertools::Itertools;

use super::levels::Levels;
use super::marks::Marks;
use super::{PictureOptions, View};
use crate::board::{Board, Movement, Square};
use crate::error::Error;
use crate::graph::TourOptions;
use crate::number::counted;
use crate::puzzle::{Goal, Kind, Metric, Puzzle, Setup, Solution, Verdict};
use crate::search::Outcome;

const MAX_EDGES: usize = 200_000;

/// The piece on each square, by index in reading order.
pub(super) type Occupants = Vec<Option<Kind>>;

#[derive(Debug)]
pub(super) struct Story {
    pub setup: Setup,
    pub goal: Option<Goal>,
    pub squares: Vec<Square>,
    pub labels: Vec<String>,
    pub edges: Vec<(usize, usize)>,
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
    pub title: String,
    /// Sentences on the rules and the answer.
    pub notes: Vec<String>,
    /// What an argument draws on the squares and edges.
    pub marks: Option<Marks>,
    /// A search that is drawn on the board, instead of its usual tiles.
    pub levels: Option<Levels>,
}

impl Story {
    /// The board and its pieces, with the edges only if the view draws them.
    pub fn new(setup: &Setup, options: PictureOptions) -> Result<Self, Error> {
        let mut edges = Vec::new();
        if !matches!(options.view, View::Board | View::Strip) {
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
        Ok(Self {
            labels: squares.iter().enumerate().map(label).collect(),
            title: setup.title.clone().unwrap_or(size),
            notes: setup.description.clone().into_iter().collect(),
            setup: setup.clone(),
            goal: None,
            movements: setup.movements(),
            is_tour: false,
            given: Vec::new(),
            levels: None,
            moves: Vec::new(),
            optimum: None,
            marks: None,
            edges,
            squares,
        })
    }

    pub fn of_setup(setup: &Setup, options: PictureOptions) -> Result<Self, Error> {
        let mut story = Self::new(setup, options)?;
        let squares = counted(story.squares.len(), "square");
        story.notes.push(match options.view {
            View::Board | View::Strip => format!("{squares}."),
            _ => format!("{squares} and {} between them.", counted(story.edges.len(), "move")),
        });
        story.notes.extend(story.joins());
        Ok(story)
    }

    /// A sentence on the sides that are joined, if any are.
    pub fn joins(&self) -> Option<String> {
        self.setup.board.wrap().in_words().map(|words| format!("Here {words}."))
    }

    pub fn of_puzzle(
        puzzle: &Puzzle,
        outcome: &Outcome,
        solution: Option<&Solution>,
        options: PictureOptions,
    ) -> Result<Self, Error> {
        let setup = &puzzle.setup;
        let shown = solution.or(outcome.solution()).map_or(&[][..], Solution::moves);
        if !shown.is_empty() && !matches!(puzzle.verify(shown), Verdict::Valid(_)) {
            return Err(Error::invalid(
                "the solution is not one of this puzzle",
                "solve or verify the same puzzle that is drawn",
            ));
        }
        let length = |length: usize| {
            counted(length, if setup.rules.metric == Metric::Plays { "play" } else { "move" })
        };
        let (answer, optimum) = match outcome {
            Outcome::Optimal { solution, .. } => (
                format!("The shortest solution takes {}.", length(solution.length())),
                Some(solution.length()),
            ),
            Outcome::Impossible { reason } => (format!("Impossible: {reason}."), None),
            Outcome::Stopped { lower_bound, best: Some(best), .. } => (
                format!(
                    "The shortest solution takes between {lower_bound} and {}.",
                    length(best.length())
                ),
                None,
            ),
            Outcome::Stopped { lower_bound: 0, .. } => {
                ("No solution has been found yet.".into(), None)
            }
            Outcome::Stopped { lower_bound, .. } => {
                (format!("Any solution takes at least {}.", length(*lower_bound)), None)
            }
        };
        let brought = solution
            .map(|solution| format!(" The one shown takes {}.", length(solution.length())))
            .unwrap_or_default();
        let rules = Some(setup.special_rules())
            .filter(|rules| !rules.is_empty())
            .map(|rules| format!("Rules: {}.", rules.join("; ")));
        Ok(Self {
            goal: Some(Goal::clone(&puzzle.goal)),
            moves: shown
                .iter()
                .filter_map(|step| {
                    setup.board.index_of(step.from).zip(setup.board.index_of(step.to))
                })
                .collect(),
            notes: [setup.description.clone(), rules, Some(answer + &brought)]
                .into_iter()
                .flatten()
                .collect(),
            optimum,
            ..Self::new(setup, options)?
        })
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

    pub fn start(&self) -> Occupants {
        self.squares.iter().map(|square| self.setup.start.get(square).copied()).collect()
    }

    /// The runs of moves by one piece.
    pub fn walks(&self) -> impl Iterator<Item = &[(usize, usize)]> {
        self.moves.chunk_by(|first, next| first.1 == next.0)
    }
}
