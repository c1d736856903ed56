// A Tiled map with its tileset in another folder.

const size = { tilewidth: 16, tileheight: 8 };
const solid = { id: 1, properties: [{ name: "solid", type: "bool", value: true }] };
const door = { id: 1, name: "Door", point: true, x: 20, y: 4 };

export const FILES = {
  "my levels/level.tmj": JSON.stringify({
    type: "map",
    orientation: "orthogonal",
    width: 3,
    height: 1,
    ...size,
    tilesets: [{ firstgid: 1, source: "../tiles.tsj" }],
    layers: [
      { type: "tilelayer", name: "Ground", width: 3, height: 1, data: [1, 3, 2] },
      { type: "objectgroup", name: "Things", objects: [door] },
    ],
  }),
  "tiles.tsj": JSON.stringify({ name: "tiles", tilecount: 3, columns: 3, tiles: [solid], ...size }),
};

export const LEGEND = { walls: "property:solid", costs: { "tile:3": 7 }, moves: 4 };
