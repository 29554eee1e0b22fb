//! Makes the squares in a result serialise as their labels on some board.
//!
//! A [`Square`] is only a file and a rank, and does not know its board. serde has no way to pass
//! the board down to it, so the board is kept in a thread-local while a result is serialised.

use std::cell::RefCell;
use std::sync::Arc;

use serde::{Serialize, Serializer};

use super::{Board, Labels, Square};

thread_local! {
    static IN_FORCE: RefCell<Option<Naming>> = const { RefCell::new(None) };
}

/// A way to label the squares of a board.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Naming {
    /// `None` if the squares go by their own names, such as `d5`.
    board: Option<Arc<Board>>,
    labels: Labels,
}

/// A result that serialises with its squares labelled.
struct Labelled<Report> {
    naming: Naming,
    report: Report,
}

impl Naming {
    pub fn new(board: &Board, labels: Labels) -> Self {
        let has_other_labels = board.is_graph() || labels != Labels::Names;
        Self { board: has_other_labels.then(|| Arc::new(board.clone())), labels }
    }

    /// Runs `serialise` with this naming in force. One that is in force already is kept, because it
    /// was chosen for the larger result that this one is a part of.
    pub fn apply<T>(&self, serialise: impl FnOnce() -> T) -> T {
        /// Lifts the naming again, even after a panic.
        struct Lift;
        impl Drop for Lift {
            fn drop(&mut self) {
                IN_FORCE.set(None);
            }
        }
        if IN_FORCE.with_borrow(Option::is_some) {
            return serialise();
        }
        IN_FORCE.set(Some(self.clone()));
        let _lift = Lift;
        serialise()
    }
}

impl<Report: Serialize> Serialize for Labelled<Report> {
    fn serialize<Output: Serializer>(&self, output: Output) -> Result<Output::Ok, Output::Error> {
        self.naming.apply(|| self.report.serialize(output))
    }
}

impl Board {
    /// Wraps a result about this board, so that it serialises with the squares labelled as asked.
    /// On a graph, [`Labels::Names`] gives the vertices' own names.
    ///
    /// An [`Answer`](crate::Answer), an explanation and a certificate use those names by
    /// themselves. Other results do not know their board, and need this.
    pub fn labelled<Report: Serialize>(
        &self,
        report: Report,
        labels: Labels,
    ) -> impl Serialize + use<Report> {
        Labelled { naming: Naming::new(self, labels), report }
    }
}

/// The label of `square` under the naming that is in force, if that is not the square's own name.
pub(crate) fn label_in_force(square: Square) -> Option<String> {
    IN_FORCE.with_borrow(|naming| {
        let Naming { board, labels } = naming.as_ref()?;
        Some(board.as_ref()?.bare_label(square, *labels))
    })
}
