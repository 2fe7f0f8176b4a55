// Markdown to elements. It is a bundle of its own, loaded when the first document is shown.
import { toDom } from "hast-util-to-dom";
import rehypeSanitize, { defaultSchema } from "rehype-sanitize";
import remarkGfm from "remark-gfm";
import remarkParse from "remark-parse";
import remarkRehype from "remark-rehype";
import { unified } from "unified";

const processor = unified().use(remarkParse).use(remarkGfm)
  // HTML is shown as it was typed, comments too: nothing in a document is hidden from its reviewer.
  .use(remarkRehype, { handlers: { html: (_, { value }) => ({ type: "text", value }) } })
  .use(rehypeSanitize, {
    ...defaultSchema,
    protocols: { href: ["http", "https", "mailto", "TARGET"], src: ["http", "https", "TARGET"] },
  });

/** The elements belong to a document of their own, in which no image loads. */
function renderMarkdown(text: string): DocumentFragment {
  const inert = document.implementation.createHTMLDocument();
  return toDom(processor.runSync(processor.parse(text)), { fragment: true, document: inert }) as DocumentFragment;
}
export type RenderMarkdown = typeof renderMarkdown;

Object.assign(globalThis, { renderMarkdown });
