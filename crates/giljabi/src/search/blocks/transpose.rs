//! Swapping the rows and the columns of a block.
//!
//! To interleave row `i` with row `i + n/2` rotates the bits of each cell's index by one. So four rounds transpose
//! 16×16 cells, and two rounds transpose 4×4. Wide interleaves are cheap only where a whole row fits in one register.

use fearless_simd::prelude::*;
use fearless_simd::{u32x4, u32x16};

use super::tile::Rows;
use crate::geom::block::WIDTH;

#[cfg_attr(not(unoptimised), inline(always))]
pub(super) fn transpose<S: Simd>(simd: S, rows: &mut Rows) {
    if S::u32s::LEN == WIDTH {
        return by_rows(simd, rows);
    }
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = simd.level().as_avx2() {
        return avx2::transpose(avx2, rows);
    }
    for (down, across) in [(0, 0), (0, 1), (0, 2), (0, 3), (1, 1), (1, 2), (1, 3), (2, 2), (2, 3), (3, 3)] {
        let (upper, lower) = (quad(simd, rows, down, across), quad(simd, rows, across, down));
        for row in 0..4 {
            upper[row].store_array(&mut rows[4 * across + row].0.as_chunks_mut().0[down]);
            lower[row].store_array(&mut rows[4 * down + row].0.as_chunks_mut().0[across]);
        }
    }
}

#[cfg_attr(not(unoptimised), inline(always))]
fn by_rows<S: Simd>(simd: S, rows: &mut Rows) {
    let mut lanes = [u32x16::splat(simd, 0); WIDTH];
    for (lanes, row) in lanes.iter_mut().zip(&*rows) {
        *lanes = row.load(simd);
    }
    let lanes = interleave(interleave(interleave(interleave(lanes))));
    for (row, lanes) in rows.iter_mut().zip(lanes) {
        row.store(lanes);
    }
}

/// One square of 4×4 cells, transposed.
#[cfg_attr(not(unoptimised), inline(always))]
fn quad<S: Simd>(simd: S, rows: &Rows, down: usize, across: usize) -> [u32x4<S>; 4] {
    let mut quad = [u32x4::splat(simd, 0); 4];
    for row in 0..4 {
        quad[row] = u32x4::load_array_ref(simd, &rows[4 * (down % 4) + row].0.as_chunks().0[across % 4]);
    }
    interleave(interleave(quad))
}

#[cfg_attr(not(unoptimised), inline(always))]
fn interleave<S: Simd, V: SimdBase<S>, const N: usize>(rows: [V; N]) -> [V; N] {
    let mut mixed = rows;
    for row in 0..N / 2 {
        (mixed[2 * row], mixed[2 * row + 1]) = rows[row].interleave(rows[row + N / 2]);
    }
    mixed
}

/// AVX2 interleaves quickly only within each half of a register. So each register is loaded with two squares of 4×4.
#[cfg(target_arch = "x86_64")]
mod avx2 {
    use core::arch::x86_64::{__m256i, _mm256_set_m128i, _mm256_unpackhi_epi32, _mm256_unpacklo_epi32};

    use fearless_simd::prelude::*;
    use fearless_simd::{kernel, u32x4, u32x8};

    use super::Rows;

    kernel!(
        #[inline]
        pub(super) fn transpose(avx2: Avx2, rows: &mut Rows) {
            let load = |rows: &Rows, row: usize, across: usize| {
                u32x4::load_array_ref(avx2, &rows[row].0.as_chunks().0[across]).into()
            };
            let interleave = |[a, b, c, d]: [__m256i; 4]| {
                let (low, high) = (_mm256_unpacklo_epi32, _mm256_unpackhi_epi32);
                [low(a, c), high(a, c), low(b, d), high(b, d)]
            };
            // Eight rows from `top` on and four columns, transposed.
            let part = |rows: &Rows, top: usize, across: usize| {
                let pair = |row: usize| {
                    _mm256_set_m128i(load(rows, top + row + 4, across), load(rows, top + row, across))
                };
                interleave(interleave([pair(0), pair(1), pair(2), pair(3)]))
            };
            let store = |rows: &mut Rows, top: usize, half: usize, parts: [[__m256i; 4]; 2]| {
                for (row, &lanes) in parts.as_flattened().iter().enumerate() {
                    u32x8::simd_from(avx2, lanes).store_array(&mut rows[top + row].0.as_chunks_mut().0[half]);
                }
            };
            store(rows, 0, 0, [part(rows, 0, 0), part(rows, 0, 1)]);
            store(rows, 8, 1, [part(rows, 8, 2), part(rows, 8, 3)]);
            let upper = [part(rows, 0, 2), part(rows, 0, 3)];
            store(rows, 0, 1, [part(rows, 8, 0), part(rows, 8, 1)]);
            store(rows, 8, 0, upper);
        }
    );
}
