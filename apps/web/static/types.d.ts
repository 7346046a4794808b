// The messages of `bluffkit_sitting::App`, and the settings in app.json.

export type Pick = { Place: number } | { Button: number };
export type Spot = { Place: number } | { Tray: number };

export interface Place {
  name: string;
  x: number;
  y: number;
  dark: boolean;
  caption: string;
  mark: "From" | "To" | "Selected" | "Target" | "Refused" | "Capture" | "Danger" | null;
  open: boolean;
  pile: { rows: number; hangs: boolean; pointed: boolean } | null;
  blank: boolean;
  /** An index into the scene's `zones`. Such a place is not on the board, and has no x or y. */
  zone?: number;
}

export interface Zone {
  title: string;
  arrangement: "Fan" | "Row" | "Stack" | "Spread";
  /** Null for the middle of the table. */
  seat: number | null;
  note: string;
}

/** Evenly spaced amounts. The nth is picked by its button's id plus n. */
export interface Amounts {
  least: number;
  step: number;
  count: number;
}

export interface Token {
  id: number;
  spot: Spot;
  art: string;
  object: [seat: number, id: number] | null;
}

export interface Scene {
  columns: string[];
  rows: string[];
  places: Place[];
  zones?: Zone[];
  /** The seat whose zones are nearest. With none it is the first. */
  viewer?: number;
  trays: string[];
  tokens: Token[];
  buttons: { id: number; label: string; aside: boolean; key: string; amounts?: Amounts }[];
  status: string;
  reminder: string;
  typing: string;
  walled: boolean;
  waits: boolean;
}

export interface Marker {
  place: number;
  /** An index into the game's `markers`. */
  kind: number;
}

export interface Art {
  name: string;
  description: string;
  tone: string;
  pictures: string[][];
  svg: string;
}

export interface Game {
  name: string;
  title: string;
  seats: number;
  cooperative: boolean;
  rules: string;
  guide: string[];
  art: Art[];
  markers: string[];
  opponents: string[];
  gentlest: number;
  /** For a game that is steered in real time, the move to send at a beat when no key was pressed. */
  idle: string | null;
}

export interface Hello {
  player: string;
  games: Game[];
  played: number;
  /** The names of the games that they have begun. */
  unfinished: string[];
  hints: boolean;
  is_private: boolean;
  study: { consent: string; has_consented: boolean; games: number } | null;
  /** The links to other devices, and the game with one that was broken off. */
  remote: { links: string[]; kept: { others: string; is_host: boolean } | null } | null;
}

export interface Table {
  game: string;
  seat: string;
  opponent: string;
  acquaintance: string;
  scene: Scene;
  markers: Marker[];
  notice: string | null;
  log: string[];
  logged: number;
  has_turn: boolean;
  is_busy: boolean;
  tick_ms: number | null;
}

export interface Suspect {
  home: string;
  truth: string;
  is_live: boolean;
  percent: number;
  trace: number[];
}

export interface Review {
  number: number;
  game: string;
  seat: number;
  verdict: string;
  remarks: string[];
  step: number;
  steps: number;
  scene: Scene;
  happened: string | null;
  reading: {
    title: string;
    legend: string;
    tells: string[];
    suspects: Suspect[];
    badges: number[];
  } | null;
}

export interface Summary {
  number: number;
  game: string;
  started: number | null;
  opponent: string | null;
  /** -1, 0 or 1 for a loss, a draw or a win; null for a game with no result. */
  standing: number | null;
  /** In a game for one, the share of the best possible score. */
  percent: number | null;
}

/**
 * Names a game and a position in it. A request about a game in progress is sent as
 * `{ At: { game, position, request } }`. A move with no such names is refused if there are several.
 */
export interface At {
  game: string;
  position: string;
}

/** The answer to a request about a game has a table, a handover, `occupied` or a review. */
export interface Page {
  at?: At;
  /** The request answered an earlier position, so nothing was done. */
  is_stale?: boolean;
  table?: Table;
  handover?: { seat: string; person: string | null };
  occupied?: true;
  review?: Review;
}

export type Move =
  | { New: { game: number; opponent: number | null; replace?: boolean } }
  | { Resume: number }
  | { Pick: Pick }
  | { Text: string }
  | { Mark: [place: number, kind: number | null] }
  | "Unmark"
  | "Look"
  | "Think"
  | "Cancel"
  | "Random"
  | "Resign"
  | "TakeOver";

/** How the link to another device stands. */
export interface Link {
  /** Which game it is on, from 1; 0 before the first. */
  number: number;
  title: string | null;
  /** Where the server listens for this host. */
  address: string | null;
  confirm: { name: string; code: string } | null;
  trust: string;
  status: string;
  is_lost: boolean;
  may_claim: boolean;
  may_rematch: boolean;
}

export interface RemotePage extends Page {
  link?: Link;
  has_left?: boolean;
}

export type Remote =
  | Move
  | { Open: { game: number; way: string; address: string | null } }
  | { Confirm: [code: string, is_same: boolean] }
  | "Poll"
  | "Rematch"
  | "Claim"
  | "Leave"
  | "Discard";

/** Sends a request to the back end. It throws the back end's error. */
export interface Ask {
  (request: "Hello" | "Consent" | { Name: string }): Promise<Hello>;
  (request: Move): Promise<Page>;
  (request: { Remote: Remote }): Promise<RemotePage>;
  (request: { Remote: { Picture: string } }): Promise<{ width: number; dots: string }>;
  (request: "Hint"): Promise<{ hint: string }>;
  (request: { Review: { number: number; step: number | null } }): Promise<{ review: Review }>;
  (request: { History: { skip: number } }): Promise<{ history: Summary[]; next: number | null }>;
  (request: {
    Export: { skip: number };
  }): Promise<{ text: string; next: number | null; damaged: number }>;
  (request: { Import: string }): Promise<{ message: string; people: string[] }>;
}

export interface Layout {
  areas: string[];
  columns: string;
  rows: string;
}

export interface Skin {
  name: string;
  dark: boolean;
  colours: Record<string, string>;
  fonts: Record<string, string>;
  portrait: Layout | null;
  landscape: Layout | null;
  images: Record<string, [pixels: number, file: string][]>;
}

export type Keys = Record<string, string[]>;

export interface Settings {
  title: string;
  skins: Skin[];
  keys: Keys;
  /** Present when the page plays by itself. */
  edition: object | null;
  screen: [number, number] | null;
  is_keypad: boolean;
}

/** What every screen is given. */
export interface App {
  ask: Ask;
  settings: Settings;
  hello: Hello;
  home(): Promise<void>;
  play(move: Move, isGuided?: boolean): Promise<void>;
}
