//! The commands for sight and fog.

use giljabi::Result;
use giljabi::sense::{Cone, Fog, Sight};

use crate::arguments::{Arguments, Optional};
use crate::{Game, ok, truth};

impl Game {
    pub(crate) fn sense(&mut self, command: &str, args: &Arguments) -> Result<String> {
        let map = &self.map;
        Ok(match command {
            "sight" => {
                let sight = args.terrains("opaque").into_iter().fold(Sight::new(), Sight::opaque);
                let sight = args.terrains("transparent").into_iter().fold(sight, Sight::transparent);
                self.sight = sight.when(args.has("close-gaps"), Sight::close_gaps);
                ok(())
            }
            "sees" => truth(self.sight.sees(map, args.place("from"), args.place("to"), cone(args))?),
            "view" => self.sight.view(map, args.place("from"), cone(args))?.len().to_string(),
            "fog" => {
                self.fog = Fog::new(map)
                    .sight(self.sight.clone())
                    .with(args.number("forget-after"), |fog, ticks| fog.forget_after(ticks as u32));
                ok(())
            }
            "look" => truth(self.fog.look(map, args.place("from"), cone(args))?),
            "reveal" => truth(self.fog.reveal(map, args.rect("rect"))?),
            "fog-tick" => truth(self.fog.tick()),
            "fog-reload" => {
                self.fog = Fog::from_bytes(map, &self.fog.to_bytes())?;
                ok(())
            }
            _ => self.fog.visibility(args.place("at")).name().into(),
        })
    }
}

fn cone(args: &Arguments) -> Cone {
    let radius = args.number("radius").map(|radius| radius as u32);
    match args.numbers("cone")[..] {
        [x, y, degrees] => Cone::new(radius, [x as i32, y as i32], degrees as f32),
        _ => radius.into(),
    }
}
