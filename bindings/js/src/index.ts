/** Paths, sight and crowds for tile-based games. Start with `TileMap`. */

export { Cells } from "./cells.js";
export { Crowd, type CrowdAgent, type CrowdEvent, type CrowdOptions, type CrowdUnit, type Formation } from "./crowd.js";
export { init, type ModuleSource } from "./engine.js";
export { GiljabiError } from "./errors.js";
export { Field } from "./field.js";
export { Fog, type FogOptions } from "./fog.js";
export type { Goal, SingleGoal } from "./goal.js";
export { Job, type JobStatus } from "./job.js";
export { type MapSize, TileMap } from "./map.js";
export type * from "./options.js";
export type { Order } from "./order.js";
export { Overlay } from "./overlay.js";
export { Path, type Polyline, type SmoothPath } from "./path.js";
export { Projection, type ProjectionOptions } from "./projection.js";
export { Range } from "./range.js";
export { Search, type SearchEvent } from "./search.js";
export { Traffic, type TrafficAgent, type TrafficOptions, type TrafficUnit } from "./traffic.js";
export type * from "./types.js";
export type { OrderEvent, SpeedOptions } from "./units.js";
