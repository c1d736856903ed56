//! The `polyanya` crate, on a mesh made as its manual advises: triangulated, merged and baked.

use std::collections::{BTreeMap, BTreeSet};
use std::hint::black_box;

use anyhow::Result;
use giljabi::{Cell, ClassId, Map};
use polyanya::geo::{Area, LineString, Polygon};
use polyanya::{Mesh, Triangulation};

use crate::race::{Pass, Score};
use crate::workload::Trip;

type Vertex = (i32, i32);

/// Times the best of `rounds` passes. The crate works in `f32`, so lengths that are not the `exact` ones are
/// counted rather than fatal.
pub(crate) fn score(map: &Map, trips: &[Trip], exact: &[f64], rounds: u32) -> Result<Score> {
    let mut meshes: Vec<(Cell, Mesh)> = Vec::new();
    let joined = |a: Cell, b: Cell| map.reachable(ClassId::DEFAULT, a, b) == Ok(true);
    let mut mesh_of = BTreeMap::new();
    for &(start, _) in trips {
        let known = meshes.iter().position(|&(cell, _)| joined(cell, start)).unwrap_or_else(|| {
            meshes.push((start, mesh(outlines(map, |cell| joined(start, cell)))));
            meshes.len() - 1
        });
        mesh_of.insert(start, known);
    }

    let centre = |cell: Cell| glam::vec2(cell.x as f32 + 0.5, cell.y as f32 + 0.5);
    let mut best = f64::INFINITY;
    let mut wrong = 0;
    for _ in 0..rounds {
        let pass = Pass::time(trips, |(start, goal)| {
            let path = meshes[mesh_of[&start]].1.path(centre(start), centre(goal));
            Ok(black_box(path).map(|path| path.length.into()))
        })?;
        best = best.min(pass.micros_a_query());
        wrong = pass
            .lengths
            .iter()
            .zip(exact)
            .filter(|&(found, exact)| (found - exact).abs() > 1e-4 * exact)
            .count();
    }
    let polygons: usize = meshes.iter().map(|(_, mesh)| mesh.layers[0].polygons.len()).sum();
    eprintln!("polyanya: {polygons} polygons; {wrong} of {} lengths differ by over 0.01%", trips.len());
    Ok(Score { name: "polyanya".to_owned(), micros_a_query: best })
}

fn mesh(outlines: Vec<Vec<Vertex>>) -> Mesh {
    let ring = |outline: Vec<Vertex>| outline.into_iter().map(|(x, y)| (x as f32, y as f32)).collect();
    let mut rings: Vec<LineString<f32>> = outlines.into_iter().map(ring).collect();
    rings.sort_by_cached_key(|ring| Polygon::new(ring.clone(), Vec::new()).unsigned_area() as u64);
    let outer = rings.pop().unwrap_or_else(|| LineString::new(Vec::new()));
    let mut mesh = Triangulation::from_geo_polygon(Polygon::new(outer, rings)).as_navmesh();
    while mesh.merge_polygons() {}
    mesh.bake();
    mesh
}

/// The closed lines round one region, with a vertex only where they turn.
fn outlines(map: &Map, is_inside: impl Fn(Cell) -> bool) -> Vec<Vec<Vertex>> {
    // Each edge runs with the region on its right.
    let mut edges: BTreeSet<(Vertex, Vertex)> = BTreeSet::new();
    for Cell { x, y } in map.bounds().cells().filter(|&cell| is_inside(cell)) {
        let sides =
            [((x, y), (1, 0)), ((x + 1, y), (0, 1)), ((x + 1, y + 1), (-1, 0)), ((x, y + 1), (0, -1))];
        edges.extend(sides.into_iter().filter(|&(_, (dx, dy))| !is_inside(Cell::new(x + dy, y - dx))));
    }
    let mut outlines = Vec::new();
    while let Some(&first) = edges.first() {
        let (mut outline, mut edge) = (Vec::new(), first);
        loop {
            let ((x, y), (dx, dy)) = edge;
            // Turning right first keeps two walls that touch in one outline.
            let mut ways = [(-dy, dx), (dx, dy), (dy, -dx)].into_iter().map(|way| ((x + dx, y + dy), way));
            edge = ways.find(|next| edges.remove(next)).unwrap_or(first);
            if edge.1 != (dx, dy) {
                outline.push(edge.0);
            }
            if edge == first {
                break;
            }
        }
        outlines.push(outline);
    }
    outlines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mesh_leads_round_a_wall() {
        let map: Map = "....\n.##.\n....".parse().unwrap();
        let outlines = outlines(&map, |cell| map.is_open(ClassId::DEFAULT, cell));
        assert_eq!(outlines, [[(4, 0), (4, 3), (0, 3), (0, 0)], [(1, 2), (3, 2), (3, 1), (1, 1)]]);
        let path = mesh(outlines).path(glam::vec2(0.5, 1.5), glam::vec2(3.5, 1.5)).unwrap();
        assert!((path.length - 2.0 - 2.0_f32.sqrt()).abs() < 1e-5);
    }
}
