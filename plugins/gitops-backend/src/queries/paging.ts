import { InputError } from '@backstage/errors';

const DEFAULT_PAGE_SIZE = 50;

const CURSOR_PREFIX = 'after ';
const DIGITS = 7;

interface Paging {
  limit?: number;
  cursor?: string;
}

interface Page<Item> {
  page: Item[];
  nextCursor?: string;
}

/** A key that sorts as its ranks do, and then by an id that is unique. */
export function sortKey(ranks: number[], id: string): string {
  return `${ranks.map(rank => String(rank).padStart(DIGITS, '0')).join('')} ${id}`;
}

/** An id that sorts a service's releases in all clusters side by side. */
export function nameFirst(ref: string): string {
  return `${ref.slice(ref.lastIndexOf('/') + 1)} ${ref}`;
}

/** The rank that puts the greater count first. */
export function descending(count: number): number {
  return Math.max(0, 10 ** DIGITS - 1 - count);
}

export function takePage<Item extends { key: string }>(items: Item[], paging: Paging): Page<Item> {
  const sorted = [...items].sort((a, b) => (a.key < b.key ? -1 : 1));
  return pageOfSorted(sorted, ({ key }) => key, paging);
}

/** A cursor contains the last key, so that a change further up the list does not shift the next page. */
export function pageOfSorted<Item>(
  items: Item[],
  keyOf: (item: Item) => string,
  { limit = DEFAULT_PAGE_SIZE, cursor }: Paging,
): Page<Item> {
  const after = cursor ? readCursor(cursor) : '';
  const start = items.findIndex(item => keyOf(item) > after);
  if (start < 0) return { page: [] };
  const page = items.slice(start, start + limit);
  if (start + limit >= items.length) return { page };
  const nextCursor = Buffer.from(CURSOR_PREFIX + keyOf(page[limit - 1])).toString('base64url');
  return { page, nextCursor };
}

function readCursor(cursor: string): string {
  const text = Buffer.from(cursor, 'base64url').toString();
  if (text.startsWith(CURSOR_PREFIX)) return text.slice(CURSOR_PREFIX.length);
  throw new InputError('cursor: must be the nextCursor of an earlier answer');
}
