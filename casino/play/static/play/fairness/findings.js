import { t } from "../words.js";

/**
 * One thing that a check compared. `fault` is null if the cards agree.
 * @param {string} claim
 * @param {unknown[]} expected
 * @param {unknown[]} played
 * @returns {Finding}
 */
export function compare(claim, expected, played) {
  const place = [...Array(Math.max(expected.length, played.length)).keys()].find(
    (index) => expected[index] !== played[index],
  );
  if (place === undefined) return { claim, fault: null };
  const fault = t("fair.differs", {
    expected: String(expected[place] ?? t("fair.nothing")),
    played: String(played[place] ?? t("fair.nothing")),
  });
  return { claim, fault };
}
