//! All the library's unsafe code: a prefetch, and instructions that are detected at run time.
#![allow(unsafe_code)]

use super::bits::members;

/// Asks for the cache line of `items[index]` without waiting for it.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    let address = items.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: SSE is part of x86-64, and a prefetch neither reads nor faults, whatever the address.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: PRFM is a hint. It changes no register or memory, and does not fault, whatever the address.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
    // Other processors have no prefetch here.
    let _ = address;
}

/// Runs `work` compiled for the bit and vector instructions of recent processors, if this one has them.
/// Only what is inlined gains, so mark the closure and what it calls `#[inline(always)]`.
#[inline(always)]
pub(crate) fn accelerated<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn with_features<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        use std::arch::is_x86_feature_detected as has;
        if has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt") {
            // SAFETY: every feature that the function is compiled for was just detected.
            return unsafe { with_features(work) };
        }
    }
    work()
}

/// Gathers scattered bits, in one instruction where the processor has it. It is fastest inside [`accelerated`].
#[derive(Clone, Copy)]
pub(crate) struct Extractor {
    #[cfg(target_arch = "x86_64")]
    has_instruction: bool,
}

impl Extractor {
    pub fn detect() -> Self {
        Self {
            #[cfg(target_arch = "x86_64")]
            has_instruction: std::arch::is_x86_feature_detected!("bmi2"),
        }
    }

    /// The bits of `value` that `mask` marks, side by side.
    #[inline(always)]
    pub fn extract(self, value: u64, mask: u64) -> u64 {
        #[cfg(target_arch = "x86_64")]
        if self.has_instruction {
            // SAFETY: only `detect` sets the flag, and only where the processor has BMI2.
            return unsafe { std::arch::x86_64::_pext_u64(value, mask) };
        }
        extract_bit_by_bit(value, mask)
    }
}

fn extract_bit_by_bit(value: u64, mask: u64) -> u64 {
    members(mask).zip(0..).fold(0, |gathered, (bit, place)| gathered | (value >> bit & 1) << place)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bits_are_gathered_alike_with_and_without_the_instruction() {
        let (value, mask) = (0xc000_0000_0000_00a5, 0xf000_0000_0000_00f1);
        assert_eq!(extract_bit_by_bit(value, mask), 0b1_1001_0101);
        assert_eq!(Extractor::detect().extract(value, mask), 0b1_1001_0101);
    }
}
