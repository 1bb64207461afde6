import type { Artifact, ReleaseReport } from './openapi.generated';

/** @public */
export function imageArtifact(image: string): Artifact {
  const [tagged, digest] = image.split('@');
  const [name, tag] = tagged.slice(tagged.lastIndexOf('/') + 1).split(':');
  const version = tag ?? digest?.replace(/^\w+:/, '').slice(0, 12) ?? 'latest';
  return { type: 'image', name, version, full: image };
}

/** A release's chart, then its images. @public */
export function artifactsOf({
  chart,
  images,
}: Pick<ReleaseReport, 'chart' | 'images'>): Artifact[] {
  const artifacts = images.map(imageArtifact);
  if (!chart) return artifacts;
  const { name, version = '' } = chart;
  return [{ type: 'chart', name, version, full: `${name} ${version}` }, ...artifacts];
}
