//! Pictures of boards, puzzles, tours, arguments and searches.
//!
//! A picture is made in four stages. Each has a folder, and imports only from the stages before it.
//!
//! | Stage | Decides | Result |
//! |---|---|---|
//! | `content/` | what is shown: squares, edges, pieces, moves and words | `PictureContent` |
//! | `layout/` | where everything stands on the page | `Scene` |
//! | `paint/` | how everything looks | `SvgDrawing` |
//! | `writers/` | the bytes of each file format | SVG, PNG, GIF, PDF or HTML |
//!
//! Every format is made from the same scene, so the formats agree with one another. [`Picture`] and
//! [`Booklet`] are the public types that run the stages.

mod booklet;
mod content;
mod layout;
mod options;
mod pack;
mod pack_page;
mod paint;
mod picture;
mod writers;

pub use booklet::Booklet;
pub use options::{Hidden, PictureFormat, PictureOptions, View};
pub use pack::{PackOptions, Paper};
pub use pack_page::PackPage;
pub use picture::Picture;
