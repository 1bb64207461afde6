import fs from 'node:fs';
import {
  type Git,
  InputError,
  isSameRepositoryUrl,
  type OpenRepository,
  repositoryPage,
  type SourceOrigin,
} from '@gitops-health/core';
import type { Command } from 'commander';

export interface CheckoutOptions {
  checkout?: string;
}

export function addCheckoutOption(command: Command): Command {
  return command.option(
    '--checkout <folder>',
    "a clone of the releases' repository (default: the working folder, if it is one)",
  );
}

export function checkoutFolder({ checkout = '.' }: CheckoutOptions): string {
  if (fs.statSync(checkout, { throwIfNoEntry: false })?.isDirectory()) return checkout;
  throw new InputError(`--checkout ${checkout}: there is no such folder.`);
}

/** Refuses a --checkout that Git cannot read. */
export async function requireCheckout(git: Git, { checkout }: CheckoutOptions): Promise<void> {
  if (checkout === undefined || (await git.resolve('HEAD'))) return;
  throw new InputError(`--checkout ${checkout}: Git finds no commit in this folder.`);
}

/** The working folder must be a clone of a source's repository. A --checkout only needs its commits. */
export async function sourcesIn(git: Git, { checkout }: CheckoutOptions): Promise<OpenRepository> {
  const remotes = await git.remotes();
  const isClone = ({ url }: SourceOrigin): boolean =>
    remotes.some(remote => remote === url || isSameRepositoryUrl(remote, url));
  return async source => {
    if (isClone(source)) return git;
    if (checkout === undefined) return undefined;
    if (!remotes.some(repositoryPage)) return git;
    for (const commit of [source.running, source.wanted, source.lastGood]) {
      if (commit && (await git.resolve(commit))) return git;
    }
    return undefined;
  };
}

/** Whether the checkout has any of these sources. */
export async function hasAnySource(
  open: OpenRepository,
  sources: SourceOrigin[],
): Promise<boolean> {
  for (const source of sources) if (await open(source)) return true;
  return false;
}
