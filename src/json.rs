//! A helper for long JSON answers.

use serde::ser::{Serialize, Serializer};

/// Serialises as the list of items that its function yields, without holding them all in memory.
pub(crate) struct Listed<MakeItems>(pub MakeItems);

impl<Items: Iterator<Item: Serialize>, MakeItems: Fn() -> Items> Serialize for Listed<MakeItems> {
    fn serialize<Output: Serializer>(&self, output: Output) -> Result<Output::Ok, Output::Error> {
        output.collect_seq(self.0())
    }
}
