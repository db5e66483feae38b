// Who is signed in: `{token}`, or null. It lasts as long as the tab, so two tabs can be two players.

import { tabStorage } from "./storage.js";
import { Watched } from "./watched.js";

export const session = new Watched(JSON.parse(tabStorage.getItem("session")));

session.watch((value) => {
  if (value) tabStorage.setItem("session", JSON.stringify(value));
  else tabStorage.clear();
});
