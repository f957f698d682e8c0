// scripts/make_protocol.py writes this file from the types and the actions in Python.

export type Piles = Record<string, string[]>;

/** `days` has each date whose deal was played. Only a day won `onTime` is in the streak. */
export interface Calendar {
  today: string;
  days: Record<string, "begun" | "won" | "onTime">;
  streak: number;
}

export interface HabitRow {
  kind: string;
  title: string;
  times: number;
  lesson: string;
}

/**
 * While `judging` is true, it is still to be seen whether the game can be won.
 *
 * An unfinished game that cannot `isStuck`. Only one that was given up is called lost.
 */
export interface PastGameRow {
  id: string;
  title: string;
  when: string;
  level: string | null;
  outcome: string;
  isStuck: boolean;
  moves: number;
  assisted: boolean;
  judging: boolean;
  canOpen: boolean;
  onTable: boolean;
}

export interface RecordRow {
  name: string;
  played: number;
  wins: number;
  streak: number;
  bestStreak: number;
  fewestMoves: number | null;
  bestSeconds: number | null;
}

/** A card goes to a pile with whatever lies on it. The pile "h" is the card's own foundation. */
export interface CardMove {
  card: string;
  to: string;
}

/**
 * A view knows no rules, so these tables say what it may do with the cards.
 *
 * `targets` has the piles to which each card that can be picked up may go, and `refusals` says
 * why it may not go to the others. `fixed` says why each other card cannot be picked up. `fits`
 * has, from each column to each other pile, the card of its run that belongs there. `obvious` has
 * the pile to which a double tap may take a card.
 */
export interface Destinations {
  targets: Record<string, string[]>;
  refusals: Record<string, Record<string, string>>;
  fixed: Record<string, string>;
  fits: Record<string, Record<string, string>>;
  obvious?: Record<string, string>;
}

/** This many cards are home, and this many cells and columns are empty. */
export interface Gauges {
  home: number;
  room: number;
}

/** A move of a line has a sentence. Only a run has `steps`, which carry it card by card. */
export interface LineMove {
  card: string;
  to: string;
  home: number;
  room: number;
  text: string;
  notation: string;
  steps: LineMove[];
}

/**
 * `text` is the cause of a bad `move` from `piles`, and `advice` names a better one.
 *
 * `cards` are all that the two name, and `adviceCards` those that only the advice does. If
 * `isBlocked`, the last move of `plan` is no longer legal. A cause of a `kind` has a `lesson`.
 * `shutIn` and its `consequence`, and whatever is `concealed`, show only on request.
 */
export interface MistakeFrame {
  text: string;
  advice: string;
  cards: string[];
  adviceCards: string[];
  piles: Record<string, string[]>;
  move: CardMove;
  plan: CardMove[];
  isBlocked: boolean;
  kind: string;
  lesson: string;
  shutIn: string[];
  consequence: string;
  concealed: "nothing" | "advice" | "all";
}

/**
 * A move that was taken back has a number in `undone`. Its `index` is where it left the game.
 *
 * `bestTry` follows a losing move.
 */
export interface ReviewNote {
  kind: "losing" | "risky" | "slide" | "detour" | "only";
  index: number;
  undone: number | null;
  number: number;
  move: CardMove;
  caption: string;
  verdict: string;
  mistake: MistakeFrame | null;
  bestTry: LineFrame | null;
}

/**
 * `verdicts` and `chances` cover every position. A review opens at `first`, on a note.
 *
 * Until the games have been simulated there are only verdicts, and no chances or accuracy.
 */
export interface ReviewFrame {
  summary: string;
  accuracy: number | null;
  counts: string;
  notes: ReviewNote[];
  opensOn: number | null;
  first: number;
  verdicts: string[];
  chances: number[];
  player: string;
}

export interface StageFrame {
  start: number;
  text: string;
}

/**
 * A line is sent whole, so that stepping through it needs no kernel.
 *
 * A solution that can be swapped for one of the other `goal` has that field. It is "both" for a
 * natural line than which no shorter one was found.
 */
export interface LineFrame {
  home: number;
  room: number;
  title: string;
  piles: Record<string, string[]>;
  moves: LineMove[];
  stages: StageFrame[];
  goal: "natural" | "short" | "both" | null;
  won: boolean;
  review: ReviewFrame | null;
}

/** A solution or a review takes the table's place. An intent refers to it by its id. */
export interface ReplayFrame {
  id: number;
  mode: "solution" | "review";
  line: LineFrame;
}

export interface HintFrame {
  kind: "move" | "undo" | "unwinnable" | "unknown" | "won" | "note" | "error";
  text: string;
  move: CardMove | null;
  undos: number | null;
  plan: string | null;
  shutIn: string[];
  mistake: MistakeFrame | null;
}

