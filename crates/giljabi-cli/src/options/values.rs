//! Parsers for the values that many flags take.

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use giljabi::Cost;

use crate::coordinates::Coordinates;

/// Parses one of the named values, and lists the names in the help and in errors.
pub(crate) fn one_of<T: Copy + Send + Sync + 'static>(
    values: impl IntoIterator<Item = (&'static str, T)>,
) -> impl TypedValueParser<Value = T> {
    let values: Vec<_> = values.into_iter().collect();
    PossibleValuesParser::new(values.iter().map(|&(name, _)| name)).map(move |typed| {
        values.iter().find(|(name, _)| *name == typed).expect("clap passes only the listed names").1
    })
}

pub(crate) fn cost(text: &str) -> Result<Cost> {
    Ok(Cost::from_f64(text.trim().parse().context("a cost is a number, such as 6 or 7.5")?)?)
}

pub(crate) fn thread_count() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=256)
}

/// Parses a cell, which `:COST` may follow.
pub(crate) fn cell_and_cost(text: &str) -> Result<(Coordinates, Option<Cost>)> {
    let (cell, price) = text.split_once(':').map_or((text, None), |(cell, price)| (cell, Some(price)));
    Ok((cell.parse().map_err(anyhow::Error::msg)?, price.map(cost).transpose()?))
}
