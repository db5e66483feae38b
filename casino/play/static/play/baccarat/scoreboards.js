// The five scoreboards. The server lays out the cells; each is drawn here in a 10 by 10 box.

import { h } from "../ui/dom.js";
import { listed, named, t } from "../words.js";

const ROWS = 6;
const SPOKEN_RESULTS = 8;
const COLOURS = { player: "blue", banker: "red", tie: "green" };

/** As in css/phones.css, where they are a strip under the cloth. */
export const STRIP = matchMedia("(max-width: 64rem) and (orientation: portrait)");

/** @param {Api.Scoreboards} boards */
export function scoreboards(boards) {
  const isStrip = STRIP.matches;
  /**
   * @param {string} name
   * @param {Child} drawing
   * @param {string} [look]
   */
  const figure = (name, drawing, look) =>
    h("figure", { class: look }, h("figcaption", {}, name), drawing);
  /**
   * @param {string} name
   * @param {Api.DerivedRoad} board
   * @param {() => Child} mark
   */
  const derived = (name, board, mark) =>
    figure(name, road(name, board, isStrip ? 20 : 14, mark), "narrow");
  /** @param {string} winner */
  const wins = (winner) => boards.bead_plate.sequence.filter((one) => one === winner).length;
  return h(
    "div",
    { class: "roads" },
    h(
      "p",
      { class: "tally" },
      Object.entries(COLOURS).map(([winner, colour]) =>
        h("span", { class: colour }, `${named("spot", winner)} ${wins(winner)}`),
      ),
    ),
    figure(
      t("road.bead_plate"),
      road(t("road.bead_plate"), boards.bead_plate, isStrip ? 8 : 16, bead),
      "beads",
    ),
    figure(t("road.big_road"), bigRoad(boards, isStrip ? 22 : 18), "big"),
    derived(t("road.big_eye_boy"), boards.big_eye_boy, () =>
      h("circle", { class: "hollow", cx: 5, cy: 5, r: 3.2 }),
    ),
    derived(t("road.small_road"), boards.small_road, () => h("circle", { cx: 5, cy: 5, r: 3.8 })),
    derived(t("road.cockroach_pig"), boards.cockroach_pig, () =>
      h("path", { class: "hollow", d: "M2 8 8 2" }),
    ),
  );
}

/**
 * @param {Api.Scoreboards} boards
 * @param {number} columns
 */
export function bigRoad(boards, columns) {
  return road(t("road.big_road"), boards.big_road, columns, (cell) => [
    cell.winner !== "tie" && h("circle", { class: "hollow", cx: 5, cy: 5, r: 3.5 }),
    cell.ties > 0 && h("path", { class: "hollow green", d: "M1.5 8.5 8.5 1.5" }),
    cell.ties > 1 && h("text", { class: "ties", x: 5, y: 7.3 }, cell.ties),
    pairDots(cell),
  ]);
}

/** @param {Api.Bead} cell */
function bead(cell) {
  return [
    h("circle", { cx: 5, cy: 5, r: 4.5 }),
    h("text", { x: 5, y: 7.1 }, named("road.bead", cell.winner)),
    pairDots(cell),
  ];
}

/** @param {Api.Bead} cell */
function pairDots(cell) {
  return [
    cell.banker_pair && h("circle", { class: "pair red", cx: 2, cy: 2, r: 1.6 }),
    cell.player_pair && h("circle", { class: "pair blue", cx: 8, cy: 8, r: 1.6 }),
  ];
}

/**
 * Like the display at a real table, a road that outgrows its board slides to the left.
 * @template {Api.Bead | Api.Mark} Cell
 * @param {string} name
 * @param {{ cells: Cell[] }} board
 * @param {number} columns
 * @param {(cell: Cell) => Child} mark
 */
function road(name, { cells }, columns, mark) {
  const first = Math.max(0, ...cells.map((cell) => cell.column + 1 - columns));
  const lines = [
    ...Array.from({ length: columns }, (_, column) => `M${10 * column} 0v${10 * ROWS}`),
    ...Array.from({ length: ROWS }, (_, row) => `M0 ${10 * row}h${10 * columns}`),
  ];
  /** @param {Cell} cell */
  const place = (cell) =>
    h(
      "g",
      {
        class: "colour" in cell ? cell.colour : COLOURS[cell.winner],
        transform: `translate(${10 * (cell.column - first)} ${10 * cell.row})`,
      },
      mark(cell),
    );
  const latest = cells
    .slice(-SPOKEN_RESULTS)
    .map((cell) =>
      "colour" in cell ? named("road", cell.colour) : named("spot", cell.winner).toLowerCase(),
    );
  const spoken = latest.length
    ? t("road.ending", { name, results: listed(latest) })
    : t("road.empty", { name });
  return h(
    "svg",
    {
      class: "road",
      viewBox: `0 0 ${10 * columns} ${10 * ROWS}`,
      role: "img",
      "aria-label": spoken,
    },
    h("path", { class: "lines", d: lines.join("") }),
    cells.filter((cell) => cell.column >= first).map(place),
  );
}
