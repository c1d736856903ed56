import { signal } from "@preact/signals";
import { IconButton } from "./controls";

const GOOD_NEWS_MS = 4000;

const notice = signal<{ text: string; isBad: boolean } | undefined>(undefined);

/** Shows good news for a moment. */
export function tell(text: string) {
  const news = { text, isBad: false };
  notice.value = news;
  setTimeout(() => {
    if (notice.value === news) notice.value = undefined;
  }, GOOD_NEWS_MS);
}

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** Runs what a bad file or link can fail. The failure is shown after `lead`, until it is dismissed. */
export async function attempt(lead: string, job: () => Promise<void>) {
  notice.value = undefined;
  try {
    await job();
  } catch (error) {
    notice.value = { text: `${lead}: ${messageOf(error)}`, isBad: true };
  }
}

export function Notice() {
  const shown = notice.value;
  return (
    <div class="notices" role="alert">
      {shown && (
        <p class={shown.isBad ? "notice bad" : "notice"}>
          <span>{shown.text}</span>
          <IconButton icon="close" label="Dismiss" onClick={() => (notice.value = undefined)} />
        </p>
      )}
    </div>
  );
}