/** Only a daily deal has a date. The clock is paused while no view is in sight. */
export interface Status {
  rules: string;
  number: number | null;
  level: string | null;
  date: string | null;
  assisted: boolean;
  moves: number;
  seconds: number;
  running: boolean;
  paused: boolean;
}

/**
 * This part of a frame changes only with the board, and then `revision` goes up.
 *
 * `deal` goes up with each new game, and `moves` led here from the revision before.
 */
export interface Position {
  revision: number;
  deal: number;
  piles: Record<string, string[]>;
  moves: CardMove[];
  destinations: Destinations;
  help: string[];
  won: boolean;
  canCollect: boolean;
  canFinish: boolean;
}

/**
 * `notice` is about trouble with the store.
 *
 * While `busy` is true, a job's result is still to come, and a view should poll for it.
 */
export interface GameFrame {
  revision: number;
  deal: number;
  piles: Record<string, string[]>;
  moves: CardMove[];
  destinations: Destinations;
  help: string[];
  won: boolean;
  canCollect: boolean;
  canFinish: boolean;
  canUndo: boolean;
  canRedo: boolean;
  status: Status;
  hint: HintFrame | null;
  replay: ReplayFrame | null;
  notice: string | null;
  busy: boolean;
  thinking: boolean;
}

export interface CoachNote {
  kind: "losing" | "risky";
  verdict: string;
  mistake: MistakeFrame;
}

/**
 * `moves` is keyed by card and pile. What is unknown may change until `final` is true.
 *
 * The verdict and the grade "losing" are proved. The rest is by a simulated player's `chance`.
 * `notes` are on the bad moves from here, and `last` is on one that led here.
 */
export interface CoachFrame {
  verdict: "winning" | "losing" | "unknown";
  chance: number;
  moves: Record<string, Record<string, "best" | "fine" | "risky" | "losing" | "unknown">>;
  notes: CoachNote[];
  last: CoachNote | null;
  final: boolean;
}

export interface UnfinishedGame {
  save: string;
  text: string;
}

/** These are the figures of the win that the records have, which is a game's first. */
export interface WinFrame {
  moves: number;
  seconds: number;
}

/**
 * New game offers `games`, each as the text and the name of its rules, and starts at `game`.
 *
 * Continue brings back `resumable`, or `resumableOfDeal`, an older game of the deal on the table.
 * Settings offers `players`, each by name and in words.
 * A table that `isDaily` has only daily deals. `isDayWon` says that this one has been won before.
 */
export interface TableFrame {
  revision: number;
  deal: number;
  piles: Record<string, string[]>;
  moves: CardMove[];
  destinations: Destinations;
  help: string[];
  won: boolean;
  canCollect: boolean;
  canFinish: boolean;
  canUndo: boolean;
  canRedo: boolean;
  status: Status;
  hint: HintFrame | null;
  replay: ReplayFrame | null;
  notice: string | null;
  busy: boolean;
  thinking: boolean;
  mode: "table";
  games: [string, string][];
  game: string;
  resumable: UnfinishedGame | null;
  resumableOfDeal: UnfinishedGame | null;
  coach: CoachFrame | null;
  players: [string, string][];
  win: WinFrame | null;
  bests: string[];
  isDaily: boolean;
  isDayWon: boolean;
}

/** `revision` goes up when another widget is opened, or the line is swapped. */
export interface StepperFrame {
  revision: number;
  line: LineFrame;
  practice: UnfinishedGame[];
  notice: string | null;
}

/** Each of the `nodes` is a search and a node of it. If there is none, the text says why. */
export interface FoundFrame {
  nodes: [number, number][];
  text: string;
}

export interface Choice {
  value: "keep" | "giveUp" | "review" | "delete";
  label: string;
}

/** An intent that has a cost is not done until it is sent again with one of these choices. */
export interface Question {
  title: string;
  text: string;
  choices: Choice[];
}

export interface DraftEntry {
  key: string;
  title: string;
  when: string;
}

export interface VersionEntry {
  key: string;
  title: string;
  summary: string;
  when: string;
}

/** An intent that asks for something gets it here. */
export interface AnswerData {
  board?: string;
  moves?: string;
  file?: string;
  games?: UnfinishedGame[];
  records?: RecordRow[];
  past?: PastGameRow[];
  hasMore?: boolean;
  calendar?: Calendar;
  habits?: HabitRow[] | null;
  study?: string;
  answers?: string;
  drafts?: DraftEntry[];
  versions?: VersionEntry[];
  limit?: string;
  found?: FoundFrame;
  question?: Question;
}

