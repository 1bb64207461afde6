import { at, cause, gate, LATER, LATEST, NEW, OLD, release } from './__testUtils__/gate';

const oldCrash = cause({ podCreatedAt: at(-600) });
const newCrash = cause({ podCreatedAt: at(2) });
const suspension = cause({
  id: 'paused',
  status: 'suspended',
  workload: undefined,
  grace: undefined,
});

describe('the state before the deploy', () => {
  it.each([
    ['green', release('succeeded', OLD)],
    ['red', release('succeeded', OLD, { causes: [oldCrash] })],
    ['given up', release('failed', OLD, { causes: [oldCrash] })],
    ['rolled back', release('rolled-back', OLD)],
  ])('does not decide when it is %s', (_, before) => {
    const see = gate();
    expect([see(before), see(before)]).toMatchObject([
      { outcome: 'waiting' },
      { outcome: 'waiting' },
    ]);
    expect(see(release('succeeded', NEW)).outcome).toBe('succeeded');
  });

  describe('a rollback with Helm', () => {
    const helm = (says, workloads) =>
      release('rolled-back', '3', {
        controller: { word: '', agrees: true, says },
        revision: { wanted: '3', running: says === 'well' ? '3' : '1' },
        attempt: { revisions: ['3', '1.0.0'], applied: says === 'well' ? ['3', '1.0.0'] : [] },
        workloads,
      });
    const [rollingBack, done] = [helm('waiting', 'ready'), helm('well', 'ready')];
    const current = { type: 'current' } as const;

    it.each([
      [current, [done], 'succeeded'],
      [current, [rollingBack], 'waiting'],
      [current, [rollingBack, done], 'succeeded'],
      [current, [helm('well', 'unready')], 'waiting'],
      [current, [release('running', '2'), done], 'failed'],
      [current, [helm('failed', 'ready')], 'failed'],
      [{ type: 'revision', names: ['3'] }, [done], 'succeeded'],
      // The upgrade that was undone may have had that chart version too.
      [{ type: 'revision', names: ['1.0.0'] }, [done], 'failed'],
    ])(
      'is what the release targets, if it began before the wait (%#)',
      (wanted: any, states, outcome) => {
        const see = gate({ wanted });
        expect(states.map(state => see(state)).at(-1)!.outcome).toBe(outcome);
      },
    );
  });

  it('may be that the release does not exist', () => {
    const see = gate();
    expect(see([])).toMatchObject({ outcome: 'waiting', reason: 'NotFound' });
    expect(see(release('succeeded', NEW)).outcome).toBe('succeeded');
  });

  it('includes an old Pod that crashes while a hook runs, even for a gate that starts late', () => {
    const see = gate();
    expect(see(release('pending', NEW, { causes: [oldCrash] })).outcome).toBe('waiting');
    expect(see(release('running', NEW, { causes: [oldCrash] })).outcome).toBe('waiting');
    const decision = see(release('running', NEW, { causes: [newCrash] }));
    expect(decision).toMatchObject({
      outcome: 'failed',
      reason: 'CrashLoopBackOff',
      needsConfirmation: false,
    });
  });

  it('counts once all is applied and the old Pod is still there, but only on a second read', () => {
    const unfixed = release('running', NEW, { causes: [oldCrash], attempt: { checking: true } });
    expect(gate()(unfixed)).toMatchObject({ outcome: 'failed', needsConfirmation: true });
  });

  it('is not the current one, where the source has a fix that the tool has not taken up', () => {
    const see = gate({ wanted: { type: 'current' } });
    const failed = { causes: [oldCrash] };
    expect(see(release('failed', OLD, { ...failed, revision: { wanted: NEW } })).outcome).toBe(
      'waiting',
    );
    expect(see(release('failed', NEW, failed)).outcome).toBe('failed');
  });

  it('includes a fault that the old revision develops meanwhile', () => {
    const see = gate();
    see(release('succeeded', OLD));
    expect(see(release('succeeded', OLD, { causes: [newCrash] })).outcome).toBe('waiting');
  });
});

