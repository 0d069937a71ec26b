//! Pairs with named fields: one value for each colour, parity or mirror.

/// Declares a struct with a field for each variant of a two-valued enum, which also indexes it.
macro_rules! pair {
    (
        $(#[$doc:meta])*
        struct $Pair:ident[$Key:ident] { $first:ident: $First:ident, $second:ident: $Second:ident }
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub(in crate::count) struct $Pair<T> {
            pub $first: T,
            pub $second: T,
        }

        impl<T> $Pair<T> {
            #[inline(always)]
            pub fn from_fn(mut value: impl FnMut($Key) -> T) -> Self {
                Self { $first: value($Key::$First), $second: value($Key::$Second) }
            }
        }

        impl<T> std::ops::Index<$Key> for $Pair<T> {
            type Output = T;

            #[inline(always)]
            fn index(&self, key: $Key) -> &T {
                match key {
                    $Key::$First => &self.$first,
                    $Key::$Second => &self.$second,
                }
            }
        }

        impl<T> std::ops::IndexMut<$Key> for $Pair<T> {
            fn index_mut(&mut self, key: $Key) -> &mut T {
                match key {
                    $Key::$First => &mut self.$first,
                    $Key::$Second => &mut self.$second,
                }
            }
        }
    };
}
pub(in crate::count) use pair;
