import { useEffect, useRef } from "hono/jsx/dom";
import { drawDiagrams, isDark } from "../markdown/diagrams.ts";
import { wireLinks } from "../markdown/links.ts";
import type { RenderMarkdown } from "../markdown/main.ts";
import { loadScript } from "../scripts.ts";
import { source } from "../source.ts";
import { useLoaded } from "../state.ts";
import { t } from "../words/words.ts";
import { Refused } from "./basics.tsx";

/** Beyond this, parsing would hold the page for seconds. */
const MAX_RENDERED = 400_000;

async function elementsOf(text: string, path: string): Promise<Node> {
  if (text.length > MAX_RENDERED) {
    return Object.assign(document.createElement("pre"), { textContent: text, tabIndex: 0 });
  }
  await loadScript("markdown.js");
  const content = (globalThis as unknown as { renderMarkdown: RenderMarkdown }).renderMarkdown(text);
  await wireLinks(content, path);
  for (const wide of content.querySelectorAll<HTMLElement>("pre, table")) wide.tabIndex = 0;
  for (const box of content.querySelectorAll("input")) box.replaceWith(box.checked ? "☑" : "☐");
  const fields = content.querySelector("h1 + p");
  if (fields?.textContent.startsWith("Task Contract:")) {
    fields.className = "fields";
    fields.textContent = fields.textContent.replaceAll("\n", " · ");
  }
  // A document's headings rank below the page's own.
  for (const heading of content.querySelectorAll("h1, h2, h3, h4, h5, h6")) {
    Object.assign(heading, { role: "heading", ariaLevel: String(Number(heading.tagName[1]) + 2) });
  }
  return content;
}

export function Markdown({ text, path }: { text: string; path: string }) {
  const place = useRef<HTMLDivElement>(null);
  useEffect(() => {
    let wanted = true;
    elementsOf(text, path).catch(() => text).then((content) => {
      if (!wanted || !place.current) return;
      place.current.replaceChildren(content);
      drawDiagrams(place.current);
    });
    return () => void (wanted = false);
  }, [text, path, isDark()]);
  return <div class="prose" ref={place} />;
}

export function Document({ path, raw }: { path: string; raw?: boolean }) {
  const { value, refusal } = useLoaded(path, () => source.document(path));
  return (
    <div>
      {refusal && <Refused refusal={refusal} />}
      {value === null && <p class="hint pad">{t("{0} is not among the documents here.", path)}</p>}
      {typeof value === "string" &&
        (raw ? <pre class="output" tabindex={0}>{value}</pre> : <Markdown text={value} path={path} />)}
    </div>
  );
}
