// Three things that touch most of the fleet at once.
import { eventually } from '../../e2e/harness';
import { releaseWrites } from '../fleet';
import { gitRepository, platform } from '../fleet/flux';
import { commitHash, expectedStatus, PLATFORM, type Service } from '../fleet/services';
import type { Stall } from '../stage/instruments';
import { PATIENCE, type Recorded, type Stage } from '../stage/Stage';
import { updateObjects } from '../stage/storage';
import { ensure } from '../util';
import { untilInSight } from './sync';

export interface UpheavalFigures extends Recorded {
  releases: number;
  stall: Stall;
}

/** One commit to the monorepo, which every controller and pipeline follows and which changes nothing. */
export function measureCommit(stage: Stage): Promise<UpheavalFigures> {
  const { services, cluster } = stage;
  const lastOfEachTool = [...new Map(services.map(each => [each.tool, each])).values()];
  const attemptOf = async ({ name }: Service): Promise<string> => {
    const [{ attempt, revision }] = (await stage.portal.entity(name)).releases;
    return JSON.stringify([attempt.id, revision]);
  };
  return observe(stage, services.length, async () => {
    const before = await Promise.all(lastOfEachTool.map(attemptOf));
    await updateObjects(cluster, releaseWrites(services, ++stage.commit));
    await eventually(async () => {
      const after = await Promise.all(lastOfEachTool.map(attemptOf));
      const haveMoved = after.every((attempt, at) => attempt !== before[at]);
      ensure(haveMoved, `Not every tool has moved to ${commitHash(stage.commit)}: ${after}`);
    }, PATIENCE);
    await stage.untilAsLoaded();
  });
}

/** The API server restarts with its past compacted away, so that every watch is too old. */
export function measureRelist(stage: Stage): Promise<UpheavalFigures> {
  const { services, cluster } = stage;
  return observe(stage, services.length, async () => {
    const before = await stage.usage();
    await cluster.stopApiServer();
    await cluster.compact();
    await cluster.startApiServer();
    await eventually(async () => {
      const { requests } = await stage.usage();
      ensure(requests > before.requests, 'The plugin has not listed again.');
    }, PATIENCE);
    await untilInSight(stage);
    await stage.untilIdle();
    await untilInSight(stage);
    await stage.untilAsLoaded();
  });
}

/** A commit breaks the platform. The stage is of no use afterwards. */
export function measureOutage(stage: Stage): Promise<UpheavalFigures> {
  const waiting = stage.services.filter(({ dependsOn }) => dependsOn.includes(PLATFORM));
  const blocked = stage.services.filter(each => expectedStatus(each) === 'blocked');
  return observe(stage, waiting.length, async () => {
    await updateObjects(stage.cluster, [[gitRepository(++stage.commit)]]);
    await stage.untilIdle();
    await updateObjects(stage.cluster, [[platform(stage.commit, { broken: true })]]);
    await eventually(async () => {
      const counts = await stage.counts();
      const hasSpread = counts.blocked >= waiting.length + blocked.length;
      ensure(hasSpread, `The outage has not spread: ${JSON.stringify(counts)}`);
    }, PATIENCE);
  });
}

async function observe(
  stage: Stage,
  releases: number,
  upheaval: () => Promise<void>,
): Promise<UpheavalFigures> {
  await stage.untilIdle();
  const recordedSince = await stage.countRecords();
  const stall = await stage.longestStall(upheaval);
  return { releases, stall, ...(await recordedSince()) };
}
