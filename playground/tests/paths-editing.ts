import assert from "node:assert/strict";
import { cellsOf, choose, drag, isTold, openFile, PHONE, press, reads, useTool, visit } from "./browser";
import { cost, openWalledYard, openYard } from "./yard";

visit(
  "a drawing survives a reload and Back, and the address never names an old scene",
  "paths",
  async (page) => {
    const at = await openWalledYard(page);
    await press(page, "Share");
    await isTold(page, /The link to this scene/);
    await page.mouse.click(...at(5, 1));
    await reads(page, "Cost", cost(4, 4));
    assert.match(page.url(), /#paths$/);
    await page.getByRole("link", { name: "Queens" }).click();
    await page.goBack();
    await reads(page, "Cost", cost(4, 4));
    await page.reload();
    await reads(page, "Cost", cost(4, 4));
  },
);

visit(
  "a link of the first release opens",
  "paths?cells=3x1&start=0x0&goal=2x0&layout=staggered-rows&map=eJxjZGQEAAAJAAQ",
  async (page) => {
    assert.equal(await page.getByLabel("Layout").inputValue(), "staggered-odd-r");
  },
);

visit(
  "a drag from the end of a wall makes it longer, and a click on a wall rubs it out",
  "paths",
  async (page) => {
    const at = await openYard(page);
    await page.mouse.click(...at(5, 3));
    await drag(page, at(5, 3), at(5, 6));
    await page.mouse.up();
    await reads(page, "Cost", cost(6, 2));
    await page.mouse.click(...at(5, 3));
    await reads(page, "Cost", "8.00");
  },
);

visit("a wall under the start can be erased", "paths", async (page) => {
  const at = await openWalledYard(page);
  await drag(page, at(1, 3), at(5, 3));
  await page.mouse.up();
  await page.getByText("does not fit where it starts").waitFor();
  await useTool(page, "Erase");
  await page.mouse.click(...at(5, 3));
  await reads(page, "Cost", "4.00");
});

visit("a fence and a link change the path, and a shared link keeps them", "paths", async (page) => {
  await openFile(page, "fence.txt", "SG\n..\n..\n");
  await choose(page, "Diagonals", "4");
  await reads(page, "Cost", "1.00");
  const at = await cellsOf(page, 2, 3);
  await useTool(page, "Fence");
  await drag(page, at(0.48, 0), at(0.48, 1));
  await page.mouse.up();
  await reads(page, "Cost", "5.00");
  await useTool(page, "Link");
  await page.mouse.click(...at(0, 1));
  await page.mouse.click(...at(1, 1));
  await reads(page, "Cost", "3.00");
  await press(page, "Share");
  await isTold(page, /The link to this scene/);
  const friend = await page.context().newPage();
  await friend.goto(page.url());
  await reads(friend, "Cost", "3.00");
  await useTool(page, "Erase");
  await page.mouse.click(...at(0, 1));
  await reads(page, "Cost", "3.00");
  await page.mouse.click(...at(1, 0));
  await reads(page, "Cost", "1.00");
});

visit("stairs join a new floor, on which the goal can stand", "paths", async (page) => {
  const at = await openYard(page);
  await press(page, "Add");
  await useTool(page, "Goal");
  await page.mouse.click(...at(1, 3));
  await page.getByText("the goal is cut off").waitFor();
  await useTool(page, "Link");
  await page.mouse.click(...at(4, 3));
  await choose(page, "Shown floor", "0");
  await page.mouse.click(...at(4, 3));
  await reads(page, "Cost", "7.00");
});

visit("the wheel keeps the cell under the pointer", "paths", async (page) => {
  await openFile(page, "tall.txt", `${".".repeat(200)}\n`.repeat(250));
  await reads(page, "Cost", cost(50, 199));
  const at = await cellsOf(page, 200, 250);
  await page.mouse.move(...at(12, 30));
  const shown = () => page.locator(".tip p").first().innerText();
  const before = (await shown()).split(" ·")[0];
  for (let notch = 0; notch < 5; notch++) await page.mouse.wheel(0, -100);
  await page.locator("[aria-label='Zoom out']:enabled").waitFor();
  await page.mouse.move(0, 0);
  await page.mouse.move(...at(12, 30));
  assert.equal((await shown()).split(" ·")[0], before);
});

visit(
  "a finger grabs the goal from beside it, and a swipe beside the map scrolls",
  "paths",
  async (page) => {
    await openFile(page, "strip.txt", `S${".".repeat(58)}G\n`);
    await reads(page, "Cost", "59.00");
    const [at, screen] = [await cellsOf(page, 60, 1), await page.context().newCDPSession(page)];
    const swipe = async ([x, y]: [number, number], across: number, down: number) => {
      for (let move = 0; move <= 8; move++) {
        const touchPoints = [{ x: x + (across * move) / 8, y: y + (down * move) / 8 }];
        await screen.send("Input.dispatchTouchEvent", {
          type: move ? "touchMove" : "touchStart",
          touchPoints,
        });
      }
      await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    };
    await swipe(at(55, 0), at(0, 0)[0] - at(20, 0)[0], 0);
    await reads(page, "Cost", "39.00");
    await swipe(at(30, 25), 0, -90);
    await page.waitForFunction(() => scrollY > 20);
  },
  PHONE,
);
