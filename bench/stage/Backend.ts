import fs from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { build } from 'esbuild';
import { type KubeObject, sleep, tempFolder } from '../../e2e/harness';
import { type Portal, type PortalOptions, startPortal } from '../../e2e/harness/portal';
import { expectedStatus, type Fleet } from '../fleet/services';
import { ensure, sum, until } from '../util';
import { TEMPLATES, USER, USERS } from './catalog';
import type { Stall } from './stalls';
import type { Question } from './threads';

/** The share of one core below which the portal has nothing left to do. */
const IDLE_LOAD = 0.08;
/** Its watches are renewed each minute. */
const IDLE_LOAD_PER_CLUSTER = 0.004;
const PROFILER_LOAD = 0.2;
const IDLE_WINDOW_MS = 1000;

/** What the history has written. Every notice comes of an alarm that was raised or cleared. */
export interface Recorded {
  entries: number;
  alarms: number;
}

/** In megabytes. */
export interface Heap {
  main: number;
  all: number;
}

/** A portal with the probe in it. */
export class Backend {
  isProfiled = false;

  private constructor(
    readonly name: string,
    readonly portal: Portal,
    private readonly idleLoad: number,
  ) {}

  static async start(name: string, options: PortalOptions): Promise<Backend> {
    const threads = path.join(tempFolder('threads'), 'threads.cjs');
    const entryPoints = [path.join(__dirname, 'threads.ts')];
    await build({ entryPoints, outfile: threads, format: 'cjs', platform: 'node' });
    const portal = await startPortal({
      ...options,
      entities: TEMPLATES,
      users: USERS,
      // No provider vouches for the copied entities.
      config: { ...options.config, catalog: { orphanStrategy: 'keep' } },
      // A measure that wants the catalog read again asks for that.
      gitopsHealth: { ...options.gitopsHealth, catalog: { refreshInterval: '1d' } },
      plugins: ['notifications', 'signals', ...(options.plugins ?? [])],
      features: [path.join(__dirname, 'probe.ts')],
      nodeArgs: ['--expose-gc', `--require=${threads}`],
    });
    const clusters = options.gitopsHealth?.clusters?.length ?? 0;
    return new Backend(name, portal, IDLE_LOAD + clusters * IDLE_LOAD_PER_CLUSTER);
  }

  /** A route of the plugin, as the engineer. */
  get(route: string): Promise<KubeObject> {
    return this.portal.get(route, USER);
  }

  /** A route of probe.ts. */
  probe<Answer = void>(name: string): Promise<Answer> {
    return this.portal.get(`/api/gitops/bench/${name}`, 'service:ci');
  }

  askEveryThread(question: Question): Promise<number[]> {
    return this.probe(`threads?${new URLSearchParams({ ...question })}`);
  }

  /** Of the whole process, since it started. */
  cpuMs(): Promise<number> {
    return this.probe('cpu');
  }

  async kubernetesRequests(): Promise<number> {
    return sum(await this.askEveryThread({ name: 'requests' }));
  }

  /** Above `emptyMb`, which is what the main thread holds with no cluster and no entities. */
  async heap(emptyMb = 0): Promise<Heap> {
    const heaps = await this.askEveryThread({ name: 'heap' });
    return { main: heaps[0] - emptyMb, all: sum(heaps) - emptyMb };
  }

  /** Gives a function that tells what has been recorded since. */
  async countRecords(): Promise<() => Promise<Recorded>> {
    const before = await this.probe<Recorded>('recorded');
    return async () => {
      const { entries, alarms } = await this.probe<Recorded>('recorded');
      return { entries: entries - before.entries, alarms: alarms - before.alarms };
    };
  }

  async longestStall(during: () => Promise<unknown>): Promise<Stall> {
    await this.probe('start-stalls');
    await during();
    await this.untilIdle();
    return this.probe('end-stalls');
  }

  async untilIdle(): Promise<void> {
    // A profiler's signals keep an event loop from counting as idle, and its threads use CPU.
    const busyMs = async (): Promise<number> =>
      this.isProfiled ? this.cpuMs() : sum(await this.askEveryThread({ name: 'busy' }));
    const idleLoad = this.idleLoad + (this.isProfiled ? PROFILER_LOAD : 0);
    await until(async () => {
      const before = await busyMs();
      await sleep(IDLE_WINDOW_MS);
      const load = ((await busyMs()) - before) / IDLE_WINDOW_MS;
      ensure(load < idleLoad, `The portal stays busy, with ${load.toFixed(2)} of a core.`);
    });
  }

  /** How many releases have each status. */
  async counts(): Promise<Record<string, number>> {
    const { counts } = await this.portal.get('/v1/causes?status=suspended&limit=1', 'admin');
    return Object.fromEntries(Object.entries<number>(counts).filter(([, count]) => count > 0));
  }

  /** Waits until as many releases are healthy, failing and blocked as were made so. */
  async untilAsLoaded({ services, shared }: Fleet, clusters = 1): Promise<void> {
    const platformAndShared = shared.length > 0 ? 2 : 1;
    const expected: Record<string, number> = { healthy: platformAndShared * clusters };
    for (const status of services.map(expectedStatus)) {
      expected[status] = (expected[status] ?? 0) + clusters;
    }
    await until(async () => {
      const counts = await this.counts();
      const [is, was] = [counts, expected].map(each => JSON.stringify(each));
      ensure(isDeepStrictEqual(counts, expected), `The releases are ${is}, and not ${was}.`);
    });
  }
}

/** With no folder, it only runs the measure. */
export async function profiled(
  backends: Backend[],
  folder: string | undefined,
  name: string,
  measure: () => Promise<void>,
): Promise<void> {
  if (!folder) return measure();
  fs.mkdirSync(folder, { recursive: true });
  for (const backend of backends) {
    backend.isProfiled = true;
    await backend.askEveryThread({ name: 'startProfile' });
  }
  await measure();
  for (const backend of backends) {
    const file = path.join(folder, `${name}-${backend.name}`);
    await backend.askEveryThread({ name: 'endProfile', file });
  }
  return undefined;
}
