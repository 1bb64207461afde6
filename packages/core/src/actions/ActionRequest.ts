import type { Registry } from '../fleet/Registry';
import type { ActionName } from '../model';
import type { ClientOf } from '../release/actions';

/** @public */
export interface ActionRequest {
  /** Gives the tools that plan actions. */
  registry: Registry;
  action: ActionName;
  /** The release, with its cluster. The cluster picks the client, so a release of the same name elsewhere is safe. */
  ref: string;
  /** Who asks, for the tool's own record. */
  user: string;
  clientOf: ClientOf;
}
