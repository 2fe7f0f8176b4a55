// What must not appear in a public summary.
const PRIVATE = {
  "local-path": /(?:\/(?:Users|home|root|tmp|var|private|Volumes)\/|\b[A-Za-z]:\\)\S+/g,
  "email": /[\w.+-]+@[\w-]+(?:\.[\w-]+)*\.[A-Za-z]{2,}/g,
  "token": /\b(?:gh[pousr]_|github_pat_|sk-|xox[abp]-|npm_|AKIA)[\w-]{12,}/g,
  "assigned-secret": /\b(?:password|secret|token|api[_-]?key)=\S+/gi,
};

/** The text without them, and the kind of each one that was there. */
export function redact(text) {
  const found = [];
  for (const [kind, pattern] of Object.entries(PRIVATE)) {
    text = text.replace(pattern, () => {
      found.push(kind);
      return "(redacted)";
    });
  }
  return { text, found };
}
