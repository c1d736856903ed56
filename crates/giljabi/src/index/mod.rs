//! Hub labels: what a bake holds for a map with uniform costs, and a search reads.

pub(crate) mod labels;
