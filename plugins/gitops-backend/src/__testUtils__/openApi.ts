import fs from 'node:fs';
import path from 'node:path';
import Ajv from 'ajv/dist/2020';
import { load } from 'js-yaml';

const OPEN_API: any = load(fs.readFileSync(path.join(__dirname, '../../openapi.yaml'), 'utf8'));

/** Each as `GET /v1/actions/{action}`. */
export function describedRoutes(): string[] {
  return Object.entries<object>(OPEN_API.paths).flatMap(([route, item]) =>
    Object.keys(item)
      .filter(key => key !== 'parameters')
      .map(method => `${method.toUpperCase()} ${route}`),
  );
}

/** The routes that an Express router really serves, in the same form. */
export function servedRoutes(router: any): string[] {
  return (router.stack ?? []).flatMap(({ route, handle }: any) => {
    if (!route) return servedRoutes(handle);
    const template = route.path.replace(/:(\w+)/g, '{$1}');
    return Object.keys(route.methods).map(method => `${method.toUpperCase()} ${template}`);
  });
}

/** Makes one object of the parts of an `allOf`, which could not be closed one by one. */
function merged(schema: any): any {
  if (schema.$ref) return merged(OPEN_API.components.schemas[path.basename(schema.$ref)]);
  if (!schema.allOf) return schema;
  const parts = schema.allOf.map(merged);
  return {
    type: 'object',
    required: parts.flatMap(part => part.required ?? []),
    properties: Object.assign({}, ...parts.map(part => part.properties)),
  };
}

// The file lets clients expect new fields. Here a field that it does not describe is a fault.
function closed(schema: any): any {
  if (typeof schema !== 'object' || schema === null) return schema;
  if (Array.isArray(schema)) return schema.map(closed);
  if (schema.allOf) return closed(merged(schema));
  const copy = Object.fromEntries(Object.entries(schema).map(([key, v]) => [key, closed(v)]));
  return schema.type === 'object' ? { additionalProperties: false, ...copy } : copy;
}

const ajv = new Ajv({
  strict: false,
  allErrors: true,
  logger: false,
  formats: { 'date-time': /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?Z$/ },
}).addSchema({ components: closed(OPEN_API.components) }, 'api');

/** What is wrong with a response, by the file. */
export function faultsOf(route: string, response: { status: number; body: unknown }): string[] {
  const [method, template] = route.split(' ');
  const { responses } = OPEN_API.paths[template][method.toLowerCase()];
  if (response.status < 400 && !responses[response.status]) return [`no ${response.status}`];
  const { content } = responses[response.status] ?? OPEN_API.components.responses.Error;
  const validate = ajv.getSchema(`api${content['application/json'].schema.$ref}`)!;
  validate(response.body);
  return (validate.errors ?? []).map(
    ({ instancePath, message, params }) => `${instancePath} ${message} ${JSON.stringify(params)}`,
  );
}
