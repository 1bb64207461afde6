import type { Container, Pod } from '../kinds/pods';
import { lastClauses, named } from '../util/words';
import { afterGrace, type Judging } from './Judging';
import { kubectl } from './kubectl';
import { IMAGE_PULL } from './messages';
import { problemOf, type Problem, type ProblemFacts } from './Problem';
import type { Reason } from './Reason';
import { REASONS } from './reasons';
import { scheduledAt } from './scheduling';

const PULLING = [
  'ErrImagePull',
  'ImagePullBackOff',
  'RegistryUnavailable',
  'ImageInspectError',
  'SignatureValidationFailed',
];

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
    path: [pod],
    since: pod.createdAt,
    command: kubectl('describe', pod),
  };

  if (waiting === 'InvalidImageName' || waiting === 'ErrImageNeverPull') {
    const why =
      waiting === 'InvalidImageName'
        ? 'that is not a valid image name'
        : 'it is not on the node, and imagePullPolicy is Never';
    return problemOf(REASONS[waiting], { ...base, summary: `${cannotPull}: ${why} (${waiting}).` });
  }
  if (!PULLING.includes(waiting)) return undefined;

  const events = judging.view
    .warnings(pod)
    .filter(({ data }) => IMAGE_PULL.anyEvent.test(data.message));
  const failures = events.filter(({ data }) => IMAGE_PULL.failed.test(data.message));
  const failure = failures.find(({ data }) => data.message.includes(image))?.data;
  // The back-off message alone does not say why. Leave the image's own name out of what is matched.
  const own = container.waiting?.message ?? '';
  const why = !own || IMAGE_PULL.bareBackOff.test(own) ? (failure?.message ?? '') : own;
  const said = why
    .replaceAll(image, '')
    .replaceAll(image.replace(/^[^/]*[.:][^/]*\/|[:@][^/]*$/g, ''), '');
  const registry = registryOf(image);
  const since = failure?.firstAt ?? container.previous?.finishedAt ?? scheduledAt(pod);
  const problem = (reason: Reason, facts: ProblemFacts): Problem =>
    afterGrace(judging, problemOf(reason, { ...base, events, since, ...facts }));
  const state = '(ImagePullBackOff)';

  if (IMAGE_PULL.registryDown.test(said)) {
    return problem(REASONS.RegistryUnavailable, {
      summary: `${cannotPull} because the registry ${registry} does not serve it ${state}: ${lastClauses(why)}.`,
      advice: `Check ${registry}, its rate limits, and whether the nodes can reach it. The pull is retried automatically.`,
      shared: { type: 'registry', name: registry },
    });
  }
  if (IMAGE_PULL.denied.test(said)) {
    return problem(REASONS.ImagePullDenied, {
      summary: `${cannotPull} because ${registry} refuses access ${state}.`,
      advice: `Check the repository’s name, and that the Pod has an imagePullSecret for ${registry} that has not expired.`,
    });
  }
  if (IMAGE_PULL.notFound.test(said)) {
    const platform = IMAGE_PULL.wrongPlatform.test(said);
    return problem(REASONS.ImageNotFound, {
      summary: `${cannotPull} because the registry has no such image${platform ? ' for the node’s platform' : ''} ${state}.`,
      advice: `Push ${image}, or correct its tag in the manifests. Check that the build that produces it has finished.`,
    });
  }
  return problem(REASONS.ImagePullBackOff, {
    summary: `${cannotPull} ${state}${why ? `: ${lastClauses(why)}` : ''}.`,
    advice: `Check that ${image} exists, and that the nodes may pull from ${registry}.`,
  });
}
