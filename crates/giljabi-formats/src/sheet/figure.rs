//! The shapes that editors draw.

use std::rc::Rc;

use kurbo::{Affine, Ellipse, Line, PathEl, Point, Rect, Shape as _, Size};

/// A form, and where it lies.
#[derive(Clone)]
pub(crate) struct Figure {
    pub(crate) form: Form,
    pub(crate) transform: Affine,
}

/// A form that has a size reaches right and down from its origin.
#[derive(Clone)]
pub(crate) enum Form {
    Point,
    Rectangle(Size),
    /// The rectangle of a tile's image, which stands upright whatever the shape of the cells.
    Picture(Size),
    Ellipse(Size),
    Capsule(Size),
    Lines {
        points: Rc<[Point]>,
        bounds: Rect,
        is_filled: bool,
    },
}

/// The collision shapes of a tile, in the pixels of its image.
pub(crate) struct Shapes {
    pub(crate) list: Vec<Shape>,
    pub(crate) bounds: Rect,
}

pub(crate) struct Shape {
    pub(crate) figure: Figure,
    /// Its name and its class.
    pub(crate) names: Vec<Rc<str>>,
}

impl Form {
    pub(crate) fn lines(points: impl Iterator<Item = Point>, is_filled: bool) -> Self {
        let points: Rc<[Point]> = points.collect();
        match points.iter().map(|&point| Rect::from_points(point, point)).reduce(|all, one| all.union(one)) {
            // A union skips NaN, and such a form must be refused where it is used.
            _ if !points.iter().all(|point| point.is_finite()) => {
                Self::Rectangle(Size::new(f64::NAN, f64::NAN))
            }
            Some(bounds) => Self::Lines { points, bounds, is_filled },
            None => Self::Point,
        }
    }

    pub(crate) fn bounds(&self) -> Rect {
        match *self {
            Self::Point => Rect::ZERO,
            Self::Rectangle(size) | Self::Picture(size) | Self::Ellipse(size) | Self::Capsule(size) => {
                size.to_rect()
            }
            Self::Lines { bounds, .. } => bounds,
        }
    }

    pub(super) fn is_filled(&self) -> bool {
        !matches!(self, Self::Lines { is_filled: false, .. })
    }
}

impl Figure {
    pub(crate) fn bounds(&self) -> Rect {
        self.transform.transform_rect_bbox(self.form.bounds())
    }

    pub(super) fn then(&self, transform: Affine) -> Self {
        Self { form: self.form.clone(), transform: transform * self.transform }
    }

    /// Its outline as straight lines, which stray from a curve by no more than `tolerance`.
    pub(super) fn outline(&self, tolerance: f64) -> Vec<Line> {
        let (bounds, mut points) = (self.form.bounds().abs(), Vec::new());
        let own_tolerance = bounds.size().max_side() * 1e-5;
        let path = match &self.form {
            Form::Lines { points: own, .. } => {
                points.extend(own.iter().map(|&point| self.transform * point));
                kurbo::BezPath::new()
            }
            Form::Ellipse(_) if bounds.area() > 0.0 => Ellipse::from_rect(bounds).to_path(own_tolerance),
            Form::Capsule(_) if bounds.area() > 0.0 => {
                bounds.to_rounded_rect(bounds.size().min_side() / 2.0).to_path(own_tolerance)
            }
            _ => bounds.to_path(own_tolerance),
        };
        kurbo::flatten(self.transform * path, tolerance, |element: PathEl| {
            points.extend(element.end_point());
        });
        points.extend(points.first().copied().filter(|_| self.form.is_filled()));
        points.windows(2).map(|ends| Line::new(ends[0], ends[1])).collect()
    }
}
