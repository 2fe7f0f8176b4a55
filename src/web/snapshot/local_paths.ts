// Takes this machine's paths out of JSON text, in which a backslash is doubled and a line break is `\n`.
const REST = String.raw`(?:[^\s"'\x60<>|()\[\]\\，。；]|\\\\)*`;
const START = String.raw`(?:(?<![\w.~/+-])|(?<=\\[nrt]))`;
const REMOVED = "LOCAL_PATH_REDACTED";
const PLACES = "Users|home|root|tmp|Volumes|private|var/folders|mnt|media";

const literally = (path: string): string => JSON.stringify(path).slice(1, -1).replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");

/** `own` are folders of this machine that may lie outside the usual places. */
export function localPathRemover(own: ReadonlyArray<string>): (json: string) => string {
  const places = [PLACES, ...own.filter((path) => /^\/[^/]+\/./.test(path)).map((path) => literally(path.slice(1)))];
  const place = `(?:${places.join("|")})`;
  // Each pattern begins with a fixed character, and looks ahead before it looks back, which is several times faster.
  const posix = new RegExp(String.raw`/${place}(?![\w=+-])(?<=${START}/${place})(?:/${REST})?`, "g");
  const drive = new RegExp(String.raw`:(?:\\\\|/(?!/))(?<=${START}[A-Za-z]:(?:\\\\|/))${REST}`, "g");
  const url = new RegExp(`file://${REST}`, "g");
  return (json) =>
    json.replace(url, "LOCAL_FILE_URL_REDACTED").replace(posix, REMOVED).split(drive)
      // The drive's letter comes before the match.
      .map((piece, index, { length }) => index < length - 1 ? piece.slice(0, -1) : piece).join(REMOVED);
}
