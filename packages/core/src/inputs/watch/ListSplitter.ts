import { ClusterError } from '../../util/errors';
import { MAX_OBJECT_BYTES } from '../api/response';

const [QUOTE, BACKSLASH, COMMA, OPEN_OBJECT, CLOSE_OBJECT, OPEN_ARRAY, CLOSE_ARRAY] =
  Buffer.from('"\\,{}[]');

/**
 * Cuts the JSON of a Kubernetes list into its items as it arrives. Parsing a whole page at once
 * would hold the event loop for as long as the page is large.
 */
export class ListSplitter {
  private depth = 0;
  private inString = false;
  private escaped = false;
  /** Within the list's own array, which is `items`. */
  private inItems = false;
  private item: Buffer[] = [];
  private readonly rest: Buffer[] = [];
  private heldBytes = 0;

  /** Gives the items that end in this chunk. */
  push(chunk: Buffer): string[] {
    const items: string[] = [];
    let { depth, inString, escaped, inItems } = this;
    let start = 0;
    for (let at = 0; at < chunk.length; at += 1) {
      const byte = chunk[at];
      if (inString) {
        if (escaped) escaped = false;
        else if (byte === BACKSLASH) escaped = true;
        else if (byte === QUOTE) inString = false;
      } else if (byte === QUOTE) {
        inString = true;
      } else if (byte === OPEN_OBJECT || byte === OPEN_ARRAY) {
        depth += 1;
        if (depth === 2 && byte === OPEN_ARRAY) {
          this.rest.push(Buffer.from(chunk.subarray(start, at + 1)));
          start = at + 1;
          inItems = true;
        }
      } else if (inItems && depth === 2 && (byte === COMMA || byte === CLOSE_ARRAY)) {
        const item = this.takeItem(chunk.subarray(start, at));
        if (item.trim()) items.push(item);
        inItems = byte === COMMA;
        start = inItems ? at + 1 : at;
        if (!inItems) depth -= 1;
      } else if (byte === CLOSE_OBJECT || byte === CLOSE_ARRAY) {
        depth -= 1;
      }
    }
    Object.assign(this, { depth, inString, escaped, inItems });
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
