//! The commands for a crowd and for traffic.

use giljabi::crowd::{self, Crowd, Formation, Order, Position};
use giljabi::traffic::{self, Traffic};
use giljabi::{Budget, Result};

use crate::arguments::{Arguments, Optional};
use crate::{Game, ok, place_words};

impl Game {
    pub(crate) fn command_crowd(&mut self, command: &str, args: &Arguments) -> Result<String> {
        let unit = || self.crowd_units[args.required("unit") as usize];
        Ok(match command {
            "crowd" => {
                let mut crowd = Crowd::new(&self.map, args.required("time-step") as f32)?;
                if let Some(substeps) = args.number("substeps") {
                    crowd.set_substeps(substeps as u8)?;
                }
                (self.crowd, self.crowd_units) = (crowd, Vec::new());
                ok(())
            }
            "crowd-add" => {
                let agent = crowd::Agent::new()
                    .class(args.class())
                    .side(args.number("side").unwrap_or(0.0) as u8)
                    .with(float(args, "speed"), crowd::Agent::speed)
                    .with(float(args, "radius"), crowd::Agent::radius)
                    .with(float(args, "mass"), crowd::Agent::mass);
                for position in positions(args, "at") {
                    self.crowd_units.push(self.crowd.add(&self.map, &agent, position)?);
                }
                ok(())
            }
            "crowd-order" => {
                let order = self.order(args);
                let units: Vec<_> =
                    args.numbers("units").iter().map(|&n| self.crowd_units[n as usize]).collect();
                ok(match args.number("ranks") {
                    Some(width) => self.crowd.order_group(&units, &order, Formation::Ranks(width as u16)),
                    None => units.iter().try_for_each(|&unit| self.crowd.order(unit, &order)),
                }?)
            }
            "crowd-unit" => {
                let unit = self.crowd.unit(unit())?;
                let [x, y] = unit.position().map(f64::from);
                format!("{x} {y} {}", unit.floor())
            }
            "crowd-step" => {
                let (mut arrived, mut stranded) = (0, 0);
                for _ in 0..args.required("count") as u32 {
                    for event in self.crowd.step(&mut self.map, &mut budget(args))? {
                        arrived += u32::from(matches!(event, crowd::Event::Arrived { .. }));
                        stranded += u32::from(matches!(event, crowd::Event::Stranded { .. }));
                    }
                }
                format!("{arrived} {stranded} h{:016x}", self.crowd.checksum())
            }
            "crowd-remove" => ok(self.crowd.remove(unit())?),
            "crowd-reload" => {
                self.crowd = Crowd::from_bytes(&self.map, &self.crowd.to_bytes())?;
                format!("h{:016x}", self.crowd.checksum())
            }
            _ => panic!("unknown command `{command}`"),
        })
    }

    fn order(&self, args: &Arguments) -> Order {
        if let [point] = positions(args, "point")[..] {
            Order::to(point)
        } else if let [point] = positions(args, "near")[..] {
            Order::near(point)
        } else if args.has("through") {
            Order::through(positions(args, "through"))
        } else if args.has("patrol") {
            Order::patrol(positions(args, "patrol"))
        } else if let Some(leader) = args.number("follow") {
            Order::follow(self.crowd_units[leader as usize], args.required("distance") as f32)
        } else if let Some(velocity) = args.pair("velocity") {
            Order::velocity(velocity.map(|value| value as f32))
        } else if args.has("hold") {
            Order::hold()
        } else {
            Order::reach(self.goal(args))
        }
    }

    pub(crate) fn command_traffic(&mut self, command: &str, args: &Arguments) -> Result<String> {
        let unit = || self.traffic_units[args.required("unit") as usize];
        Ok(match command {
            "traffic" => {
                self.traffic = match float(args, "time-step") {
                    Some(time_step) => Traffic::new(&self.map, time_step)?,
                    None => Traffic::turn_based(&self.map),
                };
                self.traffic.set_friends_swap(args.has("friends-swap"));
                self.traffic_units.clear();
                ok(())
            }
            "traffic-add" => {
                let agent = traffic::Agent::new()
                    .class(args.class())
                    .side(args.number("side").unwrap_or(0.0) as u8)
                    .with(float(args, "speed"), traffic::Agent::speed);
                for place in args.places("at") {
                    self.traffic_units.push(self.traffic.add(&self.map, &agent, place)?);
                }
                ok(())
            }
            "traffic-order" => ok(self.traffic.order(unit(), self.goal(args))?),
            "traffic-unit" => place_words(self.traffic.unit(unit())?.place()),
            "traffic-step" => {
                let (mut arrived, mut stranded) = (0, 0);
                for _ in 0..args.required("count") as u32 {
                    for event in self.traffic.step(&self.map, &mut budget(args))? {
                        arrived += u32::from(matches!(event, traffic::Event::Arrived { .. }));
                        stranded += u32::from(matches!(event, traffic::Event::Stranded { .. }));
                    }
                }
                format!("{arrived} {stranded} h{:016x}", self.traffic.checksum())
            }
            "traffic-remove" => ok(self.traffic.remove(unit())?),
            "traffic-reload" => {
                self.traffic = Traffic::from_bytes(&self.map, &self.traffic.to_bytes())?;
                format!("h{:016x}", self.traffic.checksum())
            }
            _ => panic!("unknown command `{command}`"),
        })
    }
}

fn float(args: &Arguments, key: &str) -> Option<f32> {
    args.number(key).map(|value| value as f32)
}

fn budget(args: &Arguments) -> Budget {
    Budget::work(args.required("work") as u64)
}

fn positions(args: &Arguments, key: &str) -> Vec<Position> {
    args.numbers(key).chunks(3).map(|at| Position::new([at[0] as f32, at[1] as f32], at[2] as u16)).collect()
}
