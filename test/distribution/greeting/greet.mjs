import { readFileSync, writeFileSync } from "node:fs";
import process from "node:process";

const { targetRoot, task } = JSON.parse(readFileSync(process.env.HARNESS_PRESET_CONTEXT, "utf8"));
writeFileSync(`${targetRoot}/greeting.txt`, `Hello from ${task.id}\n`);
