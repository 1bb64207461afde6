import fs from 'node:fs';
import { createValidatedOpenApiRouter, type PathTemplate } from '@backstage/backend-openapi-utils';
import { resolvePackagePath } from '@backstage/backend-plugin-api';
import { InputError } from '@backstage/errors';
import type {
  ActionResult,
  operations,
  Route,
  RouteAnswer,
  RouteParams,
  RouteQuery,
} from '@gitops-health/plugin-gitops-common';
import express, { type RequestHandler } from 'express';
import { load } from 'js-yaml';
import { splitList } from '../claims/rules';
import { REF_FORMATS } from './refs';

/** Each route by its path as Express writes it. */
type Routes = { [R in Route as PathTemplate<R>]: R };

type GetHandler<R extends Route> = RequestHandler<
  NonNullable<RouteParams<R>['path']>,
  RouteAnswer<R>,
  unknown,
  RouteQuery<R>
>;

type RunActionHandler = RequestHandler<
  operations['runAction']['parameters']['path'],
  ActionResult,
  operations['runAction']['requestBody']['content']['application/json']
>;

/** A handler gets the request and response types of its route. */
export interface ApiRouter extends RequestHandler {
  get<Path extends keyof Routes>(path: Path, handler: GetHandler<Routes[Path]>): void;
  post(path: '/v1/actions/:action', handler: RunActionHandler): void;
}

type Parameter = { name: string; in: string; explode?: boolean; allowReserved?: boolean };

/** The parts of the file that are read or adjusted here. */
interface Spec {
  servers: { url: string }[];
  paths: Record<string, { get: { parameters?: Parameter[] } }>;
  components: { parameters: Record<string, Parameter>; schemas: { ToolName: { enum: string[] } } };
}

/** A router whose requests are checked against openapi.yaml. For speed, its answers are not. */
export function createApiRouter(toolNames: string[]): ApiRouter {
  const file = resolvePackagePath('@gitops-health/plugin-gitops-backend', 'openapi.yaml');
  const spec = load(fs.readFileSync(file, 'utf8')) as Spec;
  // Backstage has taken the plugin's prefix off the path.
  spec.servers = [{ url: '/' }];
  spec.components.schemas.ToolName.enum = [...toolNames].sort();
  const parameters = [
    ...Object.values(spec.components.parameters),
    ...Object.values(spec.paths).flatMap(({ get }) => get.parameters ?? []),
  ].filter(parameter => parameter.in === 'query');
  // People type refs into URLs with their colons and slashes.
  for (const parameter of parameters) parameter.allowReserved = true;
  const lists = parameters.filter(({ explode }) => explode === false).map(({ name }) => name);

  const router = createValidatedOpenApiRouter(spec as never, {
    middleware: [express.json(), tidyQuery(lists)],
    validatorOptions: {
      formats: REF_FORMATS,
      validateRequests: { allowUnknownQueryParameters: true, removeAdditional: 'all' },
      // Backstage checks the token.
      validateSecurity: false,
    },
  });
  // Express would hand a GET route what the validator passes over, such as a HEAD.
  router.use((request, _response, next) => next('openapi' in request ? undefined : 'router'));
  return router as unknown as ApiRouter;
}

/** Trims the values and drops the empty ones, since an empty filter is no filter. */
function tidyQuery(lists: string[]): RequestHandler {
  return ({ query }, _response, next) => {
    for (const [name, value] of Object.entries(query)) {
      if (lists.includes(name)) {
        const parts = [value].flat();
        if (parts.some(part => typeof part !== 'string')) {
          throw new InputError(`${name} must be a list with commas`);
        }
        query[name] = splitList(parts.join()).join() || undefined;
      } else if (typeof value === 'string') {
        query[name] = value.trim() || undefined;
      }
    }
    next();
  };
}
