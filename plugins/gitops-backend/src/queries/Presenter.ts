import type { LoggerService } from '@backstage/backend-plugin-api';
import { toError } from '@backstage/errors';
import { pace, type ReleaseDetails } from '@gitops-health/core';
import type {
  ActionName,
  Claimant,
  Finding,
  PortalCause,
  PortalCluster,
  PortalDiagnosis,
  PortalRelease,
  ReleaseReport,
  WithheldActions,
} from '@gitops-health/plugin-gitops-common';
import type { Viewer } from '../access/Viewer';
import { toClaimant } from '../claims/ClaimsIndex';
import { covers, intersectWith } from '../claims/scopes';
import type { Claim, ReleaseScope, Scope } from '../claims/types';
import { deployOrder } from './environments';
import { LogLines } from './LogLines';
import type { Sources } from './types';

/** Gives what was captured when a release last failed, where a rollback has removed that evidence. */
export type EvidenceProvider = (report: ReleaseReport) => Promise<PortalCause | undefined>;

const MAX_CLAIMANTS = 100;
const NOT_WRITABLE = 'Actions need a live cluster, and this is a saved state or has no connection.';

/** Turns the fleet's verdicts into what one caller is shown. */
export class Presenter {
  capturedEvidence?: EvidenceProvider;
  readonly logLines: LogLines;

  constructor(
    private readonly sources: Sources,
    private readonly logger: LoggerService,
  ) {
    this.logLines = new LogLines(sources.fleet);
  }

  /** The caller must be allowed to read each report. */
  async releases(
    viewer: Viewer,
    reports: ReleaseReport[],
    {
      withCaptured = false,
      withCommits = false,
      logLines = false,
      overviews = {} as ReleaseDetails['overviews'],
    } = {},
  ): Promise<PortalRelease[]> {
    await this.prefetchPermissions(viewer, reports);
    if (logLines) await this.logLines.load(viewer, reports.flatMap(causesOf));
    const captured = withCaptured ? await Promise.all(reports.map(r => this.captured(r))) : [];

    const releases: PortalRelease[] = [];
    for (const [index, report] of reports.entries()) {
      releases.push(await this.release(viewer, report, captured[index], overviews));
      await pace();
    }
    if (withCommits) {
      const changed = releases.filter(({ diagnosis }) => diagnosis?.change);
      const changes = await this.sources.commits.changes(changed);
      changed.forEach(({ diagnosis }, index) => (diagnosis!.change = changes[index]));
    }
    return releases;
  }

  /**
   * Adds the owner, and takes out the evidence, log lines and action that are not for this caller.
   *
   * @param visible - What the cause was found in. The caller must be allowed to read it.
   */
  async cause<C extends PortalCause>(viewer: Viewer, cause: C, visible: ReleaseScope): Promise<C> {
    const { release, workload } = cause;
    const shown: C = {
      ...cause,
      ...(await this.namedToCaller(viewer, cause, visible)),
      owner: this.sources.claims.ownersOf(cause)[0] ?? cause.owner,
    };
    const { action } = cause;
    const withheld = action && (await this.withheld(viewer, action.release, [action.name]));
    if (withheld) Object.assign(shown, { action: undefined, withheld });
    if (!(await showsEvidence(viewer, cause, visible))) {
      return {
        ...shown,
        conditions: [],
        events: [],
        logs: [],
        change: undefined,
        evidenceHidden: true,
      };
    }
    const withLine = this.logLines.addTo(shown);
    const showsLog = withLine.logLine !== undefined || cause.logs.some(log => log.lines);
    const refusal = showsLog && (await viewer.logsRefusal(release, workload));
    if (!refusal) return withLine;
    return {
      ...shown,
      logs: cause.logs.map(({ lines, ...log }) => (lines ? { ...log, error: refusal } : log)),
    };
  }

  async findings(viewer: Viewer, findings: Finding[]): Promise<Finding[]> {
    const shown: Finding[] = [];
    for (const finding of findings) {
      const { action, ...rest } = finding;
      const withheld = action && (await this.withheld(viewer, action.release, [action.name]));
      shown.push(withheld ? rest : finding);
    }
    return shown;
  }

  /** The entities that claim the release or part of the slice, and that the caller may read. */
  async claimants(viewer: Viewer, target: ReleaseScope): Promise<Claimant[]> {
    const claims = await viewer.readable(this.claimsOver(target));
    return claims.slice(0, MAX_CLAIMANTS).map(toClaimant);
  }

  /** In the order of the environments, and marked where they are demos. */
  clusters<C extends PortalCluster>(clusters: C[]): C[] {
    const { environments } = this.sources.settings;
    return clusters
      .map(cluster =>
        this.sources.clusters.settings(cluster.name)?.demo ? { ...cluster, demo: true } : cluster,
      )
      .sort(
        (a, b) =>
          deployOrder(environments, a.environment) - deployOrder(environments, b.environment),
      );
  }

