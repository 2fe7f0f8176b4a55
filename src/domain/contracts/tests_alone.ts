// A test that was made to pass by editing it shows no fix.
import { isMarkdown } from "../project/paths.ts";
import { type Survey, unseenPaths } from "../proof/survey.ts";
import type { Run } from "../records/schemas.ts";
import { splitTest } from "./items.ts";

const TEST_LIKE =
  /(?:^|\/)(?:tests?|__tests__|testdata)\/|(?:^|\/)(?:test_[^/]*|conftest\.py)$|(?:[._-](?:test|spec)s?|[a-z]Tests?)\.\w+$|\.snap$/;
/** In these languages a test is usually in the file of the code that it tests. */
const TESTS_INLINE = /\.(?:rs|zig|d)$/;

/** What has changed since a RED run, if that is the test or a snapshot, and besides only other tests and Markdown. */
export function testsAloneSince(red: Pick<Run, "paths">, test: string, survey: Survey): Array<string> | undefined {
  const [file] = splitTest(test);
  // The test is named from the repository's root, and a path from the project's.
  const isOwn = (path: string): boolean =>
    `/${file}`.endsWith(`/${path.replace(/^(?:\.\.\/)+/, "")}`) && (TEST_LIKE.test(path) || !TESTS_INLINE.test(path));
  const changed = unseenPaths(red.paths, survey);
  const edited = changed.some((path) => isOwn(path) || path.endsWith(".snap"));
  return edited && changed.every((path) => isOwn(path) || TEST_LIKE.test(path) || isMarkdown(path))
    ? changed
    : undefined;
}
