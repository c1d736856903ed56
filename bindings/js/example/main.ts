// Robots carry parcels through a warehouse, and make way for each other.

import { type Cell, init, TileMap, Traffic } from "giljabi";

const TILE = 20;
const ROBOTS = 60;
const TIME_STEP = 1 / 30;
const WORK_A_STEP = 50_000;
const [SHELF, FLOOR, CRATE] = [0, 1, 2];
const COLOURS = ["#3a4052", "#e8e2d0", "#d9822b"];

await init();
const map = TileMap.create({ width: 44, height: 26 }, { moves: 4, costs: { [CRATE]: null } });
for (let y = 3; y < map.height - 3; y += 3) {
  for (let x = 4; x < map.width - 4; x += 10) map.fill({ x, y, width: 7, height: 1 }, SHELF);
}
const floor = [...map.range([0, 0])];
const anywhere = () => floor[Math.floor(Math.random() * floor.length)] as Cell;

const traffic = new Traffic(map, { timeStep: TIME_STEP });
while (traffic.size < ROBOTS) {
  const cell = anywhere();
  if (traffic.unitAt(cell) === undefined) traffic.order(traffic.add(cell, { speed: 5 }), anywhere());
}

const canvas = Object.assign(document.querySelector("canvas") as HTMLCanvasElement, {
  width: map.width * TILE,
  height: map.height * TILE,
});
const context = canvas.getContext("2d") as CanvasRenderingContext2D;
const output = document.querySelector("output") as HTMLOutputElement;
let parcels = 0;

canvas.addEventListener("click", ({ offsetX, offsetY }) => {
  const cell = [Math.floor(offsetX / TILE), Math.floor(offsetY / TILE)];
  const terrain = map.terrain(cell);
  if (terrain === FLOOR || terrain === CRATE) map.set(cell, terrain === FLOOR ? CRATE : FLOOR);
});

function step(): void {
  for (const event of traffic.step(WORK_A_STEP)) {
    if (event.kind === "arrived") parcels++;
    traffic.order(event.unit, anywhere());
  }
}

function draw(): void {
  const terrain = map.toArray();
  for (const [index, id] of terrain.entries()) {
    context.fillStyle = COLOURS[id] as string;
    context.fillRect((index % map.width) * TILE, Math.floor(index / map.width) * TILE, TILE, TILE);
  }

  const [from, to] = [traffic.previousCells(), traffic.cells()];
  context.fillStyle = "#1874cd";
  for (const [robot, fraction] of traffic.stepFractions().entries()) {
    const [start, end] = [from.at(robot), to.at(robot)] as [Cell, Cell];
    const pixel = (axis: 0 | 1) => (start[axis] + fraction * (end[axis] - start[axis]) + 0.5) * TILE;
    context.beginPath();
    context.arc(pixel(0), pixel(1), 0.4 * TILE, 0, 2 * Math.PI);
    context.fill();
  }
  output.value = `${parcels} parcels delivered, ${terrain.filter((id) => id === CRATE).length} crates.`;
}

// The steps have a fixed length, whatever the frame rate is. After a pause, at most a second is made up.
let simulated = performance.now() / 1000;
requestAnimationFrame(function frame(milliseconds) {
  const now = milliseconds / 1000;
  for (simulated = Math.max(simulated, now - 1); simulated < now; simulated += TIME_STEP) step();
  draw();
  requestAnimationFrame(frame);
});
