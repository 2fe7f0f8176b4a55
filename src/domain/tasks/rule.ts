import type { Flaw } from "./files.ts";
import type { Standing } from "./task.ts";

export type Rule = (task: Standing) => ReadonlyArray<Flaw>;

export const flaw = (code: string, file: string, line: number, message: string, fix: string): Array<Flaw> => [
  { code, file, line, message, fix },
];
