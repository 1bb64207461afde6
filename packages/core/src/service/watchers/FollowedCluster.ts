import type { ReleaseIdentity } from '../../fleet/identity';
import { abortable } from '../../inputs/async';
import type { ClusterReport } from '../../model';
import type { ClusterInfo } from '../../store/ClusterSink';
import { ClusterState } from '../../store/ClusterState';
import { present } from '../../util/collections';
import { isoTime } from '../../util/words';
import type { FleetChanges } from '../FleetService';
import type { ClusterHead, FleetTables } from './FleetTables';
import type { RowCache } from './RowCache';
import { FORMAT, INDEX, ROW, rowId, type ClusterRow } from './rows';

const BATCH_SIZE = 100;
/** While a read hangs, the reader cannot be told that any cluster is stale. */
const READ_MS = 3_000;
const NO_WATCHER = 'No watcher has confirmed its state lately, so what is known of it is stale';

type Verdict = FleetChanges['verdicts'][number];
export type Batch = Pick<FleetChanges, 'releases' | 'verdicts' | 'removed'>;

export interface FollowOptions {
  tables: Pick<FleetTables, 'changes'>;
  cache: RowCache;
  staleVerdicts(refs: string[]): Promise<Verdict[]>;
}

/** What an `api` backend knows of one cluster: whether its rows are fresh, and which it has yet to pass on. */
export class FollowedCluster {
  /** The releases that the reader of the changes has. */
  readonly refs: Set<string>;
  private seq?: number;
  private freshUntil = 0;
  private heardAt?: number;
  private stored?: ClusterRow & { state: ClusterState };
  private readonly unconfirmed: ClusterState;

  /** By ref: whether its identity must be sent too. */
  private readonly due = new Map<string, boolean>();
  private shownFresh?: boolean;
  private needsList = false;
  /** The database has answered since the cluster became stale, or was last listed. */
  private hasAnswered = false;
  private hasNews = false;
  private isDelivered = false;

  constructor(
    private readonly info: ClusterInfo,
    lastKnown: readonly string[],
    private readonly options: FollowOptions,
  ) {
    this.refs = new Set(lastKnown);
    this.unconfirmed = new ClusterState(info);
  }

  get isFresh(): boolean {
    return this.confirmed?.isComplete ?? false;
  }

  get state(): ClusterState {
    return this.confirmed?.state ?? this.unconfirmed;
  }

  get report(): ClusterReport {
    const { name, environment, frozenAt } = this.info;
    const { report } = this.stored ?? {};
    const asOf = isoTime(this.stored?.frozenAt ?? this.heardAt);
    if (this.confirmed) {
      const synced = report!.synced && this.isFresh && this.shownFresh === true;
      return { ...report!, asOf, synced: synced && this.isDelivered };
    }
    return {
      ...{ name, environment, releases: {}, kinds: [], unwatchedDestinations: [], skipped: [] },
      ...report,
      state: frozenAt === undefined ? 'connecting' : 'dump',
      synced: false,
      asOf,
      message: NO_WATCHER,
      gaps: [],
    };
  }

  /** `askedAt` is from before the head was read, so the cluster never seems fresh for too long. */
  async follow(head: ClusterHead, askedAt: number): Promise<void> {
    if (head.seq !== this.seq) await this.catchUp(head.seq);
    this.freshUntil = askedAt + head.freshForMs;
    this.heardAt = head.heardAt;
    this.hasAnswered = true;
  }

  /** Undefined when the reader has everything. Ask again only once the reader has applied a batch. */
  async nextBatch(): Promise<Batch | undefined> {
    const { isFresh, due } = this;
    if (isFresh !== this.shownFresh) {
      due.clear();
      this.hasAnswered = false;
      this.refs.forEach(ref => due.set(ref, false));
      this.needsList ||= isFresh || this.refs.size === 0;
      [this.shownFresh, this.hasNews, this.isDelivered] = [isFresh, true, false];
    }
    // To tell the reader that releases are stale must not take the database.
    if (this.needsList && (isFresh || (this.hasAnswered && due.size === 0))) {
      await this.list();
    }
    if (due.size > 0) return this.takeBatch(isFresh);
    this.isDelivered = true;
    if (!this.hasNews) return undefined;
    this.hasNews = false;
    return { releases: [], verdicts: [], removed: [] };
  }

