// Plays rounds of commands in a world, and holds what happens against the model.
import assert from "node:assert/strict";
import type { Json, Result } from "../support/repo.ts";
import type { Act } from "./acts.ts";
import { afterEdit, lacks, type Model, outcomes } from "./model.ts";
import { type Fault, KILLED, type World } from "./world.ts";

const CRASH = /^\s+at .*:\d+:\d+|Uncaught|panicked|internal-error|did not expect this/m;
const CLOSED = /^## Current Status\s+done$/m;
/** What Git itself, or a kill, may leave in the work tree. */
const LITTER = "git fsck --no-dangling --no-progress >&2; find . -name '*.harness-tmp' -o -name '*.lock'";

export class Referee {
  readonly log: Array<string> = [];
  /** How often each command was acknowledged, refused or killed, and each fault made a command fail. */
  readonly tally = new Map<string, number>();
  /** Callers that ran at once may have taken their turns in any order, so more than one model can be right. */
  #models: ReadonlyArray<Model> = [{}];
  /** The task of each mark that was acknowledged, or has been seen. */
  readonly #marks = new Map<string, string>();
  #edits = 0;

  constructor(readonly world: World) {}

  get model(): Model {
    return this.#models[0]!;
  }

  edit(path: string): void {
    this.log.push(`$ echo ${++this.#edits} >${path}`);
    this.world.repo.write(path, `${this.#edits}\n`);
    this.#models = this.#models.map(afterEdit);
  }

  async commit(): Promise<void> {
    this.log.push("$ git add -A; git commit");
    await this.world.repo.commit();
  }

  /** Gives whether all were acknowledged. `next` must succeed, and is the first command once the fault is lifted. */
  async play(acts: ReadonlyArray<Act>, fault: Fault = { kind: "none" }, next?: Act): Promise<boolean> {
    const results = await this.#perform(acts, fault);
    const disturbed = fault.kind !== "none" || acts.length > 1;
    if (next !== undefined) {
      const [result] = await this.#perform([next], { kind: "none" });
      assert.equal(result?.code, 0, `The next command does not work\n${result?.stdout}${result?.stderr}`);
    }
    if (disturbed) await this.check();
    const played = acts.map((act, index) => ({ act, code: results[index]!.code }));
    this.#judge([played, next ? [{ act: next, code: 0 }] : []]);
    return played.every(({ act, code }) => code === (act.exit ?? 0));
  }

  /** An open finding fails it by design. */
  async check(): Promise<void> {
    const { code, stdout, stderr } = await this.world.repo.run("check", "--json");
    assert.doesNotMatch(stdout + stderr, CRASH);
    const { failures } = JSON.parse(stdout);
    const passes = code === 0 || failures?.every(({ code }: Json) => code === "open-blocking-finding");
    assert(passes, `check fails\n${stdout}${stderr}`);
  }

  async assertTidy(): Promise<void> {
    assert.equal(await this.world.repo.sh(LITTER), "", "Temporary files are left");
  }

  async #perform(acts: ReadonlyArray<Act>, fault: Fault): Promise<Array<Result>> {
    if (fault.kind !== "none") this.log.push(`# ${Object.entries(fault).flat().slice(1).join(" ")}`);
    const results = await this.world.perform(acts, fault);
    for (const [index, { code, stdout, stderr }] of results.entries()) {
      const { args, exit = 0 } = acts[index]!;
      const outcome = code === exit ? "ok" : code === KILLED ? "killed" : "refused";
      const why = outcome === "refused" ? [...new Set(stdout.match(/(?<="code":")[^"]+|(?<=error: ).*/g))] : [];
      this.log.push(`$ harness ${args.join(" ")}${acts.length > 1 ? " &" : ""}  # ${outcome} [${code}] ${why}`);
      for (const key of [`${args[0]} ${outcome}`, `${fault.kind} ${outcome}`]) {
        this.tally.set(key, (this.tally.get(key) ?? 0) + 1);
      }
      assert.doesNotMatch(stdout + stderr, CRASH, `A crash\n${stdout}${stderr}`);
      const mayDie = index === 0 && fault.kind.startsWith("kill");
      assert([exit, 1, mayDie && KILLED].includes(code), `An unknown exit code\n${stdout}${stderr}`);
    }
    return results;
  }

  /** The rounds came one after the other, and the commands of each in any order. */
  #judge(rounds: ReadonlyArray<ReadonlyArray<{ readonly act: Act; readonly code: number }>>): void {
    const names = new Set([...Object.keys(this.model), ...rounds.flat().map(({ act }) => act.task)]);
    const texts = new Map([...names].map((task) => [task, this.world.textOf(task)]));
    const isThere = (task: string, mark: string | undefined) => mark !== undefined && texts.get(task)!.includes(mark);

    for (const { act: { task, mark, shows, exit = 0 }, code } of rounds.flat()) {
      if (code === 1) assert(!isThere(task, mark), `${mark} was refused, and yet written`);
      else if (mark !== undefined && (code === exit || isThere(task, mark))) this.#marks.set(mark, task);
      if (shows && code === exit && rounds.flat().length === 1) {
        assert(shows.test(texts.get(task)!), `An acknowledged write is lost: ${shows}`);
      }
    }
    for (const [mark, task] of this.#marks) assert(isThere(task, mark), `An acknowledged write is lost: ${mark}`);

    const lacking = Object.entries(this.model).map(([name, task]) => `${name} lacked: ${lacks(task)}`).join("; ");
    let models = this.#models;
    for (const round of rounds) {
      const landed = round.map(({ act }) => act).filter(({ task, mark }) => isThere(task, mark));
      models = models.flatMap((model) => outcomes(model, landed));
    }
    assert(models.length > 0, `A task closed without its proof. ${lacking}`);
    models = models.filter((model) =>
      [...texts].every(([task, text]) => CLOSED.test(text) === (model[task]?.state === "closed"))
    );
    assert(models.length > 0, "The tasks that say done are not those that were closed");
    this.#models = [...new Map(models.map((model) => [JSON.stringify(model), model])).values()];
  }
}
