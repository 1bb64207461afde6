// A tool whose releases are called Application, like Argo CD's. It imports nothing.
const kind = {
  group: 'acme.io',
  kind: 'Application',
  plural: 'applications',
  namespaced: true,
  role: 'base',
  cost: 'Acme’s Applications are not shown.',
  trim: object => ({ version: object.string('status', 'version') }),
};

function describe(view, { cluster, namespace, name }) {
  const record = view.get(kind, cluster, namespace, name);
  return (
    record && {
      record,
      destination: { cluster, namespace },
      members: [],
      edges: [],
      deletion: 'keeps',
      word: { word: 'Done', says: 'well' },
      attempt: { phase: 'succeeded', revisions: [], applied: [] },
      revision: { running: record.data.version },
      problems: [],
      waits: [],
      actions: [],
    }
  );
}

const releases = [{ group: kind.group, kind: kind.kind, describe }];

module.exports = {
  name: 'acme',
  kinds: [kind],
  tools: [{ name: 'acme', title: 'Acme', releases, reapply: () => ({}) }],
};
