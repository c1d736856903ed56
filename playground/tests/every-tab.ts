import assert from "node:assert/strict";
import { test } from "node:test";
import { browser, home, isTold, openFile, press, visit } from "./browser";

visit(
  "Space plays after a click on a button, and presses a button that Tab has reached",
  "battle",
  async (page) => {
    await press(page, "New battle");
    await page.keyboard.press(" ");
    await page.getByRole("button", { name: "Pause" }).waitFor();
    await page.keyboard.press("Tab");
    await page.getByLabel("Fog of war").focus();
    await page.keyboard.press(" ");
    assert(await page.getByLabel("Fog of war").isChecked());
  },
);

visit("an error goes at the next action, and stays on its own tab", "paths", async (page) => {
  for (const act of [() => press(page, "Clear"), () => page.goto(`${home}#queens`)]) {
    await openFile(page, "bad.txt", "..\n.x\n");
    await isTold(page, /bad.txt/);
    await act();
    await page.locator(".notice").waitFor({ state: "detached" });
  }
});

visit("no instruction is cut off", "paths", async (page) => {
  for (const name of ["Paths", "Battle", "Traffic"]) {
    await page.getByRole("link", { name }).click();
    await page.locator("[aria-current]", { hasText: name }).waitFor();
    assert(
      await page.locator(".toolbar .hint").evaluate((hint) => hint.scrollWidth <= hint.clientWidth),
      name,
    );
  }
});

test("the page says so if its WebAssembly does not load", async () => {
  const page = await browser.newPage();
  await page.route("**/core.wasm", (route) => route.fulfill({ status: 404 }));
  await page.goto(home);
  await page.getByText("could not start").waitFor();
  await page.close();
});