describe('success', () => {
  it('needs the tool to have finished, and the workloads to be ready', () => {
    const see = gate();
    expect(see(release('running', NEW, { workloads: 'ready' })).reason).toBe('ToolRunning');
    expect(see(release('succeeded', NEW, { workloads: 'unready' })).reason).toBe('NotReady');
    expect(see(release('succeeded', NEW))).toMatchObject({
      outcome: 'succeeded',
      needsConfirmation: true,
    });
  });

  it('is not given for the same version with a change that the tool has not begun', () => {
    const pending = release('pending', NEW, { workloads: 'ready', attempt: { applied: [NEW] } });
    expect(gate()(pending).reason).toBe('ToolPending');
  });

  it('must last, and starts over after a crash or a lost connection', () => {
    const see = gate({ stableMs: 2000 });
    const [ready, unready] = [
      release('succeeded', NEW),
      release('succeeded', NEW, { workloads: 'unready' }),
    ];
    const outcomes = [
      [see(ready), see(ready), see(unready), see(ready), see(ready, { notVisible: 'Lost.' })],
      [see(ready), see(ready)],
    ];
    expect(outcomes.flat().filter(({ outcome }) => outcome !== 'waiting')).toEqual([]);
    expect(see(ready).outcome).toBe('succeeded');
  });

  it("trusts the controller's status only when told to, and only if that is healthy", () => {
    const unseen = says =>
      release('succeeded', NEW, {
        workloads: 'unseen',
        controller: { word: 'Synced', agrees: true, says },
      });
    expect(gate()(unseen('well')).reason).toBe('WorkloadsUnseen');
    const see = gate({ trustController: true });
    expect(['waiting', 'failed', 'well'].map(says => see(unseen(says)).outcome)).toEqual([
      'waiting',
      'failed',
      'succeeded',
    ]);
    expect(see(release('succeeded', NEW, { workloads: 'unready' })).outcome).toBe('waiting');
  });
});

describe('in a busy repository', () => {
  it('a later commit counts if it contains the wanted one', () => {
    expect(gate({}, { [LATER]: 'contains' })(release('succeeded', LATER)).outcome).toBe(
      'succeeded',
    );
  });

  it('a deploy passes though the tool is always at work on the next commit', () => {
    const see = gate({}, { [LATER]: 'contains', [LATEST]: 'contains' });
    see(release('running', LATER));
    const next = release('running', LATEST, { workloads: 'ready', attempt: { applied: [LATER] } });
    expect(see(next).outcome).toBe('succeeded');
  });

  it('a later commit that is Synced does not stand in for a hook that still runs', () => {
    const hooked = release('running', NEW, { workloads: 'ready', attempt: { applied: [LATER] } });
    expect(gate({}, { [LATER]: 'contains' })(hooked).outcome).toBe('waiting');
  });

  it('a commit that replaces the wanted one supersedes it, once the checkout has been asked', () => {
    const see = gate();
    see(release('succeeded', NEW, { workloads: 'unready' }));
    expect(see(release('succeeded', LATER), { ancestry: new Map() }).outcome).toBe('waiting');
    expect(see(release('succeeded', LATER)).outcome).toBe('superseded');
  });

  it('a commit that lands while the gate only makes sure does not', () => {
    const see = gate({ stableMs: 1000 });
    expect(see(release('succeeded', NEW)).reason).toBe('Stabilizing');
    expect(see(release('succeeded', LATER)).outcome).toBe('succeeded');
  });

  it.each([
    ['unknown', 'waiting'],
    ['precedes', 'waiting'],
    ['diverged', 'superseded'],
  ])('a skipped commit, with the next one %s, is %s', (ancestry, outcome) => {
    const see = gate({}, { [OLD]: 'diverged', [LATER]: ancestry });
    expect(see(release('succeeded', OLD)).outcome).toBe('waiting');
    expect(see(release('succeeded', LATER)).outcome).toBe(outcome);
  });
});

