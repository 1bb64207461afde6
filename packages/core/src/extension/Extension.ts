import type { Reason } from '../health/Reason';
import type { Tool } from '../release/Tool';
import type { Rule } from '../rules/Rule';
import type { ConditionRule } from '../store/ConditionRule';
import type { KindSpec } from '../store/KindSpec';

/** What an extension's module exports as its default. @public */
export interface Extension {
  /** Names it in errors. */
  name: string;
  /** The kinds to read. Make one that has a health check with `healthCheck`. */
  kinds?: readonly KindSpec[];
  /** For kinds without a health check. A later extension's rows come first. */
  conditions?: readonly ConditionRule[];
  tools?: readonly Tool[];
  rules?: readonly Rule[];
  /** The reasons that its health checks and tools give. */
  reasons?: Readonly<Record<string, Reason>>;
}
