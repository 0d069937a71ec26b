//! The runner and its journals, on small jobs made for the purpose.
