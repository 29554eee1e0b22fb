//! Where puzzles come from: files, standard input, folders and the built-in collection.

pub mod folder;
mod source;

pub use source::{at_most_one_stdin, built_in, decoded, is_stdin, name, open, read, unreadable};
