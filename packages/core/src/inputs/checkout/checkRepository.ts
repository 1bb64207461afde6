import fs from 'node:fs';
import path from 'node:path';
import { JudgedRoot } from '../../check/JudgedRoot';
import { reportOf } from '../../check/report';
import {
  parseSettings,
  SETTINGS_FILE,
  unknownRulesIn,
  type CheckSettings,
} from '../../check/settings';
import type { CheckReport } from '../../check/types';
import type { Registry } from '../../fleet/Registry';
import type { BuildFailure } from '../../release/checkout';
import { joinPath } from '../../release/manifests';
import { maxBy } from '../../util/collections';
import { InputError } from '../../util/errors';
import { attempt, Files } from './Files';
import { Programs } from './Programs';
import { renderRoots } from './renderRoots';
import { releaseFilesOf, Repository, targetsOf } from './Repository';
import { placeOfText, readDocuments } from './yaml';

/** @public */
export interface CheckOptions {
  registry: Registry;
  /** The folder from which the paths in manifests start. */
  top: string;
  /** From the top. The default is what the settings file names, or else every root that is found. */
  roots?: readonly string[];
  /** The files and folders that Git ignores, from the top. */
  ignored?: readonly string[];
  /** The URLs of the repository. */
  remotes?: readonly string[];
  /** A folder with the repository as it was before a change. */
  base?: string;
  /** A tool or a rule threw, and its findings on that release are missing. */
  onError(error: Error, ref: string): void;
}

/** Runs the rules on what a Git checkout declares. It writes only to a temporary folder. @public */
export async function checkRepository(options: CheckOptions): Promise<CheckReport> {
  const { registry, remotes = [], onError } = options;
  const files = new Files(options.top, options.ignored);
  const settings = await readSettings(files);
  const paths = (options.roots ?? settings.roots ?? ['.']).map(root => joinPath(root));
  const programs = new Programs();
  const read = async (state: Files) => {
    const { roots, ...rest } = await renderRoots(
      new Repository(state, programs, registry, remotes),
      paths,
    );
    return {
      ...rest,
      roots: await Promise.all(roots.map(root => JudgedRoot.of(root, registry, onError))),
    };
  };
  try {
    const { roots, notChecked, empty } = await read(files);
    if (empty.length > 0 || roots.length === 0) throw noRoot(files, empty[0] ?? '.');
    const baseFiles = options.base === undefined ? undefined : new Files(options.base);
    const baseRoots = baseFiles && (await read(baseFiles)).roots;
    const names = registry.rules.map(({ name }) => name);
    const typos = unknownRulesIn(
      settings,
      names,
      text => placeOfText(files, SETTINGS_FILE, text).line ?? 1,
    );
    const links = files
      .linksOut()
      .map(what => ({ what, why: 'A symbolic link that leads out of the checkout.' }));
    return reportOf({
      roots,
      baseRoots,
      settings,
      findings: typos,
      notChecked: [...notChecked, ...links],
    });
  } finally {
    programs.close();
  }
}

function noRoot(files: Files, root: string): InputError {
  const failures: BuildFailure[] = [];
  attempt(failures, () => files.resolve(root));
  if (failures.length > 0) return new InputError(`${failures[0].message}.`);
  files
    .below(root)
    .filter(file => /\.ya?ml$/.test(file))
    .forEach(file => attempt(failures, () => files.locate(file)));
  const where = root === '.' ? files.top : root;
  return new InputError(
    [
      `${where} has no Flux Kustomization or HelmRelease, and no Argo CD Application or ApplicationSet.`,
      ...failures.slice(0, 5).map(({ message }) => `${message}.`),
    ].join('\n'),
  );
}

async function readSettings(files: Files): Promise<CheckSettings> {
  if (!files.typeOf(SETTINGS_FILE)) return {};
  const failures: BuildFailure[] = [];
  const documents = attempt(failures, () => readDocuments(files, SETTINGS_FILE));
  if (documents) return parseSettings(documents[0]);
  const [{ message, place }] = failures;
  throw new InputError(`${message}${place?.line ? `, at line ${place.line}` : ''}.`);
}

/**
 * Which of these folders, each above `folder`, the paths in its manifests start from. The first wins
 * a tie. They need not start from Git's top, as where one repository keeps a copy of another.
 *
 * @public
 */
export function likeliestTop(registry: Registry, folder: string, tops: string[]): string {
  const files = new Files(folder);
  const targets = releaseFilesOf(files, registry)
    .flatMap(targetsOf)
    .map(target => joinPath(target.path));
  const found = (top: string): number =>
    targets.filter(target => !target.startsWith('..') && fs.existsSync(path.join(top, target)))
      .length;
  return maxBy(tops, found) ?? folder;
}
