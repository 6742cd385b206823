// What the page and the engine say to each other. ../engine/message.go defines each field.

/** Flags' names and their text. */
type Settings = Record<string, string>;

interface Moment { collision?: string; t?: string }

interface Question {
  op: "read" | "open" | "play" | "seek" | "go" | "compare";
  settings: Settings;
  link?: string;
  moment?: Moment;
  at?: number;
  speed?: number;
  allowed?: boolean;
}

interface Reply {
  progress?: number;
  error?: string;
  field?: string;
  offer?: string;
  heeded?: string[];
  link?: { settings: Settings; moment: Moment };
  experiment?: Experiment;
  frame?: Frame;
  comparison?: { arithmetic: string; rounded: string; certified: string; verdict: string; wrong: boolean };
  /** Set by the page, when the user has stopped the work or declined it. */
  stopped?: boolean;
}

interface Experiment {
  id: string;
  summary: string;
  masses: string;
  spellings: Settings;
  widest: string;
  outcome: string;
  pi?: [string, string];
  endless: boolean;
  seconds: number;
  slow: boolean;
  lower: string;
  higher: string;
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

interface Side { angle: number; kind: string; label: string }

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
  moment?: Moment;
  link?: string;
  rows?: string[][];
  csv?: string;
  row: number;
}

// The page's own types.

/** What is drawn. */
interface Scene { experiment: Experiment; frame: Frame; stretch: boolean }

type Point = [x: number, y: number];

/** One of the pictures. pick returns the second of play, or the collision, nearest to a point of it. */
interface Picture {
  draw(pen: import("./pen.js").Pen, scene: Scene): void;
  pick?(pen: import("./pen.js").Pen, scene: Scene, point: Point): number | Moment | undefined;
}