/** Every message is answered. `ack` is its id, and `revision` is that of the frame after it. */
export interface Answer {
  ack: string | null;
  revision: number;
  data?: AnswerData;
  refusal?: string;
  error?: string;
}

/**
 * A search is sent as little-endian arrays.
 *
 * `x` and `h` have floats of 32 bits. The others have integers, whose size is in the first byte.
 * `frontier` and `duplicates` have an entry for each time, and the others one for each node.
 * `twin` is the node of the other search that has the same position, or -1. Unless
 * `knowsDrops`, a node that is not expanded may have been dropped though `dropped` has -1.
 * `example` has moves that lead to a node, or is empty.
 */
export interface TreeFrame {
  name: string;
  title: string;
  summary: string;
  shutIn: string[];
  furthest: number;
  unit: string;
  isScored: boolean;
  isCapped: boolean;
  knowsDrops: boolean;
  example: string;
  parent: DataView;
  depth: DataView;
  made: DataView;
  expanded: DataView;
  dropped: DataView;
  solution: DataView;
  home: DataView;
  twin: DataView;
  x: DataView;
  h: DataView;
  frontier: DataView;
  duplicates: DataView;
}

/** `parting` has the node of each search at which they first differ, or is empty. */
export interface ComparisonFrame {
  summary: string;
  parting: number[];
}

export interface NodeEntry {
  id: number;
  move: string;
  h: number | null;
}

/** `terms` is None where a saved page has not kept them. */
export interface NodeFrame {
  id: number;
  move: string;
  h: number | null;
  search: number;
  piles: Record<string, string[]>;
  g: number;
  terms: [string, number][] | null;
  fate: string;
  children: NodeEntry[];
  path: NodeEntry[];
}

/** `changed` has the piles that differ from those of the node's parent. */
export interface SavedNode {
  id: number;
  move: string;
  h: number | null;
  changed: Record<string, string[]>;
  g: number;
  terms: [string, number][] | null;
  fate: string;
}

/** A root has the parent -1 and no card. An arrow's `to` may be a card as well as a pile. */
export interface StudyNode {
  card: string;
  to: string;
  id: number;
  parent: number;
  notation: string;
  number: number;
  comment: string;
  mark: string;
  arrows: CardMove[];
  highlight: string[];
}

/** `id` is the root's. Each node comes before its variations, and only an open one has any. */
export interface ChapterFrame {
  id: number;
  title: string;
  start: string;
  piles: Record<string, string[]>;
  nodes: StudyNode[];
}

export interface CandidateFrame {
  move: CardMove;
  line: string;
  plan: string;
  chance: number;
}

/** The verdict is proved, and each `chance` is a simulated player's. */
export interface AnalysisFrame {
  verdict: "winning" | "losing" | "unknown";
  chance: number;
  player: string;
  text: string;
  shutIn: string[];
  candidates: CandidateFrame[];
}

export interface PracticeFrame {
  kind: "open" | "correct" | "wrong" | "other";
  text: string;
  isOver: boolean;
  mistake: MistakeFrame | null;
}

/**
 * The destinations, the analysis and the practice are those of `node`.
 *
 * `saved` says where edits go, and `isUnsaved` is true while a save has to be tried again.
 * `canReset` is true if earlier edits were brought back, and `canBringBack` if some are offered.
 */
export interface StudyFrame {
  revision: number;
  chapters: ChapterFrame[];
  node: number;
  destinations: Destinations;
  canCollect: boolean;
  canUndo: boolean;
  canRedo: boolean;
  analysis: AnalysisFrame | null;
  practice: PracticeFrame | null;
  saved: string;
  isUnsaved: boolean;
  notice: string;
  canReset: boolean;
  canBringBack: boolean;
  canOpen: boolean;
  busy: boolean;
}

/** `game` is the name of a rule set, or is empty for any other mix. */
export interface RulesFrame {
  game: string;
  columns: number;
  cells: number;
  ranks: number;
  bySuit: boolean;
  kingsOnly: boolean;
}

/** A typed line was not set. It `isClash` if its only fault is a card of another pile. */
export interface Mistyped {
  pile: string;
  text: string;
  reason: string;
  isClash: boolean;
}

/** A turn is the move at `start` in a line, and `aside` tells of the cards that then go home. */
export interface TurnFrame {
  start: number;
  number: number;
  stage: string;
  text: string;
  aside: string;
}

/** `piles` can be won. `start` names the earlier position, unless that is the one in `piles`. */
export interface WayBackFrame {
  text: string[];
  piles: Record<string, string[]> | null;
  lit: string[];
  start: string;
}

