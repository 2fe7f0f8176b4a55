// One random sequence of commands and faults, from `init` until every task is closed.
import assert from "node:assert/strict";
import { Dice } from "../support/dice.ts";
import { type Act, Acts, SCRIPTS } from "./acts.ts";
import { lacks } from "./model.ts";
import { Referee } from "./referee.ts";
import { type Fault, type Setup, SOURCES, World } from "./world.ts";

const MOST_OPEN = 2;
/** More than the steps from any state to a closed task. */
const MOST_STEPS_TO_CLOSE = 30;

class Sequence {
  readonly #acts: Acts;
  #started = 0;

  constructor(readonly dice: Dice, readonly referee: Referee) {
    this.#acts = new Acts(dice);
  }

  get #open(): Array<string> {
    return Object.entries(this.referee.model).filter(([, { state }]) => state !== "closed").map(([name]) => name);
  }

  #start(): Act {
    return this.#acts.start(`t${++this.#started}`, this.dice.chance(0.2));
  }

  #onward(name: string): Act {
    const task = this.referee.model[name]!;
    const idOf = (mark: string) => new RegExp(`^\\| (\\S+) .*${mark}`, "m").exec(this.referee.world.textOf(name))![1]!;
    const [lack] = lacks(task);
    // A submission needs progress, which a run is.
    const idle = lack === "submission" && Object.keys(task.runs).length === 0;
    return this.#acts.towards(idle ? "run" : lack, name, task, idOf);
  }

  #anyAct(name: string): Act {
    const task = this.referee.model[name]!;
    if (task.state === "closed") return this.dice.chance(0.8) ? this.#acts.reopen(name) : this.#acts.remark(name);
    if (this.dice.chance(0.45)) return this.#onward(name);
    if (this.dice.chance(0.55)) return this.#acts.remark(name);
    return this.dice.chance(0.5) ? this.#acts.setback(name, task) : this.#acts.complete(name);
  }

  #anyFault(name: string): Fault {
    const { dice } = this;
    const [own = "."] = this.referee.world.foldersOf(name);
    const folders = [".", ".git", ".git/refs", ".harness-local", ".harness-local/pending", own.split("/")[0]!, own];
    return dice.pick<Fault>([
      { kind: "kill at step", step: 1 + dice.below(dice.pick([12, 60])) },
      { kind: "kill in time", share: 0.5 + 0.6 * dice.fraction() },
      { kind: "full disk", blocksLeft: dice.below(dice.pick([4, 24])) },
      { kind: "read-only", folder: dice.pick(folders) },
    ]);
  }

  async round(): Promise<void> {
    const { dice, referee } = this;
    const open = this.#open;
    const all = Object.keys(referee.model);
    const name = dice.pick(open.length > 0 && dice.chance(0.9) ? open : all) as string | undefined;
    const task = referee.model[name ?? ""];
    if (dice.chance(0.1)) referee.edit(dice.pick(SOURCES));
    if (dice.chance(0.1)) await referee.commit();

    // The gate is tried hardest where just one thing is wrong.
    if (name && task && task.state !== "closed" && lacks(task).length === 0 && dice.chance(0.5)) {
      if (dice.chance(0.4)) referee.edit(dice.pick(SOURCES));
      else await referee.play([this.#acts.setback(name, task)]);
      if (dice.chance(0.3) && lacks(referee.model[name]!).length > 1) await referee.play([this.#onward(name)]);
      return void await referee.play([this.#acts.complete(name)]);
    }
    const begins = name === undefined || (open.length < MOST_OPEN && dice.chance(open.length === 0 ? 0.6 : 0.08));
    const acts = [begins ? this.#start() : this.#anyAct(name)];
    if (name && dice.chance(0.2)) acts.push(...dice.some(3, () => this.#anyAct(dice.pick([name, name, ...open]))));
    if (dice.chance(0.5)) return void await referee.play(acts);
    // What mends a fault is either a writer or, otherwise, the check that follows.
    const bystander = open.find((other) =>
      acts.every(({ task, args }) => task !== other || args[0] !== "task-complete")
    );
    const next = bystander && dice.chance(0.5) ? this.#acts.validate(bystander, SCRIPTS[0]!, true) : undefined;
    await referee.play(acts, this.#anyFault(acts[0]!.task), next);
  }

  /** No fault may leave a task that cannot be finished. */
  async closeAll(): Promise<void> {
    if (this.#open.length === 0) await this.referee.play([this.#start()]);
    // However short a sequence is, it has one write that cannot succeed and one closing that must not.
    await this.referee.play([this.#acts.note(this.#open[0]!)], { kind: "full disk", blocksLeft: 0 });
    this.referee.edit(SOURCES[0]!);
    for (const name of this.#open) {
      await this.referee.play([this.#acts.complete(name)]);
      const steps = [this.#acts.resume(name), ...SCRIPTS.map((script) => this.#acts.validate(name, script, true))];
      for (let taken = 0; this.#open.includes(name); taken++) {
        const worked = await this.referee.play([steps[taken] ?? this.#onward(name)]);
        assert(worked && taken < MOST_STEPS_TO_CLOSE, `${name} cannot be closed`);
      }
    }
    await this.referee.check();
    await this.referee.assertTidy();
  }
}

/** Gives the referee's tally. A failure tells the seed and the sequence. */
export async function playSequence(
  seed: number,
  rounds: number,
  chosen?: Partial<Setup>,
): Promise<Map<string, number>> {
  const dice = new Dice(seed);
  const setup: Setup = {
    layout: dice.pick(["v1", "v2"] as const),
    gitOnPath: dice.chance(0.8),
    commits: dice.chance(0.9),
    mounts: dice.chance(0.7),
    ...chosen,
  };
  await using world = await World.create(setup);
  const referee = new Referee(world);
  const sequence = new Sequence(dice, referee);
  try {
    for (let round = 0; round < rounds; round++) await sequence.round();
    await sequence.closeAll();
    return referee.tally;
  } catch (cause) {
    const head = `Seed ${seed}, ${JSON.stringify({ ...setup, mounts: world.mounted })}`;
    throw new Error([head, ...referee.log, cause instanceof Error ? cause.message : cause].join("\n"), { cause });
  }
}
