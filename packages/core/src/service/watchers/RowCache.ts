import { LRUCache } from 'lru-cache';
import type { Registry } from '../../fleet/Registry';
import { pace } from '../../util/pace';
import type { FleetTables } from './FleetTables';
import { INDEX, parseRow, rowId } from './rows';

/** As stored. Parsed rows take two or three times as much. */
const MAX_BYTES = 32 * 2 ** 20;
const BYTES_PER_ENTRY = 200;
/** The rows of one query pass through the main thread in one step. */
const KEYS_PER_QUERY = 500;

export type Tables = Pick<FleetTables, 'values' | 'filed' | 'search'>;

/** What one answer has read. A read that is not loaded yet gives nothing, and is noted. */
export interface Reads {
  row<Value>(key: string): Value | undefined;
  /** The keys of the rows, without their first letter. */
  filed(indexKey: string): string[];
  search(text: string): string[];
  /** False once a read has given nothing: the answer will run again. */
  isComplete(): boolean;
}

type Entry = { key: string; id: string; value: unknown; bytes: number };

/** The rows and indexes that were read lately, until a watcher changes them. */
export class RowCache {
  private readonly keysById = new Map<string, string>();
  private readonly entries = new LRUCache<string, Entry>({
    maxSize: MAX_BYTES,
    sizeCalculation: ({ bytes }) => bytes + BYTES_PER_ENTRY,
    onInsert: ({ id, key }) => this.keysById.set(id, key),
    dispose: ({ id }) => this.keysById.delete(id),
  });
  /** For each query under way, the ids that have changed since it began. `clear` takes it out. */
  private readonly loading = new Set<Set<string>>();

  constructor(
    private readonly tables: Tables,
    private readonly registry: Registry,
  ) {}

  forget(ids: Iterable<string>): void {
    for (const id of ids) {
      this.entries.delete(this.keysById.get(id) ?? '');
      this.loading.forEach(changed => changed.add(id));
    }
  }

  clear(): void {
    this.entries.clear();
    this.loading.clear();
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
          const entry = this.entries.get(key);
          if (entry) loaded.set(key, entry.value);
          else missing.add(key);
        }
        return loaded.get(key) as Value | undefined;
      };
      const isComplete = (): boolean => rows.size + indexes.size + texts.size === 0;
      const reads: Reads = {
        isComplete,
        row: key => read(key, rows),
        filed: key => [...(read<string[]>(key, indexes) ?? [])],
        search: text => found.get(text) ?? (texts.add(text), []),
      };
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
    const entries = keys.length > 0 ? await this.loadRows(keys) : [];
    return entries.map(({ value }) => value as Value | undefined);
  }

  private async load(
    keys: string[],
    into: Map<string, unknown>,
    query: (keys: string[]) => Promise<Entry[]>,
  ): Promise<void> {
    for (let from = 0; from < keys.length; from += KEYS_PER_QUERY) {
      const changed = new Set<string>();
      this.loading.add(changed);
      try {
        for (const entry of await query(keys.slice(from, from + KEYS_PER_QUERY))) {
          into.set(entry.key, entry.value);
          if (this.loading.has(changed) && !changed.has(entry.id))
            this.entries.set(entry.key, entry);
        }
      } finally {
        this.loading.delete(changed);
      }
      await pace();
    }
  }

  private readonly loadRows = async (keys: string[]): Promise<Entry[]> =>
    (await this.tables.values(keys.map(rowId))).map((bytes, at) => this.entryOf(keys[at], bytes));

  /** The store reads every object that it lists, so they come in the same trip. */
  private readonly loadIndexes = async (indexKeys: string[]): Promise<Entry[]> => {
    const ids = indexKeys.map(rowId);
    const ofStore = ids.filter((_, at) => indexKeys[at].startsWith(INDEX.store));
    return (await this.tables.filed(ids, ofStore)).flatMap(({ keys, values }, at) => [
      { key: indexKeys[at], id: ids[at], value: names(keys), bytes: keys.join().length },
      ...values.map((bytes, place) => this.entryOf(keys[place], bytes)),
    ]);
  };

  private entryOf(key: string, bytes: Uint8Array | null): Entry {
    const value = bytes ? parseRow(this.registry, key, bytes) : undefined;
    return { key, id: rowId(key), value, bytes: bytes?.length ?? 0 };
  }
}

function names(rowKeys: string[]): string[] {
  return rowKeys.map(key => key.slice(1)).sort();
}
