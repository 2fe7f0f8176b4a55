// The HTML that every mode starts from, and what it is allowed to do.

/** By this a later run knows that it may replace the file. */
export const GENERATOR = '<meta name="generator" content="harness-dashboard">';

const ICON = encodeURIComponent(
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><rect width="16" height="16" rx="4" fill="#5352d6"/>' +
    '<path d="M4.500 8.500l2.500 2.500 4.500-5.500" fill="none" stroke="#fff" stroke-width="1.800"/></svg>',
);

/** Mermaid measures its text under inline styles. They can fetch nothing, since no other origin is allowed. */
export const policyFor = (scripts: string, connect = "'none'"): string =>
  `default-src 'none'; script-src ${scripts}; style-src 'self' 'unsafe-inline'; img-src 'self' data:; ` +
  `connect-src ${connect}; base-uri 'none'; form-action 'none'`;

export const STYLESHEET = '<link rel="stylesheet" href="assets/app.css">';

export const scriptTag = (name: string): string => `<script src="assets/${name}"></script>`;

/** The page up to where its scripts go. */
export const pageStart = (head: string, policy?: string): string =>
  `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
${GENERATOR}
${policy === undefined ? "" : `<meta http-equiv="Content-Security-Policy" content="${policy}">`}
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<title>harness</title>
<link rel="icon" href="data:image/svg+xml,${ICON}">
${head}
</head>
<body>
<div id="app"></div>
<noscript>This page needs JavaScript.</noscript>
`;

export const PAGE_END = "</body>\n</html>\n";
