//! Drawings as the pages of a PDF.

use std::collections::HashMap;
use std::io::{self, Write};

use pdf_writer::{Content, Finish, Name, Pdf, Rect, Ref, TextStr};
use svg2pdf::usvg;

use crate::graph::Point;
use crate::limits::Budget;
use crate::number::fit;
use crate::render::layout::Scene;
use crate::render::paint::{self, SvgDrawing};

/// A drawing is parsed whole, with an outline for each use of a glyph.
pub(crate) const BYTES_PER_BYTE_OF_SVG: usize = 30;
const POINTS_PER_PIXEL: f64 = 0.75;
/// Readers refuse a page with a longer side, in points.
const LONGEST_SIDE: f64 = 14_400.0;

pub(crate) fn write(
    scene: &Scene,
    scale: Option<f64>,
    budget: &Budget,
    out: &mut dyn Write,
) -> io::Result<()> {
    let scale = scale.unwrap_or(1.0);
    let drawing = PlacedDrawing { drawing: paint::still(scene), corner: Point::default(), scale };
    let mut document = PdfDocument::new(&scene.content.title);
    document.add_page(scene.size * scale, [drawing], budget)?;
    out.write_all(&document.finish())
}

/// A drawing with its place on a page.
pub(crate) struct PlacedDrawing {
    pub drawing: SvgDrawing,
    /// The drawing's top left corner, in pixels from that of the page.
    pub corner: Point,
    pub scale: f64,
}

pub(crate) struct PdfDocument {
    pdf: Pdf,
    next: Ref,
    tree: Ref,
    pages: Vec<Ref>,
}

impl PdfDocument {
    pub fn new(title: &str) -> Self {
        let mut pdf = Pdf::new();
        let mut next = Ref::new(1);
        let tree = next.bump();
        pdf.catalog(next.bump()).pages(tree);
        pdf.document_info(next.bump()).title(TextStr(title));
        Self { pdf, next, tree, pages: Vec::new() }
    }

    /// Adds a page with drawings on it, each with its top left corner and its scale.
    #[expect(clippy::cast_possible_truncation, reason = "a page needs few digits")]
    pub fn add_page(
        &mut self,
        size: Point,
        drawings: impl IntoIterator<Item = PlacedDrawing>,
        budget: &Budget,
    ) -> io::Result<()> {
        let unit = POINTS_PER_PIXEL.min(LONGEST_SIDE / size.x.max(size.y));
        let points = |pixels: f64| (pixels * unit) as f32;
        let mut content = Content::new();
        let mut objects = Vec::new();
        for PlacedDrawing { drawing, corner, scale } in drawings {
            budget.check().map_err(io::Error::other)?;
            let name = format!("D{}", objects.len());
            let extent = drawing.size * scale;
            let bottom = size.y - corner.y - extent.y;
            content.save_state();
            content.transform([
                points(extent.x),
                0.0,
                0.0,
                points(extent.y),
                points(corner.x),
                points(bottom),
            ]);
            content.x_object(Name(name.as_bytes())).restore_state();
            objects.push((name, self.embed(&drawing)?));
        }
        let contents = self.next.bump();
        self.pdf.stream(contents, &content.finish());
        let id = self.next.bump();
        let mut page = self.pdf.page(id);
        page.media_box(Rect::new(0.0, 0.0, points(size.x), points(size.y)));
        page.parent(self.tree).contents(contents);
        page.resources()
            .x_objects()
            .pairs(objects.iter().map(|(name, id)| (Name(name.as_bytes()), *id)));
        page.finish();
        self.pages.push(id);
        Ok(())
    }

    /// Adds a drawing as an object that fills the unit square.
    fn embed(&mut self, drawing: &SvgDrawing) -> io::Result<Ref> {
        let mut svg = Vec::new();
        drawing.write(1.0, &mut svg)?;
        let tree =
            usvg::Tree::from_data(&svg, &usvg::Options::default()).map_err(io::Error::other)?;
        let converted = svg2pdf::to_chunk(&tree, svg2pdf::ConversionOptions::default());
        let (chunk, root) = converted.map_err(|error| io::Error::other(error.to_string()))?;
        let mut numbers = HashMap::new();
        let chunk = chunk.renumber(|old| *numbers.entry(old).or_insert_with(|| self.next.bump()));
        self.pdf.extend(&chunk);
        Ok(numbers[&root])
    }

    pub fn finish(mut self) -> Vec<u8> {
        let count = fit(self.pages.len());
        self.pdf.pages(self.tree).kids(self.pages).count(count);
        self.pdf.finish()
    }
}
