import { stripVTControlCharacters } from 'node:util';
import { maskSecrets } from '../../util/mask';
import { InputError } from '../../util/errors';
import { unusable } from './advice';

/** What kubectl writes to standard error, which `2>&1` puts among the objects. */
const KUBECTL_SAYS =
  /^(?:Warning: |error: |Error from server|Unable to connect to |The connection to the server |No resources found|[EWI]\d{4} \d\d:).*$/gm;
/** The fence of a Markdown block, a comment above JSON, and a shell prompt with the command. */
const PASTED = /^(?:```\w*|\/\/.*|(?:\$|%|PS [^>\n]*>) (?:kubectl|k|oc) .*)[ \t]*$/gm;

/** Blanks the lines that are no part of the dump, so that line numbers hold. */
export function withoutNoise(text: string): string {
  const plain = text.includes('\u001b[') ? stripVTControlCharacters(text) : text;
  // Text copied from a web page or a chat is indented with no-break spaces.
  return plain
    .replace(/\u00a0/g, ' ')
    .replace(KUBECTL_SAYS, '')
    .replace(PASTED, '');
}

/** Throws for what people often take for a dump. `text` is without noise, `original` with it. */
export function refuseCommonMistakes(file: string, text: string, original: string): void {
  const head = text.slice(0, 4096);
  if (/^\s*(?:NAMESPACE +)?(?:NAME|LAST SEEN)(?:\s{2,}|\t| [A-Z]{3})/.test(head)) {
    throw unusable(
      file,
      'is a table from "kubectl get", which leaves out nearly all of each object.',
    );
  }
  if (/^\s*Name: {2,}\S+\n(?:Namespace|Labels|Roles):/.test(head)) {
    throw unusable(file, 'is the output of "kubectl describe", which is neither YAML nor JSON.');
  }
  if (/^kind: Config$/m.test(text) && /^(?:current-context|contexts):/m.test(text)) {
    throw new InputError(`${file} is a kubeconfig. To read its cluster, use --kubeconfig ${file}.`);
  }
  const said = /\S/.test(text) ? undefined : original.match(KUBECTL_SAYS)?.at(-1);
  if (said) {
    throw unusable(
      file,
      `contains only a message from kubectl: "${maskSecrets(said).slice(0, 200)}".`,
    );
  }
}
