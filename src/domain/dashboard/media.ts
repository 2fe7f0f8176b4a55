const IMAGE_TYPES = new Map([
  ["png", "image/png"],
  ["jpg", "image/jpeg"],
  ["jpeg", "image/jpeg"],
  ["gif", "image/gif"],
  ["webp", "image/webp"],
  ["svg", "image/svg+xml"],
]);

export const imageTypeOf = (path: string): string | undefined =>
  IMAGE_TYPES.get(path.slice(path.lastIndexOf(".") + 1).toLowerCase());

export const isShownMarkdown = (path: string): boolean => path.endsWith(".md");
