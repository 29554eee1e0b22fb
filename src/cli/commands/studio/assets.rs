//! The editor's files, which are built into the binary.

macro_rules! built_in {
    ($($path:literal),* $(,)?) => {
        &[$((concat!("/", $path), include_str!(concat!("../../../../web/", $path)))),*]
    };
}

const FILES: &[(&str, &str)] = built_in![
    "page/address.js",
    "page/adviser.js",
    "page/dom.js",
    "page/folding.js",
    "page/game.js",
    "page/hint.js",
    "page/history.js",
    "page/input.js",
    "page/page.css",
    "page/panel.js",
    "page/player.js",
    "page/rules.js",
    "studio/analysis.js",
    "studio/api.js",
    "studio/canvas.js",
    "studio/draft.js",
    "studio/files.js",
    "studio/main.js",
    "studio/menu.js",
    "studio/notices.js",
    "studio/palette.js",
    "studio/play.js",
    "studio/settings.js",
    "studio/strokes.js",
    "studio/studio.css",
    "studio/transport.js",
    "studio/views.js",
    "studio/words.js",
    "studio/work.js",
];
const TEMPLATE: &str = include_str!("../../../../web/studio/studio.html");
const PLAYER: &str = include_str!("../../../../web/page/player.html");

/// The media type and the text of the file at `path`.
pub fn find(path: &str) -> Option<(&'static str, String)> {
    if path == "/" {
        return Some(("text/html; charset=utf-8", TEMPLATE.replace("@@player@@", PLAYER)));
    }
    let &(_, text) = FILES.iter().find(|(known, _)| *known == path)?;
    let is_script = path.rsplit('.').next() == Some("js");
    Some((if is_script { "text/javascript; charset=utf-8" } else { "text/css" }, text.into()))
}
