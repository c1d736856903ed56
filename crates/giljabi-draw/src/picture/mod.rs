//! Scenes with a title and a legend, laid out as shapes.

mod areas;
mod bands;
mod content;
mod figures;
mod fixtures;
mod floor;
mod focus;
mod grid;
mod ground;
mod legend;
mod notes;
mod page;
mod palette;
mod panel;
mod search;
mod viewport;

pub use content::Picture;
pub(crate) use page::Page;
