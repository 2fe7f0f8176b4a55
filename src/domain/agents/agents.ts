// What each coding agent reads, and in which form.
export const AGENT_NAMES = ["claude", "codex", "gemini", "cursor"] as const;
export type AgentName = typeof AGENT_NAMES[number];

export type Hook = "session-start" | "stop";

/** The folder bears the name that coding-agent-harness used, so that an agent never finds both tools' skills. */
export const skillIn = (folder: string): string => `${folder}/skills/coding-agent-harness/SKILL.md`;

export const SHARED_INSTRUCTIONS = "AGENTS.md";

export interface Agent {
  readonly skill: string;
  readonly instructions: string;
  readonly hooks: string;
  readonly mcp: string;
  readonly events: Readonly<Record<Hook, string>>;
  /** Whether an event lists its commands itself, and not in groups with a matcher. */
  readonly flat: boolean;
  /** 30 seconds, in the agent's own unit. */
  readonly timeout: number;
  /** Whether its JSON may hold comments. */
  readonly comments: boolean;
  /** What is left for a person to do in the agent. */
  readonly approval: string;
}

const USUAL = {
  skill: skillIn(".agents"),
  instructions: SHARED_INSTRUCTIONS,
  events: { "session-start": "SessionStart", "stop": "Stop" },
  flat: false,
  timeout: 30,
  comments: false,
};

export const AGENTS: Readonly<Record<AgentName, Agent>> = {
  claude: {
    ...USUAL,
    skill: skillIn(".claude"),
    instructions: "CLAUDE.md",
    hooks: ".claude/settings.json",
    mcp: ".mcp.json",
    approval: "Start Claude Code here, and approve the MCP server",
  },
  codex: {
    ...USUAL,
    hooks: ".codex/hooks.json",
    mcp: ".codex/config.toml",
    approval: "Start Codex here, and trust the project and its two hooks",
  },
  gemini: {
    ...USUAL,
    instructions: "GEMINI.md",
    hooks: ".gemini/settings.json",
    mcp: ".gemini/settings.json",
    events: { "session-start": "SessionStart", "stop": "AfterAgent" },
    timeout: 30_000,
    comments: true,
    approval: "Start Gemini CLI here, and trust the folder",
  },
  cursor: {
    ...USUAL,
    hooks: ".cursor/hooks.json",
    mcp: ".cursor/mcp.json",
    events: { "session-start": "sessionStart", "stop": "stop" },
    flat: true,
    comments: true,
    approval: "Open this folder in Cursor, and enable the MCP server",
  },
};

/** Whether a command line runs one of our hooks, in any way: through npx, say, or by a path. */
export const runsHook = (command: string, hook: Hook): boolean =>
  new RegExp(String.raw`\bharness\S* hook ${hook}(?![\w-])`).test(command);
