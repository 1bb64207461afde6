import { InputError, ServiceUnavailableError } from '@backstage/errors';
import {
  type DeliveryResponse,
  type HistoryEntry,
  type HistoryResponse,
  parseRef,
} from '@gitops-health/plugin-gitops-common';
import type { Viewer } from '../access/Viewer';
import type { PluginContext } from '../context';
import { deployOrder } from '../queries/environments';
import { GIT_WAIT_MS } from '../queries/Queries';
import { forEachPaced } from '../util/forEachPaced';
import { withDeadline } from '../util/withDeadline';
import { deliveryFigures } from './deliveryFigures';
import { errorMessage } from '../database/errorMessage';
import { type HistoryReader, newestFirst, type Position } from './HistoryReader';
import { lastGoodAt } from './incidents';
import { presentEntry } from './presentEntry';
import { readableSubjects } from './readableSubjects';
import { type Deploy, type Entry, type Subject, subjectId } from './records';
import {
  lastGoodByTool,
  placeToolEntries,
  presentToolEntry,
  type ToolEntry,
  withoutRecorded,
} from './toolEntries';

const READ_DEADLINE_MS = 10_000;
const DAY_MS = 24 * 60 * 60_000;
/** The time from commit to ready asks Git about each deploy, so it takes only the newest. */
const MAX_TIMED_DEPLOYS = 100;

interface Scope {
  ref?: string;
  entity?: string;
}

export interface HistoryRequest extends Scope {
  limit: number;
  cursor?: Position;
}

interface Row extends Position {
  ref: string;
  present(): Promise<Omit<HistoryEntry, 'ref' | 'cluster'>>;
}

/** The timeline of a release or an entity, as far as a caller may see it. */
export class HistoryQueries {
  constructor(
    private readonly context: Pick<
      PluginContext,
      'fleet' | 'releases' | 'claims' | 'queries' | 'commits' | 'settings' | 'logger'
    >,
    private readonly reader: HistoryReader,
  ) {}

  async page(viewer: Viewer, request: HistoryRequest): Promise<HistoryResponse> {
    const { limit, cursor } = request;
    const subjects = await this.subjects(viewer, request);
    const recorded = await this.recordedRows(viewer, subjects, limit + 1, cursor);
    const reported = await this.reportedRows(viewer, subjects, limit + 1, cursor, recorded[limit]);
    const rows = [...recorded, ...reported].sort(newestFirst);
    const last = rows.length > limit ? rows[limit - 1] : undefined;
    return {
      entries: await Promise.all(rows.slice(0, limit).map(row => this.toEntry(row))),
      nextCursor: last && `${last.at}.${last.key}`,
      lastGood: await this.lastGood(subjects),
    };
  }

  async delivery(viewer: Viewer, request: Scope & { days: number }): Promise<DeliveryResponse> {
    const { commits, releases, settings } = this.context;
    const to = Date.now();
    const from = to - request.days * DAY_MS;
    const subjects = await this.subjects(viewer, request);
    const refs = new Map(subjects.map(subject => [subjectId(subject), subject.ref]));
    const entries = await this.read(this.reader.since([...refs.keys()], from));

    const commitTimes = new Map<Deploy, number[]>();
    const timed = entries.flatMap(entry =>
      entry.type === 'deploy' && entry.outcome === 'succeeded' ? entry : [],
    );
    await Promise.all(
      timed.slice(0, MAX_TIMED_DEPLOYS).map(async deploy => {
        const revisions = [deploy.revisionBefore, deploy.revision];
        const found = await commits.between(refs.get(deploy.key)!, revisions, GIT_WAIT_MS);
        commitTimes.set(
          deploy,
          found.map(({ at }) => Date.parse(at)),
        );
      }),
    );

    const byEnvironment = new Map<string, Entry[]>();
    for (const entry of entries) {
      const ref = refs.get(entry.key)!;
      const name =
        entry.environment ?? releases.get(ref)?.environment ?? parseRef(ref)?.cluster ?? '';
      if (!byEnvironment.has(name)) byEnvironment.set(name, []);
      byEnvironment.get(name)?.push(entry);
    }
    const place = (name: string): number => deployOrder(settings.environments, name);
    return {
      from: new Date(from).toISOString(),
      to: new Date(to).toISOString(),
      environments: [...byEnvironment]
        .sort(([a], [b]) => place(a) - place(b) || a.localeCompare(b))
        .map(([environment, own]) => ({ environment, ...deliveryFigures(own, commitTimes) })),
    };
  }

  private subjects(viewer: Viewer, scope: Scope): Promise<Subject[]> {
    if (!scope.ref && !scope.entity) throw new InputError('ref or entity is required');
    const reader = {
      subjectsOfRelease: (ref: string) => this.read(this.reader.subjectsOfRelease(ref)),
      subjectsLastHeldBy: (ref: string) => this.read(this.reader.subjectsLastHeldBy(ref)),
    };
    return readableSubjects({ ...this.context, reader }, viewer, scope);
  }

