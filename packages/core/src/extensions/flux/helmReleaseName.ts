import { createHash } from 'node:crypto';

const MAX_LENGTH = 53;

/** The name that helm-controller gives the Helm release behind a HelmRelease. */
export function helmReleaseName(
  name: string,
  releaseName?: string,
  targetNamespace?: string,
): string {
  const full = releaseName ?? (targetNamespace ? `${targetNamespace}-${name}` : name);
  if (full.length <= MAX_LENGTH) return full;
  return `${full.slice(0, 40)}-${createHash('sha256').update(full).digest('hex').slice(0, 12)}`;
}
