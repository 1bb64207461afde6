import { createHash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { LoggerService } from '@backstage/backend-plugin-api';
import { toError } from '@backstage/errors';
import {
  commitsBetween,
  whereIsCommit,
  whereIsRevision,
  withCommits,
  type FleetService,
  type Git,
  type ReleaseOrigin,
  type SourceOrigin,
} from '@gitops-health/core';
import {
  commitIn,
  type CausingChange,
  type Commit,
  type ReleaseReport,
  type Whereabouts,
} from '@gitops-health/plugin-gitops-common';
import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { withDeadline } from '../util/withDeadline';
import type { CloneCache } from './CloneCache';
import type { GitHosts } from './GitHosts';

const FRESH_MS = 10 * 60_000;
/** For an answer that the next push, or the next try of a fetch, may change. */
const PROVISIONAL_MS = 30_000;
const CONCURRENCY = 2;
const MAX_ANSWERS = 20_000;
const MAX_WAITING = 2_000;

interface Options {
  fleet: Pick<FleetService, 'origins'>;
  /** Absent where Git is turned off. */
  hosts?: GitHosts;
  clones: CloneCache;
  logger: LoggerService;
}

interface Answer<T> {
  value?: T;
  isFinal?: boolean;
}

/** `isReading`: Git has not answered yet. */
export interface Known<T> {
  value?: T;
  isReading: boolean;
}

type Clones = Map<SourceOrigin, Git>;

/**
 * What Git says of releases. Each method answers from memory, and has what is missing read in the
 * background. It waits for that only as long as the caller allows. It authorizes nothing.
 */
export class Commits {
  private readonly answers = new LRUCache<string, Answer<unknown>>({
    max: MAX_ANSWERS,
    ttl: FRESH_MS,
    allowStale: true,
    noDeleteOnStaleGet: true,
  });
  private readonly reading = new Map<string, Promise<void>>();
  private readonly limit = pLimit(CONCURRENCY);
  /** A search may ask about thousands of releases, and a diagnosis must not wait behind them. */
  private readonly searchLimit = pLimit(CONCURRENCY);
  private readonly listeners = new Set<() => void>();

  constructor(private readonly options: Options) {}

  /** Calls back when an answer has something new. */
  onChange(listener: () => void): void {
    this.listeners.add(listener);
  }

  /** The change in each report's diagnosis, with its suspect commits. */
  changes(reports: ReleaseReport[], waitMs = 0): Promise<(CausingChange | undefined)[]> {
    let origins: Promise<(ReleaseOrigin | undefined)[]> | undefined;
    const originAt = async (index: number): Promise<ReleaseOrigin | undefined> => {
      origins ??= this.options.fleet.origins(reports.map(({ ref, slice }) => ({ ref, slice })));
      return (await origins)[index];
    };
    return Promise.all(
      reports.map((report, at) => this.change(report, () => originAt(at), waitMs)),
    );
  }

  /** The commits to a release's files between two of its revisions, newest first. */
  async between(ref: string, revisions: (string | undefined)[], waitMs = 0): Promise<Commit[]> {
    const [from, to] = revisions.map(commitIn);
    if (!from || !to || from === to) return [];
    const { value = [] } = await this.known<Commit[]>(['log', ref, from, to], waitMs, async () => {
      const [origin] = await this.options.fleet.origins([{ ref }]);
      const own = origin?.sources.filter(source => !source.objects) ?? [];
      for (const [source, git] of await this.open(own)) {
        const commits = await this.limit(() => commitsBetween(git, source, { from, to }));
        if (commits) return { value: commits, isFinal: true };
      }
      return {};
    });
    return value;
  }

  /** How far a commit has come in each release. One that is in another repository is not affected. */
  async where(hash: string, origins: ReleaseOrigin[], waitMs = 0): Promise<Known<Whereabouts>[]> {
    const { hosts, clones } = this.options;
    const urlOf = ({ url }: SourceOrigin): string => hosts?.remoteOf(url)?.url ?? url ?? '';
    // Where a cluster names the commit or a clone has it, no other repository is fetched.
    const likely = new Set<string>();
    const others = new Map<string, Git>();
    for (const source of origins.flatMap(({ sources }) => sources)) {
      if (namedBy(source).some(each => each.startsWith(hash))) likely.add(urlOf(source));
      const remote = hosts?.remoteOf(source.url);
      const clone = remote && clones.peek(remote);
      if (clone) others.set(remote.url, clone);
    }
    for (const [url, clone] of likely.size === 0 ? others : []) {
      if (await clone.obtain(hash)) likely.add(url);
    }

    const withoutGit = (origin: ReleaseOrigin, unread: SourceOrigin): Whereabouts => {
      const found = whereIsRevision(hash, origin);
      return found.state === 'unknown' ? { ...found, detail: this.whyUnread(unread) } : found;
    };
    const progress = async (
      origin: ReleaseOrigin,
      sources: SourceOrigin[],
    ): Promise<Answer<Whereabouts>> => {
      const opened = await this.open(sources, hash);
      const value = await this.searchLimit(() =>
        whereIsCommit(hash, origin, async source => opened.get(source)),
      );
      const unread = sources.find(source => !opened.has(source));
      if (unread && value.state === 'not-affected') return { value: withoutGit(origin, unread) };
      return { value, isFinal: likely.size > 0 && value.state !== 'pending' };
    };
    return Promise.all(
      origins.map(async origin => {
        const sources = origin.sources.filter(each => likely.size === 0 || likely.has(urlOf(each)));
        if (sources.length === 0)
          return {
            value: await whereIsCommit(hash, origin, async () => undefined),
            isReading: false,
          };
        if (!sources.some(({ url }) => hosts?.remoteOf(url)))
          return { value: withoutGit(origin, sources[0]), isReading: false };
        const read = (): Promise<Answer<Whereabouts>> => progress(origin, sources);
        return this.known(['where', hash, origin], waitMs, read, MAX_WAITING / 2);
      }),
    );
  }

  private async change(
    report: ReleaseReport,
    originOf: () => Promise<ReleaseOrigin | undefined>,
    waitMs: number,
  ): Promise<CausingChange | undefined> {
    const { ref, slice, revision, attempt, diagnosis } = report;
    const change = diagnosis?.change;
    if (!change || change.note) return change;
    const key = ['change', ref, slice, revision, attempt.id, diagnosis.id, change];
    const { value, isReading } = await this.known<CausingChange>(key, waitMs, async () => {
      const origin = await originOf();
      if (!origin?.fault) return {};
      const clones = await this.open(origin.sources);
      const found = await this.limit(() =>
        withCommits(change, origin, async source => clones.get(source)),
      );
      const unread = origin.sources.find(source => !clones.has(source));
      const note = found.note && unread ? `${found.note} ${this.whyUnread(unread)}` : found.note;
      return {
        value: { ...found, note },
        isFinal: !unread && origin.sources.every(({ wanted }) => wanted),
      };
    });
    return isReading ? { ...change, readingCommits: true } : (value ?? change);
  }

  /**
   * Anybody can name a repository in a release. So it is read for that release only if it has a
   * commit that the cluster has fetched, which shows that the cluster may read it too.
   */
  private async open(sources: SourceOrigin[], typed?: string): Promise<Clones> {
    const opened: Clones = new Map();
    for (const source of sources) {
      const remote = this.options.hosts?.remoteOf(source.url);
      const named = namedBy(source);
      if (!remote || named.length === 0) continue;
      const newest = source.wanted ?? source.attempted ?? named[0];
      // Argo CD names no commit that it cannot render, so the tip of the branch has to be current.
      const guess = typed ?? (source.wanted ? undefined : 'HEAD');
      const clone = await this.options.clones.open(remote, newest, guess);
      for (const hash of named) {
        if (clone && !opened.has(source) && (await clone.obtain(hash))) opened.set(source, clone);
      }
    }
    return opened;
  }

  private whyUnread({ url }: SourceOrigin): string {
    const { hosts, clones } = this.options;
    if (!hosts) return 'Git is turned off in this portal.';
    const remote = hosts.remoteOf(url);
    if (!remote) return 'Its Git host is not in the portal’s integrations.';
    const failure = clones.failure(remote);
    return failure
      ? `The portal could not fetch the repository: ${failure}.`
      : 'The repository has no commit that the cluster names.';
  }

  private async known<T>(
    parts: unknown[],
    waitMs: number,
    read: () => Promise<Answer<T>>,
    maxWaiting = MAX_WAITING,
  ): Promise<Known<T>> {
    const key = createHash('sha256').update(JSON.stringify(parts)).digest('base64');
    if (!this.answers.has(key) && !this.reading.has(key) && this.reading.size < maxWaiting) {
      this.reading.set(
        key,
        this.refresh(key, read).finally(() => this.reading.delete(key)),
      );
    }
    const reading = this.reading.get(key);
    if (reading && waitMs > 0) await withDeadline(reading, waitMs).catch(() => undefined);
    const answer = this.answers.get(key) as Answer<T> | undefined;
    return { value: answer?.value, isReading: !answer };
  }

  private async refresh(key: string, read: () => Promise<Answer<unknown>>): Promise<void> {
    const answer = await read().catch((error): Answer<unknown> => {
      this.options.logger.warn(`Commits could not be read: ${toError(error).message}`);
      return {};
    });
    const isNew = !isDeepStrictEqual(answer, this.answers.peek(key));
    this.answers.set(key, answer, { ttl: answer.isFinal ? FRESH_MS : PROVISIONAL_MS });
    if (isNew) this.listeners.forEach(listener => listener());
  }
}

function namedBy({ wanted, attempted, running, deploys }: SourceOrigin): string[] {
  return [wanted, attempted, running, ...deploys.map(({ commit }) => commit)].flatMap(
    hash => hash ?? [],
  );
}
