import { Cells } from "./cells.js";
import * as check from "./check.js";
import { engine } from "./engine.js";
import { GiljabiError } from "./errors.js";
import { Field } from "./field.js";
import { goal as checkGoal, type Goal } from "./goal.js";
import { Handle } from "./handle.js";
import { Job } from "./job.js";
import {
  type AnyAngleOptions,
  type BakeOptions,
  type ClassOptions,
  type EdgeOptions,
  type FieldOptions,
  type ForClass,
  type LinkOptions,
  type MapOptions,
  type NearestOptions,
  optionsOf,
  type PathOptions,
  type RangeOptions,
  type ViewOptions,
} from "./options.js";
import type { Path, Polyline } from "./path.js";
import { Range } from "./range.js";
import { outcomeOf, Search, sharedFinder } from "./search.js";
import { terrainIds, terrainRows } from "./terrain.js";
import type { Cell, CellLike, Edge, Layout, Link, Outcome, PointLike, Rectangle, Wrap } from "./types.js";
import * as core from "./wasm/core.js";

/** The size of a map. */
export interface MapSize {
  width: number;
  height: number;
  /** The default is 1. */
  floors?: number;
}

const { cell, cells } = check;

/**
 * A grid of terrain, ready to be searched.
 *
 * A cell is `[x, y]`, where x grows to the right and y downward. On a map with floors it is `[x, y, floor]`. Each cell
 * holds a terrain id from 0 to 255. By default, terrain 0 is a wall and terrain n costs n.
 */
export class TileMap extends Handle {
  declare readonly width: number;
  declare readonly height: number;
  declare readonly floors: number;
  /** The top-left cell. */
  declare readonly origin: readonly [x: number, y: number];
  declare readonly layout: Layout;
  declare readonly wrap: Wrap;

  private constructor(raw: core.Map) {
    if (!(raw instanceof core.Map)) throw new TypeError("make a TileMap with create, parse, fromRows or fromArray");
    super(raw);
    Object.assign(this, raw.shape());
  }

  /** @internal */
  static of(raw: core.Map): TileMap {
    return new TileMap(raw);
  }

  /** @internal */
  static rawOf(map: unknown): core.Map {
    if (map instanceof TileMap) return map.#raw;
    throw check.wrongType("the map", "a TileMap", map);
  }