/** An answer says whether `piles` can be won. If it can, the `plan` is told in `turns`. */
export interface AnswerFrame {
  id: number;
  title: string;
  outlook: "winning" | "losing" | "unknown";
  headline: string;
  explanation: string[];
  piles: Record<string, string[]>;
  shutIn: string[];
  plan: LineFrame | null;
  turns: TurnFrame[];
  canLookBack: boolean;
  wayBack: WayBackFrame | null;
}

/** A file past the first two is refused. Its pixels are made to fit the other two. */
export interface PictureLimits {
  fileBytes: number;
  filePixels: number;
  pixels: number;
  characters: number;
}

/**
 * `status` says what is missing. `canRestore` is true if the store has an earlier position.
 *
 * `picture` is only the name of the picture that was read. While there is `work`, a view polls.
 */
export interface EditorFrame {
  revision: number;
  piles: Record<string, string[]>;
  missing: string[];
  rules: RulesFrame;
  games: [string, string][];
  status: string;
  notice: string;
  doubts: string[];
  guessed: string[];
  mistyped: Mistyped[];
  picture: string;
  limits: PictureLimits;
  isEarlier: boolean;
  work: "reading" | "thinking" | null;
  answer: AnswerFrame | null;
  couldBeHome: boolean;
  canSendHome: boolean;
  canUndo: boolean;
  canRedo: boolean;
  canRestore: boolean;
  unfinished: UnfinishedGame[];
}

export interface FeedbackFrame {
  kind: "correct" | "wrong" | "open" | "unknown";
  text: string;
  mistake: MistakeFrame | null;
}

/** A step is an exercise of a lesson, or a problem of a set. */
export interface StepEntry {
  done: boolean;
  current: boolean;
}

export interface CourseEntry {
  name: string;
  title: string;
  part: string;
  done: boolean[];
  current: boolean;
  isNext: boolean;
}

/**
 * A worked example shows a position with a comment, and then makes `moves`.
 *
 * `isTrap` is true if those are a mistake, which is shown only to be taken back.
 */
export interface ExampleStep {
  piles: Record<string, string[]>;
  text: string;
  highlight: string[];
  arrows: CardMove[];
  moves: CardMove[];
  isTrap: boolean;
}

/** A teacher's own lesson has no `course`. */
export interface LessonFrame {
  course: CourseEntry[];
  example: ExampleStep[];
  isExampleOpen: boolean;
}

/** `themes` has the name and the title of each, and `theme` is empty for all of them. */
export interface TrainerFrame {
  rating: number;
  change: number;
  solved: number;
  tried: number;
  theme: string;
  themes: [string, string][];
}

/**
 * The series says where the task stands. `onward` is the label of the way on, if any.
 *
 * Only a problem set has a `studentName`, which is empty until it is given. `unclaimed` describes
 * answers without a name, which may be that student's.
 */
export interface SeriesFrame {
  heading: string;
  steps: StepEntry[];
  onward: string | null;
  lesson: LessonFrame | null;
  trainer: TrainerFrame | null;
  studentName: string | null;
  unclaimed: string | null;
}

/** `hints` are those that were given so far. */
export interface TaskFrame {
  heading: string;
  steps: StepEntry[];
  onward: string | null;
  lesson: LessonFrame | null;
  trainer: TrainerFrame | null;
  studentName: string | null;
  unclaimed: string | null;
  title: string;
  text: string;
  instruction: string;
  highlight: string[];
  hints: string[];
  canHint: boolean;
  canShowSolution: boolean;
  feedback: FeedbackFrame | null;
  checking: boolean;
  checkingOthers: boolean;
}

export interface ExerciseFrame {
  revision: number;
  deal: number;
  piles: Record<string, string[]>;
  moves: CardMove[];
  destinations: Destinations;
  help: string[];
  won: boolean;
  canCollect: boolean;
  canFinish: boolean;
  canUndo: boolean;
  canRedo: boolean;
  status: Status;
  hint: HintFrame | null;
  replay: ReplayFrame | null;
  notice: string | null;
  busy: boolean;
  thinking: boolean;
  mode: "exercise";
  task: TaskFrame;
}

/** A section is one tab of a page. `content` is what its kind of controller is made from. */
export interface Section {
  name: string;
  label: string;
  kind: "table" | "daily" | "line" | "course" | "trainer" | "task" | "problems" | "study" | "editor";
  content: Record<string, unknown>;
}

/** A preview is the state that a bookmark leads to. The page shows it while Python loads. */
export interface Preview {
  bookmark: Record<string, string>;
  state: Record<string, unknown>;
}

/** `integrity` is the file's hash, as in HTML's attribute of that name. */
export interface CheckedFile {
  name: string;
  size: number;
  integrity: string;
}

