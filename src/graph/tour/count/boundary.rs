//! How the edges chosen so far leave the squares just ahead, each of which has a slot.

pub(super) const SLOT_BITS: usize = 5;
pub(super) const MAX_SLOTS: usize = 128 / SLOT_BITS;

/// What a slot of the frontier can hold. From `JOINED` up: the slot of the path's other end.
pub(super) const UNUSED: u8 = 0;
pub(super) const FULL: u8 = 1;
/// The end of a path whose other end is an end of the tour.
pub(super) const LOOSE: u8 = 2;
pub(super) const JOINED: u8 = 3;

const VALUES: usize = 1 << SLOT_BITS;

/// Each value shifted into the slot that each content points to, or nothing if it points to none.
/// Looking that up is quicker than shifting 128 bits, and needs no branch.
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

    /// Changes the slot that `end` points to, if any, from `old` to `new`.
    #[inline]
    fn change(&mut self, end: u8, old: u8, new: u8) {
        self.0 ^= SHIFTED[usize::from(end) % VALUES][usize::from(old ^ new) % VALUES];
    }

    /// Frees a slot that is full.
    #[inline]
    pub fn release(&mut self, slot: u8) {
        self.change(JOINED + slot, FULL, UNUSED);
    }

    /// How many edges a slot has.
    #[inline]
    pub fn edges(self, slot: u8) -> u8 {
        let content = self.get(slot);
        u8::from(content != UNUSED) + u8::from(content == FULL)
    }

    /// Marks a slot full. Returns the far end of its path, and what that end's slot now holds.
    #[inline]
    fn use_once(&mut self, slot: u8) -> (u8, u8) {
        let content = self.get(slot);
        self.change(JOINED + slot, content, FULL);
        if content == UNUSED { (JOINED + slot, FULL) } else { (content, JOINED + slot) }
    }

    /// Adds an edge between two slots. True if that completes a cycle or a whole path.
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

    /// Makes a slot an end of the tour. True if that completes it.
    #[inline]
    pub fn end_at(&mut self, slot: u8) -> bool {
        let (end, held) = self.use_once(slot);
        self.change(end, held, LOOSE);
        end == LOOSE
    }
}
