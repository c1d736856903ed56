// The built page in headless Chromium. A test fails if the page logs an error or asks another host for anything.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { context } from "esbuild";
import { type BrowserContextOptions, chromium, type Page } from "playwright-core";

const PATIENCE_MS = 120_000;

const onPath = (name: string) =>
  (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name));
const executablePath =
  process.env.CHROMIUM ?? ["chromium", "chromium-browser", "google-chrome"].flatMap(onPath).find(existsSync);
assert(executablePath, "Chromium is not on the PATH: install it, or name it in CHROMIUM");

// Served from a folder below the root, as most static hosts would.
const server = await context({});
const { port } = await server.serve({ servedir: ".", host: "127.0.0.1", port: 0 });
const home = `http://127.0.0.1:${port}/dist/`;
const browser = await chromium.launch({ executablePath });

after(() => Promise.all([browser.close(), server.dispose()]));

/** A test on a fresh page. With reduced motion nothing plays until it is asked to. */
export function visit(
  name: string,
  tab: string,
  body: (page: Page) => Promise<void>,
  options?: BrowserContextOptions,
) {
  test(name, async () => {
    const session = await browser.newContext({
      viewport: { width: 1280, height: 800 },
      reducedMotion: "reduce",
      ...options,
    });
    session.setDefaultTimeout(PATIENCE_MS);
    const faults: string[] = [];
    session.on("weberror", (fault) => faults.push(String(fault.error().stack)));
    session.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    session.on(
      "request",
      (request) => request.url().startsWith(home) || faults.push(`fetched ${request.url()}`),
    );
    try {
      const page = await session.newPage();
      await page.goto(`${home}#${tab}`);
      await page.locator("main").waitFor();
      await body(page);
    } finally {
      await session.close();
      assert.deepEqual(faults, []);
    }
  });
}

export const figure = (page: Page, name: string) => page.locator(`[data-figure="${name}"]`);

/** Waits until the figures of this name read as expected: one for each lane. */
export async function reads(page: Page, name: string, ...expected: (string | RegExp)[]) {
  const exactly = (text: string) => new RegExp(`^${text.replace(/\W/g, "\\$&")}$`);
  for (const [lane, text] of expected.entries()) {
    const shown = figure(page, name).nth(lane);
    await shown
      .filter({ hasText: typeof text === "string" ? exactly(text) : text })
      .waitFor()
      .catch(async () => assert.fail(`${name} reads ${await shown.textContent()}, not ${text}`));
  }
}

export const numberIn = async (page: Page, name: string) =>
  Number((await figure(page, name).first().innerText()).replaceAll(",", "").split(" ")[0]);

export const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();

export const choose = (page: Page, label: string, value: string) =>
  page.getByLabel(label, { exact: true }).selectOption(value);

export const openFile = (page: Page, name: string, text: string) =>
  page.locator("[type=file]").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

export const isTold = (page: Page, words: RegExp) => page.getByRole("alert").getByText(words).waitFor();

/** Gives the pixel of each cell of a square map of this size, which is fitted to the first canvas. */
export async function cellsOf(page: Page, columns: number, rows: number) {
  const box = await page.locator("canvas").first().boundingBox();
  assert(box);
  const side = Math.min(box.width / columns, box.height / rows);
  return (x: number, y: number): [number, number] => [
    box.x + box.width / 2 + (x + 0.5 - columns / 2) * side,
    box.y + box.height / 2 + (y + 0.5 - rows / 2) * side,
  ];
}

/** Leaves the button down. */
export async function drag(page: Page, from: [number, number], to: [number, number]) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to);
}
