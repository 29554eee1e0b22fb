//! The levels that a folder holds already, for `--append`.

use std::path::Path;

use kgraph::Puzzle;

use crate::cli::failure::Failure;
use crate::cli::input::{self, folder};

#[derive(Default)]
pub struct EarlierLevels {
    pub puzzles: Vec<Puzzle>,
    /// New levels are numbered from one more than this.
    pub last_number: usize,
}

impl EarlierLevels {
    /// Reads every puzzle in the folder, if that exists. One bad file is an error.
    pub fn read(path: &Path) -> Result<Self, Failure> {
        if !path.is_dir() {
            return Ok(Self::default());
        }
        let files = folder::toml_files(path).map_err(|error| input::unreadable(path, &error))?;
        let mut earlier = Self { puzzles: Vec::new(), last_number: files.len() };
        for file in &files {
            earlier.puzzles.push(input::read(file, Puzzle::read)?);
            let (text, number) = folder::split_number(file);
            // A number with more digits than this is a date or the like, not that of a level.
            if let Some(number @ ..1_000_000) = number.filter(|_| text == "level_") {
                earlier.last_number = earlier.last_number.max(number);
            }
        }
        Ok(earlier)
    }
}
