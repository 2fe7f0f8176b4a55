import { lstat } from "../../files.ts";
import { type Entry, Mode, type Objects } from "../backend.ts";
import { decode } from "../bytes.ts";
import { Conversation, readObject } from "./conversation.ts";
import { commandLines, failure, type Runner } from "./runner.ts";

/** Keeps a scratch index in one plain file. */
export const PLAIN_INDEX = ["core.splitIndex=false", "core.sparseCheckout=false", "index.sparse=false"];

const LISTED = /^(\S) (?:(\d+) (\w+) (\d)\t)?i\/(\S*)[^\t]*\t(.*)$/s;
const STAGED = /^(\d+) (\w+) \d\t(.*)$/s;

const terminated = (items: ReadonlyArray<string>): string => items.map((item) => `${item}\0`).join("");

export function systemObjects(git: Runner, top: string): Objects {
  const scratch = Deno.makeTempDirSync({ prefix: "harness-git-" });
  let reader: Conversation | undefined;
  let treeWriter: Conversation | undefined;
  let treesWritten = 0;
  /** Entries that affect how Git adds their file: by a mode that the disk may not show, or by CRLF, which it keeps. */
  const precedents = new Map<string, Entry>();
  const staged = new Map<string, Entry>();

  // `mktree` would look up every sibling, which is slow in a folder of thousands.
  const openTreeWriter = () =>
    treeWriter ??= new Conversation(git, ["hash-object", "-w", "-t", "tree", "--no-filters", "--stdin-paths"]);

  const read = async (id: string) => {
    const { body } = await readObject(reader ??= new Conversation(git, ["cat-file", "--batch"]), id);
    if (body === undefined) throw failure(["cat-file"], `object ${id} is missing`);
    return body;
  };

  let closing: Promise<void> | undefined;
  const close = () =>
    closing ??= Promise.all([reader?.[Symbol.asyncDispose](), treeWriter?.[Symbol.asyncDispose]()])
      .then(() => Deno.removeSync(scratch, { recursive: true }));

  /** Whether a file is, and was staged as, an ordinary one, so that only its content is in question. */
  const isPlain = (path: string): boolean => {
    const info = staged.has(path) && !precedents.has(path) ? lstat(`${top}/${path}`) : undefined;
    return info?.isFile === true && ((info.mode ?? 0) & 0o100) === 0;
  };

  return {
    read,

    async list(paths) {
      const listing = {
        staged,
        sparse: new Set<string>(),
        unmerged: [] as Array<string>,
        untracked: [] as Array<string>,
      };
      const args = ["ls-files", "-z", "-t", "--stage", "--eol", "--others", "--exclude-standard"];
      for (const field of await git.fieldsFor(args, paths)) {
        const [, tag, mode, id, stage, endings, path = ""] = LISTED.exec(field) ?? [];
        if (mode === undefined || id === undefined) {
          if (!path.endsWith("/")) listing.untracked.push(path); // A folder is listed only if it is a repository.
          continue;
        }
        listing.staged.set(path, { mode, id });
        if (stage !== "0") listing.unmerged.push(path);
        if (tag === "S") listing.sparse.add(path);
        if (mode !== Mode.file || endings === "crlf" || endings === "mixed") precedents.set(path, { mode, id });
      }
      return listing;
    },

    async storeFiles(paths) {
      if (paths.length === 0) return new Map();
      if (paths.every(isPlain)) {
        const hashing = commandLines(paths, (path) => path.length)
          .map((some) => git.line(["hash-object", "-w", "--", ...some]));
        openTreeWriter();
        const ids = (await Promise.all(hashing)).flatMap((lines) => lines.split("\n"));
        return new Map(paths.map((path, at) => [path, { mode: Mode.file, id: ids[at] ?? "" }]));
      }
      // An index of just these files gets Git's own treatment of modes, links and names, whatever the real one's size.
      const options = { env: { GIT_INDEX_FILE: `${scratch}/index` }, config: PLAIN_INDEX };
      const seeds = paths.flatMap((path) => {
        const entry = precedents.get(path);
        return entry === undefined ? [] : [`${entry.mode} ${entry.id}\t${path}`];
      });
      if (seeds.length > 0) {
        await git.bytes(["update-index", "-z", "--index-info"], { ...options, input: terminated(seeds) });
      }
      const adding = git.bytes(["update-index", "--add", "-z", "--stdin"], {
        ...options,
        input: terminated(paths),
      });
      openTreeWriter(); // It starts up while the files are read.
      await adding;
      return new Map((await git.fields(["ls-files", "-z", "--stage"], options)).map((field) => {
        const [, mode = "", id = "", path = ""] = STAGED.exec(field) ?? [];
        return [path, { mode, id }];
      }));
    },

    async storeEdit(path, blob, edit) {
      const [stored, text] = blob === undefined ? [] : (await Promise.all([
        read(blob),
        git.bytes(["cat-file", "--filters", `--path=${path}`, blob]),
      ])).map(decode);
      const input = edit(text);
      if (input === undefined) return undefined;
      // `git add` leaves CRLF alone in a file that was stored with it; `hash-object` would convert every line.
      const filters = stored === text && stored?.includes("\r\n") ? "--no-filters" : `--path=${path}`;
      return git.line(["hash-object", "-w", "--stdin", filters], { input });
    },

    async storeTree(tree) {
      const file = `${scratch}/tree-${treesWritten++}`;
      Deno.writeFileSync(file, tree);
      return (await openTreeWriter().ask(file)).line;
    },

    storeCommit({ tree, parent, message, signed, author, committer }) {
      const stored = git.line([
        "commit-tree",
        ...(signed ? ["-S"] : []),
        ...(parent === null ? [] : ["-p", parent]),
        tree,
      ], {
        input: message,
        config: ["i18n.commitEncoding=UTF-8"],
        env: {
          GIT_AUTHOR_NAME: author.name,
          GIT_AUTHOR_EMAIL: author.email,
          GIT_COMMITTER_NAME: committer.name,
          GIT_COMMITTER_EMAIL: committer.email,
        },
      });
      close().catch(() => {}); // Disposal reports it.
      return stored;
    },

    [Symbol.asyncDispose]: close,
  };
}
