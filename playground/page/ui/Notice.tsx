import { signal } from "@preact/signals";
import { IconButton } from "./controls";

/** Good news stays for long enough to read. */
const [GOOD_NEWS_MS, MS_A_LETTER] = [3000, 50];

const notice = signal<{ text: string; isBad: boolean } | undefined>(undefined);

export const dismiss = () => (notice.value = undefined);

// A failure is out of date once the user does anything else.
for (const type of ["pointerdown", "click", "change"]) {
  addEventListener(
    type,
    ({ target }) => notice.value?.isBad && !(target as Element).closest?.(".notice") && dismiss(),
    { capture: true },
  );
}

/** Shows good news for a moment. */
export function tell(text: string) {
  const news = { text, isBad: false };
  notice.value = news;
  setTimeout(
    () => {
      if (notice.value === news) notice.value = undefined;
    },
    GOOD_NEWS_MS + MS_A_LETTER * text.length,
  );
}

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** Runs what a bad file or link can fail. The failure is shown after `lead`. */
export async function attempt(lead: string, job: () => Promise<void>) {
  dismiss();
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
          <IconButton icon="close" label="Dismiss" onClick={dismiss} />
        </p>
      )}
    </div>
  );
}
