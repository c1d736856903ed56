// The built page in headless Chromium. A test fails if the page logs an error or asks another host for anything.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { context } from "esbuild";
import { type BrowserContextOptions, chromium, type Page } from "playwright-core";

export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 120_000);

/** The browser that a variable names, or else the first of these programs on the PATH. */
export function findBrowser(variable: string, ...programs: string[]) {
  const onPath = (name: string) =>
    (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name));
  const path = process.env[variable] ?? programs.flatMap(onPath).find(existsSync);
  assert(path, `${programs[0]} is not on the PATH: install it, or name it in ${variable}`);
  return path;
}

export const PHONE = { viewport: { width: 320, height: 740 }, hasTouch: true, isMobile: true };

// Served from a folder below the root, as most static hosts would.
const server = await context({});
const { port } = await server.serve({ servedir: ".", host: "127.0.0.1", port: 0 });
export const home = `http://127.0.0.1:${port}/dist/`;
export const browser = await chromium.launch({
  executablePath: findBrowser("CHROMIUM", "chromium", "chromium-browser", "google-chrome"),
});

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
    // The same maps and jobs in every run, by the generator of Park and Miller.
    await session.addInitScript(() => {
      let state = 12_345;
      Math.random = () => {
        state = (state * 48_271) % (2 ** 31 - 1);
        return state / 2 ** 31;
      };
    });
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
  const side = Math.min((box.width - 20) / columns, (box.height - 20) / rows, 120);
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

export const useTool = (page: Page, name: string) => page.getByRole("radio", { name, exact: true }).check();

/** How many of the canvas's pixels have each colour. */
export const pixels = (page: Page, ...colours: number[][]) =>
  page.locator("canvas").evaluate((canvas: HTMLCanvasElement, colours) => {
    const all = new Uint32Array(
      canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data.buffer ?? [],
    );
    const packed = new Uint32Array(Uint8Array.from(colours.flatMap((colour) => [...colour, 255])).buffer);
    return Array.from(packed, (colour) => all.reduce((sum, pixel) => sum + Number(pixel === colour), 0));
  }, colours);

/** Plays some ticks at once, by the key for one tick. */
export const playTicks = (page: Page, ticks: number) =>
  page.evaluate((ticks) => {
    for (let tick = 0; tick < ticks; tick++) dispatchEvent(new KeyboardEvent("keydown", { key: "." }));
  }, ticks);

export const COLOURS = {
  wall: [50, 60, 77],
  blue: [0, 114, 178],
  orange: [230, 138, 0],
  green: [0, 127, 95],
  fog: [188, 194, 204],
};
