import type { GraceName, Impact, ReasonCategory, Status } from '../model';

/** Why something is not healthy. Code branches on these properties, and never on a code's spelling. */
export interface Reason {
  /** For programs, such as `CrashLoopBackOff`. History stores it, so it never changes. */
  code: string;
  /** One line, for docs/reasons.md. */
  meaning: string;
  /** The status that it usually gives, once its grace period is over. */
  status: Status;
  category?: ReasonCategory;
  grace?: GraceName;
  /** The default is worked out from how many Pods still serve. */
  impact?: Impact;
  /** For a problem that brings no advice of its own. */
  advice?: string;
  /** Set by `withCode`: the reason whose entry explains this one. */
  variantOf?: Reason;
}

type Definition = Omit<Reason, 'code'> & Partial<Pick<Reason, 'code'>>;

/** Each key is the reason's code, unless the definition gives another. */
export function defineReasons<Name extends string>(
  table: Record<Name, Definition>,
): Readonly<Record<Name, Reason>> {
  const entries = Object.entries<Definition>(table).map(([code, rest]) => [
    code,
    { code, ...rest },
  ]);
  return Object.fromEntries(entries);
}

/** For a controller's own code that is shown as it is, and means what `general` does. */
export function withCode(general: Reason, code: string): Reason {
  return { ...general, code, variantOf: general.variantOf ?? general };
}
