// Makes a document's links and images lead to the project's own files.
import { imageTypeOf } from "../../../domain/dashboard/media.ts";
import { parentOf } from "../../../domain/project/paths.ts";
import { linkTo } from "../route.ts";
import { source } from "../source.ts";

const isRemote = (address: string): boolean => /^(?:https?:|mailto:|[\\/]{2})/i.test(address);

/** The project's path that an address in the document at `from` means. */
function resolved(address: string, from: string): string {
  const base = `file:///${parentOf(from).split("/").map(encodeURIComponent).join("/")}/`;
  const path = URL.parse(address.replace(/^TARGET:/, "/"), base)?.pathname.slice(1) ?? "";
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

const anchor = (href: string, ...content: Array<Node | string>): HTMLAnchorElement => {
  const link = Object.assign(document.createElement("a"), { href });
  link.append(...content);
  return link;
};

const slug = (text: string): string => text.trim().toLowerCase().replace(/[^\p{L}\p{N}\s_-]/gu, "").replace(/\s/g, "-");

function scrollToHeading(event: Event, address: string): void {
  event.preventDefault();
  const headings = (event.target as Element).closest(".prose")?.querySelectorAll("[role=heading]") ?? [];
  [...headings].find(({ textContent }) => `#${encodeURI(slug(textContent))}` === address)?.scrollIntoView();
}

export async function wireLinks(content: DocumentFragment, from: string): Promise<void> {
  // Nothing is fetched from elsewhere, so an image that is not the project's becomes a link.
  for (const image of content.querySelectorAll("img")) {
    const address = image.getAttribute("src") ?? "";
    const path = isRemote(address) ? "" : resolved(address, from);
    const url = imageTypeOf(path) && await source.fileUrl(path);
    if (url) image.src = url;
    else image.replaceWith(anchor(address, image.alt || address));
  }
  for (const code of content.querySelectorAll(":not(pre, a) > code")) {
    if (/^TARGET:\S+\.md$/.test(code.textContent)) code.replaceWith(anchor(code.textContent, code.cloneNode(true)));
  }
  for (const link of content.querySelectorAll("a")) {
    const address = link.getAttribute("href") ?? "";
    if (address === "") link.replaceWith(...link.childNodes);
    else if (isRemote(address)) Object.assign(link, { target: "_blank", rel: "noopener noreferrer" });
    else if (address.startsWith("#")) link.onclick = (event) => scrollToHeading(event, address);
    else link.href = linkTo("docs", resolved(address, from));
  }
}
