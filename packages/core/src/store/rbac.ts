import type { GroupKind } from './record';

/** The RBAC rule that lets us read a kind, as an item of a role's `rules` in YAML. @public */
export function rbacRule(kind: GroupKind & { plural?: string; onlyName?: string }): string {
  return formatRule({
    group: kind.group,
    resources: [kind.plural || guessPlural(kind.kind)],
    onlyName: kind.onlyName,
    verbs: ['list', 'watch'],
  });
}

export function formatRule(rule: {
  group: string;
  resources: readonly string[];
  onlyName?: string;
  verbs: readonly string[];
}): string {
  const list = (words: readonly string[]): string => `[${words.map(yamlWord).join(', ')}]`;
  return [
    `- apiGroups: ${list([rule.group])}`,
    `  resources: ${list(rule.resources)}`,
    ...(rule.onlyName ? [`  resourceNames: ${list([rule.onlyName])}`] : []),
    `  verbs: ${list(rule.verbs)}`,
  ].join('\n');
}

function yamlWord(word: string): string {
  return /^[a-z][a-z0-9./-]*$/.test(word) ? word : `'${word.replace(/'/g, "''")}'`;
}

/** For a custom kind whose definition is unseen. Nearly all follow English. */
function guessPlural(kind: string): string {
  const name = kind.toLowerCase();
  if (/[^aeiou]y$/.test(name)) return `${name.slice(0, -1)}ies`;
  return /(s|x|ch|sh)$/.test(name) ? `${name}es` : `${name}s`;
}
