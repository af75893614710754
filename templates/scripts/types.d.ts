// The types that several modules share, and the formats of the data that fcareport/report/browser/ writes.

/** What can stand in an element. Text always becomes a text node. */
export type Content = Node | string | null | Content[];

/** What fills the gaps of a sentence. */
export type Values = Record<string, Content | number>;

/** A sentence is plain text if all its values are text or numbers. */
export type Sentence<V extends Values> = V[keyof V] extends string | number ? string : Content;

/** A page's state as its address holds it. */
export type State = Record<string, string[] | undefined>;

/** Changes to a state. Null removes a key. */
export type StateChanges = Record<string, string[] | null | undefined>;

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

/** A point as the build writes it: [x, y]. */
export type Coordinates = number[];

/** Sets are big integers: see bits.js. */
export interface Concept {
  extent: bigint;
  intent: bigint;
}

/** A diagram or a list of concepts, in which a link can open a concept. */
export interface Display {
  /** Its name in links. Links without a name are for the display that `isMain`. */
  name?: string;
  isMain: boolean;
  context: import("./context.js").Context;
  choose(attributes: bigint, remark?: Content): void;
  say(content: Content): void;
  bringIntoView(): void;
}

/** A set, as a hexadecimal number. */
type Hex = string;

/** The attributes of one column, and the patterns of crosses that its scale allows. */
export interface BlockData {
  attributes: Hex;
  patterns: Hex[];
}

/** The names of a table, and the [source, mode, degree] that each derived object or attribute stands for. */
export interface DerivedSideData {
  names: string[];
  origins: [number, string, number][];
}

export interface KindData {
  name: string;
  objects: DerivedSideData;
  attributes: DerivedSideData;
}

export interface ContextData {
  objects?: string[];
  objectPlaces?: number[];
  attributes: string[];
  attributePlaces?: number[];
  outerAttributes?: number;
  columns: Hex[];
  guessed?: Hex[];
  blocks: BlockData[];
  classes?: ContextData;
  kind?: KindData;
}

export interface IncompleteData extends ContextData {
  unknown: Hex[];
  origins: number[];
  /** The premise and the conclusion of each implication that every completion respects. */
  knowledge: Hex[][];
}

/** context.js */
export interface ReportData {
  working: ContextData;
  isFilled: boolean;
  incomplete: IncompleteData | null;
}

/** A column of NAME-rows.js has sets, codes, or the extents of another column. With none, only the build can write it. */
export type ColumnData = { key: string } & (SetsData | CodesData | ExtentsData | object);

export interface SetsData {
  planes: string;
  names: string[] | null;
  areObjects: boolean;
  before: string;
}

export interface CodesData {
  codes: string;
  labels: string[];
  values?: number[];
  upper?: CodesData | null;
}

export interface ExtentsData {
  of: string;
  context: ContextData | null;
}

/** NAME-rows.js */
export interface RowsData {
  length: number;
  total: number;
  first: number;
  columns: ColumnData[];
}

/** A view's lattice as it was laid out. */
export interface Drawing extends Size {
  radius: number;
  nodes: Coordinates[];
  texts: [x: number, y: number, width: number, text: string, role: string, node: number | null][];
  leaders: [x: number, y: number, role: string, node: number][];
}

export interface ViewData {
  name: string;
  title: string;
  attributes: number[];
  where: Hex;
  /** The objects of a view that chooses them by name or by class. */
  objects: Hex | null;
  intents: Hex[];
  covers: [lower: number, upper: number][];
  /** The attributes that label each concept. */
  headings: string[][];
  /** The centres of the boxes, when it is the outer view. */
  boxes: Coordinates[];
  /** For each cover, the points of its line between those boxes, from below. */
  lines: Coordinates[][];
  /** With the attributes and a count at every node. */
  labelled: Drawing;
  /** With only the counts. */
  compact: Drawing;
  /** Small, and with only the count of its top; null if its edges would then touch its nodes. */
  dotted: Drawing | null;
}

export interface DrawingStyle {
  ink: Record<string, string>;
  box: Size;
  thinnestWedge: number;
  faintRadius: number;
  outerCorner: number;
  pillCorner: number;
  pillHeight: number;
}

/** views.js */
export interface ViewsData {
  views: ViewData[];
  slices: { name: string; colour: string; objects: Hex }[] | null;
  style: DrawingStyle;
  /** The most nodes that the build draws in one figure. */
  mostNodes: number;
  /** The names of the views in the context's settings. */
  definedNames: string[];
}

/** A slice of a pie: one class, or several together. */
export interface Slice {
  name: string;
  colour: string;
  objects: bigint;
}

export type Wedge = [colour: string, share: number];

declare global {
  interface Window {
    fcareport?: {
      data?: Map<string, unknown>;
      translations?: { language: string; separator?: string; messages: Record<string, string[]>; plurals: number[] };
    };
  }
}
