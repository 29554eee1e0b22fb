//! Writes a web page to play on, as one file that needs nothing else.
//!
//! The markup, the style and the scripts are the files in `web/page/`. They are joined here, along
//! with the scene as JSON, from which the scripts draw the panels.

use std::io::{self, Write};

use itertools::Itertools;
use serde_json::{Value, json};

use crate::board::{Board, MoveTable, Movement, Square};
use crate::graph::Point;
use crate::markup::escape_xml;
use crate::number::fit;
use crate::palette::Rgb;
use crate::puzzle::Kind;
use crate::render::content::{EdgeGroup, PictureContent, Subject};
use crate::render::layout::{Panel, PanelKind, Scene, segments_of_move};
use crate::render::paint::{self, Canvas, Lettering, NamePlacement, TextMode};

/// The page, with slots such as `@@title@@` to be filled.
const TEMPLATE: &str = include_str!("../../../web/page/page.html");
const PLAYER: &str = include_str!("../../../web/page/player.html");
const STYLE: &str = include_str!("../../../web/page/page.css");
/// The JavaScript modules. Each comes after those that it imports.
const MODULES: &[&str] = &[
    include_str!("../../../web/page/dom.js"),
    include_str!("../../../web/page/address.js"),
    include_str!("../../../web/page/history.js"),
    include_str!("../../../web/page/rules.js"),
    include_str!("../../../web/page/game.js"),
    include_str!("../../../web/page/hint.js"),
    include_str!("../../../web/page/panel.js"),
    include_str!("../../../web/page/input.js"),
    include_str!("../../../web/page/adviser.js"),
    include_str!("../../../web/page/folding.js"),
    include_str!("../../../web/page/player.js"),
    include_str!("../../../web/page/session.js"),
    include_str!("../../../web/page/pack.js"),
    include_str!("../../../web/page/main.js"),
];

pub(crate) fn write(scene: &Scene, out: &mut dyn Write) -> io::Result<()> {
    let content = &scene.content;
    let title = if content.title.is_empty() { "A puzzle" } else { &content.title };
    // The scripts show the task beside the board, so its sentences are not repeated here.
    let task = content.task();
    let notes = content.notes.iter().filter(|note| !task.contains(note));
    let notes = notes.map(|note| format!("<p>{}</p>", escape_xml(note))).join("\n");
    let source = content.setup.source.as_ref().map(|source| format!("Source: {source}"));
    let page = fill_template(&[
        ("title", &escape_xml(title)),
        ("notes", &notes),
        ("source", &escape_xml(&source.unwrap_or_default())),
        ("still", &still_picture(scene)?),
        ("data", &as_script(&page_data(scene))),
    ]);
    out.write_all(page.as_bytes())
}

/// Writes a page for what `web/page/types.d.ts` calls a `Pack`. The scripts fill in the words of
/// the chosen level.
pub(crate) fn write_pack(title: &str, pack: &Value, out: &mut dyn Write) -> io::Result<()> {
    let data = as_script(pack);
    out.write_all(fill_template(&[("title", &escape_xml(title)), ("data", &data)]).as_bytes())
}

/// JSON with no `<` left in it, so that nothing in it can end the script element that holds it.
fn as_script(data: &Value) -> String {
    data.to_string().replace('<', "\\u003c")
}

/// The puzzle as SVG, for a browser that runs no scripts.
fn still_picture(scene: &Scene) -> io::Result<String> {
    let mut svg = Vec::new();
    paint::still(scene, TextMode::Outlines).write(1.0, &mut svg)?;
    Ok(String::from_utf8_lossy(&svg).into_owned())
}

/// Replaces each slot of the template by the text with its name, or by nothing. This takes a single
/// pass, so a user's text that looks like a slot stays as it is.
fn fill_template(own_texts: &[(&str, &str)]) -> String {
    let script = joined_modules();
    let shared_texts = [("style", STYLE), ("player", PLAYER), ("script", &script)];
    let fill = |(index, part): (usize, &'static str)| {
        // Split at `@@`, the parts are in turn plain markup and the name of a slot.
        if index % 2 == 0 {
            return part;
        }
        let slot = own_texts.iter().chain(&shared_texts).find(|&&(name, _)| name == part);
        slot.map_or("", |&(_, text)| text)
    };
    TEMPLATE.split("@@").enumerate().map(fill).collect()
}

/// The modules as one script, because scripts inside a page cannot import from one another.
fn joined_modules() -> String {
    MODULES
        .iter()
        .flat_map(|module| module.lines())
        .filter(|line| !line.starts_with("import "))
        .map(|line| line.strip_prefix("export ").unwrap_or(line))
        .join("\n")
}

