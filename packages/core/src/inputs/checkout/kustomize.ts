import path from 'node:path';
import type { Build, Manifest } from '../../release/checkout';
import { joinBuilds, joinPath, manifestsIn } from '../../release/manifests';
import { lenientList } from '../../kinds/custom';
import type { Fields } from '../../store/Fields';
import type { RawObject } from '../../store/record';
import { present } from '../../util/collections';
import { maskSecrets } from '../../util/mask';
import { gist } from '../../util/words';
import { attempt, type Files } from './Files';
import { helmTemplate } from './helmTemplate';
import { kustomizationIn } from './kustomizationFile';
import { Overlay } from './Overlay';
import type { Programs } from './Programs';
import { parseDocuments } from './yaml';

const ORIGIN = 'config.kubernetes.io/origin';

/** Builds a folder with the real kustomize. What fails is reported, and the rest is still built. */
export async function kustomize(
  files: Files,
  programs: Programs,
  folder: string,
  added: RawObject = {},
): Promise<Build> {
  const run = async (lenient: boolean): Promise<{ build: Build; error?: string }> => {
    const overlay = new Overlay(files, programs, lenient);
    const copy = attempt(overlay.left.failures, () => overlay.copy(folder, added));
    if (!copy) return { build: overlay.left };
    const [outcome, ...charts] = await Promise.all([
      programs.kustomize(copy),
      ...overlay.charts.map(each => inflate(files, programs, each)),
    ]);
    const build = joinBuilds(overlay.left, ...charts);
    if (outcome.error !== undefined)
      return { build, error: readable(outcome.error, files, overlay) };
    const manifests = (attempt(build.failures, () => parseDocuments(outcome.output, folder)) ?? [])
      .flatMap(document => manifestsIn(document, folder))
      .map(manifest => withOrigin(manifest, files, overlay, copy));
    return { build: joinBuilds({ manifests }, build) };
  };

  const whole = await run(false);
  if (whole.error === undefined) return whole.build;
  const { build, error } = await run(true);
  // A patch for a part that was taken out fails, and a broken file has its own report.
  const isExplained = build.failures.length + build.notChecked.length > 0 && error === undefined;
  if (!isExplained) {
    const file = kustomizationIn(files, folder);
    build.failures.push({
      message: `kustomize fails: ${error ?? whole.error}`,
      fix: `Correct what the message names. "kustomize build ${folder}" shows the whole error.`,
      place: file ? { file } : undefined,
    });
  }
  return build;
}

function inflate(
  files: Files,
  programs: Programs,
  { folder, site, chart }: { folder: string; site: string; chart: Fields },
): Promise<Build> {
  const namespace = chart.string('namespace') ?? '';
  const valueFiles = [chart.at('valuesFile'), ...lenientList(chart, 'additionalValuesFiles')];
  return helmTemplate(files, programs, folder, {
    release: chart.string('releaseName') ?? 'release-name',
    namespace,
    valueFiles: present(valueFiles.map(each => each.string())).map(file => joinPath(site, file)),
    values: present([chart.raw('valuesInline')]),
    skipCrds: !chart.isTrue('includeCRDs'),
  }).then(build => ({
    ...build,
    manifests: build.manifests.map(each => ({ ...each, namespace: each.namespace || namespace })),
  }));
}

/** kustomize joins the path of a copy to that of the file, though the second is absolute. */
function withOrigin(manifest: Manifest, files: Files, overlay: Overlay, copy: string): Manifest {
  const annotations = manifest.object.raw('metadata', 'annotations') as RawObject | undefined;
  const origin = String(annotations?.[ORIGIN]);
  delete annotations?.[ORIGIN];
  const [{ path: source, configuredIn } = {}] = (attempt([], () => parseDocuments(origin, '')) ??
    []) as Record<string, string>[];
  const top = `${files.top.slice(1)}/`;
  const file = source?.includes(top)
    ? source.slice(source.indexOf(top) + top.length)
    : overlay.origins.get(path.dirname(path.join(copy, configuredIn ?? 'kustomization.yaml')));
  return { ...manifest, file: file ?? manifest.file };
}

/** The last cause in kustomize's error, with the checkout's paths and none of a file's content. */
function readable(error: string, files: Files, { origins }: Overlay): string {
  const [folder = ''] = origins.keys();
  const temporary = path.dirname(folder);
  const cause = error
    .replaceAll(`${files.top}/`, '')
    .replaceAll(`${temporary}/`, '../')
    .replace(/\.\.\/(\d+)\b/g, (text, name) => origins.get(path.join(temporary, name)) ?? text)
    .replace(
      /accumulating (resources|components): (accumulation err='accumulating resources from '[^']*': )?|'[^']*' must resolve to a file': |recursed accumulation of path '[^']*': /g,
      '',
    )
    .replace(/(map\[|\[patch: |in object |\{").*/s, '…');
  return gist(maskSecrets(cause));
}
