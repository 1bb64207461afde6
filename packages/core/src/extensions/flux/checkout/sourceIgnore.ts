// The files that source-controller leaves out: https://github.com/fluxcd/pkg/tree/main/sourceignore
import ignore from 'ignore';
import { joinPath, type Checkout } from '../../../extension';

const BY_DEFAULT =
  '.github/ .circleci/ .travis.yml .gitlab-ci.yml appveyor.yml .drone.yml cloudbuild.yaml codeship-services.yml codeship-steps.yml .goreleaser.yml .sops.yaml .flux.yaml';

/** Says whether it leaves a file out, or undefined if it does not match. */
type Pattern = (file: string) => boolean | undefined;

function patternsIn(text: string, folder: string): Pattern[] {
  return text.split(/\r?\n/).map(line => {
    const pattern = ignore({ allowRelativePaths: true, ignorecase: false }).add(
      line.replace(/^!/, ''),
    );
    return file =>
      pattern.ignores(folder === '.' ? file : file.slice(folder.length + 1))
        ? !line.startsWith('!')
        : undefined;
  });
}

/**
 * The last pattern that matches decides. Unlike in Git, it can bring back a file whose folder is
 * left out. `own` is the source's `spec.ignore`, and `folders` are those above the file.
 */
export function sourceIgnore(
  checkout: Checkout,
  own = '',
): (file: string, folders: string[]) => boolean {
  const [first, last] = [BY_DEFAULT.replaceAll(' ', '\n'), own].map(text => patternsIn(text, '.'));
  const byFolder = new Map<string, Pattern[]>();
  const patternsOf = (folder: string): Pattern[] => {
    const patterns =
      byFolder.get(folder) ??
      patternsIn(checkout.text(joinPath(folder, '.sourceignore')) ?? '', folder);
    byFolder.set(folder, patterns);
    return patterns;
  };
  return (file, folders) =>
    [...first, ...folders.flatMap(patternsOf), ...last].reduce(
      (isIgnored, pattern) => pattern(file) ?? isIgnored,
      false,
    );
}
