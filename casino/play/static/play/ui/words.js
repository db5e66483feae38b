// Numbers, times and the API's names, as people read them.

export function count(number, noun) {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

/** "player_pair" is "Player pair". */
export function titled(name) {
  return name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
}

export function when(time) {
  return new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}
