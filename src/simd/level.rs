//! The instruction sets, and the choice of one at run time.

use super::portable;
#[cfg(target_arch = "x86_64")]
use super::{avx2, avx512};
use crate::{Error, Result};
use std::fmt;

/// An instruction set for the vector kernels. All levels give the same results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Simd {
    /// Plain Rust on arrays, which the compiler vectorises for any CPU.
    Portable,
    /// AVX2 with BMI and POPCNT: Intel Haswell, AMD Zen, and later.
    Avx2,
    /// AVX-512 with BITALG, VBMI, VBMI2, VPOPCNTDQ and GFNI: Intel Ice Lake, AMD Zen 4, and later.
    Avx512,
}

impl Simd {
    /// The levels that this CPU has, fastest first. The last is always [`Simd::Portable`].
    pub fn available() -> impl Iterator<Item = Self> {
        [Self::Avx512, Self::Avx2, Self::Portable].into_iter().filter(|level| level.token().is_ok())
    }

    /// The fastest level that this CPU has.
    pub fn best() -> Self {
        Self::available().next().unwrap_or(Self::Portable)
    }

    pub(crate) fn token(self) -> Result<Token> {
        let token = match self {
            Self::Portable => Some(Token::Portable(portable::Portable)),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => avx2::Avx2::detect().map(Token::Avx2),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => avx512::Avx512::detect().map(Token::Avx512),
            #[cfg(not(target_arch = "x86_64"))]
            _ => None,
        };
        token.ok_or_else(|| Error::Invalid(format!("this CPU lacks {self}: use auto or portable")))
    }
}

impl fmt::Display for Simd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Portable => "portable",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
        })
    }
}

/// Proof that the CPU has a level.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Token {
    Portable(portable::Portable),
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512),
}

/// Evaluates `$body` with `$simd` bound to the [`Vectors`] inside a [`Token`].
macro_rules! dispatch {
    ($token:expr, $simd:ident => $body:expr) => {
        match $token {
            $crate::simd::Token::Portable($simd) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::simd::Token::Avx2($simd) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::simd::Token::Avx512($simd) => $body,
        }
    };
}
pub(crate) use dispatch;
