//! The small mask in one AVX2 register. Its twin is [`Small`](super::mask::Small).
//!
//! Every `unsafe` block here rests on one fact: the processor has the instructions. The type is
//! private to this file, and [`run`] checks before it lets any code name it.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::hint::select_unpredictable;
use std::mem::transmute;
use std::ops::{BitAnd, BitOr, BitXor};

use super::Packing;
use super::mask::{Mask, Spot};
use crate::puzzle::{Task, mix};

/// Runs `task` with this mask, or hands it back if the processor cannot.
pub(super) fn run<T: Task>(packing: &Packing, task: T) -> Result<T::Output, T> {
    let supported = is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt");
    if supported { Ok(task.run(&packing.tiles::<Avx2>())) } else { Err(task) }
}

#[derive(Clone, Copy)]
struct Avx2(__m256i);

impl Avx2 {
    #[inline(always)]
    fn words(self) -> [u64; 4] {
        // SAFETY: both types are 256 plain bits.
        unsafe { transmute(self.0) }
    }

    #[inline(always)]
    fn lanes(&self) -> &[u16; 16] {
        // SAFETY: both types are 256 plain bits, and the register's is the stricter alignment.
        unsafe { &*std::ptr::from_ref(&self.0).cast() }
    }

    /// Each column's own number.
    #[inline(always)]
    fn numbers() -> __m256i {
        unsafe { _mm256_setr_epi16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15) }
    }
}

impl BitAnd for Avx2 {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(unsafe { _mm256_and_si256(self.0, other.0) })
    }
}

impl BitOr for Avx2 {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(unsafe { _mm256_or_si256(self.0, other.0) })
    }
}

impl BitXor for Avx2 {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        Self(unsafe { _mm256_xor_si256(self.0, other.0) })
    }
}

impl Mask for Avx2 {
    const SIDE: usize = 16;
    const COST: u64 = 1;

    #[inline(always)]
    fn empty() -> Self {
        Self(unsafe { _mm256_setzero_si256() })
    }

    fn from_columns(column: impl Fn(usize) -> u128) -> Self {
        let columns: [u16; 16] = std::array::from_fn(|col| column(col) as u16);
        // SAFETY: both types are 256 plain bits.
        Self(unsafe { transmute::<[u16; 16], __m256i>(columns) })
    }

    #[inline(always)]
    fn single(spot: Spot) -> Self {
        unsafe {
            let column = _mm256_cmpeq_epi16(Self::numbers(), _mm256_set1_epi16(spot.col.into()));
            Self(_mm256_and_si256(column, _mm256_set1_epi16(1 << spot.height)))
        }
    }

    #[inline(always)]
    fn columns_from(col: usize) -> Self {
        Self(unsafe { _mm256_cmpgt_epi16(Self::numbers(), _mm256_set1_epi16(col as i16 - 1)) })
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(unsafe { _mm256_andnot_si256(other.0, self.0) })
    }

    #[inline(always)]
    fn up(self) -> Self {
        Self(unsafe { _mm256_slli_epi16::<1>(self.0) })
    }

    #[inline(always)]
    fn down(self) -> Self {
        Self(unsafe { _mm256_srli_epi16::<1>(self.0) })
    }

    // A byte shift stays within each half of the register, so the other half is brought alongside.
    #[inline(always)]
    fn left(self) -> Self {
        unsafe {
            let high_half = _mm256_permute2x128_si256::<0x81>(self.0, self.0);
            Self(_mm256_alignr_epi8::<2>(high_half, self.0))
        }
    }

    #[inline(always)]
    fn right(self) -> Self {
        unsafe {
            let low_half = _mm256_permute2x128_si256::<0x08>(self.0, self.0);
            Self(_mm256_alignr_epi8::<14>(self.0, low_half))
        }
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(unsafe { _mm256_add_epi16(self.0, other.0) })
    }

    #[inline(always)]
    fn agreeing(self, code: u8, bit: usize) -> Self {
        // A table, since filling a register from memory takes none of the arithmetic units.
        static FLIPS: [[i32; 4]; 16] = {
            let (mut flips, mut at) = ([[0; 4]; 16], 0);
            while at < 64 {
                flips[at / 4][at % 4] = ((at / 4) >> (at % 4) & 1) as i32 - 1;
                at += 1;
            }
            flips
        };
        self ^ Self(unsafe { _mm256_set1_epi32(FLIPS[usize::from(code % 16)][bit]) })
    }

    #[inline(always)]
    fn columns_equal_to(self, number: u8) -> Self {
        Self(unsafe { _mm256_cmpeq_epi16(self.0, _mm256_set1_epi16(number.into())) })
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        unsafe { _mm256_testz_si256(self.0, self.0) == 1 }
    }

    #[inline(always)]
    fn contains(&self, spot: Spot) -> bool {
        self.lanes()[usize::from(spot.col)] >> spot.height & 1 == 1
    }

    #[inline(always)]
    fn count(self) -> u32 {
        let [a, b, c, d] = self.words();
        a.count_ones() + b.count_ones() + c.count_ones() + d.count_ones()
    }

    #[inline(always)]
    fn columns(self) -> u128 {
        let vacant = unsafe {
            let vacant = _mm256_cmpeq_epi16(self.0, _mm256_setzero_si256());
            let (low, high) =
                (_mm256_castsi256_si128(vacant), _mm256_extracti128_si256::<1>(vacant));
            _mm_movemask_epi8(_mm_packs_epi16(low, high))
        };
        (!vacant as u16).into()
    }

    #[inline(always)]
    fn column(&self, col: usize) -> u128 {
        self.lanes()[col].into()
    }

    #[inline(always)]
    fn hash(self, seed: u64) -> u64 {
        let [a, b, c, d] = self.words();
        mix(mix(seed, [a, b]), [c, d])
    }

    /// Without a branch, which would be mispredicted, and without PDEP, which some processors emulate.
    #[inline(always)]
    fn nth(self, index: u32) -> Option<Spot> {
        let words = self.words();
        let (mut word, mut before, mut total) = (0, 0, 0);
        for bits in words {
            total += bits.count_ones();
            word += usize::from(total <= index);
            before = select_unpredictable(total <= index, total, before);
        }
        let (bits, mut index, mut place) = (*words.get(word)?, index - before, 0);
        for half in [32, 16, 8, 4, 2, 1] {
            let lower = (bits >> place & ((1 << half) - 1)).count_ones();
            (index, place) = select_unpredictable(
                lower <= index,
                (index.wrapping_sub(lower), place + half),
                (index, place),
            );
        }
        Some(Spot { col: 4 * word as u8 + place / 16, height: place % 16 })
    }

    #[inline(always)]
    fn accelerated<T>(hot: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn with_instructions<T>(hot: impl FnOnce() -> T) -> T {
            hot()
        }
        unsafe { with_instructions(hot) }
    }
}
