//! The commands that make, edit, bake and save the map.

use giljabi::{BakeOptions, Budget, Class, Cost, Edge, Link, Map, MapBuilder, Result, Terrain};

use crate::arguments::{Arguments, Optional};
use crate::{Game, ok, or_none, truth};

impl Game {
    pub(crate) fn command_map(&mut self, command: &str, args: &Arguments) -> Result<String> {
        let map = &mut self.map;
        let directions = if args.has("both-ways") { 2 } else { 1 };
        Ok(match command {
            "map" | "tiles" => {
                *map = builder(args)?.build()?;
                format!("{} {} {}", map.width(), map.height(), map.floors())
            }
            "set" => {
                let terrain = args.terrains("terrain")[0];
                ok(map.set_many(args.places("at").into_iter().map(|place| (place, terrain)))?)
            }
            "fill" => ok(map.fill(args.rect("rect"), args.terrains("terrain")[0])?),
            "stamp" => ok(map.stamp(args.place("at"), &args.tiles()?)?),
            "terrain" => or_none(map.terrain(args.place("at")).map(Terrain::id)),
            "class" => u8::from(map.add_class(class(args)?)?).to_string(),
            "link" => {
                let link =
                    Link::new(args.place("from"), args.place("to"), Cost::from_f64(args.required("cost"))?)
                        .when(args.has("only"), |link| link.only_for(args.classes("only")));
                ok(map.add_links(link.both_ways().into_iter().take(directions))?)
            }
            "edge" => ok(map.add_edges(edge(args)?.both_ways().into_iter().take(directions))?),
            "unlink" => truth(map.remove_link(args.place("from"), args.place("to")).is_some()),
            "unedge" => truth(map.remove_edge(args.place("from"), args.place("to"))),
            "reachable" => truth(map.reachable(args.class(), args.place("from"), args.place("to"))?),
            "bake" => ok(
                map.bake(BakeOptions::new(args.class()).when(args.has("any-angle"), BakeOptions::any_angle))?
            ),
            "refresh" => ok(map.refresh(&mut Budget::unlimited())),
            "freshness" => or_none(map.freshness(args.class())),
            "reload" => {
                let bytes = map.to_bytes();
                *map = Map::from_bytes(&bytes)?;
                bytes.len().to_string()
            }
            "load" => {
                let bytes: Vec<u8> = args.numbers("bytes").into_iter().map(|byte| byte as u8).collect();
                *map = Map::from_bytes(&bytes)?;
                ok(())
            }
            _ => panic!("unknown command `{command}`"),
        })
    }
}

fn builder(args: &Arguments) -> Result<MapBuilder> {
    let Some(rows) = args.text("rows") else { return Ok(Map::builder(args.tiles()?)) };
    let builder: MapBuilder = rows.replace('/', "\n").parse()?;
    Ok(builder
        .with(args.text("layout").map(str::parse).transpose()?, MapBuilder::layout)
        .class(class(args)?)
        .with(args.text("wrap").map(str::parse).transpose()?, MapBuilder::wrap)
        .with(args.pair("origin"), |builder, origin| builder.origin(origin.map(|value| value as i32))))
}

fn class(args: &Arguments) -> Result<Class> {
    let class = Class::new()
        .with(args.number("size"), |class, size| class.size(size as u8))
        .with(args.text("moves").map(str::parse).transpose()?, Class::moves)
        .when(args.has("diagonals-cost-one"), Class::diagonals_cost_one);
    Ok(args.numbers("costs").chunks(2).fold(class, |class, pair| match pair[1] as u16 {
        0 => class.forbid(Terrain::new(pair[0] as u8)),
        cost => class.cost(Terrain::new(pair[0] as u8), cost),
    }))
}

fn edge(args: &Arguments) -> Result<Edge> {
    Ok(Edge::new(args.place("from"), args.place("to"))
        .when(args.has("closed"), Edge::closed)
        .when(args.has("opaque"), Edge::opaque)
        .with(args.cost("extra")?, Edge::extra_cost)
        .with(args.number("fixed"), |edge, cost| edge.fixed_cost(cost as u16))
        .when(args.has("only"), |edge| edge.only_for(args.classes("only"))))
}
