const LENS = "M9 14.5a5.5 5.5 0 1 0 0-11 5.5 5.5 0 0 0 0 11zM13 13l4 4";

/** Strokes in a square of 20. */
const ICONS = {
  paths: "M3 16a1.6 1.6 0 1 0 0-.01M5 16h3l4-12h3M17 5.6a1.6 1.6 0 1 0-.01 0",
  battle: "M4 3l10 10M16 3L6 13M11.5 15.5l5-5M8.5 15.5l-5-5M14 13l3 4M6 13l-3 4",
  traffic: "M3 6.5h12M12 3.5l3 3-3 3M17 13.5H5M8 10.5l-3 3 3 3",
  mouse: "M7 3h10v14H3V3M3 10h4V7h6M10 17v-6h3.5v2.5",
  queens: "M4.5 13L3 6l4 3 3-5 3 5 4-3-1.5 7zM5 16.5h10",
  play: "M6.5 4v12l10-6z",
  pause: "M7 4.5v11M13 4.5v11",
  first: "M5 5v10M15 5l-6 5 6 5",
  last: "M15 5v10M5 5l6 5-6 5",
  back: "M13 5l-6 5 6 5",
  next: "M7 5l6 5-6 5",
  erase: "M8 16l-5-5 8-8 6 6-7 7zM7 7l6 6M10 16h7",
  look: "M2 10s3-5.5 8-5.5 8 5.5 8 5.5-3 5.5-8 5.5S2 10 2 10zM10 12a2 2 0 1 0 0-4 2 2 0 0 0 0 4z",
  undo: "M7 4L3.5 7.5 7 11M4 7.5h8a4.25 4.25 0 0 1 0 8.5H8",
  link: "M8 12l4-4M9 5.5l1.3-1.3a3.9 3.9 0 0 1 5.5 5.5L14.5 11M11 14.5l-1.3 1.3a3.9 3.9 0 0 1-5.5-5.5L5.5 9",
  file: "M10 13V3.5M6.5 7L10 3.5 13.5 7M3.5 12.5v4h13v-4",
  fresh: "M16 10a6 6 0 1 1-2-4.5M14.5 2.5v3.5H11",
  select: "M3 7V3h4M13 3h4v4M17 13v4h-4M7 17H3v-4",
  order: "M5 17V3.5h10l-2.5 3.5 2.5 3.5H5",
  waypoint: "M3 16l5-10 4 7 5-9M8 6h.01M12 13h.01",
  fence: "M5 3.5v13M15 3.5v13M3 7.5h14M3 12.5h14",
  portal: "M5 16a2 2 0 1 0 0-.01M15 16a2 2 0 1 0 0-.01M5 12C5 2 15 2 15 12",
  hold: "M10 3l6 2v5c0 3.5-2.5 6-6 7-3.5-1-6-3.5-6-7V5z",
  build: "M3.5 17V9L10 3.5 16.5 9v8zM8 17v-5h4v5",
  plus: `${LENS}M6.8 9h4.4M9 6.8v4.4`,
  minus: `${LENS}M6.8 9h4.4`,
  close: "M5.5 5.5l9 9M14.5 5.5l-9 9",
};

export type IconName = keyof typeof ICONS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 20 20" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}
