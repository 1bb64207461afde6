import { parseRef } from '../model';
import { compareText } from './collections';
import { pace } from './pace';

const LEAST_LIKENESS = 0.5;

/** The refs whose names are most like one of `names`, the likeliest first. @public */
export async function nearestRefs(names: string[], refs: Iterable<string>): Promise<string[]> {
  const measures = names.map(name => likenessTo(name.toLocaleLowerCase('en-US')));
  const found: { ref: string; likeness: number }[] = [];
  // A copy, since the releases may change during a pause.
  for (const ref of [...refs]) {
    const name = (parseRef(ref)?.name ?? '').toLocaleLowerCase('en-US');
    const likeness = Math.max(...measures.map(measure => measure(name)));
    if (likeness >= LEAST_LIKENESS) found.push({ ref, likeness });
    const pause = pace();
    if (pause) await pause;
  }
  return found
    .sort((a, b) => b.likeness - a.likeness || compareText(a.ref, b.ref))
    .map(({ ref }) => ref);
}

/** The Dice coefficient of pairs of letters. */
export function likenessTo(typed: string): (name: string) => number {
  const pairs = new Set(Array.from({ length: typed.length + 1 }, (_, at) => pairAt(typed, at)));
  const letters = sortedLetters(typed);
  return name => {
    let shared = 0;
    for (let at = 0; at <= name.length; at++) {
      if (pairs.has(pairAt(name, at))) shared += 1;
    }
    const likeness = (2 * Math.min(shared, pairs.size)) / (pairs.size + name.length + 1);
    // Two swapped letters break most pairs of a short name.
    const isSwapped = shared > 0 && name.length === typed.length && sortedLetters(name) === letters;
    return isSwapped ? Math.max(likeness, LEAST_LIKENESS) : likeness;
  };
}

// The ends count as letters, so that short names and first letters weigh enough.
function pairAt(text: string, index: number): number {
  return (text.charCodeAt(index - 1) || 0) * 0x1_0000 + (text.charCodeAt(index) || 0);
}

function sortedLetters(text: string): string {
  return [...text].sort().join('');
}
