//! Picks the CPU's bit instructions at run time.
//!
//! This is the crate's only `unsafe`. There is no other way to use instructions that the build did
//! not enable. `docs/performance.md` shows what they gain.
#![expect(
    clippy::inline_always,
    reason = "only inlined code is compiled for the chosen instructions"
)]

/// A way to gather and scatter bits.
pub(super) trait Bits: Copy {
    /// The bits of `value` under `mask`, packed at the bottom.
    fn extract(self, value: u64, mask: u64) -> u64;
    /// The low bits of `value`, spread over the places of `mask`.
    fn deposit(self, value: u64, mask: u64) -> u64;
}

/// Work that is compiled once for each instruction set.
pub(super) trait Kernel {
    type Output;
    /// Mark this `#[inline(always)]`, with the hot code that it calls.
    fn run(self, bits: impl Bits) -> Self::Output;
}

/// The instructions to search with.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Cpu {
    #[cfg(target_arch = "x86_64")]
    bmi2: Option<x86::Bmi2>,
}

impl Cpu {
    /// The fastest that this machine has, unless `KGRAPH_PORTABLE` is set.
    pub fn detect() -> Self {
        if std::env::var_os("KGRAPH_PORTABLE").is_some() {
            return Self::portable();
        }
        Self {
            #[cfg(target_arch = "x86_64")]
            bmi2: x86::Bmi2::detect(),
        }
    }

    pub fn portable() -> Self {
        Self {
            #[cfg(target_arch = "x86_64")]
            bmi2: None,
        }
    }

    pub(super) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        #[cfg(target_arch = "x86_64")]
        if let Some(bmi2) = self.bmi2 {
            return bmi2.run(kernel);
        }
        kernel.run(Portable)
    }
}

/// Gathers and scatters without special instructions. It moves one run of the mask's ones at a
/// time, and stops when no set bit is left to move.
#[derive(Clone, Copy)]
struct Portable;

/// The place and the bits of the lowest run of ones in `mask`, which it removes.
#[inline(always)]
fn take_run(mask: &mut u64) -> (u32, u64) {
    let place = mask.trailing_zeros();
    // Adding the lowest set bit carries through the lowest run, which clears it.
    let rest = *mask & mask.wrapping_add(*mask & mask.wrapping_neg());
    let run = *mask ^ rest;
    *mask = rest;
    (place, run)
}

impl Bits for Portable {
    #[inline(always)]
    fn extract(self, value: u64, mut mask: u64) -> u64 {
        let mut packed = 0;
        let mut filled = 0;
        while value & mask != 0 {
            let (place, run) = take_run(&mut mask);
            packed |= (value & run) >> place << filled;
            filled += (run >> place).trailing_ones();
        }
        packed
    }

    #[inline(always)]
    fn deposit(self, mut value: u64, mut mask: u64) -> u64 {
        let mut spread = 0;
        while value != 0 && mask != 0 {
            let (place, run) = take_run(&mut mask);
            spread |= value << place & run;
            value = value.unbounded_shr((run >> place).trailing_ones());
        }
        spread
    }
}

#[cfg(target_arch = "x86_64")]
#[expect(unsafe_code, reason = "see the module's comment")]
mod x86 {
    use std::arch::x86_64::{__cpuid, _pdep_u64, _pext_u64};

    use super::{Bits, Kernel};

    /// Proof that the CPU has BMI1, BMI2, POPCNT and AVX2: only [`Bmi2::detect`] makes one.
    #[derive(Debug, Clone, Copy)]
    pub struct Bmi2(());

    impl Bmi2 {
        pub fn detect() -> Option<Self> {
            let present = is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("bmi2")
                && is_x86_feature_detected!("popcnt")
                && is_x86_feature_detected!("avx2");
            // AMD's chips before Zen 3 (family 0x19) run `pext` and `pdep` in slow microcode.
            let is_old_amd = || {
                // The vendor is "AuthenticAMD", and the family is 0xf plus bits 20 to 27.
                __cpuid(0).ebx == u32::from_le_bytes(*b"Auth")
                    && (__cpuid(1).eax >> 20 & 0xff) + 0xf < 0x19
            };
            (present && !is_old_amd()).then_some(Self(()))
        }

        pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
            #[target_feature(enable = "bmi1,bmi2,popcnt,avx2")]
            fn enabled<K: Kernel>(bits: Bmi2, kernel: K) -> K::Output {
                kernel.run(bits)
            }
            // SAFETY: `self` proves that the CPU has these features.
            unsafe { enabled(self, kernel) }
        }
    }

    impl Bits for Bmi2 {
        #[inline(always)]
        fn extract(self, value: u64, mask: u64) -> u64 {
            // SAFETY: `self` proves that the CPU has BMI2.
            unsafe { _pext_u64(value, mask) }
        }

        #[inline(always)]
        fn deposit(self, value: u64, mask: u64) -> u64 {
            // SAFETY: `self` proves that the CPU has BMI2.
            unsafe { _pdep_u64(value, mask) }
        }
    }
}
