//! Proximity against brute force.

use std::cell::Cell;
use std::f64::consts::{FRAC_PI_4, PI, TAU};

use giljabi::sense::{Distance, Proximity, Relation};
use rand::Rng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg32;

use crate::scenes::for_seeds;

type Point = [f32; 2];

/// Points on lattices, where ties are common and every distance that matters is exact.
struct Crowd {
    points: Vec<Point>,
    /// The lattices' spacing.
    unit: f32,
    distance: Distance,
    near: Proximity,
}

impl Crowd {
    fn new(rng: &mut Pcg32) -> Self {
        let unit = 2_f64.powi(*[0, 0, -3, -140, -70, 70, 100].choose(rng).unwrap()) as f32;
        let mut points = Vec::new();
        for _ in 0..rng.random_range(0..5) {
            let centre = [(); 2].map(|()| *[0, 0, 30, -900, 1_000_000, -4_000_000].choose(rng).unwrap());
            let spread = [(); 2].map(|()| *[0, 2, 12, 60, 700].choose(rng).unwrap());
            for _ in 0..*[1, 7, 33, 130].choose(rng).unwrap() {
                let at = [0, 1].map(|axis| centre[axis] + rng.random_range(-spread[axis]..=spread[axis]));
                points.insert(rng.random_range(0..=points.len()), at.map(|part| part as f32 * unit));
            }
        }
        let distance = *Distance::ALL.choose(rng).unwrap();
        let cell = unit * [0.125, 1.0, 5.0, 13.0, 1e5].choose(rng).unwrap();
        let mut near = Proximity::new(cell).unwrap().distance(distance);
        near.rebuild(points.iter().rev().skip(3).copied()).unwrap();
        near.rebuild(points.iter().copied()).unwrap();
        Self { points, unit, distance, near }
    }

    fn radius(&self, rng: &mut Pcg32) -> f32 {
        self.unit * [0.0, 1.0, 2.5, 5.0, 13.0, 65.0, 1000.0, f32::INFINITY].choose(rng).unwrap()
    }

    fn place(&self, rng: &mut Pcg32) -> Point {
        let stray = *[0, 3, 2000].choose(rng).unwrap();
        let point = *self.points.choose(rng).unwrap_or(&[0.0; 2]);
        point.map(|part| part + rng.random_range(-stray..=stray) as f32 * self.unit)
    }

    fn gap(&self, from: Point, id: usize) -> f64 {
        let [x, y] = [0, 1].map(|axis| (f64::from(self.points[id][axis]) - f64::from(from[axis])).abs());
        match self.distance {
            Distance::Square => x.max(y),
            Distance::CityBlock => x + y,
            _ => (x * x + y * y).sqrt(),
        }
    }

    fn within(&self, from: Point, radius: f32) -> impl Iterator<Item = usize> {
        (0..self.points.len()).filter(move |&id| self.gap(from, id) <= radius.into())
    }

    fn nearest(&self, from: Point, ids: impl Iterator<Item = usize>) -> Option<usize> {
        ids.min_by(|&a, &b| self.gap(from, a).total_cmp(&self.gap(from, b)))
    }
}

fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    items.sort_unstable();
    items
}

#[test]
fn within_and_nearest_equal_brute_force() {
    for_seeds(0..400, |rng| {
        let crowd = Crowd::new(rng);
        assert_eq!(crowd.near.len(), crowd.points.len());
        for _ in 0..20 {
            let (from, radius) = (crowd.place(rng), crowd.radius(rng));
            let expected = Vec::from_iter(crowd.within(from, radius));
            assert_eq!(sorted(crowd.near.within(from, radius).unwrap()), expected);

            let rarity = *[1, 2, 40, 1000].choose(rng).unwrap();
            let is_wanted = |id: usize| id % rarity == rarity - 1;
            let mut asked = vec![false; crowd.points.len()];
            let found = crowd.near.nearest(from, radius, |id| {
                assert!(!std::mem::replace(&mut asked[id], true), "asked twice about {id}");
                is_wanted(id)
            });
            assert_eq!(found, Ok(crowd.nearest(from, expected.into_iter().filter(|&id| is_wanted(id)))));
        }
    });
}

