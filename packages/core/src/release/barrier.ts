import { parseRef } from '../model';

const PREFIX = 'barrier ';

/** The node before one wave or step of `owner`. No ref has a space in it, so it clashes with none. */
export function barrierId(owner: string, rank: string): string {
  return `${PREFIX}${owner} ${rank}`;
}

export function isBarrier(id: string): boolean {
  return id.startsWith(PREFIX);
}

/** `wave 1 of platform` */
export function barrierLabel(id: string): string {
  const [, owner, ...rank] = id.split(' ');
  return `${rank.join(' ')} of ${parseRef(owner)?.name}`;
}
