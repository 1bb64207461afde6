import { isDeepStrictEqual } from 'node:util';
import {
  manifestFiles,
  parseDocuments,
  unique,
  type Folder,
  type Git,
  type Sha,
} from '@gitops-health/core';

// Those that a successful sync runs. Argo CD takes Helm's hooks for its own.
const SYNC_HOOK =
  /(argocd\.argoproj\.io|helm\.sh)\/hook["']?: .*\b((Pre|Post)?Sync|(pre|post)-(install|upgrade))\b/;

/** The files of a folder that have a hook at `commit` that the folder did not have at `synced`. */
export async function changedHooks(
  git: Git,
  folder: Folder,
  commit: Sha,
  synced: Sha | undefined,
): Promise<string[]> {
  const hooks = await hooksAt(git, commit, folder);
  const earlier = synced && hooks.length > 0 ? await hooksAt(git, synced, folder) : [];
  const changed = hooks.filter(
    ({ content }) => !earlier.some(other => isDeepStrictEqual(other.content, content)),
  );
  return unique(changed.map(({ file }) => file));
}

/** A hook's content leaves out comments and layout, which change nothing that runs. */
async function hooksAt(
  git: Git,
  commit: Sha,
  folder: Folder,
): Promise<{ file: string; content: unknown }[]> {
  const { files, isChart } = await manifestFiles(git, commit, folder);
  const manifests = isChart ? files.filter(file => /(^|\/)templates\//.test(file)) : files;
  const hooks = [];
  for (const file of await git.filesWith(commit, ['/hook'], manifests)) {
    for (const document of ((await git.read(commit, file)) ?? '').split(/^---.*/m)) {
      const lines = document.split(/\r?\n/).filter(line => !/^\s*(#|$)/.test(line));
      if (!lines.some(line => SYNC_HOOK.test(line))) continue;
      hooks.push({ file, content: (!isChart && parseDocuments(document)) || lines });
    }
  }
  return hooks;
}
