// kustomize never sees the checkout's own kustomization files. It gets copies that name only files
// that were checked, and nothing remote, no plugin and no chart.
import fs from 'node:fs';
import path from 'node:path';
import { lenientList } from '../../kinds/custom';
import type { Place } from '../../release/checkout';
import { joinBuilds, joinPath, manifestsIn } from '../../release/manifests';
import { Fields, isMap } from '../../store/Fields';
import type { RawObject } from '../../store/record';
import { present } from '../../util/collections';
import { attempt, BuildError, type Files } from './Files';
import { kustomizationIn, fieldName, isRemote, readKustomization } from './kustomizationFile';
import { EMPTY_SCHEMA, needsSchema } from './patchSchema';
import type { Programs } from './Programs';
import { parseDocuments, placeOfText, readDocuments } from './yaml';

const MAX_FOLDERS = 2000;
const MANY_ALIASES = /(?:\*\w[^*]*){16}/;

/** The folder whose kustomization file is being copied. */
interface Site {
  folder: string;
  /** Absent for fields that a release adds. */
  file?: string;
  above: string[];
}

/** The copies for one run of kustomize. */
export class Overlay {
  /** What was taken out, and why. */
  readonly left = joinBuilds();
  /** The charts that `helmCharts` takes from the checkout. */
  readonly charts: { folder: string; site: string; chart: Fields }[] = [];
  /** The kustomization file, or else the folder, that each copy stands for. */
  readonly origins = new Map<string, string>();
  private needsSchema = false;

  /** A `lenient` copy also lacks what could fail: broken files, and changes to objects that may be gone. */
  constructor(
    private readonly files: Files,
    private readonly programs: Programs,
    private readonly lenient: boolean,
  ) {}

  /** Gives the folder of the copy. */
  copy(folder: string, added: RawObject = {}, above: string[] = []): string {
    const real = this.files.resolve(folder);
    if (above.includes(real)) {
      const cycle = [...above.slice(above.indexOf(real)), real].join(' → ');
      throw new BuildError(`its bases form a cycle: ${cycle}`, 'Remove one of these references.');
    }
    if (this.origins.size >= MAX_FOLDERS)
      throw new BuildError(`it has over ${MAX_FOLDERS} bases`, 'Split it into several releases.');
    const file = kustomizationIn(this.files, real);
    if (!file && !added.resources)
      throw new BuildError(`${folder} has no kustomization.yaml`, 'Add one, or name its files.');

    const site = { folder: real, above: [...above, real] };
    const copy = this.programs.newFolder();
    this.origins.set(copy, file ?? real);
    const fields = file ? this.fields(readKustomization(this.files, file), { ...site, file }) : {};
    for (const [key, value] of Object.entries(this.fields(added, site)))
      fields[key] = Array.isArray(value) ? [fields[key] ?? [], value].flat() : value;
    this.needsSchema ||= ['openapi', 'patchesstrategicmerge', 'transformers', 'crds'].some(
      key => key in fields,
    );
    if (above.length === 0 && !this.needsSchema)
      fields.openapi = { path: this.programs.sharedFile('schema.json', EMPTY_SCHEMA) };
    // This also keeps the file from being empty, which kustomize refuses.
    fields.buildmetadata = ['originAnnotations'];
    fs.writeFileSync(path.join(copy, 'kustomization.yaml'), JSON.stringify(fields));
    return copy;
  }

  private fields(fields: RawObject, site: Site): RawObject {
    const each = (value: unknown, change: (item: unknown) => unknown): unknown =>
      Array.isArray(value) ? present(value.flatMap(change)) : value;
    const entries = Object.entries(fields).map(([written, value]): [string, unknown] => {
      const key = fieldName(written);
      switch (key) {
        case 'resources':
        case 'bases':
        case 'components':
          return [key, each(value, item => this.resource(item, site))];
        case 'crds':
        case 'configurations':
          return [key, each(value, item => this.file(item, site))];
        case 'openapi':
          return [key, this.withPaths(value, site)];
        case 'patches':
        case 'patchesjson6902':
          return [key, each(value, item => this.patch(item, site))];
        case 'patchesstrategicmerge':
          return [key, this.lenient ? [] : each(value, item => this.inlineOrFile(item, site))];
        case 'replacements':
        case 'vars':
          return [key, this.lenient ? [] : each(value, item => this.withPaths(item, site))];
        case 'configmapgenerator':
        case 'secretgenerator':
          return [key, each(value, item => this.generator(item, site))];
        case 'generators':
        case 'transformers':
        case 'validators':
          return [key, each(value, item => this.plugins(item, site))];
        case 'helmcharts':
        case 'helmchartinflationgenerator':
          lenientList(new Fields(value)).forEach(chart => this.chart(chart, fields, site));
          return [key, undefined];
        default:
          return [key, value];
      }
    });
    return Object.fromEntries(entries);
  }

  /** Runs `work` on a path that an entry names. Undefined takes the entry out. */
  private checked<T>(entry: unknown, site: Site, work: (name: string) => T): T | undefined {
    if (entry === null || entry === '') return undefined;
    const text = String(entry);
    const name = text.startsWith('/') ? text : joinPath(site.folder, text);
    if (isRemote(text) && !this.files.typeOf(name)) {
      const mayHaveReleases = !/crd|releases\/(latest\/)?download|\.json|\/install\b/i.test(text);
      this.left.notChecked.push({
        what: text,
        why: 'Remote file or base.',
        isRemote: true,
        mayHaveReleases,
      });
      return undefined;
    }
    const { file } = site;
    const at = file ? (): Place => placeOfText(this.files, file, text) : undefined;
    return attempt(this.left.failures, () => work(name), at);
  }

