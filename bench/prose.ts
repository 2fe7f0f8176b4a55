// Seeded filler in English and Chinese, with the mix of paragraphs, lists, tables and code that task files have.
import { formatTable } from "../src/domain/markdown/tables.ts";
import type { Locale } from "../src/domain/project/project.ts";

const WORDS: Readonly<Record<Locale, ReadonlyArray<string>>> = {
  "en-US": ("the a an of to and when before after each every request client server cache index parser retry timeout " +
    "queue worker schema migration column session token config module package release branch fixture handler " +
    "reads writes returns rejects keeps moves checks loads sends drops old new empty slow stale shared local " +
    "remote first last only still never twice because unless so that with without").split(" "),
  "zh-CN":
    ("请求 客户端 服务端 缓存 索引 解析器 重试 超时 队列 线程 结构 迁移 字段 会话 令牌 配置 模块 依赖 发布 分支 " +
      "样例 接口 读取 写入 返回 拒绝 保留 移动 校验 加载 发送 丢弃 旧的 新的 空的 缓慢 过期 共享 本地 远程 首次 最后 " +
      "仅在 仍然 不再 两次 因为 除非 所以 之前 之后 每个 以及 SDK JSON HTTP").split(" "),
};

const encoder = new TextEncoder();

export class Prose {
  #state: number;

  constructor(readonly locale: Locale, seed: number) {
    this.#state = seed;
  }

  /** A whole number from `least` to `most`. */
  between(least: number, most: number): number {
    this.#state = (Math.imul(this.#state, 1664525) + 1013904223) >>> 0;
    return least + Math.floor(this.#state / 2 ** 32 * (most - least + 1));
  }

  pick<A>(choices: ReadonlyArray<A>): A {
    return choices[this.between(0, choices.length - 1)] as A;
  }

  some<A>(least: number, most: number, make: (index: number) => A): Array<A> {
    return Array.from({ length: this.between(least, most) }, (_, index) => make(index));
  }

  slug(): string {
    return this.some(2, 4, () => this.pick(WORDS["en-US"])).join("-");
  }

  phrase(least = 3, most = 7): string {
    return this.some(least, most, () => this.pick(WORDS[this.locale])).join(this.locale === "zh-CN" ? "" : " ");
  }

  sentence(): string {
    const code = this.between(0, 2) === 0 ? ` \`src/${this.slug()}.ts\` ` : this.locale === "zh-CN" ? "，" : ", ";
    return `${this.phrase()}${code}${this.phrase()}${this.locale === "zh-CN" ? "。" : "."}`;
  }

  paragraph(): string {
    return this.some(1, 3, () => this.sentence()).join(" ");
  }

  /** Sections that come to about so many bytes. */
  sections(bytes: number): string {
    const cells = (): Array<string> => [this.phrase(1, 2), this.phrase(), this.sentence()];
    const blocks = [
      () => this.paragraph(),
      () => this.some(2, 5, () => `- ${this.sentence()}`).join("\n"),
      () => this.some(2, 4, () => `- **${this.phrase(1, 2)}**: ${this.phrase()}`).join("\n"),
      () => formatTable(this.some(3, 3, () => this.phrase(2, 2)), this.some(2, 4, cells)),
      () => ["```sh", ...this.some(1, 3, () => `npm test -- ${this.slug()}`), "```"].join("\n"),
    ];
    let text = "";
    while (encoder.encode(text).length < bytes) text += `\n## ${this.phrase(2, 3)}\n\n${this.pick(blocks)()}\n`;
    return text;
  }
}