describe('failure', () => {
  const crashing = release('running', NEW, { causes: [newCrash] });

  it('waits for a longer grace period, which a lull in the crashes does not restart', () => {
    const see = gate({ graceMs: 60_000 });
    expect(see(crashing)).toMatchObject({ outcome: 'waiting', diagnosis: { id: 'crash' } });
    see(release('running', NEW));
    expect(see(crashing, { now: Date.parse(at(59)) }).outcome).toBe('waiting');
    expect(see(crashing).outcome).toBe('failed');
  });

  it('comes at once, whatever the grace, for a fault that has none', () => {
    const hook = cause({ grace: undefined, podCreatedAt: at(1) });
    expect(gate({ graceMs: 60_000 })(release('running', NEW, { causes: [hook] })).outcome).toBe(
      'failed',
    );
  });

  it('is left to the tool without fail-fast, and is still explained', () => {
    const see = gate({ failFast: false });
    expect(see(crashing).outcome).toBe('waiting');
    expect(see(release('succeeded', NEW, { causes: [newCrash], workloads: 'ready' })).outcome).toBe(
      'waiting',
    );
    const decision = see(release('failed', NEW, { causes: [newCrash] }));
    expect(decision).toMatchObject({
      outcome: 'failed',
      reason: 'ToolFailed',
      diagnosis: { id: 'crash' },
    });
  });

  it('includes a removal', () => {
    const see = gate();
    see(release('running', NEW));
    expect(see([])).toMatchObject({ outcome: 'failed', reason: 'Removed' });
  });

  it('is reported at once for a suspension, also under an older fault', () => {
    const paused = release('succeeded', OLD, { causes: [oldCrash, suspension] });
    expect(gate()(paused)).toMatchObject({ outcome: 'failed', reason: 'Suspended' });
    expect(gate({ failFast: false })(paused)).toMatchObject({
      outcome: 'waiting',
      reason: 'Suspended',
    });
  });

  it('is reported at once for a closed window, before the tool has seen the commit', () => {
    const attempt = { heldBy: 'The window is closed.' };
    expect(gate()(release('succeeded', OLD, { attempt }))).toMatchObject({
      outcome: 'failed',
      message: attempt.heldBy,
    });
    expect(gate()(release('succeeded', NEW, { attempt })).outcome).toBe('succeeded');
  });

  it('does not come from a suspension after what is wanted is ready', () => {
    const paused = release('succeeded', NEW, { causes: [suspension], workloads: 'ready' });
    expect(gate()(paused).outcome).toBe('succeeded');
  });

  it('comes from a failing dependency, unless that has a change on its way', () => {
    const ref = 'prod:Kustomization/flux/db';
    const blocked = release('pending', NEW, {
      causes: [{ ...oldCrash, status: 'blocked', release: ref }],
    });
    const outcomeWith = (...args: Parameters<typeof release>) =>
      gate()(blocked, { related: [{ ...release(...args), ref }] }).outcome;

    expect(outcomeWith('failed', NEW)).toBe('failed');
    expect(outcomeWith('pending', NEW)).toBe('waiting');
    expect(outcomeWith('running', NEW)).toBe('waiting');
    expect(
      outcomeWith('running', OLD, { revision: { wanted: NEW }, attempt: { checking: true } }),
    ).toBe('waiting');
  });
});

describe('an image', () => {
  const wanted = { type: 'image', image: 'web:2' } as const;

  it('is waited for, and is superseded if it goes again', () => {
    const see = gate({ wanted });
    expect(see(release('succeeded', OLD, { images: ['web:1'] })).outcome).toBe('waiting');
    expect(see(release('running', NEW, { images: ['web:2'], workloads: 'ready' })).outcome).toBe(
      'waiting',
    );
    expect(see(release('running', LATER, { images: ['web:3'] })).outcome).toBe('superseded');
  });

  it('fails on a hook that keeps it from being applied', () => {
    const see = gate({ wanted });
    see(release('succeeded', OLD, { causes: [oldCrash] }));
    expect(see(release('running', NEW, { causes: [oldCrash] })).outcome).toBe('waiting');
    const hook = cause({ id: 'hook', reason: 'HookFailed', podCreatedAt: at(1) });
    expect(see(release('running', NEW, { causes: [oldCrash, hook] })).reason).toBe('HookFailed');
  });
});

describe('with a command', () => {
  const [running, succeeded, failed] = (['running', 'succeeded', 'failed'] as const).map(
    command => ({ command }),
  );
  const started = (before = release('succeeded', OLD), goal = {}) => {
    const see = gate({ wanted: { type: 'change' }, ...goal });
    see(before, running);
    return see;
  };

  it('never succeeds before the command does, or without a change', () => {
    const see = started();
    expect(see(release('succeeded', OLD), succeeded).outcome).toBe('waiting');
    expect(see(release('succeeded', NEW), running).reason).toBe('CommandRunning');
    expect(see(release('succeeded', NEW), succeeded).outcome).toBe('succeeded');
  });

  it('fails with the command, even if the release looks healthy or is not visible', () => {
    expect(started()(release('succeeded', NEW), failed).reason).toBe('CommandFailed');
    expect(started()([], { ...failed, notVisible: 'Lost.' }).outcome).toBe('failed');
  });

  it('does not blame an earlier failure of the same version', () => {
    const before = release('failed', NEW, { causes: [oldCrash] });
    const see = started(before, { wanted: { type: 'revision', names: [NEW] } });
    expect(see(before, running).outcome).toBe('waiting');
    expect(see(before, failed)).toMatchObject({ reason: 'CommandFailed', diagnosis: undefined });
  });

  it('takes a rollback for a failure, unless that is the command', () => {
    const controller = { word: 'deployed', agrees: true, says: 'well' } as const;
    const rolledBack = release('rolled-back', LATER, { workloads: 'ready', controller });
    expect(started()(rolledBack, running).reason).toBe('RolledBack');
    expect(started(undefined, { rollsBack: true })(rolledBack, succeeded).outcome).toBe(
      'succeeded',
    );
  });

  it('leaves slow readiness to the command while that runs', () => {
    const slow = release('running', NEW, {
      causes: [
        { ...newCrash, category: 'slow-start', reason: 'ReadinessProbeFailing', grace: 'startup' },
      ],
    });
    const see = started();
    expect(see(slow, running).outcome).toBe('waiting');
    expect(see(slow, succeeded).outcome).toBe('failed');
  });
});

