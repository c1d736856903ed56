import { batch } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";

/** A page that was in the background goes on from where it was. */
const LONGEST_FRAME_SECONDS = 0.1;

export const likesMotion = !matchMedia("(prefers-reduced-motion: reduce)").matches;

export function useWindowEvent<K extends keyof WindowEventMap>(
  type: K,
  handle: (event: WindowEventMap[K]) => void,
) {
  useLayoutEffect(() => {
    addEventListener(type, handle);
    return () => removeEventListener(type, handle);
  });
}

/** Whether the focus is where a click left it. Then the user has not chosen that control for the keyboard. */
let isFocusFromPointer = false;
addEventListener("pointerdown", () => (isFocusFromPointer = true), { capture: true });
addEventListener("keydown", ({ key }) => (isFocusFromPointer &&= key !== "Tab"), { capture: true });

/** Binds keys, such as `.` or `Ctrl+z`, wherever the focused control has no use for them. */
export function useKeys(keys: Record<string, () => void>) {
  useWindowEvent("keydown", (event) => {
    const act = keys[(event.ctrlKey || event.metaKey ? "Ctrl+" : "") + event.key];
    const control = event.target instanceof HTMLElement ? event.target : undefined;
    const users = event.key === " " ? "button, select, summary, [type=checkbox]" : "select";
    const isUsed = control?.matches("[type=text]") || (control?.matches(users) && !isFocusFromPointer);
    if (!act || event.altKey || isUsed) return;
    event.preventDefault();
    // Firefox would still press a button when the key is released.
    if (control?.matches(users)) control.blur();
    act();
  });
}

/** While `isOn`, calls `advance` before each frame with the seconds since the last. */
export function useFrames(isOn: boolean, advance: (seconds: number) => void) {
  useLayoutEffect(() => {
    if (!isOn) return;
    let before: number | undefined;
    let request = requestAnimationFrame(function frame(now) {
      request = requestAnimationFrame(frame);
      batch(() => advance(Math.min((now - (before ?? now)) / 1000, LONGEST_FRAME_SECONDS)));
      before = now;
    });
    return () => cancelAnimationFrame(request);
  }, [isOn, advance]);
}
