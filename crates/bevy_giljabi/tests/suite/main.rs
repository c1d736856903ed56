//! Runs the plugins in apps with no window, on a clock that the tests control.

mod crowds;
mod lifecycle;
mod traffics;

use std::time::Duration;

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_giljabi::prelude::*;
use bevy_math::Vec3;
use bevy_time::{Fixed, Time, TimePlugin, TimeUpdateStrategy};
use bevy_transform::components::Transform;

const STEP: Duration = Duration::from_micros(62_500);
const TILE: f32 = 16.0;

/// Every message of one type so far.
#[derive(Resource)]
struct Seen<M: Message>(Vec<M>);

struct Game(App);

impl Game {
    fn new(rows: &str) -> Self {
        Self::on(NavMap::new_2d(rows.parse().unwrap(), [TILE; 2]).unwrap())
    }

    /// Each frame is one fixed step.
    fn on(map: NavMap) -> Self {
        let mut app = App::new();
        app.add_plugins((TimePlugin, CrowdPlugin, TrafficPlugin)).insert_resource(map);
        app.insert_resource(Time::<Fixed>::from_duration(STEP));
        app.insert_resource(TimeUpdateStrategy::ManualDuration(STEP));
        let mut game = Self(app);
        game.record::<Arrived>().record::<Stranded>().record::<Refused>();
        // The clock starts with the first frame.
        game.run(1);
        game
    }

    fn record<M: Message + Clone>(&mut self) -> &mut Self {
        let keep = |mut new: MessageReader<M>, mut seen: ResMut<Seen<M>>| seen.0.extend(new.read().cloned());
        self.0.insert_resource(Seen::<M>(Vec::new())).add_systems(bevy_app::Update, keep);
        self
    }

    fn seen<M: Message>(&self) -> &[M] {
        &self.resource::<Seen<M>>().0
    }

    fn refusals(&self) -> Vec<&'static str> {
        self.seen::<Refused>().iter().map(|refused| refused.error.code().name()).collect()
    }

    fn frames_per_step(&mut self, frames: u32) {
        self.0.insert_resource(TimeUpdateStrategy::ManualDuration(STEP / frames));
    }

    fn run(&mut self, frames: usize) {
        (0..frames).for_each(|_| self.0.update());
    }

    fn resource<R: Resource>(&self) -> &R {
        self.0.world().resource()
    }

    fn spawn(&mut self, cell: (i32, i32), bundle: impl Bundle) -> Entity {
        let transform = self.transform_at(cell);
        self.0.world_mut().spawn((transform, bundle)).id()
    }

    fn transform_at(&self, cell: (i32, i32)) -> Transform {
        Transform::from_translation(self.resource::<NavMap>().centre(cell))
    }

    fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.0.world_mut().entity_mut(entity)
    }

    fn translation(&self, entity: Entity) -> Vec3 {
        self.0.world().get::<Transform>(entity).unwrap().translation
    }

    fn cell(&self, entity: Entity) -> giljabi::Cell {
        self.resource::<NavMap>().cell_at(self.translation(entity)).unwrap()
    }

    /// The x of an entity after each of the next frames.
    fn film(&mut self, entity: Entity, frames: usize) -> Vec<f32> {
        let mut next = || {
            self.run(1);
            self.translation(entity).x
        };
        (0..frames).map(|_| next()).collect()
    }
}

fn walker_to(x: f32, y: f32) -> impl Bundle {
    (CrowdAgent::default(), CrowdOrder::new(Order::to((x, y))))
}

fn pawn_to(goal: impl Into<Goal>) -> impl Bundle {
    (TrafficAgent(traffic::Agent::new().speed(4.0)), TrafficOrder::to(goal))
}
