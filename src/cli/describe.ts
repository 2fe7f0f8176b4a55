import * as Command from "effect/cli/Command";

/** Gives a command its line of help and its examples. */
export const describe =
  (description: string, ...examples: ReadonlyArray<string>) =>
  <Name extends string, Input, ContextInput, E, R>(command: Command.Command<Name, Input, ContextInput, E, R>) =>
    command.pipe(Command.withDescription(description), Command.withExamples(examples.map((command) => ({ command }))));
