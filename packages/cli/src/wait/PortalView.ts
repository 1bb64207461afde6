import { setTimeout as sleep } from 'node:timers/promises';
import { InputError, nearestRefs, unique, withLogLine } from '@gitops-health/core';
import {
  bareRef,
  parseRef,
  type Cause,
  type ClusterFreshness,
  type Diagnosis,
  type EntityResponse,
  type LogEvidence,
  type ReleaseReport,
} from '@gitops-health/core/model';
import { didYouMean, some } from '../text/words';
import { causeReleasesOf } from './ClusterView';
import { notVisible, type GateView, type Reading } from './GateView';
import { PortalError, type Portal } from './Portal';

export interface EntityChoice {
  kind: string;
  namespace: string;
  name: string;
  cluster?: string;
  environment?: string;
  /** Only this one of its releases. */
  release?: string;
}

const MAX_RELATED = 5;
// The portal's watches cannot be made to read again, so give them time to catch up.
const CATCH_UP_MS = 1000;

/** The releases of one catalog entity, as the portal shows them. */
export class PortalView implements GateView {
  readonly pauseMs = 400;
  private hasAnswered = false;

  constructor(
    private readonly portal: Portal,
    private readonly entity: EntityChoice,
  ) {}

  async look(): Promise<Reading> {
    const { kind, namespace, name, cluster, environment } = this.entity;
    let answer: EntityResponse;
    try {
      answer = await this.portal.get('/v1/entities/{kind}/{namespace}/{name}', {
        path: { kind, namespace, name },
        query: {
          cluster: cluster?.split(','),
          environment: environment?.split(','),
          ignoreScheduledRuns: true,
          logLines: true,
        },
      });
    } catch (error) {
      return this.afterError(error);
    }
    if (!Array.isArray(answer.releases) || !Array.isArray(answer.clusters)) {
      throw new InputError('The URL in --portal is not a GitOps Health backend.');
    }
    this.hasAnswered = true;

    const releases = this.choose(answer);
    const lost = answer.clusters.find(each => this.hidesSomething(each, releases));
    if (lost) {
      return notVisible(
        `The portal cannot see the cluster ${lost.name}: ${lost.message ?? 'it is still loading.'}`,
      );
    }
    if (releases.length === 0) return { releases, hint: await this.nearest(answer) };
    return { releases, related: await this.related(releases) };
  }

  async readAgain(): Promise<Reading> {
    await sleep(CATCH_UP_MS);
    return this.look();
  }

  async withLogs(diagnosis: Diagnosis): Promise<Diagnosis> {
    const fill = async <C extends Cause>(cause: C): Promise<C> => {
      const logs = await Promise.all(cause.logs.map(log => this.readLog(cause, log)));
      // The portal has looked further back, if it has read the log by now.
      const lacksLine = !cause.logLine && logs.some(({ lines }) => lines);
      return lacksLine ? withLogLine({ ...cause, logs }) : { ...cause, logs };
    };
    return { ...(await fill(diagnosis)), others: await Promise.all(diagnosis.others.map(fill)) };
  }

  private afterError(error: unknown): Reading {
    if (!(error instanceof PortalError)) throw error;
    const { status, message } = error;
    const isTemporary = status === undefined || status >= 500 || [408, 429].includes(status);
    // A portal that is being restarted gives all sorts of answers.
    if (isTemporary || this.hasAnswered) return notVisible(message);
    throw new InputError(message);
  }

  private choose({ releases, clusters, omitted, noMatch }: EntityResponse): ReleaseReport[] {
    const { cluster, environment, release: only } = this.entity;
    if (noMatch?.lookedFor.length === 0) {
      throw new InputError('The entity has no annotation that could match a release.');
    }
    if (omitted)
      throw new InputError(
        'The entity has too many releases. Wait for one of its components instead.',
      );
    const chosen = releases.filter(({ ref }) => !only || [ref, bareRef(ref)].includes(only));
    const places = unique(chosen.map(each => each.destination ?? each.cluster));
    if (!cluster && !environment && places.length > 1) {
      throw new InputError(
        `The entity is in the clusters ${places.join(', ')}. Choose with --cluster or --environment.`,
      );
    }
    const dump = clusters.find(each => each.state === 'dump' && places.includes(each.name));
    if (dump) throw new InputError(`The cluster ${dump.name} is a saved state, and never changes.`);
    return chosen;
  }

  private async nearest({
    releases,
    clusters,
    noMatch,
  }: EntityResponse): Promise<string | undefined> {
    for (const [choice, field] of [
      ['cluster', 'name'],
      ['environment', 'environment'],
    ] as const) {
      const given = this.entity[choice];
      const known = unique(clusters.flatMap(cluster => cluster[field] ?? []));
      if (given && !known.includes(given)) {
        return `The portal has no ${choice} ${given}. It has ${some(known, 10) || 'none'}.`;
      }
    }
    if (releases.length === 0) return didYouMean(noMatch?.nearest ?? []);
    const refs = releases.map(({ ref }) => ref);
    const near = await nearestRefs([parseRef(this.entity.release ?? '')?.name ?? ''], refs);
    return didYouMean(near.length > 0 ? near : refs);
  }

  private hidesSomething(cluster: ClusterFreshness, releases: ReleaseReport[]): boolean {
    const { name, state, synced, asOf, gaps } = cluster;
    const kinds = releases.filter(each => each.cluster === name).map(each => each.kind);
    if (kinds.length === 0) {
      if (!this.isAskedFor(cluster)) return false;
      // The others must not pass for a cluster whose releases the portal has never listed.
      if (releases.length > 0) return !synced || asOf === undefined;
    }
    const isStale = gaps.some(gap => gap.state === 'stale' && kinds.includes(gap.kind));
    return state !== 'connected' || !synced || isStale;
  }

  private isAskedFor({ name, environment }: ClusterFreshness): boolean {
    const cluster = this.entity.cluster ?? parseRef(this.entity.release ?? '')?.cluster;
    if (cluster) return name === cluster;
    return environment !== undefined && environment === this.entity.environment;
  }

  private async related(releases: ReleaseReport[]): Promise<ReleaseReport[]> {
    const refs = [...causeReleasesOf(releases)].slice(0, MAX_RELATED);
    // Another team's release may be closed to this token. Its fault then counts as it stands.
    const answers = await Promise.allSettled(
      refs.map(ref => this.portal.get('/v1/release', { query: { ref } })),
    );
    return answers.flatMap(answer => (answer.status === 'fulfilled' ? answer.value.release : []));
  }

  private async readLog({ release: ref, status }: Cause, log: LogEvidence): Promise<LogEvidence> {
    const { pod, container, previous } = log;
    // The portal caches by length too, so a log from before the failure is not served in its place.
    const lines = status === 'progressing' ? 20 : 30;
    return this.portal
      .get('/v1/logs', { query: { ref, pod, container, previous, lines } })
      .catch((error: Error) => ({ ...log, error: error.message }));
  }
}