/** `address` is that of Pyodide's folder, or of one script that has all its files. */
export interface Runtime {
  address: string;
  core: CheckedFile[];
  numpy: CheckedFile;
}

/**
 * This is what a page needs to start Python, which it does before it draws anything.
 *
 * `build` stands for the code in the worker, and `startup` is the module that Python runs first.
 * `reader` has the weights that read screenshots. A site has them beside the page, and a single
 * file has them inside. Either way they are loaded only with the first picture.
 */
export interface Launch {
  build: string;
  startup: string;
  runtime: Runtime;
  reader: CheckedFile | null;
}

/** This is what a page shows. `id` stands for that and the code. A site has a service worker. */
export interface PageData {
  id: string;
  title: string;
  sections: Section[];
  previews: Record<string, Preview[]>;
  sprite: string;
  isSite: boolean;
}

/**
 * The page opens a section, follows or makes a link, or passes on what a view sends.
 *
 * It also asks for a backup, or gives one in Base64 to restore.
 */
export interface PageRequest {
  kind: "open" | "follow" | "share" | "message" | "set" | "backup" | "restore";
  model: string;
  content: unknown;
}

/** This answer is for the view of one model. */
export interface ModelAnswer {
  model: string;
  answer: Answer;
}

/** These lead to a game's start, and to its moves if there are any. */
export interface Links {
  start: string;
  moves: string | null;
}

/** This answers a request about a backup. `file` is the text of one to save. */
export interface BackupNews {
  text: string;
  file?: string;
  isRefusal?: boolean;
}

/**
 * An update has all that has changed. `opened` names the sections whose models are new.
 *
 * `hasProgress` comes once, when the player has something to lose.
 */
export interface PageUpdate {
  states: Record<string, Record<string, unknown>>;
  answers: ModelAnswer[];
  bookmarks: Record<string, Record<string, string>>;
  opened: string[];
  show?: string;
  links?: Links;
  notice?: string;
  backup?: BackupNews;
  hasProgress?: boolean;
}

/** A service worker keeps these files, and the page that names this version at its end. */
export interface SiteFiles {
  version: string;
  files: CheckedFile[];
}

export type Intent =
  /** The player moves a card, with whatever lies on it. */
  | { do: "move"; card: string; to: string }
  /** The player takes back some actions. */
  | { do: "undo"; count?: number }
  /** The player makes the last undone action again. */
  | { do: "redo" }
  /** The player goes back to the start. */
  | { do: "restart" }
  /** The player sends the safe cards home. */
  | { do: "collect" }
  /** The player sends all that is left home. */
  | { do: "finish" }
  /** The player asks for a hint. */
  | { do: "hint" }
  /** The player asks for a winning line, which is a natural one unless it is to be short. */
  | { do: "solve"; short?: boolean }
  /** The player asks for a review of the game. */
  | { do: "review"; choice?: string | null }