/// The data that the scripts need. `web/page/types.d.ts` describes it, as `Puzzle`.
pub(crate) fn page_data(scene: &Scene) -> Value {
    let content = &scene.content;
    let (setup, hidden) = (&content.setup, content.options.hidden);
    let puzzle = match &content.subject {
        Subject::Puzzle(puzzle) => Some(puzzle),
        _ => None,
    };
    let movements = setup.pieces.iter().map(|piece| piece.movement).unique().collect_vec();
    let tables = movements.iter().map(|&movement| move_table(&setup.board, movement));
    // The panels come first, so that the canvas knows which glyphs it must define.
    let mut canvas = Canvas::new(scene);
    let panels = scene.panels.iter().map(|each| panel(content, each, &mut canvas.lettering));
    let panels = panels.collect_vec();
    json!({
        "squares": squares(content),
        "kinds": setup.kinds().map(|each| kind(content, each, &movements)).collect_vec(),
        "start": content.first_position().into_iter().map(kind_number).collect_vec(),
        "tables": tables.collect_vec(),
        "isOnGraph": setup.board.is_graph(),
        "hasGoal": content.goal().is_some(),
        "hasHints": content.goal().is_some() && !hidden.hints && !hidden.answer,
        "task": content.task(),
        "rules": setup.rules,
        "panels": panels,
        "definitions": canvas.definitions(),
        "idPrefix": scene.id_prefix,
        "rounding": paint::NODE_CORNER_RADIUS,
        "solution": content.moves(),
        "optimum": puzzle.and_then(|puzzle| puzzle.optimum),
        "refutation": puzzle.and_then(|puzzle| puzzle.refutation.as_ref()),
    })
}

/// The scripts know a kind of piece by its index, and an empty square as -1.
fn kind_number(kind: Option<Kind>) -> i32 {
    kind.map_or(-1, |kind| fit(kind.0))
}

fn squares(content: &PictureContent) -> Vec<Value> {
    let targets = paint::targets(content);
    let board = &content.setup.board;
    let describe = |(square, label): (&Square, &String)| {
        let wanted = content.goal().and_then(|goal| goal.wanted.get(square));
        json!({
            "name": square.to_string(),
            "written": board.written(*square),
            "label": label,
            "fill": Rgb::of_square(board, *square).to_string(),
            "wanted": wanted.copied().map(kind_number),
            "isTarget": targets.contains(square),
        })
    };
    content.squares.iter().zip(&content.labels).map(describe).collect()
}

/// A kind of piece. `movements` are in the order of the page's tables.
fn kind(content: &PictureContent, kind: Kind, movements: &[Movement]) -> Value {
    let piece = content.setup.piece(kind);
    json!({
        "symbol": piece.symbol,
        "name": content.setup.name_as_drawn(piece),
        "color": piece.color,
        "sort": (piece.movement != Movement::FIXED).then(|| piece.movement.to_string()),
        "table": movements.iter().position(|&movement| movement == piece.movement),
        "alike": content.goal().map_or(kind, |goal| goal.alike[kind.0]).0,
    })
}

/// A leaper's moves are in `leaps` and a sliding piece's are in `onward`. The other list is empty.
fn move_table(board: &Board, movement: Movement) -> Value {
    let table: MoveTable = MoveTable::new(board, movement);
    let leaps: Vec<Vec<usize>> = if table.slides() {
        Vec::new()
    } else {
        table.steps.nodes().map(|square| table.steps.neighbours(square).collect()).collect()
    };
    json!({"leaps": leaps, "onward": table.onward})
}

/// A panel. `web/page/types.d.ts` describes it, as `Layout`.
fn panel(content: &PictureContent, panel: &Panel, lettering: &mut Lettering) -> Value {
    // The page has no coordinates around an overlay, so each square keeps its name.
    let (dot, placement) = match panel.kind {
        PanelKind::Overlay => (paint::edge_dot(content), NamePlacement::OverEdges),
        _ => (String::new(), NamePlacement::Usual),
    };
    let svg_on_square = |index: usize| {
        dot.clone() + &paint::name_and_goal_mark(content, index, placement, lettering)
    };
    let svg_on_squares = (0..content.squares.len()).map(svg_on_square).collect_vec();
    json!({
        "places": panel.places.iter().copied().map(coordinates).collect_vec(),
        "size": coordinates(panel.size),
        "isGraph": !panel.shows_board(),
        "lines": edge_groups(content, panel),
        "markings": svg_on_squares,
        "seams": paint::joined_sides(content, panel),
        "outline": if panel.shows_board() { outline(content, panel) } else { String::new() },
    })
}

/// The line round a board and its holes, as the commands of an SVG path.
fn outline(content: &PictureContent, panel: &Panel) -> String {
    let squares = content.squares.iter().zip(&panel.places);
    squares.map(|(&square, &at)| paint::outer_sides(&content.setup.board, square, at)).collect()
}

/// A graph's edges are given as pairs of nodes, in `edges`, so that they can follow the nodes when
/// those move. An overlay's never move, and are given as pairs of places, in `strokes`.
fn edge_groups(content: &PictureContent, panel: &Panel) -> Vec<Value> {
    let (board, movements) = (&content.setup.board, &content.movements);
    let groups = match panel.kind {
        PanelKind::Graph => EdgeGroup::on_graph(board, movements),
        PanelKind::Overlay => EdgeGroup::over_board(board, movements),
        PanelKind::Board | PanelKind::Chart => Vec::new(),
    };
    let edge_ends = paint::panel_of_edge_ends(content, panel);
    let describe = |EdgeGroup { style, mut edges }| {
        let mut strokes = Vec::new();
        if panel.shows_board() {
            let segments =
                edges.drain(..).flat_map(|edge| segments_of_move(content, &edge_ends, edge));
            strokes.extend(segments.map(|segment| [segment.start, segment.end].map(coordinates)));
        }
        let ink = style.color.to_string();
        json!({"edges": edges, "strokes": strokes, "ink": ink, "dashes": style.dashes})
    };
    groups.into_iter().map(describe).collect()
}

/// A point as `[x, y]`, to a thousandth of a tile.
fn coordinates(point: Point) -> [f64; 2] {
    [point.x, point.y].map(|length| (length * 1000.0).round() / 1000.0)
}
