import { isGitOpsAvailable } from './annotations';

describe('isGitOpsAvailable', () => {
  it.each([
    ['Component', { 'argocd/app-name': 'web' }, true],
    ['Resource', { 'backstage.io/kubernetes-id': 'db' }, true],
    ['Component', { 'argocd/app-name': '' }, false],
    ['Component', { 'backstage.io/kubernetes-namespace': 'shop' }, false],
    ['Component', undefined, false],
    ['System', undefined, true],
    ['group', undefined, true],
  ])('for a %s with %j is %s', (kind, annotations, expected) => {
    const entity = { apiVersion: 'v1', kind, metadata: { name: 'a', annotations } };
    expect(isGitOpsAvailable(entity)).toBe(expected);
  });
});
