import type { KubeObject } from '../KubeApi';
import type { Behaviour } from './behaviour';

/** One container since it took on its present behaviour. */
export interface ContainerLife {
  name: string;
  image: string;
  behaviour: Behaviour;
  since: number;
  /** Restarts under earlier behaviours. */
  earlierRestarts: number;
  /** It is meant to finish: an init container, or one of a Job. */
  finishes: boolean;
  restartsOnFailure: boolean;
}

export interface ContainerMoment {
  /** The fields of a `ContainerStatus` that change. */
  status: { ready: boolean; restartCount: number; state: KubeObject; lastState: KubeObject };
  /** When the status changes by itself. */
  changesAt?: number;
  warning?: { reason: string; message: string };
}

const RUN_MS = 1000;
const PULL_ERROR_MS = 2000;

export function timestamp(at: number): string {
  return new Date(at).toISOString().replace(/\.\d+Z$/, 'Z');
}

/** What a real kubelet would report of the container at `now`. */
export function containerAt(life: ContainerLife, pod: string, now: number): ContainerMoment {
  const [word, seconds] = life.behaviour.split('-');
  const delayMs = seconds === undefined ? undefined : Number(seconds) * 1000;
  if (word === 'missing') return pulling(life, now);
  if (word === 'hold') return { status: running(life, life.since, false) };
  if (word === 'ready' || word === 'slow') return starting(life, delayMs, now);
  return crashing(life, pod, delayMs ?? RUN_MS, now);
}

function running(life: ContainerLife, since: number, ready: boolean): ContainerMoment['status'] {
  const state = { running: { startedAt: timestamp(since) } };
  return { ready, restartCount: life.earlierRestarts, state, lastState: {} };
}

function terminated(from: number, to: number, exitCode: number, reason: string): KubeObject {
  return {
    terminated: { exitCode, reason, startedAt: timestamp(from), finishedAt: timestamp(to) },
  };
}

function starting(life: ContainerLife, delayMs: number | undefined, now: number): ContainerMoment {
  const doneAt = life.since + (delayMs ?? (life.finishes ? RUN_MS : 0));
  const status = running(life, life.since, false);
  if (now < doneAt) return { status, changesAt: doneAt };
  if (!life.finishes) return { status: { ...status, ready: true } };
  return { status: { ...status, state: terminated(life.since, doneAt, 0, 'Completed') } };
}

function pulling(life: ContainerLife, now: number): ContainerMoment {
  const image = JSON.stringify(life.image);
  const error = `rpc error: code = NotFound desc = failed to resolve reference ${image}: not found`;
  const backsOffAt = life.since + PULL_ERROR_MS;
  const waiting =
    now < backsOffAt
      ? { reason: 'ErrImagePull', message: error }
      : {
          reason: 'ImagePullBackOff',
          message: `Back-off pulling image ${image}: ErrImagePull: ${error}`,
        };
  return {
    status: { ...running(life, life.since, false), state: { waiting } },
    changesAt: now < backsOffAt ? backsOffAt : undefined,
    warning: { reason: 'Failed', message: `Failed to pull image ${image}: ${error}` },
  };
}

/** The first restart is immediate. The next waits 10 s, and each one after twice as long, up to 5 minutes. */
function backOffSeconds(restarts: number): number {
  return restarts === 0 ? 0 : Math.min(10 * 2 ** (restarts - 1), 300);
}

function crashing(life: ContainerLife, pod: string, runMs: number, now: number): ContainerMoment {
  const readyWhileRunning = life.behaviour.startsWith('flap');
  let startedAt = life.since;
  let lastState: KubeObject = {};
  for (let restarts = 0; ; restarts++) {
    const exitsAt = startedAt + runMs;
    const status = {
      ...running(life, startedAt, readyWhileRunning),
      restartCount: life.earlierRestarts + restarts,
      lastState,
    };
    if (now < exitsAt) return { status, changesAt: exitsAt };

    lastState = terminated(startedAt, exitsAt, 1, 'Error');
    if (!life.restartsOnFailure) return { status: { ...status, ready: false, state: lastState } };
    const seconds = backOffSeconds(restarts);
    startedAt = exitsAt + seconds * 1000;
    if (now >= startedAt) continue;

    const wait = seconds < 60 ? `${seconds}s` : `${Math.floor(seconds / 60)}m${seconds % 60}s`;
    const message = `back-off ${wait} restarting failed container=${life.name} pod=${pod}`;
    const state = { waiting: { reason: 'CrashLoopBackOff', message } };
    return {
      status: { ...status, ready: false, state, lastState },
      changesAt: startedAt,
      warning: {
        reason: 'BackOff',
        message: `Back-off restarting failed container ${life.name} in pod ${pod}`,
      },
    };
  }
}
