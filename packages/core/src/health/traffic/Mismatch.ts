import type { Impact } from '../../model';
import type { Reason } from '../Reason';
import type { Target } from './targets';

/** Something in a Service that does not fit the Pods. */
export interface Mismatch {
  /** Absent where the Service may work all the same, or be unused. That is a finding only. */
  reason?: Reason;
  summary: string;
  advice?: string;
  impact?: Impact;
  /** What the Service should reach. */
  targets: readonly Target[];
  since?: number;
}
