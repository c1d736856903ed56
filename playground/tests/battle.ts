import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import {
  COLOURS,
  choose,
  drag,
  figure,
  isTold,
  numberIn,
  pixels,
  playTicks,
  press,
  reads,
  useTool,
  visit,
} from "./browser";

const { wall: WALL, orange: ORANGE, fog: FOG, green: GREEN } = COLOURS;

/** The pixel that is these shares of the way across and down the canvas. */
async function spot(page: Page, across: number, down = 0.5): Promise<[number, number]> {
  const box = await page.locator("canvas").boundingBox();
  assert(box);
  return [box.x + box.width * across, box.y + box.height * down];
}

async function click(page: Page, across: number, button: "left" | "right" = "left") {
  await page.mouse.click(...(await spot(page, across)), { button });
}

async function box(page: Page, from: [number, number], to: [number, number]) {
  await drag(page, await spot(page, ...from), await spot(page, ...to));
  await page.mouse.up();
  return Number((await page.getByText(/\d selected/).innerText()).split(" ")[0]);
}

const markers = async (page: Page) => (await pixels(page, GREEN))[0] ?? 0;

visit("the battle runs until both sides have losses", "battle", async (page) => {
  await reads(page, "Blue", "1,500");
  await press(page, "Play");
  await reads(page, "Blue", /^1,[0-4]/);
  await reads(page, "Orange", /^1,[0-4]/);
  assert((await numberIn(page, "Mean tick")) > 0);
});

visit("a unit obeys an order, and says why", "battle", async (page) => {
  for (let across = 0.1; across < 0.4 && !(await figure(page, "State").isVisible()); across += 0.02)
    await click(page, across);
  await reads(page, "State", "idle");
  await page.getByRole("radio", { name: "Order" }).check();
  await click(page, 0.9);
  for (let tick = 0; tick < 9; tick++) await page.keyboard.press(".");
  await reads(page, "State", "march");
  await reads(page, "Why", /^idle -> march.*because ordered/);
});

visit("a tick keeps to the budget of the slider", "battle", async (page) => {
  await press(page, "Step on");
  assert((await numberIn(page, "Last work")) > 5000);
  await page.getByRole("slider").fill("3");
  await press(page, "Step on");
  await reads(page, "Last work", /^1,[0-2]\d\d$/);
});

visit("a building goes up, and fog hides the enemy", "battle", async (page) => {
  const [rocks = 0, enemies = 0, fog = 0] = await pixels(page, WALL, ORANGE, FOG);
  await page.getByRole("radio", { name: "Build" }).check();
  await click(page, 0.5);
  await page.mouse.move(0, 0);
  assert(((await pixels(page, WALL))[0] ?? 0) > rocks);
  await page.getByLabel("Fog of war").check();
  const [seenEnemies = 0, unseen = 0] = await pixels(page, ORANGE, FOG);
  assert(seenEnemies < enemies / 10 && unseen > fog + 100_000);
  await choose(page, "Units", "300");
  await reads(page, "Blue", "150");
});

visit(
  "an ordered squad has a marker, and is still at its goal ten seconds after it arrives",
  "battle",
  async (page) => {
    await press(page, "Hold position");
    const squad = await box(page, [0.02, 0.02], [0.1, 0.12]);
    await page.mouse.click(...(await spot(page, 0.08, 0.45)), { button: "right" });
    assert((await markers(page)) > 0);
    for (let seconds = 0; seconds < 60 && (await markers(page)) > 0; seconds++) await playTicks(page, 30);
    await playTicks(page, 300);
    await page.keyboard.press("Escape");
    await page.getByText("Select a unit").waitFor();
    assert.equal(await box(page, [0.04, 0.39], [0.12, 0.51]), squad);
    assert(squad > 20 && (await markers(page)) === 0);
  },
);

visit("with Shift, a click adds a waypoint", "battle", async (page) => {
  await box(page, [0, 0.4], [0.2, 0.6]);
  await click(page, 0.3, "right");
  const one = await markers(page);
  await page.keyboard.down("Shift");
  await click(page, 0.5, "right");
  await page.keyboard.up("Shift");
  assert(one > 0 && (await markers(page)) > 1.5 * one);
});

visit("a click that slips selects, and an enemy that is selected sends nobody", "battle", async (page) => {
  await choose(page, "Units", "10000");
  for (let across = 0.7; across < 1 && !(await figure(page, "State").isVisible()); across += 0.02) {
    const [x, y] = await spot(page, across);
    await drag(page, [x, y], [x + 5, y]);
    await page.mouse.up();
  }
  await reads(page, "State", "idle");
  await click(page, 0.5, "right");
  await isTold(page, /nobody moves/);
  assert.equal(await markers(page), 0);
});

visit("enemies beside blue stay drawn at every budget", "battle", async (page) => {
  await playTicks(page, 300);
  await page.getByLabel("Fog of war").check();
  for (const power of ["2", "4", "6"]) {
    await page.getByRole("slider").fill(power);
    const drawn = [];
    for (let look = 0; look < 10; look++) {
      await playTicks(page, 3);
      drawn.push((await pixels(page, ORANGE))[0] ?? 0);
    }
    assert(
      Math.min(...drawn) > 0.7 * Math.max(...drawn) && Math.min(...drawn) > 500,
      `${drawn} at 10^${power}`,
    );
  }
});

visit("a building shows in fog while paused, and Ctrl+Z takes it back", "battle", async (page) => {
  await page.getByLabel("Fog of war").check();
  const [rocks = 0] = await pixels(page, WALL);
  assert(rocks > 2000, "blue has its usual sight at once");
  await useTool(page, "Build");
  await drag(page, await spot(page, 0.9, 0.3), await spot(page, 0.9, 0.7));
  await page.mouse.up();
  await page.mouse.move(0, 0);
  const [built = 0] = await pixels(page, WALL);
  assert(built > rocks + 2000);
  await page.keyboard.press("Control+z");
  assert(((await pixels(page, WALL))[0] ?? 0) < rocks + (built - rocks) / 3);
});
