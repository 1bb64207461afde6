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
  ReasonsResponse,
  ReleaseResponse,
  ReleasesResponse,
  ResourcesResponse,
  WhereResponse,
} from '@gitops-health/plugin-gitops-common';
import { parseRef } from '@gitops-health/plugin-gitops-common';
import type { Viewer } from '../access/Viewer';
import type { ReleaseScope } from '../claims/types';
import { readLog } from '../fleet/readLog';
import { causesAnswer } from './causesAnswer';
import { clustersAnswer } from './clustersAnswer';
import { entityAnswer } from './entityAnswer';
import { graphAnswer } from './graphAnswer';
import { Presenter, type EvidenceProvider } from './Presenter';
import { releasesAnswer } from './releasesAnswer';
import { selectReleases } from './selection';
import type { EntityOptions, GraphOptions, ReleaseFilter, Sources, WhereOptions } from './types';
import { whereAnswer } from './whereAnswer';

/** For the answers that are about Git. A lookup never waits for it. */
export const GIT_WAIT_MS = 3_000;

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

  /** Adds the owner, and takes out what is not for this caller, who may read `claimed`. */
  presentCause(viewer: Viewer, cause: PortalCause, claimed: ReleaseScope): Promise<PortalCause> {
    return this.presenter.cause(viewer, cause, claimed);
  }

  /** `entityRef` is in the catalog's own lower-case form. */
  entity(viewer: Viewer, entityRef: string, options: EntityOptions = {}): Promise<EntityResponse> {
    return entityAnswer(this.sources, this.presenter, viewer, entityRef, options);
  }

  /** What an entity claims, including a System's parts and what a Group owns. */
  async releasesOf(viewer: Viewer, entityRef: string): Promise<ReleaseScope[]> {
    return (await this.sources.entityReleases.of(viewer, entityRef)).targets;
  }

  /** With `entityRef`, only what that entity claims of the release. */
  async release(
    viewer: Viewer,
    ref: string,
    entityRef?: string,
    { logLines = false } = {},
  ): Promise<ReleaseResponse> {
    const target = await this.readableRelease(viewer, ref, entityRef);
    const details = await this.sources.fleet.details([target]);
    const { reports, overviews, findings, clusters, ...stages } = details;
    const [release] = await this.presenter.releases(viewer, reports, {
      withCommits: true,
      withCaptured: true,
      logLines,
      overviews,
    });
    if (!release) throw await this.noSuchRelease(ref);
    return {
      release,
      findings: await this.presenter.findings(viewer, findings),
      ...stages,
      clusters: this.presenter.clusters(clusters),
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

  reasons(): ReasonsResponse {
    return { reasons: this.sources.reasons };
  }

  async graph(viewer: Viewer, options: GraphOptions): Promise<GraphResponse> {
    const { ref, entity } = options;
    if (ref)
      return graphAnswer(this.sources, [await this.readableRelease(viewer, ref, entity)], options);
    if (!entity) throw new InputError('Invalid request: give entity or ref');
    return graphAnswer(this.sources, await this.releasesOf(viewer, entity), options);
  }

  async where(
    viewer: Viewer,
    { rev, ref, entity }: WhereOptions,
    limit = 200,
  ): Promise<WhereResponse> {
    let targets: ReleaseScope[];
    if (ref) targets = [await this.readableRelease(viewer, ref, entity)];
    else if (entity) targets = await this.releasesOf(viewer, entity);
    else targets = await selectReleases(this.sources, viewer, {});
    return whereAnswer(this.sources, targets, rev, { limit, waitMs: GIT_WAIT_MS });
  }

  /** Waits a little for Git, so that the next answer about the release names its commits. */
  async readCommits(viewer: Viewer, ref: string, entityRef?: string): Promise<void> {
    const [report] = await this.sources.fleet.reports([
      await this.readableRelease(viewer, ref, entityRef),
    ]);
    if (report && viewer.seesEvidence) await this.sources.commits.changes([report], GIT_WAIT_MS);
  }

  /** Takes a ref, one without its cluster, or a name, if only one readable release fits. */
  async resolveRef(viewer: Viewer, text: string): Promise<string> {
    if (parseRef(text)?.cluster && !/\p{Cc}/u.test(text)) return text;
    const end = text.toLocaleLowerCase('en-US');
    const fitting = [...this.sources.releases.refs()].filter(ref =>
      [':', '/'].some(start => ref.toLocaleLowerCase('en-US').endsWith(start + end)),
    );
    const refs = [...(await viewer.scopesOf(fitting)).keys()].sort();
    if (refs.length === 1) return refs[0];
    if (refs.length === 0)
      throw new NotFoundError(`No release that you may read is named ${text}.`);
    throw new InputError(
      `${text} fits ${refs.length} releases. Give one ref: ${refs.slice(0, 20).join(', ')}`,
    );
  }

  async resources(viewer: Viewer, ref: string, entityRef?: string): Promise<ResourcesResponse> {
    return this.sources.fleet.resources(await this.readableRelease(viewer, ref, entityRef));
  }

  /** The one read that goes to the cluster. `ref` is the Pod's release. */
  async logs(viewer: Viewer, ref: string, log: LogEvidence, lines?: number): Promise<LogsResponse> {
    await this.readableRelease(viewer, ref);
    const workload = await this.sources.fleet.workloadOfPod(ref, log.pod);
    if (!workload) throw new NotFoundError(`${ref} has no Pod ${log.pod}. It may have gone.`);
    const refusal = await viewer.logsRefusal(ref, workload);
    if (refusal) throw new NotAllowedError(refusal);
    return readLog(this.sources.fleet, log, lines);
  }

  private async readableRelease(
    viewer: Viewer,
    ref: string,
    entityRef?: string,
  ): Promise<ReleaseScope> {
    if (entityRef) {
      const claimed = (await this.releasesOf(viewer, entityRef)).find(target => target.ref === ref);
      if (!claimed) throw new NotFoundError(`${entityRef} does not claim ${ref}.`);
      return claimed;
    }
    const scope = await viewer.requireRead(ref);
    if (!this.sources.releases.get(ref)) throw await this.noSuchRelease(ref);
    return { ref, ...scope };
  }

  private async noSuchRelease(ref: string): Promise<Error> {
    const name = ref.slice(0, ref.indexOf(':'));
    const cluster = (await this.sources.fleet.freshness()).find(
      candidate => candidate.name === name,
    );
    if (!cluster) return new NotFoundError(`No watched cluster is named "${name}".`);
    if (!cluster.synced || cluster.state === 'unreachable') {
      return new NotFoundError(
        `${ref} was not found, because the portal cannot read its cluster now.`,
      );
    }
    return new NotFoundError(`There is no release ${ref}.`);
  }
}
