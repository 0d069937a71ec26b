//! Eight 32-bit integers side by side, and their portable form.

use std::ops::{Add, BitAnd, Mul, Sub};

pub(crate) const INT_LANES: usize = 8;

/// Eight `i32` lanes. Arithmetic wraps, and every level gives the same bits.
pub(crate) trait Ints:
    Copy
    + Send
    + Sync
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + BitAnd<Output = Self>
{
    fn max(self, other: Self) -> Self;

    fn min(self, other: Self) -> Self;

    /// An arithmetic shift to the right.
    fn shifted(self, bits: u32) -> Self;

    /// The product with a factor below 2, rounded to even.
    fn scaled(self, factor: f32) -> Self;

    /// A bit for each lane that is below zero.
    fn negative_lanes(self) -> u8;

    fn lanes(&self) -> &[i32; INT_LANES];
}

#[derive(Clone, Copy)]
#[repr(align(32))]
pub(crate) struct PortableInts(pub [i32; INT_LANES]);

impl PortableInts {
    #[inline(always)]
    fn zip(self, other: Self, f: impl Fn(i32, i32) -> i32) -> Self {
        Self(super::portable::zip(self.0, other.0, f))
    }
}

/// Implements `+`, `-`, `*` and `&` for `$ints` by an expression each, in `$a` and `$b`.
macro_rules! operators {
    ($ints:ty, |$a:ident, $b:ident| $($operator:ident::$method:ident = $body:expr),+ $(,)?) => {$(
        impl std::ops::$operator for $ints {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $b: Self) -> Self {
                let $a = self;
                $body
            }
        }
    )+};
}
#[cfg(target_arch = "x86_64")]
pub(super) use operators;

operators!(
    PortableInts,
    |a, b| Add::add = a.zip(b, i32::wrapping_add),
    Sub::sub = a.zip(b, i32::wrapping_sub),
    Mul::mul = a.zip(b, i32::wrapping_mul),
    BitAnd::bitand = a.zip(b, i32::bitand),
);

impl Ints for PortableInts {
    #[inline(always)]
    fn max(self, other: Self) -> Self {
        self.zip(other, i32::max)
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        self.zip(other, i32::min)
    }

    #[inline(always)]
    fn shifted(self, bits: u32) -> Self {
        self.zip(self, |lane, _| lane >> bits)
    }

    #[inline(always)]
    fn scaled(self, factor: f32) -> Self {
        self.zip(self, |lane, _| (lane as f32 * factor).round_ties_even() as i32)
    }

    #[inline(always)]
    fn negative_lanes(self) -> u8 {
        (0..INT_LANES).fold(0, |lanes, i| lanes | u8::from(self.0[i] < 0) << i)
    }

    #[inline(always)]
    fn lanes(&self) -> &[i32; INT_LANES] {
        &self.0
    }
}
