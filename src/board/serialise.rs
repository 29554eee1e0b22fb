//! Squares, movements and boards in serde: each as the text that a person would write.

use itertools::Itertools;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Board, Movement, Square, Wrap};
use crate::error::Error;

/// Deserialises a string, and converts it with `read`.
fn parse<'de, Input: Deserializer<'de>, T>(
    input: Input,
    read: impl FnOnce(&str) -> Result<T, Error>,
) -> Result<T, Input::Error> {
    read(&String::deserialize(input)?).map_err(|error| Input::Error::custom(error.message()))
}

/// `"d5"`.
impl Serialize for Square {
    fn serialize<Output: Serializer>(&self, output: Output) -> Result<Output::Ok, Output::Error> {
        output.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Square {
    fn deserialize<Input: Deserializer<'de>>(input: Input) -> Result<Self, Input::Error> {
        parse(input, str::parse)
    }
}

/// `"knight"`, or `"1,4"`.
impl Serialize for Movement {
    fn serialize<Output: Serializer>(&self, output: Output) -> Result<Output::Ok, Output::Error> {
        output.serialize_str(&self.written())
    }
}

impl<'de> Deserialize<'de> for Movement {
    fn deserialize<Input: Deserializer<'de>>(input: Input) -> Result<Self, Input::Error> {
        parse(input, str::parse)
    }
}

/// `"..#/..."`, or `"..#/... files"` if the board is wrapped. A size such as `"8x8"` is read too.
impl Serialize for Board {
    fn serialize<Output: Serializer>(&self, output: Output) -> Result<Output::Ok, Output::Error> {
        let rows = self.rows("", |_| ".").join("/");
        output.serialize_str(&if self.is_wrapped() {
            format!("{rows} {}", self.wrap())
        } else {
            rows
        })
    }
}

impl<'de> Deserialize<'de> for Board {
    fn deserialize<Input: Deserializer<'de>>(input: Input) -> Result<Self, Input::Error> {
        parse(input, |text| {
            let wrapped =
                text.rsplit_once(' ').and_then(|(shape, wrap)| Some((shape, wrap.parse().ok()?)));
            let (shape, wrap) = wrapped.unwrap_or((text, Wrap::None));
            Ok(board(shape)?.wrapped(wrap))
        })
    }
}

/// Reads rows such as `..#/...` exactly, with any margin of holes. Other text goes to the usual
/// reader of boards.
fn board(text: &str) -> Result<Board, Error> {
    if text.contains(|letter| !".#/".contains(letter)) {
        return text.parse();
    }
    let uneven = |_| Error::invalid("the board's rows are uneven", "make them equal");
    let files = text.split('/').map(str::len).all_equal_value().map_err(uneven)?;
    let frame = Board::rectangle(files, text.split('/').count())?;
    let holes = text.split('/').flat_map(str::bytes).positions(|cell| cell == b'#');
    Ok(frame.without(holes.map(|cell| frame.square_at(cell))))
}
