// The shapes that the server sends, for `tsc --checkJs`. /openapi.json is the authority.

type Point = [number, number];
type Box = [number, number, number, number];
type Child = Node | string | number | null | undefined | false | Child[];
type Data = Record<string, any>;

interface Fighter {
  side: string;
  at: Point | null;
  down: boolean;
  remembered: boolean;
  weapon: string | null;
  loaded: number | null;
  spare: number | null;
  counted: boolean;
  posture: string | null;
  wounds: string | null;
  harm: number | null;
  notes: string[];
  state: "up" | "down" | "waiting" | "left" | "surrendered";
  player: string | null;
}

interface Question {
  kind: string;
  prompt: string;
  options: string[];
  dice: string | null;
}

interface Situation {
  name: string;
  ruleset: string;
  round: number;
  fighters: Record<string, Fighter>;
  next: string | null;
  question: Question | null;
  timeline: [string, string][];
  notes: string[];
  over: boolean;
  winner: string | null;
  winners: string[];
  verdict: string | null;
  objectives: {
    name: string;
    side: string | null;
    when: string[];
    secret: boolean;
    progress: string;
  }[];
  last_round: number | null;
}

interface Token {
  centre: Point;
  size: number;
}
interface Zone {
  kind: string;
  points: Point[];
  radius: number | null;
}
interface Wall {
  start: Point;
  end: Point;
  material: string;
  door: boolean;
  low: boolean;
  hides: boolean;
}

interface Controls {
  sides: string[];
  players: Record<string, [side: string, name: string]>;
  automatic: string[];
  searching: string[];
  dice: "seeded" | "ask";
  can_undo: boolean;
  can_redo: boolean;
}

interface View {
  version: string;
  side: string | null;
  player: string | null;
  commands: string[];
  colours: Record<string, string>;
  friends: Record<string, string[]>;
  neutral: string[];
  idle: string | null;
  resolving: boolean;
  situation: Situation;
  events: number;
  placed: boolean;
  tokens: Record<string, Token>;
  markers: { label: string; centre: Point; radius: number }[];
  map_id: string;
  gone: number[];
  zones: Zone[];
  controls: Controls | null;
}

interface Scenery {
  grid: string;
  hex_tops: string;
  cell: number;
  bounds: Box | null;
  picture: Box | null;
  picture_id: string | null;
  walls: Wall[];
  zones: Zone[];
}

interface Modifier {
  rule: string;
  value: number;
  label: string;
  unit: string;
}
interface LoggedEvent extends Data {
  type: string;
  text: string;
}
interface Update {
  view: View;
  first: number;
  events: LoggedEvent[];
}

interface TargetOdds {
  hit: string;
  down: string;
  wounds: Record<string, string>;
  bystander: boolean;
}

interface Odds {
  actions: string[];
  targets: Record<string, TargetOdds>;
  modifiers: Modifier[];
  unclaimed: { rule: string; label: string; hit: string; gain: string }[];
  assumptions: string[];
}

interface Choice {
  action: string;
  verb: string;
  words: string;
  arguments: Data;
  refusal: string | null;
}
interface Turn {
  options: Choice[];
  reach: Point[];
}
interface Ray {
  row: number;
  column: number;
  start: Point;
  end: Point;
  hidden: boolean;
  shots: string;
}

interface Target {
  separation: string;
  cover: string;
  why: string;
  rays: Ray[];
  attacks: { option: Choice; odds: Odds }[];
  refusal: string | null;
  others: Choice[];
  areas: Choice[];
}

interface Way {
  spots: Point[];
  cost: string;
  moves: Choice[];
  areas: Choice[];
  takes_waypoints: boolean;
  refusal: string | null;
}
interface Preview {
  odds: Odds | null;
  refusal: string | null;
  area: View["markers"][number] | null;
}
interface Band {
  words: string;
  fighters: string[];
}
interface Heatmap {
  shooter: string;
  target: string;
  moving: string;
  actions: string[];
  step_m: number;
  places: { at: Point; hit: string | null }[];
}

interface Field {
  key: string;
  kind: "fighter" | "place" | "choice" | "flag" | "number" | "length" | "text" | "table";
  many: boolean;
  choices: (string | number)[];
  least: number | null;
  most: number | null;
  required: boolean;
  positional: boolean;
  for_gm: boolean;
  default: any;
}

interface Verb {
  verb: string;
  role: string;
  help: string;
  usage: string;
  arguments: Field[];
}
interface Reference {
  name: string;
  title: string;
  verbs: Verb[];
  rules: Record<string, { origin: string; summary: string }>;
}
interface Sheet {
  keys: Field[];
  stats: Field[];
  status: Field[];
  options: Field[];
  materials: string[];
  needs_places: boolean;
}
interface Summary {
  format: string;
  taken: string[];
  approximated: string[];
  left_out: string[];
}
interface Prepared {
  version: string;
  document: Data;
  view: View;
  sheet: Sheet;
  summary: Summary | null;
}
interface Interval {
  value: number;
  low: number;
  high: number;
}
interface Balance {
  simulation: { fights: number; draws: number; chances: Record<string, Interval> };
  verdicts: string[];
}
interface Shelf {
  rulesets: string[];
  examples: { name: string; ruleset: string; description: string }[];
}

/** What a mode does with the board's gestures. Spots are in metres. */
interface Gestures {
  /** Whether a drag that begins here is the mode's. If not, it pans. */
  grabs(name: string | null): boolean;
  drag(name: string | null, from: Point, to: Point, done: boolean): void;
  tap(name: string | null, spot: Point): void;
  hover(name: string | null, spot: Point): void;
  /** The keyboard's cursor has moved. */
  step(spot: Point): void;
  /** Whether the key meant something. */
  key(key: string, cursor: Point): boolean;
}
