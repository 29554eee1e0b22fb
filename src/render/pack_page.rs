//! [`PackPage`]: one web page with a list of levels to play.

use std::hash::BuildHasher;
use std::io::{self, Write};

use foldhash::quality::FixedState;
use serde_json::{Value, json};

use super::layout;
use super::options::PictureOptions;
use super::pack::{PackOptions, check_count, numbered_content, titles_have_numbers};
use super::writers::html;
use crate::error::Error;
use crate::puzzle::{Puzzle, Spec};
use crate::search::Outcome;

/// A page of several puzzles, ready to be written.
#[derive(Debug)]
pub struct PackPage {
    title: String,
    /// Each is what `web/page/types.d.ts` calls a `Level`.
    levels: Vec<Value>,
    /// The lines of SVG that define the pieces and the letters. Most levels need the same ones.
    definitions: Vec<String>,
}

impl PackPage {
    /// Lays out the puzzles, and numbers them in order.
    ///
    /// # Errors
    /// If there are no puzzles or more than 500; if a puzzle has more than 900 squares; or if the
    /// options do not suit a web page.
    pub fn new(
        puzzles: &[(Puzzle, Option<Outcome>)],
        options: PictureOptions,
        pack: &PackOptions,
    ) -> Result<Self, Error> {
        check_count(puzzles.len())?;
        let has_numbers = titles_have_numbers(puzzles);
        let mut levels = Vec::new();
        let mut definitions: Vec<String> = Vec::new();
        for ((puzzle, outcome), number) in puzzles.iter().zip(1..) {
            let content = numbered_content(puzzle, outcome.as_ref(), number, has_numbers, options)?;
            let mut scene = layout::page(content)?;
            // Only one level is shown at a time, so all can use the same IDs.
            scene.id_prefix = "k".into();
            let mut data = html::page_data(&scene);
            let own_definitions = data["definitions"].take();
            let index_of = |line: &str| {
                definitions.iter().position(|known| known == line).unwrap_or_else(|| {
                    definitions.push(line.into());
                    definitions.len() - 1
                })
            };
            let indices: Vec<usize> =
                own_definitions.as_str().unwrap_or_default().lines().map(index_of).collect();
            levels.push(json!({
                "key": storage_key(puzzle),
                "title": scene.content.title,
                "description": scene.content.setup.description,
                "source": scene.content.setup.source,
                "target": pack.target(puzzle, outcome.as_ref()),
                "definitions": indices,
                "puzzle": data,
            }));
        }
        Ok(Self { title: pack.title().into(), levels, definitions })
    }

    /// Writes the page.
    ///
    /// # Errors
    /// If writing to `out` fails.
    pub fn write(&self, mut out: impl Write) -> io::Result<()> {
        let Self { title, levels, definitions } = self;
        let pack = json!({"title": title, "levels": levels, "definitions": definitions});
        html::write_pack(title, &pack, &mut out)
    }
}

/// The name under which a browser remembers a level. It depends on the puzzle alone, so a player's
/// progress survives new titles and further levels.
fn storage_key(puzzle: &Puzzle) -> String {
    let Spec { board, pieces, start, goal, rules, .. } = puzzle.to_spec();
    let essentials = json!([board, pieces, start, goal, rules]).to_string();
    format!("{:016x}", FixedState::default().hash_one(essentials))
}
