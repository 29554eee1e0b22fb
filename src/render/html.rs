//! One self-contained page. The files in `web/page/` are its markup, style and script.

use itertools::Itertools;
use serde_json::{Value, json};

use super::markings::{self, Naming};
use super::scene::{Panel, Scene};
use super::seams;
use super::story::Story;
use super::svg::{Canvas, NODE_ROUNDING};
use crate::board::{MoveTable, Movement, Square};
use crate::graph::Point;
use crate::markup::{Theme, xml};
use crate::number::fit;
use crate::puzzle::{Kind, Piece};

const TEMPLATE: &str = include_str!("../../web/page/page.html");
const PLAYER: &str = include_str!("../../web/page/player.html");
const STYLE: &str = include_str!("../../web/page/page.css");
/// Each module comes after those that it imports.
const MODULES: [&str; 8] = [
    include_str!("../../web/page/dom.js"),
    include_str!("../../web/page/rules.js"),
    include_str!("../../web/page/game.js"),
    include_str!("../../web/page/hint.js"),
    include_str!("../../web/page/panel.js"),
    include_str!("../../web/page/input.js"),
    include_str!("../../web/page/player.js"),
    include_str!("../../web/page/main.js"),
];

pub(super) fn page(scene: &Scene) -> String {
    let story = &scene.story;
    let notes = story.notes.iter().map(|note| format!("<p>{}</p>", xml(note))).join("\n");
    let source = story.setup.source.as_deref().map(|source| format!("Source: {}", xml(source)));
    // A page cannot import from itself, so the modules are joined into one.
    let script = MODULES
        .iter()
        .flat_map(|module| module.lines())
        .filter(|line| !line.starts_with("import "))
        .map(|line| line.strip_prefix("export ").unwrap_or(line))
        .join("\n");
    let title = if story.title.is_empty() { "A puzzle".into() } else { xml(&story.title) };
    // No `<` is left in the data, so nothing in it can end the script element.
    let data = data(scene).to_string().replace('<', "\\u003c");
    let slots = [
        ("title", title.as_str()),
        ("notes", &notes),
        ("source", source.as_deref().unwrap_or_default()),
        ("style", STYLE),
        ("player", PLAYER),
        ("data", &data),
        ("script", &script),
    ];
    // One pass, so that a user's text is never searched for slots.
    let fill = |(index, part): (usize, &'static str)| {
        let slot = slots.iter().find(|(name, _)| index % 2 == 1 && *name == part);
        slot.map_or(part, |&(_, content)| content)
    };
    TEMPLATE.split("@@").enumerate().map(fill).collect()
}

/// What `web/page/types.d.ts` calls `Puzzle`.
pub(super) fn data(scene: &Scene) -> Value {
    let story = &scene.story;
    let setup = &story.setup;
    let mut canvas = Canvas::new(scene);
    let number = |kind: Option<Kind>| kind.map_or(-1, |kind| fit::<i32, _>(kind.0));
    let targets = markings::targets(story);
    let square = |(square, label): (&Square, &String)| {
        let wanted = story.goal.as_ref().and_then(|goal| goal.wanted.get(square));
        json!({
            "name": square,
            "label": label,
            "fill": Theme::square(square.is_dark()).to_string(),
            "wanted": wanted.map(|&kind| number(kind)),
            "isTarget": targets.contains(square),
        })
    };
    let movements = setup.pieces.iter().map(|piece| piece.movement).unique().collect_vec();
    let table = |&movement: &Movement| {
        let table: MoveTable = MoveTable::new(&setup.board, movement);
        let leaps = table.steps.nodes().filter(|_| !table.slides());
        let leaps = leaps.map(|square| table.steps.neighbours(square).collect_vec());
        json!({"leaps": leaps.collect_vec(), "onward": table.onward})
    };
    let kind = |(index, piece): (usize, &Piece)| {
        let name = if setup.needs_label(piece) { piece.to_string() } else { piece.name() };
        json!({
            "symbol": piece.symbol,
            "name": name,
            "color": piece.color,
            "sort": (piece.movement != Movement::FIXED).then(|| piece.movement.to_string()),
            "table": movements.iter().position(|&movement| movement == piece.movement),
            "alike": story.goal.as_ref().map_or(index, |goal| goal.alike[index].0),
        })
    };
    let panels = scene.panels.iter().map(|panel| layout(story, panel, &mut canvas)).collect_vec();
    json!({
        "squares": story.squares.iter().zip(&story.labels).map(square).collect_vec(),
        "kinds": setup.pieces.iter().enumerate().map(kind).collect_vec(),
        "start": story.start().into_iter().map(number).collect_vec(),
        "tables": movements.iter().map(table).collect_vec(),
        "hasGoal": story.goal.is_some(),
        "rules": setup.rules,
        "panels": panels,
        "definitions": canvas.definitions(),
        "idPrefix": scene.id_prefix,
        "rounding": NODE_ROUNDING,
        "solution": story.moves,
        "optimum": story.optimum,
        "refutation": story.refutation,
    })
}

/// What it calls `Layout`.
fn layout(story: &Story, panel: &Panel, canvas: &mut Canvas<'_>) -> Value {
    let pair = |point: Point| [point.x, point.y].map(|value| (value * 1000.0).round() / 1000.0);
    let naming = if panel.is_overlay() { Naming::OverEdges } else { Naming::Usual };
    let dot = if panel.is_overlay() { markings::dot(story) } else { String::new() };
    let anchored = markings::anchored(story, panel);
    let groups = panel.has_edges.then(|| story.edge_groups(panel.is_graph)).into_iter().flatten();
    let lines = groups.map(|group| {
        // A graph's edges follow its nodes as they move, and a board's stay where they are.
        let strokes = group
            .edges
            .iter()
            .filter(|_| !panel.is_graph)
            .flat_map(|&edge| seams::strokes(story, &anchored, edge));
        let strokes = strokes.map(|(from, to)| [pair(from), pair(to)]).collect_vec();
        let edges = if panel.is_graph { &group.edges[..] } else { &[] };
        let ink = group.style.ink.to_string();
        json!({"edges": edges, "strokes": strokes, "ink": ink, "dashes": group.style.dashes})
    });
    let mut marking = |index: usize| {
        dot.clone() + &markings::of_square(story, index, naming, &mut canvas.lettering)
    };
    let markings = (0..story.squares.len()).map(&mut marking).collect_vec();
    json!({
        "places": panel.places.iter().copied().map(pair).collect_vec(),
        "size": pair(panel.size),
        "isGraph": panel.is_graph,
        "lines": lines.collect_vec(),
        "markings": markings,
        "seams": seams::marks(story, panel),
    })
}
