import { imageArtifact } from '../model';
import { compareEnvironments } from './compareEnvironments';

const release = (fields: object): any => ({ kind: 'Helm', name: 'web', images: [], ...fields });

const driftOfLast = (...releases: any[]) =>
  compareEnvironments(releases).at(-1)!.artifacts[0].drift;

const running = (environment: string, image: string, name = 'web') =>
  release({ name, environment, images: [image] });

it.each([
  ['nginx', 'nginx', 'latest'],
  ['registry.test:5000/shop/web:1.2', 'web', '1.2'],
  ['shop/web:1.2@sha256:0123456789abcdef', 'web', '1.2'],
  ['shop/web@sha256:0123456789abcdef', 'web', '0123456789ab'],
])('reads the image %s', (image, name, version) => {
  expect(imageArtifact(image)).toMatchObject({ name, version });
});

it.each([
  ['1.10.0', '1.9.0', 'older'],
  ['v1.9.0', 'v2.0.0-alpine', 'newer'],
  ['120', '99', 'older'],
  ['7.2', '7', 'different'],
  ['1.2.0-rc.1', '1.2.0', 'different'],
  ['9123456', '1234567', 'different'],
  ['main-abc', 'main-def', 'different'],
  ['1.2.0', '1.2.0', undefined],
])('with %s in staging, calls %s in production %s', (staging, production, relation) => {
  const drift = driftOfLast(
    running('staging', `web:${staging}`),
    running('production', `mirror.test/web:${production}`),
  );
  expect(drift?.relation).toBe(relation);
});

it('compares with the nearest earlier environment that has the image', () => {
  const drift = driftOfLast(
    running('dev', 'web:3'),
    running('staging', 'other:1'),
    running('production', 'web:2'),
  );
  expect(drift).toEqual({ relation: 'older', environment: 'dev', version: '3' });
});

it('prefers a namesake to another service with the same image', () => {
  const drift = driftOfLast(
    running('staging', 'redis:6', 'cart'),
    running('staging', 'redis:7'),
    running('production', 'redis:6'),
  );
  expect(drift).toMatchObject({ relation: 'older', version: '7' });
});

it('compares charts, and nothing outside the environments', () => {
  const chart = (version: string, environment?: string) =>
    release({ environment, chart: { name: 'web', version } });
  expect(driftOfLast(chart('2.0.0', 'staging'), chart('1.0.0', 'production'))?.relation).toBe(
    'older',
  );
  expect(driftOfLast(chart('2.0.0', 'staging'), chart('1.0.0'))).toBeUndefined();
});

it('gives a release and its counterparts in other environments one family', () => {
  const releases = ['staging', 'production'].flatMap(environment => [
    running(environment, 'cart:1', `cart-${environment}`),
    running(environment, 'db:1', 'db'),
  ]);
  const families = compareEnvironments(releases).map(({ family }) => family);
  expect(families).toEqual(['Helm cart', 'Helm db', 'Helm cart', 'Helm db']);
});
