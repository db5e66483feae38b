// Shapes that several of the client's modules share.

/** A key of the catalogue. */
type Word = keyof typeof import("../casino/play/static/play/words/en.json");

/** A sentence that has one key for the player, and one for anybody else. */
type Said = {
  [Key in Word]: Key extends `${infer Stem}.other` ? Stem : never;
}[Word];

type Nothing = false | "" | null | undefined;

/** What `h` and `render` take as content. */
type Child = Node | string | number | Nothing | Child[];

type Look = string | Nothing | Look[];

/** The attributes and handlers that `h` gives an element. */
interface Properties {
  class?: Look;
  onclick?: (event: MouseEvent) => unknown;
  onkeydown?: (event: KeyboardEvent) => unknown;
  onchange?: (event: Event) => unknown;
  onsubmit?: (event: SubmitEvent) => unknown;
  onpointerdown?: (event: PointerEvent) => unknown;
  [attribute: string]: unknown;
}

type ElementOf<Tag extends string> = Tag extends keyof HTMLElementTagNameMap
  ? HTMLElementTagNameMap[Tag]
  : Tag extends keyof SVGElementTagNameMap
    ? SVGElementTagNameMap[Tag]
    : HTMLElement;

/** A form's text, by the names of its fields. */
type Fields = Record<string, string>;

type Bytes = Uint8Array<ArrayBuffer>;

/** One thing that a check compared. */
interface Finding {
  claim: string;
  fault: string | null;
}

/** What fixes a shuffle. */
interface Shuffle {
  secret: string;
  seeds: string[];
}

/** A deal's proof, once its secret is out. */
type Revealed = Api.Proof & Shuffle;

interface Stake {
  spot: Api.Spot;
  amount: number;
}

/** A wager as the API lists it, or as the event that ended its deal does. */
type Paid = Pick<Api.Wager, "spot" | "amount" | "payout" | "commission">;

/** What a player who is elsewhere should know of their seat. */
interface SeatNews {
  onTurn?: boolean;
  /** Tells this turn of theirs from any other. */
  turn?: string | false;
  warnings?: string[];
}

/** Commitments, each with its name. */
interface Shuffles {
  unit: string;
  inUse: string[][];
  next: string[][];
  findings?: Finding[];
}

/** What a game's index.js gives the shared pages. It is shown only its own tables and deals. */
interface Game {
  SECRET_COMES: string;
  activity(table: Api.Table | Api.LobbyTable): string;
  checkShuffle(deal: Api.Deal, proof: Revealed, signal: AbortSignal): Promise<Finding[]>;
  dealCards(deal: Api.Deal): Child;
  dealOutcome(deal: { result: Api.Deal["result"]; status?: Api.DealStatus }): string | null;
  glimpse(table: Api.Table | Api.LobbyTable): Child;
  help(table: Api.Table, currency: string): Child;
  mount(element: HTMLElement, live: { value: Api.Table }): void;
  narrate(event: Api.TableEvent, table: Api.Table): string | Nothing;
  ownPart?(deal: Api.Deal): string | null;
  shuffles(table: Api.Table): Shuffles;
  standing?(table: Api.Table): SeatNews;
  terms(
    table: Pick<Api.Table, "currency"> & { state: { rules: object } },
    currency: string,
  ): string;
}

/** A spot in the pay table. games/baccarat/cards/pay_table.py explains each field. */
interface SpotTerms {
  spot: Api.Spot;
  is_side_bet: boolean;
  key: string;
  countable: boolean;
  lines: {
    words: string;
    when: Record<string, string | number | boolean>;
    pays: number | string;
    per?: number;
    less_commission?: boolean;
    given?: Record<string, boolean>;
    on_cloth?: string;
  }[];
}
