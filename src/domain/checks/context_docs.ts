// A context document says what kind it is, where its facts come from and how far they can be trusted.
import { anyPhrase } from "../markdown/inline.ts";
import type { Layout } from "../project/layout.ts";
import { baseName, joinPath, parentOf } from "../project/paths.ts";
import type { Reader } from "../project/reader.ts";
import type { Problem } from "./diagnostic.ts";
import { orUnreadable } from "./unreadable.ts";

interface Marker {
  readonly name: string;
  readonly pattern: RegExp;
}

const mention = (name: string, ...others: ReadonlyArray<string>): Marker => ({
  name,
  pattern: anyPhrase([name, ...others]),
});

/** A `Label: value` line, or a table column of that name. */
function lineOrColumn(name: string, translation: string, value: string): Marker {
  const label = `(?:${name}|${translation})`;
  const column = `\\|[ \\t]*${label}[ \\t]*(?:\\||$)|^${label}[ \\t]*\\|`;
  return { name, pattern: new RegExp(`${label}[ \\t]*[:：][ \\t]*(?:${value})|${column}`, "im") };
}

const TYPE: Marker = { name: "Context Doc Type", pattern: /(?:Context Doc Type|上下文文档类型)[ \t]*[:：][ \t]*\S/i };
const PROVENANCE = [
  mention("Source Evidence", "来源证据"),
  lineOrColumn("Last Verified", "最近验证", "\\S"),
  lineOrColumn("Confidence", "信心", "(?:high|medium|low|unknown)\\b|高|中|低|未知"),
];
const SERVICE_CATALOG = [mention("Service / Component", "服务 / 组件"), mention("Interfaces", "接口")];
const EXTERNAL_CONTEXT = [
  mention("Development Use", "开发用途"),
  mention("Do Not Assume", "不要假设"),
  mention("Mocks / Stubs", "Mock / Stub", "模拟 / 桩"),
];
const INTEGRATION = [
  mention("Contract Type", "合同类型"),
  mention("Auth", "认证"),
  mention("Payload", "载荷"),
  mention("Errors", "错误"),
  mention("Contract Tests", "合同测试"),
];

const FIXES = {
  "context-doc-type-missing": "Add a line such as `Context Doc Type: system-map` under the title.",
  "context-doc-provenance-missing":
    "Add `Source Evidence`, `Last Verified` and `Confidence` (high, medium, low or unknown), as lines or table columns.",
  "context-doc-section-missing": "Add a heading or a table column for each missing name.",
};

const ARCHIVE = /^_?archived?$/i;

function sectionsOf({ context }: Layout, file: string): ReadonlyArray<Marker> {
  const folder = parentOf(file);
  if (file === joinPath(context.architecture, "service-catalog.md")) return SERVICE_CATALOG;
  if (folder === joinPath(context.development, "external-context")) return EXTERNAL_CONTEXT;
  const holdsContracts = folder === context.integrations || folder === joinPath(context.integrations, "third-party");
  return holdsContracts && !baseName(file).startsWith("_") ? INTEGRATION : [];
}

function checkDocument(layout: Layout, file: string, markdown: string): Array<Problem> {
  const text = markdown.replace(/[*`]/g, "");
  const demand = (code: keyof typeof FIXES, markers: ReadonlyArray<Marker>): Array<Problem> => {
    const missing = markers.filter(({ pattern }) => !pattern.test(text)).map(({ name }) => name);
    if (missing.length === 0) return [];
    const message = `context document lacks ${missing.join(", ")}`;
    return [{ code, level: "contract", file, line: 0, message, fix: FIXES[code] }];
  };
  const untyped = demand("context-doc-type-missing", [TYPE]);
  if (baseName(file) === "README.md") return untyped;
  return [
    ...untyped,
    ...demand("context-doc-provenance-missing", PROVENANCE),
    ...demand("context-doc-section-missing", sectionsOf(layout, file)),
  ];
}

export function checkContextDocs(layout: Layout, reader: Reader): Array<Problem> {
  const checkFolder = (folder: string): Array<Problem> =>
    orUnreadable(() =>
      reader.list(folder).flatMap(({ name, kind }) => {
        const path = joinPath(folder, name);
        if (kind === "folder") return ARCHIVE.test(name) ? [] : checkFolder(path);
        if (kind !== "file" || !name.endsWith(".md")) return [];
        return orUnreadable(() => checkDocument(layout, path, reader.text(path) ?? ""));
      })
    );
  return Object.values(layout.context).flatMap(checkFolder);
}