describe('several releases', () => {
  const parent = release('succeeded', NEW);
  const child = (...args: Parameters<typeof release>) => ({
    ...release(...args),
    ref: 'prod:HelmRelease/shop/web',
    parent: parent.ref,
  });
  const childsCrash = { ...oldCrash, release: 'prod:HelmRelease/shop/web' };

  it('wait for a child that the parent does not wait for', () => {
    const see = gate();
    expect(see([parent, child('running', '2.0.0')]).outcome).toBe('waiting');
    expect(see([parent, child('succeeded', '2.0.0')]).outcome).toBe('succeeded');
  });

  it("count a child's failure only once the parent has handed it the change", () => {
    const see = gate();
    const failing = child('failed', '1.0.0', { causes: [childsCrash] });
    expect(see([release('running', NEW), failing]).outcome).toBe('waiting');
    expect(see([parent, failing])).toMatchObject({
      outcome: 'failed',
      release: failing.ref,
      needsConfirmation: true,
    });
  });

  it('wait for each one that has the same source, and for no other', () => {
    const from = (url: string, revision: string, name: string) =>
      release('succeeded', revision, { ref: `prod:Kustomization/flux/${name}`, source: { url } });
    const first = from('git', NEW, 'a');
    expect(gate()([first, from('git', OLD, 'b')]).outcome).toBe('waiting');
    expect(gate()([first, from('elsewhere', OLD, 'b')]).outcome).toBe('succeeded');
  });

  it('do not wait for the commit to show on a chart that lies in the same repository', () => {
    const source = { url: 'git', ref: 'main' };
    const chart = { source, chart: { name: 'web' } };
    const see = gate();
    const root = { ...parent, source };
    expect(see([root, child('running', '2.0.0', chart)]).reason).toBe('ToolRunning');
    expect(see([root, child('succeeded', '2.0.0', chart)]).outcome).toBe('succeeded');
  });

  it("wait for a chart's version in each cluster that runs that chart", () => {
    const runs = (cluster: string, name: string, version: string, chart = 'app') =>
      release('succeeded', version, {
        ref: `${cluster}:HelmRelease/shop/${name}`,
        cluster,
        chart: { name: chart },
        source: { url: 'charts' },
      });
    const see = gate({ wanted: { type: 'revision', names: ['2.0.0'] } });
    const others = [
      runs('eu', 'web', '2.0.0'),
      runs('us', 'worker', '1.0.0'),
      runs('asia', 'cache', '7.0.0', 'redis'),
    ];
    expect(see([...others, runs('us', 'web', '1.0.0')]).reason).toBe('NotArrived');
    expect(see([...others, runs('us', 'web', '2.0.0')]).outcome).toBe('succeeded');
  });

  it('do not wait for a commit to show on the same chart with other values', () => {
    const runs = (cluster: string, commit: string) =>
      release('succeeded', commit, {
        ref: `hub:Application/argocd/${cluster}`,
        destination: cluster,
        chart: { name: 'app' },
      });
    expect(gate()([runs('staging', NEW), runs('production', OLD)]).outcome).toBe('succeeded');
  });

  it('are not all current while one is behind its source', () => {
    const behind = release('succeeded', OLD, {
      ref: 'prod:Kustomization/flux/b',
      revision: { wanted: NEW },
    });
    expect(gate({ wanted: { type: 'current' } })([parent, behind]).outcome).toBe('waiting');
  });

  it("pass a slice whose release waits for, or has failed on, a neighbour's workload", () => {
    const slice = {
      slice: ['prod:Deployment/shop/web'],
      workloads: 'ready',
      status: 'healthy',
    } as const;
    expect(gate()(release('running', NEW, slice)).outcome).toBe('waiting');
    expect(gate()(release('running', NEW, { ...slice, attempt: { checking: true } })).outcome).toBe(
      'succeeded',
    );
    expect(gate()(release('failed', NEW, slice)).outcome).toBe('succeeded');
  });
});
