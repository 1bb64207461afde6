// The company that is measured: which services it has, who deploys them, and which are broken.
import { createHash } from 'node:crypto';

export interface Service {
  index: number;
  name: string;
  /** The catalog's Component for it. */
  entity: string;
  namespace: string;
  team: string;
  /** `shared` is the one Kustomization that many entities share. */
  tool: 'flux' | 'helmrelease' | 'argocd' | 'helm' | 'shared';
  image: string;
  fault?: Fault;
  /** The Kustomizations that it depends on. */
  dependsOn: string[];
  /** The one of them that is not ready. */
  blockedBy?: string;
}

export interface Fleet {
  /** Each has a release and an entity of its own. */
  services: Service[];
  /** The Deployments of the shared release. */
  shared: Service[];
}

export type Fault = 'crash-loop' | 'image-missing';

export const PLATFORM = 'platform';
export const SHARED = 'shared';
export const REPLICAS = 3;
/** It owns half of the services, and each of the others a twentieth. */
export const LARGE_TEAM = 'team-large';
export const TEAMS = Array.from({ length: 10 }, (_, team) => `team-${team}`);
export const DEPLOYMENTS_PER_SHARING_ENTITY = 4;
export const SERVICES_PER_NODE = 25;

const SERVICES_PER_NAMESPACE = 20;
const TRADES = ['orders', 'billing', 'search', 'profile', 'shipping', 'ledger', 'reviews'];
/** By a service's place in each hundred. */
const FAULTS: Record<number, Fault> = {
  4: 'crash-loop',
  22: 'crash-loop',
  46: 'image-missing',
  58: 'crash-loop',
  89: 'image-missing',
};
export const ONE_IN_TEN_FAULTY: Record<number, Fault> = {
  ...FAULTS,
  15: 'crash-loop',
  38: 'image-missing',
  55: 'crash-loop',
  76: 'crash-loop',
  97: 'image-missing',
};
const DAY = 24 * 3600_000;

/** Everything was last deployed a day before the run. */
export const DEPLOYED_AT = timestamp(Date.now() - DAY);

/**
 * Of each ten services, five are a chain of Kustomizations, three are Applications, and two are
 * HelmReleases or plain Helm releases, in turn. Two chains in five, a fifth of all services, also
 * depend on the platform.
 */
export function services(count: number, faults = FAULTS): Service[] {
  const all: Service[] = [];
  for (let index = 0; index < count; index++) {
    const place = index % 10;
    const chartTool = index % 20 < 10 ? 'helm' : 'helmrelease';
    const tool = place < 5 ? 'flux' : place < 8 ? 'argocd' : chartTool;
    const previous = tool === 'flux' && place > 0 ? all[index - 1] : undefined;
    const needsPlatform = tool === 'flux' && index % 50 >= 30;
    all.push({
      ...serviceAt(index, tool),
      fault: faults[index % 100],
      dependsOn: [...(previous ? [previous.name] : []), ...(needsPlatform ? [PLATFORM] : [])],
      blockedBy: previous?.fault || previous?.blockedBy ? previous.name : undefined,
    });
  }
  return all;
}

/** All are healthy. Their indexes begin at `first`, after those of the services. */
export function sharedWorkloads(count: number, first: number): Service[] {
  return Array.from({ length: count }, (_, at) => {
    const sharer = Math.floor(at / DEPLOYMENTS_PER_SHARING_ENTITY);
    const team = TEAMS[sharer % TEAMS.length];
    return { ...serviceAt(first + at, SHARED), entity: `sharer-${sharer}`, team };
  });
}

function serviceAt(index: number, tool: Service['tool']): Service {
  const name = `${TRADES[index % TRADES.length]}-${String(index).padStart(5, '0')}`;
  const group = Math.floor(index / SERVICES_PER_NAMESPACE);
  return {
    index,
    name,
    entity: name,
    namespace: `apps-${group}`,
    team: group % 2 === 0 ? TEAMS[(group / 2) % TEAMS.length] : LARGE_TEAM,
    tool,
    image: `registry.example.com/shop/${name}:2.${index % 40}.1`,
    dependsOn: [],
  };
}

export function expectedStatus({ fault, blockedBy }: Service): 'failing' | 'blocked' | 'healthy' {
  if (fault) return 'failing';
  return blockedBy ? 'blocked' : 'healthy';
}

export function hex(seed: string, length: number): string {
  return createHash('sha256').update(seed).digest('hex').slice(0, length);
}

/** The hash of the monorepo's nth commit. */
export function commitHash(commit: number): string {
  return hex(`commit ${commit}`, 40);
}

export function timestamp(time = Date.now()): string {
  return new Date(time).toISOString().replace(/\.\d+/, '');
}
