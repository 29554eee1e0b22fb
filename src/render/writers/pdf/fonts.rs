//! Embeds the built-in fonts in a PDF, so that its text can be searched and copied.
//!
//! Text in a PDF is a string of *codes*. Here a code has two bytes, and each character gets the
//! next free code when it is first used. Three tables then say what each code means: its glyph, its
//! width, and its character in Unicode. Searching uses the last of these, so it finds even a
//! character that the font lacks and that shows as a box.

use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::io;

use foldhash::quality::FixedState;
use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Finish, Name, Rect, Ref, Str};
use subsetter::GlyphRemapper;

use super::objects::{PdfObjects, compress};
use crate::number::fit;
use crate::render::layout::Font;

/// Says that the codes follow no standard character set.
const OWN_CODES: SystemInfo<'_> =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };
/// PDF reserves this code for a missing character. Any character past the 65,535th gets it too.
const MISSING_CODE: u16 = 0;

/// The characters that a document uses of one font.
pub(super) struct FontSubset {
    font: Font,
    /// The characters with the codes 1, 2, 3 and so on.
    characters: Vec<char>,
    codes: BTreeMap<char, u16>,
}

impl FontSubset {
    pub fn new(font: Font) -> Self {
        Self { font, characters: Vec::new(), codes: BTreeMap::new() }
    }

    /// The codes of `text`, as the bytes of a string in the PDF.
    pub fn encode(&mut self, text: &str) -> Vec<u8> {
        text.chars().flat_map(|letter| self.code(letter).to_be_bytes()).collect()
    }

    fn code(&mut self, letter: char) -> u16 {
        *self.codes.entry(letter).or_insert_with(|| {
            let Ok(code) = u16::try_from(self.characters.len() + 1) else { return MISSING_CODE };
            self.characters.push(letter);
            code
        })
    }

    /// Writes the font, and returns the object by which pages refer to it.
    pub fn embed(&self, objects: &mut PdfObjects) -> io::Result<Ref> {
        let [font_id, glyphs_id, descriptor_id, file_id, glyph_table_id, unicode_table_id] =
            objects.new_ids();
        let name = self.name();
        let name = Name(name.as_bytes());

        // A font with codes of two bytes has two parts. The outer one decodes the text.
        objects
            .pdf
            .type0_font(font_id)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(glyphs_id)
            .to_unicode(unicode_table_id);
        objects.add_stream(unicode_table_id, &self.unicode_table())?;

        // The inner part has the glyphs and their widths.
        let mut glyphs = objects.pdf.cid_font(glyphs_id);
        glyphs.subtype(CidFontType::Type2).base_font(name).system_info(OWN_CODES);
        glyphs.font_descriptor(descriptor_id).cid_to_gid_map_stream(glyph_table_id);
        let width = |&letter: &char| self.in_thousandths(self.font.glyph(letter).advance);
        glyphs.widths().consecutive(MISSING_CODE + 1, self.characters.iter().map(width));
        glyphs.finish();

        let mut kept_glyphs = GlyphRemapper::new();
        objects.add_stream(glyph_table_id, &self.glyph_table(&mut kept_glyphs))?;
        let file =
            subsetter::subset(self.font.file(), 0, &kept_glyphs).map_err(io::Error::other)?;
        objects
            .pdf
            .stream(file_id, &compress(&file)?)
            .filter(Filter::FlateDecode)
            .pair(Name(b"Length1"), fit::<i32, _>(file.len()));
        self.describe(objects, descriptor_id, name, file_id);
        Ok(font_id)
    }

    /// Such as `KWXBQA+DejaVuSans`. PDF marks a subset by six capitals, which should differ between
    /// different subsets of one font.
    fn name(&self) -> String {
        let hash = FixedState::default().hash_one((self.font as u8, &self.characters));
        let capital = |byte: &u8| char::from(b'A' + byte % 26);
        let tag: String = hash.to_le_bytes().iter().take(6).map(capital).collect();
        format!("{tag}+{}", self.font.postscript_name())
    }

    /// The character of each code.
    fn unicode_table(&self) -> Vec<u8> {
        let mut table = UnicodeCmap::new(Name(b"Custom"), OWN_CODES);
        for (&letter, code) in self.characters.iter().zip(1..=u16::MAX) {
            table.pair(code, letter);
        }
        table.finish().into_vec()
    }

    /// The glyph of each code, by its number in the subset. This adds the glyphs to `kept_glyphs`.
    fn glyph_table(&self, kept_glyphs: &mut GlyphRemapper) -> Vec<u8> {
        let glyphs = self.characters.iter().map(|&letter| self.font.glyph(letter).id);
        // Glyph 0 is the box of a missing character.
        let by_code = std::iter::once(0).chain(glyphs);
        by_code.flat_map(|glyph| kept_glyphs.remap(glyph).to_be_bytes()).collect()
    }

    /// Writes the font's overall measurements, which a reader uses to highlight text, and the link
    /// to the font's file.
    fn describe(&self, objects: &mut PdfObjects, id: Ref, name: Name<'_>, file_id: Ref) {
        // PDF demands the width of a vertical stroke, though it is of no use for an embedded font.
        const STEM_WIDTH: f32 = 100.0;
        let metrics = self.font.metrics();
        let [left, bottom, right, top] = metrics.bounds.map(|side| self.in_thousandths(side));
        objects
            .pdf
            .font_descriptor(id)
            .name(name)
            // "Symbolic" means that the font has more than the Latin alphabet.
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(left, bottom, right, top))
            .italic_angle(0.0)
            .ascent(self.in_thousandths(metrics.ascent))
            .descent(self.in_thousandths(metrics.descent))
            .cap_height(self.in_thousandths(metrics.cap_height))
            .stem_v(STEM_WIDTH)
            .font_file2(file_id);
    }

    /// PDF measures a font in thousandths of its size.
    #[expect(clippy::cast_possible_truncation, reason = "a font's lengths have few digits")]
    fn in_thousandths(&self, font_units: f64) -> f32 {
        (1000.0 * font_units / self.font.units_per_em()) as f32
    }
}
