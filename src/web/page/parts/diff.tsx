import { useState } from "hono/jsx/dom";
import type { Judged } from "../../../app/dashboard/task.ts";
import type { FileDiff, Hunk } from "../../../domain/proof/diff.ts";
import { word } from "../words/terms.ts";
import { t } from "../words/words.ts";
import { Badge, Card } from "./basics.tsx";
import { Icon } from "./icons.tsx";

/** These can make code read as something that it is not. */
const spelledOut = (line: string): string =>
  line.replace(/[\u202a-\u202e\u2066-\u2069]/g, (mark) => `⟨U+${mark.charCodeAt(0).toString(16).toUpperCase()}⟩`);

const KINDS: Readonly<Record<string, string>> = { "+": "added", "-": "removed", "\\": "gap" };

function rowsOf({ oldStart, newStart, lines }: Hunk) {
  let [before, after] = [oldStart, newStart];
  return lines.map((line) => {
    const sign = line[0] ?? " ";
    return (
      <tr class={KINDS[sign]}>
        <td>{" -".includes(sign) ? String(before++) : ""}</td>
        <td>{" +".includes(sign) ? String(after++) : ""}</td>
        <td>{sign}</td>
        <td>{spelledOut(line.slice(1))}</td>
      </tr>
    );
  });
}

const Tally = ({ files }: { files: ReadonlyArray<FileDiff> }) => (
  <span class="tally">
    <span class="good">+{String(files.reduce((sum, { added }) => sum + added, 0))}</span>{" "}
    <span class="bad">−{String(files.reduce((sum, { removed }) => sum + removed, 0))}</span>
  </span>
);

/** Files start open until about this many lines are showing. */
const OPEN_LINES = 1500;

function File({ file, startsOpen }: { file: FileDiff; startsOpen: boolean }) {
  const [chosen, setOpen] = useState<boolean | undefined>(undefined);
  const open = chosen ?? startsOpen;
  return (
    <div class="file">
      <button type="button" class="fold" aria-expanded={String(open)} data-step onClick={() => setOpen(!open)}>
        <Icon name="chevron" />
        <code class="grow">{spelledOut(file.path)}</code>
        {file.change !== "modified" && <Badge of={file.change} />}
        {file.sinceReview && <Badge of={`${file.sinceReview}-since-review`} />}
        {file.omitted === null && <Tally files={[file]} />}
      </button>
      {open && file.hunks.length === 0 && <p class="hint pad">{word(file.omitted ?? "no-lines")}</p>}
      {open && file.hunks.map((hunk) => (
        <table class="lines">
          <tbody>{rowsOf(hunk)}</tbody>
        </table>
      ))}
    </div>
  );
}

export function Diff({ diff: { files, base, started } }: { diff: Judged["diff"] }) {
  let lines = 0;
  return (
    <Card
      title={t("Changes")}
      count={files.length}
      aside={base && files.length > 0 && (
        <span class="hint">
          {t("since {0}", base.slice(0, 7))} <Tally files={files} />
        </span>
      )}
    >
      {!started && (
        <p class="hint pad">{t("This task has no recorded start, so only uncommitted changes can be shown.")}</p>
      )}
      {started && files.length === 0 && <p class="hint pad">{t("The task has changed no file.")}</p>}
      {files.map((file) => {
        const unseen = file.sinceReview !== "same" && file.omitted !== "left-out";
        if (unseen) lines += file.added + file.removed;
        return <File key={file.path} file={file} startsOpen={unseen && lines <= OPEN_LINES} />;
      })}
    </Card>
  );
}
