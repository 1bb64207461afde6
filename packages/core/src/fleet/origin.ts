import { blame, hasSucceeded, isOwnFault, timeOf, type Blame } from '../diagnosis/blame';
import { BLAME_WINDOW_MS, imagesOf, workloadChange, workloadsOf } from '../diagnosis/changes';
import { copyable } from '../diagnosis/copyable';
import type { Judged, Releases } from '../diagnosis/Releases';
import { fieldsBetween, podsOf, revisionsOf } from '../diagnosis/rollouts';
import type { Link } from '../diagnosis/verdict';
import {
  bareRef,
  parseRef,
  type CausingChange,
  type FieldChange,
  type ReleaseReport,
} from '../model';
import type { Deploy, ReleaseOrigin, SourceOrigin, ToolOrigin } from '../release/origin';
import type { Member, Release } from '../release/Release';
import type { View } from '../store/View';
import { shellCommand, type Command } from '../util/shell';
import { listed } from '../util/words';
import { linksIn, membersIn, scopeOf } from './scope';

/** The part of a release that is reported, and its causes, the worst first. */
interface Reported {
  members: readonly Member[];
  links: Link[];
}

const NO_CHANGE = 'No change lines up with this failure.';

function toolOrigin(view: View, release: Release): ToolOrigin {
  return release.tool.origin?.(view, release) ?? { sources: [], deploys: [] };
}

function revertCommand({ ref, id }: Release): Command {
  const line = shellCommand('gitops', 'revert', bareRef(ref));
  return { line, cluster: id.cluster, contextFlag: '--context' };
}

/** What a diagnosis says of the change behind it, before Git is asked. */
export function changeOf(
  view: View,
  releases: Releases,
  release: Release,
  reported: Reported,
): CausingChange | undefined {
  if (!isOwnFault(reported.links[0])) return undefined;
  const origin = toolOrigin(view, release);
  const found = blame(view, release, origin, reported);
  if (!found) {
    return { fields: [], commits: [], note: NO_CHANGE, undo: { refusal: NO_CHANGE, warnings: [] } };
  }

  const { fields, lastGood, needsEvidence, neverWorked } = found;
  const hooks = origin.hooks ?? [];
  const warnings =
    hooks.length > 0
      ? [`The deploy ran ${listed(hooks)} as a hook. Going back does not undo a migration.`]
      : [];
  const isInGit = origin.sources.length > 0 || releases.parentOf(release.ref) !== undefined;
  const rollback = lastGood && release.tool.rollback?.(release, lastGood.revision);
  const command = isInGit ? lastGood && revertCommand(release) : rollback;
  let refusal = lastGood
    ? 'It is not deployed from Git.'
    : 'No earlier revision is known to be good.';
  if (neverWorked) refusal = 'The revision before this one fails too.';
  if (needsEvidence) refusal = 'Nothing shows that a change caused this failure.';
  return {
    fields,
    commits: [],
    lastGood: needsEvidence ? undefined : lastGood?.revision,
    undo:
      command && !needsEvidence ? { ...copyable(view, command), warnings } : { refusal, warnings },
  };
}

export function originOf(
  view: View,
  releases: Releases,
  judged: Judged,
  report: ReleaseReport,
): ReleaseOrigin {
  const { release } = judged;
  const members = membersIn(judged, report);
  const reported = { members, links: linksIn(judged, scopeOf(members, report)) };
  const { ref, cluster, destination, environment, status, since, diagnosis } = report;
  const origin = toolOrigin(view, release);
  const found = diagnosis?.change && blame(view, release, origin, reported);
  const waitsFor = waitsForOf(release, reported.links[0]);
  const sources = sourcesOf(origin, found ?? {}, { phase: release.attempt.phase, waitsFor });

  const parent = releases.get(report.parent ?? '');
  if (parent) {
    const above = toolOrigin(view, parent.release);
    sources.push(
      ...sourcesOf(
        above,
        { lastGood: found && lastGoodOfParent(above.deploys, found) },
        {
          phase: parent.release.attempt.phase,
          waitsFor: waitsForOf(parent.release, parent.verdict.causes[0]),
          objects: [release.id, ...(origin.inputs ?? [])].map(
            ({ group, kind, namespace, name }) => ({
              group,
              kind,
              namespace,
              name,
            }),
          ),
        },
      ),
    );
  }
  const images = imagesIn(view, reported.members);
  const object = parseRef(diagnosis?.workload ?? '');
  return {
    ...{ ref, cluster, destination, environment, status, since, sources, waitsFor },
    parent: report.parent,
    phase: release.attempt.phase,
    fault:
      found && !found.neverWorked
        ? {
            fields: found.fields,
            text: [diagnosis, ...diagnosis.conditions, ...diagnosis.events]
              .map(each => ('summary' in each ? each.summary : each.message))
              .join('\n'),
            object: object && { kind: object.kind, name: object.name },
            needsEvidence: found.needsEvidence,
            goodSince: found.goodSince,
          }
        : undefined,
    summary: diagnosis?.summary,
    isFirstDeploy:
      !origin.deploys.slice(1).some(hasSucceeded) &&
      images.every(({ state }) => state === 'current'),
    revert: copyable(view, revertCommand(release)),
    images,
  };
}

