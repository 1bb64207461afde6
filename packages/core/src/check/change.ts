// What a change does to one root, from its states before and after.
import type { Manifest } from '../release/checkout';
import { nameKey } from '../release/manifests';
import { definersOf } from '../rules/unorderedNeeds';
import { isCustomGroup, kindKey, objectKey, refOf } from '../store/record';
import { groupBy } from '../util/collections';
import { digest } from '../util/hash';
import { listed, named } from '../util/words';
import type { JudgedRoot } from './JudgedRoot';
import type { ChangeReport, CheckFinding, RenderedRelease } from './types';

const LOSSES: Record<string, string> = {
  PersistentVolumeClaim: 'its volume and the data on it may be deleted too',
  PersistentVolume: 'the data on it may be deleted too',
  Namespace: 'everything in it is deleted too, claims included',
  CustomResourceDefinition: 'every object of its kind is deleted too',
};

interface Pruned {
  manifest: Manifest;
  holder: RenderedRelease;
}

export function changeOf(
  before: JudgedRoot | undefined,
  after: JudgedRoot | undefined,
): ChangeReport & { findings: CheckFinding[] } {
  const isReal = ({ isStandIn }: RenderedRelease): boolean => !isStandIn;
  const touched = (after?.root.releases ?? []).filter(isReal).flatMap(release => {
    const old = before?.releaseAt(release.ref);
    if (old && before && after && contentOf(before, old) === contentOf(after, release)) return [];
    return { ref: release.ref, change: old ? ('changed' as const) : ('added' as const) };
  });
  // Where a root is gone, so is whatever applied it, and nothing is known to prune.
  const pruned = before && after ? prunedBetween(before, after) : [];
  const removed = (before?.root.releases ?? []).filter(
    each => isReal(each) && !after?.releaseAt(each.ref),
  );
  const refs = new Set(touched.map(({ ref }) => ref));
  return {
    releases: [...touched, ...removed.map(({ ref }) => ({ ref, change: 'removed' as const }))],
    order: (after?.stages().order ?? [])
      .map(stage => stage.filter(ref => refs.has(ref)))
      .filter(stage => stage.length > 0),
    pruned: pruned.map(({ manifest, holder }) => ({
      object: refIn(holder, manifest),
      release: holder.ref,
    })),
    findings:
      before && after ? [...losses(before, pruned), ...teardownHazards(before, after, pruned)] : [],
  };
}

function refIn({ destination }: RenderedRelease, manifest: Manifest): string {
  return refOf({ ...manifest, cluster: destination });
}

function contentOf(
  root: JudgedRoot,
  { declarations, rendering, cluster }: RenderedRelease,
): string {
  const { source, manifests, notChecked, failures } = rendering;
  const sources = source
    ? root
        .bringersOf(cluster, source)
        .flatMap(
          ref =>
            root.renderingOf(ref)?.manifests.filter(each => nameKey(each) === nameKey(source)) ??
            [],
        )
    : [];
  const objects = [declarations[0], ...sources, ...manifests].map(({ object }) =>
    digest(object.value),
  );
  return digest([objects.sort(), notChecked, failures.length]);
}

function prunedBetween(before: JudgedRoot, after: JudgedRoot): Pruned[] {
  const pruned: Pruned[] = [];
  const { kinds } = before.judge.store;
  // A release that does not build applies nothing, and so prunes nothing.
  const open = before.root.releases.filter(({ ref, rendering }) => {
    const now = after.renderingOf(ref);
    const unread = ({ notChecked } = rendering): number =>
      notChecked.filter(part => part.mayHaveReleases).length;
    return now?.failures.length === 0 && unread(now) <= unread();
  });
  for (const holder of open) {
    const { ref, tool, destination, rendering } = holder;
    const stays = after.renderingOf(ref);
    const goes = (manifest: Manifest): boolean => {
      if (stays) return stays.prunes?.(manifest) ?? false;
      const record = before.judge.store.get(objectKey({ ...manifest, cluster: destination }));
      const deletion = before.judge.releases.get(ref)?.release.deletion;
      return deletion !== 'keeps' && !(record && tool.keepsOnDeletion?.(record));
    };
    for (const manifest of rendering.manifests) {
      if (after.hasManifest(destination, manifest) || !goes(manifest)) continue;
      pruned.push({ manifest, holder });
      const child = before.releaseAt(kinds.releaseRef({ ...manifest, cluster: destination }));
      if (child && !open.includes(child)) open.push(child);
    }
  }
  return pruned;
}

