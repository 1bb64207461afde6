import { isImage, namesRevision } from './matching';

const COMMIT = '78b3ba1c0ffee0000000000000000000000000aa';
const DIGEST = `sha256:${'1f'.repeat(32)}`;

it.each([
  [COMMIT, `main@sha1:${COMMIT}`, true],
  ['78B3BA1', COMMIT, true],
  [`main@sha1:${COMMIT}`, `main/${COMMIT}`, true],
  ['78b3ba', COMMIT, false],
  ['78b3ba2', COMMIT, false],
  ['v1.2.0', `v1.2.0@sha1:${COMMIT}`, true],
  ['1.2.0', '1.2.0+1f1f1f1f1f1f', true],
  ['1.2.0', '1.2.0-rc.1', false],
  ['1.2', '1.2.0', false],
  [DIGEST, `latest@${DIGEST}`, true],
  ['build-42', `build-42@${DIGEST}`, true],
  ['latest', `latest@${DIGEST}`, false],
  ['main', `main@sha1:${COMMIT}`, false],
  ['release-2', `release-2@sha1:${COMMIT}`, false],
  ['main', 'main', false],
])('%s as a name of the revision %s is %s', (name, revision, expected) => {
  expect(namesRevision(name, revision)).toBe(expected);
});

it.each([
  ['nginx:1', 'docker.io/library/nginx:1', true],
  ['nginx', 'nginx:latest', true],
  ['nginx', 'nginx:1', false],
  ['nginx', `nginx@${DIGEST}`, false],
  ['shop/web:2', `shop/web:2@${DIGEST}`, true],
  [`shop/web@${DIGEST}`, `shop/web:2@${DIGEST}`, true],
  [`shop/web:2@${DIGEST}`, 'shop/web:2', false],
  ['shop/web:2', 'shop/web:20', false],
  ['web:2', 'registry.example.com/web:2', false],
  ['localhost:5000/web', 'localhost:5000/web:latest', true],
])('%s as a name of the image %s is %s', (wanted, image, expected) => {
  expect(isImage(wanted, image)).toBe(expected);
});
