import { judge, put } from '../__testUtils__/judge';
import * as releases from '../__testUtils__/releases';
import { deployment, object, pod, states, warning } from '../__testUtils__/workloads';

const { application, dependsOn, fluxCondition, fluxStatus, gitRepository, kustomization, WAITING } =
  releases;
const range = (count: number) => Array.from({ length: count }, (_, index) => index);
const BROKEN = fluxStatus(fluxCondition('Ready', 'False', 'BuildFailed', 'kustomize build failed'));

jest.setTimeout(240_000);

describe('very large set-ups', () => {
  it('follows a chain of 5,000 to its root, keeps both ends, and frees all with one fix', async () => {
    const chain = range(4999).map(index =>
      kustomization(`k${index + 1}`, [], dependsOn(`k${index}`), WAITING),
    );
    const { fleet, sink, report } = await judge([
      gitRepository(),
      ...chain.reverse(),
      kustomization('k0', [], BROKEN),
    ]);

    const { status, diagnosis } = report('Kustomization/k4999');
    expect(status).toBe('blocked');
    expect([diagnosis!.chain[0], diagnosis!.chain.at(-1)]).toEqual([
      'c:Kustomization/shop/k4999',
      'c:Kustomization/shop/k0',
    ]);
    expect(diagnosis!.chain.length).toBeLessThanOrEqual(50);
    expect(diagnosis!.chain.length + diagnosis!.chainOmitted!).toBe(5000);
    expect(report('Kustomization/k0').diagnosis!.holdsUp.count).toBe(4999);
    expect(fleet.stages().order).toHaveLength(5000);
    expect(
      fleet.graph(['c:Kustomization/shop/k2500'], { limit: 100 }).nodes.length,
    ).toBeLessThanOrEqual(150);

    put(sink, [kustomization('k0')]);
    await fleet.settle();
    expect([...fleet.refs()].filter(ref => fleet.status(ref) !== 'healthy')).toEqual([]);
  });

  it('finds each member of a cycle of 1,000', async () => {
    const ring = range(1000).map(index =>
      kustomization(`k${index}`, [], dependsOn(`k${(index + 1) % 1000}`), WAITING),
    );
    const { fleet, findings } = await judge([gitRepository(), ...ring]);

    expect([...fleet.refs()].map(ref => fleet.status(ref))).toEqual(Array(1000).fill('blocked'));
    expect(new Set([...fleet.refs()].map(ref => fleet.brief(ref)!.causeId)).size).toBe(1);
    expect(findings('dependency-cycle')).toHaveLength(1000);
    expect(fleet.stages().order).toHaveLength(1);
  });

  it('puts one barrier between two waves of 1,000', async () => {
    const children = range(2000).map(index =>
      application(`a${index}`, [], releases.inWave(index % 2)),
    );
    const { fleet } = await judge([
      application('root', children),
      releases.argoConfig(true),
      ...children,
    ]);

    expect(fleet.stages().order.map(stage => stage.length)).toEqual([1, 1000, 1000]);
    const { edges } = fleet.graph(['c:Application/shop/root'], { limit: 5000 });
    expect(edges.filter(({ origin }) => origin === 'wave')).toHaveLength(2000);
  });

  it('finds the one fault in a release of 10,000 objects, and bounds its tree', async () => {
    const services = range(9999).map(index => object('v1', 'Service', `s${index}`));
    const objects = [...services, ...deployment('web', [pod('web-new-a', states.crashing())])];
    const { fleet, verdict } = await judge([
      gitRepository(),
      kustomization('all', objects),
      ...objects,
    ]);

    expect(verdict('Kustomization/all')).toBe('failing CrashLoopBackOff Pod/web-new-a');
    const { resources, omitted } = fleet.resources('c:Kustomization/shop/all');
    expect([resources[0].name, resources.length + omitted]).toEqual(['web', 10_000]);
    expect(omitted).toBeGreaterThan(0);

    const sliced = (...refs) => verdict('Kustomization/all', { slice: refs });
    expect(sliced('c:Service/shop/s7', 'c:Deployment/shop/web')).toMatch(/^failing /);
    expect(sliced('c:Service/shop/s7', 'c:Deployment/other/web')).toBe('healthy');
  });

  it('reads as little for a change in a release of 1,000 workloads as in one of 100', async () => {
    const readsAt = async (count: number) => {
      const app = (index, state = states.ready) => {
        const labelled = { metadata: { labels: { app: `d${index}` } } };
        const spec = { selector: labelled.metadata.labels, ports: [{ port: 80 }] };
        return [
          ...deployment(`d${index}`, [pod(`d${index}-new-a`, state, labelled)], {
            spec: { template: labelled },
          }),
          object('v1', 'Service', `d${index}`, { spec }),
        ];
      };
      const objects = range(count).flatMap(index => app(index));
      const { fleet, sink } = await judge([
        gitRepository(),
        kustomization('all', objects),
        ...objects,
      ]);
      const ref = 'c:Kustomization/shop/all';
      const look = () => [fleet.report(ref)!.status, fleet.identity(ref), fleet.versions(ref)][0];
      const change = async index => {
        put(sink, app(index, states.crashing()));
        await fleet.settle();
        return look();
      };
      await change(3);
      const get = jest.spyOn(fleet.judge.store, 'get');
      expect(await change(7)).toBe('failing');
      return get.mock.calls.length;
    };
    expect(await readsAt(1000)).toBe(await readsAt(100));
  });

  it('keeps a bounded part of a flood of events, the newest of each object', async () => {
    const crashing = pod('web-new-a', states.crashing());
    const objects = deployment('web', [crashing]);
    const { fleet, sink, report } = await judge([
      gitRepository(),
      kustomization('web', objects),
      ...objects,
    ]);

    put(
      sink,
      range(60_000).map(index =>
        warning({ kind: 'Pod', metadata: { name: `p${index}` } }, 'Failed', 'no'),
      ),
    );
    put(
      sink,
      range(1000).map(index => warning(crashing, 'BackOff', `try ${index}`, `${1000 - index}s`)),
    );
    await fleet.settle();

    expect([...fleet.judge.store.all()].length).toBeLessThan(50_100);
    expect(report('Kustomization/web').diagnosis!.events[0].message).toBe('try 999');
  });

  it('judges again only what a change touches', async () => {
    const services = range(50).map(index => deployment(`d${index}`));
    const children = services.map((objects, index) => kustomization(`k${index}`, objects));
    const { fleet, sink } = await judge([
      gitRepository(),
      kustomization('root', children),
      ...children,
      ...services.flat(),
    ]);
    const renewed = jest.fn();
    fleet.onChange(renewed);

    put(sink, [
      ...deployment('d7', [pod('d7-new-a', states.crashing())]),
      kustomization('k8', services[8], BROKEN),
    ]);
    await fleet.settle();

    expect(renewed.mock.calls).toEqual([[['c:Kustomization/shop/k7', 'c:Kustomization/shop/k8']]]);
  });
});
