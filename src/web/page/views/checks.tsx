import { useState } from "hono/jsx/dom";
import type { Overview } from "../../../app/dashboard/overview.ts";
import type { Diagnostic } from "../../../domain/checks/diagnostic.ts";
import { Badge, Card, Empty, Figure, Heading, Problems } from "../parts/basics.tsx";
import { headingOf } from "../words/headings.ts";
import { t } from "../words/words.ts";

const [FEW, MORE] = [3, 100];

function Group({ code, found }: { code: string; found: ReadonlyArray<Diagnostic> }) {
  const [most, setMost] = useState(FEW);
  const heading = headingOf(code);
  return (
    <Card
      title={heading ?? code}
      count={found.length}
      aside={
        <span class="flags">
          {heading && <code class="hint wide">{code}</code>}
          <Badge of={found[0]?.severity ?? ""} />
        </span>
      }
    >
      <Problems of={found.slice(0, most)} headed />
      {found.length > most && (
        <button type="button" class="fold hint" onClick={() => setMost(most + MORE)}>
          {t("{0} more", found.length - most)}
        </button>
      )}
    </Card>
  );
}

export const Diagnostics = ({ of }: { of: ReadonlyArray<Diagnostic> }) => (
  <div class="stack">
    {[...Map.groupBy(of, ({ severity, code }) => `${severity} ${code}`)].map(([key, found]) => (
      <Group key={key} code={found[0]?.code ?? ""} found={found} />
    ))}
  </div>
);

export const Checks = ({ overview: { tasks, failures, warnings } }: { overview: Overview }) => (
  <div class="page">
    <Heading title={t("Checks")} about={t("What harness check finds, each with its fix.")} />
    <div class="figures">
      <Figure value={tasks.length} label={t("Tasks")} />
      <Figure value={failures.length} label={t("Check failures")} tone={failures.length > 0 ? "bad" : "good"} />
      <Figure value={warnings.length} label={t("Warnings")} />
    </div>
    {failures.length + warnings.length === 0 && <Empty icon="shield" title={t("All checks pass")} />}
    <Diagnostics of={[...failures, ...warnings]} />
  </div>
);
