import assert from "node:assert/strict";
import { cellsOf, choose, drag, numberIn, playTicks, press, reads, visit } from "./browser";

visit("units deliver in the warehouse, and a wall across it stops none for good", "traffic", async (page) => {
  await playTicks(page, 600);
  const delivered = await numberIn(page, "Deliveries");
  assert(delivered > 50, `${delivered} deliveries`);
  const at = await cellsOf(page, 78, 45);
  await drag(page, at(38, 0), at(38, 44));
  await page.mouse.up();
  await playTicks(page, 900);
  assert(
    (await numberIn(page, "Deliveries")) > delivered + 150 && (await numberIn(page, "With no way")) < 15,
  );
});

visit("units deliver in a colony", "traffic", async (page) => {
  await press(page, "Step on");
  await choose(page, "Place", "colony");
  await reads(page, "Tick", "0");
  await playTicks(page, 1500);
  assert((await numberIn(page, "Deliveries")) > 100);
});
