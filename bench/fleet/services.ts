// The company that is measured: which services it has, who deploys them, and which are broken.
import { createHash } from 'node:crypto';

export interface Service {
  index: number;
  name: string;
  namespace: string;
  team: string;
  tool: 'flux' | 'argocd' | 'helm';
  image: string;
  fault?: Fault;
  /** The Kustomizations that it depends on. */
  dependsOn: string[];
  /** The one of them that is not ready. */
  blockedBy?: string;
}

export type Fault = 'crash-loop' | 'image-missing';

export const PLATFORM = 'platform';
export const REPLICAS = 3;
export const TEAMS = Array.from({ length: 20 }, (_, team) => `team-${team}`);
export const SERVICES_PER_NODE = 25;

const SERVICES_PER_NAMESPACE = 20;
const TRADES = ['orders', 'billing', 'search', 'profile', 'shipping', 'ledger', 'reviews'];
/** By a service's place in each hundred. */
const FAULTS: Record<number, Fault> = {
  4: 'crash-loop',
  22: 'crash-loop',
  46: 'image-missing',
  67: 'crash-loop',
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
 * Of each ten services, five are a chain of Kustomizations, three are Applications and two are plain
 * Helm releases. Two chains in five, a fifth of all services, also depend on the platform.
 */
export function services(count: number, faults = FAULTS): Service[] {
  const all: Service[] = [];
  for (let index = 0; index < count; index++) {
    const name = `${TRADES[index % TRADES.length]}-${String(index).padStart(5, '0')}`;
    const group = Math.floor(index / SERVICES_PER_NAMESPACE);
    const place = index % 10;
    const tool = place < 5 ? 'flux' : place < 8 ? 'argocd' : 'helm';
    const previous = tool === 'flux' && place > 0 ? all[index - 1] : undefined;
    const needsPlatform = tool === 'flux' && index % 50 >= 30;
    all.push({
      index,
      name,
      namespace: `apps-${group}`,
      team: TEAMS[group % TEAMS.length],
      tool,
      image: `registry.example.com/shop/${name}:2.${index % 40}.1`,
      fault: faults[index % 100],
      dependsOn: [...(previous ? [previous.name] : []), ...(needsPlatform ? [PLATFORM] : [])],
      blockedBy: previous?.fault || previous?.blockedBy ? previous.name : undefined,
    });
  }
  return all;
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
