/** @public */
export interface Requirement {
  key: string;
  operator: 'In' | 'NotIn' | 'Exists' | 'DoesNotExist';
  values: string[];
}

/** A Kubernetes label selector. All requirements must hold. @public */
export type Selector = Requirement[];

const KEY = String.raw`[A-Za-z0-9][\w.-]*(?:/[A-Za-z0-9][\w.-]*)?`;
const PRESENCE = new RegExp(String.raw`^(!?)\s*(${KEY})$`);
const EQUALITY = new RegExp(String.raw`^(${KEY})\s*(==?|!=)\s*([\w.-]*)$`);
const SET = new RegExp(String.raw`^(${KEY})\s+(in|notin)\s*\(([\w.,\s-]*)\)$`);
const MAX_LENGTH = 4096;

/** Reads a selector as `kubectl -l` takes it. Throws an error that names what it cannot read. @public */
export function parseSelector(text: string): Selector {
  if (text.length > MAX_LENGTH) {
    throw new Error(`A label selector may have ${MAX_LENGTH} characters, not ${text.length}`);
  }
  if (text.trim() === '') return [];
  return text.split(/,(?![^(]*\))/).map(part => parseRequirement(part.trim()));
}

function parseRequirement(text: string): Requirement {
  const presence = PRESENCE.exec(text);
  if (presence) {
    return { key: presence[2], operator: presence[1] ? 'DoesNotExist' : 'Exists', values: [] };
  }
  const match = EQUALITY.exec(text) ?? SET.exec(text);
  const values = match?.[3].split(',').map(value => value.trim());
  if (!match || !values || values.some(value => /\s/.test(value))) {
    throw new Error(
      `"${text}" is no label requirement: write key=value, key!=value, key in (a,b), key notin (a,b), key or !key`,
    );
  }
  return { key: match[1], operator: ['!=', 'notin'].includes(match[2]) ? 'NotIn' : 'In', values };
}

/** @public */
export function matchesSelector(
  selector: Selector,
  labels: Readonly<Record<string, string>>,
): boolean {
  return selector.every(({ key, operator, values }) => {
    const present = Object.hasOwn(labels, key);
    if (operator === 'Exists') return present;
    if (operator === 'DoesNotExist') return !present;
    return (present && values.includes(labels[key])) === (operator === 'In');
  });
}