function warning(
  before: JudgedRoot,
  manifest: Manifest,
  fields: Omit<CheckFinding, 'severity' | 'file' | 'line'>,
): CheckFinding {
  const { file, line = 1 } = before.placeOf(manifest);
  return { severity: 'warning', ...fields, file, line };
}

function losses(before: JudgedRoot, pruned: Pruned[]): CheckFinding[] {
  return pruned
    .filter(({ manifest }) => Object.hasOwn(LOSSES, manifest.kind))
    .map(({ manifest, holder }) =>
      warning(before, manifest, {
        rule: 'risky-prune',
        subject: refIn(holder, manifest),
        message: `This change makes ${holder.tool.title} delete ${named(manifest)} of ${named(holder.declarations[0])}, and ${LOSSES[manifest.kind]}.`,
        fix: `If it should stay, ${holder.tool.checkout?.keepAdvice ?? 'protect it from pruning'} in an earlier change. Otherwise make sure that you have a backup.`,
        related: [holder.ref],
      }),
    );
}

/** An operator is removed while its objects are removed too, or stay behind. */
function teardownHazards(before: JudgedRoot, after: JudgedRoot, pruned: Pruned[]): CheckFinding[] {
  const { judge } = before;
  const view = judge.viewOf('');
  const gone = new Set(pruned.map(({ manifest }) => manifest));
  const uninstalled = new Set(pruned.map(({ manifest, holder }) => refIn(holder, manifest)));
  const uses = before.root.releases.flatMap(holder =>
    holder.rendering.manifests
      .filter(manifest => isCustomGroup(manifest.group) && !view.kinds.isRelease(manifest))
      .filter(manifest => gone.has(manifest) || after.hasManifest(holder.destination, manifest))
      .map(manifest => ({ manifest, holder })),
  );
  const orphaned = [
    ...groupBy(
      uses,
      ({ manifest, holder }) => `${holder.destination}/${kindKey(manifest)}`,
    ).values(),
  ].flatMap(same => {
    const [{ manifest, holder }] = same;
    const definers = (root: JudgedRoot): string[] =>
      definersOf(
        { view: root.judge.viewOf(''), releases: root.judge.releases, checkout: root },
        holder.destination,
        manifest,
      );
    const operator = definers(before).find(ref => uninstalled.has(ref));
    return operator && definers(after).length === 0 ? same.map(use => ({ ...use, operator })) : [];
  });
  return [...groupBy(orphaned, ({ operator }) => operator)].map(([operator, own]) => {
    const [declaration] = before.declarationsOf(operator);
    const objects = listed(own.map(({ manifest }) => named(manifest)));
    const outcome = own.some(({ manifest }) => gone.has(manifest))
      ? 'Those are deleted at the same time. If they have finalizers, nothing clears them, and the deletion hangs.'
      : 'Those are still in Git.';
    return warning(before, declaration, {
      rule: 'teardown-hazard',
      subject: operator,
      message: `This change removes ${named(declaration)}, which brings the operator or the CRD of ${objects}. ${outcome}`,
      fix: `Remove ${objects} first, in a change of its own. Remove ${named(declaration)} after they are gone.`,
      related: own.slice(0, 10).map(({ manifest, holder }) => refIn(holder, manifest)),
    });
  });
}

/** The findings that `old` does not have. A message may list other names and lines, and be the same finding. */
export function newFindings(findings: CheckFinding[], old: CheckFinding[]): CheckFinding[] {
  const keyOf = ({ rule, subject, severity, message, related }: CheckFinding): string =>
    [
      rule,
      subject,
      severity,
      related.length > 0 ? '' : message.replace(/\bline \d+|:\d+/g, ''),
    ].join(' ');
  const known = groupBy(old, keyOf);
  return findings.filter(
    finding =>
      !known
        .get(keyOf(finding))
        ?.some(({ related }) => finding.related.every(ref => related.includes(ref))),
  );
}
