// A check as the workflow commands that GitHub turns into annotations.
import { type Diagnostic, placeOf } from "../checks/diagnostic.ts";
import { explained, type Report } from "./report.ts";

const asData = (text: string): string => text.replace(/[%\r\n]/g, encodeURIComponent);

const asProperty = (text: string): string => text.replace(/[%\r\n:,]/g, encodeURIComponent);

function annotation(diagnostic: Diagnostic): string {
  const { severity, file, line, code } = diagnostic;
  const properties = Object.entries({ ...file && { file }, ...file && line > 0 && { line }, title: code })
    .map(([name, value]) => `${name}=${asProperty(String(value))}`);
  // The job's log shows the message alone.
  const message = `${file && `${placeOf(diagnostic)}: `}${explained(diagnostic)}`;
  return `::${severity === "failure" ? "error" : "warning"} ${properties.join(",")}::${asData(message)}`;
}

export const workflowCommands = ({ diagnostics, verdict }: Report): string =>
  [...diagnostics.map(annotation), asData(verdict)].join("\n");
