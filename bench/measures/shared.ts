// One Pod's change in the release that many entities share, against one in a small release.
import { sleep } from '../../e2e/harness';
import { expectedStatus, type Service } from '../fleet/services';
import { atMost, count } from '../report';
import { sampler } from '../stage/sampler';
import type { Stage } from '../stage/Stage';
import { ensure, inTurns, spreadOf } from '../util';
import { setPod, untilEntityIs } from './podChanges';

const ROUNDS = 5;
const PODS_PER_ROUND = 8;
/** Long enough that the plugin does not evaluate two changes as one. */
const BETWEEN_CHANGES_MS = 120;

export async function measureSharedRelease(stage: Stage): Promise<void> {
  const { backend, cluster, shared, figures } = stage;
  const healthy = stage.services.filter(each => expectedStatus(each) === 'healthy');
  const nextShared = sampler(shared);
  const nextSmall = sampler(healthy.filter(({ tool }) => tool === 'flux'));

  /** Pods turn unready and ready again. With no services, it only waits as long. */
  const cpuPerChange = async (next?: () => Service): Promise<number> => {
    const before = await backend.cpuMs();
    for (let pod = 0; pod < PODS_PER_ROUND; pod++) {
      const service = next?.();
      for (const state of ['unready', 'ready'] as const) {
        await Promise.all([service && setPod(cluster, service, state), sleep(BETWEEN_CHANGES_MS)]);
      }
    }
    return ((await backend.cpuMs()) - before) / (2 * PODS_PER_ROUND);
  };
  const rounds: number[][] = [];
  // The first round is the warm-up.
  while (rounds.length <= ROUNDS) {
    const [idle, small] = [await cpuPerChange(), await cpuPerChange(nextSmall)];
    rounds.push([await cpuPerChange(nextShared), small, idle]);
    await backend.untilIdle();
  }
  const [large, small, idle] = [0, 1, 2].map(
    at => spreadOf(rounds.slice(1).map(round => round[at])).p50,
  );
  ensure(Math.min(large, small) > idle, "A change's CPU cannot be told from the idle portal's.");
  const release = `the shared release of ${count(shared.length)} Deployments`;
  const name = `CPU for one Pod's change in ${release}, against one in a small release`;
  figures.addRatio(name, [large - idle, small - idle], 'ms', atMost(3));

  // The answers are checked outside the watch, so that no lookup counts as a stall.
  const [broken, neighbour] = [shared[0], shared.at(-1)!];
  const stall = await backend.longestStall(() => setPod(cluster, broken, 'crash-loop'));
  const statuses = [broken, neighbour].map(({ entity }) => backend.portal.entity(entity));
  const seen = (await Promise.all(statuses)).map(({ status }) => status).join(' and ');
  ensure(seen === 'failing and healthy', `The broken slice and another are ${seen}.`);
  stage.addStall('a change in the shared release', stall);
  await setPod(cluster, broken, 'ready');
  await untilEntityIs(backend, broken, 'healthy');

  const [slices] = await inTurns([() => untilEntityIs(backend, nextShared(), 'healthy')], 50);
  figures.addTimes('lookup of a slice of the shared release', slices);
}
