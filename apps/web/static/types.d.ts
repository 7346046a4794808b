// The messages of `bluffkit_session::App`, and the settings in app.json.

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

/** A game with all its options set. */
export interface Game {
  /** What a table or a review calls these rules. */
  key: string;
  name: string;
  title: string;
  seats: string[];
  /** For each seat, a number that its partners share. */
  teams: number[];
  rules: string;
  art: Art[];
  /** The names of the art that stands for the game. */
  emblem: string[];
  markers: string[];
  /** For a game that is steered in real time, the move to send at a beat when no key was pressed. */
  idle: string | null;
}

export interface Setting {
  option: string;
  label: string;
  help: string;
  values: { ron: string; label: string }[];
  usual: number;
}

/** A game on offer, with its usual settings. */
export interface Offer extends Game {
  about: string;
  opponents: string[];
  gentlest: number;
  settings: Setting[];
  has_tells: boolean;
}

export interface Player {
  name: string | null;
  /** Null for a person, and empty for an agent that is not to be named. */
  agent: string | null;
  is_you: boolean;
}

export interface Unfinished {
  id: string;
  game: string;
  players: Player[];
  turns: number;
}

export interface Study {
  consent: string;
  has_consented: boolean;
  games: number;
}

export interface Status {
  /** The name in the store, and as it is shown. */
  player: string;
  name: string;
  may_rename: boolean;
  is_nameless: boolean;
  played: number;
  unfinished: Unfinished[];
  hints: boolean;
  tells: boolean;
  is_private: boolean;
  study: Study | null;
  /** The links to other devices, and the table that has not been left. */
  remote: {
    links: string[];
    kept: { game: string; others: string; is_host: boolean; has_begun: boolean } | null;
  } | null;
}

export interface Table {
  rules: string;
  seat: number;
  players: Player[];
  acquaintance: string;
  scene: Scene;
  markers: Marker[];
  notice: string | null;
  tip: string | null;
  log: string[];
  logged: number;
  has_turn: boolean;
  is_busy: boolean;
  tick_ms: number | null;
}

export interface Suspect {
  home: string;
  truth: string;
  /** The label that the percentage is for. */
  guess: string;
  is_live: boolean;
  percent: number;
  trace: number[];
}

export interface Reading {
  title: string;
  legend: string;
  tells: string[];
  suspects: Suspect[];
  badges: number[];
}

/** -1, 0 or 1 for a loss, a draw or a win; null for a game with no result. */
export type Standing = number | null;

export interface Review {
  number: number;
  rules: string;
  seat: number;
  verdict: string;
  reason: string | null;
  remarks: string[];
  players: Player[];
  results: { standing: Standing; amount: string | null }[];
  has_other_sides: boolean;
  step: number;
  steps: number;
  scene: Scene;
  happened: string | null;
  reading: Reading | null;
}

export interface Summary {
  number: number;
  game: string;
  title: string;
  started: number | null;
  players: Player[];
  teams: number[];
  standing: Standing;
  /** In a game with one side, the share of the best possible score. */
  percent: number | null;
}

export interface Tells {
  meaning: string;
  games: number;
  /** How many more games it takes before any can be found. */
  needed: number;
  tells: string[];
  summary: string | null;
  /** For each game, the percentage of the person's secrets that a profile and a blind guess got right. */
  over_time: { right: number; blind: number }[];
}

/**
 * Names a game and a position in it. A request about a game in progress is sent as
 * `{ At: { game, position, request } }`. A move with no such names is refused if there are several.
 */
export interface At {
  game: string;
  position: string;
}

/** The answer to a request about a game has a table, a handover or a review. */
export interface Page {
  at?: At;
  /** The request answered an earlier position, so nothing was done. */
  is_stale?: boolean;
  table?: Table;
  handover?: { seat: string; person: string };
  review?: Review;
}

export type Sitter = "Me" | "Guest" | { Friend: string } | { Computer: number };

/** The game, its settings' values and its opponents go by their indices in the offer. */
export interface Lineup {
  game: number;
  values?: number[];
  seats?: Sitter[];
}

