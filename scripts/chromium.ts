// The browser that the tests and the benchmark drive.
import assert from "node:assert/strict";
import type { Browser } from "playwright-core";

function findChromium(): string | undefined {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const paths = (Deno.env.get("PATH") ?? "").split(":").flatMap((folder) => names.map((name) => `${folder}/${name}`));
  return Deno.env.get("HARNESS_CHROMIUM") ?? paths.find((path) => {
    try {
      return Deno.statSync(path).isFile;
    } catch {
      return false;
    }
  });
}

export const CHROMIUM = findChromium();

export async function launch(): Promise<Browser> {
  assert(CHROMIUM, "There is no Chromium on PATH, and HARNESS_CHROMIUM names none");
  const { chromium } = await import("playwright-core");
  const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];
  return chromium.launch({ executablePath: CHROMIUM, args });
}
