//! The text that `kgraph solve` prints. It is written and read back here, so that the two agree.
//!
//! ```text
//! Guarini's puzzle                                            the heading
//!
//! Start      Goal                                             the boards
//! 3 B . B    3 W . W
//! ...
//! Optimal: 16 moves. No shorter solution exists.              the verdict
//! Shortest solutions: 4,726,784.                              remarks on the verdict
//!
//!  1. W  a1-b3                                                one line for each walk
//! ```
//!
//! A *walk* is the consecutive moves of one piece, which text for people calls a *play*. The reader
//! tells the other lines from the walks by the words that they begin with, which are the values of
//! [`Opening`].

mod opening;
mod read;
mod write;

pub use opening::Opening;
pub(super) use read::split;
pub use write::{
    Boards, StopAdvice, answer, distance_heading, heading, layout_of_moves, length_in_words,
    start_and_goal, stop_notice, verdict, walks,
};
