//! One self-contained page. The files in `web/page/` are its markup, style and script.

use base64::prelude::{BASE64_STANDARD, Engine};
use itertools::Itertools;
use serde_json::{Value, json};

use super::lettering::Weight;
use super::scene::{Panel, Scene};
use super::svg::{Canvas, NODE_ROUNDING};
use crate::board::{MoveTable, Movement};
use crate::markup::{Theme, xml};
use crate::number::fit;
use crate::puzzle::Kind;

const TEMPLATE: &str = include_str!("../../web/page/page.html");
const STYLE: &str = include_str!("../../web/page/page.css");
/// Each module comes after those that it imports.
const MODULES: [&str; 5] = [
    include_str!("../../web/page/rules.js"),
    include_str!("../../web/page/hint.js"),
    include_str!("../../web/page/panel.js"),
    include_str!("../../web/page/input.js"),
    include_str!("../../web/page/main.js"),
];

pub(super) fn page(scene: &Scene) -> String {
    let story = &scene.story;
    let mut canvas = Canvas::new(scene);
    let data = data(scene, &mut canvas).to_string();
    let notes = story.notes.iter().map(|note| format!("<p>{}</p>", xml(note))).join("\n");
    let source = story
        .setup
        .source
        .as_deref()
        .map(|source| format!("Source: {}", xml(source)))
        .unwrap_or_default();
    // A page cannot import from itself, so the modules are joined into one.
    let script = MODULES
        .iter()
        .flat_map(|module| module.lines())
        .filter(|line| !line.starts_with("import "))
        .map(|line| line.strip_prefix("export ").unwrap_or(line))
        .join("\n");
    let font = BASE64_STANDARD.encode(Weight::Regular.font());
    let style = format!(
        "@font-face {{ font-family: Page; src: url(data:font/ttf;base64,{font}); }}\n{STYLE}"
    );
    let title = xml(&story.title);
    let definitions = canvas.definitions();
    // No `<` is left in the data, so nothing in it can end the script element.
    let data = data.replace('<', "\\u003c");
    let slots = [
        ("title", &title),
        ("notes", &notes),
        ("source", &source),
        ("style", &style),
        ("definitions", &definitions),
        ("data", &data),
        ("script", &script),
    ];
    // One pass, so that a user's text is never searched for slots.
    let fill = |(index, part): (usize, &'static str)| {
        slots
            .iter()
            .find(|(name, _)| index % 2 == 1 && *name == part)
            .map_or(part, |(_, content)| content.as_str())
    };
    TEMPLATE.split("@@").enumerate().map(fill).collect()
}

/// What `web/page/types.d.ts` calls `Puzzle`.
fn data(scene: &Scene, canvas: &mut Canvas<'_>) -> Value {
    let (story, setup) = (&scene.story, &scene.story.setup);
    let number = |kind: Option<Kind>| kind.map_or(-1, |kind| fit::<i32, _>(kind.0));
    let round = |value: f64| (value * 1000.0).round() / 1000.0;
    let panel = |panel: &Panel| {
        let places =
            panel.places.iter().map(|place| [round(place.x), round(place.y)]).collect_vec();
        json!({
            "places": places,
            "size": [round(panel.size.x), round(panel.size.y)],
            "isGraph": panel.is_graph,
            "hasEdges": panel.has_edges,
        })
    };
    let square = |(index, square): (usize, &crate::Square)| {
        let wanted =
            story.goal.as_ref().and_then(|goal| goal.wanted.get(square)).map(|&kind| number(kind));
        json!({
            "label": story.labels[index],
            "file": square.file,
            "rank": square.rank,
            "fill": Theme::square(square.is_dark()).to_string(),
            "markings": canvas.markings(index),
            "wanted": wanted,
        })
    };
    let movements = setup.pieces.iter().map(|piece| piece.movement).unique().collect_vec();
    let table = |&movement: &Movement| {
        let table: MoveTable = MoveTable::new(&setup.board, movement);
        let leaps = table.steps.nodes().filter(|_| !table.slides());
        let leaps = leaps.map(|square| table.steps.neighbours(square).collect_vec());
        json!({"leaps": leaps.collect_vec(), "onward": table.onward})
    };
    let kind = |(index, piece): (usize, &crate::Piece)| {
        let alike = story.goal.as_ref().map_or(index, |goal| goal.alike[index].0);
        json!({
            "name": piece.to_string(),
            "color": piece.color,
            "table": movements.iter().position(|&movement| movement == piece.movement),
            "alike": alike,
        })
    };
    json!({
        "squares": story.squares.iter().enumerate().map(square).collect_vec(),
        "kinds": setup.pieces.iter().enumerate().map(kind).collect_vec(),
        "start": story.start().into_iter().map(number).collect_vec(),
        "tables": movements.iter().map(table).collect_vec(),
        "hasGoal": story.goal.is_some(),
        "rules": setup.rules,
        "edges": story.edges,
        "panels": scene.panels.iter().map(panel).collect_vec(),
        "idPrefix": scene.id_prefix,
        "rounding": NODE_ROUNDING,
        "solution": story.moves,
        "optimum": story.optimum,
    })
}
