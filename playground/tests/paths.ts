import assert from "node:assert/strict";
import { choose, drag, isTold, numberIn, openFile, PHONE, press, reads, visit } from "./browser";
import { cost, openWalledYard, openYard } from "./yard";

visit("a wall changes the cost, and undo takes it back", "paths", async (page) => {
  const at = await openWalledYard(page);
  await page.mouse.click(...at(5, 0));
  await page.getByText("the goal is cut off").waitFor();
  await press(page, "Undo");
  await reads(page, "Cost", cost(2, 6));
  await page.keyboard.press("Control+z");
  await reads(page, "Cost", "8.00");
});

visit("mud costs three, and the path follows a goal that is still held", "paths", async (page) => {
  const at = await openYard(page);
  await page.getByRole("radio", { name: "Mud" }).check();
  await drag(page, at(5, 0), at(5, 6));
  await page.mouse.up();
  await reads(page, "Cost", "10.00");
  await drag(page, at(9, 3), at(4, 1));
  await reads(page, "Cost", cost(1, 2));
});

visit("the rule, the size and the layout reach the library", "paths", async (page) => {
  await openWalledYard(page);
  await choose(page, "Diagonals", "4");
  await reads(page, "Cost", "14.00");
  await choose(page, "Unit size", "2");
  await page.getByText("the goal is cut off").waitFor();
  await choose(page, "Layout", "hex-odd-r");
  // To (5, 0) takes 5 steps, and on from there 6.
  await reads(page, "Cost", "11.00");
  await choose(page, "Algorithm", "jump");
  await page.getByText(/Refused.*hexagon/).waitFor();
});

visit("a search steps, scrubs and plays, and a cell shows its G, H and F", "paths", async (page) => {
  const at = await openYard(page);
  await press(page, "To the start");
  await reads(page, "Expanded", "0");
  await press(page, "Step on");
  await page.keyboard.press(".");
  await reads(page, "Expanded", "2");
  await page.mouse.move(...at(3, 2));
  await reads(page, "G", cost(1, 1));
  await reads(page, "F", cost(6, 2));
  // G is 2.414 and H is 6.414, and what is printed must add up to 8.83.
  await reads(page, "H", "6.42");
  await page.getByRole("slider", { name: "Step" }).fill("1");
  await reads(page, "Cost", "…");
  await page.getByText("reached").waitFor({ state: "hidden" });
  await press(page, "Play");
  await reads(page, "Cost", "8.00");
});

visit("the canvas shows a wall, in light and in dark", "paths", async (page) => {
  await openWalledYard(page);
  const showsInTheMiddle = (colour: string) =>
    page.waitForFunction((expected) => {
      const canvas = document.querySelector("canvas");
      const pixel = canvas?.getContext("2d")?.getImageData(canvas.width / 2, canvas.height / 2, 1, 1);
      return pixel?.data.join() === expected;
    }, colour);
  await showsInTheMiddle("50,60,77,255");
  await page.emulateMedia({ colorScheme: "dark" });
  await showsInTheMiddle("163,175,196,255");
});

visit("a race shows both algorithms, and a link restores it", "paths", async (page) => {
  await openWalledYard(page);
  await choose(page, "Race against", "dijkstra");
  await choose(page, "Diagonals", "4");
  await press(page, "Share");
  await isTold(page, /The link to this scene/);
  const friend = await page.context().newPage();
  await friend.goto(page.url());
  await reads(friend, "Cost", "14.00", "14.00");
  assert.deepEqual(await friend.locator(".lane h2").allInnerTexts(), ["A*", "Dijkstra"]);
  assert((await numberIn(friend, "Expanded")) < (await numberIn(friend, "Step")));
});

visit("a bad link or file gives a message, and keeps the scene", "paths", async (page) => {
  await openWalledYard(page);
  await press(page, "Share");
  await isTold(page, /The link to this scene/);
  const link = page.url();
  const badLinks: [string, RegExp][] = [
    [link.slice(0, -5), /damaged or cut short/],
    [link.replace("11x7", "10x7"), /damaged or cut short/],
    [link.replace("11x7", "9999x9999"), /9999×9999.*at most 1048576 cells/],
    [link.replace("start=1x3", "start=11x3"), /start \(11, 3\) is outside/],
    [`${link}&layout=<b>round`, /layout is "<b>round"/],
  ];
  const badFiles: [string, RegExp][] = [
    ["..\n.x\n", /bad.txt.*2.*'x'/],
    ["type octile\nheight 3\nwidth 2\nmap\n..\n", /ends after 1 rows/],
    [".".repeat(5000), /5000×1.*4096 a side/],
  ];
  for (const [bad, message] of badLinks) {
    await page.goto(bad);
    await isTold(page, message);
    await press(page, "Dismiss");
  }
  for (const [text, message] of badFiles) {
    await openFile(page, "bad.txt", text);
    await isTold(page, message);
  }
  await reads(page, "Cost", cost(2, 6));
});

visit("a Moving AI map can be dropped, and a large one generated", "paths", async (page) => {
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(
      new File(["\ufefftype octile\r\nheight 2\r\nwidth 3\r\nmap\r\n..@\r\nT..\r\n"], "HALL.MAP"),
    );
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  });
  await reads(page, "Cost", "3.00");
  await choose(page, "Cells", "641x401");
  await press(page, "Maze");
  await reads(page, "Cost", /^\d{3,}\.00$/);
});

visit("the keyboard alone draws a wall", "paths", async (page) => {
  await openYard(page);
  await page.locator("canvas").focus();
  // The first arrow shows the cursor, on the start.
  for (const key of ["ArrowUp", "ArrowRight", "ArrowRight", "ArrowRight", "Enter"])
    await page.keyboard.press(key);
  await reads(page, "Cost", cost(6, 2));
});

visit(
  "a finger draws a wall on a phone, where no tab is too wide",
  "paths",
  async (page) => {
    const at = await openYard(page);
    await page.touchscreen.tap(...at(5, 3));
    await reads(page, "Cost", cost(6, 2));
    await choose(page, "Race against", "dijkstra");
    for (const name of ["Paths", "Battle", "Traffic", "Mouse", "Queens"]) {
      await page.getByRole("link", { name }).tap();
      await page.locator("[aria-current]", { hasText: name }).waitFor();
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320, name);
    }
  },
  PHONE,
);

visit(
  "a pinch zooms, and takes back what its first finger drew",
  "paths",
  async (page) => {
    const [at, screen] = [await openYard(page), await page.context().newCDPSession(page)];
    const touch = (type: "touchStart" | "touchMove" | "touchEnd", ...fingers: [number, number][]) =>
      screen.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: fingers.map(([x, y], id) => ({ x, y, id })),
      });
    await touch("touchStart", at(4, 3));
    await reads(page, "Cost", cost(6, 2));
    await touch("touchStart", at(4, 3), at(6, 3));
    await touch("touchMove", at(2, 3), at(8, 3));
    await touch("touchEnd");
    await page.locator("[aria-label='Zoom out']:enabled").waitFor({ state: "attached" });
    await reads(page, "Cost", "8.00");
  },
  PHONE,
);

visit(
  "the first search plays by itself",
  "paths",
  async (page) => {
    await reads(page, "Cost", "…");
    await reads(page, "Cost", cost(18, 6));
  },
  { reducedMotion: "no-preference" },
);
