// Who is signed in: `{token}`, or null. It lasts as long as the tab, so two tabs can be two players.

import { Watched } from "./watched.js";

export const session = new Watched(JSON.parse(sessionStorage.getItem("session")));

session.watch((value) => {
  if (value) sessionStorage.setItem("session", JSON.stringify(value));
  else sessionStorage.clear();
});
