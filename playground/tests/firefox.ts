// A short pass through every tab in Firefox. Playwright needs a build of its own, so Puppeteer drives it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { launch } from "puppeteer-core";
import { findBrowser, home, PATIENCE_MS } from "./browser";

test("every tab works in Firefox", async () => {
  const firefox = await launch({
    browser: "firefox",
    executablePath: findBrowser("FIREFOX", "firefox", "firefox-esr"),
    defaultViewport: { width: 1280, height: 800 },
    extraPrefsFirefox: { "ui.prefersReducedMotion": 1 },
    timeout: PATIENCE_MS,
  });
  try {
    const [page, faults] = [await firefox.newPage(), [] as unknown[]];
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (fault) => faults.push(fault));
    const reads = (name: string, pattern: RegExp) =>
      page.waitForFunction(
        (name, source) =>
          new RegExp(source).test(document.querySelector(`[data-figure="${name}"]`)?.textContent ?? ""),
        {},
        name,
        pattern.source,
      );
    const press = (text: string) => page.locator(`button::-p-text(${text})`).click();

    await page.goto(home);
    await reads("Cost", /^26\.49$/);
    await press("Clear");
    await reads("Cost", /^20\.24$/);
    await page.reload();
    await reads("Cost", /^20\.24$/);
    await press("Maze");
    await reads("Cost", /^\d{3,}\.00$/);

    await page.click("[href='#battle']");
    await press("New battle");
    await page.keyboard.press(" ");
    await reads("Tick", /^[3-9]\d/);

    await page.click("[href='#traffic']");
    await page.locator("[aria-label=Play]").click();
    await reads("Deliveries", /^[1-9]/);

    await page.click("[href='#mouse']");
    await reads("Doing", /At the goal/);
    await page.click("[href='#queens']");
    await reads("Solutions", /^92$/);
    assert.deepEqual(faults, []);
  } finally {
    await firefox.close();
  }
});
