import "./styles/theme.css";
import "./styles/layout.css";
import "./styles/narrow.css";
import "./styles/controls.css";
import "./styles/words.css";
import "./styles/readouts.css";
import "./styles/boards.css";

const loading = document.getElementById("loading");
try {
  // This waits for WebAssembly, which may fail to load.
  const { showPage } = await import("./Page");
  await showPage();
  loading?.remove();
} catch (error) {
  loading?.replaceChildren(
    `The playground could not start: ${error instanceof Error ? error.message : error}. Reload the page to try again.`,
  );
}
