// The parts of a manifest that name files for a new task: resources, evidence and the audit.
import { EVIDENCE_TYPES, type Named, type Preset, type Resource, type ResourceGroup } from "./preset.ts";
import type { Setting } from "./setting.ts";

/** Fails each value that has been seen before. */
function distinct(): (setting: Setting, value: string) => string {
  const seen = new Set<string>();
  return (setting, value) => {
    if (value !== "" && seen.has(value)) setting.fail(`repeats "${value}"`);
    seen.add(value);
    return value;
  };
}

/** A value that goes into an index's table as it is. */
function cell(setting: Setting): Setting {
  if (/[|\r\n]/.test(setting.required().text())) setting.fail("must not hold a pipe or a line break");
  return setting;
}

export function readResources(resources: Setting, group: ResourceGroup): Named<Resource> {
  const uniquePath = distinct();
  const uniqueId = distinct();
  return resources.get(group).each((resource) => {
    const destination = cell(resource.get("path"));
    const path = uniquePath(destination, destination.pathIn("the task"));
    if (path !== "" && (!path.startsWith(`${group}/`) || destination.text().endsWith("/"))) {
      destination.fail(`must be a file under ${group}/`);
    }
    if (path.toLowerCase() === `${group}/index.md`) destination.fail("must not be the index itself");
    const [source, template] = [resource.get("source"), resource.get("template")];
    if (source.isSet === template.isSet) resource.fail("needs exactly one of source and template");
    const index = resource.get("index");
    const id = cell(index.get("id"));
    return {
      path,
      source: source.packageFile(),
      template: template.packageFile(),
      index: {
        id: uniqueId(id, id.text()),
        type: index.get("type").text("preset"),
        summary: index.get("summary").text(),
        usedBy: index.get("usedBy").text("coordinator"),
        producedBy: index.get("producedBy").text("preset"),
      },
    };
  });
}

export function readRequiredReads(reads: Setting, references: Named<Resource>): Array<string> {
  const declared = Object.values(references).map(({ index }) => index.id);
  return reads.items().map((item) => {
    const id = item.text();
    if (!declared.includes(id)) item.fail(`has "${id}", which is the index.id of no reference`);
    return id;
  });
}

export function readEvidence(evidence: Setting): Preset["evidence"] {
  return {
    bundleDir: evidence.get("bundleDir").pathIn("the task", "artifacts/preset"),
    files: evidence.get("files").each((file, name) => {
      const type = file.get("type").oneOf(EVIDENCE_TYPES);
      const value = file.get("value").text();
      // Only a warning, because presets in use have such a value and must still load.
      if (type === "text" && !/^(?:inputs|values)\.[\w.-]+$/.test(value)) {
        file.get("value").warn("is not a path such as inputs.name or values.name, so it is taken as the text itself");
      }
      return { path: file.get("path").pathIn("the bundle", `${name}.txt`), type, value };
    }),
  };
}

export function readAudit(audit: Setting): Preset["audit"] {
  const unique = distinct();
  return {
    manifestRequired: audit.get("manifestRequired").mustBeTrue(),
    evidenceFiles: audit.get("evidenceFiles").items().map((item) => {
      const name = item.text();
      if (/^\.{0,2}$|[\\/]/.test(name)) item.fail(`has "${name}", which is not a bare file name`);
      return unique(item, name);
    }),
  };
}
