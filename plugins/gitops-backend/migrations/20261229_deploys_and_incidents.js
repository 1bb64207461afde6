// @ts-check

// Gives each entry a type, and each subject the pointers to its last deploy and its open incident.
// No entry is added, removed or renumbered. Version 0.1.0 wrote one entry for a change that was
// already failing when it was seen: that becomes an incident, and keeps `changed` and `outcome`.
// Its fingerprints were hashes of env values, among others, so they are dropped. A subject without
// one takes the next that is seen, and records no deploy for it.

const INCIDENT_STATUSES = ['failing', 'blocked', 'outdated'];

/** @param {string} text */
function parse(text) {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    return {};
  }
}

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.alterTable('entries', table => {
    table
      .string('type', 16)
      .notNullable()
      .defaultTo('status')
      .comment('deploy, incident, action or status');
  });
  await knex('entries').whereIn('status', INCIDENT_STATUSES).update({ type: 'incident' });
  await knex('entries')
    .where({ type: 'status' })
    .where(either =>
      either
        .where('details', 'like', '%"changed":true%')
        .orWhere('details', 'like', '%"outcome":"rolled-back"%'),
    )
    .update({ type: 'deploy' });

  for (const { id } of await knex('subjects').select('id')) {
    const { state } = await knex('subjects').where({ id }).first('state');
    await knex('subjects')
      .where({ id })
      .update({ state: state.replace(/"fingerprint":"[^"]*",|,?"fingerprint":"[^"]*"/g, '') });
  }

  for (const { id } of await knex('subjects').whereNull('removed_at').select('id')) {
    const state = parse((await knex('subjects').where({ id }).first('state')).state);
    const entries = await knex('entries')
      .where({ subject_id: id })
      .orderBy('seq', 'desc')
      .select('seq', 'type', 'details');
    const change = entries.find(entry => parse(entry.details).changed);
    const incident = entries.find(entry => entry.type === 'incident');
    const isOpen =
      incident && (incident === entries[0] || state.unrecoveredSeqs?.includes(incident.seq));

    state.incidentSeq = isOpen ? incident.seq : undefined;
    if (change?.type === 'deploy') {
      // The last good revision is the deploy's own if it has been healthy.
      const good = state.changeSeq ? state.lastGood : (state.goodBefore ?? state.lastGood);
      await patchDetails(knex, id, change, {
        goodBefore: good && { revision: good.revision, at: good.at },
      });
      if (isOpen && state.changeSeq === change.seq && parse(change.details).outcome === 'failed') {
        await patchDetails(knex, id, incident, { deploySeq: change.seq });
      }
    }
    state.deploySeq = state.changeSeq = change?.seq;
    await knex('subjects')
      .where({ id })
      .update({ state: JSON.stringify(state) });
  }
};

/**
 * @param {import('knex').Knex} knex
 * @param {string} id
 * @param {{ seq: number, details: string }} entry
 * @param {object} fields
 */
function patchDetails(knex, id, { seq, details }, fields) {
  return knex('entries')
    .where({ subject_id: id, seq })
    .update({ details: JSON.stringify({ ...parse(details), ...fields }) });
}

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  await knex.schema.alterTable('entries', table => table.dropColumn('type'));
};