/**
 * The player takes the game to a position of a replay: after some moves, and steps of a run.
 *
 * With `undone`, it is the position before that mistake of a review.
 */
  | { do: "follow"; replay: number; index: number; step: number; undone?: number | null }
  /** The player goes back to just before the mistake that the coach tells of. */
  | { do: "takeBack" }
  /** The player opens the lesson on a kind of cause, or the puzzles on it. */
  | { do: "topic"; kind: string; puzzles: boolean }
  /** The player looks for a better move at each mistake of the review. */
  | { do: "learn" }
  /** The player leaves a solution or a review. */
  | { do: "dismiss"; replay: number }
  /** The player starts a FreeCell game of a level, or "daily" for the daily deal. */
  | { do: "dealLevel"; level: string; choice?: string | null }
  /** The view asks which daily deals have been played. */
  | { do: "calendar" }
  /** The player opens the daily deal of today or of a past day, as it was left. */
  | { do: "playDay"; date: string; choice?: string | null }
  /** The player starts a game of a rule set, with a typed number or else a winnable deal. */
  | { do: "deal"; rules: string; number?: string | null; choice?: string | null }
  /** The player starts a game from the text of a board. */
  | { do: "paste"; rules: string; text: string; layout?: string | null; choice?: string | null }
  /** The player brings in a game from a game file, whose bytes are in Base64. */
  | { do: "openFile"; data: string; choice?: string | null }
  /** The player brings back an unfinished game. */
  | { do: "continue"; save: string; choice?: string | null }
  /** The view asks for the games that can be continued. */
  | { do: "unfinished" }
  /** The view asks for the records. */
  | { do: "records" }
  /** The view asks for the commonest causes, and asks again while they are being found. */
  | { do: "habits" }
  /** The view asks for a page of past games, after so many later ones. */
  | { do: "games"; skip?: number }
  /** The player opens a past game in a review, or as a study. */
  | { do: "openGame"; game: string; study: boolean; choice?: string | null }
  /** The player removes a game from the records. */
  | { do: "deleteGame"; game: string; choice?: string | null }
  /** The view asks for the board, the moves and the game file as text. */
  | { do: "copy" }
  /** The player opens a table at a position of a stepper's line. */
  | { do: "practise"; index: number; step: number; undone?: number | null }
  /** The player goes back from a widget that this one opened. */
  | { do: "back" }
  /** The player opens the line, the review or the position as a study. */
  | { do: "study" }
  /** The player sets up a position. */
  | { do: "editor" }
  /** A view comes into sight, or goes out of it. */
  | { do: "visible"; visible: boolean }
  /** A view is removed from the page. */
  | { do: "close" }
  /** A new view asks which tables still have a view. */
  | { do: "callRoll" }
  /** A view says that it is still there. */
  | { do: "answerRoll" }
  /** The other views have had their time to answer. */
  | { do: "endRoll" }
  /** The view asks for the newest frame, and has the time on the clock saved. */
  | { do: "poll" }
  /** The explorer asks for the nodes that have a board, or the position after some moves. */
  | { do: "find"; text: string }
  /** The author takes a card back to the tray. */
  | { do: "remove"; card: string }
  /** The author types all the cards of a pile, and may `take` them from other piles. */
  | { do: "type"; pile: string; text: string; take?: boolean }
  /** The author has two cards change places. */
  | { do: "swap"; card: string; other: string }
  /** The author pastes a whole board as text. */
  | { do: "pasteBoard"; text: string }
  /** The player gives a screenshot, as deflated RGB in Base64. It may be `earlier` in a game. */
  | { do: "picture"; name: string; width: number; height: number; pixels: string; earlier?: boolean }
  /** The view asks for the picture that the editor was made with. */
  | { do: "fetchPicture" }
  /** The player says that the doubtful cards are right. */
  | { do: "confirm" }
  /** The player asks whether the position can be won. */
  | { do: "ask" }
  /** The player types the number of the deal that a lost position came from. */
  | { do: "nameDeal"; number: string }
  /** The player asks for the plan from where the way back ends, or from its very start. */
  | { do: "goBack"; whole_way: boolean }
  /** The player goes back to the cards. */
  | { do: "closeAnswer" }
  /** The author chooses a rule set by its text. */
  | { do: "game"; rules: string }
  /** The author changes the rules. */
  | { do: "rules"; columns: number; cells: number; ranks: number; by_suit: boolean; kings_only: boolean }
  /** The author has the missing cards dealt at random. */
  | { do: "fill" }
  /** The author sends the missing cards home. */
  | { do: "restHome" }
  /** The author has the missing cards laid in order beneath the columns. */
  | { do: "tuck" }
  /** The author brings back the position that was set up last. */
  | { do: "restore" }
  /** The author plays the position. */
  | { do: "play"; choice?: string | null }
  /** The reader goes to a node of any chapter. */
  | { do: "select"; node: number }
  /** The reader moves a card, which adds a variation or is a guess. */
  | { do: "playFrom"; node: number; card: string; to: string }
  /** The author adds a line of the analysis, by its place in the list. */
  | { do: "addLine"; index: number }
  /** The author writes a comment. */
  | { do: "comment"; node: number; text: string }
  /** The author marks a move. */
  | { do: "mark"; node: number; mark: string }
  /** The author sets the arrows and the highlighted cards, as text. */
  | { do: "draw"; node: number; arrows: string; highlight: string }
  /** The author moves the variation that a node is in up by one level. */
  | { do: "promote"; node: number }
  /** The author deletes a move with all that follows it. */
  | { do: "deleteNode"; node: number }
  /** The author adds chapters from a number, a board or a study, or else from this position. */
  | { do: "addChapter"; title: string; text: string }
  /** The author gives a chapter a title. */
  | { do: "renameChapter"; chapter: number; title: string }
  /** The author puts a chapter at another place in the order. */
  | { do: "moveChapter"; chapter: number; place: number }
  /** The author deletes a chapter. */
  | { do: "deleteChapter"; chapter: number }
  /** The reader starts or stops guessing the moves. */
  | { do: "practice"; on: boolean }
  /** The reader gives up guessing this move. */
  | { do: "reveal" }
  /** The author sets aside the edits that were brought back. */
  | { do: "afresh" }
  /** The author takes the earlier edits that are offered. */
  | { do: "bringBack" }
  /** The view asks for the history. */
  | { do: "versions" }
  /** The view asks for the text of a version in the history. */
  | { do: "readVersion"; key: string }
  /** The author goes back to a version in the history. */
  | { do: "restoreVersion"; key: string }
  /** The view asks for the studies in the store. */
  | { do: "drafts" }
  /** The author turns to a study in the store. */
  | { do: "openDraft"; key: string }
  /** The author removes a study from the store. */
  | { do: "deleteDraft"; key: string; choice?: string | null }
  /** The player goes back to the position before a wrong answer. */
  | { do: "retry" }
  /** The player goes on to what comes next. */
  | { do: "onward" }
  /** The player turns to an exercise or a problem, by its place. */
  | { do: "step"; index: number }
  /** The player turns to a lesson of the course. */
  | { do: "lesson"; name: string }
  /** The player turns to the worked example. */
  | { do: "example" }
  /** The player trains on one theme, or on all for an empty name. */
  | { do: "theme"; name: string }
  /** A student gives their name, or without one leaves the problem set to the next. */
  | { do: "student"; name?: string | null }
  /** The student says whether the answers without a name are theirs. */
  | { do: "claim"; mine: boolean }
  /** The student asks for the answer file. */
  | { do: "handIn"; name: string }
  /** The player has asked to see the better move after a mistake, which counts as help. */
  | { do: "sawAdvice" };

