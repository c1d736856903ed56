import { useRef } from "preact/hooks";
import { Button } from "./controls";
import { useWindowEvent } from "./hooks";
import { attempt } from "./Notice";

/** Holds the largest map in its most wasteful encoding. */
const MOST_MEGABYTES = 8;

export interface Upload {
  name: string;
  bytes: Uint8Array;
}

async function read(file: File): Promise<Upload> {
  if (file.size > MOST_MEGABYTES * 2 ** 20) {
    throw new Error(`${file.name} has ${file.size} bytes, and the limit is ${MOST_MEGABYTES} MiB`);
  }
  return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
}

/** A button that picks files. While it is shown, files may also be dropped anywhere on the page. */
export function FileOpener({ label, open }: { label: string; open(files: Upload[]): Promise<void> | void }) {
  const picker = useRef<HTMLInputElement>(null);
  const take = (list: FileList | null | undefined) => {
    const files = Array.from(list ?? []);
    if (files.length > 0)
      attempt("Cannot open the file", async () => open(await Promise.all(files.map(read))));
  };
  useWindowEvent("drop", (event) => take(event.dataTransfer?.files));
  return (
    <>
      <Button icon="file" label={label} onClick={() => picker.current?.click()} />
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ currentTarget }) => {
          take(currentTarget.files);
          // Or the same file, once mended, could not be picked again.
          currentTarget.value = "";
        }}
      />
    </>
  );
}
