import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { choose, figure, numberIn, press, reads, visit } from "./browser";

/** Clicks a share of the way across the field, and half way down. */
async function click(page: Page, across: number) {
  const box = await page.locator("canvas").boundingBox();
  assert(box);
  await page.mouse.click(box.x + box.width * across, box.y + box.height / 2);
}

/** How many of the canvas's pixels have each colour. */
const pixels = (page: Page, ...colours: number[][]) =>
  page.locator("canvas").evaluate((canvas: HTMLCanvasElement, colours) => {
    const all = new Uint32Array(
      canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data.buffer ?? [],
    );
    const packed = new Uint32Array(Uint8Array.from(colours.flatMap((colour) => [...colour, 255])).buffer);
    return Array.from(packed, (colour) => all.filter((pixel) => pixel === colour).length);
  }, colours);

const [WALL, ORANGE, FOG] = [
  [50, 60, 77],
  [230, 138, 0],
  [188, 194, 204],
];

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
  await reads(page, "Why", /idle -> march.*because ordered/);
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