#[test]
fn pairs_equal_brute_force() {
    for_seeds(0..400, |rng| {
        let crowd = Crowd::new(rng);
        let radius = crowd.radius(rng);
        let later = |(a, &point)| crowd.within(point, radius).filter(move |&b| a < b).map(move |b| (a, b));
        let mut expected = Vec::from_iter(crowd.points.iter().enumerate().flat_map(later));
        let mut found = Vec::new();
        crowd.near.pairs(radius, |a, b| found.push((a, b))).unwrap();
        assert_eq!(sorted(found.drain(..)), expected);

        let share = *[0.0, 0.1, 0.5, 1.0].choose(rng).unwrap();
        let is_moving = Vec::from_iter(crowd.points.iter().map(|_| rng.random_bool(share)));
        crowd.near.moving_pairs(radius, |id| is_moving[id], |a, b| found.push((a, b))).unwrap();
        assert!(found.iter().all(|&(a, _)| is_moving[a]));
        expected.retain(|&(a, b)| is_moving[a] || is_moving[b]);
        assert_eq!(sorted(found.into_iter().map(|(a, b)| (a.min(b), a.max(b)))), expected);
    });
}

#[test]
fn company_equals_brute_force() {
    let surrounded = Cell::new(0);
    for_seeds(0..300, |rng| {
        let crowd = Crowd::new(rng);
        for _ in 0..20 {
            let (from, radius, kinds) = (crowd.place(rng), crowd.radius(rng), rng.random_range(2..30));
            let relation =
                |id| *[Relation::Enemy, Relation::Ally].get(id % kinds).unwrap_or(&Relation::Neutral);
            let all = |wanted| crowd.within(from, radius).filter(move |&id| relation(id) == wanted);
            let (allies, enemies) = (all(Relation::Ally).count(), all(Relation::Enemy).count());
            let company = crowd.near.company(from, radius, relation).unwrap();
            assert_eq!((company.allies(), company.enemies()), (allies, enemies));
            assert_eq!(company.is_outnumbered(), enemies > allies);
            assert_eq!(company.nearest_enemy(), crowd.nearest(from, all(Relation::Enemy)));

            let others = all(Relation::Enemy).map(|id| crowd.points[id]).filter(|&point| point != from);
            let bearing = |[x, y]: Point| f64::from(y - from[1]).atan2(f64::from(x - from[0]));
            let mut bearings = Vec::from_iter(others.map(bearing));
            bearings.sort_by(f64::total_cmp);
            bearings.extend(bearings.first().map(|first| first + TAU));
            let widest = bearings.windows(2).map(|pair| pair[1] - pair[0]).reduce(f64::max);
            assert_eq!(company.is_surrounded(), widest.is_some_and(|gap| gap < PI - 1e-14));
            assert_eq!(company.escape().is_some(), widest.is_some());
            surrounded.set(surrounded.get() + u32::from(company.is_surrounded()));

            if let Some(([x, y], widest)) = company.escape().zip(widest.filter(|&gap| gap > FRAC_PI_4 + 1e-9))
            {
                let way = f64::from(y).atan2(x.into());
                let clearance = |bearing: &f64| ((bearing - way + PI).rem_euclid(TAU) - PI).abs();
                assert!((bearings.iter().map(clearance).fold(PI, f64::min) - widest / 2.0).abs() < 1e-5);
                assert!((x.hypot(y) - 1.0).abs() < 1e-6);
            }
        }
    });
    assert!(surrounded.get() > 100);
}

#[test]
fn the_order_does_not_depend_on_earlier_frames() {
    let order = |near: &Proximity| {
        let mut pairs = Vec::new();
        near.pairs(4.0, |a, b| pairs.push((a, b))).unwrap();
        (pairs, Vec::from_iter(near.within((0.0, 0.0), 30.0).unwrap()))
    };
    for_seeds(0..50, |rng| {
        let [mut used, mut fresh] = [(); 2].map(|()| Proximity::new(4.0).unwrap());
        let (earlier, now) = (Crowd::new(rng).points, Crowd::new(rng).points);
        used.rebuild(earlier).unwrap();
        used.rebuild(now.clone()).unwrap();
        fresh.rebuild(now).unwrap();
        assert_eq!(order(&used), order(&fresh));
    });
}

