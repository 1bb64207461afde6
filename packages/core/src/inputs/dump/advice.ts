import { InputError } from '../../util/errors';

/** How to make a dump that can be read, as the end of an error message. @public */
export const HOW_TO_DUMP = [
  'Make a dump with:',
  '  gitops snapshot FOLDER',
  'or with kubectl, leaving out the tools that the cluster does not have:',
  '  kubectl get kustomizations,helmreleases,gitrepositories,ocirepositories,helmrepositories,helmcharts,applications.argoproj.io,all,events -A --show-managed-fields -o yaml > cluster.yaml',
].join('\n');

/** An error that names the file, the cause, and the command that makes a right dump. */
export function unusable(file: string, cause: string): InputError {
  return new InputError(`${file} ${cause}\n${HOW_TO_DUMP}`);
}
