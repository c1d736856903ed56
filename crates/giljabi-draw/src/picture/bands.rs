//! Costs as bands of colour, like the contours of a hill.

use crate::canvas::Colour;

/// Bands of one round width, from a cost of zero.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Bands {
    pub(super) width: f64,
    pub(super) colours: Vec<Colour>,
}

impl Bands {
    pub(super) fn up_to(most: f64) -> Self {
        const MOST_BANDS: f64 = 16.0;
        let mut widths = (0..).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10_f64.powi(power)));
        let width = widths.find(|width| width * MOST_BANDS >= most).unwrap_or(most);
        let count = ((most / width).ceil() as usize).max(1);
        let colours = (0..count).map(|band| {
            // Viridis, from its light end, and short of the dark one, which would look like wall.
            let colour =
                colorous::VIRIDIS.eval_continuous(1.0 - 0.72 * band as f64 / (count - 1).max(1) as f64);
            Colour(colour.as_array()).toward(Colour::WHITE, 0.3)
        });
        Self { width, colours: colours.collect() }
    }

    /// A cost on the line between two bands is in the lower.
    pub(super) fn colour(&self, cost: f64) -> Colour {
        self.colours[((cost / self.width - 1e-9) as usize).min(self.colours.len() - 1)]
    }
}

/// A cost in at most four characters.
pub(super) fn brief(cost: f64) -> String {
    let tenths = (cost * 10.0).round() / 10.0;
    match cost {
        ..99.95 => tenths.to_string(),
        ..9_999.5 => format!("{cost:.0}"),
        ..999_500.0 => format!("{:.0}k", cost / 1e3),
        ..999_500_000.0 => format!("{:.0}M", cost / 1e6),
        _ => format!("{:.1}G", cost / 1e9),
    }
}
