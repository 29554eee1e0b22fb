//! One piece's graph on a board.

use std::sync::Arc;

use kgraph::front_end::SetupAnalysis;
use kgraph::{
    AnalyzeOptions, DistanceMethod, Error, Export, Movement, Navigator, Notation, Picture,
    ReadOptions, RouteReport, Square, Terrain, TourCount, TourOptions,
};
use pyo3::prelude::*;

use crate::arguments::{keyword, movement, square};
use crate::errors::Fallible;
use crate::exports::{ExportArgs, exported};
use crate::pictures::{PictureArgs, drawn};
use crate::work::{LimitArgs, run};
use crate::{json, json_about};

#[pyclass(frozen, from_py_object)]
#[derive(Clone)]
pub struct Setup {
    pub setup: Arc<kgraph::Setup>,
    /// The piece that it was read for, if one was named.
    piece: Option<Movement>,
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct TourArgs {
    closed: bool,
    first: Option<String>,
    last: Option<String>,
    piece: Option<String>,
}

impl Setup {
    pub fn new(setup: kgraph::Setup, piece: Option<Movement>) -> Self {
        Self { setup: setup.into(), piece }
    }

    /// The piece that a question is about: the one named for it or for the board, or else the one
    /// sort that the board has.
    pub fn mover(&self, piece: Option<&str>) -> Result<Movement, Error> {
        if let Some(named) = movement(piece)?.or(self.piece) {
            return self.setup.board().check_named_movement(named).map(|()| named);
        }
        let mut sorts: Vec<Movement> =
            self.setup.to_spec().pieces.iter().map(|piece| piece.movement).collect();
        sorts.retain(|sort| sort.written() != "none");
        match sorts.first() {
            Some(first) if sorts.iter().any(|sort| sort != first) => Err(Error::invalid(
                "the pieces on this board move in different ways",
                "say which is meant, as in piece=\"knight\"",
            )),
            first => Ok(first.copied().unwrap_or_default()),
        }
    }

    /// The setup to draw or export. If the board was read for one piece, that is the bare board
    /// with that piece's graph.
    fn for_its_piece(&self) -> Result<Arc<kgraph::Setup>, Error> {
        if self.piece.is_none() {
            return Ok(self.setup.clone());
        }
        let mut options = ReadOptions::default();
        options.knights = self.piece;
        options.bare(self.setup.board().clone()).map(Arc::new)
    }

    fn tour_options(&self, args: &TourArgs) -> Result<TourOptions, Error> {
        let mut options = TourOptions::default();
        options.closed = args.closed;
        let square = |text: &str| square(self.setup.board(), text);
        options.from = args.first.as_deref().map(square).transpose()?;
        options.to = args.last.as_deref().map(square).transpose()?;
        options.movement = self.mover(args.piece.as_deref())?;
        Ok(options)
    }
}

#[pymethods]
impl Setup {
    /// Its files, its ranks, and its number of squares.
    fn size(&self) -> (usize, usize, usize) {
        let board = self.setup.board();
        (board.files(), board.ranks(), board.square_count())
    }

    fn squares(&self) -> Vec<String> {
        let board = self.setup.board();
        board.squares().map(|square| board.name(square)).collect()
    }

    fn is_graph(&self) -> bool {
        self.setup.board().is_graph()
    }

    fn export(&self, py: Python<'_>, args: ExportArgs) -> Fallible<String> {
        let setup = self.for_its_piece()?;
        exported(py, &args, move |layout, labels| Export::moves(&setup, layout, labels))
    }

    fn analyze(
        &self,
        py: Python<'_>,
        piece: Option<&str>,
        domination: bool,
        limits: LimitArgs,
    ) -> Fallible<String> {
        let setup = self.setup.clone();
        let mut options = AnalyzeOptions::default();
        options.movement = self.mover(piece)?;
        options.domination = domination;
        run(py, limits, move |limits| {
            options.limits = limits;
            Ok(json_about(setup.board(), &SetupAnalysis::of(&setup, &options)?))
        })
    }

