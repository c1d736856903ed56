// Runs the driver's WebAssembly build on this process's standard streams: node wasm.mjs DRIVER.wasm MODE
import { readFileSync, readSync, writeSync } from "node:fs";

const [program, mode] = process.argv.slice(2);

// WebAssembly has no arguments, so the mode goes before the input as a line of its own.
function* input() {
  yield* Buffer.from(`${mode}\n`);
  const chunk = Buffer.alloc(1 << 16);
  for (let length; (length = readSync(0, chunk)) > 0; ) yield* chunk.subarray(0, length);
}

const bytes = input();
const line = [];
const host = {
  read_byte: () => bytes.next().value ?? -1,
  write_byte(byte) {
    line.push(byte);
    if (byte === "\n".charCodeAt(0)) writeSync(1, Buffer.from(line.splice(0)));
  },
  nanos: () => process.hrtime.bigint(),
};
const { instance } = await WebAssembly.instantiate(readFileSync(program), { host });
process.exitCode = instance.exports.main(0, 0);
