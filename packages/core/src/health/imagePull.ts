import type { Container, Pod } from '../kinds/pods';
import { lastClauses, named } from '../util/words';
import { afterGrace, type Judging } from './Judging';
import { kubectl } from './kubectl';
import type { Problem } from './Problem';
import { REASONS } from './reasons';
import { scheduledAt } from './scheduling';

const PULLING = [
  'ErrImagePull',
  'ImagePullBackOff',
  'RegistryUnavailable',
  'ImageInspectError',
  'SignatureValidationFailed',
];
const NOT_FOUND =
  /not ?found|manifest unknown|name unknown|no match(ing manifest)? for|does not exist/i;
// Registries answer "does not exist or may require authorization" to a missing credential too.
const DENIED =
  /unauthori[sz]ed|authori[sz]ation|authenticat|denied|forbidden|no basic auth|\b40[13] /i;
const REGISTRY_DOWN =
  /dial tcp|timeout|deadline exceeded|no such host|connection re|x509|tls:|too ?many ?requests|rate limit|\b(429|50[0-4]) |\bEOF\b/i;

function registryOf(image: string): string {
  const [host, ...rest] = image.split('/');
  return rest.length > 0 && /[.:]|^localhost$/.test(host) ? host : 'docker.io';
}

export function imageProblem(
  judging: Judging,
  pod: Pod,
  container: Container,
): Problem | undefined {
  const { image } = container.spec;
  const waiting = container.waiting?.reason ?? '';
  const cannotPull = `${named(pod)} cannot pull ${image}`;
  const base = {
    status: 'failing' as const,
    path: [pod],
    since: pod.createdAt,
    command: kubectl('describe', pod),
  };

  if (waiting === 'InvalidImageName' || waiting === 'ErrImageNeverPull') {
    const invalid = waiting === 'InvalidImageName';
    return {
      ...base,
      reason: REASONS[waiting],
      summary: invalid
        ? `${cannotPull}: that is not a valid image name (${waiting}).`
        : `${cannotPull}: it is not on the node, and imagePullPolicy is Never (${waiting}).`,
      advice: invalid
        ? 'Correct the image name. An empty or unreplaced variable is the usual cause.'
        : 'Load the image onto the node, or let it be pulled.',
    };
  }
  if (!PULLING.includes(waiting)) return undefined;

  const events = judging.view.warnings(pod).filter(({ data }) => /pull|image/i.test(data.message));
  const failures = events.filter(({ data }) => /^Failed to pull/.test(data.message));
  const failure = failures.find(({ data }) => data.message.includes(image))?.data;
  // The back-off message alone does not say why. Leave the image's own name out of what is matched.
  const own = container.waiting?.message ?? '';
  const why = /^Back-off pulling image "[^"]*"$|^$/.test(own) ? (failure?.message ?? '') : own;
  const said = why
    .replaceAll(image, '')
    .replaceAll(image.replace(/^[^/]*[.:][^/]*\/|[:@][^/]*$/g, ''), '');
  const registry = registryOf(image);
  const pull = {
    ...base,
    events,
    since: failure?.firstAt ?? container.previous?.finishedAt ?? scheduledAt(pod),
  };
  const state = '(ImagePullBackOff)';

  if (REGISTRY_DOWN.test(said)) {
    return afterGrace(judging, {
      ...pull,
      reason: REASONS.RegistryUnavailable,
      summary: `${cannotPull} because the registry ${registry} does not serve it ${state}: ${lastClauses(why)}.`,
      advice: `Check ${registry}, its rate limits, and the nodes’ way to it. The pull is retried by itself.`,
      shared: { type: 'registry', name: registry },
      grace: 'startup',
    });
  }
  if (DENIED.test(said)) {
    return afterGrace(judging, {
      ...pull,
      reason: REASONS.ImagePullDenied,
      summary: `${cannotPull} because ${registry} refuses access ${state}.`,
      advice: `Check the repository’s name, and that the Pod has an imagePullSecret for ${registry} that has not expired.`,
      grace: 'startup',
    });
  }
  if (NOT_FOUND.test(said)) {
    const platform = /no match/i.test(said);
    return {
      ...pull,
      reason: REASONS.ImageNotFound,
      summary: `${cannotPull} because the registry has no such image${platform ? ' for the node’s platform' : ''} ${state}.`,
      advice: `Push ${image}, or correct its tag in the manifests. Check that the build that makes it has finished.`,
    };
  }
  return afterGrace(judging, {
    ...pull,
    reason: REASONS.ImagePullBackOff,
    summary: `${cannotPull} ${state}${why ? `: ${lastClauses(why)}` : ''}.`,
    advice: `Check that ${image} exists, and that the nodes may pull from ${registry}.`,
    grace: 'startup',
  });
}
