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

/** Istio's gateway chart sets this image, and its webhook replaces it as each Pod is created. */
const PLACEHOLDER = 'auto';

function registryAdvice(registry: string, error: string): string {
  if (IMAGE_PULL.unknownHost.test(error))
    return `Check the spelling of ${registry} in the image’s name, and the nodes’ DNS.`;
  if (IMAGE_PULL.certificate.test(error))
    return `Renew the certificate of ${registry}, or make the nodes trust its authority.`;
  if (IMAGE_PULL.rateLimit.test(error))
    return `Pull with an account that has a higher rate limit at ${registry}, or through a mirror.`;
  return `Check ${registry}, and whether the nodes can reach it. The pull is retried automatically.`;
}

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
  const placeholder = image === PLACEHOLDER && {
    summary: `${named(pod)} cannot pull the image "${image}", a placeholder that the sidecar injection webhook did not replace when the Pod was created.`,
    advice:
      'Check that istiod is running and that injection is enabled for this Pod. Then delete the Pod, so that it is recreated with the real image.',
    command: kubectl('delete', pod),
  };
  const problem = (reason: Reason, facts: ProblemFacts): Problem =>
    afterGrace(judging, problemOf(reason, { ...base, events, since, ...facts, ...placeholder }));
  const state = '(ImagePullBackOff)';

  if (IMAGE_PULL.registryDown.test(said)) {
    return problem(REASONS.RegistryUnavailable, {
      summary: `${cannotPull} because the registry ${registry} does not serve it ${state}: ${lastClauses(why)}.`,
      advice: registryAdvice(registry, said),
      shared: { type: 'registry', name: registry },
    });
  }
  if (IMAGE_PULL.denied.test(said)) {
    const secrets = events
      .map(({ data }) => IMAGE_PULL.missingSecrets.exec(data.message)?.[1])
      .find(Boolean);
    return problem(REASONS.ImagePullDenied, {
      summary: `${cannotPull} because ${registry} refuses access${secrets ? `, and the imagePullSecret ${secrets} does not exist` : ''} ${state}.`,
      advice: secrets
        ? `Create the Secret ${secrets} in namespace ${pod.namespace}, or correct its name in imagePullSecrets.`
        : `Check the repository’s name, and that the Pod has an imagePullSecret for ${registry} that has not expired.`,
    });
  }
  if (IMAGE_PULL.notFound.test(said)) {
    const platform = IMAGE_PULL.wrongPlatform.test(said);
    return problem(REASONS.ImageNotFound, {
      summary: `${cannotPull} because the registry has no such image${platform ? ' for the node’s platform' : ''} ${state}.`,
      advice: platform
        ? `Build ${image} for the node’s architecture too, or add a nodeSelector for one that it has.`
        : `Push ${image}, or correct its tag in the manifests. Check that the build that produces it has finished.`,
    });
  }
  return problem(REASONS.ImagePullBackOff, {
    summary: `${cannotPull} ${state}${why ? `: ${lastClauses(why)}` : ''}.`,
    advice: `Check that ${image} exists, and that the nodes may pull from ${registry}.`,
  });
}
