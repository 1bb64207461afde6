// `main@sha1:<hex>`, `sha256:<hex>`, a bare hash, or `main/<hex>` as Flux wrote it before 0.40.
const HASHED =
  /^(?:(?:(.+)@)?(sha\d+|blake3):([0-9a-f]{7,})|(?:(.+)\/)?([0-9a-f]{40}|[0-9a-f]{64}))$/;

/** @public */
export interface RevisionParts {
  /** A branch, tag or version. */
  label?: string;
  hash?: string;
  /** Whether the hash is a Git commit, as opposed to the digest of an artifact. */
  isCommit: boolean;
}

/** Reads a revision as any of the tools writes it. @public */
export function parseRevision(revision: string): RevisionParts {
  const match = HASHED.exec(revision);
  if (!match) return { label: revision, isCommit: false };
  const [, taggedLabel, algorithm, taggedHash, oldLabel, bareHash] = match;
  const label = taggedLabel ?? oldLabel;
  return {
    ...(label && { label }),
    hash: taggedHash ?? bareHash,
    isCommit: algorithm ? algorithm === 'sha1' : bareHash.length === 40,
  };
}

/** `main@78b3ba1`, `78b3ba1` or `1.4.0`. @public */
export function shortRevision(revision: string): string {
  const { label, hash } = parseRevision(revision);
  return [label, hash?.slice(0, 7)].filter(Boolean).join('@');
}

/** The Git commit that a revision names, if it names one. @public */
export function commitIn(revision: string | undefined): string | undefined {
  const { hash, isCommit } = parseRevision(revision ?? '');
  return isCommit ? hash : undefined;
}

/** The hash in a commit as people type it: whole, short, or as pages show it (`main@78b3ba1`). @public */
export function typedCommit(text: string): string | undefined {
  return /^(?:\S+@)?(?:sha1:)?([0-9a-f]{7,64})$/i.exec(text.trim())?.[1].toLowerCase();
}
