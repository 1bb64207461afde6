// Random stories of one release, told to two replicas, against what really happened in them.
import { cause, iso, logOf, MINUTE, seen, START } from './__testUtils__/observations';
import { sqliteDatabases } from './__testUtils__/sqlite';
import { openStore } from './__testUtils__/store';

const createDatabase = sqliteDatabases();

function seeded(seed: number) {
  let state = seed * 2654435761;
  return (below: number) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
}

/** The cluster, and the reference: `deploys` and `good` are what History should make of it. */
class World {
  minute = 0;
  commit = 0;
  template = 0;
  pod = 0;
  failing = false;
  rolledBack = false;
  attempt = 0;
  rolloutAt = -60;
  deploys: { revision: string; outcome: string }[] = [];
  good = { template: 0, revisions: ['r0'] };
  private states: any[] = [];

  constructor(private readonly random: (below: number) => number) {}

  /** Gives the states that the cluster goes through. `atOnce`: the last one alone tells what happened. */
  next(): { states: any[]; atOnce: boolean } {
    this.minute += [1, 3, 20][this.random(3)];
    const moves = this.failing
      ? [this.goodDeploy, this.badDeploy, this.rollback, this.unrelatedCommit, this.replacePod]
      : [
          this.goodDeploy,
          this.badDeploy,
          this.unrelatedCommit,
          this.lateCrash,
          this.atomicTimeout,
          this.deadNode,
        ];
    const move = moves[this.random(moves.length)];
    move.call(this);
    const atOnce = ![this.lateCrash, this.atomicTimeout, this.deadNode].includes(move as any);
    return { states: this.states.splice(0), atOnce };
  }

  now(
    status = this.failing ? 'failing' : 'healthy',
    causes = status === 'failing' ? this.crash(this.template) : [],
  ) {
    this.minute += 0.1;
    const revision = `r${this.commit}`;
    const usual = status === 'progressing' ? 'running' : 'succeeded';
    return seen(this.minute, status, this.template, {
      ...{ revision, running: revision, causes },
      attempt: {
        id: `${this.attempt}`,
        phase: this.rolledBack ? 'rolled-back' : usual,
        applied: [],
      },
      lastChange: {
        at: iso(START + this.rolloutAt * MINUTE),
        description: `Rollout ${this.attempt}`,
      },
    });
  }

  private crash(template: number) {
    const fault = cause({
      v: template,
      summary: `Crash of ${template}`,
      logs: logOf(`Pod ${this.pod}`),
    });
    fault.chain[2] += `-${this.pod}`;
    return [fault];
  }

  private deploy(template: number, outcome: string) {
    const oldPods = this.failing && this.random(2) === 0 ? this.crash(this.template) : undefined;
    Object.assign(this, {
      template,
      attempt: ++this.commit,
      rolloutAt: this.minute,
      failing: false,
    });
    this.rolledBack = outcome === 'rolled-back';
    this.deploys.push({ revision: `r${this.commit}`, outcome });
    this.states.push(oldPods ? this.now('failing', oldPods) : this.now('progressing'));
    this.pod++;
  }

  private becomeGood() {
    this.states.push(this.now());
    this.good = { template: this.template, revisions: [`r${this.commit}`] };
  }

  private goodDeploy() {
    this.deploy(this.commit + 1, 'succeeded');
    this.becomeGood();
  }

  private badDeploy() {
    // Often the very template that has failed before.
    this.deploy(this.template === -1 || this.random(2) ? this.commit + 1 : -1, 'failed');
    this.failing = true;
    this.states.push(this.now());
  }

  private rollback() {
    this.deploy(this.good.template, 'rolled-back');
    this.becomeGood();
  }

  private atomicTimeout() {
    this.deploy(this.commit + 1, 'failed');
    this.rollback();
  }

  private lateCrash() {
    this.deploy(this.commit + 1, 'failed');
    this.states.push(this.now());
    this.commit++;
    this.minute += this.random(14);
    this.failing = true;
    this.states.push(this.now());
  }

  private unrelatedCommit() {
    this.commit++;
    if (!this.failing) this.good.revisions.push(`r${this.commit}`);
    this.states.push(this.now());
  }

  private replacePod() {
    this.pod++;
    this.states.push(this.now());
  }

  private deadNode() {
    const dead = this.now('failing', [cause({ id: 'node', chain: [], shared: { type: 'node' } })]);
    dead.facts.alarms = [];
    this.states.push(dead, this.now());
  }
}

it.each(Array.from({ length: 30 }, (_, seed) => seed + 1))('story %d', async seed => {
  const random = seeded(seed);
  const knex = await createDatabase();
  const sent: any[] = [];
  const replicas = [openStore(knex, { sent }), openStore(knex, { sent })];
  const world = new World(random);
  const evidence = new Map<number, string>();
  await replicas[0].record(world.now());

  for (let round = 0; round < 12; round++) {
    const { states, atOnce } = world.next();
    const [one, other] = random(2) ? [0, 1] : [1, 0];
    const trouble = random(5);
    if (trouble === 0 && atOnce) {
      // Nobody was watching: both start again, and see the last state.
      const last = states.at(-1);
      for (const index of [one, other]) {
        replicas[index] = openStore(knex, { sent });
        await replicas[index].record({ ...last, facts: { ...last.facts, since: last.at } });
      }
    } else if (trouble === 1) {
      // The database was down, and the answer to the first write is lost.
      for (const index of [one, one, other]) await replicas[index].writer.record(states);
    } else if (trouble === 2) {
      await replicas[one].record(...states);
      await replicas[other].record(
        ...states.map(state => ({ ...state, at: states.at(-1).at + 1 })),
      );
    } else {
      for (const state of states) await Promise.all(replicas.map(each => each.record(state)));
    }
    await Promise.all(replicas.map(each => each.dispatchAt(world.minute + 0.9)));

    const entries = await replicas[0].entries();
    const deploys = entries.filter(({ type }) => type === 'deploy');
    expect(deploys.map(({ revision, outcome }) => ({ revision, outcome }))).toEqual(world.deploys);
    expect(world.good.revisions).toContain((await replicas[0].state()).lastGood.revision);

    for (const { seq, causes } of entries.filter(({ type }) => type === 'incident')) {
      if (!evidence.has(seq)) evidence.set(seq, JSON.stringify(causes));
      expect(JSON.stringify(causes)).toBe(evidence.get(seq));
    }

    // Backstage keeps one notice for each scope, with the text that was sent last.
    const notices = [...new Map(sent.map(({ payload }) => [payload.scope, payload])).values()];
    expect(notices).toHaveLength(
      world.deploys.filter(({ outcome }) => outcome === 'failed').length,
    );
    const open = notices.filter(({ title }) => title.endsWith('is failing'));
    expect(open.map(({ description }) => description)).toEqual(
      world.failing ? [`Crash of ${world.template}`] : [],
    );
  }
});
