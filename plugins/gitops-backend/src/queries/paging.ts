import { InputError } from '@backstage/errors';

const DEFAULT_PAGE_SIZE = 50;

const CURSOR_PREFIX = 'after ';
const DIGITS = 7;

/** A key that sorts as its ranks do, and then by an id that is unique. */
export function sortKey(ranks: number[], id: string): string {
  return `${ranks.map(rank => String(rank).padStart(DIGITS, '0')).join('')} ${id}`;
}

/** The rank that puts the greater count first. */
export function descending(count: number): number {
  return Math.max(0, 10 ** DIGITS - 1 - count);
}

/** A cursor contains the last key, so that a change further up the list does not shift the next page. */
export function takePage<Item extends { key: string }>(
  items: Item[],
  { limit = DEFAULT_PAGE_SIZE, cursor }: { limit?: number; cursor?: string },
): { page: Item[]; nextCursor?: string } {
  const after = cursor ? readCursor(cursor) : '';
  const rest = items.filter(item => item.key > after).sort((a, b) => (a.key < b.key ? -1 : 1));
  const page = rest.slice(0, limit);
  if (rest.length <= limit) return { page };
  const nextCursor = Buffer.from(CURSOR_PREFIX + page[limit - 1].key).toString('base64url');
  return { page, nextCursor };
}

function readCursor(cursor: string): string {
  const text = Buffer.from(cursor, 'base64url').toString();
  if (text.startsWith(CURSOR_PREFIX)) return text.slice(CURSOR_PREFIX.length);
  throw new InputError('cursor: must be the nextCursor of an earlier answer');
}
