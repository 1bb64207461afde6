// The Git repository behind the demo's Flux releases. Its content and times are fixed, so its
// commits have the hashes that the dumps name.
const { execFileSync } = require('node:child_process');
const path = require('node:path');

function deployment(environment, name, tag, folder = name) {
  return {
    [`${folder}/${environment}/${name}.yaml`]: `apiVersion: apps/v1
kind: Deployment
metadata:
  name: ${name}
  namespace: shop
spec:
  template:
    spec:
      containers:
        - name: ${name}
          image: registry.example.com/acme/${name}:${tag}
`,
  };
}

const COMMITS = [
  {
    at: '2026-11-29T14:29:00Z',
    author: 'Platform team',
    subject: 'Move the shop into this repository',
    files: {
      ...deployment('staging', 'checkout', '2.13.2'),
      ...deployment('production', 'checkout', '2.13.1'),
      ...deployment('production', 'recommendations', '3.9.2', 'apps'),
      ...deployment('production', 'wishlist', '1.8.0', 'apps'),
    },
  },
  {
    at: '2026-12-09T14:29:00Z',
    author: 'Payments team',
    subject: 'Release checkout 2.13.2 (#398)',
    files: deployment('production', 'checkout', '2.13.2'),
  },
  {
    at: '2026-12-13T14:29:00Z',
    author: 'Payments team',
    subject: 'Try checkout 2.14.0 in staging (#405)',
    files: deployment('staging', 'checkout', '2.14.0'),
  },
  {
    at: '2026-12-15T13:35:00Z',
    author: 'Payments team',
    subject: 'Try gift cards in staging (#409)',
    files: deployment('staging', 'checkout', '2.15.0-rc.1'),
  },
  {
    at: '2026-12-15T13:37:00Z',
    author: 'Release bot',
    subject: 'Release recommendations 4.0.0 (#410)',
    files: deployment('production', 'recommendations', '4.0.0', 'apps'),
  },
  {
    at: '2026-12-15T14:05:00Z',
    author: 'Payments team',
    subject: 'Release checkout 2.14.0 (#412)',
    files: deployment('production', 'checkout', '2.14.0'),
  },
  {
    at: '2026-12-15T14:06:00Z',
    author: 'Platform team',
    subject: 'Say who reviews each folder (#413)',
    files: { CODEOWNERS: '/checkout/ @acme/payments\n' },
  },
];

/** Makes the bare repository `acme/fleet.git` in a folder. */
function createDemoRepository(folder) {
  const data = text => `data ${Buffer.byteLength(text)}\n${text}`;
  const input = COMMITS.flatMap(({ at, author, subject, files }) => [
    'commit refs/heads/main',
    `committer ${author} <git@example.com> ${Date.parse(at) / 1000} +0000`,
    data(`${subject}\n`),
    ...Object.entries(files).map(([file, text]) => `M 644 inline ${file}\n${data(text)}`),
  ]).join('\n');
  const repository = path.join(folder, 'acme/fleet.git');
  const env = { PATH: process.env.PATH };
  const init = ['-c', 'init.defaultBranch=main', 'init', '--quiet', '--bare', repository];
  execFileSync('git', init, { env });
  execFileSync('git', ['fast-import', '--quiet', '--force'], { cwd: repository, env, input });
}

module.exports = { createDemoRepository };
