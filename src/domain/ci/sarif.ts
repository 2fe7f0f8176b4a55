// A check as a SARIF 2.1.0 log.
import type { Diagnostic } from "../checks/diagnostic.ts";
import { explained, type Report } from "./report.ts";

const uriOf = (path: string): string => path.toWellFormed().split("/").map(encodeURIComponent).join("/");

/** SARIF reads `[text](target)` in a message as a link. */
const messageOf = (diagnostic: Diagnostic) => ({
  text: explained(diagnostic).replace(/\[([^[\]]*)\](?=\()/g, "\\[$1\\]"),
});

/** Code scanning wants a place and a line for each result, even for one that is about the whole project. */
const locationOf = ({ file, line }: Diagnostic) => ({
  physicalLocation: {
    artifactLocation: { uri: uriOf(file || "."), uriBaseId: "%SRCROOT%" },
    region: { startLine: Math.max(line, 1) },
  },
});

export function sarifLog({ diagnostics, completed }: Report, version: string): object {
  const [results, errors] = completed ? [diagnostics, []] : [[], diagnostics];
  const codes = [...new Set(results.map(({ code }) => code))];
  return {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [{
      tool: { driver: { name: "harness", version, rules: codes.map((id) => ({ id })) } },
      invocations: [{
        executionSuccessful: completed,
        toolExecutionNotifications: errors.map((one) => (
          { level: "error", descriptor: { id: one.code }, message: messageOf(one) }
        )),
      }],
      // An empty list would say that all is well.
      ...completed && {
        results: results.map((one) => ({
          ruleId: one.code,
          ruleIndex: codes.indexOf(one.code),
          level: one.severity === "failure" ? "error" : "warning",
          message: messageOf(one),
          locations: [locationOf(one)],
        })),
      },
    }],
  };
}
