import { type Steps, syncInOrder } from './syncInOrder';

/** `tree` gives each parent's children, a list for each wave. */
async function sync(tree: Record<string, string[][]>, changes: Partial<Steps> = {}) {
  const begun: string[] = [];
  const steps: Steps = {
    begin: async ref => void begun.push(ref),
    awaitChild: async () => undefined,
    gate: async ref =>
      ({ outcome: ref === 'broken' ? 'failed' : 'succeeded', release: ref }) as any,
    waves: ref =>
      (tree[ref] ?? []).map((refs, wave) => ({
        wave,
        releases: refs.map(each => ({ ref: each, state: 'to-sync' })),
      })),
    isBehind: async () => false,
    announce: () => {},
    ...changes,
  };
  return { ...(await syncInOrder(steps, 'root', new AbortController().signal)), begun };
}

it('finishes a nested app of apps before the next wave, and takes a parent that lists itself once', async () => {
  const { passed, result } = await sync({
    root: [['root', 'infra'], ['shop']],
    infra: [['crds'], ['operator']],
  });
  expect(passed).toEqual(['crds', 'operator', 'infra', 'shop', 'root']);
  expect(result.outcome).toBe('succeeded');
});

it('stops at the first failure, without waiting for the rest of its wave', async () => {
  const { begun, result } = await sync(
    { root: [['slow', 'broken'], ['shop']] },
    {
      gate: (release, signal) =>
        new Promise<any>(resolve => {
          if (release === 'broken') resolve({ outcome: 'failed', release });
          signal.addEventListener('abort', () => resolve({ outcome: 'interrupted', release }));
        }),
    },
  );
  expect(result).toMatchObject({ outcome: 'failed', release: 'broken' });
  expect(begun).toEqual(['root', 'slow', 'broken']);
});

it("takes in children that appear only when their parent's sync has ended", async () => {
  const tree = { root: [] as string[][] };
  const { passed } = await sync(tree, {
    async gate() {
      tree.root = [['db'], ['shop']];
      return { outcome: 'succeeded' } as any;
    },
  });
  expect(passed).toEqual(['db', 'shop', 'root']);
});

it('goes round again after a sync that was under way for an older commit', async () => {
  const behind = new Set(['root']);
  const { begun } = await sync({ root: [['db']] }, { isBehind: async ref => behind.delete(ref) });
  expect(begun).toEqual(['root', 'db', 'root', 'db']);
});
