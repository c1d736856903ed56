//! The one way in which commands write files, so that no command loses a user's file.
//!
//! A command first passes all its [`OutputFile`]s to [`Outputs::check`]. It then shows each of its inputs to the
//! result, does its work, and writes through the same [`OutputFile`]s.

mod interrupt;
mod output_file;
mod outputs;

pub(crate) use output_file::OutputFile;
pub(crate) use outputs::Outputs;
