//! Saved runs of real searches: shards, damage and audits.
