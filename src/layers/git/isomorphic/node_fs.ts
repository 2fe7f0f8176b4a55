import type { PromiseFsClient } from "isomorphic-git";
import { parentOf } from "../../../domain/project/paths.ts";
import { encode } from "../bytes.ts";

const asNodeStats = (info: Deno.FileInfo) => ({
  ...info,
  isFile: () => info.isFile,
  isDirectory: () => info.isDirectory,
  isSymbolicLink: () => info.isSymlink,
});

/** The part of `node:fs` that isomorphic-git asks for, on Deno's calls, whose errors carry the same codes. */
export const fs: PromiseFsClient = {
  promises: {
    async readFile(path: string, options?: string | { encoding?: string }) {
      const isText = typeof options === "string" || options?.encoding !== undefined;
      return await (isText ? Deno.readTextFile(path) : Deno.readFile(path));
    },
    // An object is never written twice, so half of one, left by a crash, would stay for good.
    async writeFile(path: string, content: string | Uint8Array) {
      const temporary = `${parentOf(path)}/tmp_obj_${crypto.randomUUID()}`;
      await Deno.writeFile(temporary, typeof content === "string" ? encode(content) : content);
      await Deno.rename(temporary, path);
    },
    readdir: async (path: string) => (await Array.fromAsync(Deno.readDir(path))).map(({ name }) => name),
    stat: async (path: string) => asNodeStats(await Deno.stat(path)),
    lstat: async (path: string) => asNodeStats(await Deno.lstat(path)),
    mkdir: (path: string) => Deno.mkdir(path),
    rmdir: (path: string) => Deno.remove(path),
    unlink: (path: string) => Deno.remove(path),
    readlink: (path: string) => Deno.readLink(path),
    symlink: (target: string, path: string) => Deno.symlink(target, path),
  },
};
