// What data.py writes for the script, and what lesson.js makes of it.

/** A card such as "10h". A star stands for what is not known: "A*", "*d", "*". */
export type Code = string;
/** The number of a text in `Data.texts`; 0 is no text. */
export type Said = number;
/** One text for every view, or one for each. */
export type ByView = Said | Said[];

export interface BackdropData {
  names: string[];
  /** In a game of teams, the first seat of each player's side. */
  sides: number[];
  trump: Code;
  /** Whether the play is a pile, as in road, and not bouts. */
  pile: boolean;
  /** Each rank's code and how it is written, the lowest first. */
  ranks: [string, string][];
}

export interface Data extends BackdropData {
  /** Whether the page was made for one view, and so has no other. */
  narrowed: boolean;
  /** Whether the author's words wait to be asked for in that view too. */
  notesWait: boolean;
  /** Whether it was made with an analysis. */
  reviewed: boolean;
  /** What that analysis left out, and why. */
  omissions: Said[];
  puzzle: boolean;
  deck: Code[];
  cardPattern: string;
  words: Record<string, string>;
  /** For each stretch between two gaps. */
  deductions: Record<Code, Said>[];
  texts: string[];
  steps: PackedStep[];
  /** Steps that the record does not have. Their numbers go on from those of `steps`. */
  imagined: Imagined[];
}

/** The table as everybody sees it. `middle` is a bout's pairs, or the cards above `buried`. */
export interface Scene {
  sizes: number[];
  roles: string[];
  talon: number;
  discard: number;
  middle: Code[][];
  buried: Code[];
}

/** How to draw one player's place. His hand is made up to its size with cards that lie face down. */
export interface Seat {
  cards?: Code[];
  draw?: (code: Code, at: number) => HTMLElement;
  /** Whether his cards are laid out large along the near edge, to be played from. */
  playing?: boolean;
  asked?: boolean;
  /** What a tap on his name does. */
  choose?: () => void;
}

export interface StepScene extends Scene {
  stretch: number;
  /** How many discarded cards had a known suit, and how many of those were trumps. */
  suited: [number, number];
}

export interface PackedStep {
  /** Left out in the main line, where it is the step's number. */
  id?: string;
  /** Left out if it is the parent's. */
  turn?: number;
  seat: number | null;
  /** Left out if it is the step before. */
  parent?: number;
  /** Only what has changed. */
  scene?: Partial<StepScene>;
  /** For each view, the cards that join or leave each named set; 0 or nothing if as in the last. */
  seen: (Record<string, string> | 0)[];
  /** The views that this step would tell what they cannot know. */
  hiddenFrom?: number[];
  /** Each hand's half-known cards, with a comma after each seat. */
  halfKnown?: ByView;
  move: ByView;
  rule?: ByView;
  /** What may be done next. */
  ahead?: ByView;
  news?: ByView;
  claims?: Said;
  /** How many paragraphs the illustrated text has here, or the author's if they wait. */
  notes?: number | Said[];
  /** The paragraphs that a review wrote. In the illustrated text they come last. */
  review?: Said[];
  mark?: string;
  minor?: boolean;
  /** What the analysis makes of the options. Each card that is thrown in is a choice. */
  figures?: Figures[];
  mistake?: boolean;
  /** The number of the imagined step from which that mistake is punished. */
  refutation?: number;
  /** The choice that this step answers. */
  question?: Question;
}

/** `then` is the number of the step that follows, if not the next number; 0 at the end. */
export type Imagined = Omit<PackedStep, "id" | "turn" | "parent"> & { then?: number };

export interface Step extends Omit<PackedStep, "parent" | "scene"> {
  id: string;
  turn: number;
  scene: StepScene;
  comment: string[];
  parent?: Step;
  next?: Step;
  variations: Step[];
  depth: number;
  /** The place in the main line of this step, or of the one that its variation sets out from. */
  trunk: number;
  known: Record<string, Code[]>[];
  /** The number of a step that the record does not have. */
  imagined?: number;
  /** Whose choice an imagined line sets out from. It is not for the eyes of the others. */
  chooser?: number | null;
}

export interface Figures {
  exact: boolean;
  method: Said;
  /** A move, its figure in words and in per cent, and whether it was "played" or is "worse". */
  options: [Said, Said, number, string][];
}

/**
 * A pick such as "leads 7c 7h", its grade, the numbers of two steps or 0, and the reasons. The first
 * step is where the record has that move, and from the second it is played out to the end.
 */
export type PackedAnswer = [string, string, number, number, ...Said[]];

export interface Question {
  task: string;
  verbs: Record<string, Picks>;
  answers: PackedAnswer[];
  prompt?: Said[];
  /** Whether the author or a puzzle asks it. */
  posed?: boolean;
  /** The step that solves it, if that is not the one that was played. */
  best?: number;
  /** If it asks for a fact, why each other pick is not the answer. */
  whyNot?: Record<string, Said>;
}

/** What a verb may be played with: `legal` lists whole moves, or each card needs a place. */
export interface Picks {
  legal?: string[];
  places?: Record<Code, number[]>;
  /** How many cards make the move whole. */
  needs?: number;
  refused?: Record<string, Said[]>;
  /** Why cards that could each be played cannot be played at once. A verb with no cards has none. */
  together?: Said;
}

/** What the reader is told of his answer. */
export interface Verdict {
  grade: string;
  reason?: Said[];
  /** Where the record has his move. */
  to?: Step;
  /** Where it is played out to the end. */
  line?: Step;
  card?: string;
}

/** Where a link or a program sends the reader. `asked` is a step whose question is open. */
export interface Place {
  step?: string;
  view?: string;
  mode?: string;
  asked?: string;
  /** The steps of a puzzle that he has found unaided, such as "1-4". */
  found?: string;
}

export type Content = Node | string | false | 0 | null | undefined | Content[];
export type Attributes = Record<string, string | number | boolean | (() => void) | undefined>;

declare global {
  interface Window {
    Durak?: {
      mount: (element?: ParentNode, options?: { links?: boolean; step?: string }) => void;
      drawing: object;
    };
  }
}