export const ACTIONS = {
  undo: {"label": "Undo", "icon": "undo", "key": "Z", "intent": {"do": "undo"}},
  redo: {"label": "Redo", "icon": "redo", "key": "Shift+Z", "intent": {"do": "redo"}},
  collect: {"label": "Collect", "icon": "collect", "key": "C", "intent": {"do": "collect"}},
  help: {"label": "Help", "icon": "help", "key": "?"},
  deal: {"label": "New game", "icon": "deal", "key": "N"},
  calendar: {"label": "Calendar", "icon": "calendar", "key": "N"},
  restart: {"label": "Restart", "icon": "restart", "intent": {"do": "restart"}},
  hint: {"label": "Hint", "icon": "hint", "key": "H", "intent": {"do": "hint"}},
  solution: {"label": "Show solution", "icon": "solution", "intent": {"do": "solve"}},
  review: {"label": "Review", "icon": "review", "intent": {"do": "review"}},
  records: {"label": "Records", "icon": "records"},
  exchange: {"label": "Copy or paste", "icon": "copy"},
  settings: {"label": "Settings", "icon": "settings"},
  first: {"label": "First", "icon": "first", "key": "Home"},
  back: {"label": "Back", "icon": "back", "key": "←"},
  play: {"label": "Play", "icon": "play", "key": "Space"},
  forward: {"label": "Forward", "icon": "forward", "key": "→"},
  last: {"label": "Last", "icon": "last", "key": "End"},
  study: {"label": "Open as a study", "icon": "study", "intent": {"do": "study"}},
  leave: {"label": "Back to the game", "icon": "close", "key": "Escape"},
  variationAbove: {"label": "Previous variation", "key": "↑"},
  variationBelow: {"label": "Next variation", "key": "↓"},
  previousChapter: {"label": "Previous chapter", "key": "["},
  nextChapter: {"label": "Next chapter", "key": "]"},
  chapters: {"label": "Chapters", "icon": "chapters"},
  analysis: {"label": "Analysis", "icon": "analysis", "key": "A"},
  practise: {"label": "Practise", "icon": "practise", "key": "G"},
  reveal: {"label": "Show move", "key": "H", "intent": {"do": "reveal"}},
  copyStudy: {"label": "Copy as text", "icon": "copy"},
  comment: {"label": "Write a comment", "key": "S"},
  mark: {"label": "Change the mark", "key": "M"},
  draw: {"label": "Draw", "icon": "draw", "key": "D"},
  promote: {"label": "Promote", "icon": "up", "key": "V"},
  deleteMove: {"label": "Delete", "icon": "delete", "key": "Delete"},
  screenshot: {"label": "Screenshot", "icon": "picture"},
  rules: {"label": "Rules", "icon": "settings"},
  clear: {"label": "Clear", "icon": "delete", "intent": {"do": "restart"}},
  copyBoard: {"label": "Copy", "icon": "copy"},
  type: {"label": "Type the cards of a pile", "key": "S"},
  takeBack: {"label": "Take the held card back", "key": "Delete"},
  fill: {"label": "Fill at random", "intent": {"do": "fill"}},
  restHome: {"label": "Send the rest home", "intent": {"do": "restHome"}},
  tuck: {"label": "Put the rest underneath", "intent": {"do": "tuck"}},
  ask: {"label": "Can it be won?", "intent": {"do": "ask"}},
  analyse: {"label": "Analyse", "intent": {"do": "study"}},
  playPosition: {"label": "Play", "intent": {"do": "play"}},
} as const;

