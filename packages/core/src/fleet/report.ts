import { toCause } from '../diagnosis/cause';
import {
  changeBehind,
  type DatedChange,
  fingerprint,
  imagesOf,
  lastChange,
  workloadsOf,
} from '../diagnosis/changes';
import { copyable } from '../diagnosis/copyable';
import { likelyCause } from '../diagnosis/installers';
import type { Judged, Releases } from '../diagnosis/Releases';
import { impactOf, isInScope, worthShowing, type Link, type Scope } from '../diagnosis/verdict';
import { isRoutine, sumReplicas, type Replicas } from '../health/Problem';
import type {
  Cause,
  Change,
  ControllerWord,
  Impact,
  ReleaseReport,
  Status,
  WorkloadsState,
} from '../model';
import type { Member } from '../release/Release';
import type { View } from '../store/View';
import { groupBy, latest, unique } from '../util/collections';
import { isoTime } from '../util/words';
import { changeOf } from './origin';
import { previousPods } from './previousPods';
import { docsOf } from './reasonDocs';
import { linksIn, membersIn, scopeOf, type ReportScope } from './scope';
import { newestUnprobedPod } from './unprobed';

/** Enough of a verdict to sort and group by. @public */
export interface ReleaseBrief {
  status: Status;
  causeId?: string;
  impact?: Impact;
  holdsUp: number;
  /** How many releases lie between it and the root cause. */
  depth: number;
}

const MAX_CAUSES = 10;
const MAX_NEIGHBOUR_NOTES = 3;

function isBlocked({ status }: Link): boolean {
  return status === 'blocked' || status === 'outdated';
}

export function briefOf(releases: Releases, judged: Judged, narrowed: ReportScope): ReleaseBrief {
  const { causes } = judged.verdict;
  const scope = causes.length > 0 ? scopeOf(membersIn(judged, narrowed), narrowed) : {};
  const link = causes.find(each => each.status !== 'healthy' && isInScope(each, scope));
  if (!link) return { status: 'healthy', holdsUp: 0, depth: 0 };
  return {
    status: link.status,
    causeId: link.id,
    impact: impactOf(link),
    holdsUp: releases.blockedBy(link.id).length - Number(isBlocked(link)),
    depth: link.depth,
  };
}

export function reportOf(
  view: View,
  releases: Releases,
  judged: Judged,
  narrowed: ReportScope & { environment?: string },
): ReleaseReport {
  const { release } = judged;
  const { id, destination, chart } = release;
  const members = membersIn(judged, narrowed);
  const scope = scopeOf(members, narrowed);
  const links = linksIn(judged, scope);
  const status = links[0]?.status ?? 'healthy';
  const [worst, ...others] =
    links.length > 0 ? causesOf(view, releases, links, replicasOf(judged, scope)) : [];
  const cause = worst && {
    ...worst,
    change: changeOf(view, releases, release, { members, links }),
  };
  const workloads = workloadsState(judged, scope);
  const { images, previousImages } = imagesIn(view, members);
  const change = lastChange(view, release, members);

  return {
    ref: release.ref,
    cluster: id.cluster,
    destination: destination.cluster === id.cluster ? undefined : destination.cluster,
    environment: narrowed.environment,
    tool: release.tool.name,
    toolTitle: release.tool.title,
    kind: id.kind,
    namespace: id.namespace,
    name: id.name,
    status,
    controller: {
      ...release.controller,
      agrees: release.controllerNotVisible || agrees(release.controller, status),
    },
    revision: release.revision,
    source: release.source,
    chart: chart && { name: chart.name, version: chart.version },
    images,
    previousImages: previousImages.length > 0 ? previousImages : undefined,
    since:
      cause?.since ??
      isoTime(status === 'healthy' ? latest([change?.at, release.record?.createdAt]) : undefined),
    lastChange: toChange(change),
    fingerprint: workloads === 'unseen' ? undefined : fingerprint(view, release, members),
    attempt: release.attempt,
    workloads,
    unprobed: newestUnprobedPod(view, members),
    parent: releases.parentOf(release.ref),
    slice: narrowed.slice && [...narrowed.slice],
    diagnosis: cause && { ...cause, lastChange: toChange(changeBehind(view, links[0])), others },
    notes: notesOf(judged, scope),
    notChecked: narrowed.slice ? [] : judged.notChecked,
    actions: narrowed.slice ? [] : release.actions,
  };
}

