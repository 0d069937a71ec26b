//! The level for any CPU, and the definition of what the other levels must compute.
//!
//! Each operation is a loop of fixed length over an array with no branch in it, the form that the
//! compiler turns into SSE2 or NEON.

use super::{Vectors, ints::PortableInts};
use bytemuck::cast;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Portable;

#[inline(always)]
pub(super) fn zip<T: Copy, const N: usize>(
    mut a: [T; N],
    b: [T; N],
    f: impl Fn(T, T) -> T,
) -> [T; N] {
    for i in 0..N {
        a[i] = f(a[i], b[i]);
    }
    a
}

#[inline(always)]
fn interleave<T: Copy, const N: usize>(a: [[T; N]; 4], b: [[T; N]; 4]) -> [[[T; N]; 4]; 2] {
    let mut halves = [a; 2];
    for (h, half) in halves.iter_mut().enumerate() {
        for (part, dealt) in half.iter_mut().enumerate() {
            for i in 0..N / 2 {
                dealt[2 * i] = a[part][h * N / 2 + i];
                dealt[2 * i + 1] = b[part][h * N / 2 + i];
            }
        }
    }
    halves
}

impl Vectors for Portable {
    type Vector = [u8; 64];
    type Ints = PortableInts;

    #[inline(never)]
    fn enable<R>(self, f: impl FnOnce() -> R) -> R {
        f()
    }

    #[inline(always)]
    fn ints(self, lanes: [i32; 8]) -> PortableInts {
        PortableInts(lanes)
    }

    #[inline(always)]
    fn and(self, a: [u8; 64], b: [u8; 64]) -> [u8; 64] {
        zip(a, b, |a, b| a & b)
    }

    #[inline(always)]
    fn is_zero(self, a: [u8; 64]) -> bool {
        a.iter().fold(0, |any, byte| any | byte) == 0
    }

    #[inline(always)]
    fn add_ones(self, sums: [u8; 64], a: [u8; 64]) -> [u8; 64] {
        zip(sums, a, |sum, byte| sum.saturating_add(byte.count_ones() as u8))
    }

    #[inline(always)]
    fn add_widened(self, sums: [u16; 16], bytes: [u8; 16]) -> [u16; 16] {
        zip(sums, bytes.map(u16::from), u16::saturating_add)
    }

    #[inline(always)]
    fn max_bytes(self, a: [u8; 64], b: [u8; 64]) -> [u8; 64] {
        zip(a, b, u8::max)
    }

    #[inline(always)]
    fn interleave<const BYTES: usize>(self, a: [u8; 64], b: [u8; 64]) -> [[u8; 64]; 2] {
        match BYTES {
            1 => cast(interleave::<u8, 16>(cast(a), cast(b))),
            _ => cast(interleave::<u16, 8>(cast(a), cast(b))),
        }
    }

    #[inline(always)]
    fn keep_clear<const KEYS: bool>(
        self,
        mask: u32,
        (keys, codes): (&[u32; 16], &[u64; 16]),
        (to_keys, to_codes): (&mut [u32; 16], &mut [u64; 16]),
    ) -> usize {
        let mut kept = 0;
        for (&key, &code) in keys.iter().zip(codes) {
            if KEYS {
                to_keys[kept] = key;
            }
            to_codes[kept] = code;
            kept += usize::from(key & mask == 0);
        }
        kept
    }

    #[inline(always)]
    fn keep_nonzero(
        self,
        a: [u8; 64],
        tag: u32,
        words: &mut [u64; 8],
        tags: &mut [u32; 8],
    ) -> usize {
        let mut kept = 0;
        for (i, word) in cast::<_, [u64; 8]>(a).into_iter().enumerate() {
            (words[kept], tags[kept]) = (word, tag + 64 * i as u32);
            kept += usize::from(word != 0);
        }
        kept
    }
}
