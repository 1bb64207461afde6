import type { KubeObject } from '../KubeApi';

/**
 * What a container does.
 *
 * - `ready`: runs and is ready. In a Job, or as an init container, it succeeds after a second.
 * - `slow-N`: the same, after N seconds.
 * - `hold`: runs, neither ready nor finished, until `Kubelet.release`.
 * - `crash`, `oom`: exits after a second, never ready, and is restarted with back-off.
 * - `flap-N`: is ready for N seconds, as a container with no probe is, and then crashes.
 * - `missing`: its image does not exist.
 */
export type Behaviour =
  'ready' | 'hold' | 'crash' | 'oom' | 'missing' | `slow-${number}` | `flap-${number}`;

export const BEHAVIOUR_ANNOTATION = 'kubelet.test/behaviour';

const WORD = /(?:^|[-.])(ready|hold|crash|oom|missing|(?:slow|flap)-\d+)(?:$|[-.])/;

/** The Pod's annotation decides, else a word in the image's tag, as in `shop/web:2-slow-10`. */
export function behaviourOf(pod: KubeObject, container: KubeObject): Behaviour {
  const tag = container.image.split(':').slice(1).pop() ?? '';
  const text = pod.metadata.annotations?.[BEHAVIOUR_ANNOTATION] ?? tag;
  return (WORD.exec(text)?.[1] as Behaviour | undefined) ?? 'ready';
}
