// What a watcher stores: its records and judged releases as they are in memory, so that an `api`
// backend answers with the same code.
import { hash } from 'node:crypto';
import { deserialize, serialize } from 'node:v8';
import { filingKeys, type Judged } from '../../diagnosis/Releases';
import { MAX_CHAIN, type Link } from '../../diagnosis/verdict';
import type { Fleet } from '../../fleet/Fleet';
import { indexKeys } from '../../fleet/indexKeys';
import type { Registry } from '../../fleet/Registry';
import { unjudgeable, withoutHooks } from '../../fleet/unjudgeable';
import type { Problem } from '../../health/Problem';
import type { Reason } from '../../health/Reason';
import type { ClusterReport } from '../../model';
import type { DumpExtent } from '../../store/ClusterSink';
import { clusterOf, type ObjectRecord } from '../../store/record';
import { groupBy, memoize } from '../../util/collections';
import type { Row } from './FleetTables';

/**
 * Raise it when an older backend would misread a row. A cluster's own row names its format, and
 * the others have other ids, so during an upgrade the cluster is stale and nothing is misread.
 */
export const FORMAT = 1;

/** The first letter of a row's key. */
export const ROW = { object: 'o', judged: 'j', identity: 'i', verdict: 'v', cluster: 'c' } as const;
/** The first letter of an index key: one of the store, or one of the releases. */
export const INDEX = { store: 's', releases: 'r', releasesOfCluster: 'a' } as const;

export interface ObjectRow {
  record?: ObjectRecord;
  unreadable?: ObjectRecord;
  deletedAt?: number;
}

export interface ClusterRow {
  format: number;
  report: ClusterReport;
  frozenAt?: number;
  extent: DumpExtent;
  /** The other rows are all from the watcher that wrote this one. */
  isComplete: boolean;
}

/** A row, or only the id of one to delete. */
export type RowChange = Row | string;

export function rowId(key: string): string {
  return hash('sha256', key.startsWith(ROW.cluster) ? key : FORMAT + key, 'base64url').slice(0, 16);
}

export function toRow(key: string, value: unknown, filedUnder: string[] = []): RowChange {
  const id = rowId(key);
  if (value === undefined) return id;
  return { id, key, indexIds: [...new Set(filedUnder)].map(rowId), value: serialize(value) };
}

export function objectRow({ state: { store }, registry }: Fleet, key: string): RowChange {
  const record = store.get(key);
  const [unreadable, deletedAt] = [store.unreadableRecord(key), store.deletedAt(key)];
  const row: ObjectRow = { record, unreadable, deletedAt };
  const filedUnder = record && indexKeys(registry, record).map(each => INDEX.store + each);
  try {
    return toRow(ROW.object + key, (record ?? unreadable ?? deletedAt) && row, filedUnder);
  } catch {
    const why = `${record?.kind} ${record?.name} cannot be stored: its extension keeps a function`;
    return toRow(ROW.object + key, { unreadable: { ...record, data: {}, unreadable: why } });
  }
}

export function releaseRows(fleet: Fleet, ref: string): RowChange[] {
  const judged = fleet.state.releases.getOrBarrier(ref);
  const isShown = judged && !judged.release.barrier;
  const verdict = toRow(ROW.verdict + ref, isShown ? fleet.verdictOf(ref) : undefined, [
    INDEX.releasesOfCluster + clusterOf(ref),
  ]);
  const identity = fleet.identity(ref);
  return [
    judgedRow(fleet, ref, judged),
    // Until a release is read again, the last watcher's identity stays.
    ...(isShown && !identity ? [] : [toRow(ROW.identity + ref, identity)]),
    typeof verdict === 'string' ? verdict : { ...verdict, searchText: judged?.searchText },
  ];
}

function judgedRow(fleet: Fleet, ref: string, judged: Judged | undefined): RowChange {
  if (!judged) return rowId(ROW.judged + ref);
  const { release, verdict } = judged;
  const plain = {
    ...judged,
    searchText: '',
    release: { ...release, tool: { name: release.tool.name, title: release.tool.title } },
    verdict: {
      ...verdict,
      causes: verdict.causes.map(link => shortened(link)),
      blocking: verdict.blocking && shortened(verdict.blocking),
    },
    hasHooks: fleet.registry.tools.includes(release.tool),
  };
  const filedUnder = filingKeys(judged).map(each => INDEX.releases + each);
  try {
    return toRow(ROW.judged + ref, plain, filedUnder);
  } catch (error) {
    const view = fleet.state.viewOf(clusterOf(ref));
    const standIn = unjudgeable(fleet.registry, view, ref, error as Error);
    return judgedRow(
      fleet,
      ref,
      standIn && { ...standIn, release: { ...standIn.release, record: undefined } },
    );
  }
}

/** No answer follows a chain further. */
function shortened({ next, tail, ...link }: Link, left = MAX_CHAIN): Link {
  return {
    ...link,
    next: next && left > 0 ? shortened(next, left - 1) : undefined,
    tail: tail && left === MAX_CHAIN ? shortened(tail, left - 1) : undefined,
  };
}

export function parseRow(registry: Registry, key: string, value: Uint8Array): unknown {
  const parsed = deserialize(value);
  return key.startsWith(ROW.judged) ? revived(registry, parsed) : parsed;
}

const reasonsByCode = memoize(({ reasons }: Registry) => groupBy(reasons, ({ code }) => code));

/** Puts back the tool, and the reasons, which code compares by identity. */
function revived(registry: Registry, stored: Judged & { hasHooks: boolean }): Judged {
  const { release, problems, verdict, hasHooks } = stored;
  // During an upgrade, a watcher may have an extension that this backend lacks.
  const tool = registry.resolve(release.ref)?.tool;
  release.tool = hasHooks && tool ? tool : withoutHooks(tool ?? { ...release.tool, releases: [] });

  const own = (reason: Reason): Reason =>
    reasonsByCode(registry)
      .get(reason.code)
      ?.find(({ meaning }) => meaning === reason.meaning) ?? {
      ...reason,
      variantOf: reason.variantOf && own(reason.variantOf),
    };
  const all: (Problem | undefined)[] = [
    ...problems,
    ...release.problems,
    release.reportedHealth?.problem,
    ...verdict.causes.map(({ problem }) => problem),
    verdict.blocking?.problem,
  ];
  for (const problem of all) if (problem) problem.reason = own(problem.reason);
  return stored;
}
