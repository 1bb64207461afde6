// The health that Argo CD reports is evidence where we cannot look, or where it knows a kind better.
import {
  afterGrace,
  gist,
  idOf,
  isCustomGroup,
  judgingWith,
  kubectl,
  listed,
  named,
  objectKey,
  problemOf,
  REASONS,
  type AddressData,
  type ClaimData,
  type CustomData,
  type Member,
  type ReportedHealth,
  type ToolProblem,
  type View,
} from '../../extension';
import { argocdCommand } from './commands';
import { hasHealthCheck } from './config';
import { isApplication, type Application, type ApplicationData, type AppResource } from './kinds';
import { awaitsComparison } from './outOfSync';
import { ARGOCD_REASONS } from './reasons';
import { isSyncing, wasSynced } from './revisions';
import { configOf } from './settings';

/** Argo CD reports these as Degraded when metrics are missing or no disruption is allowed, though the workload serves. */
const DEGRADED_WHILE_SERVING = /^(HorizontalPodAutoscaler|PodDisruptionBudget)$/;

export function reportedHealth(
  view: View,
  app: Application,
  members: Member[],
): ReportedHealth | undefined {
  if (app.deletedAt !== undefined) return undefined;
  const applied = members.filter(({ hook, leaving }) => !hook && !leaving);
  // Just after a sync, Healthy is about the objects as they were before it.
  const health =
    app.data.health === 'Healthy' && awaitsComparison(view, app) ? 'Progressing' : app.data.health;
  const unhealthy = health === 'Degraded' || health === 'Progressing';
  if (health !== 'Degraded') {
    const missing = reportedMissing(app, applied);
    if (missing || !unhealthy) return missing;
  }

  const blamed = app.data.resources.filter(
    resource => resource.health === health && !resource.hook,
  );
  const [first] = blamed;
  const seenDestination = applied[0]?.cluster;
  // `degradedResources` reports these.
  if (health === 'Degraded' && seenDestination && blamed.some(each => view.kinds.isCustom(each)))
    return undefined;
  const config = configOf(view, app);
  const suspects = (first ? among(applied, blamed) : applied).map(member => ({
    ...member,
    toolJudges: view.kinds.isCustom(member) && config && hasHealthCheck(config, member),
  }));
  const harmless = suspects.filter(member => isHarmlessCause(view, member, health));
  const detail = first?.healthMessage ? `: ${named(first)}, ${gist(first.healthMessage)}` : '';
  const problem = reportedProblem(app, health, detail);
  return {
    problem,
    harmless,
    suspects: suspects.filter(
      member =>
        member.toolJudges || harmless.length === 0 || !isProbablyUnchecked(view, member, health),
    ),
  };
}

function reportedProblem(
  app: Application,
  health: 'Degraded' | 'Missing' | 'Progressing',
  detail: string,
): ToolProblem {
  return problemOf(ARGOCD_REASONS[`Reported${health}`], {
    summary: `Argo CD reports ${named(app)} as ${health}${detail}.`,
    command: argocdCommand('get', app),
    since: app.data.healthAt,
  });
}

function among(members: Member[], resources: AppResource[]): Member[] {
  const cluster = members[0]?.cluster;
  const keys = new Set(resources.map(resource => objectKey({ ...resource, cluster })));
  return members.filter(member => keys.has(objectKey(member)));
}

/** What Argo CD says is not in the cluster. Without the health of each, that is what is out of sync in a Missing Application. */
export function missingResources({ data: { resources, health } }: Application): AppResource[] {
  const tracked = resources.filter(({ hook, extraneous }) => !hook && !extraneous);
  return tracked.some(resource => resource.health) || health !== 'Missing'
    ? tracked.filter(resource => resource.health === 'Missing')
    : tracked.filter(({ sync }) => sync === 'OutOfSync');
}

function reportedMissing(app: Application, members: Member[]): ReportedHealth | undefined {
  const missing = missingResources(app);
  const isMissing = missing.length > 0 || app.data.health === 'Missing';
  if (!isMissing || !wasSynced(app) || isSyncing(app)) return undefined;
  const detail = missing.length > 0 ? `: it does not find ${listed(missing.map(named))}` : '';
  const problem = reportedProblem(app, 'Missing', detail);
  return {
    problem:
      app.data.health === 'Missing'
        ? problem
        : {
            ...problem,
            summary: `Argo CD lists ${listed(missing.map(named))} as Missing.`,
            impact: 'degraded',
          },
    suspects: missing.length > 0 ? among(members, missing) : members,
    harmless: [],
  };
}

/** An object that gives the Application this health, and that is no fault of this release. */
function isHarmlessCause(view: View, member: Member, health: string): boolean {
  if (health === 'Degraded' && DEGRADED_WHILE_SERVING.test(member.kind)) return true;
  if (isApplication(member))
    return view.byKey<ApplicationData>(objectKey(member))?.data.health === health;
  if (health !== 'Progressing' || isCustomGroup(member.group)) return false;
  const data = view.byKey<Partial<AddressData & ClaimData>>(objectKey(member))?.data;
  return (
    data?.lacksAddress === true ||
    (member.kind === 'PersistentVolumeClaim' && data?.phase === 'Pending')
  );
}

/** Most kinds that have no status, such as a ServiceMonitor, have no health in Argo CD either. */
function isProbablyUnchecked(view: View, member: Member, health: string): boolean {
  if (!view.kinds.isCustom(member)) return false;
  const record = view.byKey<CustomData>(objectKey(member));
  return record ? !record.data.hasStatus : health === 'Progressing';
}

/** Custom resources only: on built-in kinds, such as an autoscaler without metrics, Argo CD raises false alarms. */
export function degradedResources(view: View, app: Application, cluster: string): ToolProblem[] {
  return app.data.resources
    .filter(
      resource =>
        cluster &&
        resource.health === 'Degraded' &&
        !resource.hook &&
        view.kinds.isCustom(resource),
    )
    .map(resource => {
      const id = idOf(resource, cluster, resource.namespace, resource.name);
      const problem = problemOf(REASONS.ResourceNotReady, {
        summary: `Argo CD reports ${named(id)} as Degraded: ${gist(resource.healthMessage)}.`,
        advice: `Read the status and events of ${named(id)}, and the log of its operator.`,
        command: kubectl('describe', id),
        path: [id],
        impact: 'degraded',
        since: app.data.healthAt,
        grace: 'startup',
      });
      return {
        ...afterGrace(judgingWith(view), problem),
        effect: { from: 'members', member: objectKey(id), stopsApply: false, blocks: true },
      };
    });
}
