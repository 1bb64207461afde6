import { exec, tempFolder } from '../../e2e/harness';
import { writeRepository } from '../fleet/repository';
import { ensure, timed } from '../util';

export interface CheckFigures {
  /** `kustomize build` on the folders of the smaller repository, one after another. */
  kustomizeMs: number;
  small: CheckRun;
  large: CheckRun;
}

interface CheckRun {
  releases: number;
  ms: number;
}

const APPS = 73;

export async function measureCheck(cli: string): Promise<CheckFigures> {
  const run = async (apps: number): Promise<CheckRun & { cwd: string; folders: string[] }> => {
    const cwd = tempFolder('check');
    const folders = writeRepository(cwd, apps);
    let answer = '';
    const ms = await timed(
      async () => (answer = await exec(process.execPath, [cli, 'check', '--json'], { cwd })),
    );
    const releases = JSON.parse(answer).releases.length;
    ensure(releases === 2 * apps + 1, `check found ${releases} releases among ${apps} apps.`);
    return { releases, ms, cwd, folders };
  };
  const small = await run(APPS);
  const kustomizeMs = await timed(async () => {
    for (const folder of small.folders)
      await exec('kustomize', ['build', folder], { cwd: small.cwd });
  });
  return { kustomizeMs, small, large: await run(10 * APPS) };
}