  private async recordedRows(
    viewer: Viewer,
    subjects: Subject[],
    limit: number,
    after?: Position,
  ): Promise<Row[]> {
    const byId = new Map<string, Subject>();
    await forEachPaced(subjects, subject => byId.set(subjectId(subject), subject));
    const entries = await this.read(this.reader.entries([...byId.keys()], limit, after));
    return entries.flatMap(({ key, ...entry }): Row[] => {
      const subject = byId.get(key);
      if (!subject) return [];
      const present: Row['present'] = () => presentEntry(this.context, viewer, subject, entry);
      return [{ key, at: entry.at, ref: subject.ref, present }];
    });
  }

  /** What the tools remember between two positions, where the portal has no entry for it. */
  private async reportedRows(
    viewer: Viewer,
    subjects: Subject[],
    limit: number,
    after?: Position,
    before?: Position,
  ): Promise<Row[]> {
    const byRef = new Map<string, ToolEntry[]>();
    const candidates: ToolEntry[] = [];
    // A tool's history is that of the whole release, with the deploys of all of a slice's neighbours.
    const wholes = subjects.filter(subject => !subject.entityRef);
    const histories = await this.context.fleet.toolHistories(wholes.map(({ ref }) => ref));
    await forEachPaced(wholes.entries(), ([index, { ref }]) => {
      const entries = placeToolEntries(ref, histories[index]);
      byRef.set(ref, entries);
      for (const entry of entries) {
        if (after && newestFirst(after, entry) >= 0) continue;
        if (!before || newestFirst(entry, before) < 0) candidates.push(entry);
      }
    });

    const checked = new Map<string, { recorded: Entry[]; unrecorded: ToolEntry[] }>();
    const rows: Row[] = [];
    for (const entry of candidates.sort(newestFirst)) {
      const { ref, at, key } = entry;
      const recorded =
        checked.get(ref)?.recorded ?? (await this.read(this.reader.outline({ ref })));
      const unrecorded =
        checked.get(ref)?.unrecorded ?? withoutRecorded(byRef.get(ref) ?? [], recorded);
      checked.set(ref, { recorded, unrecorded });
      if (!unrecorded.includes(entry)) continue;
      const isUnknown = this.context.releases.status(ref) === 'unknown';
      rows.push({
        ref,
        at,
        key,
        present: async () => {
          const shown = presentToolEntry(entry, recorded, isUnknown);
          if (!(await viewer.seesEvidenceOf(ref))) return shown;
          const all = byRef.get(ref) ?? [];
          const revisions = [all[all.indexOf(entry) + 1]?.reported.revision, shown.revision];
          return { ...shown, commits: await this.context.commits.between(ref, revisions) };
        },
      });
      if (rows.length === limit) break;
    }
    return rows;
  }

  private async toEntry({ ref, present }: Row): Promise<HistoryEntry> {
    const entry = await present();
    const { destination, environment: now } = this.context.releases.get(ref) ?? {};
    const environment = entry.environment ?? now;
    return { ref, cluster: parseRef(ref)?.cluster ?? '', destination, ...entry, environment };
  }

  private async lastGood(subjects: Subject[]): Promise<HistoryResponse['lastGood']> {
    const { fleet } = this.context;
    const lastGood: HistoryResponse['lastGood'] = {};
    const stored = await this.read(this.reader.subjects(subjects));
    const refs = [...new Set(stored.map(({ ref }) => ref))];
    const [reports, histories] = await Promise.all([
      fleet.reports(refs.map(ref => ({ ref }))),
      fleet.toolHistories(refs),
    ]);
    const live = new Map(refs.map((ref, at) => [ref, [reports[at], histories[at]] as const]));
    // Of several slices of one release, the one that has been unhealthy the longest decides.
    const goodUntil = ({ state }: (typeof stored)[number]): number =>
      state.status === 'healthy' ? Number.MAX_SAFE_INTEGER : (state.lastGood?.at ?? 0);
    stored.sort((a, b) => goodUntil(b) - goodUntil(a));
    for (const { ref, entityRef, state } of new Map(
      stored.map(each => [each.ref, each]),
    ).values()) {
      const [report, history] = live.get(ref)!;
      let good = lastGoodAt(state, Date.now());
      if (!good && report && !entityRef) {
        good = lastGoodByTool(report, history, await this.read(this.reader.outline({ ref })));
      }
      if (!good) continue;
      // Commits that changed nothing were not recorded, but the release is healthy at the newest.
      const runs =
        good.at === state.lastGood?.at &&
        state.status === 'healthy' &&
        report?.status === 'healthy';
      const revision = (runs ? report.revision.running : undefined) ?? good.revision;
      lastGood[ref] = {
        revision,
        at: new Date(good.at).toISOString(),
        destination: report?.destination,
      };
    }
    return lastGood;
  }

  private async read<T>(query: Promise<T>): Promise<T> {
    try {
      return await withDeadline(query, READ_DEADLINE_MS);
    } catch (error) {
      this.context.logger.warn(`History could not be read: ${errorMessage(error)}`);
      throw new ServiceUnavailableError(
        'History is not available, since its database does not answer. Live statuses are not affected.',
      );
    }
  }
}
