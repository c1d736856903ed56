/**
 * Stores the bytes of paths side by side in shared buffers, as Node.js does for small `Buffer`s. A buffer for each path
 * would take longer to allocate than a short search takes.
 */

const BUFFER_BYTES = 4096;

/** A part of a buffer. */
export interface Pooled {
  readonly buffer: Uint8Array;
  readonly start: number;
  readonly end: number;
}

let buffer = new Uint8Array(0);
let end = 0;

/** Copies bytes out of WebAssembly's memory. WebAssembly calls this. */
export function pooled(bytes: Uint8Array): Pooled {
  if (end + bytes.length > buffer.length) {
    buffer = new Uint8Array(Math.max(BUFFER_BYTES, bytes.length));
    end = 0;
  }
  const start = end;
  buffer.set(bytes, start);
  end += bytes.length;
  return { buffer, start, end };
}