  static #create(size: MapSize, ids: Uint8Array | undefined, options: unknown): TileMap {
    if (!check.isObject(size)) throw check.wrongType("the size", "{ width, height }", size);
    const [width, height] = [check.uint32(size.width, "width"), check.uint32(size.height, "height")];
    const floors = check.uint16(size.floors ?? 1, "floors");
    return new TileMap(engine().Map.create(width, height, floors, ids, optionsOf.map(options)));
  }

  /** Makes a map whose cells are all open. */
  static create(size: MapSize, options?: MapOptions): TileMap {
    return TileMap.#create(size, undefined, options);
  }

  /**
   * Makes a map from rows of text. `.` is open ground, `#` is a wall, and a digit is that terrain. A line `---` begins
   * the next floor, and a `>` with a `<` on the next floor is a staircase.
   */
  static parse(text: string, options?: MapOptions): TileMap {
    return new TileMap(engine().Map.parse(check.string(text, "the text"), optionsOf.map(options)));
  }

  /** Makes a map from rows of terrain ids, which are indexed `[y][x]`. */
  static fromRows(rows: Iterable<ArrayLike<number>>, options?: MapOptions): TileMap {
    const { ids, ...size } = terrainRows(rows);
    return TileMap.#create(size, ids, options);
  }

  /** Makes a map from one array of terrain ids, floor by floor and row by row. A `Uint8Array` is the fastest. */
  static fromArray(ids: ArrayLike<number>, size: MapSize, options?: MapOptions): TileMap {
    return TileMap.#create(size, terrainIds(ids, "the array"), options);
  }

  /** Loads a map that `toBytes` saved, in this release or an earlier one. */
  static fromBytes(bytes: ArrayBufferView | ArrayBuffer): TileMap {
    return new TileMap(engine().Map.from_bytes(check.bytes(bytes, "the bytes")));
  }

  get #raw(): core.Map {
    return this.contents as core.Map;
  }

  /** @internal How many numbers a cell has in a result. */
  get stride(): 2 | 3 {
    return this.floors > 1 ? 3 : 2;
  }

  /** Returns the map as bytes, with its classes, links, edges and bakes. */
  toBytes(): Uint8Array {
    return this.#raw.to_bytes();
  }

  /** Returns a copy of the terrain ids, floor by floor and row by row from the top-left cell. */
  toArray(): Uint8Array {
    return this.#raw.to_array();
  }

  /** Returns a copy that you can edit without changing this map. */
  clone(): TileMap {
    return new TileMap(this.#raw.copy());
  }

  /** Returns the terrain id of a cell, or `undefined` outside the map. */
  terrain(at: CellLike): number | undefined {
    return this.#raw.terrain(cell(at, "the cell"));
  }

  /** Changes the terrain of one cell. */
  set(at: CellLike, terrain: number): void {
    this.#raw.set(cell(at, "the cell"), check.uint8(terrain, "the terrain"));
  }

  /** Gives one terrain to many cells, in one edit. */
  setMany(at: Iterable<CellLike>, terrain: number): void {
    this.#raw.set(cells(at, "the cells"), check.uint8(terrain, "the terrain"));
  }

  /** Gives one terrain to a rectangle. */
  fill(area: Rectangle, terrain: number): void {
    this.#raw.fill(check.rectangle(area, "the area"), check.uint8(terrain, "the terrain"));
  }

  /** Copies rows of terrain ids onto the map, with the first id at `corner`. */
  stamp(corner: CellLike, rows: Iterable<ArrayLike<number>>): void {
    const { ids, width, height } = terrainRows(rows);
    this.#raw.stamp(Float64Array.of(...cell(corner, "the corner"), width, height), ids);
  }

  /** Returns the names that places have, such as those of the objects in an editor's file. */
  placeNames(): string[] {
    return this.#raw.place_names();
  }

  /** Returns the cells that have this name. */
  places(name: string): Cell[] {
    return [...new Cells(this.#raw.places(check.string(name, "the name")), this.stride)];
  }

  /** Gives a name to some cells, in place of those that had it. The names are saved with the map. */
  setPlaces(name: string, at: Iterable<CellLike>): void {
    this.#raw.set_places(check.string(name, "the name"), cells(at, "the cells"));
  }

  /** Adds a class of unit, and returns the id to pass as `unitClass`. */
  addClass(options?: ClassOptions): number {
    return this.#raw.add_class(optionsOf.class(options));
  }

  /** Returns what a terrain costs a class, or `null` if the class may not enter it. */
  cost(terrain: number, options?: ForClass): number | null {
    return this.#raw.cost(check.uint8(terrain, "the terrain"), optionsOf.lookup(options)) ?? null;
  }

  /** Returns every one-way link. */
  links(): Link[] {
    return this.#raw.links();
  }

  /** Returns the edges that apply to a class. */
  edges(options?: ForClass): Edge[] {
    return this.#raw.edges(optionsOf.lookup(options));
  }

  /** Adds a teleporter, a ladder or a staircase. */
  addLink(from: CellLike, to: CellLike, options?: LinkOptions): void {
    this.#raw.add_link(cell(from, "the start"), cell(to, "the end"), optionsOf.link(options));
  }

  /** Removes a link, and returns whether there was one. The opposite link stays. */
  removeLink(from: CellLike, to: CellLike): boolean {
    return this.#raw.remove_link(cell(from, "the start"), cell(to, "the end"));
  }

  /** Sets a rule for the step from a cell to its neighbour, such as a fence, a cliff or a river. */
  addEdge(from: CellLike, to: CellLike, options: EdgeOptions): void {
    this.addEdges([[from, to]], options);
  }

  /** Sets the same rule for many steps `[from, to]` in one edit. */
  addEdges(steps: Iterable<readonly CellLike[]>, options: EdgeOptions): void {
    const ends = check.list((step, what) => {
      if (Array.isArray(step) && step.length === 2) return step;
      throw check.wrongType(what, "[from, to]", step);
    })(steps, "the steps");
    this.#raw.add_edges(cells(ends.flat(), "a step"), optionsOf.edge(options));
  }

  /** Removes the rules of a step, and returns whether it had any. */
  removeEdge(from: CellLike, to: CellLike): boolean {
    return this.#raw.remove_edge(cell(from, "the start"), cell(to, "the end"));
  }

  /** Returns whether a unit may stand on a cell. */
  isOpen(at: CellLike, options?: ForClass): boolean {
    return this.#raw.is_open(cell(at, "the cell"), optionsOf.lookup(options));
  }

  /** Returns whether there is a path between two cells. This needs no search. */
  reachable(start: CellLike, goal: CellLike, options?: ForClass): boolean {
    return this.#raw.reachable(cell(start, "the start"), cell(goal, "the goal"), optionsOf.lookup(options));
  }

  /** Returns the destination and the cost of each step or link that a unit may take from a cell. */
  movesFrom(at: CellLike, options?: ForClass): { cell: Cell; cost: number }[] {
    return this.#raw.moves_from(cell(at, "the cell"), optionsOf.lookup(options));
  }

  /** Returns the number of steps between two cells on open ground, for example for the range of a weapon. */
  distance(from: CellLike, to: CellLike, options?: ForClass): number {
    return this.#raw.distance(cell(from, "the start"), cell(to, "the end"), optionsOf.lookup(options));
  }

  /** Returns a cheapest path, or `null` if there is none. To learn why there is none, use `find`. */
  path(start: CellLike, goal: Goal, options?: PathOptions): Path | null {
    return this.find(start, goal, options).path;
  }

  /** Searches as `path` does, and also says how the search has ended. */
  find(start: CellLike, goal: Goal, options?: PathOptions): Outcome<Path> {
    const finder = sharedFinder();
    if (options === undefined && (Array.isArray(goal) || (check.isObject(goal) && "x" in goal))) {
      const from = check.cellNumbers(start, "the start");
      const to = check.cellNumbers(goal, "the goal");
      return outcomeOf(finder, finder.find(this.#raw, from[0], from[1], from[2], to[0], to[1], to[2]), this);
    }
    finder.start(this.#raw, cell(start, "the start"), checkGoal(goal), optionsOf.path(options));
    return outcomeOf(finder, finder.step(this.#raw, Infinity), this);
  }

  /** Starts a search that you run in slices with `Search.step`. */
  search(start: CellLike, goal: Goal, options?: PathOptions): Search {
    const finder = new core.Finder();
    finder.start(this.#raw, cell(start, "the start"), checkGoal(goal), optionsOf.path(options));
    return new Search(this, finder);
  }

  /** Finds the path to the cheapest cell that has this terrain id. */
  nearest(start: CellLike, terrain: number, options?: NearestOptions): Outcome<Path> {
    const [finder, wanted] = [sharedFinder(), check.uint8(terrain, "the terrain")];
    const status = finder.nearest(this.#raw, cell(start, "the start"), wanted, optionsOf.nearest(options));
    return outcomeOf(finder, status, this);
  }

  /** Finds the shortest line between two points. The map must have even costs, no hexagons, no links and no wrap. */
  findAnyAngle(start: PointLike, goal: PointLike, options?: AnyAngleOptions): Outcome<Polyline> {
    const [from, to] = [check.point(start, "the start"), check.point(goal, "the goal")];
    if (from[2] || to[2]) throw new GiljabiError("unsupported", "an any-angle route does not work with floors");
    return core.find_any_angle(this.#raw, from, to, optionsOf.anyAngle(options));
  }

  /** Returns every cell that a unit can reach. With `maxCost`, that is its movement range. */
  range(start: CellLike, options?: RangeOptions): Range {
    return this.startRange(start, options).run();
  }

  /** Starts the same work as `range`, to run it in slices. */
  startRange(start: CellLike, options?: RangeOptions): Job<Range> {
    const job = new core.RangeJob(this.#raw, cell(start, "the start"), optionsOf.range(options));
    return new Job(job, () => new Range(this, new Cells(job.cells(), this.stride), job.costs()));
  }

  /** Returns the flow field that leads from every cell to the nearest of `goals`. */
  field(goals: Iterable<CellLike>, options?: FieldOptions): Field {
    return this.startField(goals, options).run();
  }

  /** Starts the same work as `field`, to run it in slices. */
  startField(goals: Iterable<CellLike>, options?: FieldOptions): Job<Field> {
    const job = new core.FieldJob(this.#raw, cells(goals, "the goals"), optionsOf.field(options));
    return new Job(job, () => new Field(this, job.costs(), job.next()));
  }

  /** Returns whether two cells see each other. */
  sees(from: CellLike, to: CellLike, options?: ViewOptions): boolean {
    return this.#raw.sees(cell(from, "the viewer"), cell(to, "the target"), optionsOf.view(options));
  }

  /** Returns the cells that are seen from a cell. They include the walls. */
  view(from: CellLike, options?: ViewOptions): Cells {
    return new Cells(this.#raw.view(cell(from, "the viewer"), optionsOf.view(options)), this.stride);
  }

  /** Builds an index that makes the paths of one class much faster. The answers stay exact after edits. */
  bake(options?: BakeOptions): void {
    this.startBake(options).run();
  }

  /** Starts the same work as `bake`, to run it in slices. You may use and edit the map meanwhile. */
  startBake(options?: BakeOptions): Job<void> {
    return new Job(new core.BakeJob(this.#raw, optionsOf.bake(options)), () => undefined);
  }

  /** Returns how edits have changed the map since a class was baked, or `undefined` if the class has no bake. */
  freshness(options?: ForClass): "whole" | "harder" | "easier" | undefined {
    return this.#raw.freshness(optionsOf.lookup(options)) as ReturnType<TileMap["freshness"]>;
  }

  /** Brings the bakes up to date after edits, with at most this much work. Returns whether they are up to date. */
  refresh(work = Infinity): boolean {
    return this.#raw.refresh(check.work(work));
  }
}
