// Bundles what runs in the browser. The program holds each bundle as a string: see src/web/assets.ts.
import * as esbuild from "esbuild";

export async function webAssets(root: string): Promise<Record<string, string>> {
  const { outputFiles } = await esbuild.build({
    absWorkingDir: `${root}/src/web/page`,
    entryPoints: { WEB_APP: "main.tsx", WEB_MARKDOWN: "markdown/main.ts", WEB_STYLES: "styles/main.css" },
    outdir: "assets",
    bundle: true,
    format: "iife",
    jsx: "automatic",
    jsxImportSource: "hono/jsx/dom",
    minify: true,
    write: false,
  });
  const mermaid = await Deno.readTextFile(`${root}/node_modules/mermaid/dist/mermaid.min.js`);
  return Object.fromEntries([
    ...outputFiles.map(({ path, text }) => [/WEB_\w+/.exec(path)?.[0], JSON.stringify(text)]),
    ["WEB_MERMAID", JSON.stringify(mermaid)],
  ]);
}