export type Move =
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

export interface Presence {
  trust: string;
  status: string;
  is_routine: boolean;
  absences: string[];
  is_lost: boolean;
  may_claim: boolean;
  claim_wins: boolean;
  replaceable: string | null;
  pause: "None" | "Asked" | "Offered" | "Agreed";
}

/** How a table with other devices stands. */
export interface Link {
  /** Which game it is on, from 1; 0 before the first. */
  number: number;
  rules: string | null;
  /** Where the server listens for this host. */
  address: string | null;
  is_host: boolean;
  /** Before the first game. A seat that waits for a guest has no player. */
  seats: { player: Player | null; code: string | null }[] | null;
  confirm: { name: string; code: string } | null;
  presence: Presence;
  may_start: boolean;
  may_rematch: boolean;
  /** Whether a guest has yet to get in, since the host is away or the table is full. */
  is_shut_out: boolean;
  is_giving_up: boolean;
  is_busy: boolean;
}

export interface RemotePage extends Page {
  link?: Link;
  has_left?: boolean;
}

export interface Opening {
  way: string;
  /** The host's, or null on the host. */
  address: string | null;
  lineup?: Lineup;
  /** The same one gives the same invitation. */
  secret: string;
}

/** What the page keeps of its table, to open it again after a reload. */
export interface Plan extends Opening {
  /** The host's own code. */
  code?: string;
  hasBegun?: boolean;
  isGivingUp?: boolean;
}

export type Remote =
  | Move
  | { Open: Opening }
  | { Confirm: [code: string, is_same: boolean] }
  | { Swap: [number, number] }
  | { Reseat: [number, Sitter] }
  | { Pause: boolean }
  | "Poll"
  | "Start"
  | "Substitute"
  | "Rematch"
  | "Claim"
  | "GiveUp"
  | "Leave"
  | "Discard";

/** Sends a request to the back end. It throws the back end's error. */
export interface Ask {
  (request: "Hello" | "Consent" | { Name: string }): Promise<Status & { games: Offer[] }>;
  (request: "Status" | { Rename: string } | { Discard: string }): Promise<Status>;
  (request: "Withdraw"): Promise<object>;
  (request: { Preview: [game: number, values: number[]] } | { Rules: string }): Promise<Game>;
  (request: Move | { New: Lineup } | { Resume: string }): Promise<Page>;
  (request: { Remote: Remote }): Promise<RemotePage>;
  (request: { Remote: { Picture: string } }): Promise<{ width: number; dots: string }>;
  (request: "Hint"): Promise<{ hint: string }>;
  (request: {
    Review: { number: number; step: number | null; side: number | null };
  }): Promise<{ review: Review }>;
  (request: { Tells: number }): Promise<Tells>;
  (request: { History: { skip: number } }): Promise<{ history: Summary[]; next: number | null }>;
  (request: {
    Export: { skip: number };
  }): Promise<{ text: string; next: number | null; damaged: number }>;
  (request: { Import: string }): Promise<{ message: string; people: string[] }>;
}

/** One who has withdrawn has nothing but a name. */
export interface Participant {
  name: string;
  has_withdrawn: boolean;
  consented: number | null;
  order: string[];
  /** By the study's conditions. */
  played: number[];
  is_playing: boolean;
  token: string;
}

/** What a study's researcher is told. `games` is the number in each condition. */
export interface Progress {
  title: string;
  conditions: string[];
  games: number;
  participants: Participant[];
}

/** A part of a message. */
export type Piece =
  | string
  | { variable: string }
  | { message: string }
  | { by: Piece; variants: Record<string, Piece[]>; usual: string };

/** One language's file: its messages by id, and the English sentences that some stand for. */
export interface Words {
  messages: Record<string, Piece[]>;
  sentences: [id: string, english: Piece[]][];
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
  /** Their own names, by their tags. */
  languages: Record<string, string>;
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
  games: Offer[];
  status: Status;
  rules(key: string): Promise<Game>;
  /** The table with other devices, while it is open. */
  visit: import("./visit.js").Visit | null;
}
