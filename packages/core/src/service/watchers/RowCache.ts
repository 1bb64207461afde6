import { LRUCache } from 'lru-cache';
import type { Registry } from '../../fleet/Registry';
import { pace } from '../../util/pace';
import type { FleetTables } from './FleetTables';
import { parseRow, rowId } from './rows';

/** As stored. Parsed rows take two or three times as much. */
const MAX_BYTES = 32 * 2 ** 20;
const BYTES_PER_ENTRY = 100;
/** The rows of one query pass through the main thread in one step. */
const KEYS_PER_QUERY = 500;

export type Tables = Pick<FleetTables, 'values' | 'filed' | 'search'>;

/** What one answer has read. A read that is not loaded yet gives nothing, and is noted. */
export interface Reads {
  row<Value>(key: string): Value | undefined;
  /** The keys of the rows, without their first letter. */
  filed(indexKey: string): string[];
  search(text: string): string[];
}

type Entry = { value: unknown; bytes: number };

/** The rows and indexes that were read lately, until a watcher changes them. */
export class RowCache {
  private readonly entries = new LRUCache<string, Entry>({
    maxSize: MAX_BYTES,
    sizeCalculation: ({ bytes }) => bytes + BYTES_PER_ENTRY,
  });
  /** For each query under way, the ids that have not changed since it began. */
  private readonly loading = new Set<Set<string>>();

  constructor(
    private readonly tables: Tables,
    private readonly registry: Registry,
  ) {}

  forget(ids: Iterable<string>): void {
    for (const id of ids) {
      this.entries.delete(id);
      this.loading.forEach(unchanged => unchanged.delete(id));
    }
  }

  clear(): void {
    this.entries.clear();
    this.loading.forEach(unchanged => unchanged.clear());
  }

  /**
   * Runs synchronous reads against the tables: it loads all that `answer` asked for and did not get,
   * and runs it again, until nothing is missing.
   */
  async answer<T>(answer: (reads: Reads) => T | Promise<T>): Promise<T> {
    // Its own copy, so that a busy row or a full cache cannot keep it from ending.
    const loaded = new Map<string, unknown>();
    const found = new Map<string, string[]>();
    for (;;) {
      const [rows, indexes, texts] = [new Set<string>(), new Set<string>(), new Set<string>()];
      const read = <Value>(key: string, missing: Set<string>): Value | undefined => {
        if (!loaded.has(key) && !missing.has(key)) {
          const entry = this.entries.get(rowId(key));
          if (entry) loaded.set(key, entry.value);
          else missing.add(key);
        }
        return loaded.get(key) as Value | undefined;
      };
      const reads: Reads = {
        row: key => read(key, rows),
        filed: key => [...(read<string[]>(key, indexes) ?? [])],
        search: text => found.get(text) ?? (texts.add(text), []),
      };
      const isComplete = (): boolean => rows.size + indexes.size + texts.size === 0;
      try {
        const value = await answer(reads);
        if (isComplete()) return value;
      } catch (error) {
        if (isComplete()) throw error;
      }
      await Promise.all([
        this.load([...rows], loaded, this.loadRows),
        this.load([...indexes], loaded, this.loadIndexes),
        ...[...texts].map(async text => found.set(text, names(await this.tables.search(text)))),
      ]);
    }
  }

  /** Past the cache, for rows that are read once. */
  async rows<Value>(keys: string[]): Promise<(Value | undefined)[]> {
    const entries = keys.length > 0 ? await this.loadRows(keys, keys.map(rowId)) : [];
    return entries.map(({ value }) => value as Value | undefined);
  }

  private async load(
    all: string[],
    into: Map<string, unknown>,
    query: (keys: string[], ids: string[]) => Promise<Entry[]>,
  ): Promise<void> {
    for (let from = 0; from < all.length; from += KEYS_PER_QUERY) {
      const keys = all.slice(from, from + KEYS_PER_QUERY);
      const ids = keys.map(rowId);
      const unchanged = new Set(ids);
      this.loading.add(unchanged);
      try {
        (await query(keys, ids)).forEach((entry, at) => {
          into.set(keys[at], entry.value);
          if (unchanged.has(ids[at])) this.entries.set(ids[at], entry);
        });
      } finally {
        this.loading.delete(unchanged);
      }
      await pace();
    }
  }

  private readonly loadRows = async (keys: string[], ids: string[]): Promise<Entry[]> =>
    (await this.tables.values(ids)).map((bytes, at) => ({
      value: bytes ? parseRow(this.registry, keys[at], bytes) : undefined,
      bytes: bytes?.length ?? 0,
    }));

  private readonly loadIndexes = async (_: string[], ids: string[]): Promise<Entry[]> =>
    (await this.tables.filed(ids)).map(keys => ({ value: names(keys), bytes: keys.join().length }));
}

function names(rowKeys: string[]): string[] {
  return rowKeys.map(key => key.slice(1)).sort();
}
