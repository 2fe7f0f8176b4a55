import { render } from "hono/jsx/dom";
import { App } from "./app.tsx";
import { listenToKeys } from "./keyboard.ts";
import { connect } from "./live.ts";
import { update } from "./state.ts";

connect();
render(<App />, document.getElementById("app") ?? document.body);
listenToKeys();
addEventListener("hashchange", ({ oldURL, newURL }) => {
  update({ dialog: undefined });
  if (oldURL.split("?")[0] !== newURL.split("?")[0]) scrollTo(0, 0);
});
// Ages are shown to the minute.
setInterval(() => update({}), 60_000);