export const TABLE = {
  names: ["deal", "restart", "undo", "redo", "collect", "hint", "solution", "review", "records", "exchange", "settings", "help"],
  groups: {"left": ["deal", "restart"], "middle": ["undo", "redo", "collect", "hint", "solution", "review"], "right": ["records", "exchange", "settings", "help"], "narrow": ["deal", "undo", "collect", "hint"], "menu": ["redo", "restart", "solution", "review", "records", "exchange", "settings", "help"]},
  help: [[["piles"], ""], [["pointer"], ""], [["undo", "/", "redo"], "Undo, redo"], [["hint", "/", "collect", "/", "deal"], "Hint, collect, new game"]],
} as const;

export const DAILY = {
  names: ["calendar", "restart", "undo", "redo", "collect", "hint", "solution", "review", "records", "exchange", "settings", "help"],
  groups: {"left": ["calendar", "restart"], "middle": ["undo", "redo", "collect", "hint", "solution", "review"], "right": ["records", "exchange", "settings", "help"], "narrow": ["calendar", "undo", "collect", "hint"], "menu": ["redo", "restart", "solution", "review", "records", "exchange", "settings", "help"]},
  help: [[["piles"], ""], [["pointer"], ""], [["undo", "/", "redo"], "Undo, redo"], [["hint", "/", "collect", "/", "calendar"], "Hint, collect, calendar"]],
} as const;

export const EXERCISE = {
  names: ["restart", "undo", "redo", "collect", "hint", "solution", "settings", "help"],
  groups: {"left": ["restart"], "middle": ["undo", "redo", "collect", "hint", "solution"], "right": ["settings", "help"], "narrow": ["undo", "collect", "hint"], "menu": ["redo", "restart", "solution", "settings", "help"]},
  help: [[["piles"], ""], [["pointer"], ""], [["undo", "/", "redo"], "Undo, redo"], [["hint", "/", "collect"], "Hint, collect"]],
} as const;

export const EXAMPLE = {
  names: ["back", "forward", "first", "last"],
  groups: {"steps": ["back"]},
  help: [[["back", "forward", "first", "last"], "Step through the example"]],
} as const;

export const REPLAY = {
  names: ["first", "back", "play", "forward", "last", "study", "leave"],
  groups: {"steps": ["first", "back", "play", "forward", "last"], "head": ["study"], "corner": ["leave"]},
  help: [],
} as const;

export const STUDY = {
  names: ["chapters", "analysis", "practise", "undo", "redo", "copyStudy", "help", "first", "back", "forward", "last", "draw", "collect", "promote", "deleteMove", "variationAbove", "variationBelow", "previousChapter", "nextChapter", "comment", "mark", "reveal"],
  groups: {"left": ["chapters"], "middle": ["analysis", "practise"], "right": ["undo", "redo", "copyStudy", "help"], "steps": ["first", "back", "forward", "last"], "edits": ["draw", "collect", "promote", "deleteMove"]},
  help: [[["back", "forward", "first", "last"], "Step through the line"], [["variationAbove", "variationBelow"], "Another variation"], [["previousChapter", "nextChapter"], "Another chapter"], [["piles"], ""], [["collect", "/", "comment", "/", "mark"], "Collect, write a comment, change the mark"], [["draw"], "Draw: two pile keys make an arrow, and Space a highlight"], [["promote", "/", "deleteMove"], "Promote or delete the variation"], [["undo", "/", "redo"], "Undo or redo an edit"], [["analysis", "/", "practise", "/", "reveal"], "Analysis, practise, show the move"]],
} as const;

export const SAVED_STUDY = {
  names: ["help", "first", "back", "forward", "last", "variationAbove", "variationBelow", "previousChapter", "nextChapter"],
  groups: {"right": ["help"], "steps": ["first", "back", "forward", "last"]},
  help: [[["back", "forward", "first", "last"], "Step through the line"], [["variationAbove", "variationBelow"], "Another variation"], [["previousChapter", "nextChapter"], "Another chapter"]],
} as const;

export const EDITOR = {
  names: ["screenshot", "rules", "clear", "undo", "redo", "copyBoard", "help", "ask", "fill", "restHome", "tuck", "analyse", "playPosition", "type", "takeBack"],
  groups: {"left": ["screenshot", "rules", "clear"], "middle": ["undo", "redo"], "right": ["copyBoard", "help"], "ask": ["ask"], "complete": ["fill", "restHome", "tuck"], "use": ["analyse", "playPosition"]},
  help: [[["type"], ""], [["piles"], ""], [["takeBack"], ""], [["undo", "/", "redo"], "Undo, redo"]],
} as const;
