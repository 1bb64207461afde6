// `npm run api-types [-- --check]`: generates the API's TypeScript types from openapi.yaml.
import fs from 'node:fs';
import { parseArgs } from 'node:util';
import { load } from 'js-yaml';
import openapiTS, { astToString } from 'openapi-typescript';

const SOURCE = 'plugins/gitops-backend/openapi.yaml';
const TARGET = 'packages/model/src/openapi.generated.ts';

/** Exports a schema under its own name, and with `x-constant` also the values of its enum. */
function declare(name, type, { description, enum: values, 'x-constant': constant }) {
  const comment = description ? `/** ${description} */\n` : '';
  const alias = `${comment}export type ${name} = ${astToString(type).trim()};\n`;
  if (!constant) return alias;
  return `${alias}${comment}export const ${constant} = ${JSON.stringify(values)} as const;\n`;
}

async function generate(yaml) {
  const nodes = await openapiTS(yaml, { defaultNonNullable: false });
  // The schemas move out of `components`, so that editors and compiler errors show their names.
  const components = nodes.find(node => node.name.text === 'components');
  const [schemas, ...others] = components.members;
  components.members = others;
  const described = load(yaml).components.schemas;
  const text = [
    `// Generated from ${SOURCE} by \`npm run api-types\`. Do not edit.\n`,
    ...schemas.type.members.map(({ name, type }) => declare(name.text, type, described[name.text])),
    astToString(nodes),
  ].join('\n');
  return text
    .replace(/components\["schemas"\]\["(\w+)"\]/g, '$1')
    .replace(/@description |@enum \{\w+\}/g, ''); // The API reports accept only TSDoc's tags.
}

const { check } = parseArgs({ options: { check: { type: 'boolean' } } }).values;
const text = await generate(fs.readFileSync(SOURCE, 'utf8'));
if (!check) {
  fs.writeFileSync(TARGET, text);
} else if (fs.readFileSync(TARGET, 'utf8').replaceAll('\r\n', '\n') !== text) {
  console.error(`${TARGET} is out of date. Run \`npm run api-types\`, and commit it.`);
  process.exitCode = 1;
}
