import { at, cause, gate, LATER, NEW, OLD, release } from './__testUtils__/gate';

const later = () => gate({}, { [LATER]: 'contains' });
const undoing = (undone: string[], kept: string[] = []) => ({
  undone: new Map([[LATER, { undone, kept }]]),
});

it('says which commit runs', () => {
  expect(later()(release('succeeded', LATER)).message).toMatch(/runs revision ccccccc.*bbbbbbb/);
  expect(later()(release('succeeded', NEW)).message).toMatch(/^The release runs revision bbbbbbb/);
});

it('says that a failure is at a later commit, and only then', () => {
  const causes = [cause({ podCreatedAt: at(2) })];
  expect(later()(release('running', LATER, { causes })).message).toMatch(/ccccccc, a later commit/);
  expect(later()(release('running', NEW, { causes })).message).toBe('It crashes.');
  const skippedSync = { command: '', folders: [{ path: 'app', recurse: false, lastSynced: NEW }] };
  const unchanged = release('succeeded', LATER, { causes, attempt: { skippedSync } });
  expect(later()(unchanged).message).toBe('It crashes.');
});

describe('a rollback to the wanted commit', () => {
  it.each([
    ['compared', release('pending', NEW, { workloads: 'ready', attempt: { applied: [LATER] } })],
    ['fetched', release('succeeded', LATER, { revision: { wanted: NEW } })],
    ['only pinned', release('succeeded', LATER, { source: { ref: NEW } })],
  ])('is waited for while it is %s', (_, pinned) => {
    const see = later();
    expect(see(pinned).outcome).toBe('waiting');
    expect(see(pinned, undoing(['web.yaml'])).outcome).toBe('waiting');
    expect(see(release('succeeded', NEW)).outcome).toBe('succeeded');
  });

  it('may be what the command does', () => {
    const seen = { ...undoing(['web.yaml']), command: 'running' } as const;
    expect(later()(release('succeeded', LATER), seen).outcome).toBe('waiting');
  });
});

describe('a revert', () => {
  it.each([
    ['is applied', release('succeeded', LATER)],
    ['is being applied', release('running', LATER, { attempt: { applied: [NEW] } })],
    ['is all that will be applied', release('pending', LATER)],
  ])('supersedes the wanted commit when it %s', (_, state) => {
    expect(later()(state, undoing(['web.yaml']))).toMatchObject({
      outcome: 'superseded',
      reason: 'Reverted',
      message: expect.stringMatching(/ccccccc undoes its change to web.yaml/),
    });
  });

  it('takes nothing from a wanted commit that still runs', () => {
    const state = release('pending', LATER, { workloads: 'ready', attempt: { applied: [NEW] } });
    expect(later()(state, undoing(['web.yaml'])).outcome).toBe('succeeded');
  });

  it.each([
    ['./apps/web', 'superseded'],
    ['apps/web-db/', 'succeeded'],
    ['.', 'succeeded'],
  ])('of a part of the commit leaves the release in %s %s', (path, outcome) => {
    const part = undoing(['apps/web/a.yaml'], ['apps/web-db/a.yaml']);
    const decision = later()(release('succeeded', LATER, { source: { path } }), part);
    expect(decision.outcome).toBe(outcome);
    expect(decision.message.includes('apps/web/a.yaml')).toBe(path !== 'apps/web-db/');
  });

  it('counts while the gate only makes sure, and so does a move back', () => {
    const see = gate({ stableMs: 1000 }, { [LATER]: 'contains' });
    see(release('succeeded', NEW));
    expect(see(release('succeeded', LATER), { ancestry: new Map() }).outcome).toBe('waiting');
    expect(see(release('succeeded', LATER), undoing(['a'])).outcome).toBe('superseded');

    const back = gate({ stableMs: 1000 }, { [OLD]: 'precedes' });
    back(release('succeeded', NEW));
    expect(back(release('succeeded', OLD)).outcome).toBe('superseded');
  });
});
