//! Exact paths on tile maps that change.
