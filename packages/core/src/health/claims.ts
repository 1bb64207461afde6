import type { Pod } from '../kinds/pods';
import { CLAIM, STORAGE_CLASS, type ClaimData } from '../kinds/storage';
import { idOf, type ObjectRecord } from '../store/record';
import type { View } from '../store/View';
import { present } from '../util/collections';
import { gist, listed, named } from '../util/words';
import type { Judging } from './Judging';
import { kubectl, kubectlIn } from './kubectl';
import { SCHEDULER } from './messages';
import { problemOf, under, type Problem } from './Problem';
import { withQuota } from './quota';
import { REASONS } from './reasons';
import { nearestMisfit } from './volumeFit';

type Claim = ObjectRecord<ClaimData>;

/** The first of a Pod's claims that keeps it from being scheduled. `message` is the scheduler's, if it has written one. */
export function claimProblem({ view }: Judging, pod: Pod, message?: string): Problem | undefined {
  for (const name of pod.data.claims) {
    const id = idOf(CLAIM, pod.cluster, pod.namespace, name);
    const lookup = view.find(id, CLAIM);
    const opening = `${named(pod)} cannot be scheduled because its claim ${name}`;
    const isReportedMissing = SCHEDULER.claimNotFound.exec(message ?? '')?.[1] === name;
    if (lookup.state === 'missing' || (lookup.state === 'unseen' && isReportedMissing)) {
      return withQuota(
        view,
        id,
        problemOf(REASONS.ClaimMissing, {
          summary: `${opening} does not exist.`,
          advice: `Create ${named(id)}, or correct its name in the workload.`,
          command: kubectlIn(pod, 'get', 'persistentvolumeclaims'),
          path: [pod, id],
        }),
      );
    }
    if (lookup.state === 'unseen' || lookup.record.data.phase === 'Bound') continue;
    const claim = lookup.record;
    // A claim may be waiting for the scheduler to choose a node, and then is not the cause.
    const mayAwaitScheduler =
      message === undefined && !claim.data.wants?.hasNode && view.warnings(claim).length === 0;
    const problem =
      volumeProblem(view, claim, opening) ??
      (mayAwaitScheduler ? undefined : unboundProblem(view, claim, opening));
    if (problem) return under(pod, [problem])[0];
  }
  return undefined;
}

/** A cause that the volumes or the storage classes show. */
function volumeProblem(view: View, claim: Claim, opening: string): Problem | undefined {
  const { storageClass: className = '', wants } = claim.data;
  const events = view.warnings(claim);
  const classId = idOf(STORAGE_CLASS, claim.cluster, '', className);
  const storageClass = className ? view.find(classId, STORAGE_CLASS) : undefined;
  const isProvisioned =
    (storageClass?.state === 'unseen' && wants?.hasProvisioner) ||
    (storageClass?.state === 'found' && storageClass.record.data.provisions);
  const misfit = wants?.volume || !isProvisioned ? nearestMisfit(view, claim) : undefined;
  if (misfit) {
    return problemOf(REASONS.ClaimUnbound, {
      summary: `${opening} cannot bind to the volume ${misfit.volume.name}, which ${misfit.why}.`,
      advice: misfit.advice,
      command: kubectl('describe', misfit.volume),
      path: [claim],
      events,
    });
  }
  if (storageClass?.state !== 'missing') return undefined;
  return problemOf(REASONS.StorageClassMissing, {
    summary: `${opening} asks for the storage class ${className}, which does not exist.`,
    command: kubectlIn({ cluster: claim.cluster }, 'get', 'storageclasses'),
    path: [claim, classId],
    events,
  });
}

function unboundProblem(view: View, claim: Claim, opening: string): Problem {
  const events = view.warnings(claim);
  const { storageClass: className, wants } = claim.data;
  const asksFor = present([
    wants?.size,
    ...(wants?.accessModes ?? []),
    className && `the storage class ${className}`,
    ...Object.entries(wants?.labels ?? {}).map(([key, value]) => `the label ${key}=${value}`),
  ]);
  const unmet = asksFor.length > 0 ? ` yet (it asks for ${listed(asksFor, 5)})` : ' yet';
  return problemOf(REASONS.ClaimUnbound, {
    summary: `${opening} has no volume${events[0] ? `: ${gist(events[0].data.message)}` : unmet}.`,
    advice: className
      ? `Check the provisioner of the storage class ${className}, and its quota.`
      : 'The claim names no storage class. Give it one, or mark a class as the default.',
    command: kubectl('describe', claim),
    path: [claim],
    events,
  });
}
