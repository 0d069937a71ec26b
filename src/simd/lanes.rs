//! Vectors of integers with a fixed number of lanes, whatever the width of the CPU's registers.

use super::{ints::Ints, vectors::Vectors};

/// No [`Lanes`] has more.
pub(crate) const MAX_LANES: usize = 16;

/// Makes [`Ints`] of one length. Like a [`Vectors`], it proves that the CPU has its level.
pub(crate) trait Lanes: Copy + Send + Sync + 'static {
    type Ints: Ints;
    const COUNT: usize = Self::Ints::LANES;

    /// As [`Vectors::enable`].
    fn enable<R>(self, f: impl FnOnce() -> R) -> R;

    fn splat(self, value: i32) -> Self::Ints;

    /// Each lane's own number.
    #[inline(always)]
    fn lane_numbers(self) -> Self::Ints {
        let mut numbers = self.splat(0);
        (0..Self::COUNT).for_each(|lane| *numbers.lane_mut(lane) = lane as i32);
        numbers
    }
}

macro_rules! lanes {
    ($name:ident, $ints:ident, $splat:ident) => {
        #[derive(Clone, Copy)]
        pub(crate) struct $name<S>(pub S);

        impl<S: Vectors> Lanes for $name<S> {
            type Ints = S::$ints;

            #[inline(always)]
            fn enable<R>(self, f: impl FnOnce() -> R) -> R {
                self.0.enable(f)
            }

            #[inline(always)]
            fn splat(self, value: i32) -> S::$ints {
                self.0.$splat(value)
            }
        }
    };
}

lanes!(Eight, EightInts, splat_eight);
lanes!(Sixteen, SixteenInts, splat_sixteen);
