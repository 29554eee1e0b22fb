//! The numbered objects that a PDF consists of.

use std::io::{self, Write};

use flate2::Compression;
use flate2::write::ZlibEncoder;
use pdf_writer::{Filter, Pdf, Ref};

/// The objects that have been written so far, and the numbers that have been given out.
pub(super) struct PdfObjects {
    pub pdf: Pdf,
    next_id: Ref,
}

impl PdfObjects {
    pub fn new() -> Self {
        Self { pdf: Pdf::new(), next_id: Ref::new(1) }
    }

    /// Numbers for new objects. Other objects may refer to one before it is written.
    pub fn new_ids<const COUNT: usize>(&mut self) -> [Ref; COUNT] {
        std::array::from_fn(|_| self.next_id.bump())
    }

    /// Writes an object that holds `bytes`, compressed.
    pub fn add_stream(&mut self, id: Ref, bytes: &[u8]) -> io::Result<()> {
        self.pdf.stream(id, &compress(bytes)?).filter(Filter::FlateDecode);
        Ok(())
    }
}

/// Compresses bytes in the way that PDF calls `FlateDecode`.
pub(super) fn compress(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes)?;
    encoder.finish()
}
