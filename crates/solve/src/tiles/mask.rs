//! Sets of cells as bits: a word for each column, with bit 0 on the floor.

use std::ops::{BitAnd, BitOr, BitXor};

use crate::puzzle::mix;

/// A cell, by its column and its height above the floor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Spot {
    pub col: u8,
    pub height: u8,
}

/// A set of cells. What is shifted over an edge is lost.
pub(super) trait Mask:
    Copy + Send + Sync + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    /// The most columns, and the most rows.
    const SIDE: usize;
    /// The time that an operation takes, next to one on the smallest mask.
    const COST: u64;

    fn empty() -> Self;
    fn from_columns(column: impl Fn(usize) -> u128) -> Self;
    fn single(spot: Spot) -> Self;
    /// Every cell of `col` and of the columns to its right.
    fn columns_from(col: usize) -> Self;

    fn without(self, other: Self) -> Self;
    fn up(self) -> Self;
    fn down(self) -> Self;
    fn left(self) -> Self;
    fn right(self) -> Self;
    /// Adds column to column as numbers, so that a carry runs up through set cells.
    fn add(self, other: Self) -> Self;
    /// These cells if `bit` of `code` is set, and all the others if not. `code` is below 16.
    fn agreeing(self, code: u8, bit: usize) -> Self;
    /// Every cell of each column that, read as a number, is `number`.
    fn columns_equal_to(self, number: u8) -> Self;

    fn is_empty(self) -> bool;
    fn contains(&self, spot: Spot) -> bool;
    fn count(self) -> u32;
    /// A bit for each column that has a cell.
    fn columns(self) -> u128;
    fn column(&self, col: usize) -> u128;
    fn hash(self, seed: u64) -> u64;

    /// Runs `hot`, compiled with the instructions that this mask uses.
    #[inline(always)]
    fn accelerated<T>(hot: impl FnOnce() -> T) -> T {
        hot()
    }

    /// Runs `part` inline for the small masks, and as a call for the others. Beside their work a
    /// call costs little, and inlining them multiplies the code and the time to build it.
    #[inline(always)]
    fn in_own_frame<T>(part: impl FnOnce() -> T) -> T {
        #[inline(never)]
        fn call<T>(part: impl FnOnce() -> T) -> T {
            part()
        }
        if const { Self::SIDE > Small::SIDE } { call(part) } else { part() }
    }

    /// The lowest cell of each column.
    #[inline(always)]
    fn lowest(self) -> Self {
        self.without(self.add(Self::columns_from(0)))
    }

    /// The cells in the highest row that has any, and in so many rows below it.
    fn highest(self, rows: u32) -> Self {
        let heights = (0..Self::SIDE).fold(1, |heights, col| heights | self.column(col));
        self & Self::from_columns(|_| !0 << heights.ilog2().saturating_sub(rows))
    }

    /// The lowest cell of the first column that has one.
    #[inline(always)]
    fn first(self) -> Option<Spot> {
        let columns = self.columns();
        if columns == 0 {
            return None;
        }
        let col = columns.trailing_zeros() as usize;
        Some(Spot { col: col as u8, height: self.column(col).trailing_zeros() as u8 })
    }

    /// The cell that has `index` cells before it.
    fn nth(self, mut index: u32) -> Option<Spot> {
        for col in 0..Self::SIDE {
            let column = self.column(col);
            if index < column.count_ones() {
                let rest = (0..index).fold(column, |rest, _| rest & (rest - 1));
                return Some(Spot { col: col as u8, height: rest.trailing_zeros() as u8 });
            }
            index -= column.count_ones();
        }
        None
    }
}

