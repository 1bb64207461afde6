import { stripControlCharacters } from '@gitops-health/core/model';

/** Makes text from a cluster one line that a terminal only shows, and does not obey. */
export function safe(text: string): string {
  return stripControlCharacters(text)
    .replace(/\s+/g, space => (space.includes('\n') ? ' ' : space))
    .replaceAll('\t', '  ');
}