function waitsForOf({ attempt }: Release, link: Link | undefined): string | undefined {
  if (link?.next) return `Waiting for ${bareRef(link.root)}: ${link.problem.summary}`;
  const own = link?.problem.effect.stopsApply ? link.problem.summary : undefined;
  return attempt.heldBy ?? attempt.waitingFor ?? own;
}

function sourcesOf(
  { sources, deploys }: ToolOrigin,
  { lastGood, lastBad }: Pick<Blame, 'lastGood' | 'lastBad'>,
  rest: Pick<SourceOrigin, 'phase' | 'waitsFor' | 'objects'>,
): SourceOrigin[] {
  return sources.map((source, index) => ({
    ...source,
    ...rest,
    lastGood: lastGood?.commits?.[index],
    lastBad: lastBad?.commits?.[index],
    deploys: deploys.flatMap(deploy => {
      const commit = deploy.commits?.[index];
      return commit ? { commit, at: deploy.finishedAt ?? deploy.startedAt } : [];
    }),
  }));
}

/**
 * A parent's deploy ends shortly before its child's, or shortly after if it waits for it. So those
 * that are nearer to the child's last good deploy than to its failing one are good.
 */
function lastGoodOfParent(
  deploys: Deploy[],
  { at = Infinity, goodSince }: Blame,
): Deploy | undefined {
  const limit = goodSince === undefined ? at - BLAME_WINDOW_MS : (goodSince + at) / 2;
  // Without a time, only a later failure shows that a deploy came before the fault.
  return deploys.find(
    (each, index) => hasSucceeded(each) && (timeOf(each) ?? (index > 0 ? 0 : Infinity)) < limit,
  );
}

function imagesIn(view: View, members: readonly Member[]): ReleaseOrigin['images'] {
  return workloadsOf(view, members).flatMap(workload => {
    const revisions = revisionsOf(view, workload);
    const [current, ...older] = revisions;
    const firstAt = (image: string): number | undefined =>
      revisions.findLast(({ data }) => data.images.includes(image))?.createdAt;
    return [
      ...imagesOf([workload]).map(image => ({ image, state: 'current' as const })),
      ...older.flatMap(revision => {
        const isUndone = (revision.createdAt ?? 0) > (current.createdAt ?? 0);
        const past = isUndone ? ('undone' as const) : ('replaced' as const);
        const state = podsOf(view, workload, revision).available > 0 ? ('serving' as const) : past;
        return revision.data.images.map(image => ({ image, state }));
      }),
    ].map(each => ({ ...each, at: firstAt(each.image) }));
  });
}

/** What differs from the previous template, in each workload that has been rolled out since a time. */
export function fieldsChangedSince(
  view: View,
  members: readonly Member[],
  since: number,
): FieldChange[] {
  return view.derive(members, {
    name: 'changed fields',
    given: since,
    each: (partView, part) =>
      workloadsOf(partView, part).flatMap(workload => {
        const [current, previous] = revisionsOf(partView, workload);
        const isRecent = (workloadChange(partView, workload)?.at ?? 0) >= since;
        return previous && isRecent ? fieldsBetween(workload, previous, current) : [];
      }),
    finish: fields => fields,
  });
}
