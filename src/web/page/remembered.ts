// The browser's storage, which a browser may refuse to a page.
export function recall(name: string): string | null {
  try {
    return localStorage.getItem(`harness.${name}`);
  } catch {
    return null;
  }
}

export function remember(name: string, value: string): void {
  try {
    localStorage.setItem(`harness.${name}`, value);
  } catch { /* It then lasts as long as the page. */ }
}
