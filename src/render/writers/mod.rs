//! Writes a scene in each file format.
//!
//! Every format but HTML starts from the SVG that `paint/` makes. PNG and GIF share `raster.rs`,
//! which turns that SVG into pixels. A web page gets the scene as data, and draws it by script.

pub(super) mod gif;
pub(super) mod html;
pub(super) mod pdf;
pub(super) mod png;
pub(super) mod raster;
pub(super) mod svg;
