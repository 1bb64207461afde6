import { commitIn, parseRevision, shortRevision, type ReleaseReport } from '../model';
import type { Wanted } from './types';

const VERSION = /^v?\d+\.\d+/;

/** Whether `revision`, as a tool writes it, is the one that a user calls `name`. */
export function namesRevision(name: string, revision: string): boolean {
  const wanted = parseRevision(name);
  const { label, hash, isCommit } = parseRevision(revision);
  const wantedHash = wanted.hash ?? (/^[0-9a-f]{7,}$/i.test(name) ? name.toLowerCase() : undefined);
  if (wantedHash && hash?.startsWith(wantedHash)) return true;
  if (wanted.hash || !label) return false;
  // A name that moves, such as `main` or `latest`, already names the state before the deploy.
  if (!(isCommit ? VERSION : /\d/).test(label)) return false;
  // Flux adds build metadata to a chart's version.
  return label === name || (VERSION.test(label) && label.split('+')[0] === name);
}

/** The Git commits that these releases want, work on or run. @public */
export function commitsOf(releases: readonly ReleaseReport[]): string[] {
  const revisions = releases.flatMap(({ attempt }) => [...attempt.revisions, ...attempt.applied]);
  return [...new Set(revisions.flatMap(revision => commitIn(revision) ?? []))];
}

interface ImageParts {
  repository: string;
  tag?: string;
  digest?: string;
}

export function parseImage(image: string): ImageParts {
  const [name, digest] = image.split('@');
  const colon = name.lastIndexOf(':');
  const hasTag = colon > name.lastIndexOf('/');
  const repository = (hasTag ? name.slice(0, colon) : name).replace(
    /^(?:(?:index\.)?docker\.io\/)?(?:library\/)?/,
    '',
  );
  return { repository, tag: hasTag ? name.slice(colon + 1) : undefined, digest };
}

/** A digest decides where one is wanted. A wanted tag also matches that tag with a digest pinned to it. */
export function isImage(wanted: string, image: string): boolean {
  const [a, b] = [parseImage(wanted), parseImage(image)];
  if (a.repository !== b.repository) return false;
  if (a.digest) return a.digest === b.digest;
  return (a.tag ?? 'latest') === (b.tag ?? (b.digest ? undefined : 'latest'));
}

export function isSameRepository(a: string, b: string): boolean {
  return parseImage(a).repository === parseImage(b).repository;
}

/** As the object of a sentence. */
export function describeWanted(wanted: Wanted): string {
  switch (wanted.type) {
    case 'revision':
      return `revision ${shortRevision(wanted.names[0])}`;
    case 'image':
      return `image ${wanted.image}`;
    case 'change':
      return "the command's change";
    default:
      return 'the current revision';
  }
}
