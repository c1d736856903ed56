import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { ALGORITHMS, LAYOUTS } from "../page/paths/scene";
import { choose, figure, isTold, openFile, press, reads, visit } from "./browser";
import { cost, openWalledYard, openYard } from "./yard";

const upload = (name: string, contents: string | Buffer) => ({
  name,
  mimeType: "text/plain",
  buffer: Buffer.from(contents),
});

/** A wall of tile 2 cuts the first row. The tileset is in a file of its own. */
const TMX = `<map orientation="orthogonal" width="3" height="2" tilewidth="8" tileheight="8">
<tileset firstgid="1" source="art/tiles.tsx"/>
<layer name="Ground" width="3" height="2"><data encoding="csv">1,2,1,1,1,1</data></layer></map>`;
const TSX = `<tileset name="tiles" tilewidth="8" tileheight="8" tilecount="2" columns="2">
<tile id="1"><properties><property name="solid" type="bool" value="true"/></properties></tile></tileset>`;

visit("the library knows every algorithm and layout that the page offers", "paths", async (page) => {
  await openYard(page);
  for (const [label, choices] of [["Algorithm", ALGORITHMS] as const, ["Layout", LAYOUTS] as const]) {
    for (const choice of Object.keys(choices)) {
      await choose(page, label, choice);
      await reads(page, "Cost", /^\d+\.\d\d$/);
    }
  }
});

visit("an any-angle route, a range and a field", "paths", async (page) => {
  await openWalledYard(page);
  await choose(page, "Find", "angle");
  await reads(page, "Cost", (2 * Math.hypot(3.5, 2.5) + 1).toFixed(2));
  await choose(page, "Find", "field");
  await reads(page, "Cost", cost(2, 6));
  await reads(page, "Cells", "71");
  await choose(page, "Find", "range");
  await choose(page, "Diagonals", "4");
  await choose(page, "Points", "5");
  await reads(page, "Cells", "33");
});

visit("an estimate that can miss the least cost gets a warning", "paths", async (page) => {
  await choose(page, "Estimate", "city-block");
  await page.getByText("can miss the least cost").waitFor();
  assert.equal(await page.getByText("Finds the least cost").count(), 0);
  await choose(page, "Diagonals", "4");
  await page.getByText("Finds the least cost").waitFor();
});

visit("of two goals, the path leads to the cheaper", "paths", async (page) => {
  await openFile(page, "two.txt", "G.....S..G\n");
  await reads(page, "Cost", "3.00");
});

visit("a large unit gets ends on which it fits", "paths", async (page) => {
  await choose(page, "Unit size", "2");
  for (const style of ["Caves", "Rooms", "Islands", "Countryside"]) {
    await openFile(page, "narrow.txt", "S.#....\n###...G\n");
    await reads(page, "Cost", "2.00");
    await press(page, style);
    await reads(page, "Cost", /^([3-9]|\d\d+)\.\d\d$/);
  }
});

visit("G at the goal is the cost, or says what it is", "paths", async (page) => {
  const at = await openWalledYard(page);
  await choose(page, "Algorithm", "turns");
  await page.mouse.move(...at(9, 3));
  await reads(page, "G", await figure(page, "Cost").innerText());
  await choose(page, "Algorithm", "bidirectional");
  await page.getByText("G is the cost to the goal").waitFor();
});

visit("editors' files, tables, floors and mazes open", "paths", async (page) => {
  const picker = page.locator("[type=file]");
  await picker.setInputFiles([upload("tiles.tsx", TSX), upload("map.tmx", TMX)]);
  await page.getByLabel("File's walls").fill("property:solid");
  await page.keyboard.press("Enter");
  await reads(page, "Cost", "3.00");
  await picker.setInputFiles(upload("court.tmj", readFileSync("../maps/court.tmj")));
  await reads(page, "Cost", /^\d\d\./);
  await openFile(page, "table.csv", "0,1,0\n0,0,0\n");
  await isTold(page, /unclear what blocks/);
  await page.getByLabel("File's walls").fill("1");
  await page.keyboard.press("Enter");
  await reads(page, "Cost", "3.00");
  await openFile(page, "floors.txt", "S.>\n---\nG.<\n");
  await reads(page, "Cost", "5.00");
  await openFile(page, "maze.txt", "o---o---o\n| S   G |\no---o---o\n");
  await reads(page, "Doing", "At the goal");
});

visit("a picture opens as a map", "paths", async (page) => {
  const picture = await page.evaluate(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 3, height: 2 });
    const pen = Object.assign(canvas.getContext("2d") as CanvasRenderingContext2D, { fillStyle: "white" });
    pen.fillRect(0, 0, 3, 2);
    pen.fillStyle = "black";
    pen.fillRect(1, 0, 1, 1);
    return canvas.toDataURL().split(",")[1] ?? "";
  });
  await page.locator("[type=file]").setInputFiles(upload("map.png", Buffer.from(picture, "base64")));
  await reads(page, "Cost", "3.00");
});

visit(
  "the page stays alive during a long search, and one that would fill the memory is refused",
  "paths",
  async (page) => {
    const walled = (side: number) =>
      `${`${".".repeat(side)}\n`.repeat(side - 2)}${"#".repeat(side - 1)}.\nG${".".repeat(side - 1)}\n`;
    await choose(page, "Algorithm", "turns");
    await openFile(page, "large.txt", walled(1024));
    await page.getByText("Searching…").waitFor();
    // A page that had frozen would draw no frames until the search had ended.
    await page.evaluate(
      () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
    );
    assert.equal(await page.getByText("Searching…").count(), 1);
    await page.getByText("more than 4000000 events").waitFor();
    await choose(page, "Algorithm", "blocks");
    await reads(page, "Cost", /^2\d{3}\./);
  },
);