  private async release(
    viewer: Viewer,
    report: ReleaseReport,
    captured: PortalCause | undefined,
    overviews: ReleaseDetails['overviews'],
  ): Promise<PortalRelease> {
    const { ref, actions, diagnosis } = report;
    const withheld = await this.withheld(viewer, ref, actions);
    return {
      ...report,
      diagnosis: diagnosis && (await this.diagnosis(viewer, diagnosis, report, overviews)),
      captured: captured && (await this.cause(viewer, captured, report)),
      actions: withheld ? [] : actions,
      withheld,
      claimants: await this.claimants(viewer, report),
      link: this.link(report),
    };
  }

  private async diagnosis(
    viewer: Viewer,
    diagnosis: PortalDiagnosis,
    visible: ReleaseScope,
    overviews: ReleaseDetails['overviews'],
  ): Promise<PortalDiagnosis> {
    const present = <C extends PortalCause>(cause: C): Promise<C> =>
      this.cause(viewer, { ...cause, overview: overviews[cause.id] }, visible);
    const others = await Promise.all(diagnosis.others.map(present));
    return { ...(await present(diagnosis)), others };
  }

  /** Another team's release is named only in the caller's chain, or if it waits for a release of theirs. */
  private async namedToCaller(
    viewer: Viewer,
    { release, shared, chain, holdsUp, overview }: PortalCause,
    visible: ReleaseScope,
  ): Promise<Pick<PortalCause, 'holdsUp' | 'overview'> | undefined> {
    const named = new Set(holdsUp.releases.concat(overview?.waiting.releases ?? []));
    const shown = new Set([visible.ref, ...chain]);
    const others = [...named].filter(ref => !shown.has(ref));
    if (others.length === 0 || (await viewer.readsEverything())) return undefined;
    const readable = async (refs: string[]): Promise<string[]> =>
      this.sources.claims.loaded ? [...(await viewer.scopesOf(refs)).keys()] : [];
    // A shared cause, such as a node, has many roots, and these may wait for any of them.
    if (!shared && (release === visible.ref || (await readable([release])).length > 0))
      return undefined;

    (await readable(others)).forEach(ref => shown.add(ref));
    const narrow = (all: PortalCause['holdsUp']): PortalCause['holdsUp'] => ({
      count: all.count,
      releases: all.releases.filter(ref => shown.has(ref)),
    });
    return {
      holdsUp: narrow(holdsUp),
      overview: overview && { ...overview, waiting: narrow(overview.waiting) },
    };
  }

  private claimsOver(target: ReleaseScope): Claim[] {
    return this.sources.claims.claimsOn(target.ref).filter(intersectWith(target));
  }

  /** One batch for the policy, where asking release by release would be a request each. */
  private async prefetchPermissions(viewer: Viewer, reports: ReleaseReport[]): Promise<void> {
    const elsewhere = reports.flatMap(report =>
      causesOf(report)
        .map(cause => cause.release)
        .filter(release => release !== report.ref),
    );
    const claimants = reports.flatMap(report => this.claimsOver(report));
    await Promise.all([
      viewer.prefetchPermissions(claimants.map(claim => claim.entityRef)),
      elsewhere.length > 0 && viewer.scopesOf(new Set(elsewhere)),
    ]);
  }

  private async captured(report: ReleaseReport): Promise<PortalCause | undefined> {
    try {
      return await this.capturedEvidence?.(report);
    } catch (error) {
      this.logger.debug(`No captured evidence for ${report.ref}: ${toError(error).message}`);
      return undefined;
    }
  }

  /** Undefined where the caller may run them. */
  private async withheld(
    viewer: Viewer,
    ref: string,
    actions: ActionName[],
  ): Promise<WithheldActions | undefined> {
    if (actions.length === 0) return undefined;
    const { releases, clusters } = this.sources;
    const obstacle = clusters.isWritable(releases.get(ref)?.cluster ?? '')
      ? await viewer.obstacleToActions(ref)
      : { reason: viewer.writesRefusal ?? NOT_WRITABLE };
    return obstacle && { actions, ...obstacle };
  }

  private link(report: ReleaseReport): PortalRelease['link'] {
    const { clusters, settings } = this.sources;
    const links: Record<string, PortalRelease['link']> = {
      ...settings.links,
      ...clusters.settings(report.cluster)?.links,
    };
    const link = links[report.tool];
    if (!link) return undefined;
    const url = link.url.replace(
      /\{(\w+)\}/g,
      (_, field: 'cluster' | 'kind' | 'namespace' | 'name') => encodeURIComponent(report[field]),
    );
    return { title: link.title, url };
  }
}

function causesOf({ diagnosis }: ReleaseReport): PortalCause[] {
  return diagnosis ? [diagnosis, ...diagnosis.others] : [];
}

async function showsEvidence(
  viewer: Viewer,
  cause: PortalCause,
  visible: ReleaseScope,
): Promise<boolean> {
  if (!viewer.seesEvidence) return false;
  // A fault without a workload stops the apply, and so belongs to every slice.
  const isIn = (scope: Scope): boolean => !cause.workload || covers(scope, cause.workload);
  // This avoids asking the policy about each of the entities that share the release.
  const isVisible = cause.release === visible.ref && isIn(visible);
  const scope = isVisible ? visible : await viewer.scopeOf(cause.release);
  if (!scope || !isIn(scope)) return false;
  for (const workload of (!cause.workload && scope.slice) || [cause.workload]) {
    if (await viewer.seesEvidenceOf(cause.release, workload)) return true;
  }
  return false;
}
