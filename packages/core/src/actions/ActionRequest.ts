import type { Registry } from '../fleet/Registry';
import type { ActionName } from '../model';
import type { ClientOf } from '../release/actions';

/** @public */
export interface ActionRequest {
  /** Gives the tools that plan actions. */
  registry: Registry;
  action: ActionName;
  /** The release, with its cluster. That alone picks the client, so no namesake elsewhere is written to. */
  ref: string;
  /** Who asks, for the tool's own record. */
  user: string;
  clientOf: ClientOf;
}
