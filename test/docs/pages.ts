// The repository's Markdown, as GitHub reads it.
import type { Nodes } from "mdast";
import remarkGfm from "remark-gfm";
import remarkParse from "remark-parse";
import { unified } from "unified";
import { sourcePath } from "../support/executable.ts";

export interface Page {
  /** From the top of the repository. */
  readonly path: string;
  /** In the order of the text. */
  readonly nodes: ReadonlyArray<Nodes>;
}

const parser = unified().use(remarkParse).use(remarkGfm);

export const flatten = (
  node: Nodes,
): Array<Nodes> => [node, ..."children" in node ? node.children.flatMap(flatten) : []];

export const pageOf = (path: string, text: string): Page => ({ path, nodes: flatten(parser.parse(text)) });

export const placeOf = ({ path }: Page, node: Nodes): string => `${path}:${node.position?.start.line}`;

/** The pages in a folder, which is `""` or ends in `/`, and in those below it unless it is the top. */
export const pagesIn = (folder: string): Array<Page> =>
  [...Deno.readDirSync(sourcePath(folder))].flatMap(({ name, isDirectory }) => {
    const path = folder + name;
    if (isDirectory) return folder === "" ? [] : pagesIn(`${path}/`);
    return name.endsWith(".md") ? [pageOf(path, Deno.readTextFileSync(sourcePath(path)))] : [];
  });

export const manual = (): Array<Page> => [...pagesIn(""), ...pagesIn("docs/")];
