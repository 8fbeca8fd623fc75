// The socket's messages, as docs/live-table.md describes them. Only the type check reads this.

interface Seat { name: string; dice: number; level: string | null; away: boolean }
interface Clock { left: number; of: number }

interface Lifted {
  id: number; round: number; rule: string; seat: number; change: number; dice: number[];
  obligar: string | null; moves: string[]; movers: number[]; text: string; summary: string;
  cups?: number[][]; caller?: number; target?: number; bid?: string; right?: boolean;
  count?: number | null; counted?: [number, number][]; remarks?: string[];
}

interface Frame {
  step: number; seat: number | null; turn: number | null; cups: number[][];
  moves: string[]; movers: number[]; legal: string[]; over: boolean;
  phase: "lobby" | "obligar" | "bidding" | "paused" | "over";
  seats: Seat[]; round: number; opener: number; direction: number;
  obligar: string | null; wild: boolean; siciliana: boolean;
  clock: Clock | null; here: number[]; notes: string[];
  ballot: { id: number; text: string } | null;
  motions: { aim: string; seats: number[]; text: string }[];
  lifted: Lifted[]; can: string[]; accusable: number[];
  lobby: { text: string; invite: string | null; pace: string; paces: [string, string][]; dice: number } | null;
  result: { text: string; winner: number | null; order: [number, number][]; rematch: boolean } | null;
  next: string | null; code: string; title: string; lang: string;
}

interface Home {
  home: { code: string; title: string; status: string; mine: boolean; over: boolean; solo: boolean }[];
  lang: string;
}
interface Sheet { sheet: string; about: string; more: [string, string][] }
interface Recap { recap: Lifted[]; coach: string | null }

type Message =
  | Frame | Home | Sheet | Recap
  | { clock: Clock | null; here: number[] }
  | { refused: string; rule: string | null }
  | { taunt: number; seat: number }
  | { go: string } | { open: string } | { pong: true };

/** What is on the screen: the table as it stands, or a moment that is being played back. */
interface Scene {
  frame: Frame;
  playback?: boolean;
  reveal?: { lifted: Lifted; stage: "call" | "count" | "verdict"; lit: number };
}

interface Window {
  TelegramWebviewProxy?: { postEvent(name: string, data: string): void };
}
