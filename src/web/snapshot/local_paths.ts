// Takes this machine's paths out of JSON text, in which a backslash is doubled and a line break is `\n`.
import { toBinary } from "../../domain/text.ts";

const REST = String.raw`(?:[^\s"'\x60<>|()\[\]\\，。；]|\\\\)*`;
const START = String.raw`(?:(?<![\w.~/+-])|(?<=\\[nrt]))`;
const REMOVED = "LOCAL_PATH_REDACTED";
const PLACES = "Users|home|root|tmp|Volumes|private|var/folders|mnt|media";

const literally = (path: string): string => JSON.stringify(path).slice(1, -1).replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");

function placesWith(own: ReadonlyArray<string>): string {
  const places = [PLACES, ...own.filter((path) => /^\/[^/]+\/./.test(path)).map((path) => literally(path.slice(1)))];
  return `(?:${places.join("|")})`;
}

/** `own` are folders of this machine that may lie outside the usual places. */
function localPathRemover(own: ReadonlyArray<string>): (json: string) => string {
  const place = placesWith(own);
  // Each pattern begins with a fixed character, and looks ahead before it looks back, which is several times faster.
  const posix = new RegExp(String.raw`/${place}(?![\w=+-])(?<=${START}/${place})(?:/${REST})?`, "g");
  const drive = new RegExp(String.raw`:(?:\\\\|/(?!/))(?<=${START}[A-Za-z]:(?:\\\\|/))${REST}`, "g");
  const url = new RegExp(`file://${REST}`, "g");
  return (json) =>
    json.replace(url, "LOCAL_FILE_URL_REDACTED").replace(posix, REMOVED).split(drive)
      // The drive's letter comes before the match.
      .map((piece, index, { length }) => index < length - 1 ? piece.slice(0, -1) : piece).join(REMOVED);
}

export interface Json {
  (value: unknown): string;
  /** Whether JSON, as text or as binary text, may hold something to take out. */
  readonly mayAlter: (json: string) => boolean;
}

/** Makes JSON without local paths or, given no folders of this machine, with them. */
export function jsonWithout(own: ReadonlyArray<string> | undefined): Json {
  const remove = localPathRemover(own ?? []);
  // One quick search spares most texts the three thorough ones.
  const places = placesWith((own ?? []).flatMap((path) => [path, toBinary(new TextEncoder().encode(path))]));
  const sign = new RegExp(String.raw`:(?:\\\\|/(?!/))|:(?<=file:)|/${places}`);
  const mayAlter = (json: string): boolean => own !== undefined && sign.test(json);
  return Object.assign((value: unknown) => {
    const json = JSON.stringify(value);
    return mayAlter(json) ? remove(json) : json;
  }, { mayAlter });
}
