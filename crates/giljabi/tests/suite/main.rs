//! The library's tests, as one program so that they link once.

#![allow(unreachable_pub)]

mod algorithms;
mod any_angle;
mod areas;
mod backtrack;
mod bad_input;
mod bakes;
mod blocks;
mod budgets;
mod cost_limits;
mod crowds;
mod cut_off;
mod extras;
mod faults;
mod fields;
mod files;
mod fog;
mod footprints;
mod goals;
mod graphs;
mod intercepts;
mod label_forecast;
mod links;
mod machines;
mod many_goals;
mod many_links;
mod mouse;
mod oracle;
mod paths;
mod paused;
mod projections;
mod proximity;
mod queue;
mod ranges;
mod refresh;
mod saved_worlds;
mod scenes;
mod serde_forms;
mod shortest;
mod sight;
mod sight_oracle;
mod smoothing;
mod topology;
mod world_report;
mod worlds;