/// Defines a mask in plain integers, for any processor.
macro_rules! portable {
    ($name:ident, $word:ty, $side:literal, cost $cost:literal, $inline:meta) => {
        #[derive(Clone, Copy)]
        pub(super) struct $name([$word; $side]);

        impl $name {
            #[inline]
            fn zip(self, other: Self, join: impl Fn($word, $word) -> $word) -> Self {
                Self(std::array::from_fn(|col| join(self.0[col], other.0[col])))
            }

            #[inline]
            fn map(self, change: impl Fn($word) -> $word) -> Self {
                Self(std::array::from_fn(|col| change(self.0[col])))
            }
        }

        impl BitAnd for $name {
            type Output = Self;

            #[$inline]
            fn bitand(self, other: Self) -> Self {
                self.zip(other, |a, b| a & b)
            }
        }

        impl BitOr for $name {
            type Output = Self;

            #[$inline]
            fn bitor(self, other: Self) -> Self {
                self.zip(other, |a, b| a | b)
            }
        }

        impl BitXor for $name {
            type Output = Self;

            #[$inline]
            fn bitxor(self, other: Self) -> Self {
                self.zip(other, |a, b| a ^ b)
            }
        }

        impl Mask for $name {
            const SIDE: usize = $side;
            const COST: u64 = $cost;

            #[$inline]
            fn empty() -> Self {
                Self([0; $side])
            }

            fn from_columns(column: impl Fn(usize) -> u128) -> Self {
                Self(std::array::from_fn(|col| column(col) as $word))
            }

            #[$inline]
            fn single(spot: Spot) -> Self {
                let mut mask = Self::empty();
                mask.0[usize::from(spot.col)] = 1 << spot.height;
                mask
            }

            #[$inline]
            fn columns_from(first: usize) -> Self {
                Self(std::array::from_fn(|col| if col < first { 0 } else { !0 }))
            }

            #[$inline]
            fn without(self, other: Self) -> Self {
                self.zip(other, |a, b| a & !b)
            }

            #[$inline]
            fn up(self) -> Self {
                self.map(|column| column << 1)
            }

            #[$inline]
            fn down(self) -> Self {
                self.map(|column| column >> 1)
            }

            #[$inline]
            fn left(self) -> Self {
                let mut mask = Self::empty();
                mask.0[..$side - 1].copy_from_slice(&self.0[1..]);
                mask
            }

            #[$inline]
            fn right(self) -> Self {
                let mut mask = Self::empty();
                mask.0[1..].copy_from_slice(&self.0[..$side - 1]);
                mask
            }

            #[$inline]
            fn add(self, other: Self) -> Self {
                self.zip(other, <$word>::wrapping_add)
            }

            #[$inline]
            fn agreeing(self, code: u8, bit: usize) -> Self {
                let flip = <$word>::from(code >> bit & 1).wrapping_sub(1);
                self.map(|column| column ^ flip)
            }

            #[$inline]
            fn columns_equal_to(self, number: u8) -> Self {
                self.map(|column| <$word>::from(column == <$word>::from(number)).wrapping_neg())
            }

            #[$inline]
            fn is_empty(self) -> bool {
                self.0.iter().fold(0, |any, column| any | column) == 0
            }

            #[inline]
            fn contains(&self, spot: Spot) -> bool {
                self.0[usize::from(spot.col)] >> spot.height & 1 == 1
            }

            #[$inline]
            fn count(self) -> u32 {
                self.0.iter().map(|column| column.count_ones()).sum()
            }

            #[$inline]
            fn columns(self) -> u128 {
                let bit = |col: usize| <$word>::from(self.0[col] != 0) << col;
                (0..$side).fold(0, |bits: $word, col| bits | bit(col)).into()
            }

            #[$inline]
            fn column(&self, col: usize) -> u128 {
                self.0[col].into()
            }

            #[$inline]
            fn hash(self, seed: u64) -> u64 {
                self.0.chunks((u128::BITS / <$word>::BITS) as usize).fold(seed, |hash, columns| {
                    let place = |(at, &bits)| u128::from(bits) << (at * <$word>::BITS as usize);
                    let bits = columns.iter().enumerate().map(place).fold(0, u128::bitor);
                    mix(hash, [bits as u64, (bits >> 64) as u64])
                })
            }
        }
    };
}

portable!(Small, u16, 16, cost 1, inline);
portable!(Medium, u32, 32, cost 7, inline);
portable!(Wide, u64, 64, cost 40, inline);
// An operation on this one dwarfs a call, so inlining it would only slow the build.
portable!(Large, u128, 100, cost 220, inline(never));
