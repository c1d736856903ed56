//! Markdown tables.

use std::iter::once;

use crate::race::Score;

/// Prints a captioned table, padded to read well in a terminal too. The first column holds labels.
pub(crate) fn print_table(caption: &str, header: &[&str], rows: &[Vec<String>]) {
    let header: Vec<String> = header.iter().map(|&title| title.to_owned()).collect();
    let widths: Vec<usize> = (0..header.len())
        .map(|column| once(&header).chain(rows).map(|row| row[column].chars().count()).fold(3, usize::max))
        .collect();
    let mut rule: Vec<String> = widths.iter().map(|width| "-".repeat(width - 1) + ":").collect();
    rule[0] = "-".repeat(widths[0]);
    println!("{caption}\n");
    for row in [&header, &rule].into_iter().chain(rows) {
        print!("| {:1$} |", row[0], widths[0]);
        for (text, &width) in row.iter().zip(&widths).skip(1) {
            print!(" {text:>width$} |");
        }
        println!();
    }
    println!();
}

/// A row of a label and figures.
pub(crate) fn row(label: &str, figures: impl IntoIterator<Item = f64>) -> Vec<String> {
    once(label.to_owned()).chain(figures.into_iter().map(figure)).collect()
}

/// Three significant digits, or all of the whole part.
pub(crate) fn figure(value: f64) -> String {
    let decimals = if value > 0.0 { (2.0 - value.log10().floor()).max(0.0) as usize } else { 0 };
    format!("{value:.decimals$}")
}

/// Prints the times of one race a map, then each contender's ratio to the first.
pub(crate) fn print_races(title: &str, races: &[(&str, Vec<Score>)]) {
    let Some((_, contenders)) = races.first() else { return };
    let rows: Vec<_> =
        contenders.iter().enumerate().map(|(at, score)| row(&score.name, times(races, at))).collect();
    print_table(&format!("{title}, microseconds a query:"), &header(races), &rows);
    print_ratios(title, races, 0);
}

/// Prints each other contender's time as a multiple of the time of the one at index `base`.
pub(crate) fn print_ratios(title: &str, races: &[(&str, Vec<Score>)], base: usize) {
    let Some((_, contenders)) = races.first() else { return };
    let ratio_row = |at: usize| {
        let ratios: Vec<f64> =
            times(races, at).zip(times(races, base)).map(|(theirs, ours)| theirs / ours).collect();
        row(&contenders[at].name, ratios.iter().copied().chain([geometric_mean(&ratios)]))
    };
    let rows: Vec<_> = (0..contenders.len()).filter(|&at| at != base).map(ratio_row).collect();
    if !rows.is_empty() {
        let header = [header(races), vec!["geometric mean"]].concat();
        print_table(&format!("{title}, time as a multiple of {}:", contenders[base].name), &header, &rows);
    }
}

fn header<'a>(races: &[(&'a str, Vec<Score>)]) -> Vec<&'a str> {
    once("").chain(races.iter().map(|&(map, _)| map)).collect()
}

fn times(races: &[(&str, Vec<Score>)], contender: usize) -> impl Iterator<Item = f64> {
    races.iter().map(move |(_, scores)| scores[contender].micros_a_query)
}

pub(crate) fn geometric_mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_have_three_significant_digits() {
        assert_eq!(
            [32450.4, 215.2, 8.316, 0.012_34, 0.0].map(figure),
            ["32450", "215", "8.32", "0.0123", "0"]
        );
    }

    #[test]
    fn the_mean_of_ratios_is_geometric() {
        assert!((geometric_mean(&[0.5, 2.0, 27.0]) - 3.0).abs() < 1e-12);
    }
}
