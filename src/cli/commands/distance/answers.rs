//! Answers each kind of question that `kgraph distance` takes, and prints the answer.

use std::io::Write;

use itertools::Itertools;
use kgraph::front_end::{Terms, amount, printout};
use kgraph::{
    BigUint, Board, Error, ErrorKind, JourneyOptions, Labels, MeetingOptions, Movement, Navigator,
    Notation, RouteReport, Square, Stop, WalkCount, grouped,
};
use serde_json::json;

use super::args::DistanceArgs;
use super::batch;
use crate::cli::failure::Failure;
use crate::cli::messages::note;
use crate::cli::output::Stdout;
use crate::cli::remedy::stop_notice;
use crate::cli::status::Status;

/// What every question needs: the board and its piece, the first square, and where to print.
pub struct Answerer<'a> {
    pub args: &'a DistanceArgs,
    pub navigator: Navigator,
    pub from: Square,
    /// How the user wrote the first square. The answer writes all squares in the same way.
    pub notation: Notation,
    pub out: &'a mut Stdout,
}

impl Answerer<'_> {
    fn name(&self, square: Square) -> String {
        match self.navigator.terrain().graph() {
            Some(graph) => graph.written(square),
            None => square.written(self.notation),
        }
    }

    fn terms(&self) -> Terms {
        self.navigator.terrain().graph().map_or(Terms::OF_GRID, Board::terms)
    }

    /// Prints `report` as JSON, with a graph's own names for its vertices.
    fn print_json(&mut self, report: &impl serde::Serialize) -> std::io::Result<()> {
        match self.navigator.terrain().graph() {
            Some(graph) => self.out.json(&graph.labelled(report, Labels::Names)),
            None => self.out.json(report),
        }
    }

    fn path(&self, squares: &[Square]) -> String {
        let has_names =
            self.notation == Notation::Name && self.navigator.terrain().board().is_some();
        squares.iter().map(|&square| self.name(square)).join(if has_names { "-" } else { " -> " })
    }

    /// Says that `square` cannot be reached. A piece on it is not the reason if it could be taken,
    /// as it can at the `end` of the way.
    fn unreachable(&self, square: Square, end: Option<Square>) -> String {
        let can_be_taken = end == Some(square) && self.navigator.may_end_on(square);
        let obstacle = self.navigator.obstacle(square).filter(|_| !can_be_taken);
        let why = obstacle.map(|obstacle| format!(": it {obstacle}")).unwrap_or_default();
        let piece = match self.navigator.movement() {
            Movement::EDGE => String::new(),
            movement => format!(" for a {movement}"),
        };
        format!("{} is unreachable from {}{piece}{why}.", self.name(square), self.name(self.from))
    }

    /// Prints the answer as the JSON `object`, as the `number` alone with `--quiet`, or as `lines`.
    /// A number that is not proved is not printed alone, because a script would trust it.
    fn answer(
        &mut self,
        object: &impl serde::Serialize,
        number: &impl ToString,
        lines: &[String],
        status: Status,
    ) -> Result<Status, Failure> {
        if self.args.json {
            self.print_json(object)?;
        } else if !self.args.quiet {
            self.out.lines(lines)?;
        } else if status == Status::Stopped {
            note(&lines[0]);
        } else {
            self.out.lines([number.to_string()])?;
        }
        Ok(status)
    }

    /// Runs `query` under the command's limits. If a limit stops the query, this prints so, with
    /// `key` as null in the JSON, and returns `None`.
    fn ask<T>(
        &mut self,
        key: &str,
        query: impl FnOnce(&mut Navigator) -> Result<T, Error>,
    ) -> Result<Option<T>, Failure> {
        let result = self.args.limits.watch(|limits| {
            self.navigator.set_limits(&limits);
            query(&mut self.navigator)
        });
        let Err(ErrorKind::Stopped(stop)) = result.as_ref().map_err(Error::kind) else {
            return Ok(Some(result?));
        };
        let line = format!("The search was not finished. {}", stop_notice(stop));
        self.answer(&json!({key: null, "stopped": stop}), &"", &[line], Status::Stopped)?;
        Ok(None)
    }

    /// The distance to one square, with a shortest path or all of them.
    pub fn between(&mut self, to: Square) -> Result<Status, Failure> {
        let (from, notation, lists_all) = (self.from, self.notation, self.args.all);
        if self.args.quiet {
            let distance = self.ask("distance", |navigator| navigator.distance(from, to))?;
            let Some(distance) = distance else { return Ok(Status::Stopped) };
            writeln!(self.out, "{}", batch::number(distance))?;
            return Ok(status(distance.is_some(), None));
        }
        let report = self.ask("distance", |navigator| {
            let mut report = RouteReport::new(navigator.route(from, to)?, notation);
            report.all_paths = lists_all.then(|| navigator.all_paths(from, to)).transpose()?;
            Ok(report)
        })?;
        let Some(report) = report else { return Ok(Status::Stopped) };
        if self.args.json {
            self.print_json(&report)?;
        } else if let Some(route) = &report.route {
            let (from, to) = (self.name(from), self.name(to));
            let paths = route.count.as_ref();
            self.out.lines([printout::distance_heading(&from, &to, route.distance, paths)])?;
            for path in report.all_paths.as_deref().unwrap_or(route.path.as_slice()) {
                self.out.lines([self.path(path)])?;
            }
            self.out.lines(report.note())?;
        } else {
            self.out.lines([self.unreachable(to, Some(to))])?;
        }
        Ok(status(report.route.is_some(), None))
    }

    /// The distance to every square.
    pub fn everywhere(&mut self) -> Result<Status, Failure> {
        let (from, notation) = (self.from, self.notation);
        let map = self.ask("distances", |navigator| navigator.map(from, notation))?;
        let Some(map) = map else { return Ok(Status::Stopped) };
        let board = match self.navigator.terrain().board() {
            Some(board) if !self.args.json => board,
            _ => {
                self.out.json(&map)?;
                return Ok(Status::Answered);
            }
        };
        let unreachable = if self.args.quiet { "-1" } else { "-" };
        let cell =
            |square: Square| map.at(square).map_or(unreachable.into(), |moves| moves.to_string());
        if board.is_graph() {
            self.out
                .lines(board.squares().map(|at| format!("{} {}", board.written(at), cell(at))))?;
        } else {
            self.out.lines(board.grid_lines(self.notation, cell))?;
        }
        if !self.args.quiet {
            let distances = board.squares().filter_map(|square| map.at(square));
            let farthest = amount(&distances.clone().max().unwrap_or(0), "moves");
            let missed = match board.square_count() - distances.count() {
                0 => String::new(),
                missed => format!(" {} (-) cannot be reached.", self.terms().count(missed)),
            };
            let (square, from) = (self.terms().square, self.name(self.from));
            writeln!(self.out, "\nThe farthest {square} is {farthest} from {from}.{missed}")?;
        }
        Ok(Status::Answered)
    }

    /// The shortest way that visits all `stops`.
    pub fn via(&mut self, stops: &[Square], to: Option<Square>) -> Result<Status, Failure> {
        let mut options = JourneyOptions::default();
        options.to = to;
        options.in_order = self.args.in_order;
        options.notation = self.notation;
        let journey = self.args.limits.watch(|limits| {
            options.limits = limits;
            self.navigator.via(self.from, stops, &options)
        })?;
        let mut lines = vec![match (journey.distance, journey.stopped) {
            (Some(moves), None) if self.args.in_order => {
                format!("In the order given: {}.", amount(&moves, "moves"))
            }
            (Some(moves), None) => {
                format!("Optimal: {}. No other order is shorter.", amount(&moves, "moves"))
            }
            (Some(moves), Some(stop)) => {
                let why = match stop {
                    Stop::Size => {
                        "With more than 20 stops, the best order cannot always be proved.".into()
                    }
                    _ => stop_notice(stop),
                };
                format!(
                    "Between {} and {}. {why}",
                    grouped(&journey.lower_bound),
                    amount(&moves, "moves")
                )
            }
            (None, Some(stop)) => format!("No way was found. {}", stop_notice(stop)),
            (None, None) => self.unreachable(journey.unreachable.unwrap_or(self.from), to),
        }];
        if journey.distance.is_some() {
            lines.push(format!(
                "Order: {}",
                journey.order.iter().map(|&stop| self.name(stop)).join(" ")
            ));
            lines.push(
                journey.path.as_deref().map_or_else(|| TOO_LONG.into(), |path| self.path(path)),
            );
        }
        let status = status(journey.distance.is_some(), journey.stopped);
        self.answer(&journey, &batch::number(journey.distance), &lines, status)
    }

    /// The number of walks with exactly this many `moves`.
    pub fn walks(&mut self, to: Option<Square>, moves: usize) -> Result<Status, Failure> {
        let count =
            self.args.limits.watch(|limits| self.navigator.walks(self.from, to, moves, &limits))?;
        let WalkCount(walks) = &count;
        let end = to.map(|to| format!(" to {}", self.name(to))).unwrap_or_default();
        let line = match walks {
            Ok(walks) => format!(
                "{} of {} from {}{end}.",
                amount(walks, "walks"),
                amount(&moves, "moves"),
                self.name(self.from)
            ),
            Err(stop) => format!("The walks were not counted. {}", stop_notice(*stop)),
        };
        let number = walks.clone().unwrap_or_default();
        self.answer(&count, &number, &[line], status(number != BigUint::ZERO, walks.clone().err()))
    }

    /// The best square on which to meet the pieces that start on `others`.
    pub fn meet(&mut self, others: &[Square]) -> Result<Status, Failure> {
        let starts = [&[self.from], others].concat();
        let mut options = MeetingOptions::default();
        options.soonest = self.args.soonest;
        options.notation = self.notation;
        let meeting = self.args.limits.watch(|limits| {
            options.limits = limits;
            self.navigator.meet(&starts, &options)
        })?;
        let total: u64 = meeting.distances.iter().sum();
        let longest = meeting.distances.iter().copied().max().unwrap_or(0);
        let place = self.terms().square;
        let lines = [match (meeting.square, meeting.stopped) {
            (Some(square), _) => format!(
                "They meet on {}: {} in all, and {longest} at most for one.",
                self.name(square),
                amount(&total, "moves")
            ),
            (None, Some(stop)) => format!("No {place} was found. {}", stop_notice(stop)),
            (None, None) => format!("There is no {place} that all of them can reach."),
        }];
        let number = meeting.square.map(|_| if self.args.soonest { longest } else { total });
        let status = status(number.is_some(), meeting.stopped);
        self.answer(&meeting, &batch::number(number), &lines, status)?;
        if self.args.json || self.args.quiet {
            return Ok(status);
        }
        for path in &meeting.paths {
            let line = path.as_deref().map_or_else(|| TOO_LONG.into(), |path| self.path(path));
            self.out.lines([line])?;
        }
        Ok(status)
    }
}

const TOO_LONG: &str = "The path is left out: it is too long to print.";

fn status(is_found: bool, stopped: Option<Stop>) -> Status {
    if stopped.is_some() {
        Status::Stopped
    } else if is_found {
        Status::Answered
    } else {
        Status::No
    }
}
