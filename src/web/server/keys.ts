import { digest } from "../../domain/digest.ts";

const secret = (): string => crypto.getRandomValues(new Uint8Array(24)).toHex();

/**
 * A key is in a link that only a person was given. It is exchanged, once, for a token that the page sends with each
 * write. Only digests are kept, so the time that a look-up takes tells nothing.
 */
export class Keys {
  readonly #keys = new Set<string>();
  readonly #tokens = new Set<string>();

  issue(): string {
    const key = secret();
    this.#keys.add(digest(key));
    return key;
  }

  redeem(key: string): string | undefined {
    if (!this.#keys.delete(digest(key))) return undefined;
    const token = secret();
    this.#tokens.add(digest(token));
    return token;
  }

  admits(token: string | undefined): boolean {
    return token !== undefined && this.#tokens.has(digest(token));
  }
}