    fn tour(
        &self,
        py: Python<'_>,
        args: TourArgs,
        count: bool,
        limits: LimitArgs,
    ) -> Fallible<String> {
        let setup = self.setup.clone();
        let mut options = self.tour_options(&args)?;
        run(py, limits, move |limits| {
            options.limits = limits;
            let board = setup.board();
            Ok(if count {
                json(&TourCount::of(board, &options)?)
            } else {
                json_about(board, &kgraph::find_tour(board, &options)?)
            })
        })
    }

    fn render(&self, py: Python<'_>, args: PictureArgs) -> Fallible<Vec<u8>> {
        let setup = self.for_its_piece()?;
        drawn(py, &args, move |options| Picture::of_setup(&setup, options))
    }

    fn render_tour(
        &self,
        py: Python<'_>,
        tour: Vec<String>,
        wanted: TourArgs,
        args: PictureArgs,
    ) -> Fallible<Vec<u8>> {
        let setup = self.setup.clone();
        let tour = tour
            .iter()
            .map(|name| square(setup.board(), name))
            .collect::<Result<Vec<Square>, _>>()?;
        let wanted = self.tour_options(&wanted)?;
        drawn(py, &args, move |options| {
            Picture::of_tour_with(setup.board(), &tour, &wanted, options.format)
        })
    }
}

/// A board, or the size or name of one that may be too large to store.
#[derive(FromPyObject)]
pub enum BoardArgument {
    Stored(Setup),
    Named(String),
}

/// A navigator from `origin`, with that square and how it was written.
fn navigator(
    board: BoardArgument,
    origin: &str,
    piece: Option<&str>,
    avoid: Option<&str>,
) -> Result<(Navigator, Square, Notation), Error> {
    let avoid = avoid.map(|word| keyword("avoid", word)).transpose()?;
    let method = DistanceMethod::Auto;
    let terrain: Terrain = match &board {
        BoardArgument::Stored(stored) => stored.setup.board().clone().into(),
        BoardArgument::Named(name) => name.parse()?,
    };
    let (from, notation) = terrain.read_square(origin, false)?;
    let navigator = match (board, avoid) {
        (BoardArgument::Stored(stored), Some(avoid)) => {
            let named = piece.map(|piece| stored.mover(Some(piece))).transpose()?;
            Navigator::among(&stored.setup, from, avoid, named.or(stored.piece), method)?
        }
        (BoardArgument::Stored(stored), None) => {
            Navigator::new(terrain, stored.mover(piece)?, method)
        }
        (BoardArgument::Named(_), _) => {
            Navigator::new(terrain, movement(piece)?.unwrap_or_default(), method)
        }
    };
    Ok((navigator, from, notation))
}

#[pyfunction]
pub fn distance(
    py: Python<'_>,
    board: BoardArgument,
    origin: &str,
    target: &str,
    piece: Option<&str>,
    avoid: Option<&str>,
) -> Fallible<String> {
    let (mut navigator, from, notation) = navigator(board, origin, piece, avoid)?;
    let (to, _) = navigator.terrain().read_square(target, false)?;
    run(py, LimitArgs::default(), move |limits| {
        navigator.set_limits(&limits);
        let report = RouteReport::new(navigator.route(from, to)?, notation);
        let graph = navigator.terrain().graph();
        Ok(graph.map_or_else(|| json(&report), |graph| json_about(graph, &report)))
    })
}

#[pyfunction]
pub fn distances(
    py: Python<'_>,
    board: BoardArgument,
    origin: &str,
    piece: Option<&str>,
    avoid: Option<&str>,
) -> Fallible<String> {
    let (mut navigator, from, notation) = navigator(board, origin, piece, avoid)?;
    run(py, LimitArgs::default(), move |limits| {
        navigator.set_limits(&limits);
        Ok(json(&navigator.map(from, notation)?))
    })
}
