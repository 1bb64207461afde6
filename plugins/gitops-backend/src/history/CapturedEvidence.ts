import type { PortalCause, ReleaseReport } from '@gitops-health/plugin-gitops-common';
import { LRUCache } from 'lru-cache';
import type { ClaimsIndex } from '../claims/ClaimsIndex';
import { slicesWithin } from '../claims/scopes';
import { withDeadline } from '../util/withDeadline';
import type { HistoryReader } from './HistoryReader';
import type { Subject } from './records';

const FRESH_MS = 5_000;
/** A live answer waits no longer for the database, and then goes without. */
const MAX_WAIT_MS = 500;

/** Gives a release that was rolled back the evidence that the rollback has removed. */
export class CapturedEvidence {
  private readonly cache = new LRUCache<string, { cause?: PortalCause }, Subject[]>({
    max: 1_000,
    ttl: FRESH_MS,
    allowStale: true,
    fetchMethod: (_key, stale, { context: subjects }) =>
      withDeadline(this.load(subjects), MAX_WAIT_MS).catch(() => stale ?? {}),
  });

  constructor(
    private readonly reader: Pick<HistoryReader, 'evidence'>,
    private readonly claims: Pick<ClaimsIndex, 'claimsOn'>,
  ) {}

  /** It checks no permission. */
  async of({ ref, slice, attempt }: ReleaseReport): Promise<PortalCause | undefined> {
    if (attempt.phase !== 'rolled-back') return undefined;
    const subjects = slice
      ? slicesWithin(this.claims.claimsOn(ref), slice).map(({ entityRef }) => ({ ref, entityRef }))
      : [{ ref }];
    const key = JSON.stringify([subjects, attempt.id]);
    // A fetch is aborted if its key is evicted meanwhile.
    const found = await this.cache.fetch(key, { context: subjects }).catch(() => undefined);
    return found?.cause;
  }

  private async load(subjects: Subject[]): Promise<{ cause?: PortalCause }> {
    for (const subject of subjects) {
      const stored = await this.reader.evidence(subject);
      if (!stored) continue;
      const { logReaders: _logReaders, confirmation: _confirmation, ...cause } = stored;
      return { cause };
    }
    return {};
  }
}
