import { crc32 } from 'node:zlib';
import { MultiMap } from '../util/MultiMap';

/** A small integer takes no heap, and the text would. Where two keys collide, a reader is told once too often. */
function hashOf(key: string): number {
  return crc32(key) >> 2;
}

/** Who has read which keys of the store. */
export class Readers<Reader extends string | object> {
  private readonly byKey = new MultiMap<Reader, number>();
  private readonly reads = new Map<Reader, number[]>();

  of(key: string): Reader[] {
    return this.reads.size > 0 ? this.byKey.get(hashOf(key)) : [];
  }

  /** In place of those that it read before. */
  track(reader: Reader, keys: Iterable<string>): void {
    const hashes = [...keys].map(hashOf);
    this.byKey.move(reader, this.reads.get(reader) ?? [], hashes);
    if (hashes.length > 0) this.reads.set(reader, hashes);
    else this.reads.delete(reader);
  }
}
