// Three things that touch most of the fleet at once.
import { releaseWrites } from '../fleet';
import { gitRepository, platform } from '../fleet/flux';
import { commitHash, expectedStatus, PLATFORM, type Service } from '../fleet/services';
import { count } from '../report';
import type { Stage } from '../stage/Stage';
import { updateObjects } from '../stage/storage';
import { ensure, until } from '../util';
import { untilSynced } from './sync';

/** One commit to the monorepo, which every controller and pipeline follows and which changes nothing. */
export function measureCommit(stage: Stage): Promise<void> {
  const { backend, cluster } = stage;
  const moving = stage.services.filter(({ tool }) => tool !== 'helmrelease');
  const lastOfEachTool = [...new Map(moving.map(each => [each.tool, each])).values()];
  const attemptOf = async ({ entity }: Service): Promise<string> => {
    const [{ attempt, revision }] = (await backend.portal.entity(entity)).releases;
    return JSON.stringify([attempt.id, revision]);
  };
  return observe(stage, 'a commit that changes nothing', { wantsNone: true }, async () => {
    const before = await Promise.all(lastOfEachTool.map(attemptOf));
    await updateObjects(cluster, releaseWrites(stage, ++stage.commit));
    await until(async () => {
      const after = await Promise.all(lastOfEachTool.map(attemptOf));
      const haveMoved = after.every((attempt, at) => attempt !== before[at]);
      ensure(haveMoved, `Not every tool has moved to ${commitHash(stage.commit)}: ${after}`);
    });
    await stage.untilAsLoaded();
  });
}

/** The API server restarts with its past compacted away, so that every watch is too old. */
export function measureRelist(stage: Stage): Promise<void> {
  const { backend, cluster } = stage;
  return observe(stage, 'a relist', { wantsNone: true }, async () => {
    const before = await backend.kubernetesRequests();
    await cluster.stopApiServer();
    await cluster.compact();
    await cluster.startApiServer();
    await until(async () => {
      ensure((await backend.kubernetesRequests()) > before, 'The plugin has not listed again.');
    });
    await untilSynced(backend);
    await backend.untilIdle();
    await untilSynced(backend);
    await stage.untilAsLoaded();
  });
}

/** A commit breaks the platform. The stage is of no use afterwards. */
export function measureOutage(stage: Stage): Promise<void> {
  const { backend, cluster, services } = stage;
  const waiting = services.filter(({ dependsOn }) => dependsOn.includes(PLATFORM));
  const blocked = services.filter(each => expectedStatus(each) === 'blocked');
  const name = `a mass failure that blocks ${count(waiting.length)} releases`;
  return observe(stage, name, { wantsNone: false }, async () => {
    await updateObjects(cluster, [[gitRepository(++stage.commit)]]);
    await backend.untilIdle();
    await updateObjects(cluster, [[platform(stage.commit, { broken: true })]]);
    await until(async () => {
      const counts = await backend.counts();
      const hasSpread = counts.blocked >= waiting.length + blocked.length;
      ensure(hasSpread, `The outage has not spread: ${JSON.stringify(counts)}`);
    });
  });
}

async function observe(
  stage: Stage,
  name: string,
  records: { wantsNone: boolean },
  upheaval: () => Promise<void>,
): Promise<void> {
  await stage.backend.untilIdle();
  const recordedSince = await stage.backend.countRecords();
  stage.addStall(name, await stage.backend.longestStall(upheaval));
  stage.addRecorded(name, await recordedSince(), records);
}
