//! What exports and pictures share: their colours, and keeping users' text as text.

use std::fmt;

use crate::puzzle::Color;

/// A colour of the one palette, as red, green and blue. It prints as `#rrggbb`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Theme(pub [u8; 3]);

impl Theme {
    pub const PAPER: Self = Self([0xff, 0xff, 0xff]);
    pub const INK: Self = Self([0x1c, 0x22, 0x2b]);
    pub const MUTED: Self = Self([0x4a, 0x55, 0x63]);
    pub const EDGE: Self = Self([0x7b, 0x88, 0x99]);
    pub const LIGHT: Self = Self([0xe3, 0xe9, 0xf0]);
    pub const DARK: Self = Self([0xae, 0xc0, 0xd4]);
    pub const ACCENT: Self = Self([0xd9, 0x48, 0x0f]);
    /// Pieces with no colour.
    pub const NEUTRAL: Self = Self([0xf5, 0xc5, 0x5a]);
    /// For telling marks apart in still pictures. White text is legible on each.
    pub const SERIES: [Self; 7] = [
        Self::ACCENT,
        Self([0x18, 0x64, 0xab]),
        Self([0x2b, 0x7a, 0x3e]),
        Self([0x86, 0x2e, 0x9c]),
        Self([0x0b, 0x72, 0x85]),
        Self([0x7a, 0x5c, 0x00]),
        Self([0xa6, 0x1e, 0x4d]),
    ];
    pub const ALL: [Self; 8] = [
        Self::PAPER,
        Self::INK,
        Self::MUTED,
        Self::EDGE,
        Self::LIGHT,
        Self::DARK,
        Self::ACCENT,
        Self::NEUTRAL,
    ];

    pub fn square(is_dark: bool) -> Self {
        if is_dark { Self::DARK } else { Self::LIGHT }
    }

    pub fn piece(color: Option<Color>) -> Self {
        match color {
            Some(Color::White) => Self::PAPER,
            Some(Color::Black) => Self::INK,
            None => Self::NEUTRAL,
        }
    }
}

impl fmt::Display for Theme {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "#{:02x}{:02x}{:02x}", self.0[0], self.0[1], self.0[2])
    }
}

/// The text with spaces for its control characters, most of which XML cannot hold at all.
pub(crate) fn one_line(text: &str) -> String {
    text.replace(
        |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'),
        " ",
    )
}

/// The text as it must be written in XML or HTML, in an element or a quoted attribute.
pub(crate) fn xml(text: &str) -> String {
    one_line(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}
