import { go, linkTo } from "./route.ts";

/** The views that `g` and a letter lead to. */
export const GO_KEYS = { h: "", t: "tasks", r: "review", m: "modules", c: "checks", l: "lessons", p: "presets" };

function step(by: number): void {
  const items = [...document.querySelectorAll<HTMLElement>("main [data-step]")];
  const at = items.findIndex((item) => item === document.activeElement);
  const next = at < 0 ? items.find((item) => item.getBoundingClientRect().top >= 0) : items[at + by];
  next?.focus();
}

/** An element with `data-key` is pressed, or if it is a field focused, by that key. */
export function listenToKeys(): void {
  let going = false;
  addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    if (target instanceof HTMLElement && target.matches("input, textarea, select")) {
      if (key === "Escape") target.blur();
      return;
    }
    const view = going ? Object.entries(GO_KEYS).find(([letter]) => letter === key)?.[1] : undefined;
    const owner = [...document.querySelectorAll<HTMLElement>("[data-key]")].find(({ dataset }) => dataset.key === key);
    going = key === "g";
    if (view !== undefined) go(linkTo(view));
    else if (key === "j" || key === "k") step(key === "j" ? 1 : -1);
    else if (owner instanceof HTMLInputElement) owner.focus();
    else if (owner !== undefined) owner.click();
    else if (key === "/") go(linkTo("tasks"));
    else return;
    event.preventDefault();
  });
}
