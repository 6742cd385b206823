// What the page and the engine say to each other. ../engine/message.go defines each field.

/** Flags' names and their text. */
type Settings = Record<string, string>;

interface Moment { collision?: string; t?: string }

interface Question {
  op: "read" | "check" | "open" | "play" | "seek" | "go" | "rows" | "compare";
  settings: Settings;
  fallback?: Settings;
  link?: string;
  moment?: Moment;
  at?: number;
  speed?: number;
  allowed?: boolean;
}

interface Reply {
  progress?: number;
  error?: string;
  offer?: string;
  link?: Link;
  form?: Form;
  csv?: string;
  experiment?: Experiment;
  frame?: Frame;
  comparison?: { arithmetic: string; rounded: string; certified: string; verdict: string; wrong: boolean };
  /** Set by the page, when the user has stopped the work or declined it. */
  stopped?: boolean;
}

interface Link { settings: Settings; moment: Moment; fallback: Settings; faults: string[] | null }

interface Form {
  settings: Settings;
  faults: Record<string, string>;
  heeded: string[];
  massesName: string;
  spellings: Settings;
  lower: string;
  higher: string;
}

interface Experiment {
  id: string;
  summary: string;
  masses: string;
  total: string;
  why: [claim: string, reason: string][];
  widest: string;
  outcome: string;
  pi?: [string, string];
  endless: boolean;
  seconds: number;
  lightSize: number;
  heavySize: number;
  theta: number;
  track: Mark[];
  dense: boolean;
  axes: { timeLabel: string; timeEnd: number; distanceLabel: string };
  sides?: Side[];
  captions: Record<string, string>;
  ladder: { ratio: string; label: string; digits: string; now: boolean }[];
  commands: { name: string; text: string }[];
}

interface Side { angle: number; kind: string; label: string; collision: string }

interface Mark {
  at: number;
  time: number;
  light: number;
  heavy: number;
  lightGap: number;
  heavyGap: number;
  phaseX: number;
  phaseY: number;
  angle: number;
  hit?: string;
  collision?: string;
  swept?: boolean;
}

interface Frame {
  mark: Mark;
  collision: string;
  kind: string;
  counter: string;
  counterName: string;
  finished: boolean;
  blurred: boolean;
  lightWay: number;
  heavyWay: number;
  pace: string;
  zoom: string;
  time: string;
  previous: string;
  next: string;
  brief: string;
  moment: Moment;
  link: string;
  saved: string;
  rows?: string[][];
  row: number;
  rowsNote: string;
}

// The page's own types.

/** All that the page shows. A part that changes is replaced, and never changed in place. */
interface State {
  /** What the boxes hold, refused or not, and what the engine made of it. */
  typed: Settings;
  form: Form;
  /** The setting that was changed last. */
  changed: string;
  /** The experiment that is open. Its settings are the form's, unless those are still on offer. */
  settings: Settings;
  experiment: Experiment;
  comparison: Reply;
  frame: Frame;
  /** The frame's second of play. */
  at: number;
  playing: boolean;
  speed: string;
  /** The moment that a box or a link asked for, until another is shown. */
  asked?: { moment: Moment; error?: string };
  /** The link that was followed last, and its fragment for as long as it is not shown whole. */
  linked: Link;
  address?: string;
  notice: string;
  copied?: { text: string; word: string };
}

/** Draws a part of the page, given the state that was drawn last. */
type Show = (state: State, before: Partial<State>) => void;

/** Gives an action its turn, after anything that has been typed. */
type Act = (action: import("./queue.js").Action, kind?: string) => void;

/** What is drawn. */
interface Scene { experiment: Experiment; frame: Frame; stretch: boolean }

type Point = [x: number, y: number];

/** One of the pictures. pick returns the second of play, or the collision, nearest to a point of it. */
interface Picture {
  draw(pen: import("./pen.js").Pen, scene: Scene): void;
  pick?(pen: import("./pen.js").Pen, scene: Scene, point: Point): number | Moment | undefined;
}
