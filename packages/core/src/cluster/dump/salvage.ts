import type { RawObject } from '../../store/record';

/**
 * Finds which object some broken YAML was meant to be. Were it merely left out, its release would
 * take it for deleted.
 */
export function salvageIdentity(yaml: string): RawObject {
  const lines = yaml
    .replace(/^( *)- /, '$1  ')
    .split('\n')
    .filter(line => /^\s*[^\s#]/.test(line));
  const top = fieldsOf(lines);
  const metadataAt = top.get('metadata')?.index ?? lines.length;
  const metadata = fieldsOf(lines.slice(metadataAt + 1));
  return {
    apiVersion: top.get('apiVersion')?.value,
    kind: top.get('kind')?.value,
    metadata: { name: metadata.get('name')?.value, namespace: metadata.get('namespace')?.value },
  };
}

/** The first of each key that is indented as the first line is. */
function fieldsOf(lines: string[]): Map<string, { value: string; index: number }> {
  const fields = new Map<string, { value: string; index: number }>();
  const indent = lines[0]?.search(/[^ ]/);
  for (const [index, line] of lines.entries()) {
    const [, spaces, key, value] = /^( *)(\w+):\s*['"]?([\w./:-]*)/.exec(line) ?? [];
    if (key && spaces.length < indent) break;
    if (key && spaces.length === indent && !fields.has(key)) fields.set(key, { value, index });
  }
  return fields;
}
