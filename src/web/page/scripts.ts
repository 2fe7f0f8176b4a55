const loading = new Map<string, Promise<void>>();

/** What a single-file snapshot holds under a name. */
export const embedded = <A>(name: string): A | undefined => {
  const text = document.getElementById(name)?.textContent;
  return text ? JSON.parse(text) : undefined;
};

/** Runs one of the page's own scripts, once. An element can load it from file://, where `fetch` and `import` cannot. */
export function loadScript(name: string): Promise<void> {
  const loaded = loading.get(name) ?? new Promise<void>((resolve, reject) => {
    const text = embedded<string>(name);
    const onerror = () => {
      loading.delete(name);
      reject(new Error(`Cannot load assets/${name}`));
    };
    const content = text === undefined ? { src: `assets/${name}`, onload: () => resolve(), onerror } : { text };
    document.head.append(Object.assign(document.createElement("script"), content));
    if (text !== undefined) resolve();
  });
  loading.set(name, loaded);
  return loaded;
}
