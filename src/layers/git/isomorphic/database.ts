import { Errors, expandOid, readObject, resolveRef, writeObject } from "isomorphic-git";
import { exists } from "../../files.ts";
import { fs } from "./node_fs.ts";

/** A repository's objects and refs, through isomorphic-git. */
export class Database {
  readonly #where: { fs: typeof fs; gitdir: string; cache: object };

  constructor(gitdir: string, cache: object) {
    this.#where = { fs, gitdir, cache };
  }

  /** `undefined` if there is no such object, or it is of another type. */
  async find(oid: string, type?: "commit"): Promise<Uint8Array | undefined> {
    const found = await readObject({ ...this.#where, oid, format: "content" }).catch(unlessNotFound);
    return found?.format === "content" && found.type === (type ?? found.type) ? found.object as Uint8Array : undefined;
  }

  readonly read = async (id: string): Promise<Uint8Array> => {
    const bytes = await this.find(id);
    if (bytes === undefined) throw new Error(`object ${id} is missing`);
    return bytes;
  };

  write(type: "blob" | "tree" | "commit", object: Uint8Array): Promise<string> {
    return writeObject({ ...this.#where, type, object, format: "content" });
  }

  /** The ids of all objects that start with `oid`. */
  async expand(oid: string): Promise<ReadonlyArray<string>> {
    try {
      return [await expandOid({ ...this.#where, oid })];
    } catch (error) {
      return error instanceof Errors.AmbiguousError ? error.data.matches : unlessNotFound(error) ?? [];
    }
  }

  async resolve(ref: string): Promise<string | null> {
    const id = await resolveRef({ ...this.#where, ref }).catch(unlessNotFound);
    if (id === undefined && exists(`${this.#where.gitdir}/${ref}`)) throw new Error(`${ref} is damaged`);
    return id ?? null;
  }
}

function unlessNotFound(error: unknown): undefined {
  if (!(error instanceof Errors.NotFoundError)) throw error;
}
