import { loadScript } from "../scripts.ts";
import { state } from "../state.ts";

interface Mermaid {
  readonly initialize: (settings: object) => void;
  readonly render: (id: string, text: string) => Promise<{ readonly svg: string }>;
}

export const isDark = (): boolean =>
  state.theme === "dark" || (state.theme === "system" && matchMedia("(prefers-color-scheme: dark)").matches);

let drawn = 0;

async function draw(text: string): Promise<HTMLImageElement> {
  await loadScript("mermaid.js");
  const { mermaid } = globalThis as unknown as { mermaid: Mermaid };
  mermaid.initialize({
    startOnLoad: false,
    securityLevel: "strict",
    suppressErrorRendering: true,
    htmlLabels: false,
    secure: ["secure", "securityLevel", "startOnLoad", "maxTextSize", "maxEdges", "htmlLabels", "themeCSS"],
    theme: isDark() ? "dark" : "neutral",
    fontFamily: "system-ui, sans-serif",
  });
  const { svg } = await mermaid.render(`diagram-${drawn++}`, text);
  const width = Number(/viewBox="\S+ \S+ ([\d.]+)/.exec(svg)?.[1] ?? 600);
  // As an image it can run nothing and fetch nothing, whatever its text says.
  return Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, alt: text, width });
}

/** A diagram that cannot be drawn stays as its text. */
export async function drawDiagrams(within: Element): Promise<void> {
  for (const code of within.querySelectorAll("pre > code.language-mermaid")) {
    const image = await draw(code.textContent).catch(() => undefined);
    image?.classList.add("diagram");
    if (image !== undefined) code.parentElement?.replaceWith(image);
  }
}