#[test]
fn points_at_the_ends_of_the_number_line_are_found() {
    let ends = [f32::MIN, -1e20, -0.0, 1e-45, 1e20, f32::MAX];
    let points = Vec::from_iter((0..36 * 5).map(|id| [ends[id % 6], ends[id / 6 % 6]]));
    for cell in [1e-45, 1.0, f32::MAX] {
        let mut near = Proximity::new(cell).unwrap();
        near.rebuild(points.iter().copied()).unwrap();
        for (id, &point) in points[..36].iter().enumerate() {
            assert_eq!(sorted(near.within(point, 0.0).unwrap()), [0, 1, 2, 3, 4].map(|lap| id + 36 * lap));
            assert_eq!(near.within(point, f32::INFINITY).unwrap().count(), points.len());
            assert_eq!(near.nearest(point, f32::INFINITY, |other| other == 35 - id), Ok(Some(35 - id)));
        }
    }
}

#[test]
fn bad_input_is_named_and_changes_nothing() {
    for size in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        let message = Proximity::new(size).unwrap_err().to_string();
        assert_eq!(message, format!("a cell's size must be above 0 and finite, not {size}"));
    }
    let mut near = Proximity::new(1.0).unwrap();
    near.rebuild([(1.0, 1.0)]).unwrap();
    for x in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        let errors = [
            near.rebuild([(5.0, 5.0), (x, 2.0)]).err(),
            near.within((x, 2.0), 1.0).err(),
            near.nearest((x, 2.0), 1.0, |_| true).err(),
            near.company((x, 2.0), 1.0, |_| Relation::Ally).err(),
        ];
        for error in errors {
            assert_eq!(error.unwrap().to_string(), format!("the point {x},2 is not finite"));
        }
    }
    for radius in [-0.5, f32::NAN] {
        let errors = [
            near.within((0.0, 0.0), radius).err(),
            near.nearest((0.0, 0.0), radius, |_| true).err(),
            near.company((0.0, 0.0), radius, |_| Relation::Ally).err(),
            near.pairs(radius, |_, _| {}).err(),
            near.moving_pairs(radius, |_| true, |_, _| {}).err(),
        ];
        for error in errors {
            assert_eq!(error.unwrap().to_string(), format!("a radius must be 0 or more, not {radius}"));
        }
    }
    let error = near.rebuild(std::iter::repeat_n((0.0, 0.0), Proximity::MAX_POINTS + 1)).unwrap_err();
    assert_eq!(error.to_string(), "67108865 points pass the limit of 67108864");
    assert_eq!(Vec::from_iter(near.within((1.0, 1.0), 0.0).unwrap()), [0]);
}

#[test]
fn points_on_the_rim_are_judged_alike_however_the_cells_fall() {
    for_seeds(0..200, |rng| {
        let (centre, radius) = ([(); 2].map(|()| rng.random_range(-9.0..9.0)), rng.random_range(0.1..9.0));
        let on_rim = |step| {
            let (y, x) = (step as f32 * std::f32::consts::TAU / 40.0).sin_cos();
            [centre[0] + x * radius, centre[1] + y * radius]
        };
        let points = Vec::from_iter(
            (0..40)
                .map(on_rim)
                .flat_map(|point: Point| [point, point.map(f32::next_up), point.map(f32::next_down)]),
        );
        let cell = radius * [0.25, 1.0, 3.0].choose(rng).unwrap();
        let mut near = Proximity::new(cell).unwrap();
        near.rebuild(points.iter().copied().chain([centre])).unwrap();
        let crowd = Crowd { points, unit: 1.0, distance: Distance::StraightLine, near };

        let is_in = |&id: &usize| {
            let [x, y] = [0, 1].map(|axis| crowd.points[id][axis] - centre[axis]);
            x * x + y * y <= radius * radius
        };
        let expected = Vec::from_iter((0..120).filter(is_in));
        assert_eq!(sorted(crowd.near.within(centre, radius).unwrap().filter(|&id| id < 120)), expected);
        let mut paired = Vec::new();
        crowd.near.pairs(radius, |a, b| paired.extend((b == 120).then_some(a))).unwrap();
        assert_eq!(sorted(paired), expected);
        let nearest = |radius| crowd.near.nearest(centre, radius, |id| id < 120).unwrap();
        assert_eq!(nearest(radius), crowd.nearest(centre, expected.into_iter()));
        assert_eq!(nearest(f32::INFINITY), crowd.nearest(centre, 0..120));
    });
}
