import { exec, tempFolder } from '../../e2e/harness';
import { writeRepository } from '../fleet/repository';
import { atMost, count, type Report } from '../report';
import { ensure, timed } from '../util';

interface CheckRun {
  releases: number;
  ms: number;
  cwd: string;
  folders: string[];
}

const APPS = 73;

export async function measureCheck(report: Report, cli: string): Promise<void> {
  const run = async (apps: number): Promise<CheckRun> => {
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
  const large = await run(10 * APPS);
  const figures = report.section('gitops check');
  const againstBuild = `${small.releases} releases against kustomize build of each folder`;
  figures.addRatio(againstBuild, [small.ms, kustomizeMs], 'ms', atMost(1.5));
  const growth = `${count(large.releases)} against ${small.releases} releases`;
  figures.addRatio(growth, [large.ms, small.ms], 'ms', atMost(12));
}
