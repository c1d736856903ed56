// A small open map for the tests of the Paths tab.

import type { Page } from "playwright-core";
import { cellsOf, drag, openFile, reads } from "./browser";

export const YARD = `
...........
...........
...........
.S.......G.
...........
...........
...........
`;

/** A cost as the page prints it. */
export const cost = (sides: number, diagonals: number) => (sides + diagonals * Math.SQRT2).toFixed(2);

export async function openYard(page: Page) {
  await openFile(page, "yard.txt", YARD);
  await reads(page, "Cost", "8.00");
  return cellsOf(page, 11, 7);
}

/** A wall from (5, 1) to the bottom edge, which leaves the way over (5, 0). */
export async function openWalledYard(page: Page) {
  const at = await openYard(page);
  await drag(page, at(5, 1), at(5, 6));
  await page.mouse.up();
  await reads(page, "Cost", cost(2, 6));
  return at;
}