  private file(entry: unknown, site: Site): string | undefined {
    return this.checked(entry, site, name => this.yamlFile(name));
  }

  private yamlFile(name: string): string {
    if (this.lenient || MANY_ALIASES.test(this.files.text(name))) readDocuments(this.files, name);
    return this.files.locate(name);
  }

  private resource(entry: unknown, site: Site): string | undefined {
    return this.checked(entry, site, name =>
      this.files.typeOf(name) === 'folder'
        ? `../${path.basename(this.copy(name, {}, site.above))}`
        : this.yamlFile(name),
    );
  }

  private inlineOrFile(entry: unknown, site: Site): unknown {
    if (typeof entry !== 'string' || !/\n|: /.test(entry)) return this.file(entry, site);
    // As a file, since kustomize takes text that it cannot parse for a path.
    const file = path.join(this.programs.newFolder(), 'inline.yaml');
    fs.writeFileSync(file, entry);
    return file;
  }

  /** For an entry that has no use without its file. */
  private withPaths(entry: unknown, site: Site): unknown {
    if (!isMap(entry)) return entry;
    const entries = Object.entries(entry).map(([written, value]): [string, unknown] => {
      const key = fieldName(written);
      if (key === 'path' || key === 'targetfilepath')
        return [written, value ? this.file(value, site) : ''];
      if (!Array.isArray(value)) return [written, value];
      if (key === 'paths')
        return [written, present(value.map(item => this.inlineOrFile(item, site)))];
      if (key === 'replacements')
        return [written, present(value.map(item => this.withPaths(item, site)))];
      return [written, value];
    });
    return entries.some(([, value]) => value === undefined)
      ? undefined
      : Object.fromEntries(entries);
  }

  /** A patch that has a target may match nothing. One that has none must find its object. */
  private patch(entry: unknown, site: Site): unknown {
    const patch = new Fields(this.withPaths(entry, site));
    const file = patch.document('path');
    const text = file ? fs.readFileSync(file, 'utf8') : (patch.document('patch') ?? '');
    const documents = attempt([], () => parseDocuments(text, site.folder)) ?? [{}];
    this.needsSchema ||= needsSchema(documents, patch.at('target'));
    if (!this.lenient || patch.has('target')) return patch.value;
    return documents
      .flatMap(document => manifestsIn(document, site.folder))
      .map(({ kind, name, object }) => ({
        patch: JSON.stringify(object.value),
        target: { kind, name },
      }));
  }

  private generator(entry: unknown, site: Site): unknown {
    if (!isMap(entry)) return entry;
    const dataFile = (source: unknown): string | undefined =>
      this.checked(source, site, name => this.files.locate(name));
    const keyed = (source: unknown): string | undefined => {
      const [, key = '', name] = /^([\w.-]+=)?(.*)/s.exec(String(source)) ?? [];
      const file = dataFile(name);
      return file && `${key || `${path.posix.basename(name)}=`}${file}`;
    };
    const entries = Object.entries(entry).map(([written, value]) => {
      const key = fieldName(written);
      if (key === 'env') return [written, dataFile(value)];
      if (key === 'behavior' && this.lenient && this.left.notChecked.length > 0) return [];
      if (!Array.isArray(value) || (key !== 'files' && key !== 'envs')) return [written, value];
      return [written, present(value.map(key === 'files' ? keyed : dataFile))];
    });
    return Object.fromEntries(entries.filter(pair => pair.length > 0));
  }

  /** Only kustomize's built-in plugins stay, written out so that their paths are checked too. */
  private plugins(entry: unknown, site: Site): string[] {
    const text = String(entry);
    const isInline = text.includes('\n');
    const skip = (why: string): [] => {
      const what = isInline ? (site.file ?? site.folder) : joinPath(site.folder, text);
      this.left.notChecked.push({ what, why });
      return [];
    };
    const documents = isInline
      ? attempt(this.left.failures, () => parseDocuments(text, site.file ?? site.folder))
      : this.checked(entry, site, name =>
          this.files.typeOf(name) === 'folder'
            ? skip('Plugins in a folder are not run.')
            : readDocuments(this.files, name),
        );
    return (documents ?? []).filter(isMap).flatMap(config => {
      const kind = String(config.kind);
      const isPlain = !/config\.(kubernetes|k8s)\.io\/function/.test(JSON.stringify(config));
      if (
        config.apiVersion !== 'builtin' ||
        !isPlain ||
        !/Transformer$|^(ConfigMap|Secret)Generator$/.test(kind)
      )
        return skip('Plugins are not run.');
      const safe = this.generator(this.withPaths(config, site), site);
      return safe && !this.lenient
        ? String(this.inlineOrFile(`${JSON.stringify(safe)}\n`, site))
        : [];
    });
  }

  private chart(chart: Fields, fields: RawObject, site: Site): void {
    const name = chart.string('name') ?? chart.string('chartName') ?? '';
    const home = new Fields(fields).string('helmGlobals', 'chartHome') ?? 'charts';
    const folder = joinPath(site.folder, home, name);
    if (this.files.typeOf(joinPath(folder, 'Chart.yaml'))) {
      const namespace = chart.string('namespace') ?? new Fields(fields).string('namespace');
      this.charts.push({
        folder,
        site: site.folder,
        chart: new Fields({ ...(chart.value as object), namespace }),
      });
    } else {
      const values = this.files.textIfAny(joinPath(site.folder, chart.string('valuesFile') ?? '.'));
      if (chart.has('valuesFile'))
        this.checked(chart.string('valuesFile'), site, file => readDocuments(this.files, file));
      this.left.notChecked.push({
        what: name,
        why: 'Remote chart.',
        chartNames: [name],
        inputs: [chart.value, values],
      });
    }
  }
}
