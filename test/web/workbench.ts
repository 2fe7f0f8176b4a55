// A running `harness dev`, and a browser to look at it with.
import assert from "node:assert/strict";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { CHROMIUM, launch } from "../../scripts/chromium.ts";
import { sourcePath } from "../support/executable.ts";
import type { Json, Repo } from "../support/repo.ts";

export async function eventually<A>(what: string, look: () => A | Promise<A>): Promise<NonNullable<A>> {
  for (let tries = 0; tries < 1200; tries++) {
    const found = await look();
    if (found) return found;
    await new Promise((resolve) => setTimeout(resolve, 25));
  }
  assert.fail(`It never happened: ${what}`);
}

/** Starts it with a browser opener that only writes down the link. */
export async function startWorkbench(repo: Repo, { args = [] as Array<string>, env = {} } = {}) {
  const noted = `${repo.base}/link-${crypto.randomUUID()}`;
  for (const opener of ["xdg-open", "open"]) {
    repo.writeProgram(`../bin/${opener}`, '#!/bin/sh\nprintf %s "$1" > "$NOTED"\n');
  }
  const child = repo.spawn([repo.path("../bin/harness"), "dev", ...args], { env: { NOTED: noted, ...env } });
  let output = "";
  const heard = [child.stdout, child.stderr].map(async (stream) => {
    for await (const text of stream.pipeThrough(new TextDecoderStream())) output += text;
  });
  const url = await eventually("harness dev prints its address", () => /http:\S+/.exec(output)?.[0]);
  const link = () =>
    eventually("the opener is given a link", () => repo.exists(noted) && repo.read(noted)) as Promise<string>;
  const post = (path: string, body: unknown, headers: Record<string, string> = {}) =>
    fetch(`${url}api/${path}`, {
      method: "POST",
      body: JSON.stringify(body),
      headers: { origin: new URL(url).origin, ...headers },
    });
  let token: string | undefined;
  const signIn = async (): Promise<string> =>
    token ??= (await (await post("session", { key: (await link()).split("=")[1] })).json()).token;
  return {
    url,
    link,
    post,
    signIn,
    output: () => output,
    linkWasGiven: () => repo.exists(noted),
    get: async (path: string): Promise<Json> => (await fetch(`${url}api/${path}`)).json(),
    /** As a person who came by the link. */
    act: async (path: string, body: unknown): Promise<Json> =>
      (await post(path, body, { "x-harness-csrf": await signIn() })).json(),
    async [Symbol.asyncDispose]() {
      child.kill("SIGTERM");
      const [{ code }] = await Promise.all([child.status, child.stdin.close(), ...heard]);
      assert.equal(code, 0, output);
    },
  };
}

/** Without Chromium it is skipped, and says so, unless `HARNESS_BROWSER_TESTS` is `required`. */
export function browserTest(name: string, test: (browser: Browser) => Promise<void>): void {
  const ignore = CHROMIUM === undefined && Deno.env.get("HARNESS_BROWSER_TESTS") !== "required";
  Deno.test({ name: ignore ? `${name} (skipped: no Chromium)` : name, ignore }, async () => {
    await using browser = await launch();
    await test(browser);
  });
}

/** A page that notes every error, and refuses every request that is not for `url`'s own server or for a file. */
export async function openPage(browser: Browser, url: string, options: BrowserContextOptions = {}) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, ...options });
  const errors: Array<string> = [];
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(String(error)));
  await page.route(({ protocol, origin }) => /^http/.test(protocol) && origin !== new URL(url).origin, (route) => {
    errors.push(`It asked for ${route.request().url()}`);
    return route.abort();
  });
  await page.goto(url);
  return { page, errors };
}

export async function assertAccessible(page: Page): Promise<void> {
  if (!await page.evaluate("'axe' in globalThis")) {
    await page.evaluate(Deno.readTextFileSync(sourcePath("node_modules/axe-core/axe.min.js")));
  }
  const { violations }: Json = await page.evaluate("axe.run({ resultTypes: ['violations'], preload: false })");
  const serious = violations.filter(({ impact }: Json) => impact === "serious" || impact === "critical");
  assert.deepEqual(
    serious.flatMap(({ id, nodes }: Json) =>
      nodes.map(({ html, failureSummary }: Json) => `${id}: ${html} ${failureSummary}`)
    ),
    [],
    page.url(),
  );
}
