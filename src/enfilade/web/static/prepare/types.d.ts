// What the server sends only while a fight is prepared.

interface Prepared {
  entries: Record<string, [index: number, number: number | null]>;
  groups: string[];
  warnings: string[];
  in_play: boolean;
  can_undo: boolean;
  can_redo: boolean;
}

interface Scenery {
  places: (Zone & { name: string })[];
}
interface Field {
  /** Words in place of the key's. Only the page's own fields have these two. */
  label?: string;
  wide?: boolean;
}

/** How an edit bears on the rest of the draft. */
interface Following {
  /** The new name for each old one. */
  renames?: Record<string, string>;
  /** Whether what no longer fits is left out, rather than the edit refused. */
  fit?: boolean;
}

interface Gear {
  fields: Field[];
  items: Record<string, Data>;
  stock: string[];
}
interface Catalogue {
  weapons: Gear;
  armour: Gear;
  rules: Record<string, { summary: string; numbers: Data }>;
}

interface Weighing {
  done: boolean;
  simulation: Balance["simulation"] & { seed: number; typical: number | null };
  verdicts: string[];
  endings: { side: string | null; words: string; fights: number }[];
  falls: { side: string; centre: Point; count: number }[];
}

interface Counting {
  done: boolean;
  fights: number;
  count: number;
  reached: boolean;
  rows: { count: number; chance: Interval }[];
}

interface Frame {
  view: View;
  lines: string[];
}
