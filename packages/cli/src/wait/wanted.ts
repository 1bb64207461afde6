import { InputError, type Wanted } from '@gitops-health/core';
import { parseRevision } from '@gitops-health/core/model';
import type { Checkout } from './Checkout';

export interface WantedOptions {
  revision?: string;
  image?: string;
  current?: boolean;
}

export async function wantedOf(
  { revision, image, current }: WantedOptions,
  hasCommand: boolean,
  checkout: Checkout,
): Promise<Wanted> {
  if ([revision, image, current].filter(given => given !== undefined).length > 1) {
    throw new InputError('Give only one of --revision, --image and --current.');
  }
  if (revision !== undefined) return { type: 'revision', names: await namesOf(revision, checkout) };
  if (image !== undefined) {
    // An unset variable in `web:$TAG` or `$IMAGE` would otherwise cost the whole timeout.
    if (!/^[^\s:@]\S*$/.test(image) || /[:@]$/.test(image)) {
      throw new InputError(
        `--image ${JSON.stringify(image)} is not an image. Is a variable unset?`,
      );
    }
    return { type: 'image', image };
  }
  if (current) return { type: 'current' };
  if (hasCommand) return { type: 'change' };
  throw new InputError(
    'Say what to wait for: --revision, --image, --current, or a command after --. ' +
      'Without one, the gate could pass on the state from before the deploy.',
  );
}

async function namesOf(revision: string, checkout: Checkout): Promise<string[]> {
  if (!/^\S+$/.test(revision)) {
    throw new InputError(
      `--revision ${JSON.stringify(revision)} is not a revision. Is a variable unset?`,
    );
  }
  // Git would take a few digits, which may be the number of a Helm revision, for a short hash.
  const commit = /^\d{1,6}$/.test(revision) ? undefined : await checkout.want(revision);
  const isVersion = /^v?\d+\.\d+/.test(revision);
  // A tag may be a chart's version as well.
  if (commit) return isVersion ? [revision, commit] : [commit];
  if (!parseRevision(revision).hash && !/\d|^[a-f]{7,}$/i.test(revision)) {
    throw new InputError(
      `--revision ${revision} is not a commit, version or digest, and no local checkout resolves it. ` +
        'A branch name alone cannot tell the new deploy from the old one.',
    );
  }
  return [revision];
}
