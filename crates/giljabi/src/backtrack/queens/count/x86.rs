//! The [`Kernel`]s for AVX2 and AVX-512. Their bodies are safe code; only calling them is not.

use core::arch::x86_64::*;
use std::is_x86_feature_detected as has;

use bytemuck::{Pod, cast, cast_slice, pod_read_unaligned};

use super::Vectors;
use super::sweep::{Kernel, MAX_LANES, Pile, Row, UNTRIED};

/// The kernel for these instructions, if the processor has them.
#[allow(unsafe_code, reason = "no safe call leads into a function with target features")]
pub(super) fn kernel(vectors: Vectors) -> Option<Kernel> {
    match vectors {
        Vectors::Avx2 if has!("avx2") && has!("popcnt") => {
            // SAFETY: All that it asks of a caller is that the processor has these features.
            Some(|pile, from, below, row| unsafe { advance_avx2(pile, from, below, row) })
        }
        Vectors::Avx512 if has!("avx512f") && has!("popcnt") => {
            // SAFETY: As above.
            Some(|pile, from, below, row| unsafe { advance_avx512(pile, from, below, row) })
        }
        _ => None,
    }
}

/// The boards from `index` on, a vector a field.
#[inline(always)]
fn load<Vector: Pod>(pile: &Pile, index: usize) -> [Vector; 4] {
    let read = |field: usize| {
        pod_read_unaligned(cast_slice(&pile.fields[field][index..][..size_of::<Vector>() / 4]))
    };
    [read(0), read(1), read(2), read(3)]
}

#[inline(always)]
fn store<Vector: Pod>(pile: &mut Pile, index: usize, boards: [Vector; 4]) {
    for (field, vector) in pile.fields.iter_mut().zip(boards) {
        field[index..][..size_of::<Vector>() / 4].copy_from_slice(cast_slice(&[vector]));
    }
}

/// Fills the last vector with boards that have nothing to try.
#[inline(always)]
fn pad(pile: &mut Pile) {
    pile.fields[UNTRIED][pile.len..][..MAX_LANES].fill(0);
}

/// For each set of lanes to drop, the numbers of the others, a byte each.
static KEPT_LANES: [[u8; 8]; 256] = {
    let (mut table, mut dropped) = ([[0; 8]; 256], 0);
    while dropped < 256 {
        let (mut lane, mut kept) = (0, 0);
        while lane < 8 {
            table[dropped][kept] = lane;
            kept += !dropped >> lane & 1;
            lane += 1;
        }
        dropped += 1;
    }
    table
};

#[target_feature(enable = "avx2,popcnt")]
fn advance_avx2(pile: &mut Pile, from: usize, below: &mut Pile, row: Row) {
    let (zero, gap, open) = (_mm256_setzero_si256(), cast([row.gap; 8]), cast([row.open; 8]));
    let put = |pile: &mut Pile, top: &mut usize, boards: [__m256i; 4]| {
        let dropped = _mm256_movemask_ps(cast(_mm256_cmpeq_epi32(boards[UNTRIED], zero))) as u8;
        let lanes = _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(cast(KEPT_LANES[usize::from(dropped)])));
        let pack = |field: usize| _mm256_permutevar8x32_epi32(boards[field], lanes);
        store(pile, *top, [pack(0), pack(1), pack(2), pack(3)]);
        *top += dropped.count_zeros() as usize;
    };
    pad(pile);
    let (mut kept, mut added) = (from, below.len);
    for index in (from..pile.len).step_by(8) {
        let [columns, left, right, untried] = load(pile, index);
        let queen = _mm256_and_si256(untried, _mm256_sub_epi32(zero, untried));
        put(pile, &mut kept, [columns, left, right, _mm256_xor_si256(untried, queen)]);
        let columns = _mm256_or_si256(columns, queen);
        let left = _mm256_sllv_epi32(_mm256_or_si256(left, queen), gap);
        let right = _mm256_srlv_epi32(_mm256_or_si256(right, queen), gap);
        let is_padding = _mm256_cmpeq_epi32(untried, zero);
        let attacked = _mm256_or_si256(_mm256_or_si256(columns, is_padding), _mm256_or_si256(left, right));
        put(below, &mut added, [columns, left, right, _mm256_andnot_si256(attacked, open)]);
    }
    (pile.len, below.len) = (kept, added);
}

#[target_feature(enable = "avx512f,popcnt")]
fn advance_avx512(pile: &mut Pile, from: usize, below: &mut Pile, row: Row) {
    let (zero, gap, open) = (_mm512_setzero_si512(), cast([row.gap; 16]), cast([row.open; 16]));
    let put = |pile: &mut Pile, top: &mut usize, boards: [__m512i; 4]| {
        let lanes = _mm512_test_epi32_mask(boards[UNTRIED], boards[UNTRIED]);
        let pack = |field: usize| _mm512_mask_compress_epi32(boards[field], lanes, boards[field]);
        store(pile, *top, [pack(0), pack(1), pack(2), pack(3)]);
        *top += lanes.count_ones() as usize;
    };
    pad(pile);
    let (mut kept, mut added) = (from, below.len);
    for index in (from..pile.len).step_by(16) {
        let [columns, left, right, untried] = load(pile, index);
        let queen = _mm512_and_si512(untried, _mm512_sub_epi32(zero, untried));
        put(pile, &mut kept, [columns, left, right, _mm512_xor_si512(untried, queen)]);
        let columns = _mm512_or_si512(columns, queen);
        let left = _mm512_sllv_epi32(_mm512_or_si512(left, queen), gap);
        let right = _mm512_srlv_epi32(_mm512_or_si512(right, queen), gap);
        let attacked = _mm512_or_si512(columns, _mm512_or_si512(left, right));
        let safe = _mm512_maskz_andnot_epi32(_mm512_test_epi32_mask(untried, untried), attacked, open);
        put(below, &mut added, [columns, left, right, safe]);
    }
    (pile.len, below.len) = (kept, added);
}
