import type { KubeObject } from '../KubeApi';
import type { Behaviour } from './behaviour';
import { containerAt, type ContainerLife, type ContainerMoment, timestamp } from './containerState';

/** The last line in the log of a container that crashes. */
export const CRASH_LOG_LINE = 'FATAL: could not connect to the database: connection refused';

const LOG_ANNOTATION = 'kubelet.test/log';

export interface PodMoment {
  status: KubeObject;
  changesAt?: number;
  warnings: { container: string; reason: string; message: string }[];
}

type Container = ContainerMoment & { name: string; image: string };

let podCount = 0;

/** The state of one Pod over time. It does no I/O. */
export class SimulatedPod {
  private readonly lives = new Map<string, ContainerLife>();
  private readonly transitions = new Map<string, { status: string; at: number }>();
  private readonly startedAt = Date.now();
  /** Nothing listens there. A Pod needs an address to become an endpoint. */
  private readonly podIP = `10.244.${(++podCount >> 8) % 256}.${podCount % 256}`;

  constructor(
    public object: KubeObject,
    private readonly behaviourOf: (pod: KubeObject, container: KubeObject) => Behaviour,
  ) {}

  at(now: number): PodMoment {
    const { initContainers = [], containers } = this.object.spec;
    let initialized = true;
    const inits: Container[] = initContainers.map((spec: KubeObject) => {
      const sidecar = spec.restartPolicy === 'Always';
      const moment = initialized ? this.container(spec, !sidecar, now) : initializing(spec);
      initialized &&= sidecar ? moment.status.ready : exitCodeOf(moment) === 0;
      return moment;
    });
    const finishes = this.object.spec.restartPolicy !== 'Always';
    const mains: Container[] = containers.map((spec: KubeObject) =>
      initialized ? this.container(spec, finishes, now) : initializing(spec),
    );
    // A Job's containers have no probe, so they are ready for as long as they run.
    for (const { status } of finishes ? mains : []) status.ready = Boolean(status.state.running);
    const all = [...inits, ...mains];
    const ready = mains.every(container => container.status.ready);
    const changes = all.flatMap(container => container.changesAt ?? []);
    return {
      status: {
        phase: phaseOf(inits, mains),
        podIP: this.podIP,
        podIPs: [{ ip: this.podIP }],
        startTime: timestamp(this.startedAt),
        conditions: [
          this.condition('PodScheduled', true, now),
          this.condition('Initialized', initialized, now, 'ContainersNotInitialized'),
          this.condition('ContainersReady', ready, now, 'ContainersNotReady'),
          this.condition('Ready', ready, now, 'ContainersNotReady'),
        ],
        initContainerStatuses: inits.map(containerStatus),
        containerStatuses: mains.map(containerStatus),
      },
      changesAt: changes.length > 0 ? Math.min(...changes) : undefined,
      warnings: all.flatMap(({ name, warning }) =>
        warning ? { container: name, ...warning } : [],
      ),
    };
  }

  /** Undefined where the container has no such run. */
  log(container: string, previous: boolean, now: number): string[] | undefined {
    const life = this.lives.get(container);
    if (!life || life.behaviour === 'missing') return undefined;
    const { state, lastState } = containerAt(life, this.fullName(), now).status;
    const ended = previous || state.waiting ? lastState.terminated : state.terminated;
    if (previous && !ended) return undefined;
    const given = this.object.metadata.annotations?.[LOG_ANNOTATION];
    if (given) return given.split('\n');
    return [`starting ${life.image}`, ended?.exitCode === 1 ? CRASH_LOG_LINE : 'running'];
  }

  private container(spec: KubeObject, finishes: boolean, now: number): Container {
    const { name, image } = spec;
    const behaviour = this.behaviourOf(this.object, spec);
    let life = this.lives.get(name);
    const before = life && containerAt(life, this.fullName(), now).status;
    if (!life || (life.behaviour !== behaviour && !before?.state.terminated)) {
      const restartsOnFailure = this.object.spec.restartPolicy !== 'Never';
      const earlierRestarts = before?.restartCount ?? 0;
      life = { name, image, behaviour, since: now, earlierRestarts, finishes, restartsOnFailure };
      this.lives.set(name, life);
    }
    return { name, image, ...containerAt(life, this.fullName(), now) };
  }

  private condition(type: string, holds: boolean, now: number, reason?: string): KubeObject {
    const status = holds ? 'True' : 'False';
    const last = this.transitions.get(type);
    const at = last?.status === status ? last.at : now;
    this.transitions.set(type, { status, at });
    return { type, status, lastTransitionTime: timestamp(at), ...(!holds && { reason }) };
  }

  private fullName(): string {
    const { name, namespace, uid } = this.object.metadata;
    return `${name}_${namespace}(${uid})`;
  }
}

function initializing({ name, image }: KubeObject): Container {
  const state = { waiting: { reason: 'PodInitializing' } };
  return { name, image, status: { ready: false, restartCount: 0, state, lastState: {} } };
}

function exitCodeOf({ status }: Container): number | undefined {
  return status.state.terminated?.exitCode;
}

function phaseOf(inits: Container[], mains: Container[]): string {
  if (inits.some(exitCodeOf)) return 'Failed';
  if (mains.every(container => exitCodeOf(container) !== undefined)) {
    return mains.some(exitCodeOf) ? 'Failed' : 'Succeeded';
  }
  const neverRan = ({ status }: Container): boolean =>
    Boolean(status.state.waiting && !status.lastState.terminated);
  return mains.some(neverRan) ? 'Pending' : 'Running';
}

function containerStatus({ name, image, status }: Container): KubeObject {
  return { name, image, imageID: '', started: Boolean(status.state.running), ...status };
}
