// The API's records and routes, as `Api.Wallet` and so on. `make check-js` writes openapi.d.ts from
// docs/openapi.yaml; this adds what the schema leaves open.

import type * as Schema from "./openapi.js";

export * from "./openapi.js";

/** A request may leave rules out. An answer has them all. */
type WithRules<T> = T extends object
  ? { [Name in keyof T]: Name extends "rules" ? Required<T[Name]> : WithRules<T[Name]> }
  : T;

export type BaccaratRules = Required<Schema.BaccaratRules>;
export type BaccaratTable = WithRules<Schema.BaccaratTable>;
export type BaccaratDeal = WithRules<Schema.BaccaratDeal>;
export type RummyRules = Required<Schema.RummyRules>;
export type RummyTable = WithRules<Schema.RummyTable>;
export type RummyView = RummyTable["state"];
export type RummyDeal = WithRules<Schema.RummyDeal>;
export type RummyTier = WithRules<Schema.RummyTier>;
export type Table = BaccaratTable | RummyTable;
export type BaccaratLobbyTable = WithRules<Schema.BaccaratLobbyTable>;
export type RummyLobbyTable = WithRules<Schema.RummyLobbyTable>;
export type LobbyTable = BaccaratLobbyTable | RummyLobbyTable;
export type Deal = BaccaratDeal | RummyDeal;

export type TableEvent = Answer<"tables/{id}/events", "get">["results"][number];
export type EventType = TableEvent["type"];
export type EventOf<Type extends EventType> = Extract<TableEvent, { type: Type }>;
/** An event's own fields. */
export type Data<Type extends EventType = EventType> = EventOf<Type>["data"];

export type LightAnswer = Omit<Schema.LightAnswer, "events"> & { events: TableEvent[] };

/** The first frame has every field of the table and its state. Later ones have what changed. */
export interface LiveFrame {
  table: Partial<Omit<Table, "state">> & { version: number };
  state: Partial<Table["state"]>;
  events: TableEvent[];
  balance?: number;
}

export interface Page<Item> {
  results: Item[];
  next: string | null;
}

export type Method = "get" | "post";

/** What a path such as `deals/${id}?x=1` is answered with. */
export type Answer<Path extends string, M extends Method> =
  Operation<Path, M> extends { responses: infer Responses }
    ? WithRules<Json<Responses[keyof Responses & (200 | 201 | 204)]>>
    : never;

/** Partial, because the generated types take a field with a default for a required one. */
export type Body<Path extends string> =
  Operation<Path, "post"> extends { requestBody?: infer Request }
    ? Partial<Json<NonNullable<Request>>>
    : never;

/** The path itself if the API has that route, so that a wrong one is refused where it is written. */
export type Known<Path extends string, M extends Method> =
  Operation<Path, M> extends { responses: object } ? Path : `no route to ${M}`;

type Json<Message> = Message extends { content: { "application/json": infer Content } }
  ? Content
  : object;

type Operation<
  Path extends string,
  M extends Method,
> = `/api/v1/${Route<Path>}` extends infer Key extends keyof Paths ? Paths[Key][M] : undefined;

type Route<Path extends string> = Path extends `${infer Before}?${string}`
  ? Route<Before>
  : Path extends `${infer First}/${infer Rest}`
    ? `${Route<First>}/${Route<Rest>}`
    : string extends Path
      ? "{id}"
      : Path;

type Answers<Content> = { responses: { 200: { content: { "application/json": Content } } } };

/** `Route` calls every parameter `{id}`. The demo's routes are not in the schema. */
interface Paths extends Schema.paths {
  "/api/v1/rummy/invitations/{id}": Schema.paths["/api/v1/rummy/invitations/{code}"];
  "/api/v1/demo": { get: Answers<{ demo: boolean }>; post: undefined };
  "/api/v1/demo/guest": {
    get: undefined;
    post: Answers<Schema.Session & { password: string }> & { requestBody?: object };
  };
}
