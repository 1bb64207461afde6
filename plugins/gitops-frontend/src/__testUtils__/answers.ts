import type {
  CausesResponse,
  EntityResponse,
  Finding,
  GraphEdge,
  GraphResponse,
  PortalCluster,
  PortalDiagnosis,
  PortalRelease,
  Status,
} from '@gitops-health/plugin-gitops-common';

export const WEB = 'prod:Kustomization/flux-system/web';
export const POD = 'prod:Pod/shop/web-1';

export function cluster(name = 'prod', rest: Partial<PortalCluster> = {}): PortalCluster {
  return { name, state: 'connected', synced: true, gaps: [], ...rest };
}

export function diagnosis(rest: Partial<PortalDiagnosis> = {}): PortalDiagnosis {
  return {
    id: 'crash',
    status: 'failing',
    reason: 'CrashLoopBackOff',
    summary: 'web keeps crashing.',
    chain: [WEB, 'prod:Deployment/shop/web', POD],
    release: WEB,
    conditions: [],
    events: [],
    logs: [],
    holdsUp: { count: 0, releases: [] },
    others: [],
    ...rest,
  };
}

export function release(rest: Partial<PortalRelease> = {}): PortalRelease {
  const ref = rest.ref ?? WEB;
  const [clusterName, kind, namespace, name] = ref.split(/[:/]/);
  return {
    ref,
    cluster: clusterName,
    kind,
    namespace,
    name,
    tool: 'flux',
    toolTitle: 'Flux',
    status: rest.diagnosis?.status ?? 'healthy',
    controller: { word: 'Ready', agrees: true },
    revision: {},
    images: [],
    attempt: { phase: 'succeeded', revisions: [], applied: [] },
    workloads: 'ready',
    notes: [],
    notChecked: [],
    actions: [],
    claimants: [],
    ...rest,
  };
}

export function finding(rest: Partial<Finding> = {}): Finding {
  return {
    rule: 'needless-wait',
    subject: WEB,
    severity: 'info',
    message: 'Nothing depends on it.',
    fix: 'Remove wait.',
    related: [],
    releases: [WEB],
    ...rest,
  };
}

export function health(
  releases: PortalRelease[],
  rest: Partial<EntityResponse> = {},
): EntityResponse {
  return {
    entityRef: 'component:default/web',
    status: releases[0]?.status ?? 'unknown',
    counts: {},
    releases,
    findings: [],
    clusters: [cluster()],
    warnings: [],
    order: [],
    teardown: [],
    ...rest,
  };
}

export function causes(
  found: PortalDiagnosis[],
  rest: Partial<CausesResponse> = {},
): CausesResponse {
  return {
    groups: found.map(cause => ({
      cause,
      status: cause.status,
      count: 1,
      matches: 1,
      releases: [{ ref: cause.release, status: cause.status, waits: false, claimants: [] }],
    })),
    total: found.length,
    tools: { flux: 'Flux', argocd: 'Argo CD', helm: 'Helm' },
    counts: {
      failing: found.length,
      blocked: 0,
      unknown: 0,
      outdated: 0,
      progressing: 0,
      suspended: 0,
      healthy: 3,
    },
    clusters: [cluster()],
    ...rest,
  };
}

export const ks = (name: string) => `prod:Kustomization/flux-system/${name}`;

/** Names that start with `wave` are barriers, and `ghost` is missing. */
export function graph(
  stages: string[][],
  edges: [string, string, Partial<GraphEdge>?][],
  statuses: Record<string, Status> = {},
): GraphResponse {
  const idOf = (name: string) => (name.startsWith('wave') ? name : ks(name));
  const names = new Set([...stages.flat(), ...edges.flatMap(([from, to]) => [from, to])]);
  return {
    nodes: [...names].map(name => {
      const node = { id: idOf(name), label: name, inCycle: false };
      if (name.startsWith('wave')) return { ...node, type: 'barrier' };
      if (name === 'ghost') return { ...node, type: 'missing' };
      return { ...node, type: 'release', status: statuses[name] ?? 'healthy' };
    }),
    edges: edges.map(([from, to, rest]) => ({
      from: idOf(from),
      to: idOf(to),
      origin: 'depends-on',
      enforced: true,
      why: `${to} names ${from}.`,
      ...rest,
    })),
    order: stages.map(stage => stage.map(ks)),
    teardown: stages.map(stage => stage.map(ks)).reverse(),
    teardownCommands: Object.fromEntries(stages.flat().map(name => [ks(name), `delete ${name}`])),
    truncated: false,
    focus: [WEB],
    claimants: {},
    syncPlans: [],
  };
}
