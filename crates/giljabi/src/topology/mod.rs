//! What the routes between two cells depend on: buildings that would cut them, and cells that all of them cross.

mod chokes;
mod cut;
mod marks;
