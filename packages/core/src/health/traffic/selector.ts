// A Service selects nothing. Is that meant and, if not, which Pods should it reach?
import { POD } from '../../kinds/pods';
import { SERVICE } from '../../kinds/traffic';
import { CRON_JOB, isWorkload, JOB, mayRunPods } from '../../kinds/workloads';
import { namespaceKey } from '../../store/indexKeys';
import {
  isKind,
  objectKey,
  type GroupKind,
  type Labels,
  type ObjectRecord,
} from '../../store/record';
import { groupBy, maxBy } from '../../util/collections';
import { likenessTo } from '../../util/nearestRefs';
import { listed, named } from '../../util/words';
import type { Judging } from '../Judging';
import type { Mismatch } from './Mismatch';
import { fits } from './ports';
import { REASONS } from '../reasons';
import { isApplied, readyPods, selectedBy, workloadOf, type Service, type Target } from './targets';

/** Services for Pods that exist only at times, or only in a larger installation. */
const STANDBY = /^(replicas?|read(only)?|ro|slaves?|standby|secondary|preview|canary)$/;
/** The likeness from which two words may be a typing error apart. */
export const ALIKE = 0.5;

interface Candidate {
  workload: ObjectRecord;
  targets: Target[];
  /** The one of them whose labels are nearest to the selector. */
  nearest: Target;
  /** Of those labels, from 0 to 1. */
  likeness: number;
  isNamesake: boolean;
  hasPort: boolean;
}

export function selectorMismatch(
  judging: Judging,
  service: Service,
  all: readonly Target[],
): Mismatch | undefined {
  const { view, members } = judging;
  const { namespace, data } = service;
  const servers = members.filter(
    member => member.namespace === namespace && mayRunPods(view.kinds, member) && !isJob(member),
  );
  // The Service may be for a workload that is not applied yet, or is reported as missing.
  if (servers.some(member => isWorkload(member) && !view.byKey(objectKey(member))))
    return undefined;

  const ranked = candidates(judging, service, all).sort((a, b) => scoreOf(b) - scoreOf(a));
  const found = ranked.at(0);
  const likely = found && isLikely(service, found, servers.length === 1) ? found : undefined;
  // A workload with no port, such as a load generator, needs no Service.
  const unreached = ranked.find(
    each =>
      (each === likely || each.nearest.ports.length > 0) && isUnreached(judging, service, each),
  );
  if (isStandby(service, found)) return undefined;
  const summary = `${named(service)} has no endpoints, because its selector matches no Pod`;
  if (!likely) {
    // An operator's resource has no Pods while it is hibernated.
    const values = Object.values(data.selector);
    if (servers.some(member => !isWorkload(member) && values.includes(member.name)))
      return undefined;
    if (unreached) return mismatchWith(service, unreached, summary, true);
    return {
      summary: `${summary}: it asks for ${listed(Object.entries(data.selector).map(pair))}.`,
      advice: 'Correct the selector or, if nothing uses the Service, remove it.',
      targets: [],
    };
  }

  const mismatch = mismatchWith(service, likely, summary, unreached !== undefined);
  // A workload that another Service reaches is not blamed for a mere likeness.
  return mismatch && unreached && !likely.isNamesake
    ? mismatchWith(service, unreached, summary, true)
    : mismatch;
}

/** It selects Pods that have none of its ports, while the workload of its own name has them. */
export function wrongPodsMismatch(
  judging: Judging,
  service: Service,
  all: readonly Target[],
): Mismatch | undefined {
  const meant = candidates(judging, service, all).find(
    each => each.isNamesake && each.hasPort && isUnreached(judging, service, each),
  );
  const summary = `${named(service)} selects the wrong Pods, which lack its port`;
  return meant && mismatchWith(service, meant, summary, true);
}

function mismatchWith(
  service: Service,
  found: Candidate,
  summary: string,
  fails: boolean,
): Mismatch | undefined {
  const { workload, targets, nearest } = found;
  if (readyPods(targets).length === 0 || differsByRole(service, found)) return undefined;
  const wrong = differences(service, nearest);
  const actual = wrong.map(([key, value]) => {
    const theirs = counterpart(nearest.labels, key, value);
    return theirs ? pair(theirs) : `no label ${key}`;
  });
  return {
    reason: fails ? REASONS.SelectorMismatch : undefined,
    summary: `${summary}: it asks for ${listed(wrong.map(pair))}, but the Pods of ${named(workload)} have ${listed(actual)}.`,
    advice: REASONS.SelectorMismatch.advice,
    targets,
  };
}

