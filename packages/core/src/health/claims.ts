import { CLAIM, STORAGE_CLASS, type ClaimData } from '../kinds/infrastructure';
import type { Pod } from '../kinds/pods';
import { idOf, type ObjectRecord } from '../store/record';
import type { View } from '../store/View';
import { gist, named } from '../util/words';
import type { Judging } from './Judging';
import { kubectl, kubectlIn } from './kubectl';
import { SCHEDULER } from './messages';
import { problemOf, under, type Problem } from './Problem';
import { REASONS } from './reasons';

/** The first of a Pod's claims that keeps it from being scheduled. `message` is the scheduler's. */
export function claimProblem({ view }: Judging, pod: Pod, message = ''): Problem | undefined {
  for (const name of pod.data.claims) {
    const id = idOf(CLAIM, pod.cluster, pod.namespace, name);
    const lookup = view.find(id, CLAIM);
    const opening = `${named(pod)} cannot be scheduled because its claim ${name}`;
    const isReportedMissing = SCHEDULER.claimNotFound.exec(message)?.[1] === name;
    if (lookup.state === 'missing' || (lookup.state === 'unseen' && isReportedMissing)) {
      return problemOf(REASONS.ClaimMissing, {
        summary: `${opening} does not exist.`,
        advice: `Create ${named(id)}, or correct its name in the workload.`,
        command: kubectlIn(pod, 'get', 'persistentvolumeclaims'),
        path: [pod, id],
      });
    }
    if (lookup.state !== 'unseen' && lookup.record.data.phase !== 'Bound') {
      return under(pod, [unboundProblem(view, lookup.record, opening)])[0];
    }
  }
  return undefined;
}

function unboundProblem(view: View, claim: ObjectRecord<ClaimData>, opening: string): Problem {
  const events = view.warnings(claim);
  const className = claim.data.storageClass;
  const storageClass = idOf(STORAGE_CLASS, claim.cluster, '', className ?? '');
  if (className && view.find(storageClass).state === 'missing') {
    return problemOf(REASONS.StorageClassMissing, {
      summary: `${opening} asks for the storage class ${className}, which does not exist.`,
      command: kubectlIn({ cluster: claim.cluster }, 'get', 'storageclasses'),
      path: [claim, storageClass],
      events,
    });
  }
  return problemOf(REASONS.ClaimUnbound, {
    summary: `${opening} has no volume${events[0] ? `: ${gist(events[0].data.message)}` : ' yet'}.`,
    advice: className
      ? `Check the provisioner of the storage class ${className}, and its quota.`
      : 'The claim names no storage class. Give it one, or mark a class as the default.',
    command: kubectl('describe', claim),
    path: [claim],
    events,
  });
}
