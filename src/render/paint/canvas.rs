//! The surface that a scene is painted on, one layer over another.

use itertools::Itertools;

use super::drawing::{BoundingBox, SvgDrawing, SvgFragment, SvgLayer};
use super::lettering::{Lettering, TextMode};
use super::pieces;
use super::svg::{element, translated};
use crate::graph::Point;
use crate::markup::escape_xml;
use crate::palette::Rgb;
use crate::puzzle::Kind;
use crate::render::content::{PictureContent, PiecesBySquare};
use crate::render::layout::{Panel, Scene, TextLine};
use crate::render::options::PictureFormat;

/// A drawing in the making. Each `add` puts a layer on top of those before it.
pub(crate) struct Canvas<'a> {
    pub scene: &'a Scene,
    /// The scene's content.
    pub content: &'a PictureContent,
    /// Writes all text, so that the drawing defines the glyphs that it uses.
    pub lettering: Lettering,
    layers: Vec<SvgLayer>,
}

impl<'a> Canvas<'a> {
    /// An empty canvas, on which text is drawn as outlines.
    pub fn new(scene: &'a Scene) -> Self {
        Self::with_text_mode(scene, TextMode::Outlines)
    }

    pub(super) fn with_text_mode(scene: &'a Scene, mode: TextMode) -> Self {
        let mut lettering = Lettering::new(&scene.id_prefix, mode);
        lettering.is_for_browser = scene.content.options.format == PictureFormat::Html;
        Self { scene, content: &scene.content, lettering, layers: Vec::new() }
    }

    /// Adds fragments whose coordinates are in the tiles of `panel`.
    pub(super) fn add(&mut self, panel: &Panel, fragments: impl IntoIterator<Item = SvgFragment>) {
        self.add_enclosed(panel, "\n", fragments, "");
    }

    /// Like [`Self::add`], for fragments that make sense only between `opening` and `closing`, such
    /// as the commands of one long path.
    pub(super) fn add_enclosed(
        &mut self,
        panel: &Panel,
        opening: &str,
        fragments: impl IntoIterator<Item = SvgFragment>,
        closing: &str,
    ) {
        let Panel { corner: Point { x, y }, tile_size, .. } = panel;
        self.layers.push(SvgLayer {
            opening: format!(r#"<g transform="translate({x} {y}) scale({tile_size})">{opening}"#),
            fragments: fragments.into_iter().collect(),
            closing: format!("{closing}</g>"),
        });
    }

    /// Adds the background, and the text that never changes.
    pub(super) fn add_paper_and_text(&mut self) {
        let scene = self.scene;
        let paper = element!(rect, width = scene.size.x, height = scene.size.y, fill = Rgb::PAPER);
        let whole_page = BoundingBox::around(Point::default(), scene.size, 0.0);
        self.layers.push(SvgLayer::on_page(whole_page, paper));
        for line in &scene.lines {
            self.add_text(line);
        }
    }

    /// Adds a line of text whose place is in the pixels of the page.
    pub(super) fn add_text(&mut self, line: &TextLine) {
        // The margin around the line's middle leaves room for accents and descenders.
        let left = line.at + Point::new(0.0, -0.35 * line.size);
        let right = left + Point::new(line.font.width(&line.text) * line.size, 0.0);
        let bounds = BoundingBox::around(left, right, 0.8 * line.size);
        self.layers.push(SvgLayer::on_page(bounds, self.lettering.line(line)));
    }

    /// Adds the pieces of a position.
    pub(super) fn add_pieces(&mut self, panel: &Panel, position: &PiecesBySquare) {
        let squares = position.iter().zip(&panel.places);
        let pieces = squares.filter_map(|(&kind, &place)| Some(self.piece(panel, kind?, place)));
        let pieces = pieces.collect_vec();
        self.add(panel, pieces);
    }

    /// Adds one piece at any place, such as part of the way between two squares.
    pub(super) fn add_piece(&mut self, panel: &Panel, kind: Kind, place: Point) {
        let piece = self.piece(panel, kind, place);
        self.add(panel, [piece]);
    }

    fn piece(&mut self, panel: &Panel, kind: Kind, place: Point) -> SvgFragment {
        let svg = match self.lettering.mode {
            TextMode::Outlines => {
                let (id, Point { x, y }) = (self.svg_id_of_piece(kind), place);
                format!(r##"<use xlink:href="#{id}" x="{x:.3}" y="{y:.3}"/>"##)
            }
            // A piece may have text on it. In the copy that a `<use>` makes, the placeholder of
            // that text would lose its ID, so the piece is written out in full.
            TextMode::SetAside => {
                let setup = &self.content.setup;
                translated(place, &pieces::on_tile(setup, setup.piece(kind), &mut self.lettering))
            }
        };
        SvgFragment::within_tile(panel, place, svg)
    }

    /// The scripts in `web/page/` refer to the pieces by these IDs too.
    fn svg_id_of_piece(&self, kind: Kind) -> String {
        format!("{}p{}", self.scene.id_prefix, kind.0)
    }

    /// The `<defs>` element, with each kind of piece and the glyphs of all text so far.
    pub fn definitions(&mut self) -> String {
        let setup = &self.content.setup;
        let define = |kind: Kind| {
            let shape = pieces::on_tile(setup, setup.piece(kind), &mut self.lettering);
            element!(g, id = self.svg_id_of_piece(kind); shape)
        };
        let pieces = setup.kinds().map(define).join("\n");
        format!("<defs>\n{pieces}\n{}\n</defs>", self.lettering.definitions())
    }

    pub(super) fn finish(mut self) -> SvgDrawing {
        let title = escape_xml(&self.content.title);
        let description = escape_xml(&self.content.notes.join(" "));
        let definitions = self.definitions();
        let head = format!("<title>{title}</title>\n<desc>{description}</desc>\n{definitions}");
        let set_aside_text = self.lettering.set_aside;
        SvgDrawing { size: self.scene.size, head, layers: self.layers, set_aside_text }
    }
}
