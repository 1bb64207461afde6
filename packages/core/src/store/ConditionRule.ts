import type { Impact } from '../model';
import type { GroupKind } from './record';

/** A condition of a custom resource that means trouble, even beside a true Ready. @public */
export interface ConditionRule extends GroupKind {
  type: string;
  status: 'True' | 'False' | 'Unknown';
  /** Without it, any reason matches. */
  reason?: string;
  /** The default is `degraded`. */
  impact?: Impact;
  advice?: string;
}
