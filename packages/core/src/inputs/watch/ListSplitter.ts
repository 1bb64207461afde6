import { ClusterError } from '../../util/errors';
import { MAX_OBJECT_BYTES } from '../api/response';

const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const COMMA = 0x2c;
const OPEN_OBJECT = 0x7b;
const CLOSE_OBJECT = 0x7d;
const OPEN_ARRAY = 0x5b;
const CLOSE_ARRAY = 0x5d;
const SPACE = 0x20;

/** Of `items[].metadata.managedFields[].fieldsV1`. */
const OWNERS_DEPTH = 7;
const OWNERS_KEY = '"fieldsV1":';

/** Where the string that goes on at `from` closes. That is past the chunk if it does not close there. */
function endOfString(chunk: Buffer, from: number): number {
  const { length } = chunk;
  let at = from;
  while (at < length) {
    const byte = chunk[at];
    if (byte === QUOTE) break;
    at += byte === BACKSLASH ? 2 : 1;
  }
  return at;
}

/**
 * Cuts the JSON of a Kubernetes list into its items as it arrives. Parsing a whole page at once
 * would hold the event loop for as long as the page is large.
 */
export class ListSplitter {
  private depth = 0;
  /** Where a string that began in the last chunk goes on: at 1 if that ended with a backslash. */
  private stringFrom?: number;
  /** Within the list's own array, which is `items`. */
  private inItems = false;
  private item: Buffer[] = [];
  private readonly rest: Buffer[] = [];
  private heldBytes = 0;

  /** @param dropsFieldOwners - Leave `fieldsV1` empty. It is more than half of the time to parse a Pod. */
  constructor(private readonly dropsFieldOwners = false) {}

  /** Gives the items that end in this chunk. */
  push(chunk: Buffer): string[] {
    const items: string[] = [];
    const { length } = chunk;
    let { depth, inItems } = this;
    let start = 0;
    let ownersFrom = 0;
    let at = this.stringFrom === undefined ? 0 : endOfString(chunk, this.stringFrom) + 1;
    for (; at < length; at += 1) {
      const byte = chunk[at];
      if (byte === QUOTE) {
        at = endOfString(chunk, at + 1);
      } else if (byte === OPEN_OBJECT || byte === OPEN_ARRAY) {
        depth += 1;
        if (depth === 2 && byte === OPEN_ARRAY) {
          this.rest.push(Buffer.from(chunk.subarray(start, at + 1)));
          start = at + 1;
          inItems = true;
        } else if (depth === OWNERS_DEPTH && this.dropsFieldOwners) {
          const key = chunk.toString('latin1', at - OWNERS_KEY.length, at);
          ownersFrom = key === OWNERS_KEY ? at + 1 : 0;
        }
      } else if (inItems && depth === 2 && (byte === COMMA || byte === CLOSE_ARRAY)) {
        const item = this.takeItem(chunk.subarray(start, at));
        if (item.trim()) items.push(item);
        inItems = byte === COMMA;
        start = inItems ? at + 1 : at;
        if (!inItems) depth -= 1;
      } else if (byte === CLOSE_OBJECT || byte === CLOSE_ARRAY) {
        if (depth === OWNERS_DEPTH && ownersFrom > 0) chunk.fill(SPACE, ownersFrom, at);
        depth -= 1;
      }
    }
    Object.assign(this, { depth, inItems });
    this.stringFrom = at > length ? at - length - 1 : undefined;
    (inItems ? this.item : this.rest).push(chunk.subarray(start));
    this.heldBytes += chunk.length - start;
    if (this.heldBytes > MAX_OBJECT_BYTES) throw new ClusterError('An object is over 32 MiB.');
    return items;
  }

  /** The list without its items. */
  envelope(): string {
    return Buffer.concat(this.rest).toString();
  }

  private takeItem(end: Buffer): string {
    const whole = this.item.length > 0 ? Buffer.concat([...this.item, end]) : end;
    this.item = [];
    this.heldBytes = 0;
    return whole.toString();
  }
}
