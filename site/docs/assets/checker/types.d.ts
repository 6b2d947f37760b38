// What is stored, and what Python (replayer/browser) answers. A card is a code such as "10h".

/** One of My games. */
interface Game {
  /** Its name in this browser's storage. */
  id: string;
  /** Shared by all versions of the game, in any browser. Where it is absent, `id` serves. */
  identity?: string;
  /** New with each change, so that a tab can tell that another has made one. */
  stamp: string;
  created: number;
  text: string;
  /** How to undo each tap: keep this much of the text, and put that after it. */
  undo?: [number, string][];
  /** Only in a game against the bots, whose text is written from this. */
  play?: Play;
  /** These two are not scored: a game from somebody else, and a moment tried again. */
  friend?: boolean;
  retry?: boolean;
  /** Only in a draft, until the player has gone through it. */
  telling?: ToldGame;
  /** When it was deleted. */
  deleted?: number;
  /** Set until it has been compared with the other games; see arrivals.js. */
  arrival?: { anonymous?: boolean; pastedOver?: string[] };
}

/** Without `deal` and `moves` until they are first needed, when Python finds them in the text. */
interface Play {
  deal?: string;
  moves?: string[];
  bot: string;
  seed: number;
  stopped?: boolean;
}

/** A story, the tags that were asked for, and each correction: a move's index and the right key. */
interface ToldGame {
  story: string;
  tags: string;
  corrections: [number, string][];
}

/** A draft's move or doubt, with `shown` moves on the table. A correction goes at `index`. */
interface DraftStep {
  shown: number;
  index: number;
  span: [number, number];
  said: string;
  doubts: string[];
}

/** A position to find the right move in, or to win by playing it `toTheEnd`. */
interface Exercise {
  play: Play;
  toTheEnd: boolean;
  title: string;
  task: string;
  onward(): unknown;
  solved?(): void;
}

/** What the list says of a game. */
interface About {
  stamp: string;
  title: string;
  players: string[];
  game: string;
  state: "fool" | "tie" | "open" | "faulty" | "several";
  fools: string[];
  stem: string;
  position: boolean;
  /** From the record's `Date`, as in 2025-03-08. */
  day: string | null;
  /** The game, the players and the trump suit, which a game's versions share. */
  table: string;
}

interface Offer {
  key: string;
  cards: string[];
  label: string;
}

interface Turn {
  seat: number;
  question: string;
  offers: Offer[];
  held?: string[];
}

/** The table at one moment, with a `hand` or the deck's `rows` to tap. */
interface View {
  /** A backdrop and a scene, as the lessons' script draws them. */
  position: { names: string[]; sizes: number[]; talon: number; outcome: string };
  said: string;
  ended?: string;
  /** The cards just drawn. */
  fresh?: string[];
  turns: Turn[];
  /** The cards of the first seat, which is the user's. */
  hand?: string[];
  /** The cards of each seat that lie face up. */
  hands?: string[][];
  rows?: string[][];
}

interface Window {
  Durak: {
    mount(element: Element, how: { links: boolean; step?: string }): void;
    drawing: Record<string, any>;
  };
}