function scoreOf({ likeness, isNamesake, hasPort }: Candidate): number {
  return likeness + Number(isNamesake) + Number(hasPort) / 2;
}

/** The release runs these Pods, and no Service leads to them. */
function isUnreached(
  judging: Judging,
  { cluster, namespace }: Service,
  { workload, targets }: Candidate,
): boolean {
  return (
    isApplied(judging, workload) &&
    readyPods(targets).length > 0 &&
    !judging.view
      .list(namespaceKey(cluster, namespace), SERVICE)
      .some(other => selectedBy(other, targets).length > 0)
  );
}

function isJob(kind: GroupKind): boolean {
  return isKind(kind, JOB) || isKind(kind, CRON_JOB);
}

function pair([key, value]: [string, string]): string {
  return `${key}=${value}`;
}

function differences({ data }: Service, { labels }: Target): [string, string][] {
  return Object.entries(data.selector).filter(([key, value]) => labels[key] !== value);
}

/** The label with that key, or else the one with that value under a similar key. */
function counterpart(labels: Labels, key: string, value: string): [string, string] | undefined {
  if (Object.hasOwn(labels, key)) return [key, labels[key]];
  const likeness = likenessTo(key);
  return Object.entries(labels).find(each => each[1] === value && likeness(each[0]) >= ALIKE);
}

function labelLikeness(labels: Labels, [key, value]: [string, string]): number {
  const theirs = counterpart(labels, key, value);
  if (theirs) return (likenessTo(key)(theirs[0]) + 3 * likenessTo(value)(theirs[1])) / 4;
  return Object.values(labels).includes(value) ? ALIKE : 0;
}

function candidates({ view }: Judging, service: Service, all: readonly Target[]): Candidate[] {
  const wanted = Object.entries(service.data.selector);
  const likenessOf = ({ labels }: Target): number =>
    wanted.reduce((sum, label) => sum + labelLikeness(labels, label), 0) / wanted.length;
  return [...groupBy(all, ({ record }) => workloadOf(view, record))]
    .filter(([workload]) => !isJob(workload))
    .map(([workload, targets]) => {
      const nearest = maxBy(targets, likenessOf) ?? targets[0];
      return {
        workload,
        targets,
        nearest,
        likeness: likenessOf(nearest),
        isNamesake:
          service.name.replace(/-(svc|service)$/, '') === workload.name ||
          service.name === workload.name,
        hasPort: service.data.ports.some(port => fits(port, nearest.ports)),
      };
    });
}

/** Whether the Service is meant for this workload, even if another Service reaches it. */
function isLikely(service: Service, found: Candidate, isAlone: boolean): boolean {
  const { nearest, likeness, isNamesake, hasPort } = found;
  const isTypo = differences(service, nearest).every(
    label => labelLikeness(nearest.labels, label) > (1 + ALIKE) / 2,
  );
  return isNamesake || isTypo || (likeness > 0 && (hasPort || isAlone));
}

function isStandby(service: Service, found: Candidate | undefined): boolean {
  const wrong = found ? differences(service, found.nearest) : Object.entries(service.data.selector);
  const words = [service.name, ...wrong.map(([, value]) => value)].flatMap(text =>
    text.split(/[-_.]/),
  );
  return words.some(word => STANDBY.test(word) && !found?.workload.name.split('-').includes(word));
}

/** Only labels differ that a controller sets on running Pods, such as which member is the leader. */
function differsByRole(service: Service, { nearest, targets }: Candidate): boolean {
  const declared = targets.filter(({ record }) => !isKind(record, POD) || !record.owner);
  const wrong = differences(service, nearest).map(([key]) => key);
  return (
    wrong.length < Object.keys(service.data.selector).length &&
    wrong.every(
      key =>
        key !== 'pod-template-hash' &&
        Object.hasOwn(nearest.labels, key) &&
        !declared.some(({ labels }) => Object.hasOwn(labels, key)),
    )
  );
}
