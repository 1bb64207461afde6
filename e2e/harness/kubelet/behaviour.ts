/**
 * What a container does.
 *
 * - `ready`: runs and is ready. In a Job, or as an init container, it succeeds after a second.
 * - `slow-N`: the same, after N seconds.
 * - `hold`: runs, neither ready nor finished, until `Kubelet.release`.
 * - `crash`: exits after a second, never ready, and is restarted with back-off.
 * - `flap-N`: is ready for N seconds, as a container with no probe is, and then crashes.
 * - `missing`: its image does not exist.
 */
export type Behaviour =
  'ready' | 'hold' | 'crash' | 'missing' | `slow-${number}` | `flap-${number}`;

const WORD = /(?:^|[-.])(ready|hold|crash|missing|(?:slow|flap)-\d+)(?:$|[-.])/;

/** A word in the image's tag decides, as in `shop/web:2-slow-10`. */
export function behaviourOf(image: string): Behaviour {
  const tag = image.split(':').slice(1).pop() ?? '';
  return (WORD.exec(tag)?.[1] as Behaviour | undefined) ?? 'ready';
}
