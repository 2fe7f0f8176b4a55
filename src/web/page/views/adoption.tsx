import type { Overview } from "../../../app/dashboard/overview.ts";
import { Badge, Card, Command, Facts, Figure, Heading, Notice } from "../parts/basics.tsx";
import { word } from "../words/terms.ts";
import { t } from "../words/words.ts";
import { Diagnostics } from "./checks.tsx";

export function Adoption({ overview: { adoption, tasks, warnings } }: { overview: Overview }) {
  const gaps = warnings.filter((warning) => warning.adoption);
  const share = (count: number): string => `${count} / ${tasks.length}`;
  return (
    <div class="page">
      <Heading title={t("Adoption")} about={t("How much of the project is in the format that harness checks.")} />
      <div class="figures">
        <Figure value={share(adoption.withBrief)} label={t("Have a brief")} />
        <Figure value={share(adoption.withPhases)} label={t("Have phases")} />
        <Figure value={share(adoption.withRecords)} label={t("Have records")} />
        <Figure value={gaps.length} label={t("Gaps")} />
      </div>
      <Notice tone={adoption.adopting ? "info" : "good"}>
        {adoption.adopting
          ? t("The project is still adopting the format, so gaps are warnings. To plan the rest:")
          : t("The project is checked strictly.")}
        {adoption.adopting && <Command text="harness migrate-plan" />}
      </Notice>
      <Card title={t("Project")}>
        <Facts
          of={[
            [t("Layout"), `${adoption.layout} (${adoption.mode})`],
            [
              t("Capabilities"),
              <span class="flags">{adoption.capabilities.map(({ name }) => <Badge of={name} />)}</span>,
            ],
            ...adoption.classes.map(({ name, count }) => [word(name), String(count)] as const),
          ]}
        />
      </Card>
      <Diagnostics of={gaps} />
    </div>
  );
}
