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

/** Binds keys, such as `.` or `Ctrl+z`, wherever the focused control has no use for them. */
export function useKeys(keys: Record<string, () => void>) {
  useWindowEvent("keydown", (event) => {
    const act = keys[(event.ctrlKey || event.metaKey ? "Ctrl+" : "") + event.key];
    const users = event.key === " " ? "button, select, summary, [type=checkbox]" : "select";
    if (!act || event.altKey || (event.target instanceof Element && event.target.matches(users))) return;
    event.preventDefault();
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
