import type { ClaimingEntity } from './ClaimingEntity';

/** Finds entities by a part of their name or title. One string is searched far faster than thousands. */
export class NameSearch {
  private readonly text: string;
  private readonly byLineStart = new Map<number, ClaimingEntity>();

  constructor(entities: Iterable<ClaimingEntity>) {
    const lines: string[] = [];
    let start = 0;
    for (const entity of entities) {
      const line = `${entity.name}\t${entity.title?.replaceAll('\n', ' ') ?? ''}\n`.toLowerCase();
      this.byLineStart.set(start, entity);
      lines.push(line);
      start += line.length;
    }
    this.text = lines.join('');
  }

  /** `part` is in lower case. */
  find(part: string): ClaimingEntity[] {
    if (!part || /[\t\n]/.test(part)) return [];
    const found: ClaimingEntity[] = [];
    let at = this.text.indexOf(part);
    while (at >= 0) {
      found.push(this.byLineStart.get(this.text.lastIndexOf('\n', at) + 1)!);
      at = this.text.indexOf(part, this.text.indexOf('\n', at));
    }
    return found;
  }
}
