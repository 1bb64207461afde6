import type { ClaimsIndex } from '../claims/ClaimsIndex';
import type { Scope } from '../claims/types';
import type { ReleaseMirror } from '../fleet/ReleaseMirror';

type ScopesOf = (refs: Iterable<string>) => Promise<Map<string, Scope>>;

/** All the releases that one caller may read. It must be kept no longer than their decisions. */
export class ReadableReleases {
  private scopes = new Map<string, Scope>();
  private version = -1;
  private updating: Promise<unknown> = Promise.resolve();

  constructor(private readonly sources: { claims: ClaimsIndex; releases: ReleaseMirror }) {}

  /** Asks only about the releases whose claims may have changed since the last call. */
  async current(scopesOf: ScopesOf): Promise<ReadonlyMap<string, Scope>> {
    const update = (): Promise<void> => this.update(scopesOf);
    await (this.updating = this.updating.then(update, update));
    return this.scopes;
  }

  private async update(scopesOf: ScopesOf): Promise<void> {
    const { claims, releases } = this.sources;
    const { version } = claims;
    const changed = claims.changedSince(this.version);
    if (!changed) {
      this.scopes = await scopesOf([...releases.refs()]);
    } else if (changed.length > 0) {
      const found = await scopesOf(changed.filter(ref => releases.get(ref)));
      changed.forEach(ref => this.scopes.delete(ref));
      found.forEach((scope, ref) => this.scopes.set(ref, scope));
    }
    this.version = version;
  }
}
