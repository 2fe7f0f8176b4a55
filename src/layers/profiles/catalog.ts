import { Refused } from "../../domain/errors.ts";
import { GENERIC } from "../../domain/profiles/built_in.ts";
import { calledFor, merged } from "../../domain/profiles/match.ts";
import type { Matches, Profile, Resolution } from "../../domain/profiles/profile.ts";
import type { Binding, Mention } from "../../domain/profiles/read.ts";
import { compareText, isWithin, parentOf } from "../../domain/project/paths.ts";
import type { Reader } from "../../domain/project/reader.ts";
import { suggest } from "../../domain/suggest.ts";
import type { ProfileQuery, Survey } from "../../services/profiles.ts";
import { findRepository, fromProject, type Repository } from "../git/repository.ts";
import { faultAt, readSources, withInstructions } from "./sources.ts";
import { expand, realPath, type Variables } from "./user_files.ts";

interface Bound extends Binding {
  readonly by: "target" | "worktree";
  /** Absolute, real, and without a last slash. */
  readonly folder: string;
}

/** The profiles that a project can see, and which of them holds where. It throws `Unreadable`. */
export class Catalog {
  readonly #sources: ReturnType<typeof readSources>;
  readonly #repository: Repository;
  /** In the order in which they are tried. */
  readonly #bound: ReadonlyArray<Bound>;

  constructor(
    private readonly root: string,
    reader: Reader,
    private readonly env: Variables,
    profilesDir: string | undefined,
  ) {
    this.#sources = readSources(root, reader, env, profilesDir);
    this.#repository = findRepository(root, {}) ?? { top: root, prefix: "", gitDir: "", commonDir: "" };
    const { top, commonDir } = this.#repository;
    const common = commonDir && realPath(commonDir);
    const bound = (this.#sources.user?.bindings ?? []).flatMap((binding): Array<Bound> => {
      const folder = realPath(expand(binding.path.value, parentOf(binding.path.file), env))?.replace(/\/$/, "");
      if (folder === undefined) return [];
      const other = findRepository(folder, {});
      return other !== undefined && other.top !== top && realPath(other.commonDir) === common
        ? [{ ...binding, by: "worktree", folder: other.prefix ? `${top}/${other.prefix}` : top }]
        : [{ ...binding, by: "target", folder }];
    });
    const isMapped = ({ by }: Bound): number => Number(by === "worktree");
    this.#bound = bound.toReversed().sort((a, b) => isMapped(a) - isMapped(b) || b.folder.length - a.folder.length);
  }

  #unknown(name: string): { reason: string; hint: string } {
    const names = [...this.#sources.profiles.keys()].sort(compareText);
    const [near] = suggest(name.toLowerCase(), names, String);
    const hint = near ? `Did you mean ${near}?` : `The profiles are: ${names.join(", ")}`;
    return { reason: `There is no profile ${JSON.stringify(name)}`, hint };
  }

  #chosen(named: Mention, by: Resolution["by"], binding?: Bound): Resolution {
    const profile = this.#sources.profiles.get(named.value);
    if (profile) return { profile, by, file: named.file, binding };
    const { reason, hint } = this.#unknown(named.value);
    throw faultAt(named, reason, hint);
  }

  #named(name: string): Resolution | Refused {
    const profile = this.#sources.profiles.get(name);
    if (profile) return { profile, by: "flag", file: undefined, binding: undefined };
    const { reason, hint } = this.#unknown(name);
    return new Refused({ code: "profile-not-found", message: reason, hint });
  }

  /** The profile in force at an absolute path. */
  #at(path: string): Resolution {
    const { chosen, user, profiles } = this.#sources;
    if (chosen) return this.#chosen(chosen, "project");
    const bound = this.#bound.find(({ folder }) => isWithin(path, folder));
    if (bound) return this.#chosen(bound.profile, bound.by, bound);
    if (user?.defaultProfile) return this.#chosen(user.defaultProfile, "user-default");
    return { profile: profiles.get(GENERIC.name) ?? GENERIC, by: "default", file: undefined, binding: undefined };
  }

  #isInside(folder: string | undefined): folder is string {
    return folder !== undefined && folder !== this.root && isWithin(folder, this.root);
  }

  resolved(): Profile {
    const at = (folder: string): Profile => withInstructions(this.#at(folder).profile, this.root, this.env);
    const own = at(this.root);
    const inner = this.#bound.flatMap(({ folder }) => this.#isInside(folder) ? at(folder).reviews : []);
    const reviews = [...own.reviews, ...inner];
    return { ...own, reviews: reviews.filter((one) => one === reviews.find(({ name }) => name === one.name)) };
  }

  survey({ name, folder }: ProfileQuery): Survey | Refused {
    const found = name === undefined ? this.#at(folder ? `${this.root}/${folder}` : this.root) : this.#named(name);
    return found instanceof Refused ? found : {
      ...found,
      profile: withInstructions(found.profile, this.root, this.env),
      profiles: [...this.#sources.profiles.values()].sort((a, b) => compareText(a.name, b.name)),
      config: this.#sources.user?.file,
    };
  }

  match(paths: ReadonlyArray<string>, { name }: ProfileQuery): Matches | Refused {
    const main = name === undefined ? this.#at(this.root) : this.#named(name);
    if (main instanceof Refused) return main;
    const absolute = (path: string): string => `${this.#repository.top}/${fromProject(this.#repository, path)}`;
    const scopes = [{ ...main, paths }];
    if (name === undefined && this.#bound.length > 0) {
      for (const [folder, inside] of Map.groupBy(paths, (path) => this.#at(absolute(path)).binding?.folder)) {
        if (this.#isInside(folder)) scopes.push({ ...this.#at(folder), paths: inside });
      }
    }
    const called = (rules: "requiredWhen" | "appliesWhen") =>
      merged(scopes.flatMap(({ profile, binding, paths }) => {
        const { top } = this.#repository;
        const bases = [...new Set([top, this.root, binding?.folder ?? top])].filter((base) => isWithin(base, top));
        return calledFor(profile, rules, paths, (path) => {
          const full = absolute(path);
          return bases.filter((base) => full.startsWith(`${base}/`)).map((base) => full.slice(base.length + 1));
        });
      }));
    return { required: called("requiredWhen"), suggested: called("appliesWhen") };
  }
}
