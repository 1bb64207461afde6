import { useApi } from '@backstage/core-plugin-api';
import { ResponseError } from '@backstage/errors';
import { gitopsApiRef, type GitOpsApi } from './GitOpsApi';

/** What a view is about: a catalog entity, or one release. */
export type Subject = { entity: string; ref?: never } | { ref: string; entity?: never };

export function useBackend(): GitOpsApi {
  return useApi(gitopsApiRef);
}

export function statusCodeOf(error: Error | undefined): number | undefined {
  return error instanceof ResponseError ? error.statusCode : undefined;
}

/** The backend's own words where it gave any. */
export function messageOf(error: Error): string {
  return error instanceof ResponseError ? error.cause.message : error.message;
}
