import "./styles/theme.css";
import "./styles/layout.css";
import "./styles/narrow.css";
import "./styles/controls.css";
import "./styles/words.css";
import "./styles/readouts.css";
import "./styles/boards.css";
import { signal } from "@preact/signals";
import { render } from "preact";
import { BattleTab } from "./battle/BattleTab";
import { MouseTab } from "./mouse/MouseTab";
import { PathsTab } from "./paths/PathsTab";
import { restore } from "./paths/store";
import { QueensTab } from "./queens/QueensTab";
import { Icon } from "./ui/Icon";
import { Notice } from "./ui/Notice";

const TABS = [
  { name: "paths", label: "Paths", Tab: PathsTab },
  { name: "battle", label: "Battle", Tab: BattleTab },
  { name: "mouse", label: "Mouse", Tab: MouseTab },
  { name: "queens", label: "Queens", Tab: QueensTab },
] as const;

const shown = signal<(typeof TABS)[number]>(TABS[0]);

/** An address ends in a tab's name, as in `#battle`, or in `#paths?` and a scene. */
function followAddress() {
  const [name, scene] = location.hash.slice(1).split("?", 2);
  shown.value = TABS.find((tab) => tab.name === name) ?? TABS[0];
  if (scene !== undefined) restore(scene);
}

function Page() {
  const { Tab } = shown.value;
  return (
    <>
      <header>
        <h1>
          <img src="icon.svg" alt="" width="28" height="28" />
          giljabi
        </h1>
        <nav>
          {TABS.map((tab) => (
            <a key={tab.name} href={`#${tab.name}`} aria-current={tab === shown.value ? "page" : undefined}>
              <Icon name={tab.name} />
              {tab.label}
            </a>
          ))}
        </nav>
        <p>A Rust library for the AI of tile games, running here as WebAssembly</p>
      </header>
      <Tab />
      <Notice />
    </>
  );
}

addEventListener("hashchange", followAddress);
// A file that is dropped where nothing takes it would replace the page, and lose the scene.
for (const type of ["dragover", "drop"]) addEventListener(type, (event) => event.preventDefault());
followAddress();
document.getElementById("loading")?.remove();
render(<Page />, document.body);