  private get confirmed(): FollowedCluster['stored'] {
    return performance.now() < this.freshUntil ? this.stored : undefined;
  }

  private async catchUp(headSeq: number): Promise<void> {
    const { tables, cache } = this.options;
    const { name } = this.info;
    const { seq = Infinity } = this;
    const changes = headSeq > seq ? await tables.changes(name, seq) : [];
    const hasGap = changes[0]?.seq !== seq + 1;
    const ids = new Set(changes.flatMap(change => change.ids));
    if (hasGap) cache.clear();
    else cache.forget(ids);

    if (hasGap || ids.has(rowId(ROW.cluster + name))) {
      const [row] = await cache.rows<ClusterRow>([ROW.cluster + name]);
      this.stored = row?.format === FORMAT ? { ...row, state: stateOf(this.info, row) } : undefined;
      this.hasNews = true;
    }
    for (const ref of this.shownFresh ? changes.flatMap(({ refs }) => refs) : []) {
      this.due.set(ref, this.due.get(ref) || ids.has(rowId(ROW.identity + ref)));
    }
    this.needsList ||= hasGap;
    this.seq = changes.at(-1)?.seq ?? headSeq;
  }

  private async list(): Promise<void> {
    const key = INDEX.releasesOfCluster + this.info.name;
    [this.needsList, this.hasAnswered] = [false, false];
    const listed = await inTime(this.options.cache.answer(reads => reads.filed(key))).catch(
      error => {
        this.needsList = true;
        throw error;
      },
    );
    this.refs.forEach(ref => this.due.set(ref, true));
    listed.forEach(ref => this.due.set(ref, true));
  }

  private async takeBatch(isFresh: boolean): Promise<Batch> {
    const { cache, staleVerdicts } = this.options;
    const taken: [ref: string, withIdentity: boolean][] = [];
    for (const entry of this.due) if (taken.push(entry) === BATCH_SIZE) break;
    taken.forEach(([ref]) => this.due.delete(ref));
    const refs = taken.map(([ref]) => ref);
    const renewed = taken.filter(([ref, withIdentity]) => withIdentity || !this.refs.has(ref));

    const keys = [
      ...renewed.map(([ref]) => ROW.identity + ref),
      ...(isFresh ? refs.map(ref => ROW.verdict + ref) : []),
    ];
    const rows = await inTime(cache.rows(keys)).catch(error => {
      taken.forEach(([ref, withIdentity]) => this.due.set(ref, this.due.get(ref) || withIdentity));
      throw error;
    });
    const releases = present(rows.slice(0, renewed.length) as (ReleaseIdentity | undefined)[]);
    releases.forEach(({ ref }) => this.refs.add(ref));
    if (!isFresh) return { releases, verdicts: await staleVerdicts(refs), removed: [] };

    const verdicts = rows.slice(renewed.length) as (Verdict | undefined)[];
    const removed = refs.filter((ref, at) => !verdicts[at] && this.refs.delete(ref));
    return { releases, verdicts: present(verdicts), removed };
  }
}

function inTime<T>(read: Promise<T>): Promise<T> {
  return abortable(read, AbortSignal.timeout(READ_MS));
}

function stateOf(info: ClusterInfo, { report, frozenAt, extent }: ClusterRow): ClusterState {
  const state = new ClusterState({ ...info, frozenAt });
  if (report.state !== 'dump') state.connection = report.state;
  report.kinds.forEach(coverage => state.cover(coverage));
  return Object.assign(state, { message: report.message, extent, listed: report.synced });
}
