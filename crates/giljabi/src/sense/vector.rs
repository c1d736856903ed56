//! Plane vectors in `f64`, in which products of users' `f32` numbers neither overflow nor vanish.

pub(super) type Vector = [f64; 2];

#[inline]
pub(super) fn offset(from: [f32; 2], to: [f32; 2]) -> Vector {
    [0, 1].map(|axis| f64::from(to[axis]) - f64::from(from[axis]))
}

pub(super) fn dot(a: Vector, b: Vector) -> f64 {
    a[0] * b[0] + a[1] * b[1]
}

pub(super) fn cross(a: Vector, b: Vector) -> f64 {
    a[0] * b[1] - a[1] * b[0]
}

pub(super) fn length(vector: Vector) -> f64 {
    libm::sqrt(dot(vector, vector))
}

/// The same direction with a length of 1, or zero if it has none.
pub(super) fn unit(vector: Vector) -> Vector {
    let length = length(vector);
    if length > 0.0 { vector.map(|part| part / length) } else { [0.0; 2] }
}