/** One cause of a release, without the cost of its report. */
export function causeOf(
  view: View,
  releases: Releases,
  judged: Judged,
  narrowed: ReportScope & { causeId: string },
): Cause | undefined {
  const scope = scopeOf(membersIn(judged, narrowed), narrowed);
  const links = linksIn(judged, scope).filter(({ id }) => id === narrowed.causeId);
  return causesOf(view, releases, links, replicasOf(judged, scope))[0];
}

function imagesIn(
  view: View,
  members: readonly Member[],
): { images: string[]; previousImages: string[] } {
  return view.derive(members, {
    name: 'images',
    each: (partView, part) =>
      workloadsOf(partView, part).map(workload => ({
        current: imagesOf([workload]),
        previous: previousPods(partView, workload).images,
      })),
    finish(all) {
      const images = unique(all.flatMap(({ current }) => current));
      const previous = unique(all.flatMap(each => each.previous));
      return { images, previousImages: previous.filter(image => !images.includes(image)) };
    },
  });
}

function toChange(change: DatedChange | undefined): Change | undefined {
  return change && { at: isoTime(change.at), description: change.description };
}

/** Each cause once. */
function causesOf(
  view: View,
  releases: Releases,
  links: Link[],
  replicas: Replicas | undefined,
): Cause[] {
  const groups = [...groupBy(worthShowing(links), ({ id }) => id).values()];
  // A suspension is never cut off: it is why a fix for the others would not arrive.
  const shown = groups.filter(
    ([link], index) =>
      index < MAX_CAUSES || (link.status === 'suspended' && !link.problem.effect.member),
  );
  return shown.map(same => {
    const [link] = same;
    const affected = same.reduce(
      (sum, { problem, next }) => sum + (next ? 0 : (problem.affected ?? 0)),
      0,
    );
    return toCause(link, {
      replicas,
      affected: affected || undefined,
      blocked: releases.blockedBy(link.id),
      isBlocked: same.some(isBlocked),
      likelyCause: likelyCause(releases, link),
      docs: docsOf(link.problem.reason),
      command:
        link.problem.command &&
        copyable(view, link.problem.command, releases.get(link.root)?.release.destination.alias),
    });
  });
}

function replicasOf({ replicas }: Judged, { members }: Scope): Replicas | undefined {
  return sumReplicas(
    replicas.filter(([key]) => members?.has(key) ?? true).map(([, counts]) => counts),
  );
}

function workloadsState({ problems }: Judged, { members }: Scope): WorkloadsState {
  const own = problems.filter(
    ({ status, effect: { from, stopsApply, member = '' } }) =>
      status !== 'healthy' && from === 'members' && (!members || stopsApply || members.has(member)),
  );
  if (own.some(({ status }) => status === 'unknown')) return 'unseen';
  const serves = own.every(({ status, impact }) => status === 'failing' && impact === 'none');
  return serves ? 'ready' : 'unready';
}

function agrees({ says }: ControllerWord, status: Status): boolean {
  const fitting: Record<ControllerWord['says'], Status[]> = {
    well: ['healthy'],
    waiting: ['progressing', 'healthy', 'outdated', 'suspended', 'blocked'],
    failed: ['failing', 'blocked'],
  };
  return fitting[says].includes(status);
}

function notesOf({ release, verdict }: Judged, scope: Scope): string[] {
  const passing = verdict.causes.filter(
    link => link.status === 'healthy' && !isRoutine(link.problem) && isInScope(link, scope),
  );
  const neighbours = verdict.causes
    .filter(link => scope.members && link.status === 'failing' && !isInScope(link, scope))
    .slice(0, MAX_NEIGHBOUR_NOTES)
    // Its name and reason only: the rest is the neighbour's to show.
    .map(
      ({ problem }) =>
        `Another workload in this release is failing: ${problem.path[0]?.kind ?? 'release'} ${problem.path[0]?.name ?? release.id.name} (${problem.reason.code}).`,
    );
  return unique([
    ...(release.notes ?? []),
    ...passing.map(({ problem }) => problem.summary),
    ...neighbours,
  ]);
}
