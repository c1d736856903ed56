//! The commands for paths, ranges, fields and any-angle routes.

use giljabi::{
    AngleFinder, AngleQuery, Budget, Cost, FieldQuery, Finder, Goal, Outcome, Overlay, Place, Query, Result,
    Spot, Survey,
};

use crate::arguments::{Arguments, Optional, to_place};
use crate::{Game, ok, or_none, place_words, truth};

/// Sets the options that `Query` and `Survey` share.
macro_rules! with_mover {
    ($request:expr, $args:expr, $overlay:expr) => {
        $request
            .class($args.class())
            .avoid($args.places("avoid"))
            .when($args.has("overlay"), |request| request.overlay($overlay))
            .with($args.cost("turn-cost")?, |request, cost| request.turn_cost(cost))
            .with($args.pair("facing"), |request, facing| request.facing(facing.map(|value| value as i32)))
            .when($args.has("leave-blocked-start"), |request| request.leave_blocked_start())
    };
}

impl Game {
    pub(crate) fn search(&mut self, command: &str, args: &Arguments) -> Result<String> {
        Ok(match command {
            "overlay" => {
                self.overlay = overlay(args)?;
                ok(())
            }
            "path" => self.find_path(args)?,
            "valid" => truth(self.path.as_ref().is_some_and(|path| path.is_valid(&self.map))),
            "range" => {
                let survey = with_mover!(Survey::new(args.place("from")), args, &self.overlay);
                let range = self.map.range(&survey.with(args.cost("within")?, Survey::within))?;
                format!(
                    "{} {}",
                    range.places().count(),
                    or_none(range.cost_to(args.place("at")).map(Cost::to_f64))
                )
            }
            "field" => {
                let query = FieldQuery::new(args.places("goals"))
                    .class(args.class())
                    .with(args.number("flee"), |query, factor| query.flee(factor as f32))
                    .when(args.has("overlay"), |query| query.overlay(&self.overlay));
                let (field, at) = (self.map.field_with(&query)?, args.place("at"));
                let cost = or_none(field.cost_from(at).map(Cost::to_f64));
                format!(
                    "{} {cost} {}",
                    field.places().count(),
                    or_none(field.next_place(at).map(place_words))
                )
            }
            _ => self.find_route(args)?,
        })
    }

    pub(crate) fn goal(&self, args: &Arguments) -> Goal {
        let span = |key| args.pair(key).map(|[least, most]| least as u32..=most as u32);
        if args.has("beside") {
            Goal::beside(args.rect("beside"))
        } else if let Some(radius) = args.number("within") {
            Goal::within(radius as u32, args.place("to"))
        } else if let Some(distance) = span("ring") {
            Goal::ring(distance, args.place("to"))
        } else if let Some(distance) = span("in-sight") {
            Goal::in_sight(distance, args.place("to"), &self.sight)
        } else if let [place] = args.places("to")[..] {
            place.into()
        } else {
            Goal::any(args.places("to"))
        }
    }

    fn find_path(&mut self, args: &Arguments) -> Result<String> {
        let query = with_mover!(Query::new(args.place("from"), self.goal(args)), args, &self.overlay)
            .via(args.places("via"))
            .with(args.text("algorithm").map(str::parse).transpose()?, Query::algorithm)
            .with(args.text("estimate").map(str::parse).transpose()?, Query::estimate)
            .with(args.number("weight"), |query, weight| query.weight(weight as f32))
            .when(args.has("or-nearest"), Query::or_nearest)
            .with(args.cost("max-cost")?, Query::max_cost)
            .with(args.cost("per-turn")?, Query::per_turn);
        let map = if args.has("in-fog") { self.fog.map() } else { &self.map };
        let work = args.number("slice").map_or(u64::MAX, |work| work as u64);

        let mut finder = Finder::new();
        finder.start(map, &query)?;
        let (mut outcome, mut slices) = (Outcome::Pending, 0);
        while matches!(outcome, Outcome::Pending) {
            outcome = finder.step(map, &mut Budget::work(work))?;
            slices += 1;
        }

        let mut words = vec![outcome.name().to_owned()];
        if let Some(path) = outcome.into_path() {
            words.push(format!("{} {}", path.cost().to_f64(), path.step_count()));
            let waypoints = path.waypoints().iter().enumerate();
            words.extend(waypoints.map(|(index, &cell)| place_words(Place::new(cell, path.floor_at(index)))));
            self.path = Some(path);
        }
        words.extend(args.has("slice").then(|| slices.to_string()));
        Ok(words.join(" "))
    }

    fn find_route(&self, args: &Arguments) -> Result<String> {
        let spot = |key| Spot::new(args.pair(key).expect("a point").map(|value| value as f32));
        let query = AngleQuery::new(spot("from")?, spot("to")?)
            .class(args.class())
            .when(args.has("or-nearest"), AngleQuery::or_nearest);
        let outcome = AngleFinder::new().find(&self.map, &query)?;
        let mut words = vec![outcome.name().to_owned()];
        if let Some(route) = outcome.path() {
            words.push(route.length().to_f64().to_string());
            words.extend(
                route.waypoints().iter().flat_map(|spot| spot.to_f64()).map(|value| value.to_string()),
            );
        }
        Ok(words.join(" "))
    }
}

fn overlay(args: &Arguments) -> Result<Overlay> {
    let mut overlay = Overlay::new();
    for entry in args.numbers("costs").chunks(4) {
        overlay.add_cost(to_place(entry), Cost::from_f64(entry[3])?);
    }
    args.places("occupy").into_iter().for_each(|place| overlay.occupy(place));
    args.places("pass-only").into_iter().for_each(|place| overlay.pass_only(place));
    args.places("end-move").into_iter().for_each(|place| overlay.end_move(place));
    Ok(overlay)
}
