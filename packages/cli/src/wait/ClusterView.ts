import {
  allCauses,
  InputError,
  LogReader,
  nearestRefs,
  type Fleet,
  type ReleaseOrigin,
} from '@gitops-health/core';
import { bareRef, parseRef, type Diagnosis, type ReleaseReport } from '@gitops-health/core/model';
import { didYouMean } from '../text/words';
import { notVisible, type GateView, type Reading } from './GateView';
import type { LiveClusters } from './LiveClusters';

const SCOPE = { ignoreScheduledRuns: true };

/** One release, as the cluster itself shows it. */
export class ClusterView implements GateView {
  readonly pauseMs = 100;

  constructor(
    private readonly live: LiveClusters,
    private readonly ref: string,
    private readonly options: { children: boolean },
  ) {}

  async look(): Promise<Reading> {
    if (!this.live.isSettled) return notVisible('Reading the cluster.');
    const reading = this.readingOf(this.live.fleet);
    return reading.notVisible || reading.releases.length > 0
      ? reading
      : { ...reading, hint: await this.nearest() };
  }

  readAgain(): Promise<Reading> {
    return this.live.reread(fleet => this.readingOf(fleet));
  }

  withLogs(diagnosis: Diagnosis): Promise<Diagnosis> {
    // A reader of its own, since a cached log from before the crash would lack its last lines.
    return new LogReader(this.live.opened.clientOf).fill(diagnosis);
  }

  origin(ref: string): ReleaseOrigin | undefined {
    return this.live.fleet.origin(ref, SCOPE);
  }

  private async nearest(): Promise<string | undefined> {
    const { cluster, name = '' } = parseRef(this.ref) ?? {};
    const refs = await nearestRefs([name], this.live.fleet.refs());
    return didYouMean(
      refs
        .filter(ref => ref !== this.ref)
        .map(ref => (parseRef(ref)?.cluster === cluster ? bareRef(ref) : ref)),
    );
  }

  private readingOf(fleet: Fleet): Reading {
    const why = whyNotVisible(fleet, this.ref);
    if (why) return notVisible(why);
    const reports = (refs: Iterable<string>): ReleaseReport[] =>
      [...refs].flatMap(ref => fleet.report(ref, SCOPE) ?? []);

    const refs = new Set([this.ref]);
    if (this.options.children) {
      // A set's iterator also visits what is added on the way.
      for (const ref of refs) {
        for (const child of fleet.identity(ref)?.children ?? []) {
          if (fleet.status(child)) refs.add(child);
        }
      }
    }
    const releases = reports(refs);
    return { releases, related: reports(causeReleasesOf(releases)) };
  }
}

/** The other releases in which the root causes of these lie. */
export function causeReleasesOf(releases: ReleaseReport[]): Set<string> {
  const causes = releases.flatMap(({ diagnosis }) => allCauses(diagnosis));
  const refs = new Set(causes.map(cause => cause.release));
  releases.forEach(({ ref }) => refs.delete(ref));
  return refs;
}

/** Why the release cannot be seen now, if so. Throws if it never can be. */
export function whyNotVisible(fleet: Fleet, ref: string): string | undefined {
  const { cluster: name, kind, namespace } = parseRef(ref) ?? {};
  const cluster = fleet.clusters().find(each => each.name === name);
  if (cluster?.state !== 'connected') {
    return `The cluster is not responding${cluster?.message ? `: ${cluster.message}` : '.'}`;
  }

  // Without its records, a Helm release is still known by its workloads.
  const { recordKinds = [], shownBy = [] } =
    fleet.registry.releaseKinds.find(each => each.kind === kind) ?? {};
  const kindsNeeded = [...recordKinds, ...shownBy.slice(0, 1)];
  const states = kindsNeeded.map(needed => {
    const entries = cluster.kinds.filter(entry => entry.kind === needed);
    const entry =
      entries.find(it => it.namespace === namespace) ?? entries.find(it => !it.namespace);
    return entry?.state;
  });
  if (states.some(state => state === 'pending' || state === 'stale')) {
    return 'The watch on the cluster was lost. Reconnecting.';
  }
  if (states.at(-1) === 'forbidden' && states[0] !== 'current') {
    throw new InputError(
      `${bareRef(ref)} is not visible: you do not have permission to list and watch ${kindsNeeded.at(-1)} objects in ` +
        `the namespace ${namespace}. Run \`gitops doctor\` for the rules to add.`,
    );
  }
  return undefined;
}
