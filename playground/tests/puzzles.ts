import { choose, isTold, openFile, press, reads, visit } from "./browser";

/** The way north from the start is a dead end. */
const FORK = `
o---o---o---o
|   |     G |
o   o   o---o
| S         |
o---o---o---o
`;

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

visit("the queens are placed, refused and taken back", "queens", async (page) => {
  await reads(page, "Solutions", "92");
  await choose(page, "Board", "4");
  await page.getByRole("slider", { name: "Step" }).fill("1");
  await reads(page, "Doing", "A queen on row 1, column 1");
  await press(page, "Step on");
  await reads(page, "Doing", "Attacked: row 2, column 1");
  // A second queen goes on column 3, and then all four squares of row 3 are attacked.
  await page.getByRole("slider", { name: "Step" }).fill("9");
  await reads(page, "Doing", "Step back from row 2, column 3");
  await press(page, "Skip to the next");
  await reads(page, "Doing", "Solution 1");
});
