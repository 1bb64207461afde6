import type { LoggerService } from '@backstage/backend-plugin-api';
import { InputError, NotAllowedError, NotFoundError } from '@backstage/errors';
import type {
  CausesResponse,
  ClustersResponse,
  EntityResponse,
  GraphResponse,
  LogEvidence,
  LogsResponse,
  PortalCause,
  ReleaseResponse,
  ReleasesResponse,
  ResourcesResponse,
} from '@gitops-health/plugin-gitops-common';
import type { Viewer } from '../access/Viewer';
import type { Holding } from '../claims/types';
import { causesAnswer } from './causesAnswer';
import { clustersAnswer } from './clustersAnswer';
import { entityAnswer } from './entityAnswer';
import { entityHoldings } from './entityHoldings';
import { graphAnswer } from './graphAnswer';
import { Presenter, type EvidenceProvider } from './Presenter';
import { releasesAnswer } from './releasesAnswer';
import { findingsOn } from './sliceFindings';
import type { EntityOptions, GraphOptions, ReleaseFilter, Sources } from './types';

/** Every read, under the caller's permissions. Routes and MCP actions share it. */
export class Queries {
  private readonly presenter: Presenter;

  constructor(
    private readonly sources: Sources,
    logger: LoggerService,
  ) {
    this.presenter = new Presenter(sources, logger);
  }

  /** Lets the history add what it has captured to entity and release answers. */
  useCapturedEvidence(provider: EvidenceProvider): void {
    this.presenter.capturedEvidence = provider;
  }

  /** Adds the owner, and takes out what is not for this caller, who may read `held`. */
  presentCause(viewer: Viewer, cause: PortalCause, held: Holding): Promise<PortalCause> {
    return this.presenter.cause(viewer, cause, held);
  }

  /** `entityRef` is in the catalog's own lower-case form. */
  entity(viewer: Viewer, entityRef: string, options: EntityOptions = {}): Promise<EntityResponse> {
    return entityAnswer(this.sources, this.presenter, viewer, entityRef, options);
  }

  /** What an entity holds, a System's parts and a Group's property included. */
  async holdings(viewer: Viewer, entityRef: string): Promise<Holding[]> {
    return (await entityHoldings(this.sources, viewer, entityRef)).holdings;
  }

  /** With `entityRef`, only what that entity holds of the release. */
  async release(viewer: Viewer, ref: string, entityRef?: string): Promise<ReleaseResponse> {
    const { fleet } = this.sources;
    const holding = await this.holding(viewer, ref, entityRef);
    const [release] = await this.presenter.releases(viewer, [holding], { withCaptured: true });
    if (!release) throw this.noSuchRelease(ref);
    return {
      release,
      findings: await this.presenter.findings(viewer, findingsOn(this.sources, [holding])),
      ...fleet.stages([ref]),
      clusters: this.presenter.clusters(fleet.freshness()),
    };
  }

  releases(viewer: Viewer, filter: ReleaseFilter): Promise<ReleasesResponse> {
    return releasesAnswer(this.sources, this.presenter, viewer, filter);
  }

  causes(viewer: Viewer, filter: ReleaseFilter): Promise<CausesResponse> {
    return causesAnswer(this.sources, this.presenter, viewer, filter);
  }

  clusters(viewer: Viewer): Promise<ClustersResponse> {
    return clustersAnswer(this.sources, this.presenter, viewer);
  }

  async graph(viewer: Viewer, options: GraphOptions): Promise<GraphResponse> {
    const { ref, entity } = options;
    if (ref) return graphAnswer(this.sources, [await this.holding(viewer, ref, entity)], options);
    if (!entity) throw new InputError('Invalid request: give entity or ref');
    return graphAnswer(this.sources, await this.holdings(viewer, entity), options);
  }

  async resources(viewer: Viewer, ref: string, entityRef?: string): Promise<ResourcesResponse> {
    const { slice } = await this.holding(viewer, ref, entityRef);
    return this.sources.fleet.resources(ref, { slice });
  }

  /** The one read that goes to the cluster. `ref` is the Pod's release. */
  async logs(viewer: Viewer, ref: string, log: LogEvidence, lines?: number): Promise<LogsResponse> {
    await this.holding(viewer, ref);
    const workload = this.sources.fleet.workloadOfPod(ref, log.pod);
    if (!workload) throw new NotFoundError(`${ref} has no Pod ${log.pod}. It may have gone.`);
    const refusal = await viewer.logsRefusal(ref, workload);
    if (refusal) throw new NotAllowedError(refusal);
    return this.sources.logs.read(log, lines);
  }

  private async holding(viewer: Viewer, ref: string, entityRef?: string): Promise<Holding> {
    if (entityRef) {
      const held = (await this.holdings(viewer, entityRef)).find(holding => holding.ref === ref);
      if (!held) throw new NotFoundError(`${entityRef} does not hold ${ref}.`);
      return held;
    }
    const scope = await viewer.requireRead(ref);
    if (!this.sources.fleet.status(ref)) throw this.noSuchRelease(ref);
    return { ref, ...scope };
  }

  private noSuchRelease(ref: string): Error {
    const name = ref.slice(0, ref.indexOf(':'));
    const cluster = this.sources.fleet.freshness().find(candidate => candidate.name === name);
    if (!cluster) return new NotFoundError(`No watched cluster is named "${name}".`);
    if (!cluster.synced || cluster.state === 'unreachable') {
      return new NotFoundError(`${ref} has not been seen, since its cluster cannot be read now.`);
    }
    return new NotFoundError(`There is no release ${ref}.`);
  }
}
