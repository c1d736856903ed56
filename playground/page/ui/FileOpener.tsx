import { useRef } from "preact/hooks";
import { Button } from "./controls";
import { useWindowEvent } from "./hooks";
import { attempt } from "./Notice";

/** Holds the largest map in its most wasteful encoding. */
const MOST_MEGABYTES = 8;

/** A button that picks a file. While it is shown, a file may also be dropped anywhere on the page. */
export function FileOpener({ label, open }: { label: string; open(name: string, bytes: Uint8Array): void }) {
  const picker = useRef<HTMLInputElement>(null);
  const take = (file: File | undefined) =>
    file &&
    attempt("Cannot open the file", async () => {
      if (file.size > MOST_MEGABYTES * 2 ** 20) {
        throw new Error(`${file.name} has ${file.size} bytes, and the limit is ${MOST_MEGABYTES} MiB`);
      }
      open(file.name, new Uint8Array(await file.arrayBuffer()));
    });
  useWindowEvent("drop", (event) => take(event.dataTransfer?.files[0]));
  return (
    <>
      <Button icon="file" label={label} onClick={() => picker.current?.click()} />
      <input
        ref={picker}
        type="file"
        hidden
        onChange={({ currentTarget }) => {
          take(currentTarget.files?.[0]);
          // Or the same file, once mended, could not be picked again.
          currentTarget.value = "";
        }}
      />
    </>
  );
}
