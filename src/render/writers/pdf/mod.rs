//! Writes still pictures and booklets as PDF.
//!
//! Shapes are copied from the SVG that `paint/` makes (`page.rs`). Text is not: the SVG has only a
//! placeholder for each line, and the PDF gets the line as real text, which a reader can search and
//! copy. Only the glyphs that this text needs are embedded (`fonts.rs`).

mod fonts;
mod objects;
mod page;

use std::io::{self, Write};

use pdf_writer::{Finish, Name, Ref, TextStr};

pub(crate) use page::PlacedScene;

use crate::graph::Point;
use crate::limits::Budget;
use crate::number::fit;
use crate::render::layout::{Scene, TextLine};
use crate::render::paint::BoundingBox;
use objects::PdfObjects;
use page::{PageWriter, SharedResources};

/// The memory that writing a PDF takes, as a multiple of the estimate for its SVG. Most of it is
/// taken by a drawing while it is parsed.
pub(crate) const BYTES_PER_BYTE_OF_SVG: usize = 30;

pub(crate) fn write(
    scene: &Scene,
    scale: Option<f64>,
    budget: &Budget,
    out: &mut dyn Write,
) -> io::Result<()> {
    let scale = scale.unwrap_or(1.0);
    let placed = PlacedScene { scene, corner: Point::default(), scale };
    let mut document = PdfDocument::new(&scene.content.title);
    let page = PdfPage { scenes: vec![placed], ..PdfPage::default() };
    document.add_page(scene.size * scale, &page, budget)?;
    document.finish(out)
}

/// What stands on one page. Lengths are in pixels.
#[derive(Default)]
pub(crate) struct PdfPage<'a> {
    pub scenes: Vec<PlacedScene<'a>>,
    pub text: Vec<TextLine>,
    /// Rectangles that are drawn with a thin line.
    pub frames: Vec<BoundingBox>,
}

/// A PDF that is built up a page at a time, in memory.
pub(crate) struct PdfDocument {
    objects: PdfObjects,
    /// The object that lists the pages. Like the next one, it is written last.
    page_tree_id: Ref,
    resources_id: Ref,
    resources: SharedResources,
    page_ids: Vec<Ref>,
}

impl PdfDocument {
    pub fn new(title: &str) -> Self {
        let mut objects = PdfObjects::new();
        let [catalog_id, info_id, page_tree_id, resources_id] = objects.new_ids();
        objects.pdf.catalog(catalog_id).pages(page_tree_id);
        objects.pdf.document_info(info_id).title(TextStr(title));
        let resources = SharedResources::default();
        Self { objects, page_tree_id, resources_id, resources, page_ids: Vec::new() }
    }

    /// Adds a page of this `size`, in pixels.
    pub fn add_page(&mut self, size: Point, page: &PdfPage<'_>, budget: &Budget) -> io::Result<()> {
        let mut writer = PageWriter::new(size, &mut self.resources);
        for &scene in &page.scenes {
            budget.check().map_err(io::Error::other)?;
            writer.add_scene(scene)?;
        }
        budget.check().map_err(io::Error::other)?;
        for &frame in &page.frames {
            writer.add_frame(frame);
        }
        for line in &page.text {
            writer.add_text(line);
        }
        let media_box = writer.media_box();
        let [page_id, content_id] = self.objects.new_ids();
        self.objects.add_stream(content_id, &writer.finish())?;
        let mut page = self.objects.pdf.page(page_id);
        page.media_box(media_box).parent(self.page_tree_id).contents(content_id);
        page.pair(Name(b"Resources"), self.resources_id);
        page.finish();
        self.page_ids.push(page_id);
        Ok(())
    }

    pub fn finish(mut self, out: &mut dyn Write) -> io::Result<()> {
        self.resources.write(self.resources_id, &mut self.objects)?;
        let page_count = fit(self.page_ids.len());
        self.objects.pdf.pages(self.page_tree_id).kids(self.page_ids).count(page_count);
        out.write_all(&self.objects.pdf.finish())
    }
}
