import { signal } from "@preact/signals";
import { render } from "preact";
import { BattleTab } from "./battle/BattleTab";
import { MouseTab } from "./mouse/MouseTab";
import { PathsTab } from "./paths/PathsTab";
import { recall, restore } from "./paths/storage";
import { QueensTab } from "./queens/QueensTab";
import { TrafficTab } from "./traffic/TrafficTab";
import { Icon } from "./ui/Icon";
import { dismiss, Notice } from "./ui/Notice";

const TABS = [
  { name: "paths", label: "Paths", Tab: PathsTab },
  { name: "battle", label: "Battle", Tab: BattleTab },
  { name: "traffic", label: "Traffic", Tab: TrafficTab },
  { name: "mouse", label: "Mouse", Tab: MouseTab },
  { name: "queens", label: "Queens", Tab: QueensTab },
] as const;

const shown = signal<(typeof TABS)[number]>(TABS[0]);

/** An address ends in a tab's name, as in `#battle`, or in `#paths?` and a scene. */
async function followAddress() {
  const [name, scene] = location.hash.slice(1).split("?", 2);
  shown.value = TABS.find((tab) => tab.name === name) ?? TABS[0];
  dismiss();
  if (scene !== undefined) await restore(scene);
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
        <p>The AI of tile games, running here as WebAssembly</p>
      </header>
      <Tab />
      <Notice />
    </>
  );
}

export async function showPage() {
  addEventListener("hashchange", followAddress);
  // A file that is dropped where nothing takes it would replace the page, and lose the scene.
  for (const type of ["dragover", "drop"]) addEventListener(type, (event) => event.preventDefault());
  await recall();
  await followAddress();
  render(<Page />, document.body.appendChild(Object.assign(document.createElement("div"), { id: "page" })));
}
