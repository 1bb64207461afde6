import fs from 'node:fs';
import path from 'node:path';
import yaml from 'js-yaml';
import { KINDS } from '../__testUtils__/judge';
import { rbacRule } from '../store/rbac';
import { ROLE_FILES } from './__testUtils__/roles';

const folder = path.resolve(__dirname, '../../../../deploy/rbac');

if (process.env.UPDATE_RBAC) {
  fs.mkdirSync(folder, { recursive: true });
  for (const [name, text] of Object.entries(ROLE_FILES)) {
    fs.writeFileSync(path.join(folder, name), text);
  }
}

function rulesIn(name: string): any[] {
  const documents = yaml.loadAll(fs.readFileSync(path.join(folder, name), 'utf8')) as any[];
  return documents.flatMap(document => document.rules ?? []);
}

describe('the shipped roles', () => {
  it('are those that the table of kinds gives (to renew: UPDATE_RBAC=1 npm test -- rbac)', () => {
    const shipped = fs
      .readdirSync(folder)
      .filter(name => name.endsWith('.yaml'))
      .map(name => [name, fs.readFileSync(path.join(folder, name), 'utf8')]);
    expect(Object.fromEntries(shipped)).toEqual(ROLE_FILES);
  });

  it('let the base account list and watch exactly the base kinds', () => {
    const granted = rulesIn('base.yaml').flatMap(rule =>
      rule.resources.map((name: string) => `${rule.apiGroups}/${name}: ${rule.verbs}`),
    );
    const needed = KINDS.filter(kind => kind.role === 'base').map(
      kind => `${kind.group}/${kind.plural}: list,watch`,
    );
    expect(granted.sort()).toEqual(needed.sort());
  });

  it.each(['base.yaml', 'gate.yaml'])('give %s no Secret, and one ConfigMap', name => {
    const granting = (resource: string) =>
      rulesIn(name).filter(rule => rule.resources.includes(resource));
    expect(granting('secrets')).toEqual([]);
    expect(granting('configmaps').map(rule => rule.resourceNames)).toEqual([['argocd-cm']]);
  });

  it.each(Object.keys(ROLE_FILES))('have no wildcard, and only the verbs they need: %s', name => {
    const allowed = name === 'writes.yaml' ? ['get', 'patch'] : ['get', 'list', 'watch'];
    expect(JSON.stringify(rulesIn(name))).not.toContain('*');
    expect(allowed).toEqual(expect.arrayContaining(rulesIn(name).flatMap(rule => rule.verbs)));
  });
});

describe('rbacRule', () => {
  it.each([
    ['Policy', 'policies'],
    ['Gateway', 'gateways'],
    ['Prometheus', 'prometheuses'],
  ])('guesses the plural of a %s', (kind, plural) => {
    expect(yaml.load(rbacRule({ group: 'example.com', kind }))).toEqual([
      { apiGroups: ['example.com'], resources: [plural], verbs: ['list', 'watch'] },
    ]);
  });

  it('keeps a group that an object made up as text', () => {
    const group = "x'], verbs: ['*";
    expect(yaml.load(rbacRule({ group, kind: 'A' }))).toMatchObject([{ apiGroups: [group] }]);
  });
});
