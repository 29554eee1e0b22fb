//! The file, and the ways that it can fall short.

use std::{cell::Cell, num::NonZeroU32};

use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Certificate {
    pub format: u32,
    pub puzzle: Statement,
    pub length: Option<u32>,
    pub moves: Option<Vec<Move>>,
    #[serde(default)]
    pub impossible: bool,
    pub evidence: Evidence,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Statement {
    pub title: Option<String>,
    pub squares: Vec<String>,
    /// How many files and ranks it is round the board, where its sides are joined.
    #[serde(default)]
    pub wrap: [Option<NonZeroU32>; 2],
    pub armies: Vec<Army>,
    /// The squares that must end empty.
    pub empty: Vec<String>,
    pub no_attack: bool,
}

/// Pieces that the goal does not tell apart.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Army {
    pub symbols: Vec<String>,
    pub color: Option<Color>,
    pub leaps: Vec<[u32; 2]>,
    pub start: Vec<String>,
    pub goal: Vec<String>,
}

#[derive(Debug, Deserialize, Clone, Copy, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Color {
    White,
    Black,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Move {
    pub piece: String,
    pub from: String,
    pub to: String,
}

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields)]
pub struct Evidence {
    /// By army and square.
    pub prices: Vec<Vec<i32>>,
    pub prices_back: Vec<Vec<i32>>,
    pub abstractions: Vec<Outline>,
    /// Positions, by their distance from each end.
    pub from_start: Vec<Vec<String>>,
    pub from_goal: Vec<Vec<String>>,
    pub permutation_parity: bool,
}

/// An abstraction, before it is solved.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Outline {
    pub counted: Vec<[String; 2]>,
    pub free: Vec<[String; 2]>,
    /// By army.
    pub sorts: Vec<u8>,
}

pub enum Refusal {
    Unreadable(String),
    Unproved(String),
}

impl From<std::io::Error> for Refusal {
    fn from(error: std::io::Error) -> Self {
        Self::Unreadable(error.to_string())
    }
}

pub fn readable(holds: bool, otherwise: impl Into<String>) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(Refusal::Unreadable(otherwise.into())) }
}

pub fn proved(holds: bool, otherwise: impl Into<String>) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(Refusal::Unproved(otherwise.into())) }
}

/// Ends the check of a file that would take too long, or too much memory.
#[derive(Default)]
pub struct Meter {
    handled: Cell<u64>,
    stored: Cell<u64>,
}

impl Meter {
    pub fn handle(&self, bytes: usize) -> Result<(), Refusal> {
        self.handled.set(self.handled.get() + bytes as u64 + 100);
        readable(self.handled.get() <= 30_000_000_000, "checking it would take too long")
    }

    pub fn store(&self, bytes: usize) -> Result<(), Refusal> {
        self.stored.set(self.stored.get() + bytes as u64);
        readable(self.stored.get() <= 1 << 30, "its abstractions would take more than 1 GiB")
    }
}
