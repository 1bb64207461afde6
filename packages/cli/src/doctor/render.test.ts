import { stripVTControlCharacters } from 'node:util';
import { Registry, rbacRule } from '@gitops-health/core';
import { type Checkup, isReady } from './examine';
import { renderCheckups } from './render';

const table = new Registry().kinds;

function forbidden(kind: string) {
  const spec = table.all.find(each => each.kind === kind)!;
  return {
    group: spec.group,
    kind,
    state: 'forbidden',
    cost: spec.cost,
    rule: rbacRule(spec),
  } as const;
}

const checkup = (changes: Partial<Checkup>): Checkup => ({
  name: 'prod',
  server: 'https://prod.example.com',
  state: 'connected',
  synced: true,
  releases: { flux: 2, helm: 0 },
  gaps: [],
  kinds: [],
  skipped: [],
  unwatchable: [],
  unwatchedDestinations: [],
  ...changes,
});

const textOf = (changes: Partial<Checkup>) =>
  stripVTControlCharacters(renderCheckups([checkup(changes)], table)).replace(/\s+/g, ' ');

describe('gitops doctor', () => {
  it('gives kinds that are forbidden alike one cost and one rule', () => {
    const text = textOf({ gaps: ['StatefulSet', 'Deployment'].map(forbidden) });
    expect(text).toContain('Deployment, StatefulSet: forbidden across the cluster.');
    expect(text).toContain('a Deployment or StatefulSet');
    expect(text).toContain('[apps] resources: [deployments, statefulsets] verbs: [list, watch]');
  });

  it('says where a kind is read all the same', () => {
    const kinds = [{ group: '', kind: 'Pod', namespace: 'shop', state: 'current' } as const];
    expect(textOf({ gaps: [forbidden('Pod')], kinds })).toContain('Pod: forbidden outside shop.');
  });

  it("warns of what Helm's records would grant", () => {
    expect(textOf({ gaps: [forbidden('Secret')] })).toMatch(/ready .*OPTIONAL .*every Secret/);
  });

  it('gives the alias that would connect a destination', () => {
    const unwatchedDestinations = [{ alias: 'https://10.0.0.1', releases: 3 }];
    expect(textOf({ unwatchedDestinations })).toContain('aliases: ["https://10.0.0.1"]');
  });

  it('finds an account ready in the namespace of its Role, unless a kind is missing there', () => {
    const kinds = [{ group: '', kind: 'Pod', namespace: 'shop', state: 'current' } as const];
    const gaps = [forbidden('Pod'), forbidden('Namespace')];
    expect(textOf({ gaps, kinds })).toContain('ready in shop only');
    expect(isReady(checkup({ gaps: [...gaps, forbidden('Job')], kinds }), table)).toBe(false);
    const acrossCluster = { group: 'batch', kind: 'Job', state: 'current' } as const;
    expect(isReady(checkup({ gaps, kinds: [...kinds, acrossCluster] }), table)).toBe(false);
  });

  it.each<[Partial<Checkup>, boolean]>([
    [{ gaps: [forbidden('Secret')], canReadLogs: false }, true],
    [{ gaps: [forbidden('Pod')] }, false],
    [{ unwatchable: [forbidden('Pod')] }, false],
    [{ state: 'unreachable' }, false],
  ])('finds a cluster ready only with all of the base role (%#)', (changes, ready) => {
    expect(isReady(checkup(changes), table)).toBe(ready);
  });
});
