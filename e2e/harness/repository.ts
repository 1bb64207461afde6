import fs from 'node:fs';
import path from 'node:path';
import { dump } from 'js-yaml';
import type { KubeObject } from './KubeApi';
import { tempFolder } from './lifetime';
import { exec } from './processes';

/** By path: text, objects to write as YAML, or null to remove the file. */
export type Files = Record<string, string | KubeObject | KubeObject[] | null>;

export interface Repository {
  url: string;
  /** Its work tree, on the branch `main`. */
  folder: string;
  /** Gives the new commit's hash. */
  commit(files: Files, message?: string): Promise<string>;
  git(args: string[]): Promise<string>;
}

const GIT_ENV = {
  GIT_CONFIG_GLOBAL: '/dev/null',
  GIT_AUTHOR_NAME: 'e2e',
  GIT_AUTHOR_EMAIL: 'e2e@example.com',
  GIT_COMMITTER_NAME: 'e2e',
  GIT_COMMITTER_EMAIL: 'e2e@example.com',
};

export async function createRepository(): Promise<Repository> {
  const folder = tempFolder('repo');
  const git = async (args: string[]): Promise<string> =>
    (await exec('git', args, { cwd: folder, env: GIT_ENV })).trim();
  await git(['init', '--initial-branch=main']);
  return {
    url: `file://${folder}`,
    folder,
    git,
    async commit(files, message = 'Change the manifests') {
      writeFiles(folder, files);
      await git(['add', '--all']);
      await git(['commit', '--allow-empty', '--message', message]);
      return git(['rev-parse', 'HEAD']);
    },
  };
}

export function writeFiles(folder: string, files: Files): void {
  for (const [name, content] of Object.entries(files)) {
    const file = path.join(folder, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    if (content === null) fs.rmSync(file);
    else fs.writeFileSync(file, typeof content === 'string' ? content : toYaml(content));
  }
}

function toYaml(objects: KubeObject | KubeObject[]): string {
  return [objects]
    .flat()
    .map(object => dump(object, { noRefs: true }))
    .join('---\n');
}
