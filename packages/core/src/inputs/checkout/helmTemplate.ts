// Runs `helm template` on a copy of a chart that has nothing in it that Helm would fetch.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { lenientList } from '../../kinds/custom';
import type { Build, ChartOptions } from '../../release/checkout';
import {
  excusingFailures,
  joinBuilds,
  joinPath,
  manifestsIn,
  notBuilt,
} from '../../release/manifests';
import { Fields } from '../../store/Fields';
import { maskSecrets } from '../../util/mask';
import { gist } from '../../util/words';
import { attempt, BuildError, type Files } from './Files';
import type { Programs } from './Programs';
import { parseDocuments, readDocuments } from './yaml';

/** A schema can refer to a URL or a file. The others would bring back what is taken out. */
const LEFT_OUT = /(^|\/)(values\.schema\.json|Chart\.lock|requirements\.(lock|yaml))$/;

interface Copy {
  contents: Map<string, Buffer | string>;
  /** The file in the checkout of each file of the copy. */
  origins: Map<string, string>;
  build: Build;
}

export async function helmTemplate(
  files: Files,
  programs: Programs,
  folder: string,
  options: ChartOptions,
): Promise<Build> {
  const copy: Copy = { contents: new Map(), origins: new Map(), build: joinBuilds() };
  const { contents, origins, build } = copy;
  const values = attempt(build.failures, () => {
    copyChart(files, folder, 'chart', copy, []);
    return [
      ...(options.valueFiles ?? []).map(file => files.bytes(file)),
      ...(options.values ?? []).map(each =>
        typeof each === 'string' ? each : JSON.stringify(each),
      ),
    ];
  });
  if (!values) return build;
  values.forEach((each, at) => contents.set(`values-${at}.yaml`, each));

  const flags = [
    `--namespace=${options.namespace || 'default'}`,
    '--skip-tests',
    ...(options.skipCrds ? [] : ['--include-crds']),
    ...(options.parameters ?? []).map(
      ({ name, value, isText }) => `--set${isText ? '-string' : ''}=${name}=${value}`,
    ),
  ];
  const hash = createHash('sha256').update(JSON.stringify([options.release, flags]));
  contents.forEach((content, name) => hash.update(`\0${name}\0`).update(content));
  const outcome = await programs.helmTemplate(hash.digest('hex'), () => {
    const place = programs.newFolder();
    for (const [name, content] of contents) {
      fs.mkdirSync(path.dirname(path.join(place, name)), { recursive: true });
      fs.writeFileSync(path.join(place, name), content);
    }
    const valueFlags = values.map((_, at) => `--values=${path.join(place, `values-${at}.yaml`)}`);
    return [...flags, ...valueFlags, '--', options.release, path.join(place, 'chart')];
  });
  if (!outcome) return notBuilt(folder, 'Install Helm (https://helm.sh) to check a chart.');

  // Helm names a template by its chart's name, which need not be the folder's.
  const fileOf = (source = ''): string =>
    origins.get(source.replace(/^[^/]*/, 'chart')) ?? joinPath(folder, 'Chart.yaml');
  if (outcome.error !== undefined) {
    const [, source, line] =
      /([\w.-]+\/(?:charts|templates)\/[^\s:)"]+)(?::(\d+))?/.exec(outcome.error) ?? [];
    const reason = outcome.error
      .replace(/\s*Use --debug flag.*/s, '')
      .replaceAll(programs.folder, '');
    build.failures.push({
      message: `helm template fails: ${gist(maskSecrets(reason))}`,
      fix: `Correct the chart or its values. "helm template ${folder}" shows the whole error.`,
      place: source ? { file: fileOf(source), line: Number(line ?? 1) } : undefined,
    });
    const needsRemote = build.notChecked.length > 0 && !/parse error at/.test(outcome.error);
    return needsRemote
      ? excusingFailures(build, folder, 'It does not render without its remote dependencies.')
      : build;
  }
  build.manifests = outcome.output.split(/^---\n(?=# Source: )/m).flatMap(text => {
    const file = fileOf(/^# Source: (.*)/.exec(text)?.[1]);
    const documents = attempt(build.failures, () => parseDocuments(text, file)) ?? [];
    return documents.flatMap(document => manifestsIn(document, file));
  });
  return build;
}

function copyChart(files: Files, folder: string, to: string, copy: Copy, above: string[]): void {
  const real = files.resolve(folder);
  if (above.includes(real)) {
    const message = `the charts ${[...above, real].join(' → ')} depend on each other in a cycle`;
    throw new BuildError(message, 'Remove one of these dependencies.');
  }
  const chart = new Fields(readDocuments(files, joinPath(real, 'Chart.yaml'))[0]);
  copyFolder(files, real, to, copy, [real]);

  const requirements = joinPath(real, 'requirements.yaml');
  const holder = files.typeOf(requirements)
    ? new Fields(readDocuments(files, requirements)[0])
    : chart;
  const vendored = files
    .below(joinPath(real, 'charts'))
    .map(file => file.slice(joinPath(real, 'charts').length + 1));
  const dependencies = lenientList(holder, 'dependencies').filter(dependency => {
    const [name = '', repository = ''] = ['name', 'repository'].map(key => dependency.string(key));
    const isVendored = (file: string): boolean =>
      file.startsWith(name) && /^(\/|-v?\d[^/]*\.tgz$)/.test(file.slice(name.length));
    if (vendored.some(isVendored)) return true;
    if (repository.startsWith('file://')) {
      const source = joinPath(real, repository.slice('file://'.length));
      copyChart(files, source, `${to}/charts/${name.replace(/[^\w-]/g, '_')}`, copy, [
        ...above,
        real,
      ]);
      return true;
    }
    copy.build.notChecked.push({ what: name, why: 'Remote chart.', chartNames: [name] });
    return false;
  });
  copy.contents.set(
    `${to}/Chart.yaml`,
    JSON.stringify({
      ...(chart.value as object),
      dependencies: dependencies.map(({ value }) => value),
    }),
  );
}

function copyFolder(files: Files, folder: string, to: string, copy: Copy, above: string[]): void {
  for (const file of files.below(folder).filter(each => !LEFT_OUT.test(each))) {
    const name = joinPath(to, folder === '.' ? file : file.slice(folder.length));
    const real = files.resolve(file);
    if (files.typeOf(real) === 'file') {
      copy.contents.set(name, files.bytes(real));
      copy.origins.set(name, real);
    } else if (!above.includes(real)) {
      copyFolder(files, real, name, copy, [...above, real]);
    }
  }
}
