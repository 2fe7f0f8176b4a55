// The browser's code, which scripts/web.ts bundles and the build puts in.
declare const WEB_APP: string;
declare const WEB_MARKDOWN: string;
declare const WEB_MERMAID: string;
declare const WEB_STYLES: string;

export const ASSETS = {
  "app.js": WEB_APP,
  "markdown.js": WEB_MARKDOWN,
  "mermaid.js": WEB_MERMAID,
  "app.css": WEB_STYLES,
} as const;
