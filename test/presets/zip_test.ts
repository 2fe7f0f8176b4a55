import assert from "node:assert/strict";
import fc from "fast-check";
import { strToU8, type Zippable, zipSync } from "fflate";
import { Refused } from "../../src/domain/errors.ts";
import { unzipPreset } from "../../src/domain/presets/zip.ts";

const TEXT = strToU8("version: 1\n".repeat(50));
const zipOf = (more: Zippable = {}): Uint8Array => zipSync({ "preset.yaml": TEXT, ...more });

/** A zip with a number in its listing's first entry changed. */
function patched(offset: number, value: number, zip = zipOf()): Uint8Array {
  const view = new DataView(zip.buffer);
  view.setUint32(view.getUint32(zip.length - 6, true) + offset, value, true);
  return zip;
}

function outcomeOf(zip: Uint8Array): string {
  const result = unzipPreset("p.zip", zip);
  return result instanceof Refused ? result.message : `${result.top}: ${[...result.files.keys()].join(" ")}`;
}

Deno.test("a zip holds its preset at the root or in one folder", () => {
  assert.equal(
    outcomeOf(zipOf({ "a/b.md": [TEXT, { level: 0 }], "empty": new Uint8Array() })),
    ": preset.yaml a/b.md empty",
  );
  const inFolder = zipSync({ p: { "preset.yaml": TEXT, ".DS_Store": TEXT }, __MACOSX: { "preset.yaml": TEXT } });
  assert.equal(outcomeOf(inFolder), "p: preset.yaml");
});

Deno.test("a zip that is unsafe, too large or damaged is refused", () => {
  const cases: Array<[Uint8Array, RegExp]> = [
    [TEXT, /not a zip/],
    [new Uint8Array(), /not a zip/],
    [zipSync({ "a/preset.yaml": TEXT, "b/preset.yaml": TEXT }), /exactly one top folder/],
    [zipSync({ "a/b/preset.yaml": TEXT }), /exactly one top folder/],
    ...["../up", "/abs", "C:/drive", "a\\..\\..\\up"].map((
      name,
    ): [Uint8Array, RegExp] => [zipOf({ [name]: TEXT }), /no path inside/]),
    [zipOf({ link: [TEXT, { os: 3, attrs: 0o120777 << 16 }] }), /link is a link/],
    [zipOf({ "PRESET.yaml": TEXT }), /twice/],
    [zipOf({ "preset.yaml/below": TEXT }), /twice/],
    [zipOf(Object.fromEntries(Array.from({ length: 500 }, (_, index) => [`f${index}`, new Uint8Array()]))), /over 500/],
    [patched(8, 0x00080001), /encrypted/],
    [patched(8, 0x000c0000), /neither stored nor deflated/],
    [patched(16, 1), /damaged/],
    [patched(24, 10), /not of the size/],
    [patched(24, 10_000), /not of the size/],
    [patched(24, 51 * 2 ** 20), /over 50 MiB/],
    [patched(24, 0xffffffff), /Zip64/],
    [patched(42, 2 ** 30), /damaged/],
  ];
  for (const [zip, expected] of cases) assert.match(outcomeOf(zip), expected);
});

Deno.test("no change to one byte of a zip gives other content", () => {
  const zip = zipOf();
  fc.assert(
    fc.property(fc.nat(zip.length - 1), fc.nat(255), (at, byte) => {
      const result = unzipPreset("p.zip", zip.with(at, byte));
      if (!(result instanceof Refused)) assert.deepEqual([...result.files], [["preset.yaml", TEXT]]);
    }),
    { seed: 1, numRuns: 500 },
  );
});
