// The packed package in headless Chromium: with no bundler, with Vite, and with esbuild.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import * as esbuild from "esbuild";
import { chromium } from "playwright-core";
import * as vite from "vite";
import { folderWith } from "./folder.ts";
import { FILES, LEGEND } from "./level.ts";

// A little more than the size that the manual gives, so that the download cannot grow unnoticed.
const MOST_GZIPPED_BYTES = 1_050_000;

const game = folderWith({
  ...FILES,
  "package.json": '{ "type": "module" }',
  "plain.html": `<link rel="icon" href="data:,"><script type="importmap">{ "imports": {
    "giljabi": "./node_modules/giljabi/dist/index.js", "giljabi/files": "./node_modules/giljabi/dist/files.js" } }</script>`,
  "main.js": `import { init, TileMap } from "giljabi"; import wasm from "giljabi/core.wasm";
    export const cost = init(new URL(wasm, import.meta.url)).then(() => TileMap.parse("...").path([0, 0], [2, 0]).cost);`,
});
cpSync("example", join(game, "example"), { recursive: true });
const npm = (...args) => execFileSync("npm", ["--silent", ...args], { encoding: "utf8" }).trim();
npm("install", "--prefix", game, "--offline", join(game, npm("pack", "--pack-destination", game)));

const onPath = (name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name));
const executablePath =
  process.env.CHROMIUM ?? ["chromium", "chromium-browser", "google-chrome"].flatMap(onPath).find(existsSync);
assert(executablePath, "Chromium is not on the PATH: install it, or name it in CHROMIUM");
const [browser, server] = await Promise.all([chromium.launch({ executablePath }), esbuild.context({})]);
const { port } = await server.serve({ servedir: game, host: "127.0.0.1", port: 0 });
after(() => Promise.all([browser.close(), server.dispose()]));

async function visit(address, body) {
  const [page, faults, requests] = [await browser.newPage(), [], []];
  page.setDefaultTimeout(120_000);
  page.on("pageerror", (error) => faults.push(error));
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(new URL(address, `http://127.0.0.1:${port}/`).href);
  await body(page, requests);
  await page.close();
  assert.deepEqual(faults, []);
}

test("a page with no bundler loads the readers only when it asks for them", () =>
  visit("plain.html", async (page, requests) => {
    const early = await page.evaluate('import("giljabi").then(({ TileMap }) => TileMap.parse(".")).catch(String)');
    assert.match(early, /await init\(\)/);
    const path =
      'import("giljabi").then(async ({ init, TileMap }) => (await init(), TileMap.parse("...").path([0, 0], [2, 0]).cost))';
    assert.equal(await page.evaluate(path), 2);
    assert(!requests.some((address) => address.includes("files")));
    const load = `import("giljabi/files").then(({ loadMap }) => loadMap("my levels/level.tmj", ${JSON.stringify(LEGEND)}))`;
    assert.equal(await page.evaluate(`${load}.then(({ map }) => map.path([0, 0], [1, 0]).cost)`), 7);
  }));

test("esbuild bundles it, and the download has not grown", async () => {
  const outdir = join(game, "bundle");
  await esbuild.build({
    entryPoints: [join(game, "main.js")],
    bundle: true,
    format: "esm",
    outdir,
    loader: { ".wasm": "file" },
  });
  await visit("plain.html", async (page) =>
    assert.equal(await page.evaluate('import("./bundle/main.js").then((main) => main.cost)'), 2),
  );
  const size = readdirSync(outdir).reduce((sum, name) => sum + gzipSync(readFileSync(join(outdir, name))).length, 0);
  assert(size <= MOST_GZIPPED_BYTES, `${size} bytes`);
});

async function playExample(page) {
  await page.getByText(/[1-9]\d* parcels delivered/).waitFor();
  await page.locator("canvas").click({ position: { x: 300, y: 30 } });
  await page.getByText("1 crates").waitFor();
}

test("the example runs after a build with Vite", async () => {
  await vite.build({ root: join(game, "example"), base: "./", logLevel: "error" });
  await visit("example/dist/", playExample);
});

test("the example runs on Vite's development server", async () => {
  const dev = await vite.createServer({
    root: join(game, "example"),
    logLevel: "error",
    server: { host: "127.0.0.1", port: 0 },
  });
  await dev.listen();
  await visit(dev.resolvedUrls.local[0], playExample).finally(() => dev.close());
});
