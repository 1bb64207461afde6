// @ts-check

// Times are milliseconds since 1970 and documents are JSON text, so that both databases hold and
// compare them alike. src/history/records.ts describes the documents.

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.createTable('clusters', table => {
    table.comment('When each cluster was first watched. Failures from before then are not news.');
    table.text('name').primary();
    table.bigInteger('first_seen_at').notNullable();
  });

  await knex.schema.createTable('subjects', table => {
    table.comment('The last recorded state of a release, or of the slice that an entity holds.');
    table.string('id', 32).primary();
    table.text('release_ref').notNullable().index();
    table.text('entity_ref').nullable().comment('Set for a slice');
    table.text('cluster').notNullable();
    table.integer('version').notNullable().comment('Compared and raised by each write');
    table.bigInteger('updated_at').notNullable();
    table.bigInteger('removed_at').nullable();
    table.text('state').notNullable();
  });

  await knex.schema.createTable('holders', table => {
    table.comment('The entities that last held a subject. They keep its history when it is gone.');
    table.string('subject_id', 32).notNullable();
    table.text('entity_ref').notNullable().index();
    table.primary(['subject_id', 'entity_ref']);
  });

  await knex.schema.createTable('entries', table => {
    table.comment('The changes of status and revision of each subject.');
    table.string('subject_id', 32).notNullable();
    table.integer('seq').notNullable();
    table.bigInteger('at').notNullable();
    table.bigInteger('recorded_at').notNullable().index().comment('Retention counts from here');
    table.string('status', 32).notNullable();
    table.text('details').notNullable();
    table.text('diagnosis').nullable();
    table.primary(['subject_id', 'seq']);
  });

  await knex.schema.createTable('alarms', table => {
    table.comment('The subjects that keep a notice open.');
    table.string('notice_id', 32).notNullable();
    table.string('subject_id', 32).notNullable().index();
    table.bigInteger('raised_at').notNullable();
    table.text('alarm').notNullable();
    table.primary(['notice_id', 'subject_id']);
  });

  await knex.schema.createTable('outbox', table => {
    table.comment('Alarms that were raised or cleared, and that their notice has yet to reflect.');
    table.bigIncrements('id');
    table.string('notice_id', 32).notNullable().index();
    table.bigInteger('created_at').notNullable();
    table.bigInteger('due_at').notNullable().index();
    table.text('event').notNullable();
  });

  await knex.schema.createTable('notices', table => {
    table.comment('What an owner was last told of a cause.');
    table.string('id', 32).primary();
    table.bigInteger('leased_until').notNullable().comment('One replica sends it until then');
    table.text('owner').nullable();
    table.bigInteger('opened_at').nullable().comment('When it was last sent as a new notice');
    table.text('state').nullable();
    table.index(['owner', 'opened_at']);
  });
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  const tables = ['notices', 'outbox', 'alarms', 'entries', 'holders', 'subjects', 'clusters'];
  for (const table of tables) await knex.schema.dropTable(table);
};
