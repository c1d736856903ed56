import assert from "node:assert/strict";
import { choose, isTold, openFile, press, reads, visit } from "./browser";

/** The way north from the start is a dead end. */
const FORK = `
o---o---o---o
|   |     G |
o   o   o---o
| S         |
o---o---o---o
`;

/** The way north from the start ends in a loop. */
const LOOP = `
o---o---o
|       |
o   o   o
|       |
${"o   o---o\n|   |   |\n".repeat(4)}o   o---o
| S   G |
o---o---o
`;

visit("the way back from a loop counts as steps back, and an opened maze is named", "mouse", async (page) => {
  await openFile(page, "loop.txt", LOOP);
  await choose(page, "Strategy", "dfs");
  await page.getByRole("slider", { name: "Step" }).fill("14");
  await reads(page, "Doing", "Stepping back");
  await reads(page, "Steps back", "5");
  await reads(page, "Search moves", "14");
  assert.equal(await page.getByLabel("Cells").locator(":checked").textContent(), "2 × 7, loop.txt");
});

visit("a fast mouse keeps to the corridors, and the maze can be zoomed", "mouse", async (page) => {
  await page.getByLabel("Speed").selectOption("4");
  await press(page, "Play");
  const strays = await page.evaluate(async () => {
    const gaps = [];
    for (let frame = 0; frame < 60; frame++) {
      await new Promise(requestAnimationFrame);
      const { e, f } =
        document.querySelector<SVGGElement>(".robot")?.transform.baseVal.getItem(0).matrix ?? new DOMMatrix();
      gaps.push(Math.min(Math.abs((e % 1) - 0.5), Math.abs((f % 1) - 0.5)));
    }
    return Math.max(...gaps);
  });
  assert(strays < 0.01);
  const width = async () => (await page.locator(".maze .floor").boundingBox())?.width ?? 0;
  const before = await width();
  await press(page, "Zoom in");
  assert((await width()) > 1.4 * before);
});

visit(
  "every solution stays listed, and the board stays still",
  "queens",
  async (page) => {
    const solutions = page.getByRole("button", { name: /The solution of/ });
    assert.equal(await solutions.count(), 92);
    await choose(page, "Board", "4");
    await solutions.first().click();
    await reads(page, "Doing", "Solution 1");
    assert.equal(await solutions.count(), 2);
    const tops = new Set();
    for (let step = 0; step < 20; step++) {
      await page.keyboard.press(",");
      tops.add((await page.locator(".chessboard").boundingBox())?.y);
    }
    assert.equal(tops.size, 1);
  },
  { viewport: { width: 1024, height: 768 } },
);

visit("the mouse steps back out of a dead end, and runs to the goal", "mouse", async (page) => {
  await openFile(page, "fork.txt", FORK);
  await choose(page, "Strategy", "left");
  await reads(page, "Doing", "At the goal");
  await reads(page, "Run moves", "3");
  await press(page, "To the start");
  await press(page, "Step on");
  await reads(page, "Doing", "Searching");
  await press(page, "Step on");
  await reads(page, "Doing", "Stepping back");
  await openFile(page, "torn.txt", FORK.slice(0, -8));
  await isTold(page, /torn.txt/);
  await reads(page, "Steps back", "1");
});

visit("the queens are placed, pruned and taken back", "queens", async (page) => {
  await reads(page, "Solutions", "92");
  await choose(page, "Board", "4");
  await page.getByRole("slider", { name: "Step" }).fill("1");
  await reads(page, "Doing", "A queen on row 1, column 1");
  await press(page, "Step on");
  await reads(page, "Doing", "Pruned: row 2, column 1");
  // A second queen goes on column 3, and then all four squares of row 3 are attacked.
  await page.getByRole("slider", { name: "Step" }).fill("9");
  await reads(page, "Doing", "Step back from row 2, column 3");
  await press(page, "Skip to the next");
  await reads(page, "Doing", "Solution 1");
});
