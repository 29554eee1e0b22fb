//! A boundary: how the edges chosen so far leave the squares of the frontier. The *frontier* is
//! the squares that still wait for their edges, next to those that are finished (see `mod.rs`).
//!
//! Each square of the frontier has a *slot* of five bits, which another square takes over once it
//! is finished. Take a path between the squares of slots 0 and 2 that passes the square of slot 1.
//! Those three slots then hold `JOINED + 2`, `FULL` and `JOINED + 0`.
//!
//! An end of an open tour is treated as having one more edge, which leads off the board. So every
//! square needs exactly two edges.

pub(super) const SLOT_BITS: usize = 5;
pub(super) const MAX_SLOTS: usize = 128 / SLOT_BITS;

/// The square has no edge yet.
pub(super) const UNUSED: u8 = 0;
/// The square has both of its edges.
pub(super) const FULL: u8 = 1;
/// The square is the end of a path whose other end is an end of the tour.
pub(super) const LOOSE: u8 = 2;
/// `JOINED + slot` means that the square is the end of a path whose other end is in `slot`.
pub(super) const JOINED: u8 = 3;

const VALUES: usize = 1 << SLOT_BITS;

/// `SHIFTED[JOINED + slot][value]` is `value` shifted into `slot`. The rows below `JOINED` are all
/// zero. Looking a value up is quicker than shifting 128 bits, and needs no branch.
static SHIFTED: [[u128; VALUES]; VALUES] = {
    let mut shifted = [[0; VALUES]; VALUES];
    let mut index = 0;
    while index < MAX_SLOTS * VALUES {
        let slot = index / VALUES;
        let value = index % VALUES;
        shifted[JOINED as usize + slot][value] = (value as u128) << (SLOT_BITS * slot);
        index += 1;
    }
    shifted
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Boundary(pub u128);

impl Boundary {
    #[inline]
    pub fn get(self, slot: u8) -> u8 {
        (self.0 >> (SLOT_BITS * usize::from(slot))).to_le_bytes()[0] % (1 << SLOT_BITS)
    }

    /// Changes a slot from `old` to `new`, if `end` is `JOINED` plus that slot. Otherwise it does
    /// nothing.
    #[inline]
    fn change(&mut self, end: u8, old: u8, new: u8) {
        self.0 ^= SHIFTED[usize::from(end) % VALUES][usize::from(old ^ new) % VALUES];
    }

    /// Frees a slot that is full.
    #[inline]
    pub fn release(&mut self, slot: u8) {
        self.change(JOINED + slot, FULL, UNUSED);
    }

    /// The number of edges that the square in `slot` has.
    #[inline]
    pub fn edges(self, slot: u8) -> u8 {
        let content = self.get(slot);
        u8::from(content != UNUSED) + u8::from(content == FULL)
    }

    /// Prepares to give the square in `slot` one more edge, by marking it full. It returns the far
    /// end of the square's path, and what that end's slot now holds, for the caller to change. A
    /// square with no edge is its own far end.
    #[inline]
    fn use_once(&mut self, slot: u8) -> (u8, u8) {
        let content = self.get(slot);
        self.change(JOINED + slot, content, FULL);
        if content == UNUSED { (JOINED + slot, FULL) } else { (content, JOINED + slot) }
    }

    /// Adds an edge between two slots. It returns whether that closes a cycle, or joins the two
    /// ends of the tour.
    #[inline]
    pub fn connect(&mut self, slot: u8, other: u8) -> bool {
        let (end, held) = self.use_once(slot);
        let (other_end, other_held) = self.use_once(other);
        if end == JOINED + other || (end, other_end) == (LOOSE, LOOSE) {
            return true;
        }
        self.change(end, held, other_end);
        self.change(other_end, other_held, end);
        false
    }

    /// Makes the square in `slot` an end of the tour. It returns whether the square's path now runs
    /// from one end of the tour to the other.
    #[inline]
    pub fn end_at(&mut self, slot: u8) -> bool {
        let (end, held) = self.use_once(slot);
        self.change(end, held, LOOSE);
        end == LOOSE
    }
}
